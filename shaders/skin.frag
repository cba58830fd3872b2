// Skin, and with FACE defined, all that is painted on the head. The twin of src/paint/skin.rs.
#include "person.glsl"

#define skin_colour material[0]
#ifdef FACE
#define iris_colour material[1]
#define hair_colour material[2]
// From the rest pose to millimetres of head space: an offset and a scale.
#define to_head material[5]
#include "face.glsl"
#include "scalp.glsl"

// Metres of relief in a beard.
float bristle = 0.0;

// Returns the share of the skin that hair covers. `sideways` is the sine of the camera's azimuth.
float paint_head(float sideways) {
    vec3 point = rest_position * to_head.w + to_head.xyz;
    float pixel = max(length(dFdx(point.xy)), length(dFdy(point.xy))), front = step(30.0, point.z);
    float grain = 0.0, tufts = 0.0, grown = ramp(0.5, 1.0, beard);
    paint = skin_colour.rgb;
    // The back of the head is painted as a bare place far below the chin.
    place = vec2(abs(point.x), mix(-200.0, point.y, front));
    blur = max(0.6 * pixel, 0.12);
#ifdef NEAR
    paint_complexion(point.xy);
    // A real iris bulges, and so stays in sight in profile; a painted one has to lean toward the camera.
    paint_eye(sign(point.x), gaze + vec2(sideways * (1.2 + 2.6 * sideways * sideways), 0.0));
    paint_brow(sign(point.x));
    paint_mouth(sign(point.x));
    float span = length(fwidth(point)) / 1.5;
    grain = 0.7 * (noise(point * vec3(1.3, 0.4, 1.3)) - 0.5) * resolved(1.3 * span);
    tufts = (noise(point * vec3(0.45, 0.12, 0.45)) - 0.5) * resolved(0.45 * span);
    grain += mix(0.15, 0.5, grown) * tufts;
#else
    paint_far_face();
#endif
    float scalp = scalp_hair(point, blur) * step(LOWEST_PAINT, point.y);
    float whiskers = min(1.5 * beard, 0.97) * beard_cover(point, max(mix(9.0, 5.5, grown), blur));
    float covered = max(scalp, whiskers);
    // Thin hair darkens the skin before it hides it, and breaks up into separate hairs.
    covered = saturate(covered + 2.6 * grain * covered * (1.0 - covered));
    tint(0.2 + 0.8 * sqrt(hair_colour.rgb), 1.5 * covered * (1.0 - covered));
    over(hair_colour.rgb * (0.72 + grain) + 0.025 * grain * grain, covered * covered * (2.0 - covered));
    bristle = 0.0011 * tufts * whiskers * grown;
    return covered;
}
#endif

void main() {
    vec3 normal = normalize(world_normal), albedo = skin_colour.rgb;
    Lighting lighting = lighting_at(normal);
    float openness = exposure.x, gloss = 1.0, shadow = SHADOW_STRENGTH, bare = 1.0;
#ifdef FACE
    vec3 ahead = normalize(material[6].xyz), left = normalize(cross(vec3(0.0, 1.0, 0.0), ahead));
    bare = 1.0 - paint_head(dot(left, lighting.to_camera));
    albedo = paint;
    gloss = (0.3 + 0.7 * bare) * (1.0 - in_eye) * (1.0 + 0.6 * on_lips);
#ifdef NEAR
    normal = bumped(normalize(normal + vec3(0.0, upturn, 0.0)), vec2(dFdx(bristle), dFdy(bristle)));
#endif
    // Eyes and teeth are painted on, so they must not take the skin's relief.
    normal = normalize(normal * vec3(1.0, 1.0 - in_mouth, 1.0));
    normal = normalize(mix(normal, normalize(ahead + 0.3 * normal), 0.7 * in_eye));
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
