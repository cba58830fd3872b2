// What skin, hair and cloth share. Programs for people in close-up have NEAR defined.

in vec3 world_position;
in vec3 world_normal;
in vec3 world_tangent;
in vec3 rest_position;
in vec4 uvs;
// The baked ambient occlusion (1 in the open), and the share of the sun that the scenery does not block.
in vec2 exposure;
#ifdef STREET
// The way toward the lamps, and their strength.
in vec4 lamps;
#endif

#ifdef MINIATURE
// Where their head is, and the theta of their mesh.
flat in vec4 head;
#endif

out vec4 fragment;

// Laid out by src/render/materials.rs.
uniform vec4 material[MATERIAL_SIZE];

#include "person_light.glsl"

// Tilts a normal by a height that changes by `slope` metres from one pixel to the next, in x and in y.
vec3 bumped(vec3 normal, vec2 slope) {
    vec3 along_x = dFdx(world_position), along_y = dFdy(world_position);
    vec3 across_x = cross(along_y, normal), across_y = cross(normal, along_x);
    float area = dot(along_x, across_x);
    vec3 tilt = (slope.x * across_x + slope.y * across_y) * area / (area * area + 1e-24);
    return normalize(normal - tilt * inversesqrt(1.0 + 0.6 * dot(tilt, tilt)));
}
