//! Writes one of our own walks as other people's files would have it, and reads it back.

use std::f32::consts::FRAC_PI_2;
use std::fmt::Write;

use glam::{EulerRot, Quat, Vec3};

use super::Recording;
use crate::body::tests::shapes;
use crate::body::{Body, Skeleton};
use crate::catalog::{Bone, ContentError, Files, Side};
use crate::maths::basis;
use crate::motion::{Clip, Pace, Pose};

/// The joints that the files have, with a name for each of the left side's that means another joint to us.
const JOINTS: [(Bone, &str); 14] = [
    (Bone::Hips, "Pelvis"),
    (Bone::Spine, "Abdomen"),
    (Bone::Chest, "Chest"),
    (Bone::UpperChest, "Chest2"),
    (Bone::Neck, "Neck"),
    (Bone::Head, "Head"),
    (Bone::LeftShoulder, "Collar"),
    (Bone::LeftUpperArm, "Shoulder"),
    (Bone::LeftLowerArm, "Elbow"),
    (Bone::LeftHand, "Wrist"),
    (Bone::LeftUpperLeg, "Hip"),
    (Bone::LeftLowerLeg, "Leg"),
    (Bone::LeftFoot, "Ankle"),
    (Bone::LeftToes, "Foot"),
];

#[derive(Clone, Copy)]
pub(crate) struct Dialect {
    /// Units to a metre.
    scale: f32,
    /// From our axes to the file's.
    axes: Quat,
    /// Whether every bone lies along its joint's X, so that the rest pose is no pose at all.
    is_along_x: bool,
    name: fn(Bone) -> String,
}

pub(crate) const PLAIN: Dialect = Dialect {
    scale: 1.0,
    axes: Quat::IDENTITY,
    is_along_x: false,
    name: named,
};

fn named(bone: Bone) -> String {
    let (_, name) = JOINTS
        .iter()
        .find(|(own, _)| *own == bone.on(Side::Left))
        .unwrap();
    bone.side()
        .map_or(name.to_string(), |side| format!("rig 1:{side:?}{name}"))
}

pub(crate) fn body(morphs: &[(&str, f32)]) -> Body {
    Body::new(
        shapes(),
        &morphs
            .iter()
            .map(|&(name, weight)| (name.into(), weight))
            .collect(),
    )
}

fn children(bone: Bone) -> impl Iterator<Item = Bone> {
    let is_kept = |bone: &Bone| JOINTS.iter().any(|(own, _)| *own == bone.on(Side::Left));
    Bone::ALL
        .into_iter()
        .filter(is_kept)
        .filter(move |child| child.parent() == Some(bone))
}

/// Two strides that travel, with the left arm held out so that the sides differ.
pub(crate) fn walk(skeleton: &Skeleton) -> Clip {
    let stride = Clip::stride(skeleton, Pace::Walk);
    let pose = |key: usize| {
        let mut pose = stride.poses[key % 60].clone();
        pose.hips.z += stride.speed * stride.seconds * key as f32 / 60.0;
        pose.rotations[Bone::LeftUpperArm as usize] = Quat::from_rotation_z(0.5);
        pose
    };
    Clip::new(2.0 * stride.seconds, 0.0, (0..=120).map(pose).collect())
}

impl Dialect {
    /// From a joint's own axes to ours, at rest.
    fn axes_of(&self, skeleton: &Skeleton, bone: Bone) -> Quat {
        let next = children(bone).next().filter(|_| self.is_along_x);
        next.map_or(self.axes.inverse(), |next| {
            basis(skeleton.joint(next) - skeleton.joint(bone), Vec3::Z)
        })
    }

    fn offset(&self, skeleton: &Skeleton, bone: Bone) -> Vec3 {
        let from = |parent: Bone| {
            self.axes_of(skeleton, parent).inverse()
                * (skeleton.joint(bone) - skeleton.joint(parent))
        };
        self.scale * bone.parent().map_or(Vec3::ZERO, from)
    }

