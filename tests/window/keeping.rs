//! What the game writes, and what it leaves alone.

use std::process::Stdio;

use crate::desk::{Desk, Running};

#[test]
fn an_output_never_replaces_a_character_or_a_script() {
    let desk = Desk::new();
    assert!(
        desk.flaneur("export --random 3 -o keep.ron")
            .status()
            .unwrap()
            .success()
    );
    let character = desk.text("keep.ron");
    desk.write("wait.txt", "wait 1");
    desk.write("shoot.txt", "wait 1\nscreenshot keep.ron");
    for arguments in [
        "--frames 1 --record keep.ron",
        "--frames 1 --stats keep.ron",
        "--frames 1 --screenshot keep.ron",
        "--script shoot.txt",
        "--script wait.txt --record wait.txt",
    ] {
        let output = desk
            .flaneur(&format!("play {arguments}"))
            .env_remove("DISPLAY")
            .output()
            .unwrap();
        assert!(
            String::from_utf8_lossy(&output.stderr).contains("--force"),
            "{arguments}"
        );
    }
    assert_eq!(
        [desk.text("keep.ron"), desk.text("wait.txt")],
        [&character, "wait 1"]
    );
    desk.play("--screen street --npcs 0 --frames 1 --record keep.ron --force");
    assert!(
        desk.text("keep.ron").starts_with("flaneur replay")
            && desk.text("keep.replaced-1.ron") == character
    );
}

#[test]
fn a_report_holds_neither_the_gallery_nor_stray_typing() {
    let desk = Desk::new();
    assert!(
        desk.flaneur("export --random 3 -o friend.ron")
            .status()
            .unwrap()
            .success()
    );
    desk.write(
        "saves/people/person-1.ron",
        &desk
            .text("friend.ron")
            .replace("version: 1,", "version: 1, name: \"Mei\","),
    );
    desk.write(
        "play.txt",
        "type hunter2\npaste hunter2\npress save\npress report",
    );
    desk.play("--npcs 0 --saves saves --script play.txt");
    let recording = desk.text("saves/reports/report-1/play.replay");
    assert!(
        recording.contains("Report")
            && !recording.contains("hunter2")
            && !recording.contains("Mei")
    );
}

#[test]
fn two_copies_that_are_killed_while_saving_leave_every_file_whole() {
    let desk = Desk::new();
    desk.write("save.txt", &"press cycle-hat\npress save\n".repeat(2000));
    let copy = |seed: u32| {
        let arguments = format!(
            "play --size 160x90 --screen street --npcs 0 --saves saves --random {seed} --script save.txt"
        );
        Running(
            desk.flaneur(&arguments)
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        )
    };
    let mut copies = [1, 2].map(copy);
    copies[0].until("a dozen versions", |_| {
        desk.files("saves/earlier").len() >= 12
    });
    drop(copies);
    let files = ["saves/people", "saves/earlier"]
        .map(|folder| desk.files(folder))
        .concat();
    let checked = desk.flaneur("check").args(files).output().unwrap();
    assert!(
        checked.status.success(),
        "{}",
        String::from_utf8_lossy(&checked.stderr)
    );
}
