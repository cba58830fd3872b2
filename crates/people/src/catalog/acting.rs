//! How faces move, from `acting.ron`, which explains each figure. Times are in seconds and angles in degrees.

use std::collections::BTreeMap;
use std::sync::Arc;

use flaneur_format::names;
use glam::{Vec2, Vec3};
use serde::Deserialize;

use super::ranges::check_ranges;
use super::{ContentError, Expression, Expressions, FaceShape, Files};

const FILE: &str = "acting.ron";
/// The most emotions, beats in one emotion, and mixes in one list.
const MOST_ENTRIES: usize = 256;

/// The least and the most.
type Span = (f32, f32);
/// Weights by the name of an expression or of a face shape.
type WrittenMix = BTreeMap<String, f32>;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct GazeFigures {
    pub rests: Span,
    pub darts: Span,
    pub dart_seconds: f32,
    pub seconds_a_degree: f32,
    pub eyes_apart: f32,
    pub mouth_below: f32,
    pub mouth_chance: f32,
    pub converging: f32,
    pub idle_distance: f32,
    pub lag: f32,
    pub reach: (f32, f32, f32),
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct BlinkFigures {
    pub a_minute: Span,
    pub talking: f32,
    pub closing: f32,
    pub opening: f32,
    pub double_chance: f32,
    pub partial_chance: f32,
    pub partial: Span,
    pub turn: f32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HeadFigures {
    pub share: f32,
    pub widest: f32,
    pub seconds: f32,
    pub sway: Vec3,
    pub sway_seconds: Span,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HabitFigures {
    pub lopsided: Span,
    pub smile: Span,
    pub brows: Span,
    pub squint: Span,
    pub head: Span,
    pub speech: Span,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TalkFigures {
    brows: WrittenMix,
    pub brow_chance: f32,
    pub accent: Vec3,
    pub accent_seconds: Span,
    pub aside_chance: f32,
    pub aside: Span,
    pub aside_seconds: Span,
    pub nod: Span,
    pub nod_seconds: f32,
    pub between_nods: Span,
    pub lips_yield: f32,
    pub corners_yield: f32,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct WrittenBeat {
    seconds: f32,
    mix: WrittenMix,
    head: Vec3,
    glance: Vec2,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    gaze: GazeFigures,
    blinks: BlinkFigures,
    head: HeadFigures,
    onset: f32,
    release: f32,
    habits: HabitFigures,
    resting: Vec<WrittenMix>,
    drift_seconds: Span,
    drift: Vec<WrittenMix>,
    talk: TalkFigures,
    emotions: BTreeMap<String, Vec<WrittenBeat>>,
}

/// One stage of an emotion.
#[derive(Clone, Debug)]
pub(crate) struct Beat {
    pub seconds: f32,
    pub expression: Expression,
    /// Down, to the left, and with the left side up.
    pub head: Vec3,
    /// To the left and up, from whatever is being looked at.
    pub glance: Vec2,
}

/// A short run of expressions, each with a tilt of the head and a glance. The last is held.
#[derive(Clone, Debug)]
pub struct Emotion(Vec<Beat>);

impl Emotion {
    /// The beat that is under way `seconds` after the start.
    pub(crate) fn beat(&self, mut seconds: f32) -> Option<&Beat> {
        let is_under_way = |beat: &&Beat| {
            seconds -= beat.seconds;
            seconds < 0.0
        };
        self.0.iter().find(is_under_way).or(self.0.last())
    }
}

/// The figures by which faces move, and every emotion.
#[derive(Debug)]
pub struct Acting {
    pub(crate) gaze: GazeFigures,
    pub(crate) blinks: BlinkFigures,
    pub(crate) head: HeadFigures,
    pub(crate) onset: f32,
    pub(crate) release: f32,
    pub(crate) habits: HabitFigures,
    /// From the glummest mood to the jauntiest. Neither this nor `drift` is empty.
    pub(crate) resting: Vec<Expression>,
    pub(crate) drift_seconds: Span,
    pub(crate) drift: Vec<Expression>,
    pub(crate) talk: TalkFigures,
    /// What a stressed syllable does to the brows.
    pub(crate) stress: Expression,
    emotions: BTreeMap<String, Arc<Emotion>>,
}

impl Acting {
    pub(super) fn load(files: &Files, expressions: &Expressions) -> Result<Self, ContentError> {
        let written: Written = files.ron(FILE)?;
        written.check(files)?;
        let mix = |place: &str, mix: &WrittenMix| {
            read_mix(expressions, mix).map_err(|cause| files.error(FILE, place, cause))
        };
        let mixes = |place: &str, all: &[WrittenMix]| {
            check_count(files, place, all.len())?;
            all.iter()
                .map(|each| mix(place, each))
                .collect::<Result<Vec<_>, _>>()
        };
        check_count(files, "emotions", written.emotions.len())?;
        let mut emotions = BTreeMap::new();
        for (name, beats) in &written.emotions {
            let place = format!("emotion {name:?}");
            check_count(files, &place, beats.len())?;
            let beat = |beat: &WrittenBeat| {
                let sizes = [
                    ("seconds", beat.seconds, 0.0..=60.0),
                    ("head", beat.head.length(), 0.0..=45.0),
                    ("glance", beat.glance.length(), 0.0..=60.0),
                ];
                let ranges = sizes.map(|(field, size, allowed)| {
                    (format!("{place}: {field}"), (size, size), allowed)
                });
                check_ranges(files, FILE, ranges)?;
                Ok(Beat {
                    seconds: beat.seconds,
                    expression: mix(&place, &beat.mix)?,
                    head: beat.head,
                    glance: beat.glance,
                })
            };
            let beats = beats
                .iter()
                .map(beat)
                .collect::<Result<_, ContentError>>()?;
            emotions.insert(names::key(name), Arc::new(Emotion(beats)));
        }
        Ok(Self {
            gaze: written.gaze,
            blinks: written.blinks,
            head: written.head,
            onset: written.onset,
            release: written.release,
            habits: written.habits,
            resting: mixes("resting", &written.resting)?,
            drift_seconds: written.drift_seconds,
            drift: mixes("drift", &written.drift)?,
            stress: mix("talk.brows", &written.talk.brows)?,
            talk: written.talk,
            emotions,
        })
    }

    /// The emotion of that name, in any letter case.
    pub fn emotion(&self, name: &str) -> Option<&Arc<Emotion>> {
        self.emotions.get(&names::key(name))
    }

    /// The emotions' names, in lower case and in alphabetical order.
    pub fn emotion_names(&self) -> impl Iterator<Item = &str> {
        self.emotions.keys().map(String::as_str)
    }
}

impl Written {
    fn check(&self, files: &Files) -> Result<(), ContentError> {
        let Self {
            gaze,
            blinks,
            head,
            habits,
            talk,
            ..
        } = self;
        let one = |value: f32| (value, value);
        let share = |field, value| (field, one(value), 0.0..=1.0);
        let seconds = |field, span| (field, span, 0.01..=60.0);
        let degrees = |field, span| (field, span, 0.0..=45.0);
        let factor = |field, span| (field, span, 0.0..=2.0);
        let ranges = [
            seconds("gaze.rests", gaze.rests),
            degrees("gaze.darts", gaze.darts),
            seconds("gaze.dart_seconds", one(gaze.dart_seconds)),
            share("gaze.seconds_a_degree", gaze.seconds_a_degree),
            ("gaze.eyes_apart", one(gaze.eyes_apart), 10.0..=200.0),
            ("gaze.mouth_below", one(gaze.mouth_below), 10.0..=200.0),
            share("gaze.mouth_chance", gaze.mouth_chance),
            seconds("gaze.converging", one(gaze.converging)),
            ("gaze.idle_distance", one(gaze.idle_distance), 0.1..=100.0),
            degrees("gaze.lag", one(gaze.lag)),
            ("gaze.reach", (gaze.reach.0, gaze.reach.1), 10.0..=120.0),
            ("gaze.reach", (gaze.reach.1, gaze.reach.2), 10.0..=120.0),
            ("blinks.a_minute", blinks.a_minute, 0.1..=60.0),
            ("blinks.talking", one(blinks.talking), 0.1..=4.0),
            seconds("blinks.closing", one(blinks.closing)),
            seconds("blinks.opening", one(blinks.opening)),
            share("blinks.double_chance", blinks.double_chance),
            share("blinks.partial_chance", blinks.partial_chance),
            ("blinks.partial", blinks.partial, 0.0..=1.0),
            ("blinks.turn", one(blinks.turn), 1.0..=180.0),
            share("head.share", head.share),
            degrees("head.widest", one(head.widest)),
            seconds("head.seconds", one(head.seconds)),
            degrees("head.sway", one(head.sway.length())),
            seconds("head.sway_seconds", head.sway_seconds),
            seconds("onset", one(self.onset)),
            seconds("release", one(self.release)),
            ("habits.lopsided", habits.lopsided, 0.0..=1.0),
            factor("habits.smile", habits.smile),
            factor("habits.brows", habits.brows),
            factor("habits.squint", habits.squint),
            factor("habits.head", habits.head),
            factor("habits.speech", habits.speech),
            seconds("drift_seconds", self.drift_seconds),
            share("talk.brow_chance", talk.brow_chance),
            degrees("talk.accent", one(talk.accent.length())),
            seconds("talk.accent_seconds", talk.accent_seconds),
            share("talk.aside_chance", talk.aside_chance),
            degrees("talk.aside", talk.aside),
            seconds("talk.aside_seconds", talk.aside_seconds),
            degrees("talk.nod", talk.nod),
            seconds("talk.nod_seconds", one(talk.nod_seconds)),
            seconds("talk.between_nods", talk.between_nods),
            share("talk.lips_yield", talk.lips_yield),
            share("talk.corners_yield", talk.corners_yield),
        ];
        check_ranges(files, FILE, ranges)
    }
}

fn check_count(files: &Files, place: &str, count: usize) -> Result<(), ContentError> {
    if (1..=MOST_ENTRIES).contains(&count) {
        return Ok(());
    }
    let cause = format!("there must be from 1 to {MOST_ENTRIES} entries, not {count}");
    Err(files.error(FILE, place, cause))
}

fn read_mix(expressions: &Expressions, mix: &WrittenMix) -> Result<Expression, String> {
    let mut sum = Expression::NEUTRAL;
    for (name, &weight) in mix {
        if !(0.0..=1.0).contains(&weight) {
            return Err(format!("the weight of {name:?} must be from 0 to 1"));
        }
        if let Some(expression) = expressions.named(name) {
            sum = sum + expression * weight;
            continue;
        }
        let shapes = FaceShape::one_or_pair(name).map_err(|_| {
            let known = expressions.iter().map(|(name, _)| name);
            names::unknown(
                "expression or face shape",
                name,
                known.chain(FaceShape::ALL.map(FaceShape::name)),
            )
        })?;
        shapes.into_iter().for_each(|shape| sum[shape] += weight);
    }
    Ok(sum)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fault_names_the_file_the_place_and_the_cause() {
        for (from, to, expected) in [
            ("closing: 0.09", "closing: 0", "blinks.closing: 0 is not"),
            ("darts: (2, 8)", "darts: (8, 2)", "gaze.darts: the least, 8"),
            (r#"{"smirk": 1}"#, r#"{"smirc": 1}"#, r#"mean "smirk"?"#),
            (r#"{"smirk": 1}"#, r#"{"smirk": 3}"#, r#"emotion "smug": "#),
            (r#""curious": ["#, r#""curious": [], //"#, "from 1 to 256"),
        ] {
            let mut files = Files::built_in().unwrap();
            let edited = files.text(FILE).unwrap().replace(from, to);
            files.add(FILE, "mod/acting.ron".into(), edited.into());
            let error = Acting::load(&files, &Expressions::load(&files).unwrap()).unwrap_err();
            let error = error.to_string();
            assert!(
                error.starts_with("mod/acting.ron") && error.contains(expected),
                "{error}"
            );
        }
    }
}
