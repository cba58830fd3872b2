//! Turns a sculpted or scanned body, the *scan*, into a mod that adds it as a figure.
//!
//! # Method
//!
//! 1. The scan's parts are merged into one closed surface, and stood upright.
//! 2. Its joints are moved to where Flaneur's would lie under that surface.
//! 3. The nearest built-in figure is given the scan's stature, shoulders, hips and limb lengths.
//! 4. Each texel's ray is skinned into the scan's pose and cast. Where it leaves the scan gives the texel's height.
//! 5. Step 4 is repeated, since heights affect each other where chains blend. Each round loads the mod's own files,
//!    so what is measured is what the game will grow.
//!
//! # What is not baked
//!
//! The two sides are averaged. Faces, ears and toes stay Flaneur's own, and so do the places of the elbow,
//! the knee and the knuckles along their limbs. A heightmap holds no overhang.

mod align_joints;
mod config;
mod deviation;
mod figure_mod;
mod fit;
mod gltf;
mod joints;
pub mod obj;
mod parts;
mod rigs;
mod scan;
mod scan_pose;
mod skin;
mod source;
mod triangle;
mod upright;

use std::collections::BTreeMap;
use std::f32::consts::PI;

use flaneur_format::names;

use self::align_joints::align_joints;
use self::config::BakeConfig;
use self::figure_mod::FigureMod;
use self::scan_pose::ScanPose;
use crate::body::{Body, Field, Resolution};
use crate::catalog::{Catalog, ContentError, Figure, Preset, Sex};
use crate::character::Character;
use crate::mesher::{self, MeshError};

pub use deviation::Deviation;
pub use figure_mod::figure_file;
pub use scan::{STATURES, Scan};

/// How far each round's corrections are blurred, in texels.
const ROUNDS: [f32; 7] = [4.0, 2.5, 1.5, 1.0, 0.8, 0.8, 0.8];
/// How many times [`bake`] reports progress.
pub const STAGES: usize = ROUNDS.len() + 1;

/// A finished mod.
pub struct Baked {
    /// Names and contents.
    pub files: Vec<(String, Vec<u8>)>,
    /// The preset that it was measured with.
    pub preset: String,
    /// The built-in figure that its heightmaps are added to.
    pub base: String,
    /// Whether the hands are the scan's. They stay Flaneur's own if its rig has no fingers.
    pub has_hands: bool,
    pub deviation: Deviation,
}

