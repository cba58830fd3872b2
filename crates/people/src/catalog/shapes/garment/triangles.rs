//! An upper estimate of the triangles in a garment's trims, from its numbers alone. It follows the rules of
//! `model::garment::lattice`. Panels need none: the limit on their maps bounds them.

use glam::Vec2;

use super::{Chart, Panel, Trim, TrimShape};
use crate::catalog::anatomy::Anatomy;

/// Millimetres that a chord may sag in close-up.
const SAG: f32 = 0.55;
/// How much longer a curve is on the cloth than in its chart.
const CURVE_FACTOR: f32 = 1.5;
const MOST_STEPS: f32 = 48.0;

/// On both sides of the wearer, in close-up.
pub(super) fn of_trims(panels: &[Panel], anatomy: &Anatomy) -> usize {
    let on_panel = |panel: &Panel| {
        let radius = anatomy
            .chain_index(&panel.on)
            .map_or(1.0, |index| anatomy.chains[index].radius);
        panel
            .trims
            .iter()
            .map(|trim| of_trim(trim, radius))
            .sum::<f32>()
    };
    panels.iter().map(on_panel).sum::<f32>() as usize
}

/// `radius` is the chain's, in millimetres.
fn of_trim(trim: &Trim, radius: f32) -> f32 {
    let steps = |length: f32| {
        (CURVE_FACTOR * length / (8.0 * SAG * radius).sqrt())
            .ceil()
            .clamp(1.0, MOST_STEPS)
    };
    let apart = |chart: Chart, from: &[f32], to: &[f32]| {
        let scale = Vec2::new(
            if chart == Chart::Round {
                radius.to_radians()
            } else {
                1.0
            },
            1.0,
        );
        (scale * (Vec2::from_slice(to) - Vec2::from_slice(from))).length()
    };
    let across = |width: f32| {
        if trim.make.bulge == 0.0 {
            steps(width)
        } else {
            steps(1.3 * width).max(5.0)
        }
    };
    let [rows, columns] = match &trim.shape {
        TrimShape::Strip(chart, rungs) => {
            let length = |pair: &[[f32; 5]]| {
                apart(*chart, &pair[0], &pair[1]).max(apart(*chart, &pair[0][2..], &pair[1][2..]))
            };
            let width = rungs
                .iter()
                .map(|rung| apart(*chart, rung, &rung[2..]))
                .fold(0.0, f32::max);
            [
                rungs.windows(2).map(|pair| steps(length(pair))).sum(),
                across(width),
            ]
        }
        TrimShape::Cord(chart, path, width) => {
            let length: f32 = path
                .windows(2)
                .map(|pair| apart(*chart, &pair[0], &pair[1]))
                .sum();
            let rows = match trim.make.beads {
                Some(size) => 3.0 * (CURVE_FACTOR * length / size).clamp(1.0, 60.0),
                None => steps(1.2 * length).max(2.0 * path.len() as f32),
            };
            [rows, across(*width)]
        }
        TrimShape::Collar(profiles) => [14.0, 1.5 * profiles[0].1.len() as f32],
        TrimShape::Button(..) => [10.0, 1.0],
        TrimShape::Sole { .. } => [36.0, 3.0],
    };
    // Two triangles a quad and two sides to the wearer, with a rim all round.
    4.0 * (rows + 2.0) * (columns + 2.0)
}
