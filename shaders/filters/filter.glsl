// What the passes over a whole picture share. Laid out by src/render/filters.rs.
#include "maths.glsl"

uniform vec4 material[MATERIAL_SIZE];
// The tangents of half the view's width and height.
#define half_view material[0].xy
#define view_shift material[0].zw
// Metres.
#define sharp_depth material[1].x
// The radius of the lens's blur on the horizon, and the most that it may be, as shares of the picture's height.
#define far_blur material[1].y
#define most_blur material[1].z
#define bloom_share material[1].w
// The size of a texel of the first map.
#define texel material[2].xy

uniform sampler2D map_1, map_2, map_3, map_4;

in vec2 uv;

out vec4 fragment;

// Metres along the camera's axis, from a depth buffer.
float depth_at(sampler2D depths, vec2 place) {
    return NEAREST * FURTHEST / (FURTHEST - textureLod(depths, place, 0.0).r * (FURTHEST - NEAREST));
}

// The radius of the blur at a depth, as a share of the picture's height. It is negative before the sharp depth.
float blur_at(float depth) { return clamp(far_blur * (1.0 - sharp_depth / depth), -most_blur, most_blur); }
