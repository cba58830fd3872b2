//! Layers of hair: lays locks side by side across each sheet of guide curves (a comb is a set of sheets), and
//! cuts them to length.

use std::f32::consts::PI;

use glam::{Vec3, Vec4};

use super::guide_surface::GuideSurface;
use super::lock::Sweep;
use super::path::{Path, PathNode};
use super::rig::HairRig;
use super::{Groom, HairPiece, jitter};
use crate::catalog::hair::{Gathered, LockLayer, LockSection};
use crate::maths::{Curve, mix, smoothstep};

/// The segments of a long lock's path.
const SPANS: usize = 14;
const MOST_LOCKS: usize = 40;
/// Millimetres over which a trimmed layer thins out at the hairline.
const SOFT_EDGE: f32 = 15.0;
/// Millimetres between clothes and the innermost hair that lies on them.
pub(super) const OVER_CLOTHES: f32 = 8.5;

/// One sheet of a layer.
pub(super) struct CombedSheet<'a, 'b> {
    pub groom: &'b Groom<'a>,
    pub layer: &'a LockLayer,
    pub surface: GuideSurface<'a>,
    cut: Option<Curve<f32>>,
    pub rig: HairRig,
}

/// The mass that a lock falls in.
struct Fall {
    /// The strand down its middle.
    middle: Curve<Vec4>,
    /// Where the lock lies across it, from −1 to 1.
    across: f32,
    /// 1, or 0 for locks that keep apart, as ropes do.
    strength: f32,
    seed: usize,
}

impl<'a> Groom<'a> {
    /// Adds the pieces of one layer.
    pub(super) fn layer(
        &self,
        layer: &'a LockLayer,
        mut seed: usize,
        pieces: &mut Vec<HairPiece<'a>>,
    ) {
        let first = pieces.len();
        let beside_tail = self
            .style
            .ties
            .iter()
            .any(|tie| matches!(tie.into, Gathered::Tail { .. }));
        for sheet in &self.shapes.grooming.combs[&layer.comb] {
            for mirror in [1.0, -1.0]
                .into_iter()
                .take(1 + usize::from(sheet.mirrored))
            {
                let sign = if layer.flip { -mirror } else { mirror };
                let tie = self.style.ties.first().filter(|_| layer.tied).map(|tie| {
                    self.tie_aim(tie) * Vec3::new(if tie.mirrored { 1.0 } else { sign }, 1.0, 1.0)
                });
                let combed = CombedSheet {
                    groom: self,
                    layer,
                    surface: GuideSurface::new(sheet, layer, self.scalp, sign, tie),
                    cut: (!layer.cut.is_empty())
                        .then(|| Curve::monotone(layer.cut.iter().copied())),
                    rig: if sheet.hangs {
                        HairRig::Loose { beside_tail }
                    } else {
                        HairRig::Fixed
                    },
                };
                combed.grow(seed, pieces);
                seed += 8 * MOST_LOCKS + 3;
            }
        }
        let is_trimmed = (layer.trimmed || layer.tied)
            && layer.lock.form == LockSection::Flat
            && !self.scalp.detail.is_far();
        for HairPiece {
            patch, fullness, ..
        } in pieces[first..].iter_mut().filter(|_| is_trimmed)
        {
            for (point, fullness) in patch.points.iter().zip(fullness) {
                *fullness = fullness.min(self.depth(point.position) / SOFT_EDGE + 0.2);
            }
        }
    }
}

