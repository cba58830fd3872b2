// The HSV rule that colours a strand by its brightness. Matches `HairColour::rgb`.
#include "maths.glsl"

// The hue at full saturation and value.
#define pure_hue material[0].rgb
// The darkest strand's saturation and value, then the brightest's.
#define strand_range material[1]

vec3 strand_colour(float brightness) {
    vec2 strand = clamp(mix(strand_range.xy, strand_range.zw, brightness), 0.0, 1.0);
    vec3 shown = strand.y * mix(vec3(1.0), pure_hue, strand.x);
    // sRGB to linear, within half a step.
    return shown * (shown * (shown * 0.305306 + 0.682171) + 0.012523) + 0.0016 * min(20.0 * shown, 1.0) * (1.0 - shown);
}
