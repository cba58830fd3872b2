// Doubles a level of the bloom, and adds the next larger one.
#include "filter.glsl"

void main() {
    vec3 sum = textureLod(map_2, uv, 0.0).rgb;
    for (int tap = 0; tap < 8; tap++) sum += textureLod(map_1, uv + 1.5 * texel * on_disc(tap, 8, 0.0), 0.0).rgb / 7.0;
    fragment = vec4(sum, 1.0);
}
