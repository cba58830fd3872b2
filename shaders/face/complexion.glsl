// The colour of the face's skin, its lines and marks, and the nose.
// Matches crates/people/src/paint/face/complexion.rs.
#include "mouth.glsl"

// One dot in each cell of a grid, with a strength from 0 to 1; far away, their mean.
float dots(vec2 point, float spacing, float radius, float rarity) {
    vec2 cell = floor(point / spacing);
    int seed = 3 * (int(cell.x) + 157 * int(cell.y));
    vec2 centre = spacing * (cell + 0.25 + 0.5 * vec2(hash(seed), hash(seed + 1)));
    float strength = saturate((hash(seed + 2) - rarity) / (1.0 - rarity));
    float seen = strength * fill(distance(point, centre) - radius * (0.5 + 0.5 * strength), 0.2);
    return mix(square(radius / spacing) * (1.0 - rarity), seen, resolved(0.9 * blur / radius));
}

void paint_nose() {
    vec2 at = vec2(place.x / nose_width, (place.y - nose_height) / nose_length);
    tint(FLUSH, 0.9 * blush * blob(at - vec2(0, -32), vec2(13, 10)));
    tint(SHADE, 0.16 * blob(at - vec2(0, -41.5), vec2(11, 3)));
    vec2 from_wing = at - vec2(wing_spread, wing_level), outward = from_wing / (length(from_wing) + 1e-3);
    float rim = length(from_wing) - 1.12 * wing_size, outer = ramp(-0.45, 0.75, outward.x + 0.15 * outward.y);
    tint(SHADE, 0.42 * outer * line(rim, rim > 0.0 ? 1.7 : 0.9));
    tilt += 0.25 * outer * outward * line(rim + 1.6, 1.5);
    vec2 size = nostril * vec2(2.9, 1.15 + 0.25 * nose_tilt);
    vec2 hole = turned(at - vec2(0.72 * wing_spread, 0.5 * wing_level - 21.4 + 0.8 * nose_tilt), 12.0 - 8.0 * nose_tilt) / size;
    float dark = fill(size.y * (length(hole) - 1.0), mix(0.9, 0.35, ramp(-0.5, 0.5, hole.y)));
    tint(vec3(0.3, 0.14, 0.13), 0.8 * dark);
    // The underside of the nose is lit from the lip.
    tilt.y += 0.3 * blob(at - vec2(0, nose_tilt - 38.5), vec2(13, 4));
    matte = max(matte, dark);
}

void paint_lines() {
    float x = place.x, y = place.y, grin = max(act_smile, 0.0);
    vec2 corner = mouth_corner(), wing = vec2((wing_spread + wing_size) * nose_width, nose_height + (wing_level + 4.0) * nose_length);
    float fold = saturate((wing.y - y) / (wing.y + 9.0 - mouth_height));
    float from_fold = x - mix(wing.x, corner.x + 7.0, sin(1.75 * fold));
    float folded = (0.5 * laugh_lines + 0.08 * smile + 0.3 * grin) * arch(2.0 * fold - 1.0, 0.8) * (1.2 - 0.6 * fold);
    float shade = groove(from_fold, vec2(0.85, 0.5), from_fold > 0.0 ? 1.6 : 3.8, folded);

    vec2 eye = vec2(x - eye_spacing - eye_width * eye_size, y - eye_height - 0.25 * eye_tilt + 0.5);
    float crows = (crows_feet + 0.35 * grin) * 0.46 * bell((eye.x - 7.5) / 5.5), fan = abs(eye.y) - 0.5 * eye.x - 1.0;
    shade += groove(fan, vec2(0, sign(eye.y)), 0.55, crows) + groove(eye.y + 0.02 * eye.x * eye.x, vec2(0, 1), 0.55, crows);
    float up = y - brow_height - 0.7 * cos(x / 10.0) + 0.002 * x * x - 2.0 * noise(0.05 * side * x + 9.0);
    float furrowed = 0.36 * (forehead_lines + 0.5 * act_raise) * bell(square(x / 38.0)) * bell(square((up - 24.0) / 12.0));
    shade += groove(7.5 * (fract(up / 7.5) - 0.5), vec2(0, 1), 0.9, furrowed * resolved(0.6 * blur));
    float knitted = 0.4 * (frown_lines + act_knit) * bell((y - brow_height - 1.0) / 6.5);
    shade += groove(x - 4.2 - 0.02 * square(y - brow_height), vec2(1, 0), 0.8, knitted);

    float old = age * age, under = y - mouth_height;
    shade += groove(x - corner.x - 2.0 + 0.3 * under, vec2(1, 0.3), 2.3, 0.5 * old * bell((under + 9.0) / 8.0));
    shade += groove(x - 47.0 + 0.008 * square(under - 12.0), vec2(1, 0), 2.8, 0.32 * old * bell((under - 6.0) / 14.0));
    shade += groove(x - 55.0 + 0.012 * square(under - 22.0), vec2(1, 0), 2.2, 0.26 * old * old * bell((under - 18.0) / 13.0));
    float pursed = 0.2 * old * old * bell((abs(under) - upper_lip - 4.0) / 4.0) * bell(square(x / 19.0)) * resolved(1.2 * blur);
    shade += groove(4.6 * (fract(x / (4.6 + 0.05 * abs(under))) - 0.5), vec2(1, 0), 0.6, pursed);
    shade += groove(y - eye_height + 18.0 - 0.016 * square(x - eye_spacing - 5.0), vec2(0, 1), 2.0, 0.34 * old * bell((x - eye_spacing - 5.0) / 14.0));
    shade += groove(x, vec2(1, 0), 1.7, 0.36 * chin_cleft * bell((y - chin_height - 13.0 + JAW_TRAVEL * act_jaw) / 6.0));
    tint(SHADE, shade);
}

