//! No painting is lost or mistaken for another. Each `launch` is a new run of the game.

use std::fs;
use std::path::PathBuf;

use flaneur_format::packfile;
use image::{Rgba, RgbaImage};

use super::*;
use crate::saves::Shelf;

const OPEN_PAINTER: &str = "device keyboard; press next-tab 2";
const DAB: &str = "point 0.163 0.48; press click; point 0.675 0.375; press click";
/// The left arrow of "Start from", which goes round to the last saved painting.
const STEP_BACK: &str = "point 0.184 0.75; press click; wait 1";

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/fixtures/0.1")
        .join(name)
}

/// A saves folder as release 0.1 left it, with one painted shirt that the last person wears.
fn saves_of_0_1() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let shirt = folder.path().join("mods/painted_top_1");
    fs::create_dir_all(&shirt).unwrap();
    for entry in packfile::read(&fs::read(fixture("painted_top.vpp_pc")).unwrap()).unwrap() {
        fs::write(shirt.join(entry.name), entry.bytes).unwrap();
    }
    fs::copy(fixture("wearer.ron"), folder.path().join("last.ron")).unwrap();
    folder
}

/// Opens the painter with these mods loaded, or else all in the folder, and plays a script.
fn launch(folder: &Path, mods: Option<&[PathBuf]>, script: &str) -> Session {
    let saves = Saves::at(folder.into());
    saves.mark_old_paintings();
    let catalog = Arc::new(GameCatalog::with_layers(mods.unwrap_or(&saves.mods())).unwrap());
    let player = saves
        .last(&catalog)
        .unwrap()
        .unwrap_or_else(|| Character::new(&catalog));
    let setup = Setup {
        screen: ScreenName::Workshop,
        seed: 1,
        npcs: 0,
        player,
    };
    let mut game = Session::new(catalog, setup, Some(saves)).unwrap();
    play(&mut game, &format!("wait 1; {OPEN_PAINTER}; {script}"));
    game.remember().unwrap();
    game
}

/// The picture on the trunk of whatever painted top someone wears.
fn shirt_on(catalog: &GameCatalog, person: &Character) -> Option<Vec<u8>> {
    let name = &person.item_in(catalog, "upper body")?.name;
    catalog
        .files
        .bytes(&format!("{name}_trunk.png"))
        .ok()
        .map(Vec::from)
}

fn contents(folder: &Path) -> BTreeSet<(PathBuf, Vec<u8>)> {
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    paths
        .map(|path| (path.clone(), fs::read(path).unwrap()))
        .collect()
}

#[test]
fn an_unsaved_painting_is_there_next_time_and_still_is_after_starting_another() {
    let folder = tempfile::tempdir().unwrap();
    let blank = launch(folder.path(), None, "wait 1").state_hash();
    let painted = launch(folder.path(), None, DAB).state_hash();
    assert_ne!(painted, blank);
    assert_eq!(launch(folder.path(), None, "wait 1").state_hash(), painted);
    assert_ne!(launch(folder.path(), None, STEP_BACK).state_hash(), painted);
    assert_eq!(launch(folder.path(), None, "wait 1").state_hash(), blank);
    assert_eq!(launch(folder.path(), None, STEP_BACK).state_hash(), painted);
}

#[test]
fn a_new_painting_never_takes_the_place_of_one_that_is_not_loaded() {
    let folder = saves_of_0_1();
    let mut games = [(); 2].map(|()| launch(folder.path(), Some(&[]), DAB));
    let before = contents(&folder.path().join("mods/painted_top_1"));
    games.iter_mut().for_each(|game| play(game, "press save"));
    assert_eq!(contents(&folder.path().join("mods/painted_top_1")), before);
    let expected = [1, 2, 3].map(|number| folder.path().join(format!("mods/painted_top_{number}")));
    assert_eq!(Saves::at(folder.path().into()).mods(), expected);
}

