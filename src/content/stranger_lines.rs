//! Strangers' tastes in hats, and what they say, from `stranger_lines.ron`.

use std::collections::BTreeMap;

use flaneur_format::names;
use flaneur_people::catalog::{Catalog, ContentError, Item};
use flaneur_people::maths::Dice;
use serde::Deserialize;

use super::manners::Feeling;

const FILE: &str = "stranger_lines.ron";
const LONGEST: usize = 80;

/// What a line is about. The file explains each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub(crate) enum Topic {
    Meeting,
    SeeingHat,
    WantingHat,
    MeetingAgain,
    Remembering,
    Thrilled,
    Thanking,
    Lending,
    Refusing,
    KeepingOn,
    Outranking,
    Gossiping,
    Pointing,
    Found,
    Mistaken,
    Startled,
    Bumped,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Taste {
    /// Such as "a sun hat".
    pub called: String,
    hats: Vec<String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Voices {
    warm: Vec<String>,
    curt: Vec<String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StrangerLines {
    /// There is at least one.
    pub tastes: Vec<Taste>,
    /// What a temper is called, by its face when it is greeted.
    pub tempers: BTreeMap<Feeling, String>,
    lines: BTreeMap<Topic, Voices>,
}

impl Taste {
    pub fn includes(&self, hat: &Item) -> bool {
        self.hats.iter().any(|name| names::same(name, &hat.name))
    }
}

impl StrangerLines {
    /// It warns of hats that the catalog lacks.
    pub(super) fn load(catalog: &mut Catalog) -> Result<Self, ContentError> {
        let files = &catalog.files;
        let this: Self = files.ron(FILE)?;
        if this.tastes.is_empty() {
            return Err(files.error(FILE, "tastes", "there must be one at least"));
        }
        for (topic, Voices { warm, curt }) in &this.lines {
            if warm
                .iter()
                .chain(curt)
                .any(|line| line.chars().count() > LONGEST)
            {
                return Err(files.error(
                    FILE,
                    format!("{topic:?}"),
                    format!("a line has at most {LONGEST} characters"),
                ));
            }
        }
        for Taste { called, hats } in &this.tastes {
            let unknown = hats.iter().filter_map(|hat| catalog.items.find(hat).err());
            catalog
                .warnings
                .extend(unknown.map(|cause| files.error(FILE, called, cause)));
        }
        Ok(this)
    }

    /// The taste of a street's stranger.
    pub fn taste(&self, seed: u32, npc: u32) -> &Taste {
        &self.tastes[Dice::new((!seed).into(), npc.into()).below(self.tastes.len())]
    }

    /// What a hat is, in the words of each taste that it is of.
    pub fn kinds_of(&self, hat: &Item) -> Vec<&str> {
        self.tastes
            .iter()
            .filter(|taste| taste.includes(hat))
            .map(|taste| &*taste.called)
            .collect()
    }

    /// There may be none.
    pub fn on(&self, topic: Topic, is_warm: bool) -> &[String] {
        self.lines.get(&topic).map_or(
            &[],
            |voices| if is_warm { &voices.warm } else { &voices.curt },
        )
    }
}
