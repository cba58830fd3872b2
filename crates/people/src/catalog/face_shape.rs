//! The 52 shapes that a face can make, under the names that ARKit and face trackers use.

use std::sync::LazyLock;

use super::Side;

use flaneur_format::names;

macro_rules! face_shapes {
    ($($shape:ident $name:literal)*) => {
        /// One movement of the face. Left and right are the person's own. `shape as usize` indexes per-shape arrays.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[allow(missing_docs)]
        pub enum FaceShape { $($shape,)* }

        impl FaceShape {
            /// How many there are.
            pub const COUNT: usize = [$($name,)*].len();
            /// Every shape, in order of name.
            pub const ALL: [Self; Self::COUNT] = [$(Self::$shape,)*];

            /// The name of its morph, and of its blend shape in glTF.
            pub fn name(self) -> &'static str {
                [$($name,)*][self as usize]
            }
        }
    };
}

face_shapes! {
    BrowDownLeft "browDownLeft"
    BrowDownRight "browDownRight"
    BrowInnerUp "browInnerUp"
    BrowOuterUpLeft "browOuterUpLeft"
    BrowOuterUpRight "browOuterUpRight"
    CheekPuff "cheekPuff"
    CheekSquintLeft "cheekSquintLeft"
    CheekSquintRight "cheekSquintRight"
    EyeBlinkLeft "eyeBlinkLeft"
    EyeBlinkRight "eyeBlinkRight"
    EyeLookDownLeft "eyeLookDownLeft"
    EyeLookDownRight "eyeLookDownRight"
    EyeLookInLeft "eyeLookInLeft"
    EyeLookInRight "eyeLookInRight"
    EyeLookOutLeft "eyeLookOutLeft"
    EyeLookOutRight "eyeLookOutRight"
    EyeLookUpLeft "eyeLookUpLeft"
    EyeLookUpRight "eyeLookUpRight"
    EyeSquintLeft "eyeSquintLeft"
    EyeSquintRight "eyeSquintRight"
    EyeWideLeft "eyeWideLeft"
    EyeWideRight "eyeWideRight"
    JawForward "jawForward"
    JawLeft "jawLeft"
    JawOpen "jawOpen"
    JawRight "jawRight"
    MouthClose "mouthClose"
    MouthDimpleLeft "mouthDimpleLeft"
    MouthDimpleRight "mouthDimpleRight"
    MouthFrownLeft "mouthFrownLeft"
    MouthFrownRight "mouthFrownRight"
    MouthFunnel "mouthFunnel"
    MouthLeft "mouthLeft"
    MouthLowerDownLeft "mouthLowerDownLeft"
    MouthLowerDownRight "mouthLowerDownRight"
    MouthPressLeft "mouthPressLeft"
    MouthPressRight "mouthPressRight"
    MouthPucker "mouthPucker"
    MouthRight "mouthRight"
    MouthRollLower "mouthRollLower"
    MouthRollUpper "mouthRollUpper"
    MouthShrugLower "mouthShrugLower"
    MouthShrugUpper "mouthShrugUpper"
    MouthSmileLeft "mouthSmileLeft"
    MouthSmileRight "mouthSmileRight"
    MouthStretchLeft "mouthStretchLeft"
    MouthStretchRight "mouthStretchRight"
    MouthUpperUpLeft "mouthUpperUpLeft"
    MouthUpperUpRight "mouthUpperUpRight"
    NoseSneerLeft "noseSneerLeft"
    NoseSneerRight "noseSneerRight"
    TongueOut "tongueOut"
}

impl FaceShape {
    /// The shape of exactly this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|shape| shape.name() == name)
    }

    /// The same movement on the other side. A shape of both sides is its own mirror image.
    pub fn mirrored(self) -> Self {
        static TWINS: LazyLock<[FaceShape; FaceShape::COUNT]> = LazyLock::new(|| {
            FaceShape::ALL.map(|shape| {
                let swapped = |from, to| {
                    FaceShape::named(&format!("{}{to}", shape.name().strip_suffix(from)?))
                };
                (swapped("Left", "Right").or_else(|| swapped("Right", "Left"))).unwrap_or(shape)
            })
        });
        TWINS[self as usize]
    }

    /// A shape of the left, on one side.
    pub(crate) fn on(self, side: Side) -> Self {
        match side {
            Side::Left => self,
            Side::Right => self.mirrored(),
        }
    }

    /// What a data file means by a name: one shape, or without its `Left` or `Right`, that pair.
    pub(crate) fn one_or_pair(name: &str) -> Result<Vec<Self>, String> {
        let pair = || Self::named(&format!("{name}Left")).map(|left| vec![left, left.mirrored()]);
        (Self::named(name).map(|shape| vec![shape]).or_else(pair))
            .ok_or_else(|| names::unknown("face shape", name, Self::ALL.map(Self::name)))
    }
}
