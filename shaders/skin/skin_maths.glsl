// The formulas of the skin shader.
// Matches crates/people/src/paint/skin.rs and crates/people/src/paint/normals.rs.

// A normal's x and y from DXT5nm's channels.
vec2 unswizzled(vec4 texel) {
    vec4 signed_texel = 2.0 * texel - 1.0;
    return vec2(signed_texel.a * signed_texel.r, signed_texel.g);
}

vec3 completed(vec2 lean) {
    lean /= max(length(lean), 1.0);
    return vec3(lean, sqrt(max(1.0 - dot(lean, lean), 0.0)));
}

vec3 from_srgb(vec3 colour) {
    return mix(colour / 12.92, pow((colour + 0.055) / 1.055, vec3(2.4)), step(0.04045, colour));
}

// `lean` is the normal's x and y as the camera sees it. A picture's first row is its top.
vec3 matcap(sampler2D first, sampler2D second, vec2 lean, float blend) {
    vec2 uv = 0.5 + vec2(0.5, -0.5) * lean;
    return mix(textureLod(first, uv, 0.0).rgb, textureLod(second, uv, 0.0).rgb, blend);
}

// `albedo` is the composite times Diffuse_Color; `specular` is Specular_Color and Specular_Alpha.
vec3 shaded(vec3 diffuse_light, vec3 sphere, vec3 albedo, vec3 specular_light, vec4 specular) {
    return diffuse_light * sphere * albedo * 2.0 + specular_light * specular.a * specular.rgb;
}
