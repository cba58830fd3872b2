// Skin, and with FACE defined, all that is painted on the head.
#include "person.glsl"
#include "skin_maths.glsl"
#ifdef FACE
#include "head.glsl"
#include "scalp.glsl"
// The mask has a texture of its own, and keeps its place in the body's atlas in the second UV set.
#define atlas_uv mix(uvs.xy, uvs.zw, mask_share)
#else
#define atlas_uv uvs.xy
#endif

#define diffuse_colour material[1].rgb
// The weights of the two normal maps. A blended map is stored with its sign already flipped.
#define normal_weights material[2].xy
// 0 where the maps are stand-ins, and the skin is of one plain colour.
#define has_maps material[2].z

// The diffuse map's alpha is the blend map.
uniform sampler2D diffuse_map, normal_map, age_map, sphere_map_1, sphere_map_2;

// The gloss is not tinted by the skin: it is what shows the form of a dark face.
const vec3 SPECULAR_COLOUR = vec3(1.0, 0.86, 0.77);

// How far past the terminator each channel reaches.
const vec3 WRAP = vec3(0.24, 0.12, 0.09);

const vec3 GLANCING = vec3(0.88, 0.8, 0.78);

// What light looks like once it has passed through an ear.
const vec3 BLOOD = vec3(1.0, 0.16, 0.06);
// The reflectance of skin head on.
const float REFLECTANCE = 0.028;

// The share of a light that skin takes. It has no plateau, so that a cheek that faces the light still shows its curve.
vec3 modelling(vec3 normal, vec3 to_light) {
    vec3 facing = clamp((dot(normal, to_light) + WRAP) / (1.0 + WRAP), 0.0, 1.0);
    return facing * (0.72 + 0.28 * facing);
}

// The maps cover half of the atlas, since the relief is the same on both sides.
vec3 mapped(vec3 normal) {
    vec2 uv = atlas_uv, folded = vec2(abs(2.0 * uv.x - 1.0), uv.y);
    vec2 lean = normal_weights.x * unswizzled(texture(normal_map, folded)) + normal_weights.y * unswizzled(texture(age_map, folded));
    vec3 relief = completed(lean), across = normalize(world_tangent - normal * dot(normal, world_tangent));
    float handedness = sign(dFdx(uv.x) * dFdy(uv.y) - dFdy(uv.x) * dFdx(uv.y));
    return relief.x * sign(uv.x - 0.5) * across + relief.y * handedness * cross(normal, across) + relief.z * normal;
}

