//! Checks each skin shader against the same maths on the CPU, in a real GL context.

use std::f32::consts::PI;
use std::sync::LazyLock;

use flaneur_people::catalog::Catalog;
use flaneur_people::character::Character;
use flaneur_people::model::{Material, Model, Skin};
use flaneur_people::paint::FaceRegion::*;
use flaneur_people::paint::{FacePaint, SurfacePoint};
use glam::{Vec4Swizzles, vec3};

use super::*;
use crate::render::probe::{Probe, assert_agree, in_gl};
use crate::render::{Renderer, materials};
use crate::scene::Quality;

static CATALOG: LazyLock<Catalog> =
    LazyLock::new(|| crate::content::GameCatalog::built_in().unwrap().people);

fn person(preset: &str, layers: &str, sliders: &[(&str, f32)]) -> Character {
    let mut person = Character::preset(&CATALOG, preset, None).unwrap();
    layers
        .split_whitespace()
        .for_each(|layer| person.set_layer(&CATALOG, layer).unwrap());
    sliders
        .iter()
        .for_each(|&(name, value)| person.set_slider(&CATALOG, name, value).unwrap());
    person
}

fn grown(person: &Character) -> Model {
    Model::bare(&CATALOG, &person.look(&CATALOG), PI / 12.0).unwrap()
}

fn skin_of(model: &Model) -> Skin {
    let Material::Skin(skin) = &model.parts[0].surfaces[0].material else {
        panic!("the body comes first")
    };
    skin.clone()
}

/// The render target that the renderer draws for `source`.
fn drawn(source: TextureSource, size: UVec2) -> RgbaImage {
    in_gl(move |gpu| {
        let renderer = Renderer::new(gpu, &CATALOG, Quality::Low).unwrap();
        let resources = PassResources {
            programs: &renderer.programs,
            quad: &renderer.quad,
        };
        let texture = Skins::default().texture(gpu, resources, source);
        assert_eq!(texture.size(), size);
        Target::of_colour(gpu, &texture).read()
    })
}

fn centre(x: u32, y: u32, size: UVec2) -> Vec2 {
    (UVec2::new(x, y).as_vec2() + 0.5) / size.as_vec2()
}

#[test]
fn the_composite_is_the_same_on_the_gpu() {
    let inked = person(
        "male_black",
        "body_hair_chest tattoo_swallows tattoo_wings tattoo_band tattoo_fern",
        &[],
    );
    let composite = skin_of(&grown(&inked)).maps.unwrap().composite.clone();
    let size = UVec2::new(2048, 1024);
    assert_eq!(composite.decals.len(), 7);
    assert_agree(
        &drawn(TextureSource::Composite(composite.clone()), size),
        |x, y| composite.at(centre(x, y, size)),
    );
}

#[test]
fn the_normal_blend_is_the_same_on_the_gpu() {
    let mixed = person(
        "male_white",
        "",
        &[("body muscle", 0.2), ("body fat", 0.02), ("old", 0.9)],
    );
    let blend = skin_of(&grown(&mixed))
        .maps
        .unwrap()
        .normals
        .clone()
        .unwrap();
    let size = UVec2::new(512, 1024);
    assert!(blend.0.iter().all(|map| map.1 > 0.05));
    // Overdriven, so that some normals have to be brought back to unit length.
    for blend in [
        blend.clone(),
        NormalBlend(blend.0.map(|(map, weight)| (map, 12.0 * weight))),
    ] {
        let expected = |x, y| (0.5 + 0.5 * blend.at(centre(x, y, size))).extend(1.0);
        assert_agree(&drawn(TextureSource::Blend(blend.clone()), size), expected);
    }
}

