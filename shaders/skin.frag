// Skin, and with FACE defined, all that is painted on the head. The twin of src/paint/skin.rs.
#include "person.glsl"

#ifdef FACE
#include "face.glsl"
#else
#define skin_colour material[0].rgb
#endif

void main() {
    vec3 normal = normalize(world_normal), albedo = skin_colour;
    Lighting lighting = lighting_at(normal);
    float openness = exposure.x, gloss = 1.0, shadow = SHADOW_STRENGTH, bare = 1.0;
#ifdef FACE
    vec3 rest = rest_position * to_head.w + to_head.xyz, head_up = cross(head_ahead, head_left);
    blur = max(0.6 * max(length(dFdx(rest.xy)), length(dFdy(rest.xy))), 0.1);
    // A real iris bulges, and so stays in sight in profile; a painted one has to lean toward the camera.
    float sideways = dot(head_left, lighting.to_camera);
    vec2 look = vec2(clamp(gaze.x + 0.3 * sideways * sideways * sideways, -0.6, 0.6), gaze.y);
    albedo = paint_head(albedo, rest, uvs.zw, length(fwidth(rest)) / 1.5, look, blink);
    bare = 1.0 - covered;
    gloss = (0.3 + 0.7 * bare) * (1.0 - in_eye) * (1.0 - matte) * (1.0 + on_lips * (0.9 + 1.6 * lip_gloss));
#ifdef NEAR
    normal = normalize(normal + bare * (side * tilt.x * head_left + tilt.y * head_up));
    normal = bumped(normal, vec2(dFdx(bristle), dFdy(bristle)) / to_head.w);
#endif
    // Eyes and teeth are painted on, so they must not take the skin's relief.
    normal = normalize(mix(normal, normalize(head_ahead + 0.1 * head_up + 0.3 * normal), 0.7 * max(in_eye, in_mouth)));
    openness = max(openness, 0.9 * in_eye);
    shadow *= 1.0 - 0.6 * in_eye * exposure.y;
#endif
    albedo *= mix(vec3(1.0), vec3(0.7, 0.46, 0.43), ramp(0.6, 0.1, exposure.x));

    // Red light travels furthest under the skin, so it wraps further and fills shadows and hollows first.
    float sunlit = mix(1.0, lighting.unshadowed, shadow), open = 0.25 + 0.75 * openness;
    vec3 light = key_light(normal, vec3(0.36, 0.24, 0.2)) * (sunlit + sunlit * (1.0 - sunlit) * vec3(0.42, 0.0, -0.1));
    light += soft_light(normal) * (open + open * (1.0 - open) * vec3(0.55, 0.0, -0.17));
    light *= mix(vec3(1.16, 0.95, 0.86), vec3(1.0), ramp(0.15, 0.85, dot(light, vec3(1.0 / 3.0))));

    // The fairest skin is exposed for, as a photographer would, or it would have no form.
    light *= 1.0 - ramp(0.3, 0.85, skin_colour.g) * vec3(0.2, 0.25, 0.27);

    // The gloss is not tinted by the skin: it is what shows the form of a dark face.
    float highlight = square(square(square(square(saturate(dot(normal, lighting.halfway))))));
    float sheen = ramp(0.0, 1.0, dot(normal, normalize(fill_direction + vec3(0.0, 0.9, 0.0))));
    vec3 shine = 0.062 * highlight * lighting.unshadowed * KEY * vec3(1.0, 0.85, 0.74);
    shine += 0.02 * sheen * sheen * sheen * openness * vec3(0.9, 0.85, 0.9);
    vec3 colour = albedo * light + rim_light(albedo, normal, lighting) * (0.4 + 0.6 * bare) + shine * gloss;
#ifdef FACE
    colour = mix(colour, vec3(1.2) * (0.6 + 0.4 * exposure.y), catchlight);
#endif
    fragment = display_through_haze(colour, lighting.distance);
}
