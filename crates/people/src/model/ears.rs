//! Ears: nested copies of one outline, each at its own height, flared out from the skull.

use glam::{Vec2, Vec3};

use super::head::Scalp;
use super::head::patch::{self, Patch, PatchPoint, share};
use super::{Material, Skin, Surface};
use crate::catalog::Side;
use crate::catalog::head::{Ear, EarRing};

/// Thin flesh is redder than the face.
const FLUSH: Vec3 = Vec3::new(1.0, 0.88, 0.86);
/// How much a millimetre of relief adds to a vertex's openness, its ambient occlusion term.
const OPENING: f32 = 0.14;

/// Both ears.
pub(super) fn grow(ear: &Ear, scalp: &Scalp, skin: Vec3) -> Surface {
    let form = scalp.head.ear_surface();
    let columns = scalp.detail.steps(26, 5);
    let mut rings: Vec<&EarRing> = ear
        .rings
        .iter()
        .filter(|ring| ring.coarse || columns >= 16)
        .collect();
    if scalp.detail.is_far() {
        rings.drain(1..rings.len() - 2);
    }
    let patches = Side::BOTH.map(|side| {
        let mirror = Vec3::new(side.sign(), 1.0, 1.0);
        let patch = Patch::new(rings.len(), columns + 1, |row, column| {
            let ring = rings[row];
            let turn = share(column, columns);
            let heading = Vec2::from_angle(std::f32::consts::TAU * turn);
            let quarters =
                glam::Vec4::new(heading.x, heading.y, -heading.x, -heading.y).max(glam::Vec4::ZERO);
            let quarters = quarters * quarters;
            let flat = form.flat(turn, ring.scale);
            let is_in_front = row + 2 < rings.len();
            let relief = if is_in_front { form.relief(flat) } else { 0.0 };
            let position = form.place(flat, ring.height.dot(quarters) + relief) * mirror;
            let uv = Vec2::new(turn, share(row, rings.len() - 1));
            // The patch's winding follows the sum of its normals. The front faces outward, and the rings behind
            // it give no normal, so that they cannot flip it.
            let normal = if is_in_front {
                Vec3::X * mirror
            } else {
                Vec3::ZERO
            };
            PatchPoint {
                position,
                normal,
                uv,
                openness: ring.openness.dot(quarters) + OPENING * relief,
            }
        });
        patch.smoothed(1.0)
    });
    let material = Material::Skin(Skin::plain(skin * FLUSH));
    Surface::new(patch::mesh(&patches, scalp.frame, |_| false), material)
}
