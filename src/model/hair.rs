//! Grooms a style onto one head: a thin cap, sheets of shingled locks, a bun or tail, twists, or a puff.
//!
//! The scalp beneath is painted, so gaps never show skin. Detail follows θ: far away each sheet of locks
//! becomes one surface that is painted as locks. Under a hat the same hair is pressed inside that hat's
//! crown, what it hides is left out, and buns and tails are tied below its band.

mod coils;
mod gather;
mod lock;
mod sheet;

use glam::{Vec2, Vec3};

use super::hat::Hat;
use super::headgear::patch::{self, Patch, Point, share};
use super::headgear::{Scalp, direction};
use super::{Cloth, Hair, Material, Strands, Surface};
use crate::body::curve::{mix, smoothstep};
use crate::catalog::hair::HairShape;
use crate::catalog::{HairColour, Side};

/// A surface for each material that the style shows here; none if it is all paint. `dyes` colour a tie.
pub(super) fn grow(
    shape: &HairShape,
    scalp: &Scalp,
    hat: Option<&Hat>,
    colour: HairColour,
    dyes: [Vec3; 3],
) -> Vec<Surface> {
    let (mut locks, mut ties) = (Vec::new(), Vec::new());
    if shape.cap > 0.0 {
        locks.push(cap(scalp, shape.cap));
    }
    let mut lowered = 0.0;
    if let Some(gather) = &shape.gather {
        let elevation = hat.map_or(gather.elevation, |hat| hat.band_elevation(180.0) + gather.under_hat);
        lowered = gather.elevation - elevation;
        gather::grow(&gather.into, scalp, elevation, hat.is_some(), &mut locks, &mut ties);
    }
    for (seed, sheet) in shape.sheets.iter().enumerate() {
        for &side in &Side::BOTH[..if sheet.mirrored { 2 } else { 1 }] {
            sheet::Surface::new(sheet, scalp, side, lowered).grow(2 * seed + side as usize, &mut locks);
        }
    }
    let twists = shape.twists.as_ref().filter(|_| !scalp.is_far() || shape.puff.is_none() || hat.is_some());
    let puff = hat.and(shape.puff_under_hat.as_ref()).or(shape.puff.as_ref()).filter(|_| twists.is_none());

    let hair = |strands| Material::Hair(Hair { colour, strands, shine: shape.shine });
    let groups = [
        (locks, hair(Strands::Straight)),
        (twists.map_or(Vec::new(), |twists| coils::twists(twists, scalp, hat)), hair(Strands::Twisted)),
        (Vec::from_iter(puff.map(|puff| coils::puff(puff, scalp, hat, shape.spring))), hair(Strands::Coiled)),
        (ties, Material::Cloth(Cloth::plain(dyes))),
    ];
    let surfaces = groups.into_iter().map(|(mut patches, material)| {
        if let Some(hat) = hat {
            let points = patches.iter_mut().flat_map(|patch| &mut patch.points);
            points.for_each(|point| point.position = hat.press(point.position, shape.spring));
        }
        let hidden = |point| hat.is_some_and(|hat| hat.above_band(point) > 4.0);
        Surface { mesh: patch::mesh(&patches, scalp.frame, hidden), material }
    });
    surfaces.filter(|surface| !surface.mesh.triangles.is_empty()).collect()
}

/// A shell from just inside the hairline to the crown, which rises out of the painted scalp.
fn cap(scalp: &Scalp, thickness: f32) -> Patch {
    let (rows, columns) = (scalp.steps(8, 3), 2 * scalp.steps(20, 5));
    // A coarse shell is lifted by its own sag, or the skull would show through it.
    let sag = 150.0 * (1.0 - (std::f32::consts::PI / columns as f32).cos());
    Patch::new(rows + 1, columns + 1, |row, column| {
        let azimuth = 360.0 * share(column, columns) - 180.0;
        // The highest of the hairline between here and each neighbour, so that no chord crosses bare skin.
        let near = [-0.5, 0.0, 0.5].map(|step| scalp.hairline.at(azimuth + step * 360.0 / columns as f32));
        let edge = near.into_iter().fold(f32::MIN, f32::max) + 1.5;
        let rise = (90.0 - edge) * share(row, rows).powf(1.5);
        let aim = direction(azimuth, edge + rise);
        let position = scalp.place(aim, mix(-1.0, thickness + sag, smoothstep(0.0, 10.0, rise)));
        let openness = if scalp.is_far() { 0.8 } else { 0.5 };
        Point { position, normal: aim, uv: Vec2::new(share(column, columns), 0.3), openness }
    })
}
