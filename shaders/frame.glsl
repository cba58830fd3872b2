// The uniforms that every program shares. Matches `Uniforms` in src/render/frame.rs.
// The renderer defines STUDIO or STREET; SHADOW_TAPS, which is 0 where people cast no mapped shadow; and EFFECTS,
// which is 0 at low quality.

// Each of the `to_` matrices gives a texture's coordinates and depth.
uniform mat4 matrices[MATRICES];
#define view_projection matrices[0]
#define to_wide_shadow matrices[1]
#define to_scenery_shadow matrices[2]
#define to_close_shadow matrices[3]
#define to_mirror matrices[4]
#define to_lamp_shadow(index) matrices[5 + index]

uniform vec4 frame[VECTORS];
#define camera_eye frame[0].xyz
// The factor on the lamps' light. The rest is exposed already.
#define camera_exposure frame[0].w
#define sun_direction frame[1].xyz
#define fill_direction frame[2].xyz
#define rim_direction frame[3].xyz
// From 0 to 1, how far the picture is a portrait; and the metres to its subject.
#define portrait_share frame[2].w
#define subject_distance frame[3].w
// In the street, people cast the sun's shadows within this sphere. In the studio it holds everyone.
#define wide_sphere frame[4]
// A shadow map's width and depth and the radius of its blur, in metres.
#define wide_sizes frame[5].xyz
// How far the wide map is in use. Blobs take over at night.
#define wide_share frame[1].w
// Metres.
#define scenery_texel frame[5].w
// The street's light at this hour; see data/street/daylight.ron.
#define day_key frame[6].rgb
#define day_fill frame[7].rgb
#define day_sky frame[8].rgb
#define day_ground frame[9].rgb
#define day_haze frame[10].rgb
#define day_zenith frame[11].rgb
#define lamps_lit frame[6].a
#define stars_out frame[7].a
// 1 while the crossing's lights are green.
#define may_cross frame[8].a
// Seconds of play, in the studio or the street. It goes back to 0 each hour.
#define clock frame[9].a
#define hour_of_day frame[10].a
// The ground map's corner, and the reciprocal of its size.
#define ground_box frame[12]
// Factors on the studio's key, fill, ambient, rim and backdrop; see data/creator/creator.ron.
#define studio_factor(index) (1.0 + frame[13 + index].rgb)
// The sun as it lights people, which is kept away from the camera's axis; and the cosine between the two.
#define key_direction frame[18].xyz
#define key_in_front frame[18].w
// People shade themselves from the key light within this sphere.
#define close_sphere frame[19]
#define close_sizes frame[20].xyz
// Texels of the occlusion map to a pixel, and the metres to which it reaches: 0 where there is none.
#define occlusion_scale frame[21].x
#define occlusion_reach frame[21].y
// How far the mirror shows the scene.
#define mirror_share frame[21].z
// The place and the strength of a lamp that casts shadows.
#define shadowed_lamp(index) frame[22 + index]

uniform vec4 draw[3];
#define bone_row int(draw[0].x)
// Whether any shape moves the vertices that are being drawn.
#define has_shapes (draw[0].y > 0.0)
// 1 while hair still lies as flat as its hat left it.
#define hair_flatness draw[0].z
// In the rest pose.
#define between_eyes draw[1].xyz
// In the world.
#ifdef MINIATURE
#define head_place head.xyz
// 1 to draw only the miniatures that are not fading, -1 for only those that are, and 0 for all.
#define wanted_sign draw[0].x
#else
#define head_place draw[2].xyz
#endif

// The weights of the face's 52 shapes, and then of the correctives.
uniform vec4 shape_weights[SHAPE_VECTORS];
