//! The joints that a bake needs, and the checks that they are a person's.

use std::collections::BTreeMap;

use glam::{Affine3A, Vec3};

use crate::catalog::Bone::*;
use crate::catalog::{Bone, Side};

pub(super) const NECK: [Bone; 2] = [Neck, Head];
pub(super) const ARM: [Bone; 3] = [LeftUpperArm, LeftLowerArm, LeftHand];
pub(super) const LEG: [Bone; 4] = [LeftUpperLeg, LeftLowerLeg, LeftFoot, LeftToes];
pub(super) const DIGITS: [[Bone; 3]; 5] = [
    [LeftThumbMetacarpal, LeftThumbProximal, LeftThumbDistal],
    [LeftIndexProximal, LeftIndexIntermediate, LeftIndexDistal],
    [LeftMiddleProximal, LeftMiddleIntermediate, LeftMiddleDistal],
    [LeftRingProximal, LeftRingIntermediate, LeftRingDistal],
    [LeftLittleProximal, LeftLittleIntermediate, LeftLittleDistal],
];

/// A scan's joints. They include all of the neck, arms and legs, and either every digit or none.
#[derive(Clone, Debug, Default)]
pub(super) struct Joints {
    /// Where each bone starts.
    pub starts: BTreeMap<Bone, Vec3>,
    /// Where each distal phalanx ends, if the rig says.
    pub tips: BTreeMap<Bone, Vec3>,
}

impl Joints {
    pub fn at(&self, bone: Bone) -> Vec3 {
        self.starts[&bone]
    }

    /// Halfway between a joint and the same on the other side.
    pub fn middle(&self, bone: Bone) -> Vec3 {
        (self.at(bone) + self.at(bone.mirrored())) / 2.0
    }

    pub fn has_fingers(&self) -> bool {
        self.starts.contains_key(&LeftIndexProximal)
    }

    pub fn transformed(mut self, transform: Affine3A) -> Self {
        for place in self.starts.values_mut().chain(self.tips.values_mut()) {
            *place = transform.transform_point3(*place);
        }
        self
    }

    /// The length from the hips up to the shoulders and down the legs, whatever the pose.
    pub fn shoulder_to_ankle(&self) -> f32 {
        let leg = |side| self.length(LeftLowerLeg.on(side)) + self.length(LeftFoot.on(side));
        self.middle(LeftUpperArm)
            .distance(self.middle(LeftUpperLeg))
            + (leg(Side::Left) + leg(Side::Right)) / 2.0
    }

    /// Each (parent, child) pair among these joints.
    pub fn links(&self) -> impl Iterator<Item = (Bone, Bone)> {
        let links = self
            .starts
            .keys()
            .filter_map(|&bone| Some((bone.parent()?, bone)));
        links.filter(|(parent, _)| self.starts.contains_key(parent))
    }

    /// From a joint to its parent's.
    fn length(&self, bone: Bone) -> f32 {
        bone.parent()
            .map_or(0.0, |parent| self.at(bone).distance(self.at(parent)))
    }

    /// Refuses joints that no person has, in any units. Skinning would stretch a limb to meet them, and so
    /// hide the fault from the measured error.
    pub fn check(&self) -> Result<(), String> {
        /// How many times as long as the other one bone of a limb may be.
        const MOST_WITHIN_LIMB: f32 = 1.6;
        /// The same, for a bone and the other side's.
        const MOST_BETWEEN_SIDES: f32 = 1.2;
        let size = self.shoulder_to_ankle();
        if let Some((bone, _)) = self
            .starts
            .iter()
            .find(|(_, place)| !place.length().is_finite())
        {
            return Err(format!("{} is not at a finite place", bone.name()));
        }
        let sides = [(LeftUpperArm, RightUpperArm), (LeftUpperLeg, RightUpperLeg)];
        for (first, second) in self.links().chain(sides) {
            if self.at(first).distance(self.at(second)) <= 0.0015 * size {
                return Err(format!(
                    "{} and {} are in the same place",
                    first.name(),
                    second.name()
                ));
            }
        }
        let within = [(LeftLowerArm, LeftHand), (LeftLowerLeg, LeftFoot)]
            .map(|pair| (pair, MOST_WITHIN_LIMB));
        let between = [LeftLowerArm, LeftHand, LeftLowerLeg, LeftFoot]
            .map(|bone| ((bone, bone.mirrored()), MOST_BETWEEN_SIDES));
        for ((first, second), most) in within.into_iter().chain(between) {
            let ratio = self.length(first) / self.length(second);
            if ratio.max(ratio.recip()) > most {
                let [first, second] = [first, second].map(Bone::name);
                return Err(format!(
                    "the bone that ends at {first} is {ratio:.2} times as long as the one that ends at {second}, so a joint is misplaced"
                ));
            }
        }
        Ok(())
    }
}
