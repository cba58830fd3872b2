// The scenery is already in world space.
#include "frame.glsl"

in vec3 position;
#ifdef SPRIG
in vec2 uv;
out vec2 leaf;
#endif
#ifndef DEPTH_ONLY
in vec3 normal;
in vec3 colour;
in float openness;

out vec3 world_position;
out vec3 world_normal;
out vec4 surface;
#endif

void main() {
#ifndef DEPTH_ONLY
    world_position = position;
    world_normal = normal;
    surface = vec4(colour, openness);
#endif
#ifdef SPRIG
    leaf = uv;
#endif
#if (defined(FOLIAGE) || defined(SPRIG)) && !defined(DEPTH_ONLY)
    // A breeze, which is stronger higher up.
    vec3 wave = sin(clock * vec3(1.3, 2.1, 1.7) + 1.1 * position.zxy + 2.3 * position.yzx);
    gl_Position = view_projection * vec4(position + 0.008 * min(position.y, 4.0) * wave, 1.0);
#else
    gl_Position = view_projection * vec4(position, 1.0);
#endif
}
