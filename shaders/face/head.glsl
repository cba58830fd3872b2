// What the surfaces of a head share. Laid out by src/render/materials.rs.
#include "person.glsl"

#define head_ahead material[3].xyz
#define head_left material[4].xyz
// From the rest pose to millimetres of head space: an offset and a scale.
#define to_head material[5]
#define hair_colour material[6].rgb
#define mask_share material[6].a

// The program's formula file, as `Paint paint(Spot)`.
#define HOISTED(index) material[HOISTED_START + index]
#define LIVE(index) shape_weights[index]
#include "paint"

// `place` is in the rest pose.
Spot spot_at(vec3 place) {
    vec3 point = place * to_head.w + to_head.xyz;
    float blur = max(0.5 * max(length(dFdx(point)), length(dFdy(point))), 0.1);
    return Spot(point, uvs.xy, mask_share, blur, exposure.x, vec3(0.0), 0.0, vec3(0.0), vec2(0.0));
}
