//! The commands that need no window, run as a user runs them.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::{Value, json};

const HAT_MOD: &str = "<root><Table><Customization_Item><Name>diadem</Name><Slot>headwear</Slot>
    </Customization_Item></Table></root>";

/// Arguments are separated by spaces, and `+` stands for a space within one.
fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_flaneur"));
    command
        .current_dir(folder)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY");
    command.args(
        arguments
            .split(' ')
            .map(|argument| argument.replace('+', " ")),
    );
    command
}

fn succeeds(folder: &Path, arguments: &str) -> String {
    let Output {
        status,
        stdout,
        stderr,
    } = command(folder, arguments).output().unwrap();
    assert!(
        status.success(),
        "{arguments}: {}",
        String::from_utf8_lossy(&stderr)
    );
    String::from_utf8(stdout).unwrap()
}

fn fails(folder: &Path, arguments: &str, code: i32, message: &str) {
    let output = command(folder, arguments).output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(code), "{arguments}: {stderr}");
    assert!(stderr.contains(message), "{arguments}: {stderr}");
}

fn show(who: &str) -> Value {
    serde_json::from_str(&succeeds(Path::new("."), &format!("show --json {who}"))).unwrap()
}

#[test]
fn crc_prints_hexadecimal() {
    assert_eq!(
        succeeds(Path::new("."), "crc diffuse_color"),
        "0x03E0B860\n"
    );
}

#[test]
fn show_gives_sliders_as_set_and_their_weights() {
    let person =
        show("--preset MALE_Asian --figure muscular --set Body+Fat=0.333 --set height=.25");
    assert_eq!(person["sliders"]["body fat"], 0.333);
    let weights = json!({"asian": 1.0, "body fat +": 0.333, "body gender male": 1.0, "body muscle": 1.0, "height": -0.5});
    // The parts of the face are morph targets too.
    let mut found = person["weights"].clone();
    found
        .as_object_mut()
        .unwrap()
        .retain(|target, _| person["layers"].get(target).is_none());
    assert_eq!(found, weights);
}

#[test]
fn a_hat_changes_the_wear_option_of_the_hair() {
    let hair = |who| {
        let worn = show(who)["worn"].as_array().unwrap().clone();
        worn.into_iter()
            .find(|worn| worn["slot"] == "head hair")
            .unwrap()["option"]
            .clone()
    };
    assert_eq!(
        [hair("--wear bob"), hair("--wear cap=red --wear bob")],
        [1, 0]
    );
}

#[test]
fn a_share_code_gives_the_same_person() {
    for who in ["--random 4", "--npc 0:9 --wear fedora"] {
        let mut person = show(who);
        // A code holds only how someone looks.
        (person["name"], person["kind"]) = ("".into(), serde_json::Value::Null);
        assert_eq!(
            show(&format!("--character {}", person["code"].as_str().unwrap())),
            person
        );
    }
}

#[test]
fn bad_input_exits_1_and_wrong_usage_exits_2() {
    let here = Path::new(".");
    fails(
        here,
        "show --preset male_whte",
        1,
        r#"did you mean "male_white"?"#,
    );
    fails(here, "show --set old=NaN", 1, "from 0 to 1");
    fails(here, "show --set old=0,5", 1, "such as 0.5");
    fails(here, "show --character missing.ron", 1, "missing.ron");
    fails(
        here,
        "list items --slot headware",
        1,
        r#"did you mean "headwear"?"#,
    );
    fails(here, "list dyes --data missing", 1, "missing");
    fails(here, "show --npc 7", 2, "such as 7:42");
    fails(
        here,
        "show --random 1 --preset male_white",
        2,
        "cannot be used with",
    );
    fails(here, "list dyes --slot shoes", 2, "--slot");
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert!(
        command(Path::new("."), "list sliders")
            .stdout(writer)
            .output()
            .unwrap()
            .status
            .success()
    );
}

