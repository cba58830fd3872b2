//! The whole game, played by script with no window.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::LazyLock;

use glam::{Vec2, Vec3Swizzles};

use super::*;
use crate::action::{Action, Beat, Device, Input, Script};
use crate::catalog::{Sex, Slot};
use crate::random::Table;
use crate::ui::{Rect, Shape};

static CATALOG: LazyLock<Arc<Catalog>> = LazyLock::new(|| Arc::new(Catalog::built_in().unwrap()));

const PAGES: usize = 7;

fn session(screen: ScreenName, npcs: usize, saves: Option<Saves>) -> Session {
    let setup = Setup { screen, seed: 1, npcs, player: Character::new(&CATALOG) };
    let mut session = Session::new(Arc::clone(&CATALOG), setup, saves).unwrap();
    session.step(&Input::default());
    session
}

fn creator() -> Session {
    session(ScreenName::Creator, 0, None)
}

/// Plays a script whose lines are parted by semicolons.
fn play(session: &mut Session, script: &str) {
    for beat in Script::parse(Path::new("test"), &script.replace(';', "\n")).unwrap() {
        let Beat::Step(input) = beat else { panic!("nothing can be captured here") };
        session.step(&input);
    }
}

fn find(session: &Session, text: &str) -> Option<Rect> {
    session.drawing().texts().find(|(shown, _)| *shown == text).map(|(_, rect)| rect)
}

/// The command that puts the pointer `offset` units from the middle of some text.
fn point_at(session: &Session, text: &str, offset: Vec2) -> String {
    let rect = find(session, text).unwrap_or_else(|| panic!("{text:?} is not on the screen"));
    let place = (rect.centre() + offset) / session.drawing().size;
    format!("point {} {}", place.x, place.y)
}

fn click(session: &mut Session, text: &str) {
    play(session, &format!("{}; press click; wait 1", point_at(session, text, Vec2::ZERO)));
}

fn slider(session: &Session, name: &str) -> f32 {
    session.player().slider(CATALOG.sliders.find(name).unwrap())
}

fn hat(character: &Character) -> Option<&'static str> {
    character.item_in(&CATALOG, Slot::HEADWEAR).map(|hat| hat.name.as_str())
}

fn hair_option(character: &Character) -> Option<usize> {
    character.worn(&CATALOG).iter().find(|worn| worn.item.slot == Slot::HAIR).unwrap().option
}

#[test]
fn the_preset_buttons_give_the_preset_that_the_command_line_does() {
    let mut game = creator();
    ["Man", "Black", "Muscular"].into_iter().for_each(|label| click(&mut game, label));
    let preset = Character::preset(&CATALOG, "male_black", Some("muscular")).unwrap();
    assert_eq!(game.player().sex(&CATALOG), Sex::Male);
    assert_eq!(
        (game.player().weights(&CATALOG), game.player().skin()),
        (preset.weights(&CATALOG), preset.skin())
    );
}

#[test]
fn a_slider_steps_by_pad_runs_to_its_end_when_held_and_resets() {
    let (mut game, height) = (creator(), CATALOG.sliders.find("height").unwrap());
    let line = CATALOG.sliders.position("height").unwrap();
    play(&mut game, &format!("press next-tab; press down {line}; press right 3"));
    assert!((slider(&game, "height") - (height.initial + 3.0 * height.step)).abs() < 1e-6);
    play(&mut game, "move -1 0; wait 150");
    assert_eq!(slider(&game, "height"), 0.0);
    play(&mut game, "press erase");
    assert_eq!(*game.player(), Character::new(&CATALOG));
}

#[test]
fn a_dragged_slider_follows_the_mouse_off_its_row_and_leaves_the_camera_alone() {
    let mut game = creator();
    play(&mut game, "press next-tab");
    let (camera, grab) = (game.scene(1.0).camera, point_at(&game, "Muscle", Vec2::X * 250.0));
    play(&mut game, &format!("{grab}; hold click; wait 1; point 0.9 0.9; wait 20"));
    assert_eq!(slider(&game, "body muscle"), 1.0);
    assert!(game.scene(1.0).camera.eye.abs_diff_eq(camera.eye, 0.02));
    play(&mut game, "point 0.6 0.5; wait 1; hold click; wait 1; point 0.8 0.5; wait 20");
    assert!(game.scene(1.0).camera.eye.distance(camera.eye) > 2.0, "a drag on the scene turns it");
}

