// The light on hair, near or far.
#include "person_light.glsl"

struct Strands {
    vec3 albedo;
    vec3 specular;
    // A texel of the Dob map.
    vec4 dob;
    // With relief, and without; and the way that they run.
    vec3 normal;
    vec3 form;
    vec3 along;
    float openness;
    // 1 if they have no direction.
    float coils;
    bool is_under;
};

// What strands make of one light: a pale band across them, and a wider one of the hair's own colour beyond it. Coils
// have no direction, and only glint.
vec2 strand_sheen(vec3 normal, vec3 along, float shift, vec3 to_light, vec3 to_camera, float coils) {
    vec3 halfway = normalize(to_light + to_camera);
    float tilt = dot(along, halfway) + shift, facing = ramp(-0.25, 0.6, dot(normal, to_light));
    float glint = square(square(saturate(dot(normal, halfway))));
    vec2 bands = 1.0 + vec2(square((tilt + 0.03) / 0.14), square((tilt - 0.12) / 0.4));
    return mix(facing * (0.35 + 0.65 * glint) / (bands * bands), vec2(0.42, 0.9) * glint * glint, coils);
}

vec3 lit_hair(Strands strands, Lighting lighting) {
    vec3 albedo = strands.albedo, normal = strands.normal, form = strands.form;
    float openness = strands.openness;
    albedo *= mix(0.2 + 0.45 * sqrt(albedo) * vec3(1.0, 0.9, 0.82), vec3(1.0), openness) * (1.0 - 0.4 * luminance(albedo));
    // Shadows in hair are soft, since light is scattered from strand to strand.
    float arriving = mix(lighting.unshadowed, 1.0, 0.14);
    vec3 facing = strands.is_under ? normalize(vec3(0.0, 0.6, 0.0) - 0.5 * normal) : normal;
    // Soft light has been through several strands, and so is warmer; under a blue sky fair hair would turn green.
    vec3 scattered = soft_light(facing, lighting) * (1.0 + albedo.r * vec3(0.45, 0.0, -0.2));
    vec3 colour = albedo * (0.9 * lighting.key * arriving * wrapped(facing, lighting.to_key, 0.3) + scattered);
    if (!strands.is_under) {
        vec3 along = normalize(strands.along), smoother = normalize(3.0 * form + normal);
        float shift = 0.34 * (strands.dob.b - 0.7) + 0.2 * (strands.dob.a - 0.5);
        vec3 pale = strands.specular * (1.25 - albedo.g) + 0.012, tint = 0.62 * albedo;
        vec2 of_key = strand_sheen(smoother, along, shift, lighting.to_key, lighting.to_camera, strands.coils) * arriving;
        vec3 shine = lighting.key * (pale * of_key.x + tint * of_key.y);
#if EFFECTS || defined(NEAR)
        vec2 of_fill = strand_sheen(smoother, along, shift, normalize(fill_direction + vec3(0.0, 0.5, 0.0)), lighting.to_camera, strands.coils);
        shine += (lighting.fill + 0.7 * SKY) * (pale * of_fill.x + tint * of_fill.y);
#endif
        colour += (0.35 + 3.2 * strands.dob.r) * openness * shine + 0.8 * rim_light(albedo, form, lighting) * min(0.35 + 4.0 * albedo, 1.0);
    }
    // Light from behind comes through the outline.
    float behind = saturate(-dot(lighting.to_key, lighting.to_camera)) * lighting.unshadowed;
    return colour + 0.5 * sqrt(albedo) * (albedo + 0.08) * lighting.key * behind * grazing(form, lighting);
}
