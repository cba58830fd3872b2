// All that is painted on a head, from the rest position in millimetres of head space.
// Matches crates/people/src/paint/face.rs. Features are uniforms under their names in head.ron.
#include "beard.glsl"
#include "brows.glsl"
#include "complexion.glsl"
#include "eyes.glsl"
#include "scalp.glsl"

// For the light: the share of the skin that hair covers, and millimetres of relief in a beard.
float covered = 0.0, bristle = 0.0;

// The share of a pixel that a bar of half-size `size` covers, with the bar never under `least` pixels across.
// Its edges are one pixel wide, so it glides from pixel to pixel without spreading into its neighbours.
float dab(vec2 offset, vec2 size, vec2 least, vec2 pixel) {
    vec2 cover = clamp((max(size, 0.5 * least * pixel) - abs(offset)) / pixel + 0.5, 0.0, 1.0);
    return cover.x * cover.y;
}

// Partial coverage of a dark mark is mixed perceptually. Mixed linearly, the skin would wash it out.
void ink(vec3 colour, float mask) {
    vec3 root = mix(sqrt(paint), sqrt(colour), mask);
    paint = root * root;
    matte = max(matte, mask);
}

// The same face as a few strokes, for where it is under about forty pixels tall. `pixel` is in millimetres.
void paint_far_face(vec2 pixel, float shut) {
    vec2 eye = place - vec2(eye_spacing, eye_height), corner = mouth_corner();
    // Where an eye is far smaller than a pixel it is faded, or it would read as a large dark socket.
    float open = 1.0 - shut, bold = mix(1.0, 0.4, ramp(11.0, 34.0, pixel.y));
    tint(FLUSH, 1.25 * blush * blob(place - vec2(42, -29), vec2(21, 16)));
    tint(SHADE, 0.45 * dab(place - vec2(0, nose_height - 39.0 * nose_length), vec2(10.0 * nose_width, 2), vec2(1, 0.7), pixel));

    over(EYE_WHITE * (0.4 + 0.6 * fairness()), 0.85 * open * bold * dab(eye - vec2(1, -1), vec2(14, 4), vec2(0), pixel));
    ink(0.12 * iris_colour, open * bold * dab(eye + vec2(0.5, 0), vec2(6.4, 5.6), vec2(1.3), pixel));
    vec2 lid = eye - vec2(2, 8.0 * open - 2.5 - 0.012 * eye.x * eye.x);
    ink(lash_colour(), bold * dab(lid, vec2(15, 1.2 * lash + 0.6 * liner), vec2(0, 0.5), pixel));

    // A brow climbs to keep a pixel of skin between it and the eye, and is dark even where the hair is fair.
    vec2 brow = place - vec2(brow_gap + 0.45 * brow_length, 5.0 * act_raise - 2.0 * act_knit);
    brow.y -= max(brow_height + brow_arch, eye_height + min(5.0 + 1.9 * pixel.y, 27.0)) - 0.003 * brow_arch * brow.x * brow.x;
    float browed = dab(brow, vec2(0.43 * brow_length, brow_thickness), vec2(0, 0.9), pixel);
    ink(min(brow_colour(), 0.13 * skin_colour), bold * bold * saturate(0.42 + 0.7 * brow_density) * browed);

    vec2 lips = vec2(place.x, place.y - mouth_height - (2.5 + 5.0 * corner.y) * square(place.x / corner.x) + 3.0 * act_jaw);
    over(0.85 * lip_colour(), dab(lips + vec2(0, 1.5), vec2(0.7 * corner.x, 0.36 * (upper_lip + lower_lip) + 3.0 * act_jaw), vec2(0), pixel));
    ink(0.2 * lip_colour(), 0.8 * bold * dab(lips, vec2(0.9 * corner.x, 1.2 + 4.0 * act_jaw), vec2(0, 0.55), pixel));
}

// Thin hair darkens the skin before it hides it, and breaks up into separate hairs.
float paint_hair(vec3 colour, float cover, float grain) {
    cover = saturate(cover + 2.6 * grain * cover * (1.0 - cover));
    tint(vec3(0.32, 0.2, 0.15) + 0.8 * sqrt(colour), 1.5 * cover * (1.0 - cover));
    over(colour * (0.72 + grain) + 0.025 * grain * grain, cover * cover * (2.0 - cover));
    return cover;
}

// `rest` is the skin's place before an expression carries it by `shift`, and `span` a pixel's size on it.
vec3 paint_head(vec3 skin, vec3 rest, vec2 shift, float span, vec2 look, float shut) {
    paint = skin;
    side = rest.x < 0.0 ? -1.0 : 1.0;
    // The back of the head is given a position far below the chin, where no feature is painted.
    place = rest.z > 15.0 ? vec2(abs(rest.x + shift.x), rest.y + shift.y) : vec2(0, -300);
    float grain = 0.0, whisker = 0.0, tufts = 0.0, grown = ramp(0.5, 0.9, beard);
#ifdef NEAR
    paint_complexion(rest.z > 15.0 ? rest.xy : place);
    paint = mix(skin, paint, ramp(15.0, 45.0, rest.z));
    paint_eye(rest.z, look, shut);
    paint_brow();
    paint_scar(vec2(side * place.x, place.y));
    grain = 0.7 * (noise(rest * vec3(1.3, 0.4, 1.3)) - 0.5) * resolved(1.3 * span);
    grain += 0.55 * (noise(rest * vec3(0.55, 0.3, 0.55)) - 0.5) * resolved(0.5 * span);
    // Whiskers fan out from under the nose, and then fall.
    vec2 flow = vec2(side * (abs(rest.x) - 0.55 * (rest.z - 100.0) * ramp(8.0, 45.0, abs(rest.x))), rest.y);
    flow.x *= 1.0 + 0.018 * clamp(rest.y - mouth_height, -6.0, 16.0) * ramp(45.0, 25.0, abs(rest.x));
    tufts = noise(flow * vec2(0.26, 0.085)) - 0.5;
    whisker = noise(vec2(1.2 * flow.x + 3.0 * tufts, flow.y / (0.8 + 0.4 * beard_length))) - 0.5;
    tufts *= resolved(0.4 * span);
    whisker = mix(0.6 * (noise(1.5 * rest) - 0.5) * resolved(1.6 * span), 0.65 * whisker * resolved(1.4 * span) + 0.62 * tufts, grown);
#endif
    float on_head = step(LOWEST_PAINT, rest.y);
    covered = paint_hair(scalp_colour, scalp_hair(rest, blur) * on_head, grain);
    float edge = max(mix(4.5, 2.6, grown) * (1.0 + 1.5 * beard_cheeks * ramp(26.0, 50.0, abs(rest.x))), blur);
    float whiskers = 0.98 * beard * ramp(-edge, edge, beard_depth(rest) + grown * (0.5 * edge + 4.5 * whisker)) * on_head;
    covered = max(covered, paint_hair(beard_dye, whiskers, whisker));
    bristle = grown * whiskers * (0.8 + 0.1 * beard_length) * tufts;
#ifdef NEAR
    paint_mouth();
#else
    paint_far_face(clamp(fwidth(rest.xy), 0.5, 2.0 * blur + 0.5), shut);
#endif
    return paint;
}