#[test]
fn a_friend_s_shirt_of_the_same_name_is_another_shirt() {
    let folder = saves_of_0_1();
    let mine = fs::read(
        folder
            .path()
            .join("mods/painted_top_1/painted_top_1_trunk.png"),
    )
    .ok();
    fs::copy(
        fixture("another_top.vpp_pc"),
        folder.path().join("mods/zoe.vpp_pc"),
    )
    .unwrap();
    let game = launch(folder.path(), None, "wait 1");
    assert_eq!(game.catalog().items.len(), CATALOG.items.len() + 2);
    assert_eq!(shirt_on(game.catalog(), game.player()), mine);

    let code = game.player().code();
    for (layers, worn) in [
        (["another_top.vpp_pc"], None),
        (["painted_top.vpp_pc"], mine),
    ] {
        let theirs = GameCatalog::with_layers(&layers.map(fixture)).unwrap();
        let visitor = Character::from_code(&theirs, &code).unwrap();
        assert_eq!(visitor.missing(&theirs).len(), usize::from(worn.is_none()));
        assert_eq!(shirt_on(&theirs, &visitor), worn);
    }
}

#[test]
fn a_code_of_0_1_wears_a_painting_of_0_1_with_a_warning_and_never_a_newer_one() {
    let stored = fs::read_to_string(fixture("wearer.ron")).unwrap();
    let code = Character::from_ron(&CATALOG, &stored, "").unwrap().code();
    let old = GameCatalog::with_layers(&[fixture("painted_top.vpp_pc")]).unwrap();
    assert!(shirt_on(&old, &Character::from_code(&old, &code).unwrap()).is_some());
    assert_eq!(Character::doubts_about_code(&old, &code).len(), 1);

    let folder = tempfile::tempdir().unwrap();
    launch(folder.path(), None, "press save");
    let game = launch(folder.path(), None, "wait 1");
    assert!(shirt_on(game.catalog(), game.player()).is_some());
    assert_eq!(
        shirt_on(
            game.catalog(),
            &Character::from_code(game.catalog(), &code).unwrap()
        ),
        None
    );
}

#[test]
fn saving_again_keeps_what_was_edited_elsewhere_and_the_version_before() {
    let folder = saves_of_0_1();
    let wearer = launch(folder.path(), None, "wait 1").player().clone();
    let file = |ending: &str| {
        folder
            .path()
            .join(format!("mods/painted_top_1/painted_top_1{ending}"))
    };
    let large = RgbaImage::from_fn(700, 900, |x, y| {
        Rgba([(x % 2 * 250) as u8, (y % 251) as u8, 9, 255])
    });
    large.save(file("_trunk.png")).unwrap();
    for (ending, from, to) in [
        (".garment.ron", "jersey", "denim"),
        ("_customization_items.xtbl", "Painted top 1", "Lucky"),
    ] {
        fs::write(
            file(ending),
            fs::read_to_string(file(ending)).unwrap().replace(from, to),
        )
        .unwrap();
    }
    let edited = contents(&folder.path().join("mods/painted_top_1"));
    launch(folder.path(), None, &format!("{STEP_BACK}; press save"));
    assert_eq!(contents(&folder.path().join("mods/painted_top_1")), edited);

    launch(folder.path(), None, &format!("{STEP_BACK}; {DAB}"));
    let game = launch(folder.path(), None, "press save");
    assert_eq!(
        wearer
            .item_in(game.catalog(), "upper body")
            .unwrap()
            .display_name,
        "Lucky"
    );
    assert!(
        fs::read_to_string(file(".garment.ron"))
            .unwrap()
            .contains("denim")
    );
    let retouched = image::open(file("_trunk.png")).unwrap().into_rgba8();
    let changed = retouched
        .pixels()
        .zip(large.pixels())
        .filter(|(new, old)| new != old)
        .count();
    assert!(
        retouched.dimensions() == (700, 900) && (100..20_000).contains(&changed),
        "{changed}"
    );

    assert_eq!(
        Saves::at(folder.path().into())
            .entries(Shelf::Drafts)
            .unwrap(),
        []
    );
    launch(
        folder.path(),
        None,
        &format!("{STEP_BACK}; {STEP_BACK}; press save"),
    );
    assert_eq!(contents(&folder.path().join("mods/painted_top_1")), edited);
}

#[test]
fn painting_on_a_friend_s_shirt_saves_a_copy() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("mods")).unwrap();
    fs::copy(
        fixture("another_top.vpp_pc"),
        folder.path().join("mods/zoe.vpp_pc"),
    )
    .unwrap();
    launch(
        folder.path(),
        None,
        &format!("{STEP_BACK}; {DAB}; press save"),
    );
    let game = launch(folder.path(), None, "wait 1");
    assert_eq!(game.catalog().items.len(), CATALOG.items.len() + 2);
    assert_eq!(
        game.player()
            .item_in(game.catalog(), "upper body")
            .unwrap()
            .display_name,
        "Painted top 2"
    );
}
