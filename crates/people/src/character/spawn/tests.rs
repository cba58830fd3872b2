use std::collections::{BTreeSet, HashSet};

use super::*;
use crate::body::Body;
use crate::catalog::tests::with_rows;
use crate::character::lookalikes::oklab;
use crate::model::{Model, Version};
use crate::motion::{Pace, Style};

const NPC: &str =
    "<Character><Name>pin</Name><Character>pin</Character><Color_Palette>pin</Color_Palette>
    <Filters><Gender>Male</Gender></Filters></Character>";

fn palette() -> String {
    let level = |level: &str, nodes: &[String]| {
        let nodes: String = nodes
            .iter()
            .map(|node| format!("<{level}_Color>{node}</{level}_Color>"))
            .collect();
        format!("<{level}_Colors>{nodes}</{level}_Colors>")
    };
    let secondary = |dyes: &&str| {
        let dyes: Vec<_> = dyes.split(' ').map(str::to_owned).collect();
        dyes[0].clone() + &level("Tertiary", &dyes[1..])
    };
    let primary = |dye: &str, under: &[&str]| {
        dye.to_owned()
            + &level(
                "Secondary",
                &under.iter().map(secondary).collect::<Vec<_>>(),
            )
    };
    let primaries = [
        primary("red", &["navy tan brown black", "grey white"]),
        primary("teal", &["khaki cream olive"]),
        primary("plum", &["denim rose mint", "stone sky sage"]),
    ];
    format!(
        "<Palette><Name>pin</Name>{}</Palette>",
        level("Primary", &primaries)
    )
}

fn definition() -> String {
    let head = |name: &str, tints: &[&str]| {
        let ball = |tint| {
            format!("<Shader_Ball_Texture><Filename>{tint}</Filename></Shader_Ball_Texture>")
        };
        let balls: String = tints.iter().map(ball).collect();
        format!(
            "<Head><Name>{name}</Name><Hair_Colors><Shader_Balls>{balls}</Shader_Balls></Hair_Colors></Head>"
        )
    };
    format!(
        "<Character><Name>pin</Name><Height>1.02</Height><Variation>.09</Variation><Heads>{}{}</Heads><Props>
          <Prop><Chance>50</Chance><Items>
            <Item><Name>cap</Name><Chance>40</Chance></Item>
            <Item><Name>beanie</Name><Chance>60</Chance>
              <Sub_Items><Sub_Item><Name>bob</Name><Chance>50</Chance></Sub_Item></Sub_Items></Item>
          </Items></Prop>
          <Prop><Chance>100</Chance><Dyes>primary, secondary, tertiary</Dyes>
            <Items><Item><Name>trainers</Name><Chance>100</Chance></Item></Items></Prop>
        </Props></Character>",
        head("one", &["black", "grey", "ginger"]),
        head("two", &["plum", "teal"]),
    )
}

/// The expected values come from Python's MT19937, drawn in the order that the module states.
#[test]
fn draws_come_in_order_palette_props_head_tint_height() {
    let catalog = with_rows(&[
        ("character.xtbl", NPC),
        ("character_definitions.xtbl", &definition()),
        ("npc_color_palette.xtbl", &palette()),
    ])
    .unwrap();
    let npc = catalog.npcs.find("pin").unwrap();
    let definition = catalog.definitions.find("pin").unwrap();
    for (seed, dyes, items, head, tint, height) in [
        (1, "teal khaki cream", "trainers", "two", "teal", 0.327),
        (
            2,
            "red grey white",
            "beanie trainers",
            "one",
            "black",
            0.381,
        ),
        (3, "teal khaki olive", "trainers", "one", "ginger", 0.765),
        (5, "plum denim mint", "trainers", "one", "ginger", 0.506),
        (8, "red navy tan", "cap trainers", "two", "plum", 0.470),
        (
            21,
            "red grey white",
            "beanie bob trainers",
            "one",
            "ginger",
            0.336,
        ),
    ] {
        let person = Character::spawn_as(&catalog, npc, definition, &mut Table::new(seed));
        assert_eq!(person.outfit["trainers"].join(" "), dyes);
        assert_eq!(
            person.outfit.keys().cloned().collect::<Vec<_>>().join(" "),
            items
        );
        assert_eq!(
            (person.head.as_deref(), person.hair_colour()),
            (Some(head), tint)
        );
        assert_eq!(person.sliders["height"], height);
    }
}

