// The light of the studio and the street, in linear colour: key, fill, rim, sky and bounce, and haze.
#include "frame.glsl"
#include "maths.glsl"
#include "tone.glsl"

#ifdef STUDIO
#define KEY (vec3(1.2, 1.11, 0.98) * studio_factor(0))
#define FILL (vec3(0.13, 0.15, 0.195) * studio_factor(1))
#define SKY (vec3(0.18, 0.2, 0.255) * studio_factor(2))
#define GROUND (vec3(0.16, 0.135, 0.12) * studio_factor(2))
#define RIM (vec3(1.15, 1.15, 1.25) * studio_factor(3))
const float SHADOW_STRENGTH = 0.78;
#else
#define KEY day_key
#define FILL day_fill
#define SKY day_sky
#define GROUND day_ground
#define RIM (0.45 * day_key + 0.5 * day_haze + 4.0 * lamps_lit * day_sky)
const float SHADOW_STRENGTH = 0.97;
#endif
#define HAZE day_haze
// Half of a colour is lost to haze at this many metres.
const float HAZE_DISTANCE = 165.0;

// The light from the sky above, from the ground below, and from the sunlit houses across the street.
vec3 ambient(vec3 normal) {
    vec3 light = mix(GROUND, SKY, 0.5 + 0.5 * normal.y);
#ifdef STREET
    light += KEY * vec3(0.075, 0.062, 0.05) * saturate(0.35 - dot(normal.xz, sun_direction.xz));
#endif
    return light;
}

// What a surface mirrors in a direction: the ground, a band of houses, and the sky. `blur` is from 0 to 1.
vec3 surroundings(vec3 direction, float blur) {
    float wide = 0.08 + 0.6 * blur;
    vec3 low = mix(GROUND, 0.45 * ambient(direction), ramp(-0.1 - wide, -0.1 + wide, direction.y));
    return mix(low, 1.5 * SKY + 0.6 * vec3(luminance(SKY)), ramp(0.3 - wide, 0.3 + wide, direction.y));
}

// The sky without its sun or clouds.
vec3 sky_colour(vec3 direction) {
    float low = 1.0 - saturate(direction.y), sunward = square(square(0.5 + 0.5 * dot(direction, sun_direction)));
    vec3 colour = mix(day_zenith, 0.62 * day_zenith + 0.5 * HAZE, low * low);
    return mix(colour, HAZE, square(square(square(low)))) + sunward * saturate(direction.y * 6.0) * KEY * vec3(0.3, 0.23, 0.06);
}

vec4 display(vec3 colour) { return vec4(stored(colour), 1.0); }

vec4 display_through_haze(vec3 colour, float distance) {
#ifdef STREET
    float depth = square(distance / HAZE_DISTANCE);
    colour = mix(colour, HAZE, depth / (1.0 + depth));
#endif
    return display(colour);
}
