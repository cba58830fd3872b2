//! A hat, `NAME.hat.ron`. Millimetres and degrees.
//!
//! It is built on the ring where its band's plane cuts the wearer's head, so it fits every head. Azimuths
//! are 0 ahead and 90 to the left.

use glam::{Quat, Vec2, Vec3};
use serde::Deserialize;

use super::defaults::with_defaults;
use super::piece::{Piece, check_pieces};
use super::validate::{ShapeFault, all_in_range, all_positive, is_rising, require_at, within};
pub(crate) use crate::catalog::dye::Dye;
use crate::maths::Curve;

/// How the name of a hat's file ends.
pub const SUFFIX: &str = ".hat.ron";

with_defaults! {
    HatShape {
        /// Above the pupils, between the ears.
        band_height: f32 = 35.0,
        /// How far the band rises toward the front, and toward the left.
        tilt: f32 = 0.0,
        roll: f32 = 0.0,
        /// How far hair may spread for each millimetre below the band. A drooping brim allows less.
        flare: f32 = 4.0,
        /// From the band to the top: (share of the band's radius, share of the head's height above the band).
        /// It is pushed out wherever it would touch the head or its hair. A hat that has a mesh among its pieces needs none.
        crown: Vec<Vec2> = Vec::new(),
        /// How far the top of the crown is pushed over.
        slouch: Vec3 = Vec3::ZERO,
        /// Whether it lifts off the head when it is tipped.
        lifts: bool = false,
        /// In place of a crown and its flaps.
        cowl: Option<CowlShape> = None,
        dents: Vec<Dent> = Vec::new(),
        marks: Vec<HatMark> = Vec::new(),
        flaps: Vec<Flap> = Vec::new(),
        knobs: Vec<Knob> = Vec::new(),
        pieces: Vec<Piece> = Vec::new(),
        sheen: f32 = 0.0,
        gloss: f32 = 0.0,
        grain: f32 = 0.0,
        metal: f32 = 0.0,
    }
}

with_defaults! {
    /// A covering for the whole head but the face. It is pushed out by the head and lies on the shoulders.
    CowlShape {
        /// Level ellipses from the hem to the top: height, half width, front, back, and the half angle of
        /// the opening.
        sections: Vec<(f32, f32, f32, f32, f32)> = Vec::new(),
        /// The depth of hair that it leaves.
        room: f32 = 4.5,
        /// The radius of its rolled edges.
        rim: f32 = 3.0,
        rim_dye: Dye = Dye::Primary,
        /// Whether all the hair is tucked out of sight.
        covers_hair: bool = false,
        /// How many folds fan out from the throat, and their depth.
        folds: (f32, f32) = (0.0, 0.0),
    }
}

fn one() -> f32 {
    1.0
}

fn half_turn() -> f32 {
    180.0
}

/// A bell-shaped push on the crown, and its mirror image. Centre and size are in the crown's shares.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Dent {
    pub centre: Vec3,
    pub size: Vec3,
    pub push: Vec3,
    /// Whether it has no mirror image.
    #[serde(default)]
    pub alone: bool,
}

/// A brim, a peak, a cuff or a ribbon: a line given thickness and swept round the crown.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Flap {
    /// (out from the crown, up from the band), root first.
    pub line: Vec<Vec2>,
    pub thickness: f32,
    /// The azimuth of its middle, from which its other azimuths count.
    #[serde(default)]
    pub facing: f32,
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
    pub marks: Vec<HatMark>,
}

/// A button, a bobble or a bow: an ellipsoid on the crown.
#[derive(Clone, Debug, Deserialize)]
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
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[serde(rename = "Mark")]
pub(crate) enum HatMark {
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
        /// The turns that they wind through along it.
        #[serde(default)]
        twist: f32,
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

impl HatMark {
    fn is_sound(&self) -> bool {
        match *self {
            Self::Seams { count, first, to } => count > 0 && all_in_range([first, to]),
            Self::Welt { along } | Self::Stitching { along } => all_in_range([along]),
            Self::Stripe { from, to, .. } => all_in_range([from, to]),
            Self::Ribs {
                count,
                depth,
                twist,
            } => count > 0 && all_in_range([depth, twist]),
            Self::Spots {
                count,
                first,
                along,
                size,
                hole,
                ..
            } => count > 0 && all_in_range([first, along, hole]) && all_positive(size.to_array()),
        }
    }
}

impl HatShape {
    /// Where a left hand takes it, on an average head: the outer edge of a brim or a peak, or else the band. It is measured
    /// from the middle of the head at the height of the pupils.
    pub(crate) fn handhold(&self) -> Vec3 {
        const AZIMUTH: f32 = 30.0;
        const HEAD_RADIUS: f32 = 98.0;
        let at = |rows: &[(f32, f32)], usual: f32, azimuth: f32| match rows {
            [] => usual,
            rows => Curve::monotone(rows.iter().copied()).at(azimuth),
        };
        let edges = self.flaps.iter().filter_map(|flap| {
            let azimuth = (AZIMUTH - flap.facing).abs();
            let edge = flap
                .line
                .first()?
                .lerp(*flap.line.last()?, at(&flap.reach, 1.0, azimuth));
            (azimuth < flap.arc).then(|| edge + Vec2::Y * at(&flap.curl, 0.0, azimuth))
        });
        let brim = edges
            .filter(|edge| edge.x > 15.0)
            .max_by(|a, b| a.x.total_cmp(&b.x))
            .unwrap_or_default();
        let level = Quat::from_rotation_y(AZIMUTH.to_radians())
            * Vec3::new(0.0, brim.y, HEAD_RADIUS + brim.x);
        Vec3::Y * self.band_height + Quat::from_rotation_x(-self.tilt.to_radians()) * level
    }

