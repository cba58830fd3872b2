//! Which gesture one person makes on an occasion.

use std::sync::Arc;

use super::Actor;
use crate::catalog::{Gesture, Gestures, Occasion, Side, WristOrigin};
use crate::motion::Aid;

impl Actor {
    /// One of the gestures for an occasion that suit this person's age, build, mood and equipment: the `choice`th, modulo
    /// their number.
    pub fn choose<'a>(
        &self,
        gestures: &'a Gestures,
        occasion: Occasion,
        choice: usize,
    ) -> Option<&'a Arc<Gesture>> {
        let suits = |gesture: &Gesture| {
            self.gait().style.is_suited(&gesture.suits) && self.can_make(gesture)
        };
        let is_at_hand = |gesture: &Gesture| {
            self.equipment
                .with_clothes
                .iter()
                .any(|own| std::ptr::eq(&**own, gesture))
                && Side::BOTH
                    .into_iter()
                    .all(|side| gesture.arm(side).is_none() || self.equipment.is_free(side))
        };
        let with_clothes = gestures.choose(occasion, choice / 3, |gesture| {
            is_at_hand(gesture) && suits(gesture)
        });
        with_clothes
            .filter(|_| !choice.is_multiple_of(3))
            .or_else(|| {
                gestures.choose(occasion, choice, |gesture| {
                    gesture.wearing.is_empty() && suits(gesture)
                })
            })
    }

    /// A gesture of two hands that touch the body or each other needs both, and one in a wheelchair cannot rest on the legs
    /// or the hips.
    fn can_make(&self, gesture: &Gesture) -> bool {
        let arms = || Side::BOTH.into_iter().filter_map(|side| gesture.arm(side));
        let free = Side::BOTH
            .into_iter()
            .filter(|&side| self.equipment.is_free(side))
            .count();
        let has_hands = arms().count() <= free
            || arms().all(|arm| {
                !matches!(
                    arm.from,
                    WristOrigin::Head
                        | WristOrigin::Brim
                        | WristOrigin::Chest
                        | WristOrigin::Hips
                        | WristOrigin::Knee
                )
            });
        let is_low = arms().any(|arm| matches!(arm.from, WristOrigin::Hips | WristOrigin::Knee));
        has_hands && !(is_low && self.equipment.aid() == Some(Aid::Wheelchair))
    }
}
