//! The sheets of hair styles, and of hats and accessories.

use flaneur_people::catalog::{Item, Slot};
use flaneur_people::character::{Character, CharacterError};
use flaneur_people::internal::HAT_SUFFIX;

use super::shot::{Framing, Shot, ShotOptions};
use crate::content::GameCatalog;

pub(super) const ACCESSORY_SLOTS: [&str; 2] = ["eyewear", "ears"];
/// How many strangers are searched for one who wears a style.
const CROWD: u32 = 600;
const STYLES_A_ROW: usize = 3;
const STYLES_A_HAT: usize = 8;

/// The people and the items that the hair and hat sheets choose from.
pub(super) struct HeadwearSheets<'a> {
    catalog: &'a GameCatalog,
    who: Option<&'a Character>,
    crowd: Vec<Character>,
    only: Vec<&'a Item>,
}

type Rows = Result<Vec<Vec<Shot>>, CharacterError>;

impl<'a> HeadwearSheets<'a> {
    /// Where `only` names items of a slot, that slot's others are left out.
    pub(super) fn new(
        catalog: &'a GameCatalog,
        who: Option<&'a Character>,
        seed: u32,
        only: &[String],
    ) -> Result<Self, CharacterError> {
        let only = only
            .iter()
            .map(|name| catalog.items.find(name))
            .collect::<Result<_, _>>()?;
        let crowd = (0..if who.is_some() { 1 } else { CROWD })
            .map(|index| Character::npc(catalog, seed, index));
        Ok(Self {
            catalog,
            who,
            crowd: crowd.collect(),
            only,
        })
    }

    /// Every style from the front, at three quarters, in profile and from behind.
    pub(super) fn hair(&self) -> Rows {
        let row = |styles: &[&Item]| {
            let views = styles
                .iter()
                .flat_map(|&style| [0.0, 40.0, 90.0, 155.0].map(|turn| (style, turn)));
            views
                .map(|(style, turn)| self.shot(style, None, 0, turn))
                .collect()
        };
        let styles = self.items(&[Slot::HAIR]);
        styles
            .chunks(if styles.len() > 8 { STYLES_A_ROW } else { 2 })
            .map(row)
            .collect()
    }

    /// A row for each hat and accessory. The styles take turns, so that each is seen several times.
    pub(super) fn hats(&self) -> Rows {
        let styles = self.items(&[Slot::HAIR]);
        let [first, second] = ACCESSORY_SLOTS;
        let row = |(row, &hat): (usize, &&Item)| {
            let shot = |column: usize| {
                let style = if styles.len() > STYLES_A_HAT {
                    (row * STYLES_A_HAT + column) * 13
                } else {
                    column
                };
                let turn = [35.0, 0.0, 90.0, -35.0, 145.0, 20.0, -75.0, -20.0][column];
                self.shot(styles[style % styles.len()], Some(hat), row, turn)
            };
            (0..STYLES_A_HAT.min(styles.len())).map(shot).collect()
        };
        self.items(&[Slot::HEADWEAR, first, second])
            .iter()
            .enumerate()
            .map(row)
            .collect()
    }

    fn items(&self, slots: &[&'a str]) -> Vec<&'a Item> {
        let named: Vec<&Item> = self
            .only
            .iter()
            .copied()
            .filter(|item| slots.contains(&item.slot.as_str()))
            .collect();
        if named.is_empty() {
            slots
                .iter()
                .flat_map(|&slot| self.catalog.items_in(slot))
                .collect()
        } else {
            named
        }
    }

    /// Whether their clothes would still cover their hair once their hat was off.
    fn is_hooded(&self, stranger: &Character) -> bool {
        let mut bareheaded = stranger.clone();
        bareheaded.take_off(self.catalog, Slot::HEADWEAR);
        bareheaded
            .look(self.catalog)
            .worn
            .iter()
            .any(|worn| worn.mesh.contains(HAT_SUFFIX))
    }

    /// Unless someone is named, the wearer is a stranger who has this style in the street.
    fn shot(
        &self,
        style: &Item,
        over: Option<&Item>,
        pick: usize,
        turn: f32,
    ) -> Result<Shot, CharacterError> {
        let wears = |stranger: &&Character| {
            stranger
                .item_in(self.catalog, Slot::HAIR)
                .is_some_and(|worn| worn.name == style.name)
        };
        let wearers: Vec<&Character> = self
            .crowd
            .iter()
            .filter(wears)
            .filter(|stranger| !self.is_hooded(stranger))
            .collect();
        let stranger = wearers.get(pick % wearers.len().max(1)).copied();
        let anyone =
            &self.crowd[style.name.bytes().map(usize::from).sum::<usize>() % self.crowd.len()];
        let mut character = self.who.or(stranger).unwrap_or(anyone).clone();
        ACCESSORY_SLOTS
            .iter()
            .chain(&[Slot::HEADWEAR])
            .for_each(|slot| character.take_off(self.catalog, slot));
        [style]
            .into_iter()
            .chain(over)
            .try_for_each(|item| character.wear(self.catalog, &item.name))?;
        let label = over.map_or(style.name.clone(), |over| {
            format!("{}, {}", over.name, style.name)
        });
        Ok(Shot {
            label,
            character,
            framing: Framing::Portrait,
            turn,
            options: ShotOptions {
                close: Some(if over.is_some() { 0.5 } else { 0.42 }),
                ..ShotOptions::NONE
            },
        })
    }
}
