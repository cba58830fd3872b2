// Skins a vertex. Each person has a row of the bone texture, and each bone three texels: its matrix's rows.
#include "lamps.glsl"
#include "shadows.glsl"

uniform sampler2D bones;
#ifdef SHAPES
#include "shapes.glsl"
#endif

in vec3 position;
in vec4 joints;
in vec4 weights;
in vec2 uv;
in vec2 pattern_uv;
#if defined(DEPTH_ONLY) && defined(HAIR)
out vec4 uvs;
#endif
#ifndef DEPTH_ONLY
in vec3 normal;
in vec4 tangent;
in float openness;

out vec3 world_position;
out vec3 world_normal;
out vec3 world_tangent;
out vec3 rest_position;
out vec4 uvs;
out vec2 exposure;
#ifdef CLOTH
out vec4 crease_shares;
#endif
#ifdef STREET
out vec4 lamps;
#endif
#endif

// A software renderer shades 16 pixels for the smallest triangle, so at low quality distant cloth is lit here.
#if defined(CLOTH) && !defined(NEAR) && !EFFECTS
#define LIT_AT_CORNERS
out vec4 corner_light;
#include "person_light.glsl"
#endif

mat3x4 bone(float joint) {
    ivec2 texel = ivec2(3 * int(joint), bone_row);
    return mat3x4(texelFetch(bones, texel, 0), texelFetch(bones, texel + ivec2(1, 0), 0),
                  texelFetch(bones, texel + ivec2(2, 0), 0));
}

void main() {
    vec4 shares = weights / 255.0;
    mat3x4 skin = bone(joints.x) * shares.x + bone(joints.y) * shares.y + bone(joints.z) * shares.z
                + bone(joints.w) * shares.w;
    vec3 shaped = position, turn = vec3(0.0), creases = vec3(0.0);
#ifdef SHAPES
    add_shapes(shaped, turn, creases);
#endif
#ifdef HAIR
    vec3 from_skull = shaped - between_eyes - vec3(0.0, 0.02, -0.075);
    float beyond = max(1.0 - 1.0 / length(from_skull / vec3(0.086, 0.1, 0.11)), 0.0);
    shaped -= from_skull * (0.85 * hair_flatness * beyond * ramp(-0.04, 0.03, from_skull.y));
#endif
#ifdef CLOTH
    crease_shares = vec4(1.0 - creases.x - creases.y - creases.z, creases);
#endif
    vec3 placed = vec4(shaped, 1.0) * skin;
#ifndef DEPTH_ONLY
    world_position = placed;
    world_normal = vec4(normal + turn, 0.0) * skin;
    world_tangent = vec4(tangent.xyz, 0.0) * skin;
#ifdef EYE
    // The lids shade an eyeball where it has turned to, so only the head's motion is undone.
    mat3x4 head = bone(HEAD_BONE);
    rest_position = mat3(head) * (placed - vec4(0.0, 0.0, 0.0, 1.0) * head);
#else
    rest_position = position;
#endif
    uvs = vec4(uv, pattern_uv);
    exposure = vec2(openness, clear_of_scenery(placed, vec3(0.0)));
#ifdef STREET
    lamps = lamps_at(ground_under(placed), placed);
#endif
#ifdef LIT_AT_CORNERS
    vec3 facing = normalize(world_normal);
    Lighting lighting = lighting_at(facing, openness, 1.0);
    corner_light = vec4(1.06 * matte_light(facing, lighting) + 0.5 * rim_light(vec3(1.0), facing, lighting), lighting.distance);
#endif
#endif
#if defined(DEPTH_ONLY) && defined(HAIR)
    uvs = vec4(uv, pattern_uv);
#endif
#ifdef LINES
    placed = mix(placed, camera_eye, 0.0008);
#endif
    gl_Position = view_projection * vec4(placed, 1.0);
}
