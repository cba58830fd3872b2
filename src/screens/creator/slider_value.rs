//! Turns a movement of a slider into its new value.

use flaneur_people::catalog::Slider;

use crate::ui::Slide;

/// A slider's new value: a whole number of steps from where it starts, so that it can always get back there.
pub(super) fn moved_slider(slider: &Slider, value: f32, slide: Slide) -> f32 {
    let steps = |value: f32| ((value - slider.initial) / slider.notch()).round();
    let steps = match slide {
        Slide::By(notches) => steps(value) + notches as f32,
        Slide::To(share) if share <= 0.0 || share >= 1.0 => return share.clamp(0.0, 1.0),
        Slide::To(share) => steps(share),
        Slide::Reset => return slider.initial,
    };
    // Rounding keeps saved values as short as the table's.
    (((slider.initial + steps * slider.notch()) * 1e4).round() / 1e4).clamp(0.0, 1.0)
}