#[test]
fn a_seed_typed_by_pad_or_by_keyboard_rolls_that_person() {
    let (mut pad, mut keyboard) = (creator(), creator());
    // Up from the top goes round to the seed. On the number pad: 4, 2, then round to Done.
    play(&mut pad, "press up; press accept; press down; press accept; press up; press right; press accept");
    play(&mut pad, "press up; press right; press accept");
    play(&mut keyboard, "press up; press accept; type 429; press erase; press accept");
    assert_eq!([pad.player(), keyboard.player()], [&Character::random(&CATALOG, 42); 2]);
    play(&mut pad, "press next-tab 2; press randomise");
    let mut expected = Character::random(&CATALOG, 42);
    expected.randomise(&CATALOG, 43);
    assert_eq!(*pad.player(), expected);
}

#[test]
fn a_seed_stops_growing_before_it_overflows() {
    let mut game = creator();
    play(&mut game, "press up; press accept; type 4294967296");
    assert!(find(&game, "429496729").is_some());
}

#[test]
fn a_pad_reaches_every_item_and_colour() {
    let mut game = creator();
    let mut seen = BTreeSet::new();
    // Skin and eyes, hair, clothes and hat; then, from the hat's last line, the dyes.
    play(&mut game, "press next-tab 2");
    for opening in ["press next-tab"; 4].into_iter().chain(["press accept"]) {
        if opening == "press accept" {
            click(&mut game, &CATALOG.items_in(Slot::HEADWEAR).next().unwrap().display_name);
            click(&mut game, "Colour");
        } else {
            play(&mut game, opening);
        }
        for _ in 0..30 {
            for _ in 0..8 {
                play(&mut game, "press right; press accept");
                // A link that was opened on the way is closed again.
                if opening != "press accept" && find(&game, "Back").is_some() {
                    play(&mut game, "press back");
                }
                let player = game.player();
                let colours =
                    [("skin", player.skin()), ("eyes", player.eyes()), ("hair", player.hair_colour())];
                seen.extend(colours.map(|(kind, name)| (kind, name.to_owned())));
                seen.extend(player.worn(&CATALOG).iter().map(|worn| ("item", worn.item.name.clone())));
                seen.extend(player.dye(&CATALOG, Slot::HEADWEAR, 0).map(|dye| ("dye", dye.to_owned())));
            }
            play(&mut game, "press down");
        }
    }
    let count = |kind| seen.iter().filter(|(other, _)| *other == kind).count();
    let Catalog { skins, eye_colours, hair_colours, items, dyes, .. } = &**CATALOG;
    let expected = [skins.len(), eye_colours.len(), hair_colours.len(), items.len(), dyes.len()];
    assert_eq!(["skin", "eyes", "hair", "item", "dye"].map(count), expected);
}

#[test]
fn a_pad_reaches_every_slider() {
    let mut game = creator();
    for page in 0..2 {
        let lines = CATALOG
            .sliders
            .iter()
            .filter(|slider| (slider.set == CATALOG.slider_sets[0].name) == (page == 0));
        play(
            &mut game,
            &format!("press next-tab{}", "; press right; press down".repeat(lines.count() + page)),
        );
    }
    let untouched = Character::new(&CATALOG);
    let stuck = |it: &&crate::catalog::Slider| {
        untouched.slider(it) < 1.0 && game.player().slider(it) <= untouched.slider(it)
    };
    assert_eq!(CATALOG.sliders.iter().find(stuck).map(|slider| &slider.name), None);
}

