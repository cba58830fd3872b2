// The colour of cloth: three dyes through a tiling mask, under a detail map and a print. Without PATTERN
// defined there is only the first dye and the detail map. Matches crates/people/src/paint/cloth.rs.

uniform sampler2D detail_map;
uniform sampler2D pattern_map;
uniform sampler2D print_map;

// Laid out by src/render/materials.rs.
#define primary material[0].rgb
#define secondary material[1].rgb
#define tertiary material[2].rgb
#define sheen material[0].a
#define gloss material[1].a
#define grain material[2].a
#define tiling material[3].xy
#define has_pattern material[3].z
#define has_print material[3].w
#define metal material[4].x
#define glow material[4].y
#define has_creases (material[4].z > 0.0)
#define fold_shade material[4].w
#define weave_tiling material[5].x
#define has_weave material[5].y

// The colour, and how much of it is the third dye.
vec4 cloth_albedo(vec2 uv, vec2 pattern_uv) {
    vec4 albedo = vec4(primary, 0.0);
#ifdef PATTERN
    vec3 mask = mix(vec3(0.0, 0.0, 1.0), texture(pattern_map, pattern_uv * tiling).rgb, has_pattern);
    albedo = vec4(mix(mix(mix(vec3(1.0), primary, mask.b), secondary, mask.g), tertiary, mask.r), mask.r);
#endif
    vec3 detail = texture(detail_map, uv).rgb;
    albedo = mix(mix(albedo, vec4(secondary, 0.0), detail.r), vec4(tertiary, 1.0), detail.g);
#ifdef PATTERN
    vec4 ink = texture(print_map, uv) * has_print;
    albedo = albedo * (1.0 - ink.a) + vec4(ink.rgb * ink.rgb / max(ink.a, 0.004), 0.0);
#endif
    return vec4(albedo.rgb * (detail.b * 255.0 / 128.0), albedo.a);
}
