// The composite's second pass: one picture, blended over its chart. Matches crates/people/src/paint/composite.rs.

uniform vec4 material[MATERIAL_SIZE];
#define centre material[1].xy
#define scale material[1].zw
#define period material[2].x
#define ink material[3]
uniform sampler2D map_1;

in vec2 uv;

out vec4 fragment;

void main() {
    vec2 place = (uv - centre) * scale;
    place.x -= period * round(place.x / period);
    vec4 texel = textureLod(map_1, place + 0.5, 0.0);
    fragment = vec4(mix(ink.rgb, vec3(1.0), texel.rgb), texel.a * ink.a * step(max(abs(place.x), abs(place.y)), 0.5));
}
