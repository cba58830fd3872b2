//! Which bones carry each point of hair.

use glam::Vec3;

use super::path::SHOULDER_TOP_Z;
use crate::body::Weights;
use crate::catalog::{Bone, Side};
use crate::maths::smoothstep;

// A pair is the two ends of a smooth hand-over from one bone to another, in millimetres of head space.

/// Heights over which loose hair passes from the head to the bones that swing.
const LOOSE_SWINGS: (f32, f32) = (0.0, -90.0);
/// Distances from the midplane over which loose hair passes from the bone at the back to the one at its side.
const LOOSE_TO_SIDE: (f32, f32) = (15.0, 70.0);
/// Heights over which loose hair passes to the bones that hang from the chest.
const LOOSE_TO_CHEST: (f32, f32) = (-65.0, -175.0);
/// The same for a tail, which swings with the head further down.
const TAIL_TO_CHEST: (f32, f32) = (-90.0, -210.0);
/// Heights over which hair on the back passes from the upper of its two bones to the lower.
const BACK_TO_END: (f32, f32) = (-150.0, -300.0);
/// A tail that is tied more millimetres than this from the midplane swings on that side's bones.
const SIDE_TIE: f32 = 25.0;
/// Where a bone of a tail begins to take weight, and has all of it, in bone lengths past its joint.
const TAIL_BONE_STARTS: f32 = -0.4;
const TAIL_BONE_IS_FULL: f32 = 0.5;
/// The first bone begins later, so that the hair in the tie stays on the head.
const FIRST_TAIL_BONE_STARTS: f32 = 0.1;

/// From 0 at the first end of a hand-over to 1 at the second.
fn handed_over((from, to): (f32, f32), at: f32) -> f32 {
    smoothstep(from, to, at)
}

/// How a piece of hair is skinned. Millimetres, in head space.
#[derive(Clone, Copy)]
pub(super) enum HairRig {
    /// Stiff on the skull.
    Fixed,
    /// Hanging round the head. With `beside_tail` the bones at the back swing a tail, so loose hair there stays
    /// on the head.
    Loose { beside_tail: bool },
    /// A tail that hangs from the point `tie`, with its tip `length` away.
    Tail { tie: Vec3, length: f32 },
}

impl HairRig {
    /// The chain of bones that swings a tail, whose joints are spread evenly along it.
    pub fn chain(tie: Vec3) -> &'static [Bone] {
        match tie.x {
            x if x < -SIDE_TIE => &[Bone::RightHairSide, Bone::RightHairSideEnd],
            SIDE_TIE.. => &[Bone::LeftHairSide, Bone::LeftHairSideEnd],
            _ => &[Bone::HairTail, Bone::HairTailMiddle, Bone::HairTailEnd],
        }
    }

    /// The skin weights of a point. Hair below the jaw passes to bones on the chest, so that it stays on the
    /// shoulders as the head turns.
    pub fn weights(self, point: Vec3) -> Weights {
        let mut weights = [0.0; Bone::COUNT];
        let side = if point.x < 0.0 {
            Side::Right
        } else {
            Side::Left
        };
        let mut on_chest = handed_over(LOOSE_TO_CHEST, point.y);
        match self {
            Self::Fixed => return Weights([1.0, 0.0, 0.0, 0.0].map(|weight| (Bone::Head, weight))),
            Self::Loose { beside_tail } => {
                let loose = handed_over(LOOSE_SWINGS, point.y);
                let aside = handed_over(LOOSE_TO_SIDE, point.x.abs());
                weights[Bone::Head as usize] = 1.0 - loose;
                weights[Bone::LeftHairSide.on(side) as usize] = loose * aside;
                weights[if beside_tail {
                    Bone::Head
                } else {
                    Bone::HairTail
                } as usize] += loose * (1.0 - aside);
            }
            Self::Tail { tie, length } => {
                let chain = Self::chain(tie);
                let place = point.distance(tie) / length * chain.len() as f32;
                let mut unassigned = 1.0;
                for (index, &bone) in chain.iter().enumerate().rev() {
                    let start = index as f32
                        + if index == 0 {
                            FIRST_TAIL_BONE_STARTS
                        } else {
                            TAIL_BONE_STARTS
                        };
                    weights[bone as usize] =
                        unassigned * smoothstep(start, index as f32 + TAIL_BONE_IS_FULL, place);
                    unassigned -= weights[bone as usize];
                }
                weights[Bone::Head as usize] = unassigned;
                on_chest = handed_over(TAIL_TO_CHEST, point.y);
            }
        }
        if on_chest > 0.0 {
            weights
                .iter_mut()
                .for_each(|weight| *weight *= 1.0 - on_chest);
            let at_end = handed_over(BACK_TO_END, point.y);
            if point.z > SHOULDER_TOP_Z {
                weights[Bone::LeftHairFront.on(side) as usize] = on_chest;
            } else {
                weights[Bone::HairBack as usize] = on_chest * (1.0 - at_end);
                weights[Bone::HairBackEnd as usize] = on_chest * at_end;
            }
        }
        Weights::heaviest(&weights)
    }
}
