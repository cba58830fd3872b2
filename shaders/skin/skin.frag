// Skin, and with FACE defined, all that is painted on the head.
#include "person.glsl"
#include "skin_maths.glsl"
#ifdef FACE
#include "face.glsl"
#include "form.glsl"
#endif

#define diffuse_colour material[1].rgb
// The weights of the two normal maps. A blended map is stored with its sign already flipped.
#define normal_weights material[2].xy
// 0 where the maps are stand-ins, and the skin is of one plain colour.
#define has_maps material[2].z

// The diffuse map's alpha is the blend map.
uniform sampler2D diffuse_map, normal_map, age_map, sphere_map_1, sphere_map_2;

// The gloss is not tinted by the skin: it is what shows the form of a dark face.
const vec3 SPECULAR_COLOUR = vec3(1.0, 0.8, 0.68);

// The second UV set folds the atlas in half, since the relief is the same on both sides.
vec3 mapped(vec3 normal) {
    vec2 folded = vec2(abs(2.0 * uvs.x - 1.0), uvs.y);
    vec2 lean = normal_weights.x * unswizzled(texture(normal_map, folded)) + normal_weights.y * unswizzled(texture(age_map, folded));
    vec3 relief = completed(lean), across = normalize(world_tangent - normal * dot(normal, world_tangent));
    float handedness = sign(dFdx(uvs.x) * dFdy(uvs.y) - dFdy(uvs.x) * dFdx(uvs.y));
    return relief.x * sign(uvs.x - 0.5) * across + relief.y * handedness * cross(normal, across) + relief.z * normal;
}

