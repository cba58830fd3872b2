//! Tied hair: a bun of locks wound over a ball, a puff, or a tail of locks round an axis. Far away a bun is
//! only its ball, and a tail has at most four locks.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::lock::Sweep;
use super::path::{Path, PathNode};
use super::rig::HairRig;
use super::{Groom, HairPiece, jitter};
use crate::catalog::Bone;
use crate::catalog::hair::{Gathered, Lock, LockSection, Tie};
use crate::maths::{mix, smoothstep};
use crate::model::head::direction;
use crate::model::head::patch::{Patch, PatchPoint, share};

/// The segments of a tail's path.
const SPANS: usize = 24;
/// Millimetres from the scalp to the band of a tail. The tail's first joint is no nearer than this.
const SCALP_TO_BAND: f32 = 13.0;
/// The degrees of elevation in a millimetre of scalp.
const DEGREES_PER_MILLIMETRE: f32 = 0.62;

impl<'a> Groom<'a> {
    /// The direction of a tie from the scalp's centre.
    pub(super) fn tie_aim(&self, tie: &Tie) -> Vec3 {
        let Vec2 {
            x: azimuth,
            y: elevation,
        } = tie.at;
        let Some(hat) = self.hat else {
            return direction(azimuth, elevation);
        };
        let radius = match tie.into {
            Gathered::Bun { radius, .. } | Gathered::Puff { radius } => 0.75 * radius,
            Gathered::Tail { .. } => 12.0,
        };
        // There is no room for it in front of an ear, nor right behind one.
        let azimuth = azimuth.abs().max(128.0).copysign(azimuth);
        let highest = hat.band_elevation(azimuth) - DEGREES_PER_MILLIMETRE * (radius + hat.droop());
        direction(azimuth, elevation.min(highest).max(-48.0))
    }

    /// Adds a tie's hair to `pieces`, its band to `bands`, and the joints of a tail's bones to `joints`.
    pub(super) fn tie(
        &self,
        tie: &'a Tie,
        joints: &mut Vec<(Bone, Vec3)>,
        pieces: &mut Vec<HairPiece<'a>>,
        bands: &mut Vec<Patch>,
    ) {
        // One tie or one pair moves below a hat's band. A style with more than two leaves them in place, and
        // the hat flattens them.
        let stays = self.style.ties.len() > 2;
        let aim = if stays {
            direction(tie.at.x, tie.at.y)
        } else {
            self.tie_aim(tie)
        };
        for sign in [1.0, -1.0].into_iter().take(1 + usize::from(tie.mirrored)) {
            let axis = aim * Vec3::new(sign, 1.0, 1.0);
            let across = axis.cross(Vec3::Y).normalize_or(Vec3::X);
            let axes = [across * sign, axis.cross(across), axis];
            let mut band = |centre: Vec3, axis: Vec3, radius: f32| {
                bands.extend(
                    (tie.band > 0.0 && !self.scalp.detail.is_far())
                        .then(|| self.band(centre, axis, radius)),
                );
            };
            match tie.into {
                Gathered::Bun {
                    radius,
                    squash,
                    locks,
                    turn,
                } => {
                    let axes = [axes[0] * radius, axes[1] * radius, axis * radius * squash];
                    let centre = self.scalp.place(axis, 3.0 + 0.56 * radius * squash);
                    self.bun(&tie.lock, centre, axes, (locks, turn), pieces);
                    band(self.scalp.place(axis, 7.0), axis, tie.band);
                }
                Gathered::Puff { radius } => {
                    let centre = self.scalp.place(axis, 0.7 * radius);
                    let puff = self.ball(
                        centre,
                        axes.map(|axis| axis * radius),
                        8.0,
                        &tie.lock.strands,
                    );
                    self.with_halo(puff, 0.13 * radius, pieces);
                    band(self.scalp.place(axis, 5.0), axis, tie.band);
                }
                Gathered::Tail {
                    length,
                    radius,
                    kick,
                    drift,
                    locks,
                    turn,
                } => {
                    let kick = if self.hat.is_some() {
                        kick.min(18.0)
                    } else {
                        kick
                    };
                    let spine = self.spine(
                        axis,
                        length,
                        radius,
                        kick,
                        drift * Vec3::new(sign, 1.0, 1.0),
                    );
                    let root = spine.0[0].centre;
                    let chain = HairRig::chain(root);
                    for (index, &bone) in chain.iter().enumerate() {
                        let joint = spine
                            .along(share(index, chain.len()).max(SCALP_TO_BAND / length))
                            .centre;
                        joints.push((bone, self.scalp.frame.transform_point3(joint)));
                    }
                    let rig = HairRig::Tail {
                        tie: root,
                        length: root.distance(spine.along(1.0).centre),
                    };
                    self.tail(
                        Sweep {
                            lock: &tie.lock,
                            seed: 7,
                            rig,
                            openness: 1.0,
                        },
                        &spine,
                        radius,
                        (locks, turn),
                        pieces,
                    );
                    let [before, after] =
                        [0.5, 1.5].map(|place| spine.along(place * SCALP_TO_BAND / length).centre);
                    band(
                        before.midpoint(after),
                        (after - before).normalize_or(axis),
                        tie.band,
                    );
                }
            }
        }
    }