fn crowd(catalog: &Catalog) -> Vec<Character> {
    (0..2000)
        .map(|index| Character::npc(catalog, 0, index))
        .collect()
}

#[test]
fn a_crowd_has_no_clones_and_shows_every_skin_and_item() {
    let catalog = Catalog::built_in().unwrap();
    let crowd = crowd(&catalog);
    assert_eq!(
        crowd
            .iter()
            .map(Character::to_ron)
            .collect::<HashSet<_>>()
            .len(),
        crowd.len()
    );
    assert_eq!(
        crowd
            .iter()
            .map(Character::skin)
            .collect::<BTreeSet<_>>()
            .len(),
        catalog.skins.len()
    );
    let items = crowd
        .iter()
        .flat_map(|person| person.worn(&catalog))
        .map(|worn| &worn.item.name);
    let items: BTreeSet<_> = items.collect();
    let unseen: Vec<_> = catalog
        .items
        .iter()
        .filter(|item| !items.contains(&item.name))
        .map(|item| (&item.slot, &item.name))
        .collect();
    assert!(
        unseen
            .iter()
            .all(|(slot, _)| ["underwear", "bra"].contains(&slot.as_str())),
        "{unseen:?}"
    );
}

#[test]
fn every_stranger_is_dressed_and_has_a_plausible_body() {
    let catalog = Catalog::built_in().unwrap();
    for person in crowd(&catalog) {
        let worn = person.worn(&catalog);
        let covers = |slot: &str| {
            worn.iter()
                .any(|worn| worn.obscures(slot) || (worn.item.slot == slot && worn.is_visible))
        };
        assert!(
            ["upper body", "lower body", "shoes"]
                .into_iter()
                .all(covers),
            "{person:?}"
        );
        assert!(person.item_in(&catalog, "head hair").is_some());
        let has = |slider: &str| person.sliders.contains_key(slider);
        assert!(!(has("body fat") && has("body skinny")));
        assert!(
            person.layer(&catalog, "facial hair").is_none() || person.sex(&catalog) == Sex::Male
        );
    }
}

fn moments(values: impl Iterator<Item = f32>) -> (f32, f32) {
    let values: Vec<f32> = values.collect();
    let mean = values.iter().sum::<f32>() / values.len() as f32;
    let variance = values
        .iter()
        .map(|value| (value - mean).powi(2))
        .sum::<f32>()
        / values.len() as f32;
    (mean, variance.sqrt())
}

/// A body weighs a kilogram a litre.
fn body_mass_index(catalog: &Catalog, person: &Character) -> f32 {
    let model = Model::version(
        catalog,
        &person.look(catalog),
        std::f32::consts::FRAC_PI_8,
        Version::Heightmaps,
    )
    .unwrap();
    let mesh = &model.parts[0].surfaces[0].mesh;
    let corners = mesh
        .triangles
        .iter()
        .map(|corners| corners.map(|corner| mesh.vertices[corner as usize].position));
    // A ring of sixteen vertices encloses 97.4% of its circle.
    let litres = 1000.0
        * corners
            .map(|[a, b, c]| a.dot(b.cross(c)) / 6.0)
            .sum::<f32>()
        / 0.974;
    litres / model.skeleton.stature.powi(2)
}

