//! What people in the game feel and say, and how strangers take to the player, from `manners.ron`.

use std::fmt::Debug;
use std::sync::Arc;

use flaneur_people::catalog::{Catalog, ContentError, Emotion, Utterance};
use flaneur_people::internal::check_ranges;
use serde::Deserialize;

const FILE: &str = "manners.ron";
const MOST_TEMPERS: usize = 32;

/// What a face shows: the emotion of the same name in `acting.ron`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[allow(missing_docs)]
pub enum Feeling {
    Friendly,
    Wary,
    Delighted,
    Glad,
    Doubtful,
    Cool,
    Startled,
    Annoyed,
    Joyful,
    Puzzled,
    Surprised,
    Worried,
    Tickled,
}

impl Feeling {
    /// In the order of `feeling as usize`.
    const ALL: [Self; 13] = [
        Self::Friendly,
        Self::Wary,
        Self::Delighted,
        Self::Glad,
        Self::Doubtful,
        Self::Cool,
        Self::Startled,
        Self::Annoyed,
        Self::Joyful,
        Self::Puzzled,
        Self::Surprised,
        Self::Worried,
        Self::Tickled,
    ];
}

/// Something said: the remark of the same name in `speech.ron`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[allow(missing_docs)]
pub enum Remark {
    Hello,
    Thanks,
    Gasp,
    Grumble,
    Query,
    Hooray,
}

impl Remark {
    /// In the order of `remark as usize`.
    pub(crate) const ALL: [Self; 6] = [
        Self::Hello,
        Self::Thanks,
        Self::Gasp,
        Self::Grumble,
        Self::Query,
        Self::Hooray,
    ];
}

/// How people in a range of moods take to the player. The file explains each field.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Temper {
    up_to_mood: f32,
    #[serde(default)]
    pub watching: Option<Feeling>,
    pub greeted: Feeling,
    pub says: Remark,
    pub waves: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    tempers: Vec<Temper>,
}

#[derive(Clone, Debug)]
pub(crate) struct Manners {
    /// There is at least one.
    tempers: Vec<Temper>,
    /// One for each feeling, and one for each remark.
    emotions: Vec<Arc<Emotion>>,
    utterances: Vec<Arc<Utterance>>,
}

impl Manners {
    pub(super) fn load(catalog: &Catalog) -> Result<Self, ContentError> {
        let files = &catalog.files;
        let Written { tempers } = files.ron(FILE)?;
        let count = tempers.len() as f32;
        let moods = tempers.iter().map(|temper| temper.up_to_mood);
        let moods = moods.map(|mood| ("up_to_mood", (mood, mood), -1.0..=1.0));
        let count = (
            "the number of tempers",
            (count, count),
            1.0..=MOST_TEMPERS as f32,
        );
        check_ranges(files, FILE, moods.chain([count]))?;
        if !tempers.is_sorted_by_key(|temper| temper.up_to_mood) {
            return Err(files.error(FILE, "tempers", "they must go from the lowest mood up"));
        }
        let name = |variant: &dyn Debug| format!("{variant:?}").to_lowercase();
        let missing = |file, place, name| files.error(file, place, format!("{name:?} is missing"));
        let emotions = Feeling::ALL.map(|feeling| {
            let found = catalog.acting.emotion(&name(&feeling)).cloned();
            found.ok_or_else(|| missing("acting.ron", "emotions", name(&feeling)))
        });
        let utterances = Remark::ALL.map(|remark| {
            let found = catalog.speech.remark(&name(&remark)).cloned();
            found.ok_or_else(|| missing("speech.ron", "remarks", name(&remark)))
        });
        Ok(Self {
            tempers,
            emotions: emotions.into_iter().collect::<Result<_, _>>()?,
            utterances: utterances.into_iter().collect::<Result<_, _>>()?,
        })
    }

    /// The temper for a mood from −1 to 1. The last takes any mood above the others'.
    pub fn temper(&self, mood: f32) -> Temper {
        let below = self
            .tempers
            .partition_point(|temper| temper.up_to_mood < mood);
        self.tempers[below.min(self.tempers.len() - 1)]
    }

    pub fn emotion(&self, feeling: Feeling) -> &Arc<Emotion> {
        &self.emotions[feeling as usize]
    }

    pub fn utterance(&self, remark: Remark) -> &Arc<Utterance> {
        &self.utterances[remark as usize]
    }
}
