// The eyeballs, the inside of the mouth and the lashes, with EYE, MOUTH or LASH defined.
#include "head.glsl"

// The cosines of the radii of the key light and the fill, as a wet surface mirrors them.
const float KEY_DISC = 0.984, FILL_DISC = 0.995;
// Skylight reaches eyes and teeth with more that has bounced off the skin round them.
const vec3 BOUNCE = vec3(1.75, 1.5, 1.25);
// From the direction of the camera to that of the bright sky.
const vec3 SKY_PATCH = vec3(0.0, 0.55, 0.0);

// The share of a round light that a pixel mirrors. A disc that is smaller than a pixel is spread, and dimmed to match.
float mirrored(vec3 reflection, vec3 light, float disc) {
    float spread = min(0.5 * square(length(fwidth(reflection))), 0.3), size = 1.0 - disc;
    return ramp(disc - 0.35 * size - spread, disc + 0.35 * size, dot(reflection, light)) * size / (size + 0.4 * spread);
}

void main() {
    vec3 normal = normalize(world_normal);
    Lighting lighting = lighting_at(normal);
    Spot spot = spot_at(rest_position);
#ifdef EYE
    vec3 across = normalize(world_tangent);
    spot.slant = vec2(dot(across, lighting.to_camera), dot(cross(normal, across), lighting.to_camera));
#endif
    Paint painted = paint(spot);
    float open = 1.0 - painted.shade;
#ifdef LASH
    if (painted.cover < 0.04) discard;
    fragment = display_through_haze(painted.colour * (KEY * exposure.y + soft_light(head_ahead)), lighting.distance);
    fragment.a = painted.cover;
#if SAMPLES == 1
    if (painted.cover < 0.45) discard;
#endif
#else
    // Both scatter light within themselves, and the shadow map is too coarse for a lid or a lip.
    vec3 soft_normal = normalize(normal + head_ahead);
    float sunlit = mix(1.0, lighting.unshadowed, SHADOW_STRENGTH * (1.0 - 0.45 * exposure.y));
    vec3 light = 0.68 * key_light(soft_normal, vec3(0.5)) * sunlit + soft_light(soft_normal) * BOUNCE;
    vec3 reflection = reflect(-lighting.to_camera, normal);
#ifdef EYE
    light *= (0.55 + 0.45 * exposure.x) * (0.78 + 0.22 * exposure.y);
    // An eye that cannot mirror the sun shows the sky over the roofs instead.
    float sunward = exposure.y * ramp(0.0, 0.4, dot(head_ahead, key_direction));
    vec3 shine = 2.2 * KEY * mirrored(reflection, key_direction, KEY_DISC) * mix(exposure.y, lighting.unshadowed, 0.5)
               + 1.6 * (FILL + from_lamps) * mirrored(reflection, fill_direction, FILL_DISC)
               + 4.0 * SKY * (1.0 - sunward) * mirrored(reflection, normalize(lighting.to_camera + SKY_PATCH), KEY_DISC)
               + (0.025 + 0.3 * grazing(normal, lighting)) * ambient(reflection);
#else
    vec3 shine = 0.25 * KEY * lighting.unshadowed * pow(saturate(dot(normal, lighting.halfway)), 60.0);
#endif
    vec3 colour = painted.colour * light * pow(vec3(open), vec3(0.9, 1.05, 1.05)) + shine * painted.gloss;
    fragment = display_through_haze(colour, lighting.distance);
#endif
}
