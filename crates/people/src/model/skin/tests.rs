use std::collections::HashMap;
use std::f32::consts::PI;
use std::sync::LazyLock;

use glam::{Mat3, Vec4Swizzles};

use super::*;
use crate::body::ChainLayout;
use crate::catalog::Files;
use crate::catalog::colour::from_srgb;
use crate::character::Character;
use crate::model::{Model, Vertex};

/// The Monk Skin Tone Scale, by Ellis Monk and Google, CC BY 4.0.
const MONK: [u32; 10] = [
    0xF6EDE4, 0xF3E7DB, 0xF7EAD0, 0xEADABA, 0xD7BD96, 0xA07E56, 0x825C43, 0x604134, 0x3A312A,
    0x292420,
];

static CATALOG: LazyLock<Catalog> = LazyLock::new(|| Catalog::built_in().unwrap());

fn with(preset: &str, sliders: &[(&str, f32)]) -> Character {
    let mut person = Character::preset(&CATALOG, preset, Some("average")).unwrap();
    sliders
        .iter()
        .for_each(|&(name, value)| person.set_slider(&CATALOG, name, value).unwrap());
    person
}

fn bare(person: &Character) -> (Vec<Vertex>, Arc<SkinMaps>) {
    let body = Model::bare(&CATALOG, &person.look(&CATALOG), PI / 12.0)
        .unwrap()
        .parts
        .remove(0)
        .surfaces
        .remove(0);
    let Material::Skin(skin) = body.material else {
        panic!("the body comes first")
    };
    (body.mesh.vertices, skin.maps.unwrap())
}

#[test]
fn the_weights_are_those_of_the_worked_example() {
    let maps = with("female_black", &[])
        .look(&CATALOG)
        .normal_maps
        .unwrap();
    assert_eq!(
        maps.each_ref().map(|map| map.1),
        [0.25, 0.25, 0.5, 0.0, 0.0]
    );
    assert_eq!(
        maps.map(|map| map.0),
        [
            "female base",
            "female skinny",
            "female fat",
            "female muscle",
            "age, smooth"
        ]
    );
}

#[test]
fn a_weight_is_the_product_of_its_curves_and_the_base_never_goes_below_zero() {
    // Halfway down the muscle map's curve over fat.
    let maps = with("male_white", &[("body muscle", 0.8), ("body fat", 0.425)])
        .look(&CATALOG)
        .normal_maps
        .unwrap();
    assert!((maps[3].1 - 0.4).abs() < 1e-6 && maps[0].1 == 0.0);
    assert_eq!([&maps[3].0, &maps[4].0], ["male muscle", "age, weathered"]);
}

/// Millimetres of skin in a pixel where the build is edited: the creator's "body" view fits 2.1 m into a
/// window that is 720 pixels tall by default.
const PIXEL: f32 = 2100.0 / 720.0;
/// The tilt that a player plainly sees, in radians (6°). Where light falls at 45°, a small tilt changes the
/// brightness by its own size, here 10%. That is several times the least that the eye detects, 1 or 2%.
const VISIBLE_TILT: f32 = 0.105;
/// The pixels that must tilt on each half of the body, in front and again behind, about 310.
///
/// One or two lines read as scars; it takes three to read as muscles, folds or wrinkles. Each must be able to
/// cross half of the trunk, 150 mm, and needs a lit flank and a shaded one, each a pixel wide.
const LEAST_PIXELS: f32 = 3.0 * (150.0 / PIXEL) * 2.0;

