//! Scatters short locks over the scalp, and traces each along the way that it is combed.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Vec2, Vec3};

use super::lock::Sweep;
use super::path::{Path, PathNode};
use super::rig::HairRig;
use super::{Groom, HairPiece, jitter};
use crate::catalog::hair::{LockSection, Mass, Tufts};
use crate::maths::{mix, smoothstep};
use crate::model::head::{fibonacci_sphere, from_crown};

const SPANS: usize = 6;
/// The radius of a typical scalp, in millimetres.
const RADIUS: f32 = 90.0;
/// The height of the top of the brows, which a fringe stays above.
const BROW_TOP: f32 = 28.0;

fn scatter(seed: usize, first_draw: usize) -> Vec3 {
    Vec3::from([0, 1, 2].map(|axis| jitter(seed, first_draw + axis)))
}

impl<'a> Groom<'a> {
    pub(super) fn tufts(
        &self,
        tufts: &'a Tufts,
        first_seed: usize,
        pieces: &mut Vec<HairPiece<'a>>,
    ) {
        let scalp = self.scalp;
        if scalp.detail.is_far() {
            let depth = tufts.lift
                + 0.6 * tufts.length.y * (0.5 * FRAC_PI_2 * tufts.stand.element_sum()).sin()
                + 4.0;
            let mass = Mass {
                depth,
                rise: depth.max(16.0),
                openness: 0.9,
                ..Mass::default()
            };
            let is_deepest = self
                .style
                .masses
                .iter()
                .all(|other| other.depth + 5.0 < depth && other.radii.y < 50.0);
            return pieces.extend(is_deepest.then(|| self.mass_of(&mass, &tufts.lock.strands)));
        }
        let girth = scalp.detail.density().min(1.0).powf(-0.5);
        // What spills from under a hat is packed closer.
        let spacing = tufts.spacing
            * girth
            * if tufts.spills && self.hat.is_some() {
                0.72
            } else {
                1.0
            };
        for (index, aim) in
            fibonacci_sphere((4.0 * PI * (RADIUS / spacing).powi(2)) as usize).enumerate()
        {
            let seed = first_seed + index;
            let aim = (aim + 0.15 * spacing / RADIUS * scatter(seed, 0)).normalize();
            let root = scalp.place(aim, 0.0);
            let under_band = self.hat.map(|hat| hat.above_band(root));
            let spills = tufts.spills && under_band.is_some_and(|above| above > -4.0);
            let depth = if spills {
                scalp.hairline.depth(root) + 12.0
            } else {
                self.depth(root)
            };
            let is_wanted = spills || (tufts.between.0..tufts.between.1).contains(&root.y);
            if depth > 4.0
                && is_wanted
                && under_band.is_none_or(|above| above < 0.7 * tufts.length.max_element())
            {
                let path = self.trace(tufts, aim, (seed, girth), smoothstep(-4.0, 28.0, depth));
                let openness = 0.92 + 0.08 * jitter(seed, 7);
                self.sweep(
                    Sweep {
                        lock: &tufts.lock,
                        seed,
                        rig: HairRig::Fixed,
                        openness,
                    },
                    &path,
                    pieces,
                );
            }
        }
    }

    /// The path of one tuft from its root at `aim`. `from_edge` is 0 at the edge of the hair, and 1 well inside
    /// it.
    fn trace(
        &self,
        tufts: &Tufts,
        mut aim: Vec3,
        (seed, girth): (usize, f32),
        from_edge: f32,
    ) -> Path {
        let scalp = self.scalp;
        let lock = &tufts.lock;
        let [low, crown, brow] = tufts.length.to_array();
        let length = mix(
            low,
            mix(crown, brow, smoothstep(0.0, 0.75, aim.z)),
            smoothstep(0.05, 0.6, aim.y),
        );
        let length = length * mix(1.0 - 0.6 * tufts.stand.y.max(0.0), 1.0, from_edge);
        let step = length * (1.0 + 0.18 * jitter(seed, 3)) / SPANS as f32;
        let comb = tufts.comb * Vec3::new((4.0 * aim.x).clamp(-1.0, 1.0), 1.0, 1.0);
        let chaos = scatter(seed, 4);
        let mut comb = comb + tufts.sweep * Vec3::X;
        let mut stand = tufts.stand;
        let mut whorl = tufts.whorl;
        if self
            .hat
            .is_some_and(|hat| hat.above_band(scalp.place(aim, 0.0)) > -12.0)
        {
            comb = 0.3 * comb - Vec3::Y;
            stand = Vec2::new(0.1, 0.25 * stand.x);
            whorl = 1.0;
        }
        stand += 0.3 * tufts.chaos.min(1.0) * jitter(seed, 13) * stand.x;
        let least = if lock.form == LockSection::Flat {
            2.0
        } else {
            0.35 * lock.width
        } + 0.6 * lock.coil.0;
        let mut lift = tufts.lift * from_edge - 1.0;
        let mut nodes = Vec::new();
        for index in 0..=SPANS {
            let along = index as f32 / SPANS as f32;
            let centre = scalp.place(aim, lift);
            let away = (aim - from_crown(Vec2::ZERO))
                .reject_from_normalized(aim)
                .normalize_or_zero();
            let flow = comb + whorl * away + tufts.chaos * chaos - tufts.droop * along * Vec3::Y;
            let flow = flow.reject_from_normalized(aim).normalize_or(away);
            let (rise, run) = (FRAC_PI_2 * mix(stand.x, stand.y, along)).sin_cos();
            // A tuft that stands up turns its broad side against the direction of combing.
            nodes.push(PathNode {
                centre,
                up: aim - 0.9 * flow * rise.max(0.0),
                girth: girth * (1.0 + 0.15 * chaos.x),
            });
            let over_eyes =
                smoothstep(35.0, 55.0, centre.z) * smoothstep(BROW_TOP + 14.0, BROW_TOP, centre.y);
            let step = step * (1.0 - 0.9 * over_eyes * f32::from(flow.y < 0.0));
            aim = (aim + flow * run * step / (RADIUS + lift)).normalize();
            lift = (lift + rise * step).max(least * smoothstep(-0.2, 0.3, along));
        }
        Path(nodes)
    }
}
