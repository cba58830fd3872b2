//! The finest scale of hair: wisps that leave a lock, and the halo of single coils round a mass.
//!
//! Both are so thinned that only the most opaque strands of their Dob map are left. A distant texture averages those
//! away, so they fade out before they can shimmer.

use std::f32::consts::PI;

use glam::Vec2;

use super::lock::{Ring, Sweep, axes};
use super::{Groom, HairPiece, jitter};
use crate::maths::{mix, smoothstep};
use crate::model::head::patch::{Patch, PatchPoint, share};
use crate::paint::LOCK_SLOTS;

/// Wisps are grown at this density of detail and over, which is about θ = π/12.
const LEAST_DENSITY: f32 = 0.78;
/// Millimetres. A shorter lock has no wisps.
const SHORTEST_LOCK: f32 = 110.0;

impl<'a> Groom<'a> {
    /// Adds the wisps of a flat lock. Each leaves it part of the way along, bows away from the head, and drifts aside.
    pub(super) fn strays(&self, sweep: Sweep<'a>, rings: &[Ring], pieces: &mut Vec<HairPiece<'a>>) {
        let lock = sweep.lock;
        let length = rings[rings.len() - 1].distance;
        if self.scalp.detail.density() < LEAST_DENSITY || length < SHORTEST_LOCK || rings.len() < 4
        {
            return;
        }
        // Hair that is drawn tight has no tip to fray, and fewer wisps that lie closer.
        let loose = if lock.fray.1 > 0.0 { 1.0 } else { 0.55 };
        let count = (lock.strays * loose + 0.5 + 0.5 * jitter(sweep.seed, 15)) as usize;
        let repeat = self.strands(&lock.strands).repeat;
        for wisp in 0..count {
            let draw = |which: usize| jitter(7 * sweep.seed + 1013 * wisp, which);
            let first = ((0.17 + 0.17 * draw(0)) * rings.len() as f32) as usize;
            let (start, run) = (rings[first].distance, length - rings[first].distance);
            let reach = loose * smoothstep(0.0, 260.0, run);
            let is_fine = draw(1) > 0.0;
            let (width, full) = if is_fine { (3.0, 0.66) } else { (8.0, 0.85) };
            let mut fullness = Vec::new();
            let patch = Patch::new(rings.len() - first, 2, |row, column| {
                let ring = rings[first + row];
                let (side, up) = axes(rings, first + row);
                let along = (ring.distance - start) / run.max(1.0);
                let bow = (PI * along * (0.8 + 0.25 * draw(2))).sin().max(0.0);
                let lift = 0.5 * lock.thickness * ring.width
                    + bow * (0.8 + reach * if is_fine { 2.6 + 2.2 * draw(3) } else { 2.0 });
                let aside = 0.3 * draw(4) * ring.width + 12.0 * reach * draw(5) * along * along;
                // It twists, so that it still shows where the hair is seen edge on.
                let across = (side + up * 0.8 * draw(6) * f32::from(is_fine)).normalize();
                let narrowing = mix(1.0, 0.45, along * along);
                fullness.push(full * smoothstep(-0.05, 0.2, along) * smoothstep(1.2, 0.8, along));
                PatchPoint {
                    position: ring.centre
                        + up * lift
                        + side * aside
                        + across * (column as f32 - 0.5) * width * narrowing,
                    normal: up,
                    uv: Vec2::new(
                        share((sweep.seed + wisp + 3) % LOCK_SLOTS, LOCK_SLOTS)
                            + (0.3 + 0.4 * column as f32) / LOCK_SLOTS as f32,
                        0.6 * ring.distance / repeat + draw(7),
                    ),
                    openness: sweep.openness * mix(0.85, 1.0, bow),
                }
            });
            pieces.push(HairPiece {
                is_wisp: true,
                patch,
                fullness,
                strands: &lock.strands,
                rig: sweep.rig,
            });
        }
    }

    /// Adds a mass, and near by one or two thinner copies of it that stand up to `halo` millimetres further out.
    pub(super) fn with_halo(
        &self,
        mass: HairPiece<'a>,
        halo: f32,
        pieces: &mut Vec<HairPiece<'a>>,
    ) {
        let detail = self.scalp.detail;
        let shells: &[(f32, f32)] = match detail.density() {
            _ if halo <= 0.0 || detail.is_far() => &[],
            LEAST_DENSITY.. => &[(0.5, 0.62), (1.0, 0.36)],
            _ => &[(0.7, 0.55)],
        };
        for &(out, full) in shells {
            let mut patch = mass.patch.clone();
            for (point, fullness) in patch.points.iter_mut().zip(&mass.fullness) {
                point.position += point.normal.normalize_or_zero() * halo * out * fullness.min(1.0);
                point.uv += out * Vec2::new(0.37, 0.61);
                point.openness = mix(point.openness, 1.0, 0.2 * out);
            }
            pieces.push(HairPiece {
                patch,
                fullness: mass
                    .fullness
                    .iter()
                    .map(|own| full * own.min(1.0))
                    .collect(),
                ..mass
            });
        }
        pieces.push(mass);
    }
}
