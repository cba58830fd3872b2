//! What hair styles share: combs, in `*.combs.ron`, and kinds of strand, in `*.strands.ron`.

use std::collections::BTreeMap;

use glam::{Vec3, Vec4};
use serde::Deserialize;

use super::super::defaults::with_defaults;
use super::super::read_all;
use super::super::validate::{ShapeFault, each, require_at, within};
use crate::catalog::{ContentError, Files};

const COMBS_SUFFIX: &str = ".combs.ron";
const STRANDS_SUFFIX: &str = ".strands.ron";

/// The combs and kinds of strand, by name.
#[derive(Debug)]
pub(crate) struct HairLibrary {
    pub combs: BTreeMap<String, Vec<CombSheet>>,
    pub strands: BTreeMap<String, Strands>,
}

impl HairLibrary {
    pub(in super::super) fn load(files: &Files) -> Result<Self, ContentError> {
        let combs = read_all(
            files,
            COMBS_SUFFIX,
            |combs: &BTreeMap<String, Vec<CombSheet>>| {
                combs
                    .iter()
                    .try_for_each(|(name, sheets)| each(name, sheets, 8, CombSheet::check))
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

with_defaults! {
    /// A surface through guide curves, along which locks are combed.
    #[serde(rename = "Sheet")]
    CombSheet {
        /// Each is (azimuth, elevation, lift) from root to tip.
        guides: Vec<Vec<Vec3>> = Vec::new(),
        /// Whether a negative elevation is a straight drop, in millimetres, from elevation 0.
        hangs: bool = false,
        mirrored: bool = false,
    }
}

/// How the strands of a lock lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename = "Weave")]
pub(crate) enum StrandLayout {
    Straight,
    /// Two plies, wound round each other.
    Twisted,
    Plaited,
    /// A corkscrew, painted round a rope and cut out of it. It turns once in each repeat.
    Spiralled,
    /// Straight, with a ridge across them at each repeat.
    Rippled,
    /// In tight coils, with no direction.
    Coiled,
}

with_defaults! {
    /// The recipe for a Dob map: the tiling texture of strands that `model::Hair::dob` describes.
    Strands {
        weave: StrandLayout = StrandLayout::Straight,
        /// The millimetres of hair after which the map repeats.
        repeat: f32 = 300.0,
        /// Octaves of noise: (cells across a lock, cells along a repeat, share of the brightness, share of the relief).
        streaks: Vec<Vec4> = Vec::new(),
        /// For coiled strands: the radius in millimetres of the little rings that are drawn over that noise, or 0.
        rings: f32 = 0.0,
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

impl CombSheet {
    fn check(&self, place: &str) -> Result<(), ShapeFault> {
        let points = self.guides.first().map_or(0, Vec::len);
        let even = self.guides.len() >= 2
            && points >= 2
            && self.guides.iter().all(|guide| guide.len() == points);
        require_at(
            even,
            place,
            "a sheet needs two or more guides of the same length, each of two or more points",
        )?;
        require_at(
            self.guides.len().max(points) <= 256,
            place,
            "a sheet has at most 256 guides of 256 points",
        )?;
        within!(place, "a guide's numbers": self.guides.iter().flatten().flat_map(|point| point.to_array()) => -600.0 to 600.0);
        Ok(())
    }
}

impl Strands {
    fn check(&self, place: &str) -> Result<(), ShapeFault> {
        within!(place,
            "repeat": [self.repeat] => 2.0 to 1000.0,
            "the count of streaks": [self.streaks.len()] => 1 to 6,
            "a streak's cells": self.streaks.iter().flat_map(|streak| [streak.x, streak.y]) => 1.0 to 256.0,
            "a streak's shares": self.streaks.iter().flat_map(|streak| [streak.z, streak.w]) => 0.0 to 2.0,
            "tone": self.tone.to_array() => 0.0 to 1.0,
            "relief and rings": [self.relief, self.rings] => 0.0 to 20.0,
            "shine": [self.shine] => 0.0 to 4.0,
            "fuzz": [self.fuzz] => 0.0 to 1.0,
        );
        Ok(())
    }
}
