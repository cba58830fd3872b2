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

/// The start of a shortest chain of swaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lead {
    pub stranger: usize,
    /// In the whole chain.
    pub swaps: usize,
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

    /// A breadth-first search over hats, from those that players hold. Of equal chains it takes the one that starts nearest.
    pub fn lead(&self, held: &[Option<&Item>], prize: &str) -> Option<Lead> {
        let Self {
            catalog, street, ..
        } = *self;
        let mut wearers: Vec<_> = (1..street.walkers().len())
            .filter(|&walker| !street.is_player(walker))
            .filter_map(|walker| Some((walker, street.hat(catalog, walker)?)))
            .collect();
        let distance = |walker: usize| {
            street.walkers()[walker]
                .place()
                .distance(street.player().place())
        };
        wearers.sort_by(|a, b| distance(a.0).total_cmp(&distance(b.0)));
        let mut chains: VecDeque<_> = held.iter().map(|&hat| (hat, None)).collect();
        while let Some((offered, so_far)) = chains.pop_front() {
            for (stranger, hat) in wearers.extract_if(.., |&mut (stranger, _)| {
                self.objection(stranger, offered).is_none()
            }) {
                let start = so_far.unwrap_or(Lead { stranger, swaps: 0 });
                let lead = Lead {
                    swaps: start.swaps + 1,
                    ..start
                };
                if hat.name == prize {
                    return Some(lead);
                }
                chains.push_back((Some(hat), Some(lead)));
            }
        }
        None
    }
}

/// Puts two hats of each rank, and one of the last, on strangers who will each swap for the one before. Gives the last of
/// those strangers, and their hat.
pub(super) fn plant_chain<'a>(
    catalog: &'a GameCatalog,
    street: &mut Street,
    dice: &mut Dice,
) -> Option<(usize, &'a Item)> {
    let ranks = &catalog.hunt.ranks;
    let mut strangers = street.shuffled_strollers(dice);
    let mut chain: Vec<(usize, &Item)> = Vec::new();
    for link in 0..2 * ranks.len() - 1 {
        let offered = chain.last().map(|&(_, hat)| hat);
        let is_new = |hat: &&Item| {
            !hat.is_religious && chain.iter().all(|(_, other)| other.name != hat.name)
        };
        let hats: Vec<_> = ranks[link / 2]
            .hats
            .iter()
            .filter_map(|hat| catalog.items.named(hat))
            .filter(is_new)
            .collect();
        let Some(&hat) = hats.get(dice.below(hats.len().max(1))) else {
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
        chain.push((wearer, hat));
    }
    chain.pop()
}
