//! Checks the files that loading the catalog does not read, since only one tool or screen needs them.

use flaneur_people::catalog::{ContentError, Files};
use flaneur_people::internal::is_motion_file;
use flaneur_people::tools::bake;
use flaneur_people::tools::inspect::HardPose;
use flaneur_people::tools::painter::PainterConfig;

use crate::cli::Outcome;
use crate::content::GameCatalog;
use crate::content::shaders::{PAINT_INCLUDE, SHADER_ENDINGS, included_by};

#[cfg(feature = "game")]
use crate::game::SheetKind;

/// Reads the file called `name` as its user would. Any other file passes.
pub(super) fn check(catalog: &GameCatalog, name: &str) -> Outcome {
    match name {
        "hard_poses.ron" => drop(HardPose::all(catalog)?),
        "painter.ron" => drop(PainterConfig::load(catalog)?),
        "bake.ron" => bake::check_config(catalog)?,
        "rigs.ron" => bake::check_rigs(catalog)?,
        #[cfg(feature = "game")]
        "studies.ron" => check_sheets(catalog, name, &[SheetKind::Bodies])?,
        #[cfg(feature = "game")]
        "showroom.ron" => check_sheets(catalog, name, &[SheetKind::Items, SheetKind::Outfits])?,
        _ if is_motion_file(name) && catalog.unusable_motion(name).is_some() => {
            return Err(catalog
                .files
                .error(name, "", "its motion cannot be used")
                .into());
        }
        _ if SHADER_ENDINGS.iter().any(|ending| name.ends_with(ending)) => {
            check_shader(&catalog.files, name)?
        }
        _ => {}
    }
    Ok(())
}

#[cfg(feature = "game")]
fn check_sheets(
    catalog: &GameCatalog,
    name: &str,
    subjects: &[SheetKind],
) -> Result<(), ContentError> {
    subjects
        .iter()
        .try_for_each(|subject| subject.check_content(catalog))
        .map_err(|error| {
            let located = error.downcast_ref::<ContentError>().cloned();
            located.unwrap_or_else(|| catalog.files.error(name, "", error))
        })
}

/// Only a driver can compile a shader. This finds a missing `#include`, and text that is cut short or not code.
fn check_shader(files: &Files, name: &str) -> Result<(), ContentError> {
    let mut last_code = None;
    for (line, number) in files.text(name)?.lines().zip(1..) {
        if let Some(included) = included_by(line).filter(|&name| name != PAINT_INCLUDE) {
            files
                .text(included)
                .map_err(|error| files.error(name, number, error.cause))?;
        }
        let code = line.split("//").next().unwrap_or_default().trim();
        if !code.is_empty() {
            last_code = Some((code, number));
        }
    }
    let is_whole =
        |code: &str| code.starts_with('#') || code.ends_with([';', '}']) || code.ends_with("*/");
    match last_code {
        Some((code, number)) if !is_whole(code) => {
            Err(files.error(name, number, "it is not GLSL, or is cut short"))
        }
        _ => Ok(()),
    }
}