impl<'a> CombedSheet<'a, '_> {
    fn grow(&self, seed: usize, pieces: &mut Vec<HairPiece<'a>>) {
        let layer = self.layer;
        let scalp = self.groom.scalp;
        if scalp.detail.is_far() {
            return pieces.extend((!layer.wisps).then(|| self.panel(3.0, 0.0, 0.9)));
        }
        pieces.extend(
            layer
                .backed
                .then(|| self.panel(-3.5, 12.0 + 0.5 * layer.ragged, 0.5)),
        );
        let (tiers, step, reach) = layer.tiers;
        for tier in 0..tiers {
            let start = layer.span.0 + step * tier as f32;
            let span = (start, (start + reach).min(layer.span.1));
            let (breadth, across) = self.surface.breadth(span);
            // Locks are fewer and wider in the distance.
            let usual = breadth * layer.overlap / layer.lock.width + 1.0;
            let count = ((usual * scalp.detail.density().min(1.0).sqrt()).round() as usize)
                .clamp(2, MOST_LOCKS);
            // Rows are staggered like bricks, and each lies over the next.
            let stagger = tier % 2;
            let spacing = breadth / (count - 1) as f32;
            let stacked = if reach < 1.0 {
                0.0
            } else {
                (tiers - 1 - tier) as f32
            };
            let uneven = if layer.lock.form == LockSection::Flat {
                0.6 * layer.uneven
            } else {
                0.0
            };
            let breadths: Vec<f32> = (0..count)
                .map(|index| (uneven * jitter(seed + MOST_LOCKS * tier + index, 14)).exp())
                .collect();
            let reached = |index: usize| {
                breadths[..=index]
                    .windows(2)
                    .map(|pair| pair[0].midpoint(pair[1]))
                    .sum::<f32>()
            };
            let mean = reached(count - 1) / (count - 1) as f32;
            for index in (0..count - stagger).filter(|_| span.0 < span.1) {
                let place = (reached(index) / mean + 0.5 * stagger as f32) / (count - 1) as f32;
                let masses = (breadth / layer.masses.0).round().max(1.0);
                let mass = (place * masses).floor().min(masses - 1.0);
                let fall = Fall {
                    middle: self.surface.strand(across((mass + 0.5) / masses)),
                    across: 2.0 * (place * masses - mass) - 1.0,
                    strength: f32::from(layer.lock.form == LockSection::Flat),
                    seed: seed + 7 * mass as usize + 131 * tier,
                };
                let seed = seed + MOST_LOCKS * tier + index;
                let beside =
                    place + 0.2 / (count - 1) as f32 * if place < 0.5 { 1.0 } else { -1.0 };
                let strands = [place, beside].map(|place| self.surface.strand(across(place)));
                let lift = layer.tousle * (0.6 * (index % 2) as f32 + 0.4 * jitter(seed, 1))
                    + 0.45
                        * layer.lock.width
                        * stacked
                        * f32::from(layer.lock.form != LockSection::Flat);
                let own = breadths[index] / mean;
                let girth = spacing * layer.overlap / layer.lock.width;
                let path = self.path(
                    &strands,
                    (place < 0.5, girth, own),
                    &fall,
                    span,
                    lift + 2.0 * layer.tousle * (own - 1.0).max(0.0),
                    seed,
                );
                let openness = (0.93 + 0.07 * jitter(seed, 5))
                    * if stacked > 0.0 || tiers == 1 {
                        1.0
                    } else {
                        0.9
                    };
                if let Some(path) = path {
                    self.groom.sweep(
                        Sweep {
                            lock: &layer.lock,
                            seed,
                            rig: self.rig,
                            openness,
                        },
                        &path,
                        pieces,
                    );
                }
            }
        }
    }

    /// Where a strand ends, as a share of its length: `shorter` millimetres before it meets the layer's cut.
    pub(super) fn end(
        &self,
        strand: &Curve<Vec4>,
        (start, mut end): (f32, f32),
        shorter: f32,
    ) -> f32 {
        if let Some(cut) = &self.cut {
            let is_beyond = |along: f32| {
                let (point, outward) = self.surface.place(strand, along, 0.0);
                point.y < cut.at(outward.x.abs().atan2(outward.z).to_degrees())
            };
            let mut low = start;
            for _ in 0..if is_beyond(end) { 8 } else { 0 } {
                let middle = 0.5 * (low + end);
                *(if is_beyond(middle) {
                    &mut end
                } else {
                    &mut low
                }) = middle;
            }
        }
        let pace = 1e4 * (strand.at(end) - strand.at(end - 0.01)).truncate().length();
        (end - shorter / pace.max(1.0)).max(mix(start, end, 0.4))
    }

    /// A lock's path along `strand`, or `None` if it would be too short to see. `beside` is the strand a fifth
    /// of a lock's spacing after it (`is_after`) or before it, and gives the local spacing. `girth` is the
    /// factor on the width of this row's locks, and `own` a further one for this lock.
    fn path(
        &self,
        [strand, beside]: &[Curve<Vec4>; 2],
        (is_after, girth, own): (bool, f32, f32),
        fall: &Fall,
        span: (f32, f32),
        lift: f32,
        seed: usize,
    ) -> Option<Path> {
        let layer = self.layer;
        let is_flat = self.layer.lock.form == LockSection::Flat;
        let start = span.0
            + if span.0 > 0.0 {
                0.2 * layer.tiers.1 * jitter(seed, 4)
            } else {
                0.0
            };
        // A mass has a length of its own, and is longest in its middle.
        let of_mass = 0.3 + 0.3 * jitter(fall.seed, 0) + 0.45 * fall.across * fall.across;
        let shorter = mix(0.5 + 0.5 * jitter(seed, 0), of_mass, 0.6 * fall.strength);
        let end = self.end(strand, (start, span.1), layer.ragged * shorter);
        let gather = fall.strength * layer.gather * smoothstep(0.0, 24.0, layer.ragged);
        let swell = fall.strength
            * layer.masses.1
            * if self.groom.hat.is_some() {
                0.25
            } else {
                layer.volume.min(1.0) * if self.surface.hangs { 1.0 } else { 0.45 }
            }
            * (1.0 - fall.across * fall.across)
            * (1.0 + 0.6 * jitter(fall.seed, 1));
        let length = 100.0
            * [0.0, 0.5]
                .map(|share| mix(start, end, share))
                .map(|from| {
                    (strand.at(from + 0.5 * (end - start)) - strand.at(from))
                        .truncate()
                        .length()
                })
                .iter()
                .sum::<f32>();
        let mut path = Path::new(if length > 130.0 { SPANS } else { SPANS / 2 }, |share| {
            let along = mix(start, end, share);
            let at_tip = (1.0 - length * (1.0 - share) / 75.0).max(0.0);
            let rooted = smoothstep(0.0, 25.0, length * share);
            // A root that starts part of the way along comes up from beneath its neighbours.
            let sunk = if start > 0.0 {
                3.0 + 0.7 * strand.at(start).w.max(0.0)
            } else {
                0.0
            };
            let swollen =
                (length / 160.0).min(1.0) * (PI * share * if layer.tied { 1.0 } else { 0.8 }).sin();
            let lift = mix(-sunk, lift, rooted)
                + swell * swollen
                + layer.flick * at_tip * at_tip * (1.0 + 0.3 * jitter(seed, 6));
            let (centre, outward) = self.surface.place(strand, along, lift);
            let to_next =
                GuideSurface::between(strand, beside, along) * if is_after { 5.0 } else { -5.0 };
            let sideways = to_next.normalize_or_zero();
            let fitted = (to_next.length() * layer.overlap / layer.lock.width)
                .clamp(0.55 * girth, 1.1 * girth);
            let to_middle = self.surface.place(&fall.middle, along, lift).0 - centre;
            let bend =
                (PI * (1.4 * share + jitter(fall.seed, 2))).sin() * (length / 200.0).min(1.0);
            let sway =
                layer.sway * share * mix(jitter(seed, 3) * share, 1.3 * bend, 0.5 * fall.strength);
            PathNode {
                centre: centre
                    + sideways * (sway + gather * share * share * to_middle.dot(sideways)),
                up: outward
                    + sideways
                        * rooted
                        * (layer.shingle + 0.05 * layer.masses.1 * fall.strength * fall.across),
                girth: if is_flat {
                    fitted.min(1.6) * own
                } else {
                    self.groom.scalp.detail.density().min(1.0).powf(-0.4)
                } * (1.0 + 0.12 * jitter(seed, 2)),
            }
        });
        let lock = &layer.lock;
        let girth = if is_flat { 0.4 * lock.thickness } else { 0.5 } * lock.width
            + lock.coil.0
            + lock.wave.0;
        self.drape(
            &mut path,
            OVER_CLOTHES + girth + lift.max(-1.0) + layer.lift.max(0.0),
        );
        (length > 8.0).then_some(path)
    }

    /// Lays a hanging path over the shoulders, `gap` clear of them.
    pub(super) fn drape(&self, path: &mut Path, gap: f32) {
        if !self.surface.hangs {
            return;
        }
        path.rest_on(self.groom.bust, 12.0);
        let side = path.drape(self.groom.bust, gap);
        for PathNode { centre, up, .. } in &mut path.0 {
            // Locks beside the face turn forward, so as not to be seen edge on, and lower down lie flat.
            let beside_face = smoothstep(30.0, -40.0, centre.y) * smoothstep(-15.0, 35.0, centre.z);
            up.z += 0.8 * beside_face + 2.5 * side * smoothstep(-90.0, -190.0, centre.y);
        }
    }
}
