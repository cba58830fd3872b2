//! Garments: `*.garment.ron`, and the sets of folds and marks in `*.details.ron` that they share.
//!
//! Lengths are millimetres on the anatomy's figure and angles are degrees: 0 front, 90 outer, 180 back.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Flaw;
use super::anatomy::{Anatomy, LoftShape, MOST_CHAINS};
use super::anatomy_check::{ascending, check_grid, check_loft, require, sane};
use crate::format::names;

pub(super) const SUFFIX: &str = ".garment.ron";
pub(super) const DETAILS_SUFFIX: &str = ".details.ron";

/// Sets of details, by name.
pub(crate) type DetailSets = BTreeMap<String, Vec<Detail>>;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Garment {
    pub fabric: Fabric,
    /// The depth of the rim on every cut edge.
    pub thickness: f32,
    /// Parents come before their children.
    pub panels: Vec<Panel>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Fabric {
    pub sheen: f32,
    pub gloss: f32,
    pub grain: f32,
    /// How much a millimetre of fold lightens or darkens the colour.
    pub fold_shade: f32,
    /// The tone of stitches: under 1 is darker than the cloth.
    pub thread: f32,
    #[serde(default)]
    pub pattern: Option<Pattern>,
}

/// A tiling mask for the secondary dye.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Pattern {
    Stripes { size: f32, share: f32 },
}

/// The part of a garment that lies on one of the body's chains, and shares its polar coordinates.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Panel {
    pub on: String,
    /// A v at which the core starts or ends in place of the body's. Cuts must keep clear of such an end.
    #[serde(default)]
    pub from: Option<f32>,
    #[serde(default)]
    pub to: Option<f32>,
    /// How far it stands off the skin, along the normal.
    pub lift: f32,
    /// Its rectangle in the garment's atlas. With none it is a gusset: it only shapes the join with its
    /// parent, whose cuts and paint run on over it.
    #[serde(default)]
    pub atlas: Option<[f32; 4]>,
    /// The chains on which it hides skin and under-layers.
    #[serde(default)]
    pub hides: Vec<String>,
    #[serde(default)]
    pub drape: Option<Drape>,
    /// A shape of its own that it is never smaller than, as a shoe has.
    #[serde(default)]
    pub last: Option<LoftShape>,
    #[serde(default)]
    pub cuts: Vec<Cut>,
    #[serde(default)]
    pub details: Vec<Detail>,
}

/// How cloth hangs from the convex hull of what is under it.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Drape {
    /// The chains that it goes round.
    pub over: Vec<String>,
    /// Rows of v, ease, the share by which it hangs, and the slope at which hanging cloth falls inward.
    pub fit: Vec<[f32; 4]>,
    /// The radius of the curve that spans hollows along v.
    pub bridge: f32,
    /// The share of its gap to the skin that thin cloth gives up, from one v to another.
    #[serde(default)]
    pub cling: (f32, f32, f32),
    /// Cuffs and waistbands: from v, to v, their ease, and the length over which cloth gathers into them.
    #[serde(default)]
    pub bands: Vec<[f32; 4]>,
    /// Makes it a trouser leg, which meets its twin in a centre seam this far below the body's crotch.
    #[serde(default)]
    pub crotch_drop: Option<f32>,
}

