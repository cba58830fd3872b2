//! A garment's panels as one wear option has them: sets expanded, VIDs applied, and details sorted by kind.

use std::sync::Arc;

use flaneur_format::names;
use glam::Vec2;
use image::RgbaImage;

use super::detail::TrimOptions;
use super::{
    Chart, Detail, Drape, Finish, Garment, GarmentLibrary, Hang, Outline, Removed, TrimShape,
};
use crate::catalog::anatomy::LoftShape;
use crate::catalog::painted::Picture;

/// Millimetres: how far past its outermost cut a panel runs before it is closed off.
const MARGIN_PAST_CUT: f32 = 32.0;
/// Millimetres inside a garment's edge for which what lies under it is kept, since it can be seen up a sleeve.
const OVERLAP: f32 = 35.0;

/// Where a panel starts to swing free of the skin, from the least swing to the most.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum SkirtSwing {
    #[default]
    Never,
    FromHips,
    FromBelly,
}

/// The part of a garment that lies on one of the body's chains, and shares its polar coordinates.
#[derive(Debug, Default)]
pub(crate) struct Panel {
    pub on: String,
    pub is_gusset: bool,
    pub swing: SkirtSwing,
    /// A v at which the core starts or ends in place of the body's.
    pub from: Option<f32>,
    pub to: Option<f32>,
    overlaps: Vec<(String, f32)>,
    pub drape: Option<Drape>,
    pub(super) own_hang: Option<Hang>,
    /// Each an angle, a half width and a ridge.
    pub stays: Vec<[f32; 3]>,
    pub bands: Vec<[f32; 4]>,
    pub last: Option<LoftShape>,
    /// Swells, flutes and quilting.
    pub relief: Vec<Detail>,
    /// The picture, and whether the dyes replace its colour.
    pub picture: Option<(Arc<RgbaImage>, bool)>,
    pub heights: Option<(Arc<Picture>, (f32, f32))>,
    pub cuts: Vec<(Removed, Vec<(f32, Finish)>)>,
    /// Fans and stacks.
    pub folds: Vec<Detail>,
    pub marks: Vec<Mark>,
    pub trims: Vec<Trim>,
}

#[derive(Clone, Debug)]
pub(crate) struct Mark {
    pub chart: Chart,
    pub outline: Outline,
    pub finish: Finish,
    /// Added to every point of the outline.
    pub shift: Vec2,
    /// Whether it is on the left and on the right.
    pub sides: [bool; 2],
}

#[derive(Debug)]
pub(crate) struct Trim {
    pub shape: TrimShape,
    pub make: TrimOptions,
    pub marks: Vec<Mark>,
    pub sides: [bool; 2],
}

impl Panel {
    /// How far inside its edges things on the named chain are kept, if it covers that chain at all.
    pub fn overlap(&self, chain: &str) -> Option<f32> {
        let given = self
            .overlaps
            .iter()
            .rfind(|(name, _)| name == chain)
            .map(|&(_, overlap)| overlap);
        let covers = self.on == chain
            || self
                .drape
                .iter()
                .flat_map(|drape| &drape.over)
                .any(|name| name == chain);
        given.or(covers.then_some(OVERLAP))
    }
}

impl GarmentLibrary {
    /// A garment's panels with `vids` switched on. A panel that is left with no details is left out.
    pub fn panels(&self, garment: &Garment, vids: &[String]) -> Vec<Panel> {
        let panel = |(on, details): &(String, Vec<Detail>)| {
            let mut panel = Panel {
                on: on.clone(),
                ..Panel::default()
            };
            self.add(&mut panel, details, vids, (Vec2::ZERO, [true; 2]))
                .then_some(panel)
        };
        garment.panels.iter().filter_map(panel).collect()
    }

