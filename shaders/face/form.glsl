// Shapes of the face that affect only its lighting: normals and occlusion too fine for the mesh.
#include "beard.glsl"
#include "mouth.glsl"
#include "scalp.glsl"

// A Gaussian bump's height, then its slope across and up.
vec3 mound(vec2 offset, vec2 size, float height) {
    vec2 reach = offset / size;
    return height * exp(-dot(reach, reach)) * vec3(1.0, -2.0 * reach / size);
}

// A normal in mirrored head space, and its weight against the mesh's. From the tip of the nose to under the lip
// the skin curves too tightly for vertex normals, which blotch and change with the level of detail.
vec4 muzzle_normal() {
    vec2 scale = vec2(nose_width, nose_length), at = (place - vec2(0, nose_height)) / scale;
    vec2 from_tip = at - vec2(0, 2.2 * nose_tilt - 31.0 + 0.012 * at.x * at.x), from_wing = at - vec2(wing_spread, wing_level);
    vec3 tip = mound(from_tip, vec2(10.4 + 1.8 * nose_tip, mix(10.5, 21.0, ramp(-4.0, 9.0, from_tip.y))), 17.0 * nose_projection);
    vec3 wing = mound(from_wing, vec2(1.12, 1.2) * wing_size, 5.6);
    vec2 cubes = vec2(tip.x * tip.x * tip.x, wing.x * wing.x * wing.x);
    vec2 slope = (cubes.x * tip.yz + cubes.y * wing.yz) / (pow(dot(cubes, vec2(tip.x, wing.x)), 0.75) + 1e-3) / scale;

    float above = place.y - mouth_height, under = above + 1.1 * JAW_TRAVEL * act_jaw + lower_lip, half_width = mouth_corner().x;
    slope += mound(vec2(place.x, above - 0.8 * upper_lip), vec2(half_width, 9), 1.6).yz;
    slope += mound(vec2(place.x, under + 5.0), vec2(17, 5.5), -1.7).yz;
    slope.x -= 0.022 * place.x;
    float on_nose = ramp(-20.0, -29.0, at.y) * ramp(wing_spread + 14.0, wing_spread + 6.0, at.x);
    float on_mouth = ramp(half_width + 6.0, half_width - 8.0, place.x) * ramp(24.0, 5.0, above);
    return vec4(normalize(vec3(-slope, 1.0)), max(on_nose * ramp(-4.0, 4.0, above), on_mouth) * ramp(-12.0, -5.0, under));
}

// The tilt of the normal over the ball of the chin, which the mesh alone would flatten into the jaw.
vec2 chin_tilt() { return -mound(place - vec2(0, chin_height + 15.0 - JAW_TRAVEL * act_jaw), vec2(18, 12), 3.4).yz; }

// 1 on the neck just under the jaw and behind it. Shading there makes the jawline visible.
float under_jaw(vec3 rest) {
    float below = 0.9 * (chin_height + 38.0 - 0.5 * rest.z - rest.y), behind = 0.97 * (-6.0 - 0.24 * rest.y - rest.z);
    float outside = 0.5 * (below + behind + sqrt(square(below - behind) + 160.0));
    return ramp(-5.0, 7.0, outside) * ramp(38.0, 6.0, outside) * ramp(-22.0, -45.0, rest.y) * ramp(LOWEST_PAINT, LOWEST_PAINT + 20.0, rest.y);
}

// The hollows that are too small for the mesh's own shade: under the brow, beside the nose and below the cheekbone.
float in_hollows() {
    vec2 eye = place - vec2(eye_spacing, eye_height), nose = (place - vec2(0, nose_height)) / vec2(nose_width, nose_length);
    float socket = blob(eye - vec2(-16, 5), vec2(7, 9)) + 0.5 * blob(eye - vec2(-2, 10), vec2(15, 4));
    float beside_nose = blob(nose - vec2(12.0 - 0.12 * nose.y, -14), vec2(4.5, 15));
    // A smile bunches the cheek, which shades the skin under it.
    socket += 0.7 * max(act_smile, 0.0) * blob(turned(place - vec2(44, mouth_height + 14.0), 20.0), vec2(14, 7));
    // The hollows under the lower lip's ends round the chin off from the jaw.
    socket += 0.55 * blob(turned(place - vec2(17, mouth_height - lower_lip - 9.0 - JAW_TRAVEL * act_jaw), -35.0), vec2(13, 5.5));
    return 0.5 * socket + 0.22 * nose_projection * beside_nose + 0.24 * blob(turned(place - vec2(53, -44), 40.0), vec2(20, 9));
}

// Clipped hair is seen end on and in its own shade, so it is darker than its locks. It keeps its hue, since
// the skin that shows through it already greys it.
vec3 clipped(vec3 colour, vec3 rest) {
    float shortness = ramp(1.0, 0.6, scalp_hair(rest, blur)), grey = dot(colour, vec3(0.3, 0.5, 0.2));
    // Grey hair has no pigment to deepen.
    float pigment = ramp(0.1, 0.5, distance(colour, vec3(grey)) / (grey + 1e-3));
    return colour * mix(vec3(1.0), vec3(1.08, 0.96, 0.84) / (1.0 + 1.4 * pigment * grey), shortness);
}

// The shade that facial hair and its stray whiskers cast on the skin round it, so that it does not look pasted
// on.
float beside_whiskers(vec3 rest, float span) {
    if (beard <= 0.0 || rest.y < LOWEST_PAINT) return 0.0;
    float strays = (noise(rest * vec3(0.75, 0.4, 0.75)) - 0.5) * resolved(0.7 * span);
    float near = square(ramp(-14.0, 3.0, beard_depth(rest)));
    // A moustache comes with the shadow of a shaved jaw.
    float shaved = ramp(20.0, 2.0, rest.y - mouth_height - 0.003 * rest.x * rest.x) * ramp(18.0, 45.0, rest.z) * ramp(-16.0, 0.0, rest.y - chin_height);
    return beard * max(0.75 * near, 0.26 * shaved) * (1.0 + (2.6 - 1.6 * beard * near) * strays);
}
