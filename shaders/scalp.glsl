// The hair that is painted on the scalp, in millimetres of head space. Matches crates/people/src/paint/scalp.rs.
#include "maths.glsl"
#include "hair_ball.glsl"

uniform sampler2D hair_ball;

// The cover of the full hair and of the faded, the level of the border between them, and its breadth.
#define scalp_style material[SCALP_START]
#define has_hair_ball material[SCALP_START + 1].w
#define fade_toward material[SCALP_START + 2]
#define scalp_centre material[SCALP_START + 1].xyz

// No hair grows below this height, however far back the neck leans.
const float NAPE = -66.0;

float hairline_elevation(float azimuth) {
    float place = clamp(azimuth / 180.0 * float(HAIRLINE_STEPS), 0.0, float(HAIRLINE_STEPS) - 1e-3);
    vec4 row = material[SCALP_START + 3 + int(place) / 2];
    vec2 span = (int(place) & 1) == 0 ? row.xy : row.zw;
    return mix(span.x, span.y, fract(place));
}

// Millimetres from the hairline, positive in the hair.
float hairline_depth(vec3 point) {
    vec3 aim = normalize(point - scalp_centre);
    float azimuth = degrees(atan(abs(aim.x) + 1e-6, aim.z));
    float depth = 1.55 * (degrees(asin(aim.y)) - hairline_elevation(azimuth));
#ifdef NEAR
    float slope = (hairline_elevation(azimuth + 3.0) - hairline_elevation(azimuth - 3.0)) / 6.0;
    depth *= inversesqrt(1.0 + min(slope * slope, 6.0));
#endif
    return depth;
}

// The share of the skin that hair covers, with no edge sharper than `blur`.
float scalp_hair(vec3 point, float blur) {
    float faded = ramp(0.25 * scalp_style.w, -scalp_style.w - blur, dot(vec4(point, abs(point.x)), fade_toward) - scalp_style.z);
    return ramp(-6.0 - blur, 8.0 + blur, min(hairline_depth(point), point.y - NAPE)) * mix(scalp_style.x, scalp_style.y, faded);
}

// Clipped hair is seen end on and in its own shade, so it is darker than its locks. It keeps its hue, since
// the skin that shows through it already greys it.
vec3 clipped(vec3 colour, float cover) {
    float grey = dot(colour, vec3(0.3, 0.5, 0.2));
    // Grey hair has no pigment to deepen.
    float pigment = ramp(0.1, 0.5, distance(colour, vec3(grey)) / (grey + 1e-3));
    return colour * mix(vec3(1.0), vec3(1.08, 0.96, 0.84) / (1.0 + 1.4 * pigment * grey), ramp(1.0, 0.6, cover));
}
