use super::*;
use crate::catalog::Slot;
use crate::catalog::tests::with_rows;

fn catalog() -> Catalog {
    Catalog::built_in().unwrap()
}

fn meshes(catalog: &Catalog, items: &[&str]) -> BTreeMap<String, String> {
    let mut character = Character::blank(catalog);
    items
        .iter()
        .for_each(|item| character.wear(catalog, item).unwrap());
    let worn = character.worn(catalog).into_iter();
    worn.filter_map(|worn| Some((worn.item.name.clone(), worn.mesh()?.to_owned())))
        .collect()
}

/// An item whose options are each `(mesh, sets, requires, excludes)`.
fn item(name: &str, slot: &str, options: &[[&str; 4]]) -> String {
    let option = |[mesh, flags @ ..]: &[&str; 4]| {
        let list = |(kind, flag)| {
            format!("<{kind}_Flags><{kind}_Flag><Flag>{flag}</Flag></{kind}_Flag></{kind}_Flags>")
        };
        let lists: String = ["Active", "Required", "Incompatible"]
            .iter()
            .zip(flags)
            .map(list)
            .collect();
        let mesh = format!("<Male_Mesh_Filename><Filename>{mesh}</Filename></Male_Mesh_Filename>");
        format!("<Wear_Option>{lists}<Mesh_Information>{mesh}</Mesh_Information></Wear_Option>")
    };
    let options: String = options.iter().map(option).collect();
    let fields =
        format!("<Name>{name}</Name><Slot>{slot}</Slot><Wear_Options>{options}</Wear_Options>");
    format!("<Customization_Item>{fields}</Customization_Item>")
}

#[test]
fn keys_that_name_one_target_add_up() {
    let set =
        "<Morph_Set><Name>Extra</Name><Morph_Infos><Morph_Info><Name>stoop</Name><Morph_Keys><Morph_Key>
        <Name>Height</Name><Full_Value>0</Full_Value><Neg_Value>1</Neg_Value><Morph_Scalar>.5</Morph_Scalar>
        </Morph_Key></Morph_Keys></Morph_Info></Morph_Infos></Morph_Set>";
    let catalog = with_rows(&[("player_creation.xtbl", set)]).unwrap();
    let mut character = Character::blank(&catalog);
    assert_eq!(character.weights(&catalog), BTreeMap::new());
    character.set_slider(&catalog, "HEIGHT", 1.0).unwrap();
    character.set_slider(&catalog, "stoop", 0.75).unwrap();
    assert_eq!(
        character.weights(&catalog),
        [("height".to_owned(), 0.75)].into()
    );
}

#[test]
fn a_preset_resets_every_slider_then_applies_its_grid_and_the_figure() {
    let catalog = catalog();
    let mut character = Character::npc(&catalog, 1, 1);
    let shoes = character.dye(&catalog, "shoes", 0).map(str::to_owned);
    character.apply_preset(
        &catalog,
        catalog.presets.find("male_asian").unwrap(),
        catalog.figures.named("skinny"),
    );
    let expected = [("asian", 1.0), ("body gender", 1.0), ("body skinny", 0.8)];
    assert_eq!(
        character.sliders,
        expected
            .map(|(name, value)| (name.to_owned(), value))
            .into()
    );
    assert!(character.head.is_none() && character.layer(&catalog, "eyes").is_some());
    assert_eq!(character.hair_colour(), "black");
    assert_eq!(character.dye(&catalog, "shoes", 0), shoes.as_deref());
}

#[test]
fn randomise_draws_the_face_in_table_order_and_leaves_the_body_alone() {
    let set = "<Morph_Set><Name>Crown</Name><Morph_Infos>
        <Morph_Info><Name>first</Name><Rand_Range>.3</Rand_Range></Morph_Info>
        <Morph_Info><Name>second</Name><Rand_Range>.1</Rand_Range></Morph_Info></Morph_Infos></Morph_Set>";
    let catalog = with_rows(&[("player_creation.xtbl", set)]).unwrap();
    let before = Character::new(&catalog);
    let mut after = before.clone();
    after.randomise(&catalog, 7);
    // From Python's MT19937.
    assert!((after.sliders["first"] - 0.245_785).abs() < 1e-6);
    assert!((after.sliders["second"] - 0.445_468).abs() < 1e-6);
    assert!(
        catalog
            .sliders_in("body")
            .all(|slider| after.slider(slider) == before.slider(slider))
    );

    let mut again = Character::new(&catalog);
    (0..=7).for_each(|seed| again.randomise(&catalog, seed));
    assert_eq!(again, after);
}

