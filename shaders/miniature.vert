// Skins a vertex of a distant person, who is one of many in the draw. Laid out by src/render/crowd.rs.
#include "lamps.glsl"
#include "shadows.glsl"
#include "miniature.glsl"

uniform sampler2D places;
uniform isampler2D motions;

// The fourth of each is the owner, the openness, the stuff and the lustre.
in vec4 position;
in vec4 normal;
in vec4 joints;
in vec4 weights;
in vec4 paint;

#ifndef DEPTH_ONLY
out vec3 world_position;
out vec3 world_normal;
out vec2 exposure;
out vec4 lamps;
flat out vec4 head;
flat out vec4 stuff;
flat out vec3 finish;
// A place in the atlas, or a linear colour.
out vec3 painting;
#endif

// A software renderer shades 16 pixels for the smallest triangle, so at low quality miniatures are lit here, and plainly.
#if defined(LIT) && !EFFECTS
// What multiplies the colour, and the distance from the camera; and what is added.
out vec4 corner_light;
out vec3 corner_shine;
#include "skin_light.glsl"

void light_corner() {
    vec3 facing = normalize(world_normal);
    Lighting lighting = lighting_at(facing, mix(exposure.x, 1.0, is_skin), 1.0);
    vec3 light = 1.06 * matte_light(facing, lighting) + 0.5 * rim_light(vec3(1.0), facing, lighting);
    vec2 tone = depth_and_pallor(finish.z);
    vec3 on_skin = vec3(0.95, 0.84, 0.8) * (0.25 + 0.75 * exposure.x) * (1.0 - tone.y * vec3(0.2, 0.32, 0.4) + tone.x * vec3(0.5, 0.3, 0.14));
    vec3 factor = mix(vec3(mix(1.0, 0.25 + 0.6 * exposure.x * exposure.x, is_hair)), on_skin, is_skin);
    corner_light = vec4(light * factor + stuff.w, lighting.distance);
    corner_shine = light * mix(0.008 * finish.x + 0.02 * finish.y, 0.012 * exposure.x, is_skin + is_hair);
}
#endif

ivec2 in_rows(int index) { return ivec2(index & (MINIATURE_ROW - 1), index / MINIATURE_ROW); }
vec4 motion(int index) { return vec4(texelFetch(motions, in_rows(index), 0)); }
vec3 turned(vec4 turn, vec3 point) { return point + 2.0 * cross(turn.xyz, cross(turn.xyz, point) + turn.w * point); }

void main() {
    vec4 place = texelFetch(places, in_rows(int(position.w)), 0);
    int start = max(int(abs(place.w)) - 1, 0);
    vec3 posed = vec3(0.0), facing = vec3(0.0);
    for (int slot = 0; slot < 3; slot++) {
        int bone = start + 2 + 2 * int(joints[slot]);
        vec4 turn = normalize(motion(bone));
        posed += weights[slot] * (turned(turn, position.xyz) + motion(bone + 1).xyz);
        facing += weights[slot] * turned(turn, normal.xyz);
    }
    vec4 heading = normalize(motion(start));
    vec3 placed = place.xyz + turned(heading, posed * (MINIATURE_STEP / 255.0));
#ifndef DEPTH_ONLY
    world_position = placed;
    world_normal = turned(heading, facing) / (127.0 * 255.0);
    exposure = vec2(normal.w / 127.0, clear_of_scenery(placed, vec3(0.0)));
    lamps = lamps_at(ground_under(placed), placed);
    head = motion(start + 1) * MINIATURE_STEP;
    head.xyz = place.xyz + turned(heading, head.xyz);
    ivec2 bytes = ivec2(joints.w, weights.w);
    stuff = vec4(bytes.x >> 6 & 1, bytes.x >> 7, vec2(bytes.x >> 3 & 7, bytes.x & 7) / 7.0);
    finish = vec3(vec2(bytes.y >> 4, bytes.y & 15) / 15.0, square(weights.w / 255.0));
#ifdef PAINTED
    painting = vec3((paint.xz + 256.0 * paint.yw) / ATLAS_STEPS, 0.0);
#else
    painting = linear(paint.rgb / 255.0);
#endif
#if defined(LIT) && !EFFECTS
    light_corner();
#endif
#endif
#ifdef LINES
    placed = mix(placed, camera_eye, 0.0008);
#endif
    bool is_drawn = place.w != 0.0 && place.w * wanted_sign >= 0.0;
    gl_Position = is_drawn ? view_projection * vec4(placed, 1.0) : vec4(0.0, 0.0, 2.0, 1.0);
}
