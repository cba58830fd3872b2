use std::f32::consts::PI;
use std::fmt::Write;

use glam::{Quat, Vec3};

use super::*;
use crate::body::tests::catalog;
use crate::catalog::Bone;
use crate::mesher::{self, Quality};

/// A sculpt, as the files that a modeller would save.
#[derive(Clone)]
struct Sculpt {
    positions: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    joints: Vec<(String, Vec3)>,
}

const HUMP: Vec3 = Vec3::new(0.0, 1.35, -0.13);

/// A tall, broad man with a 30 mm hump, his elbows bent and his legs apart, standing off centre.
fn sculpt(catalog: &Catalog, theta: f32) -> Sculpt {
    let weights = [("body gender male", 1.0), ("height", 0.4), ("shoulder width", 1.0), ("body fat +", 0.25)];
    let body = Body::new(&catalog.shapes, &weights.map(|(name, weight)| (name.to_owned(), weight)).into());
    let mesh = mesher::mesh(&body.field(&catalog.shapes, Resolution::Near), theta).unwrap();
    let pose = |bone: Bone, mut point: Vec3| {
        for bone in std::iter::successors(Some(bone), |bone| bone.parent()) {
            let sign = bone.side().map_or(0.0, |side| side.sign());
            let turn = match bone.on(crate::catalog::Side::Left) {
                Bone::LeftLowerArm => Quat::from_axis_angle(Vec3::new(-1.0, -sign, 0.0).normalize(), 0.6),
                Bone::LeftUpperLeg => Quat::from_rotation_z(0.08 * sign),
                Bone::LeftFoot => Quat::from_rotation_z(-0.08 * sign),
                _ => Quat::IDENTITY,
            };
            point = body.skeleton().joint(bone) + turn * (point - body.skeleton().joint(bone));
        }
        point + Vec3::new(0.3, -0.9, 0.2)
    };
    let positions = mesh.vertices.iter().map(|vertex| {
        let swelling = 0.03 * (-(HUMP.distance(vertex.position.into()) / 0.09).powi(2)).exp();
        let point = Vec3::from(vertex.position) - Vec3::Z * swelling;
        vertex.weights.0.iter().map(|&(bone, weight)| pose(bone, point) * weight).sum()
    });
    let joints =
        warp::needed_bones().map(|bone| (bone.name().into(), pose(bone, body.skeleton().joint(bone))));
    Sculpt { positions: positions.collect(), triangles: mesh.triangles, joints: joints.collect() }
}

impl Sculpt {
    fn read(&self) -> Result<Scan, ContentError> {
        let (folder, mut obj) = (tempfile::tempdir().unwrap(), String::new());
        self.positions.iter().for_each(|v| writeln!(obj, "v {} {} {}", v.x, v.y, v.z).unwrap());
        self.triangles.iter().for_each(|[a, b, c]| writeln!(obj, "f {} {} {}", a + 1, b + 1, c + 1).unwrap());
        let joints: std::collections::BTreeMap<_, _> = self.joints.iter().cloned().collect();
        let paths = ["him.obj", "him.json"].map(|name| folder.path().join(name));
        std::fs::write(&paths[0], obj).unwrap();
        std::fs::write(&paths[1], serde_json::json!({ "joints": joints }).to_string()).unwrap();
        Scan::read(&paths[0], &paths[1])
    }

    fn transform(&mut self, change: fn(Vec3) -> Vec3) {
        let joints = self.joints.iter_mut().map(|joint| &mut joint.1);
        self.positions.iter_mut().chain(joints).for_each(|point| *point = change(*point));
    }
}

#[test]
fn a_posed_sculpt_becomes_a_figure_with_its_stature_and_its_hump() {
    let (catalog, mut stages) = (catalog(), 0);
    let scan = sculpt(catalog, PI / 24.0).read().unwrap();
    let baked = bake(catalog, &scan, "baked", |_| stages += 1).unwrap();
    assert_eq!(stages, STAGES);
    assert!(baked.deviation.mean < 0.001 && baked.deviation.left_out < 0.06, "{:?}", baked.deviation);

    let mut files = catalog.files.clone();
    baked.files.into_iter().for_each(|(name, bytes)| files.add(&name, name.clone(), bytes));
    let modded = Catalog::load(files).unwrap();
    assert_eq!(modded.warnings, []);
    let grow = |figure: &str| {
        let character = Character::preset(&modded, "male_white", Some(figure)).unwrap();
        Body::new(&modded.shapes, &character.weights(&modded))
    };
    let body = grow("baked");
    assert!((body.skeleton().stature - 1.856).abs() < 0.005, "{}", body.skeleton().stature);
    let field = body.field(&modded.shapes, Resolution::Near);
    let trunk = &field.chains[0];
    let back =
        |height: f32| trunk.radii.at(&trunk.layout.grid, trunk.polar(glam::Vec3A::new(0.0, height, -0.2)));
    assert!(back(HUMP.y) > back(HUMP.y - 0.2) + 0.04, "{} and {}", back(HUMP.y), back(HUMP.y - 0.2));
    assert!(Quality::of(&mesher::mesh(&field, PI / 16.0).unwrap(), &field).is_closed_skin());
    assert!((grow("average").skeleton().stature - 1.756).abs() < 1e-4, "other figures are untouched");
}

#[test]
fn a_faulty_scan_is_refused_by_file_and_cause() {
    type Fault = fn(&mut Sculpt);
    let sound = sculpt(catalog(), PI / 4.0);
    let faults: [(Fault, &str); 10] = [
        (|sculpt| _ = sculpt.triangles.pop(), "him.obj: the mesh is open along 3 edges"),
        (|sculpt| sculpt.triangles[7].reverse(), "him.obj: some faces are wound against"),
        (|sculpt| sculpt.triangles.clear(), "him.obj: it has no faces"),
        (|sculpt| sculpt.transform(|point| point * 100.0), "seems to be in centimetres"),
        (|sculpt| sculpt.transform(|point| point / 0.0254), "seems to be in inches"),
        (|sculpt| sculpt.transform(|point| Vec3::new(point.x, -point.z, point.y)), "Z up"),
        (|sculpt| sculpt.transform(|point| point * Vec3::new(-1.0, 1.0, -1.0)), "face +Z"),
        (
            |sculpt| sculpt.joints[0].0 = "Neckk".into(),
            "him.json: joints: missing Neck; is \"Neckk\" misspelt?",
        ),
        (|sculpt| sculpt.joints[1].1 *= 100.0, "him.json: joints: Head, at"),
        (|sculpt| sculpt.joints[1].1 = sculpt.joints[0].1, "Neck and Head are in the same place"),
    ];
    for (fault, message) in faults {
        let mut sculpt = sound.clone();
        fault(&mut sculpt);
        let error = sculpt.read().err().unwrap().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_mesh_that_is_inside_out_or_split_at_every_edge_is_read_as_the_same_solid() {
    let mut sculpt = sculpt(catalog(), PI / 4.0);
    let hip_breadth = |scan: Scan| scan.exit(scan.joint(Bone::LeftUpperLeg), Vec3::X).unwrap().x;
    let expected = hip_breadth(sculpt.read().unwrap());
    sculpt.positions =
        sculpt.triangles.iter().flatten().map(|&corner| sculpt.positions[corner as usize]).collect();
    sculpt.triangles =
        (0..sculpt.triangles.len() as u32).map(|index| [2, 1, 0].map(|at| 3 * index + at)).collect();
    assert!((hip_breadth(sculpt.read().unwrap()) - expected).abs() < 1e-5);
}
