//! Removing, pressing in and shading the skin and the cloth that outer garments cover.

use glam::Vec3A;

use super::{FittedGarment, clip};
use crate::body::{Field, Resolution};
use crate::catalog::garment::SkirtSwing;
use crate::maths::smoothstep;
use crate::mesher::{Shell, tolerance};

/// Nothing is pressed in by more than this many metres.
const DEEPEST_PRESS: f32 = 0.03;

/// Metres off what is kept far up a wide sleeve or a skirt. Hung cloth lies on it, and a blend of keys cuts corners.
const SLIMMING: f32 = 0.006;

/// One chain of an outer garment. What lies beneath it is kept for `overlap` millimetres inside its edges.
struct Cover<'a> {
    garment: &'a FittedGarment<'a>,
    chain: usize,
    overlap: f32,
}

/// The covers over each chain of a field.
pub(super) struct Covers<'a> {
    over: Vec<Vec<Cover<'a>>>,
    theta: f32,
}

impl<'a> Covers<'a> {
    pub fn new(
        field: &Field,
        outer: impl Iterator<Item = &'a FittedGarment<'a>>,
        theta: f32,
    ) -> Self {
        let share = if Resolution::for_theta(theta) == Resolution::Far {
            0.45
        } else {
            1.0
        };
        let mut over: Vec<Vec<Cover>> = field.chains.iter().map(|_| Vec::new()).collect();
        for garment in outer.filter(|garment| garment.template.has_cloth) {
            for (chain, &panel) in garment.panels.iter().enumerate() {
                for (covers, covered) in over.iter_mut().zip(&field.chains) {
                    let overlap = garment.template.panels[panel].overlap(&covered.layout.name);
                    covers.extend(overlap.map(|overlap| Cover {
                        garment,
                        chain,
                        overlap: share * overlap,
                    }));
                }
            }
        }
        Self { over, theta }
    }

    /// Millimetres from a point of a chain to where it would be cut away: positive where it is kept.
    pub fn keep_margin(&self, point: Vec3A, chain: usize) -> f32 {
        let keep_margin = |cover: &Cover| cover.overlap - cover.garment.mask(cover.chain, point);
        self.over[chain]
            .iter()
            .map(keep_margin)
            .fold(200.0, f32::min)
    }

    /// Moves a point of a chain beneath every cover, by enough to allow for the covers' flat triangles.
    pub fn press(&self, mut point: Vec3A, chain: usize) -> Vec3A {
        let least = (1.3 * tolerance(self.theta)).min(0.01) + 0.0012;
        for Cover { garment, chain, .. } in self.over[chain].iter().rev() {
            let inside = garment.mask(*chain, point);
            let Some(sample) = (inside > -8.0)
                .then(|| garment.field.sample_within(point, DEEPEST_PRESS))
                .flatten()
            else {
                continue;
            };
            // Far inside a cover's edge the gap cannot be seen, so it is widened to allow for motion.
            let clearance = least + 0.004 * smoothstep(5.0, 35.0, inside);
            let steepness = sample.gradient.length().max(0.3);
            let excess = (sample.distance / steepness + clearance).clamp(0.0, DEEPEST_PRESS);
            let level = Vec3A::new(f32::from(point.x != 0.0), 1.0, 1.0);
            let least_x = point.x.min(0.0003);
            point -= sample.gradient * level * (excess * smoothstep(-8.0, 0.0, inside) / steepness);
            point.x = point.x.max(least_x);
        }
        point
    }

    /// The most millimetres that a point of a chain lies inside the edge of any cover.
    pub fn depth(&self, point: Vec3A, chain: usize) -> f32 {
        self.over[chain]
            .iter()
            .map(|cover| cover.garment.mask(cover.chain, point))
            .fold(-100.0, f32::max)
    }

    /// Whether a point of a chain is under, or nearly under, a cover that does not swing.
    pub fn is_snug(&self, point: Vec3A, chain: usize) -> bool {
        self.over[chain].iter().any(|Cover { garment, chain, .. }| {
            garment.template.panels[garment.panels[*chain]].swing == SkirtSwing::Never
                && garment.mask(*chain, point) > -14.0
        })
    }

    /// The ambient occlusion from the covers at a point of a chain: 1 in the open, and less beneath them.
    pub fn openness(&self, point: Vec3A, chain: usize) -> f32 {
        1.0 - 0.65 * smoothstep(-25.0, 25.0, self.depth(point, chain))
    }

    /// Cuts away what is well inside the covers, and presses the rest beneath them.
    pub fn apply(&self, shell: &mut Shell) {
        if self.over.iter().all(Vec::is_empty) {
            return;
        }
        clip::to_mask(
            shell,
            |point, chain| self.keep_margin(point, chain),
            8.0 + 2000.0 * tolerance(self.theta),
            1,
        );
        let owners = shell.point_owners();
        for (point, owner) in shell.points.iter_mut().zip(owners) {
            let hidden = smoothstep(70.0, 150.0, self.depth(point.position, owner.into()))
                * smoothstep(0.0, 0.02, point.position.x);
            point.position = self.press(
                point.position - point.normal * SLIMMING * hidden,
                owner.into(),
            );
        }
    }
}
