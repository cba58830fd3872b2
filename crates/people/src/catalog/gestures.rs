//! What people do with their bodies: stances and gestures, from `gestures.ron` and any file that ends in `.gestures.ron`.

mod arm;
mod library;
mod limits;

use glam::{Vec2, Vec3};
use serde::Deserialize;

use super::Side;
use super::gesture_keys::Key;

pub(crate) use arm::{ArmPose, WristOrigin};
pub use library::Gestures;

/// Seconds for which a gesture with no last key is played, where nothing else decides.
const USUAL_LENGTH: f32 = 3.0;

/// The people whom a gesture suits: the least and the most of each.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Suits {
    /// From 0 to 1, as the Ageing slider.
    pub age: (f32, f32),
    /// From 0 for a slim or average build, to 1.
    pub weight: (f32, f32),
    /// From −1, glum, to 1, jaunty.
    pub mood: (f32, f32),
}

impl Default for Suits {
    fn default() -> Self {
        Self {
            age: (0.0, 1.0),
            weight: (0.0, 1.0),
            mood: (-1.0, 1.0),
        }
    }
}

/// A pose of the whole body, and keys that move it. It is laid over the gait, and its hips and feet count only while the
/// person stays in one place.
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
    /// A name in `spare_arms.ron`: the pose of an arm that has nothing else to do.
    pub(crate) spare: Option<String>,
    #[serde(skip)]
    pub(crate) spare_arm: Option<ArmPose>,
    /// Degrees forwards, to the left, and with the left side up.
    pub(crate) chest: Vec3,
    pub(crate) head: Vec3,
    /// Degrees that each beat adds to `head`.
    pub(crate) nod: Vec3,
    /// Degrees by which the collarbones rise.
    pub(crate) shrug: f32,
    /// Millimetres to the left, up and forwards.
    pub(crate) hips: Vec3,
    /// Degrees, as for `chest`. The chest does not turn with it.
    pub(crate) pelvis: Vec3,
    /// Where the left foot and the right step to: millimetres outwards and forwards, and degrees turned out.
    pub(crate) feet: Option<[Vec3; 2]>,
    /// Degrees by which the left heel and the right are raised. Below 0 the toes are.
    pub(crate) heels: [f32; 2],
    /// The least and the most seconds between shifts of weight, each of which mirrors all but the arms.
    pub(crate) shifts: Option<(f32, f32)>,
    /// In order of time.
    pub(crate) keys: Vec<Key>,
    /// Whether the keys start again at the last, which is then the same as the first.
    pub(crate) loops: bool,
    /// The name of the emotion that the face shows meanwhile.
    pub(crate) feels: Option<String>,
    /// Where the eyes look meanwhile: a direction to the left, up and forwards.
    pub(crate) gaze: Option<Vec3>,
    /// Where the thing that is leant on should be, in millimetres to the left and forwards. The hips make up any difference.
    pub(crate) against: Option<Vec2>,
    pub(crate) suits: Suits,
    /// Items, of which one must be worn. Their wearers prefer it to other gestures.
    pub(crate) wearing: Vec<String>,
    /// The occasions on which people make it unprompted.
    pub when: Vec<Occasion>,
}

/// When a gesture is made. Where several suit an occasion, each person has their own choice among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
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
    Listening,
    Laughing,
    Waiting,
    Dancing,
    /// With the back to a post, and with the left side.
    LeaningBack,
    LeaningAside,
    HoldingHands,
    /// In a swap of hats: the body's part in the throw, in the catch, and afterwards.
    TossingHat,
    CatchingHat,
    Preening,
}

impl Gesture {
    /// The stature that gestures are written for, in millimetres.
    pub(crate) const WRITTEN_FOR: f32 = 1750.0;

    /// The seconds from its start until it should begin to blend out, if it is played once.
    pub fn length(&self) -> f32 {
        match self.keys.last() {
            Some(last) if self.loops => last.at * (USUAL_LENGTH / last.at).ceil(),
            Some(last) => last.at,
            None => USUAL_LENGTH,
        }
    }

    /// The name of the emotion that the face shows meanwhile.
    pub fn emotion(&self) -> Option<&str> {
        self.feels.as_deref()
    }

    /// Whether it is a way to stand, to sit or to lean, and not a passing movement.
    pub fn is_stance(&self) -> bool {
        self.when.iter().any(|when| {
            matches!(
                when,
                Occasion::Standing
                    | Occasion::Sitting
                    | Occasion::LeaningBack
                    | Occasion::LeaningAside
            )
        })
    }

    /// The pose that it has for an arm.
    pub(crate) fn arm(&self, side: Side) -> Option<&ArmPose> {
        [&self.left, &self.right][side as usize]
            .as_ref()
            .or(self.both.as_ref())
    }

    /// Whether it puts a hand to the head or the hat.
    pub fn is_at_head(&self) -> bool {
        let mut arms = Side::BOTH.into_iter().filter_map(|side| self.arm(side));
        arms.any(|arm| matches!(arm.from, WristOrigin::Head | WristOrigin::Brim))
    }

    /// Whether a hand goes to a point that the game must give.
    pub(crate) fn needs_target(&self) -> bool {
        let mut arms = Side::BOTH.into_iter().filter_map(|side| self.arm(side));
        arms.any(|arm| matches!(arm.from, WristOrigin::Target | WristOrigin::Grip))
    }
}
