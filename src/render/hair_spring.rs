//! Hair that has just lost its hat starts flat, and springs back. `shaders/person.vert` does the flattening.

use std::collections::HashMap;

use crate::scene::PersonId;

/// The spring's rates of decay and of swing, a second.
const DECAY: f32 = 4.5;
const SWING: f32 = 9.0;
/// Seconds after which it is at rest.
const SETTLED: f32 = 1.2;

/// For those who wear a hat or lately did, the seconds since they last had it on.
#[derive(Default)]
pub(super) struct HairSprings(HashMap<PersonId, Option<f32>>);

impl HairSprings {
    /// Lets some seconds pass for the people in a scene, each with whether they have a hat on.
    pub(super) fn step(&mut self, people: impl Iterator<Item = (PersonId, bool)>, seconds: f32) {
        let state = |(id, has_hat): (PersonId, bool)| {
            if has_hat {
                return Some((id, None));
            }
            let since = self.0.get(&id)?.unwrap_or_default() + seconds;
            // A still picture that finds the hat gone shows the hair at rest.
            (since > 0.0 && since < SETTLED).then_some((id, Some(since)))
        };
        self.0 = people.filter_map(state).collect();
    }

    /// 1 for hair that lies on the scalp, 0 for its own shape, and a little under 0 as it overshoots.
    pub(super) fn flatness(&self, id: PersonId) -> f32 {
        let since = self.0.get(&id).copied().flatten();
        since.map_or(0.0, |since| (-DECAY * since).exp() * (SWING * since).cos())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_hair_that_has_lost_a_hat_is_flat_and_it_overshoots_and_settles() {
        let (hatted, bare) = (PersonId(1), PersonId(2));
        let mut springs = HairSprings::default();
        springs.step([(hatted, true), (bare, false)].into_iter(), 0.02);
        assert_eq!(springs.flatness(hatted), 0.0);
        let path: Vec<f32> = (0..70)
            .map(|_| {
                springs.step([(hatted, false), (bare, false)].into_iter(), 0.02);
                assert_eq!(springs.flatness(bare), 0.0);
                springs.flatness(hatted)
            })
            .collect();
        assert!(path[0] > 0.8 && path.iter().any(|&flatness| flatness < -0.1));
        assert!(path[69] == 0.0 && springs.0.is_empty());
        springs.step([(hatted, true)].into_iter(), 0.02);
        springs.step([(hatted, false)].into_iter(), 0.0);
        assert_eq!(springs.flatness(hatted), 0.0);
    }
}