void main() {
    vec3 normal = normalize(world_normal), sphere = vec3(0.5);
    Lighting lighting = lighting_at(normal);
    vec4 composite = mix(vec4(1.0, 1.0, 1.0, 0.3), texture(diffuse_map, uvs.xy), has_maps);
    vec3 albedo = from_srgb(composite.rgb) * diffuse_colour;
    float openness = exposure.x, gloss = 0.7 + composite.a, shadow = SHADOW_STRENGTH, bare = 1.0, wet = 0.0;
    float depth = ramp(0.11, 0.0, material[0].g), pallor = ramp(0.28, 0.8, material[0].g);
    float hollow = ramp(0.6, 0.1, exposure.x);
#ifdef NEAR
    vec3 smooth_normal = normal;
    normal = mapped(normal);
    // The sides of a crease see less of the sky.
    openness *= 1.0 - min(1.2 * distance(normal, smooth_normal), 0.5);
#endif
#ifdef FACE
    vec3 rest = rest_position * to_head.w + to_head.xyz, head_up = cross(head_ahead, head_left);
    blur = max(0.55 * max(length(dFdx(rest.xy)), length(dFdy(rest.xy))), 0.1);
    // A real iris bulges, and so stays in sight in profile; a painted one has to lean toward the camera.
    float sideways = dot(head_left, lighting.to_camera);
    vec2 look = vec2(0.8 * gaze.x + 0.16 * sign(sideways) * ramp(0.7, 1.0, abs(sideways)), gaze.y);
    scalp_colour = mix(hair_colour, ball_colour(hair_ball, normal, lighting.to_camera), has_hair_ball);
    float span = length(fwidth(rest)) / 1.5;
    scalp_colour = clipped(scalp_colour, rest);
    albedo = paint_head(albedo, rest, uvs.zw, span, look, blink);
    bare = 1.0 - covered;
#ifdef NEAR
    float whiskered = beside_whiskers(rest, span) * (1.0 - covered * covered) * (1.0 - max(on_lips, in_mouth));
    albedo *= mix(vec3(1.0), vec3(0.3, 0.23, 0.19) + 0.8 * sqrt(beard_dye), saturate(whiskered));
#endif
    gloss *= (0.15 + 0.85 * bare * bare) * (1.0 - in_eye) * (1.0 - matte);
#ifdef NEAR
    float sheltered = under_jaw(rest) + in_hollows();
#else
    // At a few pixels, shade round an eye reads as a dark socket, so there the face is lit as if it were flat.
    float sheltered = under_jaw(rest), socket = bell(square(place.x / 58.0)) * bell(square((place.y - eye_height - 4.0) / 22.0));
    normal = normalize(mix(normal, head_ahead + 0.15 * head_up + 0.012 * rest.x * head_left, 0.8 * socket));
    openness = mix(openness, max(openness, 0.85), socket);
    hollow *= 1.0 - socket;
#endif
    openness *= 1.0 - 0.45 * sheltered;
    lighting.unshadowed *= 1.0 - 0.4 * sheltered;
    depth *= 1.0 - max(in_eye, in_mouth);
    pallor *= 1.0 - 0.6 * max(max(in_eye, in_mouth), covered);
    wet = on_lips * (1.0 + 1.5 * lip_gloss);
#ifdef NEAR
    mat3 head = mat3(side * head_left, head_up, head_ahead);
    vec4 muzzle = muzzle_normal();
    normal = mix(normal, head * muzzle.xyz, 0.88 * muzzle.w * bare);
    normal = normalize(normal + head * vec3(bare * (tilt + chin_tilt()), 0.0));
    normal = bumped(normal, vec2(dFdx(bristle), dFdy(bristle)) / to_head.w);
#else
    // A coarse mesh makes a blotch of the lips.
    normal = mix(normal, head_ahead, 0.85 * blob(place - vec2(0, mouth_height), vec2(30, 16)));
#endif
    // Eyes and teeth are painted on, so they must not take the skin's relief.
    normal = normalize(mix(normal, normalize(head_ahead + 0.1 * head_up + 0.3 * normal), 0.7 * max(in_eye, in_mouth)));
    openness = max(openness, 0.9 * in_eye);
    shadow *= 1.0 - 0.6 * in_eye * exposure.y;
#endif
    albedo *= mix(vec3(1.0), vec3(0.7, 0.46, 0.43), hollow);
#ifdef NEAR
    vec3 right = normalize(cross(vec3(0.0, 1.0, 0.0), lighting.to_camera) + 1e-6);
    vec2 lean = vec2(dot(normal, right), dot(normal, cross(lighting.to_camera, right)));
    sphere = mix(sphere, matcap(sphere_map_1, sphere_map_2, lean, composite.a), has_maps);
#endif

    // Red light travels furthest under the skin, so it wraps further and fills shadows and hollows first.
    float sunlit = mix(1.0, lighting.unshadowed, shadow), open = 0.25 + 0.75 * openness;
    vec3 light = key_light(normal, vec3(0.24, 0.12, 0.09)) * (sunlit + sunlit * (1.0 - sunlit) * vec3(0.42, 0.0, -0.1));
    light += soft_light(normal) * (open + open * (1.0 - open) * vec3(0.55, 0.0, -0.17));
    light *= mix(vec3(1.16, 0.95, 0.86), vec3(1.0), ramp(0.15, 0.85, dot(light, vec3(1.0 / 3.0))));
    // The fairest skin is dimmed and the darkest brightened, so that shading shows on both. Both are warmed
    // too, or the fairest would look white and the darkest grey under its gloss.
    light *= 1.0 - pallor * vec3(0.15, 0.32, 0.44) + (0.8 + depth * vec3(0.45, 0.08, -0.2)) * depth * bare;

    // Untextured grey skin is the clay view, for judging shape: a hard, raking light, and little else.
    float clay = step(material[0].r, material[0].b) * (1.0 - has_maps);
    float raking = saturate(dot(normal, normalize(key_direction - 0.45 * lighting.to_camera)));
    light = mix(light, 1.35 * KEY * raking * sunlit + 0.6 * soft_light(normal) * open * open, clay);

    float facing = saturate(dot(normal, lighting.halfway)), broad = square(square(square(square(facing))));
    float tight = square(square(broad)), sheen = ramp(0.0, 1.0, dot(normal, normalize(fill_direction + vec3(0.0, 0.9, 0.0))));
    vec3 shine = KEY * lighting.unshadowed * ((0.045 + 0.012 * depth) * broad + (0.04 + 0.02 * depth + 0.1 * wet) * tight);
    shine += (0.018 + 0.012 * depth) * sheen * sheen * sheen * openness * vec3(0.9, 0.97, 1.15);
    shine *= 1.0 - depth * vec3(0.0, 0.14, 0.28);
    vec3 colour = shaded(light, sphere, albedo, shine, vec4(mix(2.0 * sqrt(albedo), SPECULAR_COLOUR, bare * bare), gloss));
    colour += rim_light(albedo, normal, lighting) * (0.4 + 0.6 * bare + 0.6 * depth);
#ifdef FACE
    colour = mix(colour, vec3(1.2) * (0.6 + 0.4 * exposure.y), catchlight);
#endif
    fragment = display_through_haze(colour, lighting.distance);
}
