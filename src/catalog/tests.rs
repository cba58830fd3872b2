use super::*;

/// The built-in content under one more table, whose rows start on line 2.
pub(crate) fn with_rows(tables: &[(&str, &str)]) -> Result<Catalog, ContentError> {
    let mut files = Files::built_in()?;
    for (name, rows) in tables {
        files.add(name, format!("mod/{name}"), format!("<root><Table>\n{rows}</Table></root>").into());
    }
    Catalog::load(files)
}

fn refusal(table: &str, rows: &str) -> String {
    with_rows(&[(table, rows)]).unwrap_err().to_string()
}

fn dye(name: &str, red: &str) -> String {
    format!("<Color_Entry><Name>{name}</Name><Color><R>{red}</R><G>0</G><B>0</B></Color></Color_Entry>")
}

#[test]
fn two_mods_add_to_one_table_and_replace_rows_in_place() {
    let built_in = Catalog::built_in().unwrap();
    let first = dye("ink", "0") + &dye("CREAM", "255");
    let catalog = with_rows(&[
        ("character_color_pool.xtbl", &first),
        ("dlc_character_color_pool.xtbl", &dye("blood", "255")),
    ])
    .unwrap();
    assert_eq!(catalog.dyes.names().skip(built_in.dyes.len()).collect::<Vec<_>>(), ["ink", "blood"]);
    assert_eq!(catalog.dyes.position("cream"), built_in.dyes.position("cream"));
    assert_eq!(catalog.dyes.named("cream").unwrap().colour, glam::Vec3::X);
}

#[test]
fn a_table_of_any_name_is_known_by_its_rows_unless_they_are_ambiguous() {
    let slot = "<slot><NAME>Tail</NAME><render_order>.5</render_order></slot>";
    let catalog = with_rows(&[("mine.xtbl", slot), ("colours.xtbl", &dye("ink", "0"))]).unwrap();
    assert!(catalog.slots.named("tail").is_some() && catalog.dyes.named("ink").is_none());
    assert_eq!(catalog.warnings[0].to_string(), "mod/colours.xtbl: not a table that Flaneur uses");
}

#[test]
fn a_bad_number_is_reported_with_its_file_line_and_row() {
    let cause = |red| refusal("character_color_pool.xtbl", &dye("ink", red));
    assert_eq!(
        cause("NaN"),
        r#"mod/character_color_pool.xtbl:2: dye "ink": <R> is "NaN", not a number from 0 to 255"#
    );
    assert!(cause("1e30").ends_with("not a number from 0 to 255"));
    assert!(cause("0,5").ends_with("write a decimal point, not a comma"));
    assert!(cause("").ends_with("<Color> needs a <R>"));
}

#[test]
fn a_misspelt_field_is_never_a_silent_default() {
    let cause = |inside: &str| {
        let row = format!("<Morph_Set><Name>Tail</Name><Morph_Infos>{inside}</Morph_Infos></Morph_Set>");
        refusal("player_creation.xtbl", &row)
    };
    let slider = "<Morph_Info><Name>curl</Name>\n<Intial_Value>0</Intial_Value></Morph_Info>";
    assert!(
        cause(slider).ends_with(
            r#":3: slider set "Tail": unknown field <Intial_Value>; did you mean <Initial_Value>?"#
        )
    );
    assert!(cause("<Morph_Inof/>").ends_with("did you mean <Morph_Info>?"));
    assert!(refusal("player_creation.xtbl", "<Morph_Sat/>").ends_with("are <Morph_Set>, not <Morph_Sat>"));
}

#[test]
fn missing_names_are_warnings_and_many_of_a_kind_are_summarised() {
    let warnings = |slots: &[&str]| {
        let item =
            |slot| format!("<Customization_Item><Name>{slot}</Name><Slot>{slot}</Slot></Customization_Item>");
        let catalog = with_rows(&[("items.xtbl", &slots.iter().map(item).collect::<String>())]).unwrap();
        let own = catalog.warnings.into_iter().filter(|warning| warning.file == "mod/items.xtbl");
        own.map(|warning| warning.cause).collect::<Vec<_>>()
    };
    assert_eq!(
        warnings(&["shoos"]),
        [r#"item "shoos" cannot be worn: unknown slot "shoos"; did you mean "shoes"?"#]
    );
    let many = warnings(&["t", "u", "v", "w", "x", "y", "z"]);
    assert_eq!(many[4..], [r#"item "x" cannot be worn: unknown slot "x" (and 2 more like it)"#]);
}

#[test]
fn a_skin_is_an_offset_from_the_base() {
    let catalog = Catalog::built_in().unwrap();
    let [hue, saturation, brightness] = catalog.population.base_skin;
    let (hue, saturation, brightness) = (120.0 - hue, 1.0 - saturation, 0.5 - brightness);
    let row = format!(
        "<Entry><Name>moss</Name><Hue>{hue}</Hue><Saturation>{saturation}</Saturation>\
         <Brightness>{brightness}</Brightness></Entry>"
    );
    let colour = with_rows(&[("skins.xtbl", &row)]).unwrap().skins.named("moss").unwrap().colour;
    assert!(colour.abs_diff_eq(glam::Vec3::Y * 0.21404, 1e-4), "{colour}");
}

#[test]
fn every_name_in_the_built_in_content_points_at_something() {
    assert_eq!(Catalog::built_in().unwrap().warnings, []);
}
