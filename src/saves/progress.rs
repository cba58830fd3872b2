//! `progress.ron`: the collection of hats, and the best result of each day's hunt.
//!
//! It only ever grows, and a save merges it with what is on disk, so two games can share the folder. A recording holds it
//! only if the collection is opened, which is the one place where it changes what play does.

use std::collections::BTreeMap;

use chrono::NaiveDate;
use flaneur_format::text;
use flaneur_people::catalog::ContentError;
use serde::{Deserialize, Serialize};

use super::folder::{Saves, unused_path};
use crate::platform::storage;

const FILE: &str = "progress.ron";
const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Progress {
    version: u32,
    /// By the hat's name, oldest first.
    hats: BTreeMap<String, Vec<Gift>>,
    days: BTreeMap<NaiveDate, DayResult>,
}

/// A hat that came from a stranger.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Gift {
    pub from: String,
    pub on: NaiveDate,
    /// The share code of the giver in the hat. Only the first gift of each hat has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub code: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct DayResult {
    pub stars: u8,
    /// How long the day took.
    pub seconds: u32,
}

impl Default for Progress {
    fn default() -> Self {
        Self {
            version: VERSION,
            hats: BTreeMap::new(),
            days: BTreeMap::new(),
        }
    }
}

impl Progress {
    fn text(&self) -> String {
        let layout = ron::ser::PrettyConfig::default().depth_limit(3);
        ron::ser::to_string_pretty(self, layout).expect("strings and numbers always serialise")
    }

    pub fn gifts(&self, hat: &str) -> &[Gift] {
        self.hats.get(hat).map_or(&[], Vec::as_slice)
    }

    /// Records a gift, unless that person has given that hat before. Returns whether the hat is new to the collection.
    pub fn add_gift(&mut self, hat: &str, mut gift: Gift) -> bool {
        let gifts = self.hats.entry(hat.into()).or_default();
        let is_new = gifts.is_empty();
        gift.code.take_if(|_| !is_new);
        if gifts.iter().all(|other| other.from != gift.from) {
            gifts.push(gift);
        }
        is_new
    }

    pub fn best(&self, date: NaiveDate) -> Option<DayResult> {
        self.days.get(&date).copied()
    }

    /// Over all days.
    pub fn stars(&self) -> usize {
        self.days
            .values()
            .map(|result| usize::from(result.stars))
            .sum()
    }

    /// Keeps whichever result of the day has more stars, or else was quicker.
    pub fn add_result(&mut self, date: NaiveDate, result: DayResult) {
        let best = self.days.entry(date).or_insert(result);
        if (result.stars, best.seconds) > (best.stars, result.seconds) {
            *best = result;
        }
    }
}

impl Saves {
    /// It is empty if there is no file.
    pub(crate) fn progress(&self) -> Result<Progress, ContentError> {
        let Some(bytes) = self.peek(FILE)? else {
            return Ok(Progress::default());
        };
        let file = self.path(FILE);
        let progress: Progress = text::ron(&text::decode(&bytes))
            .map_err(|(place, cause)| ContentError::new(file.display(), place, cause))?;
        match progress.version {
            VERSION => Ok(progress),
            other => Err(ContentError::new(
                file.display(),
                "version",
                format!("{other}; this game reads {VERSION}"),
            )),
        }
    }

    /// Leaves both the file and `progress` with all that either had. A file that cannot be read is moved aside.
    pub(crate) fn merge_progress(&self, progress: &mut Progress) -> Result<(), ContentError> {
        let _lock = self.lock();
        let mut merged = self.progress().or_else(|_| {
            let aside = unused_path(self.folder(), "unreadable-progress", "ron");
            storage::rename(&self.path(FILE), &aside)
                .map(|()| Progress::default())
                .map_err(|error| self.failed(FILE, "cannot be moved aside", &error))
        })?;
        for (hat, gifts) in &progress.hats {
            for gift in gifts {
                merged.add_gift(hat, gift.clone());
            }
        }
        for (&date, &result) in &progress.days {
            merged.add_result(date, result);
        }
        *progress = merged;
        self.write(FILE, progress.text().as_bytes())
    }

    /// Has a replay start with this progress.
    pub(crate) fn note_progress(&self, first: &Progress) {
        self.disown(FILE);
        self.note_read(FILE, first.text().as_bytes());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_released_format_opens_whole() {
        let progress = Saves::at(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/0.2").into())
            .progress()
            .unwrap();
        let on = NaiveDate::from_ymd_opt(2027, 1, 1).unwrap();
        let [gift] = progress.gifts("top_hat") else {
            panic!()
        };
        assert_eq!(
            (&*gift.from, gift.on, gift.code.is_some()),
            ("Idris Haddad", on, true)
        );
        assert_eq!(
            progress.best(on),
            Some(DayResult {
                stars: 1,
                seconds: 600
            })
        );
    }

    #[test]
    fn two_games_keep_each_other_s_hats_and_the_better_result_and_a_damaged_file_is_not_lost() {
        let folder = tempfile::tempdir().unwrap();
        let saves = Saves::at(folder.path().into());
        let on = NaiveDate::from_ymd_opt(2027, 1, 1).unwrap();
        std::fs::write(folder.path().join(FILE), "(hats: {").unwrap();
        assert!(
            saves
                .progress()
                .unwrap_err()
                .to_string()
                .contains("progress.ron")
        );
        for (from, stars, seconds) in [
            ("Zoë \"Z\"", 2, 500),
            ("Ola", 3, 390),
            ("Ola", 3, 380),
            ("Ben", 1, 100),
        ] {
            let mut own = Progress::default();
            own.add_gift(
                "fez",
                Gift {
                    from: from.into(),
                    on,
                    code: None,
                },
            );
            own.add_result(on, DayResult { stars, seconds });
            saves.merge_progress(&mut own).unwrap();
        }
        let kept = saves.progress().unwrap();
        assert_eq!(
            kept.gifts("fez")
                .iter()
                .map(|gift| &*gift.from)
                .collect::<Vec<_>>(),
            ["Zoë \"Z\"", "Ola", "Ben"]
        );
        assert_eq!(
            kept.best(on),
            Some(DayResult {
                stars: 3,
                seconds: 380
            })
        );
        assert_eq!(
            std::fs::read(folder.path().join("unreadable-progress-1.ron")).unwrap(),
            b"(hats: {"
        );
    }
}