#[test]
fn data_counts_before_and_after_the_command_and_inside_packfiles() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    fs::create_dir(here.join("mod")).unwrap();
    fs::write(here.join("mod/hats.xtbl"), HAT_MOD).unwrap();
    fs::write(here.join("more.xtbl"), HAT_MOD.replace("diadem", "tiara")).unwrap();
    succeeds(here, "pack mod -o mod.vpp_pc");
    let hats = succeeds(
        here,
        "--data mod.vpp_pc list items --slot headwear --data=more.xtbl",
    );
    assert!(
        hats.starts_with("cap\n") && hats.ends_with("\ndiadem\ntiara\n"),
        "{hats}"
    );
}

#[test]
fn the_built_in_content_unpacks_and_repacks_and_nothing_is_overwritten_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    let original = include_bytes!("../crates/people/data/tables/population.ron");
    succeeds(here, "unpack -o content");
    for layout in ["raw", "compressed", "condensed", "compressed-condensed"] {
        succeeds(
            here,
            &format!("pack content -o all.vpp_pc --force --layout {layout}"),
        );
        succeeds(here, &format!("unpack all.vpp_pc -o {layout}"));
        assert_eq!(
            fs::read(here.join(layout).join("population.ron")).unwrap(),
            original
        );
    }
    fs::write(here.join("content/population.ron"), "mine").unwrap();
    fails(here, "unpack -o content", 1, "--force");
    fails(here, "pack content -o all.vpp_pc", 1, "--force");
    assert_eq!(
        fs::read(here.join("content/population.ron")).unwrap(),
        b"mine"
    );
}

#[test]
fn check_counts_rows_and_names_each_damaged_file() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    fs::write(here.join("hats.xtbl"), HAT_MOD).unwrap();
    fs::write(here.join("cut.xtbl"), &HAT_MOD[..HAT_MOD.len() - 7]).unwrap();
    let catalog = flaneur::content::GameCatalog::built_in().unwrap();
    flaneur::character::Character::new(&catalog)
        .save(&here.join("me.ron"))
        .unwrap();
    assert_eq!(
        succeeds(here, "check hats.xtbl me.ron"),
        "hats.xtbl: 1 rows\nme.ron: a valid character\n"
    );
    fails(
        here,
        "check cut.xtbl hats.xtbl",
        1,
        "cut.xtbl:2: the file ends inside <root>",
    );
}

#[test]
fn audit_ranks_flaws_and_names_each_person_so_that_they_can_be_audited_alone() {
    let audit = |who: &str| -> Value {
        serde_json::from_str(&succeeds(
            Path::new("."),
            &format!("audit --json --theta 0.5 {who}"),
        ))
        .unwrap()
    };
    let crowd = audit("--seed 3 --npcs 2 --rolls 1 --top 4");
    let worst = crowd["folds"]["worst"].as_array().unwrap();
    assert!(
        crowd["people"] == 3 && (2..=4).contains(&worst.len()),
        "{crowd}"
    );
    assert!(worst.is_sorted_by(|a, b| a["cm2"].as_f64() >= b["cm2"].as_f64()));
    assert_eq!(
        audit(worst[0]["who"].as_str().unwrap())["folds"]["worst"][0],
        worst[0]
    );
}

#[test]
fn an_export_replaces_only_its_own_kind_and_keeps_the_character_that_it_replaces() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    fs::create_dir(here.join("crowd")).unwrap();
    for (file, arguments) in [
        ("hat.ron", "export -o hat.ron"),
        ("notes.glb", "export -o notes.glb"),
        ("crowd/npc_0_0001.glb", "export --npcs 2 -o crowd"),
        #[cfg(feature = "game")]
        ("notes.png", "sheet people -o notes.png"),
    ] {
        fs::write(here.join(file), "mine").unwrap();
        fails(here, arguments, 1, "pass --force");
        assert_eq!(fs::read(here.join(file)).unwrap(), b"mine");
    }
    assert!(!here.join("crowd/npc_0_0000.glb").exists());

    succeeds(here, "export --random 1 -o hat.ron --force");
    let first = fs::read(here.join("hat.ron")).unwrap();
    succeeds(here, "export --random 2 -o hat.ron");
    assert_ne!(fs::read(here.join("hat.ron")).unwrap(), first);
    assert_eq!(fs::read(here.join("hat.replaced-1.ron")).unwrap(), first);
}

