//! Which of a seed's strangers the line-up shows, and in what order.

use flaneur_people::character::Character;

use crate::content::GameCatalog;
use crate::screens::labels::group_name;
use crate::street::MOST_NPCS;
use crate::ui::{List, stepped};

/// The most people who are looked at to fill a page, so that a filter that nobody passes answers quickly.
const MOST_MEASURED: usize = 2500;

#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::screens) struct Selection {
    /// An index into the catalog's NPCs; `None` for everyone.
    pub kind: Option<usize>,
    /// For each of the content's qualities: 0 for anyone, or a band counted from 1.
    bands: Vec<usize>,
    /// 0 for the order of the seed, 1 for kinds, and then the qualities.
    order: usize,
}

impl Selection {
    pub fn of_kind(kind: Option<usize>) -> Self {
        Self {
            kind,
            ..Self::default()
        }
    }

    /// One page of those who pass, each with their index in the seed. A page is sorted within itself, so that every
    /// page runs from one end of the range to the other.
    pub fn page(
        &self,
        catalog: &GameCatalog,
        seed: u32,
        page: usize,
        size: usize,
    ) -> Vec<(u32, Character)> {
        let qualities = &catalog.lineup.qualities;
        let kind_of = |npc: u32| Character::npc_kind(catalog, seed, npc).map(|kind| &kind.name);
        let wanted = self
            .kind
            .and_then(|kind| catalog.npcs.get(kind))
            .map(|kind| &kind.name);
        let of_kind = (0..MOST_NPCS as u32).filter(|&npc| {
            kind_of(npc).is_some_and(|kind| wanted.is_none_or(|wanted| wanted == kind))
        });
        let passes = |(_, person): &(u32, Character)| {
            qualities.iter().zip(&self.bands).all(|(quality, &band)| {
                band == 0 || quality.band(catalog, person) == Some(band - 1)
            })
        };
        let people = of_kind
            .take(MOST_MEASURED)
            .map(|npc| (npc, Character::npc(catalog, seed, npc)));
        let mut people: Vec<_> = people.filter(passes).skip(page * size).take(size).collect();
        match self
            .order
            .checked_sub(2)
            .and_then(|index| qualities.get(index))
        {
            Some(quality) => people
                .sort_by_cached_key(|(_, person)| (1e4 * quality.measure(catalog, person)) as i32),
            None if self.order == 1 => people.sort_by_cached_key(|&(npc, _)| kind_of(npc)),
            None => {}
        }
        people
    }

    /// Steps round the kinds that are in the cast, by way of everyone.
    pub fn turn_kind(&mut self, catalog: &GameCatalog, turn: i32) {
        let in_the_cast = (0..catalog.npcs.len()).filter(|&kind| catalog.npcs[kind].frequency > 0);
        let ring: Vec<Option<usize>> = [None].into_iter().chain(in_the_cast.map(Some)).collect();
        let here = ring.iter().position(|&kind| kind == self.kind).unwrap_or(0);
        if turn != 0 {
            self.kind = ring[stepped(here, turn, ring.len())];
        }
    }

    /// Such as "Everyone", or "Sailor · Tall · by age".
    pub fn title(&self, catalog: &GameCatalog) -> String {
        let qualities = &catalog.lineup.qualities;
        let bands = qualities
            .iter()
            .zip(&self.bands)
            .filter_map(|(quality, band)| Some(quality.bands.get(band.checked_sub(1)?)?.1.clone()));
        let mut words: Vec<_> = self
            .kind
            .and_then(|kind| catalog.npcs.get(kind))
            .map(group_name)
            .into_iter()
            .chain(bands)
            .collect();
        if words.is_empty() {
            words.push("Everyone".into());
        }
        words.extend(
            orders(catalog)
                .get(self.order)
                .filter(|_| self.order > 0)
                .map(|order| format!("by {}", order.to_lowercase())),
        );
        words.join(" · ")
    }

    pub fn controls(&mut self, list: &mut List, catalog: &GameCatalog) {
        list.ring("Sort by", &mut self.order, &orders(catalog));
        list.heading("Show only", "");
        let kind = self
            .kind
            .and_then(|kind| catalog.npcs.get(kind))
            .map_or("Any".into(), group_name);
        self.turn_kind(catalog, list.stepper("Kind", &kind));
        self.bands.resize(catalog.lineup.qualities.len(), 0);
        for (quality, band) in catalog.lineup.qualities.iter().zip(&mut self.bands) {
            let names: Vec<_> = ["Any"]
                .into_iter()
                .chain(quality.bands.iter().map(|(_, name)| &**name))
                .collect();
            list.ring(&quality.name, band, &names);
        }
        if list.button("Show everyone") {
            self.kind = None;
            self.bands.fill(0);
        }
    }
}

fn orders(catalog: &GameCatalog) -> Vec<&str> {
    ["Nothing", "Kind"]
        .into_iter()
        .chain(
            catalog
                .lineup
                .qualities
                .iter()
                .map(|quality| &*quality.name),
        )
        .collect()
}
