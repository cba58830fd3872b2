// The lens's blur: each pixel gathers those whose discs of blur reach it. Alpha is the cover of what is blurred in
// front of the sharp depth, which spreads over what is behind it.
#include "filter.glsl"

const int TAPS = 4 * FILTER_TAPS;

void main() {
    vec4 centre = textureLod(map_1, uv, 0.0);
    vec2 to_uv = vec2(texel.x / texel.y, 1.0);
    // The blur of what is behind is carried a little way under the edge of what is sharp, which is drawn over it.
    float own = abs(centre.a);
    for (int tap = 0; tap < 6; tap++) {
        own = max(own, textureLod(map_1, uv + 2.2 * texel * normalize(on_disc(tap, 6, 0.0)), 0.0).a);
    }
    float widest = min(1.5 * far_blur, most_blur);
    vec4 behind = 0.002 * vec4(centre.rgb, 1.0), before = vec4(0.0);
    for (int tap = 0; tap < TAPS; tap++) {
        vec2 way = on_disc(tap, TAPS, 0.0);
        vec4 other = textureLod(map_1, uv + own * way * to_uv, 0.0);
        behind += vec4(other.rgb, 1.0) * ramp(0.4, 0.8, abs(other.a) / (own + 1e-6));
    }
    for (int tap = 0; tap < 2 * FILTER_TAPS; tap++) {
        vec2 way = widest * on_disc(tap, 2 * FILTER_TAPS, 0.0);
        vec4 other = textureLod(map_1, uv + way * to_uv, 0.0);
        float reaches = saturate((-other.a - length(way)) / texel.y + 0.5) * ramp(1.0, 2.0, (centre.a - other.a) / texel.y);
        before += vec4(other.rgb, 1.0) * reaches * min(square(widest / (abs(other.a) + 1e-6)), 4.0);
    }
    float cover = saturate(before.a / float(2 * FILTER_TAPS));
    fragment = vec4(mix(behind.rgb / behind.a, before.rgb / (before.a + 1e-5), cover / mix(cover + 1e-5, 1.0, saturate(own / texel.y))), cover);
}
