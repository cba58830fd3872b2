// The face, painted in front projection of the rest position, in millimetres of head space.
// The twin of src/paint/face.rs. Features are uniforms under their names in head.ron.

const vec3 SHADE = vec3(0.62, 0.44, 0.42);
const vec3 FLUSH = vec3(1.0, 0.62, 0.62);
const vec3 EYE_WHITE = vec3(0.88, 0.83, 0.77);

// The state of the brush.
vec3 paint;
vec2 place;  // x is mirrored
float blur;  // half a pixel

// What the light needs to know.
float in_eye = 0.0, in_mouth = 0.0, on_lips = 0.0, catchlight = 0.0;
// How far lids and lips tilt the normal upward.
float upturn = 0.0;

void over(vec3 colour, float mask) { paint = mix(paint, colour, mask); }
void tint(vec3 colour, float mask) { paint *= mix(vec3(1.0), colour, mask); }

// 1 where `distance` is negative.
float fill(float distance, float soft) { return ramp(blur + soft, -blur - soft, distance); }

// Lines and blobs widen and fade as the pixel outgrows them, so that they never shimmer.
float line(float distance, float width) {
    float seen = inversesqrt(width * width + blur * blur);
    return width * seen * bell(distance * seen);
}

float blob(vec2 centre, vec2 size) {
    vec2 seen = inversesqrt(size * size + blur * blur), offset = (place - centre) * seen;
    return size.x * seen.x * size.y * seen.y * exp(-dot(offset, offset));
}

float arch(float across, float power) { return pow(max(1.0 - across * across, 1e-6), power); }

// Dark skin needs dimmer whites, and lips near its own value.
float fairness() { return min(1.0, skin_colour.g / 0.4); }
vec3 lip_colour() { return skin_colour.rgb * mix(vec3(1.2, 0.85, 1.5), vec3(0.7, 0.34, 0.47), sqrt(fairness())); }
vec3 lash_colour() { return min(vec3(0.019, 0.006, 0.004), 0.12 * skin_colour.rgb); }

// Brows stay darker than the skin, however pale the hair.
vec3 brow_colour() { return 0.6 * min(hair_colour.rgb, mix(hair_colour.rgb, 0.4 * skin_colour.rgb, 0.95 - 0.2 * fairness())); }

float freckle_dots(vec2 point) {
    vec2 cell = floor(point / 3.5);
    int seed = 3 * (int(cell.x) + 157 * int(cell.y));
    vec2 centre = 3.5 * (cell + 0.25 + 0.5 * vec2(hash(seed), hash(seed + 1)));
    return mix(0.04, square(hash(seed + 2)) * fill(distance(point, centre) - 0.7, 0.2), resolved(blur));
}

void paint_complexion(vec2 point) {
    float x = place.x, y = place.y, nose_y = -35.0 * nose_length, from_pupil = x - eye_spacing;
    tint(FLUSH, blush * (1.3 * blob(vec2(43, -29), vec2(20, 15)) + blob(vec2(0, nose_y + 2.0), vec2(12, 10))));
    float shade = 0.32 * blob(vec2(eye_spacing - 1.0, 5), vec2(19, 9));
    shade += 1.2 * freckles * freckle_dots(point) * blob(vec2(22, -21), vec2(32, 13));
    shade += 0.15 * blob(vec2(0, nose_y - 5.0), vec2(11.0 * nose_width, 3));
    float nose_x = x / nose_width;
    shade += 0.4 * line(length(vec2(nose_x - 10.5, y - nose_y - 0.5)) - 6.6, 1.1) * ramp(11.0, 16.0, nose_x);
    float fold = saturate((nose_y + 2.0 - y) / (nose_y + 6.0 - mouth_height));
    float fold_x = mix(17.0 * nose_width, mouth_width + 7.0, sin(PI / 2.0 * fold));
    float fold_depth = 0.45 * age + 0.1 * max(smile, 0.0) + 0.015 * mouth_open;
    shade += fold_depth * line(x - fold_x, x > fold_x ? 1.4 : 3.0) * arch(2.0 * fold - 1.0, 0.9);
    float bag = line(y + 10.5 - 0.018 * from_pupil * from_pupil, 1.1) * bell(from_pupil / 12.0);
    float crows_feet = line(abs(y) - 0.42 * (from_pupil - 13.0), 0.6) + line(y, 0.6);
    float forehead = line(abs(y - 40.0 - 1.2 * cos(x / 9.0) + 0.002 * x * x) - 4.0, 0.9) * bell(square(x / 32.0));
    shade += age * age * (0.38 * bag + 0.4 * crows_feet * bell((from_pupil - 22.0) / 4.0) + 0.34 * forehead);
    float marionette = line(x - mouth_width - 3.0 + 0.25 * (y - mouth_height), 1.5) * bell((y - mouth_height + 9.0) / 8.0);
    float frown = line(x - 4.0, 0.8) * bell((y - 19.0) / 6.0), hollow = blob(vec2(eye_spacing - 4.0, -11), vec2(14, 4));
    shade += age * age * (0.32 * marionette + 0.2 * frown + 0.2 * hollow);
    tint(SHADE, shade);
    vec2 to_nostril = vec2((nose_x - 7.5) / 3.4, (y - nose_y + 3.8 - 0.15 * (x - 7.5 * nose_width)) / 1.4);
    tint(vec3(0.3, 0.17, 0.16), 0.75 * fill(1.4 * (length(to_nostril) - 1.0), 0.6));
}

