//! Steers the player for a script's `approach` command, since a script cannot know where things
//! are.

use glam::{Vec2, Vec3Swizzles};

use super::StreetScreen;
use super::walk::Interaction;
use crate::action::Goal;
use crate::content::FurnitureKind;
use crate::street::Street;

impl StreetScreen {
    /// The left stick's deflection toward a goal; `None` once Interact would act on it.
    pub(in crate::screens) fn stick_toward(
        &self,
        goal: Goal,
    ) -> Result<Option<Vec2>, &'static str> {
        let walkers = self.street.walkers();
        let layout = self.street.layout();
        let here = self.street.player().place();
        let interaction = self.interaction().map(|(interaction, _)| interaction);
        let landmark = |kind: FurnitureKind, wanted: Interaction| -> Result<_, &'static str> {
            let piece = layout.landmark(kind).ok_or("the square has none")?;
            let is_before = (here - piece.place).dot(piece.facing) > 0.9;
            let front = piece.occupant().half_size.min_element();
            Ok((
                piece.before(0.0, front + if is_before { 0.7 } else { 2.0 }),
                interaction == Some(wanted),
            ))
        };
        let suits = |index: usize| match goal {
            Goal::Hat => {
                walkers[index].has_hat()
                    && self
                        .objection(self.people.catalog(), [Street::PLAYER, index])
                        .is_none()
            }
            Goal::Lead => self
                .day
                .as_ref()
                .is_some_and(|day| day.hunt.chain.first() == Some(&index)),
            Goal::Errand => self
                .day
                .as_ref()
                .and_then(|day| day.hunt.errand())
                .is_some_and(|errand| errand.to == index),
            Goal::Sought => self
                .search
                .as_ref()
                .is_some_and(|search| search.sought == index),
            _ => self
                .search
                .as_ref()
                .is_none_or(|search| search.may_guess(index)),
        };
        let nearest = |places: &mut dyn Iterator<Item = Vec2>| {
            places.min_by(|a, b| a.distance(here).total_cmp(&b.distance(here)))
        };
        let (place, is_there) = match goal {
            Goal::Stall => landmark(FurnitureKind::Stall, Interaction::Stall)?,
            Goal::Mirror => landmark(FurnitureKind::Mirror, Interaction::Mirror)?,
            Goal::Seat => (
                nearest(&mut self.street.free_seats()).ok_or("no free seat faces the player")?,
                interaction == Some(Interaction::Seat),
            ),
            Goal::Stranger | Goal::Hat | Goal::Sought | Goal::Lead | Goal::Errand => {
                let mut places = (1..walkers.len())
                    .filter(|&index| suits(index))
                    .map(|index| walkers[index].place());
                let is_there = matches!(interaction, Some(Interaction::Swap(index) | Interaction::Guess(index)) if suits(index));
                (
                    nearest(&mut places).ok_or("there is nobody of the sort")?,
                    is_there,
                )
            }
        };
        let way = self.street.way_to(place);
        let ahead = self.chase.orbit.forward().xz().normalize_or(Vec2::Y);
        Ok((!is_there).then(|| Vec2::new(way.dot(ahead.perp()), way.dot(ahead))))
    }
}
