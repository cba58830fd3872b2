//! The game in a real window. These fail without a display; `scripts/test` gives them one.
#![cfg(feature = "game")]

mod desk;
mod editing;
mod keeping;
mod machine;

use std::fs;

use image::{Rgb, RgbImage};
use serde_json::Value;

use self::desk::{Desk, Screen};

const ACCENT: Rgb<u8> = Rgb([255, 184, 76]);

/// The share of the pixels in a box that pass a test. The box is left, top, right and bottom, from 0 to 1.
fn share(picture: &RgbImage, area: [f32; 4], test: impl Fn(u32, u32, Rgb<u8>) -> bool) -> f32 {
    let [left, right] = [area[0], area[2]].map(|x| (x * picture.width() as f32) as u32);
    let [top, bottom] = [area[1], area[3]].map(|y| (y * picture.height() as f32) as u32);
    let pixels = (top..bottom).flat_map(|y| (left..right).map(move |x| (x, y)));
    pixels.filter(|&(x, y)| test(x, y, picture[(x, y)])).count() as f32
        / ((right - left) * (bottom - top)) as f32
}

fn changed(before: &RgbImage, after: &RgbImage, area: [f32; 4]) -> f32 {
    share(before, area, |x, y, old| {
        old.0
            .iter()
            .zip(after[(x, y)].0)
            .any(|(old, new)| old.abs_diff(new) > 24)
    })
}

fn worn<'a>(stats: &'a Value, slot: &str) -> Option<&'a Value> {
    stats["player"]["worn"]
        .as_array()
        .unwrap()
        .iter()
        .find(|worn| worn["slot"] == slot)
}

fn notices(stats: &Value) -> String {
    stats["notices"].to_string()
}

#[test]
fn a_script_goes_from_the_creator_to_the_street_and_swaps_hats() {
    let desk = Desk::new();
    let script =
        "wait 1; screenshot creator.png; stats creator.json
        press next-tab; press accept 2; move 0.87 -0.5; wait 130; move 0 0; press accept; wait 50; screenshot fat.png
        press start; zoom 1; wait 50; zoom 0; wait 20; screenshot street.png; stats street.json
        press cycle-hat; screenshot hat.png; stats hat.json; press wireframe; screenshot wireframe.png
        press wireframe; hold run; move 0 1; wait 90; move 0 0; approach stranger; press interact; wait 470; stats walked.json
        press back; press down; press accept";
    desk.write("walk.txt", &script.replace(';', "\n"));
    let end = desk.play("--script walk.txt --npcs 40 --preset female_white --wear t_shirt=red");
    let [creator, street, hat, walked] =
        ["creator", "street", "hat", "walked"].map(|name| desk.stats(&format!("{name}.json")));

    assert_eq!(
        [&creator["screen"], &street["screen"], &end["screen"]],
        ["creator", "street", "creator"]
    );
    assert_ne!(creator["player"]["code"], street["player"]["code"]);
    let squashed = |stats| {
        worn(stats, "head hair").unwrap()["mesh"]
            .as_str()
            .unwrap()
            .ends_with("#under_hat")
    };
    assert!(worn(&street, "headwear").is_none() && !squashed(&street));
    assert!(worn(&hat, "headwear").is_some() && squashed(&hat));
    assert_ne!(walked["player"]["code"], hat["player"]["code"]);
    assert_eq!(squashed(&walked), worn(&walked, "headwear").is_some());
    assert_eq!(end["player"]["worn"], walked["player"]["worn"]);

    let spread: Vec<u64> = walked["theta"]
        .as_object()
        .unwrap()
        .values()
        .filter_map(Value::as_u64)
        .collect();
    assert!(
        spread.iter().sum::<u64>() == 41
            && spread.iter().filter(|&&people| people > 0).count() >= 3,
        "{spread:?}"
    );
    assert!(walked["remeshes"].as_u64() > hat["remeshes"].as_u64() && end["failed_remeshes"] == 0);
    let buffers = [&creator, &walked, &end].map(|stats| stats["gpu_meshes"].as_u64().unwrap());
    // The street has eleven hats on its stall.
    assert_eq!(
        buffers,
        [1, 41 + 11, 1].map(|people| people * buffers[0]),
        "every mesh is freed once replaced"
    );
    assert!(end["cpu_ms"]["p50"].as_f64() <= end["cpu_ms"]["max"].as_f64() && !desk.has("data"));

    let [creator, fat, street, hat, wireframe] = ["creator", "fat", "street", "hat", "wireframe"]
        .map(|name| desk.picture(&format!("{name}.png")));
    let red = |_, _, Rgb([r, g, b]): Rgb<u8>| r > 70 && r / 2 > g && r / 2 > b;
    let figure = [0.6, 0.0, 0.88, 0.8];
    let head = [0.45, 0.15, 0.55, 0.35];
    let houses = [0.7, 0.0, 1.0, 0.25];
    assert_eq!(creator.dimensions(), (640, 360));
    assert!(
        share(&creator, [0.88, 0.04, 0.97, 0.1], |_, _, pixel| pixel
            == ACCENT)
            > 0.3,
        "the button"
    );
    assert!(
        share(&creator, [0.03, 0.13, 0.1, 0.2], |_, _, pixel| pixel.0[2]
            > 200)
            > 0.02,
        "the title"
    );
    assert!(share(&creator, figure, red) > 0.03, "the shirt");
    // The Body page stands further back, which hides some of the gain.
    let waist = [0.6, 0.43, 0.88, 0.5];
    assert!(
        share(&fat, waist, red) > 1.1 * share(&creator, waist, red),
        "a wider shirt"
    );
    assert!(
        share(&street, [0.4, 0.4, 0.6, 0.9], red) > 0.2,
        "the shirt, in the street"
    );
    assert!(
        changed(&street, &hat, head) > 0.1 && changed(&street, &hat, houses) < 0.05,
        "a hat, and only that"
    );
    assert!(
        share(&wireframe, [0.45, 0.45, 0.55, 0.6], red)
            < share(&street, [0.45, 0.45, 0.55, 0.6], red)
    );
}

