// The uniforms that every program shares. Matches `Uniforms` in src/render/frame.rs.
// The renderer defines STUDIO or STREET, and SHADOW_TAPS (0 where people cast no mapped shadow).

uniform mat4 matrices[3];
#define view_projection matrices[0]
#define to_people_shadow matrices[1]
#define to_scenery_shadow matrices[2]

uniform vec4 frame[18];
#define camera_eye frame[0].xyz
#define key_direction frame[1].xyz
#define fill_direction frame[2].xyz
#define rim_direction frame[3].xyz
// People cast mapped shadows within this sphere.
#define shadow_focus frame[4]
// The people's shadow map: its width and depth, the radius of its blur, and the scenery map's texel, in metres.
#define shadow_sizes frame[5]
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
// The ground map's corner, and the reciprocal of its size.
#define ground_box frame[12]
// Factors on the studio's key, fill, ambient, rim and backdrop; see data/creator/creator.ron.
#define studio_factor(index) (1.0 + frame[13 + index].rgb)

uniform vec4 draw;
#define bone_row int(draw.x)
// Whether any shape moves the vertices that are being drawn.
#define has_shapes (draw.y > 0.0)

// The weights of the face's 52 shapes, and then of the correctives.
uniform vec4 shape_weights[SHAPE_VECTORS];
