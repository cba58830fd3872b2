//! The camera and the lights of one frame as uniforms, and frustum culling.

use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Mat4, Vec3, Vec3Swizzles, Vec4, vec3};

use super::{materials, shapes};
use crate::content::Light;
use crate::scene::{Quality, Scene, Stage};

/// The directions of the fill and the rim light on both stages, relative to the camera's heading.
const FILL: Vec3 = vec3(0.8, 0.05, 0.55);
const RIM: Vec3 = vec3(0.75, 0.35, -0.55);
/// The blur of a studio shadow in metres, which imitates a soft box.
const STUDIO_BLUR: f32 = 0.008;
/// The smallest texel of the people's shadow map, in metres. Any finer, and the blur's taps would
/// show as steps.
const FINEST_TEXEL: f32 = 0.002;
/// The radius in metres of a person's bounding sphere, with room for hands, hat and stride.
pub(super) const PERSON_RADIUS: f32 = 1.25;

/// The uniforms that `shaders/frame.glsl` declares, in the same order, followed by `material`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Uniforms {
    pub view_projection: Mat4,
    to_people_shadow: Mat4,
    to_scenery_shadow: Mat4,
    pub eye: Vec4,
    pub key: Vec4,
    fill: Vec4,
    rim: Vec4,
    pub shadow_focus: Vec4,
    shadow_sizes: Vec4,
    daylight: [Vec4; 7],
    /// Each factor less 1, so that zeros are the usual light.
    studio: [Vec4; 5],
    pub draw: Vec4,
    pub shape_weights: [Vec4; shapes::WEIGHT_VECTORS],
    pub material: [[Vec4; 16]; materials::LARGEST_SIZE.div_ceil(16)],
}

