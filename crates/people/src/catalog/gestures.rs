//! What people do with their arms, from `gestures.ron`.

use std::collections::BTreeMap;
use std::sync::Arc;

use flaneur_format::names;
use glam::Vec3;
use serde::Deserialize;

use super::ranges::check_ranges;
use super::{ContentError, Files};

const FILE: &str = "gestures.ron";

/// The origin and axes that a wrist's position is given in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename = "Anchor")]
pub(crate) enum WristOrigin {
    /// The arm's own shoulder joint, turning with the chest.
    #[default]
    Shoulder,
    Head,
    Chest,
    Hips,
    /// The knee on the arm's side, turning with the thigh.
    Knee,
    /// A point that the game gives.
    Target,
}

/// Where one arm goes. Vectors are (outwards, up, forwards); lengths are millimetres on someone 1.75 m tall.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ArmPose {
    pub from: WristOrigin,
    pub wrist: Vec3,
    /// How far the wrist moves for each millimetre by which the body is broader than a slim one.
    pub bulk: Vec3,
    /// How far the wrist's path curves out half way there, to go round the body.
    pub bow: Vec3,
    /// The directions in which the elbow, the fingers and the palm point.
    pub elbow: Vec3,
    pub fingers: Vec3,
    pub palm: Vec3,
    /// −1 is a flat hand, 0 a relaxed one and 1 a loose fist.
    pub grip: f32,
    pub pointing: bool,
    /// What each beat adds to `wrist` and to `fingers`.
    pub swing: Vec3,
    pub flap: Vec3,
}

/// A pose of the arms and the upper body, laid over whatever the legs are doing.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Gesture {
    /// Seconds to blend in, and to blend out.
    pub(crate) seconds: f32,
    /// Beats a second.
    pub(crate) hertz: f32,
    /// From 0 for a sine wave, to 1 for irregular beats, as in speech.
    pub(crate) ragged: f32,
    pub(crate) left: Option<ArmPose>,
    pub(crate) right: Option<ArmPose>,
    /// For whichever arm has no pose of its own.
    pub(crate) both: Option<ArmPose>,
    /// Degrees forwards, to the left, and with the left side up.
    pub(crate) chest: Vec3,
    pub(crate) head: Vec3,
    /// Degrees that each beat adds to `head`.
    pub(crate) nod: Vec3,
    /// Degrees by which the collarbones rise.
    pub(crate) shrug: f32,
    /// The occasions on which people make it unprompted.
    pub when: Vec<Occasion>,
}

/// When a gesture is made. Where several suit an occasion, each person has their own choice among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it")]
pub enum Occasion {
    Standing,
    Strolling,
    Browsing,
    Sitting,
    Speaking,
    Greeting,
    GreetingInHat,
    Startled,
    Refusing,
    Cheering,
    Jumping,
    HoldingHat,
}

/// Every gesture, by name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Gestures(BTreeMap<String, Arc<Gesture>>);

impl Gestures {
    pub(super) fn load(files: &Files) -> Result<Self, ContentError> {
        let gestures = Self(files.ron(FILE)?);
        for (name, gesture) in gestures.iter() {
            let size = |vectors: &[Vec3]| vectors.iter().map(|vector| vector.length()).sum::<f32>();
            let mut sizes = vec![
                ("seconds", gesture.seconds, 0.05..=5.0),
                ("hertz", gesture.hertz, 0.0..=10.0),
                ("ragged", gesture.ragged, 0.0..=1.0),
                ("shrug", gesture.shrug, -45.0..=45.0),
                (
                    "chest, head and nod",
                    size(&[gesture.chest, gesture.head, gesture.nod]),
                    0.0..=180.0,
                ),
            ];
            for arm in [&gesture.left, &gesture.right, &gesture.both]
                .into_iter()
                .flatten()
            {
                sizes.extend([
                    (
                        "wrist, bow and swing",
                        size(&[arm.wrist, arm.bow, arm.swing]),
                        0.0..=3000.0,
                    ),
                    ("bulk and flap", size(&[arm.bulk, arm.flap]), 0.0..=10.0),
                    ("elbow", arm.elbow.length(), 0.1..=10.0),
                    (
                        "fingers and palm",
                        arm.fingers.cross(arm.palm).length(),
                        0.1..=10.0,
                    ),
                    ("grip", arm.grip, -1.0..=1.0),
                ]);
            }
            for (field, value, allowed) in sizes {
                check_ranges(
                    files,
                    FILE,
                    [(format!("{name}: {field}"), (value, value), allowed)],
                )?;
            }
        }
        Ok(gestures)
    }

    /// In the order of their names.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Arc<Gesture>)> {
        self.0
            .iter()
            .map(|(name, gesture)| (name.as_str(), gesture))
    }

    /// The one of that name, in any letter case.
    pub fn named(&self, name: &str) -> Option<&Arc<Gesture>> {
        self.iter()
            .find(|(known, _)| names::same(known, name))
            .map(|(_, gesture)| gesture)
    }

    /// One of those that suit an occasion: the `choice`th, modulo their number.
    pub fn suiting(&self, occasion: Occasion, choice: usize) -> Option<&Arc<Gesture>> {
        let suited = || {
            self.0
                .values()
                .filter(|gesture| gesture.when.contains(&occasion))
        };
        suited().nth(choice.checked_rem(suited().count())?)
    }
}
