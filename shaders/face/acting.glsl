// The head's frame and its expression, for the vertex and fragment stages. Laid out by src/render/materials.rs.
#include "maths.glsl"

#define head_ahead material[3].xyz
#define head_left material[4].xyz
#define act_knit material[3].w
#define act_smile material[5].x
#define act_jaw material[5].y
#define act_pucker material[5].z
#define act_raise material[5].w
// From the rest pose to millimetres of head space: an offset and a scale.
#define to_head material[6]

// Millimetres that the chin drops when the mouth is wide open.
const float JAW_TRAVEL = 13.0;

// How far an expression carries a point of the skin: the jaw swings, the cheeks bunch and the lips purse.
vec3 acted_shift(vec3 point) {
    float x = abs(point.x), y = point.y - mouth_height, spread = 3.5 + 16.0 * ramp(12.0, 45.0, x);
    float jaw = ramp(spread, -spread, y + 1.0) * ramp(0.0, 85.0, point.z) * ramp(LOWEST_PAINT, chin_height - 8.0, point.y);
    float front = ramp(30.0, 60.0, point.z), grin = max(act_smile, 0.0);
    float cheek = front * grin * bell((x - 38.0) / 20.0) * bell((y - 24.0) / 19.0);
    float lips = front * (act_pucker - 0.6 * grin) * bell(x / 24.0) * bell(y / 13.0);
    return JAW_TRAVEL * act_jaw * jaw * vec3(0.0, -1.0, -0.45) + cheek * vec3(2.4 * sign(point.x), 3.6, 3.2) + vec3(0.0, 0.0, 2.6 * lips);
}