impl Uniforms {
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

pub(super) struct Frame {
    pub uniforms: Uniforms,
    /// From the world to the clip space of the people's shadow map.
    pub shadow_view: Mat4,
}

impl Frame {
    pub(super) fn new(scene: &Scene, aspect: f32, quality: Quality, sun: Sunlight) -> Self {
        let camera = &scene.camera;
        let backward = (camera.eye - camera.target).normalize_or(Vec3::Z);
        let level = vec3(backward.x, 0.0, backward.z).normalize_or(Vec3::Z);
        let view = Mat3::from_cols(Vec3::Y.cross(level), Vec3::Y, level);
        let size = quality.people_shadow_size() as f32;
        let (key, focus, radius) = match scene.stage {
            Stage::Studio => {
                let middles = || {
                    scene
                        .people
                        .iter()
                        .map(|person| person.transform.transform_point3(Vec3::Y))
                };
                let focus = middles().sum::<Vec3>() / scene.people.len().max(1) as f32;
                let spread = middles()
                    .map(|middle| middle.distance(focus))
                    .fold(0.0, f32::max);
                (
                    view * scene.lighting.from.normalize(),
                    focus,
                    spread + PERSON_RADIUS,
                )
            }
            Stage::Street => {
                let radius = quality.shadow_reach();
                (
                    sun.light.direction(),
                    (camera.eye - 0.55 * radius * level).with_y(0.5),
                    radius,
                )
            }
        };
        // Fill comes from the side that the key does not light.
        let side = vec3(
            if key.dot(view.x_axis) > 0.0 {
                -1.0
            } else {
                1.0
            },
            1.0,
            1.0,
        );
        let lean = vec3((2.0 * key.dot(view.x_axis).abs()).min(1.0), 1.0, 1.0);
        let [fill, rim] = [FILL, RIM].map(|light| view * (light * side * lean).normalize());

        // Snapping the map to whole texels keeps the edges of shadows from shimmering.
        let texel = (2.0 * radius / size).max(FINEST_TEXEL);
        let toward_key = looking_along(key);
        let centre = toward_key.transform_point3(focus);
        let centre = ((centre.xy() / texel).round() * texel).extend(centre.z);
        let reach = vec3(0.5 * texel * size, 0.5 * texel * size, radius + 4.0);
        let shadow_view = orthographic(centre - reach, centre + reach) * toward_key;
        let blur = if scene.stage == Stage::Studio {
            STUDIO_BLUR
        } else {
            0.0
        }
        .max(1.6 * texel);

        let to_texture =
            Mat4::from_translation(Vec3::splat(0.5)) * Mat4::from_scale(Vec3::splat(0.5));
        let uniforms = Uniforms {
            view_projection: camera.view_projection(aspect),
            to_people_shadow: to_texture * shadow_view,
            to_scenery_shadow: to_texture * sun.view_projection,
            eye: camera.eye.extend(1.0),
            key: key.extend(0.0),
            fill: fill.extend(0.0),
            rim: rim.extend(0.0),
            shadow_focus: focus.extend(radius),
            shadow_sizes: Vec4::new(2.0 * reach.x, 2.0 * reach.z, blur, sun.texel),
            daylight: [
                sun.light.key.extend(sun.light.lamps),
                sun.light.fill.extend(sun.light.stars),
                sun.light.sky.extend(scene.outdoors.may_cross.into()),
                sun.light.ground.extend(scene.outdoors.seconds),
                sun.light.haze.extend(0.0),
                sun.light.zenith.extend(0.0),
                sun.ground_box,
            ],
            studio: scene
                .lighting
                .factors()
                .map(|factor| (factor - 1.0).extend(0.0)),
            ..Uniforms::zeroed()
        };
        Self {
            uniforms,
            shadow_view,
        }
    }
}

impl Uniforms {
    /// Uniforms for drawing depth alone.
    pub(super) fn seen_by(view_projection: Mat4) -> Self {
        Self {
            view_projection,
            ..Self::zeroed()
        }
    }
}

/// From the world to the view of a light that lies in `direction`.
pub(super) fn looking_along(direction: Vec3) -> Mat4 {
    // Streets run along Z, so a map with Z across it wastes least.
    Mat4::look_to_rh(
        Vec3::ZERO,
        -direction,
        direction.cross(Vec3::Z).normalize_or(Vec3::X),
    )
}

/// The orthographic projection of a box in view space.
pub(super) fn orthographic(low: Vec3, high: Vec3) -> Mat4 {
    Mat4::orthographic_rh_gl(low.x, high.x, low.y, high.y, -high.z, -low.z)
}

/// The four side planes of a view, with normals pointing inward.
pub(super) struct Frustum([Vec4; 4]);

impl Frustum {
    pub(super) fn new(view_projection: Mat4) -> Self {
        let [x, y, w] = [0, 1, 3].map(|row| view_projection.row(row));
        Self([w + x, w - x, w + y, w - y].map(|plane| plane / plane.truncate().length()))
    }

    /// False only if none of the sphere is in view.
    pub(super) fn may_see(&self, centre: Vec3, radius: f32) -> bool {
        self.0
            .iter()
            .all(|plane| plane.dot(centre.extend(1.0)) > -radius)
    }

    /// False only if none of the box is in view.
    pub(super) fn may_see_box(&self, low: Vec3, high: Vec3) -> bool {
        let furthest_in =
            |plane: &Vec4| Vec3::select(plane.truncate().cmpgt(Vec3::ZERO), high, low);
        self.0
            .iter()
            .all(|plane| plane.dot(furthest_in(plane).extend(1.0)) > 0.0)
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use super::*;
    use crate::scene::Camera;

    #[test]
    fn only_what_is_wholly_out_of_view_is_culled() {
        let camera = Camera {
            eye: Vec3::ZERO,
            target: Vec3::Z,
            fov_y: 90_f32.to_radians(),
            shift: Vec2::ZERO,
        };
        let frustum = Frustum::new(camera.view_projection(1.0));
        // This centre is √2 m outside the side that runs along x = z.
        assert!(frustum.may_see(vec3(12.0, 0.0, 10.0), 1.5));
        assert!(!frustum.may_see(vec3(12.0, 0.0, 10.0), 1.3));
        assert!(!frustum.may_see(vec3(0.0, 0.0, -3.0), 1.0));
        assert!(frustum.may_see_box(vec3(9.0, -1.0, 0.0), vec3(20.0, 1.0, 10.0)));
        assert!(!frustum.may_see_box(vec3(11.0, -1.0, 0.0), vec3(20.0, 1.0, 10.0)));
    }
}