#[test]
fn no_text_is_cut_short_overlaps_or_leaves_a_window_of_any_shape() {
    for (aspect, device) in [
        (16.0 / 9.0, Device::Keyboard),
        (1.6, Device::Pad),
        (32.0 / 9.0, Device::Pad),
        (0.5, Device::Keyboard),
    ] {
        let mut game = creator();
        let visits = [Action::NextTab; PAGES].into_iter().chain([Action::Start, Action::Wireframe]);
        for action in visits {
            let input = Input { aspect, device, ..Input::default() };
            game.step(&Input { held: vec![action].into(), ..input.clone() });
            game.step(&input);
            let sheet = Rect::new(Vec2::ZERO, game.drawing().size);
            let (mut view, mut texts) = (None, game.drawing().texts());
            let mut boxes: Vec<(&str, Rect)> = Vec::new();
            for shape in &game.drawing().shapes {
                match shape {
                    Shape::Clip(rect) => view = *rect,
                    Shape::Text { .. } => {
                        let (text, rect) = texts.next().unwrap();
                        assert!(!text.ends_with('…'), "{text}");
                        boxes.extend(
                            view.is_none_or(|view| view.contains(rect.end())).then_some((text, rect)),
                        );
                    }
                    _ => {}
                }
            }
            for (index, &(text, rect)) in boxes.iter().enumerate() {
                assert!(sheet.contains(rect.corner) && sheet.contains(rect.end()), "{text}");
                let meets = |other: &&(&str, Rect)| {
                    rect.corner.max(other.1.corner).cmplt(rect.end().min(other.1.end())).all()
                };
                assert_eq!(boxes[..index].iter().find(meets), None, "{text}");
            }
        }
    }
}

#[test]
fn prompts_follow_the_device() {
    let mut game = creator();
    assert!(find(&game, "Tab").is_some() && find(&game, "Start").is_none());
    play(&mut game, "wait 1");
    assert!(find(&game, "Tab").is_none() && find(&game, "Start").is_some());
}

#[test]
fn the_camera_glides_to_the_face_for_the_face_s_page() {
    let mut game = creator();
    let distance = |game: &Session| game.scene(1.0).camera.eye.xz().length();
    let far = distance(&game);
    play(&mut game, "press next-tab 2");
    assert!((0.5 * far..far).contains(&distance(&game)));
    play(&mut game, "wait 60");
    assert!(distance(&game) < 0.3 * far && game.scene(1.0).camera.target.y > 1.4);
}

#[test]
fn a_hat_changes_how_the_hair_is_worn_and_comes_back_to_the_creator() {
    let mut game = creator();
    let loose = hair_option(game.player());
    play(&mut game, "press start; press cycle-hat");
    assert_eq!(game.screen_name(), ScreenName::Street);
    assert_ne!(hair_option(game.player()), loose);
    assert!(game.take_cues().contains(&Cue::Hat));
    let worn = hat(game.player());
    play(&mut game, "press start; press down; press accept");
    assert_eq!((game.screen_name(), hat(game.player())), (ScreenName::Creator, worn));
    play(&mut game, &format!("press start; press cycle-hat {}", CATALOG.items_in(Slot::HEADWEAR).count()));
    assert_eq!((hat(game.player()), hair_option(game.player())), (None, loose));
}

#[test]
fn a_swap_trades_hats_with_the_nearest_stranger_and_renews_just_those_two() {
    let mut game = session(ScreenName::Street, 200, None);
    play(&mut game, "press cycle-hat");
    let hats =
        |game: &Session, index: usize| [0, index].map(|who| hat(game.street().walkers()[who].character()));
    let partner = |game: &Session| {
        game.street().nearest_stranger().filter(|&who| hats(game, who)[0] != hats(game, who)[1])
    };
    let stranger = (0..3000).find_map(|_| {
        play(&mut game, "move 0 1; wait 1");
        partner(&game)
    });
    let (stranger, before) = (stranger.expect("the street is not empty"), game.subjects());
    let [mine, theirs] = hats(&game, stranger);
    play(&mut game, "press interact");
    assert_eq!(hats(&game, stranger), [theirs, mine]);
    let renewed =
        before.iter().zip(game.subjects()).filter(|(old, new)| !Arc::ptr_eq(&old.recipe, &new.recipe));
    assert_eq!(renewed.map(|(old, _)| old.id).collect::<Vec<_>>(), [0, stranger]);
}

