//! A closed mesh and its joints, checked, and stood with its soles on y = 0 and its hips about x = 0.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use glam::{Vec3, Vec3A};
use serde::Deserialize;

use super::warp;
use crate::catalog::{Bone, ContentError};
use crate::format::obj::{self, Obj};
use crate::format::{disk, names, text};
use crate::mesher::TriangleTree;

const MOST_BYTES: usize = 512 << 20;
/// The metres of an adult, generously.
const STATURES: std::ops::RangeInclusive<f32> = 1.3..=2.3;
/// Other units that meshes come in, and the metres in each.
const UNITS: [(&str, f32); 5] = [
    ("millimetres", 0.001),
    ("centimetres", 0.01),
    ("inches", 0.0254),
    ("decimetres", 0.1),
    ("feet", 0.3048),
];

/// What a body is baked from, in metres: Y up, facing +Z, in any pose that keeps its limbs apart.
pub(crate) struct Scan {
    /// Counter-clockwise from outside.
    pub(super) triangles: Vec<[Vec3A; 3]>,
    pub(super) tree: TriangleTree,
    pub(super) stature: f32,
    /// By lower-case name.
    joints: BTreeMap<String, Vec3>,
}

#[derive(Deserialize)]
struct JointsFile {
    joints: BTreeMap<String, Vec3>,
}

impl Scan {
    /// Reads an OBJ file, and a JSON file of the form `{"joints": {"Head": [x, y, z], ...}}`.
    pub fn read(mesh_path: &Path, joints_path: &Path) -> Result<Self, ContentError> {
        let in_mesh = |cause: String| ContentError::new(mesh_path.display(), "", cause);
        let obj = obj::parse(&read_text(mesh_path)?)
            .map_err(|(line, cause)| ContentError::new(mesh_path.display(), line, cause))?;
        let mut triangles = closed_surface(&obj).map_err(in_mesh)?;
        let (low, high) = (triangles.iter().flatten())
            .fold((Vec3A::MAX, Vec3A::MIN), |(low, high), &corner| (low.min(corner), high.max(corner)));
        check_size((high - low).into()).map_err(in_mesh)?;

        let file: JointsFile = serde_json::from_str(&read_text(joints_path)?)
            .map_err(|error| ContentError::new(joints_path.display(), "", error))?;
        let mut joints: BTreeMap<_, _> =
            file.joints.iter().map(|(name, &place)| (names::key(name.trim()), place)).collect();
        check_joints(&joints, file.joints.keys(), (low.into(), high.into()))
            .map_err(|cause| ContentError::new(joints_path.display(), "joints", cause))?;

        let [left, right] =
            [Bone::LeftUpperLeg, Bone::RightUpperLeg].map(|hip| joints[&names::key(hip.name())]);
        let origin = Vec3::new((left.x + right.x) / 2.0, low.y, 0.0);
        joints.values_mut().for_each(|joint| *joint -= origin);
        triangles.iter_mut().flatten().for_each(|corner| *corner -= Vec3A::from(origin));
        Ok(Self {
            tree: TriangleTree::new(triangles.iter().copied()),
            triangles,
            stature: high.y - low.y,
            joints,
        })
    }

    /// Where one of [`warp::needed_bones`] starts.
    pub(super) fn joint(&self, bone: Bone) -> Vec3 {
        self.joints[&names::key(bone.name())]
    }

    /// Where a distal phalanx ends, if the file says.
    pub(super) fn tip(&self, distal: Bone) -> Option<Vec3> {
        self.joints.get(&names::key(&distal.name().replace("Distal", "Tip"))).copied()
    }

    /// Where a ray from inside leaves the body.
    pub(super) fn exit(&self, origin: Vec3, direction: Vec3) -> Option<Vec3> {
        let hit = self.tree.cast(origin.into(), direction.into(), 1.0).filter(|hit| hit.facing > 0.0)?;
        Some(origin + direction * hit.distance)
    }
}

fn read_text(path: &Path) -> Result<String, ContentError> {
    let bytes = disk::read(path, MOST_BYTES).map_err(|error| ContentError::new(path.display(), "", error))?;
    Ok(text::decode(&bytes))
}