#[test]
fn check_reads_one_of_every_kind_of_file_that_the_game_does() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    let files = flaneur::content::GameCatalog::built_in_files().unwrap();
    let mut kinds = std::collections::BTreeMap::new();
    for name in [".ron", ".xtbl", ".png", ".glsl", ".vert", ".frag"]
        .iter()
        .flat_map(|end| files.names_ending(end))
    {
        let ending = &name[name.find('.').unwrap()..];
        kinds.insert(if ending == ".ron" { name } else { ending }, name);
    }
    if cfg!(not(feature = "game")) {
        kinds.retain(|kind, _| !["showroom.ron", "studies.ron"].contains(kind));
    }
    let names: Vec<&str> = kinds.into_values().collect();
    for name in &names {
        fs::create_dir(here.join(name)).unwrap();
        fs::write(here.join(name).join(name), "not ron at all").unwrap();
    }
    let output = command(here, &format!("check {}", names.join(" ")))
        .output()
        .unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(
        errors.contains(&format!("{0} of {0} paths failed", names.len())),
        "{errors}"
    );
    for name in names {
        assert!(
            errors.contains(&Path::new(name).join(name).display().to_string()),
            "{name}: {errors}"
        );
    }
}

#[test]
fn check_passes_the_built_in_content_in_silence() {
    let folder = tempfile::tempdir().unwrap();
    succeeds(folder.path(), "unpack -o content");
    assert_eq!(warnings(folder.path(), "check content"), "");
}

fn warnings(folder: &Path, arguments: &str) -> String {
    let Output { status, stderr, .. } = command(folder, arguments).output().unwrap();
    let stderr = String::from_utf8(stderr).unwrap();
    assert!(status.success(), "{arguments}: {stderr}");
    stderr
}

#[test]
fn check_loads_its_paths_together_and_still_finds_a_fault_that_a_later_one_hides() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    let fashion = "<Fashion><Name>diadems</Name><Item>diadem</Item><Chance>5</Chance></Fashion>";
    fs::write(here.join("a.xtbl"), HAT_MOD).unwrap();
    fs::write(
        here.join("b.xtbl"),
        format!("<root><Table>{fashion}</Table></root>"),
    )
    .unwrap();
    fs::write(
        here.join("bad.xtbl"),
        format!(
            "<root><Table>{}</Table></root>",
            fashion.replace('5', "NaN")
        ),
    )
    .unwrap();
    succeeds(here, "export --data a.xtbl --wear diadem -o me.ron");
    assert!(warnings(here, "check b.xtbl").contains(r#"unknown item "diadem""#));
    assert_eq!(warnings(here, "check a.xtbl b.xtbl me.ron"), "");
    assert_eq!(warnings(here, "check me.ron b.xtbl a.xtbl"), "");
    fails(
        here,
        "check bad.xtbl a.xtbl b.xtbl",
        1,
        "1 of 3 paths failed",
    );

    fs::create_dir(here.join("mod")).unwrap();
    fs::write(here.join("mod/wizard.hatt.ron"), "()").unwrap();
    assert!(warnings(here, "check mod").contains("wizard.hatt.ron: not a file that Flaneur uses"));
}

#[test]
fn pack_leaves_out_clutter_and_never_writes_what_unpack_refuses() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    for name in [
        "a/Thumbs.db",
        "a/desktop.ini",
        "b/thumbs.db",
        "b/Desktop.ini",
        "b/hats.xtbl",
    ] {
        let path = here.join("mod").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, name).unwrap();
    }
    assert_eq!(
        succeeds(here, "pack mod -o mod.vpp_pc"),
        "mod.vpp_pc: 1 file\n"
    );
    fs::write(here.join("mod/ hats.xtbl"), "another").unwrap();
    fails(here, "pack mod -o other.vpp_pc", 1, "two different entries");
    fs::remove_file(here.join("mod/ hats.xtbl")).unwrap();
    fs::File::create(here.join("mod/zeros"))
        .unwrap()
        .set_len(65 << 20)
        .unwrap();
    fails(here, "pack mod -o other.vpp_pc", 1, "--layout condensed");
    assert!(!here.join("other.vpp_pc").exists());
}

