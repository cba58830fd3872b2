//! A hat, `NAME.hat.ron`. Millimetres and degrees.
//!
//! It is built on the ring where its band's plane cuts the wearer's head, so it fits every head. Azimuths
//! are 0 ahead and 90 to the left.

use glam::{Vec2, Vec3};
use serde::Deserialize;

use super::Flaw;
use super::head::{modest, need, positive, rises};

pub(crate) const SUFFIX: &str = ".hat.ron";

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HatShape {
    /// Above the pupils, between the ears.
    pub band_height: f32,
    /// How far the band rises toward the front.
    pub tilt: f32,
    /// How far hair may spread for each millimetre below the band. A drooping brim allows less.
    #[serde(default = "steep")]
    pub flare: f32,
    /// From the band to the top: (share of the band's radius, share of the head's height above the band).
    /// Wherever this would touch the head or its hair, it gives way.
    pub crown: Vec<Vec2>,
    #[serde(default)]
    pub dents: Vec<Dent>,
    #[serde(default)]
    pub marks: Vec<Mark>,
    #[serde(default)]
    pub flaps: Vec<Flap>,
    #[serde(default)]
    pub knobs: Vec<Knob>,
    #[serde(default)]
    pub sheen: f32,
    #[serde(default)]
    pub gloss: f32,
    #[serde(default)]
    pub grain: f32,
}

fn one() -> f32 {
    1.0
}

fn steep() -> f32 {
    4.0
}

fn half_turn() -> f32 {
    180.0
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Dye {
    Primary,
    Secondary,
    Tertiary,
}

/// A bell-shaped push on the crown, and its mirror image. Centre and size are in the crown's shares.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Dent {
    pub centre: Vec3,
    pub size: Vec3,
    pub push: Vec3,
}

/// A brim, a peak, a cuff or a ribbon: a line given thickness and swept round the crown.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Flap {
    /// (out from the crown, up from the band), root first.
    pub line: Vec<Vec2>,
    pub thickness: f32,
    /// How far round it goes on each side.
    #[serde(default = "half_turn")]
    pub arc: f32,
    /// 0 spreads outward, 1 straight ahead.
    #[serde(default)]
    pub forward: f32,
    /// (azimuth, factor on the line's length).
    #[serde(default)]
    pub reach: Vec<(f32, f32)>,
    /// (azimuth, lift of the edge).
    #[serde(default)]
    pub curl: Vec<(f32, f32)>,
    pub dye: Dye,
    #[serde(default)]
    pub marks: Vec<Mark>,
}

/// A button, a bobble or a bow: an ellipsoid on the crown.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Knob {
    pub azimuth: f32,
    pub along: f32,
    pub lift: f32,
    /// Round the crown, up it, and out of it.
    pub radii: Vec3,
    #[serde(default)]
    pub fluff: f32,
    pub dye: Dye,
}

/// Something sewn or printed on a crown or a flap. `along`, `from` and `to` are shares of its length from
/// the band; `count` things are spread evenly round it from the azimuth `first`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Mark {
    Seams {
        count: u8,
        first: f32,
        #[serde(default = "one")]
        to: f32,
    },
    Welt {
        along: f32,
    },
    Stitching {
        along: f32,
    },
    Stripe {
        from: f32,
        to: f32,
        dye: Dye,
    },
    Ribs {
        count: u8,
        depth: f32,
    },
    /// Ellipses of radii `size`, or rings with a `hole` of that share.
    Spots {
        count: u8,
        first: f32,
        along: f32,
        size: Vec2,
        hole: f32,
        dye: Dye,
    },
}

impl Mark {
    fn is_sound(&self) -> bool {
        match *self {
            Self::Seams { count, first, to } => count > 0 && modest([first, to]),
            Self::Welt { along } | Self::Stitching { along } => modest([along]),
            Self::Stripe { from, to, .. } => modest([from, to]),
            Self::Ribs { count, depth } => count > 0 && modest([depth]),
            Self::Spots { count, first, along, size, hole, .. } => {
                count > 0 && modest([first, along, hole]) && positive(size.to_array())
            }
        }
    }
}

impl HatShape {
    pub(super) fn check(&self) -> Result<(), Flaw> {
        const NUMBERS: &str = "numbers must be within 1000, and sizes and counts above 0";
        need((0.0..=70.0).contains(&self.band_height), "band_height", "it must be from 0 to 70")?;
        need(self.tilt.abs() <= 30.0, "tilt", "it must be within 30 degrees")?;
        need(positive([self.flare]) && modest([self.sheen, self.gloss, self.grain]), "", NUMBERS)?;
        let is_line = |line: &[Vec2]| {
            line.len() >= 2
                && modest(line.iter().flat_map(Vec2::to_array))
                && line.windows(2).all(|pair| pair[0] != pair[1])
        };
        let closed =
            is_line(&self.crown) && self.crown[0].y == 0.0 && self.crown[self.crown.len() - 1].x == 0.0;
        need(closed, "crown", "it must run from height 0 to radius 0, through distinct points")?;
        let sound = |dent: &Dent| {
            modest(dent.centre.to_array()) && modest(dent.push.to_array()) && positive(dent.size.to_array())
        };
        need(self.dents.iter().all(sound), "dents", NUMBERS)?;
        let marks = self.flaps.iter().flat_map(|flap| &flap.marks);
        need(marks.chain(&self.marks).all(Mark::is_sound), "marks", NUMBERS)?;
        need(self.flaps.len() <= 8 && self.knobs.len() <= 16, "", "a hat has at most 8 flaps and 16 knobs")?;
        for flap in &self.flaps {
            let is_table = |table: &[(f32, f32)]| {
                table.is_empty()
                    || rises(table.iter().map(|row| row.0)) && modest(table.iter().map(|row| row.1))
            };
            need(is_line(&flap.line), "flaps", "a line needs two or more distinct points, within 1000")?;
            need(
                is_table(&flap.reach) && is_table(&flap.curl),
                "flaps",
                "reach and curl must rise in azimuth",
            )?;
            need((1.0..=180.0).contains(&flap.arc), "flaps", "the arc must be from 1 to 180")?;
            need(positive([flap.thickness]) && modest([flap.forward]), "flaps", NUMBERS)?;
        }
        let sound = |knob: &Knob| {
            modest([knob.azimuth, knob.along, knob.lift, knob.fluff]) && positive(knob.radii.to_array())
        };
        need(self.knobs.iter().all(sound), "knobs", NUMBERS)
    }
}
