// The light on cloth, leather and metal, near or far.
#include "person_light.glsl"

// What polished metal shows in a direction: its surroundings, and the lights as soft boxes.
vec3 in_metal(vec3 direction, Lighting lighting) {
    // Upright bands of light and dark, as of buildings, give a limb or a breastplate its roundness.
    vec3 colour = surroundings(direction, 0.15) * (1.0 + 0.45 * sin(5.0 * direction.x + 2.0 * direction.z)) + 0.35 * ambient(direction);
    return colour * lighting.open + 1.5 * lighting.key * lighting.unshadowed * ramp(0.6, 0.95, dot(direction, lighting.to_key))
         + 2.0 * lighting.fill * ramp(0.6, 0.95, dot(direction, fill_direction));
}

// The lustre of threads that lie side by side, as in silk: a band across them, in the colour of the cloth.
float lustre(vec3 normal, vec3 to_light, vec3 to_camera) {
    vec3 halfway = normalize(to_light + to_camera), weft = normalize(cross(vec3(0.0, 1.0, 0.01), normal));
    float across = dot(weft, halfway) / 0.26, along = dot(cross(normal, weft), halfway) / 0.75;
    return saturate(dot(normal, to_light)) / square(1.0 + across * across + along * along);
}

// The palest dyes are kept below the tone curve's shoulder, which would flatten their folds.
vec3 toned_down(vec3 dyed, float metallic) {
    return dyed * (1.0 - 0.22 * ramp(0.2, 0.9, dot(dyed, vec3(0.3, 0.55, 0.15))) * (1.0 - metallic));
}

// `light` is the matte light, `form` the normal without relief, and `finish` the sheen and the gloss.
vec3 lit_cloth(vec3 albedo, vec3 light, vec3 normal, vec3 form, vec2 finish, Lighting lighting) {
    vec3 colour = albedo * light + rim_light(albedo, form, lighting) * (0.45 + 0.5 * finish.x);
    // The nap of wool catches light at its outline. It is partly untinted, so a black coat still shows its shape.
    colour += finish.x * light * (0.45 * albedo + 0.05) * (grazing(form, lighting) + 0.08);
    colour += gloss_light(normal, lighting, mix(0.72, 0.34, finish.y), 0.04) * saturate(0.12 + 1.5 * finish.y);
    float silk = saturate(4.5 * finish.x * finish.y);
    vec3 shimmer = lighting.key * lighting.unshadowed * lustre(normal, lighting.to_key, lighting.to_camera)
                 + lighting.fill * lustre(normal, fill_direction, lighting.to_camera);
    return colour + silk * silk * albedo * (0.95 * shimmer - 0.22 * light);
}

vec3 lit_metal(vec3 albedo, vec3 normal, Lighting lighting) {
    return 1.15 * albedo * in_metal(reflect(-lighting.to_camera, normal), lighting);
}