// `side` is the sign of x: the eye's shape is mirrored, but never its gaze or its catchlight.
void paint_eye(float side, vec2 look) {
    float y = place.y, from_pupil = place.x - eye_spacing;
    float reach = (from_pupil - 0.9) / eye_width, across = clamp(reach, -1.0, 1.0);
    float axis = eye_tilt * across - 0.9, corner = square(across * across);
    float lower = axis - (lower_lid - 0.9 - 1.2 * smile - 0.22 * mouth_open) * arch(across, 0.85) * (1.0 + 0.18 * across);
    float upper = mix(axis + (upper_lid - 0.4 - 0.6 * age) * arch(across, 0.72) * (1.0 - (lid_peak + 0.1 * age) * across), lower, blink);
    float outside = max(max(y - upper, lower - y) / sqrt(1.0 + 0.9 * corner), (abs(reach) - 1.0) * eye_width);
    float eye = fill(outside, 0.0) * ramp(1.0, 0.9, blink);

    float wide = clamp(reach / 1.15, -1.0, 1.0);
    float crease = axis + (upper_lid + lid_crease + 0.6) * arch(wide, 0.65) * (1.0 - 0.08 * wide);
    float lid = 0.55 * line(y - crease, y > crease ? 1.1 : 0.6) + 0.22 * fill(y - crease, 0.0) * ramp(-1.0, 1.0, y - axis);
    tint(SHADE, ramp(0.0, 1.5, lid_crease) * ramp(1.1, 0.6, abs(reach - 0.05)) * lid);
    // The lids swell round the ball.
    upturn += ramp(1.15, 0.5, abs(reach)) * (0.3 * line(y - upper - 2.2, 1.8) - 0.22 * line(y - lower + 3.2, 1.8));
    tint(vec3(0.42, 0.28, 0.27), fill(outside - 0.6, 0.4) * (0.35 + 0.6 * ramp(-0.6, 0.7, reach)) * fill(y - axis - 1.0, 0.0));

    over(mix(EYE_WHITE, vec3(0.69, 0.44, 0.39), ramp(0.55, 1.05, abs(reach))) * (0.55 + 0.42 * fairness()) / (1.0 + 0.16 * blur), eye);
    vec2 from_iris = vec2(side * from_pupil, y - 0.7) - look;
    float radius = length(from_iris) / iris_radius;
    float fibres = (noise(14.0 * from_iris.x / (radius * iris_radius + 0.1) + sign(from_iris.y) * 30.0) - 0.5) * resolved(4.0 * blur);
    vec3 iris = iris_colour.rgb * (0.55 + 1.25 * ramp(0.3, -0.8, from_iris.y / iris_radius)) * (1.0 + 0.5 * fibres);
    over(mix(iris, 0.16 * iris_colour.rgb, ramp(0.74, 0.98, radius)), eye * fill((radius - 1.0) * iris_radius - 0.35 * blur, 0.0));
    over(vec3(0.005), eye * fill((radius - 0.44) * iris_radius, 0.1));
    tint(vec3(0.42, 0.38, 0.42), eye * ramp(3.8, 0.3, upper - y));

    float flick = saturate((reach - 1.0) * eye_width / lash_wing), slope = sqrt(1.0 + 1.6 * corner);
    float lash_y = upper + 0.75 * lash_wing * flick;
    float thickness = lash * (0.3 + 0.9 * ramp(-1.0, 0.5, reach)) * slope * (1.0 - flick);
    float lashes = fill(max(lash_y - 0.2 - y, y - lash_y - thickness) / slope, 0.0);
    lashes *= ramp(-1.06, -0.85, reach) * ramp(1.0, 0.8, flick);
    over(lash_colour(), lashes);
    in_eye = eye * (1.0 - lashes);
    catchlight = 0.92 * in_eye * fill(distance(from_iris + 0.15 * look, vec2(-2.5, 1.7)) - 1.25, 0.0) * ramp(3.0, 0.8, blur);
}

