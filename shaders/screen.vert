// A quad over the whole frame, behind everything.
#include "frame.glsl"

in vec2 corner;

out vec2 screen;
out vec3 ray;

void main() {
    // The rows of the matrix are planes through the eye; the ray lies where two of them cross.
    mat3 rows = transpose(mat3(view_projection));
    vec3 ahead = vec3(view_projection[0].w, view_projection[1].w, view_projection[2].w);
    ray = cross(rows[1] - corner.y * ahead, rows[0] - corner.x * ahead);
    screen = corner;
    gl_Position = vec4(corner, 1.0, 1.0);
}