#[test]
fn no_option_is_silently_ignored() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    for (arguments, status, message) in [
        (
            "export --npcs 1 --layer freckles_nose -o crowd",
            2,
            "cannot be used with",
        ),
        (
            "export --theta 0.1 -o me.ron",
            2,
            "holds only the character",
        ),
        ("export --bare -o me.ron", 2, "holds only the character"),
        ("export --lods 1 -o me.ron", 2, "holds only the character"),
        ("audit --random 1 --seed 3", 2, "--npcs or --rolls"),
        ("crc name --data mod", 0, "--data has no effect"),
        (
            "export --bare --theta 1.2 --lods 1 --wear cap -o a.glb",
            0,
            "room for 0\nwarning: --wear cap has no effect",
        ),
    ] {
        fails(here, arguments, status, message);
    }
}

#[test]
fn a_mod_s_item_takes_the_place_of_a_built_in_one_in_silence() {
    let folder = tempfile::tempdir().unwrap();
    // Built-in strangers wear a kimono in a way that this one lacks.
    fs::write(
        folder.path().join("a.xtbl"),
        HAT_MOD.replace("diadem", "kimono"),
    )
    .unwrap();
    assert_eq!(warnings(folder.path(), "check a.xtbl"), "");
}

#[test]
fn a_stranger_has_a_name_an_age_and_a_kind_and_can_be_found_by_it() {
    let folder = tempfile::tempdir().unwrap();
    let show = |who: &str| -> serde_json::Value {
        serde_json::from_str(&succeeds(folder.path(), &format!("show --json {who}"))).unwrap()
    };
    let [first, second] = ["7:Dandy", "7:dandy:1"].map(|npc| show(&format!("--npc {npc}")));
    assert!(
        first["kind"] == "dandy" && second["kind"] == "dandy" && first["code"] != second["code"]
    );
    assert!(first["name"].as_str().unwrap().contains(' '));
    let aged = show("--set old=0.5");
    assert!(aged["age"] == 55 && aged["kind"].is_null() && aged["name"] == "");
    fails(folder.path(), "show --npc 7:dandi", 1, "dandy");
    fails(folder.path(), "show --npc 7:dandy:x", 2, "7:dandy:2");
}

#[test]
fn a_cast_by_name_or_from_a_file_sets_who_is_in_the_street_and_what_they_wear() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    let show = |more: &str| -> serde_json::Value {
        serde_json::from_str(&succeeds(here, &format!("show --json {more}"))).unwrap()
    };
    assert!(succeeds(here, "list casts").lines().count() >= 6);
    assert_eq!(
        show("--npc 1:friar --cast Medieval_Market")["kind"],
        "friar"
    );
    fails(here, "show --npc 1:friar", 1, "have 0");

    let write = |more: &str| {
        fs::write(
            here.join("Mine.cast.ron"),
            format!(r#"(kinds: {{"student_man": 1}}, {more})"#),
        )
        .unwrap()
    };
    write("");
    let young = show("--npc 1:5 --cast Mine.cast.ron");
    write(
        r#"shifts: {"old": 0.6}, without: ["headwear"], dress: [(chance: 100, items: ["fez=teal"])]"#,
    );
    let old = show("--npc 1:5 --cast Mine.cast.ron");
    let [young_age, old_age] = [&young, &old].map(|person| person["age"].as_u64().unwrap());
    // Up to 0.6 of 70 years, less what the youngest lose to the slider's end.
    assert!(old["kind"] == "student_man" && (30..=43).contains(&(old_age - young_age)));
    assert!(
        old["worn"]
            .as_array()
            .unwrap()
            .iter()
            .any(|worn| worn["item"] == "fez" && worn["dyes"][0] == "teal")
    );

    write(r#"dress: [(chance: 100, items: ["fezz"])]"#);
    fails(
        here,
        "show --cast Mine.cast.ron",
        0,
        "Mine.cast.ron: dress: ",
    );
    write("others: -1");
    fails(
        here,
        "show --cast Mine.cast.ron",
        1,
        "Mine.cast.ron: others: ",
    );
    fails(here, "show --cast seasid", 1, "seaside");
    fails(here, "crc name --cast seaside", 2, "draws strangers");
}
