//! The renderer's parameters at each quality.

use crate::scene::{Quality, Stage};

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

    /// Samples of the people's shadow map for each pixel. With 0, that map is not drawn.
    pub(super) fn shadow_taps(self, stage: Stage) -> u32 {
        match stage {
            Stage::Studio => self.pick(5, 12, 24),
            Stage::Street => self.pick(0, 6, 12),
        }
    }

    pub(super) fn people_shadow_size(self) -> u32 {
        self.pick(768, 2048, 3072)
    }

    pub(super) fn scenery_shadow_size(self) -> u32 {
        self.pick(2048, 4096, 4096)
    }

    /// The radius in metres of the piece of street where people's shadows are mapped.
    pub(super) fn shadow_reach(self) -> f32 {
        self.pick(1.0, 11.0, 15.0)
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