    fn turn(&self, skeleton: &Skeleton, pose: &Pose, bone: Bone) -> Quat {
        let parent = bone
            .parent()
            .map_or(self.axes, |parent| self.axes_of(skeleton, parent).inverse());
        parent * pose.rotations[bone as usize] * self.axes_of(skeleton, bone)
    }

    pub fn bvh(&self, skeleton: &Skeleton, clip: &Clip) -> String {
        let mut text = String::from("HIERARCHY\n");
        let mut order = Vec::new();
        self.write_joint(&mut text, &mut order, skeleton, Bone::Hips);
        let step = clip.seconds / (clip.poses.len() - 1) as f32;
        write!(
            text,
            "MOTION\nFrames: {}\nFrame Time: {step}\n",
            clip.poses.len()
        )
        .unwrap();
        for pose in &clip.poses {
            let root = self.axes * (skeleton.joint(Bone::Hips) + pose.hips) * self.scale;
            let angles = order.iter().flat_map(|&bone| {
                <[f32; 3]>::from(self.turn(skeleton, pose, bone).to_euler(EulerRot::ZXY))
            });
            for number in root
                .to_array()
                .into_iter()
                .chain(angles.map(f32::to_degrees))
            {
                write!(text, "{number} ").unwrap();
            }
            text.push('\n');
        }
        text
    }

    fn write_joint(
        &self,
        text: &mut String,
        order: &mut Vec<Bone>,
        skeleton: &Skeleton,
        bone: Bone,
    ) {
        let (kind, moves) = if bone == Bone::Hips {
            ("ROOT", "6 Xposition Yposition Zposition")
        } else {
            ("JOINT", "3")
        };
        let [x, y, z] = self.offset(skeleton, bone).to_array();
        let name = (self.name)(bone);
        write!(text, "{kind} {name}\n{{\nOFFSET {x} {y} {z}\nCHANNELS {moves} Zrotation Xrotation Yrotation\n").unwrap();
        order.push(bone);
        children(bone).for_each(|child| self.write_joint(text, order, skeleton, child));
        text.push_str("}\n");
    }
}

pub(crate) fn read(files: &[(&str, &[u8])]) -> Result<Vec<Recording>, ContentError> {
    let mut content = Files::built_in().unwrap();
    content.add_files("mod", files.iter().copied()).unwrap();
    let (recordings, mut faults) = super::load(&content, |_| false);
    faults.pop().map_or(Ok(recordings), Err)
}

/// The most degrees by which a limb's bone points apart in two clips, on average over them.
fn degrees_apart(first: (&Clip, &Skeleton), second: (&Clip, &Skeleton)) -> f32 {
    use Bone::*;
    let bones = [
        LeftLowerArm,
        LeftHand,
        LeftLowerLeg,
        LeftFoot,
        LeftToes,
        Neck,
    ]
    .into_iter()
    .flat_map(|bone| [bone, bone.mirrored()]);
    let mean = |end: Bone| {
        let aim = |(clip, skeleton): (&Clip, &Skeleton), seconds: f32| {
            let [from, to] = [end.parent().unwrap(), end]
                .map(|bone| clip.at(seconds).placement(skeleton, bone).1);
            to - from
        };
        let times = (0..20).map(|step| first.0.seconds * step as f32 / 20.0);
        times
            .map(|seconds| {
                aim(first, seconds)
                    .angle_between(aim(second, seconds))
                    .to_degrees()
                    / 20.0
            })
            .sum()
    };
    bones.map(mean).fold(0.0, f32::max)
}

