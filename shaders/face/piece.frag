// The eyeballs, the inside of the mouth and the lashes, with EYE, MOUTH or LASH defined.
#include "head.glsl"

// The cosines of the radii of the key light and the fill, as a wet surface mirrors them.
const float KEY_DISC = 0.984, FILL_DISC = 0.988;
// Skylight reaches eyes and teeth with more that has bounced off the skin round them.
const vec3 BOUNCE = vec3(1.45, 1.3, 1.12);

// The share of a round light that a pixel mirrors. A disc that is smaller than a pixel is spread, and dimmed to match.
float mirrored(vec3 reflection, vec3 light, float disc) {
    float spread = min(0.5 * square(length(fwidth(reflection))), 0.3), size = 1.0 - disc;
    return ramp(disc - 0.35 * size - spread, disc + 0.35 * size, dot(reflection, light)) * size / (size + 0.4 * spread);
}

void main() {
    vec3 normal = normalize(world_normal);
    Lighting lighting = lighting_at(normal, 1.0, 0.0);
    Spot spot = spot_at(rest_position);
#ifdef EYE
    vec3 across = normalize(world_tangent);
    spot.slant = vec2(dot(across, lighting.to_camera), dot(cross(normal, across), lighting.to_camera));
#endif
    Paint painted = paint(spot);
    float open = 1.0 - painted.shade;
#ifdef LASH
    if (painted.cover < 0.04) discard;
    fragment = display_through_haze(painted.colour * (0.8 * lighting.key + soft_light(head_ahead, lighting)), lighting.distance);
    fragment.a = painted.cover;
#if SAMPLES == 1
    if (painted.cover < 0.45) discard;
#endif
#else
    // Both scatter light within themselves, and the shadow map is too coarse for a lid or a lip.
    vec3 soft_normal = normalize(normal + head_ahead);
    float sunlit = mix(lighting.unshadowed, 1.0, 0.35);
    vec3 light = 0.68 * lighting.key * wrapped(soft_normal, lighting.to_key, 0.5) * sunlit + soft_light(soft_normal, lighting) * BOUNCE;
    vec3 reflection = reflect(-lighting.to_camera, normal);
#ifdef EYE
    light *= 0.55 + 0.45 * exposure.x;
    // The whites are held back under a strong light, or they would glare out of the face.
    light /= 0.75 + (0.55 + 0.4 * ramp(0.11, 0.0, material[0].g)) * luminance(light);
    vec3 shine = 2.2 * lighting.key * mirrored(reflection, lighting.to_key, KEY_DISC) * mix(1.0, lighting.unshadowed, 0.6)
               + 2.4 * lighting.fill * mirrored(reflection, fill_direction, FILL_DISC)
               + (0.04 + 0.3 * grazing(normal, lighting)) * surroundings(reflection, 0.1);
#else
    vec3 shine = 0.25 * lighting.key * lighting.unshadowed * highlight(normal, lighting.to_key, lighting.to_camera, 0.42, 0.1);
#endif
    vec3 colour = painted.colour * light * pow(vec3(open), vec3(0.9, 1.05, 1.05)) + shine * painted.gloss;
    fragment = display_through_haze(colour, lighting.distance);
#endif
}
