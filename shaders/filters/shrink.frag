// Halves a level of the bloom. With FIRST defined it takes the picture, and keeps only what is brighter than white.
#include "filter.glsl"

void main() {
    vec3 sum = vec3(0.0);
    for (int tap = 0; tap < 4; tap++) {
        vec3 light = textureLod(map_1, uv + texel * (2.0 * vec2(tap & 1, tap >> 1) - 1.0), 0.0).rgb;
#ifdef FIRST
        light *= ramp(0.7, 2.2, brightest(light));
#endif
        sum += 0.25 * light;
    }
    fragment = vec4(sum, 1.0);
}
