//! Chooses the lamps that cast shadows at night. The rest light the street through the ground map alone.

use flaneur_people::maths::smoothstep;
use glam::{Mat4, Vec3, Vec3Swizzles};

use crate::scenery::Lamp;

/// How many lamps have a shadow map at once.
pub(super) const SHADOWED: usize = 3;
/// A light that is lower or weaker than this, such as a shop's window or a string of bulbs, has no one source.
const LEAST_HEIGHT: f32 = 2.5;
const LEAST_STRENGTH: f32 = 0.5;
/// A lamp's shadows fade over this many metres of the subject's walk, before another lamp takes its map.
const HANDOVER: f32 = 2.0;
/// Metres under a lamp that its own lantern fills.
const LANTERN: f32 = 0.5;

pub(super) struct LampShadow {
    pub position: Vec3,
    /// The part of the lamp's strength that its shadows take away.
    pub strength: f32,
    /// Looks straight down, over all the ground that the lamp lights.
    pub view_projection: Mat4,
}

/// The lamps nearest to a place.
pub(super) fn nearest(lamps: &[Lamp], place: Vec3) -> Vec<LampShadow> {
    let distance = |lamp: &Lamp| lamp.position.xz().distance(place.xz());
    let mut lamps: Vec<&Lamp> = lamps
        .iter()
        .filter(|lamp| lamp.position.y >= LEAST_HEIGHT && lamp.strength >= LEAST_STRENGTH)
        .collect();
    lamps.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    let next = lamps.get(SHADOWED).map_or(f32::MAX, |lamp| distance(lamp));
    let shadow = |lamp: &Lamp| LampShadow {
        position: lamp.position,
        strength: lamp.strength * smoothstep(0.0, HANDOVER, next - distance(lamp)),
        view_projection: Mat4::perspective_rh_gl(
            2.0 * Lamp::THROW.atan(),
            1.0,
            LANTERN,
            lamp.position.y + 0.5,
        ) * Mat4::look_to_rh(lamp.position, Vec3::NEG_Y, Vec3::Z),
    };
    lamps.into_iter().take(SHADOWED).map(shadow).collect()
}

#[cfg(test)]
mod tests {
    use glam::vec3;

    use super::*;

    #[test]
    fn no_shadow_comes_or_goes_at_once_on_a_walk_down_a_row_of_lamps() {
        let row = [0.0, 9.0, 18.0, 27.0, 36.0, 45.0].map(|z| Lamp {
            position: vec3(0.0, 3.4, z),
            strength: 1.0,
        });
        let strengths = |step: u16| {
            let chosen = nearest(&row, vec3(2.0, 1.6, 0.05 * f32::from(step)));
            row.map(|lamp| {
                let own = chosen
                    .iter()
                    .find(|shadow| shadow.position == lamp.position);
                own.map_or(0.0, |shadow| shadow.strength)
            })
        };
        assert_eq!(strengths(0), [1.0, 1.0, 1.0, 0.0, 0.0, 0.0]);
        assert_eq!(strengths(900), [0.0, 0.0, 0.0, 1.0, 1.0, 1.0]);
        for step in 0..900 {
            let mut pairs = strengths(step).into_iter().zip(strengths(step + 1));
            assert!(pairs.all(|(before, after)| (before - after).abs() < 0.1));
        }
    }
}
