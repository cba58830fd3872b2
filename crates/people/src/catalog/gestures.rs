//! What people do with their bodies: stances and gestures, from `gestures.ron` and any file that ends in `.gestures.ron`.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use flaneur_format::names;
use glam::{Vec2, Vec3};
use serde::Deserialize;

use super::anatomy::HandRest;
use super::gesture_keys::Key;
use super::hands::{self, HandShape};
use super::ranges::check_ranges;
use super::{Acting, ContentError, Files, Shapes, Side};

const FILE: &str = "gestures.ron";
/// The ending of the files that add to it.
const SUFFIX: &str = ".gestures.ron";
const MOST_KEYS: usize = 256;
/// Seconds for which a gesture with no last key is played, where nothing else decides.
const USUAL_LENGTH: f32 = 3.0;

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
    /// The same, but it is the middle of the closed hand that goes there, and not the wrist.
    Grip,
}

/// Where one arm goes. Vectors are (outwards, up, forwards); lengths are millimetres on someone 1.75 m tall.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ArmPose {
    pub from: WristOrigin,
    pub wrist: Vec3,
    /// How far the wrist moves for each millimetre by which the body is broader than a slim one.
    pub bulk: Vec3,
    /// The place that the hand rests on. The wrist moves out as far as the skin does there.
    pub on: Option<HandRest>,
    /// How far the wrist's path curves out half way there, to go round the body.
    pub bow: Vec3,
    /// The directions in which the elbow, the fingers and the palm point.
    pub elbow: Vec3,
    pub fingers: Vec3,
    pub palm: Vec3,
    /// −1 is a flat hand, 0 a relaxed one and 1 a loose fist.
    pub grip: f32,
    pub pointing: bool,
    /// A name in `hands.ron`, in place of those two.
    pub hand: Option<String>,
    /// What those three come to.
    #[serde(skip)]
    pub shape: HandShape,
    /// What each beat adds to `wrist` and to `fingers`.
    pub swing: Vec3,
    pub flap: Vec3,
    /// What is added to `wrist` when a free arm would be at the front of its swing.
    pub with_stride: Vec3,
}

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

    /// Whether a hand goes to a point that the game must give.
    pub(crate) fn needs_target(&self) -> bool {
        let mut arms = Side::BOTH.into_iter().filter_map(|side| self.arm(side));
        arms.any(|arm| matches!(arm.from, WristOrigin::Target | WristOrigin::Grip))
    }

    /// The fields that are checked, each with its size and the range that is allowed.
    fn sizes(&self) -> Vec<(&'static str, f32, RangeInclusive<f32>)> {
        let size = |vectors: &[Vec3]| vectors.iter().map(|vector| vector.length()).sum::<f32>();
        let pair = |[left, right]: [f32; 2]| left.abs().max(right.abs());
        let (least, most) = self.shifts.unwrap_or((2.0, 2.0));
        let mut sizes = vec![
            ("seconds", self.seconds, 0.05..=5.0),
            ("hertz", self.hertz, 0.0..=10.0),
            ("ragged", self.ragged, 0.0..=1.0),
            ("shrug", self.shrug, -45.0..=45.0),
            (
                "chest, head and nod",
                size(&[self.chest, self.head, self.nod]),
                0.0..=180.0,
            ),
            ("hips", self.hips.length(), 0.0..=600.0),
            ("gaze", self.gaze.map_or(1.0, Vec3::length), 0.1..=10.0),
            (
                "against",
                self.against.map_or(0.0, Vec2::length),
                0.0..=1000.0,
            ),
            ("pelvis", self.pelvis.length(), 0.0..=90.0),
            ("heels", pair(self.heels), 0.0..=60.0),
            ("shifts", least, 2.0..=most.min(600.0)),
            (
                "the number of keys",
                self.keys.len() as f32,
                0.0..=MOST_KEYS as f32,
            ),
        ];
        sizes.extend(
            self.feet
                .into_iter()
                .flatten()
                .map(|foot| ("feet", foot.length(), 0.0..=300.0)),
        );
        for arm in [&self.left, &self.right, &self.both].into_iter().flatten() {
            sizes.extend([
                (
                    "wrist, bow and swing",
                    size(&[arm.wrist, arm.bow, arm.swing, arm.with_stride]),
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
        let mut earliest = 0.0;
        for key in &self.keys {
            let arms = [key.left, key.right, key.both];
            sizes.extend([
                ("a key's time", key.at, earliest..=600.0),
                (
                    "a key's hips and lifts",
                    key.hips.length() + pair(key.lifts),
                    0.0..=900.0,
                ),
                (
                    "a key's angles",
                    size(&[key.pelvis, key.chest, key.head]) + key.shrug.abs() + pair(key.heels),
                    0.0..=270.0,
                ),
                (
                    "a key's wrists",
                    size(&arms.map(|arm| arm.wrist)),
                    0.0..=3000.0,
                ),
                (
                    "a key's directions",
                    arms.iter()
                        .map(|arm| size(&[arm.elbow, arm.fingers, arm.palm]))
                        .sum(),
                    0.0..=30.0,
                ),
            ]);
            earliest = key.at + 0.02;
        }
        let last = self.keys.last().filter(|_| self.loops);
        sizes.extend(last.map(|last| ("a loop's length", last.at, 0.2..=600.0)));
        sizes
    }
}

/// Every gesture, by name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Gestures {
    by_name: BTreeMap<String, Arc<Gesture>>,
    by_occasion: BTreeMap<Occasion, Vec<Arc<Gesture>>>,
}

impl Gestures {
    pub(super) fn load(files: &Files) -> Result<Self, ContentError> {
        let shapes: BTreeMap<String, HandShape> = files.ron(hands::FILE)?;
        if let Some((name, _)) = shapes.iter().find(|(_, shape)| !shape.is_possible()) {
            let cause =
                "curls are from -45 to 120, the spread from -1 to 2, and the thumb a direction";
            return Err(files.error(hands::FILE, name, cause));
        }
        let mut all = BTreeMap::new();
        let mut sources: Vec<&str> = [FILE]
            .into_iter()
            .chain(files.names_ending(SUFFIX))
            .collect();
        // A mod's gesture wins, whichever file holds the built-in one.
        sources.sort_by_key(|file| files.mod_of(files.origin(file)));
        for file in sources {
            for (name, mut gesture) in files.ron::<BTreeMap<String, Gesture>>(file)? {
                let sizes = gesture.sizes().into_iter();
                check_ranges(
                    files,
                    file,
                    sizes.map(|(field, size, allowed)| {
                        (format!("{name}: {field}"), (size, size), allowed)
                    }),
                )?;
                for arm in [&mut gesture.left, &mut gesture.right, &mut gesture.both]
                    .into_iter()
                    .flatten()
                {
                    arm.shape = match &arm.hand {
                        None => HandShape::gripping(arm.grip, arm.pointing),
                        Some(hand) => {
                            let unknown = || {
                                files.error(
                                    file,
                                    &name,
                                    names::unknown("hand", hand, shapes.keys().map(String::as_str)),
                                )
                            };
                            *shapes
                                .iter()
                                .find(|(known, _)| names::same(known, hand))
                                .ok_or_else(unknown)?
                                .1
                        }
                    };
                }
                all.retain(|known: &String, _| !names::same(known, &name));
                all.insert(name, Arc::new(gesture));
            }
        }
        let mut by_occasion = BTreeMap::<_, Vec<_>>::new();
        for gesture in all.values() {
            for &occasion in &gesture.when {
                by_occasion
                    .entry(occasion)
                    .or_default()
                    .push(Arc::clone(gesture));
            }
        }
        Ok(Self {
            by_name: all,
            by_occasion,
        })
    }

    /// A warning for each emotion that a gesture names and `acting` lacks.
    pub(super) fn unknown_emotions<'a>(
        &'a self,
        acting: &'a Acting,
    ) -> impl Iterator<Item = ContentError> + 'a {
        self.iter().filter_map(|(name, gesture)| {
            let emotion = gesture
                .feels
                .as_ref()
                .filter(|emotion| acting.emotion(emotion).is_none())?;
            Some(ContentError::new(
                format!("gesture {name:?}"),
                "feels",
                format!("acting.ron has no emotion {emotion:?}"),
            ))
        })
    }

    /// A warning for each gesture that a prop names and this lacks.
    pub(super) fn unknown_to_props(&self, shapes: &Shapes, files: &Files) -> Vec<ContentError> {
        let named = shapes.props.iter().flat_map(|(file, prop)| {
            let uses = prop.uses.iter().map(move |name| (file, "uses", name));
            uses.chain([(file, "hold", &prop.hold)])
        });
        let unknown = named.filter(|(.., name)| self.named(name).is_none());
        let known = || self.by_name.keys().map(String::as_str);
        unknown
            .map(|(file, place, name)| {
                files.error(file, place, names::unknown("gesture", name, known()))
            })
            .collect()
    }

    /// In the order of their names.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Arc<Gesture>)> {
        self.by_name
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
        self.choose(occasion, choice, |gesture| gesture.wearing.is_empty())
    }

    /// The same, among those that pass `is_possible`.
    pub(crate) fn choose(
        &self,
        occasion: Occasion,
        choice: usize,
        is_possible: impl Fn(&Gesture) -> bool,
    ) -> Option<&Arc<Gesture>> {
        let all = self.by_occasion.get(&occasion)?;
        let suited = || all.iter().filter(|gesture| is_possible(gesture));
        suited().nth(choice.checked_rem(suited().count())?)
    }
}