#[test]
fn a_pad_makes_saves_reloads_shares_and_exports_someone() {
    let desk = Desk::new();
    let play = |script: &str, arguments: &str| {
        desk.write("pad.txt", &script.replace(';', "\n"));
        desk.play(&format!(
            "--script pad.txt --npcs 0 --saves saves {arguments}"
        ))["player"]["code"]
            .clone()
    };
    // A roll, a wider nose, another hair style and the name "Qw"; then the code goes to the clipboard,
    // someone else is rolled, and the code comes back.
    let made = play(
        "press randomise; press next-tab 2; press down 5; press accept; press down 2; press right 9
        press next-tab 3; press accept; press down; press accept; screenshot hair.png
        press next-tab 3; press accept 3; press right; press accept; press submit; press save; stats made.json
        press down 2; press accept; press right; press accept; press right; press accept; press right; press accept
        press right; press accept; press back; press down 2; press accept 2
        press next-tab 2; press randomise; stats other.json; press previous-tab 2; press right; press accept; wait 130",
        "",
    );
    assert_eq!(
        made,
        desk.stats("made.json")["player"]["code"],
        "the pasted code"
    );
    assert_ne!(made, desk.stats("other.json")["player"]["code"]);
    let tiles = share(
        &desk.picture("hair.png"),
        [0.18, 0.22, 0.47, 0.8],
        |_, _, Rgb([r, g, b])| r > 75 && b > g && g > r,
    );
    assert!(tiles > 0.2, "the thumbnails' backdrop covers {tiles}");

    let mut gallery = fs::read_dir(desk.0.path().join("saves/people"))
        .unwrap()
        .map(|file| file.unwrap().path());
    let saved = gallery
        .find(|file| file.extension().is_some_and(|ending| ending == "ron"))
        .unwrap();
    fs::copy(saved, desk.0.path().join("made.ron")).unwrap();
    assert_eq!(play("wait 1", ""), made, "the next launch");
    let open = "press previous-tab 2; press down; press accept; press down; press accept 2; wait 1";
    assert_eq!(play(open, "--preset male_asian"), made, "from the gallery");
    for (file, options) in [
        ("Qw-1.glb", ""),
        ("Qw-godot-1.glb", "--engine godot "),
        ("Qw-mixamo-1.glb", "--rig mixamo "),
        ("Qw-1.vrm", ""),
        ("Qw-extra-1.glb", "--extra "),
    ] {
        let command = format!("export --character made.ron {options}-o {file}");
        assert!(desk.flaneur(&command).output().unwrap().status.success());
        let [ours, theirs] = ["saves/exports", "."]
            .map(|folder| fs::read(desk.0.path().join(folder).join(file)).unwrap());
        assert!(ours == theirs, "{file}");
    }
}

