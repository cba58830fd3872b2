// The street. There is a program for each finish, so that no pixel pays for another's detail.
#include "lamps.glsl"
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
#if defined(GLOW)
    fragment = display_through_haze(albedo * (1.0 + 0.9 * lamps_lit), distance);
#elif defined(SIGNAL)
    fragment = display_through_haze(albedo * (albedo.g > albedo.r == may_cross > 0.5 ? 1.3 : 0.03), distance);
#else
    vec4 ground = ground_under(world_position);
    openness *= mix(1.0, ground.a, saturate(normal.y) * step(world_position.y, 0.2));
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
#elif defined(WATER)
    vec2 ripple = vec2(noise(9.0 * world_position.xz + 1.7 * clock), noise(9.0 * world_position.zx - 1.3 * clock)) - 0.5;
    float running = noise(vec2(9.0 * world_position.y + 22.0 * clock, 31.0 * (world_position.x + world_position.z)));
    albedo *= mix(0.6 + running, 1.0 + 0.7 * ripple.x, saturate(normal.y));
    normal = normalize(normal + 0.35 * vec3(ripple.x, 0.0, ripple.y));
#endif
    float facing = dot(normal, key_direction), sunlit = softly_clear_of_scenery(world_position, normal);
#ifdef FOLIAGE
    // Leaves pass light through, and never shade each other fully.
    vec3 light = KEY * (0.12 + saturate(0.65 * facing + 0.4) * (0.35 + 0.65 * sunlit)) * (0.5 + 0.5 * openness);
#else
    // The ground gets more of a low sun than the cosine would give, so that shadows stay visible.
    facing = saturate(facing);
    vec3 light = KEY * facing * (2.0 - 0.95 * facing) * sunlit * clear_of_people(world_position, normal);
#endif
    // Sunlit house fronts throw warm light back on those across the street.
    light += (1.2 * ambient(normal) + 0.13 * KEY * saturate(0.3 - dot(normal.xz, key_direction.xz))) * openness;
    vec3 colour = albedo * (light + lamplight(ground, world_position, normal) * openness);
#if defined(GLASS) || defined(WINDOW) || defined(WATER)
    vec3 mirrored = reflect(-to_camera / distance, normal);
    float mirror = 0.27 + 0.55 * square(square(1.0 - saturate(dot(mirrored, normal))));
    vec3 seen = mix(0.9 * GROUND, sky_colour(mirrored), ramp(-0.1, 0.3, mirrored.y));
    colour = mix(colour, seen, mirror * openness);
#endif
#ifdef WINDOW
    // Each room has a bulb of its own, and a curtain is lit through.
    float bulb = noise(0.35 * (world_position.xz + 7.0 * world_position.y * vec2(0.3, 0.0)) + 40.0);
    colour += lamps_lit * mix(vec3(0.85, 0.38, 0.1), vec3(1.0, 0.72, 0.36), bulb) * (0.55 + 6.0 * albedo.r) / (1.0 + 24.0 * albedo.r * albedo.r + 3.0 * albedo.r);
#endif
    fragment = display_through_haze(colour, distance);
#endif
}
