//! What the content may cost in all. Each cost is worked out and checked before it is spent, so a small mod
//! cannot take a machine's memory. docs/content.md states the figures.

use flaneur_format::names;

/// An upper limit on one resource.
pub(super) struct Budget {
    pub most: usize,
    /// What comes before the amount in a message, and what after.
    subject: &'static str,
    unit: &'static str,
}

/// The files of all mods, with packfiles unpacked.
pub(super) const FILE_BYTES: Budget = Budget {
    most: 256 << 20,
    subject: "the mods' files come to",
    unit: "bytes",
};
/// Parsed RON can take forty times the memory of its text.
const RON_BYTES: Budget = Budget {
    most: 8 << 20,
    subject: "the mods' RON files come to",
    unit: "bytes",
};
/// An element takes about 150 bytes.
pub(super) const TABLE_ELEMENTS: Budget = Budget {
    most: 1_500_000,
    subject: "the tables come to",
    unit: "elements",
};
/// Each definition holds a copy of what it takes from those that it is based on.
pub(super) const INHERITED_ELEMENTS: Budget = Budget {
    most: 4_000_000,
    subject: "what definitions take from their bases comes to",
    unit: "elements",
};
/// A pixel takes 4 bytes.
pub(super) const PIXELS: Budget = Budget {
    most: 128 << 20,
    subject: "the pictures in use come to",
    unit: "pixels",
};
/// One hair style, or the trims of one garment, at the finest detail.
pub(super) const TRIANGLES: Budget = Budget {
    most: 500_000,
    subject: "it could grow about",
    unit: "triangles",
};

/// A triangle takes at most 120 bytes.
pub(super) const IMPORTED_TRIANGLES: Budget = Budget {
    most: 2_000_000,
    subject: "the mods' own meshes come to",
    unit: "triangles",
};
/// One hat, accessory or prop, with all its copies.
pub(super) const WORN_TRIANGLES: Budget = Budget {
    most: 100_000,
    subject: "the mesh has at least",
    unit: "triangles",
};

impl Budget {
    /// The cause to report if `amount` is over the budget.
    pub fn check(&self, amount: usize) -> Result<(), String> {
        let Self {
            most,
            subject,
            unit,
        } = *self;
        if amount <= most {
            return Ok(());
        }
        Err(format!(
            "{subject} {} {unit}, which is over the budget of {}",
            grouped(amount),
            grouped(most)
        ))
    }
}

/// The bytes that mods' files have taken so far.
#[derive(Clone, Copy, Default)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct ModBytes {
    all: usize,
    ron: usize,
}

impl ModBytes {
    /// Adds a file of this name and size, unless that would go over the budget.
    pub fn add(&mut self, name: &str, size: usize) -> Result<(), String> {
        let all = self.all.saturating_add(size);
        let ron = self
            .ron
            .saturating_add(if names::key(name).ends_with(".ron") {
                size
            } else {
                0
            });
        FILE_BYTES.check(all).and(RON_BYTES.check(ron))?;
        *self = Self { all, ron };
        Ok(())
    }
}

/// `1,500,000`.
fn grouped(number: usize) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}
