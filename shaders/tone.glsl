// From light to the screen: the filmic curve, and how a picture is stored until then.
#include "maths.glsl"

// Where the curve starts to bend over.
const float SHOULDER = 0.5;
// The brightest light that a picture can hold.
const float BRIGHTEST = 24.0;

// A slight toe, a straight middle and a long shoulder, in sRGB. Bright colours pale a little, as on film, which
// keeps the form of a red shirt in the sun.
vec3 developed(vec3 colour) {
    float peak = brightest(colour) + 1e-5;
    vec3 paled = colour + 0.09 * max(peak - 1.0, 0.0), excess = max(paled - SHOULDER, 0.0);
    vec3 bent = min(paled, SHOULDER) + excess * inversesqrt(1.0 + excess * excess * 3.8);
    colour = mix(colour * (brightest(bent) / peak), bent, 0.5) * ((peak + 0.012) / (peak + 0.02));
    // sRGB, within half a step.
    vec3 root = sqrt(max(colour, 0.0)), fourth = sqrt(root);
    return min(max(0.662 * root + 0.68412 * fourth - 0.32358 * sqrt(fourth) - 0.02254 * colour, 0.04), 12.92 * colour);
}

#if EFFECTS
// High range is stored compressed, so that an edge against a lamp is still smooth once its samples are averaged.
vec3 stored(vec3 light) { return max(light, 0.0) / (1.0 + max(brightest(light), 0.0)); }
vec3 unstored(vec3 held) { return held / max(1.0 - brightest(held), 1.0 / BRIGHTEST); }
#else
vec3 stored(vec3 light) { return developed(light); }
vec3 unstored(vec3 held) { return held; }
#endif
