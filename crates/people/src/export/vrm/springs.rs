//! The bones that a VRM's reader moves by itself: springs for hair and skirts, and constraints for the helpers.
//!
//! A skirt's panels hang from the thighs, and bend with the knees by a constraint, so they keep the legs inside however
//! fast those move. The springs add their swing, and let the front fall onto a raised thigh.

use glam::Vec3;
use serde_json::{Value, json};

use crate::catalog::Bone::{self, *};
use crate::catalog::{BoneSet, Side};
use crate::export::armature::Armature;
use crate::export::builder::GltfBuilder;
use crate::model::Model;

/// Metres round the end of each swinging bone that stay out of the colliders.
const HIT_RADIUS: f32 = 0.015;
/// Chains of hair, of the left side and the middle, and the metres that each hangs below its last joint.
const HAIR: [(&[Bone], f32); 4] = [
    (&[HairTail, HairTailMiddle, HairTailEnd], 0.1),
    (&[HairBack, HairBackEnd], 0.18),
    (&[LeftHairSide, LeftHairSideEnd], 0.1),
    (&[LeftHairFront], 0.18),
];
/// A skirt's panels above and below the knee, and the side of the leg that they lie on.
const PANELS: [([Bone; 2], Vec3); 3] = [
    ([LeftSkirtFront, LeftSkirtFrontEnd], Vec3::Z),
    ([LeftSkirtSide, LeftSkirtSideEnd], Vec3::X),
    ([LeftSkirtBack, LeftSkirtBackEnd], Vec3::NEG_Z),
];
/// VRM's stiffness, drag and gravity.
const HAIR_SPRING: [f32; 3] = [0.9, 0.4, 0.0];
/// Its gravity depends on the skirt.
const SKIRT_SPRING: (f32, f32) = (3.5, 0.55);

#[derive(Default)]
pub(super) struct Springs {
    springs: Vec<Value>,
    colliders: Vec<Value>,
    groups: Vec<Value>,
    /// Each with the index of its node.
    constraints: Vec<(usize, Value)>,
}

/// A capsule between two joints, which moves with the first, and its greatest radius in metres.
type Obstacle = (Bone, Bone, f32);

impl Springs {
    /// Adds and moves joints of `armature` as they need.
    pub fn rig(model: &Model, in_use: BoneSet, armature: &mut Armature) -> Self {
        let slack = slack_over_lap(model);
        let mut this = Self::default();
        let breadth = model.skeleton.half_breadth;
        for side in Side::BOTH {
            this.twist(armature, side);
            let under_hair = [
                (Head, Hat, 0.07),
                (Chest, Neck, 0.7 * breadth),
                (LeftUpperArm, LeftLowerArm, 0.06),
                (RightUpperArm, RightLowerArm, 0.06),
            ];
            let chains = HAIR
                .into_iter()
                .filter(|(chain, _)| side == Side::Left || chain[0].side().is_some());
            for (chain, length) in
                chains.filter(|(chain, _)| chain.iter().any(|bone| in_use.contains(bone.on(side))))
            {
                let joints: Vec<usize> = chain
                    .iter()
                    .map(|bone| armature.index(bone.on(side)))
                    .collect();
                let tip = armature.joints[joints[joints.len() - 1]].place - Vec3::Y * length;
                this.spring(armature, joints, tip, HAIR_SPRING, &under_hair);
            }
            for (panels, outward) in PANELS {
                let panels = panels.map(|bone| bone.on(side));
                if panels.iter().any(|&bone| in_use.contains(bone)) {
                    this.panel(
                        armature,
                        panels,
                        side.mirrored_point(outward) * 0.55 * breadth,
                        side,
                        if outward.z > 0.0 { slack } else { 0.0 },
                    );
                }
            }
        }
        this
    }

    /// The forearm's helper takes half of the hand's twist. No constraint can undo a twist, so the shoulder's helper hangs
    /// from the collarbone, and points at the elbow.
    fn twist(&mut self, armature: &mut Armature, side: Side) {
        let [shoulder, upper, elbow, lower, hand] = [
            LeftShoulder,
            LeftUpperArmTwist,
            LeftLowerArm,
            LeftLowerArmTwist,
            LeftHand,
        ]
        .map(|bone| armature.index(bone.on(side)));
        armature.joints[upper].parent = Some(shoulder);
        let axis = ["PositiveX", "NegativeX"][side as usize];
        self.constraints.extend([
            (
                upper,
                json!({ "aim": { "source": elbow, "aimAxis": axis, "weight": 1.0 } }),
            ),
            (
                lower,
                json!({ "roll": { "source": hand, "rollAxis": "X", "weight": 0.5 } }),
            ),
        ]);
    }

