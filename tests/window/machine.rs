//! What differs between people's machines: keyboards, mice, drivers, stacks and window managers.
//!
//! Numbers given to `xdotool` as keys are X11 key codes, which name places on the keyboard.

use std::process::{Command, Stdio};

use crate::desk::{Desk, RECORDING, Running, Screen};

/// Quit, from the pause menu.
const QUIT: &str = "key Escape Up Return";

#[test]
fn keys_go_by_their_places_and_prompts_by_their_labels() {
    for (layout, label) in [("ru", "Ц"), ("fr", "Z"), ("de", "Ü")] {
        let desk = Desk::new();
        let screen = Screen::new(layout);
        let mut game = screen.launch(
            &desk,
            "--size 160x90 --screen street --npcs 0 --stats end.json",
        );
        // The places of W, of the left square bracket and of the equals sign.
        screen.xdotool(&format!("key 25 34 21 {QUIT}"));
        game.until_it_quits();
        let recording = desk.text(RECORDING);
        for expected in [
            "movement:(0.0,1.0)",
            "held:[Earlier]",
            "zoom:1.0",
            &format!("\"{label}\")"),
        ] {
            assert!(recording.contains(expected), "no {expected} under {layout}");
        }
        assert!(desk.stats("end.json")["hour"].as_f64().unwrap() < 17.17);
    }
}

#[test]
fn a_name_is_typed_with_dead_keys_and_edited_with_the_clipboard_under_any_layout() {
    // Q twice turns to the People page, and Return twice opens the name. 37 is Ctrl, 50 Shift and 110 Home.
    let open = "key 24 24 36 36";
    for (layout, keys, name) in [
        ("de", "key 27 26 57 21 26 65 34", "rené ü"),
        // Three letters; then the last is selected and cut, and pasted twice at the start.
        (
            "ru",
            "key 41 29 52 keydown 50 key 113 keyup 50 keydown 37 key 53 keyup 37 key 110 keydown 37 key 55 55 keyup 37",
            "яяан",
        ),
    ] {
        let desk = Desk::new();
        let screen = Screen::new(layout);
        let mut game = screen.launch(&desk, "--size 160x90 --npcs 0 --saves saves");
        screen.xdotool(open);
        let (typing, pasting) = keys.split_once("key 110").unwrap_or((keys, ""));
        screen.xdotool(typing);
        if !pasting.is_empty() {
            // The clipboard is read as the key goes down, by which time the cut must have been played.
            game.until("the cut", |_| desk.text(RECORDING).contains("Cut"));
            screen.xdotool(&format!("key 110 {pasting}"));
        }
        screen.xdotool("key 36 71");
        game.until("the save", |_| !desk.files("saves/people").is_empty());
        let saved = std::fs::read_to_string(&desk.files("saves/people")[0]).unwrap();
        assert!(
            saved.contains(&format!("name: \"{name}\"")),
            "{layout}: {}",
            &saved[..60]
        );
    }
}

#[test]
fn a_drag_goes_on_outside_the_window_and_ends_there_and_a_notch_is_one_notch() {
    let desk = Desk::new();
    let screen = Screen::new("us");
    let mut game = screen.launch(&desk, "--size 200x100 --screen street --npcs 0");
    let drag = "mousemove 100 20 mousedown 1 mousemove 400 20 mousemove 50 20 mousemove 600 20 mouseup 1 mousemove 150 20";
    screen.xdotool(&format!("{drag} click 4 {QUIT}"));
    game.until_it_quits();
    let recording = desk.text(RECORDING);
    let steps = || recording.lines().filter(|line| line.contains("held:"));
    assert!(steps().any(|step| step.contains("Click")));
    let back_inside: Vec<_> = steps()
        .filter(|step| step.contains("pointer:(0.75,"))
        .collect();
    assert!(!back_inside.is_empty() && back_inside.iter().all(|step| !step.contains("Click")));
    assert!(
        steps().any(|step| step.contains("pointer:(3.0,")),
        "the pointer was not followed outside"
    );
    let notches = steps().map(|step| {
        step.split("wheel:")
            .nth(1)
            .unwrap()
            .split(',')
            .next()
            .unwrap()
    });
    assert_eq!(
        notches
            .map(|notches| notches.parse::<f32>().unwrap())
            .sum::<f32>(),
        1.0
    );
}

#[test]
fn leaving_full_screen_gives_the_window_back() {
    let desk = Desk::new();
    let screen = Screen::new("us");
    let mut manager = screen.command("openbox");
    let mut manager = Running(
        manager
            .env("HOME", desk.0.path())
            .stderr(Stdio::null())
            .spawn()
            .expect("openbox"),
    );
    let is_managed = || {
        screen
            .command("xdotool")
            .arg("get_desktop")
            .output()
            .unwrap()
            .status
            .success()
    };
    manager.until("the window manager", |_| is_managed());
    let mut game = screen.launch(&desk, "--size 320x180 --screen street --npcs 0");
    let geometry = || screen.xdotool("search --name Flaneur getwindowgeometry");
    let windowed = geometry();
    assert!(windowed.contains("320x180"), "{windowed}");
    // Settings, then Full screen.
    screen.xdotool("key Escape Up Up Up Return Down Down Down Return");
    game.until("full screen", |_| geometry().contains("800x600"));
    screen.xdotool("key Return");
    game.until("the old size and place", |_| geometry() == windowed);
}

#[test]
fn every_screen_plays_on_half_a_megabyte_of_stack() {
    let desk = Desk::new();
    let script = "press randomise; press save; press workshop; press next-tab 2; press save; press workshop; press start
        wait 5; press report; press start; press down 2; press accept; wait 5; screenshot lineup.png";
    desk.write("all.txt", &script.replace(';', "\n"));
    let game = desk.flaneur("");
    let mut shell = Command::new("sh");
    shell.args([
        "-c",
        r#"ulimit -s 512 && exec "$0" play --size 160x90 --npcs 3 --saves saves --script all.txt"#,
    ]);
    let output = shell
        .arg(game.get_program())
        .current_dir(desk.0.path())
        .output()
        .unwrap();
    assert!(
        output.status.success() && desk.has("lineup.png"),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
}

#[test]
fn an_old_driver_is_told_what_it_lacks_and_opengl_3_3_is_enough() {
    let desk = Desk::new();
    let play = |version| {
        let mut game =
            desk.flaneur("play --size 160x90 --screen street --npcs 1 --quality high --frames 1");
        game.env("MESA_GL_VERSION_OVERRIDE", version)
            .output()
            .unwrap()
    };
    for version in ["2.1", "3.2"] {
        let output = play(version);
        let error = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1), "{error}");
        assert!(
            error.contains("needs OpenGL 3.3") && error.contains(&format!("offers {version}")),
            "{error}"
        );
    }
    assert!(play("3.3").status.success());
}
