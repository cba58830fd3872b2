//! Synthesis primitives: decaying tones, filtered noise and resonators.

use std::f32::consts::{PI, TAU};

use kira::Frame;
use kira::sound::static_sound::{StaticSoundData, StaticSoundSettings};

use crate::street::Dice;

/// Samples a second. Nothing here has much above 8 kHz.
pub(super) const RATE: f32 = 24_000.0;

/// Evaluates `signal` at each sample's time, in seconds.
pub(super) fn sample(seconds: f32, signal: impl FnMut(f32) -> f32) -> Vec<f32> {
    (0..(seconds * RATE) as usize)
        .map(|index| index as f32 / RATE)
        .map(signal)
        .collect()
}

/// Samples a signal, scales it to a peak, and fades its end so that it cannot click.
pub(super) fn record(
    seconds: f32,
    peak: f32,
    mut signal: impl FnMut(f32) -> f32,
) -> StaticSoundData {
    let samples = sample(seconds, |time| {
        signal(time) * ((seconds - time) / 0.01).min(1.0)
    });
    stereo([&samples; 2], peak)
}

/// A seamless loop: each channel's last second is cross-faded into its first, at equal power.
pub(super) fn looped(channels: [Vec<f32>; 2], peak: f32) -> StaticSoundData {
    let [left, right] = channels.map(|mut samples| {
        let tail = samples.split_off(samples.len() - RATE as usize);
        for (index, (sample, last)) in samples.iter_mut().zip(tail).enumerate() {
            let (rising, falling) = (0.5 * PI * index as f32 / RATE).sin_cos();
            *sample = *sample * rising + last * falling;
        }
        samples
    });
    stereo([&left, &right], peak)
}

fn stereo([left, right]: [&[f32]; 2], peak: f32) -> StaticSoundData {
    let gain = peak
        / left
            .iter()
            .chain(right)
            .fold(1e-9, |most: f32, sample| most.max(sample.abs()));
    let frames = left
        .iter()
        .zip(right)
        .map(|(left, right)| Frame::new(left * gain, right * gain))
        .collect();
    StaticSoundData {
        sample_rate: RATE as u32,
        frames,
        settings: StaticSoundSettings::default(),
        slice: None,
    }
}

/// Nothing before time 0, then a 2 ms rise and an exponential fall.
pub(super) fn envelope(time: f32, decay: f32) -> f32 {
    (time / 0.002).clamp(0.0, 1.0) * (-time.max(0.0) / decay).exp()
}

pub(super) fn tone(time: f32, hertz: f32, decay: f32) -> f32 {
    envelope(time, decay) * (TAU * hertz * time).sin()
}

/// A one-pole low-pass filter.
pub(super) fn low_pass(hertz: f32) -> impl FnMut(f32) -> f32 {
    let rate = 1.0 - (-TAU * hertz / RATE).exp();
    let mut level = 0.0;
    move |input| {
        level += rate * (input - level);
        level
    }
}

/// Noise between two frequencies.
pub(super) fn noise(seed: u64, low: f32, high: f32) -> impl FnMut() -> f32 {
    let mut dice = Dice::new(seed, 0);
    let mut below_high = low_pass(high);
    let mut below_low = low_pass(low);
    move || {
        let white = dice.signed();
        below_high(white) - below_low(white)
    }
}

/// A two-pole resonator with unit gain at 0 Hz. It can be retuned while it runs.
#[derive(Clone, Copy, Default)]
pub(super) struct Resonator {
    gains: [f32; 2],
    last: [f32; 2],
}

impl Resonator {
    pub fn tune(&mut self, hertz: f32, bandwidth: f32) {
        let radius = (-PI * bandwidth / RATE).exp();
        self.gains = [2.0 * radius * (TAU * hertz / RATE).cos(), -radius * radius];
    }

    pub fn ring(&mut self, input: f32) -> f32 {
        let [one, two] = self.gains;
        self.last = [
            (1.0 - one - two) * input + one * self.last[0] + two * self.last[1],
            self.last[0],
        ];
        self.last[0]
    }
}
