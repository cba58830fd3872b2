//! The renderer's parameters at each quality.

use crate::gl::Range;
use crate::scene::{MIRROR_REACH, Quality, Stage};

impl Quality {
    fn pick<T>(self, low: T, medium: T, high: T) -> T {
        match self {
            Self::Low => low,
            Self::Medium => medium,
            Self::High => high,
        }
    }

    pub(super) fn samples(self) -> i32 {
        self.pick(1, 4, 8)
    }

    /// Samples of the close shadow map for each pixel. With 0, people cast no mapped shadows.
    pub(super) fn shadow_taps(self, stage: Stage) -> u32 {
        match stage {
            Stage::Studio => self.pick(5, 12, 24),
            Stage::Street => self.pick(0, 8, 16),
        }
    }

    /// Without high range, each surface's shader applies the tone curve itself.
    pub(super) fn range(self) -> Range {
        self.pick(Range::Unit, Range::High, Range::High)
    }

    /// The most rows of pixels that occlusion is worked out for. `None` is no occlusion.
    pub(super) fn occlusion_lines(self) -> Option<u32> {
        self.pick(None, Some(900), Some(1440))
    }

    /// Samples for each pixel of occlusion at each of its two scales, and a third of those for the lens's blur.
    pub(super) fn filter_taps(self) -> u32 {
        self.pick(8, 10, 16)
    }

    pub(super) fn close_shadow_size(self) -> u32 {
        self.pick(768, 1536, 2048)
    }

    pub(super) fn wide_shadow_size(self) -> u32 {
        self.pick(0, 2048, 3072)
    }

    pub(super) fn lamp_shadow_size(self) -> u32 {
        self.pick(0, 768, 1024)
    }

    pub(super) fn scenery_shadow_size(self) -> u32 {
        self.pick(2048, 4096, 4096)
    }

    /// The radius in metres of the piece of street where people's shadows are mapped.
    pub(super) fn shadow_reach(self) -> f32 {
        self.pick(1.0, 11.0, 15.0)
    }

    /// Metres from the camera within which a mirror reflects the scene.
    pub(super) fn mirror_reach(self) -> f32 {
        self.pick(0.45, 1.0, 1.0) * MIRROR_REACH
    }

    /// The width in pixels under which a face of the scenery is skipped. Without multisampling it
    /// would only flicker.
    pub(super) fn thinnest_face(self) -> f32 {
        self.pick(0.9, 0.3, 0.15)
    }

    /// A person is shaded in full detail while a pixel spans at most this many metres on them.
    pub(super) fn near_pixel(self) -> f32 {
        self.pick(0.005, 0.007, 0.009)
    }
}
