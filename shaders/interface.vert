// The interface's shapes and letters, placed in pixels from the window's top left corner.

// xy: the window's size in pixels.
uniform vec4 window;

in vec2 position;
in vec2 uv;
in vec4 colour;

out vec2 place;
out vec4 tint;

void main() {
    place = uv;
    tint = colour / 255.0;
    gl_Position = vec4((2.0 * position / window.xy - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
