//! Each rig's names, as its own exporter writes them.

use glam::Vec3;

use crate::body::tests::catalog;
use crate::catalog::{Bone, Side};
use crate::tools::bake::joints::{ARM, DIGITS, LEG, NECK};
use crate::tools::bake::rigs::Rigs;

/// A rig's name for each joint, in the order of `NECK`, `ARM`, `LEG` and `DIGITS`, with `%` for the side.
struct Spelling {
    rig: &'static str,
    sides: [&'static str; 2],
    body: &'static str,
    /// With `#` for each of `phalanges`.
    digits: &'static str,
    phalanges: [&'static str; 3],
    /// Names that are none of the joints.
    decoys: &'static str,
}

const SPELLINGS: [Spelling; 7] = [
    Spelling {
        rig: "Unity or VRM 0",
        sides: ["Left", "Right"],
        body: "Neck,Head,% Upper Arm,% Lower Arm,% Hand,% Upper Leg,% Lower Leg,% Foot,% Toes",
        digits: "% Thumb #,% Index #,% Middle #,% Ring #,% Little #",
        phalanges: ["Proximal", "Intermediate", "Distal"],
        decoys: "Forehead,Left Shoulder",
    },
    Spelling {
        rig: "VRoid",
        sides: ["J_Bip_L", "J_Bip_R"],
        body: "J_Bip_C_Neck,J_Bip_C_Head,%_UpperArm,%_LowerArm,%_Hand,%_UpperLeg,%_LowerLeg,%_Foot,%_ToeBase",
        digits: "%_Thumb#,%_Index#,%_Middle#,%_Ring#,%_Little#",
        phalanges: ["1", "2", "3"],
        decoys: "J_Bip_C_Hips",
    },
    Spelling {
        rig: "Mixamo",
        sides: ["mixamorig1:Left", "mixamorig1:Right"],
        body: "mixamorig1:Neck,mixamorig1:Head,%Arm,%ForeArm,%Hand,%UpLeg,%Leg,%Foot,%ToeBase",
        digits: "%HandThumb#,%HandIndex#,%HandMiddle#,%HandRing#,%HandPinky#",
        phalanges: ["1", "2", "3"],
        decoys: "mixamorig1:HeadTop_End,mixamorig1:LeftToe_End",
    },
    Spelling {
        rig: "Mixamo",
        sides: ["mixamorigLeft", "mixamorigRight"],
        body: "mixamorigNeck_05,mixamorigHead_06,%Arm_09,%ForeArm_010,%Hand_011,%UpLeg_055,%Leg_056,%Foot_057,%ToeBase_058",
        digits: "%HandThumb#,%HandIndex#,%HandMiddle#,%HandRing#,%HandPinky#",
        phalanges: ["1_012", "2_013", "3_014"],
        decoys: "_rootJoint",
    },
    Spelling {
        rig: "Unreal",
        sides: ["l", "r"],
        body: "neck_01,head,upperarm_%,lowerarm_%,hand_%,thigh_%,calf_%,foot_%,ball_%",
        digits: "thumb_#_%,index_#_%,middle_#_%,ring_#_%,pinky_#_%",
        phalanges: ["01", "02", "03"],
        decoys: "ik_hand_l,ik_foot_r,neck_02,upperarm_twist_01_l,index_metacarpal_l",
    },
    Spelling {
        rig: "Rigify",
        sides: ["L", "R"],
        body: "DEF-spine.004,DEF-spine.006,DEF-upper_arm.%,DEF-forearm.%,DEF-hand.%,DEF-thigh.%,DEF-shin.%,DEF-foot.%,DEF-toe.%",
        digits: "DEF-thumb.#.%,DEF-f_index.#.%,DEF-f_middle.#.%,DEF-f_ring.#.%,DEF-f_pinky.#.%",
        phalanges: ["01", "02", "03"],
        decoys: "DEF-spine.005,DEF-upper_arm.L.001,DEF-forehead.L,hand_ik.L",
    },
    Spelling {
        rig: "MakeHuman",
        sides: ["L", "R"],
        body: "neck01,head,upperarm01.%,lowerarm01.%,wrist.%,upperleg01.%,lowerleg01.%,foot.%,toe3-1.%",
        digits: "finger1-#.%,finger2-#.%,finger3-#.%,finger4-#.%,finger5-#.%",
        phalanges: ["1", "2", "3"],
        decoys: "neck02,upperarm02.L,toe1-1.L,metacarpal1.L",
    },
];

/// A place that only this bone has.
fn place(bone: Bone) -> Vec3 {
    Vec3::splat(f32::from(bone as u8))
}

impl Spelling {
    fn joints(&self) -> Vec<(String, Vec3)> {
        let digits = self
            .digits
            .split(',')
            .flat_map(|digit| self.phalanges.map(|phalanx| digit.replace('#', phalanx)));
        let names = self.body.split(',').map(String::from).chain(digits);
        let bones = NECK
            .into_iter()
            .chain(ARM)
            .chain(LEG)
            .chain(DIGITS.into_iter().flatten());
        let real = names.zip(bones).flat_map(|(name, bone)| {
            [0, 1].map(|side| {
                (
                    name.replace('%', self.sides[side]),
                    place(bone.on(Side::BOTH[side])),
                )
            })
        });
        self.decoys
            .split(',')
            .map(|name| (name.into(), Vec3::NEG_ONE))
            .chain(real)
            .collect()
    }
}

#[test]
fn every_rig_s_names_give_the_same_joints() {
    let rigs = Rigs::load(catalog()).unwrap();
    for spelling in &SPELLINGS {
        let (rig, joints) = rigs.recognise(&spelling.joints()).unwrap();
        assert_eq!((rig, joints.starts.len()), (spelling.rig, 46));
        assert!(
            joints
                .starts
                .iter()
                .all(|(&bone, &found)| found == place(bone)),
            "{rig}: {joints:?}"
        );
    }
}

#[test]
fn a_rig_may_lack_whole_digits_but_not_part_of_one() {
    let rigs = Rigs::load(catalog()).unwrap();
    let without = |part: &str| {
        let mut joints = SPELLINGS[2].joints();
        joints.retain(|(name, _)| !name.contains(part));
        rigs.recognise(&joints)
            .map(|(_, joints)| joints.starts.len())
    };
    assert_eq!(without("Pinky"), Ok(16));
    assert_eq!(
        without("RightHandPinky2"),
        Err("missing RightHandPinky2".into())
    );
}
