// Lights a distant person, whose cloth, skin and hair are one surface. With PAINTED defined, colours come from an atlas.
#include "person.glsl"
#include "cloth_light.glsl"
#include "hair_light.glsl"
#include "skin_light.glsl"
#include "miniature.glsl"

uniform sampler2D atlas;

flat in vec4 stuff;
flat in vec3 finish;
in vec3 painting;

// The usual texel of a Dob map, and the usual oiliness of skin.
const vec4 USUAL_STRANDS = vec4(0.15, 1.0, 0.7, 0.5);
const float USUAL_OILINESS = 0.3;

vec3 albedo_here() {
#ifdef PAINTED
    vec3 albedo = linear(texture(atlas, painting.xy).rgb);
#else
    vec3 albedo = max(painting, 0.0);
#endif
    return toned_down(albedo, stuff.z + is_skin + is_hair);
}

#if !EFFECTS
in vec4 corner_light;
in vec3 corner_shine;

void main() { fragment = display_through_haze(albedo_here() * corner_light.rgb + corner_shine, corner_light.a); }
#else
void main() {
    vec3 albedo = albedo_here(), normal = normalize(world_normal), colour;
    Lighting lighting = lighting_at(normal, mix(exposure.x, 1.0, is_skin), 1.0 - 0.45 * is_skin - 0.55 * is_hair);
    if (is_skin > 0.0) {
        // Where it is much darker than the skin, it is painted hair.
        float bare = ramp(0.15, 0.5, albedo.g / (finish.z + 1e-4));
        vec2 tone = depth_and_pallor(finish.z);
        colour = lit_skin(Flesh(albedo, vec3(0.5), normal, normal, exposure.x, tone.x, tone.y, 0.3 + 0.7 * bare, USUAL_OILINESS, 0.0, bare, 0.0), lighting);
    } else if (is_hair > 0.0) {
        vec3 down = cross(normal, cross(normal, vec3(0.0, 1.0, 0.3)));
        colour = lit_hair(Strands(albedo, 0.04 + 0.2 * sqrt(albedo), USUAL_STRANDS, normal, normal, down + 1e-4, square(saturate(exposure.x)), finish.z, false), lighting);
    } else {
        colour = lit_cloth(albedo, matte_light(normal, lighting), normal, normal, finish.xy, lighting);
        colour = mix(colour, lit_metal(albedo, normal, lighting), stuff.z) + stuff.w * albedo;
    }
    fragment = display_through_haze(colour, lighting.distance);
}
#endif
