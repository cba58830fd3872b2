// The eye with its lids, lashes and make-up. Matches crates/people/src/paint/face/eye.rs.
#include "brush.glsl"

const vec3 EYE_WHITE = vec3(0.82, 0.77, 0.72);
const float EYEBALL = 12.5;

vec3 lash_colour() { return mix(min(vec3(0.02, 0.008, 0.006), 0.1 * skin_colour), liner_colour, ramp(0.0, 0.5, liner)); }

// Where a point of the eye lies from the iris's middle, seen along the gaze. The eye's shape is mirrored,
// but never its gaze or its catchlight.
vec2 from_iris(float depth, vec2 look) {
    vec3 offset = vec3(side * (place.x - eye_spacing), place.y - eye_height - 0.5, depth - eye_front + EYEBALL);
    return (offset.xy * sqrt(1.0 - look * look) - look * offset.z) / eye_size;
}

vec3 iris_paint(vec2 spot) {
    float reach = length(spot), radius = reach / iris_radius;
    float fibres = (noise(12.0 * spot.x / (reach + 0.1) + (spot.y > 0.0 ? 30.0 : 60.0)) - 0.5) * resolved(4.0 * blur);
    // Light from above crosses the cornea and pools in the lower half.
    vec3 iris = iris_colour * (0.45 + 1.15 * ramp(0.45, -0.75, spot.y / iris_radius)) * (1.0 + 0.7 * fibres);
    iris *= mix(vec3(1.0), vec3(1.1, 0.75, 0.45), ramp(pupil + 0.25, pupil, radius));
    iris = mix(iris, 0.14 * iris_colour, ramp(0.72, 0.98, radius));
    // An iris of a few pixels is darkened, or filtering would lose it in the white.
    return mix(iris * mix(1.0, 0.3, ramp(0.8, 3.0, blur)), vec3(0.004), fill((radius - pupil) * iris_radius, 0.15));
}