#[test]
fn the_state_depends_on_the_seed_and_the_script_alone() {
    let desk = Desk::new();
    desk.write(
        "walk.txt",
        "press start\nmove 0.3 1\nlook 0.4 0\nwait 20\npress cycle-hat",
    );
    let hash = |more: &str| {
        desk.play(&format!("--script walk.txt --npcs 12 {more}"))["state_hash"].clone()
    };
    let first = hash("--seed 7");
    assert_eq!(
        hash("--seed 7 --frames 24"),
        first,
        "drawing every step changes nothing"
    );
    assert_ne!(hash("--seed 8"), first);
}

#[test]
fn a_large_crowd_has_few_draws_and_one_state_whatever_the_view_the_quality_and_the_threads() {
    let desk = Desk::new();
    desk.write("walk.txt", "move 0.3 1\nwait 40");
    let play = |size: &str, quality: &str, threads: &str| {
        let file = format!("{threads}.json");
        let mut command = desk.flaneur(&format!(
            "play --screen street --script walk.txt --npcs 500 --quality {quality} --size {size} --stats {file}"
        ));
        assert!(
            command
                .env("RAYON_NUM_THREADS", threads)
                .status()
                .unwrap()
                .success()
        );
        desk.stats(&file)
    };
    let (small, tall) = (play("320x180", "low", "1"), play("200x300", "medium", "3"));
    assert_eq!(small["state_hash"], tall["state_hash"]);
    let [draws, bytes] = ["draws", "uploaded_bytes"].map(|key| small[key].as_u64().unwrap());
    assert!(
        (10..200).contains(&draws) && bytes > 0,
        "{draws} draws, {bytes} bytes"
    );
}

