//! Whatever form a body comes in, it is read as the same scan.

use std::f32::consts::PI;

use glam::{Affine3A, Vec3};

use super::sculpt::{OFF_CENTRE, Sculpt, man};
use crate::body::tests::catalog;
use crate::body::{Body, Resolution};
use crate::catalog::Bone;
use crate::character::Character;
use crate::export;
use crate::model::Model;
use crate::tools::bake::align_joints::align_joints;
use crate::tools::bake::config::BakeConfig;
use crate::tools::bake::triangle::{middle, normal, total_area};
use crate::tools::bake::{Scan, parts};

type Change = fn(&mut Sculpt);

/// The farthest, in metres, that a face of `scan` is from `clean`. Each must face the same way there.
fn farthest(scan: &Scan, clean: &Scan) -> f32 {
    let distance = |&face| clean.skin.tree.nearest(middle(face)).unwrap().0;
    let faces_out = |face: &&_| {
        !clean
            .skin
            .holds((middle(**face) + 0.004 * normal(**face)).into(), 0.0)
    };
    assert!(
        scan.skin.faces().iter().filter(faces_out).count() * 100 > scan.skin.faces().len() * 95
    );
    scan.skin.faces().iter().map(distance).fold(0.0, f32::max)
}

#[test]
fn units_axes_parts_and_holes_make_no_difference() {
    let sound = Sculpt::new(PI / 8.0);
    let clean = sound.read().unwrap();
    let changes: [(&str, Change); 16] = [
        ("centimetres", |sculpt| sculpt.scale(100.0)),
        ("inches", |sculpt| sculpt.scale(1.0 / 0.0254)),
        ("Z up", |sculpt| sculpt.turn(Vec3::X, 90.0)),
        ("upside down", |sculpt| sculpt.turn(Vec3::Z, 180.0)),
        ("turned", |sculpt| sculpt.turn(Vec3::Y, 12.0)),
        ("facing away", |sculpt| sculpt.turn(Vec3::Y, 180.0)),
        ("tilted", |sculpt| {
            sculpt.turn(Vec3::new(1.0, 0.0, 0.5), 4.0)
        }),
        ("left-handed", |sculpt| {
            sculpt.transform(Affine3A::from_scale(Vec3::new(1.0, 1.0, -1.0)))
        }),
        ("a hip picked badly", |sculpt| {
            sculpt.move_joint("LeftUpperLeg", Vec3::new(0.01, 0.0, 0.015))
        }),
        ("inside out", |sculpt| sculpt.reverse_every(1)),
        ("wound both ways", |sculpt| sculpt.reverse_every(3)),
        ("every face twice", |sculpt| {
            sculpt.triangles.extend_from_within(..)
        }),
        ("split at every edge", |sculpt| {
            sculpt.split(|middle| 1e-4 * (middle * 999.0).fract())
        }),
        ("parted at the waist", |sculpt| {
            sculpt.split(|middle| Vec3::Y * 5e-4 * f32::from(middle.y > 0.2))
        }),
        ("inner parts", Sculpt::add_inner_parts),
        ("small holes, a floor and a prop", |sculpt| {
            sculpt.make_small_holes();
            sculpt.add_part(OFF_CENTRE - 0.05 * Vec3::Y, Vec3::new(1.0, 0.04, 1.0));
            sculpt.add_part(OFF_CENTRE + Vec3::new(0.0, 2.2, 0.0), Vec3::splat(0.1));
        }),
    ];
    for (name, change) in changes {
        let mut sculpt = sound.clone();
        change(&mut sculpt);
        let mut scan = sculpt
            .read()
            .unwrap_or_else(|error| panic!("{name}: {error}"));
        // Where a scan stands along z does not matter.
        let step = (clean.joints.at(Bone::Head) - scan.joints.at(Bone::Head)) * Vec3::Z;
        scan.skin = scan.skin.transformed(Affine3A::from_translation(step));
        assert!(
            (scan.stature - clean.stature).abs() < 0.001,
            "{name}: {}",
            scan.stature
        );
        assert!(
            farthest(&scan, &clean) < 0.002,
            "{name}: {}",
            farthest(&scan, &clean)
        );
        let share = total_area(scan.skin.faces()) / total_area(clean.skin.faces());
        assert!((share - 1.0).abs() < 0.005, "{name}: {share}");
    }
}

#[test]
fn a_part_that_is_set_into_the_body_becomes_its_skin() {
    let mut sculpt = Sculpt::new(PI / 8.0);
    let depth = |scan: Scan| {
        let hips = scan.joints.middle(Bone::LeftUpperLeg);
        scan.skin.exit(hips + 0.15 * Vec3::Y, Vec3::Z).unwrap()
    };
    let bare = depth(sculpt.read().unwrap());
    let hips = (sculpt.joints["LeftUpperLeg"] + sculpt.joints["RightUpperLeg"]) / 2.0;
    sculpt.add_part(
        hips + Vec3::new(0.0, 0.15, bare),
        Vec3::new(0.08, 0.08, 0.04),
    );
    assert!((depth(sculpt.read().unwrap()) - bare - 0.04).abs() < 0.002);
}

