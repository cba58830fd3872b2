//! Finds which of a file's joints is which.
//!
//! Names are trusted only for the ends of the body, since `Shoulder`, `Hip` and `Leg` mean different joints in
//! different rigs. The shoulder and the elbow, or the hip and the knee, are then the two joints above an end that make
//! the longest pair of bones of nearly equal length. Where names say nothing, the legs and the arms are the two longest
//! such limbs that come in pairs, and the toes tell left from right.

use glam::Vec3;

use super::joint_names::JointName;
use super::source::Source;
use crate::catalog::{Bone, Side};

const ARM: [Bone; 3] = [Bone::LeftUpperArm, Bone::LeftLowerArm, Bone::LeftHand];
const LEG: [Bone; 3] = [Bone::LeftUpperLeg, Bone::LeftLowerLeg, Bone::LeftFoot];
/// The most joints from a limb's root to its end, twist bones included.
const LONGEST_LIMB: usize = 12;

/// A limb's root, middle and end.
pub(super) type LimbJoints = [usize; 3];

/// Indices of a source's joints.
pub(super) struct Roles {
    /// Those whose turns stand for each of `Frame::SPINE`.
    pub spine: [usize; 6],
    /// Left, then right.
    pub halves: [HalfRoles; 2],
}

pub(super) struct HalfRoles {
    pub collar: Option<usize>,
    pub arm: LimbJoints,
    pub leg: LimbJoints,
    pub toe: Option<usize>,
    /// From the thumb to the little finger, each from its knuckle outward, with two to four joints or none.
    pub digits: [Vec<usize>; 5],
}

/// The bone of this name, in any letter case.
pub(super) fn bone_named(name: &str) -> Option<Bone> {
    Bone::ALL
        .into_iter()
        .find(|bone| bone.name().eq_ignore_ascii_case(name))
}

impl Roles {
    /// An error is a bone that nothing can be taken for.
    pub fn find(source: &Source) -> Result<Self, Bone> {
        let names = source
            .joints
            .iter()
            .map(|joint| JointName::new(&joint.name))
            .collect();
        let finder = Finder { source, names };
        let by_name = |bones, is_end: fn(&JointName) -> bool| -> Result<[LimbJoints; 2], Bone> {
            Ok([
                finder.named_limb(bones, Side::Left, is_end)?,
                finder.named_limb(bones, Side::Right, is_end)?,
            ])
        };
        let legs = by_name(LEG, JointName::is_foot)
            .or_else(|missing| finder.unnamed_legs().ok_or(missing))?;
        let arms = by_name(ARM, JointName::is_hand)
            .or_else(|missing| finder.unnamed_arms(legs).ok_or(missing))?;
        let spine = finder.spine(legs, arms)?;
        let half = |side: usize| HalfRoles {
            collar: source.joints[arms[side][0]]
                .parent
                .filter(|&parent| !source.is_within(arms[1 - side][0], parent)),
            arm: arms[side],
            leg: legs[side],
            toe: finder.toe(legs[side]),
            digits: [0, 1, 2, 3, 4].map(|digit| finder.digit(arms[side][2], digit)),
        };
        Ok(Self {
            spine,
            halves: [0, 1].map(half),
        })
    }
}

struct Finder<'a> {
    source: &'a Source,
    names: Vec<JointName>,
}

