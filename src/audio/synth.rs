//! The sounds themselves: decaying tones and filtered noise, a few milliseconds' work in all.

use std::f32::consts::TAU;

use kira::Frame;
use kira::sound::static_sound::{StaticSoundData, StaticSoundSettings};

use crate::random::Table;
use crate::screens::Cue;

const SAMPLE_RATE: u32 = 48_000;
/// Takes of a footstep, which are played in turn so that no two in a row are the same.
const TAKES: u32 = 7;

pub(super) struct Sounds {
    footsteps: Vec<StaticSoundData>,
    /// In the order of `Feedback as usize`.
    interface: [StaticSoundData; 4],
    hat: StaticSoundData,
    steps_played: usize,
}

impl Sounds {
    pub(super) fn new() -> Self {
        let chime = |first: f32, second: f32, peak| {
            record(0.3, peak, |time| tone(time, first, 0.03) + tone(time - 0.06, second, 0.045))
        };
        let tick = record(0.05, 0.06, |time| tone(time, 1320.0, 0.008));
        let interface =
            [tick, chime(660.0, 990.0, 0.12), chime(660.0, 495.0, 0.1), chime(220.0, 196.0, 0.16)];
        let mut cloth = noise(TAKES, 700.0, 3500.0);
        let hat = record(0.36, 0.22, |time| {
            let swish = (-((time - 0.08) / 0.04).powi(2)).exp();
            swish * cloth() + tone(time - 0.14, 170.0, 0.035) + 0.25 * tone(time - 0.15, 880.0, 0.035)
        });
        Self { footsteps: (0..TAKES).map(footstep).collect(), interface, hat, steps_played: 0 }
    }

    /// The sound for a cue. Each walker has a pitch of their own, and treads harder at speed.
    pub(super) fn of(&mut self, cue: &Cue) -> StaticSoundData {
        match *cue {
            Cue::Interface(feedback) => self.interface[feedback as usize].clone(),
            Cue::Hat => self.hat.clone(),
            Cue::Footstep { speed, walker, .. } => {
                self.steps_played += 1;
                let decibels = (2.5 * speed - 9.0).min(0.0);
                let pitch = 0.85 + 0.35 * (walker as f64 * 0.618).fract();
                self.footsteps[self.steps_played % self.footsteps.len()].volume(decibels).playback_rate(pitch)
            }
        }
    }
}

/// The heel's thud and click, then the softer scuff of the sole.
fn footstep(take: u32) -> StaticSoundData {
    let (mut click, mut scuff) = (noise(take, 300.0, 2400.0), noise(take + 100, 900.0, 4500.0));
    let (thud, roll) = (88.0 + 7.0 * take as f32, 0.05 + 0.004 * (take * 3 % TAKES) as f32);
    record(0.16, 0.16, |time| {
        0.5 * tone(time, thud, 0.018)
            + 2.0 * envelope(time, 0.011) * click()
            + 0.45 * envelope(time - roll, 0.018) * scuff()
    })
}

/// Samples a signal, scales it to a peak, and fades its end so that it cannot click.
fn record(seconds: f32, peak: f32, mut signal: impl FnMut(f32) -> f32) -> StaticSoundData {
    let times = (0..(seconds * SAMPLE_RATE as f32) as u32).map(|index| index as f32 / SAMPLE_RATE as f32);
    let samples: Vec<f32> = times.map(|time| signal(time) * ((seconds - time) / 0.01).min(1.0)).collect();
    let gain = peak / samples.iter().fold(0.0, |most: f32, sample| most.max(sample.abs()));
    let frames = samples.iter().map(|sample| Frame::from_mono(sample * gain)).collect();
    StaticSoundData {
        sample_rate: SAMPLE_RATE,
        frames,
        settings: StaticSoundSettings::default(),
        slice: None,
    }
}

/// Nothing before time 0, then a 2 ms rise and an exponential fall.
fn envelope(time: f32, decay: f32) -> f32 {
    (time / 0.002).clamp(0.0, 1.0) * (-time.max(0.0) / decay).exp()
}

fn tone(time: f32, hertz: f32, decay: f32) -> f32 {
    envelope(time, decay) * (TAU * hertz * time).sin()
}

/// Noise between two frequencies: the difference of two one-pole low-pass filters.
fn noise(seed: u32, low: f32, high: f32) -> impl FnMut() -> f32 {
    let mut table = Table::new(seed);
    let mut filters = [high, low].map(|hertz| (1.0 - (-TAU * hertz / SAMPLE_RATE as f32).exp(), 0.0));
    move || {
        let white = table.rand_float(-1.0, 1.0);
        filters.iter_mut().for_each(|(rate, level)| *level += *rate * (white - *level));
        filters[0].1 - filters[1].1
    }
}
