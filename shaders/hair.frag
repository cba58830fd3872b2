// Hair, coloured per pixel from a Dob map (a tiling texture of strands). It uses alpha to coverage, so nothing
// is sorted.
#include "person.glsl"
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

// What strands make of one light: a pale band across them, and a wider one of the hair's own colour beyond it. Coils
// have no direction, and only glint.
vec2 sheen(vec3 normal, vec3 along, float shift, vec3 to_light, vec3 to_camera) {
    vec3 halfway = normalize(to_light + to_camera);
    float tilt = dot(along, halfway) + shift, facing = ramp(-0.25, 0.6, dot(normal, to_light));
    float glint = square(square(saturate(dot(normal, halfway))));
    vec2 bands = 1.0 + vec2(square((tilt + 0.03) / 0.14), square((tilt - 0.12) / 0.4));
    return mix(facing * (0.35 + 0.65 * glint) / (bands * bands), vec2(0.42, 0.9) * glint * glint, coiled);
}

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
    float openness = saturate(exposure.x) * (is_under ? 0.5 : exposure.x);
    vec2 values = mix(strand_range.yy, strand_range.ww, vec2(dob.b, usual)) + 0.03;
    vec3 tinted = ball_colour(pattern_map, form, lighting.to_camera) * square(values.x / values.y);
    vec3 albedo = mix(strand_colour(dob.b), min(tinted, 1.0), has_ball);
    albedo *= mix(0.2 + 0.45 * sqrt(albedo) * vec3(1.0, 0.9, 0.82), vec3(1.0), openness) * (1.0 - 0.4 * luminance(albedo));
    // Shadows in hair are soft, since light is scattered from strand to strand.
    float arriving = mix(lighting.unshadowed, 1.0, 0.14);
    vec3 facing = is_under ? normalize(vec3(0.0, 0.6, 0.0) - 0.5 * normal) : normal;
    // Soft light has been through several strands, and so is warmer; under a blue sky fair hair would turn green.
    vec3 scattered = soft_light(facing, lighting) * (1.0 + albedo.r * vec3(0.45, 0.0, -0.2));
    vec3 colour = albedo * (0.9 * lighting.key * arriving * wrapped(facing, lighting.to_key, 0.3) + scattered);
    if (!is_under) {
        vec3 along = normalize(world_tangent), smoother = normalize(3.0 * form + normal);
        float shift = 0.34 * (dob.b - 0.7) + 0.2 * (dob.a - 0.5);
        vec3 pale = mix(specular_dark, specular_bright, dob.b) * (1.25 - albedo.g) + 0.012, tint = 0.62 * albedo;
        vec2 of_key = sheen(smoother, along, shift, lighting.to_key, lighting.to_camera) * arriving;
        vec3 shine = lighting.key * (pale * of_key.x + tint * of_key.y);
#if EFFECTS || defined(NEAR)
        vec2 of_fill = sheen(smoother, along, shift, normalize(fill_direction + vec3(0.0, 0.5, 0.0)), lighting.to_camera);
        shine += (lighting.fill + 0.7 * SKY) * (pale * of_fill.x + tint * of_fill.y);
#endif
        colour += (0.35 + 3.2 * dob.r) * openness * shine + 0.8 * rim_light(albedo, form, lighting) * min(0.35 + 4.0 * albedo, 1.0);
    }
    // Light from behind comes through the outline.
    float behind = saturate(-dot(lighting.to_key, lighting.to_camera)) * lighting.unshadowed;
    colour += 0.5 * sqrt(albedo) * (albedo + 0.08) * lighting.key * behind * grazing(form, lighting);
    fragment = vec4(display_through_haze(colour, lighting.distance).rgb, coverage);
}
