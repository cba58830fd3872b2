//! What the players have heard of who has which hat. Rumours run back from the prize, with false trails among them.

use std::cmp::Reverse;

use flaneur_people::character::Character;

use super::trading::Market;
use crate::content::GameCatalog;
use crate::street::Street;

/// Beyond this many, rumours that lead nowhere are dropped.
const PAGE: usize = 6;

pub(crate) struct Rumour {
    pub stranger: usize,
    /// As they were when it was heard, with the hat on.
    pub person: Character,
    rank: usize,
}

#[derive(Default)]
pub(crate) struct Notebook {
    /// From the rarest hat.
    pub rumours: Vec<Rumour>,
    followed: Option<usize>,
    /// The ranks of which a false trail has been heard.
    false_trails: Vec<usize>,
}

impl Notebook {
    pub fn has(&self, stranger: usize) -> bool {
        self.rumours
            .iter()
            .any(|rumour| rumour.stranger == stranger)
    }

    /// The stranger to whom the arrow points.
    pub fn followed(&self) -> Option<usize> {
        self.followed.filter(|&stranger| self.has(stranger))
    }

    pub fn follow(&mut self, stranger: usize) {
        self.followed = Some(stranger);
    }

    pub fn follow_next(&mut self) {
        let later = self
            .rumours
            .iter()
            .skip_while(|rumour| Some(rumour.stranger) != self.followed())
            .nth(1);
        self.followed = later.or(self.rumours.first()).map(|rumour| rumour.stranger);
    }

    /// Drops someone whose hat has changed.
    pub(super) fn strike_out(&mut self, stranger: usize) {
        self.rumours.retain(|rumour| rumour.stranger != stranger);
    }

    /// Adds the last stranger of `chain` who is not known yet. For each middling rank it also adds, just before or after the
    /// true one, someone whose hat the next in the chain would refuse.
    pub(super) fn hear(&mut self, market: &Market, chain: &[usize]) -> Option<usize> {
        let Market {
            catalog, street, ..
        } = *market;
        let rank_of = |stranger: usize| rank_of(catalog, street, stranger);
        let false_trail = |link: usize| {
            let rank = rank_of(chain[link]);
            let next = *chain
                .get(link + 1)
                .filter(|_| rank > 0 && !self.false_trails.contains(&rank))?;
            let mut useless = market.wearers().filter(|&(other, hat)| {
                rank_of(other) == rank && market.objection(next, Some(hat)).is_some()
            });
            useless
                .find(|(other, _)| {
                    !chain.contains(other) && !self.has(*other) && !market.partners.contains(other)
                })
                .map(|(other, _)| other)
        };
        let in_order = (0..chain.len()).rev().flat_map(|link| {
            let mut both = [Some(chain[link]), false_trail(link)];
            both.rotate_left(chain[link] % 2);
            both.into_iter().flatten()
        });
        let stranger = { in_order }.find(|&stranger| !self.has(stranger))?;
        let rank = rank_of(stranger);
        self.false_trails
            .extend((!chain.contains(&stranger)).then_some(rank));
        if let Some(stale) = self
            .rumours
            .iter()
            .rposition(|rumour| !chain.contains(&rumour.stranger))
            .filter(|_| self.rumours.len() >= PAGE)
        {
            self.rumours.remove(stale);
        }
        self.write(catalog, street, stranger);
        Some(stranger)
    }

    pub(super) fn write(&mut self, catalog: &GameCatalog, street: &Street, stranger: usize) {
        self.rumours.push(Rumour {
            stranger,
            person: street.walkers()[stranger].character().clone(),
            rank: rank_of(catalog, street, stranger),
        });
        self.rumours.sort_by_key(|rumour| Reverse(rumour.rank));
    }
}

fn rank_of(catalog: &GameCatalog, street: &Street, stranger: usize) -> usize {
    street
        .hat(catalog, stranger)
        .map_or(0, |hat| catalog.hunt.rank(hat))
}
