//! Wordless voices by cascade formant synthesis: a glottal pulse train at the speaker's pitch,
//! filtered by a vowel's first three formants.

use kira::sound::static_sound::StaticSoundData;

use super::signal::{RATE, Resonator, looped, low_pass, noise, record};
use crate::street::{Dice, Remark};

/// A man's first three formants, in hertz.
type Vowel = [f32; 3];
const AH: Vowel = [730.0, 1090.0, 2440.0];
const EH: Vowel = [530.0, 1840.0, 2480.0];
const EE: Vowel = [300.0, 2200.0, 2950.0];
const OH: Vowel = [500.0, 860.0, 2410.0];
const OO: Vowel = [320.0, 870.0, 2240.0];
const HUM: Vowel = [250.0, 1200.0, 2200.0];

/// A duration in seconds, a vowel, a multiple of the speaker's pitch, and the amplitudes of voicing
/// and of breath noise.
type Segment = (f32, Vowel, f32, f32, f32);

pub(super) fn say(remark: Remark, hertz: f32) -> StaticSoundData {
    let segments: &[Segment] = match remark {
        Remark::Hello => &[
            (0.06, EH, 1.0, 0.0, 1.0),
            (0.1, EH, 1.05, 1.0, 0.1),
            (0.06, HUM, 1.15, 0.7, 0.0),
            (0.15, OH, 1.35, 1.0, 0.05),
            (0.14, OO, 1.0, 0.8, 0.05),
        ],
        Remark::Thanks => &[
            (0.04, EE, 1.2, 0.0, 1.2),
            (0.14, AH, 1.3, 1.0, 0.1),
            (0.06, HUM, 1.15, 0.4, 0.0),
            (0.05, EE, 1.0, 0.7, 0.1),
            (0.13, OO, 0.92, 0.8, 0.05),
        ],
        Remark::Gasp => &[
            (0.03, OH, 1.3, 0.6, 0.4),
            (0.12, OH, 1.75, 1.0, 0.3),
            (0.08, OO, 1.4, 0.4, 0.4),
        ],
        Remark::Grumble => &[
            (0.14, HUM, 0.95, 1.0, 0.05),
            (0.05, HUM, 0.9, 0.1, 0.5),
            (0.2, HUM, 0.78, 1.0, 0.05),
        ],
        Remark::Hooray => &[
            (0.05, OO, 1.1, 0.0, 1.0),
            (0.11, OO, 1.25, 0.9, 0.1),
            (0.24, EH, 1.8, 1.0, 0.1),
            (0.18, EE, 1.45, 0.8, 0.1),
        ],
    };
    let mut samples = speak(segments, hertz).into_iter();
    record(samples.len() as f32 / RATE, 0.2, |_| {
        samples.next().unwrap_or_default()
    })
}

/// A dozen people who all talk at once, a little way off.
pub(super) fn murmur() -> StaticSoundData {
    const SECONDS: f32 = 9.0;
    let mut channels = [(); 2].map(|()| vec![0.0; (SECONDS * RATE) as usize]);
    for speaker in 0..12 {
        let mut dice = Dice::new(0, speaker);
        let hertz = dice.between((100.0, 230.0));
        let right = dice.between((0.15, 0.85));
        let syllable = |_| {
            let vowel = [AH, EH, EE, OH, OO][dice.below(5)];
            let is_breath = dice.chance(0.12);
            let gap = (
                if is_breath { 0.45 } else { 0.05 },
                HUM,
                1.0,
                0.0,
                if is_breath { 0.0 } else { 0.5 },
            );
            [
                (
                    dice.between((0.08, 0.2)),
                    vowel,
                    dice.between((0.88, 1.2)),
                    dice.between((0.4, 1.0)),
                    0.1,
                ),
                gap,
            ]
        };
        let segments: Vec<Segment> = (0..44).flat_map(syllable).collect();
        let mut far = low_pass(900.0);
        let talk: Vec<f32> = speak(&segments, hertz).into_iter().map(&mut far).collect();
        for (channel, gain) in channels.iter_mut().zip([1.0 - right, right]) {
            channel
                .iter_mut()
                .zip(talk.iter().cycle())
                .for_each(|(sum, sample)| *sum += gain * sample);
        }
    }
    // Echoes from the house fronts blur the syllables.
    for (channel, delays) in channels.iter_mut().zip([[1013, 1601], [1187, 1847]]) {
        for delay in delays {
            (delay..channel.len()).for_each(|index| channel[index] += 0.5 * channel[index - delay]);
        }
    }
    looped(channels, 0.11)
}

/// Synthesises the segments in turn, easing pitch, formants and loudness from each to the next and
/// then to silence.
fn speak(segments: &[Segment], hertz: f32) -> Vec<f32> {
    /// Samples between retunings.
    const BLOCK: usize = 48;
    // A higher voice has a shorter vocal tract, which raises its formants.
    let throat = (hertz / 115.0).powf(0.27);
    let Some(&(_, mut formants, mut pitch, ..)) = segments.first() else {
        return Vec::new();
    };
    let silence = segments
        .last()
        .map(|&(_, vowel, pitch, ..)| (0.09, vowel, 0.95 * pitch, 0.0, 0.0));
    let mut loudness = [0.0; 2];
    let mut phase = 0.0;
    let mut samples = Vec::new();
    let mut resonators = [Resonator::default(); 3];
    let mut breath = noise(7, 300.0, 3000.0);
    for &(seconds, vowel, wanted_pitch, voiced, breathed) in segments.iter().chain(&silence) {
        for _ in 0..(seconds * RATE) as usize / BLOCK {
            pitch += 0.04 * (wanted_pitch - pitch);
            loudness = [
                loudness[0] + 0.12 * (voiced - loudness[0]),
                loudness[1] + 0.12 * (breathed - loudness[1]),
            ];
            for (index, resonator) in resonators.iter_mut().enumerate() {
                formants[index] += 0.07 * (vowel[index] - formants[index]);
                resonator.tune(formants[index] * throat, 110.0 + 40.0 * index as f32);
            }
            samples.extend((0..BLOCK).map(|_| {
                phase = (phase + hertz * pitch / RATE) % 1.0;
                // The derivative of the glottal flow: the vocal folds open slowly and close
                // abruptly.
                let open: f32 = phase / 0.65;
                let buzz = if open < 1.0 {
                    2.0 * open - 3.0 * open * open
                } else {
                    0.0
                };
                resonators.iter_mut().fold(
                    loudness[0] * buzz + 0.35 * loudness[1] * breath(),
                    |input, resonator| resonator.ring(input),
                )
            }));
        }
    }
    samples
}
