//! Turns each eye to a point, and moves the lids to follow.

use glam::{Quat, Vec3, Vec3Swizzles};

use crate::body::Skeleton;
use crate::catalog::{Bone, Expression, FaceShape, Side};
use crate::maths::{Portable, smoothstep};

/// Both eyes, turned to one point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EyeAim {
    /// For the left eye and the right: degrees to the person's left, and up.
    angles: [(f32, f32); 2],
}

impl EyeAim {
    /// The farthest that an eye turns, in degrees. Each is where its `eyeLook` shape reaches a weight of 1.
    pub(crate) const MOST_ACROSS: f32 = 33.0;
    pub(crate) const MOST_UP: f32 = 22.0;
    pub(crate) const MOST_DOWN: f32 = 28.0;

    /// `target` is where the point would be if the head were at rest. The eyes converge on it as far as they can
    /// turn, and come back to the front as it passes behind them.
    pub fn new(skeleton: &Skeleton, target: Vec3) -> Self {
        let angles = Side::BOTH.map(|side| {
            let aim = (target - skeleton.joint(Bone::LeftEye.on(side))).normalize_or(Vec3::Z);
            let interest = smoothstep(-0.1, 0.3, aim.z);
            let across = aim.x.arctangent2(aim.z).to_degrees();
            let up = aim.y.arctangent2(aim.xz().length()).to_degrees();
            (
                interest * across.clamp(-Self::MOST_ACROSS, Self::MOST_ACROSS),
                interest * up.clamp(-Self::MOST_DOWN, Self::MOST_UP),
            )
        });
        Self { angles }
    }

    /// Where an expression's `eyeLook` shapes say that the eyes point.
    pub(crate) fn of_shapes(expression: Expression) -> Self {
        use FaceShape::*;
        let angles = Side::BOTH.map(|side| {
            let weight = |left: FaceShape| expression[left.on(side)];
            (
                side.sign() * Self::MOST_ACROSS * (weight(EyeLookOutLeft) - weight(EyeLookInLeft)),
                Self::MOST_UP * weight(EyeLookUpLeft) - Self::MOST_DOWN * weight(EyeLookDownLeft),
            )
        });
        Self { angles }
    }

    /// The rotation of `LeftEye` or `RightEye`.
    pub fn rotation(&self, side: Side) -> Quat {
        let (across, up) = self.angles[side as usize];
        Quat::from_rotation_y(across.to_radians()) * Quat::from_rotation_x(-up.to_radians())
    }

    /// An expression with the lids' following added. It gives way to a blink, so a shut eye stays just shut.
    #[must_use]
    pub fn with_lids(&self, mut expression: Expression) -> Expression {
        use FaceShape::*;
        for (side, (across, up)) in Side::BOTH.into_iter().zip(self.angles) {
            let open = 1.0 - expression[EyeBlinkLeft.on(side)].clamp(0.0, 1.0);
            let outward = side.sign() * across / Self::MOST_ACROSS;
            for (shape, weight) in [
                (EyeLookOutLeft, outward),
                (EyeLookInLeft, -outward),
                (EyeLookUpLeft, open * up / Self::MOST_UP),
                (EyeLookDownLeft, -open * up / Self::MOST_DOWN),
            ] {
                expression[shape.on(side)] += weight.max(0.0);
            }
        }
        expression
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::body::Body;
    use crate::body::tests::shapes;

    fn skeleton() -> Skeleton {
        Body::new(shapes(), &Default::default()).skeleton().clone()
    }

    #[test]
    fn both_eyes_point_at_a_near_target() {
        let skeleton = skeleton();
        let target = skeleton.joint(Bone::LeftEye) + Vec3::new(0.03, -0.08, 0.3);
        for side in Side::BOTH {
            let wanted = (target - skeleton.joint(Bone::LeftEye.on(side))).normalize();
            assert!(
                (EyeAim::new(&skeleton, target).rotation(side) * Vec3::Z).abs_diff_eq(wanted, 1e-5)
            );
        }
    }

    #[test]
    fn lids_follow_the_gaze_unless_they_are_shut() {
        let skeleton = skeleton();
        let aim = EyeAim::new(
            &skeleton,
            skeleton.joint(Bone::LeftEye) + Vec3::new(9.0, -9.0, 9.0),
        );
        let mut wink = Expression::NEUTRAL;
        wink[FaceShape::EyeBlinkLeft] = 1.0;
        use FaceShape::*;
        assert_eq!(
            aim.with_lids(wink).shapes().collect::<Vec<_>>(),
            [
                EyeBlinkLeft,
                EyeLookDownRight,
                EyeLookInRight,
                EyeLookOutLeft
            ]
            .map(|shape| (shape, 1.0))
        );
    }
}
