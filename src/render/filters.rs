//! Passes over a whole picture: occlusion before it is lit, and afterwards the lens's blur, bloom and the tone curve.

use glam::{Mat4, UVec2, Vec2, Vec4};

use super::Renderer;
use super::frame::Uniforms;
use super::picture::{Layer, OcclusionLayers, Picture};
use super::programs::{Filter, Program};
use crate::gl::{Clear, Target, Texture};
use crate::scene::{Quality, Scene, Stage};

/// The largest radius of blur, as a share of the picture's height.
const MOST_BLUR: f32 = 0.018;
/// A blur of under this many pixels is not worth its passes.
const LEAST_BLUR: f32 = 1.0;

/// What the filters know of the camera. Laid out for `shaders/filters/filter.glsl`.
#[derive(Clone, Copy)]
pub(super) struct Lens {
    /// The tangents of half the view's width and height, and the camera's shift.
    shape: Vec4,
    /// The depth in metres that is sharp.
    focus: f32,
    /// The radius of the blur on the horizon, as a share of the picture's height.
    blur: f32,
    /// How strong the bloom is, from 0 to 1.
    bloom: f32,
}

impl Lens {
    /// `lamps` is how far the street's lamps are lit, from 0 to 1.
    pub(super) fn new(scene: &Scene, size: UVec2, quality: Quality, lamps: f32) -> Self {
        let Scene { camera, focus, .. } = scene;
        let tangent = (0.5 * camera.fov_y).tan();
        let ahead = (camera.target - camera.eye).normalize_or_zero();
        let depth = ahead.dot(focus.point - camera.eye).max(0.2);
        let blur = focus.aperture / (4.0 * depth * tangent);
        let has_effects = quality != Quality::Low;
        let blurs = (has_effects || focus.is_chosen) && blur * size.y as f32 >= LEAST_BLUR;
        Self {
            shape: (size.as_vec2() / size.y as f32 * tangent, camera.shift).into(),
            focus: depth,
            blur: blur * f32::from(blurs),
            bloom: lamps * f32::from(has_effects && scene.stage == Stage::Street),
        }
    }
}

impl Renderer {
    /// Turns the depth of what is near into its occlusion.
    pub(super) fn occlude(&self, layers: &OcclusionLayers, lens: Lens) {
        self.filter_into(&layers.noisy, Filter::Occlusion, lens, &[&layers.depth]);
        self.filter_into(
            &layers.smooth,
            Filter::Smooth,
            lens,
            &[&layers.noisy.texture],
        );
    }

    /// Finishes a picture into a target, `corner` pixels from its lower left.
    pub(super) fn develop(&self, picture: &Picture, lens: Lens, target: &Target, corner: UVec2) {
        let mut inputs = [
            &picture.colour,
            &picture.depth,
            &self.no_detail,
            &self.no_detail,
        ];
        let has_lens = lens.blur > 0.0 || lens.bloom > 0.0;
        if has_lens {
            let [half, blurred] = picture.halves();
            picture.target.resolve_depth();
            self.filter_into(half, Filter::Halve, lens, &inputs);
            if lens.blur > 0.0 {
                self.filter_into(blurred, Filter::Defocus, lens, &[&half.texture]);
                inputs[2] = &blurred.texture;
                self.lap("depth_of_field");
            }
            if lens.bloom > 0.0 {
                inputs[3] = self.bloom(&half.texture, picture.glow(), lens);
                self.lap("bloom");
            }
        }
        target.begin(Clear::Nothing);
        self.gpu.set_viewport(corner, picture.size());
        self.filter(Filter::Develop { has_lens }, lens, &inputs);
        self.lap("developing");
    }

    /// Shrinks the bright parts of a picture level by level, and adds the levels up again.
    fn bloom<'a>(&self, picture: &'a Texture, levels: &'a [[Layer; 2]], lens: Lens) -> &'a Texture {
        let mut last = picture;
        for (index, [shrunk, _]) in levels.iter().enumerate() {
            let shrink = Filter::Shrink {
                is_first: index == 0,
            };
            self.filter_into(shrunk, shrink, lens, &[last]);
            last = &shrunk.texture;
        }
        for [shrunk, summed] in levels.iter().rev().skip(1) {
            self.filter_into(summed, Filter::Spread, lens, &[last, &shrunk.texture]);
            last = &summed.texture;
        }
        last
    }

    fn filter_into(&self, layer: &Layer, filter: Filter, lens: Lens, inputs: &[&Texture]) {
        layer.target.begin(Clear::Nothing);
        self.filter(filter, lens, inputs);
    }

    fn filter(&self, filter: Filter, lens: Lens, inputs: &[&Texture]) {
        let mut uniforms = Uniforms::seen_by(Mat4::IDENTITY);
        uniforms.material[0][..3].copy_from_slice(&[
            lens.shape,
            Vec4::new(lens.focus, lens.blur, MOST_BLUR, lens.bloom),
            (inputs[0].size().as_vec2().recip(), Vec2::ZERO).into(),
        ]);
        let pipeline = self.programs.apply(Stage::Studio, Program::Filter(filter));
        pipeline.bind(&self.quad.0, &self.quad.1, inputs);
        pipeline.draw(uniforms.floats(), 0..2);
    }
}
