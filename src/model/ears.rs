//! Ears: nested copies of one outline, each at its own height, flared out from the skull.

use glam::{Vec2, Vec3};

use super::headgear::Scalp;
use super::headgear::patch::{self, Patch, Point, share};
use super::{Material, Skin, Surface};
use crate::body::curve::Curve;
use crate::catalog::Side;
use crate::catalog::head::{Ear, EarRing};

/// Thin flesh is redder than the face.
const FLUSH: Vec3 = Vec3::new(1.0, 0.88, 0.86);
/// Where the rings close in: forward of the middle, and below it.
const CANAL: Vec2 = Vec2::new(-4.5, -3.0);

/// Both ears.
pub(super) fn grow(ear: &Ear, scalp: &Scalp, skin: Vec3) -> Surface {
    let features = scalp.head.features();
    let size = features.ear_size + 0.05 * features.age;
    let columns = scalp.steps(22, 5);
    let mut rings: Vec<&EarRing> = ear.rings.iter().filter(|ring| ring.coarse || columns >= 16).collect();
    if scalp.is_far() {
        rings.drain(1..rings.len() - 2);
    }
    // Three turns make the middle one periodic.
    let turns = [-360.0, 0.0, 360.0].into_iter();
    let outline = Curve::natural(
        turns.flat_map(|turn| ear.outline.iter().map(move |&(angle, radius)| (angle + turn, radius))),
    );
    let centre = Vec3::new(0.0, ear.centre.0, ear.centre.1);
    let root = centre + Vec3::X * (scalp.head.cast(centre, Vec3::X, false) + ear.gap);
    let (lean, flare) =
        (Vec2::from_angle(-ear.lean.to_radians()), Vec2::from_angle(features.ear_flare.to_radians()));

    let patches = Side::BOTH.map(|side| {
        let mirror = Vec3::new(side.sign(), 1.0, 1.0);
        let patch = Patch::new(rings.len(), columns + 1, |row, column| {
            let (ring, turn) = (rings[row], share(column, columns));
            let heading = Vec2::from_angle(std::f32::consts::TAU * turn);
            let quarters =
                glam::Vec4::new(heading.x, heading.y, -heading.x, -heading.y).max(glam::Vec4::ZERO);
            let quarters = quarters * quarters;
            let Vec2 { x: back, y: up } =
                lean.rotate(size * CANAL.lerp(heading * outline.at(360.0 * turn), ring.scale));
            let flared = flare.rotate(Vec2::new(back, ring.height.dot(quarters)));
            let position = (root + Vec3::new(flared.y + 0.1 * up, up, -flared.x)) * mirror;
            let uv = Vec2::new(turn, share(row, rings.len() - 1));
            // The dish faces out, and the last ring, which is behind it, must not outvote it.
            let normal = if row + 2 < rings.len() { Vec3::X * mirror } else { Vec3::ZERO };
            Point { position, normal, uv, openness: ring.openness.dot(quarters) }
        });
        patch.smoothed(1.0)
    });
    let material = Material::Skin(Skin { colour: skin * FLUSH, face: None });
    Surface { mesh: patch::mesh(&patches, scalp.frame, |_| false), material }
}
