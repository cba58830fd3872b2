// How cloth, leather and metal take light. With no shadow map to read, far cloth does this at its vertices,
// which saves a software renderer a sixth of a frame.
#include "person_light.glsl"
#include "cloth.glsl"

#if !defined(NEAR) && SHADOW_TAPS == 0
#define LIT_AT_VERTICES
#endif

// What polished metal shows in a direction: ground, a bright horizon, sky, and the lights as soft boxes.
vec3 surroundings(vec3 direction, float unshadowed) {
    vec3 colour = mix(0.9 * GROUND, 1.7 * SKY, ramp(-0.75, 0.25, direction.y)) * (1.0 + 0.6 * bell(5.0 * direction.y - 0.6));
    // Upright bands of light and dark, as of buildings, give a limb or a breastplate its roundness.
    colour = mix(colour, vec3(dot(colour, vec3(0.33))), 0.45) * (0.85 + 0.4 * sin(5.0 * direction.x + 2.0 * direction.z));
    return colour + 1.1 * KEY * unshadowed * ramp(0.55, 0.9, dot(direction, key_direction))
         + 2.0 * FILL * ramp(0.6, 0.9, dot(direction, fill_direction));
}

// The colour is the albedo times `tinted`, plus `untinted`. `form` is the normal without the relief, and
// `sliver` is 1 on a rim that is too thin to trust it.
void light_cloth(vec3 normal, vec3 form, Lighting lighting, float sliver, out vec3 tinted, out vec3 untinted) {
    // Hollows take some of the key light too, as the cloth round them would bounce it away.
    vec3 light = matte_light(normal, lighting) * (0.68 + 0.32 * exposure.x);
    // The key light is nearly flat over its lit side, so this carries the form across a chest or a back.
    float peak = saturate(dot(normal, lighting.halfway));
    light *= 0.8 + 0.26 * peak * peak;
    light = mix(light, 0.3 * KEY * lighting.unshadowed + 0.7 * soft_light(lighting.to_camera), sliver);
    // Sheen follows the form more than the relief, or ribs and folds would be streaked with grey.
    form = normalize(mix(form, normal, 0.35));
    vec3 rim = rim_light(vec3(0.0), form, lighting) * (0.45 + 0.5 * sheen);
    vec3 fibres = sheen * light * (grazing(form, lighting) + 0.08) * exposure.x;
    tinted = light + 10.0 * rim + 0.3 * fibres;
    // Fibres and polish are partly untinted, which is what keeps the form of a black garment.
    untinted = rim + 0.04 * fibres;
#ifdef PATTERN
    vec3 mirrored = surroundings(reflect(-lighting.to_camera, normal), lighting.unshadowed);
    tinted = mix(tinted, mirrored * (0.5 + 0.8 * exposure.x), metal);
    untinted *= 1.0 - metal;
#endif
    float highlight = square(square(1.0 / (1.0 + (1.0 - peak) * mix(3.0, 16.0, gloss))));
    untinted += gloss * (0.26 * highlight * lighting.unshadowed * KEY + 0.06 * square(saturate(normal.y)) * exposure.x * SKY);
}
