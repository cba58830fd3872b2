//! The figures and the words of the day's hat hunt, from `hat_hunt.ron`.

use flaneur_format::names;
use flaneur_people::catalog::{Catalog, ContentError, Item};
use flaneur_people::internal::check_ranges;
use serde::Deserialize;

const FILE: &str = "hat_hunt.ron";

/// The file explains each field.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HuntRules {
    pub strangers: usize,
    /// There is at least one.
    pub casts: Vec<String>,
    pub seconds: f32,
    pub hours: (f32, f32),
    /// There is at least one.
    pub ranks: Vec<Rank>,
    pub titles: Vec<(usize, String)>,
    pub errands_a_day: usize,
    pub errands: Vec<(String, String)>,
    pub clues: Vec<Vec<String>>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Rank {
    pub called: String,
    pub hats: Vec<String>,
}

impl HuntRules {
    /// It warns of hats and slots that the catalog lacks.
    pub(super) fn load(catalog: &mut Catalog) -> Result<Self, ContentError> {
        let files = &catalog.files;
        let rules: Self = files.ron(FILE)?;
        let count = |count: usize| (count as f32, count as f32);
        check_ranges(
            files,
            FILE,
            [
                ("strangers", count(rules.strangers), 20.0..=2000.0),
                ("seconds", (rules.seconds, rules.seconds), 10.0..=7200.0),
                ("hours", rules.hours, 0.0..=24.0),
                ("the number of casts", count(rules.casts.len()), 1.0..=366.0),
                ("the number of ranks", count(rules.ranks.len()), 1.0..=8.0),
                (
                    "errands_a_day",
                    count(rules.errands_a_day),
                    0.0..=rules.errands.len().min(10) as f32,
                ),
                ("the number of clues", count(rules.clues.len()), 1.0..=4.0),
            ],
        )?;
        if let Some(cast) = rules
            .casts
            .iter()
            .find(|&cast| files.casts().all(|known| known != cast))
        {
            return Err(files.error(FILE, "casts", names::unknown("cast", cast, files.casts())));
        }
        let hats = rules
            .ranks
            .iter()
            .flat_map(|rank| &rank.hats)
            .filter_map(|hat| Some(("ranks", catalog.items.find(hat).err()?)));
        let slots = rules
            .clues
            .iter()
            .flatten()
            .filter_map(|slot| Some(("clues", catalog.slots.find(slot).err()?)));
        catalog.warnings.extend(
            hats.chain(slots)
                .map(|(place, cause)| files.error(FILE, place, cause)),
        );
        Ok(rules)
    }

    /// An index into `ranks`.
    pub fn rank(&self, hat: &Item) -> usize {
        let has_it = |rank: &Rank| rank.hats.iter().any(|name| names::same(name, &hat.name));
        self.ranks.iter().position(has_it).unwrap_or(0)
    }

    /// Whether a hat is of the last rank, which only the hunt and the creator give.
    pub fn is_prize(&self, hat: &Item) -> bool {
        self.rank(hat) + 1 == self.ranks.len() && self.ranks.len() > 1
    }

    /// What a player is called who has so many stars.
    pub fn title(&self, stars: usize) -> Option<&str> {
        let (_, title) = self.titles.iter().rfind(|&&(least, _)| least <= stars)?;
        Some(title)
    }
}
