//! A miniature's vertices, as they are worked on and as they are drawn.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec3A};

use crate::catalog::Bone;
use crate::paint::encode;

/// A vertex in 24 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct MiniatureVertex {
    /// In units of [`Self::STEP`].
    pub position: [i16; 3],
    /// Free for whoever draws it, to say whose it is.
    pub owner: i16,
    /// 127 is 1.
    pub normal: [i8; 3],
    /// Baked ambient occlusion: 127 in the open.
    pub openness: i8,
    /// With an atlas, x and y in it as two `u16`, [`Self::TEXEL_STEPS`] to a texel. Without, the colour in sRGB.
    pub paint: [u8; 4],
    /// Indices into its rig's bones.
    pub joints: [u8; 3],
    /// The first of [`Stuff::bytes`].
    pub stuff: u8,
    /// They sum to 255.
    pub weights: [u8; 3],
    /// The second.
    pub lustre: u8,
}

/// What a surface is made of, as far as the light tells from afar. Each number is from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stuff {
    Cloth {
        sheen: f32,
        gloss: f32,
        metal: f32,
        glow: f32,
    },
    /// With the green of the bare skin, in linear light.
    Skin(f32),
    Hair {
        is_coiled: bool,
    },
}

/// A vertex before it is packed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Corner {
    pub position: Vec3A,
    pub normal: Vec3A,
    pub openness: f32,
    /// Linear RGB: the mean over the triangles round it.
    pub colour: Vec3,
    /// A third of the area of those triangles, in square metres.
    pub area: f32,
    pub joints: [u8; 4],
    pub weights: [u8; 4],
    pub stuff: Stuff,
    /// The index of its surface.
    pub source: usize,
}

impl Stuff {
    /// The first byte's top two bits are 0 for cloth, 1 for skin and 2 for hair. Below them cloth has three bits of
    /// metal and three of glow, and in the second byte four of sheen and four of gloss. Skin's second byte is the square
    /// root of its green, and hair's is 255 for coils.
    fn bytes(self) -> [u8; 2] {
        let bits = |value: f32, most: f32| (value.clamp(0.0, 1.0) * most + 0.5) as u8;
        match self {
            Self::Cloth {
                sheen,
                gloss,
                metal,
                glow,
            } => [
                bits(metal, 7.0) << 3 | bits(glow, 7.0),
                bits(sheen, 15.0) << 4 | bits(gloss, 15.0),
            ],
            Self::Skin(green) => [1 << 6, bits(green.sqrt(), 255.0)],
            Self::Hair { is_coiled } => [2 << 6, 255 * u8::from(is_coiled)],
        }
    }
}

impl MiniatureVertex {
    /// Metres in a unit of a position. An `i16` of them reaches 4 m.
    pub const STEP: f32 = 1.0 / 8192.0;
    /// Units of a place in the atlas, in a texel.
    pub const TEXEL_STEPS: u16 = 64;
}

impl Corner {
    /// Joints and weights that sum to 255. One with no weight names the first joint again.
    pub fn heaviest_three(&self) -> [(u8, u8); 3] {
        let total: u32 = self.weights[..3].iter().copied().map(u32::from).sum();
        let share = |slot: usize| (255 * u32::from(self.weights[slot]) / total.max(1)) as u8;
        let joint = |slot: usize| self.joints[if share(slot) == 0 { 0 } else { slot }];
        [
            (self.joints[0], 255 - share(1) - share(2)),
            (joint(1), share(1)),
            (joint(2), share(2)),
        ]
    }

    /// `place` is in texels of the atlas. `indices` gives each bone's index in the rig.
    pub fn pack(&self, place: Option<Vec2>, indices: &[u8; Bone::COUNT]) -> MiniatureVertex {
        let [stuff, lustre] = self.stuff.bytes();
        let bones = self.heaviest_three();
        let in_atlas = |place: Vec2| {
            let steps = place * f32::from(MiniatureVertex::TEXEL_STEPS) + 0.5;
            bytemuck::cast([steps.x as u16, steps.y as u16])
        };
        MiniatureVertex {
            position: (self.position / MiniatureVertex::STEP)
                .to_array()
                .map(|steps| steps as i16),
            owner: 0,
            normal: (self.normal * 127.0).to_array().map(|steps| steps as i8),
            openness: (self.openness * 127.0) as i8,
            paint: place.map_or_else(|| encode(self.colour).0, in_atlas),
            joints: bones.map(|(joint, _)| indices[usize::from(joint)]),
            stuff,
            weights: bones.map(|(_, weight)| weight),
            lustre,
        }
    }
}
