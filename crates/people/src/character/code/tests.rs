use flaneur_format::random::Table;

use super::mixed_radix::ALPHABET;
use super::*;
use crate::catalog::tests::with_rows;
use crate::character::ids::{LIST, missing_ids};

const CROWN: &str =
    "<Customization_Item><Name>Paper Crown</Name><Slot>headwear</Slot></Customization_Item>";

fn catalog() -> Catalog {
    Catalog::built_in().unwrap()
}

/// Every slider moved by `value`, and every slot filled with the item that takes most room in a code.
fn longest_coded(catalog: &Catalog, mut value: impl FnMut() -> f32) -> Character {
    let mut character = Character::npc(catalog, 1, 1);
    catalog
        .sliders
        .iter()
        .for_each(|slider| character.put(slider, value()));
    for slot in catalog.layer_slots.iter() {
        let layer = catalog.layers_in(&slot.name).last();
        let colour = slot.colours.last().map(String::as_str);
        layer.into_iter().for_each(|layer| {
            character
                .set_coloured_layer(catalog, &layer.name, colour)
                .unwrap()
        });
    }
    for slot in catalog.slots.names() {
        let items = catalog.items_in(slot);
        let longest = items.max_by_key(|item| {
            item.dyes.len() + usize::from(item.takes_pattern) + item.option_names().len().min(2)
        });
        let Some(item) = longest else { continue };
        character.wear(catalog, &item.name).unwrap();
        character
            .set_option(catalog, slot, item.option_names().last().unwrap())
            .unwrap();
        character
            .set_pattern(catalog, slot, &catalog.patterns.last().unwrap().name)
            .ok();
    }
    character
}

#[test]
fn every_built_in_name_has_an_id() {
    let missing = missing_ids(&catalog());
    assert!(
        missing.is_empty(),
        "data/share_ids.txt lacks {} names, such as {:?}. Add them at its end with:\n\n    \
         cargo run -- list missing-ids >> crates/people/data/share_ids.txt\n",
        missing.len(),
        missing[0]
    );
}

#[test]
fn ids_are_only_ever_added() {
    let mut crc = flate2::Crc::new();
    LIST.lines()
        .filter(|line| !line.starts_with('#'))
        .take(747)
        .for_each(|line| crc.update(line.as_bytes()));
    let advice = "a line of data/share_ids.txt was changed, moved or removed; put it back, even if its name is gone";
    assert_eq!(crc.sum(), 0xD995BFD9, "{advice}");
}

#[test]
fn an_independently_calculated_version_1_code_is_read_and_written() {
    let catalog = catalog();
    let code = "FLN1-Xo9rDddUEQxcC4oLwv";
    let file = r#"(version: 1, sliders: {"body gender": 1, "old": 0.0625}, skin: "sand", eyes: "blue",
        hair_colour: "grey", outfit: {"cap": ["red"]})"#;
    let character = Character::from_ron(&catalog, file, "").unwrap();
    assert_eq!(
        (&*character.code(), Character::from_code(&catalog, code)),
        (code, Ok(character))
    );
}

#[test]
fn people_from_the_creator_and_the_street_come_back_exactly() {
    let catalog = catalog();
    for seed in 0..12 {
        for character in [
            Character::random(&catalog, seed),
            Character::npc(&catalog, seed, 3),
            Character::new(&catalog),
        ] {
            assert_eq!(
                Character::from_code(&catalog, &character.code()),
                Ok(character)
            );
        }
    }
}

#[test]
fn the_busiest_person_comes_back_exactly_and_fits_in_a_chat_message() {
    let catalog = catalog();
    let mut table = Table::new(3);
    for grid in [100, 10_000] {
        let character = longest_coded(&catalog, || table.rand_int(0, grid) as f32 / grid as f32);
        let code = character.code();
        assert!(
            code.len() <= Character::LONGEST_CODE,
            "{}: {code}",
            code.len()
        );
        assert!(code[5..].chars().all(char::is_alphanumeric));
        assert_eq!(Character::from_code(&catalog, &code), Ok(character));
    }
}

