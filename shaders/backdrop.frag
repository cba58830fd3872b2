// What lies behind everything: the studio's seamless backdrop and floor, or the sky.
#include "light.glsl"

in vec2 screen;
in vec3 ray;

out vec4 fragment;

#ifdef STUDIO
vec3 backdrop(vec3 direction) {
    // A pool of light behind the subject, wherever the lens has shifted them to.
    vec4 subject = view_projection * vec4(wide_sphere.xyz, 1.0);
    vec2 offset = (screen - vec2(subject.x / subject.w, 0.1)) * vec2(0.8, 0.62);
    vec3 colour = mix(vec3(0.27, 0.32, 0.39), vec3(0.075, 0.105, 0.165), ramp(0.0, 1.0, length(offset)));
    // The floor is a little brighter under the subject, and fades into the backdrop with no horizon.
    vec3 on_floor = camera_eye + direction * camera_eye.y / max(-direction.y, 1e-3);
    return studio_factor(4) * mix(colour, vec3(0.37, 0.39, 0.43), 0.6 * bell(distance(on_floor.xz, wide_sphere.xz) / (1.3 * wide_sphere.w)));
}
#else
vec3 backdrop(vec3 direction) {
    float sunward = saturate(dot(direction, sun_direction));
    vec3 colour = sky_colour(direction) + KEY * 0.5 * pow(sunward, 90.0) + (3.0 * KEY + stars_out) * ramp(0.9994, 0.9997, sunward);
    vec2 among_stars = 70.0 * direction.xz / (1.0 + direction.y);
    float star = hash(int(floor(among_stars.x)) + 157 * int(floor(among_stars.y)));
    vec2 off_star = fract(among_stars) - 0.2 - 0.6 * fract(star * vec2(37.0, 91.0));
    colour += stars_out * ramp(0.86, 1.0, star) * ramp(0.11, 0.02, length(off_star)) * saturate(4.0 * direction.y);
    vec2 overhead = direction.xz / (max(direction.y, 0.0) + 0.18) * vec2(1.1, 2.0) + 20.0 + 0.004 * clock;
    float cloud = 0.62 * noise(overhead) + 0.38 * noise(2.7 * overhead);
#if EFFECTS
    cloud += 0.17 * (noise(7.1 * overhead) - 0.5) + 0.07 * (noise(17.0 * overhead) - 0.5);
#endif
    vec3 cloud_colour = mix(0.5 * KEY + 0.62 * HAZE, 0.14 * KEY + 0.5 * HAZE + 0.65 * SKY, ramp(0.65, 0.9, cloud));
    return mix(colour, cloud_colour, 0.8 * ramp(0.52, 0.74, cloud) * ramp(0.03, 0.2, direction.y));
}
#endif

void main() {
    fragment = display(backdrop(normalize(ray)));
#if !EFFECTS
    // Dithering by half an 8-bit step hides banding in a slow gradient.
    fragment.rgb += (dither(gl_FragCoord.xy) - 0.5) / 255.0;
#endif
}
