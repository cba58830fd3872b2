//! Small solids that are fixed to landmarks of the head: the whole of an accessory, `NAME.accessory.ron`, or
//! the straps and trimmings of a hat. Millimetres and degrees.

use glam::{Vec2, Vec3};
use serde::Deserialize;

use super::defaults::with_defaults;
use super::validate::{ShapeFault, each, require_at, within};
use crate::catalog::dye::Dye;

pub(crate) const SUFFIX: &str = ".accessory.ron";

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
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
    /// A wire through several places, or a rounded block at one.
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
        mirrored: bool = false,
        dye: Dye = Dye::Primary,
        finish: PieceMaterial = PieceMaterial::Plastic,
    }
}

pub(super) fn check_pieces(pieces: &[Piece], on_hat: bool) -> Result<(), ShapeFault> {
    each("pieces", pieces, 32, |piece, place| {
        let has_crown = on_hat || piece.at.iter().all(|at| at.0 != Landmark::Crown);
        require_at(has_crown, place, "only a hat has a Crown")?;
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
        within!(place,
            "the count of places": [piece.at.len()] => 1 to 32,
            "a place's numbers": piece.at.iter().flat_map(|at| [at.1, at.2, at.3]) => -400.0 to 400.0,
            "size": [piece.size.x, piece.size.y] => 0.1 to 200.0,
            "a block's depth": [piece.size.z].into_iter().filter(|_| piece.at.len() == 1) => 0.1 to 200.0,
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
        check_pieces(&self.pieces, false)
    }
}
