//! Shadow maps, and where those of the sun and the key light lie.
//!
//! People cast shadows into two: a close one, fitted round the subject, which is fine enough for a nose or a brim, and
//! in the street a wide one for the ground and everyone else.

use glam::{Mat4, UVec2, Vec3, Vec3Swizzles, Vec4, vec3};

use crate::gl::{Clear, Gpu, Target, Texture};
use crate::scene::{Quality, Scene, Stage};

/// The radius in metres of a person's bounding sphere, with room for hands, hat and stride.
pub(super) const PERSON_RADIUS: f32 = 1.25;
/// The least blur of a close shadow in metres, which imitates a soft box in the studio.
const STUDIO_BLUR: f32 = 0.007;
const STREET_BLUR: f32 = 0.004;
/// The smallest texel, in metres. Any finer, and the blur's taps would show as steps.
const FINEST_TEXEL: f32 = 0.0016;
/// The largest radius of the close map in the street, in metres.
const CLOSE_REACH: f32 = 3.2;

pub(super) struct ShadowMap {
    pub target: Target,
    pub depth: Texture,
}

impl ShadowMap {
    /// With so many texels, or as many as the GPU allows. It starts with nothing in shadow.
    pub(super) fn new(gpu: &Gpu, size: UVec2) -> Self {
        let depth = Texture::shadow(
            gpu,
            size.clamp(UVec2::ONE, UVec2::splat(gpu.longest_side())),
        );
        let target = Target::of_depth(gpu, &depth);
        target.begin(Clear::Depth);
        Self { target, depth }
    }
}

pub(super) struct ShadowMaps {
    pub close: ShadowMap,
    pub wide: ShadowMap,
    pub scenery: ShadowMap,
    /// A square for each shadowed lamp, side by side.
    pub lamps: ShadowMap,
}

impl ShadowMaps {
    /// Those that only the street needs are a single texel until there is one.
    pub(super) fn new(gpu: &Gpu, quality: Quality, has_street: bool) -> Self {
        let outdoor = |size: UVec2| ShadowMap::new(gpu, size * u32::from(has_street));
        Self {
            close: ShadowMap::new(gpu, UVec2::splat(quality.close_shadow_size())),
            wide: outdoor(UVec2::splat(quality.wide_shadow_size())),
            scenery: outdoor(UVec2::splat(quality.scenery_shadow_size())),
            lamps: outdoor(
                quality.lamp_shadow_size() * UVec2::new(super::lamps::SHADOWED as u32, 1),
            ),
        }
    }
}

/// What a map of parallel light covers.
#[derive(Clone, Copy)]
pub(super) struct ShadowView {
    /// From the world to its clip space.
    pub view_projection: Mat4,
    /// The centre and the radius of the sphere within which it is read.
    pub sphere: Vec4,
    /// Its width, its depth and the radius of its blur, in metres.
    pub sizes: Vec3,
}

impl ShadowView {
    fn new(light: Vec3, sphere: Vec4, texels: u32, least_blur: f32) -> Self {
        let texels = texels.max(1) as f32;
        let texel = (2.0 * sphere.w / texels).max(FINEST_TEXEL);
        let toward_light = looking_along(light);
        let centre = toward_light.transform_point3(sphere.truncate());
        // Snapping the map to whole texels keeps the edges of shadows from shimmering.
        let centre = ((centre.xy() / texel).round() * texel).extend(centre.z);
        let half = 0.5 * texel * texels;
        let reach = vec3(half, half, sphere.w + 4.0);
        Self {
            view_projection: orthographic(centre - reach, centre + reach) * toward_light,
            sphere: sphere.with_w(half),
            sizes: vec3(2.0 * half, 2.0 * reach.z, least_blur.max(1.6 * texel)),
        }
    }
}

/// The map round the subject: no larger than the part of the scene that is in frame.
pub(super) fn close(scene: &Scene, key: Vec3, quality: Quality) -> ShadowView {
    let Scene { camera, focus, .. } = scene;
    let in_frame = 2.6 * camera.eye.distance(focus.point) * (0.5 * camera.fov_y).tan();
    let (sphere, blur) = match scene.stage {
        Stage::Studio => {
            let everyone = round_everyone(scene);
            let is_close_up = in_frame < everyone.w;
            let sphere = if is_close_up {
                focus.point.extend(in_frame)
            } else {
                everyone
            };
            // On a whole figure, a hand's shadow would otherwise be as sharp as a stain.
            (sphere, STUDIO_BLUR * (2.0 * sphere.w).clamp(1.0, 2.2))
        }
        Stage::Street => {
            let radius = in_frame.min(CLOSE_REACH);
            // Those between the camera and the subject are the largest in the picture.
            let centre = focus.point.move_towards(camera.eye, 0.25 * radius);
            (centre.extend(radius), STREET_BLUR)
        }
    };
    ShadowView::new(key, sphere, quality.close_shadow_size(), blur)
}

/// The map of the street ahead of the camera. In the studio only its sphere is used, to place the backdrop's light.
pub(super) fn wide(scene: &Scene, sun: Vec3, quality: Quality) -> ShadowView {
    let camera = &scene.camera;
    let sphere = match scene.stage {
        Stage::Studio => round_everyone(scene),
        Stage::Street => {
            let radius = quality.shadow_reach();
            let ahead = (camera.target - camera.eye)
                .with_y(0.0)
                .normalize_or(Vec3::Z);
            (camera.eye + 0.55 * radius * ahead)
                .with_y(0.5)
                .extend(radius)
        }
    };
    ShadowView {
        sphere,
        ..ShadowView::new(sun, sphere, quality.wide_shadow_size(), 0.0)
    }
}

fn round_everyone(scene: &Scene) -> Vec4 {
    let middles = || {
        scene
            .people
            .iter()
            .map(|person| person.transform.transform_point3(Vec3::Y))
    };
    let centre = middles().sum::<Vec3>() / scene.people.len().max(1) as f32;
    let spread = middles()
        .map(|middle| middle.distance(centre))
        .fold(0.0, f32::max);
    centre.extend(spread + PERSON_RADIUS)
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
