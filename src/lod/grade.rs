//! How finely someone is grown, and in what form.

use std::f32::consts::FRAC_PI_2;
use std::fmt;

/// A θ that meshes are grown at: π/2, π/4, π/8, π/16 or π/32. Finer levels are greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Level(u8);

impl Level {
    /// How many there are.
    pub const COUNT: usize = 5;
    /// All of them, coarsest first.
    pub const ALL: [Self; Self::COUNT] = [Self(0), Self(1), Self(2), Self(3), Self(4)];

    /// In radians.
    pub fn theta(self) -> f32 {
        FRAC_PI_2 / f32::from(1_u8 << self.0)
    }

    /// Its place in [`Self::ALL`].
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// How many times θ must be halved or doubled to get from here to `theta`.
    pub(super) fn octaves_from(self, theta: f32) -> f32 {
        (self.theta() / theta).log2().abs()
    }
}

impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "π/{}", 2 << self.0)
    }
}

/// What a mesh keeps of a person, least first. All but the last are one surface, and are drawn many at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub enum Form {
    /// A few hundred triangles.
    Speck,
    /// With colours in its vertices.
    Tinted,
    /// With a small atlas.
    Painted,
    /// Every surface with its own material.
    Whole,
}

impl Form {
    /// The metres that a pixel spans on someone, from which each but the last will do.
    const FROM: [(Self, f32); 3] = [
        (Self::Speck, 0.085),
        (Self::Tinted, 0.028),
        (Self::Painted, 0.007),
    ];
    /// A form is kept from this share of the pixel at which it begins, up to this many times that at which it ends.
    const HYSTERESIS: (f32, f32) = (0.87, 1.15);

    /// The least that will do where a pixel spans so many metres.
    pub(super) fn for_pixel(pixel: f32) -> Self {
        let least = Self::FROM.into_iter().find(|&(_, from)| pixel >= from);
        least.map_or(Self::Whole, |(form, _)| form)
    }

    /// Whether someone who has it already may keep it there.
    pub(super) fn serves(self, pixel: f32) -> bool {
        let (nearer, further) = Self::HYSTERESIS;
        (Self::for_pixel(pixel / nearer)..=Self::for_pixel(pixel / further)).contains(&self)
    }

    /// No finer mesh is worth growing in this form.
    pub(super) fn finest(self) -> Level {
        Level([0, 1, 2, 4][self as usize])
    }
}

/// What a mesh is grown as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Grade {
    /// Its θ.
    pub level: Level,
    /// Its form.
    pub form: Form,
}
