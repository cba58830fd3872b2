//! The bones that every person has, under the humanoid names that Godot and VRM retarget by.

use glam::{Quat, Vec3};
use serde::Deserialize;

/// A side of the body. Left is +X.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub enum Side {
    /// The person's own left, +X.
    Left,
    /// The person's own right, −X.
    Right,
}

impl Side {
    /// Left, then right.
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// The opposite side.
    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    /// The sign of X on this side.
    pub fn sign(self) -> f32 {
        match self {
            Self::Left => 1.0,
            Self::Right => -1.0,
        }
    }

    /// A point or a direction of the left side, as it is on this one; and the other way about.
    pub(crate) fn mirrored_point(self, left: Vec3) -> Vec3 {
        left.with_x(self.sign() * left.x)
    }

    /// The same for a rotation.
    pub(crate) fn mirrored_turn(self, left: Quat) -> Quat {
        Quat::from_xyzw(left.x, self.sign() * left.y, self.sign() * left.z, left.w)
    }
}

macro_rules! bones {
    ($($bone:ident < $parent:ident,)*) => {
        /// A bone, named for the joint at which it starts. `bone as usize` indexes per-bone arrays.
        ///
        /// Later releases add bones, which changes their indices and [`Bone::COUNT`]. Store [`Bone::name`], not the index.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, serde::Serialize)]
        #[repr(u8)]
        #[allow(missing_docs)]
        #[non_exhaustive]
        pub enum Bone { $($bone,)* }

        impl Bone {
            /// How many bones there are.
            pub const COUNT: usize = [$(Self::$bone,)*].len();
            /// Every bone, parents before children.
            pub const ALL: [Self; Self::COUNT] = [$(Self::$bone,)*];
            const PARENTS: [Self; Self::COUNT] = [$(Self::$parent,)*];

            /// The name that the joint bears in glTF.
            pub fn name(self) -> &'static str {
                [$(stringify!($bone),)*][self as usize]
            }
        }
    };
}

bones! {
    Hips < Hips,
    Spine < Hips,
    Chest < Spine,
    UpperChest < Chest,
    Neck < UpperChest,
    Head < Neck,
    Jaw < Head,
    Hat < Head,
    Chair < Hips,
    HairTail < Head,
    HairTailMiddle < HairTail,
    HairTailEnd < HairTailMiddle,
    HairBack < UpperChest,
    HairBackEnd < HairBack,
    Belly < Spine,
    Bust < Chest,
    LeftShoulder < UpperChest,
    LeftUpperArm < LeftShoulder,
    LeftUpperArmTwist < LeftUpperArm,
    LeftLowerArm < LeftUpperArm,
    LeftLowerArmTwist < LeftLowerArm,
    LeftHand < LeftLowerArm,
    LeftThumbMetacarpal < LeftHand,
    LeftThumbProximal < LeftThumbMetacarpal,
    LeftThumbDistal < LeftThumbProximal,
    LeftIndexProximal < LeftHand,
    LeftIndexIntermediate < LeftIndexProximal,
    LeftIndexDistal < LeftIndexIntermediate,
    LeftMiddleProximal < LeftHand,
    LeftMiddleIntermediate < LeftMiddleProximal,
    LeftMiddleDistal < LeftMiddleIntermediate,
    LeftRingProximal < LeftHand,
    LeftRingIntermediate < LeftRingProximal,
    LeftRingDistal < LeftRingIntermediate,
    LeftLittleProximal < LeftHand,
    LeftLittleIntermediate < LeftLittleProximal,
    LeftLittleDistal < LeftLittleIntermediate,
    LeftProp < LeftHand,
    LeftWheel < Chair,
    LeftUpperLeg < Hips,
    LeftLowerLeg < LeftUpperLeg,
    LeftFoot < LeftLowerLeg,
    LeftToes < LeftFoot,
    LeftEye < Head,
    LeftHairSide < Head,
    LeftHairSideEnd < LeftHairSide,
    LeftHairFront < UpperChest,
    LeftSkirtFront < Hips,
    LeftSkirtFrontEnd < LeftSkirtFront,
    LeftSkirtSide < Hips,
    LeftSkirtSideEnd < LeftSkirtSide,
    LeftSkirtBack < Hips,
    LeftSkirtBackEnd < LeftSkirtBack,
    RightShoulder < UpperChest,
    RightUpperArm < RightShoulder,
    RightUpperArmTwist < RightUpperArm,
    RightLowerArm < RightUpperArm,
    RightLowerArmTwist < RightLowerArm,
    RightHand < RightLowerArm,
    RightThumbMetacarpal < RightHand,
    RightThumbProximal < RightThumbMetacarpal,
    RightThumbDistal < RightThumbProximal,
    RightIndexProximal < RightHand,
    RightIndexIntermediate < RightIndexProximal,
    RightIndexDistal < RightIndexIntermediate,
    RightMiddleProximal < RightHand,
    RightMiddleIntermediate < RightMiddleProximal,
    RightMiddleDistal < RightMiddleIntermediate,
    RightRingProximal < RightHand,
    RightRingIntermediate < RightRingProximal,
    RightRingDistal < RightRingIntermediate,
    RightLittleProximal < RightHand,
    RightLittleIntermediate < RightLittleProximal,
    RightLittleDistal < RightLittleIntermediate,
    RightProp < RightHand,
    RightWheel < Chair,
    RightUpperLeg < Hips,
    RightLowerLeg < RightUpperLeg,
    RightFoot < RightLowerLeg,
    RightToes < RightFoot,
    RightEye < Head,
    RightHairSide < Head,
    RightHairSideEnd < RightHairSide,
    RightHairFront < UpperChest,
    RightSkirtFront < Hips,
    RightSkirtFrontEnd < RightSkirtFront,
    RightSkirtSide < Hips,
    RightSkirtSideEnd < RightSkirtSide,
    RightSkirtBack < Hips,
    RightSkirtBackEnd < RightSkirtBack,
}

