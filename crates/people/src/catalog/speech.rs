//! What people say, from `speech.ron`: one list of sounds, from which both a voice and a mouth are made.

use std::collections::BTreeMap;
use std::sync::Arc;

use flaneur_format::names;
use serde::Deserialize;

use super::ranges::check_ranges;
use super::{ContentError, Expression, Expressions, Files, VISEMES};
use crate::maths::{Dice, mix};

const FILE: &str = "speech.ron";
/// The most sounds, remarks, and sounds in one remark or list.
const MOST_ENTRIES: usize = 256;
/// The effort from which a sound is stressed.
const STRESSED: f32 = 1.0;

/// The least and the most.
type Span = (f32, f32);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenSound {
    viseme: String,
    #[serde(default)]
    formants: Option<[f32; 3]>,
    #[serde(default)]
    voice: f32,
    #[serde(default)]
    breath: f32,
    #[serde(default)]
    firmness: Option<f32>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Chatter {
    consonants: Vec<String>,
    vowels: Vec<String>,
    syllables: (u8, u8),
    consonant_seconds: Span,
    vowel_seconds: Span,
    pause: Span,
    pitch: Span,
    effort: Span,
    stress_every: (u8, u8),
    stress_length: f32,
    stress_pitch: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    sounds: BTreeMap<String, WrittenSound>,
    anticipation: f32,
    carry: f32,
    remarks: BTreeMap<String, Vec<(String, f32, f32, f32)>>,
    chatter: Chatter,
}

/// One sound of speech, as it is heard and as it is seen.
#[derive(Debug)]
#[non_exhaustive]
pub struct Phoneme {
    /// A man's first three formants, in hertz. With none, it takes those of the next sound, as an h does.
    pub formants: Option<[f32; 3]>,
    /// The amplitude of the vocal folds' buzz, where a vowel's is about 1.
    pub voice: f32,
    /// The amplitude of the noise of breath.
    pub breath: f32,
    pub(crate) viseme: Expression,
    /// How strongly the viseme prevails over its neighbours'. A vowel's is 1.
    pub(crate) firmness: f32,
}

/// A phoneme, as it is said once.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Segment {
    /// Which sound it is.
    pub phoneme: Arc<Phoneme>,
    /// How long it lasts.
    pub seconds: f32,
    /// A multiple of the speaker's usual pitch.
    pub pitch: f32,
    /// Multiplies its loudness, and how wide the mouth opens. It is 1 or more in a stressed syllable.
    pub effort: f32,
}

/// A remark or a phrase.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Utterance {
    /// Its sounds, one straight after another.
    pub segments: Vec<Segment>,
    /// Seconds of silence before the same speaker goes on.
    pub pause: f32,
}

impl Utterance {
    /// Its length, without the pause.
    pub fn seconds(&self) -> f32 {
        self.segments.iter().map(|segment| segment.seconds).sum()
    }

    /// Each segment, with the seconds at which it starts.
    pub(crate) fn timed(&self) -> impl Iterator<Item = (f32, &Segment)> {
        self.segments.iter().scan(0.0, |end, segment| {
            Some((std::mem::replace(end, *end + segment.seconds), segment))
        })
    }

    /// The seconds at which each stress starts.
    pub(crate) fn stresses(&self) -> impl Iterator<Item = f32> {
        let mut was_stressed = false;
        self.timed().filter_map(move |(start, segment)| {
            let is_stressed = segment.effort >= STRESSED;
            (!std::mem::replace(&mut was_stressed, is_stressed) && is_stressed).then_some(start)
        })
    }
}

/// Every remark, and what conversation is made of.
#[derive(Debug)]
pub struct Speech {
    /// Seconds before a sound at which the mouth starts toward it, and after it by which the mouth has left it.
    pub(crate) anticipation: f32,
    pub(crate) carry: f32,
    remarks: BTreeMap<String, Arc<Utterance>>,
    /// Neither is empty.
    consonants: Vec<Arc<Phoneme>>,
    vowels: Vec<Arc<Phoneme>>,
    chatter: Chatter,
}

