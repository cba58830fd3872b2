//! Content that is edited during play, and reports that repeat such a moment.

use std::fs;
use std::process::Stdio;

use image::Rgb;

use crate::desk::{Desk, Running};
use crate::{notices, share};

#[test]
fn edits_reload_while_playing_and_a_broken_one_leaves_the_last_good_version() {
    let desk = Desk::new();
    desk.write("mod/readme.txt", "");
    desk.write(
        "watch.txt",
        &"wait 15\nscreenshot now.png\nstats now.json\n".repeat(1000),
    );
    let mut command = desk
        .flaneur("play --size 320x180 --npcs 0 --wear t_shirt=red --script watch.txt --data mod");
    let mut game = Running(command.stderr(Stdio::null()).spawn().unwrap());
    game.until("the first picture", |_| desk.has("now.json"));
    let showing = |test: fn(Rgb<u8>) -> bool| {
        share(
            &desk.picture("now.png"),
            [0.4, 0.2, 1.0, 0.8],
            |_, _, pixel| test(pixel),
        )
    };
    let magenta = || showing(|pixel| pixel == Rgb([255, 0, 255]));
    let green = || showing(|Rgb([r, g, b])| g / 2 > r && g / 2 > b);
    let triangles = || desk.stats("now.json")["triangles"].clone();
    assert_eq!([magenta(), green()], [0.0; 2]);

    desk.write(
        "mod/backdrop.frag",
        "out vec4 fragment;\nvoid main() { fragment = vec4(1, 0, 1, 1); }",
    );
    game.until("the new shader", |_| magenta() > 0.5);
    let dye = "<Name>red</Name><Color><R>0</R><G>200</G><B>0</B></Color>";
    desk.write(
        "mod/character_color_pool.xtbl",
        &format!("<root><Table><Color_Entry>{dye}</Color_Entry></Table></root>"),
    );
    game.until("the new dye", |_| green() > 0.01);
    let before = triangles();
    desk.write("mod/stout.morphs.ron", r#"{ "body fat +": { "fat": 12 } }"#);
    game.until("the new shape", |_| triangles() != before);

    for (file, text, place) in [
        (
            "backdrop.frag",
            "\n\nvoid main() { oops; }",
            "backdrop.frag:3",
        ),
        ("stout.morphs.ron", "\n{oops}", "stout.morphs.ron:2"),
    ] {
        desk.write(&format!("mod/{file}"), text);
        game.until(place, |_| notices(&desk.stats("now.json")).contains(place));
        assert!(magenta() > 0.5 && green() > 0.01);
    }
}

#[test]
fn compare_flips_between_the_content_before_and_after_an_edit() {
    let desk = Desk::new();
    desk.write("mod/readme.txt", "");
    desk.write(
        "watch.txt",
        &"wait 20\npress compare\nscreenshot now.png\n".repeat(1000),
    );
    let mut command =
        desk.flaneur("play --size 160x90 --npcs 0 --screen workshop --script watch.txt --data mod");
    let mut game = Running(command.stderr(Stdio::null()).spawn().unwrap());
    game.until("the first picture", |_| desk.has("now.png"));
    desk.write(
        "mod/backdrop.frag",
        "out vec4 fragment;\nvoid main() { fragment = vec4(1, 0, 1, 1); }",
    );
    for is_after in [true, false, true] {
        game.until("a flip", |_| {
            (desk.picture("now.png")[(62, 60)] == Rgb([255, 0, 255])) == is_after
        });
    }
}

#[test]
fn a_report_opens_at_the_same_moment_with_its_own_mods_and_gallery() {
    let desk = Desk::new();
    desk.write("mod/stout.morphs.ron", r#"{ "body fat +": { "fat": 3 } }"#);
    desk.write(
        "play.txt",
        "move 0.3 1\nwait 40\npress cycle-hat\npress save\nhold report\nwait 1\nstats then.json",
    );
    desk.write("look.txt", "stats now.json");
    desk.play("--screen street --npcs 3 --seed 9 --saves saves --data mod --script play.txt");
    fs::remove_dir_all(desk.0.path().join("mod")).unwrap();
    desk.play("--report saves/reports/report-1 --script look.txt");
    let [then, now] = ["then.json", "now.json"].map(|name| desk.stats(name));
    assert!(
        ["frames", "state_hash", "player"]
            .iter()
            .all(|key| then[key] == now[key]),
        "{then}\n{now}"
    );
    assert!(
        notices(&now).contains("moment of the report") && !notices(&now).contains("differently")
    );
    assert_eq!(
        desk.picture("saves/reports/report-1/screenshot.png")
            .dimensions(),
        (640, 360)
    );
    assert!(
        desk.has("saves/reports/report-1/character.ron")
            && desk.has("saves/reports/report-1/data/0/0/stout.morphs.ron")
    );
}

#[test]
fn a_report_repeats_an_edit_that_was_made_while_playing() {
    let desk = Desk::new();
    desk.write("mod/readme.txt", "");
    desk.write("play.txt", &"move 0 1\nwait 20\npress report\n".repeat(500));
    desk.write("look.txt", "stats now.json");
    let mut command = desk.flaneur(
        "play --size 160x90 --screen street --npcs 1 --saves saves --data mod --script play.txt",
    );
    let mut game = Running(command.stderr(Stdio::null()).spawn().unwrap());
    game.until("a report", |_| {
        desk.has("saves/reports/report-1/report.json")
    });
    desk.write(
        "mod/tall.morphs.ron",
        r#"{ "body gender female": { "sex": 1, "height": 0.5 } }"#,
    );
    let with_edit = || {
        let mut reports = (2..100).map(|number| format!("saves/reports/report-{number}"));
        reports.find(|report| {
            desk.has(&format!("{report}/data/1/0/tall.morphs.ron"))
                && desk.has(&format!("{report}/report.json"))
        })
    };
    game.until("a report of the edit", |_| with_edit().is_some());
    drop(game);
    let report = with_edit().unwrap();
    desk.play(&format!("--report {report} --script look.txt"));
    assert_eq!(
        desk.stats("now.json")["state_hash"],
        desk.stats(&format!("{report}/report.json"))["state_hash"]
    );
}
