//! The street's ambient loops. Their lengths differ, so the mix takes long to repeat.

use std::f32::consts::{PI, TAU};

use kira::sound::static_sound::StaticSoundData;

use super::signal::{RATE, looped, noise, sample};
use crate::street::Dice;

/// How loud the birds and the crickets are at an hour, from 0 to 1.
pub(super) fn wildlife(hour: f32) -> (f32, f32) {
    let ramp = |from: f32, to: f32| ((hour - from) / (to - from)).clamp(0.0, 1.0);
    let day = ramp(4.5, 5.5) - ramp(19.0, 20.5);
    // The dawn chorus dies down by the middle of the morning.
    (
        day * (1.0 - 0.55 * ramp(7.0, 10.0)),
        1.0 - ramp(4.0, 5.5) + ramp(19.5, 21.0),
    )
}

/// Phrases of a few quick swept whistles, each panned at random.
pub(super) fn birds() -> StaticSoundData {
    const SECONDS: f32 = 18.0;
    let mut channels = [(); 2].map(|()| vec![0.0; (SECONDS * RATE) as usize]);
    let mut dice = Dice::new(1, 0);
    for phrase in 0..13 {
        let start = 1.25 * phrase as f32 + dice.between((0.0, 0.8));
        let length = dice.between((0.05, 0.13));
        let hertz = dice.between((2600.0, 4400.0));
        let sweep = 1100.0 * dice.signed();
        let right = dice.between((0.0, 1.0));
        let gain = dice.between((0.3, 1.0));
        for note in 0..2 + dice.below(4) {
            let pitch = hertz * dice.between((0.94, 1.06));
            let whistle = sample(length, |time| {
                (PI * time / length).sin().powi(2)
                    * (TAU * time * (pitch + sweep * time / length)).sin()
            });
            let first = ((start + 1.45 * length * note as f32) * RATE) as usize;
            for (channel, fraction) in channels.iter_mut().zip([1.0 - right, right]) {
                channel[first..]
                    .iter_mut()
                    .zip(&whistle)
                    .for_each(|(sum, sample)| *sum += gain * fraction * sample);
            }
        }
    }
    looped(channels, 0.055)
}

/// One on each side, chirping in threes.
pub(super) fn crickets() -> StaticSoundData {
    let cricket = |(hertz, period): (f32, f32)| {
        sample(5.0, |time| {
            let pulses = time % period * 28.0;
            if pulses < 3.0 {
                (PI * pulses).sin().powi(2) * (TAU * (hertz * time).fract()).sin()
            } else {
                0.0
            }
        })
    };
    looped([(4300.0, 0.4), (4650.0, 4.0 / 7.0)].map(cricket), 0.018)
}

pub(super) fn wind() -> StaticSoundData {
    let gusts = |seed: u64| {
        let mut air = noise(seed, 60.0, 330.0);
        sample(8.0, |time| {
            air() * (1.0 + 0.4 * (TAU * time / 7.0 + seed as f32).sin())
        })
    };
    looped([1, 2].map(gusts), 0.03)
}

/// Band-passed noise, with its amplitude modulated by low-frequency noise.
pub(super) fn water() -> StaticSoundData {
    let mut hiss = noise(3, 700.0, 5000.0);
    let mut flutter = noise(4, 8.0, 60.0);
    let samples = sample(4.0, |_| hiss() * (1.0 + 9.0 * flutter()));
    looped([samples.clone(), samples], 0.12)
}
