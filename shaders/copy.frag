// Copies the finished picture to the window, with its lower left corner at `camera_eye`.
#include "frame.glsl"

uniform sampler2D picture;

out vec4 fragment;

void main() { fragment = vec4(texelFetch(picture, ivec2(gl_FragCoord.xy - camera_eye.xy), 0).rgb, 1.0); }