/// One edge of a panel's mask.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Cut {
    pub removes: Removed,
    /// Each a width, and the finish of the strip that wide along the edge.
    #[serde(default)]
    pub hems: Vec<(f32, Finish)>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Removed {
    /// All before a curve of (angle either way from the front, v).
    Before(Vec<(f32, f32)>),
    /// All after such a curve.
    After(Vec<(f32, f32)>),
    /// All above a curve of (z, height).
    Above(Vec<(f32, f32)>),
    /// All above `top`, and a superellipse hanging from there by a depth at the front and at the back.
    Neckline { half_width: f32, top: f32, depth: (f32, f32), power: f32 },
    /// A quarter ellipse inward and down from (x, height), and all above and outside it.
    Armhole { corner: (f32, f32), radii: (f32, f32) },
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Detail {
    /// A set from a `*.details.ron` file.
    Use(String),
    /// Folds spread evenly between two, each given as (angle, v, angle, v). `bow` is their sag.
    Fan {
        first: [f32; 4],
        last: [f32; 4],
        count: u8,
        width: f32,
        height: f32,
        bow: f32,
    },
    /// Folds that zigzag along a range of v, within a range of angles; each is `span` degrees long.
    Stack {
        v: (f32, f32),
        angles: (f32, f32),
        count: u8,
        width: f32,
        height: f32,
        span: f32,
        tilt: f32,
    },
    Mark(Chart, Outline, Finish),
}

/// The plane that a mark is drawn in.
#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) enum Chart {
    /// (angle, v).
    Round,
    /// (x, height), on the front or the back.
    Front,
    Back,
    /// (z, height), on both sides.
    Side,
    /// (distance outward from the chain's axis, v), on the chain's front.
    Top,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Outline {
    /// A smooth line through points, of a width.
    Line(Vec<(f32, f32)>, f32),
    Polygon(Vec<(f32, f32)>),
    /// A soft spot, by its centre and radii. Only its tone counts.
    Spot((f32, f32), (f32, f32)),
}

#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Finish {
    pub dye: Option<Dye>,
    /// Multiplies the colour.
    pub tone: f32,
    /// A step up inside it, with a shadow outside.
    pub raise: f32,
    /// The period of ribbing.
    pub rib: f32,
    /// The strength of a groove along its edge, and of fading beside that.
    pub seam: f32,
    pub wear: f32,
    /// Rows of stitches, each this far inside its edge.
    pub stitches: Vec<f32>,
}

