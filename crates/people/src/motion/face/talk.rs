//! Speaking and listening: phrases and pauses, the accents of the brows and the head, looks aside, and nods.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::easing::{Eased, Pulse};
use super::mouth;
use crate::catalog::acting::TalkFigures;
use crate::catalog::{Acting, Expression, Speech, Utterance};
use crate::maths::{Dice, smoothstep};

/// Seconds in which the mouth takes up an utterance, and lets go of one that has ended or is broken off.
const FADES: (f32, f32) = (0.03, 0.12);
const MOST_NODS: usize = 3;

/// Someone's part in a conversation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Talk {
    /// They are in none.
    #[default]
    Silent,
    /// They mouth phrase after phrase.
    Speaking,
    /// They nod now and then.
    Listening,
}

#[derive(Clone, Debug)]
struct Saying {
    utterance: Arc<Utterance>,
    age: f32,
    /// The age at which it ends, or was broken off.
    until: f32,
    /// Whether it is a phrase of conversation, which ends with the speaker's turn.
    is_chatter: bool,
}

impl Saying {
    fn new(utterance: Arc<Utterance>, is_chatter: bool) -> Self {
        Self {
            age: 0.0,
            until: utterance.seconds(),
            utterance,
            is_chatter,
        }
    }
}

/// What one stressed syllable does.
#[derive(Clone, Copy, Debug, Default)]
struct Accent {
    pulse: Pulse,
    brows: f32,
    head: Vec3,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Conversation {
    pub talk: Talk,
    saying: Option<Saying>,
    speaking: Eased<f32>,
    /// Two, since one may begin before the last has ended.
    accents: [Accent; 2],
    /// Degrees to the left and up, and the seconds that are left of it.
    aside: (Vec2, f32),
    /// A run of nods, and its depth in degrees.
    nods: (Pulse, f32),
    /// Seconds of listening until the next run.
    until_nods: f32,
}

impl Conversation {
    pub fn say(&mut self, utterance: &Arc<Utterance>) {
        self.saying = Some(Saying::new(Arc::clone(utterance), false));
    }

    pub fn advance(&mut self, acting: &Acting, speech: &Speech, dice: &mut Dice, seconds: f32) {
        let figures = &acting.talk;
        self.aside.1 -= seconds;
        for accent in &mut self.accents {
            accent.pulse.advance(seconds);
        }
        self.saying
            .take_if(|saying| saying.age > saying.until + saying.utterance.pause.max(FADES.1));
        if self.saying.is_none() && self.talk == Talk::Speaking {
            let phrase = speech.phrase(dice.below(1 << 30) as u64);
            self.saying = Some(Saying::new(Arc::new(phrase), true));
            if dice.chance(figures.aside_chance) {
                let way = Vec2::new(dice.signed().signum(), 0.6 * dice.signed()).normalize();
                self.aside = (
                    way * dice.between(figures.aside),
                    dice.between(figures.aside_seconds),
                );
            }
        }
        self.speak(figures, dice, seconds);
        let is_speaking = (self.saying.as_ref()).is_some_and(|saying| saying.age < saying.until);
        let settling = if is_speaking { FADES.1 } else { acting.release };
        self.speaking
            .toward(f32::from(is_speaking), settling, seconds);
        self.listen(figures, dice, seconds);
    }

    /// From 0 in silence to 1 in speech.
    pub fn speaking(&self) -> f32 {
        self.speaking.value
    }

    /// The visemes, with `opening` as a factor on how wide the mouth opens.
    pub fn mouth(&self, speech: &Speech, opening: f32) -> Expression {
        self.saying.as_ref().map_or(Expression::NEUTRAL, |saying| {
            let begun = smoothstep(0.0, FADES.0, saying.age);
            let ended = smoothstep(0.0, FADES.1, saying.age - saying.until);
            mouth::shape(speech, &saying.utterance, saying.age, opening) * (begun * (1.0 - ended))
        })
    }

    /// How far the brows are raised for stress, where 1 is in full.
    pub fn brows(&self) -> f32 {
        let raised = self.accents.iter();
        raised
            .map(|accent| accent.brows * accent.pulse.height())
            .sum()
    }

    /// Degrees down, to the left, and with the left side up.
    pub fn head(&self) -> Vec3 {
        let accents = self.accents.iter();
        let accents: Vec3 = accents
            .map(|accent| accent.head * accent.pulse.height())
            .sum();
        accents + Vec3::X * self.nods.1 * self.nods.0.height()
    }

    /// Degrees to the left and up by which a speaker looks away.
    pub fn aside(&self) -> Vec2 {
        self.aside.0 * f32::from(self.aside.1 > 0.0)
    }

    fn speak(&mut self, figures: &TalkFigures, dice: &mut Dice, seconds: f32) {
        let Some(saying) = &mut self.saying else {
            return;
        };
        if saying.is_chatter && self.talk != Talk::Speaking {
            saying.until = saying.until.min(saying.age);
        }
        // An accent starts early, so as to peak within its vowel.
        let lead = figures.accent_seconds.0 / 3.0;
        let step = saying.age..(saying.age + seconds).min(saying.until);
        saying.age += seconds;
        let is_stressed =
            (saying.utterance.stresses()).any(|start| step.contains(&(start - lead).max(0.0)));
        let free = self
            .accents
            .iter_mut()
            .find(|accent| accent.pulse.is_over());
        if let Some(accent) = free.filter(|_| is_stressed) {
            let mut size = || dice.between((0.5, 1.0));
            let (brows, nod) = (size(), size());
            *accent = Accent {
                pulse: Pulse::new(dice.between(figures.accent_seconds), 1),
                brows: brows * f32::from(dice.chance(figures.brow_chance)),
                head: figures.accent * Vec3::new(nod, dice.signed(), dice.signed()),
            };
        }
    }

    fn listen(&mut self, figures: &TalkFigures, dice: &mut Dice, seconds: f32) {
        let is_still = self.nods.0.advance(seconds);
        if self.talk != Talk::Listening {
            self.until_nods = figures.between_nods.0;
        } else if is_still {
            self.until_nods -= seconds;
            if self.until_nods <= 0.0 {
                let pulse = Pulse::new(figures.nod_seconds, 1 + dice.below(MOST_NODS));
                self.nods = (pulse, dice.between(figures.nod));
                self.until_nods = dice.between(figures.between_nods);
            }
        }
    }
}