// `depth` is the skin's z, `look` the sines of the gaze, and `shut` 1 in a blink.
void paint_eye(float depth, vec2 look, float shut) {
    vec2 at = turned(place - vec2(eye_spacing, eye_height), eye_tilt) / eye_size;
    float y = at.y, reach = (at.x - 0.4) / eye_width, across = clamp(reach, -1.0, 1.0), bow = 1.0 - across * across;
    float inner = ramp(0.0, -1.0, across), corner = square(across * across);
    float axis = -0.7 - (0.7 + 1.1 * inner_corner) * inner * inner;
    float squint = 0.7 * smile + 3.2 * max(act_smile, 0.0) + 1.2 * act_knit - 0.5 * act_raise;
    float lower = axis - max(lower_lid + 0.3 - squint, 0.9) * arch(across - lid_dip * bow, 0.85 + 0.35 * inner);
    float opening = upper_lid + 1.5 * act_raise - act_knit * (1.6 - 0.9 * across) - 0.9 * max(act_smile, 0.0) + 7.0 * look.y;
    float dome = arch(across + lid_peak * bow, 0.86 - 0.36 * lid_round - 0.22 * inner_corner * inner);
    float open = axis + opening * dome * (1.0 - 0.16 * lid_hood * ramp(-0.3, 0.8, across));
    float upper = mix(open, lower, shut);
    float outside = max(max(y - upper, lower - y) / sqrt(1.0 + 0.9 * corner), (abs(reach) - 1.0) * eye_width);
    float eye = fill(outside, 0.0) * ramp(1.0, 0.9, shut);

    // The socket, and the make-up over it.
    tint(vec3(0.66, 0.5, 0.5), eye_shade * (0.8 * blob(at - vec2(-1, 7), vec2(19, 7.5)) + 0.7 * blob(at - vec2(-16, 1), vec2(6, 9))));
    float swept = y - axis - 0.45 * eyeshadow_reach * max(at.x, 0.0);
    float shadow = ramp(1.15, 0.55, length(vec2((at.x - 2.0 - 3.0 * eyeshadow_reach) / (19.0 + 4.0 * eyeshadow_reach), swept / 14.5)));
    shadow *= max(ramp(-1.5, 1.5, swept), eyeshadow_under * ramp(4.5, 0.5, outside)) * (0.6 + 0.4 * ramp(-0.8, 0.6, reach));
    over(eyeshadow_colour * (0.5 + 0.5 * fairness()), eyeshadow * shadow);

    // The fold of the upper lid. A hood drags its outer half down over the lashes.
    float wide = clamp(reach / 1.2, -1.0, 1.0), hooding = lid_hood * ramp(-0.5, 1.1, reach);
    float crease = axis + (upper_lid + lid_crease + 1.2) * arch(wide + 0.6 * lid_peak * bow, 0.66 + 0.3 * inner_corner * inner) - 2.6 * hooding;
    float folded = ramp(0.0, 1.4, lid_crease) * ramp(1.2, 0.7, abs(reach - 0.08 - 0.12 * lid_hood)) * (1.0 - 0.5 * shut);
    float lid = groove(y - crease, vec2(0, 1), y > crease ? 0.95 : 0.5, folded * (0.5 + 0.3 * max(hooding, 0.0)));
    tint(SHADE, lid + 0.14 * folded * fill(y - crease, 0.0) * ramp(-1.0, 1.0, y - axis));
    float bag = y + lower_lid + 5.4 - 0.017 * square(at.x - 2.0), bagged = eye_bags + 0.4 * max(act_smile, 0.0);
    tint(SHADE, groove(bag, vec2(0, 1), 1.2, 0.4 * bagged * bell((at.x + 1.0) / 13.0)) + 0.25 * bagged * blob(at - vec2(-6, -9), vec2(10, 4)));
    // The lids swell round the ball.
    tilt.y += ramp(1.15, 0.5, abs(reach)) * (0.25 * line(y - upper - 2.2, 2.0) + 0.3 * line(y - lower + 0.6, 0.8) - 0.2 * line(y - lower + 3.4, 1.9));

    // The lower lid's wet rim, with its lashes under it.
    float below = fill(y - axis - 0.6, 0.2), outward = ramp(-0.9, 0.6, reach);
    tint(vec3(0.95, 0.66, 0.64), 0.6 * line(outside, 1.0) * below);
    over(lash_colour(), min(lower_lash * (0.25 + outward) * 1.2 * line(outside - 0.55, 0.42 + 0.4 * lower_lash) * below, 0.95));

    vec3 white = mix(EYE_WHITE, vec3(0.62, 0.44, 0.42), ramp(0.35, 1.1, abs(reach)));
    white = mix(white, vec3(0.6, 0.24, 0.2), ramp(-0.76, -0.9, reach) * saturate(1.0 - inner_corner));
    over(white * (0.44 + 0.52 * fairness()) / (1.0 + 0.09 * blur), eye);
    vec2 spot = from_iris(depth, look);
    over(iris_paint(spot), eye * fill(length(spot) - iris_radius - 0.35 * blur, 0.12));
    tint(vec3(0.36, 0.32, 0.36), eye * (ramp(4.8, 0.3, upper - y) + 0.3 * ramp(1.3, 0.0, y - lower)));

    // The lash line thickens outward and flicks past the corner; single lashes stand out of it.
    float flick = saturate((reach - 1.0) * eye_width / lash_wing), slope = sqrt(1.0 + 1.6 * corner);
    float root = upper + 0.6 * lash_wing * flick, rise = y - root;
    float thickness = (lash + 0.8 * liner) * (0.36 + 0.85 * ramp(-1.0, 0.6, reach)) * slope * (1.0 - flick);
    float lashes = fill(max(-0.25 - rise, rise - thickness) / slope, 0.05);
    float away = mix(rise - 0.8 * thickness, -rise, ramp(0.3, 0.9, shut)), tall = 1.9 * lash_length * ramp(-0.5, 0.8, reach) + 1e-3;
    float strand = (at.x - away * (0.5 + 1.3 * across + 0.1 * away)) / 2.6, left = saturate(1.0 - away / (tall * (0.6 + 0.4 * hash(int(floor(strand))))));
    float fringe = mix(0.35 * left, saturate(3.0 * left) * fill(2.6 * abs(fract(strand) - 0.5) - 1.1 * left * left, 0.25), resolved(1.6 * blur));
    lashes = max(lashes, fringe * ramp(-0.4, 0.0, away) * ramp(1.22, 1.0, reach) * saturate(tall));
    lashes *= ramp(-1.05, -0.85, reach) * ramp(1.0, 0.8, flick);
    over(lash_colour(), lashes);

    in_eye = eye * (1.0 - lashes);
    matte = max(matte, lashes);
    vec2 glint = (spot + 2.0 * look) / iris_radius;
    catchlight = 0.95 * fill(iris_radius * (distance(glint, vec2(-0.34, 0.26)) - 0.17), 0.05);
    catchlight = in_eye * ramp(3.0, 0.8, blur) * (catchlight + 0.1 * blob(iris_radius * (glint - vec2(0.36, -0.42)), vec2(1.8, 1.1)));
}
