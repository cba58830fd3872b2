//! Small solids that are fixed to landmarks: the whole of an accessory, `NAME.accessory.ron`, or of a prop, or
//! the straps and trimmings of a hat. Millimetres and degrees.

use std::ops::RangeInclusive;

use glam::{Vec2, Vec3};
use serde::Deserialize;

use super::defaults::with_defaults;
use super::validate::{ShapeFault, each, require_at, within};
use crate::catalog::dye::Dye;

pub(crate) const SUFFIX: &str = ".accessory.ron";
const MOST_COPIES: usize = 64;

with_defaults! {
    /// Glasses, earrings or headphones.
    Accessory {
        pieces: Vec<Piece> = Vec::new(),
        clamp: Option<Clamp> = None,
    }
}

/// A band over the head, from ear to ear, that presses a groove in the hair.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Clamp {
    /// Half the groove's breadth, on top of the head and at the ears.
    pub breadth: (f32, f32),
    /// The depth of hair that is left in it.
    pub room: f32,
}

/// What a place is measured from. Those on one side are on the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Deserialize)]
pub(crate) enum Landmark {
    /// In front of the pupil, as far forward as the bridge of the nose and the brows.
    Eye,
    /// Between the two of those.
    Bridge,
    /// Beside that, as far out as the temples.
    Temple,
    /// On the skull, at the top of the ear and at its middle.
    EarTop,
    Ear,
    Lobe,
    Chin,
    /// The numbers are an azimuth, an elevation and a lift above the scalp.
    Scalp,
    /// The numbers are an azimuth, a share of the way up a hat's crown, and a lift above it.
    Crown,
    /// The numbers are x, a lift above whatever is worn on the shoulders there, and z.
    Shoulders,
    /// The middle of a closed hand. x is toward the thumb, y along the hand, and z out of the palm.
    Grip,
    /// Where a walking stick meets the ground, in the same axes.
    Tip,
    /// The corners of the top of a wheelchair's seat, and the ground under the front one.
    SeatBack,
    SeatFront,
    Caster,
    /// Under the ankle, where the sole rests.
    Footrest,
    /// The middle of a large wheel. A piece that starts from `Wheel` turns with it.
    Axle,
    Wheel,
}

impl Landmark {
    pub(super) const ON_HEAD: RangeInclusive<Self> = Self::Eye..=Self::Shoulders;
    pub(super) const IN_HAND: RangeInclusive<Self> = Self::Grip..=Self::Tip;
    pub(super) const ON_WHEELCHAIR: RangeInclusive<Self> = Self::SeatBack..=Self::Wheel;
}

/// A landmark, and x, y and z from it.
pub(crate) type Place = (Landmark, f32, f32, f32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename = "Finish")]
pub(crate) enum PieceMaterial {
    Cloth,
    Plastic,
    Metal,
    /// Darker than its dye, and very glossy.
    Lens,
}

with_defaults! {
    /// A wire through several places, or a rounded block at one, unless it has a `rounding`, an `outline` or a `mesh`.
    Piece {
        at: Vec<Place> = Vec::new(),
        /// A block's radii; a wire's half breadth, its half depth away from the head, and nothing.
        size: Vec3 = Vec3::ONE,
        /// Factors on a wire's section, spread evenly along it.
        swell: Vec<f32> = Vec::new(),
        closed: bool = false,
        /// The dye of a lens that fills a closed wire.
        lens: Option<Dye> = None,
        /// A block's turn about y and then about z, and how square it is, from 0 to 1.
        turn: Vec2 = Vec2::ZERO,
        squareness: f32 = 0.0,
        /// Makes it a box, which reaches `size` beyond its places and has corners of this radius.
        rounding: Option<f32> = None,
        /// Makes it a turned solid: lengths along x and radii, with the outside on the left of the way that they run.
        outline: Vec<Vec2> = Vec::new(),
        /// The flat sides of a turned solid that is not round.
        sides: Option<usize> = None,
        /// Makes it the scene of a glTF file, in metres, with its origin at the one place. `size` multiplies it.
        mesh: Option<String> = None,
        /// Names one of that file's nodes for each place. The mesh is moved, and stretched along its axes, until they lie there.
        pins: Vec<String> = Vec::new(),
        /// Whether its places go on through their mirror images, so that it crosses the middle.
        across: bool = false,
        /// How many of it there are, evenly round the x axis of its first landmark.
        copies: usize = 1,
        mirrored: bool = false,
        dye: Dye = Dye::Primary,
        finish: PieceMaterial = PieceMaterial::Plastic,
    }
}

pub(super) fn check_pieces(
    pieces: &[Piece],
    landmarks: RangeInclusive<Landmark>,
    on_hat: bool,
) -> Result<(), ShapeFault> {
    let copies = pieces.iter().map(|piece| piece.copies.min(MOST_COPIES + 1));
    require_at(
        copies.sum::<usize>() <= MOST_COPIES,
        "pieces",
        &format!("there may be at most {MOST_COPIES}, with their copies"),
    )?;
    each("pieces", pieces, 32, |piece, place| {
        let has_crown = on_hat || piece.at.iter().all(|at| at.0 != Landmark::Crown);
        require_at(has_crown, place, "only a hat has a Crown")?;
        if let Some((stray, ..)) = piece.at.iter().find(|at| !landmarks.contains(&at.0)) {
            return Err(ShapeFault::new(
                place,
                format!("{stray:?} is not a landmark of this kind of thing"),
            ));
        }
        require_at(
            piece.outline.len() != 1,
            place,
            "an outline needs two or more points",
        )?;
        require_at(
            piece.at.len() >= 3 || !piece.closed,
            place,
            "a closed wire needs three or more places",
        )?;
        require_at(
            piece.closed || piece.lens.is_none(),
            place,
            "only a closed wire holds a lens",
        )?;
        require_at(
            piece.mesh.is_none()
                || piece.at.len() * (1 + usize::from(piece.across)) == piece.pins.len().max(1),
            place,
            "a mesh needs one place, or one of `pins` for each place",
        )?;
        require_at(
            piece.mesh.is_some() || piece.pins.is_empty(),
            place,
            "only a mesh has pins",
        )?;
        within!(place,
            "the count of places": [piece.at.len()] => 1 to 32,
            "a place's numbers": piece.at.iter().flat_map(|at| [at.1, at.2, at.3]) => -1000.0 to 1000.0,
            "size": [piece.size.x, piece.size.y] => 0.1 to 400.0,
            "the count of an outline's points": [piece.outline.len()] => 0 to 16,
            "an outline's numbers": piece.outline.iter().flat_map(Vec2::to_array) => -1000.0 to 1000.0,
            "sides": piece.sides => 3 to 32,
            "rounding": piece.rounding => 0.1 to 200.0,
            "copies": [piece.copies] => 1 to 64,
            "a block's depth": [piece.size.z].into_iter().filter(|_| (piece.at.len() == 1 && !piece.across) || piece.rounding.is_some() || piece.mesh.is_some()) => 0.1 to 400.0,
            "swell": piece.swell.iter().copied() => 0.0 to 10.0,
            "turn": piece.turn.to_array() => -180.0 to 180.0,
            "squareness": [piece.squareness] => 0.0 to 1.0,
        );
        Ok(())
    })
}

impl Accessory {
    pub(super) fn check(&self) -> Result<(), ShapeFault> {
        if let Some(Clamp { breadth, room }) = self.clamp {
            within!("clamp", "breadth and room": [breadth.0, breadth.1, room] => 1.0 to 100.0);
        }
        check_pieces(&self.pieces, Landmark::ON_HEAD, false)
    }
}
