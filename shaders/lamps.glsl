// The street's lamps and shop windows, from a map of the ground. See src/scenery/ground_map.rs.
#include "frame.glsl"
#include "maths.glsl"

uniform sampler2D ground_map;

const vec3 LAMPLIGHT = vec3(1.0, 0.64, 0.3);

vec4 ground_under(vec3 position) { return textureLod(ground_map, (position.xz - ground_box.xy) * ground_box.zw, 0.0); }

vec3 lamplight(vec4 ground, vec3 position, vec3 normal) {
    vec3 toward = vec3(2.0 * ground.g - 1.0, 0.75 - 0.2 * position.y, 2.0 * ground.b - 1.0);
    float facing = saturate(0.42 + 0.62 * dot(normal, toward));
    return LAMPLIGHT * (1.15 * lamps_lit * ground.r * ground.r * facing * ramp(8.0, 2.5, position.y));
}
