//! The underside of a shoe: its arch, its toe spring, and any high heel.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3, Vec3A};

use super::half_mesh::HalfMesh;
use super::{FittedGarment, weights};
use crate::body::Resolution;
use crate::catalog::Bone;
use crate::catalog::garment::TrimShape;
use crate::maths::{Curve, mix};
use crate::mesher::Point;
use crate::model::Vertex;

/// Lifts the bottom of a shoe off the floor, which leaves it a heel and a toe spring.
pub(super) fn raise_underside(half: &mut HalfMesh, fitted: &FittedGarment) {
    /// Metres over the raised underside at which the shoe is left as it was.
    const FADE: f32 = 0.016;
    for (panel, trim) in fitted.template.trims() {
        let TrimShape::Sole { underside, .. } = &trim.shape else {
            continue;
        };
        let chain = fitted.field.chain(&fitted.template.panels[panel].on);
        let Some(frame) = chain
            .map(|chain| chain.layout.frame)
            .filter(|_| !underside.is_empty())
        else {
            continue;
        };
        let curve = Curve::monotone(underside.iter().copied());
        for Vertex { position, .. } in &mut half.vertices {
            let rise = curve.at(frame.locate((*position).into()).y).max(0.0) * frame.girth;
            position.y += rise * (1.0 - position.y / (1.5 * rise + FADE)).max(0.0);
        }
    }
}

/// Adds a high heel in the sole's paint. The rest pose has flat feet, so there it reaches below the floor; it stands upright once
/// the foot is pitched.
pub(super) fn add_heel(
    half: &mut HalfMesh,
    fitted: &FittedGarment,
    resolution: Resolution,
) -> Option<()> {
    /// Shares of the way down, each with the share by which it has narrowed to the tip.
    const RINGS: [(f32, f32); 4] = [(-0.2, 0.0), (0.15, 0.45), (0.5, 0.85), (1.0, 1.0)];
    let (degrees, top, tip) = fitted.shape.heel?;
    let chain = fitted.field.chain_index("foot")?;
    let layout = &fitted.field.chains[chain].layout;
    let frame = layout.frame;
    let ball = frame.place(Vec3::Y * layout.bones.last()?.v);
    let seat = frame.place(Vec3::Y * -6.0).with_y(0.0);
    let pitch = Quat::from_rotation_x(degrees.to_radians());
    let height = ball.y + (pitch * (seat - ball)).y;
    let down = pitch.inverse() * Vec3A::NEG_Y;
    let atlas = &fitted.template.atlas;
    let sole = fitted
        .template
        .trims()
        .position(|(_, trim)| matches!(trim.shape, TrimShape::Sole { .. }))?;
    let uv = atlas.uv(&atlas.trims[sole], Vec2::splat(0.5));
    let sides = [10, 6, 4][resolution as usize];
    let first = half.vertices.len() as u32;
    for (along, narrowed) in RINGS {
        for side in 0..sides {
            let level = Vec2::from_angle(TAU * side as f32 / sides as f32);
            let outward = Vec3A::new(level.y, 0.0, level.x);
            // Its top lies along the sole, and its tip along the floor.
            let normal = outward
                .lerp(pitch.inverse() * outward, along.max(0.0))
                .normalize();
            let position =
                seat + down * along * height + normal * mix(top, tip, narrowed) * frame.girth;
            half.add(
                Point { position, normal },
                down,
                [uv, Vec2::ZERO],
                weights::rigid(Bone::LeftFoot),
                0.7,
            );
        }
    }
    let at = |ring: u32, side: u32| first + ring * sides + side % sides;
    let last = RINGS.len() as u32 - 1;
    for side in 0..sides {
        for ring in 0..last {
            half.triangles.push((
                [at(ring, side), at(ring + 1, side), at(ring + 1, side + 1)],
                [true; 2],
            ));
            half.triangles.push((
                [at(ring, side), at(ring + 1, side + 1), at(ring, side + 1)],
                [true; 2],
            ));
        }
        if (1..sides - 1).contains(&side) {
            half.triangles
                .push(([at(last, 0), at(last, side + 1), at(last, side)], [true; 2]));
        }
    }
    half.assign_to(chain);
    Some(())
}