#[test]
fn the_skin_shader_is_the_same_on_the_gpu() {
    let maps = skin_of(&grown(&person("male_white", "", &[])))
        .maps
        .unwrap();
    let text = "#include \"skin_maths.glsl\"
        uniform sampler2D first, second;
        vec4 probe(vec2 at) {
            vec3 sphere = matcap(first, second, 2.0 * at - 1.0, at.y), albedo = from_srgb(vec3(at, 0.6)) * material[0].rgb;
            return vec4(shaded(material[1].rgb, sphere, albedo, at.xyx, material[2]), 1.0);
        }";
    let [tint, light, specular] = [
        Vec4::new(0.9, 1.0, 0.8, 0.0),
        Vec4::new(1.1, 0.9, 0.7, 0.0),
        Vec4::new(1.0, 0.8, 0.6, 0.2),
    ];
    let probe = Probe::new(text).material(&[tint, light, specular]);
    probe
        .texture("first", &maps.spheres[0])
        .texture("second", &maps.spheres[1])
        .assert_matches(|at| {
            let albedo = flaneur_people::internal::from_srgb(at.extend(0.6)) * tint.xyz();
            Skin::shaded(
                light.xyz(),
                maps.matcap(2.0 * at - 1.0, at.y),
                albedo,
                at.extend(at.x),
                specular,
            )
            .extend(1.0)
        });
}

#[test]
fn every_paint_of_a_face_is_the_same_on_the_gpu() {
    let text = "#define HOISTED(index) material[HOISTED_START + index]
        #define LIVE(index) vec4(0.0)\n#include \"maths.glsl\"\n#include \"paint\"
        vec4 probe(vec2 at) {
            float x = 150.0 * at.x - 75.0;
            vec3 point = vec3(x, 40.0 - 160.0 * at.y, 90.0 - 0.015 * x * x), under = material[0].rgb;
            Paint painted = paint(Spot(point, at, material[6].a, 0.3, 1.0, under, 0.0, vec3(0.0), vec2(0.0)));
            return vec4(sqrt(max(painted.colour * (1.0 - 0.3 * painted.shade), 0.0)), painted.cover);
        }";
    let made_up = "lipstick_gloss eyeshadow_smoky eyeliner_winged blusher_sculpted freckles_dense mole_lip eyes_fringed";
    for person in [
        person("female_white", made_up, &[]),
        person(
            "male_black",
            "beard_full mouth_gap_toothed scar_stitched brows_slit mole_scattered",
            &[("old", 1.0)],
        ),
        person(
            "male_asian",
            "beard_stubble brows_joined mouth_wry",
            &[("chin cleft", 1.0)],
        ),
    ] {
        let skin = skin_of(&Model::bare(&CATALOG, &person.look(&CATALOG), PI / 4.0).unwrap());
        for region in [Unmodelled, Mask, Eyes, Mouth, Lashes] {
            let mut face = FacePaint::of(skin.face.as_ref().unwrap()).clone();
            face.region = region;
            let spot = |index: u32| {
                let uv = (glam::UVec2::new(index % 160, index / 160).as_vec2() + 0.5) / 160.0;
                let x = 150.0 * uv.x - 75.0;
                let point = vec3(x, 40.0 - 160.0 * uv.y, 90.0 - 0.015 * x * x);
                let position = face.to_head.inverse().transform_point3(point);
                (
                    SurfacePoint {
                        position,
                        uv,
                        openness: 1.0,
                        size: 0.0005,
                        ..SurfacePoint::default()
                    },
                    skin.colour,
                )
            };
            let colours = face.colours((0..160 * 160).map(spot));
            Probe::new(text)
                .paint(&FacePaint::shader(&CATALOG.shapes.head, region.paint()).text)
                .size(160, 160)
                .material(&materials::face(&skin, &face, region.paint()))
                .assert_matches(|at| {
                    let colour = colours[(160.0 * at.y) as usize * 160 + (160.0 * at.x) as usize];
                    colour.xyz().powf(0.5).extend(colour.w)
                });
        }
    }
}

#[test]
fn strangers_have_no_texture_of_their_own_and_a_look_has_one_composite() {
    let strangers = [0, 1].map(|index| grown(&Character::npc(&CATALOG, 3, index)));
    let player = grown(&person("male_white", "", &[]));
    in_gl(move |gpu| {
        let mut renderer = Renderer::new(gpu, &CATALOG, Quality::Low).unwrap();
        strangers
            .iter()
            .for_each(|model| _ = renderer.upload(model));
        assert_eq!(renderer.personal_texture_bytes(), 0);
        let handles = [renderer.upload(&player), renderer.upload(&player)];
        assert_eq!(
            renderer.personal_texture_bytes(),
            4 * (2048 * 1024 + 512 * 1024)
        );
        handles.into_iter().for_each(|handle| renderer.free(handle));
        assert_eq!(renderer.personal_texture_bytes(), 0);
    });
}
