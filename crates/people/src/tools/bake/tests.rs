mod naming;
mod reading;
mod sculpt;

use std::f32::consts::PI;
use std::path::Path;

use glam::{Vec3, Vec3A};

use self::sculpt::{HUMP, OFF_CENTRE, Sculpt, man};
use super::*;
use crate::body::Field;
use crate::body::tests::catalog;
use crate::catalog::{Bone, Files};
use crate::maths::TriangleTree;
use crate::mesher::Quality;

/// A man of a figure, as the game would grow him.
fn grow(modded: &Catalog, figure: &str) -> (Body, Field) {
    assert_eq!(modded.warnings, []);
    let character = Character::preset(modded, "male_white", Some(figure)).unwrap();
    let body = Body::new(&modded.shapes, &character.weights(modded));
    let field = body.field(&modded.shapes, Resolution::Near);
    (body, field)
}

fn load(baked: Baked) -> Catalog {
    Catalog::load(catalog().files.with_files(baked.files)).unwrap()
}

/// The metres by which the back stands out at the hump, beyond where it is 20 cm lower.
fn hump(field: &Field) -> f32 {
    let trunk = &field.chains[0];
    let back = |height: f32| {
        trunk.radii.at(
            &trunk.layout.grid,
            trunk.polar(Vec3A::new(0.0, height, -0.2)),
        )
    };
    back(HUMP.y) - back(HUMP.y - 0.2)
}

/// The farthest, in metres, that a vertex of either body is from the other.
fn difference(fields: [&Field; 2]) -> f32 {
    let [first, second] = fields.map(|field| mesher::mesh(field, PI / 32.0).unwrap());
    let one_way = |from: &mesher::SkinnedMesh, to: &mesher::SkinnedMesh| {
        let corners =
            |triangle: &[u32; 3]| triangle.map(|corner| to.vertices[corner as usize].position);
        let tree = TriangleTree::new(to.triangles.iter().map(corners));
        from.vertices
            .iter()
            .map(|vertex| tree.nearest(vertex.position).unwrap().0)
            .fold(0.0, f32::max)
    };
    one_way(&first, &second).max(one_way(&second, &first))
}

#[test]
fn a_posed_sculpt_becomes_the_same_figure_from_a_clean_file_and_an_untidy_one() {
    let mut sculpt = Sculpt::new(PI / 24.0);
    let mut stages = 0;
    let baked = bake(catalog(), sculpt.read().unwrap(), "baked", |_| stages += 1).unwrap();
    assert_eq!(stages, STAGES);
    assert!(
        baked.deviation.mean < 0.001 && baked.deviation.left_out < 0.06,
        "{:?}",
        baked.deviation
    );
    let modded = load(baked);
    let (body, field) = grow(&modded, "baked");
    assert!(
        (body.skeleton().stature - 1.856).abs() < 0.005,
        "{}",
        body.skeleton().stature
    );
    assert!(hump(&field) > 0.04, "{}", hump(&field));
    assert!(Quality::of(&mesher::mesh(&field, PI / 16.0).unwrap(), &field).is_closed_skin());
    assert!(
        (grow(&modded, "average").0.skeleton().stature - 1.756).abs() < 1e-4,
        "other figures are untouched"
    );

    sculpt.make_small_holes();
    sculpt.add_inner_parts();
    sculpt.rig_differently();
    sculpt.reverse_every(3);
    sculpt.turn(Vec3::Y, 12.0);
    sculpt.turn(Vec3::X, 90.0);
    sculpt.scale(100.0);
    let untidy = load(bake(catalog(), sculpt.read().unwrap(), "baked", |_| ()).unwrap());
    let difference = difference([&field, &grow(&untidy, "baked").1]);
    assert!(difference < 0.003, "{difference}");
}

#[test]
fn a_body_that_cannot_be_matched_is_an_error() {
    let mut sculpt = Sculpt::new(PI / 8.0);
    // On one side only, so that the average of the two is 50 mm from both.
    sculpt.add_part(
        sculpt.joints["LeftLowerLeg"] + 0.15 * Vec3::Y,
        Vec3::new(0.05, 0.12, 0.19),
    );
    sculpt.joints.retain(|name, _| !name.contains("Thumb"));
    let error = bake(catalog(), sculpt.read().unwrap(), "baked", |_| ())
        .err()
        .unwrap()
        .to_string();
    assert!(
        error.starts_with("the fit is bad: the worst error, at ") && error.contains("UpperLeg"),
        "{error}"
    );
}

#[test]
fn the_measured_error_sees_a_dent_and_a_misplaced_head() {
    let body = man();
    let field = body.field(&catalog().shapes, Resolution::Near);
    let config = BakeConfig::load(catalog()).unwrap();
    let sound = Sculpt::new(PI / 16.0);
    let measure = |step: fn(Vec3) -> Vec3| {
        let mut sculpt = sound.clone();
        sculpt
            .positions
            .iter_mut()
            .for_each(|point| *point += step(*point - OFF_CENTRE));
        let scan = sculpt.read().unwrap();
        let regions = config.regions(body.skeleton(), &scan.joints);
        Deviation::measure(
            &scan,
            &ScanPose::new(body.skeleton(), &scan),
            &regions,
            &field,
        )
        .unwrap()
    };
    let dent = measure(|point| {
        let is_dented = point.distance(Vec3::new(0.0, 1.15, 0.11)) < 0.06;
        Vec3::Z * -0.045 * f32::from(is_dented)
    });
    assert!(
        dent.mean < 0.002 && dent.worst > 0.03 && dent.worst_bone == Bone::Spine,
        "{dent:?}"
    );
    assert!(dent.face < 0.003 && dent.check().is_err(), "{dent:?}");
    let head = measure(|point| Vec3::Z * 0.035 * f32::from(point.y > 1.6));
    assert!(
        head.check().unwrap_err().contains("the face's error"),
        "{head:?}"
    );
}

#[test]
fn a_bake_from_release_0_1_keeps_its_stature_and_its_hump() {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/0.1/baked.vpp_pc");
    let modded = Catalog::load(Files::with_layers(&[file]).unwrap()).unwrap();
    let (body, field) = grow(&modded, "baked");
    // It was baked from the average man, made 5% larger and given a 30 mm hump.
    assert!(
        (body.skeleton().stature - 1.05 * 1.756).abs() < 0.002,
        "{}",
        body.skeleton().stature
    );
    assert!(hump(&field) > hump(&grow(&modded, "average").1) + 0.015);
}
