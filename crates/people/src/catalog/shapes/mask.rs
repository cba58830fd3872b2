//! The topology of the modelled face, `mask.ron`. Millimetres, in head space.

use glam::Vec2;
use serde::Deserialize;

use super::features::HeadMeasure;
use super::validate::{ShapeFault, all_in_range, is_rising, require_at};

pub(super) const FILE: &str = "mask.ron";
/// How many densities a mask comes in.
pub(crate) const MASK_LEVELS: usize = 3;
const MOST_STEPS: usize = 96;
const MOST_ROWS: usize = 32;
const MOST_GRIDS: usize = 8;
/// The web's vertices are never closer, in millimetres, which bounds their number.
pub(crate) const FINEST_SPACING: f32 = 0.8;

/// The left half of the mask and of the pieces behind it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MaskShape {
    /// From the brow to the chin: x, y, and the greatest share of the head's half width that x may be.
    pub outline: Vec<(HeadMeasure, HeadMeasure, f32)>,
    pub outline_steps: [usize; MASK_LEVELS],
    pub spacing: [f32; MASK_LEVELS],
    /// The centre and the size of a bell, and the share by which the spacing shrinks there.
    pub crowding: Vec<(Vec2, Vec2, f32)>,
    /// Pockets in the skin, whose last loops border the web.
    pub openings: Vec<Grid>,
    pub eyes: Vec<Grid>,
    pub lashes: Vec<Grid>,
    pub mouth: Vec<Grid>,
}

/// Loops of vertices, which a formula places.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Grid {
    pub formula: String,
    /// The `turn` at the start and at the end of each loop.
    turns: (f32, f32),
    steps: [usize; MASK_LEVELS],
    /// Whether a loop ends where it starts.
    #[serde(default)]
    pub is_ring: bool,
    /// Whether the first loop is a single vertex.
    #[serde(default)]
    pub is_capped: bool,
    /// The coarsest level that has each loop, and its `place`.
    loops: Vec<(usize, f32)>,
}

impl Grid {
    /// Each column's `turn`.
    pub fn turns(&self, level: usize) -> impl Iterator<Item = f32> + Clone {
        let first = self.turns.0;
        let step = self.step(level);
        let columns = 0..self.steps[level] + usize::from(!self.is_ring);
        columns.map(move |column| first + step * column as f32)
    }

    /// The `turn` from one column to the next.
    pub fn step(&self, level: usize) -> f32 {
        (self.turns.1 - self.turns.0) / self.steps[level] as f32
    }

    /// Each loop's `place`, innermost first.
    pub fn places(&self, level: usize) -> impl Iterator<Item = f32> {
        let kept = self
            .loops
            .iter()
            .filter(move |&&(coarsest, _)| coarsest <= level);
        kept.map(|&(_, place)| place)
    }
}

impl MaskShape {
    pub fn grids(&self) -> impl Iterator<Item = &Grid> {
        [&self.openings, &self.eyes, &self.lashes, &self.mouth]
            .into_iter()
            .flatten()
    }

    /// `features` names those of `head.ron`.
    pub(super) fn check(&self, features: &[&str]) -> Result<(), ShapeFault> {
        let has_steps =
            |steps: &[usize]| steps.iter().all(|steps| (3..=MOST_STEPS).contains(steps));
        require_at(
            (3..=MOST_ROWS).contains(&self.outline.len()) && has_steps(&self.outline_steps),
            "outline",
            &format!("it needs 3 to {MOST_ROWS} points, and 3 to {MOST_STEPS} steps"),
        )?;
        for (x, y, share) in &self.outline {
            x.check("outline", features)?;
            y.check("outline", features)?;
            require_at(
                (0.1..=1.0).contains(share),
                "outline",
                "a share must be from 0.1 to 1",
            )?;
        }
        let is_sound = self
            .spacing
            .iter()
            .all(|spacing| (2.0..=50.0).contains(spacing));
        require_at(is_sound, "spacing", "it must be from 2 to 50")?;
        let is_sound = |(centre, size, share): &(Vec2, Vec2, f32)| {
            all_in_range(centre.to_array())
                && size.cmpge(Vec2::ONE).all()
                && (0.0..=0.75).contains(share)
        };
        require_at(
            self.crowding.len() <= MOST_GRIDS && self.crowding.iter().all(is_sound),
            "crowding",
            &format!(
                "it has at most {MOST_GRIDS} bells, with sizes from 1 and shares from 0 to 0.75"
            ),
        )?;
        let is_few = self.openings.len() <= MOST_GRIDS && self.grids().count() <= 2 * MOST_GRIDS;
        require_at(
            is_few,
            "openings",
            &format!("there may be {MOST_GRIDS}, and as many other pieces"),
        )?;
        self.grids().try_for_each(|grid| {
            require_at(
                has_steps(&grid.steps) && all_in_range([grid.turns.0, grid.turns.1]),
                &grid.formula,
                &format!("it needs 3 to {MOST_STEPS} steps, and turns within 1000"),
            )?;
            require_at(
                grid.loops.len() <= MOST_ROWS
                    && is_rising(grid.places(0))
                    && is_rising(grid.places(MASK_LEVELS)),
                &grid.formula,
                &format!("it needs 2 to {MOST_ROWS} loops at every level, whose places rise"),
            )
        })
    }
}
