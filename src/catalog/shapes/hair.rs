//! A hair style, `NAME.hair.ron`. Millimetres and degrees.
//!
//! Places on the head are an azimuth (0 ahead, 90 to the left) and an elevation about the scalp's
//! centre, with a lift above the bare scalp, so one groom fits every head.

use glam::{Vec3, Vec4};
use serde::Deserialize;

use super::Flaw;
use super::head::{modest, need, positive, rises};

pub(crate) const SUFFIX: &str = ".hair.ron";
/// The variant that is pressed inside whichever hat is worn.
pub(crate) const UNDER_HAT: &str = "under_hat";

#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct HairShape {
    /// The opacity of the hair painted on the scalp.
    pub cover: f32,
    /// The share of that paint lost toward the ears.
    pub fade: f32,
    pub shine: f32,
    /// The thickness of the shell under the locks; 0 for none.
    pub cap: f32,
    /// How far it spreads for each millimetre below a hat's band.
    pub spring: f32,
    pub hides_ears: bool,
    pub sheets: Vec<Sheet>,
    pub gather: Option<Gather>,
    /// Beside twists, it stands in for them in the distance.
    pub puff: Option<Puff>,
    /// The puff as a hat pushes it down. With none, the usual one is pressed.
    pub puff_under_hat: Option<Puff>,
    pub twists: Option<Twists>,
}

impl Default for HairShape {
    fn default() -> Self {
        let (sheets, gather, puff, puff_under_hat, twists) = Default::default();
        Self {
            cover: 1.0,
            fade: 0.0,
            shine: 1.0,
            cap: 0.0,
            spring: 0.8,
            hides_ears: false,
            sheets,
            gather,
            puff,
            puff_under_hat,
            twists,
        }
    }
}

/// Overlapping locks, spread evenly across a surface through guide curves.
#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Sheet {
    name: String,
    /// Each is (azimuth, elevation, lift) from root to tip.
    pub guides: Vec<Vec<Vec3>>,
    pub locks: usize,
    /// Along each lock, at θ = π/16.
    pub segments: usize,
    /// Whether a negative elevation is a straight drop from elevation 0, of 100 mm a radian.
    pub hangs: bool,
    pub mirrored: bool,
    /// Whether the tips follow the gather when a hat moves it.
    pub gathered: bool,
    /// Whether it is too slight to keep in the distance.
    pub wisps: bool,
    /// A lock's width over the spacing, held between `narrowest` and `widest`.
    pub overlap: f32,
    pub narrowest: f32,
    pub widest: f32,
    /// As shares of the width.
    pub thickness: f32,
    pub root_width: f32,
    /// The share of the length at which a lock starts to narrow.
    pub taper_from: f32,
    /// 1 tapers to a point, 0.5 to a round end.
    pub point: f32,
    /// Radians that each lock tilts over the next.
    pub shingle: f32,
    /// How far locks that hang beside the face turn forward, so as not to be seen edge on.
    pub face_forward: f32,
    pub lift_jitter: f32,
    pub length_jitter: f32,
    pub sway: f32,
    /// Amplitude and wavelength.
    pub wave: (f32, f32),
    /// The share of the length that a dark sheet backs.
    pub backing: f32,
}

impl Default for Sheet {
    fn default() -> Self {
        Self {
            name: "sheet".into(),
            guides: Vec::new(),
            locks: 6,
            segments: 12,
            hangs: false,
            mirrored: false,
            gathered: false,
            wisps: false,
            overlap: 1.8,
            narrowest: 16.0,
            widest: 42.0,
            thickness: 0.24,
            root_width: 0.35,
            taper_from: 0.6,
            point: 0.85,
            shingle: 0.2,
            face_forward: 0.9,
            lift_jitter: 1.5,
            length_jitter: 0.1,
            sway: 3.0,
            wave: (0.0, 100.0),
            backing: 0.0,
        }
    }
}

/// Hair tied at the back of the head.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Gather {
    pub elevation: f32,
    /// Degrees from a hat's band to where the hair is tied under it.
    pub under_hat: f32,
    pub into: Gathered,
}

/// `turn` is the radians that each lock winds through.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Gathered {
    Bun {
        lift: f32,
        radius: f32,
        locks: usize,
        turn: f32,
        width: f32,
    },
    /// Paths are (x, y, z, radius), from the tie.
    Tail {
        locks: usize,
        turn: f32,
        path: Vec<Vec4>,
        path_under_hat: Vec<Vec4>,
    },
}

