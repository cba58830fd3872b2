//! Motion that was made for other skeletons: BVH, glTF, VRM animation and FBX files.
//!
//! A reader turns a file into a [`Source`]. Its joints are given roles by their names or by the shape of the tree, and
//! its frames are then restated as a [`Recording`], which owes nothing to the file's axes, units or rest pose.
//! `motion::Clip` fits one to a body.

mod bvh;
mod calibration;
#[cfg(feature = "fbx")]
mod fbx;
mod gltf;
mod joint_names;
mod roles;
mod source;
mod standardise;
#[cfg(test)]
pub(crate) mod tests;

use std::collections::BTreeMap;

use flaneur_format::names;
use glam::{Quat, Vec3};

use self::roles::Roles;
use self::source::Source;
use super::motion_files::{JOINT_MAP_SUFFIX, MOTION_ENDINGS};
use super::{Bone, ContentError, Files};

/// The most frames that all recordings may hold together, which is an hour and takes 85 MB.
const MOST_FRAMES: usize = 108_000;

/// One take of a motion file, ready for any body.
#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    /// The file's stem; and where the file has several takes, a colon and the take's own name.
    pub name: String,
    /// The name of its file, in lower case.
    pub file: String,
    /// The name that the file gives it, if any.
    pub take: String,
    /// How long it lasts.
    pub seconds: f32,
    /// Evenly spaced from 0 to `seconds`, and at least two.
    pub(crate) frames: Vec<Frame>,
}

/// One moment. Y is up, and the performer starts at the origin facing +Z. Lengths are in legs, from hip to ankle, and
/// heights are from that of an ankle on the floor.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Frame {
    /// The point between the hip joints.
    pub hips: Vec3,
    /// How each of [`Frame::SPINE`] is turned from standing upright.
    pub spine: [Quat; 6],
    /// The left side, and the mirror image of the right.
    pub halves: [Half; 2],
}

impl Frame {
    pub const SPINE: [Bone; 6] = [
        Bone::Hips,
        Bone::Spine,
        Bone::Chest,
        Bone::UpperChest,
        Bone::Neck,
        Bone::Head,
    ];
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Half {
    /// Radians by which the collarbone has risen.
    pub shrug: f32,
    /// Its `end` takes X along the hand and Y out of the palm.
    pub arm: Limb,
    /// Its `end` takes X along the sole and Y up from it.
    pub leg: Limb,
    pub ankle: Vec3,
    /// From the thumb to the little finger, the way that each of three bones points, in the axes of the arm's `end`.
    pub digits: Option<[[Vec3; 3]; 5]>,
}

/// Unit directions: of its two bones, and of the axis that the lower bends about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Limb {
    pub upper: Vec3,
    pub lower: Vec3,
    pub hinge: Vec3,
    pub end: Quat,
}

/// The takes of every motion file among the content, and a fault for each file that cannot be used. A model with no
/// animation gives neither, and nor does one that is worn.
pub(super) fn load(
    files: &Files,
    is_worn: impl Fn(&str) -> bool,
) -> (Vec<Recording>, Vec<ContentError>) {
    let mut recordings = Vec::new();
    let mut faults = Vec::new();
    let mut frames = 0;
    for file in MOTION_ENDINGS
        .into_iter()
        .flat_map(|ending| files.names_ending(ending))
        .filter(|&file| !is_worn(file))
    {
        let taken =
            |takes: &Vec<Recording>| takes.iter().map(|take| take.frames.len()).sum::<usize>();
        let known = |take: &Recording| {
            recordings
                .iter()
                .any(|old: &Recording| names::same(&old.name, &take.name))
        };
        match read(files, file) {
            Ok(takes) if frames + taken(&takes) > MOST_FRAMES => {
                faults.push(files.error(file, "", "the motion files together last over an hour"))
            }
            Ok(takes) if takes.iter().any(known) => faults.push(files.error(
                file,
                "",
                "another motion file has the same stem; rename one",
            )),
            Ok(takes) => {
                frames += taken(&takes);
                recordings.extend(takes);
            }
            Err(fault) => faults.push(fault),
        }
    }
    (recordings, faults)
}

fn read(files: &Files, file: &str) -> Result<Vec<Recording>, ContentError> {
    let (stem, ending) = file.rsplit_once('.').unwrap_or_default();
    let bytes = files.bytes(file)?;
    let fault = |cause: String| files.error(file, "", cause);
    let mut source = match ending {
        _ if bytes.is_empty() => Err(fault("it is empty, or over the limit of 64 MiB".into())),
        "bvh" => bvh::read(&flaneur_format::text::decode(bytes))
            .map_err(|(line, cause)| files.error(file, line, cause)),
        #[cfg(feature = "fbx")]
        "fbx" => fbx::read(bytes).map_err(fault),
        #[cfg(not(feature = "fbx"))]
        "fbx" => Err(fault(
            "this build was made without the `fbx` feature".into(),
        )),
        _ => gltf::read(bytes, |path| files.beside(path)).map_err(fault),
    }?;
    if source.takes.is_empty() {
        return Ok(Vec::new());
    }
    let map_file = format!("{stem}{JOINT_MAP_SUFFIX}");
    if files.has(&map_file) {
        add_map(&mut source, files.ron(&map_file)?)
            .map_err(|(key, cause)| files.error(&map_file, key, cause))?;
    }
    let roles = Roles::find(&source).map_err(|missing| {
        let example = format!("{{{:?}: \"its name in the file\"}}", missing.name());
        fault(format!(
            "no joint can be taken for {}. If the file is of a person, write {example} in {map_file}, beside it",
            missing.name()
        ))
    })?;
    let takes = standardise::takes(&source, &roles).map_err(fault)?;
    let mut recordings: Vec<Recording> = Vec::new();
    for (number, (take, frames)) in (1..).zip(source.takes.iter().zip(takes)) {
        let is_distinct = !take.name.is_empty()
            && !recordings
                .iter()
                .any(|old| names::same(&old.take, &take.name));
        let own = if is_distinct {
            take.name.clone()
        } else {
            number.to_string()
        };
        recordings.push(Recording {
            name: if source.takes.len() == 1 {
                stem.into()
            } else {
                format!("{stem}:{own}")
            },
            file: file.into(),
            take: own,
            seconds: take.seconds,
            frames,
        });
    }
    Ok(recordings)
}

/// Gives a source the roles that a joint map names. An error is the key and the cause.
fn add_map(source: &mut Source, map: BTreeMap<String, String>) -> Result<(), (String, String)> {
    for (role, name) in map {
        let bone = roles::bone_named(&role).ok_or_else(|| {
            (
                role.clone(),
                names::unknown("bone", &role, Bone::ALL.map(Bone::name)),
            )
        })?;
        let known = || source.joints.iter().map(|joint| joint.name.as_str());
        let joint = (known().position(|known| names::same(known, &name)))
            .ok_or_else(|| (role, names::unknown("joint", &name, known())))?;
        source.named.insert(bone, joint);
    }
    Ok(())
}