impl Bone {
    const FIRST_LEFT: usize = Self::LeftShoulder as usize;
    const FIRST_RIGHT: usize = Self::RightShoulder as usize;

    /// The bone that this one hangs from; `None` for the hips.
    pub fn parent(self) -> Option<Self> {
        (self != Self::Hips).then(|| Self::PARENTS[self as usize])
    }

    /// The side that this bone is on; `None` along the spine.
    pub fn side(self) -> Option<Side> {
        match self as usize {
            ..Self::FIRST_LEFT => None,
            Self::FIRST_LEFT..Self::FIRST_RIGHT => Some(Side::Left),
            _ => Some(Side::Right),
        }
    }

    /// Whether it moves only hair, cloth or soft flesh, and so is turned by `motion::Swing` and not by the gait.
    pub fn swings(self) -> bool {
        let left = self.on(Side::Left);
        (Self::HairTail..=Self::Bust).contains(&left)
            || (Self::LeftHairSide..=Self::LeftSkirtBackEnd).contains(&left)
    }

    /// Whether it is a wheelchair's frame or one of its wheels.
    pub(crate) fn is_of_chair(self) -> bool {
        matches!(self, Self::Chair | Self::LeftWheel | Self::RightWheel)
    }

    /// Whether it is in a finger or a thumb.
    pub(crate) fn is_of_digit(self) -> bool {
        [
            Self::LeftThumbMetacarpal..=Self::LeftLittleDistal,
            Self::RightThumbMetacarpal..=Self::RightLittleDistal,
        ]
        .iter()
        .any(|digits| digits.contains(&self))
    }

    /// Whether it is the jaw or an eye, which move only a modelled face.
    pub fn is_of_face(self) -> bool {
        matches!(self, Self::Jaw | Self::LeftEye | Self::RightEye)
    }

    /// Whether it has a stretch of the body to itself, as those that swing, those of the face, the hat and props, and
    /// a shoulder's twist bone do not.
    pub(crate) fn has_own_flesh(self) -> bool {
        let helpers = [
            Self::LeftUpperArmTwist,
            Self::Hat,
            Self::Chair,
            Self::LeftProp,
            Self::LeftWheel,
        ];
        !self.swings() && !self.is_of_face() && !helpers.contains(&self.on(Side::Left))
    }

    /// The same bone on the other side. Bones of the spine are their own mirror images.
    pub fn mirrored(self) -> Self {
        let per_side = Self::FIRST_RIGHT - Self::FIRST_LEFT;
        match self.side() {
            None => self,
            Some(Side::Left) => Self::ALL[self as usize + per_side],
            Some(Side::Right) => Self::ALL[self as usize - per_side],
        }
    }

    /// The same bone on the given side.
    pub fn on(self, side: Side) -> Self {
        if self.side() == Some(side) {
            self
        } else {
            self.mirrored()
        }
    }
}

/// A set of bones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct BoneSet(u128);

impl BoneSet {
    /// Every bone.
    pub const ALL: Self = Self((1 << Bone::COUNT) - 1);

    /// Those with the given indices.
    pub(crate) fn of_joints(joints: impl Iterator<Item = u8>) -> Self {
        Self(joints.fold(0, |set, joint| set | 1 << joint))
    }

    /// Whether it holds a bone.
    pub fn contains(self, bone: Bone) -> bool {
        self.0 >> bone as u8 & 1 == 1
    }
}
