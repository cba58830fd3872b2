//! Turns a movement of a slider into its new value.

use flaneur_people::catalog::Slider;

use crate::ui::Slide;

/// A slider's new value: a whole number of notches from its initial value, so that it can always
/// return there.
pub(super) fn moved_slider(slider: &Slider, value: f32, slide: Slide) -> f32 {
    let steps = |value: f32| ((value - slider.initial) / slider.notch()).round();
    let steps = match slide {
        Slide::By(notches) => steps(value) + notches as f32,
        Slide::To(fraction) if fraction <= 0.0 || fraction >= 1.0 => {
            return fraction.clamp(0.0, 1.0);
        }
        Slide::To(fraction) => steps(fraction),
        Slide::Reset => return slider.initial,
    };
    // Rounding keeps saved values as short as the table's.
    (((slider.initial + steps * slider.notch()) * 1e4).round() / 1e4).clamp(0.0, 1.0)
}
