//! Collision avoidance, in three stages: sampling velocities and scoring each by time to collision, braking for what is
//! still in the way, and sliding along whatever is touched.

use glam::Vec2;

use super::{Layout, Occupant};

/// Metres within which things are taken into account.
pub(super) const SIGHT: f32 = 4.5;
/// Collisions more than this many seconds away are ignored.
const HORIZON: f32 = 3.0;
/// Metres that people like to leave between themselves and anything else.
const PERSONAL_SPACE: f32 = 0.28;
/// The speed toward an obstacle is held to the gap over this many seconds. From 1.4 m/s that starts 0.28 m short of it.
pub(super) const BRAKING_SECONDS: f32 = 0.2;
/// Radians to either side of the wanted velocity at which candidates are sampled.
const SWERVES: [f32; 7] = [0.08, 0.18, 0.32, 0.5, 0.75, 1.1, 1.6];

/// The velocity nearest to `wanted` that keeps `walker` clear of `others` and of the houses.
///
/// `chosen` is the last choice; staying near it is favoured, which prevents oscillation.
pub(super) fn choose_velocity(
    walker: Occupant,
    wanted: Vec2,
    chosen: Vec2,
    others: &[Occupant],
    layout: &Layout,
) -> Vec2 {
    let pace = wanted.length();
    let mut best = (f32::INFINITY, wanted);
    let mut consider = |velocity: Vec2| {
        let detour = 0.5 * velocity.distance(wanted) + 0.35 * (pace - velocity.length());
        // Two who meet head on both prefer their right, and so do not mirror each other.
        let leftwards = 0.06 * velocity.perp_dot(wanted) / pace;
        let steering_cost = (detour + leftwards + 0.38 * velocity.distance(chosen)) / pace;
        if steering_cost < best.0 {
            let ahead = walker.centre + 0.8 * velocity;
            let past_wall = layout.confine(ahead, walker.radius).distance(ahead);
            let collisions: f32 = others
                .iter()
                .map(|other| collision_cost(Occupant { velocity, ..walker }, other))
                .sum();
            let cost = steering_cost + 2.0 * past_wall + collisions;
            if cost < best.0 {
                best = (cost, velocity);
            }
        }
    };
    consider(chosen);
    for share in [1.0, 0.75, 0.45] {
        consider(share * wanted);
        for swerve in SWERVES.map(Vec2::from_angle) {
            consider(share * swerve.rotate(wanted));
            consider(share * (swerve * Vec2::new(1.0, -1.0)).rotate(wanted));
        }
    }
    consider(Vec2::ZERO);
    best.1
}

/// The cost of passing `other` at `walker`'s velocity: higher the closer they will pass, and the sooner.
fn collision_cost(walker: Occupant, other: &Occupant) -> f32 {
    let apart = other.nearest(walker.centre + 0.5 * walker.velocity) - walker.centre;
    let closing = walker.velocity - other.velocity;
    let touching = walker.radius + other.radius;
    // Legs reach out further than shoulders, so nobody likes to walk close behind someone.
    let soon_apart = (apart - 0.7 * closing).length();
    let crowding = 0.5 * (1.0 - soon_apart / (touching + 0.55)).max(0.0);

    let approach = apart.dot(closing);
    let rate = closing.length_squared();
    if approach <= 0.0 || rate < 1e-6 {
        return crowding;
    }
    let nearest_at = approach / rate;
    let comfortable = touching + PERSONAL_SPACE;
    let inside = comfortable * comfortable - (apart - closing * nearest_at).length_squared();
    if inside <= 0.0 {
        return crowding;
    }
    let intrudes_at = (nearest_at - (inside / rate).sqrt()).max(0.0);
    let intrusion = |distance: f32| {
        let depth = ((comfortable - distance) / PERSONAL_SPACE).max(0.0);
        if depth < 1.0 {
            depth * depth
        } else {
            0.7 + 0.3 * depth
        }
    };
    let worsening =
        intrusion((apart - closing * nearest_at.min(HORIZON)).length()) - intrusion(apart.length());
    crowding + 1.1 * worsening * (1.0 - intrudes_at / HORIZON).max(0.0) / (0.5 + intrudes_at)
}

/// `velocity`, less whatever would close the gap to a wall or to any of `others` within [`BRAKING_SECONDS`]. The speed toward
/// an obstacle thus falls smoothly with the gap, while the speed along it is kept.
pub(super) fn brake(
    walker: Occupant,
    mut velocity: Vec2,
    others: &[Occupant],
    layout: &Layout,
) -> Vec2 {
    /// Metres short of touching at which people stop.
    const MARGIN: f32 = 0.01;
    // Braking for one obstacle can turn the velocity toward another, so the limits are applied up to three times.
    for _ in 0..3 {
        let before = velocity;
        for other in others {
            let apart = other.nearest(walker.centre) - walker.centre;
            let toward = apart.normalize_or_zero();
            let gap = (apart.length() - walker.radius - other.radius - MARGIN).max(0.0);
            velocity -= toward * (velocity.dot(toward) - gap / BRAKING_SECONDS).max(0.0);
        }
        let ahead = walker.centre + velocity * BRAKING_SECONDS;
        velocity += (layout.confine(ahead, walker.radius) - ahead) / BRAKING_SECONDS;
        if velocity == before {
            break;
        }
    }
    velocity
}

/// Where `walker` ends up on trying to move by `shift`: clear of the houses, and no deeper
/// into any of `others` than already.
pub(super) fn slide(walker: Occupant, shift: Vec2, others: &[Occupant], layout: &Layout) -> Vec2 {
    const ROUNDING: f32 = 2e-4;
    let allowed =
        |other: &Occupant| (walker.radius + other.radius).min(other.distance(walker.centre));
    let mut place = walker.centre + shift;
    for _ in 0..3 {
        for other in others {
            let nearest = other.nearest(place);
            let allowed = allowed(other);
            if nearest.distance(place) < allowed {
                place = nearest + (place - nearest).normalize_or_zero() * (allowed + ROUNDING);
            }
        }
        place = layout.confine(place, walker.radius);
        if others
            .iter()
            .all(|other| other.distance(place) >= allowed(other))
        {
            return place;
        }
    }
    walker.centre
}
