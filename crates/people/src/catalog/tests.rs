use super::*;

/// The built-in content under one more table, whose rows start on line 2.
pub(crate) fn with_rows(tables: &[(&str, &str)]) -> Result<Catalog, ContentError> {
    let mut files = Files::built_in()?;
    for (name, rows) in tables {
        files.add(
            name,
            format!("mod/{name}"),
            format!("<root><Table>\n{rows}</Table></root>").into(),
        );
    }
    Catalog::load(files)
}

fn refusal(table: &str, rows: &str) -> String {
    with_rows(&[(table, rows)]).unwrap_err().to_string()
}

fn dye(name: &str, red: &str) -> String {
    format!(
        "<Color_Entry><Name>{name}</Name><Color><R>{red}</R><G>0</G><B>0</B></Color></Color_Entry>"
    )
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
    assert_eq!(
        catalog
            .dyes
            .names()
            .skip(built_in.dyes.len())
            .collect::<Vec<_>>(),
        ["ink", "blood"]
    );
    assert_eq!(
        catalog.dyes.position("cream"),
        built_in.dyes.position("cream")
    );
    assert_eq!(catalog.dyes.named("cream").unwrap().colour, glam::Vec3::X);
}

#[test]
fn a_table_of_any_name_is_known_by_its_rows_unless_they_are_ambiguous() {
    let slot = "<slot><NAME>Tail</NAME><render_order>.5</render_order></slot>";
    let catalog = with_rows(&[("mine.xtbl", slot), ("colours.xtbl", &dye("ink", "0"))]).unwrap();
    assert!(catalog.slots.named("tail").is_some() && catalog.dyes.named("ink").is_none());
    assert_eq!(
        catalog.warnings[0].to_string(),
        "mod/colours.xtbl: not a table that Flaneur uses"
    );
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
        let row =
            format!("<Morph_Set><Name>Tail</Name><Morph_Infos>{inside}</Morph_Infos></Morph_Set>");
        refusal("player_creation.xtbl", &row)
    };
    let slider = "<Morph_Info><Name>curl</Name>\n<Intial_Value>0</Intial_Value></Morph_Info>";
    assert!(cause(slider).ends_with(
        r#":3: slider set "Tail": unknown field <Intial_Value>; did you mean <Initial_Value>?"#
    ));
    assert!(cause("<Morph_Inof/>").ends_with("did you mean <Morph_Info>?"));
    assert!(
        refusal("player_creation.xtbl", "<Morph_Sat/>")
            .ends_with("are <Morph_Set>, not <Morph_Sat>")
    );
}

