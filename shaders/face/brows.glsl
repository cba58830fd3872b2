// The brow. Matches crates/people/src/paint/face/brow.rs.
#include "brush.glsl"

// Brows are darker than the skin, unless the hair is far paler than it is.
vec3 brow_colour() {
    vec3 dark = brow_dye * min(1.0, mix(1.0, 0.42 * skin_colour.g / (brow_dye.g + 1e-3), 0.96 - 0.12 * fairness()));
    return 0.6 * mix(dark, brow_dye, ramp(1.7, 2.1, brow_dye.b / (skin_colour.g + 0.02)));
}

void paint_brow() {
    float run = place.x - brow_gap + 2.2 * act_knit, reach = run / brow_length, along = saturate(reach);
    float from_peak = (along - brow_peak) / (along < brow_peak ? brow_peak : 1.0 - brow_peak);
    float sag = mix(from_peak * from_peak, sqrt(from_peak * from_peak + 0.012) - 0.11, brow_angle);
    float middle = brow_height + brow_skew * side * (0.5 + 0.5 * along) + radians(brow_tilt) * (run - 0.5 * brow_length);
    middle += brow_arch - sag * (along < brow_peak ? brow_arch : 1.25 * brow_arch + 1.2);
    middle += act_raise * (8.0 - 3.0 * along * along) - act_knit * (4.6 - 5.4 * along);
    float rise = place.y - middle;

    // The hairs stand upright at the head, and lie down along the rest.
    float strand = run - mix(0.5, 2.0, ramp(-0.1, 0.9, reach)) * rise + 20.0 * side;
    float hairs = (noise(vec2(1.35 * strand, 0.3 * rise)) - 0.5) * resolved(3.2 * blur);
    float half_width = brow_thickness * mix(1.0, brow_tail, ramp(0.42, 1.04, along));
    float outside = length(vec2(brow_length * max(max(0.05 - reach, reach - 1.0), 0.0), rise)) - half_width;
    outside -= 1.8 * brow_bushy * hairs * (rise > 0.0 ? 1.0 : 0.5);
    float head = ramp(0.22, -0.02, reach), mask = fill(outside, 0.25 + 0.45 * brow_bushy + 0.7 * head);
    mask = max(mask, 0.55 * brow_join * fill(abs(rise + 1.0) - 0.6 * brow_thickness, 1.4) * step(reach, 0.1));
    mask *= 1.0 - brow_slit * step(0.0, side) * fill(abs(run - 0.7 * brow_length - 0.4 * rise) - 0.9, 0.1);
    float density = brow_density * (1.0 - 0.3 * head);
    mask *= saturate(density + 0.14 + hairs * (0.12 + 1.2 * saturate(1.0 - density)));
    over(brow_colour() * (1.0 + 0.6 * hairs), mask);
    matte = max(matte, mask);
}