#[test]
fn any_other_slider_is_rounded_to_four_places_however_full_the_slots() {
    let catalog = catalog();
    let mut table = Table::new(3);
    let character = longest_coded(&catalog, || table.rand_float(0.0, 1.0));
    let read = Character::from_code(&catalog, &character.code()).unwrap();
    let error = |slider| (read.slider(slider) - character.slider(slider)).abs();
    assert!(
        catalog
            .sliders
            .iter()
            .all(|slider| error(slider) < 0.000_051)
    );
}

#[test]
fn a_code_that_release_0_1_wrote_on_a_coarse_grid_is_read() {
    let catalog = catalog();
    let original = include_str!("../../../../../tests/fixtures/0.1/full_slots.ron");
    let original = Character::from_ron(&catalog, original, "").unwrap();
    let code = include_str!("../../../../../tests/fixtures/0.1/full_slots_code.txt");
    let read = Character::from_code(&catalog, code).unwrap();
    let errors = catalog
        .sliders
        .iter()
        .map(|slider| (read.slider(slider) - original.slider(slider)).abs());
    assert!((0.009..0.026).contains(&errors.fold(0.0, f32::max)));
    assert_eq!(
        Character {
            sliders: original.sliders.clone(),
            ..read
        },
        original
    );
    assert_eq!(
        Character::from_code(&catalog, &original.code()),
        Ok(original)
    );
}

#[test]
fn a_code_means_the_same_person_after_content_is_added() {
    let slider = "<Morph_Set><Name>Tail</Name><Morph_Infos><Morph_Info><Name>curl</Name></Morph_Info></Morph_Infos></Morph_Set>";
    let grown = with_rows(&[("items.xtbl", CROWN), ("player_creation.xtbl", slider)]).unwrap();
    let character = Character::random(&catalog(), 4);
    assert_eq!(
        Character::from_code(&grown, &character.code()),
        Ok(character)
    );
}

