use std::f32::consts::PI;
use std::io::Cursor;

use glam::Vec3;
use image::{Rgba, RgbaImage};

use crate::catalog::{Bone, Catalog, ContentError, Files};
use crate::character::{Look, WornShape};
use crate::model::tests::{catalog, front_at, look, mesh};
use crate::model::{Material, Model, Surface};
use crate::paint::{Paintable, SurfacePoint};

fn grown(items: &[&str], steps: f32) -> Model {
    Model::grow(catalog(), &look("male_white", "average", items), PI / steps).unwrap()
}

/// The built-in content with `mine.garment.ron`, a vest with these details, and any other files.
fn with_vest(details: &str, others: Vec<(&str, Vec<u8>)>) -> Result<Catalog, ContentError> {
    let garment =
        format!(r#"(fabric: "jersey", lift: 3, thickness: 3, panels: [("trunk", [{details}])])"#);
    let mut files = Files::built_in()?;
    for (name, bytes) in others
        .into_iter()
        .chain([("mine.garment.ron", garment.into_bytes())])
    {
        files.add(name, format!("mod/{name}"), bytes);
    }
    Catalog::load(files)
}

/// Jeans, and that vest dyed black and white.
fn in_vest() -> Look {
    let mut look = look("male_white", "average", &["jeans"]);
    let dyes = [Vec3::ZERO, Vec3::ONE, Vec3::ONE];
    look.worn.push(WornShape {
        item: "vest".into(),
        mesh: "mine.garment.ron".into(),
        dyes,
        ..WornShape::default()
    });
    look
}

/// The colour that someone sees at (x, y) from the front (`side` 1) or from behind (−1).
fn colour_at(surface: &Surface, x: f32, y: f32, side: f32) -> Option<Vec3> {
    surface.triangles().find_map(|corners| {
        let [a, b, c] = corners.map(|corner| corner.position - Vec3::new(x, y, 0.0));
        let shares = Vec3::new(b.cross(c).z, c.cross(a).z, a.cross(b).z) * side;
        let uv = (corners[0].uv * shares.x + corners[1].uv * shares.y + corners[2].uv * shares.z)
            / shares.element_sum();
        (shares.min_element() >= 0.0 && shares.element_sum() > 0.0)
            .then(|| surface.albedos(&[SurfacePoint { uv, ..corners[0] }])[0].truncate())
    })
}

#[test]
fn every_way_of_wearing_every_item_grows_on_the_thinnest_or_the_heaviest() {
    let is_garment = |mesh: &str| catalog().shapes.wardrobe.pieces(mesh).next().is_some();
    let items = catalog()
        .items
        .iter()
        .filter(|item| item.options.iter().any(|way| is_garment(&way.mesh)));
    let ways: Vec<_> = items
        .flat_map(|item| {
            item.option_names()
                .into_iter()
                .map(move |way| (&item.name, way))
        })
        .collect();
    assert!(ways.len() >= 60);
    for (index, (item, way)) in ways.into_iter().enumerate() {
        let (preset, figure) = [("female_asian", "skinny"), ("male_black", "fat")][index % 2];
        let model = Model::grow(
            catalog(),
            &look(preset, figure, &[&format!("{item}:{way}")]),
            PI / 6.0,
        )
        .unwrap();
        assert_eq!(model.warnings, [], "{item}");
        let part = model.parts.iter().find(|part| part.name == *item);
        // A pendant is too fine to be drawn from this far.
        assert!(part.is_some() || item == "pendant", "{item}, {way}");
        for vertex in part
            .iter()
            .flat_map(|part| &part.surfaces)
            .flat_map(|surface| &surface.mesh.vertices)
        {
            assert!(
                vertex.position.length() < 2.2 && vertex.normal.is_normalized(),
                "{item}: {vertex:?}"
            );
        }
    }
}

#[test]
fn a_shirt_lies_inside_the_trousers_when_tucked_and_outside_them_when_not() {
    let outermost = |shirt: &str| {
        let model = grown(&[shirt, "jeans"], 12.0);
        let [shirt, jeans] = ["shirt", "jeans"]
            .map(|item| front_at(mesh(&model, item), 0.06, 0.975).unwrap_or(-1.0));
        if shirt > jeans { "shirt" } else { "jeans" }
    };
    assert_eq!(
        ["shirt:tucked", "shirt:untucked"].map(outermost),
        ["jeans", "shirt"]
    );
}

#[test]
fn an_open_jacket_shows_the_shirt_and_a_skirt_spans_both_legs() {
    let [open, closed] =
        ["blazer:open", "blazer:closed"].map(|jacket| grown(&["t_shirt", jacket], 8.0));
    assert!(
        front_at(mesh(&open, "blazer"), 0.004, 1.06).is_none()
            && front_at(mesh(&open, "t_shirt"), 0.004, 1.06).is_some()
    );
    assert!(front_at(mesh(&closed, "blazer"), 0.004, 1.06).is_some());
    assert!(
        front_at(
            mesh(&grown(&["pencil_skirt"], 8.0), "pencil_skirt"),
            0.001,
            0.6
        )
        .is_some()
    );
}

#[test]
fn every_plate_of_the_armour_is_wholly_on_one_bone() {
    let model = grown(&["plate_armour"], 8.0);
    let [_mail, plates @ ..] = &model
        .parts
        .iter()
        .find(|part| part.name == "plate_armour")
        .unwrap()
        .surfaces[..]
    else {
        panic!("the armour has no surfaces")
    };
    let vertices = || plates.iter().flat_map(|surface| &surface.mesh.vertices);
    assert!(vertices().all(|vertex| vertex.weights == [255, 0, 0, 0]));
    for bone in [
        Bone::Chest,
        Bone::LeftUpperArm,
        Bone::RightLowerArm,
        Bone::RightUpperLeg,
    ] {
        assert!(
            vertices().any(|vertex| vertex.joints[0] == bone as u8),
            "{bone:?}"
        );
    }
}

#[test]
fn text_reads_from_left_to_right_on_the_front_and_on_the_back() {
    let mark = |chart| format!(r#"Mark({chart}, Text("L", (0, 1150), 140), (dye: Secondary))"#);
    let catalog = with_vest(
        &format!(
            r#"Use("tee hem"), Use("armholes"), {}, {}"#,
            mark("Front"),
            mark("Back")
        ),
        vec![],
    )
    .unwrap();
    let model = Model::grow(&catalog, &in_vest(), PI / 8.0).unwrap();
    let vest = &model
        .parts
        .iter()
        .find(|part| part.name == "vest")
        .unwrap()
        .surfaces[0];
    for side in [1.0, -1.0] {
        // Half-way up an L there is only its stem, on the reader's left.
        let [left, right] =
            [-0.024, 0.024].map(|x| colour_at(vest, x * side, 1.24, side).unwrap().x);
        assert!(left > 0.6 && right < 0.1, "{side}: {left}, {right}");
    }
}

#[test]
fn a_painted_picture_gives_a_mask_a_colour_and_heights() {
    let png = |texel: fn(u32, u32) -> [u8; 4]| {
        let mut bytes = Cursor::new(Vec::new());
        RgbaImage::from_fn(64, 64, |x, y| Rgba(texel(x, y)))
            .write_to(&mut bytes, image::ImageFormat::Png)
            .unwrap();
        bytes.into_inner()
    };
    // Rows 32 to 42 of 64 are heights 1150 to 1267 of the trunk's 776 to 1524. The wearer's left comes first.
    let band = png(|x, y| {
        [
            255 * u8::from(x < 32),
            0,
            255 * u8::from(x >= 32),
            255 * u8::from((32..42).contains(&y)),
        ]
    });
    let grow = |high: f32| {
        let details = format!(
            r#"Picture(file: "band.png", dyed: false), Heights(file: "white.png", range: (0, {high}))"#
        );
        let files = vec![
            ("band.png", band.clone()),
            ("white.png", png(|_, _| [255; 4])),
        ];
        Model::grow(&with_vest(&details, files).unwrap(), &in_vest(), PI / 8.0).unwrap()
    };
    let flat = grow(0.0);
    let raised = grow(20.0);
    let front = |model: &Model, y: f32| front_at(mesh(model, "vest"), 0.02, y);
    assert_eq!(
        [1.13, 1.17, 1.25, 1.29].map(|y| front(&flat, y).is_some()),
        [false, true, true, false]
    );
    assert!((front(&raised, 1.2).unwrap() - front(&flat, 1.2).unwrap() - 0.02).abs() < 0.004);
    let vest = &flat
        .parts
        .iter()
        .find(|part| part.name == "vest")
        .unwrap()
        .surfaces[0];
    assert!(matches!(&vest.material, Material::Cloth(cloth) if cloth.print.is_some()));
    assert!(
        colour_at(vest, 0.05, 1.2, 1.0)
            .unwrap()
            .abs_diff_eq(Vec3::X, 0.02)
    );
    assert!(
        colour_at(vest, -0.05, 1.2, 1.0)
            .unwrap()
            .abs_diff_eq(Vec3::Z, 0.02)
    );
}

#[test]
fn an_empty_mask_is_a_warning_that_names_the_item_and_the_rest_stays_on() {
    let catalog = with_vest("Cut(Above([(0, 0), (1, 0)]), [])", vec![]).unwrap();
    let model = Model::grow(&catalog, &in_vest(), PI / 4.0).unwrap();
    assert_eq!(
        model.warnings[0].to_string(),
        r#"mod/mine.garment.ron: item "vest" is left off: its mask is empty"#
    );
    assert!(!mesh(&model, "jeans").triangles.is_empty());
}

#[test]
fn a_faulty_garment_is_refused_with_its_file_panel_and_cause() {
    let circle = br#"{"a": [Use("b")], "b": [Use("a")]}"#;
    for (details, cause) in [
        (r#"Use("tee hme")"#, r#"did you mean "tee hem"?"#),
        (r#"Use("a")"#, "in a circle"),
        ("Hang((ease: 10, leash: 500))", "leash must be 0 to 100"),
        ("Band(0, 1e9, 0, 10)", "1000000000 is not a number"),
        (
            r#"Use("jacket collar"), Trim(Collar([(0, [(0, 0, 0), (1, 1, 0)]), (180, [(0, 0, 0), (1, 1, 0)])]), ())"#,
            "needs a neckline",
        ),
    ] {
        let error = with_vest(details, vec![("mine.details.ron", circle.to_vec())])
            .unwrap_err()
            .to_string();
        assert!(
            error.starts_with(r#"mod/mine.garment.ron: panel on "trunk": "#)
                && error.contains(cause),
            "{error}"
        );
    }
}

#[test]
fn gloves_and_boots_grow_when_a_limb_has_room_for_only_one_ring() {
    for item in ["gloves", "gauntlets", "ankle_boots", "socks", "trainers"] {
        for steps in [2.0, 2.3, 2.7] {
            let model = Model::grow(
                catalog(),
                &look("female_asian", "skinny", &[item]),
                PI / steps,
            )
            .unwrap();
            assert_eq!(model.warnings, [], "{item} at π/{steps}");
        }
    }
}

#[test]
fn the_hems_of_shorts_follow_their_own_legs_where_heavy_thighs_press_them_together() {
    let heavy = look("female_white", "fat", &["shorts"]);
    let model = Model::grow(catalog(), &heavy, PI / 10.0).unwrap();
    let vertices = &mesh(&model, "shorts").vertices;
    let hem = vertices
        .iter()
        .map(|vertex| vertex.position.y)
        .fold(f32::MAX, f32::min);
    for vertex in vertices
        .iter()
        .filter(|vertex| vertex.position.y < hem + 0.05)
    {
        let on = |bone: Bone| {
            (0..4).any(|slot| vertex.joints[slot] == bone as u8 && vertex.weights[slot] > 0)
        };
        assert!(
            !(on(Bone::LeftUpperLeg) && on(Bone::RightUpperLeg)),
            "{}",
            vertex.position
        );
    }
}

#[test]
fn the_cuffs_of_boots_on_heavy_legs_are_not_joined() {
    let look = look("female_black", "fat", &["breeches", "cuffed_boots"]);
    let model = Model::grow(catalog(), &look, PI / 16.0).unwrap();
    let boots = &mesh(&model, "cuffed_boots").vertices;
    assert!(boots.iter().any(|vertex| vertex.position.x.abs() < 0.002));
    for vertex in boots {
        let bones = vertex.joints.into_iter().zip(vertex.weights);
        let sides: Vec<_> = bones
            .filter(|&(_, weight)| weight > 0)
            .map(|(joint, _)| Bone::ALL[usize::from(joint)].side())
            .collect();
        assert!(
            sides.iter().all(|&side| side.is_some() && side == sides[0]),
            "{vertex:?}"
        );
    }
}
