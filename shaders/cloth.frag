// Lights cloth, leather and metal. In close-up, relief, weave and creases bend the normal.
#include "person.glsl"
#include "cloth_light.glsl"
#include "cloth.glsl"

uniform sampler2D weave_map;
uniform sampler2D crease_map;

// The share of each channel of the crease map in this pose.
in vec4 crease_shares;

// Metres of relief from 0 to 1 in the detail map's alpha.
const float RELIEF = 0.0255;

float crease_at(vec2 uv) { return dot(texture(crease_map, uv) - 128.0 / 255.0, crease_shares) * RELIEF; }

// The dyed cloth, darker in its creases. Alpha is how much of it is the third dye.
vec4 creased_albedo() {
    vec4 dyed = cloth_albedo(uvs.xy, uvs.zw);
    dyed.rgb = toned_down(dyed.rgb, metal);
    if (has_creases) {
        float height = 1000.0 * crease_at(uvs.xy);
        dyed.rgb *= clamp(1.0 + fold_shade * height * (height < 0.0 ? 1.6 : 0.4), 0.62, 1.2);
    }
    return dyed;
}

#if !defined(NEAR) && !EFFECTS
// The light, and the distance from the camera.
in vec4 corner_light;

void main() {
    vec4 dyed = creased_albedo();
    vec3 colour = (dyed.rgb + 0.008 * sheen + 0.02 * gloss) * corner_light.rgb + 0.55 * glow * dyed.a * tertiary;
    fragment = display_through_haze(colour, corner_light.a);
}
#else
void main() {
    // Skinning turns triangles over in an armpit. Their normals still face the camera, as a lining's do not.
    // A distant lining is of triangles that were turned over on purpose.
    bool is_lining = dot(normalize(world_normal), normalize(camera_eye - world_position)) < (gl_FrontFacing ? -0.45 : 0.0);
    vec3 normal = normalize(is_lining ? -world_normal : world_normal);
    vec3 form = normal;
    Lighting lighting = lighting_at(normal, exposure.x, 1.0);
    vec4 dyed = creased_albedo();
    vec3 albedo = dyed.rgb;
#ifdef NEAR
    // Differences over a whole texel or more keep the relief smooth however close the camera comes.
    vec2 span = max(1.0 / vec2(textureSize(detail_map, 0)), 0.5 * fwidth(uvs.xy));
    vec2 across = vec2(span.x, 0.0), down = vec2(0.0, span.y);
    vec2 rise = vec2(texture(detail_map, uvs.xy + across).a - texture(detail_map, uvs.xy - across).a,
                     texture(detail_map, uvs.xy + down).a - texture(detail_map, uvs.xy - down).a);
    rise *= RELIEF / (2.0 * span);
    span = max(0.8 / vec2(textureSize(crease_map, 0)), span);
    if (has_creases) {
        rise += vec2(crease_at(uvs.xy + vec2(span.x, 0.0)) - crease_at(uvs.xy - vec2(span.x, 0.0)),
                     crease_at(uvs.xy + vec2(0.0, span.y)) - crease_at(uvs.xy - vec2(0.0, span.y))) / (2.0 * span);
    }
    vec2 slope = vec2(dot(rise, dFdx(uvs.xy)), dot(rise, dFdy(uvs.xy)));

    vec3 weave = (texture(weave_map, uvs.zw * weave_tiling).rgb * 255.0 - 128.0) / 127.0 * has_weave;
    slope += vec2(dot(weave.xy, dFdx(uvs.zw)), dot(weave.xy, dFdy(uvs.zw)));
    normal = bumped(normal, slope);

    float slub = (noise(uvs.zw * vec2(380.0, 170.0)) - 0.5) * resolved(280.0 * length(fwidth(uvs.zw)));
    albedo *= (1.0 + weave.z) * (1.0 + 0.24 * grain * slub);
#endif
    albedo *= is_lining ? 0.5 : gl_FrontFacing ? 1.0 : 0.8;

    vec3 light = matte_light(normal, lighting);
#ifdef NEAR
    // A rim thinner than a pixel is shaded beyond its own edges, and would break into dark specks.
    float sliver = ramp(0.1, 0.35, fwidth(exposure.x));
    light = mix(light, 0.3 * lighting.key * lighting.unshadowed + 0.7 * soft_light(lighting.to_camera, lighting), sliver);
#endif
    // Sheen follows the form more than the relief, or ribs and folds would be streaked with grey.
    form = normalize(mix(form, normal, 0.35));
    vec3 colour = lit_cloth(albedo, light, normal, form, vec2(sheen, gloss), lighting);
#ifdef PATTERN
    colour = mix(colour, lit_metal(albedo, normal, lighting), metal);
    colour += glow * dyed.a * tertiary * (0.55 + 0.45 * sin(2.4 * clock - 14.0 * rest_position.y));
#endif
    fragment = display_through_haze(colour, lighting.distance);
}
#endif
