//! The camera and the lights of one frame, as uniforms.

use bytemuck::{Pod, Zeroable};
use flaneur_people::maths::smoothstep;
use glam::{Mat4, Vec3, Vec4, vec3};

use super::lamps::{self, LampShadow};
use super::shadows::{self, ShadowView};
use super::{exposure, key_light, materials, shapes};
use crate::content::Light;
use crate::scene::{Quality, Scene, Stage};

/// The directions of the fill and the rim light, as a level camera sees them: right, up and back. In the studio they
/// are for a key on the left. In the street the fill does the key's work on whoever the sun does not model.
const STUDIO_FILL: Vec3 = vec3(0.8, 0.05, 0.55);
const STREET_FILL: Vec3 = vec3(-0.7, 0.42, 0.58);
const RIM: Vec3 = vec3(0.78, 0.3, -0.55);

/// The uniforms that `shaders/frame.glsl` declares, in the same order, followed by `material`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Uniforms {
    pub view_projection: Mat4,
    to_wide_shadow: Mat4,
    to_scenery_shadow: Mat4,
    to_close_shadow: Mat4,
    pub to_mirror: Mat4,
    to_lamp_shadows: [Mat4; lamps::SHADOWED],
    /// With the exposure in `w`.
    pub eye: Vec4,
    pub sun: Vec4,
    fill: Vec4,
    rim: Vec4,
    wide_sphere: Vec4,
    wide_sizes: Vec4,
    daylight: [Vec4; 7],
    /// Each factor less 1, so that zeros are the usual light.
    studio: [Vec4; 5],
    key: Vec4,
    close_sphere: Vec4,
    close_sizes: Vec4,
    /// The texels of occlusion to a pixel, the metres to which it reaches, and how far the mirror shows the scene.
    pub effects: Vec4,
    lamps: [Vec4; lamps::SHADOWED],
    pub draw: [Vec4; 3],
    pub shape_weights: [Vec4; shapes::WEIGHT_VECTORS],
    pub material: [[Vec4; 16]; materials::LARGEST_SIZE.div_ceil(16)],
}

impl Uniforms {
    /// The lengths of the shaders' arrays `matrices` and `frame`.
    pub(super) const MATRICES: usize = std::mem::offset_of!(Self, eye) / size_of::<Mat4>();
    pub(super) const VECTORS: usize =
        (std::mem::offset_of!(Self, draw) - std::mem::offset_of!(Self, eye)) / size_of::<Vec4>();

    /// For drawing depth alone.
    pub(super) fn seen_by(view_projection: Mat4) -> Self {
        Self {
            view_projection,
            ..Self::zeroed()
        }
    }

    /// The same light from another point of view.
    pub(super) fn seen_from(self, eye: Vec3, view_projection: Mat4) -> Self {
        Self {
            view_projection,
            eye: eye.extend(self.eye.w),
            ..self
        }
    }

    pub(super) fn floats(&self) -> &[f32] {
        bytemuck::cast_slice(std::slice::from_ref(self))
    }
}

/// The hour's light, and the scenery's shadow map.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Sunlight {
    pub light: Light,
    pub view_projection: Mat4,
    /// The side of a texel of the shadow map, in metres.
    pub texel: f32,
    pub ground_box: Vec4,
}

/// What the street adds to a frame.
#[derive(Default)]
pub(super) struct StreetLight {
    pub sun: Sunlight,
    /// Doublings of the light.
    pub stops: f32,
    /// The side that the sun lights people from, from −1 for the left to 1.
    pub key_side: f32,
    pub lamps: Vec<LampShadow>,
}

pub(super) struct Frame {
    pub uniforms: Uniforms,
    /// The shadows of the key light round the subject, and of the sun over the street.
    pub close_shadow: Option<ShadowView>,
    pub wide_shadow: Option<ShadowView>,
}

impl Frame {
    pub(super) fn new(scene: &Scene, aspect: f32, quality: Quality, street: &StreetLight) -> Self {
        let camera = &scene.camera;
        let view = key_light::level_view(camera);
        let light = exposure::exposed(street.sun.light, street.stops);
        let [sun, key, fill, rim] = match scene.stage {
            Stage::Studio => studio_lights(scene.lighting.from).map(|light| view * light),
            Stage::Street => {
                let sun = view.transpose() * light.direction();
                [sun, key_light::bent(sun, street.key_side), STREET_FILL, RIM]
                    .map(|light| view * light.normalize())
            }
        };
        let is_mapped = quality.shadow_taps(scene.stage) > 0;
        let close_shadow = is_mapped.then(|| shadows::close(scene, key, quality));
        let wide = shadows::wide(scene, sun, quality);
        // The moon's shadows are faint, and blobs will do for them.
        let wide_share = f32::from(is_mapped) * (4.0 - 4.0 * light.lamps).min(1.0);
        let close = close_shadow.unwrap_or(wide);
        let subject_distance = camera.eye.distance(scene.focus.point);
        let frame_height = 2.0 * subject_distance * (0.5 * camera.fov_y).tan();
        let portrait_share =
            f32::from(scene.focus.aperture > 0.0) * smoothstep(3.4, 2.2, frame_height);
        let mut uniforms = Uniforms {
            view_projection: camera.view_projection(aspect),
            to_wide_shadow: to_texture(wide.view_projection),
            to_scenery_shadow: to_texture(street.sun.view_projection),
            to_close_shadow: to_texture(close.view_projection),
            eye: camera.eye.extend(street.stops.exp2()),
            sun: sun.extend(wide_share),
            fill: fill.extend(portrait_share),
            rim: rim.extend(subject_distance),
            wide_sphere: wide.sphere,
            wide_sizes: wide.sizes.extend(street.sun.texel),
            daylight: [
                light.key.extend(light.lamps),
                light.fill.extend(light.stars),
                light.sky.extend(scene.outdoors.may_cross.into()),
                light.ground.extend(scene.outdoors.seconds),
                light.haze.extend(scene.outdoors.hour),
                light.zenith.extend(0.0),
                street.sun.ground_box,
            ],
            studio: scene
                .lighting
                .factors()
                .map(|factor| (factor - 1.0).extend(0.0)),
            key: key.extend(key.dot(view.z_axis)),
            close_sphere: close.sphere,
            close_sizes: close.sizes.extend(0.0),
            ..Uniforms::zeroed()
        };
        for (index, lamp) in street.lamps.iter().enumerate() {
            uniforms.to_lamp_shadows[index] = to_texture(lamp.view_projection);
            uniforms.lamps[index] = lamp.position.extend(lamp.strength);
        }
        Self {
            uniforms,
            close_shadow,
            wide_shadow: (scene.stage == Stage::Street && wide_share > 0.0).then_some(wide),
        }
    }
}

/// The sun, the key, the fill and the rim, as the camera sees them. The last two come from the side that the key
/// does not light.
fn studio_lights(key: Vec3) -> [Vec3; 4] {
    let key = key.normalize();
    let side = vec3((-2.0 * key.x).clamp(-1.0, 1.0), 1.0, 1.0);
    [key, key, STUDIO_FILL * side, RIM * side].map(Vec3::normalize)
}

/// From the world to a map's texture coordinates and depth.
pub(super) fn to_texture(view_projection: Mat4) -> Mat4 {
    Mat4::from_translation(Vec3::splat(0.5)) * Mat4::from_scale(Vec3::splat(0.5)) * view_projection
}
