//! One lock: a flat arch, a rope or a plait swept along a path, with more cross-sections where it bends or
//! tapers.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use super::path::{Path, index_of};
use super::rig::HairRig;
use super::{Groom, HairPiece, jitter};
use crate::catalog::hair::{Lock, LockSection, StrandLayout};
use crate::maths::{mix, smoothstep};
use crate::model::hat::FittedHat;
use crate::model::head::patch::{Patch, PatchPoint, share};
use crate::paint::LOCK_SLOTS;

/// At θ = π/16 there is a ring for so many millimetres, and another for so many radians of bend.
const STEP: f32 = 70.0;
const BEND: f32 = 0.36;
/// How far a lock's normals are turned toward those of the whole head of hair, so that it is lit as one volume and not
/// as many tubes.
const ONE_VOLUME: f32 = 0.55;
/// A plait repeats after this many of its widths.
const PLAIT_REPEAT: f32 = 2.3;

/// How one lock of many is swept.
#[derive(Clone, Copy)]
pub(super) struct Sweep<'a> {
    pub lock: &'a Lock,
    pub seed: usize,
    pub rig: HairRig,
    /// 1 on the outside of the hair.
    pub openness: f32,
}

/// A cross-section.
#[derive(Clone, Copy)]
pub(super) struct Ring {
    pub centre: Vec3,
    up: Vec3,
    pub width: f32,
    /// From the root.
    pub distance: f32,
    /// 1, or less where a strand of a plait passes under another.
    openness: f32,
}

impl Sweep<'_> {
    /// A coil's millimetres for each turn, below 0 if it is left-handed; and its turns at the root.
    fn helix(&self) -> (f32, f32) {
        let pitch = self.lock.coil.1 * (1.0 + 0.24 * jitter(self.seed, 14));
        (
            pitch * jitter(self.seed, 10).signum(),
            0.5 * jitter(self.seed, 9),
        )
    }

    /// The fractional indices of a path at which to put rings. Each span gets a cost from its length, bend,
    /// taper and waves, and rings divide the total evenly.
    fn ring_indices(
        &self,
        path: &Path,
        distances: &[f32],
        detail: f32,
        hat: Option<&FittedHat>,
    ) -> Vec<f32> {
        let lock = self.lock;
        let length = distances[distances.len() - 1];
        let turns = |(size, length): (f32, f32)| if size > 0.0 { length.recip() } else { 0.0 };
        let plaiting = if lock.form == LockSection::Plait {
            12.0 / (PLAIT_REPEAT * lock.width)
        } else {
            0.0
        };
        let wound = (if lock.form == LockSection::Rope {
            5.0
        } else {
            7.0
        } * turns(lock.wave))
        .max(lock.rings_a_turn() * turns(lock.coil));
        let heading =
            |span: usize| (path.0[span + 1].centre - path.0[span].centre).normalize_or_zero();
        let mut costs = vec![0.0];
        for span in 0..path.0.len() - 1 {
            let from = distances[span];
            let to = distances[span + 1];
            let bend = heading(span.saturating_sub(1))
                .distance(heading((span + 1).min(path.0.len() - 2)))
                / 2.0;
            let within = |start: f32, end: f32| {
                (to.min(end) - from.max(start)).max(0.0) / (end - start).max(1.0)
            };
            let ends = 0.8 * within(0.0, 16.0)
                + 1.6 * within(length - lock.taper.min(0.6 * length), length);
            let winding = (wound * smoothstep(0.0, 0.5 * lock.calm + 1.0, to)).max(plaiting);
            let cost = ((to - from) / STEP + bend / BEND + ends).max((to - from) * winding);
            // Few rings are spent inside a hat, and more at its band, which a long chord would cut through.
            let [first, last] = [span, span + 1]
                .map(|node| hat.map_or(-100.0, |hat| hat.above_band(path.0[node].centre)));
            let at_band = (first.max(last).min(8.0) - first.min(last).max(-20.0)).max(0.0)
                / (9.0 * detail.min(1.0).sqrt());
            let is_inside = hat.is_some_and(|hat| {
                path.0[span..span + 2]
                    .iter()
                    .all(|node| hat.within(node.centre) > 14.0)
            });
            costs.push(
                costs[span]
                    + if is_inside {
                        0.3 * cost
                    } else {
                        cost.max(at_band)
                    },
            );
        }
        let total = costs[costs.len() - 1];
        let spans = ((total * detail).round() as usize).clamp(2, 96);
        (0..=spans)
            .map(|ring| index_of(&costs, total * share(ring, spans)))
            .collect()
    }

    fn rings(&self, path: &Path, detail: f32, hat: Option<&FittedHat>) -> Vec<Ring> {
        let lock = self.lock;
        let distances = path.distances();
        let length = distances[distances.len() - 1].max(1.0);
        // The phase of a wave is measured from the level of the eyes, so neighbouring locks wave together.
        let level = path
            .0
            .iter()
            .position(|node| node.centre.y < 0.0)
            .filter(|&index| index > 0);
        let lead = level.map_or(lock.wave.1 * jitter(self.seed, 8), |index| {
            distances[index] + path.0[index].centre.y
        });
        let phase = PI * jitter(self.seed, 9);
        let (pitch, start) = self.helix();
        let ring = |place: f32| {
            let node = path.at(place);
            let span = (place as usize).min(distances.len() - 2);
            let distance = mix(distances[span], distances[span + 1], place - span as f32);
            let heading =
                (path.at(place + 0.2).centre - path.at(place - 0.2).centre).normalize_or(Vec3::Y);
            let mut up = node
                .up
                .reject_from_normalized(heading)
                .normalize_or(heading.any_orthonormal_vector());
            let side = heading.cross(up);
            let wave_strength = smoothstep(0.0, lock.calm + 0.1, distance);
            let tapered =
                (1.0 - (length - distance) / lock.taper.clamp(0.1, 0.7 * length)).max(0.0);
            let rooted = smoothstep(0.0, (0.3 * length).min(35.0), distance);
            let width = lock.width
                * node.girth
                * mix(lock.root, 1.0, rooted)
                * mix(1.0, lock.tip, tapered * tapered);

            let height = lock.wave.0 * wave_strength;
            let turned = TAU * (distance - lead) / lock.wave.1;
            let (mut centre, width) = if lock.form == LockSection::Rope {
                // Each rope wanders in its own way, and thickens and thins as it goes.
                let [aside, above, swell] =
                    [0.7, 1.0, 1.6].map(|rate| (rate * turned + 5.0 * rate * phase).sin());
                let lumpy = 1.0 + (0.04 * height).min(0.2) * swell;
                (
                    node.centre + height * (side * aside + up * (0.5 + 0.6 * above)),
                    width * lumpy,
                )
            } else {
                let wave = (turned + 0.18 * phase).sin();
                (
                    node.centre + height * (up * (0.8 * wave + 0.4) + side * 0.7 * wave),
                    width,
                )
            };
            if lock.coil.0 > 0.0 {
                let (across, above) = (TAU * (distance / pitch + start)).sin_cos();
                let spoke = up * above + side * across;
                let radius = lock.coil.0 * wave_strength * (1.0 - 0.4 * tapered);
                centre += spoke * radius;
                if lock.form == LockSection::Flat {
                    up = up.lerp(spoke, smoothstep(0.0, 0.7, wave_strength)) + 0.01 * side;
                }
            }
            Ring {
                centre,
                up,
                width,
                distance,
                openness: 1.0,
            }
        };
        self.ring_indices(path, &distances, detail, hat)
            .into_iter()
            .map(ring)
            .collect()
    }
}

