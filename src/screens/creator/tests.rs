//! The creator, played by script with no window.

mod choosing;
mod noticing;
mod reach;
mod saving;

use std::path::Path;
use std::sync::LazyLock;

use flaneur_people::catalog::Bone;
use glam::{Vec2, Vec3Swizzles};

use super::*;
use crate::action::{Action, Controls, Input, Script, ScriptEvent};
use crate::content::studio::Page;
use crate::saves::Saves;
use crate::ui::{DrawList, Rect};

static CATALOG: LazyLock<Arc<GameCatalog>> =
    LazyLock::new(|| Arc::new(GameCatalog::built_in().unwrap()));

/// A creator with all that a session would give it.
struct Rig {
    creator: Creator,
    context: Context,
    controls: Controls,
    drawing: DrawList,
}

impl Rig {
    fn new(saves: Option<Saves>) -> Self {
        let creator = Creator::new(&CATALOG, Character::new(&CATALOG), 1);
        let context = Context::new(Arc::clone(&CATALOG), saves);
        let mut rig = Self {
            creator,
            context,
            controls: Controls::default(),
            drawing: DrawList::default(),
        };
        rig.step(&Input::default());
        rig
    }

    fn step(&mut self, input: &Input) {
        self.controls.advance(input);
        let mut ui = Ui::new(&self.controls);
        self.creator.step(&mut ui, &mut self.context);
        self.drawing = ui.finish().0;
    }

    /// Plays a script whose lines are separated by semicolons.
    fn play(&mut self, script: &str) -> &mut Self {
        for script_event in Script::parse(Path::new("test"), &script.replace(';', "\n")).unwrap() {
            let ScriptEvent::Step(input) = script_event else {
                panic!("nothing can be captured here")
            };
            self.step(&input);
        }
        self
    }

    /// Goes into a section with the pad.
    fn open(&mut self, page: Page, title: &str) -> &mut Self {
        while self.creator.tabs[self.creator.tab].page != page {
            self.play("press next-tab");
        }
        if !self.tab().focus.is_in_rail() {
            self.play("press back");
        }
        assert!(
            self.tab()
                .sections
                .iter()
                .any(|section| section.title == title),
            "no section {title:?}"
        );
        while self.tab().section().title != title {
            self.play("press down");
        }
        self.play("press accept")
    }

    fn tab(&self) -> &Tab {
        &self.creator.tabs[self.creator.tab]
    }

    fn find(&self, text: &str) -> Option<Rect> {
        self.drawing
            .texts()
            .find(|(shown, _)| *shown == text)
            .map(|(_, rect)| rect)
    }

    /// The command that puts the pointer at a place on the viewport.
    fn point(&self, place: Vec2) -> String {
        let place = place / self.drawing.size;
        format!("device keyboard; point {} {}", place.x, place.y)
    }

    fn click(&mut self, text: &str) -> &mut Self {
        let rect = self
            .find(text)
            .unwrap_or_else(|| panic!("{text:?} is not on the screen"));
        self.play(&format!(
            "{}; press click; wait 1",
            self.point(rect.centre())
        ))
    }

    fn person(&self) -> &Character {
        &self.creator.character
    }

    fn slider(&self, name: &str) -> f32 {
        self.person().slider(CATALOG.sliders.find(name).unwrap())
    }

    fn triangle(&self) -> [f32; 3] {
        ["body skinny", "body fat", "body muscle"].map(|name| self.slider(name))
    }
}

#[test]
fn the_preset_buttons_give_the_preset_that_the_command_line_does() {
    let mut rig = Rig::new(None);
    rig.open(Page::Face, "Nose")
        .play("press right 5")
        .open(Page::Start, "Presets");
    rig.click("Man")
        .click("Black")
        .click("Figure")
        .click("Muscular");
    let preset = Character::preset(&CATALOG, "male_black", Some("muscular")).unwrap();
    let traits = |it: &Character| {
        (
            it.weights(&CATALOG),
            it.skin().to_owned(),
            it.item_in(&CATALOG, Slot::HAIR).map(|hair| &hair.name),
        )
    };
    assert_eq!(traits(rig.person()), traits(&preset));
}

#[test]
fn a_slider_steps_finely_hurries_when_held_and_resets() {
    let mut rig = Rig::new(None);
    rig.open(Page::Body, "Build")
        .play("press down 2; press right 3");
    assert_eq!(rig.slider("height"), 0.53);
    let first_second = 0.53 - rig.play("hold left; wait 60").slider("height");
    assert!((0.05..0.15).contains(&first_second), "{first_second}");
    assert_eq!(
        rig.play("press erase; move -1 0; wait 130")
            .slider("height"),
        0.0
    );
    assert_eq!(*rig.play("press erase").person(), Character::new(&CATALOG));
}