#[test]
fn the_player_goes_where_the_stick_points_on_the_screen_and_runs_faster() {
    let travel = |script: &str| {
        let mut game = session(ScreenName::Street, 0, None);
        let (camera, start) = (game.scene(1.0).camera, game.street().player().position(1.0));
        play(&mut game, script);
        let (forward, moved) =
            ((camera.target - camera.eye).xz().normalize(), game.street().player().position(1.0) - start);
        assert!(game.take_cues().iter().any(|cue| matches!(cue, Cue::Footstep { place: None, .. })));
        // With Y up, the right of a view along (x, z) is (−z, x).
        Vec2::new(moved.xz().dot(forward.perp()), moved.xz().dot(forward))
    };
    let [walk, run, right] =
        ["move 0 1; wait 120", "hold run; move 0 1; wait 120", "move 1 0; wait 70"].map(travel);
    assert!(walk.y > 2.0 && run.y > 1.5 * walk.y && right.x > 1.0, "{walk} {run} {right}");
}

#[test]
fn the_pause_menu_stops_the_world_and_can_quit() {
    let mut game = session(ScreenName::Street, 10, None);
    play(&mut game, "press start");
    let paused = game.state_hash();
    play(&mut game, "press cycle-hat; wait 30; press up");
    assert_eq!((game.state_hash(), game.scene(0.0)), (paused, game.scene(1.0)));
    assert!(!game.is_over());
    play(&mut game, "press accept");
    assert!(game.is_over());
}

#[test]
fn the_last_character_comes_back_and_an_unreadable_one_is_never_lost() {
    let folder = tempfile::tempdir().unwrap();
    let (saves, read) =
        (Saves::at(folder.path().into()), |name| std::fs::read_to_string(folder.path().join(name)).unwrap());
    std::fs::write(folder.path().join("last.ron"), "Character(ver").unwrap();
    assert!(saves.last(&CATALOG).unwrap_err().to_string().contains("last.ron:1:"));

    let mut game = session(ScreenName::Creator, 0, Some(saves.clone()));
    play(&mut game, "press start");
    assert_eq!(read("last.ron"), "Character(ver", "nothing was changed, so nothing is written");
    play(&mut game, "press cycle-hat; press save; press cycle-hat");
    game.remember().unwrap();
    assert_eq!(saves.last(&CATALOG).unwrap().as_ref(), Some(game.player()));
    assert_eq!(read("unreadable-1.ron"), "Character(ver");
    assert!(read("character-1.ron").contains(&CATALOG.items_in(Slot::HEADWEAR).next().unwrap().name));
}

#[test]
fn a_guest_is_not_kept_unasked_and_a_failed_save_is_reported() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut game =
        session(ScreenName::Creator, 0, Some(Saves::at(file.path().join("saves")).on_request_only()));
    play(&mut game, "press randomise; press start");
    assert_eq!(game.notices().texts().count(), 0);
    play(&mut game, "press save");
    assert!(game.notices().texts().any(|notice| notice.contains("cannot be written")));
}

#[test]
fn a_monkey_breaks_nothing_stays_out_of_the_walls_and_does_the_same_twice() {
    let monkey = |seed| {
        let (mut game, mut table) = (session(ScreenName::Creator, 20, None), Table::new(seed));
        let (mut input, mut screens) = (Input::default(), BTreeSet::new());
        for _ in 0..600 {
            let mut stick = || Vec2::new(table.rand_float(-1.0, 1.0), table.rand_float(-1.0, 1.0));
            (input.movement, input.look, input.pointer) =
                (stick().clamp_length_max(1.0), stick() * 0.7, stick().abs());
            (input.wheel, input.typed) = (stick().x * 3.0, "7é".into());
            input.held = (0..3).filter_map(|_| table.pick(&Action::ALL).copied()).collect();
            (0..table.rand_int(1, 12)).for_each(|_| game.step(&input));
            let scene = game.scene(0.5);
            assert!(
                scene.camera.view_projection(1.0).is_finite()
                    && scene.people.iter().all(|it| it.pose.hips.is_finite())
            );
            assert!(scene.camera.eye.y > 0.1);
            if scene.stage == Stage::Street {
                assert!(scene.camera.eye.xz().abs().cmplt(game.street().layout().half_size()).all());
            }
            screens.insert(format!("{:?}", game.screen_name()));
        }
        assert_eq!(screens.len(), 2);
        (game.state_hash(), game.street().state_hash())
    };
    assert_eq!(monkey(1), monkey(1));
    assert_ne!(monkey(1), monkey(2));
}
