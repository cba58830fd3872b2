//! Checks a garment's names, numbers and size, so that growing it needs no checks.

use std::collections::{BTreeMap, BTreeSet};

use flaneur_format::names;

use super::ranges::{Checked, children, numbers};
use super::{
    Detail, Fabric, Garment, GarmentLibrary, Panel, Removed, SkirtSwing, TrimShape, triangles,
};
use crate::catalog::anatomy::{Anatomy, ChainShape, MOST_CHAINS};
use crate::catalog::budget;
use crate::catalog::pictures::PixelFormat;
use crate::catalog::shapes::anatomy_check::check_grid;
use crate::catalog::shapes::validate::{ShapeFault, check_magnitudes, require};

/// Every combination of a garment's VIDs is checked.
const MOST_VIDS: usize = 6;
/// With sets and repeats expanded. It also stops a set that uses itself.
const MOST_DETAILS: usize = 2000;
/// How many garments one may be `over`.
const MOST_BENEATH: usize = 8;
const MAX_NESTING: usize = 12;

pub(super) fn fabrics(fabrics: &BTreeMap<String, Fabric>) -> Result<(), ShapeFault> {
    fabrics.iter().try_for_each(|(name, fabric)| {
        let Fabric {
            sheen,
            gloss,
            metal,
            grain,
            glow,
            crumple,
            fold_shade,
            ref weave,
            ..
        } = *fabric;
        let woven = weave.iter().try_for_each(|weave| {
            check_magnitudes([weave.size, weave.depth, weave.shade, weave.bevel])?;
            require(
                weave.size >= 0.5 && weave.bevel > 0.0,
                "a weave needs a bevel, and a size of 0.5 mm or more",
            )
        });
        let checked = check_magnitudes([sheen, gloss, metal, grain, glow, crumple, fold_shade])
            .and(woven)
            .and(require(
                fabric
                    .bending
                    .is_none_or(|bending| (5.0..=60.0).contains(&bending)),
                "bending must be 5 to 60 mm",
            ));
        checked.map_err(|cause| ShapeFault::new(format!("\"{name}\""), cause))
    })
}

pub(super) fn sets(sets: &BTreeMap<String, Vec<Detail>>) -> Result<(), ShapeFault> {
    sets.iter().try_for_each(|(name, set)| {
        numbers(set).map_err(|cause| ShapeFault::new(format!("\"{name}\""), cause))
    })
}

/// Gives the names of the pictures that the garment needs.
pub(super) fn garment(
    wardrobe: &GarmentLibrary,
    garment: &Garment,
    anatomy: &Anatomy,
) -> Result<BTreeSet<(String, PixelFormat)>, ShapeFault> {
    header(wardrobe, garment).map_err(|cause| ShapeFault::new("", cause))?;
    let on = |chain: &str, cause| ShapeFault::new(format!("panel on \"{chain}\""), cause);
    let mut mentions = Mentions::default();
    for (chain, details) in &garment.panels {
        numbers(details)
            .and_then(|()| mentions.gather(wardrobe, details, 1, 0))
            .map_err(|cause| on(chain, cause))?;
    }
    let Mentions { vids, pictures, .. } = mentions;
    require(
        vids.len() <= MOST_VIDS,
        &format!("there are over {MOST_VIDS} VIDs"),
    )
    .map_err(|cause| ShapeFault::new("", cause))?;
    for choice in 0..1_usize << vids.len() {
        let chosen = vids
            .iter()
            .enumerate()
            .filter(|(bit, _)| choice >> bit & 1 == 1);
        let panels = wardrobe.panels(
            garment,
            &chosen.map(|(_, vid)| vid.clone()).collect::<Vec<_>>(),
        );
        for (index, each) in panels.iter().enumerate() {
            panel(each, &panels[..index], garment, anatomy).map_err(|cause| on(&each.on, cause))?;
        }
        budget::TRIANGLES
            .check(triangles::of_trims(&panels, anatomy))
            .map_err(|cause| ShapeFault::new("trims", cause))?;
    }
    Ok(pictures)
}

