// Clay, or with LINES defined the edges drawn over it, coloured by θ: red at π/32, then orange, green
// at π/8, blue, and violet at π/2.
#include "person.glsl"

#ifdef MINIATURE
#define theta head.w
#else
#define theta material[0].x
#endif

void main() {
    float coarseness = clamp(log2(theta * 32.0 / PI), 0.0, 4.0);
    vec3 colour = mix(vec3(0.9, 0.04, 0.05), vec3(0.95, 0.38, 0.01), saturate(coarseness));
    colour = mix(colour, vec3(0.05, 0.6, 0.06), saturate(coarseness - 1.0));
    colour = mix(colour, vec3(0.02, 0.3, 0.95), saturate(coarseness - 2.0));
    colour = mix(colour, vec3(0.5, 0.06, 0.85), saturate(coarseness - 3.0));
    vec3 normal = normalize(world_normal);
    float light = 0.45 + 0.4 * saturate(dot(normal, normalize(camera_eye - world_position))) + 0.12 * normal.y;
#ifdef LINES
    fragment = vec4(stored(0.45 * colour * light), 1.0);
#else
    fragment = vec4(stored(mix(colour, vec3(1.0), 0.45) * light), 1.0);
#endif
}
