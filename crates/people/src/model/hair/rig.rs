//! Which bones carry each point of hair.

use glam::Vec3;

use super::path::SHOULDER_TOP_Z;
use crate::body::Weights;
use crate::catalog::{Bone, Side};
use crate::maths::smoothstep;

#[derive(Clone, Copy)]
pub(super) enum HairRig {
    /// Stiff on the skull.
    Fixed,
    /// Hanging round the head. A tail may have taken the bones at the back for itself.
    Loose { beside_tail: bool },
    /// Hanging from a tie, for a length.
    Tail { tie: Vec3, length: f32 },
}

impl HairRig {
    /// The chain of bones that swings a tail, whose joints are spread evenly along it.
    pub fn chain(tie: Vec3) -> &'static [Bone] {
        match tie.x {
            ..-25.0 => &[Bone::RightHairSide, Bone::RightHairSideEnd],
            25.0.. => &[Bone::LeftHairSide, Bone::LeftHairSideEnd],
            _ => &[Bone::HairTail, Bone::HairTailMiddle, Bone::HairTailEnd],
        }
    }

    /// Whatever hangs below the jaw passes to the chest, so that it stays on the shoulders as the head turns.
    pub fn weights(self, point: Vec3) -> Weights {
        let mut all = [0.0; Bone::COUNT];
        let side = if point.x < 0.0 {
            Side::Right
        } else {
            Side::Left
        };
        let mut on_chest = smoothstep(-65.0, -175.0, point.y);
        match self {
            Self::Fixed => return Weights([1.0, 0.0, 0.0, 0.0].map(|weight| (Bone::Head, weight))),
            Self::Loose { beside_tail } => {
                let loose = smoothstep(0.0, -90.0, point.y);
                let aside = smoothstep(15.0, 70.0, point.x.abs());
                all[Bone::Head as usize] = 1.0 - loose;
                all[Bone::LeftHairSide.on(side) as usize] = loose * aside;
                all[if beside_tail {
                    Bone::Head
                } else {
                    Bone::HairTail
                } as usize] += loose * (1.0 - aside);
            }
            Self::Tail { tie, length } => {
                let chain = Self::chain(tie);
                let place = point.distance(tie) / length * chain.len() as f32;
                let mut left = 1.0;
                for (index, &bone) in chain.iter().enumerate().rev() {
                    let start = index as f32 + if index == 0 { 0.1 } else { -0.4 };
                    all[bone as usize] = left * smoothstep(start, index as f32 + 0.5, place);
                    left -= all[bone as usize];
                }
                all[Bone::Head as usize] = left;
                on_chest = smoothstep(-90.0, -210.0, point.y);
            }
        }
        if on_chest > 0.0 {
            all.iter_mut().for_each(|weight| *weight *= 1.0 - on_chest);
            let at_end = smoothstep(-150.0, -300.0, point.y);
            if point.z > SHOULDER_TOP_Z {
                all[Bone::LeftHairFront.on(side) as usize] = on_chest;
            } else {
                all[Bone::HairBack as usize] = on_chest * (1.0 - at_end);
                all[Bone::HairBackEnd as usize] = on_chest * at_end;
            }
        }
        Weights::heaviest(&all)
    }
}
