// Skin, and with FACE defined, all that is painted on the head.
#include "person.glsl"
#include "skin_light.glsl"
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
    float depth = depth_and_pallor(material[0].g).x, pallor = depth_and_pallor(material[0].g).y;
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

    // Untextured grey skin is the clay view, for judging shape.
    float clay = step(material[0].r, material[0].b) * (1.0 - has_maps);
    Flesh flesh = Flesh(albedo, sphere, normal, soft_normal, openness, depth, pallor, gloss, composite.a, wet, bare, clay);
    vec3 colour = lit_skin(flesh, lighting);
    fragment = display_through_haze(colour, lighting.distance);
}
