//! The clips in a file.

use std::fs;

use flaneur::catalog::Catalog;
use flaneur::character::Character;
use flaneur::export::{Detail, Exporter, Options};
use flaneur::motion::Clip;
use glam::Vec3;

use crate::glb::{Glb, list};
use crate::{export, exported};

#[test]
fn a_clip_from_a_file_takes_its_stem_and_moves_another_body_alike() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| export(folder.path(), &format!("--bare --theta 1 {arguments}"));
    assert_eq!(
        run("--preset male_white --clip wave -o Mine.glb"),
        (Some(0), String::new())
    );
    let names = |arguments: &str| {
        assert_eq!(
            run(&format!("--preset female_asian {arguments} -o out.glb")),
            (Some(0), String::new())
        );
        let file = Glb::read(&fs::read(folder.path().join("out.glb")).unwrap());
        let names: Vec<String> = list(&file.json["animations"])
            .iter()
            .map(|clip| clip["name"].as_str().unwrap().into())
            .collect();
        (file, names)
    };
    assert_eq!(
        names("--clip Mine.glb:walk --clip Mine.glb:RUN").1[3..],
        ["Mine:walk", "Mine:run"]
    );
    let (file, one) = names("--clip Mine.glb:wave --clip wave");
    assert_eq!(one, ["idle", "walk", "run", "Mine", "wave"]);
    // After 40 keys the right hand is up, above a shoulder that is 1.3 m high.
    let [foreign, own] = [3, 4].map(|clip| file.posed(&file.json["animations"][clip], 40));
    let farthest = foreign
        .iter()
        .zip(&own)
        .map(|(a, b)| a.distance(*b))
        .fold(0.0, f32::max);
    assert!(
        farthest < 0.09 && own.iter().any(|vertex| vertex.x < -0.3 && vertex.y > 1.35),
        "{farthest}"
    );

    fs::write(folder.path().join("bad.bvh"), "HIERARCHY\nROOT").unwrap();
    for (clip, message) in [
        ("wvae", "wave"),
        ("Mine.glb:jog", "it has idle, walk, run, wave"),
        ("bad.bvh", "bad.bvh:2: the file ends"),
        ("bad --data bad.bvh", "bad.bvh:2: the file ends"),
        ("gone.fbx", "gone.fbx: "),
    ] {
        let (status, errors) = run(&format!("--clip {clip} -o never.glb"));
        assert!(
            status == Some(1) && errors.contains(message) && errors.lines().count() == 1,
            "{clip}: {errors}"
        );
    }
    assert!(!folder.path().join("never.glb").exists());
}

#[test]
fn the_clips_loop_and_their_feet_keep_pace_with_the_floor() {
    let file = Glb::read(&exported("--preset female_asian --theta 0.4"));
    let clips = list(&file.json["animations"]);
    assert_eq!(
        clips.iter().map(|clip| &clip["name"]).collect::<Vec<_>>(),
        ["idle", "walk", "run"]
    );
    for (clip, speeds) in clips.iter().zip([0.0..=0.0, 1.0..=1.5, 3.0..=4.0]) {
        let times = file.numbers(&clip["samplers"][0]["input"]);
        let speed = clip["extras"]["speed"].as_f64().unwrap();
        assert!(speeds.contains(&speed), "{speed} m/s");
        let frames: Vec<_> = (0..times.len()).map(|key| file.posed(clip, key)).collect();
        assert!(frames[0] == frames[times.len() - 1] && frames[0] != frames[times.len() / 2]);
        assert!(
            frames.iter().flatten().all(|vertex| vertex.y > -0.01),
            "{} sinks",
            clip["name"]
        );

        let moves = frames
            .windows(2)
            .flat_map(|pair| pair[0].iter().zip(&pair[1]));
        let slide = |(from, to): (&Vec3, &Vec3)| {
            ((*to - *from) / times[1] + Vec3::Z * speed as f32).length()
        };
        let mut slides: Vec<f32> = moves
            .filter(|(from, to)| from.y.max(to.y) < 0.006)
            .map(slide)
            .collect();
        slides.sort_by(f32::total_cmp);
        assert!(
            slides[slides.len() / 2] < 0.03,
            "{} slides at {} m/s",
            clip["name"],
            slides[slides.len() / 2]
        );
    }
}

#[test]
fn every_built_in_clip_can_be_exported() {
    let catalog = Catalog::built_in().unwrap();
    let mut options = Options::default();
    options.detail = Some(Detail::Theta(1.5));
    options.clips = Clip::names(&catalog)
        .map(|name| (name.into(), name.into()))
        .collect();
    let exporter = Exporter::new(&catalog, options).unwrap();
    let file = Glb::read(&exporter.person(&Character::new(&catalog)).unwrap().bytes);
    assert!(Clip::names(&catalog).count() >= 40);
    for name in Clip::names(&catalog) {
        let keys = list(&file.clip(name)["samplers"])
            .iter()
            .flat_map(|sampler| file.numbers(&sampler["output"]));
        assert!(keys.into_iter().all(f32::is_finite), "{name}");
    }
}

#[test]
fn for_godot_loops_say_so_and_every_level_is_in_the_scene_with_its_range() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = "--bare --theta 0.7 --lods 1 --engine godot --clip wave -o a.glb";
    assert_eq!(export(folder.path(), arguments), (Some(0), String::new()));
    let file = Glb::read(&fs::read(folder.path().join("a.glb")).unwrap());
    let names = Vec::from_iter(
        list(&file.json["animations"])
            .iter()
            .map(|clip| &clip["name"]),
    );
    assert_eq!(names, ["idle-loop", "walk-loop", "run-loop", "wave"]);
    assert!(list(&file.json["scenes"][0]["nodes"]).contains(&file.node("body_LOD1").into()));

    let path = folder.path().join("a.glb.import");
    let settings = fs::read_to_string(&path).unwrap();
    // 30 m for each radian of θ.
    assert!(
        settings.contains(r#"/body_LOD1": {"mesh_instance/visibility_range_begin": 21.0"#),
        "{settings}"
    );
    let edited = settings.replace("21.0", "35.0");
    fs::write(&path, &edited).unwrap();
    assert_eq!(export(folder.path(), arguments), (Some(0), String::new()));
    assert_eq!(fs::read_to_string(&path).unwrap(), edited);
}