impl Default for Finish {
    fn default() -> Self {
        Self { dye: None, tone: 1.0, raise: 0.0, rib: 0.0, seam: 0.0, wear: 0.0, stitches: Vec::new() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub(crate) enum Dye {
    Primary,
    Secondary,
    Tertiary,
}

pub(super) fn check_sets(sets: &DetailSets) -> Result<(), Flaw> {
    sets.iter().try_for_each(|(name, details)| {
        let checked = details.iter().try_for_each(|detail| match detail {
            Detail::Use(_) => Err("a set cannot use another".to_owned()),
            _ => detail.check(sets),
        });
        checked.map_err(|cause| Flaw::new(format!("\"{name}\""), cause))
    })
}

impl Garment {
    pub(super) fn check(&self, anatomy: &Anatomy, sets: &DetailSets) -> Result<(), Flaw> {
        let Fabric { sheen, gloss, grain, fold_shade, thread, pattern } = self.fabric;
        let size = pattern.map_or(1.0, |Pattern::Stripes { size, share }| size + 0.0 * share);
        sane([sheen, gloss, grain, fold_shade, thread, size, self.thickness])
            .and(require(size >= 1.0, "a pattern must be at least 1 mm"))
            .map_err(|cause| Flaw::new("fabric", cause))?;
        require((1..=MOST_CHAINS).contains(&self.panels.len()), &format!("there must be 1 to {MOST_CHAINS}"))
            .map_err(|cause| Flaw::new("panels", cause))?;
        self.panels.iter().enumerate().try_for_each(|(index, panel)| {
            let checked = panel.check(&self.panels[..index], anatomy, sets);
            checked.map_err(|cause| Flaw::new(format!("panel on \"{}\"", panel.on), cause))
        })
    }
}

impl Panel {
    fn check(&self, earlier: &[Self], anatomy: &Anatomy, sets: &DetailSets) -> Result<(), String> {
        let chain = |name: &String| {
            let wearable = || anatomy.chains.iter().filter(|chain| !chain.digit);
            let unknown = || names::unknown("chain", name, wearable().map(|chain| chain.name.as_str()));
            wearable().find(|chain| chain.name == *name).ok_or_else(unknown)
        };
        let on = chain(&self.on)?;
        let parent =
            on.joins.as_ref().and_then(|joins| earlier.iter().find(|panel| panel.on == joins.parent));
        require(earlier.iter().all(|panel| panel.on != self.on), "an earlier panel is on the same chain")?;
        require(earlier.is_empty() || parent.is_some(), "its chain must join that of an earlier panel")?;
        let painted = self.atlas.is_some() || parent.is_some_and(|parent| parent.atlas.is_some());
        require(painted, "it needs an atlas, or a parent with one")?;
        let inside = |[left, top, right, bottom]: [f32; 4]| {
            ascending([-1e-6, left, right, 1.000_001]) && ascending([-1e-6, top, bottom, 1.000_001])
        };
        require(self.atlas.is_none_or(inside), "its atlas must be a rectangle within 0 to 1")?;
        require((0.5..=100.0).contains(&self.lift), "lift must be 0.5 to 100 mm")?;
        check_grid((self.from.unwrap_or(on.core.0), self.to.unwrap_or(on.core.1)), on.radius, on.texel)?;
        self.hides.iter().try_for_each(|name| chain(name).map(drop))?;
        self.last.iter().try_for_each(check_loft)?;
        if let Some(drape) = &self.drape {
            drape.over.iter().try_for_each(|name| chain(name).map(drop))?;
            require(drape.over.contains(&self.on), "it must drape over its own chain")?;
            let ordered = drape.fit.len() >= 2 && ascending(drape.fit.iter().map(|row| row[0]));
            require(ordered, "its fit needs two or more rows, in order of v")?;
            require(drape.bridge >= 1.0, "bridge must be at least 1 mm")?;
            require(drape.bands.iter().all(|band| band[3] > 0.0), "a band must gather over some length")?;
            let (share, from, to) = drape.cling;
            let rows = drape.fit.iter().chain(&drape.bands).flatten().copied();
            sane(rows.chain([drape.bridge, share, from, to]).chain(drape.crotch_drop))?;
        }
        for cut in &self.cuts {
            cut.removes.check()?;
            cut.hems.iter().try_for_each(|(width, finish)| sane([*width]).and(finish.check()))?;
        }
        self.details.iter().try_for_each(|detail| detail.check(sets))
    }
}

fn check_points(points: &[(f32, f32)], least: usize) -> Result<(), String> {
    require(points.len() >= least, &format!("a curve or outline has under {least} points"))?;
    sane(points.iter().flat_map(|&(x, y)| [x, y]))
}

impl Removed {
    fn check(&self) -> Result<(), String> {
        match *self {
            Self::Before(ref curve) | Self::After(ref curve) | Self::Above(ref curve) => {
                require(ascending(curve.iter().map(|point| point.0)), "a cut's points must be in order")?;
                check_points(curve, 2)
            }
            Self::Neckline { half_width, top, depth, power } => {
                sane([half_width, top, depth.0, depth.1, power]).and(require(
                    half_width.min(depth.0).min(depth.1).min(power) >= 1.0,
                    "a neckline's sizes must be 1 or more",
                ))
            }
            Self::Armhole { corner, radii } => check_points(&[corner, radii], 2)
                .and(require(radii.0.min(radii.1) >= 1.0, "an armhole's radii must be 1 or more")),
        }
    }
}

impl Detail {
    fn check(&self, sets: &DetailSets) -> Result<(), String> {
        let fold = |width: f32, rest: &[f32]| {
            sane([&[width], rest].concat()).and(require(width >= 1.0, "a fold must be 1 mm wide or more"))
        };
        match *self {
            Self::Use(ref name) if sets.contains_key(name) => Ok(()),
            Self::Use(ref name) => {
                Err(names::unknown("set of details", name, sets.keys().map(String::as_str)))
            }
            Self::Fan { first, last, width, height, bow, .. } => {
                fold(width, &[&first[..], &last, &[height, bow]].concat())
            }
            Self::Stack { v, angles, width, height, span, tilt, .. } => {
                fold(width, &[v.0, v.1, angles.0, angles.1, height, span, tilt])
            }
            Self::Mark(_, ref outline, ref finish) => finish.check().and(match *outline {
                Outline::Line(ref points, width) => check_points(points, 2).and(sane([width])),
                Outline::Polygon(ref points) => check_points(points, 3),
                Outline::Spot(centre, radii) => check_points(&[centre, radii], 2),
            }),
        }
    }
}

impl Finish {
    fn check(&self) -> Result<(), String> {
        sane([self.tone, self.raise, self.rib, self.seam, self.wear].into_iter().chain(self.stitches.clone()))
    }
}