impl Speech {
    pub(super) fn load(files: &Files, expressions: &Expressions) -> Result<Self, ContentError> {
        let written: Written = files.ron(FILE)?;
        written.check(files)?;
        let mut phonemes = BTreeMap::new();
        for (name, sound) in &written.sounds {
            let viseme = expressions.named(&sound.viseme).ok_or_else(|| {
                let cause = names::unknown("viseme", &sound.viseme, VISEMES);
                files.error(FILE, format!("sound {name:?}"), cause)
            })?;
            let phoneme = Phoneme {
                formants: sound.formants,
                voice: sound.voice,
                breath: sound.breath,
                viseme,
                firmness: sound.firmness.unwrap_or(1.0),
            };
            phonemes.insert(names::key(name), Arc::new(phoneme));
        }
        let phoneme = |place: &str, name: &str| {
            phonemes.get(&names::key(name)).cloned().ok_or_else(|| {
                let known = phonemes.keys().map(String::as_str);
                files.error(FILE, place, names::unknown("sound", name, known))
            })
        };
        let list = |place: &str, names: &[String]| -> Result<Vec<_>, ContentError> {
            names.iter().map(|name| phoneme(place, name)).collect()
        };
        let mut remarks = BTreeMap::new();
        for (name, sounds) in &written.remarks {
            let mut segments = Vec::new();
            for &(ref sound, seconds, pitch, effort) in sounds {
                segments.push(Segment {
                    phoneme: phoneme(&format!("remark {name:?}"), sound)?,
                    seconds,
                    pitch,
                    effort,
                });
            }
            let pause = written.chatter.pause.1;
            remarks.insert(names::key(name), Arc::new(Utterance { segments, pause }));
        }
        Ok(Self {
            anticipation: written.anticipation,
            carry: written.carry,
            remarks,
            consonants: list("chatter.consonants", &written.chatter.consonants)?,
            vowels: list("chatter.vowels", &written.chatter.vowels)?,
            chatter: written.chatter,
        })
    }

    /// The remark of that name, in any letter case.
    pub fn remark(&self, name: &str) -> Option<&Arc<Utterance>> {
        self.remarks.get(&names::key(name))
    }

    /// A phrase of wordless conversation, which is the same for the same `seed`.
    pub fn phrase(&self, seed: u64) -> Utterance {
        let chatter = &self.chatter;
        let dice = &mut Dice::new(seed, 0);
        let count = |dice: &mut Dice, (least, most): (u8, u8)| {
            usize::from(least) + dice.below(usize::from(most - least) + 1)
        };
        let syllables = count(dice, chatter.syllables);
        let mut next_stress = dice.below(chatter.stress_every.0.into());
        let mut segments = Vec::with_capacity(2 * syllables);
        for syllable in 0..syllables {
            let through = syllable as f32 / syllables as f32;
            let pitch = mix(chatter.pitch.1, chatter.pitch.0, through);
            let effort = dice.between(chatter.effort);
            let mut draw = |choices: &[Arc<Phoneme>], seconds| Segment {
                phoneme: Arc::clone(&choices[dice.below(choices.len())]),
                seconds: dice.between(seconds),
                pitch,
                effort,
            };
            let consonant = draw(&self.consonants, chatter.consonant_seconds);
            let mut vowel = draw(&self.vowels, chatter.vowel_seconds);
            if syllable == next_stress {
                next_stress += count(dice, chatter.stress_every);
                vowel.seconds *= chatter.stress_length;
                vowel.pitch *= chatter.stress_pitch;
                vowel.effort = STRESSED;
            }
            segments.extend([consonant, vowel]);
        }
        let pause = dice.between(chatter.pause);
        Utterance { segments, pause }
    }
}

