//! Warns where a name is defined twice, and the order of the mods does not settle which is meant.

use std::collections::BTreeMap;
use std::fmt::Display;

use flaneur_format::{names, text};
use ron::value::RawValue;
use serde::Deserialize;

use super::{ContentError, Files};

/// Clashes beyond this many in one table are summarised.
const MOST_LISTED: usize = 3;

/// Each name in a file, in the form in which it is looked up, and the text that defines it.
type Definitions = Vec<(String, Box<RawValue>)>;
type Reader = fn(&Files, &str) -> Option<Definitions>;

/// The RON files that are merged by name, in the alphabetical order of the files: their ending, what they define,
/// and how to list it.
const LIBRARIES: [(&str, &str, Reader); 6] = [
    (".fabrics.ron", "fabric", entries),
    (".details.ron", "set of details", entries),
    (".combs.ron", "comb", entries),
    (".strands.ron", "kind of strand", entries),
    (".morphs.ron", "morph target", morph_targets),
    (".patterns.ron", "pattern", patterns),
];

/// The warning for the definition that is not used.
pub(super) fn cause(kind: &str, name: &str, used_file: impl Display) -> String {
    format!("{kind} {name:?} is defined differently in {used_file}, and that is the one used")
}

/// The first few, with a count of the rest.
pub(super) fn summarised(mut clashes: Vec<ContentError>) -> Vec<ContentError> {
    let more = clashes.len().saturating_sub(MOST_LISTED);
    clashes.truncate(MOST_LISTED);
    if let Some(last) = clashes.last_mut().filter(|_| more > 0) {
        last.cause += &format!(" (and {more} more like it)");
    }
    clashes
}

/// A warning for each definition in a mod's RON library that is overridden by anything but a later mod.
pub(super) fn in_libraries(files: &Files) -> Vec<ContentError> {
    let mod_of = |file: &str| files.mod_of(files.origin(file));
    let without_spaces = |ron: &RawValue| ron.get_ron().split_whitespace().collect::<String>();
    let mut warnings = Vec::new();
    for (ending, kind, read) in LIBRARIES {
        if files
            .names_ending(ending)
            .all(|file| mod_of(file).is_none())
        {
            continue;
        }
        let mut newest = BTreeMap::new();
        let mut clashes = Vec::new();
        for file in files.names_ending(ending) {
            for (name, ron) in read(files, file).unwrap_or_default() {
                let definition = without_spaces(&ron);
                if let Some((overridden, overridden_text)) =
                    newest.insert(name.clone(), (file, definition.clone()))
                    && overridden_text != definition
                    && mod_of(overridden).is_some_and(|own| Some(own) >= mod_of(file))
                {
                    clashes.push(files.error(
                        overridden,
                        "",
                        cause(kind, &name, files.origin(file)),
                    ));
                }
            }
        }
        warnings.extend(summarised(clashes));
    }
    warnings
}

/// A warning for each RON file of a mod that gives one name twice.
pub(super) fn within_files(files: &Files) -> impl Iterator<Item = ContentError> {
    let of_mods = files
        .names_ending(".ron")
        .filter(|file| files.mod_of(files.origin(file)).is_some());
    of_mods.filter_map(|file| {
        let (place, cause) = text::repeated_key(files.text(file).ok()?)?;
        Some(files.error(file, place, cause))
    })
}

fn entries(files: &Files, file: &str) -> Option<Definitions> {
    Some(
        files
            .ron::<BTreeMap<_, _>>(file)
            .ok()?
            .into_iter()
            .collect(),
    )
}

fn morph_targets(files: &Files, file: &str) -> Option<Definitions> {
    Some(
        entries(files, file)?
            .into_iter()
            .map(|(name, ron)| (names::key(&name), ron))
            .collect(),
    )
}

fn patterns(files: &Files, file: &str) -> Option<Definitions> {
    #[derive(Deserialize)]
    struct Pattern {
        name: String,
    }
    let named = |ron: Box<RawValue>| {
        Some((
            names::key(&text::ron::<Pattern>(ron.get_ron()).ok()?.name),
            ron,
        ))
    };
    Some(
        files
            .ron::<Vec<_>>(file)
            .ok()?
            .into_iter()
            .filter_map(named)
            .collect(),
    )
}
