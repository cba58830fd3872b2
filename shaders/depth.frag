// Keeps only the depth. With HAIR or SPRIG defined, hair or leaves are cut out as they are in the picture.

#if defined(HAIR)
uniform sampler2D detail_map;
in vec4 uvs;
void main() { if (texture(detail_map, uvs.xy).g * uvs.z < HAIR_CUTOFF) discard; }
#elif defined(SPRIG)
uniform sampler2D leaf_map;
in vec2 map_place;
void main() { if (textureLod(leaf_map, map_place, 0.0).a < 0.5) discard; }
#else
void main() {}
#endif