#[test]
fn real_keys_and_clicks_are_played_recorded_and_remembered() {
    let desk = Desk::new();
    let screen = Screen::new("us");
    let launch = |arguments: &str, keys: &str| {
        let mut game = screen.launch(&desk, &format!("--size 640x360 --npcs 3 {arguments}"));
        screen.xdotool(keys);
        game.until_it_quits();
    };
    // Type a seed, click "Walk", take a step, change hats, and quit from the menu.
    let keys = "mousemove 400 100 key Down Down Return Down Down Return 4 2 Return mousemove 595 25 click 1 key w h Escape Up Return";
    launch("--stats first.json", keys);
    fs::rename(
        desk.0.path().join(desk::RECORDING),
        desk.0.path().join("first.replay"),
    )
    .unwrap();
    launch("--stats second.json", "key Escape Up Return");

    let first = desk.stats("first.json");
    let second = desk.stats("second.json");
    let rolled: Value = serde_json::from_slice(
        &desk
            .flaneur("show --random 42 --json")
            .output()
            .unwrap()
            .stdout,
    )
    .unwrap();
    let item = |list: &Value, slot: &str| {
        list.as_array()
            .unwrap()
            .iter()
            .find(|worn| worn["slot"] == slot)
            .map(|worn| worn["item"].clone())
    };
    for (slot, same) in [
        ("upper body", true),
        ("lower body", true),
        ("head hair", true),
        ("headwear", false),
    ] {
        assert_eq!(
            item(&first["player"]["worn"], slot) == item(&rolled["worn"], slot),
            same,
            "{slot}"
        );
    }
    assert_eq!([&first["screen"], &first["quality"]], ["street", "low"]);
    assert_ne!(first["player"]["position"], second["player"]["position"]);
    assert_eq!(
        second["player"]["code"], first["player"]["code"],
        "the last character comes back"
    );

    let replayed = desk.play("--replay first.replay");
    assert_eq!(
        [&replayed["state_hash"], &replayed["frames"]],
        [&first["state_hash"], &first["frames"]]
    );
    assert_ne!(
        desk.play("--frames 1 --npcs 0")["player"]["code"],
        first["player"]["code"],
        "but not to a test run"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn no_display_or_a_dead_one_is_one_line_and_windowless_commands_still_work() {
    let desk = Desk::new();
    // No server could have the second name, so nothing is contacted.
    for display in ["", "nonsense"] {
        let output = desk.flaneur("").env("DISPLAY", display).output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert_eq!(
            (output.status.code(), error.lines().count()),
            (Some(1), 1),
            "{error}"
        );
        assert!(error.starts_with("error: cannot open a window"), "{error}");
        assert!(
            desk.flaneur("list presets")
                .env("DISPLAY", display)
                .output()
                .unwrap()
                .status
                .success()
        );
    }
}

#[test]
fn bad_arguments_are_refused_before_a_window_is_needed() {
    let desk = Desk::new();
    desk.write("typo.txt", "wait 1\npress acept");
    for (arguments, status, cause) in [
        (
            "--script typo.txt",
            1,
            r#"typo.txt:2: unknown action "acept"; did you mean "accept"?"#,
        ),
        ("--replay typo.txt", 1, "typo.txt:1: not a replay"),
        ("--replay typo.txt --random 3", 2, "cannot be used with"),
        ("--npcs 99999999", 1, "too large"),
        ("--size 0x0", 2, "such as 1280x720"),
    ] {
        let output = desk
            .flaneur(&format!("play {arguments}"))
            .env_remove("DISPLAY")
            .output()
            .unwrap();
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(status) && error.contains(cause),
            "{arguments}: {error}"
        );
    }
}

#[test]
fn a_pad_script_does_everything_that_there_is_to_do_in_the_street() {
    let desk = Desk::new();
    desk.write("stroll.txt", include_str!("../../scripts/stroll.txt"));
    desk.write("saves/settings.ron", "(seed: oops)");
    let end = desk.play(
        "--screen street --script stroll.txt --npcs 8 --saves saves --film film --every 3600",
    );
    let [start, swapped, became, found, stall, mirror, seat, paused] = [
        "start", "swapped", "became", "found", "stall", "mirror", "seat", "paused",
    ]
    .map(|name| desk.stats(&format!("{name}.json")));

    assert!(
        notices(&start).contains("settings.ron:1:") && desk.has("saves/unreadable-settings-1.ron")
    );
    assert_ne!(swapped["player"]["code"], start["player"]["code"]);
    assert_ne!(became["player"]["code"], swapped["player"]["code"]);
    assert!(
        desk.files("saves/people").len() == 2,
        "the stranger and the old self are both kept"
    );
    assert!(notices(&found).contains("You found "));
    assert_ne!(worn(&stall, "headwear"), worn(&found, "headwear"));
    let activities =
        [&found, &mirror, &seat, &paused, &end].map(|stats| stats["activity"].as_str().unwrap());
    assert_eq!(
        activities,
        ["searching", "preening", "sitting", "paused", "touring"]
    );
    assert!(paused["seed"] == 2 && end["quality"] == "medium" && end["failed_remeshes"] == 0);
    assert!(
        fs::read_to_string(desk.0.path().join("saves/settings.ron"))
            .unwrap()
            .contains("Medium")
    );

    let [day, seek, night, photo] = ["day", "seek", "night", "saves/photos/photo-1"]
        .map(|name| desk.picture(&format!("{name}.png")));
    let dark = |picture| {
        share(picture, [0.0, 0.0, 1.0, 0.85], |_, _, pixel| {
            pixel.0.iter().all(|&channel| channel < 110)
        })
    };
    assert!(
        dark(&night) > 1.5 * dark(&day),
        "{} {}",
        dark(&night),
        dark(&day)
    );
    assert!(
        changed(&night, &photo, [0.3, 0.91, 0.7, 0.96]) > 0.1,
        "a photograph has no prompts"
    );
    let backdrop = |_, _, Rgb([red, green, blue]): Rgb<u8>| {
        red > 65
            && [(red, green), (green, blue)]
                .iter()
                .all(|&(less, more)| more >= less && more - less < 40)
    };
    assert!(
        share(&seek, [0.03, 0.06, 0.17, 0.37], backdrop) > 0.5,
        "the portrait"
    );
}

#[test]
fn a_tiny_window_and_an_empty_street_break_nothing_and_the_tour_is_filmed() {
    let desk = Desk::new();
    desk.write(
        "seek.txt",
        "press seek\nwait 1\nscreenshot seek.png\npress start\nwait 1\nscreenshot menu.png",
    );
    for arguments in [
        "--screen street --npcs 1 --script seek.txt",
        "--screen tour --npcs 0 --frames 600 --film film --every 200",
    ] {
        let output = desk
            .flaneur(&format!("play --size 16x16 {arguments}"))
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
    }
    assert!(
        desk.has("menu.png")
            && desk.has("film/frame-00003.png")
            && !desk.has("film/frame-00004.png")
    );
    assert_ne!(
        desk.picture("film/frame-00001.png"),
        desk.picture("film/frame-00003.png")
    );
}
