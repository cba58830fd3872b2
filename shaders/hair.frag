// Hair: a brightness for each strand, coloured by the HSV rule. The twin of src/paint/hair.rs.
#include "person.glsl"

// The hue at full saturation and value, and how twisted the strands are.
#define pure_hue material[0].rgb
#define twist material[0].a
// The darkest strand's saturation and value, then the brightest's.
#define strand_range material[1]
#define specular_dark material[2].rgb
#define specular_bright material[3].rgb

vec3 strand_colour(float brightness) {
    vec2 strand = clamp(mix(strand_range.xy, strand_range.zw, brightness), 0.0, 1.0);
    vec3 shown = strand.y * mix(vec3(1.0), pure_hue, strand.x);
    // sRGB to linear, within half a step.
    return shown * (shown * (shown * 0.305306 + 0.682171) + 0.012523) + 0.0016 * min(20.0 * shown, 1.0) * (1.0 - shown);
}

void main() {
    vec3 normal = normalize(world_normal);
    Lighting lighting = lighting_at(normal);
    float band = 0.0, rim = 0.8;
#ifdef COILS
    float tone = 0.95;
    rim = 0.35;
#ifdef NEAR
    vec3 point = 1000.0 * rest_position;
    float pixel = length(fwidth(point)) / 1.5;
    float coarse = (noise(0.19 * point) - 0.5) * resolved(0.19 * pixel);
    tone += 0.55 * coarse + 0.5 * (noise(0.55 * point) - 0.5) * resolved(0.55 * pixel);
    normal = bumped(normal, 0.0022 * vec2(dFdx(coarse), dFdy(coarse)));
#endif
    band = 0.25 * square(square(saturate(dot(normal, lighting.halfway)))) * tone * tone;
#else
    float lock = uvs.x * float(LOCK_SLOTS), along = uvs.y, pixel = fwidth(lock), coarse = 0.0, fine = 0.0;
    float own = hash(int(lock) + 40), across = abs(2.0 * fract(lock) - 1.0);
#ifdef NEAR
    coarse = (noise(6.0 * lock) - 0.5) * resolved(6.0 * pixel);
    fine = (noise(19.0 * lock + 1.5 * along) - 0.5) * resolved(19.0 * pixel);
#endif
    float tone = 0.98 + 0.26 * (own - 0.5) + 0.3 * coarse + 0.2 * fine;
    tone *= 1.0 - 0.42 * mix(0.25, across * across * across, resolved(4.0 * pixel));
    tone *= 0.8 + 0.3 * ramp(0.0, 0.7, along);
#ifdef NEAR
    tone *= 1.0 + twist * (0.3 * sin(2.0 * PI * (4.0 * along + own + lock)) * resolved(12.0 * fwidth(along)) - 0.05);
#endif
#ifdef NEAR
    // Each lock is ridged into finer ones.
    normal = normalize(normal + 0.5 * coarse * cross(normal, world_tangent));
#endif
    // The highlight lies across the strands, and each streak shifts it a little.
    float tilt = dot(normalize(world_tangent), lighting.halfway) + 0.1 * (own - 0.5) + 0.16 * coarse + 0.12 * fine;
    band = (bell(tilt / 0.12) * (0.7 + 0.6 * fine) + 0.14 * bell((tilt - 0.15) / 0.3)) * (1.0 - 0.7 * across * across);
    band *= ramp(0.0, 0.7, dot(normal, key_direction)) * (1.0 - 0.6 * ramp(0.5, 0.9, along));
#endif
    float brightness = saturate(0.7 * tone);
    // Light that reaches the depths has passed through hair, so pale hair glows there where dark hair is black.
    vec3 albedo = strand_colour(brightness);
    albedo *= mix(0.25 + 0.65 * sqrt(albedo) * vec3(1.0, 0.95, 0.9), vec3(1.0), gl_FrontFacing ? exposure.x : 0.0);
    vec3 colour = albedo * matte_light(normal, lighting);
    if (gl_FrontFacing) {
        colour += rim * rim_light(albedo, normal, lighting);
        colour += band * exposure.x * (0.2 + 0.8 * lighting.unshadowed) * KEY * mix(specular_dark, specular_bright, brightness)
                * (1.25 - albedo.g);
    }
    fragment = display_through_haze(colour, lighting.distance);
}
