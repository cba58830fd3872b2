//! Collision avoidance, in three stages: sampling velocities and scoring each by time to collision, braking for what is
//! still in the way, and sliding along whatever is touched.

use std::sync::LazyLock;

use glam::Vec2;
use wide::f32x4;

use super::{Layout, Occupant};

/// Metres within which things are taken into account: near the player, and further off.
pub(super) const SIGHT: f32 = 4.5;
pub(super) const DISTANT_SIGHT: f32 = 3.2;
/// Collisions more than this many seconds away are ignored.
const HORIZON: f32 = 3.0;
/// Metres that people like to leave between themselves and anything else.
const PERSONAL_SPACE: f32 = 0.28;
/// The speed toward an obstacle is held to the gap over this many seconds. From 1.4 m/s that starts 0.28 m short of it.
pub(super) const BRAKING_SECONDS: f32 = 0.2;
/// Candidates are sampled at these radians to either side of the wanted velocity.
const SWERVES: [f32; 7] = [0.08, 0.18, 0.32, 0.5, 0.75, 1.1, 1.6];
static TURNS: LazyLock<[Vec2; SWERVES.len()]> = LazyLock::new(|| SWERVES.map(Vec2::from_angle));

/// Four others, as one walker sees them, for SIMD. Only exact operations are used, so every processor gives the same bits.
struct FourOthers {
    /// Along x and z: their boxes' corners from the walker's centre, and their velocities.
    low: [f32x4; 2],
    high: [f32x4; 2],
    velocity: [f32x4; 2],
    /// The metres between centres at which the two touch.
    touching: f32x4,
}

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
    let others: Vec<FourOthers> = others
        .chunks(4)
        .map(|four| FourOthers::new(walker, four))
        .collect();
    let mut best = (f32::INFINITY, wanted);
    let mut consider = |velocity: Vec2| {
        let detour = 0.5 * velocity.distance(wanted) + 0.35 * (pace - velocity.length());
        // Two who meet head on both prefer their right, and so do not mirror each other.
        let leftwards = 0.06 * velocity.perp_dot(wanted) / pace;
        let steering_cost = (detour + leftwards + 0.38 * velocity.distance(chosen)) / pace;
        if steering_cost < best.0 {
            let ahead = walker.centre + 0.8 * velocity;
            let past_wall = layout.confine(ahead, walker.radius).distance(ahead);
            let collisions = others
                .iter()
                .fold(f32x4::ZERO, |sum, four| sum + four.cost(velocity));
            let cost = steering_cost + 2.0 * past_wall + collisions.to_array().iter().sum::<f32>();
            if cost < best.0 {
                best = (cost, velocity);
            }
        }
    };
    consider(chosen);
    for share in [1.0, 0.75, 0.45] {
        consider(share * wanted);
        for swerve in *TURNS {
            consider(share * swerve.rotate(wanted));
            consider(share * (swerve * Vec2::new(1.0, -1.0)).rotate(wanted));
        }
    }
    consider(Vec2::ZERO);
    best.1
}

impl FourOthers {
    /// If there are fewer, the rest are too far away to cost anything.
    fn new(walker: Occupant, others: &[Occupant]) -> Self {
        const FAR_AWAY: f32 = 1000.0;
        let lanes = |absent: f32, field: &dyn Fn(&Occupant) -> f32| {
            f32x4::from(std::array::from_fn::<_, 4, _>(|lane| {
                others.get(lane).map_or(absent, field)
            }))
        };
        let corner = |axis: usize, sign: f32| {
            lanes(FAR_AWAY, &|other| {
                other.centre[axis] + sign * other.half_size[axis] - walker.centre[axis]
            })
        };
        Self {
            low: [corner(0, -1.0), corner(1, -1.0)],
            high: [corner(0, 1.0), corner(1, 1.0)],
            velocity: [
                lanes(0.0, &|other| other.velocity.x),
                lanes(0.0, &|other| other.velocity.y),
            ],
            touching: lanes(0.0, &|other| walker.radius + other.radius),
        }
    }

    /// The cost of passing each at a velocity: higher the closer they will pass, and the sooner.
    fn cost(&self, velocity: Vec2) -> f32x4 {
        let (zero, one) = (f32x4::ZERO, f32x4::ONE);
        let nearest = |axis: usize| {
            f32x4::splat(0.5 * velocity[axis])
                .fast_max(self.low[axis])
                .fast_min(self.high[axis])
        };
        let apart = [nearest(0), nearest(1)];
        let closing = [velocity.x - self.velocity[0], velocity.y - self.velocity[1]];
        let squared_gap = |seconds: f32x4| {
            let [x, z] = [
                apart[0] - closing[0] * seconds,
                apart[1] - closing[1] * seconds,
            ];
            x * x + z * z
        };
        // Legs reach out further than shoulders, so nobody likes to walk close behind someone.
        let soon_apart = squared_gap(f32x4::splat(0.7)).sqrt();
        let crowding = 0.5 * (one - soon_apart / (self.touching + 0.55)).fast_max(zero);

        let approach = apart[0] * closing[0] + apart[1] * closing[1];
        let rate = (closing[0] * closing[0] + closing[1] * closing[1]).fast_max(f32x4::splat(1e-6));
        let nearest_at = approach / rate;
        let comfortable = self.touching + PERSONAL_SPACE;
        let inside = comfortable * comfortable - squared_gap(nearest_at);
        let will_intrude = approach.fast_min(inside).simd_gt(zero);
        if will_intrude.none() {
            return crowding;
        }
        let intrudes_at = (nearest_at - (inside.fast_max(zero) / rate).sqrt()).fast_max(zero);
        let intrusion = |seconds: f32x4| {
            let depth = ((comfortable - squared_gap(seconds).sqrt()) * PERSONAL_SPACE.recip())
                .fast_max(zero);
            (depth * depth).fast_min(0.7 + 0.3 * depth)
        };
        let worsening = intrusion(nearest_at.fast_min(f32x4::splat(HORIZON))) - intrusion(zero);
        let urgency = (one - intrudes_at * HORIZON.recip()).fast_max(zero) / (0.5 + intrudes_at);
        crowding + (will_intrude & (1.1 * worsening * urgency))
    }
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

/// Where a player ends up who has walked squarely into a person or a post, and so slid only to `slid`: a step round them.
pub(super) fn edge_past(
    walker: Occupant,
    shift: Vec2,
    slid: Vec2,
    others: &[Occupant],
    layout: &Layout,
) -> Vec2 {
    let is_in_the_way = |other: &&Occupant| {
        other.half_size == Vec2::ZERO
            && other.distance(walker.centre + shift) < walker.radius + other.radius
    };
    let is_held = slid.distance(walker.centre) < 0.7 * shift.length();
    let Some(other) = others.iter().find(is_in_the_way).filter(|_| is_held) else {
        return slid;
    };
    let round = (other.centre - walker.centre).normalize_or_zero().perp() * shift.length();
    slide(walker, round * round.dot(shift).signum(), others, layout)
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
