// Averages the occlusion over 4 by 4 pixels of the same surface.
#include "filter.glsl"

void main() {
    float depth = textureLod(map_1, uv, 0.0).b;
    // A surface may slope by this many metres over the square.
    float slack = depth * (0.002 + 12.0 * half_view.y * texel.y);
    vec3 sum = vec3(0.0);
    for (int tap = 0; tap < 16; tap++) {
        vec3 other = textureLod(map_1, uv + texel * vec2((tap & 3) - 2, (tap >> 2) - 2), 0.0).rgb;
        sum += vec3(other.rg, 1.0) / (1.0 + square(square((other.b - depth) / slack)));
    }
    fragment = vec4(sum.xy / sum.z, depth, 1.0);
}
