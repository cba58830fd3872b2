// Cloth, leather and metal. In close-up, relief, weave and creases bend the normal.
#include "person.glsl"
#include "cloth_light.glsl"

uniform sampler2D weave_map;

#ifdef LIT_AT_VERTICES
in vec3 tinted;
// Then the distance from the camera.
in vec4 untinted;
#endif

// Metres of relief from 0 to 1 in the detail map's alpha.
const float RELIEF = 0.0255;

void main() {
    vec4 dyed = cloth_albedo(uvs.xy, uvs.zw);
    vec3 albedo = dyed.rgb;
#ifdef LIT_AT_VERTICES
    albedo *= gl_FrontFacing ? 1.0 : 0.55;
#else
    // Skinning turns triangles over in an armpit. Their normals still face the camera, as a lining's do not.
    bool is_lining = !gl_FrontFacing && dot(world_normal, camera_eye - world_position) < 0.0;
    vec3 normal = normalize(is_lining ? -world_normal : world_normal), form = normal, tinted;
    Lighting lighting = lighting_at(normal);
    vec4 untinted = vec4(lighting.distance);
    float sliver = 0.0;
    albedo *= is_lining ? 0.5 : gl_FrontFacing ? 1.0 : 0.8;
#ifdef NEAR
    // Differences over a whole texel or more keep the relief smooth however close the camera comes.
    vec2 span = max(1.0 / vec2(textureSize(detail_map, 0)), 0.5 * fwidth(uvs.xy));
    vec2 across = vec2(span.x, 0.0), down = vec2(0.0, span.y);
    vec2 rise = vec2(texture(detail_map, uvs.xy + across).a - texture(detail_map, uvs.xy - across).a,
                     texture(detail_map, uvs.xy + down).a - texture(detail_map, uvs.xy - down).a);
    rise *= RELIEF / (2.0 * span);
    vec2 slope = vec2(dot(rise, dFdx(uvs.xy)), dot(rise, dFdy(uvs.xy)));

    vec3 weave = (texture(weave_map, uvs.zw * weave_tiling).rgb * 255.0 - 128.0) / 127.0 * has_weave;
    slope += vec2(dot(weave.xy, dFdx(uvs.zw)), dot(weave.xy, dFdy(uvs.zw)));

    // Long soft creases that wander down the cloth, differently on each wearer.
    vec2 at = vec2(rest_position.x + 0.7 * rest_position.z, rest_position.y);
    float wander = noise(at * 7.0 + crumple.y);
    float crease = noise(vec2(at.x * 24.0 + 3.5 * wander, at.y * 6.0 + crumple.y)) * (0.3 + wander) * crumple.x;
    normal = bumped(normal, slope + vec2(dFdx(crease), dFdy(crease)));

    float slub = (noise(uvs.zw * vec2(380.0, 170.0)) - 0.5) * resolved(280.0 * length(fwidth(uvs.zw)));
    albedo *= (1.0 + weave.z) * (1.0 + 0.24 * grain * slub);
    // A rim thinner than a pixel is shaded beyond its own edges, and would break into dark specks.
    sliver = ramp(0.1, 0.35, fwidth(exposure.x));
#endif
    light_cloth(normal, form, lighting, sliver, tinted, untinted.rgb);
#endif
    // The palest dyes are held below the display's shoulder, where their folds would be lost.
    albedo *= 1.0 - 0.11 * ramp(0.3, 0.9, dot(albedo, vec3(0.3, 0.55, 0.15))) * (1.0 - metal);
    vec3 colour = albedo * tinted + untinted.rgb;
#ifdef PATTERN
    colour += glow * dyed.a * tertiary * (0.55 + 0.45 * sin(2.4 * clock - 14.0 * rest_position.y));
#endif
    fragment = display_through_haze(colour, untinted.a);
}