#[test]
fn a_dragged_slider_follows_the_mouse_off_its_row_and_is_one_change_to_undo() {
    let mut rig = Rig::new(None);
    rig.open(Page::Body, "Build").play("wait 60");
    let camera = rig.creator.scene(1.0).camera;
    let track = rig.find("Ageing").unwrap().centre() + Vec2::new(100.0, 24.0);
    rig.play(&format!(
        "{}; hold click; wait 90; point 0.9 0.9; wait 20",
        rig.point(track)
    ));
    assert!(
        rig.slider("old") == 1.0
            && rig.creator.creator_preview().unwrap().is_moving
            && rig.creator.creator_preview().unwrap().sliders == ["old"]
    );
    assert!(
        rig.creator
            .scene(1.0)
            .camera
            .eye
            .abs_diff_eq(camera.eye, 0.05)
    );
    assert_eq!(
        *rig.play("wait 1; press undo").person(),
        Character::new(&CATALOG)
    );
    rig.play("point 0.6 0.5; wait 1; hold click; wait 1; point 0.8 0.5; wait 20");
    assert!(
        rig.creator.scene(1.0).camera.eye.distance(camera.eye) > 2.0,
        "a drag on the scene turns it"
    );
}

#[test]
fn the_triangle_sets_three_sliders_by_stick_or_by_mouse() {
    let mut rig = Rig::new(None);
    rig.open(Page::Body, "Build")
        .play("press accept; move 0 1; wait 120");
    assert_eq!(rig.triangle(), [0.0, 0.0, 1.0]);
    rig.play("move 0 -1; wait 120; move 0 0; press back");
    assert!(rig.triangle() == [0.5, 0.5, 0.0] && !rig.tab().focus.is_in_rail());
    let corner = rig.find("Fat 50").unwrap().centre();
    rig.play(&format!(
        "{}; press click",
        rig.point(corner + Vec2::X * 20.0)
    ));
    assert_eq!(rig.triangle(), [0.0, 1.0, 0.0]);
    assert_eq!(rig.play("press erase").triangle(), [0.0; 3]);
}

#[test]
fn pulling_at_the_body_or_the_face_shapes_it() {
    let mut rig = Rig::new(None);
    let mut pull = |page, section, bone, at, by: Vec2| {
        rig.open(page, section).play("wait 70");
        let camera = rig.creator.scene(1.0).camera;
        let seen = camera
            .view_projection(16.0 / 9.0)
            .project_point3(rig.creator.preview.posed.point(bone, at));
        let place = (seen.xy() * Vec2::new(0.5, -0.5) + 0.5) * rig.drawing.size;
        rig.play(&format!(
            "{}; wait 1; hold click; wait 1; {}; wait 9",
            rig.point(place),
            rig.point(place + by)
        ));
        assert!(
            rig.creator
                .scene(1.0)
                .camera
                .eye
                .abs_diff_eq(camera.eye, 0.05),
            "the camera stays"
        );
        ["hip width", "leg length", "mouth width", "mouth height"].map(|name| rig.slider(name))
    };
    // The person's left is the screen's right, and 220 units after the first 6 are a slider's whole range.
    let hips = pull(
        Page::Body,
        "Build",
        Bone::RightUpperLeg,
        Vec3::X * -0.07,
        Vec2::new(-50.0, 3.0),
    );
    assert_eq!(hips, [0.7, 0.5, 0.5, 0.5]);
    let mouth = pull(
        Page::Face,
        "Overall",
        Bone::Head,
        Vec3::new(0.024, -0.064, 0.082),
        Vec2::new(-28.0, -72.0),
    );
    assert_eq!(mouth, [0.7, 0.5, 0.4, 0.8]);
}

#[test]
fn a_seed_typed_by_pad_or_by_keyboard_rolls_that_person() {
    let mut pad = Rig::new(None);
    let mut keyboard = Rig::new(None);
    // On the number pad: 4, 2, then round to Done.
    pad.open(Page::Start, "Randomise")
        .play("press down 2; press accept; press down; press accept; press up; press right");
    pad.play("press accept; press up; press right; press accept");
    keyboard
        .click("Randomise")
        .click("Seed")
        .play("type 4294967296");
    assert!(
        keyboard.find("429496729").is_some(),
        "it stops before it overflows"
    );
    keyboard.play("press erase 7; press accept");
    assert_eq!(
        [pad.person(), keyboard.person()],
        [&Character::random(&CATALOG, 42); 2]
    );
    let mut expected = Character::random(&CATALOG, 42);
    expected.randomise(&CATALOG, 43);
    assert_eq!(
        *pad.open(Page::Face, "Nose")
            .play("press randomise")
            .person(),
        expected
    );
}

