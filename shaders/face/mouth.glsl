// The lips and what shows between them. Matches crates/people/src/paint/face/mouth.rs.
#include "brush.glsl"

// Lips are darker and redder than fair skin, and pinker than dark skin.
vec3 lip_colour() {
    vec3 natural = skin_colour * mix(vec3(1.15, 0.74, 1.25), vec3(0.76, 0.36, 0.52), sqrt(fairness()));
    return mix(mix(skin_colour, natural, lip_tint), lipstick_colour * (0.1 + 0.9 * sqrt(fairness())), lipstick);
}

// Half the mouth's width, and how far its corners are lifted.
vec2 mouth_corner() {
    float lift = smile + act_smile * (act_smile > 0.0 ? 1.45 - 0.75 * smile : 0.55 + smile);
    return vec2(mouth_width * (0.96 + 0.07 * smile + 0.16 * max(act_smile, 0.0) - 0.32 * act_pucker), lift);
}

void paint_teeth(float x, float drop, float height, float across, float inside) {
    vec3 colour = mix(vec3(0.035, 0.005, 0.006), vec3(0.26, 0.05, 0.05), ramp(4.5, 1.0, height) * ramp(0.75, 0.3, across));
    vec3 teeth = vec3(0.86, 0.78, 0.65) * (0.1 + 0.9 * ramp(0.9, 0.1, across)) * (0.6 + 0.32 * fairness());
    float gaps = (1.0 + 3.0 * tooth_gap) * line(x, 0.3 + 0.25 * tooth_gap) + line(x - 7.0, 0.5) + line(x - 12.6, 0.5) + line(x - 17.5, 0.5);
    teeth *= max(1.0 - 0.3 * gaps - 0.5 * ramp(2.4, 0.0, drop), 0.0);
    float shown = (5.6 + 1.6 * max(act_smile, 0.0) - 3.2 * max(act_pucker, 0.0)) * (1.0 - 0.9 * across * across) - 0.8 * min(gaps, 1.0);
    over(mix(colour, teeth, fill(drop - shown, 0.05) * ramp(0.82, 0.62, across)), inside);
}

void paint_mouth() {
    vec2 at = turned(vec2(side * place.x, place.y - mouth_height), mouth_tilt), corner = mouth_corner();
    float x = abs(at.x), y = at.y, half_width = corner.x, lift = corner.y;
    float reach = x / half_width, across = clamp(reach, 1e-4, 1.0), bow = max(1.0 - pow(across, 2.2), 1e-6);
    float opening = mouth_open * saturate(1.0 + act_smile - 0.6 * act_jaw) + (1.35 + 0.3 * max(act_smile, 0.0)) * JAW_TRAVEL * act_jaw;
    float parted = saturate(opening);
    // Open lips are stretched, and so of a more even thickness.
    float taper = mix(lip_taper, 0.7, saturate(opening / 10.0));
    float gap = opening * pow(bow, 0.72 - 0.2 * act_pucker), thinning = 1.0 - 0.14 * max(act_smile, 0.0) - 0.25 * act_knit - 0.015 * opening;
    float wave = seam_wave * (0.6 * bell((x - 7.0) / 5.0) - bell(x / 4.0)) * (1.0 - 0.6 * parted);
    float seam = lift * (5.2 * pow(across, 2.4) - 0.7) + wave + (0.26 + 0.04 * max(act_smile, 0.0) + 0.12 * max(act_pucker, 0.0)) * gap;
    float upper = upper_lip * (1.0 - 0.3 * moustache * ramp(0.5, 0.9, beard)) * pow(bow, 1.3 * taper) * (1.04 - lip_bow * bell(x / 3.6)) * thinning;
    float lower = lower_lip * arch(min(across / 0.95, 1.0), 0.85 * taper) * thinning + wave;
    float ends = ramp(1.02, 0.92, reach), floor_y = seam - gap, drop = (floor_y - y) / (lower + 0.1);

    tint(SHADE, 0.36 * blob(vec2(x, y + 0.74 * opening + lower_lip + 2.6), vec2(12, 2.6)));
    float over_lip = ramp(0.0, 2.0, y - seam - upper) * ramp(16.0, 8.0, y - upper_lip);
    tint(SHADE, groove(x, vec2(1, 0), 2.3, 0.2 * philtrum * over_lip));
    float crisp = 0.42 - 0.3 * lipstick;
    float on_upper = fill(max(y - seam - upper, seam - y - 0.3), crisp) * ends;
    on_lips = fill(max(y - seam, floor_y - lower - y), 1.6 * crisp) * ends;
    float grain = (noise(vec2(at.x * (1.15 - 0.2 * min(abs(drop), 2.0)), 0.12 * y)) - 0.5) * resolved(3.0 * blur);
    // Lips lie in the shade of a beard, and dark ones are darker at their edge.
    vec3 lip = lip_colour() * (1.0 - 0.2 * saturate(3.0 * beard) + 0.12 * grain);
    float edging = 0.3 * (1.0 - fairness()) * (1.0 - lipstick);
    over(lip * (0.88 - edging), on_upper);
    over(lip * (1.08 + edging * (0.6 - 1.6 * saturate(drop))), on_lips);
    over(1.25 * paint + 0.045, (0.45 + 0.4 * lip_gloss) * (1.0 + grain) * on_lips * blob(vec2(at.x + 2.0, (drop - 0.42) * lower), vec2(7, 1.4)));
    tilt.y += 0.25 * (1.0 - beard) * bow * line(y - seam - upper - 0.6, 0.9) - on_upper * (0.55 - 0.6 * saturate((y - seam) / (upper + 0.1)));
    tilt += on_lips * vec2(0.12 * grain, 0.5 - 0.85 * saturate(drop));

    float inside = fill(max(y - seam, floor_y - y), 0.0) * ramp(1.0, 0.95, reach) * parted;
    paint_teeth(x, seam - y, y - floor_y, across, inside);
    float weight = (0.66 - 0.24 * square(sin(PI * across * across))) * (1.0 - 0.5 * parted);
    float seam_line = line(length(vec2(y - seam, max(reach - 1.0, 0.0) * half_width)), weight);
    over(lip * vec3(0.2, 0.11, 0.11), min((1.2 + 0.5 * blur) * seam_line, 0.9));
    vec2 from_corner = vec2(x - half_width, y - 4.5 * lift);
    tint(SHADE, 0.5 * blob(from_corner - vec2(0.6, 0.2), vec2(2.4, 2.8)));
    float dimpled = dimples * (0.45 + 0.35 * saturate(lift)) * bell((from_corner.y - 1.0) / 4.0);
    tint(SHADE, groove(from_corner.x - 9.0 + 0.06 * square(from_corner.y), vec2(1, 0), 1.3, 0.6 * dimpled));
    in_mouth = inside;
    matte = max(matte, inside);
}