#[test]
fn missing_names_are_warnings_and_many_of_a_kind_are_summarised() {
    let warnings = |slots: &[&str]| {
        let item = |slot| {
            format!(
                "<Customization_Item><Name>{slot}</Name><Slot>{slot}</Slot></Customization_Item>"
            )
        };
        let catalog =
            with_rows(&[("items.xtbl", &slots.iter().map(item).collect::<String>())]).unwrap();
        let own = catalog
            .warnings
            .into_iter()
            .filter(|warning| warning.file == "mod/items.xtbl");
        own.map(|warning| warning.cause).collect::<Vec<_>>()
    };
    assert_eq!(
        warnings(&["shoos"]),
        [r#"item "shoos" cannot be worn: unknown slot "shoos"; did you mean "shoes"?"#]
    );
    let many = warnings(&["t", "u", "v", "w", "x", "y", "z"]);
    assert_eq!(
        many[4..],
        [r#"item "x" cannot be worn: unknown slot "x" (and 2 more like it)"#]
    );
}

#[test]
fn a_skin_is_an_offset_from_the_base() {
    let catalog = Catalog::built_in().unwrap();
    let [hue, saturation, brightness] = catalog.population.base_skin;
    let hue = 120.0 - hue;
    let saturation = 1.0 - saturation;
    let brightness = 0.5 - brightness;
    let row = format!(
        "<Entry><Name>moss</Name><Hue>{hue}</Hue><Saturation>{saturation}</Saturation>\
         <Brightness>{brightness}</Brightness></Entry>"
    );
    let colour = with_rows(&[("skins.xtbl", &row)])
        .unwrap()
        .skins
        .named("moss")
        .unwrap()
        .colour;
    assert!(
        colour.abs_diff_eq(glam::Vec3::Y * 0.21404, 1e-4),
        "{colour}"
    );
}

#[test]
fn every_name_in_the_built_in_content_points_at_something() {
    assert_eq!(Catalog::built_in().unwrap().warnings, []);
}

/// The built-in content under one mod of these files.
fn with_mod(files: &[(&str, &[u8])]) -> Result<Catalog, ContentError> {
    let files = files
        .iter()
        .map(|&(name, bytes)| (name.to_owned(), bytes.to_vec()));
    Catalog::load(Files::built_in()?.with_files(files))
}

fn table(rows: &str) -> Vec<u8> {
    format!("<root><Table>\n{rows}</Table></root>").into()
}

#[test]
fn a_table_that_is_about_something_else_is_only_a_warning() {
    let cue = "<Name>doorbell</Name><Cooldown>3</Cooldown>";
    let mut foreign = ["Entry", "Preset", "Slot", "Normals", "Fashion"]
        .map(|tag| {
            (
                format!("{tag}_cues.xtbl"),
                table(&format!("<{tag}>{cue}</{tag}>")),
            )
        })
        .to_vec();
    foreign.extend([
        (
            "main_character.xtbl".into(),
            table(&format!("<Voice>{cue}</Voice>")),
        ),
        (
            "states.xtbl".into(),
            b"<root><state_machine><name>hop</name></state_machine></root>".into(),
        ),
        (
            "ill_formed.xtbl".into(),
            table(&format!("<Voice>{cue}</Vice>")),
        ),
    ]);
    let files: Vec<_> = foreign
        .iter()
        .map(|(name, bytes)| (&**name, &**bytes))
        .collect();
    let warnings = with_mod(&files).unwrap().warnings;
    assert_eq!(warnings.len(), files.len());
    assert!(
        warnings
            .iter()
            .all(|warning| warning.cause.starts_with("not a table that Flaneur uses"))
    );
}

#[test]
fn a_faulty_table_of_flaneur_s_own_is_an_error_whatever_its_name() {
    for (bytes, cause) in [
        (
            table("<Entry><Name>moss</Name><Hue>1</Hue></Entry>"),
            "needs a <Saturation>",
        ),
        (
            table("<Customization_Item><Name>a</Nme></Customization_Item>"),
            "does not close",
        ),
        (
            b"<root><Customization_Item><Name>a</Name></Customization_Item></root>".into(),
            "no <Table>",
        ),
        (b"<root><Table><Customiz".into(), "mine.xtbl:1:"),
        (b"name,value".into(), "should start with <root>"),
    ] {
        let error = with_mod(&[("mine.xtbl", &bytes)]).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn one_name_defined_differently_twice_in_a_mod_is_a_warning_that_says_which_is_used() {
    let [black, red] = ["0", "255"].map(|red| table(&dye("cream", red)));
    let catalog = with_mod(&[
        ("a_character_color_pool.xtbl", &black),
        ("b_character_color_pool.xtbl", &red),
        (
            "c_character_color_pool.xtbl",
            &table(&format!(
                "\n{}",
                dye("cream", "255").replace("Name", "NAME")
            )),
        ),
        (
            "a.fabrics.ron",
            br#"{"jersey": (gloss: 1), "mine": (gloss: 1), "same": (gloss: 1)}"#,
        ),
        (
            "z.fabrics.ron",
            br#"{"twill": (gloss: 1), "mine": (gloss: 0), "same": ( gloss:1 )}"#,
        ),
    ])
    .unwrap();
    let warnings: Vec<String> = catalog
        .warnings
        .iter()
        .map(ContentError::to_string)
        .collect();
    let expected = [
        r#"a_character_color_pool.xtbl:2: dye "cream" is defined differently in b_character_color_pool.xtbl:2"#,
        r#"a.fabrics.ron: fabric "jersey" is defined differently in cloth.fabrics.ron"#,
        r#"a.fabrics.ron: fabric "mine" is defined differently in z.fabrics.ron"#,
    ];
    assert_eq!(
        warnings,
        expected.map(|start| format!("{start}, and that is the one used"))
    );
}

/// `count` definitions, each with one trait and based on the next; the last is based on `end`.
fn chain_of_definitions(count: usize, end: &str) -> Result<Catalog, ContentError> {
    let row = |index: usize| {
        let base = if index + 1 == count {
            end.into()
        } else {
            format!("d{}", index + 1)
        };
        let traits = "<Traits><Trait><Name>body fat</Name></Trait></Traits>";
        format!("<Character><Name>d{index}</Name><Based_On>{base}</Based_On>{traits}</Character>\n")
    };
    with_mod(&[(
        "x_character_definitions.xtbl",
        &table(&(0..count).map(row).collect::<String>()),
    )])
}

#[test]
fn a_circle_of_bases_is_refused_and_a_long_chain_is_followed_within_the_budget() {
    let refusal = |count, end| chain_of_definitions(count, end).unwrap_err().to_string();
    let start = r#"x_character_definitions.xtbl:2: NPC definition "d0": <Based_On> goes round in a circle: "#;
    assert_eq!(
        refusal(1, "D0"),
        format!(r#"{start}"d0", and back to "d0""#)
    );
    assert_eq!(
        refusal(1000, "d0"),
        format!(r#"{start}"d0", "d1", "d2", "d3", 996 more, and back to "d0""#)
    );
    assert_eq!(
        chain_of_definitions(300, "")
            .unwrap()
            .definitions
            .named("d0")
            .unwrap()
            .traits
            .len(),
        300
    );
    assert!(refusal(2000, "").contains("over the budget"));
}

#[test]
fn pictures_over_the_budget_are_refused_before_any_is_decoded() {
    // Only the header is sound, so an attempt to decode one gives another error.
    let mut png = Vec::new();
    let mut sink = std::io::Cursor::new(&mut png);
    image::GrayImage::new(4096, 1)
        .write_to(&mut sink, image::ImageFormat::Png)
        .unwrap();
    png[20..24].copy_from_slice(&4096_u32.to_be_bytes());
    let mut checksum = flate2::Crc::new();
    checksum.update(&png[12..29]);
    png[29..33].copy_from_slice(&checksum.sum().to_be_bytes());

    let garment = r#"(fabric: "jersey", lift: 3, panels: [("trunk", [EACH])])"#;
    let layer = r#"(chain: "arm", picture: "FILE", layer: Fat, dial: "mine", range: (0, 1))"#;
    for (file, whole, each) in [
        (
            "a.garment.ron",
            garment,
            r#"Picture(file: "FILE", dyed: false)"#,
        ),
        ("a.layers.ron", "(layers: [EACH])", layer),
        (
            "a.patterns.ron",
            "[EACH]",
            r#"(name: "FILE", display_name: "", size: 9, picture: "FILE")"#,
        ),
    ] {
        for (count, cause) in [
            (7, "not a readable PNG"),
            (9, "pixels, which is over the budget of 134,217,728"),
        ] {
            let names: Vec<String> = (0..count).map(|index| format!("p{index}.png")).collect();
            let uses: Vec<String> = names
                .iter()
                .map(|name| each.replace("FILE", name))
                .collect();
            let shape = whole.replace("EACH", &uses.join(","));
            let mut files = vec![
                (file, shape.as_bytes()),
                ("a.morphs.ron", br#"{"mine": {"mine": 1}}"#),
            ];
            files.extend(names.iter().map(|name| (&**name, &*png)));
            let error = with_mod(&files).unwrap_err().to_string();
            assert!(error.contains(cause), "{file}, {count}: {error}");
        }
    }
}

#[test]
fn a_shape_that_would_grow_too_many_triangles_is_refused() {
    let layer = r#"(comb: "side parting", overlap: 3, tiers: (8, 0.01, 1), lock: (form: Rope, width: 3, coil: (40, 5)))"#;
    let strip = "Trim(Strip(Round, [(0, 0, 180, 0, 2), (0, 1500, 180, 1500, 2)]), ())";
    let vest = |fields: &str| format!(r#"(fabric: "jersey", lift: 3, {fields})"#);
    for (file, shape, cause) in [
        (
            "a.hair.ron",
            format!("(layers: [{layer}, {layer}])"),
            "triangles, which is over the budget of 500,000",
        ),
        (
            "a.garment.ron",
            vest(&format!(
                r#"panels: [("trunk", [Repeat(200, (0, 1), [{strip}])])]"#
            )),
            "triangles",
        ),
        (
            "a.garment.ron",
            vest(&format!(
                "panels: [], over: [{}]",
                r#""bra.garment.ron","#.repeat(9)
            )),
            "more than 8",
        ),
        (
            "a.hat.ron",
            format!("(crown: [{}])", "(1, 0),".repeat(257)),
            "from 0 to 256",
        ),
    ] {
        let error = with_mod(&[(file, shape.as_bytes())]).unwrap_err();
        assert!(error.file == file && error.cause.contains(cause), "{error}");
    }
}

#[test]
fn tables_share_one_budget_of_elements() {
    let bulky = table(&format!(
        "<Flag><Name>a</Name>{}</Flag>",
        "<b/>".repeat(800_000)
    ));
    let error = with_mod(&[("a.xtbl", &bulky), ("b.xtbl", &bulky)])
        .unwrap_err()
        .to_string();
    assert!(
        error.starts_with("b.xtbl: the tables come to") && error.ends_with("1,500,000"),
        "{error}"
    );
}
