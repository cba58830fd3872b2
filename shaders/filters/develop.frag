// Finishes the picture, which is the first map. With LENS defined, the others are its depth, its blur and its bloom.
#include "filter.glsl"
#include "tone.glsl"

#if SAMPLES == 1
// Blends along an edge, which it finds from four neighbours: Lottes's FXAA at its cheapest.
vec3 picture() {
    vec3 centre = textureLod(map_1, uv, 0.0).rgb;
    vec4 corners = vec4(textureLod(map_1, uv + texel * vec2(-0.5, 0.5), 0.0).g, textureLod(map_1, uv + texel * vec2(0.5, 0.5), 0.0).g,
                      textureLod(map_1, uv + texel * vec2(-0.5, -0.5), 0.0).g, textureLod(map_1, uv + texel * vec2(0.5, -0.5), 0.0).g);
    vec2 along = vec2(corners.x + corners.y - corners.z - corners.w, corners.x + corners.z - corners.y - corners.w);
    along *= texel * 0.7 / (length(along) + 0.03);
    return 0.5 * (textureLod(map_1, uv + along, 0.0).rgb + textureLod(map_1, uv - along, 0.0).rgb);
}
#else
vec3 picture() { return textureLod(map_1, uv, 0.0).rgb; }
#endif

void main() {
    vec3 light = unstored(picture());
#ifdef LENS
    if (far_blur > 0.0) {
        // An edge's pixels stay as sharp as its sharper side, which keeps it smooth.
        float blur = 1.0;
        for (int tap = 0; tap < 4; tap++) {
            blur = min(blur, abs(blur_at(depth_at(map_2, uv + 0.8 * texel * (2.0 * vec2(tap & 1, tap >> 1) - 1.0)))));
        }
        vec4 blurred = textureLod(map_3, uv, 0.0);
        light = mix(light, blurred.rgb, max(ramp(0.6, 2.2, blur / texel.y), blurred.a));
    }
    light += 0.075 * bloom_share * textureLod(map_4, uv, 0.0).rgb;
#endif
#if EFFECTS
    // Dithering by half an 8-bit step hides banding in a slow gradient.
    light = developed(light) + (dither(gl_FragCoord.xy) - 0.5) / 255.0;
#endif
    fragment = vec4(light, 1.0);
}
