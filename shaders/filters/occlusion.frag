// Ambient occlusion at two scales, from a depth buffer alone, after McGuire's Alchemy method. The taps turn in a
// pattern of 4 by 4 pixels, which smooth.frag averages away. The depth is kept in blue.
#include "filter.glsl"

// Metres.
const float CREVICE = 0.03, HOLLOW = 0.25;

// The point that is seen at a place of the picture, with +Z ahead of the camera.
vec3 point_at(vec2 place) {
    place = (floor(place / texel) + 0.5) * texel;
    return vec3((2.0 * place - 1.0 - view_shift) * half_view, 1.0) * depth_at(map_1, place);
}

// The change over a pixel, toward whichever neighbour is on the same surface.
vec3 slope(vec3 point, vec2 way) {
    vec3 ahead = point_at(uv + way) - point, behind = point - point_at(uv - way);
    return abs(ahead.z) < abs(behind.z) ? ahead : behind;
}

float occlusion(vec3 point, vec3 normal, float radius, vec2 turn) {
    vec2 reach = min(radius / (2.0 * half_view * point.z), 0.3 * half_view.y / half_view);
    float sum = 0.0;
    for (int tap = 0; tap < FILTER_TAPS; tap++) {
        float angle = 2.39996 * float(tap) + turn.x, out_by = (float(tap) + turn.y) / float(FILTER_TAPS);
        vec3 offset = point_at(uv + reach * out_by * vec2(cos(angle), sin(angle))) - point;
        float span = length(offset) + 0.03 * radius;
        // What is far in front of a surface does not shade it.
        sum += saturate(dot(offset, normal) / span - 0.12) * ramp(2.4 * radius, 0.4 * radius, span);
    }
    return sum / float(FILTER_TAPS);
}

void main() {
    vec3 point = point_at(uv);
    vec3 normal = normalize(cross(slope(point, vec2(0.0, texel.y)), slope(point, vec2(texel.x, 0.0))));
    ivec2 cell = ivec2(gl_FragCoord.xy) & 3;
    int order = 4 * ((cell.x + 2 * cell.y) & 3) + cell.y;
    vec2 turn = vec2(PI / 8.0 * float(order), (float((7 * order) & 15) + 0.5) / 16.0);
    vec2 hidden = vec2(4.2 * occlusion(point, normal, CREVICE, turn), 4.6 * occlusion(point, normal, HOLLOW, turn));
    fragment = vec4(0.1 + 0.9 * exp(-1.15 * hidden), point.z, 1.0);
}
