//! What hair styles share: combs, in `*.combs.ron`, and kinds of strand, in `*.strands.ron`.

use std::collections::BTreeMap;

use glam::{Vec3, Vec4};
use serde::Deserialize;

use super::super::read_all;
use super::optional;
use crate::catalog::{ContentError, Files};

const COMBS_SUFFIX: &str = ".combs.ron";
const STRANDS_SUFFIX: &str = ".strands.ron";

/// By name.
#[derive(Debug)]
pub(crate) struct Library {
    pub combs: BTreeMap<String, Vec<Sheet>>,
    pub strands: BTreeMap<String, Strands>,
}

impl Library {
    pub(in super::super) fn load(files: &Files) -> Result<Self, ContentError> {
        let combs = read_all(
            files,
            COMBS_SUFFIX,
            |combs: &BTreeMap<String, Vec<Sheet>>| {
                combs.iter().try_for_each(|(name, sheets)| {
                    super::check::each(name, sheets, 8, Sheet::check)
                })
            },
        )?;
        let strands = read_all(
            files,
            STRANDS_SUFFIX,
            |kinds: &BTreeMap<String, Strands>| {
                kinds
                    .iter()
                    .try_for_each(|(name, strands)| strands.check(name))
            },
        )?;
        Ok(Self {
            combs: combs.into_values().flatten().collect(),
            strands: strands.into_values().flatten().collect(),
        })
    }
}

optional! {
    /// A surface through guide curves, along which locks are combed.
    Sheet {
        /// Each is (azimuth, elevation, lift) from root to tip.
        guides: Vec<Vec<Vec3>> = Vec::new(),
        /// Whether a negative elevation is a straight drop, in millimetres, from elevation 0.
        hangs: bool = false,
        mirrored: bool = false,
    }
}

/// How the strands of a lock lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Weave {
    Straight,
    /// Two plies, wound round each other.
    Twisted,
    Plaited,
    /// In tight coils, with no direction.
    Coiled,
}

optional! {
    /// The recipe for a Dob map.
    Strands {
        weave: Weave = Weave::Straight,
        /// The millimetres of hair after which the map repeats.
        repeat: f32 = 300.0,
        /// Octaves of noise: (cells across a lock, cells along a repeat, share of the brightness, share of the relief).
        streaks: Vec<Vec4> = Vec::new(),
        /// The mean brightness, how much darker the hollows between locks or plies are, and how much locks differ.
        tone: Vec3 = Vec3::new(0.7, 0.3, 0.1),
        /// Millimetres from the lowest relief to the highest.
        relief: f32 = 1.0,
        /// Scales the highlight: 1 for sleek hair.
        shine: f32 = 1.0,
        /// How far an outline breaks up into single hairs, from 0 to 1.
        fuzz: f32 = 0.0,
    }
}
