// The light on a person, for a vertex or a fragment. Include it after the varyings that person.glsl lists.
#include "lamps.glsl"
#include "light.glsl"
#include "occlusion.glsl"
#include "shadows.glsl"

// The three lights on a person. The key is the sun by day and the lamps by night.
struct Lighting {
    vec3 to_camera;
    float distance;
    vec3 to_key;
    // The key light in the open, and the share of it that arrives.
    vec3 key;
    float unshadowed;
    vec3 to_fill;
    vec3 fill;
    // The share of the key that is the sun's or the studio's.
    float by_day;
    vec3 rim;
    // The share of the light from all round that arrives.
    float open;
};

// The way to a soft box that stands `reach` metres from the person's head, and the factor on its light. Unlike
// parallel light, it puts a gradient across a flat chest, and draws the eye to the face.
vec4 soft_box(vec3 direction, float reach) {
    vec3 offset = world_position - head_place;
    // It is tall, so legs get nearly as much as shoulders.
    vec3 to_box = direction * reach - offset * vec3(1.0, 0.3, 1.0);
    float nearness = inversesqrt(dot(to_box, to_box));
    return vec4(to_box * nearness, min(square(reach * nearness), 1.35));
}

// `baked` is the occlusion of the rest pose, and `crevices` how far those of the frame count.
Lighting lighting_at(vec3 normal, float baked, float crevices) {
    vec3 offset = camera_eye - world_position;
    float distance = length(offset), unshadowed = clear_of_key(world_position, normal);
#if SHADOW_TAPS == 0
    // With no shadow map, occluded places are taken to be in shadow.
    unshadowed *= ramp(0.15, 0.8, exposure.x);
#endif
    vec2 seen = openness_on_screen();
    float close = mix(1.0, seen.x, crevices), open = (0.22 + 0.78 * saturate(baked)) * close * seen.y;
#ifdef STUDIO
    vec4 box = soft_box(key_direction, 1.1);
    vec3 to_key = box.xyz, key = KEY * box.w, to_fill = fill_direction, fill = FILL;
    float by_day = 1.0;
#else
    vec4 box = soft_box(fill_direction, 1.1);
    vec3 to_fill = box.xyz, fill = FILL * box.w;
    // At the edge of a triangle, a multisampled varying can lie outside the range of its corners.
    float sunlit = saturate(exposure.y), lamplit = max(lamps.w, 0.0);
    float sun = luminance(KEY) * sunlit, lamp = luminance(LAMPLIGHT) * lamplit;
    float by_day = (sun + 1e-4) / (sun + lamp + 1e-4);
    vec3 to_key = normalize(mix(lamps.xyz, soft_box(key_direction, 2.0).xyz, by_day));
    vec3 key = KEY * sunlit + 1.15 * LAMPLIGHT * lamplit;
    float lamp_clear = saturate(1.0 - lamplight_hidden(world_position, normal) / (lamplit + 1e-3));
    unshadowed = mix(lamp_clear, unshadowed, by_day);
    // As a photographer's reflector would, the fill takes over where the key is weak or behind.
    float keyed = saturate(sun * saturate(0.45 + key_in_front) + 0.8 * lamp) * (0.6 + 0.4 * unshadowed);
    // The subjects of a portrait get more of it, so that they stand out from a sunlit street.
    float featured = portrait_share * ramp(subject_distance + 2.0, subject_distance + 0.7, distance);
    fill *= mix(3.4, 0.7, keyed) + featured * mix(1.15, 0.9, keyed);
    // At night it fades before and beyond the subject, so that everyone else is lit by the lamps and sinks into the street.
    float astray = max(ramp(1.0, 7.0, distance - subject_distance), ramp(0.5, 1.6, subject_distance - distance) * (1.0 - portrait_share));
    fill *= 1.0 - 0.66 * lamps_lit * astray;
#endif
    // The key is a broad light, so a crevice hides some of it too.
    return Lighting(offset / distance, distance, to_key, key * (0.3 + 0.7 * close) * (0.65 + 0.35 * seen.y), mix(1.0, unshadowed, SHADOW_STRENGTH),
                    to_fill, fill * sqrt(open), by_day, RIM * open, open);
}

// The matte light from one direction, reaching `wrap` past the terminator.
float wrapped(vec3 normal, vec3 to_light, float wrap) { return saturate((dot(normal, to_light) + wrap) / (1.0 + wrap)); }

// All the matte light but the key's.
vec3 soft_light(vec3 normal, Lighting lighting) {
    vec3 light = lighting.fill * wrapped(normal, lighting.to_fill, 0.05) + 0.85 * ambient(normal) * lighting.open;
#ifdef STREET
    light += 0.1 * LAMPLIGHT * lamps.w * lighting.open;
#endif
    return light;
}

// The matte light on hair and cloth.
vec3 matte_light(vec3 normal, Lighting lighting) {
    return lighting.key * (lighting.unshadowed * wrapped(normal, lighting.to_key, 0.1)) + soft_light(normal, lighting);
}

float grazing(vec3 normal, Lighting lighting) {
    float edge = 1.0 - saturate(dot(normal, lighting.to_camera));
    return edge * edge * sqrt(edge);
}

// The light from behind, which parts a figure from its background. It casts no shadows, so it is kept from undersides, such
// as a jaw's, which the body would shade.
vec3 rim_light(vec3 albedo, vec3 normal, Lighting lighting) {
    float reached = ramp(-0.1, 0.55, dot(normal, rim_direction)) * ramp(-0.5, -0.05, normal.y);
    return lighting.rim * reached * (0.6 * albedo + (0.6 * albedo + 0.13) * grazing(normal, lighting));
}

// The highlight of a light of strength 1, by the GGX distribution, Kelemen's visibility and Schlick's Fresnel term.
// `facing` is the reflectance head on.
float highlight(vec3 normal, vec3 to_light, vec3 to_camera, float roughness, float facing) {
    vec3 halfway = normalize(to_light + to_camera);
    float spread = square(square(roughness)), along = dot(halfway, to_light), edge = 1.0 - along;
    float peak = spread / square(square(dot(normal, halfway)) * (spread - 1.0) + 1.0);
    return peak * (facing + 0.3 * edge * square(square(edge))) * saturate(dot(normal, to_light)) / (4.0 * max(along * along, 0.3));
}

// What a glossy surface mirrors: the key, the fill, and its surroundings.
vec3 gloss_light(vec3 normal, Lighting lighting, float roughness, float facing) {
#if !EFFECTS && !defined(NEAR)
    // Far away at low quality, the same light on average.
    return lighting.key * (lighting.unshadowed * highlight(normal, lighting.to_key, lighting.to_camera, roughness, facing))
         + facing * lighting.open * (0.6 * lighting.fill + SKY);
#else
    float mirror = facing + 0.42 * (1.0 - roughness) * square(square(1.0 - saturate(dot(normal, lighting.to_camera))));
    return lighting.key * (square(lighting.unshadowed) * highlight(normal, lighting.to_key, lighting.to_camera, roughness, facing))
         + lighting.fill * highlight(normal, lighting.to_fill, lighting.to_camera, roughness, facing)
         + surroundings(reflect(-lighting.to_camera, normal), roughness) * (mirror * lighting.open * lighting.open);
#endif
}
