//! A hair style, `NAME.hair.ron`. Millimetres and degrees.
//!
//! Places on the head are an azimuth (0 ahead, 90 to the left) and an elevation about the scalp's
//! centre, with a lift above the bare scalp, so one style fits every head. A style is paint on the scalp
//! and any number of masses, layers, tufts and ties.

mod check;
mod library;
mod triangles;

use glam::{Vec2, Vec3, Vec4};
use serde::Deserialize;

pub(crate) use self::library::{CombSheet, HairLibrary, StrandLayout, Strands};
use super::defaults::with_defaults;

pub(crate) const SUFFIX: &str = ".hair.ron";
/// The variant that is pressed inside whichever hat is worn.
pub(crate) const UNDER_HAT: &str = "under_hat";

with_defaults! {
    HairShape {
        /// How much of the scalp is hidden by the hair painted on it.
        cover: f32 = 1.0,
        /// How far the hairline has retreated, at the temples and at the middle of the brow.
        recede: (f32, f32) = (0.0, 0.0),
        fade: Option<Fade> = None,
        /// How far it spreads for each millimetre below a hat's band.
        spring: f32 = 1.2,
        hides_ears: bool = false,
        masses: Vec<Mass> = Vec::new(),
        layers: Vec<LockLayer> = Vec::new(),
        tufts: Vec<Tufts> = Vec::new(),
        ties: Vec<Tie> = Vec::new(),
    }
}

with_defaults! {
    /// The border of a shaved or bald part, where no mass or tuft grows.
    #[derive(Copy, PartialEq)]
    #[cfg_attr(feature = "transfer", derive(serde::Serialize))]
    Fade {
        /// The hair is full where (x, y, z, |x|) · `toward` exceeds `level`.
        toward: Vec4 = Vec4::Y,
        level: f32 = 50.0,
        /// How far beyond the border the paint thins, and to what cover.
        over: f32 = 30.0,
        cover: f32 = 0.4,
    }
}

impl Fade {
    /// Millimetres from the border, positive in the full hair.
    pub(crate) fn depth(&self, point: Vec3) -> f32 {
        point.extend(point.x.abs()).dot(self.toward) - self.level
    }
}

with_defaults! {
    /// One surface over the scalp: a cap under locks, a crop, or an afro.
    Mass {
        strands: String = "fine".into(),
        depth: f32 = 1.0,
        /// Where it is deeper, it swells to this ellipsoid, which has a flat top at a `squareness` of 1.
        centre: Vec3 = Vec3::ZERO,
        radii: Vec3 = Vec3::ONE,
        squareness: f32 = 0.0,
        /// How far a hat pushes that down, over the ears and the nape.
        sinks: f32 = 0.0,
        /// Whether it hangs over them with no hat too.
        over_ears: bool = false,
        /// The distances from its edge at which it is opaque, and at which it has its full depth.
        soft: f32 = 7.0,
        rise: f32 = 16.0,
        /// The breadth and the height of its clumps.
        clumps: (f32, f32) = (25.0, 0.0),
        /// 1 in the open, and less under locks.
        openness: f32 = 0.6,
        /// How far single hairs stand out of it, near by.
        halo: f32 = 0.0,
    }
}

/// The cross-section of a lock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename = "Form")]
pub(crate) enum LockSection {
    /// An arch.
    Flat,
    /// A circle.
    Rope,
    /// Three ropes, plaited.
    Plait,
}

with_defaults! {
    /// What is swept along each path.
    Lock {
        form: LockSection = LockSection::Flat,
        strands: String = "fine".into(),
        width: f32 = 34.0,
        /// As shares of the width.
        thickness: f32 = 0.2,
        root: f32 = 0.6,
        tip: f32 = 0.25,
        /// The length over which it narrows to its tip.
        taper: f32 = 55.0,
        /// The lengths over which it parts into single strands, at the root and at the tip.
        fray: (f32, f32) = (9.0, 34.0),
        /// The height and the length of a wave. Flat locks wave together, and ropes each in their own way.
        wave: (f32, f32) = (0.0, 100.0),
        /// The radius and the pitch of a corkscrew.
        coil: (f32, f32) = (0.0, 40.0),
        /// The length from the root over which a wave or a coil builds up.
        calm: f32 = 70.0,
        /// How many stray wisps leave each long, flat lock, near by.
        strays: f32 = 1.4,
    }
}

