//! Errands: finding someone from a description that fits nobody else.

use flaneur_people::catalog::{Sex, Slot};
use flaneur_people::character::{Character, Worn};
use glam::Vec3;

use crate::content::GameCatalog;
use crate::street::{Dice, Street};

pub(crate) struct Errand {
    /// The walker to be greeted.
    pub to: usize,
    /// Such as "Take a love letter to a woman in her 40s".
    pub task: String,
    pub clues: Vec<Clue>,
    /// What they say on being greeted.
    pub thanks: String,
}

/// Something that can be seen on someone.
#[derive(Debug, PartialEq)]
pub(crate) struct Clue {
    pub words: String,
    /// In linear RGB.
    pub colour: Option<Vec3>,
}

/// The day's errands, to bareheaded people, so that their hair shows.
pub(super) fn draw(catalog: &GameCatalog, street: &Street, dice: &mut Dice) -> Vec<Errand> {
    let people = street.walkers().iter().map(|walker| walker.character());
    let described: Vec<_> = people.map(|person| clues(catalog, person)).collect();
    let suits = |&walker: &usize| {
        let is_bareheaded = street.walkers()[walker]
            .character()
            .item_in(catalog, Slot::HEADWEAR)
            .is_none();
        // The player is left out, since they differ from one game to the next.
        let alike = described[1..]
            .iter()
            .filter(|other| other.first() == described[walker].first());
        is_bareheaded && described[walker].len() == catalog.hunt.clues.len() && alike.count() == 1
    };
    let mut tasks: Vec<_> = catalog.hunt.errands.iter().collect();
    tasks.sort_by_cached_key(|_| dice.below(1 << 24));
    let errand = |(to, (task, thanks)): (usize, &(String, String))| {
        let person = street.walkers()[to].character();
        let who = match person.sex(catalog) {
            Sex::Female => "a woman in her",
            Sex::Male => "a man in his",
        };
        Errand {
            to,
            task: format!("{task} {who} {}0s", person.age(catalog) / 10),
            clues: clues(catalog, person),
            thanks: thanks.clone(),
        }
    };
    street
        .shuffled_strollers(dice)
        .into_iter()
        .filter(suits)
        .zip(tasks)
        .take(catalog.hunt.errands_a_day)
        .map(errand)
        .collect()
}

fn clues(catalog: &GameCatalog, person: &Character) -> Vec<Clue> {
    let worn = person.worn(catalog);
    let shown = |slot: &String| {
        worn.iter()
            .find(|worn| worn.is_visible && worn.item.slot == *slot)
    };
    let clue = |worn: &Worn| Clue {
        words: if worn.item.slot == Slot::HAIR {
            format!("Hair: {}", worn.item.display_name.to_lowercase())
        } else {
            worn.item.display_name.clone()
        },
        colour: if worn.item.slot == Slot::HAIR {
            Some(person.hair_strands(catalog).rgb(0.6))
        } else {
            worn.dyes.first().and_then(|dye| catalog.dyes.colour(dye))
        },
    };
    catalog
        .hunt
        .clues
        .iter()
        .filter_map(|slots| slots.iter().find_map(shown))
        .map(clue)
        .collect()
}