    /// Gives whether any detail applied.
    fn add(
        &self,
        panel: &mut Panel,
        details: &[Detail],
        vids: &[String],
        place: (Vec2, [bool; 2]),
    ) -> bool {
        let is_on = |vid: &str| vids.iter().any(|on| names::same(on, vid));
        let mut has_any = false;
        for detail in details {
            let mut add = |details: &[Detail], place| self.add(panel, details, vids, place);
            has_any |= match detail {
                Detail::Use(name) => add(&self.sets[name], place),
                Detail::If(vid, details) => is_on(vid) && add(details, place),
                Detail::Unless(vid, details) => !is_on(vid) && add(details, place),
                Detail::Left(details) => add(details, (place.0, [true, false])),
                Detail::Right(details) => add(details, (place.0, [false, true])),
                Detail::Repeat(count, step, details) => {
                    (0..*count).fold(false, |has_any, index| {
                        add(
                            details,
                            (place.0 + Vec2::from(*step) * f32::from(index), place.1),
                        ) | has_any
                    })
                }
                _ => {
                    self.add_one(panel, detail.clone(), vids, place);
                    true
                }
            };
        }
        has_any
    }

    fn add_one(
        &self,
        panel: &mut Panel,
        detail: Detail,
        vids: &[String],
        (shift, sides): (Vec2, [bool; 2]),
    ) {
        match detail {
            Detail::Gusset => panel.is_gusset = true,
            Detail::Skirt => panel.swing = SkirtSwing::FromBelly,
            Detail::Tails => panel.swing = SkirtSwing::FromHips,
            Detail::From(v) => panel.from = Some(v),
            Detail::Overlap(chain, overlap) => panel.overlaps.push((chain, overlap)),
            Detail::Drape(drape) => panel.drape = Some(drape),
            Detail::Hang(hang) => panel.own_hang = Some(hang),
            Detail::Stay(angle, width, ridge) => panel.stays.push([angle, width, ridge]),
            Detail::Band(from, to, ease, gather) => panel.bands.push([from, to, ease, gather]),
            Detail::Last(last) => panel.last = Some(last),
            Detail::Swell(..) | Detail::Flutes { .. } | Detail::Quilt { .. } => {
                panel.relief.push(detail)
            }
            // Pictures are missing only while garments are first checked.
            Detail::Picture { file, dyed } => {
                panel.picture = self
                    .colours
                    .get(&names::key(&file))
                    .map(|picture| (Arc::clone(picture), dyed))
            }
            Detail::Heights { file, range } => {
                panel.heights = self
                    .heights
                    .get(&names::key(&file))
                    .map(|picture| (Arc::clone(picture), range))
            }
            Detail::Cut(removed, hems) => {
                let reach = |curve: &[(f32, f32)], pick: fn(f32, f32) -> f32| {
                    curve
                        .iter()
                        .map(|point| point.1)
                        .reduce(pick)
                        .unwrap_or_default()
                };
                match &removed {
                    Removed::Before(curve) => {
                        panel.from = Some(reach(curve, f32::min) - MARGIN_PAST_CUT)
                    }
                    Removed::After(curve) => {
                        panel.to = Some(reach(curve, f32::max) + MARGIN_PAST_CUT)
                    }
                    _ => {}
                }
                panel.cuts.push((removed, hems));
            }
            Detail::Fan { .. } | Detail::Stack { .. } => panel.folds.push(detail),
            Detail::Mark(chart, outline, finish) => panel.marks.push(Mark {
                chart,
                outline,
                finish,
                shift,
                sides,
            }),
            Detail::Trim(mut shape, make) => {
                if let TrimShape::Button(chart, at, radius) = &mut shape {
                    // A painted disc replaces it at coarse detail.
                    let outline = Outline::Disc(*at, 0.75 * *radius);
                    let finish = make.finish.clone();
                    panel.marks.push(Mark {
                        chart: *chart,
                        outline,
                        finish,
                        shift,
                        sides,
                    });
                    *at = (Vec2::from(*at) + shift).into();
                }
                let mut own = Panel::default();
                self.add(&mut own, &make.marks, vids, (shift, [true; 2]));
                panel.trims.push(Trim {
                    shape,
                    make,
                    marks: own.marks,
                    sides,
                });
            }
            Detail::Use(_) | Detail::If(..) | Detail::Unless(..) => {}
            Detail::Left(_) | Detail::Right(_) | Detail::Repeat(..) => {}
        }
    }
}
