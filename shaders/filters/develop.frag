// Finishes the picture, which is the first map. With LENS defined, the others are its depth, its blur and its bloom.
#include "filter.glsl"
#include "tone.glsl"

#if SAMPLES == 1
// Softens the steps of an edge, by blending each pixel with the four beside it: mostly with the two that lie along
// the edge, and not at all where the contrast is low.
vec3 picture() {
    ivec2 at = ivec2(uv / texel), last = textureSize(map_1, 0) - 1, low = max(at - 1, 0), high = min(at + 1, last);
    vec3 centre = texelFetch(map_1, at, 0).rgb;
    vec3 left = texelFetch(map_1, ivec2(low.x, at.y), 0).rgb, right = texelFetch(map_1, ivec2(high.x, at.y), 0).rgb;
    vec3 below = texelFetch(map_1, ivec2(at.x, low.y), 0).rgb, above = texelFetch(map_1, ivec2(at.x, high.y), 0).rgb;
    vec2 contrast = vec2(brightest(abs(left - centre) + abs(right - centre)), brightest(abs(below - centre) + abs(above - centre)));
    vec2 share = (contrast.yx + 0.3 * contrast) * 0.5 / (contrast.x + contrast.y + 0.06);
    return centre + share.x * (0.5 * (left + right) - centre) + share.y * (0.5 * (below + above) - centre);
}
#else
vec3 picture() { return textureLod(map_1, uv, 0.0).rgb; }
#endif

void main() {
    vec3 light = unstored(picture());
#ifdef LENS
    if (far_blur > 0.0) {
        // The share of the pixel that is out of focus, judged from the depths round it.
        float share = 2.0 * ramp(0.6, 2.2, abs(blur_at(depth_at(map_2, uv))) / texel.y);
        for (int tap = 0; tap < 4; tap++) {
            vec2 beside = (2.0 * float(tap & 1) - 1.0) * (tap < 2 ? vec2(texel.x, 0.0) : vec2(0.0, texel.y));
            share += ramp(0.6, 2.2, abs(blur_at(depth_at(map_2, uv + beside))) / texel.y);
        }
        vec4 blurred = textureLod(map_3, uv, 0.0);
        light = mix(light, blurred.rgb, max(ramp(0.0, 5.5, share), blurred.a));
    }
    light += 0.1 * bloom_share * textureLod(map_4, uv, 0.0).rgb;
#endif
#if EFFECTS
    // Dithering by half an 8-bit step hides banding in a slow gradient.
    light = developed(light) + (dither(gl_FragCoord.xy) - 0.5) / 255.0;
#endif
    fragment = vec4(light, 1.0);
}