#[test]
fn a_walk_is_the_same_whatever_the_file_s_units_axes_rest_pose_and_names() {
    let body = body(&[]);
    let skeleton = body.skeleton();
    let original = walk(skeleton);
    let z_up = Quat::from_rotation_x(FRAC_PI_2) * Quat::from_rotation_y(2.0 * FRAC_PI_2);
    for (what, dialect) in [
        ("plain", PLAIN),
        (
            "Z up, in centimetres",
            Dialect {
                scale: 100.0,
                axes: z_up,
                ..PLAIN
            },
        ),
        (
            "no rest pose",
            Dialect {
                scale: 15.0,
                is_along_x: true,
                ..PLAIN
            },
        ),
        (
            "no names",
            Dialect {
                name: |bone| format!("Bone.{:03}", 200 - bone as usize),
                ..PLAIN
            },
        ),
    ] {
        let takes = read(&[("Stroll.BVH", dialect.bvh(skeleton, &original).as_bytes())]).unwrap();
        assert_eq!(takes[0].name, "stroll");
        assert!((takes[0].seconds - original.seconds).abs() < 1e-3);
        let fitted = Clip::fitted(&takes[0], shapes(), &body);
        // It starts with its pelvis facing ahead, which the walk's has turned 5° from.
        let apart = degrees_apart((&original, skeleton), (&fitted, skeleton));
        assert!(apart < 6.0, "{what}: {apart}°");
    }
}

#[test]
fn a_file_as_people_save_it_reads_the_same() {
    let body = body(&[]);
    let clean = PLAIN.bvh(body.skeleton(), &walk(body.skeleton()));
    let expected = read(&[("a.bvh", clean.as_bytes())]).unwrap();
    let utf_16: Vec<u8> = [0xfeff]
        .into_iter()
        .chain(clean.encode_utf16())
        .flat_map(u16::to_le_bytes)
        .collect();
    let retyped = clean
        .replace('\n', "\r\n\t")
        .replace("OFFSET", "Offset")
        .replace("Frames: 121", "Frames:120")
        .replace("\r\n\t{", " {");
    for bytes in [utf_16, retyped.into_bytes()] {
        assert_eq!(read(&[("a.bvh", &bytes)]).unwrap(), expected);
    }
}

#[test]
fn a_fault_names_its_file_its_line_and_its_cause() {
    let body = body(&[]);
    let clean = PLAIN.bvh(body.skeleton(), &walk(body.skeleton()));
    let mut lines: Vec<&str> = clean.lines().collect();
    let short = lines.len() - 10;
    lines[short] = lines[short].trim().split_once(' ').unwrap().1;
    for (text, message) in [
        (
            lines.join("\n"),
            &*format!("mod/a.bvh:{}: 121 frames", short + 1),
        ),
        (
            clean.replacen("Zrotation", "Zturn", 1),
            "mod/a.bvh:5: \"Zturn\" is not a channel",
        ),
        (
            clean.replacen("OFFSET 0 0 0", "OFFSET 0 0,5 0", 1),
            "mod/a.bvh:4: \"0,5\" is not a finite number",
        ),
        (
            clean[..clean.len() / 2].into(),
            "121 frames of 69 channels were promised",
        ),
        (
            clean.replace("Frame Time: 0.", "Frame Time: 900."),
            "the limit for 22 joints",
        ),
        ("hello".into(), "mod/a.bvh:1: expected HIERARCHY"),
        (String::new(), "mod/a.bvh: it is empty"),
    ] {
        let fault = read(&[("a.bvh", text.as_bytes())]).unwrap_err().to_string();
        assert!(fault.contains(message), "{fault}");
    }
}

