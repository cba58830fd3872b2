// The primitives that a face is painted with, in millimetres. Matches crates/people/src/paint/face/brush.rs.
#include "acting.glsl"

#define skin_colour material[0].rgb
#define iris_colour material[7].rgb
#define eye_front material[7].w
#define hair_colour material[8].rgb
#define brow_dye material[9].rgb
#define beard_dye material[10].rgb
#define lipstick_colour material[11].rgb
#define eyeshadow_colour material[12].rgb
#define liner_colour material[13].rgb
#define blusher_colour material[14].rgb

const vec3 SHADE = vec3(0.6, 0.42, 0.4);
const vec3 FLUSH = vec3(1.0, 0.6, 0.6);

vec3 paint;
// The point being painted, with x mirrored; the sign that x had; and half a pixel.
vec2 place;
float side, blur;

// Outputs for lighting, which the CPU version leaves out. `tilt` leans the normal outward and upward.
vec2 tilt = vec2(0.0);
float in_eye = 0.0, in_mouth = 0.0, on_lips = 0.0, matte = 0.0, catchlight = 0.0;

void over(vec3 colour, float mask) { paint = mix(paint, colour, mask); }
void tint(vec3 colour, float mask) { paint *= mix(vec3(1.0), colour, mask); }

// 1 where `distance` is negative.
float fill(float distance, float soft) { return ramp(blur + soft, -blur - soft, distance); }

// Lines and blobs widen and fade as pixels get larger, so that they never shimmer.
float line(float distance, float width) {
    float seen = inversesqrt(width * width + blur * blur);
    return width * seen * bell(distance * seen);
}

float blob(vec2 offset, vec2 size) {
    vec2 seen = inversesqrt(size * size + blur * blur);
    return size.x * seen.x * size.y * seen.y * exp(-dot(offset * seen, offset * seen));
}

// A line that is cut into the skin. `distance` grows along `across`.
float groove(float distance, vec2 across, float width, float depth) {
    tilt -= across * depth * line(distance, 1.7 * width) * distance / (1.7 * width + blur);
    return depth * line(distance, width);
}

float arch(float across, float power) { return pow(max(1.0 - across * across, 1e-6), power); }

// An offset, in the frame of something that is rotated by `angle` degrees.
vec2 turned(vec2 offset, float angle) {
    vec2 axis = vec2(cos(radians(angle)), sin(radians(angle)));
    return vec2(dot(offset, axis), offset.y * axis.x - offset.x * axis.y);
}

// Dark skin needs dimmer whites, and lips near its own value.
float fairness() { return min(1.0, skin_colour.g / 0.4); }
