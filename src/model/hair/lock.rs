//! One lock: an arch, or for a rope a circle, swept along a spine.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use crate::body::curve::smoothstep;
use crate::model::headgear::Scalp;
use crate::model::headgear::patch::{Patch, Point, share};
use crate::paint::{LOCK_SLOTS, hash};

/// A place along a lock.
#[derive(Clone, Copy)]
pub(super) struct Ring {
    pub centre: Vec3,
    /// Roughly the way that the lock's back faces.
    pub up: Vec3,
    pub width: f32,
    pub thickness: f32,
    /// 0 at the root, 1 at the tip.
    pub along: f32,
}

/// The `draw`th random number of a lock, from −1 to 1. It is the same at every θ and on every head.
pub(super) fn jitter(seed: usize, draw: usize) -> f32 {
    2.0 * hash((16 * seed + draw + 1000) as i32) - 1.0
}

/// Moves a spine out of the body. Each push carries on down the lock, so that it drapes and does not kink.
pub(super) fn drape(scalp: &Scalp, rings: &mut [Ring]) {
    let mut push = Vec3::ZERO;
    for ring in rings {
        push += scalp.push_clear(ring.centre + push);
        ring.centre += push;
        push *= 0.9;
    }
}

fn sweep(
    rings: &[Ring],
    sides: usize,
    seed: usize,
    point: impl Fn(&Ring, Vec3, Vec3, f32) -> Point,
) -> Patch {
    Patch::new(rings.len(), sides + 1, |row, column| {
        let (ring, around) = (&rings[row], share(column, sides));
        let tangent = rings[(row + 1).min(rings.len() - 1)].centre - rings[row.saturating_sub(1)].centre;
        let across = tangent.cross(ring.up).normalize_or_zero();
        let uv =
            Vec2::new(((seed % LOCK_SLOTS) as f32 + 0.02 + 0.96 * around) / LOCK_SLOTS as f32, ring.along);
        Point { uv, ..point(ring, across, across.cross(tangent).normalize_or_zero(), around) }
    })
}

/// A broad lock, open underneath. Its edges tuck down between its neighbours, and are dark there.
pub(super) fn lock(scalp: &Scalp, rings: &[Ring], seed: usize) -> Patch {
    let sides = if scalp.theta < PI / 20.0 { 4 } else { 2 + usize::from(scalp.theta < PI / 11.0) };
    sweep(rings, sides, seed, |ring, across, up, around| {
        let side = -(PI * around).cos();
        // The last term curves a wide lock round the head.
        let height = ring.thickness * (0.5 - 0.75 * side * side) - (side * ring.width).powi(2) / 700.0;
        Point {
            position: ring.centre + across * side * ring.width / 2.0 + up * height,
            normal: up + 0.62 * side * across,
            uv: Vec2::ZERO,
            openness: (1.0 - 0.3 * side.powi(4)) * (0.75 + 0.25 * smoothstep(0.0, 0.25, ring.along)),
        }
    })
}

/// A round lock, dark toward its root and underneath.
pub(super) fn rope(rings: &[Ring], sides: usize, seed: usize) -> Patch {
    sweep(rings, sides, seed, |ring, across, up, around| {
        let (side, under) = (TAU * around).sin_cos();
        let outward = across * side - up * under;
        Point {
            position: ring.centre + outward * ring.width / 2.0,
            normal: outward + 0.4 * ring.up.normalize_or_zero(),
            uv: Vec2::ZERO,
            openness: (0.85 - 0.15 * under) * (0.45 + 0.55 * smoothstep(0.0, 0.7, ring.along)),
        }
    })
}