#[test]
fn a_gltf_of_too_many_objects_is_refused_before_it_is_parsed() {
    let unfinished = format!(r#"{{"nodes": [{}"#, "{},".repeat(500_000));
    let error = read(&[("many.gltf", unfinished.as_bytes())]).err().unwrap();
    assert!(error.to_string().contains("over 500000 objects"), "{error}");
}

#[test]
fn a_skeleton_that_cannot_be_understood_asks_for_a_map_and_takes_one() {
    let mut skeleton = body(&[]).skeleton().clone();
    let clip = walk(&skeleton);
    // With no names and arms of unequal length, there is no pair to find.
    skeleton.joints[Bone::RightHand as usize] += Vec3::new(-0.1, -0.1, 0.0);
    let text = Dialect {
        name: |bone| format!("j{}", bone as usize),
        ..PLAIN
    }
    .bvh(&skeleton, &clip);
    let fault = read(&[("odd.bvh", text.as_bytes())]).unwrap_err().cause;
    assert!(
        fault.contains("{\"LeftHand\": ") && fault.contains("odd.joints.ron"),
        "{fault}"
    );

    let map = format!(
        "{{\"LeftHand\": \"j{}\", \"righthand\": \"J{}\"}}",
        Bone::LeftHand as usize,
        Bone::RightHand as usize
    );
    assert_eq!(
        read(&[
            ("odd.bvh", text.as_bytes()),
            ("odd.joints.ron", map.as_bytes())
        ])
        .unwrap()
        .len(),
        1
    );
    let fault = read(&[
        ("odd.bvh", text.as_bytes()),
        ("odd.joints.ron", b"{\"LeftHand\": \"paw\"}"),
    ])
    .unwrap_err();
    assert_eq!(
        (fault.file.as_str(), fault.place.as_str()),
        ("mod/odd.joints.ron", "LeftHand")
    );
}

#[cfg(feature = "fbx")]
#[test]
fn an_fbx_take_lifts_the_arm_that_it_keys() {
    let body = body(&[]);
    let skeleton = body.skeleton();
    let mut objects = String::new();
    let mut links = String::new();
    let id = |bone: Bone| 100 + bone as usize;
    let mut bones: Vec<Bone> = JOINTS
        .iter()
        .flat_map(|&(bone, _)| [bone, bone.mirrored()])
        .collect();
    bones.dedup();
    for bone in bones {
        let [x, y, z] = (100.0 * PLAIN.offset(skeleton, bone)).to_array();
        let place = format!("P: \"Lcl Translation\", \"Lcl Translation\", \"\", \"A\",{x},{y},{z}");
        writeln!(
            objects,
            "Model: {}, \"Model::{}\", \"LimbNode\" {{\nProperties70: {{\n{place}\n}}\n}}",
            id(bone),
            named(bone)
        )
        .unwrap();
        writeln!(
            links,
            "C: \"OO\",{},{}",
            id(bone),
            bone.parent().map_or(0, id)
        )
        .unwrap();
    }
    // A second is 46,186,158,000 of FBX's ticks. The left arm turns 90° about Z in that time.
    let text = format!(
        "; FBX 7.4.0 project file\nFBXHeaderExtension: {{\nFBXVersion: 7400\n}}\nObjects: {{\n{objects}\
        AnimationStack: 1, \"AnimStack::lift\", \"\" {{\nProperties70: {{\nP: \"LocalStart\", \"KTime\", \"Time\", \"\",0\nP: \"LocalStop\", \"KTime\", \"Time\", \"\",46186158000\n}}\n}}\n\
        AnimationLayer: 2, \"AnimLayer::\", \"\" {{\n}}\nAnimationCurveNode: 3, \"AnimCurveNode::R\", \"\" {{\n}}\n\
        AnimationCurve: 4, \"AnimCurve::\", \"\" {{\nKeyTime: *2 {{\na: 0,46186158000\n}}\nKeyValueFloat: *2 {{\na: 0,90\n}}\n\
        KeyAttrFlags: *1 {{\na: 4\n}}\nKeyAttrDataFloat: *4 {{\na: 0,0,0,0\n}}\nKeyAttrRefCount: *1 {{\na: 2\n}}\n}}\n}}\n\
        Connections: {{\n{links}C: \"OO\",2,1\nC: \"OO\",3,2\nC: \"OP\",3,{},\"Lcl Rotation\"\nC: \"OP\",4,3,\"d|Z\"\n}}\n",
        id(Bone::LeftUpperArm)
    );
    let takes = read(&[("a.fbx", text.as_bytes())]).unwrap();
    assert_eq!((takes[0].take.as_str(), takes[0].seconds), ("lift", 1.0));
    let [left, right] = &takes[0].frames[15].halves;
    // Half way, an arm that hung at 45° is level.
    assert!(left.arm.upper.abs_diff_eq(Vec3::X, 0.02), "{left:?}");
    assert!(
        right
            .arm
            .upper
            .abs_diff_eq(Vec3::new(1.0, -1.0, 0.0).normalize(), 0.02)
    );
}
