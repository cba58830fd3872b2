// Mixes the base, skinny, fat, muscle and age maps into one. Matches crates/people/src/paint/normals.rs.
#include "skin_maths.glsl"

uniform vec4 material[MATERIAL_SIZE];
#define build_weights material[1]
#define age_weight material[2].w
uniform sampler2D map_1, map_2, map_3, map_4, map_5;

in vec2 uv;

out vec4 fragment;

vec2 decoded(sampler2D map) { return unswizzled(textureLod(map, uv, 0.0)); }

void main() {
    mat4x2 builds = mat4x2(decoded(map_1), decoded(map_2), decoded(map_3), decoded(map_4));
    fragment = vec4(0.5 + 0.5 * completed(-(builds * build_weights + age_weight * decoded(map_5))), 1.0);
}