#[test]
fn locks_hold_and_past_rolls_come_back() {
    let mut rig = Rig::new(None);
    let first = rig.play("press randomise").person().clone();
    rig.click("Randomise")
        .click("Skin")
        .play("press randomise 3");
    assert!(rig.person().skin() == first.skin() && *rig.person() != first);
    assert_eq!(*rig.click("Past rolls").click("Seed 2").person(), first);
    assert_eq!(*rig.click("At first").person(), Character::new(&CATALOG));
}

#[test]
fn every_change_is_undone_and_redone_in_order() {
    let mut rig = Rig::new(None);
    let mut states = vec![rig.person().clone()];
    for (page, section, script) in [
        (Page::Start, "Presets", "press randomise"),
        (Page::Face, "Nose", "press right 4; press left"),
        (Page::Face, "Nose", "press down; press left"),
        (Page::Skin, "Skin tone", "press down; press accept"),
        (Page::Hair, "Hair", "press down; press accept"),
        (
            Page::People,
            "This person",
            "press accept; type Ada; press submit",
        ),
    ] {
        states.push(rig.open(page, section).play(script).person().clone());
    }
    assert!(states.windows(2).all(|pair| pair[0] != pair[1]));
    states
        .iter()
        .rev()
        .skip(1)
        .for_each(|state| assert_eq!(rig.play("press undo").person(), state));
    assert_eq!(*rig.play("press undo").person(), states[0]);
    states
        .iter()
        .skip(1)
        .for_each(|state| assert_eq!(rig.play("press redo").person(), state));
    let rolled = rig
        .play("press undo 3")
        .open(Page::Start, "Presets")
        .play("press randomise")
        .person()
        .clone();
    assert_eq!(
        *rig.play("press redo").person(),
        rolled,
        "a new change ends the old future"
    );
}

#[test]
fn a_pad_types_in_any_alphabet_and_a_keyboard_s_space_bar_is_only_a_space() {
    let mut rig = Rig::new(None);
    // Q with the first shift, w, a space, then ф from the third alphabet; and one too many.
    rig.open(Page::People, "This person")
        .play("press accept 2; press right; press accept; press randomise");
    rig.play("press left; press next-tab 2; press accept 2; press erase; press submit");
    assert_eq!(rig.person().name(), "Qw ф");
    rig.play("device keyboard; press accept; press erase 9; type a/b; press accept; press next-tab; type 山; press submit");
    assert_eq!(
        (rig.person().name(), rig.tab().page),
        ("a/b山", Page::People)
    );
}

#[test]
fn prompts_follow_the_device() {
    let mut rig = Rig::new(None);
    for (device, caps) in [
        ("keyboard", ["Tab", "Q"]),
        ("pad", ["Start", "LB"]),
        ("playstation", ["Options", "L1"]),
        ("switch", ["+", "L"]),
    ] {
        rig.play(&format!("device {device}; press next-tab"));
        let all = ["Tab", "Q", "Start", "LB", "Options", "L1", "+", "L"];
        assert_eq!(
            all.into_iter()
                .filter(|cap| rig.find(cap).is_some())
                .collect::<Vec<_>>(),
            caps
        );
    }
}

#[test]
fn the_camera_glides_to_the_part_in_hand_and_what_hides_it_comes_off() {
    let mut rig = Rig::new(None);
    rig.creator.character.wear(&CATALOG, "cap").unwrap();
    let camera = |rig: &Rig| rig.creator.scene(1.0).camera;
    let far = camera(&rig).eye.xz().length();
    assert!((0.5 * far..far).contains(&camera(rig.play("press next-tab 2")).eye.xz().length()));
    assert!(
        camera(rig.play("wait 60")).eye.xz().length() < 0.3 * far && camera(&rig).target.y > 1.4
    );
    let has_hat = |character: &Character| character.item_in(&CATALOG, Slot::HEADWEAR).is_some();
    assert!(has_hat(rig.person()) && !has_hat(rig.creator.creator_preview().unwrap().character));
    assert!(
        camera(rig.open(Page::Clothes, "Shoes").play("wait 60"))
            .target
            .y
            < 0.4
    );
}

#[test]
fn a_pose_an_expression_and_a_light_change_the_scene_and_not_the_person() {
    let mut rig = Rig::new(None);
    rig.open(Page::Studio, "Pose")
        .click("Wave")
        .click("Expression")
        .click("Smile")
        .play("wait 90");
    let posed = &rig.creator.preview.posed;
    let hands = [Bone::LeftHand, Bone::RightHand].map(|hand| posed.point(hand, Vec3::ZERO).y);
    assert!(
        hands[0].max(hands[1]) > 1.25
            && rig.creator.scene(1.0).people[0].expression
                [flaneur_people::catalog::FaceShape::MouthSmileLeft]
                > 0.85
    );
    assert_ne!(
        rig.creator.scene(1.0).lighting,
        rig.click("Light").click("Neon").creator.scene(1.0).lighting
    );
    assert_eq!(*rig.person(), Character::new(&CATALOG));
}