#[test]
fn a_mod_s_item_survives_a_visit_to_a_game_without_the_mod() {
    let plain = catalog();
    let modded = with_rows(&[("items.xtbl", CROWN)]).unwrap();
    let mut character = Character::new(&modded);
    character.wear(&modded, "paper crown").unwrap();
    let visitor = Character::from_code(&plain, &character.code()).unwrap();
    // The Volition CRC of "paper crown", from Python's zlib.
    assert_eq!(
        visitor.missing(&plain),
        [r##"unknown item "#crc 42AFDE7A""##]
    );
    assert_eq!(
        Character::from_code(&modded, &visitor.code()).as_ref(),
        Ok(&character)
    );
    assert_eq!(
        Character::from_ron(&modded, &visitor.to_ron(), ""),
        Ok(character)
    );
}

#[test]
fn spaces_line_breaks_and_quotes_are_passed_over() {
    let catalog = catalog();
    let code = Character::new(&catalog).code();
    let wrapped = format!(
        " `{} {}\r\n\t{}\u{a0}` ",
        &code[..2],
        &code[2..20],
        &code[20..]
    );
    assert_eq!(
        Character::from_code(&catalog, &wrapped),
        Ok(Character::new(&catalog))
    );
}

#[test]
fn a_code_is_found_wherever_it_is_in_pasted_text() {
    let catalog = catalog();
    let character = Character::random(&catalog, 4);
    let code = character.code();
    let (head, tail) = code.split_at(30);
    for text in [
        format!("“{code}”"),
        format!("**{code}**"),
        format!("my code: {code}."),
        format!("{code} thanks a bunch"),
        format!("{code}thanks"),
        format!("For Zoë 🎩\n> {head}\r\n> {tail}\n\nSent by me"),
        format!("{head}-\n{tail}"),
        format!("codes start with FLN1- like <{code}>"),
        format!("{head} oops, {code} {}", Character::new(&catalog).code()),
        code.replace('-', "–"),
        code.replace('-', "\\-"),
        code.replacen("FLN", "fln", 1),
    ] {
        assert!(Character::is_code(&text), "{text}");
        assert_eq!(
            Character::from_code(&catalog, &text).as_ref(),
            Ok(&character),
            "{text}"
        );
    }
    for text in ["", "hello", "FLN", "FLN-1", "fln99999999999-", "me.ron"] {
        assert!(!Character::is_code(text), "{text}");
        assert!(
            Character::from_code(&catalog, text)
                .unwrap_err()
                .to_string()
                .contains("there is none")
        );
    }
}

#[test]
fn a_code_that_is_cut_mistyped_or_newer_says_so() {
    let catalog = catalog();
    let code = Character::new(&catalog).code();
    let refusal = |code: &str| {
        Character::from_code(&catalog, code)
            .unwrap_err()
            .to_string()
    };
    for at in 5..code.len() {
        assert_eq!(
            refusal(&code[..at]),
            "share code: it is mistyped or cut short"
        );
        for wrong in ['x', '7', '0', 'é']
            .into_iter()
            .filter(|&wrong| !code[at..].starts_with(wrong))
        {
            assert!(
                refusal(&format!("{}{wrong}{}", &code[..at], &code[at + 1..])).contains("mistyped")
            );
        }
    }
    assert!(refusal(&code.replace("FLN1", "FLN2")).contains("version 2"));
    assert!(refusal("hello").contains("should start with FLN1-"));
}

#[test]
fn any_number_with_a_good_checksum_is_read_or_refused_and_can_be_looked_at() {
    let catalog = catalog();
    let mut table = Table::new(8);
    for length in (0..400).step_by(8) {
        let body: String = (0..length)
            .map(|_| char::from(*table.pick(ALPHABET).unwrap()))
            .collect();
        if let Ok(character) =
            Character::from_code(&catalog, &format!("FLN1-{body}{}", checksum(&body)))
        {
            assert!(
                character
                    .look(&catalog)
                    .weights
                    .values()
                    .all(|weight| weight.is_finite())
            );
            assert_eq!(
                Character::from_ron(&catalog, &character.to_ron(), ""),
                Ok(character)
            );
        }
    }
}

#[test]
fn free_colours_in_every_place_come_back_exactly_and_are_what_is_shown() {
    let catalog = catalog();
    let mut table = Table::new(3);
    let mut character = longest_coded(&catalog, || table.rand_int(0, 10_000) as f32 / 1e4);
    let mut any = || format!("#{:06X}", table.rand_int(0, 0xFF_FFFF));
    character
        .outfit
        .values_mut()
        .flatten()
        .for_each(|dye| *dye = any().to_lowercase());
    for slot in catalog
        .layer_slots
        .iter()
        .filter(|slot| !slot.colours.is_empty())
    {
        character
            .set_layer_colour(&catalog, &slot.name, Some(&any()))
            .unwrap();
    }
    character.set_hair_colour(&catalog, &any()).unwrap();
    character.set_eyes(&catalog, " #FF0080").unwrap();
    let code = character.code();
    assert!(code.len() <= Character::LONGEST_CODE, "{}", code.len());
    assert_eq!(
        Character::from_code(&catalog, &code).as_ref(),
        Ok(&character)
    );
    assert_eq!(
        Character::from_ron(&catalog, &character.to_ron(), "").as_ref(),
        Ok(&character)
    );
    assert_eq!(character.missing(&catalog), [""; 0]);
    // 128 of 255 is 0.2159 in linear light.
    assert!(
        character
            .look(&catalog)
            .eyes
            .abs_diff_eq(glam::vec3(1.0, 0.0, 0.2159), 1e-4)
    );
    for wrong in ["#ff008", "#+f0080", "ff0080", "#gg0000"] {
        assert!(character.set_eyes(&catalog, wrong).is_err(), "{wrong}");
    }
}
