// Hair, coloured per pixel from a Dob map. Its opacity becomes coverage of the samples, so nothing is sorted.
#include "person.glsl"
#include "hair.glsl"

// R is the specular, G the opacity, B the strand's brightness and A its relief.
uniform sampler2D detail_map;

#define fuzz material[0].a
#define specular_dark material[2].rgb
// Metres.
#define relief material[2].a
#define specular_bright material[3].rgb
#define coiled material[3].a

void main() {
    vec4 dob = texture(detail_map, uvs.xy);
    vec3 normal = normalize(world_normal);
    Lighting lighting = lighting_at(normal);

    float outline = fuzz * ramp(0.5, 0.05, abs(dot(normal, lighting.to_camera)));
    float opacity = dob.g * uvs.z * mix(1.0, HAIR_CUTOFF, outline);
    float coverage = ramp(HAIR_CUTOFF - 0.02, HAIR_CUTOFF + 0.06, opacity);
#ifdef NEAR
    vec2 span = max(1.0 / vec2(textureSize(detail_map, 0)), 0.5 * fwidth(uvs.xy));
    vec2 rise = vec2(texture(detail_map, uvs.xy + vec2(span.x, 0.0)).a, texture(detail_map, uvs.xy + vec2(0.0, span.y)).a);
    rise = (rise - dob.a) * relief / span;
    normal = bumped(normal, vec2(dot(rise, dFdx(uvs.xy)), dot(rise, dFdy(uvs.xy))));
#endif
    if (coverage < 0.15) discard;

    // Light that reaches the depths has passed through hair, so pale hair glows there where dark hair is black.
    float openness = gl_FrontFacing ? exposure.x : 0.25 * exposure.x;
    vec3 albedo = strand_colour(dob.b);
    albedo *= mix(0.2 + 0.7 * sqrt(albedo) * vec3(1.0, 0.95, 0.9), vec3(1.0), openness);
    vec3 colour = albedo * matte_light(normal, lighting);
    if (gl_FrontFacing) {
        // A pale band lies across the strands, and a wider one of the hair's own colour beyond it.
        vec3 along = normalize(world_tangent);
        float shift = 0.35 * (dob.b - 0.7) + 0.25 * (dob.a - 0.5);
        float tilt = dot(along, lighting.halfway) + shift, facing = ramp(-0.1, 0.7, dot(normal, key_direction));
        float glint = square(square(square(saturate(dot(normal, lighting.halfway)))));
        float band = mix(bell(tilt / 0.13) * facing * (0.35 + 0.65 * glint), glint, coiled);
        float glow = bell((tilt - 0.2) / 0.28) * facing * (1.0 - coiled);
        float sky = bell((dot(along, normalize(lighting.to_camera + vec3(0.0, 1.0, 0.0))) + shift) / 0.2) * saturate(normal.y + 0.5);
        vec3 specular = mix(specular_dark, specular_bright, dob.b) * (1.25 - albedo.g);
        vec3 key = KEY * (0.15 + 0.85 * lighting.unshadowed);
        colour += 4.0 * dob.r * openness * (specular * (band * key + 0.5 * sky * SKY) + 0.22 * glow * albedo * key);
        colour += mix(0.6, 0.3, coiled) * rim_light(albedo, normal, lighting);
    }
    fragment = vec4(display_through_haze(colour, lighting.distance).rgb, coverage);
}
