// A rectangle of a texture that is being drawn into, between the corners in the first vector of `material`.

uniform vec4 material[MATERIAL_SIZE];

in vec2 corner;

out vec2 uv;

void main() {
    uv = mix(material[0].xy, material[0].zw, 0.5 + 0.5 * corner);
    gl_Position = vec4(2.0 * uv - 1.0, 0.0, 1.0);
}
