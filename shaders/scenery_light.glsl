// The light on the street's surfaces.
#include "lamps.glsl"
#include "light.glsl"
#include "shadows.glsl"

// At low quality, finishes whose faces are small are lit at their corners. That pays for smoothing the edges.
#if !EFFECTS && (defined(MATTE) || defined(FOLIAGE) || defined(SPRIG))
#define LIT_AT_CORNERS
#endif

// The sun's light, where `sunlit` of it arrives.
vec3 sunlight_on(vec3 normal, float openness, float sunlit) {
    float facing = dot(normal, sun_direction);
#if defined(FOLIAGE) || defined(SPRIG)
    // Leaves pass light through, and never shade each other fully.
    return KEY * (0.06 + saturate(0.55 * facing + 0.35) * (0.2 + 0.8 * sunlit)) * (0.4 + 0.42 * openness) * vec3(1.0, 0.95, 0.9);
#else
    // The ground gets more of a low sun than the cosine would give, so that shadows stay visible.
    facing = saturate(facing);
    return KEY * facing * (1.35 - 0.58 * facing) * sunlit;
#endif
}

// The light of the sky and the lamps, in the open.
vec3 soft_light_on(vec3 normal, vec4 lamps) {
    return (1.5 - 0.75 * lamps_lit) * ambient(normal) + LAMPLIGHT * lamps.w * min(0.3 + 0.9 * lamps.w, 0.9) * saturate(0.42 + 0.62 * dot(normal, lamps.xyz));
}
