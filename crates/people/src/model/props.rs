//! What someone holds or rides in, fitted to their skeleton.

use glam::{Affine3A, Mat3, Vec3};

use super::head::Detail;
use super::head::patch::Patch;
use super::pieces::{self, Site};
use super::{Mesh, Part};
use crate::body::{Skeleton, Wheelchair};
use crate::catalog::piece::{Landmark, Piece, Place};
use crate::catalog::prop::PropKind;
use crate::catalog::{Bone, Shapes, Side};
use crate::character::Look;
use crate::motion::{stick_length, worn_props};

const MILLIMETRE: f32 = 0.001;

/// A part for each prop.
pub(super) fn grow(shapes: &Shapes, skeleton: &Skeleton, look: &Look, theta: f32) -> Vec<Part> {
    let chair = Wheelchair::fitting(skeleton);
    let parts = worn_props(shapes, look)
        .into_iter()
        .map(|(item, shape, side)| {
            let hand = (shape.kind != PropKind::Wheelchair).then_some(side);
            let site = PropSite {
                skeleton,
                chair,
                hand,
                detail: Detail(theta),
            };
            Part {
                name: item.item.clone(),
                slot: Some(item.slot.clone()),
                surfaces: pieces::surfaces(shapes, &site, &shape.pieces, item.dyes),
            }
        });
    parts.filter(|part| !part.surfaces.is_empty()).collect()
}

/// A hand, or with none the wheelchair. A chair's millimetres are scaled with its user.
struct PropSite<'a> {
    skeleton: &'a Skeleton,
    chair: Wheelchair,
    hand: Option<Side>,
    detail: Detail,
}

impl Site for PropSite<'_> {
    fn detail(&self) -> Detail {
        self.detail
    }

    fn find(&self, (landmark, x, y, z): Place) -> Vec3 {
        let chair = &self.chair;
        let metres = match landmark {
            Landmark::Tip => Vec3::Y * stick_length(self.skeleton),
            Landmark::SeatBack => chair.seat_back / chair.scale,
            Landmark::SeatFront => chair.seat_front / chair.scale,
            Landmark::Caster => chair.seat_front.with_y(0.0) / chair.scale,
            Landmark::Footrest => chair.footrest / chair.scale,
            Landmark::Axle | Landmark::Wheel => chair.axle / chair.scale,
            _ => Vec3::ZERO,
        };
        metres / MILLIMETRE + Vec3::new(x, y, z)
    }

    /// Far off along no axis, so that no wire of a usual shape points at it and twists.
    fn centre(&self) -> Vec3 {
        Vec3::new(7e4, 3e4, -5e4)
    }

    fn append(&self, mut patch: Patch, piece: &Piece, side: Side, mesh: &mut Mesh) {
        let (bone, scale, origin) = match self.hand {
            Some(hand) => {
                let (along, palm) = self.skeleton.arm_axes();
                let axes = Mat3::from_cols(
                    Vec3::Z,
                    hand.mirrored_point(along),
                    hand.mirrored_point(palm),
                );
                for point in &mut patch.points {
                    point.position = axes * point.position;
                    point.normal = axes * point.normal;
                }
                let bone = Bone::LeftProp.on(hand);
                (bone, 1.0, self.skeleton.joint(bone))
            }
            // In the rest pose a chair hangs from the hips, so that it reaches the ground as they sit.
            None if piece.at[0].0 == Landmark::Wheel => (
                Bone::LeftWheel.on(side),
                self.chair.scale,
                -self.chair.sitting,
            ),
            None => (Bone::Chair, self.chair.scale, -self.chair.sitting),
        };
        let frame = Affine3A::from_translation(origin)
            * Affine3A::from_scale(Vec3::splat(scale * MILLIMETRE));
        patch.append(
            mesh,
            frame,
            |_| false,
            |_, vertex| {
                vertex.joints = [bone as u8, 0, 0, 0];
                vertex.weights = [255, 0, 0, 0];
            },
        );
    }
}

#[cfg(test)]
mod tests;
