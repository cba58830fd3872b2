//! Shape that is added to a draped panel: swells, flutes, quilting and painted heights.

use std::f32::consts::{PI, TAU};

use glam::Vec2;

use super::picture;
use crate::body::{ChainLayout, Field, Resolution};
use crate::catalog::garment::{Detail, Panel};
use crate::maths::smoothstep;

/// A phase for flutes and creases, in radians. It differs widely between wearers, yet changes smoothly as a
/// slider is dragged.
pub(super) fn wearer_phase(body: &Field) -> f32 {
    let trunk = &body.chains[0];
    (60_000.0 * trunk.layout.frame.stretch + 90.0 * trunk.radii.highest()).rem_euclid(20.0 * TAU)
}

/// Whether the panel's relief needs finer texels than plain cloth does.
pub(super) fn is_fine(panel: &Panel, resolution: Resolution) -> bool {
    let is_fine = |detail: &Detail| {
        matches!(
            detail,
            Detail::Flutes { count: 10.., .. } | Detail::Quilt { .. }
        )
    };
    resolution != Resolution::Far && (panel.heights.is_some() || panel.relief.iter().any(is_fine))
}

/// Adds the panel's relief to its radii. `wearer` is a resolution and a [`wearer_phase`]. Without one, or far
/// away, flutes and quilting are replaced by their mean height. So are wandering flutes on a panel that `will_hang`.
pub(super) fn add(
    panel: &Panel,
    layout: &ChainLayout,
    wearer: Option<(Resolution, f32)>,
    will_hang: bool,
    radii: &mut [f32],
) {
    if panel.relief.is_empty() && panel.heights.is_none() {
        return;
    }
    let grid = &layout.grid;
    let phase = wearer
        .filter(|&(resolution, _)| resolution != Resolution::Far)
        .map(|(_, phase)| phase);
    let heights = grid.map(layout.symmetric, |texel| {
        let polar = grid.place(texel);
        let place = Vec2::new(polar.u, grid.v_at(polar.row));
        let painted = picture::height(panel, grid, place);
        painted
            + panel
                .relief
                .iter()
                .map(|detail| {
                    height(
                        detail,
                        place,
                        phase.filter(|_| !(will_hang && wanders(detail))),
                    )
                })
                .sum::<f32>()
    });
    for (radius, height) in radii.iter_mut().zip(heights) {
        *radius = (*radius + height * layout.frame.girth).max(0.001);
    }
}

fn wanders(detail: &Detail) -> bool {
    matches!(detail, Detail::Flutes { wander, .. } if *wander != 0.0)
}

/// Millimetres by which wandering flutes stand above their mean height at a place.
pub(super) fn wandering_height(panel: &Panel, place: Vec2, phase: f32) -> f32 {
    let flutes = panel.relief.iter().filter(|detail| wanders(detail));
    flutes
        .map(|detail| height(detail, place, Some(phase)) - height(detail, place, None))
        .sum()
}

/// The ambient occlusion in the valleys between flutes: 1 in the open, and less in a valley.
pub(super) fn openness(panel: &Panel, place: Vec2, phase: f32, will_hang: bool) -> f32 {
    let shade = |detail: &Detail| match *detail {
        Detail::Flutes {
            count, depth, v, ..
        } => {
            let fall = fall(v, place.y);
            let steepness = (depth * f32::from(count) / 300.0).min(1.0);
            1.0 - 0.6
                * steepness
                * smoothstep(
                    0.0,
                    1.0,
                    fall - height(detail, place, Some(phase)) / depth.max(0.1),
                )
        }
        _ => 1.0,
    };
    let drawn = panel
        .relief
        .iter()
        .filter(|detail| !(will_hang && wanders(detail)));
    drawn.map(shade).product()
}

/// How deep flutes are at `v`, from 0 at their top to 1 at the hem.
fn fall((top, hem): (f32, f32), v: f32) -> f32 {
    let share = ((v - top) / (hem - top)).clamp(0.0, 1.0);
    share * (1.35 - 0.35 * share)
}

/// Millimetres at (u, v).
fn height(detail: &Detail, place: Vec2, phase: Option<f32>) -> f32 {
    match (detail, phase) {
        (&Detail::Swell(at, radii, height), _) => {
            let turns = place.x - at.0 / 360.0;
            let offset = Vec2::new(
                360.0 * (turns - turns.round()) / radii.0,
                (place.y - at.1) / radii.1,
            );
            let squared = offset.length_squared();
            if squared < 9.0 {
                height * (-squared).exp()
            } else {
                0.0
            }
        }
        (
            &Detail::Flutes {
                count,
                depth,
                v,
                wander,
            },
            Some(phase),
        ) => {
            let round = TAU * place.x;
            let fall = fall(v, place.y);
            if fall == 0.0 {
                return 0.0;
            }
            // Sines of the angle vanish at the front and the back, so the two halves meet smoothly.
            let stray = 1.5 * (3.0 * round).sin() * (phase + fall).cos()
                + (5.0 * round).sin() * (2.0 * phase - fall).cos();
            let ridge = (0.5 * (f32::from(count) * round + wander * stray)).cos();
            depth
                * fall
                * (1.5 * (ridge * ridge + 0.06).sqrt() - 0.36)
                * (1.0 + 0.3 * wander * (4.0 * round).cos() * phase.sin())
        }
        (&Detail::Flutes { depth, v, .. }, None) => 0.7 * depth * fall(v, place.y),
        (&Detail::Quilt { period, depth, v }, _) if (v.0..v.1).contains(&place.y) => {
            let ring = phase.map_or(0.7, |_| (PI * (place.y - v.0) / period).sin().abs());
            depth * ring * smoothstep(v.1, v.1 - period / 2.0, place.y)
        }
        _ => 0.0,
    }
}
