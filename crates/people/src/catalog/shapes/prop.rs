//! Something that is held or ridden in: `NAME.prop.ron`.

use serde::Deserialize;

use super::defaults::with_defaults;
use super::piece::{Landmark, Piece, check_pieces};
use super::validate::{ShapeFault, require_at};

pub(crate) const SUFFIX: &str = ".prop.ron";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum PropKind {
    /// It turns with the hand.
    Held,
    /// Its y axis points at the ground, whatever the hand does.
    Hanging,
    /// Its y axis points at its tip, which is put down with the other side's foot.
    Stick,
    Wheelchair,
}

with_defaults! {
    /// Its gestures are written for the left hand.
    PropShape {
        kind: PropKind = PropKind::Held,
        /// Whether the hand that holds it still waves, points and shrugs.
        light: bool = false,
        /// The gesture that is kept up for as long as it is carried.
        hold: String = String::new(),
        /// Gestures that are made with it now and then.
        uses: Vec<String> = Vec::new(),
        /// The gesture that takes the place of `hold` on a seat.
        seated: Option<String> = None,
        pieces: Vec<Piece> = Vec::new(),
    }
}

impl PropShape {
    pub(super) fn check(&self) -> Result<(), ShapeFault> {
        require_at(
            !self.hold.is_empty(),
            "hold",
            "a prop needs the name of a gesture to be held in",
        )?;
        let landmarks = match self.kind {
            PropKind::Wheelchair => Landmark::ON_WHEELCHAIR,
            _ => Landmark::IN_HAND,
        };
        check_pieces(&self.pieces, landmarks, false)
    }
}