impl Written {
    fn check(&self, files: &Files) -> Result<(), ContentError> {
        let chatter = &self.chatter;
        let one = |value: f32| (value, value);
        let whole = |(least, most): (u8, u8)| (f32::from(least), f32::from(most));
        let count = |field, count: usize| (field, one(count as f32), 1.0..=MOST_ENTRIES as f32);
        let seconds = |field, span| (field, span, 0.01..=1.0);
        let pitch = |field, span| (field, span, 0.25..=4.0);
        let ranges = [
            count("the number of sounds", self.sounds.len()),
            count("the number of remarks", self.remarks.len()),
            count("the number of consonants", chatter.consonants.len()),
            count("the number of vowels", chatter.vowels.len()),
            seconds("anticipation", one(self.anticipation)),
            seconds("carry", one(self.carry)),
            ("chatter.syllables", whole(chatter.syllables), 1.0..=32.0),
            seconds("chatter.consonant_seconds", chatter.consonant_seconds),
            seconds("chatter.vowel_seconds", chatter.vowel_seconds),
            ("chatter.pause", chatter.pause, 0.0..=10.0),
            pitch("chatter.pitch", chatter.pitch),
            ("chatter.effort", chatter.effort, 0.0..=2.0),
            (
                "chatter.stress_every",
                whole(chatter.stress_every),
                1.0..=32.0,
            ),
            (
                "chatter.stress_length",
                one(chatter.stress_length),
                0.5..=3.0,
            ),
            pitch("chatter.stress_pitch", one(chatter.stress_pitch)),
        ];
        check_ranges(files, FILE, ranges)?;
        for (name, sound) in &self.sounds {
            let formants = sound.formants.into_iter().flatten();
            let formants = formants.map(|hertz| ("formants", one(hertz), 100.0..=5000.0));
            let ranges = formants.chain([
                ("voice", one(sound.voice), 0.0..=2.0),
                ("breath", one(sound.breath), 0.0..=2.0),
                ("firmness", one(sound.firmness.unwrap_or(1.0)), 0.01..=100.0),
            ]);
            let placed =
                |(field, span, allowed)| (format!("sound {name:?}: {field}"), span, allowed);
            check_ranges(files, FILE, ranges.map(placed))?;
        }
        for (name, sounds) in &self.remarks {
            let each = sounds.iter().flat_map(|&(_, length, tone, effort)| {
                [
                    seconds("a length", one(length)),
                    pitch("a pitch", one(tone)),
                    ("an effort", one(effort), 0.0..=2.0),
                ]
            });
            let ranges = each.chain([count("the number of sounds", sounds.len())]);
            let placed =
                |(field, span, allowed)| (format!("remark {name:?}: {field}"), span, allowed);
            check_ranges(files, FILE, ranges.map(placed))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn load(from: &str, to: &str) -> Result<Speech, ContentError> {
        let mut files = Files::built_in().unwrap();
        let edited = files.text(FILE).unwrap().replace(from, to);
        files.add(FILE, "mod/speech.ron".into(), edited.into());
        Speech::load(&files, &Expressions::load(&files).unwrap())
    }

    #[test]
    fn a_fault_names_the_file_the_place_and_the_cause() {
        for (from, to, expected) in [
            ("viseme_RR", "viseme_R", r#"sound "r": unknown viseme"#),
            (
                r#"("l", 0.06"#,
                r#"("q", 0.06"#,
                r#""hello": unknown sound"#,
            ),
            (
                r#"("l", 0.06"#,
                r#"("l", 60"#,
                "a length: 60 is not between",
            ),
            ("syllables: (4, 11)", "syllables: (4, 3)", "above the most"),
            ("vowels: [", "vowels: [], //", "number of vowels: 0 is not"),
        ] {
            let error = load(from, to).unwrap_err().to_string();
            assert!(
                error.starts_with("mod/speech.ron") && error.contains(expected),
                "{error}"
            );
        }
    }

    #[test]
    fn conversation_runs_at_four_to_six_syllables_a_second_with_a_third_stressed() {
        let speech = load("", "").unwrap();
        let phrases: Vec<_> = (0..200).map(|seed| speech.phrase(seed)).collect();
        let total = |of: fn(&Utterance) -> f32| phrases.iter().map(of).sum::<f32>();
        let syllables = total(|phrase| phrase.segments.len() as f32 / 2.0);
        let stresses = total(|phrase| phrase.stresses().count() as f32);
        assert!((4.0..6.0).contains(&(syllables / total(Utterance::seconds))));
        assert!((0.28..0.42).contains(&(stresses / syllables)));
    }
}
