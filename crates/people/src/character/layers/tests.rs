use super::*;

#[test]
fn a_slot_holds_one_layer_and_keeps_its_chosen_colour() {
    let catalog = Catalog::built_in().unwrap();
    let mut person = Character::new(&catalog);
    person.set_layer(&catalog, "LIPSTICK_tint").unwrap();
    assert_eq!(person.layer_colour(&catalog, "lipstick"), Some("rosewood"));
    person
        .set_layer_colour(&catalog, "lipstick", Some("plum"))
        .unwrap();
    person.set_layer(&catalog, "lipstick_gloss").unwrap();
    assert_eq!(person.layer_colour(&catalog, "lipstick"), Some("plum"));
    let weights = person.weights(&catalog);
    assert_eq!(
        (weights.get("lipstick_gloss"), weights.get("lipstick_tint")),
        (Some(&1.0), None)
    );

    let refusal = |outcome: Result<(), CharacterError>| outcome.unwrap_err().to_string();
    assert!(
        refusal(person.set_layer(&catalog, "eyes_almnd"))
            .ends_with("did you mean \"eyes_almond\"?")
    );
    assert!(
        refusal(person.set_layer_colour(&catalog, "nose", Some("plum")))
            .ends_with("takes no colour")
    );
    assert!(
        refusal(person.set_layer_colour(&catalog, "arm tattoo", Some("ink"))).ends_with("is empty")
    );
}

#[test]
fn a_draw_fills_every_part_and_a_lock_on_one_slot_moves_no_other() {
    let catalog = Catalog::built_in().unwrap();
    let start = Character::preset(&catalog, "female_black", None).unwrap();
    for seed in 0..50 {
        let mut free = start.clone();
        let mut locked = start.clone();
        free.draw_layers(&catalog, &mut Table::new(seed), |_| true);
        locked.draw_layers(&catalog, &mut Table::new(seed), |slot| slot.name != "eyes");
        for slot in catalog.layer_slots.iter() {
            let name = |person: &Character| {
                person
                    .layer(&catalog, &slot.name)
                    .map(|layer| layer.name.clone())
            };
            assert!(slot.is_optional || name(&free).is_some());
            assert_eq!(
                name(&locked),
                name(if slot.name == "eyes" { &start } else { &free })
            );
        }
        assert!(free.layer(&catalog, "facial hair").is_none());
    }
}
