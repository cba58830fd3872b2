// Hair, coloured per pixel from a Dob map (a tiling texture of strands). It uses alpha to coverage, so nothing
// is sorted.
#include "person.glsl"
#include "hair_light.glsl"
#include "hair.glsl"
#include "hair_ball.glsl"

// R is the specular, G the opacity, B the strand's brightness and A its relief.
uniform sampler2D detail_map;
// A stranger's matcap.
uniform sampler2D pattern_map;

#define fuzz material[0].a
#define specular_dark material[2].rgb
// Metres.
#define relief material[2].a
#define specular_bright material[3].rgb
#define coiled material[3].a
#define has_ball material[4].x
// The brightness of the strand whose colour the matcap holds.
#define usual material[4].y

void main() {
    vec4 dob = texture(detail_map, uvs.xy);
    vec3 normal = normalize(world_normal), form = normal;
    Lighting lighting = lighting_at(normal, exposure.x, 0.45);

    float outline = fuzz * ramp(0.5 + 0.14 * coiled, 0.05, abs(dot(normal, lighting.to_camera)));
    float opacity = dob.g * uvs.z * mix(1.0, HAIR_CUTOFF, outline);
    float coverage = ramp(HAIR_CUTOFF - 0.04, HAIR_CUTOFF + 0.1, opacity);
#ifdef NEAR
    vec2 span = max(1.0 / vec2(textureSize(detail_map, 0)), 0.5 * fwidth(uvs.xy));
    vec2 rise = vec2(texture(detail_map, uvs.xy + vec2(span.x, 0.0)).a, texture(detail_map, uvs.xy + vec2(0.0, span.y)).a);
    rise = (rise - dob.a) * relief / span;
    normal = bumped(normal, vec2(dot(rise, dFdx(uvs.xy)), dot(rise, dFdy(uvs.xy))));
#endif
    if (coverage < (SAMPLES == 1 ? 0.3 : 0.12)) discard;

    // The underside of a lock is in its shade. That of a wisp, which is thinned, is not.
    bool is_under = !gl_FrontFacing && uvs.z > 0.75;
    // Light that reaches the depths has passed through hair, so pale hair glows there where dark hair is black.
    float openness = saturate(exposure.x) * (is_under ? 0.68 : exposure.x);
    vec2 values = mix(strand_range.yy, strand_range.ww, vec2(dob.b, usual)) + 0.03;
    vec3 tinted = ball_colour(pattern_map, form, lighting.to_camera) * square(values.x / values.y);
    vec3 albedo = mix(strand_colour(dob.b), min(tinted, 1.0), has_ball);
    vec3 pale = mix(specular_dark, specular_bright, dob.b);
    vec3 colour = lit_hair(Strands(albedo, pale, dob, normal, form, world_tangent, openness, coiled, is_under), lighting);
    fragment = vec4(display_through_haze(colour, lighting.distance).rgb, coverage);
}
