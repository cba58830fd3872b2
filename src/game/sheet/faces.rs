//! Sheets of faces and skin: a hundred random people, one person's expressions, every layer, every colour.

use std::error::Error;

use flaneur_people::catalog::{Slot, VISEMES};
use flaneur_people::character::Character;
use flaneur_people::internal::Version;

use super::headwear::ACCESSORY_SLOTS;
use super::shot::{Framing, Shot, ShotOptions, in_rows};
use crate::content::GameCatalog;

type Rows = Result<Vec<Vec<Shot>>, Box<dyn Error>>;

/// Metres from the bottom of a close-up to the top.
const CLOSE: f32 = 0.27;
/// The height and the span of a frame that holds the trunk, the arms and the legs to the ankle.
const BODY: (f32, f32) = (0.85, 1.5);

fn close_up(label: &str, character: &Character, turn: f32) -> Shot {
    let options = ShotOptions {
        close: Some(CLOSE),
        ..ShotOptions::NONE
    };
    Shot {
        label: label.into(),
        character: character.clone(),
        framing: Framing::Portrait,
        turn,
        options,
    }
}

/// With nobody named, the hundred people from `--random seed` on. Otherwise that person's expressions and
/// visemes.
pub(super) fn faces(catalog: &GameCatalog, who: Option<&Character>, seed: u32) -> Rows {
    let Some(who) = who else {
        let person = |index: u32| {
            let seed = seed.wrapping_add(index);
            let turn = [0.0, 24.0, -16.0][index as usize % 3];
            close_up(
                &format!("--random {seed}"),
                &Character::random(catalog, seed),
                turn,
            )
        };
        return Ok(in_rows((0..100).map(person).collect(), 10));
    };
    let acting = |name: &str, expression, turn| {
        let mut shot = close_up(name, who, turn);
        shot.options.expression = expression;
        shot
    };
    let named = catalog.expressions.iter();
    let shots =
        named.flat_map(|(name, expression)| [0.0, 40.0].map(|turn| acting(name, expression, turn)));
    let spoken = VISEMES
        .iter()
        .filter_map(|name| Some(acting(name, catalog.expressions.named(name)?, 15.0)));
    Ok(in_rows(shots.chain(spoken).collect(), 8))
}

/// The same hundred people, from the front and with nothing over their faces. If someone is named, the faces that
/// Randomise gives them from `seed` on.
pub(super) fn portraits(
    catalog: &GameCatalog,
    who: Option<&Character>,
    seed: u32,
) -> Vec<Vec<Shot>> {
    let portrait = |index: u32| {
        let seed = seed.wrapping_add(index);
        let mut character = who
            .cloned()
            .unwrap_or_else(|| Character::random(catalog, seed));
        if who.is_some() {
            character.randomise(catalog, seed);
        }
        for slot in [Slot::HEADWEAR].into_iter().chain(ACCESSORY_SLOTS) {
            character.take_off(catalog, slot);
        }
        close_up("", &character, 0.0)
    };
    in_rows((0..100).map(portrait).collect(), 10)
}

/// Every layer on one bald person, slot after slot.
pub(super) fn layers(catalog: &GameCatalog, who: &Character) -> Rows {
    let mut bald = who.clone();
    let mut shots = Vec::new();
    bald.take_off(catalog, Slot::HAIR);
    for slot in catalog.layer_slots.iter() {
        for layer in catalog.layers_in(&slot.name) {
            let mut character = bald.clone();
            character.set_layer(catalog, &layer.name)?;
            let mut shot = close_up(&layer.name, &character, slot.view);
            if !slot.is_on_face {
                shot.framing = Framing::Reaching;
                shot.options = ShotOptions {
                    version: Version::Face,
                    frame: Some(BODY),
                    ..ShotOptions::NONE
                };
            }
            shots.push(shot);
        }
    }
    Ok(in_rows(shots, 12))
}

/// One person in every skin colour.
pub(super) fn skins(catalog: &GameCatalog, who: &Character) -> Rows {
    let coloured = |name: &str| {
        let mut character = who.clone();
        character.set_skin(catalog, name)?;
        Ok(close_up(name, &character, 15.0))
    };
    Ok(in_rows(
        catalog
            .skins
            .names()
            .map(coloured)
            .collect::<Result<_, Box<dyn Error>>>()?,
        11,
    ))
}
