// Shadow lookups, each 1 in the light. The scenery's map is drawn when the sun moves; the people's every frame.
#include "frame.glsl"
#include "maths.glsl"

uniform sampler2DShadow close_shadow;
uniform sampler2DShadow wide_shadow;
uniform sampler2DShadow scenery_shadow;

float clear_of_scenery(vec3 position, vec3 normal) {
#ifdef STREET
    vec3 lifted = position + (1.5 * normal + sun_direction) * scenery_texel;
    return textureLod(scenery_shadow, (to_scenery_shadow * vec4(lifted, 1.0)).xyz, 0.0);
#else
    return 1.0;
#endif
}

float softly_clear_of_scenery(vec3 position, vec3 normal) {
#if SHADOW_TAPS == 0 || !defined(STREET)
    return clear_of_scenery(position, normal);
#else
    vec3 centre = (to_scenery_shadow * vec4(position + (2.6 * normal + sun_direction) * scenery_texel, 1.0)).xyz;
    vec3 across = vec3(1.3, 0.5, 0.0) / float(textureSize(scenery_shadow, 0).x), along = vec3(-across.y, across.x, 0.0);
    return 0.25 * (textureLod(scenery_shadow, centre + across, 0.0) + textureLod(scenery_shadow, centre - across, 0.0)
                 + textureLod(scenery_shadow, centre + along, 0.0) + textureLod(scenery_shadow, centre - along, 0.0));
#endif
}

// 1 where people's shadows on the street come from the wide map, 0 where they are blobs.
float within_wide_shadow(vec3 position) { return wide_share * ramp(0.85, 0.65, distance(position, wide_sphere.xyz) / wide_sphere.w); }

float within_close_shadow(vec3 position) {
#ifdef STREET
    return ramp(0.98, 0.8, distance(position, close_sphere.xyz) / close_sphere.w);
#else
    vec2 off_centre = abs((to_close_shadow * vec4(position, 1.0)).xy - 0.5);
    return ramp(0.495, 0.45, max(off_centre.x, off_centre.y));
#endif
}

float blurred(sampler2DShadow map, mat4 to_map, vec3 sizes, vec3 position, vec3 normal, int taps) {
    vec3 centre = (to_map * vec4(position + 0.75 * sizes.z * normal, 1.0)).xyz;
    float clear = 0.0;
    for (int tap = 0; tap < taps; tap++) {
        // Taps spiral out over a cone that opens toward the light, so a slope does not shade itself.
        vec2 across = on_disc(tap, taps, 0.0);
        clear += textureLod(map, centre + sizes.z * vec3(across, -0.5 - 1.3 * length(across)) / sizes.xxy, 0.0);
    }
    return clear / float(taps);
}

// People's shadows on the street, and on each other.
float clear_of_people(vec3 position, vec3 normal) {
#if SHADOW_TAPS > 0 && defined(STREET)
    float clear = blurred(wide_shadow, to_wide_shadow, wide_sizes, position, normal, min(SHADOW_TAPS, 4));
    return mix(1.0, clear, within_wide_shadow(position));
#else
    return 1.0;
#endif
}

// The key light on a person. Their own shadow on themself comes from the close map, which is drawn along the key
// light; the wide one, which is drawn along the true sun, then gives only those of others.
float clear_of_key(vec3 position, vec3 normal) {
#if SHADOW_TAPS == 0
    return 1.0;
#else
    float within = within_close_shadow(position);
    float own = blurred(close_shadow, to_close_shadow, close_sizes, position, normal, SHADOW_TAPS);
    return mix(1.0, own, within) * clear_of_people(position + mix(0.04, 0.55, within) * sun_direction, normal);
#endif
}

// How much of the key light reaches a few millimetres into a person: all of it through the rim of an ear.
float light_through(vec3 position, vec3 normal) {
#if SHADOW_TAPS == 0
    return 0.0;
#else
    vec3 inside = (to_close_shadow * vec4(position - 0.002 * normal, 1.0)).xyz;
    float through = 0.0;
    for (int tap = 0; tap < 4; tap++) {
        vec3 offset = vec3(0.002 * on_disc(tap, 4, 0.0), -0.005 - 0.004 * float(tap));
        through += 0.25 * textureLod(close_shadow, inside + offset / close_sizes.xxy, 0.0);
    }
    return through * through * within_close_shadow(position);
#endif
}
