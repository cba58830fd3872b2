// The street. There is a program for each finish, so that no pixel pays for another's detail.
#include "occlusion.glsl"
#include "scenery_light.glsl"

in vec3 world_position;
in vec3 world_normal;
// Albedo and baked openness.
in vec4 surface;
#if defined(SPRIG) || defined(DIAL)
in vec2 map_place;
#endif

uniform sampler2D leaf_map, mirror_map;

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

// About 0: stains a few metres across, with a finer mottle within them.
float stains(vec2 place) {
#if EFFECTS
    float mottle = (noise(3.1 * place) - 0.5) * 0.45 + (noise(19.0 * place) - 0.5) * 0.3 * resolved(19.0 * length(fwidth(place)));
    return noise(0.55 * place) - 0.5 + mottle;
#else
    return 0.0;
#endif
}

// The factor on a wall's colour: stained, streaked by rain, and dirty where the street splashes it.
vec3 weathering(vec2 place) {
#if EFFECTS
    float streaks = ramp(0.5, 0.95, noise(place * vec2(4.5, 0.35))) * noise(0.4 * place + 9.0);
    float splashes = ramp(0.5 + 0.9 * noise(1.7 * place.x), 0.0, place.y);
    return (1.0 + stains(place) * vec3(0.2, 0.23, 0.27)) * (1.0 - (0.26 * streaks + 0.3 * splashes) * vec3(0.95, 1.0, 1.05));
#else
    return vec3(0.97);
#endif
}

// How much of a pixel of a dial is covered by a bar that points so many turns past twelve. Lengths are in radii.
float bar(vec2 place, float turns, vec2 ends, float half_width) {
    vec2 along = vec2(sin(2.0 * PI * turns), cos(2.0 * PI * turns));
    float away = distance(place, along * clamp(dot(place, along), ends.x, ends.y));
    return saturate(0.5 + (half_width - away) / fwidth(place.y));
}

// The finish's colour. It may tilt the normal.
vec3 finished(vec3 albedo, inout vec3 normal) {
    vec2 on_wall = vec2(abs(normal.x) > abs(normal.z) ? world_position.z : world_position.x, world_position.y);
#if defined(FLAGSTONES) || defined(SETTS)
#ifdef FLAGSTONES
    vec2 blocks = masonry(world_position.xz, vec2(0.9, 0.6), 0.012);
    vec3 variety = vec3(0.2, 0.18, 0.14);
#else
    vec2 blocks = masonry(world_position.xz, vec2(0.26, 0.16), 0.016);
    vec3 variety = vec3(0.36, 0.31, 0.25);
#endif
#if EFFECTS
    // Each stone is of its own hue, and has settled at its own tilt.
    vec2 settled = sin(blocks.x * vec2(37.0, 59.0));
    variety += 0.1 * settled.x * vec3(1.0, 0.0, -1.0);
    normal = normalize(normal + 0.045 * vec3(settled.x, 0.0, settled.y));
#endif
    float stain = stains(world_position.xz);
    return albedo * (1.0 + blocks.x * variety) * (1.0 - (0.42 - 0.3 * stain) * blocks.y) * (1.0 + stain * vec3(0.27, 0.29, 0.3));
#elif defined(BRICK)
    vec2 blocks = masonry(on_wall, vec2(0.26, 0.09), 0.012);
    albedo = mix(albedo * (1.0 + blocks.x * vec3(0.5, 0.62, 0.5)), 0.5 * albedo + vec3(0.2, 0.18, 0.15), 0.7 * blocks.y);
    return albedo * weathering(on_wall);
#elif defined(PLASTER)
    return albedo * weathering(on_wall);
#elif defined(BARK)
    vec3 grain = world_position * vec3(34.0, 3.0, 34.0);
    float furrow = mix(0.5, ramp(0.2, 0.7, noise(grain)), resolved(length(fwidth(grain))));
    return albedo * (0.62 + 0.66 * furrow) * (1.0 + stains(4.0 * on_wall) * vec3(0.3, 0.45, 0.3));
#elif defined(DIAL)
    vec2 place = 2.0 * map_place - 1.0;
    float mark = bar(place, floor(6.0 * atan(place.x, place.y) / PI + 0.5) / 12.0, vec2(0.8, 0.9), 0.035);
    float hands = bar(place, hour_of_day / 12.0, vec2(-0.08, 0.48), 0.06) + bar(place, hour_of_day, vec2(-0.08, 0.74), 0.04);
    return albedo * (1.0 - 0.96 * saturate(mark + hands));
#elif defined(MATTE)
    return albedo * (1.0 + 0.22 * stains(2.5 * (abs(normal.y) > 0.6 ? world_position.xz : on_wall)));
#elif defined(WATER)
    vec2 ripple = vec2(noise(9.0 * world_position.xz + 1.7 * clock), noise(9.0 * world_position.zx - 1.3 * clock)) - 0.5;
    float running = noise(vec2(9.0 * world_position.y + 22.0 * clock, 31.0 * (world_position.x + world_position.z)));
    // Jets, which are pale, break into drops.
    if (albedo.r > 0.5 && noise(world_position * vec3(70.0, 24.0, 70.0) + vec3(0.0, 50.0 * clock, 0.0)) < 0.3) discard;
    albedo *= mix(0.9 + running, 1.0 + 0.7 * ripple.x, saturate(normal.y));
    normal = normalize(normal + 0.35 * vec3(ripple.x, 0.0, ripple.y));
    return albedo;
#else
    return albedo;
#endif
}

