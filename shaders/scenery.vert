// The scenery is already in world space.
#include "scenery_light.glsl"

in vec3 position;
#if defined(SPRIG) || defined(DIAL)
in vec4 uv;
out vec2 map_place;
#endif
#ifndef DEPTH_ONLY
// In bytes: the normal; the square root of the colour, and the openness.
in vec4 facing;
in vec4 paint;

out vec3 world_position;
out vec3 world_normal;
out vec4 surface;
#ifdef LIT_AT_CORNERS
out vec3 in_sun, in_shade;
#endif
#endif

void main() {
#ifndef DEPTH_ONLY
    vec3 normal = normalize(facing.xyz), colour = paint.rgb * paint.rgb / (255.0 * 255.0);
    float openness = paint.a / 255.0;
    world_position = position;
    world_normal = normal;
    surface = vec4(colour, openness);
#ifdef LIT_AT_CORNERS
    vec3 soft = soft_light_on(normal, lamps_at(ground_under(position), position)) * openness;
    float away = distance(position, camera_eye), sunlit = 1.0;
#ifdef SPRIG
    sunlit = clear_of_scenery(position, normal);
#endif
    in_sun = display_through_haze(colour * (soft + sunlight_on(normal, openness, sunlit)), away).rgb;
    in_shade = display_through_haze(colour * (soft + sunlight_on(normal, openness, 0.0)), away).rgb;
#endif
#endif
#if defined(SPRIG) || defined(DIAL)
    map_place = uv.xy / 255.0;
#endif
#if (defined(FOLIAGE) || defined(SPRIG)) && !defined(DEPTH_ONLY)
    // A breeze, which is stronger higher up.
    vec3 wave = sin(clock * vec3(1.3, 2.1, 1.7) + 1.1 * position.zxy + 2.3 * position.yzx);
    gl_Position = view_projection * vec4(position + 0.008 * min(position.y, 4.0) * wave, 1.0);
#else
    gl_Position = view_projection * vec4(position, 1.0);
#endif
}