#[derive(Debug, thiserror::Error)]
pub enum BakeError {
    #[error(transparent)]
    Content(#[from] ContentError),
    #[error("the content has no preset and figure to start from")]
    NoStart,
    #[error("the baked body cannot be meshed, so some joint is probably misplaced: {0}")]
    Mesh(#[from] MeshError),
    #[error("the fit is bad: {0}; the body must be bare and stand straight, with its limbs apart")]
    BadFit(String),
}

/// Bakes the figure called `name`, calling `progress` as each stage begins.
pub fn bake(
    catalog: &Catalog,
    mut scan: Scan,
    name: &str,
    mut progress: impl FnMut(&str),
) -> Result<Baked, BakeError> {
    let config = BakeConfig::load(catalog)?;
    progress("choosing the nearest figure");
    // The choice must not depend on the rig, so the joints are first aligned with an average adult's.
    let average = Body::new(&catalog.shapes, &BTreeMap::new());
    align_joints(
        &mut scan,
        &config.seats,
        average.skeleton(),
        &average.field(&catalog.shapes, Resolution::Middle),
    )?;
    let (preset, base) = nearest_start(catalog, &config, &scan, name).ok_or(BakeError::NoStart)?;
    let grow_body = |figure_mod: &FigureMod| -> Result<_, BakeError> {
        let modded = figure_mod.load_over(catalog)?;
        let body = body(
            &modded,
            preset,
            modded.figures.named(name).ok_or(BakeError::NoStart)?,
        );
        let field = body.field(&modded.shapes, Resolution::Near);
        Ok((body, field))
    };
    let start = body(catalog, preset, base);
    let mut figure_mod = FigureMod::new(catalog, name, preset, base);
    figure_mod.follow_stature(&start, &scan);
    let (sized, field) = grow_body(&figure_mod)?;
    align_joints(&mut scan, &config.seats, sized.skeleton(), &field)?;
    let scan = &scan;
    figure_mod.follow_joints(&config, &catalog.shapes, &start, scan);

    let (figure_mod, deviation) = fit_heights(scan, &config, figure_mod, grow_body, progress)?;
    deviation.check().map_err(BakeError::BadFit)?;
    Ok(Baked {
        files: figure_mod.files(),
        preset: preset.name.clone(),
        base: base.name.clone(),
        has_hands: scan.joints.has_fingers(),
        deviation,
    })
}

/// Fits the mod's heightmaps in rounds, and returns the best. That need not be the last: a crease can go on
/// deepening until seams cross.
fn fit_heights(
    scan: &Scan,
    config: &BakeConfig,
    mut figure_mod: FigureMod,
    grow: impl Fn(&FigureMod) -> Result<(Body, Field), BakeError>,
    mut progress: impl FnMut(&str),
) -> Result<(FigureMod, Deviation), BakeError> {
    let (body, mut field) = grow(&figure_mod)?;
    // Heightmaps move no joint, so these hold for every round.
    let scan_pose = &ScanPose::new(body.skeleton(), scan);
    let regions = &config.regions(body.skeleton(), &scan.joints);
    for (index, chain) in field.chains.iter().enumerate() {
        fit::cover_poles(&field, index, figure_mod.heights(chain));
    }
    (_, field) = grow(&figure_mod)?;
    let first_depths: Vec<_> = (0..field.chains.len())
        .map(|index| fit::depths(&field, index))
        .collect();

    let mut results = Vec::new();
    for blur in ROUNDS {
        progress("fitting heightmaps");
        let mut before = figure_mod.clone();
        let target = fit::HeightFit {
            scan,
            scan_pose,
            regions,
            field: &field,
        };
        for (index, chain) in field.chains.iter().enumerate() {
            target.improve(index, &first_depths[index], blur, figure_mod.heights(chain));
        }
        (_, field) = grow(&figure_mod)?;
        let mut meshes = try_meshing(&field);
        // Seams that cross in one place, as between thick fingers, should not stop the rest of the body improving.
        // So this round is undone for the chains there: first for the branches, and if that fails for their host
        // too.
        for with_host in [false, true] {
            let Err(MeshError::Tangled(host) | MeshError::NotBuried { host, .. }) = &meshes else {
                break;
            };
            let host = field.chain_index(host);
            for (index, chain) in field.chains.iter().enumerate() {
                let is_branch = chain.layout.link.map(|link| link.parent) == host;
                if is_branch || (with_host && Some(index) == host) {
                    figure_mod.heights(chain).clone_from(before.heights(chain));
                }
            }
            (_, field) = grow(&figure_mod)?;
            meshes = try_meshing(&field);
        }
        let deviation = meshes.and_then(|()| Deviation::measure(scan, scan_pose, regions, &field));
        results.push(deviation.map(|deviation| (figure_mod.clone(), deviation)));
    }
    let cost = |result: &Result<(FigureMod, Deviation), MeshError>| {
        result
            .as_ref()
            .map_or(f32::INFINITY, |(_, deviation)| deviation.cost())
    };
    let best = results
        .into_iter()
        .min_by(|first, second| cost(first).total_cmp(&cost(second)));
    Ok(best.expect("there are rounds")?)
}

fn try_meshing(field: &Field) -> Result<(), MeshError> {
    [4.0, 8.0, 16.0, 32.0]
        .into_iter()
        .try_for_each(|steps| mesher::shell(field, PI / steps).map(drop))
}

fn body(catalog: &Catalog, preset: &Preset, figure: &Figure) -> Body {
    let mut character = Character::new(catalog);
    character.apply_preset(catalog, preset, Some(figure));
    Body::new(&catalog.shapes, &character.weights(catalog))
}

/// The sex and figure that are nearest to the scan, so that clothes and skin detail suit the result.
fn nearest_start<'a>(
    catalog: &'a Catalog,
    config: &BakeConfig,
    scan: &Scan,
    name: &str,
) -> Option<(&'a Preset, &'a Figure)> {
    let of_sex = |sex| catalog.presets.iter().find(|preset| preset.sex == sex);
    let starts = [Sex::Female, Sex::Male]
        .into_iter()
        .filter_map(of_sex)
        .flat_map(|preset| {
            // A figure of the same name is about to be replaced.
            let figures = catalog
                .figures
                .iter()
                .filter(|figure| !names::same(&figure.name, name));
            figures.map(move |figure| (preset, figure))
        });
    let gaps = starts.map(|(preset, figure)| {
        let body = body(catalog, preset, figure);
        let scan_pose = &ScanPose::new(body.skeleton(), scan);
        let regions = &config.regions(body.skeleton(), &scan.joints);
        let field = &body.field(&catalog.shapes, Resolution::Far);
        (
            fit::HeightFit {
                scan,
                scan_pose,
                regions,
                field,
            }
            .mean_gap(),
            (preset, figure),
        )
    });
    gaps.min_by(|first, second| first.0.total_cmp(&second.0))
        .map(|(_, start)| start)
}

/// Reads and checks `bake.ron`.
pub fn check_config(catalog: &Catalog) -> Result<(), ContentError> {
    BakeConfig::load(catalog).map(drop)
}

/// Reads and checks `rigs.ron`.
pub fn check_rigs(catalog: &Catalog) -> Result<(), ContentError> {
    rigs::Rigs::load(catalog).map(drop)
}

#[cfg(test)]
mod tests;