#[test]
fn the_inside_of_a_mouth_is_not_skin() {
    let mut sculpt = Sculpt::new(PI / 8.0);
    let clean = sculpt.read().unwrap();
    // A pocket, joined to the skin by the edges of one triangle at the lips, and opening out behind it.
    let lips = sculpt.joints["Head"] + Vec3::new(0.0, -0.02, 0.11);
    let away = |corners: &[u32; 3]| sculpt.positions[corners[0] as usize].distance(lips);
    let nearest = (0..sculpt.triangles.len())
        .min_by(|&a, &b| away(&sculpt.triangles[a]).total_cmp(&away(&sculpt.triangles[b])));
    let mut ring = sculpt.triangles.swap_remove(nearest.unwrap());
    let corners = ring.map(|corner| sculpt.positions[corner as usize]);
    let centre = corners.iter().sum::<Vec3>() / 3.0;
    for (depth, radius) in [(0.0005, 0.0005), (0.05, 0.025)] {
        let next = [0, 1, 2].map(|step| sculpt.positions.len() as u32 + step);
        sculpt.positions.extend(
            corners.map(|corner| centre + (corner - centre).normalize() * radius - depth * Vec3::Z),
        );
        for (from, to) in [(0, 1), (1, 2), (2, 0)] {
            sculpt.triangles.extend([
                [ring[from], ring[to], next[to]],
                [ring[from], next[to], next[from]],
            ]);
        }
        ring = next;
    }
    sculpt.triangles.push(ring);
    assert!(farthest(&sculpt.read().unwrap(), &clean) < 0.002);
}

#[test]
fn a_patch_closes_its_hole() {
    let corners = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z].map(Into::into);
    let [part] = &parts::split(&corners, &[[0, 1, 2], [0, 1, 3], [0, 2, 3]])[..] else {
        panic!()
    };
    assert!((total_area(&part.patches) - 0.75_f32.sqrt()).abs() < 1e-6);
    assert!(
        part.patches
            .iter()
            .all(|&patch| normal(patch).min_element() > 0.57)
    );
    assert!(
        part.faces
            .iter()
            .all(|&face| normal(face).min_element() == -1.0)
    );
}

#[test]
fn a_body_in_no_known_unit_takes_the_stature_given_or_a_usual_one() {
    let mut sculpt = Sculpt::new(PI / 4.0);
    sculpt.scale(100.0);
    assert_eq!(sculpt.read().unwrap().units, Some("centimetres"));
    sculpt.scale(2.0);
    for (given, expected) in [(None, 1.7), (Some(1.9), 1.9)] {
        let scan = sculpt.read_at(given).unwrap();
        let top = scan
            .skin
            .corners()
            .map(|corner| corner.y)
            .fold(0.0, f32::max);
        assert!(scan.units.is_none() && scan.stature == expected && (top - expected).abs() < 1e-4);
    }
}

#[test]
fn another_rig_s_joints_are_moved_to_where_flaneur_s_are() {
    let mut sculpt = Sculpt::new(PI / 12.0);
    let truth = sculpt.read().unwrap().joints;
    sculpt.rig_differently();
    let mut scan = sculpt.read().unwrap();
    let field = man().field(&catalog().shapes, Resolution::Near);
    align_joints(
        &mut scan,
        &BakeConfig::load(catalog()).unwrap().seats,
        man().skeleton(),
        &field,
    )
    .unwrap();
    for (&bone, place) in &truth.starts {
        let miss = (scan.joints.at(bone) - scan.joints.at(Bone::LeftToes))
            - (*place - truth.at(Bone::LeftToes));
        assert!(miss.length() < 0.005, "{bone:?}: {miss}");
    }
}

#[test]
fn an_exported_body_is_read_with_its_own_skeleton() {
    let catalog = catalog();
    let character = Character::preset(catalog, "female_white", None).unwrap();
    let model = Model::bare(catalog, &character.look(catalog), PI / 6.0).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("her.glb");
    std::fs::write(&path, export::glb(&model).unwrap()).unwrap();
    let scan = Scan::read(catalog, &path, None, None).unwrap();
    let body = Body::new(&catalog.shapes, &character.weights(catalog));
    assert!(
        (scan.stature - body.skeleton().stature).abs() < 0.005,
        "{}",
        scan.stature
    );
    assert_eq!(scan.joints.starts.len(), 46);
    for (&bone, place) in &scan.joints.starts {
        assert!(
            place.distance(body.skeleton().joint(bone)) < 0.008,
            "{bone:?}: {place}"
        );
    }
}

#[test]
fn a_faulty_scan_is_refused_by_file_and_cause() {
    let sound = Sculpt::new(PI / 6.0);
    let faults: [(Change, &str); 9] = [
        (
            |sculpt| sculpt.triangles.clear(),
            "him.obj: it has no faces",
        ),
        (
            |sculpt| sculpt.cut(|point| (0.05..0.55).contains(&point.y) && point.z < 0.18),
            "him.obj: holes are",
        ),
        (
            |sculpt| sculpt.add_part(sculpt.joints["Head"], Vec3::new(0.1, 0.4, 0.1)),
            "him.obj: its shoulders are at",
        ),
        (
            |sculpt| {
                sculpt
                    .positions
                    .iter_mut()
                    .for_each(|point| *point *= 100.0)
            },
            "is outside the mesh",
        ),
        (
            |sculpt| sculpt.move_joint("Head", Vec3::Z),
            "him.json: joints: Head, at",
        ),
        (
            |sculpt| sculpt.move_joint("LeftLowerLeg", 0.15 * Vec3::Y),
            "so a joint is misplaced",
        ),
        (
            |sculpt| {
                sculpt
                    .joints
                    .values_mut()
                    .for_each(|joint| *joint = Vec3::ZERO)
            },
            "are in the same place",
        ),
        (
            |sculpt| sculpt.joints.clear(),
            "him.json: joints: no joint has a name from a known rig",
        ),
        (
            |sculpt| {
                let neck = sculpt.joints.remove("Neck").unwrap();
                sculpt.joints.insert("Neckk".into(), neck);
            },
            "him.json: joints: missing Neck; is \"Neckk\" misspelt?",
        ),
    ];
    for (fault, message) in faults {
        let mut sculpt = sound.clone();
        fault(&mut sculpt);
        let error = sculpt.read().err().expect(message).to_string();
        assert!(error.contains(message), "{error}");
    }
}
