// What skin, hair and cloth share. Programs for people in close-up have NEAR defined.
#include "light.glsl"
#include "shadows.glsl"

in vec3 world_position;
in vec3 world_normal;
in vec3 world_tangent;
in vec3 rest_position;
in vec4 uvs;
// The baked ambient occlusion (1 in the open), and the share of the sun that the scenery does not block.
in vec2 exposure;
#ifdef STREET
in vec3 from_lamps;
#else
const vec3 from_lamps = vec3(0.0);
#endif

out vec4 fragment;

// Laid out by src/render/materials.rs.
uniform vec4 material[MATERIAL_SIZE];

struct Lighting {
    vec3 to_camera;
    vec3 halfway;
    float distance;
    // The share of the key light that arrives.
    float unshadowed;
};

Lighting lighting_at(vec3 normal) {
    vec3 offset = camera_eye - world_position;
    float distance = length(offset);
    float unshadowed = exposure.y * clear_of_people(world_position, normal);
#if SHADOW_TAPS == 0
    // With no shadow map, occluded places are taken to be in shadow.
    unshadowed *= ramp(0.15, 0.8, exposure.x);
#endif
    return Lighting(offset / distance, normalize(offset / distance + key_direction), distance, unshadowed);
}

// The key light on a form, reaching `wrap` past the terminator in each channel.
vec3 key_light(vec3 normal, vec3 wrap) {
    vec3 facing = clamp((dot(normal, key_direction) + wrap) / (1.0 + wrap), 0.0, 1.0);
    return KEY * 0.5 * (facing + smoothstep(0.0, 0.8, facing));
}

vec3 soft_light(vec3 normal) {
    return FILL * saturate((dot(normal, fill_direction) + 0.3) / 1.3) + ambient(normal) + from_lamps;
}

float grazing(vec3 normal, Lighting lighting) {
    float edge = 1.0 - saturate(dot(normal, lighting.to_camera));
    return edge * edge * sqrt(edge);
}

vec3 rim_light(vec3 albedo, vec3 normal, Lighting lighting) {
    float behind = ramp(-0.1, 0.7, dot(normal, rim_direction)) * exposure.x * exposure.x;
    return RIM * grazing(normal, lighting) * behind * (1.2 * albedo + 0.12);
}

// The matte light on hair and cloth.
vec3 matte_light(vec3 normal, Lighting lighting) {
    return key_light(normal, vec3(0.32)) * mix(1.0, lighting.unshadowed, SHADOW_STRENGTH)
         + soft_light(normal) * (0.25 + 0.75 * exposure.x);
}

// Tilts a normal by a height that changes by `slope` metres from one pixel to the next, in x and in y.
vec3 bumped(vec3 normal, vec2 slope) {
    vec3 along_x = dFdx(world_position), along_y = dFdy(world_position);
    vec3 across_x = cross(along_y, normal), across_y = cross(normal, along_x);
    float area = dot(along_x, across_x);
    vec3 tilt = (slope.x * across_x + slope.y * across_y) * area / (area * area + 1e-24);
    return normalize(normal - tilt * inversesqrt(1.0 + 0.6 * dot(tilt, tilt)));
}
