use super::*;
use crate::catalog::tests::with_rows;

/// What each aspect shows, by the plain accessors.
fn aspects(catalog: &Catalog, person: &Character) -> [String; 5] {
    let sliders = |is_body| {
        let sliders = catalog
            .sliders
            .iter()
            .filter(|slider| (slider.set == "Body") == is_body);
        sliders
            .map(|slider| person.slider(slider))
            .collect::<Vec<_>>()
    };
    let layer = |slot| person.layer(catalog, slot).map(|layer| &layer.name);
    let item = |slot| {
        (
            person.item_in(catalog, slot).map(|item| &item.name),
            person.dye(catalog, slot, 0),
        )
    };
    [
        format!("{:?}", sliders(true)),
        format!("{:?}", (sliders(false), person.eyes(), layer("nose"))),
        format!(
            "{:?}",
            (person.skin(), layer("freckles"), layer("lipstick"))
        ),
        format!("{:?}", (person.hair_colour(), item(Slot::HAIR).0)),
        format!(
            "{:?}",
            ["upper body", "lower body", "shoes", "headwear"].map(item)
        ),
    ]
}

#[test]
fn a_roll_changes_all_but_what_is_locked_and_keeps_the_sex_if_anything_is() {
    let catalog = Catalog::built_in().unwrap();
    let before = Character::random(&catalog, 1);
    for (index, locked) in Aspect::ALL.into_iter().enumerate() {
        let mut has_changed = [false; 5];
        for seed in 10..14 {
            let mut after = before.clone();
            after.reroll(&catalog, seed, &[locked]);
            assert_eq!(after.sex(&catalog), before.sex(&catalog));
            let old = aspects(&catalog, &before);
            let new = aspects(&catalog, &after);
            (0..5).for_each(|aspect| has_changed[aspect] |= old[aspect] != new[aspect]);
        }
        assert_eq!(
            has_changed,
            std::array::from_fn(|aspect| aspect != index),
            "{locked:?}"
        );
    }
    let mut after = before.clone();
    after.reroll(&catalog, 5, &Aspect::ALL);
    assert_eq!(after, before);
    after.reroll(&catalog, 5, &[]);
    assert_eq!(after, Character::random(&catalog, 5));
}

#[test]
fn a_slider_with_no_range_takes_no_draw_and_stays_where_it_is() {
    let set = "<Morph_Set><Name>Scan</Name><Morph_Infos>
        <Morph_Info><Name>scan</Name><Initial_Value>0</Initial_Value><Rand_Range>0</Rand_Range></Morph_Info>
        </Morph_Infos></Morph_Set>";
    let plain = Catalog::built_in().unwrap();
    let modded = with_rows(&[("player_creation.xtbl", set)]).unwrap();
    let mut expected = Character::random(&plain, 2);
    let mut scanned = Character::new(&modded);
    scanned.set_slider(&modded, "scan", 0.7).unwrap();
    scanned.reroll(&modded, 2, &[]);
    scanned.randomise(&modded, 3);
    expected.randomise(&plain, 3);
    assert_eq!(scanned.sliders.remove("scan"), Some(0.7));
    assert_eq!(scanned, expected);
}
