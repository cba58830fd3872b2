// The street. There is a program for each finish, so that no pixel pays for another's detail.
#include "light.glsl"
#include "shadows.glsl"

in vec3 world_position;
in vec3 world_normal;
// Albedo and baked openness.
in vec4 surface;

out vec4 fragment;

// Staggered blocks of `size` with joints `joint` metres wide: each block's own tone about 0, and the
// share of the pixel that is joint. Both fade to their means before they can shimmer.
vec2 masonry(vec2 place, vec2 size, float joint) {
    vec2 pixel = fwidth(place) + 1e-5;
    float course = floor(place.y / size.y);
    vec2 cell = place / size + vec2(0.5 * course, 0.0), from_joint = (0.5 - abs(fract(cell) - 0.5)) * size;
    vec2 seen = max(pixel, joint), covered = joint / seen * clamp((0.5 * seen - from_joint) / pixel + 0.5, 0.0, 1.0);
    vec2 sharp = clamp(2.0 - 4.0 * pixel / size, 0.0, 1.0);
    covered = mix(joint / size, covered, sharp);
    float tone = hash(int(floor(cell.x)) + 157 * int(course)) - 0.5;
    return vec2(tone * min(sharp.x, sharp.y), max(covered.x, covered.y));
}

void main() {
    vec3 normal = normalize(world_normal), albedo = surface.rgb, to_camera = camera_eye - world_position;
    float distance = length(to_camera), openness = surface.a;
#ifdef GLOW
    fragment = display_through_haze(albedo, distance);
#else
#if defined(FLAGSTONES)
    vec2 blocks = masonry(world_position.xz, vec2(0.9, 0.6), 0.012);
    albedo *= (1.0 + blocks.x * vec3(0.16, 0.14, 0.11)) * (1.0 - 0.42 * blocks.y);
#elif defined(SETTS)
    vec2 blocks = masonry(world_position.xz, vec2(0.26, 0.16), 0.016);
    albedo *= (1.04 + blocks.x * vec3(0.3, 0.26, 0.22)) * (1.0 - 0.38 * blocks.y);
#elif defined(BRICK)
    float along = abs(normal.x) > abs(normal.z) ? world_position.z : world_position.x;
    vec2 blocks = masonry(vec2(along, world_position.y), vec2(0.26, 0.09), 0.012);
    albedo = mix(albedo * (1.0 + blocks.x * vec3(0.3, 0.36, 0.3)), 0.5 * albedo + vec3(0.22, 0.2, 0.17), 0.7 * blocks.y);
#endif
    float facing = dot(normal, key_direction), sunlit = clear_of_scenery(world_position, normal);
#ifdef FOLIAGE
    // Leaves pass light through, and never shade each other fully.
    vec3 light = KEY * (0.12 + saturate(0.65 * facing + 0.4) * (0.35 + 0.65 * sunlit)) * (0.5 + 0.5 * openness);
#else
    // A low sun is given more than its due on the ground, so that shadows read.
    facing = saturate(facing);
    vec3 light = KEY * facing * (2.0 - 0.95 * facing) * sunlit * clear_of_people(world_position, normal);
#endif
    // Sunlit house fronts throw warm light back on those across the street.
    light += (1.2 * ambient(normal) + 0.13 * KEY * saturate(0.3 - dot(normal.xz, key_direction.xz))) * openness;
    vec3 colour = albedo * light;
#ifdef GLASS
    vec3 mirrored = reflect(-to_camera / distance, normal);
    float mirror = 0.16 + 0.6 * square(square(1.0 - saturate(dot(mirrored, normal))));
    vec3 seen = mix(vec3(0.2, 0.17, 0.15), sky_colour(mirrored), ramp(-0.1, 0.3, mirrored.y));
    colour = mix(colour, seen, mirror * openness);
#endif
    fragment = display_through_haze(colour, distance);
#endif
}
