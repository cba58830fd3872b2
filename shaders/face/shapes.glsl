// Moves a vertex by the face's shapes. Laid out by src/render/face_shapes.rs.
#include "frame.glsl"

uniform isampler2D face_shapes;

ivec4 shape_texel(int index) { return texelFetch(face_shapes, ivec2(index % SHAPE_ROW, index / SHAPE_ROW), 0); }

void add_shapes(inout vec3 place, inout vec3 facing) {
    if (!is_acting) return;
    ivec4 list = shape_texel(gl_VertexID);
    int first = list.x + SHAPE_ROW * list.y;
    for (int entry = 0; entry < list.z; entry++) {
        ivec4 move = shape_texel(first + 2 * entry);
        float weight = shape_weights[move.w / 4][move.w % 4];
        place += vec3(move.xyz) * (weight * SHAPE_STEP);
#ifndef DEPTH_ONLY
        facing += vec3(shape_texel(first + 2 * entry + 1).xyz) * (weight * SHAPE_TURN_STEP);
#endif
    }
}
