use std::collections::{BTreeSet, HashSet};

use super::*;
use crate::catalog::tests::with_rows;

const NPC: &str = "<Character><Name>pin</Name><Character>pin</Character><Color_Palette>pin</Color_Palette>
    <Filters><Gender>Male</Gender></Filters></Character>";

fn palette() -> String {
    let level = |level: &str, nodes: &[String]| {
        let nodes: String =
            nodes.iter().map(|node| format!("<{level}_Color>{node}</{level}_Color>")).collect();
        format!("<{level}_Colors>{nodes}</{level}_Colors>")
    };
    let secondary = |dyes: &&str| {
        let dyes: Vec<_> = dyes.split(' ').map(str::to_owned).collect();
        dyes[0].clone() + &level("Tertiary", &dyes[1..])
    };
    let primary = |dye: &str, under: &[&str]| {
        dye.to_owned() + &level("Secondary", &under.iter().map(secondary).collect::<Vec<_>>())
    };
    let primaries = [
        primary("red", &["navy tan brown black", "grey white"]),
        primary("teal", &["khaki cream olive"]),
        primary("plum", &["denim rose mint", "stone sky sage"]),
    ];
    format!("<Palette><Name>pin</Name>{}</Palette>", level("Primary", &primaries))
}

fn definition() -> String {
    let head = |name: &str, tints: &[&str]| {
        let ball = |tint| format!("<Shader_Ball_Texture><Filename>{tint}</Filename></Shader_Ball_Texture>");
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
    let (npc, definition) = (catalog.npcs.find("pin").unwrap(), catalog.definitions.find("pin").unwrap());
    for (seed, dyes, items, head, tint, height) in [
        (1, "teal khaki cream", "trainers", "two", "teal", 0.327),
        (2, "red grey white", "beanie trainers", "one", "black", 0.381),
        (3, "teal khaki olive", "trainers", "one", "ginger", 0.765),
        (5, "plum denim mint", "trainers", "one", "ginger", 0.506),
        (8, "red navy tan", "cap trainers", "two", "plum", 0.470),
        (21, "red grey white", "beanie bob trainers", "one", "ginger", 0.336),
    ] {
        let person = Character::spawn_as(&catalog, npc, definition, &mut Table::new(seed));
        assert_eq!(person.outfit["trainers"].join(" "), dyes);
        assert_eq!(person.outfit.keys().cloned().collect::<Vec<_>>().join(" "), items);
        assert_eq!((person.head.as_deref(), person.hair_colour()), (Some(head), tint));
        assert_eq!(person.sliders["height"], height);
    }
}

fn crowd(catalog: &Catalog) -> Vec<Character> {
    (0..1000).map(|index| Character::npc(catalog, 0, index)).collect()
}

#[test]
fn a_crowd_has_no_clones_and_shows_every_skin_and_item() {
    let catalog = Catalog::built_in().unwrap();
    let crowd = crowd(&catalog);
    assert_eq!(crowd.iter().map(Character::to_ron).collect::<HashSet<_>>().len(), crowd.len());
    assert_eq!(crowd.iter().map(Character::skin).collect::<BTreeSet<_>>().len(), catalog.skins.len());
    let items = crowd.iter().flat_map(|person| person.worn(&catalog)).map(|worn| &worn.item.name);
    assert_eq!(items.collect::<BTreeSet<_>>().len(), catalog.items.len());
}

#[test]
fn every_stranger_is_dressed_in_more_than_one_colour_and_has_a_plausible_body() {
    let catalog = Catalog::built_in().unwrap();
    for person in crowd(&catalog) {
        let dye = |slot| person.dye(&catalog, slot, 0).unwrap();
        assert!(dye("upper body") != dye("lower body") || dye("lower body") != dye("shoes"), "{person:?}");
        assert!(person.item_in(&catalog, "head hair").is_some());
        let has = |slider: &str| person.sliders.contains_key(slider);
        assert!(!(has("body fat") && has("body skinny")));
        assert!(person.layer(&catalog, "facial hair").is_none() || person.sex(&catalog) == Sex::Male);
    }
}

/// Among adults of one sex in the ANSUR II survey, stature has a standard deviation of 3.9%.
#[test]
fn stature_spreads_like_that_of_real_adults() {
    let catalog = Catalog::built_in().unwrap();
    let slider = catalog.sliders.find("height").unwrap();
    let deviation = |person: &Character| (person.slider(slider) - 0.5) * 2.0 * catalog.population.height_span;
    let spread =
        (crowd(&catalog).iter().map(|person| deviation(person).powi(2)).sum::<f32>() / 1000.0).sqrt();
    assert!((0.035..0.043).contains(&spread), "{spread}");
}
