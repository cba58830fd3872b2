//! Dials: the named numbers, such as `fat`, that morph targets change and that shapes depend on.

use std::collections::BTreeMap;

use fnv::FnvHashMap;

use crate::catalog::{Dialled, Shapes};

/// The sum of a person's weighted morph targets: `fat`, `leg_length`, `nose_w` and so on.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dials(FnvHashMap<String, f32>);

impl Dials {
    /// Adds up weighted morph targets. Targets that the content lacks change nothing.
    pub fn new(shapes: &Shapes, weights: &BTreeMap<String, f32>) -> Self {
        let mut dials = FnvHashMap::with_capacity_and_hasher(2 * weights.len(), Default::default());
        dials.extend(shapes.anatomy.resting_dials.clone());
        for (target, weight) in weights {
            for (dial, change) in shapes.morph(target).into_iter().flatten() {
                match dials.get_mut(dial) {
                    Some(sum) => *sum += weight * change,
                    None => _ = dials.insert(dial.clone(), weight * change + 0.0),
                }
            }
        }
        Self(dials)
    }

    /// A dial's value; 0 if nothing sets it.
    pub fn get(&self, name: &str) -> f32 {
        self.0.get(name).copied().unwrap_or_default()
    }

    /// 0 for a man, 1 for a woman, and anything between.
    pub fn female(&self) -> f32 {
        (0.5 + 0.5 * self.get("sex")).clamp(0.0, 1.0)
    }

    /// Evaluates, for this person, a table's value that depends on sex and dials.
    pub(crate) fn read<T>(&self, figure: &Dialled<T>) -> T
    where
        T: Copy + Default + std::ops::Add<Output = T> + std::ops::Mul<f32, Output = T>,
    {
        figure.at(self.female(), |name| self.get(name))
    }
}
