// What a miniature's two shaders share. Matches `MiniatureVertex` in crates/people/src/model/miniature/vertex.rs.

// `stuff` is 1 in x for skin and in y for hair, and otherwise 0; then the metal and the glow. `finish` is cloth's sheen
// and gloss, and then skin's green or hair's coils.
#define is_skin stuff.x
#define is_hair stuff.y

// sRGB to linear, within half a step.
vec3 linear(vec3 shown) { return shown * (shown * (shown * 0.305306 + 0.682171) + 0.012523) + 0.0016 * min(20.0 * shown, 1.0) * (1.0 - shown); }
