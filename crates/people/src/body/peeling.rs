//! Taking layers off a body, for the inspector.

use super::Dials;

/// Removes from a chain's heightmaps each layer whose dial, such as `without_fat`, is above 0.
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
