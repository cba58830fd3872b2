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

void main() {
    vec4 dob = texture(detail_map, uvs.xy);
    vec3 normal = normalize(world_normal);
    Lighting lighting = lighting_at(normal, exposure.x, 0.6);

    float outline = fuzz * ramp(0.5 + 0.14 * coiled, 0.05, abs(dot(normal, lighting.to_camera)));
    float opacity = dob.g * uvs.z * mix(1.0, HAIR_CUTOFF, outline);
    float coverage = ramp(HAIR_CUTOFF - 0.06, HAIR_CUTOFF + 0.13, opacity);
#ifdef NEAR
    vec2 span = max(1.0 / vec2(textureSize(detail_map, 0)), 0.5 * fwidth(uvs.xy));
    vec2 rise = vec2(texture(detail_map, uvs.xy + vec2(span.x, 0.0)).a, texture(detail_map, uvs.xy + vec2(0.0, span.y)).a);
    rise = (rise - dob.a) * relief / span;
    normal = bumped(normal, vec2(dot(rise, dFdx(uvs.xy)), dot(rise, dFdy(uvs.xy))));
#endif
    if (coverage < 0.15) discard;

    // Light that reaches the depths has passed through hair, so pale hair glows there where dark hair is black.
    float openness = exposure.x * (gl_FrontFacing ? exposure.x : 0.45);
    vec2 values = mix(strand_range.yy, strand_range.ww, vec2(dob.b, usual)) + 0.03;
    vec3 tinted = ball_colour(pattern_map, normal, lighting.to_camera) * square(values.x / values.y);
    vec3 albedo = mix(strand_colour(dob.b), min(tinted, 1.0), has_ball);
    albedo *= mix(0.16 + 0.75 * sqrt(albedo) * vec3(1.0, 0.93, 0.86), vec3(1.0), openness);
    vec3 colour = albedo * matte_light(gl_FrontFacing ? normal : normalize(vec3(0.0, 0.6, 0.0) - 0.5 * normal), lighting);
    if (gl_FrontFacing) {
        // A pale band lies across the strands, and a wider one of the hair's own colour beyond it.
        vec3 along = normalize(world_tangent);
        float shift = 0.45 * (dob.b - 0.72) + 0.3 * (dob.a - 0.5);
        vec3 halfway = normalize(lighting.to_camera + lighting.to_key);
        float tilt = dot(along, halfway) + shift, facing = ramp(-0.3, 0.6, dot(normal, lighting.to_key));
        float glint = square(square(square(saturate(dot(normal, halfway)))));
        float band = mix(bell(tilt / 0.14) * facing * (0.6 + 0.4 * glint), glint, coiled);
        float glow = bell((tilt - 0.08) / 0.3) * facing * (1.0 - coiled);
        float sky = bell((dot(along, normalize(lighting.to_camera + vec3(0.0, 0.8, 0.0))) + shift) / 0.2) * saturate(normal.y + 0.4);
        vec3 specular = mix(specular_dark, specular_bright, dob.b) * (1.25 - albedo.g);
        vec3 key = lighting.key * (0.15 + 0.85 * lighting.unshadowed);
        colour += 4.0 * dob.r * openness * (specular * (band * key + 0.7 * sky * SKY) + 0.5 * glow * albedo * key);
        colour += mix(0.7, 0.35, coiled) * rim_light(albedo, normal, lighting);
    }
    fragment = vec4(display_through_haze(colour, lighting.distance).rgb, coverage);
}
