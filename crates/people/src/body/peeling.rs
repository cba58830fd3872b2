//! Taking layers off a body, for the inspector.

use super::Dials;

/// Takes out of a chain's maps each layer whose `without_` dial is turned.
pub(super) fn peel(dials: &Dials, [base, bone, muscle, blurred, loose, balls]: [&mut [f32]; 6]) {
    let mut remove = |layer: &mut [f32], dial: &str, is_in_base: bool| {
        if dials.get(dial) > 0.0 {
            let sum = if is_in_base {
                &mut *base
            } else {
                &mut *blurred
            };
            sum.iter_mut()
                .zip(layer)
                .for_each(|(sum, height)| *sum -= std::mem::take(height));
        }
    };
    remove(bone, "without_bone", false);
    remove(muscle, "without_muscle", false);
    remove(loose, "without_fat", true);
    remove(balls, "without_fat", true);
}
