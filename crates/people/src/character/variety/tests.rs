//! The counts against brute force, on a catalog small enough to go through.

use std::collections::BTreeSet;

use super::*;
use crate::catalog::Files;
use crate::character::Character;

fn each<const N: usize>(rows: [&str; N], row: impl Fn(&str) -> String) -> String {
    rows.map(row).concat()
}

fn tiny() -> Catalog {
    let colour = |name: &str| {
        format!(
            "<Color_Entry><Name>{name}</Name><Color><R>1</R><G>1</G><B>1</B></Color></Color_Entry>"
        )
    };
    let item = |name: &str, slot: &str, dyes: usize, options: &[&str], more: &str| {
        let mesh = "<Mesh_Information><Male_Mesh_Filename><Filename>cap.hat.ron</Filename></Male_Mesh_Filename></Mesh_Information>";
        let options: String = options
            .iter()
            .map(|name| format!("<Wear_Option><Name>{name}</Name>{mesh}</Wear_Option>"))
            .collect();
        let dyes = "<Default_Color><Clothing_Color>a</Clothing_Color></Default_Color>".repeat(dyes);
        format!(
            "<Customization_Item><Name>{name}</Name><Slot>{slot}</Slot>{more}<Default_Colors_Grid>{dyes}</Default_Colors_Grid>\
             <Wear_Options>{options}</Wear_Options></Customization_Item>"
        )
    };
    let items = item("shirt", "top", 2, &["in", "out", "out"], "")
        + &item(
            "vest",
            "top",
            0,
            &["on"],
            "<Flags><Flag>patterned</Flag></Flags>",
        )
        + &item("cap", "hat", 1, &["on"], "");
    let palette = "<Palette><Name>p</Name><Primary_Colors>
        <Primary_Color>a<Secondary_Colors><Secondary_Color>a</Secondary_Color><Secondary_Color>b</Secondary_Color></Secondary_Colors></Primary_Color>
        <Primary_Color>b<Secondary_Colors><Secondary_Color>a</Secondary_Color></Secondary_Colors></Primary_Color>
        </Primary_Colors></Palette>";
    let definition = "<Character><Name>d</Name><Props>
        <Prop><Chance>100</Chance><Items>
          <Item><Name>shirt</Name><Chance>50</Chance><Dyes>primary, b</Dyes></Item>
          <Item><Name>vest</Name><Chance>50</Chance><Dyes>primary</Dyes></Item>
          <Item><Name>cap</Name><Chance>9</Chance></Item></Items></Prop>
        <Prop><Chance>60</Chance><Dyes>secondary</Dyes><Items><Item><Name>cap</Name><Chance>80</Chance></Item></Items></Prop></Props>
        <Heads><Head><Name>one</Name></Head><Head><Name>two</Name></Head><Head><Name>two</Name></Head></Heads></Character>";
    let sliders = "<Morph_Set><Name>s</Name><Morph_Infos>
        <Morph_Info><Name>even</Name><Step_Rate>0.25</Step_Rate></Morph_Info>
        <Morph_Info><Name>odd</Name><Initial_Value>0.2</Initial_Value><Step_Rate>0.3</Step_Rate></Morph_Info></Morph_Infos></Morph_Set>";
    let tables = [
        ("character_color_pool.xtbl", each(["a", "b"], colour)),
        ("eye_color_pool.xtbl", each(["grey", "green"], colour)),
        ("makeup_color_pool.xtbl", each(["red", "pink"], colour)),
        (
            "customization_slots.xtbl",
            each(["top", "hat"], |name| {
                format!("<Slot><Name>{name}</Name><Render_Order>1</Render_Order></Slot>")
            }),
        ),
        ("customization_items.xtbl", items),
        (
            "customization_layer_slots.xtbl",
            "<Layer_Slot><Name>lips</Name><Page>Skin</Page><Colors>red, pink</Colors></Layer_Slot>".into(),
        ),
        (
            "customization_compositing.xtbl",
            each(["matte</Name><Color>red</Color>", "gloss</Name>"], |it| {
                format!("<Composite_Layer><Name>{it}<Slot>lips</Slot></Composite_Layer>")
            }),
        ),
        ("npc_color_palette.xtbl", palette.into()),
        ("character_definitions.xtbl", definition.into()),
        (
            "character.xtbl",
            "<Character><Name>n</Name><Character>d</Character><Color_Palette>p</Color_Palette></Character>"
                .into(),
        ),
        ("player_creation.xtbl", sliders.into()),
    ];
    let built_in = Files::built_in().unwrap();
    let mut files = Files::default();
    for name in built_in
        .names_ending("")
        .filter(|name| !name.ends_with(".xtbl"))
    {
        files.add(name, name.into(), built_in.bytes(name).unwrap().into());
    }
    for (name, rows) in tables {
        files.add(
            name,
            name.into(),
            format!("<root><Table>{rows}</Table></root>").into(),
        );
    }
    Catalog::load(files).unwrap()
}

