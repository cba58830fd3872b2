//! Footsteps, hats, the camera and the interface.

use kira::sound::static_sound::StaticSoundData;

use super::signal::{envelope, noise, record, tone};
use super::voice;
use crate::content::{Manners, Sole};
use crate::scene::Cue;

/// Variants of each footstep, played in turn so that no two in a row are the same.
const TAKES: usize = 5;

pub(super) struct Effects {
    /// In the order of `Sole as usize`.
    footsteps: [[StaticSoundData; TAKES]; Sole::ALL.len()],
    /// In the order of `Feedback as usize`.
    interface: [StaticSoundData; 4],
    hat: StaticSoundData,
    shutter: StaticSoundData,
    /// Lost, then won.
    fanfares: [StaticSoundData; 2],
    steps_played: usize,
}

impl Effects {
    pub(super) fn new() -> Self {
        let chime = |first: f32, second: f32, peak| {
            record(0.3, peak, |time| {
                tone(time, first, 0.03) + tone(time - 0.06, second, 0.045)
            })
        };
        let tick = record(0.05, 0.06, |time| tone(time, 1320.0, 0.008));
        let mut cloth = noise(1, 700.0, 3500.0);
        let mut click = noise(2, 1500.0, 7000.0);
        let hat = record(0.36, 0.2, |time| {
            let swish = (-((time - 0.08) / 0.04).powi(2)).exp();
            swish * cloth()
                + tone(time - 0.14, 170.0, 0.035)
                + 0.25 * tone(time - 0.15, 880.0, 0.035)
        });
        let tune = |notes: [f32; 4], beat: f32| {
            let note = |time: f32, hertz: f32| {
                tone(time, hertz, 0.11) + 0.3 * tone(time, 2.0 * hertz, 0.05)
            };
            record(3.0 * beat + 0.4, 0.18, |time| {
                (0..4)
                    .map(|index| note(time - beat * index as f32, notes[index]))
                    .sum()
            })
        };
        Self {
            footsteps: Sole::ALL.map(|sole| std::array::from_fn(|take| footstep(sole, take))),
            interface: [
                tick,
                chime(660.0, 990.0, 0.12),
                chime(660.0, 495.0, 0.1),
                chime(220.0, 196.0, 0.16),
            ],
            hat,
            shutter: record(0.16, 0.2, |time| {
                click() * (envelope(time, 0.006) + 0.7 * envelope(time - 0.07, 0.01))
            }),
            fanfares: [
                tune([392.0, 370.0, 349.2, 293.7], 0.17),
                tune([523.3, 659.3, 784.0, 1046.5], 0.085),
            ],
            steps_played: 0,
        }
    }

    /// The sound for a cue, if it has one. Each walker's steps have a pitch of their own, and are harder at speed.
    pub(super) fn of(&mut self, cue: &Cue, manners: &Manners) -> Option<StaticSoundData> {
        Some(match *cue {
            Cue::Interface(feedback) => self.interface[feedback as usize].clone(),
            Cue::Hat => self.hat.clone(),
            Cue::Shutter => self.shutter.clone(),
            Cue::Fanfare { won } => self.fanfares[usize::from(won)].clone(),
            Cue::Voice { hertz, remark, .. } => voice::say(manners.utterance(remark), hertz),
            Cue::Footstep {
                speed,
                walker,
                sole,
                ..
            } => {
                self.steps_played += 1;
                let decibels = (2.5 * speed - 9.0).min(0.0);
                let pitch = 0.88 + 0.26 * (walker as f64 * 0.618).fract();
                self.footsteps[sole as usize][self.steps_played % TAKES]
                    .volume(decibels)
                    .playback_rate(pitch)
            }
            Cue::Rumble { .. } => return None,
        })
    }
}

/// The heel's thud and click, then the softer fall of the sole.
fn footstep(sole: Sole, take: usize) -> StaticSoundData {
    // The thud's frequency in hertz; the click's band in hertz and its decay in seconds; the sole's
    // relative loudness; and the peak amplitude.
    let (thud, band, decay, fall, peak) = match sole {
        Sole::Bare => (110.0, (150.0, 700.0), 0.014, 0.5, 0.07),
        Sole::Soft => (88.0, (250.0, 1500.0), 0.013, 0.45, 0.12),
        Sole::Hard => (190.0, (1200.0, 5000.0), 0.006, 0.3, 0.17),
        Sole::Heavy => (66.0, (120.0, 900.0), 0.022, 0.5, 0.17),
        Sole::Slapping => (130.0, (800.0, 3600.0), 0.008, 1.6, 0.13),
        Sole::Metal => (95.0, (1800.0, 7000.0), 0.012, 0.8, 0.17),
    };
    let mut click = noise(take as u64, band.0, band.1);
    let mut scuff = noise(take as u64 + 100, 1.5 * band.0, 1.4 * band.1);
    let detune = 1.0 + 0.05 * take as f32;
    let roll = 0.05 + 0.005 * (take * 3 % TAKES) as f32;
    record(0.2, peak, |time| {
        let plates = [1870.0, 2930.0, 4410.0].map(|hertz| {
            tone(time, hertz * detune, 0.04) + 0.6 * tone(time - roll, hertz / detune, 0.03)
        });
        let ring = if sole == Sole::Metal {
            0.25 * plates.iter().sum::<f32>()
        } else {
            0.0
        };
        0.5 * tone(time, thud * detune, 1.4 * decay)
            + 2.0 * envelope(time, decay) * click()
            + fall * envelope(time - roll, 0.018) * scuff()
            + ring
    })
}
