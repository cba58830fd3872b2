//! Hair that is tied at the back: locks wound over a ball, or ringing a tail. Far away only the core is left.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec4};

use super::lock::{self, Ring, jitter};
use crate::body::curve::{Curve, smoothstep};
use crate::catalog::hair::Gathered;
use crate::model::headgear::patch::{Patch, share};
use crate::model::headgear::{Scalp, direction};

/// The middle of a lock's slot, for a core that is all one tone.
const PLAIN: Vec2 = Vec2::new(0.03, 0.5);
/// The share of a tail's path at which it is tied.
const TIE: f32 = 0.11;

pub(super) fn grow(
    gathered: &Gathered,
    scalp: &Scalp,
    elevation: f32,
    under_hat: bool,
    hair: &mut Vec<Patch>,
    ties: &mut Vec<Patch>,
) {
    let axis = direction(180.0, elevation);
    let locks = |count: usize| 0..if scalp.is_far() { 0 } else { count };
    match *gathered {
        Gathered::Bun { lift, radius, locks: count, turn, width } => {
            let (centre, across) = (scalp.place(axis, lift), [Vec3::X, axis.cross(Vec3::X)]);
            let core = radius * if scalp.is_far() { 1.1 } else { 0.88 };
            hair.push(Patch::ball(
                centre,
                [across[0] * core, across[1] * core, 0.8 * axis * core],
                scalp.steps(8, 6),
                PLAIN,
            ));
            let segments = scalp.steps(10, 4);
            hair.extend(locks(count).map(|index| {
                let ring = |step: usize| {
                    let along = share(step, segments);
                    let (side, top) = (TAU * share(index, count) + turn * along).sin_cos();
                    let (high, level) = (2.5 * along - 1.0).sin_cos();
                    let up = (across[0] * side + across[1] * top) * level + 0.8 * axis * high;
                    let width = width * (0.25 + 0.75 * level);
                    let centre = centre + up * (radius + 2.0 * (index % 2) as f32);
                    Ring { centre, up, width, thickness: 0.3 * width, along }
                };
                lock::lock(scalp, &Vec::from_iter((0..=segments).map(ring)), index)
            }));
        }
        Gathered::Tail { locks: count, turn, ref path, ref path_under_hat } => {
            let root = scalp.place(axis, 0.0).extend(0.0);
            let path =
                Curve::even(if under_hat { path_under_hat } else { path }.iter().map(|&point| root + point));
            let segments = scalp.steps(14, 4);
            let spine = |length: f32| {
                let mut rings =
                    Vec::from_iter((0..=segments).map(|step| on_path(&path, length, share(step, segments))));
                lock::drape(scalp, &mut rings);
                rings
            };
            let mut core = spine(0.92);
            for ring in &mut core {
                ring.width *=
                    if scalp.is_far() { 2.3 } else { 1.6 } * (1.0 - 0.95 * smoothstep(0.6, 1.0, ring.along));
            }
            hair.push(lock::rope(&core, 5, 0));
            hair.extend(locks(count).map(|index| {
                let mut rings = spine(0.88 + 0.12 * jitter(index, 0));
                for ring in &mut rings {
                    let (side, top) = (TAU * share(index, count) + turn * ring.along).sin_cos();
                    let spent = (ring.along - 0.55).max(0.0) / 0.45;
                    ring.up = Vec3::X * side + ring.up * top;
                    ring.centre +=
                        ring.up * ring.width * (0.9 + 0.12 * jitter(index, 1)) * (1.0 - 0.35 * spent);
                    ring.width = (1.25 * ring.width + 3.0) * (1.0 - 0.97 * spent * spent);
                    ring.thickness = 0.36 * ring.width;
                }
                lock::lock(scalp, &rings, index)
            }));
            let Ring { centre, up, width, .. } = on_path(&path, 1.0, TIE);
            let axes = [Vec3::X * (width + 5.0), up * (width + 5.0), 7.0 * up.cross(Vec3::X)];
            ties.extend(locks(1).map(|_| Patch::ball(centre, axes, scalp.steps(10, 6), PLAIN)));
        }
    }
}

/// A ring on a tail's axis, with the tail's radius for its width.
fn on_path(path: &Curve<Vec4>, length: f32, along: f32) -> Ring {
    let at = |offset: f32| path.at(along * length + offset);
    let up = Vec3::X.cross((at(0.01) - at(-0.01)).truncate()).normalize_or(Vec3::Y);
    Ring { centre: at(0.0).truncate(), up, width: at(0.0).w, thickness: 0.0, along }
}
