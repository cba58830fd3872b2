use crate::catalog::Catalog;
use crate::catalog::tests::with_rows;
use crate::character::{Character, WornShape};

fn dressed(catalog: &Catalog, items: &[&str]) -> Character {
    let mut character = Character::blank(catalog);
    items
        .iter()
        .for_each(|item| character.dress(catalog, item).unwrap());
    character
}

fn shapes(catalog: &Catalog, items: &[&str]) -> Vec<WornShape> {
    dressed(catalog, items).look(catalog).worn
}

fn has_vid(shapes: &[WornShape], item: &str, vid: &str) -> bool {
    shapes
        .iter()
        .find(|shape| shape.item == item)
        .unwrap()
        .vids
        .iter()
        .any(|own| own == vid)
}

#[test]
fn options_layers_and_vids_are_the_same_in_any_order_of_dressing() {
    let catalog = Catalog::built_in().unwrap();
    let mut items = [
        "shirt:sleeves rolled",
        "jeans",
        "tall_boots",
        "blazer:closed",
    ];
    let first = shapes(&catalog, &items);
    // The shirt is tucked into the jeans, and they into the boots.
    assert!(
        first
            .iter()
            .map(|shape| &shape.item)
            .eq(["shirt", "jeans", "tall_boots", "blazer"])
    );
    assert!(has_vid(&first, "shirt", "rolled") && has_vid(&first, "jeans", "in_boots"));
    assert!(!has_vid(&first, "shirt", "spread") && !has_vid(&first, "blazer", "open"));
    for turn in 0..8 {
        items.rotate_left(1);
        items.swap(0, turn % 4);
        assert_eq!(shapes(&catalog, &items), first);
    }
    let alone = shapes(&catalog, &["shirt:tucked"]);
    assert!(has_vid(&alone, "shirt", "spread") && !has_vid(&alone, "shirt", "tucked"));
}

#[test]
fn a_raised_hood_is_worn_on_the_head_and_comes_down_for_a_hat() {
    let catalog = Catalog::built_in().unwrap();
    let up = shapes(&catalog, &["hoodie:hood up"]);
    let hatted = shapes(&catalog, &["hoodie:hood up", "cap"]);
    let is_raised = |shapes: &[WornShape]| shapes.iter().any(|shape| shape.mesh == "hood.hat.ron");
    assert!(is_raised(&up) && !has_vid(&up, "hoodie", "hood"));
    assert!(!is_raised(&hatted) && has_vid(&hatted, "hoodie", "hood"));
}

#[test]
fn choices_survive_a_share_code_and_unknown_ones_are_refused() {
    let catalog = Catalog::built_in().unwrap();
    let mut character = dressed(&catalog, &["SHIRT:Untucked=white,,red@Gingham"]);
    assert_eq!(
        Character::from_code(&catalog, &character.code()).unwrap(),
        character
    );
    assert_eq!(character.option(&catalog, "upper body"), Some("untucked"));
    assert_eq!(character.pattern(&catalog, "upper body"), Some("gingham"));
    assert_eq!(character.dye(&catalog, "upper body", 2), Some("red"));
    for (item, near) in [
        ("shirt:untuked", "\"untucked\""),
        ("shirt@gingam", "\"gingham\""),
        ("jeans@tartan", "no pattern"),
    ] {
        assert!(
            character
                .dress(&catalog, item)
                .unwrap_err()
                .to_string()
                .contains(near),
            "{item}"
        );
    }
}

#[test]
fn impossible_flags_and_unknown_slots_are_warnings_that_name_the_item() {
    let item = |name: &str, slot: &str, sets: &str, requires: &str| {
        format!(
            "<Customization_Item><Name>{name}</Name><Slot>{slot}</Slot><Wear_Options><Wear_Option>\
             <Active_Flags><Active_Flag><Flag>{sets}</Flag></Active_Flag></Active_Flags>\
             <Required_Flags><Required_Flag><Flag>{requires}</Flag></Required_Flag></Required_Flags>\
             <Mesh_Information><Male_Mesh_Filename><Filename>tie.garment.ron</Filename></Male_Mesh_Filename>\
             </Mesh_Information></Wear_Option></Wear_Options></Customization_Item>"
        )
    };
    let rows = [
        item("hen", "neck", "a", "b"),
        item("egg", "bag", "b", "a"),
        item("odd", "wrist", "", "c"),
        item("fin", "tail", "", ""),
    ];
    let flags = ["a", "b", "c"]
        .map(|flag| format!("<Flag><Name>{flag}</Name></Flag>"))
        .concat();
    let catalog = with_rows(&[("items.xtbl", &rows.concat()), ("flags.xtbl", &flags)]).unwrap();
    for (item, cause) in [
        ("hen", "circle"),
        ("egg", "circle"),
        ("odd", "no item"),
        ("fin", "unknown slot \"tail\""),
    ] {
        let mut warnings = catalog.warnings.iter().map(ToString::to_string);
        let start = format!("mod/items.xtbl:2: item \"{item}\"");
        assert!(
            warnings.any(|warning| warning.starts_with(&start) && warning.contains(cause)),
            "{item}"
        );
    }
    let worn = shapes(&catalog, &["hen", "egg", "odd", "t_shirt", "jeans"]);
    assert!(
        worn.iter()
            .map(|shape| &shape.item)
            .eq(["jeans", "t_shirt"])
    );
}

#[test]
fn a_ring_of_incompatible_flags_names_its_items_and_the_rest_stays_on() {
    let item = |(name, slot, beaten_by): (&str, &str, &str)| {
        format!(
            "<Customization_Item><Name>{name}</Name><Slot>{slot}</Slot><Wear_Options><Wear_Option>
             <Active_Flags><Active_Flag><Flag>{name}</Flag></Active_Flag></Active_Flags>
             <Incompatible_Flags><Incompatible_Flag><Flag>{beaten_by}</Flag></Incompatible_Flag></Incompatible_Flags>
             <Mesh_Information><Male_Mesh_Filename><Filename>pearls.garment.ron</Filename></Male_Mesh_Filename>
             </Mesh_Information></Wear_Option></Wear_Options></Customization_Item>"
        )
    };
    let ring = [
        ("rock", "neck", "paper"),
        ("paper", "bag", "scissors"),
        ("scissors", "wrist", "rock"),
    ];
    let flags = ring
        .map(|(flag, ..)| format!("<Flag><Name>{flag}</Name></Flag>"))
        .concat();
    let catalog = with_rows(&[
        ("items.xtbl", &ring.map(item).concat()),
        ("flags.xtbl", &flags),
    ])
    .unwrap();
    assert_eq!(
        catalog
            .warnings
            .iter()
            .filter(|warning| warning.cause.contains("form a circle"))
            .count(),
        3
    );
    let worn = shapes(&catalog, &["rock", "paper", "scissors", "t_shirt"]);
    assert!(worn.iter().any(|shape| shape.item == "t_shirt"));
}
