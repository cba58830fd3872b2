use super::*;

const GOOD: &str = "(version: 1,\nsliders: {\"old\": 0.5},\nskin: \"sand\", eyes: \"blue\", hair_colour: \"grey\",\n\
                    outfit: {\"cap\": [\"red\"]})";

fn catalog() -> Catalog {
    Catalog::built_in().unwrap()
}

#[test]
fn a_file_gives_back_exactly_the_same_person_whatever_their_name() {
    let catalog = catalog();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("people/someone.ron");
    for (seed, name) in (0..).zip([
        "",
        "Zoë \"Z\" O'Neil",
        "../../etc\\x",
        "山田 花子",
        "ليلى",
        "// /* (",
        "👩‍🚀",
    ]) {
        let mut character = Character::random(&catalog, seed);
        character.randomise(&catalog, seed);
        character.set_name(name);
        character.save(&path).unwrap();
        let loaded = Character::load(&catalog, &path).unwrap();
        assert_eq!(
            (loaded.name(), &loaded, loaded.missing(&catalog).len()),
            (name, &character, 0)
        );
    }
}

#[test]
fn a_damaged_file_is_refused_with_its_line_and_cause() {
    let catalog = catalog();
    for (from, to, message) in [
        (
            "0.5",
            "NaN",
            "me.ron:2:18: not a valid character: NaN is not a finite number",
        ),
        (
            "0.5",
            "1e30",
            r#"me.ron:2: slider "old" takes a number from 0 to 1, not 1e30"#,
        ),
        (
            "]}",
            r#"], "fedora": ["a", "b", "c", "d"]}"#,
            r#"me.ron:4: item "fedora" has more than 3 dyes"#,
        ),
        (
            "]}",
            "]},\npatterns: {\"kilt\": \"tartan\"}",
            r#"me.ron:5: item "kilt" is not in the outfit"#,
        ),
        (
            "1,",
            "2, wings: 2,",
            "me.ron: the character is of version 2, and this Flaneur reads version 1",
        ),
        ("eyes", "eyse", "me.ron:3:"),
        ("]})", "", "me.ron:4:"),
    ] {
        let error = Character::from_ron(&catalog, &GOOD.replace(from, to), "me.ron")
            .unwrap_err()
            .to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn a_missing_name_is_a_warning_and_is_saved_again_until_it_is_forgotten() {
    let catalog = catalog();
    for (from, to, warning) in [
        ("cap", "Paper Crown", r#"unknown item "Paper Crown""#),
        (
            "sand",
            "snad",
            r#"unknown skin "snad"; did you mean "sand"?"#,
        ),
        ("red", "zzz", r#"unknown dye "zzz""#),
        ("old", "tail curl", r#"unknown slider "tail curl""#),
    ] {
        let mut character =
            Character::from_ron(&catalog, &GOOD.replace(from, to), "me.ron").unwrap();
        assert_eq!(character.missing(&catalog), [warning]);
        character.dress(&catalog, "jeans").unwrap();
        assert!(
            character
                .look(&catalog)
                .worn
                .iter()
                .any(|worn| worn.item == "jeans")
        );
        assert!(character.to_ron().contains(&format!("{to:?}")));
        character.forget_missing(&catalog);
        assert!(character.missing(&catalog).is_empty() && !character.to_ron().contains(to));
    }
}

#[test]
fn names_are_read_in_any_letter_case() {
    let catalog = catalog();
    let shouted = GOOD
        .replace("sand", "SAND")
        .replace("version", "Version")
        .replace("cap", " Cap")
        .replace("\"old", "\"OLD");
    assert_eq!(
        Character::from_ron(&catalog, &shouted, ""),
        Character::from_ron(&catalog, GOOD, "")
    );
}

#[test]
fn bytes_are_read_in_any_encoding_up_to_the_limit() {
    let catalog = catalog();
    let utf16: Vec<u8> = format!("\u{FEFF}{GOOD}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let expected = Character::from_ron(&catalog, GOOD, "").unwrap();
    assert_eq!(Character::from_bytes(&catalog, &utf16, ""), Ok(expected));
    let padded = GOOD.to_owned() + &" ".repeat(1 << 20);
    let error = Character::from_bytes(&catalog, padded.as_bytes(), "me.ron").unwrap_err();
    assert_eq!(
        error.to_string(),
        "me.ron: the file is larger than the limit of 1 MiB"
    );
}

#[test]
fn a_second_item_in_a_slot_is_named_with_the_one_that_is_worn() {
    let catalog = Catalog::built_in().unwrap();
    let mut character = Character::preset(&catalog, "male_white", None).unwrap();
    character.dress(&catalog, "cap").unwrap();
    assert_eq!(character.displaced(&catalog), [""; 0]);
    let edited = character
        .to_ron()
        .replace("\"cap\":", "\"fedora\": [], \"cap\":");
    assert_eq!(
        Character::from_ron(&catalog, &edited, "")
            .unwrap()
            .displaced(&catalog),
        [r#""fedora" is not worn, since "cap" is also in the slot "headwear""#]
    );
}