impl<'a> Groom<'a> {
    /// Adds one lock along `path`, or the three strands of a plait.
    pub(super) fn sweep(&self, sweep: Sweep<'a>, path: &Path, pieces: &mut Vec<HairPiece<'a>>) {
        let lock = sweep.lock;
        let detail = self.scalp.detail.density();
        let rings = sweep.rings(
            path,
            if self.scalp.detail.is_far() {
                0.4 * detail
            } else {
                detail
            },
            self.hat.filter(|hat| !hat.encloses()),
        );
        if lock.form == LockSection::Flat
            && lock.coil.0 == 0.0
            && self.strands(&lock.strands).weave == StrandLayout::Straight
        {
            self.strays(sweep, &rings, pieces);
        }
        if lock.form != LockSection::Plait || self.scalp.detail.is_far() {
            return pieces.push(self.mesh_rings(sweep, &rings, path));
        }
        // Each ply crosses from side to side, over on the way out and under on the way back.
        for ply in 0..3 {
            let plaited = |(index, ring): (usize, &Ring)| {
                let (side, up) = axes(&rings, index);
                let turn = TAU * (ring.distance / (PLAIT_REPEAT * lock.width) + ply as f32 / 3.0);
                let offset = side * 0.3 * turn.sin() + up * 0.16 * (2.0 * turn).sin();
                let openness = 0.75 + 0.25 * (2.0 * turn).sin();
                Ring {
                    centre: ring.centre + offset * ring.width,
                    up,
                    width: 0.54 * ring.width,
                    openness,
                    ..*ring
                }
            };
            let rings: Vec<Ring> = rings.iter().enumerate().map(plaited).collect();
            pieces.push(self.mesh_rings(
                Sweep {
                    seed: sweep.seed + ply,
                    ..sweep
                },
                &rings,
                path,
            ));
        }
    }

