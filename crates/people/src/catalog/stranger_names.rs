//! `stranger_names.ron`: what strangers are called.

use serde::Deserialize;

use super::{ContentError, Files};

const FILE: &str = "stranger_names.ron";
const LONGEST: usize = 20;

/// Names that go together. Each list of them has at least one.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct NameGroup {
    pub women: Vec<String>,
    pub men: Vec<String>,
    pub families: Vec<String>,
    /// The items whose wearers take their names from it.
    #[serde(default)]
    pub dress: Vec<String>,
}

/// There is at least one.
pub(super) fn load(files: &Files) -> Result<Vec<NameGroup>, ContentError> {
    let groups: Vec<NameGroup> = files.ron(FILE)?;
    if groups.is_empty() {
        return Err(files.error(FILE, "", "it needs a group of names"));
    }
    let is_sound = |names: &Vec<String>| {
        !names.is_empty()
            && names
                .iter()
                .all(|name| (1..=LONGEST).contains(&name.chars().count()))
    };
    match groups.iter().position(|group| {
        ![&group.women, &group.men, &group.families]
            .into_iter()
            .all(is_sound)
    }) {
        None => Ok(groups),
        Some(index) => Err(files.error(
            FILE,
            format!("group {}", index + 1),
            format!(
                "women, men and families each need a name, and a name has 1 to {LONGEST} characters"
            ),
        )),
    }
}