void paint_brow(float side) {
    float reach = (place.x - eye_spacing + 19.0) / 42.0, along = saturate(reach);
    float curve = 1.0 - square(min(along - 0.62, 0.0) / 0.62) - 1.35 * square(max(along - 0.62, 0.0) / 0.38);
    float middle = brow_height + brow_arch * curve + brow_tilt * (0.5 - along) + 0.5 * side * along;
    float outside = length(vec2(42.0 * max(max(0.06 - reach, reach - 1.0), 0.0), place.y - middle));
    float hairs = (noise(1.3 * (place.x - mix(0.4, 2.2, ramp(0.0, 0.5, reach)) * (place.y - middle))) - 0.5) * resolved(4.0 * blur);
    outside -= brow_thickness * (1.0 - 0.82 * ramp(0.4, 1.05, along)) + 0.4 * hairs;
    float mask = fill(outside, 0.2 + 0.7 * ramp(0.2, 0.0, reach)) * (0.7 + 0.25 * ramp(-0.02, 0.25, reach));
    over(brow_colour() * (1.0 + 0.5 * hairs), mask);
}

void paint_mouth(float side) {
    float x = place.x, y = place.y, half_width = mouth_width * (0.95 + 0.1 * smile);
    float reach = x / half_width, across = clamp(reach, 1e-4, 1.0), bow = max(1.0 - pow(across, 2.2), 1e-6);
    float gap = mouth_open * pow(bow, 0.85), parted = saturate(mouth_open), thinning = 1.0 - 0.03 * mouth_open;
    float seam = mouth_height + smile * ((5.8 + 0.5 * side) * pow(across, 2.3) - 0.8) - 0.5 * bell(x / 5.0) + 0.3 * gap;
    float upper = upper_lip * pow(bow, 1.25) * (1.0 - 0.17 * bell(x / 3.5)) * thinning;
    float lower = lower_lip * arch(min(across / 0.93, 1.0), 0.72) * thinning;
    float ends = ramp(1.02, 0.9, reach), lower_top = mouth_height - 0.7 * mouth_open;
    // Lips lie in the shade of a beard.
    vec3 lip = lip_colour() * (1.0 - 0.22 * beard);
    tint(SHADE, 0.35 * blob(vec2(0, lower_top - lower_lip - 2.5), vec2(12, 2.4)));
    tint(SHADE, 0.12 * blob(vec2(0, mouth_height + upper_lip + 4.0), vec2(2.6, 4.5)));
    float on_upper = fill(max(y - seam - upper, seam - y - 0.3), 0.3) * ends;
    over(0.86 * lip, lip_tint * on_upper);
    on_lips = fill(max(y - seam, seam - gap - lower - y), 0.5) * ends;
    over(1.05 * lip, lip_tint * on_lips);
    upturn += 0.22 * (1.0 - beard) * bow * line(y - seam - upper - 0.6, 1.0) - 0.3 * on_upper;
    upturn += on_lips * (0.35 - 0.6 * saturate((seam - gap - y) / (lower + 0.1)));
    over(1.25 * paint + 0.05, 0.5 * on_lips * blob(vec2(0, lower_top - 0.5 * lower_lip), vec2(7, 1.3)));
    float inside = fill(max(y - seam, seam - gap - y), 0.0) * ramp(1.0, 0.95, reach) * parted;
    over(vec3(0.066, 0.007, 0.008), inside);
    vec3 teeth = vec3(0.84, 0.78, 0.69) * (1.0 - 0.7 * across * across * across) * (0.65 + 0.3 * fairness());
    teeth *= 1.0 - 0.22 * (line(x, 0.35) + line(x - 7.0, 0.35) + line(x - 12.5, 0.35)) - 0.3 * ramp(1.8, 0.0, seam - y);
    over(teeth, inside * fill(seam - y - 5.2 * (1.0 - 0.4 * across * across), 0.0) * ramp(0.9, 0.74, reach));
    float weight = (0.72 - 0.3 * square(sin(PI * across * across))) * (1.0 - 0.5 * parted);
    float seam_line = line(length(vec2(y - seam, max(reach - 1.0, 0.0) * half_width)), weight);
    over(lip * vec3(0.2, 0.12, 0.12), min((1.25 + 0.5 * blur) * seam_line, 0.9));
    tint(SHADE, 0.5 * blob(vec2(half_width + 0.8, mouth_height + 5.2 * smile), vec2(2.4, 2.6)));
    in_mouth = blob(vec2(0, mouth_height - 3.0), vec2(half_width, 9)) * saturate(mouth_open / 6.0);
}

