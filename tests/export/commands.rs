//! What the command refuses, and what it prints.

use std::fs;
use std::process::Command;

use crate::export;
use crate::glb::Glb;

#[test]
fn bad_arguments_are_refused_and_write_nothing() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("file"), "").unwrap();
    for (arguments, status, message) in [
        ("--theta NaN -o a.glb", 2, "π/64"),
        ("--theta 0.01 -o a.glb", 2, "π/64"),
        ("--theta -1 -o a.glb", 2, "π/64"),
        ("--theta 2 -o a.glb", 2, "π/2"),
        ("--npcs 10001 -o crowd", 2, "10000"),
        ("--npcs 2 --random 1 -o crowd", 2, "cannot be used with"),
        ("--seed 3 -o a.glb", 2, "--npcs"),
        ("--npcs 2 --range 1..3 -o crowd", 2, "past the 2"),
        ("--npcs 2 --range 2..1 -o crowd", 2, "the lower first"),
        (
            "--triangles 900 --theta 1 -o a.glb",
            2,
            "cannot be used with",
        ),
        (
            "--triangles 20 -o a.glb",
            1,
            "a.glb: this person needs at least",
        ),
        ("--extra --lods 1 -o a.glb", 2, "one level of detail"),
        ("--extra -o a.vrm", 2, "an extra is a .glb"),
        ("--rest a -o a.vrm", 2, "T-pose"),
        ("--clip wave -o a.vrm", 2, "no clips"),
        ("-o a.obj", 1, "a.obj: the name must end in .glb"),
        ("--preset male_whte -o a.glb", 1, "male_white"),
        ("--npcs 1 -o file", 1, "file: "),
    ] {
        let (code, errors) = export(folder.path(), arguments);
        assert!(
            code == Some(status) && errors.contains(message),
            "{arguments}: {code:?}, {errors}"
        );
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn the_count_that_is_printed_is_of_the_triangles_in_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_flaneur"));
    command
        .current_dir(folder.path())
        .args("export --bare --theta 0.4 --lods 1 -o a.glb".split(' '));
    let printed = String::from_utf8(command.output().unwrap().stdout).unwrap();
    let triangles = Glb::read(&fs::read(folder.path().join("a.glb")).unwrap()).triangles();
    assert_eq!(printed, format!("a.glb: {triangles} triangles\n"));
}