void paint_scar(vec2 point) {
    vec2 at = turned(point - vec2(scar_x, scar_y), scar_angle);
    float taper = arch(min(abs(at.x) / (scar_length + 1e-3), 1.0), 0.5) * saturate(scar_length);
    float from_cut = at.y + 0.012 * at.x * at.x;
    float stitches = scar_stitches * line(5.0 * (fract(at.x / 5.0) - 0.5), 0.5) * fill(abs(from_cut) - 2.6, 0.3);
    tint(vec3(0.74, 0.48, 0.48), taper * (0.8 * line(from_cut, 1.7) + stitches));
    over(skin_colour * vec3(1.15, 1.05, 1.15) + 0.015, 0.9 * taper * line(from_cut, 0.8));
}

// `point` is unmirrored, and where the skin lies at rest, so that marks ride on it.
void paint_complexion(vec2 point) {
    vec2 rest = vec2(abs(point.x), point.y);
    tint(FLUSH, 1.25 * blush * (blob(rest - vec2(42, -29), vec2(21, 16)) + 0.3 * blob(rest - vec2(0, chin_height + 15.0), vec2(16, 10))));
    tint(vec3(0.76, 0.77, 0.82), 0.5 * whisker_shade * ramp(20.0, -8.0, rest.y - mouth_height - 0.004 * rest.x * rest.x) * ramp(-22.0, 0.0, rest.y - chin_height));
    float cheek = blob(turned(rest - vec2(43, -29) - blusher_sweep * vec2(7, -3), 32.0 * blusher_sweep), vec2(16, 12) + blusher_sweep * vec2(6, -4));
    over(blusher_colour * (0.08 + 0.92 * fairness()), blusher * cheek);
    float freckled = blob(rest - vec2(16, -20), vec2(32, 13) * (1.0 + freckle_spread)) + 0.6 * saturate(freckle_spread) * blob(rest - vec2(0, 40), vec2(46, 20));
    float spots = freckles * freckled * (dots(point, 3.2, 0.75, 0.25) + dots(turned(point, 30.0), 5.1, 1.05, 0.45));
    spots += 0.5 * age * age * dots(turned(point, 50.0), 11.0, 2.0, 0.7) * ramp(20.0, 50.0, rest.x);
    tint(vec3(0.6, 0.42, 0.3), min(spots, 1.0));
    float mole = saturate(mole_size) * fill(distance(point, vec2(mole_x, mole_y)) - mole_size, 0.2) * resolved(0.4 * blur);
    tint(vec3(0.24, 0.17, 0.15), min(0.9 * mole + 1.5 * moles * ramp(12.0, 22.0, rest.x) * dots(point + 7.0, 24.0, 0.95, 0.72), 0.9));
    paint_nose();
    paint_lines();
}