/// Everyone whom one setter makes of `person`.
fn neighbours(catalog: &Catalog, person: &Character) -> Vec<Character> {
    let mut all = Vec::new();
    let mut add = |change: &dyn Fn(&mut Character) -> Option<()>| {
        let mut changed = person.clone();
        all.extend(change(&mut changed).map(|()| changed));
    };
    catalog
        .eye_colours
        .names()
        .for_each(|name| add(&|it| it.set_eyes(catalog, name).ok()));
    catalog
        .items
        .names()
        .for_each(|name| add(&|it| it.wear(catalog, name).ok()));
    for layer in catalog.layers.names() {
        [None, Some("red"), Some("pink")]
            .into_iter()
            .for_each(|colour| add(&|it| it.set_coloured_layer(catalog, layer, colour).ok()));
    }
    for slot in catalog.slots.names() {
        ["in", "out"]
            .into_iter()
            .for_each(|name| add(&|it| it.set_option(catalog, slot, name).ok()));
        catalog
            .patterns
            .names()
            .for_each(|name| add(&|it| it.set_pattern(catalog, slot, name).ok()));
        [0, 1]
            .into_iter()
            .for_each(|channel| add(&|it| it.set_dye(catalog, slot, channel, "b").ok()));
    }
    all
}

#[test]
fn the_creator_s_count_is_how_many_people_the_setters_reach() {
    let catalog = tiny();
    let mut seen = BTreeSet::new();
    let mut unvisited = vec![Character::new(&catalog)];
    while let Some(person) = unvisited.pop() {
        let lips = (
            person.layers.keys().cloned().collect::<Vec<_>>(),
            person.layer_colour(&catalog, "lips").map(String::from),
        );
        if seen.insert((
            lips,
            person.eyes.clone(),
            person.outfit.clone(),
            person.options.clone(),
            person.patterns.clone(),
        )) {
            unvisited.extend(neighbours(&catalog, &person));
        }
    }
    let variety = Variety::of(&catalog);
    assert_eq!(
        10_f64.powf(variety.without_sliders).round(),
        seen.len() as f64
    );
    // The stops are 0, ¼, ½, ¾ and 1; and 0, 0.2, 0.5, 0.8 and 1.
    assert_eq!(
        10_f64.powf(variety.with_sliders).round(),
        25.0 * seen.len() as f64
    );
}

#[test]
fn a_definition_s_count_is_how_many_looks_its_strangers_have() {
    let catalog = tiny();
    let look = |index| {
        let Character {
            head,
            hair_colour,
            outfit,
            ..
        } = Character::npc(&catalog, 1, index);
        (head, hair_colour, outfit)
    };
    let seen: BTreeSet<_> = (0..1000).map(look).collect();
    // With a cap, the shirt has 3 colourings and the vest 2; without, 2 and 1. There are two heads.
    assert_eq!(seen.len(), 16);
    assert_eq!(
        10_f64
            .powf(Variety::of(&catalog).definitions[0].log10)
            .round(),
        16.0
    );
}

#[test]
fn numbers_are_written_in_full_until_they_are_millions() {
    assert_eq!(Count::written(1_260_f64.log10()), ("1,260".into(), None));
    assert_eq!(
        Count::written(208.0 + 9.97_f64.log10()),
        ("9.9 × 10".into(), Some("208".into()))
    );
}
