// Multiplies the ground by a cool shadow.

in vec3 blob;

out vec4 fragment;

void main() {
    float inside = max(1.0 - dot(blob.xy, blob.xy), 0.0);
    fragment = vec4(1.0 - blob.z * inside * inside * vec3(1.0, 0.92, 0.76), 1.0);
}
