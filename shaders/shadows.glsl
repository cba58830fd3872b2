// Shadow lookups, each 1 in the light. The scenery's map is drawn when the sun moves; the people's every frame.
#include "frame.glsl"
#include "maths.glsl"

uniform sampler2DShadow people_shadow;
uniform sampler2DShadow scenery_shadow;

float clear_of_scenery(vec3 position, vec3 normal) {
#ifdef STREET
    vec3 lifted = position + (1.5 * normal + key_direction) * shadow_sizes.w;
    return textureLod(scenery_shadow, (to_scenery_shadow * vec4(lifted, 1.0)).xyz, 0.0);
#else
    return 1.0;
#endif
}

float softly_clear_of_scenery(vec3 position, vec3 normal) {
#if SHADOW_TAPS == 0 || !defined(STREET)
    return clear_of_scenery(position, normal);
#else
    vec3 centre = (to_scenery_shadow * vec4(position + (2.6 * normal + key_direction) * shadow_sizes.w, 1.0)).xyz;
    vec3 across = vec3(1.3, 0.5, 0.0) / float(textureSize(scenery_shadow, 0).x), along = vec3(-across.y, across.x, 0.0);
    return 0.25 * (textureLod(scenery_shadow, centre + across, 0.0) + textureLod(scenery_shadow, centre - across, 0.0)
                 + textureLod(scenery_shadow, centre + along, 0.0) + textureLod(scenery_shadow, centre - along, 0.0));
#endif
}

// 1 where people's shadows come from the map, 0 where they are blobs.
float within_shadow_focus(vec3 position) {
#if SHADOW_TAPS == 0
    return 0.0;
#elif defined(STREET)
    return ramp(0.85, 0.65, distance(position, shadow_focus.xyz) / shadow_focus.w);
#else
    return 1.0;
#endif
}

float clear_of_people(vec3 position, vec3 normal) {
#if SHADOW_TAPS == 0
    return 1.0;
#else
    float radius = shadow_sizes.z, clear = 0.0;
    vec3 centre = (to_people_shadow * vec4(position + 0.75 * radius * normal, 1.0)).xyz;
    for (int tap = 0; tap < SHADOW_TAPS; tap++) {
        // Taps spiral out over a cone that opens toward the light, so a slope does not shade itself.
        float reach = sqrt((float(tap) + 0.5) / float(SHADOW_TAPS)), angle = 2.39996 * float(tap);
        vec3 offset = radius * vec3(reach * cos(angle), reach * sin(angle), -0.5 - 1.3 * reach);
        clear += textureLod(people_shadow, centre + offset / shadow_sizes.xxy, 0.0);
    }
    return mix(1.0, clear / float(SHADOW_TAPS), within_shadow_focus(position));
#endif
}
