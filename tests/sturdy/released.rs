//! What people stored with a release opens whole. The files in `tests/fixtures` are never changed.

use std::f32::consts::PI;
use std::fs;
use std::path::{Path, PathBuf};

use flaneur::catalog::{Catalog, Files};
use flaneur::character::Character;
use flaneur::model::Model;
use flaneur::scene::Quality;
use flaneur::settings::Settings;

use crate::CATALOG;

pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/fixtures/0.1")
        .join(name)
}

#[test]
fn a_character_and_their_share_code_open_whole() {
    let saved = Character::load(&CATALOG, &fixture("character.ron")).unwrap();
    let shared =
        Character::from_code(&CATALOG, &fs::read_to_string(fixture("code.txt")).unwrap()).unwrap();
    assert_eq!(saved.name(), "Zoë");
    for person in [saved, shared] {
        assert_eq!(person.missing(&CATALOG), [""; 0]);
        assert_eq!((person.skin(), person.hair_colour()), ("walnut", "black"));
        assert!((person.slider(CATALOG.sliders.named("body muscle").unwrap()) - 0.75).abs() < 0.01);
        let worn = ["head hair", "headwear", "upper body"]
            .map(|slot| &person.item_in(&CATALOG, slot).unwrap().name);
        assert_eq!(worn, ["twists", "fedora", "shirt"]);
        let top = "upper body";
        let choices = [
            person.option(&CATALOG, top),
            person.dye(&CATALOG, top, 1),
            person.pattern(&CATALOG, top),
        ];
        assert_eq!(choices, ["sleeves rolled", "navy", "gingham"].map(Some));
        assert!(
            person
                .look(&CATALOG)
                .layers
                .iter()
                .any(|layer| layer.name.contains("swallow"))
        );
    }
}

#[test]
fn settings_open_whole() {
    let settings = Settings::load(&fixture("")).unwrap();
    assert_eq!(
        (settings.seed, settings.npcs, settings.quality),
        (7, 500, Some(Quality::Medium))
    );
    assert_eq!(
        (
            settings.inverted,
            settings.volumes.voices,
            settings.best_search
        ),
        ((false, true), 0.25, 3)
    );
}

#[test]
fn a_written_mod_and_a_packed_painted_one_load_and_fit() {
    let catalog =
        Catalog::load(Files::with_layers(&["hat", "painted_top.vpp_pc"].map(fixture)).unwrap())
            .unwrap();
    let mut person = Character::new(&catalog);
    ["painted_top_1", "wizard_hat"]
        .into_iter()
        .for_each(|item| person.wear(&catalog, item).unwrap());
    let model = Model::grow(&catalog, &person.look(&catalog), PI / 8.0).unwrap();
    assert!(catalog.warnings.is_empty() && model.warnings.is_empty());
    assert_eq!(
        model
            .parts
            .iter()
            .filter(|part| ["painted_top_1", "wizard_hat"].contains(&&*part.name))
            .count(),
        2
    );
}

#[test]
fn a_share_code_with_mixed_colours_opens_whole() {
    let code = fs::read_to_string(fixture("../0.2/mixed_colours_code.txt")).unwrap();
    let person = Character::from_code(&CATALOG, &code).unwrap();
    assert_eq!(
        (person.hair_colour(), person.dye(&CATALOG, "headwear", 0)),
        ("#c04080", Some("#12ab9f"))
    );
}

#[test]
fn people_mods_and_settings_of_release_0_2_open_whole() {
    let stored = |name: &str| fixture("../0.2").join(name);
    let mods = ["fair", "painted_top.vpp_pc", "baked.vpp_pc"].map(stored);
    let catalog = Catalog::load(Files::with_layers(&mods).unwrap()).unwrap();
    assert_eq!(catalog.warnings, []);
    assert!(catalog.gestures.named("salute").is_some());

    let saved = Character::load(&catalog, &stored("character.ron")).unwrap();
    let code = fs::read_to_string(stored("code.txt")).unwrap();
    let mut shared = Character::from_code(&catalog, &code).unwrap();
    assert_eq!(saved.name(), "Inés");
    for person in [&saved, &shared] {
        assert_eq!(person.missing(&catalog), [""; 0]);
        assert_eq!(person.slider(catalog.sliders.named("old").unwrap()), 0.625);
        assert_eq!(person.dye(&catalog, "headwear", 0), Some("#12ab9f"));
        let worn =
            ["upper body", "prop", "aid"].map(|slot| &person.item_in(&catalog, slot).unwrap().name);
        assert_eq!(worn, ["painted_top_1_3a2e94d0", "cup", "walking_stick"]);
    }
    shared.apply_figure(&catalog, catalog.figures.find("baked").unwrap());
    let model = Model::grow(&catalog, &shared.look(&catalog), PI / 8.0).unwrap();
    assert!(model.warnings.is_empty());
    shared.dress(&catalog, "sunday").unwrap();
    assert_eq!(
        shared.item_in(&catalog, "lower body").unwrap().name,
        "chinos"
    );

    let settings = Settings::load(&stored("")).unwrap();
    assert_eq!((settings.seed, settings.captions), (20, false));
    assert_eq!(settings.residents, ["000001-0a1b2c3d.ron"]);
}