    /// The surface through a lock's rings.
    fn mesh_rings(&self, sweep: Sweep<'a>, rings: &[Ring], path: &Path) -> HairPiece<'a> {
        let lock = sweep.lock;
        let strands = self.strands(&sweep.lock.strands);
        let is_flat = lock.form == LockSection::Flat;
        let length = rings[rings.len() - 1].distance;
        let fineness = self.scalp.detail.density()
            * lock.width
            * if lock.form == LockSection::Plait {
                0.5
            } else {
                1.0
            };
        let is_coiled = lock.coil.0 > 0.0;
        // A rope has an odd number of sides, so that its back is flat. A coil spends its triangles on its turns.
        let columns = match is_flat {
            true => 2 + 2 * usize::from(fineness > if is_coiled { 19.0 } else { 23.0 }),
            false if is_coiled && fineness < 13.0 => 3,
            false => [3, 5, 7][usize::from(fineness > 10.5) + usize::from(fineness > 24.0)],
        };

        let (first, slots) = match strands.weave {
            StrandLayout::Straight => (
                share(sweep.seed % LOCK_SLOTS, LOCK_SLOTS),
                share(2 - usize::from(is_flat), LOCK_SLOTS),
            ),
            StrandLayout::Coiled => (
                jitter(sweep.seed, 11),
                lock.width * if is_flat { 1.0 } else { PI } / strands.repeat,
            ),
            StrandLayout::Spiralled
                if jitter(sweep.seed, 10) > if is_coiled { 0.0 } else { -0.6 } =>
            {
                (0.0, 1.0)
            }
            StrandLayout::Spiralled => (1.0, -1.0),
            StrandLayout::Twisted | StrandLayout::Plaited | StrandLayout::Rippled => (0.25, 1.0),
        };
        // Each corkscrew has a pitch of its own, and is thinned a little all along, which cuts out the gaps between its turns.
        // One that is also wound has its strands' ridge on the outside of each turn.
        let (pitch, start) = sweep.helix();
        let (repeat, shift, fullest) = match strands.weave {
            StrandLayout::Spiralled if is_coiled => (pitch.abs(), start * pitch.signum(), 0.74),
            StrandLayout::Spiralled => (
                strands.repeat * (1.0 + 0.25 * jitter(sweep.seed, 14)),
                jitter(sweep.seed, 12),
                0.74,
            ),
            _ => (strands.repeat, jitter(sweep.seed, 12), 1.0),
        };
        let frames: Vec<_> = (0..rings.len()).map(|index| axes(rings, index)).collect();
        let mut fullness = Vec::with_capacity(rings.len() * (columns + 1));
        let patch = Patch::new(rings.len(), columns + 1, |row, column| {
            let Ring {
                centre,
                width,
                distance,
                openness,
                ..
            } = rings[row];
            let (side, up) = frames[row];
            let across = 2.0 * share(column, columns) - 1.0;
            let rooted = smoothstep(0.0, 30.0, distance);
            let (offset, normal) = if is_flat {
                let thickness = lock.thickness
                    * mix(
                        0.25,
                        1.0,
                        smoothstep(0.0, (0.5 * length).min(100.0), distance),
                    );
                let arch = side * 0.5 * across + up * thickness * (0.6 - across * across);
                (arch, up + side * across * 2.6 * thickness)
            } else {
                let (aside, above) = (PI * across).sin_cos();
                (0.5 * (side * aside + up * above), side * aside + up * above)
            };
            let outward = path
                .along(distance / length.max(1.0))
                .up
                .normalize_or_zero();
            let normal = normal.normalize_or_zero();
            let exposed = smoothstep(-0.9, 0.6, normal.dot(outward));
            // Only the side of a lock that faces out is turned, so that no normal is turned into its own surface.
            let normal = normal.lerp(
                outward,
                ONE_VOLUME * exposed * if is_flat { 1.0 } else { 0.6 },
            );
            let edge = if is_flat {
                1.0 - 0.3 * across * across * rooted
            } else {
                1.0
            };
            // A flat lock's edges part into strands, which softens a hairline and hides where locks cross.
            let feathered = if is_flat && columns > 2 {
                1.0 - 0.45 * across.powi(4)
            } else {
                1.0
            };
            let frayed = |from_end: f32, over: f32| if over > 0.0 { from_end / over } else { 1.0 };
            fullness.push(
                frayed(distance, lock.fray.0)
                    .min(frayed(length - distance, lock.fray.1))
                    .clamp(0.02, fullest * feathered),
            );
            PatchPoint {
                position: centre + offset * width,
                normal,
                uv: Vec2::new(
                    first + slots * share(column, columns),
                    distance / repeat + shift,
                ),
                openness: sweep.openness
                    * openness
                    * edge
                    * mix(0.35, 1.0, exposed)
                    * mix(
                        0.62,
                        1.0,
                        smoothstep(0.0, (0.35 * length).min(70.0), distance),
                    ),
            }
        });
        HairPiece {
            is_wisp: false,
            patch,
            fullness,
            strands: &lock.strands,
            rig: sweep.rig,
        }
    }
}

/// The unit vectors across a ring and out of its back.
pub(super) fn axes(rings: &[Ring], index: usize) -> (Vec3, Vec3) {
    let before = rings[index.saturating_sub(1)];
    let after = rings[(index + 1).min(rings.len() - 1)];
    let heading = (after.centre - before.centre).normalize_or(Vec3::Y);
    let side = heading
        .cross(rings[index].up)
        .normalize_or(heading.any_orthonormal_vector());
    (side, side.cross(heading))
}