/// Stature and body mass index are NHANES 2017-2020's, with its decades pooled by their counts. Walking speeds are from
/// Bohannon and Andrews (2011).
#[test]
fn stature_weight_and_pace_spread_like_those_of_real_adults_of_each_age() {
    const WEIGHED: usize = 150;
    let catalog = Catalog::built_in().unwrap();
    let crowd = crowd(&catalog);
    let years =
        |person: &Character| 20.0 + 70.0 * person.sliders.get("old").copied().unwrap_or(0.0);
    let mut misses = Vec::new();
    for (sex, ages, real_stature, real_index, real_speed) in [
        (Sex::Female, 20.0..40.0, (1.627, 0.068), (29.5, 8.8), 1.37),
        (Sex::Female, 40.0..70.0, (1.613, 0.067), (30.4, 8.0), 1.36),
        (Sex::Female, 70.0..91.0, (1.568, 0.062), (29.6, 6.4), 1.10),
        (Sex::Male, 20.0..40.0, (1.757, 0.072), (29.2, 7.1), 1.37),
        (Sex::Male, 40.0..70.0, (1.751, 0.074), (30.1, 5.9), 1.36),
        (Sex::Male, 70.0..91.0, (1.721, 0.071), (28.5, 4.9), 1.10),
    ] {
        let people: Vec<_> = crowd
            .iter()
            .filter(|person| person.sex(&catalog) == sex && ages.contains(&years(person)))
            .collect();
        let bodies: Vec<_> = people
            .iter()
            .map(|person| Body::new(&catalog.shapes, &person.weights(&catalog)))
            .collect();
        let stature = moments(bodies.iter().map(|body| body.skeleton().stature));
        let (speed, _) = moments(
            bodies
                .iter()
                .map(|body| Style::of(body.dials(), 0.0).pace * Pace::Walk.speed(body.skeleton())),
        );
        let index = moments(
            people
                .iter()
                .take(WEIGHED)
                .map(|person| body_mass_index(&catalog, person)),
        );
        let row = format!(
            "{} {sex:?} of {ages:?}: {stature:.3?} m, index {index:.1?}, {speed:.2} m/s",
            people.len()
        );
        println!("{row}");
        let holds = (stature.0 - real_stature.0).abs() < 0.015
            && (stature.1 / real_stature.1 - 1.0).abs() < 0.12
            && (index.0 - real_index.0).abs() < 1.5
            && (index.1 / real_index.1 - 1.0).abs() < 0.25
            && (speed / real_speed - 1.0).abs() < 0.12;
        misses.extend((!holds).then_some(row));
    }
    assert!(misses.is_empty(), "{misses:#?}");
}

#[test]
fn a_definition_takes_from_its_base_only_what_it_leaves_out() {
    let prop = |name: &str, item: &str| {
        format!(
            "<Prop><Prop_Name>{name}</Prop_Name><Chance>100</Chance><Items><Item><Name>{item}</Name><Chance>100</Chance></Item></Items></Prop>"
        )
    };
    let rows = format!(
        "<Character><Name>pin</Name><Based_On>pattern</Based_On><Props>{}</Props></Character>
         <Character><Name>pattern</Name><Based_On>old_man</Based_On><Props>{}{}</Props></Character>",
        prop("hair", "mohawk"),
        prop("hair", "bob"),
        prop("hat", "cap"),
    );
    let catalog = with_rows(&[
        ("character.xtbl", NPC),
        ("character_definitions.xtbl", &rows),
    ])
    .unwrap();
    let npc = catalog.npcs.find("pin").unwrap();
    let definition = catalog.definitions.find("pin").unwrap();
    let person = Character::spawn_as(&catalog, npc, definition, &mut Table::new(1));
    assert!(person.outfit.contains_key("mohawk") && person.outfit.contains_key("cap"));
    assert!(person.head.unwrap().starts_with("head male") && person.sliders["old"] > 0.5);
    assert!(["iron grey", "grey", "silver", "white", "ash brown"].contains(&&*person.hair_colour));
}

#[test]
fn nobody_with_dark_skin_has_brown_hair_of_the_same_shade() {
    let catalog = &Catalog::built_in().unwrap();
    let mut dark = 0;
    for seed in 0..400 {
        let person = Character::random(catalog, seed);
        let skin = oklab(catalog.skins.colour(&person.skin).unwrap());
        let hair = oklab(
            catalog
                .hair_colours
                .named(&person.hair_colour)
                .unwrap()
                .strands
                .rgb(0.7),
        );
        dark += usize::from(skin.x < 0.5);
        if skin.x < 0.5 && person.hair_colour.contains("brown") {
            assert!(
                skin.distance(hair) >= 0.1,
                "{}, {}",
                person.skin,
                person.hair_colour
            );
        }
    }
    assert!(dark > 30, "{dark}");
}

#[test]
fn strangers_wear_every_print_of_an_assorted_item() {
    let catalog = &with_rows(&[]).unwrap();
    let strangers = (0..2000).map(|index| Character::npc(catalog, 3, index));
    let is_in_tee = |stranger: &Character| {
        stranger
            .item_in(catalog, "upper body")
            .is_some_and(|item| item.name == "graphic_tee")
    };
    let prints = strangers
        .filter(is_in_tee)
        .filter_map(|stranger| Some(stranger.option(catalog, "upper body")?.to_owned()));
    let all = catalog.items.named("graphic_tee").unwrap().option_names();
    assert_eq!(
        BTreeSet::from_iter(prints),
        BTreeSet::from_iter(all.into_iter().map(String::from))
    );
}
