// The scenery is already in world space.
#include "frame.glsl"

in vec3 position;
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
    gl_Position = view_projection * vec4(position, 1.0);
}
