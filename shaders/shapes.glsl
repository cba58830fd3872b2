// Moves a vertex by the face's shapes and the correctives. Laid out by src/render/shapes.rs.
#include "frame.glsl"

uniform isampler2D shapes;

ivec4 shape_texel(int index) { return texelFetch(shapes, ivec2(index % SHAPE_ROW, index / SHAPE_ROW), 0); }

// `creases` gains the weight of each shape that has a channel of creases.
void add_shapes(inout vec3 place, inout vec3 facing, inout vec3 creases) {
    if (!has_shapes) return;
    ivec4 list = shape_texel(gl_VertexID);
    int first = list.x + SHAPE_ROW * list.y;
    for (int entry = 0; entry < list.z; entry++) {
        ivec4 move = shape_texel(first + 2 * entry);
        float weight = shape_weights[move.w / 4][move.w % 4];
        place += vec3(move.xyz) * (weight * (move.w < FACE_SHAPES ? FACE_STEP : BODY_STEP));
#ifndef DEPTH_ONLY
        ivec4 turn = shape_texel(first + 2 * entry + 1);
        facing += vec3(turn.xyz) * (weight * SHAPE_TURN_STEP);
        creases += weight * vec3(equal(turn.www, ivec3(1, 2, 3)));
#endif
    }
}
