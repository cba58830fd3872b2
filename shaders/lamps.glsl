// The street's lamps and shop windows, from a map of the ground. See src/scenery/ground_map.rs.
#include "frame.glsl"
#include "maths.glsl"

uniform sampler2D ground_map;
uniform sampler2DShadow lamp_shadows;

#define LAMPLIGHT (vec3(1.0, 0.73, 0.45) * camera_exposure)

vec4 ground_under(vec3 position) { return textureLod(ground_map, (position.xz - ground_box.xy) * ground_box.zw, 0.0); }

// The way toward the lamps that light a place, and their strength.
vec4 lamps_at(vec4 ground, vec3 position) {
    vec3 toward = vec3(2.0 * ground.g - 1.0, 0.75 - 0.2 * position.y, 2.0 * ground.b - 1.0);
    return vec4(toward, lamps_lit * ground.r * ground.r * ramp(8.0, 2.5, position.y));
}

// The strength of the lamplight that something hides from a place. Matches `Lamp::light_on`.
float lamplight_hidden(vec3 position, vec3 normal) {
    float hidden = 0.0;
#if EFFECTS && defined(STREET)
    vec2 texel = 1.0 / vec2(textureSize(lamp_shadows, 0));
    for (int index = 0; index < SHADOWED_LAMPS; index++) {
        vec4 lamp = shadowed_lamp(index);
        if (lamp.w == 0.0) break;
        vec2 away = (lamp.xz - position.xz) / lamp.y;
        float strength = lamp.w * square(saturate(1.0 - dot(away, away) / square(LAMP_THROW))) / (1.0 + 1.6 * dot(away, away));
        vec4 seen = to_lamp_shadow(index) * vec4(position + 0.035 * normal + 0.06 * normalize(lamp.xyz - position), 1.0);
        vec3 centre = seen.xyz / max(seen.w, 1e-3);
        float within = ramp(0.495, 0.46, max(abs(centre.x - 0.5), abs(centre.y - 0.5))), clear = 0.0;
        centre.x = (centre.x + float(index)) / float(SHADOWED_LAMPS);
        for (int tap = 0; tap < 4; tap++) {
            clear += 0.25 * textureLod(lamp_shadows, centre + vec3(1.6 * texel * on_disc(tap, 4, 0.0), 0.0), 0.0);
        }
        hidden += 0.9 * strength * within * (1.0 - clear);
    }
#endif
    return lamps_lit * hidden;
}
