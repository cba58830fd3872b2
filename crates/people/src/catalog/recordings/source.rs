//! A skeleton and its takes, as any kind of motion file has them.

use std::collections::BTreeMap;

use glam::{Affine3A, Quat, Vec3};

use crate::catalog::Bone;
use crate::maths::basis;

/// Frames a second.
const RATE: f32 = 30.0;
const MOST_JOINTS: usize = 2_000;
/// Joints times frames, in one file. They take 32 bytes each while it is read.
const MOST_PLACES: usize = 4_000_000;

pub(super) struct Joint {
    pub name: String,
    /// It comes earlier.
    pub parent: Option<usize>,
}

/// How a joint is turned and where it is, in the file's own space.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub turn: Quat,
    pub at: Vec3,
}

pub(super) struct Take {
    pub name: String,
    pub seconds: f32,
    /// Evenly spaced from 0 to `seconds`, and at least two. Each has a place for every joint.
    pub frames: Vec<Vec<Place>>,
}

pub(super) struct Source {
    pub joints: Vec<Joint>,
    /// With no animation applied. It need not be a pose that a person could take.
    pub rest: Vec<Place>,
    pub takes: Vec<Take>,
    /// Whether the format says that Y is up.
    pub is_y_up: bool,
    /// The joints whose roles the file, or a map beside it, states.
    pub named: BTreeMap<Bone, usize>,
}

impl Source {
    /// `rest` is each joint's transform to its parent.
    pub fn new(
        joints: Vec<Joint>,
        rest: impl IntoIterator<Item = Affine3A>,
        is_y_up: bool,
    ) -> Result<Self, String> {
        if joints.len() > MOST_JOINTS {
            return Err(format!("it has over {MOST_JOINTS} joints"));
        }
        let rest = places(&joints, rest)?;
        Ok(Self {
            joints,
            rest,
            takes: Vec::new(),
            is_y_up,
            named: BTreeMap::new(),
        })
    }

    /// Samples a take. `locals` gives each joint's transform to its parent, at a time in seconds.
    pub fn add_take<Locals: IntoIterator<Item = Affine3A>>(
        &mut self,
        name: &str,
        seconds: f32,
        locals: impl Fn(f32) -> Locals,
    ) -> Result<(), String> {
        let steps = (seconds * RATE).round().max(1.0);
        let room = MOST_PLACES / self.joints.len().max(1) - self.frames().count();
        if !seconds.is_finite() || steps >= room as f32 {
            let most = (MOST_PLACES / self.joints.len().max(1)) as f32 / RATE;
            return Err(format!(
                "its takes last over {most:.0} s, the limit for {} joints",
                self.joints.len()
            ));
        }
        let frame = |step: usize| {
            places(
                &self.joints,
                locals(seconds.max(0.0) * (step as f32 / steps)),
            )
        };
        let frames = (0..=steps as usize).map(frame).collect::<Result<_, _>>()?;
        self.takes.push(Take {
            name: name.into(),
            seconds: seconds.max(1.0 / RATE),
            frames,
        });
        Ok(())
    }

    /// The frames of every take.
    pub fn frames(&self) -> impl Iterator<Item = &[Place]> + Clone {
        self.takes
            .iter()
            .flat_map(|take| take.frames.iter().map(Vec::as_slice))
    }

    /// A joint, its parent, and so on to the root.
    pub fn ancestry(&self, joint: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(joint), |&joint| self.joints[joint].parent)
    }

    pub fn children(&self, joint: usize) -> impl Iterator<Item = usize> {
        (joint + 1..self.joints.len())
            .filter(move |&child| self.joints[child].parent == Some(joint))
    }

    pub fn is_within(&self, joint: usize, ancestor: usize) -> bool {
        self.ancestry(joint).any(|above| above == ancestor)
    }

    /// The nearest joint that both are, or hang from.
    pub fn fork(&self, first: usize, second: usize) -> Option<usize> {
        self.ancestry(first)
            .find(|&above| self.is_within(second, above))
    }

    /// The joints below `top`, down to `end` itself.
    pub fn path(&self, top: usize, end: usize) -> Vec<usize> {
        let mut path: Vec<usize> = self
            .ancestry(end)
            .take_while(|&joint| joint != top)
            .collect();
        path.reverse();
        path
    }

    /// The length of the bone from a joint's parent to it, in the first frame: some files have none at rest.
    pub fn length(&self, joint: usize) -> f32 {
        let frame = self.frames().next().unwrap_or(&self.rest);
        self.joints[joint]
            .parent
            .map_or(0.0, |parent| frame[parent].at.distance(frame[joint].at))
    }
}

fn places(
    joints: &[Joint],
    locals: impl IntoIterator<Item = Affine3A>,
) -> Result<Vec<Place>, String> {
    let mut transforms: Vec<Affine3A> = Vec::with_capacity(joints.len());
    for (joint, local) in joints.iter().zip(locals) {
        let transform = joint
            .parent
            .map_or(local, |parent| transforms[parent] * local);
        if !(transform.is_finite() && transform.translation.length_squared() < 1e18) {
            return Err(format!("the joint {:?} is at no finite place", joint.name));
        }
        transforms.push(transform);
    }
    // Two axes give a turn whatever the scale, even one that mirrors.
    let place = |transform: &Affine3A| Place {
        turn: basis(transform.x_axis.into(), transform.y_axis.into()),
        at: transform.translation.into(),
    };
    Ok(transforms.iter().map(place).collect())
}