    /// `outward` is from the leg's axis to the cloth. Above the knee it may fall by `slack` radians toward the thigh.
    fn panel(
        &mut self,
        armature: &mut Armature,
        panels: [Bone; 2],
        outward: Vec3,
        side: Side,
        slack: f32,
    ) {
        let [thigh, shin, foot] = [LeftUpperLeg, LeftLowerLeg, LeftFoot].map(|bone| bone.on(side));
        let [upper, lower] = panels.map(|bone| armature.index(bone));
        let knee = armature.mark(
            format!("{}Knee", panels[0].name()),
            upper,
            armature.place(shin),
        );
        armature.joints[upper].parent = Some(armature.index(thigh));
        armature.joints[lower].parent = Some(knee);
        self.constraints.push((
            knee,
            json!({ "rotation": { "source": armature.index(shin), "weight": 1.0 } }),
        ));
        for (joint, from, to, slack) in [(upper, thigh, shin, slack), (lower, shin, foot, 0.0)] {
            let fall = slack * armature.place(from).distance(armature.place(to));
            let radius = outward.length() - HIT_RADIUS - fall;
            // On a level thigh, this gravity balances the stiffness at just that angle.
            let (stiffness, drag) = SKIRT_SPRING;
            let spring = [stiffness, drag, stiffness * slack];
            let tip = armature.place(to) + outward;
            self.spring(armature, vec![joint], tip, spring, &[(from, to, radius)]);
        }
    }

    /// Each obstacle is made thin enough to leave the chain where it is at rest.
    fn spring(
        &mut self,
        armature: &mut Armature,
        mut joints: Vec<usize>,
        tip: Vec3,
        [stiffness, drag, gravity]: [f32; 3],
        obstacles: &[Obstacle],
    ) {
        let last = joints[joints.len() - 1];
        joints.push(armature.mark(format!("{}Tip", armature.joints[last].name), last, tip));
        let first_collider = self.colliders.len();
        for &(from, to, most) in obstacles {
            let (start, axis) = (
                armature.place(from),
                armature.place(to) - armature.place(from),
            );
            let clearance = |&joint: &usize| {
                let offset = armature.joints[joint].place - start;
                offset.distance(axis * (offset.dot(axis) / axis.length_squared()).clamp(0.0, 1.0))
                    - HIT_RADIUS
            };
            let radius = joints[1..]
                .iter()
                .map(clearance)
                .fold(most, f32::min)
                .max(0.0);
            let capsule = json!({ "offset": Vec3::ZERO, "tail": axis, "radius": radius });
            self.colliders
                .push(json!({ "node": armature.index(from), "shape": { "capsule": capsule } }));
        }
        let name = &armature.joints[joints[0]].name;
        // Gravity pulls along the chain as it hangs at rest, so that it changes nothing there.
        let down = (tip - armature.joints[last].place).normalize_or(Vec3::NEG_Y);
        let joint = |node| {
            json!({
                "node": node, "hitRadius": HIT_RADIUS, "stiffness": stiffness, "dragForce": drag,
                "gravityPower": gravity, "gravityDir": down,
            })
        };
        let joints: Vec<Value> = joints.iter().map(joint).collect();
        self.springs
            .push(json!({ "name": name, "joints": joints, "colliderGroups": [self.groups.len()] }));
        self.groups.push(json!({ "name": name, "colliders": Vec::from_iter(first_collider..self.colliders.len()) }));
    }

    pub fn add(&self, document: &mut GltfBuilder) {
        for (node, constraint) in &self.constraints {
            let value = json!({ "specVersion": "1.0", "constraint": constraint });
            document.extend(format!("/nodes/{node}"), "VRMC_node_constraint", value);
        }
        if !self.springs.is_empty() {
            let value = json!({
                "specVersion": "1.0",
                "colliders": self.colliders,
                "colliderGroups": self.groups,
                "springs": self.springs,
            });
            document.extend(String::new(), "VRMC_springBone", value);
        }
    }
}

/// The radians by which the front of a skirt can turn about the hip before it meets the thigh.
fn slack_over_lap(model: &Model) -> f32 {
    /// Metres that are left between them, and below the hip at which the skirt hangs free.
    const KEPT: f32 = 0.007;
    const FREE: f32 = 0.24;

    let [hip, knee] = [LeftUpperLeg, LeftLowerLeg].map(|bone| model.skeleton.joint(bone));
    let angles = model.surfaces().flat_map(|surface| {
        surface.on_legs.iter().filter_map(move |(index, bound)| {
            let point = surface.mesh.vertices[*index as usize].position;
            let is_over_lap = (knee.y..hip.y - FREE).contains(&point.y)
                && point.z > knee.z + 0.04
                && (point.x - knee.x).abs() < 0.04;
            bound
                .gap
                .filter(|_| is_over_lap)
                .map(|gap| (gap - KEPT) / (hip.y - point.y))
        })
    });
    angles.reduce(f32::min).unwrap_or(0.0).max(0.0)
}
