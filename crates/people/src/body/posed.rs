//! The field round one bent joint.
//!
//! The flesh on each side of the joint moves rigidly, and the two are joined smoothly again where they now
//! lie. At a shoulder or a hip the sides are two chains; at an elbow or a knee they are the halves of one,
//! each closed by a round cap.

use glam::{Quat, Vec3, Vec3A};

use super::field::smooth_union;
use super::{Chain, Field, Sample};
use crate::catalog::Bone;
use crate::maths::{Portable, mix, smoothstep};

/// The width of the smooth union on the inside of a fully bent elbow or knee, in metres.
const CROOK_BLEND: f32 = 0.03;

/// A joint of a field's left half.
pub(crate) struct Joint<'a> {
    /// The chain that the joint's bone is on.
    chain: &'a Chain,
    /// What that chain branches from, if the joint is at its root.
    parent: Option<&'a Chain>,
    pub centre: Vec3A,
    /// The mean radius of the flesh round the joint.
    pub radius: f32,
}

/// The posed field at a point.
pub(crate) struct PosedSample {
    pub sample: Sample,
    /// Toward 1 where the two sides press against each other, and there is no surface between them.
    pub contact: f32,
}

impl Field {
    /// The joint at which a bone starts, unless this field lacks the bone.
    pub(crate) fn joint(&self, bone: Bone) -> Option<Joint<'_>> {
        self.chains.iter().find_map(|chain| {
            let own = chain.layout.bones.iter().filter(|span| !span.borrowed);
            let (index, span) = own.enumerate().find(|(_, span)| span.bone == bone)?;
            let section = chain.radii.row(chain.layout.grid.row_at(span.v) as usize);
            Some(Joint {
                chain,
                parent: chain
                    .layout
                    .link
                    .filter(|_| index == 0)
                    .map(|link| &self.chains[link.parent]),
                centre: chain.layout.frame.place(span.offset + Vec3::Y * span.v),
                radius: section.iter().sum::<f32>() / section.len() as f32,
            })
        })
    }
}

/// A chain's distance and blend width, however far the point is.
fn sample_unculled(chain: &Chain, point: Vec3A) -> (Sample, f32) {
    chain.sample(point, f32::INFINITY).unwrap_or_default()
}

impl Joint<'_> {
    /// The field at a point, with the joint turned by `rotation`.
    pub fn sample(&self, rotation: Quat, point: Vec3A) -> PosedSample {
        let unposed = self.centre + rotation.inverse() * (point - self.centre);
        let (fixed, (mut moved, width)) = match self.parent {
            Some(parent) => (
                sample_unculled(parent, point).0,
                sample_unculled(self.chain, unposed),
            ),
            None => (self.half(point, -1.0), (self.half(unposed, 1.0), 0.0)),
        };
        moved.gradient = rotation * moved.gradient;
        let agreement = fixed
            .gradient
            .normalize_or_zero()
            .dot(moved.gradient.normalize_or_zero());
        // A smooth union adds volume, which a straight limb must not gain, so its width grows from 0 with the bend.
        let width = if self.parent.is_some() {
            width
        } else {
            1e-5 + CROOK_BLEND * (1.0 - agreement).whole_power(2) / 4.0
        };
        let are_near = smoothstep(0.03, 0.01, fixed.distance.max(moved.distance));
        PosedSample {
            sample: smooth_union(fixed, moved, width),
            contact: are_near * smoothstep(-0.35, -0.8, agreement),
        }
    }

    /// The field of the part of the chain after the joint, for a `sign` of 1, or before it, for −1. A round cap
    /// closes the cut.
    fn half(&self, point: Vec3A, sign: f32) -> Sample {
        let offset = point - self.centre;
        let axis = self.chain.layout.frame.axes.y_axis;
        if offset.dot(axis) * sign >= 0.0 {
            return sample_unculled(self.chain, point).0;
        }
        let reach = offset.length();
        let outward = offset.normalize_or_zero();
        let level = offset
            .reject_from_normalized(axis)
            .try_normalize()
            .unwrap_or(self.chain.layout.frame.axes.z_axis);
        let rim = sample_unculled(self.chain, self.centre + level * reach).0;
        let roundness = outward.dot(axis).whole_power(2);
        let lean = rim.gradient.reject_from_normalized(level) * (1.0 - roundness).whole_power(2);
        Sample {
            distance: mix(rim.distance, reach - self.radius, roundness),
            gradient: outward * mix(rim.gradient.dot(level), 1.0, roundness) + lean,
        }
    }
}
