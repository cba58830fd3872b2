// The composite's first pass: the base diffuse under a skin's offset.
// Matches crates/people/src/paint/composite.rs.

uniform vec4 material[MATERIAL_SIZE];
// Added to the hue in degrees, the saturation and the brightness.
#define offset material[1].xyz
uniform sampler2D map_1;

in vec2 uv;

out vec4 fragment;

vec3 to_hsv(vec3 colour) {
    float value = max(max(colour.r, colour.g), colour.b), chroma = value - min(min(colour.r, colour.g), colour.b);
    vec3 sectors = vec3(0, 2, 4) + (colour.gbr - colour.brg) / max(chroma, 1e-6);
    float sector = value == colour.r ? sectors.r : value == colour.g ? sectors.g : sectors.b;
    return vec3(60.0 * sector, chroma / max(value, 1e-6), value);
}

vec3 from_hsv(vec3 hsv) {
    vec3 sectors = mod(vec3(5, 3, 1) + hsv.x / 60.0, 6.0);
    return clamp(hsv.z, 0.0, 1.0) * (1.0 - clamp(hsv.y, 0.0, 1.0) * clamp(min(sectors, 4.0 - sectors), 0.0, 1.0));
}

void main() {
    vec4 base = textureLod(map_1, uv, 0.0);
    fragment = vec4(from_hsv(to_hsv(base.rgb) + offset), base.a);
}
