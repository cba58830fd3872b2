//! What each quality setting spends.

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

    /// With none, the people's shadow map is not drawn.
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

    /// The share of a pixel under which a face of the scenery is left out. With one sample it would only flicker.
    pub(super) fn thinnest_face(self) -> f32 {
        self.pick(0.9, 0.3, 0.15)
    }

    /// The metres that a pixel may span on someone who is still shaded in full detail.
    pub(super) fn near_pixel(self) -> f32 {
        self.pick(0.005, 0.007, 0.009)
    }
}