    fn bun(
        &self,
        lock: &'a Lock,
        centre: Vec3,
        axes: [Vec3; 3],
        (count, turn): (usize, f32),
        pieces: &mut Vec<HairPiece<'a>>,
    ) {
        let core = if self.scalp.detail.is_far() { 1.1 } else { 0.9 };
        pieces.push(self.ball(centre, axes.map(|axis| axis * core), 0.0, &lock.strands));
        for seed in 0..if self.scalp.detail.is_far() { 0 } else { count } {
            let path = Path::new(10 + 2 * turn.abs() as usize, |along| {
                let (side, top) = (TAU * share(seed, count) + turn * along).sin_cos();
                let (high, level) = mix(-0.9, 1.45, along).sin_cos();
                let out = (axes[0] * side + axes[1] * top) * level + axes[2] * high;
                // The ends are tucked into the middle.
                let swell = 1.0 + 0.05 * jitter(seed, 0) - 0.16 * smoothstep(0.8, 1.0, along);
                PathNode {
                    centre: centre + out * swell,
                    up: out.normalize_or(Vec3::Y),
                    girth: mix(0.5, 1.0, level),
                }
            });
            self.sweep(
                Sweep {
                    lock,
                    seed,
                    rig: HairRig::Fixed,
                    openness: 1.0,
                },
                &path,
                pieces,
            );
        }
    }

    /// The axis of a tail, clear of the skull and the bust.
    fn spine(&self, axis: Vec3, length: f32, radius: f32, kick: f32, drift: Vec3) -> Path {
        let scalp = self.scalp;
        let step = length / SPANS as f32;
        let mut centre = scalp.place(axis, 0.0);
        let mut nodes = Vec::new();
        let outward = axis.with_y(0.0).normalize_or(Vec3::NEG_Z);
        for index in 0..=SPANS {
            let distance = step * index as f32;
            let fallen = ((distance + 0.5 * step) / (2.0 * kick)).min(1.0);
            // It turns through the outward direction, however steeply it starts.
            let bowed = outward * 2.0 * fallen * (1.0 - fallen) * axis.y.max(0.0);
            let heading = (axis.lerp(drift - Vec3::Y, fallen) + bowed).normalize_or(-Vec3::Y);
            nodes.push(PathNode {
                centre,
                up: Vec3::Y.cross(outward).cross(-heading),
                girth: 1.0,
            });
            centre += heading * step;
            let aim = (centre - scalp.centre()).normalize_or(axis);
            let clear = scalp.place(aim, 4.0 + radius * smoothstep(0.0, 50.0, distance + step));
            if centre.y > -90.0 && (clear - centre).dot(aim) > 0.0 {
                centre = clear;
            }
        }
        let mut spine = Path(nodes);
        let side = spine.drape(self.bust, 6.0 + radius);
        spine
            .0
            .iter_mut()
            .for_each(|node| node.up.z += 3.0 * side * smoothstep(-90.0, -190.0, node.centre.y));
        spine
    }

    fn tail(
        &self,
        sweep: Sweep<'a>,
        spine: &Path,
        radius: f32,
        (count, turn): (usize, f32),
        pieces: &mut Vec<HairPiece<'a>>,
    ) {
        if count == 1 {
            return self.sweep(sweep, spine, pieces);
        }
        let length = spine.distances()[SPANS];
        // Pinched at the band, fullest soon after, and thinner toward the end.
        let fullness = |along: f32| {
            mix(
                0.58,
                1.0,
                smoothstep(SCALP_TO_BAND, SCALP_TO_BAND + 3.0 * radius, along * length),
            ) * mix(1.0, 0.45, smoothstep(0.4, 1.0, along))
        };
        let count = if self.scalp.detail.is_far() {
            count.min(4)
        } else {
            self.scalp.detail.steps(count, 5).min(count)
        };
        for seed in 0..count {
            let reach = 0.87 + 0.13 * jitter(seed, 0);
            let path = Path::new(SPANS, |share_along| {
                let along = share_along * reach;
                let node = spine.along(share_along * reach);
                let heading = (spine.along(along + 0.02).centre - spine.along(along - 0.02).centre)
                    .normalize_or(Vec3::Y);
                let across = heading.cross(node.up).normalize_or(Vec3::X);
                let (side, top) = (TAU * share(seed, count) + turn * along).sin_cos();
                let up = across * side + across.cross(heading) * top;
                let spread = radius
                    * fullness(along)
                    * (0.85 + 0.15 * jitter(seed, 1) * (1.0 + 2.0 * along));
                let fitted = 1.7 * TAU * radius * fullness(along) / count as f32 / sweep.lock.width;
                let is_flat = sweep.lock.form == LockSection::Flat && sweep.lock.coil.0 == 0.0;
                PathNode {
                    centre: node.centre + up * spread,
                    up,
                    girth: if is_flat { fitted } else { 1.0 },
                }
            });
            self.sweep(Sweep { seed, ..sweep }, &path, pieces);
        }
    }

    /// The elastic band of a tie: a torus about `axis`.
    fn band(&self, centre: Vec3, axis: Vec3, radius: f32) -> Patch {
        let (across, up) = axis.any_orthonormal_pair();
        let rows = self.scalp.detail.steps(5, 3);
        let columns = self.scalp.detail.steps(12, 6);
        Patch::new(rows + 1, columns + 1, |row, column| {
            let (side, top) = (TAU * share(column, columns)).sin_cos();
            let spoke = across * side + up * top;
            let (along, out) = (TAU * share(row, rows)).sin_cos();
            let normal = spoke * out + axis * along;
            let position = centre + spoke * (radius + 3.0 * out) + axis * 5.0 * along;
            PatchPoint {
                position,
                normal,
                uv: Vec2::splat(0.5),
                openness: 1.0,
            }
        })
    }
}
