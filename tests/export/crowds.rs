//! `--npcs` and `--extra`.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::glb::{Glb, list};
use crate::{export, exported};

fn contents(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let files = fs::read_dir(folder).unwrap().map(Result::unwrap);
    files
        .map(|file| {
            (
                file.file_name().into_string().unwrap(),
                fs::read(file.path()).unwrap(),
            )
        })
        .collect()
}

#[test]
fn a_stranger_is_the_same_from_a_crowd_by_name_or_by_way_of_a_character_file() {
    let folder = tempfile::tempdir().unwrap();
    for arguments in [
        "--seed 7 --npcs 2 --theta 1 -o crowd",
        "--npc 7:1 -o one.ron",
    ] {
        assert_eq!(export(folder.path(), arguments), (Some(0), String::new()));
    }
    assert_eq!(
        export(folder.path(), "--character one.ron --theta 1 -o one.glb").0,
        Some(0)
    );
    let [first, second, saved] = ["crowd/npc_7_0000.glb", "crowd/npc_7_0001.glb", "one.glb"]
        .map(|name| fs::read(folder.path().join(name)).unwrap());
    assert_eq!(
        fs::read_dir(folder.path().join("crowd")).unwrap().count(),
        3
    );
    assert!(first != second && second == saved && second == exported("--npc 7:1 --theta 1"));
}

#[test]
fn extras_are_one_small_draw_each_and_their_clips_are_written_once() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(
        export(folder.path(), "--seed 3 --npcs 4 --extra -o ."),
        (Some(0), String::new())
    );
    let files = contents(folder.path());
    let manifest: Value = serde_json::from_slice(&files["manifest.json"]).unwrap();
    let shared = Glb::read(&files["clips.glb"]);
    assert_eq!(list(&manifest["people"]).len(), 4);
    for (index, person) in list(&manifest["people"]).iter().enumerate() {
        assert_eq!(person["npc"], format!("3:{index}"));
        let bytes = &files[person["file"].as_str().unwrap()];
        let file = Glb::read(bytes);
        let counts = ["meshes", "materials", "images", "animations"]
            .map(|kind| list(&file.json[kind]).len());
        assert_eq!((counts, file.primitives().count()), ([1, 1, 1, 0], 1));
        assert!(bytes.len() <= 400_000 && (1500..=4000).contains(&file.triangles()));
        let walk = &person["clips"]["walk"];
        assert!(walk["speed"].as_f64().unwrap() > 0.5);
        for channel in list(&shared.clip(walk["name"].as_str().unwrap())["channels"]) {
            file.node(
                shared.json["nodes"][crate::glb::index(&channel["target"]["node"])]["name"]
                    .as_str()
                    .unwrap(),
            );
        }
    }
}

#[test]
fn a_crowd_in_ranges_is_the_same_as_a_whole_one_and_resuming_writes_only_what_is_wanting() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| {
        let outcome = export(
            folder.path(),
            &format!("--seed 7 --npcs 3 --bare {arguments}"),
        );
        assert_eq!(outcome, (Some(0), String::new()));
    };
    let [whole, parts] = ["whole", "parts"].map(|name| folder.path().join(name));
    run("--theta 1.5 -o whole");
    run("--theta 1.5 --range 1..3 -o parts");
    assert!(!parts.join("npc_7_0000.glb").exists());

    let cut_short = fs::File::options()
        .write(true)
        .open(parts.join("npc_7_0001.glb"))
        .unwrap();
    cut_short
        .set_len(cut_short.metadata().unwrap().len() - 4)
        .unwrap();
    let kept = parts.join("npc_7_0002.glb");
    let long_ago = std::time::UNIX_EPOCH + std::time::Duration::from_secs(1 << 30);
    fs::File::options()
        .write(true)
        .open(&kept)
        .unwrap()
        .set_modified(long_ago)
        .unwrap();
    run("--theta 1.5 --resume -o parts");
    assert!(contents(&whole) == contents(&parts));
    assert_eq!(fs::metadata(&kept).unwrap().modified().unwrap(), long_ago);

    run("--theta 1.2 --range 2..3 --resume -o parts");
    assert!(fs::read(&kept).unwrap() != contents(&whole)["npc_7_0002.glb"]);
}