// The light of the sun, the sky and the lamps.
vec3 light_on(vec3 normal, float openness) {
    vec4 ground = ground_under(world_position), lamps = lamps_at(ground, world_position);
    float sunlit = softly_clear_of_scenery(world_position, normal);
#if !defined(FOLIAGE) && !defined(SPRIG)
    vec2 seen = openness_on_screen();
    openness *= mix(1.0, ground.a, saturate(normal.y) * step(world_position.y, 0.2)) * seen.x * seen.y;
    sunlit *= clear_of_people(world_position, normal) * (0.6 + 0.4 * seen.x);
    lamps.w = max(lamps.w - lamplight_hidden(world_position, normal), 0.0);
#endif
    return sunlight_on(normal, openness, sunlit) + soft_light_on(normal, lamps) * openness;
}

// What glass mirrors, and how strongly.
vec4 in_glass(vec3 normal, vec3 to_camera) {
    vec3 mirrored = reflect(-to_camera, normal);
    // The houses across the street are blocks of light and dark, with the sky over them.
    float across = 2.2 * (mirrored.x + mirrored.z) / (dot(mirrored, normal) + 0.3) + 0.22 * (world_position.x + world_position.z);
    float house = hash(int(floor(across)));
    vec3 seen = mix((0.5 + 1.3 * house) * ambient(-normal), sky_colour(mirrored), ramp(0.0, 0.06, mirrored.y - 0.2 * house));
    return vec4(seen, 0.27 + 0.55 * square(square(1.0 - saturate(dot(mirrored, normal)))));
}

#ifdef LIT_AT_CORNERS
// As displayed.
in vec3 in_sun, in_shade;

void main() {
#ifdef SPRIG
    vec4 sprig = texture(leaf_map, map_place);
    if (sprig.a < 0.42) discard;
    fragment = vec4(in_sun * (0.55 + 0.9 * sprig.r), 1.0);
#else
    fragment = vec4(mix(in_shade, in_sun, clear_of_scenery(world_position, world_normal)), 1.0);
#endif
}
#else
void main() {
    vec3 normal = normalize(world_normal), albedo = surface.rgb, to_camera = camera_eye - world_position, colour;
    float distance = length(to_camera), openness = surface.a, cover = 1.0;
#if defined(GLOW)
    colour = albedo * (1.0 + lamps_lit * (0.3 + 6.0 * ramp(0.66, 0.8, albedo.r)));
#elif defined(SIGNAL)
    colour = albedo * (albedo.g > albedo.r == may_cross > 0.5 ? 1.6 : 0.03);
#elif defined(ROOM)
    float facing = 0.62 + 0.36 * normal.y + 0.2 * dot(normal.xz, vec2(0.6, 0.5));
    vec2 seen = openness_on_screen();
    colour = albedo * vec3(1.0, 0.78, 0.52) * facing * openness * seen.x * seen.y * (1.9 + 0.9 * lamps_lit);
#elif defined(PANE)
    vec4 glass = in_glass(normal, to_camera / distance);
    colour = 1.3 * glass.rgb;
    cover = glass.a - 0.19;
#else
#ifdef SPRIG
    vec4 sprig = texture(leaf_map, map_place);
    // A sprig that is seen edge on fades, or it would be a streak.
    float edge_on = abs(dot(normalize(cross(dFdx(world_position), dFdy(world_position))), to_camera / distance));
    cover = ramp(0.25, 0.6, sprig.a * ramp(0.08, 0.35, edge_on));
    if (cover < 0.1) discard;
    albedo *= 2.0 * sprig.r;
#endif
    albedo = finished(albedo, normal);
    colour = albedo * light_on(normal, openness);
#if defined(GLASS) || defined(WINDOW) || defined(WATER) || defined(MIRROR)
    vec4 glass = in_glass(normal, to_camera / distance);
    colour = mix(colour, glass.rgb, glass.a * openness);
#endif
#ifdef DIAL
    colour += 0.9 * lamps_lit * albedo * vec3(1.0, 0.78, 0.45);
#endif
#ifdef WINDOW
    // Each room has a bulb of its own, and a curtain is lit through.
    float bulb = noise(0.35 * (world_position.xz + 7.0 * world_position.y * vec2(0.3, 0.0)) + 40.0);
    colour += (0.6 + 1.5 * bulb * bulb) * 1.2 * lamps_lit * mix(vec3(0.85, 0.38, 0.1), vec3(1.0, 0.72, 0.36), bulb) * (0.55 + 6.0 * albedo.r)
            / (1.0 + 24.0 * albedo.r * albedo.r + 3.0 * albedo.r);
#endif
#endif
    fragment = vec4(display_through_haze(colour, distance).rgb, cover);
#ifdef MIRROR
    vec3 reflection = textureProj(mirror_map, (to_mirror * vec4(world_position, 1.0)).xyw).rgb * vec3(0.9, 0.94, 0.95);
    if (mirror_share > 0.0) fragment.rgb = mix(fragment.rgb, reflection, mirror_share);
#endif
}
#endif