/// The triangles, the right side out. Vertices that coincide, as along texture seams, count as one.
fn closed_surface(obj: &Obj) -> Result<Vec<[Vec3A; 3]>, String> {
    if obj.triangles.is_empty() {
        return Err("it has no faces; is it a Wavefront OBJ file?".into());
    }
    let mut firsts = HashMap::new();
    let welded: Vec<usize> = (obj.positions.iter().enumerate())
        // Adding 0 turns −0 into 0.
        .map(|(index, &position)| {
            *firsts.entry((position + 0.0).to_array().map(f32::to_bits)).or_insert(index)
        })
        .collect();
    // For each edge, how many more triangles run one way along it than the other, and how many there are.
    let mut edges: BTreeMap<(usize, usize), (i32, u32)> = BTreeMap::new();
    for triangle in &obj.triangles {
        let [a, b, c] = triangle.map(|corner| welded[corner as usize]);
        for (from, to) in [(a, b), (b, c), (c, a)].into_iter().filter(|edge| edge.0 != edge.1) {
            let edge = edges.entry((from.min(to), from.max(to))).or_default();
            *edge = (edge.0 + if from < to { 1 } else { -1 }, edge.1 + 1);
        }
    }
    for (parity, fault, cure) in [
        (1, "the mesh is open", "fill its holes"),
        (0, "some faces are wound against their neighbours", "recalculate its normals"),
    ] {
        let mut bad = edges.iter().filter(|(_, (surplus, count))| *surplus != 0 && count % 2 == parity);
        if let Some((&(vertex, _), _)) = bad.next() {
            let (count, number, place) = (1 + bad.count(), vertex + 1, obj.positions[vertex]);
            return Err(format!(
                "{fault} along {count} edges, the first at vertex {number}, {place:.3}; {cure}"
            ));
        }
    }
    let mut triangles: Vec<[Vec3A; 3]> = obj
        .triangles
        .iter()
        .map(|corners| corners.map(|corner| obj.positions[corner as usize].into()))
        .collect();
    if triangles.iter().map(|[a, b, c]| f64::from(a.dot(b.cross(*c)))).sum::<f64>() < 0.0 {
        triangles.iter_mut().for_each(|corners| corners.reverse());
    }
    Ok(triangles)
}

fn check_size(size: Vec3) -> Result<(), String> {
    if size.z > size.y {
        return Err("it is deeper than it is tall, so it seems to have Z up; export it with Y up".into());
    }
    if STATURES.contains(&size.y) {
        return Ok(());
    }
    let guess = UNITS.iter().find(|(_, metres)| STATURES.contains(&(size.y * metres)));
    let cure = guess.map_or("scale it to metres".into(), |(unit, metres)| {
        format!("it seems to be in {unit}, so scale it and its joints by {metres}")
    });
    Err(format!("it is {} units tall, where {STATURES:?} metres are expected; {cure}", size.y))
}

fn check_joints<'a>(
    joints: &BTreeMap<String, Vec3>,
    spelt: impl Iterator<Item = &'a String>,
    (low, high): (Vec3, Vec3),
) -> Result<(), String> {
    let find = |bone: Bone| joints.get(&names::key(bone.name())).copied();
    let missing: Vec<&str> =
        warp::needed_bones().filter(|&bone| find(bone).is_none()).map(Bone::name).collect();
    if let Some(first) = missing.first() {
        let is_stray = |name: &&str| !Bone::ALL.iter().any(|bone| names::same(bone.name(), name));
        let strays = spelt.map(String::as_str).filter(is_stray).filter(|name| !name.ends_with("Tip"));
        let hint =
            names::nearest(first, strays).map_or(String::new(), |name| format!("; is {name:?} misspelt?"));
        return Err(format!("missing {}{hint}", missing.join(", ")));
    }
    let joint = |bone: Bone| find(bone).unwrap_or_default();
    if let Some(bone) = warp::needed_bones().find(|&bone| joint(bone).clamp(low, high) != joint(bone)) {
        let (name, place) = (bone.name(), joint(bone));
        return Err(format!(
            "{name}, at {place:.3}, is outside the mesh; are they in the same units and axes?"
        ));
    }
    for bone in warp::needed_bones() {
        let Some(parent) = bone.parent().filter(|&parent| find(parent).is_some()) else { continue };
        if joint(bone).distance(joint(parent)) < 0.002 {
            return Err(format!("{} and {} are in the same place", parent.name(), bone.name()));
        }
    }
    let across = (joint(Bone::LeftUpperLeg) - joint(Bone::RightUpperLeg)).normalize_or_zero();
    let faces_forward = across.x > 0.95 && joint(Bone::LeftToes).z > joint(Bone::LeftFoot).z;
    if !faces_forward || joint(Bone::Head).y < joint(Bone::LeftUpperLeg).y {
        return Err("the body must stand upright and face +Z, with its left side toward +X".into());
    }
    Ok(())
}
