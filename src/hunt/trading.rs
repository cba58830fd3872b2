//! Who will swap which hat in a hunt, the shortest chain of swaps to the prize, and planting one.

use std::collections::VecDeque;

use flaneur_people::catalog::Item;

use crate::content::{GameCatalog, Topic};
use crate::street::{Dice, Street, in_hat};

pub(crate) struct Market<'a> {
    pub(super) catalog: &'a GameCatalog,
    pub(super) street: &'a Street,
    /// Those who have swapped already.
    pub(super) partners: &'a [usize],
}

impl Market<'_> {
    /// Why a stranger would not swap for `offered`, if they would not.
    ///
    /// For a hat of their taste they give one of up to a rank higher. The warm also give any hat for a rarer one, and lend
    /// one of the first rank to a bare head, unless they love it.
    pub fn objection(&self, stranger: usize, offered: Option<&Item>) -> Option<Topic> {
        let Self {
            catalog,
            street,
            partners,
        } = *self;
        let own = street.hat(catalog, stranger);
        let rank = |hat: Option<&Item>| hat.map_or(0, |hat| catalog.hunt.rank(hat) + 1);
        let is_generous = street.is_warm(stranger) && !street.likes(catalog, stranger, own);
        let is_gain = rank(own) < rank(offered) || offered.is_none();
        match street.likes(catalog, stranger, offered) {
            _ if street.walkers()[stranger].keeps_head_covered() => Some(Topic::KeepingOn),
            _ if partners.contains(&stranger) || street.npc_index(stranger).is_none() => None,
            true if rank(own) > rank(offered) + 1 => Some(Topic::Outranking),
            true => None,
            false if is_generous && is_gain && rank(own) <= rank(offered).max(1) => None,
            false => Some(Topic::Refusing),
        }
    }

    /// The strangers of a shortest chain of swaps, by a breadth-first search from the hats that players hold. It tries first
    /// those who are known, and then the nearest.
    pub(super) fn chain(
        &self,
        held: &[Option<&Item>],
        prize: &str,
        is_known: impl Fn(usize) -> bool,
    ) -> Option<Vec<usize>> {
        let mut wearers: Vec<_> = self.wearers().collect();
        let distance = |walker: usize| {
            self.street.walkers()[walker]
                .place()
                .distance(self.street.player().place())
        };
        wearers.sort_by_key(|&(walker, _)| (!is_known(walker), distance(walker) as u32));
        let mut chains: VecDeque<_> = held.iter().map(|&hat| (hat, Vec::new())).collect();
        while let Some((offered, so_far)) = chains.pop_front() {
            for (stranger, hat) in wearers.extract_if(.., |&mut (stranger, _)| {
                self.objection(stranger, offered).is_none()
            }) {
                let chain = [&so_far[..], &[stranger]].concat();
                if hat.name == prize {
                    return Some(chain);
                }
                chains.push_back((Some(hat), chain));
            }
        }
        None
    }

    /// Everyone but the players who has a hat to swap.
    pub(super) fn wearers(&self) -> impl Iterator<Item = (usize, &Item)> {
        let others =
            (1..self.street.walkers().len()).filter(|&walker| !self.street.is_player(walker));
        others.filter_map(|walker| Some((walker, self.street.hat(self.catalog, walker)?)))
    }
}

/// Puts two hats of each rank, and one of the last, on strangers who will each swap for the one before. Gives the last
/// hat, which the `day` chooses.
pub(super) fn plant_chain<'a>(
    catalog: &'a GameCatalog,
    street: &mut Street,
    day: usize,
    dice: &mut Dice,
) -> Option<&'a Item> {
    let ranks = &catalog.hunt.ranks;
    let mut strangers = street.shuffled_strollers(dice);
    let mut chain: Vec<&Item> = Vec::new();
    for link in 0..2 * ranks.len() - 1 {
        let offered = chain.last().copied();
        let is_new =
            |hat: &&Item| !hat.is_religious && chain.iter().all(|other| other.name != hat.name);
        let hats: Vec<_> = ranks[link / 2]
            .hats
            .iter()
            .filter_map(|hat| catalog.items.named(hat))
            .filter(is_new)
            .collect();
        let choice = if link / 2 + 1 == ranks.len() {
            day
        } else {
            dice.below(1 << 16)
        };
        let Some(&hat) = hats.get(choice % hats.len().max(1)) else {
            continue;
        };
        let is_willing = |&walker: &usize| {
            let lends = offered.is_none()
                && street.is_warm(walker)
                && !street.likes(catalog, walker, Some(hat));
            !street.walkers()[walker].keeps_head_covered()
                && (lends || street.likes(catalog, walker, offered))
        };
        let Some(place) = strangers.iter().position(is_willing) else {
            break;
        };
        let wearer = strangers.swap_remove(place);
        street.recast(
            catalog,
            wearer,
            in_hat(
                catalog,
                street.walkers()[wearer].character(),
                Some(&hat.name),
            ),
        );
        chain.push(hat);
    }
    chain.pop()
}
