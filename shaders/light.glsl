// The light of the studio and the street, in linear colour: key, fill, sky and ground, rim, haze and the tone
// curve.
#include "frame.glsl"
#include "maths.glsl"

#ifdef STUDIO
#define KEY (vec3(0.9, 0.85, 0.78) * studio_factor(0))
#define FILL (vec3(0.14, 0.14, 0.165) * studio_factor(1))
#define SKY (vec3(0.23, 0.25, 0.3) * studio_factor(2))
#define GROUND (vec3(0.155, 0.13, 0.12) * studio_factor(2))
#define RIM (vec3(0.5, 0.5, 0.55) * studio_factor(3))
const float SHADOW_STRENGTH = 0.8;
#else
#define KEY day_key
#define FILL day_fill
#define SKY day_sky
#define GROUND day_ground
#define RIM (0.2 * day_key + 0.4 * day_haze + 0.04)
const float SHADOW_STRENGTH = 0.95;
#endif
#define HAZE day_haze
// Half of a colour is lost to haze at this many metres.
const float HAZE_DISTANCE = 115.0;
// Where the tone curve starts to bend.
const float SHOULDER = 0.6;

vec3 ambient(vec3 normal) { return mix(GROUND, SKY, 0.5 + 0.5 * normal.y); }

// The sky without its sun or clouds.
vec3 sky_colour(vec3 direction) {
    float low = 1.0 - saturate(direction.y), sunward = square(square(0.5 + 0.5 * dot(direction, key_direction)));
    vec3 colour = mix(day_zenith, 0.62 * day_zenith + 0.5 * HAZE, low * low);
    return mix(colour, HAZE, square(square(square(low)))) + sunward * saturate(direction.y * 6.0) * KEY * vec3(0.39, 0.3, 0.08);
}

// Rolls off the highlights and encodes as sRGB, within half a step.
vec4 display(vec3 colour) {
    // All channels are scaled alike, so that fair skin and white cloth keep their colour and their form.
    float peak = max(max(colour.r, colour.g), max(colour.b, SHOULDER)), excess = peak - SHOULDER;
    colour = max(colour, 0.0) * (SHOULDER + excess * inversesqrt(1.0 + square(excess / (1.0 - SHOULDER)))) / peak;
    vec3 root = sqrt(colour), fourth = sqrt(root);
    vec3 curve = 0.662 * root + 0.68412 * fourth - 0.32358 * sqrt(fourth) - 0.02254 * colour;
    return vec4(min(max(curve, 0.04), 12.92 * colour), 1.0);
}

vec4 display_through_haze(vec3 colour, float distance) {
#ifdef STREET
    float depth = square(distance / HAZE_DISTANCE);
    colour = mix(colour, HAZE, depth / (1.0 + depth));
#endif
    return display(colour);
}
