// Multiplies the ground by a cool shadow.

in vec3 blob;

out vec4 fragment;

void main() {
    float inside = max(1.0 - dot(blob.xy, blob.xy), 0.0);
    vec3 shade = 1.0 - blob.z * inside * inside * vec3(1.0, 0.92, 0.76);
#if EFFECTS
    // The picture is not yet in sRGB.
    shade *= sqrt(shade);
#endif
    fragment = vec4(shade, 1.0);
}
