// One soft ellipse on the ground. See src/render/blobs.rs.
#include "shadows.glsl"

in vec2 corner;
in vec3 centre;
in vec4 axes;
// How dark it is as a contact shadow, and as a shadow of the key light.
in vec2 darkness;

out vec3 blob;

void main() {
    vec2 offset = corner.x * axes.xy + corner.y * axes.zw;
    vec3 position = centre + vec3(offset.x, 0.0, offset.y);
#ifdef STREET
    float cast_share = saturate(1.4 * day_key.r) * clear_of_scenery(centre, vec3(0.0, 1.0, 0.0)) * (1.0 - within_wide_shadow(centre));
#else
    float cast_share = 0.3;
#endif
    blob = vec3(corner, darkness.x + darkness.y * cast_share);
    gl_Position = view_projection * vec4(position, 1.0);
}
