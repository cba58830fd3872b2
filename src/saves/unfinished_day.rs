//! `hunt.ron`: the day of the hat hunt that was under way when the game ended.

use std::collections::BTreeMap;

use chrono::NaiveDate;
use flaneur_format::text;
use flaneur_people::catalog::ContentError;
use serde::{Deserialize, Serialize};

use super::folder::{Saves, unused_path};
use crate::platform::storage;

const FILE: &str = "hunt.ron";
const VERSION: u32 = 1;

/// What the players have changed in a day's street. Strangers are numbered from 1, hats are written as `--wear` takes them,
/// and people as share codes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct UnfinishedDay {
    pub date: NaiveDate,
    /// The prize, its owner and those whom the errands are to. They differ if the game or its mods have changed the street.
    pub plan: (String, Vec<usize>),
    pub seconds: u32,
    pub swaps: usize,
    pub won_in: Option<usize>,
    pub errands_done: usize,
    /// The first player's hat.
    pub held: Option<String>,
    /// The second player, if they have a hat of the street.
    pub second: Option<String>,
    /// Those who have swapped, and what each has on now.
    pub partners: BTreeMap<usize, Option<String>>,
    pub rumours: Vec<usize>,
    /// Each hat that has been got, on whoever it came from; and their name.
    pub trail: Vec<(String, String)>,
    pub new_hats: usize,
    /// Whoever won the prize, in it.
    pub winner: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: u32,
    day: UnfinishedDay,
}

impl Saves {
    /// A file that cannot be read is an error once, and is then `unreadable-hunt-N.ron`.
    pub(crate) fn unfinished_day(&self) -> Result<Option<UnfinishedDay>, ContentError> {
        let day = self.read(FILE)?.map(|bytes| self.parse_day(&bytes));
        day.transpose()
            .inspect_err(|_| self.set_unfinished_day_aside())
    }

    /// For a day that cannot be taken up. If it cannot be moved either, it stays.
    pub(crate) fn set_unfinished_day_aside(&self) {
        let aside = unused_path(self.folder(), "unreadable-hunt", "ron");
        storage::rename(&self.path(FILE), &aside).ok();
    }

    /// Whether there is one, for a message.
    pub(crate) fn has_unfinished_day(&self) -> bool {
        storage::is_file(&self.path(FILE))
    }

    pub(crate) fn keep_unfinished_day(&self, day: UnfinishedDay) -> Result<(), ContentError> {
        let file = File {
            version: VERSION,
            day,
        };
        let text =
            ron::ser::to_string_pretty(&file, ron::ser::PrettyConfig::default().depth_limit(2));
        self.write(
            FILE,
            text.expect("strings and numbers always serialise")
                .as_bytes(),
        )
    }

    /// For a day that has ended, whose hats and stars are in the progress.
    pub(crate) fn drop_unfinished_day(&self) {
        self.remove_spare(FILE);
    }

    fn parse_day(&self, bytes: &[u8]) -> Result<UnfinishedDay, ContentError> {
        let fault = |place, cause| ContentError::new(self.path(FILE).display(), place, cause);
        match text::ron(&text::decode(bytes)).map_err(|(place, cause)| fault(place, cause))? {
            File {
                version: VERSION,
                day,
            } => Ok(day),
            File { version, .. } => Err(fault(
                "version".into(),
                format!("{version}; this game reads {VERSION}"),
            )),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_released_format_opens_whole() {
        let file = include_bytes!("../../tests/fixtures/0.2/hunt.ron");
        let day = Saves::at("saves".into()).parse_day(file).unwrap();
        assert_eq!(
            (day.date.to_string(), day.seconds, day.errands_done),
            ("2027-01-06".into(), 26, 1)
        );
        assert_eq!(
            (day.held.as_deref(), day.trail.len()),
            (Some("bandana=oatmeal,oatmeal,black"), 1)
        );
        assert_eq!(day.partners, [(159, None)].into());
    }
}