/// The pixels of the body's left half that are visibly tilted in `after`, and visibly unlike `before`: in
/// front, and behind. Each is a mean over its area, so relief that is finer than a pixel does not count.
fn newly_tilted_pixels(before: &NormalBlend, after: &NormalBlend) -> [f32; 2] {
    let mut counts = [0.0; 2];
    let body = average_body(&CATALOG);
    let has_relief = |layout: &&ChainLayout| CATALOG.skin.recipes.defined.contains(&layout.name);
    for layout in body
        .chains
        .iter()
        .map(|chain| &chain.layout)
        .filter(has_relief)
    {
        let chart = SkinChart::new(layout);
        let grid = &layout.grid;
        // Places are degrees from the front, and millimetres along the chain.
        let start = Vec2::new(if layout.symmetric { 0.0 } else { -90.0 }, grid.v_at(0.0));
        let end = Vec2::new(
            if layout.symmetric { 180.0 } else { 270.0 },
            grid.v_at(grid.last_row()),
        );
        let pixel = Vec2::new((PIXEL / grid.radius).to_degrees(), PIXEL);
        let size = ((end - start) / pixel).as_uvec2();
        for (x, y) in (0..size.y).flat_map(|y| (0..size.x).map(move |x| (x, y))) {
            let centre = start + (UVec2::new(x, y).as_vec2() + 0.5) * pixel;
            let tilt = |blend: &NormalBlend| {
                let quarters = [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(|side| {
                    let uv = chart.uv(centre + 0.25 * (side + side.perp()) * pixel);
                    blend.at(Vec2::new(2.0 * uv.x - 1.0, uv.y)).truncate()
                });
                quarters.iter().sum::<Vec2>() / 4.0
            };
            let new = tilt(after);
            if new.length() > VISIBLE_TILT && new.distance(tilt(before)) > VISIBLE_TILT {
                counts[usize::from(centre.x > 90.0)] += 1.0;
            }
        }
    }
    counts
}

#[test]
fn muscle_fat_and_age_each_show_on_the_skin_from_the_front_and_from_behind() {
    let mut faults = Vec::new();
    // Between them these use every map of muscle, fat and age.
    for (preset, slider) in [
        ("female_white", "body muscle"),
        ("male_white", "body muscle"),
        ("female_white", "body fat"),
        ("male_white", "body fat"),
        ("female_asian", "old"),
        ("male_hispanic", "old"),
        ("male_white", "old"),
    ] {
        let [before, after] = [0.0, 1.0].map(|value| {
            let look = with(preset, &[(slider, value)]).look(&CATALOG);
            let maps = look.normal_maps.unwrap();
            NormalBlend(maps.map(|(name, weight)| (relief::map(&CATALOG, &name, weight), weight)))
        });
        let pixels = newly_tilted_pixels(&before, &after);
        println!("{slider} on {preset}: {pixels:?} pixels");
        if pixels.iter().any(|&count| count < LEAST_PIXELS) {
            faults.push(format!("{slider} on {preset}: {pixels:?} pixels"));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn no_seam_shows_in_the_relief_or_in_any_layer() {
    let person = with("male_black", &[("body muscle", 1.0), ("old", 1.0)]);
    let (vertices, maps) = bare(&person);
    let mut first_at = HashMap::new();
    let seam_pairs = vertices.iter().filter_map(|vertex| {
        let other = *first_at
            .entry(vertex.position.to_array().map(f32::to_bits))
            .or_insert(vertex.uv);
        (other != vertex.uv).then_some((vertex.position, [vertex.uv, other]))
    });
    let seam_pairs = seam_pairs.collect::<Vec<_>>();
    let mut seams = Vec::new();
    assert!(seam_pairs.len() > 200);
    for &(position, uvs) in &seam_pairs {
        let normals = uvs.map(|uv| {
            maps.normals
                .as_ref()
                .unwrap()
                .at(Vec2::new((2.0 * uv.x - 1.0).abs(), uv.y))
        });
        // The two charts' tangents differ, so only how far each normal leans can be compared.
        let [first, second] = normals.map(|normal| normal.truncate().length());
        seams.extend(((first - second).abs() > 0.1).then(|| format!("relief at {position}")));
    }
    for layer in CATALOG
        .layers
        .iter()
        .filter(|layer| !layer.decals.is_empty())
    {
        let decals = layer
            .decals
            .iter()
            .flat_map(|decal| place(&CATALOG, decal, Vec3::ZERO))
            .collect();
        let composite = Composite {
            decals,
            ..maps.composite.clone()
        };
        let shows = |[first, second]: [Vec2; 2]| {
            !composite
                .at(first)
                .xyz()
                .abs_diff_eq(composite.at(second).xyz(), 0.05)
        };
        seams.extend(
            seam_pairs
                .iter()
                .find(|other| shows(other.1))
                .map(|other| format!("{} at {}", layer.name, other.0)),
        );
    }
    assert!(seams.is_empty(), "{seams:#?}");
}

#[test]
fn a_swatch_is_the_median_texel_of_its_composite() {
    for name in ["alabaster", "caramel", "sable"] {
        let mut person = with("male_white", &[]);
        person.set_skin(&CATALOG, name).unwrap();
        let (vertices, maps) = bare(&person);
        let mut texels: Vec<Vec3> = vertices
            .iter()
            .map(|vertex| maps.composite.at(vertex.uv).truncate())
            .collect();
        texels.sort_by(|a, b| a.y.total_cmp(&b.y));
        let swatch = to_srgb(CATALOG.skins.find(name).unwrap().colour);
        assert!(
            texels[texels.len() / 2].abs_diff_eq(swatch, 1.5 / 255.0),
            "{name}"
        );
    }
}

/// CIELAB under D65, from linear sRGB.
fn lab(colour: Vec3) -> Vec3 {
    let to_xyz = Mat3::from_cols_array(&[
        0.4124, 0.2126, 0.0193, 0.3576, 0.7152, 0.1192, 0.1805, 0.0722, 0.9505,
    ]);
    let Vec3 { x, y, z } = (to_xyz * colour / Vec3::new(0.9505, 1.0, 1.089)).powf(1.0 / 3.0);
    Vec3::new(116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z))
}

#[test]
fn fifty_five_skins_cover_the_monk_scale_evenly() {
    let mut skins: Vec<Vec3> = CATALOG.skins.iter().map(|skin| lab(skin.colour)).collect();
    assert_eq!(skins.len(), 55);
    for tone in MONK {
        let [_, red, green, blue] = tone.to_be_bytes().map(|byte| f32::from(byte) / 255.0);
        let tone = lab(from_srgb(Vec3::new(red, green, blue)));
        let nearest = skins
            .iter()
            .map(|skin| skin.distance(tone))
            .fold(f32::MAX, f32::min);
        assert!(nearest < 9.0, "{tone}: {nearest}");
    }
    skins.sort_by(|a, b| a.x.total_cmp(&b.x));
    assert!(
        skins.windows(2).all(|pair| pair[1].x - pair[0].x < 2.0),
        "a gap in lightness"
    );
}

fn error_with(name: &str, bytes: Vec<u8>) -> String {
    let mut files = Files::built_in().unwrap();
    files.add(name, format!("mod/{name}"), bytes);
    Catalog::load(files).unwrap_err().to_string()
}

fn edited(name: &str, from: &str, to: &str) -> String {
    error_with(
        name,
        CATALOG
            .files
            .text(name)
            .unwrap()
            .replacen(from, to, 1)
            .into_bytes(),
    )
}

#[test]
fn a_missing_damaged_or_wrong_sized_image_is_reported_with_its_table_and_row() {
    let missing = edited(
        "customization_compositing.xtbl",
        "tattoo_rose.png",
        "tattoo_roze.png",
    );
    assert!(
        missing.starts_with("mod/customization_compositing.xtbl:"),
        "{missing}"
    );
    assert!(
        missing.contains("layer \"tattoo_rose\"")
            && missing.ends_with("did you mean \"tattoo_rose.png\"?")
    );
    let mut odd = std::io::Cursor::new(Vec::new());
    RgbaImage::new(100, 64)
        .write_to(&mut odd, image::ImageFormat::Png)
        .unwrap();
    let cut = CATALOG.files.bytes("tattoo_rose.png").unwrap()[..200].to_vec();
    for (bytes, cause) in [
        (odd.into_inner(), "is 100 × 64"),
        (cut, "not a readable PNG"),
        (Vec::new(), "not a readable PNG"),
    ] {
        let error = error_with("tattoo_rose.png", bytes);
        assert!(
            error.starts_with("customization_compositing.xtbl:"),
            "{error}"
        );
        assert!(
            error.contains("layer \"tattoo_rose\"") && error.contains(cause),
            "{error}"
        );
    }
}

#[test]
fn unordered_keys_and_unknown_names_are_reported_with_their_place() {
    let unordered = edited(
        "player_creation_normal_maps.xtbl",
        "Position>1<",
        "Position>0.1<",
    );
    assert!(
        unordered.starts_with("mod/player_creation_normal_maps.xtbl:8: normal map \"Skinny\""),
        "{unordered}"
    );
    assert!(
        edited("customization_normals.xtbl", "male base", "male bass").contains("did you mean")
    );
    assert!(
        edited("skin.ron", "(\"leg\", 34", "(\"legs\", 34")
            .starts_with("mod/skin.ron: shins: unknown chain")
    );
}
