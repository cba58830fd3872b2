// A stranger's hair is tinted through a matcap, which their scalp and their locks share.

// The matcap holds the square root of a linear colour.
vec3 ball_colour(sampler2D ball, vec3 normal, vec3 to_camera) {
    vec3 right = normalize(cross(vec3(0.0, 1.0, 0.0), to_camera) + 1e-6);
    vec2 lean = vec2(dot(normal, right), -dot(normal, cross(to_camera, right)));
    vec3 root = textureLod(ball, 0.5 + 0.5 * lean, 0.0).rgb;
    return root * root;
}