impl Lock {
    /// The cross-sections in one turn of its coil, at θ = π/16. A flat one shows its corners more, and costs less.
    pub(crate) fn rings_a_turn(&self) -> f32 {
        let least = if self.form == LockSection::Flat {
            7.5
        } else {
            5.0
        };
        least + 0.35 * self.coil.0
    }
}

with_defaults! {
    /// Locks side by side, across each sheet of a comb.
    #[serde(rename = "Layer")]
    LockLayer {
        comb: String = String::new(),
        /// Whether the comb is mirrored.
        flip: bool = false,
        /// Whether its guides run on to the style's first tie.
        tied: bool = false,
        lock: Lock = Lock::default(),
        /// A lock's width over the spacing.
        overlap: f32 = 1.7,
        /// Scales the comb's lifts; then `lift` is added.
        volume: f32 = 1.0,
        lift: f32 = 0.0,
        /// How far hanging hair spreads for each millimetre that it falls.
        flare: f32 = 0.0,
        /// (azimuth, height) from the brow to the nape: where the locks end.
        cut: Vec<(f32, f32)> = Vec::new(),
        /// The shares of the guides at which the locks start and end.
        span: (f32, f32) = (0.0, 1.0),
        /// Further rows of roots: how many rows in all, the share of the guides from each to the next,
        /// and the share that a lock covers.
        tiers: (usize, f32, f32) = (1, 0.1, 1.0),
        /// How far the tips turn away from the head, or if negative toward it.
        flick: f32 = 0.0,
        /// How much the locks differ: in length, in lift, and sideways.
        ragged: f32 = 10.0,
        tousle: f32 = 2.0,
        sway: f32 = 3.0,
        /// How much flat locks differ in width: at 1 the widest are over three times the narrowest.
        uneven: f32 = 0.8,
        /// Flat locks fall in masses: their breadth, and how far each swells from the head.
        masses: (f32, f32) = (62.0, 5.0),
        /// The share of the way that a lock's tip is drawn to the middle of its mass, if the cut is ragged.
        gather: f32 = 0.5,
        /// Radians that each lock tilts over the next.
        shingle: f32 = 0.12,
        /// Whether it thins to nothing at the hairline, as hair that is combed back or tied does.
        trimmed: bool = false,
        /// Whether a dark sheet closes the gaps between the locks.
        backed: bool = false,
        /// Whether it only comes out from under a hat, as the forelock of a flattened quiff does.
        under_hat: bool = false,
        /// Whether it is left out at coarse detail.
        wisps: bool = false,
    }
}

with_defaults! {
    /// Short locks, scattered evenly over the scalp.
    Tufts {
        lock: Lock = Lock::default(),
        spacing: f32 = 20.0,
        /// The heights of the lowest and the highest root.
        between: (f32, f32) = (-200.0, 200.0),
        /// At the ears' height, at the crown, and at the brow.
        length: Vec3 = Vec3::splat(40.0),
        /// The lift of the roots, for tufts that grow on a mass.
        lift: f32 = 0.0,
        /// They are combed along the sum of `comb`, whose x is outward on both sides, `sweep` to the left,
        /// `whorl` away from the crown, and a random `chaos`.
        comb: Vec3 = Vec3::ZERO,
        sweep: f32 = 0.0,
        whorl: f32 = 1.0,
        chaos: f32 = 0.2,
        /// From 0, flat on the scalp, to 1, upright: at the root and at the tip.
        stand: Vec2 = Vec2::new(0.3, 0.0),
        droop: f32 = 0.0,
        /// Whether a hat pushes them out from under its band, over a shaved part too.
        spills: bool = false,
    }
}

/// Where hair is tied, and what it becomes there.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tie {
    /// (azimuth, elevation). Under a hat it moves down until it clears the band.
    pub at: Vec2,
    #[serde(default)]
    pub mirrored: bool,
    /// The radius of the band round it, in the item's first dye; 0 for none.
    #[serde(default)]
    pub band: f32,
    #[serde(default)]
    pub lock: Lock,
    pub into: Gathered,
}

/// `turn` is the radians that each lock winds through.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Gathered {
    /// Locks wound over a ball, which is `squash` times as deep as it is wide.
    Bun {
        radius: f32,
        squash: f32,
        locks: usize,
        turn: f32,
    },
    /// A ball of coils, with a halo.
    Puff { radius: f32 },
    /// Locks round a path that leaves the head for `kick` and then falls, drifting by `drift` (x outward).
    /// One lock lies on the path itself.
    Tail {
        length: f32,
        radius: f32,
        kick: f32,
        drift: Vec3,
        locks: usize,
        turn: f32,
    },
}
