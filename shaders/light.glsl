// The light of both stages, in linear colour: key, fill, sky and ground, rim, haze and the tone curve.
#include "frame.glsl"
#include "maths.glsl"

#ifdef STUDIO
const vec3 KEY = vec3(0.86, 0.81, 0.74);
const vec3 FILL = vec3(0.16, 0.16, 0.185);
const vec3 SKY = vec3(0.25, 0.27, 0.32);
const vec3 GROUND = vec3(0.19, 0.16, 0.15);
const vec3 RIM = vec3(0.5, 0.5, 0.55);
const float SHADOW_STRENGTH = 0.8;
#else
const vec3 KEY = vec3(1.12, 0.88, 0.6);
const vec3 FILL = vec3(0.23, 0.235, 0.26);
const vec3 SKY = vec3(0.33, 0.39, 0.52);
const vec3 GROUND = vec3(0.27, 0.22, 0.18);
const vec3 RIM = vec3(0.5, 0.46, 0.42);
const float SHADOW_STRENGTH = 0.95;
#endif
const vec3 HAZE = vec3(0.8, 0.73, 0.66);
const vec3 ZENITH = vec3(0.17, 0.36, 0.72);
// Half of a colour is lost to haze at this many metres.
const float HAZE_DISTANCE = 210.0;

vec3 ambient(vec3 normal) { return mix(GROUND, SKY, 0.5 + 0.5 * normal.y); }

// The sky without its sun or clouds.
vec3 sky_colour(vec3 direction) {
    float low = 1.0 - saturate(direction.y), sunward = square(square(0.5 + 0.5 * dot(direction, key_direction)));
    vec3 colour = mix(ZENITH, vec3(0.48, 0.62, 0.8), low * low);
    return mix(colour, HAZE, square(square(square(low)))) + sunward * saturate(direction.y * 6.0) * vec3(0.4, 0.24, 0.04);
}

// Rolls off the highlights and encodes as sRGB, within half a step.
vec4 display(vec3 colour) {
    vec3 excess = max(colour - 0.75, 0.0);
    colour = clamp(colour, 0.0, 0.75) + excess * inversesqrt(1.0 + 16.0 * excess * excess);
    vec3 root = sqrt(colour), fourth = sqrt(root);
    vec3 curve = 0.662 * root + 0.68412 * fourth - 0.32358 * sqrt(fourth) - 0.02254 * colour;
    return vec4(min(max(curve, 0.04), 12.92 * colour), 1.0);
}

vec4 display_through_haze(vec3 colour, float distance) {
#ifdef STREET
    float beyond = max(distance - 8.0, 0.0);
    colour = mix(colour, HAZE, beyond / (beyond + HAZE_DISTANCE));
#endif
    return display(colour);
}