fn header(wardrobe: &GarmentLibrary, garment: &Garment) -> Checked {
    let fabrics = wardrobe.fabrics.keys().map(String::as_str);
    require(
        wardrobe.fabrics.contains_key(&garment.fabric),
        &names::unknown("fabric", &garment.fabric, fabrics),
    )?;
    require(
        (0.5..=100.0).contains(&garment.lift),
        "lift must be 0.5 to 100 mm",
    )?;
    require(
        (0.5..=20.0).contains(&garment.texel),
        "texel must be 0.5 to 20 mm",
    )?;
    require(
        garment.panels.len() <= MOST_CHAINS,
        &format!("there are over {MOST_CHAINS} panels"),
    )?;
    require(
        garment.over.len() <= MOST_BENEATH,
        &format!("it is over more than {MOST_BENEATH} garments"),
    )?;
    check_magnitudes(garment.thickness)?;
    require(
        garment.heel.is_none_or(|(pitch, top, tip)| {
            (0.0..=35.0).contains(&pitch)
                && [top, tip]
                    .iter()
                    .all(|radius| (1.0..=50.0).contains(radius))
        }),
        "a heel's pitch must be 0 to 35°, and its radii 1 to 50 mm",
    )?;
    garment
        .over
        .iter()
        .try_for_each(|name| match wardrobe.garments.get(name) {
            Some(inner) => require(
                inner.over.is_empty(),
                &format!("{name:?} is itself over other garments"),
            ),
            None => Err(names::unknown(
                "garment",
                name,
                wardrobe.garments.keys().map(String::as_str),
            )),
        })
}

/// What a garment refers to, whichever VIDs are on.
#[derive(Default)]
struct Mentions {
    vids: BTreeSet<String>,
    pictures: BTreeSet<(String, PixelFormat)>,
    details: usize,
}

impl Mentions {
    fn gather(
        &mut self,
        wardrobe: &GarmentLibrary,
        details: &[Detail],
        times: usize,
        depth: usize,
    ) -> Checked {
        require(
            depth < MAX_NESTING,
            "its sets use one another in a circle, or too deeply",
        )?;
        for detail in details {
            self.details += times;
            require(
                self.details <= MOST_DETAILS,
                &format!("there are over {MOST_DETAILS} details"),
            )?;
            let mut inner = children(detail);
            let mut times = times;
            match detail {
                Detail::Use(name) => {
                    let unknown = || {
                        names::unknown(
                            "set of details",
                            name,
                            wardrobe.sets.keys().map(String::as_str),
                        )
                    };
                    inner = wardrobe.sets.get(name).ok_or_else(unknown)?;
                }
                Detail::If(vid, _) | Detail::Unless(vid, _) => {
                    self.vids.insert(names::key(vid));
                }
                Detail::Picture { file, .. } => {
                    self.pictures
                        .insert((names::key(file), PixelFormat::Colours));
                }
                Detail::Heights { file, .. } => {
                    self.pictures
                        .insert((names::key(file), PixelFormat::Heights));
                }
                Detail::Repeat(count, ..) => times *= usize::from(*count).max(1),
                _ => {}
            }
            if !inner.is_empty() {
                self.gather(wardrobe, inner, times, depth + 1)?;
            }
        }
        Ok(())
    }
}

fn panel(panel: &Panel, earlier: &[Panel], garment: &Garment, anatomy: &Anatomy) -> Checked {
    let chain = |name: &String| -> Result<&ChainShape, String> {
        let unknown = || {
            names::unknown(
                "chain",
                name,
                anatomy.chains.iter().map(|chain| chain.name.as_str()),
            )
        };
        anatomy
            .chains
            .iter()
            .find(|chain| chain.name == *name)
            .ok_or_else(unknown)
    };
    let on = chain(&panel.on)?;
    let parent = on
        .joins
        .as_ref()
        .and_then(|joins| earlier.iter().find(|each| each.on == joins.parent));
    require(
        earlier.iter().all(|each| each.on != panel.on),
        "an earlier panel is on the same chain",
    )?;
    let is_joined = earlier.is_empty() || parent.is_some() || garment.thickness.is_none();
    require(is_joined, "its chain must join that of an earlier panel")?;
    require(
        !panel.is_gusset || parent.is_some_and(|parent| !parent.is_gusset),
        "a gusset needs a painted parent",
    )?;
    require(
        !on.digit || panel.is_gusset && panel.trims.is_empty(),
        "a finger's panel must be a gusset, with no trims",
    )?;
    require(
        panel.swing == SkirtSwing::Never || on.symmetric,
        "a skirt must lie on the trunk",
    )?;
    check_grid(
        (
            panel.from.unwrap_or(on.core.0),
            panel.to.unwrap_or(on.core.1),
        ),
        on.radius,
        on.texel,
    )?;
    let has_neckline = panel
        .cuts
        .iter()
        .any(|(removed, _)| matches!(removed, Removed::Neckline { .. }));
    let has_collar = panel
        .trims
        .iter()
        .any(|trim| matches!(trim.shape, TrimShape::Collar(_)));
    require(has_neckline || !has_collar, "a collar needs a neckline")?;
    panel.drape.iter().try_for_each(|drape| {
        drape
            .over
            .iter()
            .try_for_each(|name| chain(name).map(drop))?;
        require(
            drape.over.contains(&panel.on),
            "it must drape over its own chain",
        )
    })
}
