// The picture at half its size, as light, with the radius of its blur in alpha. The second map is its depth.
#include "filter.glsl"
#include "tone.glsl"

void main() {
    // The least blur of those round about, so that no trace of a sharp edge is spread over what is behind it.
    float blur = 1.0;
    for (int tap = 0; tap < 4; tap++) {
        blur = min(blur, blur_at(depth_at(map_2, uv + 1.4 * texel * (2.0 * vec2(tap & 1, tap >> 1) - 1.0))));
    }
    fragment = vec4(unstored(textureLod(map_1, uv, 0.0).rgb), blur);
}
