// Three dyes through a tiling mask (with PATTERN defined), under a detail map. The twin of src/paint/cloth.rs.
#include "person.glsl"

uniform sampler2D detail_map;
uniform sampler2D pattern_map;

#define primary material[0].rgb
#define secondary material[1].rgb
#define tertiary material[2].rgb
#define sheen material[0].a
#define gloss material[1].a
#define grain material[2].a
#define tiling material[3].xy

// Metres of relief from 0 to 1 in the detail map's alpha.
const float RELIEF = 0.0255;

void main() {
    vec3 normal = normalize(gl_FrontFacing ? world_normal : -world_normal), albedo = primary;
    Lighting lighting = lighting_at(normal);
#ifdef PATTERN
    vec3 mask = texture(pattern_map, uvs.zw * tiling).rgb;
    albedo = mix(mix(mix(vec3(1.0), primary, mask.b), secondary, mask.g), tertiary, mask.r);
#endif
    vec4 detail = texture(detail_map, uvs.xy);
    albedo = mix(mix(albedo, secondary, detail.r), tertiary, detail.g) * (detail.b * 255.0 / 128.0);
#ifdef NEAR
    // Differences over a whole texel or more keep the relief smooth however close the camera comes.
    vec2 span = max(1.0 / vec2(textureSize(detail_map, 0)), 0.5 * fwidth(uvs.xy));
    vec2 across = vec2(span.x, 0.0), down = vec2(0.0, span.y);
    vec2 rise = vec2(texture(detail_map, uvs.xy + across).a - texture(detail_map, uvs.xy - across).a,
                     texture(detail_map, uvs.xy + down).a - texture(detail_map, uvs.xy - down).a);
    rise *= RELIEF / (2.0 * span);
    normal = bumped(normal, vec2(dot(rise, dFdx(uvs.xy)), dot(rise, dFdy(uvs.xy))));

    float pixel = length(fwidth(uvs.zw));
    float weave = (noise(uvs.zw * vec2(900.0, 420.0)) - 0.5) * resolved(700.0 * pixel);
    float slub = (noise(uvs.zw * vec2(260.0, 60.0)) - 0.5) * resolved(220.0 * pixel);
    albedo *= 1.0 + grain * (0.34 * weave + 0.16 * slub);
#endif
    albedo *= gl_FrontFacing ? 1.0 : 0.45;

    vec3 light = matte_light(normal, lighting);
    vec3 colour = albedo * light + rim_light(albedo, normal, lighting) * (0.45 + 0.5 * sheen);
    // Fibres and polish are both untinted, which is what keeps the form of a black garment.
    colour += sheen * light * (0.3 * albedo + 0.04) * (grazing(normal, lighting) + 0.08) * exposure.x;
    float off_peak = 1.0 - saturate(dot(normal, lighting.halfway));
    float highlight = square(square(1.0 / (1.0 + off_peak * mix(3.0, 16.0, gloss))));
    colour += gloss * (0.26 * highlight * lighting.unshadowed * KEY + 0.06 * square(saturate(normal.y)) * exposure.x * SKY);
    fragment = display_through_haze(colour, lighting.distance);
}
