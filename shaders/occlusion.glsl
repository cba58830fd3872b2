// Reads the occlusion that filters/occlusion.frag has worked out for this frame.
#include "frame.glsl"
#include "maths.glsl"

uniform sampler2D occlusion_map;

// How open this fragment is within 30 mm and within 250 mm, each 1 in the open. Only texels at its own depth count,
// so that nothing takes on the shade of what lies behind its edge.
vec2 openness_on_screen() {
#if EFFECTS
    const ivec2 AROUND[5] = ivec2[](ivec2(0, 0), ivec2(1, 0), ivec2(-1, 0), ivec2(0, 1), ivec2(0, -1));
    float depth = 1.0 / gl_FragCoord.w;
    ivec2 centre = ivec2(gl_FragCoord.xy * occlusion_scale), last = textureSize(occlusion_map, 0) - 1;
    vec3 sum = vec3(0.002);
    for (int tap = 0; tap < 5; tap++) {
        vec3 texel = texelFetch(occlusion_map, clamp(centre + AROUND[tap], ivec2(0), last), 0).rgb;
        sum += vec3(texel.rg, 1.0) * (tap == 0 ? 3.0 : 1.0) / (1.0 + square(square((texel.b / depth - 1.0) * 120.0)));
    }
    return mix(vec2(1.0), sum.xy / sum.z, saturate((occlusion_reach - depth) / 6.0));
#else
    return vec2(1.0);
#endif
}