/// A mass of coils that rises from an edge to an ellipsoid.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Puff {
    /// (azimuth, elevation) from the brow to the nape.
    pub edge: Vec<(f32, f32)>,
    pub centre: Vec3,
    pub radii: Vec3,
    /// The distance from the edge at which it reaches full depth.
    pub rise: f32,
    /// How many domes would cover a whole sphere, and their height.
    pub clumps: usize,
    pub bump: f32,
}

/// Short ropes that spring from the scalp and droop.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Twists {
    /// How many would cover a whole sphere.
    pub roots: usize,
    /// The least elevation of a root.
    pub lowest: f32,
    /// At the lowest root, and on top.
    pub length: (f32, f32),
    /// How far they hang below a hat's band.
    pub under_hat: f32,
    pub width: f32,
    /// Added to each one's direction.
    pub comb: Vec3,
    pub droop: f32,
}

impl Sheet {
    fn check(&self) -> Result<(), Flaw> {
        let points = self.guides.first().map_or(0, Vec::len);
        let even =
            self.guides.len() >= 2 && points >= 2 && self.guides.iter().all(|guide| guide.len() == points);
        need(even, &self.name, "it needs two or more guides of the same length, each of two or more points")?;
        need((2..=16).contains(&self.locks), &self.name, "it must have from 2 to 16 locks")?;
        need((2..=64).contains(&self.segments), &self.name, "it must have from 2 to 64 segments")?;
        let shares = [self.root_width, self.taper_from, self.length_jitter, self.backing];
        need(
            shares.iter().all(|share| (0.0..1.0).contains(share)),
            &self.name,
            "shares must be from 0 to under 1",
        )?;
        let sound = modest(self.guides.iter().flatten().flat_map(Vec3::to_array))
            && modest([self.shingle, self.face_forward, self.lift_jitter, self.sway, self.wave.0])
            && positive([self.overlap, self.narrowest, self.widest, self.thickness, self.point, self.wave.1]);
        need(sound, &self.name, "numbers must be within 1000, and sizes above 0")
    }
}

impl HairShape {
    pub(super) fn check(&self) -> Result<(), Flaw> {
        let shares = [self.cover, self.fade].iter().all(|share| (0.0..=1.0).contains(share));
        need(
            shares && modest([self.shine, self.cap]) && positive([self.spring]),
            "",
            "cover and fade must be from 0 to 1, the rest within 1000",
        )?;
        self.sheets.iter().try_for_each(Sheet::check)?;
        if let Some(Gather { elevation, under_hat, into }) = &self.gather {
            let (locks, sound) = match into {
                &Gathered::Bun { lift, radius, locks, turn, width } => {
                    (locks, modest([lift, turn]) && positive([radius, width]))
                }
                Gathered::Tail { locks, turn, path, path_under_hat } => {
                    let sound =
                        |path: &[Vec4]| path.len() >= 2 && modest(path.iter().flat_map(Vec4::to_array));
                    (*locks, modest([*turn]) && sound(path) && sound(path_under_hat))
                }
            };
            let sound = sound && (3..=32).contains(&locks) && modest([*elevation, *under_hat]);
            need(
                sound,
                "gather",
                "it needs 3 to 32 locks, paths of two or more points, and numbers within 1000",
            )?;
        }
        for puff in self.puff.iter().chain(&self.puff_under_hat) {
            let sound = rises(puff.edge.iter().map(|point| point.0))
                && modest(
                    puff.edge.iter().map(|point| point.1).chain(puff.centre.to_array()).chain([puff.bump]),
                )
                && positive(puff.radii.to_array().into_iter().chain([puff.rise, puff.clumps as f32]));
            need(sound, "puff", "the edge must rise in azimuth, with numbers within 1000 and sizes above 0")?;
        }
        self.twists.as_ref().map_or(Ok(()), |twists| {
            let sound = positive([twists.roots as f32, twists.length.0, twists.length.1, twists.width])
                && modest(twists.comb.to_array().into_iter().chain([
                    twists.lowest,
                    twists.droop,
                    twists.under_hat,
                ]));
            need(sound, "twists", "numbers must be within 1000, and sizes above 0")
        })
    }
}