#[test]
fn every_hat_changes_how_every_hair_style_is_worn_in_either_order() {
    let catalog = catalog();
    for hair in catalog.items_in(Slot::HAIR).map(|item| item.name.as_str()) {
        assert_eq!(meshes(&catalog, &[hair])[hair], format!("{hair}.hair.ron"));
        for hat in catalog
            .items_in(Slot::HEADWEAR)
            .map(|item| item.name.as_str())
        {
            assert_eq!(
                meshes(&catalog, &[hair, hat])[hair],
                format!("{hair}.hair.ron#under_hat")
            );
            assert_eq!(
                meshes(&catalog, &[hat, hair]),
                meshes(&catalog, &[hair, hat])
            );
        }
    }
}

#[test]
fn a_chain_of_flags_settles_from_the_outside_in() {
    let items = item(
        "boots",
        "shoes",
        &[["tucked", "", "b", ""], ["plain", "", "", ""]],
    ) + &item(
        "belt",
        "lower body",
        &[["tight", "b", "a", ""], ["loose", "", "", ""]],
    ) + &item("crown", "headwear", &[["crown", "a", "", ""]]);
    let catalog = with_rows(&[("items.xtbl", &items)]).unwrap();
    assert_eq!(
        meshes(&catalog, &["boots", "belt", "crown"])["boots"],
        "tucked"
    );
    assert_eq!(meshes(&catalog, &["boots", "belt"])["boots"], "plain");
}

#[test]
fn a_circle_of_flags_leaves_the_rest_of_the_outfit_on() {
    let items = item("boots", "shoes", &[["boots", "a", "", "b"]])
        + &item("belt", "lower body", &[["belt", "b", "a", ""]]);
    let catalog = with_rows(&[("items.xtbl", &items)]).unwrap();
    let worn = meshes(&catalog, &["boots", "belt", "cap"]);
    assert!(
        worn.contains_key("cap") && !worn.contains_key("belt"),
        "{worn:?}"
    );
}

#[test]
fn cycling_visits_every_hat_and_comes_back_to_none() {
    let catalog = catalog();
    let start = Character::new(&catalog);
    let mut character = start.clone();
    for hat in catalog.items_in(Slot::HEADWEAR) {
        character.cycle(&catalog, Slot::HEADWEAR, 1);
        assert_eq!(
            character.item_in(&catalog, Slot::HEADWEAR).unwrap().name,
            hat.name
        );
    }
    let last = character.clone();
    character.cycle(&catalog, Slot::HEADWEAR, 1);
    assert_eq!(character, start);
    character.cycle(&catalog, Slot::HEADWEAR, -1);
    assert_eq!(character, last);
}

#[test]
fn underwear_stays_on_and_follows_the_sex_slider() {
    let catalog = with_rows(&[(
        "items.xtbl",
        &item("ghost", "underwear", &[["ghost.ron", "", "", ""]]),
    )])
    .unwrap();
    let mut character = Character::preset(&catalog, "male_white", None).unwrap();
    catalog
        .slots
        .names()
        .for_each(|slot| character.take_off(&catalog, slot));
    character.wear(&catalog, "ghost").unwrap();
    let worn = |character: &Character| {
        character
            .worn(&catalog)
            .iter()
            .map(|worn| &*worn.item.name)
            .collect::<Vec<_>>()
    };
    assert_eq!(worn(&character), ["briefs"]);
    character.set_slider(&catalog, "body gender", 0.2).unwrap();
    assert_eq!(worn(&character), ["briefs", "sports_bra"]);
}

#[test]
fn a_look_lists_what_shows_innermost_first_in_linear_colour() {
    let ink =
        "<Color_Entry><Name>ink</Name><Color><R>0</R><G>128</G><B>255</B></Color></Color_Entry>";
    let ghost = item("ghost", "shoes", &[["ghost.garment.ron", "", "", ""]]);
    let catalog = with_rows(&[("character_color_pool.xtbl", ink), ("items.xtbl", &ghost)]).unwrap();
    let mut character = Character::blank(&catalog);
    ["jeans", "ghost"]
        .iter()
        .for_each(|name| character.wear(&catalog, name).unwrap());
    character.set_dye(&catalog, "lower body", 0, "ink").unwrap();
    // The jeans obscure the briefs, and the shoes have no shape file.
    let [bra, jeans] = &character.look(&catalog).worn[..] else {
        panic!("expected two shapes")
    };
    assert_eq!(
        [&bra.mesh, &jeans.mesh],
        ["sports_bra.garment.ron", "jeans.garment.ron"]
    );
    assert!(jeans.dyes[0].abs_diff_eq(glam::Vec3::new(0.0, 0.21586, 1.0), 1e-4));
}
