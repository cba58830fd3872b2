//! A body's skin and joints, checked, in metres, and stood as Flaneur's people stand.

use std::ops::RangeInclusive;
use std::path::Path;

use glam::{Affine3A, Vec3, Vec3A, Vec3Swizzles};

use super::joints::Joints;
use super::rigs::Rigs;
use super::skin::ScanSurface;
use super::triangle::{area, total_area};
use super::{parts, source, upright};
use crate::catalog::{Bone, Catalog, ContentError};

/// The statures, in metres, that are accepted as an adult's.
pub const STATURES: RangeInclusive<f32> = 1.3..=2.3;
/// The stature, in metres, given to a body whose units are none of [`UNITS`].
const USUAL_STATURE: f32 = 1.7;
/// The metres of [`Joints::shoulder_to_ankle`] at that stature.
const USUAL_SHOULDER_TO_ANKLE: f32 = 1.29;
/// Each unit in metres. They are far enough apart that at most one gives a height within [`STATURES`].
const UNITS: [(&str, f32); 6] = [
    ("metres", 1.0),
    ("millimetres", 0.001),
    ("centimetres", 0.01),
    ("inches", 0.0254),
    ("decimetres", 0.1),
    ("feet", 0.3048),
];
/// The metres by which a joint may lie outside the skin.
const JOINT_MARGIN: f32 = 0.02;
/// Metres from the hips, beyond which a triangle is no part of the body.
const FARTHEST: f32 = 5.0;
/// The share of the skin that may be holes. Two missing soles are 2%.
const MOST_HOLES: f32 = 0.05;
/// The height of an adult's shoulder joints, as a share of stature.
const SHOULDER_HEIGHTS: RangeInclusive<f32> = 0.75..=0.87;

/// What a body is baked from: soles on y = 0, facing +Z, in any pose that keeps its limbs apart.
pub struct Scan {
    pub(super) skin: ScanSurface,
    pub(super) joints: Joints,
    /// In metres.
    pub stature: f32,
    /// The units in which the file has that stature, if any.
    pub units: Option<&'static str>,
    /// The rig whose naming its joints follow.
    pub rig: String,
}

impl Scan {
    /// Reads a mesh, with the joints of its own skeleton or of a JSON file. Its `stature`, in metres, is
    /// found from its size unless it is given.
    pub fn read(
        catalog: &Catalog,
        mesh_path: &Path,
        joints_path: Option<&Path>,
        stature: Option<f32>,
    ) -> Result<Self, ContentError> {
        let in_mesh = |cause: String| ContentError::new(mesh_path.display(), "", cause);
        let in_joints = |cause: String| {
            ContentError::new(joints_path.unwrap_or(mesh_path).display(), "joints", cause)
        };
        let mut scene = source::read(mesh_path, joints_path)?;
        let rigs = Rigs::load(catalog)?;
        let (rig, joints) = rigs.recognise(&scene.joints).map_err(in_joints)?;
        joints.check().map_err(in_joints)?;

        // Welding needs a scale, but the true scale is measured on the welded surface, so the joints give a rough
        // one first.
        let rough_scale = USUAL_SHOULDER_TO_ANKLE / joints.shoulder_to_ankle();
        let hips = joints.middle(Bone::LeftUpperLeg);
        let to_rough =
            Affine3A::from_scale(Vec3::splat(rough_scale)) * Affine3A::from_translation(-hips);
        let joints = joints.transformed(to_rough);
        let positions: Vec<Vec3A> = scene
            .positions
            .iter()
            .map(|&position| to_rough.transform_point3a(position.into()))
            .collect();
        scene.triangles.retain(|corners| {
            corners
                .iter()
                .all(|&corner| positions[corner as usize].length() < FARTHEST)
        });
        let skin = ScanSurface::of_parts(parts::split(&positions, &scene.triangles), &joints)
            .map_err(in_mesh)?;
        check_holes(&skin, to_rough.inverse()).map_err(in_mesh)?;
        check_inside(&skin, &joints, to_rough.inverse()).map_err(in_joints)?;

        let upright = upright::transform(&skin, &joints).map_err(in_joints)?;
        let rough_stature = crown(&skin, &joints, upright);
        let height = rough_stature / rough_scale;
        let mut in_units = UNITS.iter().map(|(_, metres)| height * metres);
        let stature = stature
            .or(in_units.find(|metres| STATURES.contains(metres)))
            .unwrap_or(USUAL_STATURE);
        let units = UNITS
            .iter()
            .find(|(_, metres)| (height * metres - stature).abs() < 0.001);
        let to_metres = Affine3A::from_scale(Vec3::splat(stature / rough_stature)) * upright;
        let joints = joints.transformed(to_metres);
        check_proportions(&joints, stature).map_err(in_mesh)?;
        Ok(Self {
            skin: skin.transformed(to_metres),
            joints,
            stature,
            units: units.map(|(name, _)| *name),
            rig: rig.into(),
        })
    }
}

/// The height of the top of the head, which raised hands may pass.
fn crown(skin: &ScanSurface, joints: &Joints, upright: Affine3A) -> f32 {
    const SKULL_RADIUS: f32 = 0.12;
    let head = upright.transform_point3(joints.at(Bone::Head));
    let corners = skin
        .corners()
        .map(|corner| upright.transform_point3(corner));
    corners
        .filter(|corner| corner.xz().distance(head.xz()) < SKULL_RADIUS)
        .fold(head.y, |top, corner| top.max(corner.y))
}

fn check_holes(skin: &ScanSurface, to_file: Affine3A) -> Result<(), String> {
    let holes = total_area(skin.patches());
    let share = holes / (holes + total_area(skin.faces()));
    match skin
        .patches()
        .iter()
        .max_by(|first, second| area(**first).total_cmp(&area(**second)))
    {
        Some(&[corner, ..]) if share > MOST_HOLES => Err(format!(
            "holes are {:.0}% of its skin, and {:.0}% can be bridged; fill the one near {:.3}",
            100.0 * share,
            100.0 * MOST_HOLES,
            to_file.transform_point3a(corner)
        )),
        _ => Ok(()),
    }
}

fn check_inside(skin: &ScanSurface, joints: &Joints, to_file: Affine3A) -> Result<(), String> {
    match joints
        .starts
        .iter()
        .find(|(_, place)| !skin.holds(**place, JOINT_MARGIN))
    {
        Some((bone, &place)) => Err(format!(
            "{}, at {:.3}, is outside the mesh; are they in the same units and axes, and is the body whole?",
            bone.name(),
            to_file.transform_point3(place)
        )),
        None => Ok(()),
    }
}

fn check_proportions(joints: &Joints, stature: f32) -> Result<(), String> {
    let share = joints.middle(Bone::LeftUpperArm).y / stature;
    if SHOULDER_HEIGHTS.contains(&share) {
        return Ok(());
    }
    Err(format!(
        "its shoulders are at {:.0}% of its height, and a standing adult's at 80%; remove any hat, hair or stand",
        100.0 * share
    ))
}
