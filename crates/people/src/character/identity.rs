//! Who a stranger is: their name and their age, and how to find one by their kind.

use flaneur_format::random::Table;

use super::{Character, CharacterError};
use crate::catalog::{Catalog, Sex};

/// The slider of age, and the years at its two ends.
const AGE: (&str, f32, f32) = ("old", 20.0, 90.0);
/// How many of a street's strangers are looked through for those of a kind.
const MOST_SEARCHED: u32 = 10_000;

impl Character {
    /// The given name and the family name of stranger `index` in the crowd of `seed`. They are drawn from a table of their
    /// own, so that names change nobody's looks.
    pub fn npc_name(catalog: &Catalog, seed: u32, index: u32) -> [&str; 2] {
        let person = Self::npc(catalog, seed, index);
        let table = &mut Table::for_npc(!seed, !index);
        let groups = &catalog.stranger_names;
        let wears = |item: &String| {
            catalog
                .items
                .named(item)
                .is_some_and(|item| person.outfit.contains_key(&item.name))
        };
        // What is worn for a faith comes first, since it goes with other groups' dress.
        let is_of_faith = |item: &&String| {
            catalog
                .items
                .named(item)
                .is_some_and(|item| item.is_religious)
        };
        let by_dress = (groups
            .iter()
            .find(|group| group.dress.iter().filter(is_of_faith).any(wears)))
        .or_else(|| groups.iter().find(|group| group.dress.iter().any(wears)));
        let families = by_dress.map_or(&groups[..], std::slice::from_ref).iter();
        let families: Vec<_> = families
            .flat_map(|group| group.families.iter().map(move |family| (group, family)))
            .collect();
        let &(group, family) = table
            .pick(&families)
            .expect("every group has a family name");
        let given = if person.sex(catalog) == Sex::Female {
            &group.women
        } else {
            &group.men
        };
        [
            table.pick(given).expect("every group has given names"),
            family,
        ]
    }

    /// The index of a stranger of one kind in the crowd of `seed`, counting those of that kind from 0.
    pub fn npc_of_kind(
        catalog: &Catalog,
        seed: u32,
        kind: &str,
        nth: usize,
    ) -> Result<u32, CharacterError> {
        let kind = &catalog.npcs.find(kind)?.name;
        let all = || {
            (0..MOST_SEARCHED).filter(|&index| {
                Self::npc_kind(catalog, seed, index).is_some_and(|own| own.name == *kind)
            })
        };
        all().nth(nth).ok_or_else(|| {
            let count = all().count();
            CharacterError::Invalid(format!("there is no {kind} number {nth}: the first {MOST_SEARCHED} strangers of street {seed} have {count}, counted from 0"))
        })
    }

    /// In whole years, from 20 to 90.
    pub fn age(&self, catalog: &Catalog) -> u32 {
        let (slider, youngest, oldest) = AGE;
        let share = catalog
            .sliders
            .named(slider)
            .map_or(0.0, |slider| self.slider(slider));
        (youngest + (oldest - youngest) * share).round() as u32
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn few_of_a_street_share_a_name_and_each_suits_their_sex_and_dress() {
        let catalog = Catalog::built_in().unwrap();
        let names = Vec::from_iter((0..200).map(|index| Character::npc_name(&catalog, 1, index)));
        // There are about 2,800 names, which would give 7 pairs among 200 if all were as likely.
        assert!(BTreeSet::from_iter(&names).len() >= 180);
        let mut turbans = 0;
        for (index, [given, family]) in (0..).zip(names) {
            let person = Character::npc(&catalog, 1, index);
            let mut groups = catalog.stranger_names.iter();
            let group = groups
                .find(|group| group.families.iter().any(|own| own == family))
                .unwrap();
            let is_woman =
                Character::npc_kind(&catalog, 1, index).unwrap().sex == Some(Sex::Female);
            assert!(
                if is_woman { &group.women } else { &group.men }
                    .iter()
                    .any(|own| own == given)
            );
            if person.outfit.contains_key("turban") {
                turbans += 1;
                assert_eq!(group.dress, ["turban"]);
            }
        }
        assert!(turbans > 0);
        let mut dress = catalog.stranger_names.iter().flat_map(|group| &group.dress);
        assert_eq!(dress.find(|item| catalog.items.named(item).is_none()), None);
    }
}