    pub(super) fn check(&self) -> Result<(), ShapeFault> {
        const NUMBERS: &str = "numbers must be within 1000, and sizes and counts above 0";
        require_at(
            (0.0..=70.0).contains(&self.band_height),
            "band_height",
            "it must be from 0 to 70",
        )?;
        within!("", "tilt and roll": [self.tilt, self.roll] => -35.0 to 35.0, "slouch": self.slouch.to_array() => -99.0 to 99.0);
        within!("",
            "the count of a crown's points": [self.crown.len()] => 0 to 256,
            "the count of a flap's points": self.flaps.iter().map(|flap| flap.line.len()) => 0 to 256,
            "the count of dents": [self.dents.len()] => 0 to 64,
            "the count of marks": self.flaps.iter().map(|flap| flap.marks.len()).chain([self.marks.len()]) => 0 to 256,
        );
        check_pieces(&self.pieces, super::piece::Landmark::ON_HEAD, true)?;
        if let Some(cowl) = &self.cowl {
            let sections = || cowl.sections.iter();
            require_at(
                self.crown.is_empty() && self.flaps.is_empty(),
                "cowl",
                "it stands in place of a crown and flaps",
            )?;
            require_at(
                is_rising(sections().map(|section| section.0)),
                "cowl",
                "it needs two or more sections that rise",
            )?;
            within!("cowl",
                "the count of sections": [cowl.sections.len()] => 2 to 32,
                "a section's sizes": sections().flat_map(|section| [section.1, section.2, section.3]) => -300.0 to 300.0,
                "an opening": sections().map(|section| section.4) => 0.0 to 120.0,
                "room and rim": [cowl.room, cowl.rim] => 0.5 to 40.0,
                "folds": [cowl.folds.0, cowl.folds.1] => 0.0 to 40.0,
            );
        }
        require_at(
            all_positive([self.flare])
                && all_in_range([self.sheen, self.gloss, self.grain, self.metal]),
            "",
            NUMBERS,
        )?;
        let is_line = |line: &[Vec2]| {
            line.len() >= 2
                && all_in_range(line.iter().flat_map(Vec2::to_array))
                && line.windows(2).all(|pair| pair[0] != pair[1])
        };
        let closed = is_line(&self.crown)
            && self.crown[0].y == 0.0
            && self.crown[self.crown.len() - 1].x == 0.0;
        require_at(
            closed
                || self.cowl.is_some()
                || self.crown.is_empty() && self.pieces.iter().any(|piece| piece.mesh.is_some()),
            "crown",
            "it must run from height 0 to radius 0, through distinct points",
        )?;
        let sound = |dent: &Dent| {
            all_in_range(dent.centre.to_array())
                && all_in_range(dent.push.to_array())
                && all_positive(dent.size.to_array())
        };
        require_at(self.dents.iter().all(sound), "dents", NUMBERS)?;
        let marks = self.flaps.iter().flat_map(|flap| &flap.marks);
        require_at(
            marks.chain(&self.marks).all(HatMark::is_sound),
            "marks",
            NUMBERS,
        )?;
        require_at(
            self.flaps.len() <= 8 && self.knobs.len() <= 16,
            "",
            "a hat has at most 8 flaps and 16 knobs",
        )?;
        for flap in &self.flaps {
            let is_table = |table: &[(f32, f32)]| {
                table.is_empty()
                    || is_rising(table.iter().map(|row| row.0))
                        && all_in_range(table.iter().map(|row| row.1))
            };
            require_at(
                is_line(&flap.line),
                "flaps",
                "a line needs two or more distinct points, within 1000",
            )?;
            require_at(
                is_table(&flap.reach) && is_table(&flap.curl),
                "flaps",
                "reach and curl must rise in azimuth",
            )?;
            require_at(
                (1.0..=180.0).contains(&flap.arc),
                "flaps",
                "the arc must be from 1 to 180",
            )?;
            require_at(
                all_positive([flap.thickness]) && all_in_range([flap.forward, flap.facing]),
                "flaps",
                NUMBERS,
            )?;
        }
        let sound = |knob: &Knob| {
            all_in_range([knob.azimuth, knob.along, knob.lift, knob.fluff])
                && all_positive(knob.radii.to_array())
        };
        require_at(self.knobs.iter().all(sound), "knobs", NUMBERS)
    }
}

impl CowlShape {
    /// Whether it hangs and bends. One with no folds is a helmet.
    pub fn is_cloth(&self) -> bool {
        self.folds.1 > 0.0
    }
}
