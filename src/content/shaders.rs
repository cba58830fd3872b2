//! How shader files refer to each other.

use std::cell::LazyCell;

use flaneur_format::names;
use flaneur_people::catalog::{ContentError, Files};

pub(crate) const SHADER_ENDINGS: [&str; 3] = [".glsl", ".vert", ".frag"];
/// The name under which a face's program includes the GLSL of its formula. No file has it.
pub(crate) const PAINT_INCLUDE: &str = "paint";

/// The name that a line of a shader includes, if it does.
pub(crate) fn included_by(line: &str) -> Option<&str> {
    Some(line.strip_prefix("#include")?.trim().trim_matches('"'))
}

/// A warning for each mod's shader that nothing uses, such as one that replaced a shader that is gone.
pub(super) fn never_used(
    files: &Files,
    built_in: impl FnOnce() -> Result<Files, ContentError>,
) -> Vec<ContentError> {
    let shaders = SHADER_ENDINGS
        .into_iter()
        .flat_map(|ending| files.names_ending(ending));
    let lines = shaders
        .filter_map(|name| files.text(name).ok())
        .flat_map(str::lines);
    let included: Vec<&str> = lines.filter_map(included_by).collect();
    let built_in = LazyCell::new(built_in);
    let is_unused = |name: &&str| {
        SHADER_ENDINGS
            .iter()
            .any(|ending| name.to_lowercase().ends_with(ending))
            && !included.iter().any(|used| names::same(used, name))
            && !built_in
                .as_ref()
                .is_ok_and(|files| files.has(&names::key(name)))
    };
    let cause = "no shader includes it and none has its name, so it does nothing; see CHANGELOG.md";
    let of_mods = files.mods().flatten().map(|(name, _)| name);
    of_mods
        .filter(is_unused)
        .map(|name| files.error(name, "", cause))
        .collect()
}

#[cfg(test)]
mod tests {
    use flaneur_people::internal::with_unchecked_mod;

    use crate::content::GameCatalog;

    #[test]
    fn a_mod_that_replaces_a_shader_that_is_gone_is_told_so_by_name() {
        let added = ["copy.frag", "eyes.glsl", "hair.frag", "light.glsl"]
            .map(|name| (name.to_owned(), b"#include \"lamps.glsl\"".to_vec()));
        let files = with_unchecked_mod(&GameCatalog::built_in_files().unwrap(), added.into());
        let warnings = super::never_used(&files, GameCatalog::built_in_files);
        assert_eq!(
            warnings
                .iter()
                .map(|warning| &warning.file)
                .collect::<Vec<_>>(),
            ["copy.frag", "eyes.glsl"]
        );
    }
}
