//! Wordless voices by cascade formant synthesis: a glottal pulse train at the speaker's pitch,
//! filtered by the first three formants of each sound in `speech.ron`.

use flaneur_people::catalog::{Speech, Utterance};
use kira::sound::static_sound::StaticSoundData;

use super::signal::{RATE, Resonator, looped, low_pass, noise, record};
use crate::street::Dice;

/// The formants of a relaxed throat, in hertz, for a sound that has none and no next sound to take them from.
const RELAXED: [f32; 3] = [500.0, 1500.0, 2500.0];
/// The seconds of silence in which a voice dies away.
const TAIL: f32 = 0.09;

pub(super) fn say(utterance: &Utterance, hertz: f32) -> StaticSoundData {
    let mut samples = speak(utterance, hertz).into_iter();
    record(samples.len() as f32 / RATE, 0.2, |_| {
        samples.next().unwrap_or_default()
    })
}

/// A dozen people who all talk at once, a little way off.
pub(super) fn murmur(speech: &Speech) -> StaticSoundData {
    const SECONDS: f32 = 9.0;
    let mut channels = [(); 2].map(|()| vec![0.0; (SECONDS * RATE) as usize]);
    for speaker in 0..12 {
        let mut dice = Dice::new(0, speaker);
        let hertz = dice.between((100.0, 230.0));
        let right = dice.between((0.15, 0.85));
        let mut talk = Vec::new();
        while talk.len() < channels[0].len() {
            let phrase = speech.phrase(dice.below(1 << 30) as u64);
            talk.extend(speak(&phrase, hertz));
            talk.resize(talk.len() + (phrase.pause * RATE) as usize, 0.0);
        }
        let talk: Vec<f32> = talk.into_iter().map(low_pass(900.0)).collect();
        for (channel, gain) in channels.iter_mut().zip([1.0 - right, right]) {
            channel
                .iter_mut()
                .zip(&talk)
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
fn speak(utterance: &Utterance, hertz: f32) -> Vec<f32> {
    /// Samples between retunings.
    const BLOCK: usize = 48;
    // A higher voice has a shorter vocal tract, which raises its formants.
    let throat = (hertz / 115.0).powf(0.27);
    let segments = &utterance.segments;
    let (Some(first), Some(last)) = (segments.first(), segments.last()) else {
        return Vec::new();
    };
    let formants_at = |index: usize| {
        let mut onwards = segments[index..].iter();
        onwards
            .find_map(|segment| segment.phoneme.formants)
            .unwrap_or(RELAXED)
    };
    let sounds = segments.iter().enumerate().map(|(index, segment)| {
        let amplitudes =
            [segment.phoneme.voice, segment.phoneme.breath].map(|full| full * segment.effort);
        (
            segment.seconds,
            formants_at(index),
            segment.pitch,
            amplitudes,
        )
    });
    let silence = (
        TAIL,
        formants_at(segments.len() - 1),
        0.95 * last.pitch,
        [0.0; 2],
    );
    let mut formants = formants_at(0);
    let mut pitch = first.pitch;
    let mut end = 0.0;
    let mut loudness = [0.0; 2];
    let mut phase = 0.0;
    let mut samples = Vec::new();
    let mut resonators = [Resonator::default(); 3];
    let mut breath = noise(7, 300.0, 3000.0);
    for (seconds, vowel, wanted_pitch, [voiced, breathed]) in sounds.chain([silence]) {
        // Counted from the start, so that rounding to blocks never adds up to a lag behind the mouth.
        end += seconds;
        while samples.len() + BLOCK / 2 < (end * RATE) as usize {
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
