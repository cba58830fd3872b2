//! How the person in the creator takes what is done to them, from `reactions.ron`, which explains each field.

use std::collections::BTreeMap;

use flaneur_format::names;
use flaneur_people::catalog::{Catalog, ContentError};
use flaneur_people::internal::check_ranges;
use glam::Vec3;
use serde::Deserialize;

use super::studio::Studio;

const FILE: &str = "reactions.ron";
const MOST_EMOTIONS: usize = 32;

/// Something done to the person in the creator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub(crate) enum Edit {
    Slider,
    /// A slider has reached an end at which it does not start.
    Extreme,
    Hat,
    Hair,
    /// Any other item, part or colour.
    Other,
    /// They have been replaced, in whole or in part.
    Roll,
    Undo,
    Redo,
    Save,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Reaction {
    /// There is at least one.
    pub emotions: Vec<String>,
    pub seconds: f32,
    #[serde(default)]
    pub looking: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Reactions {
    pub reactions: BTreeMap<Edit, Reaction>,
    pub looks: BTreeMap<String, Vec3>,
    pub still_eyes: Vec<String>,
    pub still_mouth: Vec<String>,
    pub unblinking: f32,
    pub still_head_below: f32,
}

impl Reactions {
    pub(super) fn load(catalog: &Catalog) -> Result<Self, ContentError> {
        let files = &catalog.files;
        let all: Self = files.ron(FILE)?;
        let range = |place: String, value: f32, allowed| (place, (value, value), allowed);
        let mut ranges = vec![
            range("unblinking".into(), all.unblinking, 0.0..=60.0),
            range("still_head_below".into(), all.still_head_below, 0.0..=4.0),
        ];
        for (view, point) in &all.looks {
            ranges.push(range(
                format!("look {view:?}: distance"),
                point.length(),
                0.1..=10.0,
            ));
        }
        for (edit, reaction) in &all.reactions {
            let count = reaction.emotions.len() as f32;
            ranges.extend([
                range(
                    format!("{edit:?}: the number of emotions"),
                    count,
                    1.0..=MOST_EMOTIONS as f32,
                ),
                range(format!("{edit:?}: seconds"), reaction.seconds, 0.0..=60.0),
                range(format!("{edit:?}: looking"), reaction.looking, 0.0..=60.0),
            ]);
            let acting = &catalog.acting;
            if let Some(name) =
                (reaction.emotions.iter()).find(|name| acting.emotion(name).is_none())
            {
                let cause = names::unknown("emotion", name, acting.emotion_names());
                return Err(files.error(FILE, format!("{edit:?}"), cause));
            }
        }
        check_ranges(files, FILE, ranges)?;
        Ok(all)
    }

    /// A warning for each view that it names and `creator.ron` lacks.
    pub(super) fn unknown_views(&self, catalog: &Catalog, studio: &Studio) -> Vec<ContentError> {
        let named = (self.looks.keys().map(|view| ("looks", view)))
            .chain(self.still_eyes.iter().map(|view| ("still_eyes", view)))
            .chain(self.still_mouth.iter().map(|view| ("still_mouth", view)));
        named
            .filter(|(_, view)| studio.view_names().all(|known| known != *view))
            .map(|(place, view)| {
                let cause = names::unknown("view", view, studio.view_names());
                catalog.files.error(FILE, place, cause)
            })
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use crate::content::GameCatalog;

    #[test]
    fn a_reaction_or_a_temper_that_makes_no_sense_is_reported_by_file_and_place() {
        for (file, from, to, expected) in [
            (
                "reactions.ron",
                "winking",
                "winkin",
                "Save: unknown emotion",
            ),
            (
                "reactions.ron",
                r#"["winking"]"#,
                "[]",
                "0 is not between 1",
            ),
            (
                "reactions.ron",
                r#""feet""#,
                r#""feat""#,
                "looks: unknown view",
            ),
            ("manners.ron", "mood: -0.5", "mood: 0.9", "lowest mood up"),
            (
                "acting.ron",
                r#""wary""#,
                r#""shy""#,
                r#""wary" is missing"#,
            ),
            (
                "speech.ron",
                r#""query""#,
                r#""eh""#,
                r#""query" is missing"#,
            ),
        ] {
            let mut files = GameCatalog::built_in_files().unwrap();
            let edited = files.text(file).unwrap().replace(from, to);
            files.add_files("mod", [(file, edited)]).unwrap();
            let fault = match GameCatalog::load(files) {
                Ok(catalog) => catalog.warnings[0].to_string(),
                Err(error) => error.to_string(),
            };
            assert!(fault.contains(file) && fault.contains(expected), "{fault}");
        }
    }
}