impl Finder<'_> {
    fn joints(&self) -> std::ops::Range<usize> {
        0..self.names.len()
    }

    fn at(&self, joint: usize) -> Vec3 {
        self.source.takes[0].frames[0][joint].at
    }

    /// The length of the tree's bones from a joint down to one of its descendants.
    fn span(&self, top: usize, end: usize) -> f32 {
        self.source
            .path(top, end)
            .into_iter()
            .map(|joint| self.source.length(joint))
            .sum()
    }

    /// Greatest for two long bones, of which the upper is a little the longer.
    fn likeness(&self, [root, middle, end]: LimbJoints) -> f32 {
        let (upper, lower) = (self.span(root, middle) / 1.08, self.span(middle, end));
        upper.min(lower) - 0.7 * (upper - lower).abs()
    }

    fn best(&self, limbs: impl Iterator<Item = LimbJoints>) -> Option<LimbJoints> {
        // Of equals, the last wins: where joints lie at one place, the lowest of them turns the limb.
        let rated = limbs
            .map(|limb| (self.likeness(limb), limb))
            .filter(|&(likeness, _)| likeness > 0.0);
        rated
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, limb)| limb)
    }

    fn named_limb(
        &self,
        bones: [Bone; 3],
        side: Side,
        is_end: fn(&JointName) -> bool,
    ) -> Result<LimbJoints, Bone> {
        let source = self.source;
        let [root, middle, end] = bones.map(|bone| source.named.get(&bone.on(side)).copied());
        if let (Some(root), Some(middle), Some(end)) = (root, middle, end) {
            return Ok([root, middle, end]);
        }
        let is_end_of = |joint: usize, side: Side| {
            is_end(&self.names[joint]) && self.names[joint].side() == Some(side)
        };
        let other = if side == Side::Left {
            Side::Right
        } else {
            Side::Left
        };
        let ends = |side: Side| {
            let stated = source.named.get(&bones[2].on(side)).copied();
            let is_first = move |&joint: &usize| {
                source
                    .ancestry(joint)
                    .filter(|&above| is_end_of(above, side))
                    .count()
                    == 1
            };
            let named = self
                .joints()
                .filter(move |&joint| stated.is_none() && is_end_of(joint, side));
            stated.into_iter().chain(named.filter(is_first))
        };
        let opposite: Vec<usize> = ends(other).collect();
        let limbs = ends(side).flat_map(|end| {
            let is_own =
                |&joint: &usize| !opposite.iter().any(|&other| source.is_within(other, joint));
            let mut above: Vec<usize> = source
                .ancestry(end)
                .skip(1)
                .take(LONGEST_LIMB)
                .take_while(is_own)
                .collect();
            above.reverse();
            let pairs = (0..above.len())
                .flat_map(|first| (first + 1..above.len()).map(move |second| (first, second)));
            pairs
                .map(|(first, second)| [above[first], above[second], end])
                .collect::<Vec<_>>()
        });
        let fits = |limb: &LimbJoints| {
            root.is_none_or(|root| root == limb[0]) && middle.is_none_or(|middle| middle == limb[1])
        };
        self.best(limbs.filter(fits)).ok_or(bones[2].on(side))
    }

    /// The longest two limbs that are alike, hang apart, and pass `is_free`.
    fn twins(&self, is_free: impl Fn(LimbJoints) -> bool) -> Option<[LimbJoints; 2]> {
        let parent = |joint: usize| self.source.joints[joint].parent;
        let limb = |end: usize| Some([parent(parent(end)?)?, parent(end)?, end]);
        let mut limbs: Vec<LimbJoints> = self
            .joints()
            .filter_map(limb)
            .filter(|&limb| is_free(limb) && self.likeness(limb) > 0.0)
            .collect();
        limbs.sort_by(|&a, &b| self.likeness(b).total_cmp(&self.likeness(a)));
        limbs.truncate(32);
        let are_twins = |a: LimbJoints, b: LimbJoints| {
            let fork = self.source.fork(a[0], b[0]);
            let is_alike = |bone: usize| {
                (self.source.length(a[bone]) / self.source.length(b[bone]) - 1.0).abs() < 0.15
            };
            let depth = |limb: LimbJoints| self.source.ancestry(limb[0]).count();
            fork.is_some_and(|fork| fork != a[0] && fork != b[0])
                && depth(a) == depth(b)
                && is_alike(1)
                && is_alike(2)
        };
        limbs
            .iter()
            .find_map(|&a| limbs.iter().find(|&&b| are_twins(a, b)).map(|&b| [a, b]))
    }

    fn unnamed_legs(&self) -> Option<[LimbJoints; 2]> {
        let [a, b] = self.twins(|_| true)?;
        let side = |limb: LimbJoints| limb.into_iter().find_map(|joint| self.names[joint].side());
        let is_left = match side(a) {
            Some(side) => side == Side::Left,
            None => {
                let toes = [self.toe(a)?, self.toe(b)?];
                let leftward = self.source.frames().map(|frame| {
                    let run = |from: usize, to: usize| frame[to].at - frame[from].at;
                    let left = run(a[2], a[1]).cross(run(a[2], toes[0]))
                        + run(b[2], b[1]).cross(run(b[2], toes[1]));
                    left.dot(run(b[0], a[0]))
                });
                leftward.sum::<f32>() > 0.0
            }
        };
        Some(if is_left { [a, b] } else { [b, a] })
    }

    fn unnamed_arms(&self, legs: [LimbJoints; 2]) -> Option<[LimbJoints; 2]> {
        let source = self.source;
        let is_free = |limb: LimbJoints| {
            let is_of_leg = legs
                .iter()
                .any(|leg| source.is_within(limb[2], leg[0]) || source.is_within(leg[0], limb[0]));
            !is_of_leg && self.likeness(limb) > 0.25 * self.likeness(legs[0])
        };
        let [a, b] = self.twins(is_free)?;
        let across = |frame: &[super::source::Place]| {
            (frame[a[0]].at - frame[b[0]].at).dot(frame[legs[0][0]].at - frame[legs[1][0]].at)
        };
        Some(if source.frames().map(across).sum::<f32>() > 0.0 {
            [a, b]
        } else {
            [b, a]
        })
    }

    /// The farthest joint below the ankle.
    fn toe(&self, [_, knee, ankle]: LimbJoints) -> Option<usize> {
        let reach = |joint: usize| self.at(joint).distance(self.at(ankle));
        let below = self
            .joints()
            .filter(|&joint| self.source.is_within(joint, ankle));
        let shin = self.span(knee, ankle);
        below
            .filter(|&joint| (0.15 * shin..shin).contains(&reach(joint)))
            .max_by(|&a, &b| reach(a).total_cmp(&reach(b)))
    }

    fn spine(&self, legs: [LimbJoints; 2], arms: [LimbJoints; 2]) -> Result<[usize; 6], Bone> {
        let source = self.source;
        let stated = |bone: Bone| source.named.get(&bone).copied();
        let hips = stated(Bone::Hips)
            .or(source.fork(legs[0][0], legs[1][0]))
            .ok_or(Bone::Hips)?;
        let fork = source
            .fork(arms[0][0], arms[1][0])
            .ok_or(Bone::UpperChest)?;
        // Some rigs hang the collarbones from the neck.
        let chest = source
            .ancestry(fork)
            .find(|&joint| !self.names[joint].is_neck())
            .unwrap_or(fork);
        let is_above = |&joint: &usize| {
            let is_of_limb = arms.iter().chain(&legs).any(|limb| {
                source
                    .fork(joint, limb[0])
                    .is_some_and(|shared| shared > fork)
            });
            joint != chest && source.is_within(joint, chest) && !is_of_limb
        };
        let head = stated(Bone::Head)
            .or_else(|| {
                self.joints()
                    .find(|&joint| self.names[joint].is_head() && source.is_within(joint, chest))
            })
            .or_else(|| {
                let crown = self
                    .joints()
                    .filter(is_above)
                    .max_by(|&a, &b| self.span(chest, a).total_cmp(&self.span(chest, b)))?;
                let path = source.path(chest, crown);
                let moved = path.iter().rev().find(|&&joint| {
                    !source.joints[joint].name.is_empty() && !self.names[joint].is_helper()
                });
                moved.or(path.first()).copied()
            })
            .ok_or(Bone::Head)?;
        let neck = source.path(chest, head).first().copied().unwrap_or(head);

        // The back's bones are those that lie a third and two thirds of the way from the hips to the neck.
        let base = source.fork(hips, chest).ok_or(Bone::Spine)?;
        let whole = self.span(base, chest) + source.length(neck);
        let bone_at = |share: f32| {
            source
                .ancestry(chest)
                .find(|&joint| joint == base || self.span(base, joint) <= share * whole)
                .unwrap_or(base)
        };
        Ok([hips, bone_at(0.33), bone_at(0.6), chest, neck, head])
    }

    fn digit(&self, hand: usize, digit: usize) -> Vec<usize> {
        let source = self.source;
        let first = self.joints().find(|&joint| {
            joint != hand
                && self.names[joint].digit() == Some(digit)
                && source.is_within(joint, hand)
        });
        let mut chain: Vec<usize> =
            std::iter::successors(first, |&joint| source.children(joint).next()).collect();
        // A finger may start with a bone of the palm, whose root is near the wrist.
        let reach = |joint: usize| self.at(joint).distance(self.at(hand));
        if digit > 0 && chain.len() > 2 && reach(chain[0]) < 0.55 * reach(chain[1]) {
            chain.remove(0);
        }
        chain.truncate(if chain.len() < 2 { 0 } else { 4 });
        chain
    }
}