void main() {
    vec3 normal = normalize(world_normal), sphere = vec3(0.5);
    Lighting lighting = lighting_at(normal, 1.0, 0.55);
    vec4 composite = mix(vec4(1.0, 1.0, 1.0, 0.3), texture(diffuse_map, atlas_uv), has_maps);
    vec3 albedo = from_srgb(composite.rgb) * diffuse_colour;
    float openness = exposure.x, gloss = 0.7 + composite.a, bare = 1.0, wet = 0.0;
    vec3 soft_normal = normal;
    float depth = ramp(0.11, 0.0, material[0].g), pallor = ramp(0.28, 0.8, material[0].g);
    float hollow = ramp(0.6, 0.1, exposure.x);
#ifdef NEAR
    normal = mapped(normal);
    // The sides of a crease see less of the sky.
    openness *= 1.0 - min(1.2 * distance(normal, soft_normal), 0.5);
    soft_normal = normal;
#endif
#ifdef FACE
    Spot spot = spot_at(rest_position);
    spot.under = albedo;
    spot.scalp_cover = scalp_hair(spot.point, spot.blur);
    spot.scalp_dye = clipped(mix(hair_colour, ball_colour(hair_ball, normal, lighting.to_camera), has_hair_ball), spot.scalp_cover);
    Paint painted = paint(spot);
    albedo = painted.colour;
    bare = 1.0 - painted.covered;
    gloss *= painted.gloss;
    wet = painted.wet;
    pallor *= 1.0 - 0.6 * painted.covered;
#ifdef NEAR
    normal = bumped(normal, vec2(dFdx(painted.relief), dFdy(painted.relief)) / to_head.w);
#else
    vec3 ahead = head_ahead + 0.15 * cross(head_ahead, head_left) + 0.012 * spot.point.x * head_left;
    normal = soft_normal = normalize(mix(normal, ahead, painted.flatten));
    openness = mix(openness, max(openness, 0.85), painted.flatten);
    hollow *= 1.0 - painted.flatten;
#endif
    openness *= 1.0 - 0.45 * painted.shade;
    lighting.unshadowed *= 1.0 - 0.4 * painted.shade;
#endif
    albedo *= mix(vec3(1.0), vec3(0.7, 0.46, 0.43), hollow);
#ifdef NEAR
    vec3 right = normalize(cross(vec3(0.0, 1.0, 0.0), lighting.to_camera) + 1e-6);
    vec2 lean = vec2(dot(normal, right), dot(normal, cross(lighting.to_camera, right)));
    sphere = mix(sphere, matcap(sphere_map_1, sphere_map_2, lean, composite.a), has_maps);
#endif

    // Red light travels furthest under the skin, so it wraps further and fills shadows and hollows first.
    float sunlit = lighting.unshadowed, baked = mix(EFFECTS == 1 ? 0.45 : 0.25, 1.0, saturate(openness)), open = baked * lighting.open;
    vec3 light = lighting.key * mix(modelling(normal, lighting.to_key), modelling(soft_normal, lighting.to_key), vec3(0.6, 0.3, 0.2));
    light *= (sunlit + sunlit * (1.0 - sunlit) * vec3(0.3, 0.0, -0.08));
    light += soft_light(normal, lighting) * (1.0 + pallor * vec3(0.16, 0.0, -0.1)) * baked * (1.0 + (1.0 - open) * vec3(0.4, 0.0, -0.12));
#ifdef NEAR
    float behind = ramp(0.1, -0.6, dot(soft_normal, lighting.to_key));
    light += 0.8 * BLOOD * lighting.key * square(lighting.by_day) * behind * bare * light_through(world_position, soft_normal);
#endif
    light *= mix(vec3(1.11, 0.98, 0.91), vec3(1.0), ramp(0.15, 0.85, dot(light, vec3(1.0 / 3.0))));
    // Skin that turns from the eye is seen through more of itself, and so is deeper and redder.
    light *= mix(vec3(1.0), GLANCING, ramp(0.85, 0.15, dot(soft_normal, lighting.to_camera)) * (1.0 - 0.7 * depth));
    // The fairest skin is dimmed and warmed, or it would look white. The darkest is warmed, or it would look grey under
    // its gloss.
    light *= 1.0 - pallor * vec3(0.2, 0.32, 0.4) + depth * bare * vec3(0.5, 0.3, 0.14);

    // Untextured grey skin is the clay view, for judging shape: a hard, raking light, and little else.
    float clay = step(material[0].r, material[0].b) * (1.0 - has_maps);
    float raking = saturate(dot(normal, normalize(key_direction - 0.45 * lighting.to_camera)));
    light = mix(light, 1.1 * lighting.key * raking * sunlit + 0.6 * soft_light(normal, lighting) * baked * baked, clay);

    lighting.open = open;
    lighting.fill *= baked;
    lighting.rim *= baked * baked;
    vec3 shine = gloss_light(normal, lighting, mix(0.58 - 0.07 * composite.a, 0.38, saturate(wet)), REFLECTANCE);
    // Dark skin is lit as a photographer would light it: with a large, warm reflector to mirror, which reaches under a
    // brim. Its sheen follows the form and not the pores.
    vec3 reflector = max(lighting.fill, 0.42 * sqrt(open) * lighting.key) + 0.9 * GROUND;
#ifdef STREET
    reflector += 0.1 * lamps_lit * LAMPLIGHT;
#endif
    vec3 to_reflector = normalize(mix(lighting.to_fill, lighting.to_key, 0.5 * lighting.unshadowed) + 1.2 * lighting.to_camera);
    shine *= 1.0 - depth * vec3(0.25, 0.35, 0.45);
    shine += depth * reflector * vec3(1.4, 1.0, 0.7) * highlight(normalize(world_normal), to_reflector, lighting.to_camera, 0.63, REFLECTANCE);
    vec3 colour = shaded(light, sphere, albedo, shine, vec4(mix(2.0 * sqrt(albedo), SPECULAR_COLOUR, bare * bare), gloss));
    colour += rim_light(albedo, normal, lighting) * (0.4 + 0.6 * bare + 0.6 * depth);
    fragment = display_through_haze(colour, lighting.distance);
}