// The same face as a few blobs, for where it is under about forty pixels tall.
void paint_far_face() {
    tint(FLUSH, 1.3 * blush * blob(vec2(43, -29), vec2(20, 15)));
    tint(SHADE, 0.4 * blob(vec2(eye_spacing, 4), vec2(19, 9)) + 0.5 * blob(vec2(0, -38.0 * nose_length), vec2(14, 3)));
    // Dark marks are overstated as they shrink, as a painter would, or a far face would be blank.
    float open = 1.0 - blink, emphasis = 1.0 + min(0.2 * blur, 2.0);
    over(EYE_WHITE * (0.3 + 0.4 * fairness()), saturate(open * 1.2 * blob(vec2(eye_spacing + 1.0, -1), vec2(13, 3.5)) / emphasis));
    float eye = 2.0 * open * blob(vec2(eye_spacing, 1), vec2(5.5, 4.5)) + 1.1 * blob(vec2(eye_spacing + 2.0, 9.0 * open - 3.0), vec2(13, lash));
    over(mix(lash_colour(), iris_colour.rgb, 0.2), 1.0 - exp(-emphasis * eye));
    float brow = 1.3 * blob(vec2(eye_spacing, brow_height + 0.7 * brow_arch), vec2(15, 0.85 * brow_thickness));
    over(brow_colour(), 1.0 - exp(-emphasis * brow));
    float seam = mouth_height + 6.0 * smile * square(place.x / mouth_width);
    over(0.5 * lip_colour(), 1.0 - exp(-emphasis * 1.3 * lip_tint * blob(vec2(0, seam - 1.5), vec2(0.9 * mouth_width, 3.6))));
}

// The twin of beard_cover in src/body/head/relief.rs.
float beard_cover(vec3 point, float softness) {
    float x = abs(point.x), y = point.y, z = point.z;
    float cheek = 17.0 - 12.0 * ramp(8.0, 40.0, x) + 44.0 * ramp(42.0, 88.0, x);
    float top = mouth_height + cheek + 40.0 * ramp(46.0, 22.0, z);
    float cover = ramp(1.0, -1.0, (y - top) / (softness * (0.45 + 0.9 * ramp(25.0, 45.0, x))));
    float back = 13.0 + 42.0 * ramp(-62.0, -140.0, y);
    cover *= ramp(10.0, -8.0, y) * ramp(-softness, softness, z - back) * ramp(-74.0, -58.0, y - mouth_height);
    float goatee = mouth_width + 10.0 - 0.005 * square(y - mouth_height + 12.0);
    cover *= 1.0 - beard_trim * ramp(-softness, softness, x - goatee);
    float across = x / mouth_width, fullness = max(1.0 - across * across, 0.0);
    float above = y - mouth_height - 5.0 * smile * across * across;
    float over_lips = above - (upper_lip - 2.5) * fullness - 0.5;
    float under_lips = -above - (lower_lip + 0.7 * mouth_open) * fullness;
    float off_lips = max(max(over_lips, under_lips), 25.0 * (across - 1.0));
    // It grows thin on each side of the tuft under the lip.
    cover *= 1.0 - 0.42 * ramp(2.0, 9.0, x) * ramp(1.05, 0.7, across) * ramp(13.0, 4.0, under_lips) * ramp(0.0, -3.0, above);
    return cover * ramp(-0.3, above < 0.0 ? 0.7 : 0.3, off_lips / softness);
}
