//! A body to bake, and the ways in which people's files differ from a clean one.

use std::collections::BTreeMap;
use std::fmt::Write;

use glam::{Affine3A, Quat, Vec3};

use crate::body::tests::catalog;
use crate::body::{Body, Resolution};
use crate::catalog::{Bone, ContentError, Side};
use crate::mesher;
use crate::tools::bake::Scan;

pub(super) const HUMP: Vec3 = Vec3::new(0.0, 1.35, -0.13);
/// Where the sculpt's origin is in its file.
pub(super) const OFF_CENTRE: Vec3 = Vec3::new(0.3, -0.9, 0.2);

/// A sculpt, as the files that a modeller would save.
#[derive(Clone)]
pub(super) struct Sculpt {
    pub positions: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
    pub joints: BTreeMap<String, Vec3>,
}

/// A man of 1856 mm.
pub(super) fn man() -> Body {
    let weights = [
        ("body gender male", 1.0),
        ("height", 0.4),
        ("shoulder width", 1.0),
        ("body fat +", 0.25),
    ];
    Body::new(
        &catalog().shapes,
        &weights
            .map(|(name, weight)| (name.to_owned(), weight))
            .into(),
    )
}

impl Sculpt {
    /// [`man`] with a 30 mm hump, his elbows bent and his legs apart, standing off centre.
    pub fn new(theta: f32) -> Self {
        let body = man();
        let mesh = mesher::mesh(&body.field(&catalog().shapes, Resolution::Near), theta).unwrap();
        let pose = |bone: Bone, mut point: Vec3| {
            for bone in std::iter::successors(Some(bone), |bone| bone.parent()) {
                let sign = bone.side().map_or(0.0, |side| side.sign());
                let turn = match bone.on(Side::Left) {
                    Bone::LeftLowerArm => {
                        Quat::from_axis_angle(Vec3::new(-1.0, -sign, 0.0).normalize(), 0.6)
                    }
                    Bone::LeftUpperLeg => Quat::from_rotation_z(0.08 * sign),
                    Bone::LeftFoot => Quat::from_rotation_z(-0.08 * sign),
                    _ => Quat::IDENTITY,
                };
                point = body.skeleton().joint(bone) + turn * (point - body.skeleton().joint(bone));
            }
            point + OFF_CENTRE
        };
        let positions = mesh.vertices.iter().map(|vertex| {
            let swelling = 0.03 * (-(HUMP.distance(vertex.position.into()) / 0.09).powi(2)).exp();
            let point = Vec3::from(vertex.position) - Vec3::Z * swelling;
            vertex
                .weights
                .0
                .iter()
                .map(|&(bone, weight)| pose(bone, point) * weight)
                .sum()
        });
        let joints =
            Bone::ALL.map(|bone| (bone.name().into(), pose(bone, body.skeleton().joint(bone))));
        Self {
            positions: positions.collect(),
            triangles: mesh.triangles,
            joints: joints.into(),
        }
    }

    pub fn read(&self) -> Result<Scan, ContentError> {
        self.read_at(None)
    }

    pub fn read_at(&self, stature: Option<f32>) -> Result<Scan, ContentError> {
        let folder = tempfile::tempdir().unwrap();
        let mut obj = String::new();
        self.positions
            .iter()
            .for_each(|v| writeln!(obj, "v {} {} {}", v.x, v.y, v.z).unwrap());
        self.triangles
            .iter()
            .for_each(|[a, b, c]| writeln!(obj, "f {} {} {}", a + 1, b + 1, c + 1).unwrap());
        let [mesh, joints] = ["him.obj", "him.json"].map(|name| folder.path().join(name));
        std::fs::write(&mesh, obj).unwrap();
        std::fs::write(
            &joints,
            serde_json::json!({ "joints": self.joints }).to_string(),
        )
        .unwrap();
        Scan::read(catalog(), &mesh, Some(&joints), stature)
    }

    pub fn transform(&mut self, transform: Affine3A) {
        let points = self.positions.iter_mut().chain(self.joints.values_mut());
        points.for_each(|point| *point = transform.transform_point3(*point));
    }

    pub fn turn(&mut self, axis: Vec3, degrees: f32) {
        self.transform(Affine3A::from_axis_angle(
            axis.normalize(),
            degrees.to_radians(),
        ));
    }

    pub fn scale(&mut self, factor: f32) {
        self.transform(Affine3A::from_scale(Vec3::splat(factor)));
    }

    pub fn move_joint(&mut self, name: &str, step: Vec3) {
        *self.joints.get_mut(name).unwrap() += step;
    }

    /// Puts the joints where other rigs have them.
    pub fn rig_differently(&mut self) {
        self.move_joint("Head", Vec3::new(0.0, -0.01, -0.035));
        self.move_joint("Neck", Vec3::new(0.0, 0.02, -0.02));
        for side in ["Left", "Right"] {
            for (joint, forward) in [
                ("UpperArm", -0.025),
                ("UpperLeg", 0.03),
                ("LowerLeg", 0.03),
                ("Foot", -0.02),
            ] {
                self.move_joint(&format!("{side}{joint}"), forward * Vec3::Z);
            }
        }
    }

    /// Adds a closed part: an octahedron that reaches `radii` along each axis.
    pub fn add_part(&mut self, centre: Vec3, radii: Vec3) {
        let first = self.positions.len() as u32;
        self.positions.extend(
            Vec3::AXES
                .into_iter()
                .flat_map(|axis| [centre + axis * radii, centre - axis * radii]),
        );
        self.triangles.extend(
            (0..8).map(|octant| [0, 1, 2].map(|axis| first + 2 * axis + (octant >> axis & 1))),
        );
    }

    pub fn add_inner_parts(&mut self) {
        for joint in ["Spine", "LeftLowerLeg", "RightLowerLeg", "Head"] {
            self.add_part(self.joints[joint], Vec3::splat(0.025));
        }
    }

    /// Removes the triangles whose middles are `unwanted`.
    pub fn cut(&mut self, unwanted: impl Fn(Vec3) -> bool) {
        let middle = |corners: &[u32; 3]| {
            corners
                .iter()
                .map(|&corner| self.positions[corner as usize])
                .sum::<Vec3>()
                / 3.0
        };
        self.triangles.retain(|corners| !unwanted(middle(corners)));
    }

    pub fn make_small_holes(&mut self) {
        let centres: Vec<Vec3> = self
            .positions
            .iter()
            .copied()
            .step_by(self.positions.len() / 12)
            .collect();
        self.cut(|point| centres.iter().any(|centre| centre.distance(point) < 0.012));
    }

    /// Gives each triangle its own vertices, each moved by `step` of the triangle's middle.
    pub fn split(&mut self, step: impl Fn(Vec3) -> Vec3) {
        let moved = |corners: &[u32; 3]| {
            let corners = corners.map(|corner| self.positions[corner as usize]);
            corners.map(|corner| corner + step(corners.iter().sum::<Vec3>() / 3.0))
        };
        self.positions = self.triangles.iter().flat_map(moved).collect();
        self.triangles = (0..self.triangles.len() as u32)
            .map(|index| [0, 1, 2].map(|at| 3 * index + at))
            .collect();
    }

    pub fn reverse_every(&mut self, step: usize) {
        self.triangles
            .iter_mut()
            .step_by(step)
            .for_each(|corners| corners.reverse());
    }
}
