// A glyph or a thumbnail, tinted. Plain shapes read a white texel.

uniform sampler2D picture;

in vec2 place;
in vec4 tint;

out vec4 fragment;

void main() { fragment = tint * texture(picture, place); }
