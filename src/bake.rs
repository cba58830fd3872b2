//! A sculpted or scanned body, to a mod that adds it as a figure.
//!
//! # Method
//!
//! The built-in figure that is nearest to the scan is the start. Its stature, shoulders, hips and limb
//! lengths are moved to the scan's, and its skin weights then carry each texel's ray into the scan's pose.
//! Where the ray leaves the scan says how far that texel is out. A few rounds of this, each through the
//! mod's own files, settle the fillets where chains meet.
//!
//! # What is not baked
//!
//! The two sides are averaged. Faces, ears and toes stay Flaneur's own, and so do the places of the elbow,
//! the knee and the knuckles along their limbs. A heightmap holds no overhang.

mod deviation;
mod fit;
mod package;
mod plan;
mod scan;
mod warp;

use std::f32::consts::PI;

pub(crate) use deviation::Deviation;
pub(crate) use scan::Scan;

use self::package::Package;
use self::plan::Plan;
use self::warp::Warp;
use crate::body::{Body, Resolution};
use crate::catalog::{Catalog, ContentError, Figure, Preset, Sex};
use crate::character::Character;
use crate::format::names;
use crate::mesher::{self, MeshError};

/// How far each round's corrections are blurred, in texels.
const ROUNDS: [f32; 7] = [4.0, 2.5, 1.5, 1.0, 0.8, 0.8, 0.8];
/// How many times [`bake`] reports progress.
pub(crate) const STAGES: usize = ROUNDS.len() + 2;

/// A finished mod.
pub(crate) struct Baked {
    /// Names and contents.
    pub files: Vec<(String, Vec<u8>)>,
    /// The preset that it was measured with.
    pub preset: String,
    /// The figure that it is painted over.
    pub base: String,
    pub deviation: Deviation,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum BakeError {
    #[error(transparent)]
    Content(#[from] ContentError),
    #[error("the content has no preset and figure to start from")]
    NoStart,
    #[error("the baked body cannot be meshed, so some joint is probably misplaced: {0}")]
    Mesh(#[from] MeshError),
}

/// Bakes the figure called `name`, calling `progress` as each stage begins.
pub(crate) fn bake(
    catalog: &Catalog,
    scan: &Scan,
    name: &str,
    mut progress: impl FnMut(&str),
) -> Result<Baked, BakeError> {
    let plan = Plan::load(catalog)?;
    progress("choosing the nearest figure");
    let (preset, base) = nearest_start(catalog, &plan, scan, name).ok_or(BakeError::NoStart)?;
    let mut package = Package::new(catalog, name, preset, base);
    package.follow_joints(&plan, &catalog.shapes, &body(catalog, preset, base), scan);

    let grow = |package: &Package| -> Result<_, BakeError> {
        let modded = package.load_over(catalog)?;
        let body = body(&modded, preset, modded.figures.named(name).ok_or(BakeError::NoStart)?);
        let field = body.field(&modded.shapes, Resolution::Near);
        Ok((Warp::new(body.skeleton(), scan), plan.regions(body.skeleton()), field))
    };
    let (mut first_depths, mut earlier) = (Vec::new(), Vec::new());
    for blur in ROUNDS {
        progress("fitting heightmaps");
        let (warp, regions, field) = grow(&package)?;
        let target = fit::Target { scan, warp: &warp, regions: &regions, field: &field };
        if first_depths.is_empty() {
            first_depths = (0..field.chains.len()).map(|index| fit::depths(&field, index)).collect();
        }
        earlier.push(package.clone());
        for (index, chain) in field.chains.iter().enumerate() {
            target.improve(index, &first_depths[index], blur, package.heights(chain));
        }
    }
    progress("measuring");
    let deviation = loop {
        let (warp, regions, field) = grow(&package)?;
        let meshes =
            [4.0, 8.0, 16.0].into_iter().try_for_each(|steps| mesher::shell(&field, PI / steps).map(drop));
        match meshes.and_then(|()| Deviation::measure(scan, &warp, &regions, &field)) {
            Ok(deviation) => break deviation,
            // A rougher fit that can be meshed is better than none.
            Err(error) => package = earlier.pop().ok_or(error)?,
        }
    };
    Ok(Baked { files: package.files(), preset: preset.name.clone(), base: base.name.clone(), deviation })
}

fn body(catalog: &Catalog, preset: &Preset, figure: &Figure) -> Body {
    let mut character = Character::new(catalog);
    character.apply_preset(catalog, preset, Some(figure));
    Body::new(&catalog.shapes, &character.weights(catalog))
}

/// The sex and figure that need least paint, so that clothes and skin detail suit the result.
fn nearest_start<'a>(
    catalog: &'a Catalog,
    plan: &Plan,
    scan: &Scan,
    name: &str,
) -> Option<(&'a Preset, &'a Figure)> {
    let of_sex = |sex| catalog.presets.iter().find(|preset| preset.sex == sex);
    let starts = [Sex::Female, Sex::Male].into_iter().filter_map(of_sex).flat_map(|preset| {
        // A figure of the same name is about to be replaced.
        let figures = catalog.figures.iter().filter(|figure| !names::same(&figure.name, name));
        figures.map(move |figure| (preset, figure))
    });
    let gaps = starts.map(|(preset, figure)| {
        let body = body(catalog, preset, figure);
        let (warp, regions) = (&Warp::new(body.skeleton(), scan), &plan.regions(body.skeleton()));
        let field = &body.field(&catalog.shapes, Resolution::Far);
        (fit::Target { scan, warp, regions, field }.mean_gap(), (preset, figure))
    });
    gaps.min_by(|first, second| first.0.total_cmp(&second.0)).map(|(_, start)| start)
}

#[cfg(test)]
mod tests;

/// Reads and checks `bake.ron`.
pub(crate) fn check_plan(catalog: &Catalog) -> Result<(), ContentError> {
    Plan::load(catalog).map(drop)
}
