//! What the player has chosen in the menus, kept from one launch to the next in `settings.ron`.
//!
//! A file that cannot be read is reported and left as it is. It is renamed, never overwritten, when
//! there are new settings to save.

use std::path::Path;

use flaneur_format::text;
use flaneur_people::catalog::ContentError;
use serde::{Deserialize, Serialize};

use crate::action::Bindings;
use crate::platform::storage;
use crate::saves::unused_path;
use crate::scene::{Quality, Volumes};
use crate::street::MOST_NPCS;

const FILE: &str = "settings.ron";
const VERSION: u32 = 1;
const MOST_BYTES: usize = 1 << 20;

/// A hint for first-time players, which is shown until they have acted on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Lesson {
    Walk,
    Look,
    Greet,
    Swap,
    Inspect,
    Seek,
    Square,
    Hunt,
}

/// The player's choices, and how far they have got.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    version: u32,
    /// Of the street and everyone in it.
    pub seed: u32,
    /// How many strangers there are.
    pub npcs: usize,
    /// With none, it is chosen to suit the GPU.
    pub quality: Option<Quality>,
    /// Whether the window fills the screen.
    pub full_screen: bool,
    /// How loud things are.
    pub volumes: Volumes,
    /// Whether the camera turns the other way, across and up.
    pub inverted: (bool, bool),
    /// From 0 to 1. The camera turns a third as fast as usual at 0, and three times as fast at 1.
    pub sensitivity: f32,
    /// Whether a pad shakes.
    pub rumble: bool,
    /// The street's keys and buttons.
    pub bindings: Bindings,
    /// The most strangers found in a row.
    pub best_search: u32,
    /// Whether the tour has captions.
    pub captions: bool,
    /// The ids of those in the gallery who live in the street.
    pub residents: Vec<String>,
    pub(crate) learnt: Vec<Lesson>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            seed: 1,
            npcs: 200,
            quality: None,
            full_screen: false,
            volumes: Volumes::default(),
            inverted: (false, false),
            sensitivity: 0.5,
            rumble: true,
            bindings: Bindings::default(),
            best_search: 0,
            captions: true,
            residents: Vec::new(),
            learnt: Vec::new(),
        }
    }
}

impl Settings {
    /// Reads the settings that are kept in a folder; the defaults if there are none.
    pub fn load(folder: &Path) -> Result<Self, ContentError> {
        let file = folder.join(FILE);
        if !storage::exists(&file) {
            return Ok(Self::default());
        }
        let bytes = storage::read(&file, MOST_BYTES)
            .map_err(|error| ContentError::new(file.display(), "", error))?;
        let settings: Self = text::ron(&text::decode(&bytes))
            .map_err(|(place, cause)| ContentError::new(file.display(), place, cause))?;
        settings
            .check()
            .map_err(|(field, cause)| ContentError::new(file.display(), field, cause))?;
        Ok(settings)
    }

    /// The field that is out of range and why, if one is.
    pub fn check(&self) -> Result<(), (&'static str, String)> {
        let Volumes {
            master,
            effects,
            voices,
            ambience,
        } = self.volumes;
        let fractions = [master, effects, voices, ambience].map(|volume| ("volumes", volume));
        let stray = fractions
            .into_iter()
            .chain([("sensitivity", self.sensitivity)])
            .find(|(_, fraction)| !(0.0..=1.0).contains(fraction));
        match stray {
            _ if self.version != VERSION => Err((
                "version",
                format!("{}; this game reads {VERSION}", self.version),
            )),
            _ if self.npcs > MOST_NPCS => {
                Err(("npcs", format!("{} is more than {MOST_NPCS}", self.npcs)))
            }
            Some((field, fraction)) => Err((field, format!("{fraction} is not from 0 to 1"))),
            None => Ok(()),
        }
    }

    /// The settings that are `stored`, which another game may have changed, with what has changed here since `before`.
    fn laid_over(&self, before: &Self, stored: &Self) -> Self {
        fn newer<T: Clone + PartialEq>([now, before, stored]: [&T; 3]) -> T {
            if now == before { stored } else { now }.clone()
        }
        fn merged<T: Clone + PartialEq>([now, before, stored]: [&Vec<T>; 3]) -> Vec<T> {
            let kept = stored
                .iter()
                .filter(|it| now.contains(it) || !before.contains(it));
            let added = now
                .iter()
                .filter(|it| !before.contains(it) && !stored.contains(it));
            kept.chain(added).cloned().collect()
        }
        let all = [self, before, stored];
        Self {
            version: VERSION,
            seed: newer(all.map(|it| &it.seed)),
            npcs: newer(all.map(|it| &it.npcs)),
            quality: newer(all.map(|it| &it.quality)),
            full_screen: newer(all.map(|it| &it.full_screen)),
            volumes: newer(all.map(|it| &it.volumes)),
            inverted: newer(all.map(|it| &it.inverted)),
            sensitivity: newer(all.map(|it| &it.sensitivity)),
            rumble: newer(all.map(|it| &it.rumble)),
            bindings: newer(all.map(|it| &it.bindings)),
            best_search: self.best_search.max(stored.best_search),
            captions: newer(all.map(|it| &it.captions)),
            residents: merged(all.map(|it| &it.residents)),
            learnt: merged(all.map(|it| &it.learnt)),
        }
    }

    /// Writes down what has changed since `before`.
    pub(crate) fn save(&self, before: &Self, folder: &Path) -> Result<(), ContentError> {
        let file = folder.join(FILE);
        let failed = |what: &str, error: std::io::Error| {
            ContentError::new(file.display(), "", format!("{what}: {error}"))
        };
        let stored = Self::load(folder);
        if stored.is_err() {
            let aside = unused_path(folder, "unreadable-settings", "ron");
            storage::rename(&file, &aside)
                .map_err(|error| failed("cannot be moved aside", error))?;
        }
        let settings = match stored {
            Ok(stored) if storage::exists(&file) => self.laid_over(before, &stored),
            _ => self.clone(),
        };
        let text =
            ron::ser::to_string_pretty(&settings, ron::ser::PrettyConfig::default().depth_limit(2));
        let written = text
            .map_err(std::io::Error::other)
            .and_then(|text| storage::write_atomically(&file, text.as_bytes()));
        written.map_err(|error| failed("cannot be written", error))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_games_keep_each_others_settings() {
        let folder = tempfile::tempdir().unwrap();
        let start = Settings {
            residents: vec!["ada".into()],
            ..Settings::default()
        };
        let first = Settings {
            seed: 7,
            residents: vec!["ada".into(), "bo".into()],
            ..start.clone()
        };
        let second = Settings {
            rumble: false,
            residents: vec!["cy".into()],
            ..start.clone()
        };
        for game in [first, second] {
            game.save(&start, folder.path()).unwrap();
        }
        let kept = Settings::load(folder.path()).unwrap();
        assert_eq!((kept.seed, kept.rumble), (7, false));
        assert_eq!(kept.residents, ["bo", "cy"]);
    }
}
