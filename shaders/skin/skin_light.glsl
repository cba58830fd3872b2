// The light on skin, near or far.
#include "person_light.glsl"
#include "skin_maths.glsl"

// The gloss is not tinted by the skin: it is what shows the form of a dark face.
const vec3 SPECULAR_COLOUR = vec3(1.0, 0.86, 0.77);

// How far past the terminator each channel reaches.
const vec3 WRAP = vec3(0.44, 0.3, 0.26);

const vec3 GLANCING = vec3(0.88, 0.8, 0.78);

// What light looks like once it has passed through an ear.
const vec3 BLOOD = vec3(1.0, 0.16, 0.06);
// The reflectance of skin head on.
const float REFLECTANCE = 0.028;

// The share of a light that skin takes. It has no plateau, so that a cheek that faces the light still shows its curve.
vec3 modelling(vec3 normal, vec3 to_light) {
    vec3 facing = clamp((dot(normal, to_light) + WRAP) / (1.0 + WRAP), 0.0, 1.0);
    return facing * (0.74 + 0.22 * facing);
}

struct Flesh {
    vec3 albedo;
    // The sphere maps' value.
    vec3 sphere;
    // With the finest relief, and without.
    vec3 normal;
    vec3 soft_normal;
    float openness;
    // How near the skin is to the darkest and to the fairest, from 0 to 1.
    float depth;
    float pallor;
    float gloss;
    float oiliness;
    float wet;
    // 0 under hair.
    float bare;
    float clay;
};

// The depth and the pallor of bare skin, from its green.
vec2 depth_and_pallor(float green) { return vec2(ramp(0.11, 0.0, green), ramp(0.28, 0.8, green)); }

vec3 lit_skin(Flesh flesh, Lighting lighting) {
    vec3 albedo = flesh.albedo, normal = flesh.normal, soft_normal = flesh.soft_normal;
    float depth = flesh.depth, pallor = flesh.pallor, bare = flesh.bare;
    // Red light travels furthest under the skin, so it wraps further and fills shadows and hollows first.
    float sunlit = lighting.unshadowed, baked = mix(EFFECTS == 1 ? 0.55 : 0.3, 1.0, saturate(flesh.openness)), open = baked * lighting.open;
    vec3 light = lighting.key * mix(modelling(normal, lighting.to_key), modelling(soft_normal, lighting.to_key), vec3(0.6, 0.3, 0.2));
    // Some light spreads under the skin into a cast shadow, which is then warm and not grey.
    light *= (sunlit + (1.0 - sunlit) * (sunlit * vec3(0.3, 0.0, -0.08) + vec3(0.13, 0.06, 0.045)));
    light += (1.15 - 0.3 * pallor) * soft_light(normal, lighting) * (1.0 + pallor * vec3(0.16, 0.0, -0.1)) * baked * (1.0 + (1.0 - open) * vec3(0.4, 0.0, -0.12));
#ifdef NEAR
    // Light that grazes a limb crosses little of it, and would draw a red line along it.
    float behind = ramp(-0.2, -0.75, dot(soft_normal, lighting.to_key));
    light += 0.65 * BLOOD * lighting.key * square(lighting.by_day) * behind * bare * light_through(world_position, soft_normal);
#endif
    light *= mix(vec3(1.11, 0.98, 0.91), vec3(1.0), ramp(0.15, 0.85, dot(light, vec3(1.0 / 3.0))));
    // Skin that turns from the eye is seen through more of itself, and so is deeper and redder.
    light *= mix(vec3(1.0), GLANCING, ramp(0.85, 0.15, dot(soft_normal, lighting.to_camera)) * (1.0 - 0.7 * depth));
    // The fairest skin is dimmed and warmed, or it would look white. The darkest is warmed, or it would look grey under
    // its gloss.
    light *= 1.0 - pallor * vec3(0.2, 0.32, 0.4) + depth * bare * vec3(0.5, 0.3, 0.14);

    // Clay has a hard, raking light, and little else.
    float raking = saturate(dot(normal, normalize(key_direction - 0.45 * lighting.to_camera)));
    light = mix(light, 1.1 * lighting.key * raking * sunlit + 0.6 * soft_light(normal, lighting) * baked * baked, flesh.clay);

    lighting.open = open;
    lighting.fill *= baked;
    lighting.rim *= baked * baked;
    vec3 shine = gloss_light(normal, lighting, mix(0.58 - 0.07 * flesh.oiliness, 0.38, saturate(flesh.wet)), REFLECTANCE);
    // Dark skin is lit as a photographer would light it: with a large, warm reflector to mirror, which reaches under a
    // brim. Its sheen follows the form and not the pores.
    vec3 reflector = max(lighting.fill, 0.42 * sqrt(open) * lighting.key) + 0.9 * GROUND;
#ifdef STREET
    reflector += 0.1 * lamps_lit * LAMPLIGHT;
#endif
    vec3 to_reflector = normalize(mix(lighting.to_fill, lighting.to_key, 0.5 * lighting.unshadowed) + 1.2 * lighting.to_camera);
    shine *= 0.68 + depth * vec3(0.07, -0.03, -0.13);
    shine += depth * reflector * vec3(1.4, 1.0, 0.7) * highlight(normalize(world_normal), to_reflector, lighting.to_camera, 0.63, REFLECTANCE);
    vec3 colour = shaded(light, flesh.sphere, albedo, shine, vec4(mix(2.0 * sqrt(albedo), SPECULAR_COLOUR, bare * bare), flesh.gloss));
    return colour + rim_light(albedo, normal, lighting) * (0.4 + 0.6 * bare + 0.6 * depth);
}
