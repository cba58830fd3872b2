//! The mix, rendered into memory.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use flaneur_people::catalog::FaceShape;
use flaneur_people::motion::Face;
use glam::{Affine3A, Vec2, Vec3, vec3};
use kira::backend::{Backend, Renderer};
use kira::{AudioManager, AudioManagerSettings};

use super::mixer::Mixer;
use crate::content::{GameCatalog, Remark, Sole};
use crate::scene::{Camera, Cue, Soundscape, Volumes};
use crate::ui::Feedback;

const RATE: f32 = 48_000.0;
const FRAME: usize = 800;
/// Looking along +Z, so that +X is on the left.
const CAMERA: Camera = Camera {
    eye: Vec3::NEG_Z,
    target: Vec3::ZERO,
    fov_y: 1.0,
    shift: Vec2::ZERO,
};

static CATALOG: LazyLock<GameCatalog> = LazyLock::new(|| GameCatalog::built_in().unwrap());

struct MemoryBackend(Option<Renderer>);

impl Backend for MemoryBackend {
    type Settings = ();
    type Error = ();

    fn setup((): (), _: usize) -> Result<(Self, u32), ()> {
        Ok((Self(None), RATE as u32))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), ()> {
        self.0 = Some(renderer);
        Ok(())
    }
}

fn memory_mixer() -> Mixer<MemoryBackend> {
    Mixer::on(
        AudioManager::<MemoryBackend>::new(AudioManagerSettings::default()).unwrap(),
        &CATALOG.speech,
    )
    .unwrap()
}

/// Left and right samples from playing the same cues in each of some frames, and a second more.
fn mix(
    audio: &mut Mixer<MemoryBackend>,
    soundscape: Soundscape,
    cues: &[Cue],
    frames: usize,
) -> Vec<Vec2> {
    const SETTLING: usize = 30;
    let mut samples = vec![Vec2::ZERO; FRAME * (SETTLING + frames + 62)];
    for (frame, buffer) in samples.chunks_mut(FRAME).enumerate() {
        audio.play(
            &CATALOG.manners,
            &CAMERA,
            soundscape,
            if (SETTLING..SETTLING + frames).contains(&frame) {
                cues
            } else {
                &[]
            },
        );
        let renderer = audio.manager.backend_mut().0.as_mut().unwrap();
        renderer.on_start_processing();
        renderer.process(bytemuck::cast_slice_mut(buffer), 2);
    }
    samples.split_off(FRAME * SETTLING)
}

fn hear(audio: &mut Mixer<MemoryBackend>, cue: Cue) -> Vec<Vec2> {
    mix(audio, Soundscape::default(), &[cue], 1)
}

fn peak(samples: &[Vec2]) -> Vec2 {
    samples
        .iter()
        .fold(Vec2::ZERO, |peak, sample| peak.max(sample.abs()))
}

/// The amplitude of one frequency in the left channel.
fn amplitude(samples: &[Vec2], hertz: f32) -> f32 {
    let terms = samples.iter().enumerate().map(|(index, sample)| {
        sample.x * Vec2::from_angle(TAU * (hertz * index as f32 / RATE).fract())
    });
    2.0 * terms.sum::<Vec2>().length() / samples.len() as f32
}

fn step(place: Option<Vec3>, sole: Sole) -> Cue {
    Cue::Footstep {
        place,
        speed: 1.4,
        walker: 1,
        sole,
    }
}

#[test]
fn a_footstep_comes_from_its_side_and_fades_with_distance() {
    let mut audio = memory_mixer();
    let mut loudness = |place| peak(&hear(&mut audio, step(Some(place), Sole::Hard)));
    let [left, right] = [3.0, -3.0].map(|x| loudness(Vec3::X * x));
    assert!(
        left.x > 2.0 * left.y && right.y > 2.0 * right.x,
        "{left} {right}"
    );
    let [near, far, beyond] = [2.0, 10.0, 30.0].map(|z| loudness(Vec3::Z * z).x);
    assert!(
        near > 0.02 && near > 2.0 * far && far > 0.0 && beyond == 0.0,
        "{near} {far} {beyond}"
    );
}

#[test]
fn every_cue_is_heard_and_ends_in_silence() {
    let interface = [
        Feedback::Tick,
        Feedback::Accept,
        Feedback::Back,
        Feedback::Refuse,
    ]
    .map(Cue::Interface);
    let voices = Remark::ALL.map(|remark| Cue::Voice {
        place: None,
        hertz: 150.0,
        remark,
    });
    let others = [
        Cue::Hat,
        Cue::Shutter,
        Cue::Fanfare { won: true },
        Cue::Fanfare { won: false },
    ];
    let mut audio = memory_mixer();
    for cue in interface
        .into_iter()
        .chain(voices)
        .chain(others)
        .chain(Sole::ALL.map(|sole| step(None, sole)))
    {
        let samples = hear(&mut audio, cue);
        assert!(
            (0.03..0.3).contains(&peak(&samples).x),
            "{cue:?} {}",
            peak(&samples)
        );
        assert_eq!(
            peak(&samples[samples.len() - FRAME..]),
            Vec2::ZERO,
            "{cue:?}"
        );
    }
}

#[test]
fn leather_clicks_higher_than_a_boot_thuds() {
    let mut audio = memory_mixer();
    let [leather, boot] = [Sole::Hard, Sole::Heavy].map(|sole| {
        let samples = hear(&mut audio, step(None, sole));
        let change: f32 = samples
            .windows(2)
            .map(|pair| (pair[1].x - pair[0].x).powi(2))
            .sum();
        (change
            / samples
                .iter()
                .map(|sample| sample.x * sample.x)
                .sum::<f32>())
        .sqrt()
    });
    assert!(leather > 2.0 * boot, "{leather} {boot}");
}

#[test]
fn a_greeting_is_at_its_speaker_s_pitch() {
    let mut audio = memory_mixer();
    for hertz in [110.0, 210.0] {
        // Its first vowel, which starts a little above the usual pitch.
        let vowel = &hear(
            &mut audio,
            Cue::Voice {
                place: None,
                hertz,
                remark: Remark::Hello,
            },
        )[4300..7200];
        let autocorrelation = |&lag: &usize| {
            vowel
                .iter()
                .zip(&vowel[lag..])
                .map(|(a, b)| a.x * b.x)
                .sum::<f32>()
        };
        let period = (160..600)
            .max_by(|a, b| autocorrelation(a).total_cmp(&autocorrelation(b)))
            .unwrap();
        assert!(
            (1.0..1.1).contains(&(RATE / period as f32 / hertz)),
            "{hertz} Hz has a period of {period}"
        );
    }
}

#[test]
fn a_remark_is_loudest_while_the_mouth_is_open() {
    let mut audio = memory_mixer();
    for remark in [Remark::Hello, Remark::Thanks, Remark::Hooray] {
        let cue = Cue::Voice {
            place: None,
            hertz: 150.0,
            remark,
        };
        let mut face = Face::new(&CATALOG, 1, 0.0);
        face.say(CATALOG.manners.utterance(remark));
        let samples = hear(&mut audio, cue);
        let loudest = peak(&samples).x;
        // In each frame, the loudness as a share of the greatest, and how far the jaw is open.
        let frames = samples.chunks(FRAME).map(|frame| {
            face.advance(Affine3A::IDENTITY, FRAME as f32 / RATE);
            (
                peak(frame).x / loudest,
                face.expression()[FaceShape::JawOpen],
            )
        });
        let frames: Vec<(f32, f32)> = frames.collect();
        let widest = frames.iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
        let end = frames.iter().rposition(|frame| frame.0 > 0.05).unwrap();
        assert!(widest.0 > 0.5, "{remark:?} {widest:?}");
        assert!(
            frames
                .iter()
                .all(|&(loudness, jaw)| loudness < 0.6 || jaw > 0.07)
        );
        assert!(frames[end + 8..].iter().all(|&(_, jaw)| jaw < 0.03));
    }
}

#[test]
fn the_soundscape_follows_the_hour_the_crowd_and_the_volumes() {
    let mut audio = memory_mixer();
    let mut listen = |soundscape| mix(&mut audio, soundscape, &[], 0);
    let at = |hour: f32, crowd: usize| Soundscape {
        hour: Some(hour),
        crowd,
        ..Soundscape::default()
    };
    let [noon, midnight] = [12.0, 0.0].map(|hour| amplitude(&listen(at(hour, 0)), 4300.0));
    assert!(midnight > 5.0 * noon, "crickets: {midnight} {noon}");
    let power = |samples: Vec<Vec2>| {
        samples
            .iter()
            .map(|sample| sample.length_squared())
            .sum::<f32>()
    };
    assert!(power(listen(at(0.0, 80))) > 3.0 * power(listen(at(0.0, 0))));
    let fountain = peak(&listen(Soundscape {
        fountain: Some(Vec3::X * 3.0),
        ..Soundscape::default()
    }));
    assert!(
        fountain.x > 2.0 * fountain.y && fountain.x > 0.02,
        "{fountain}"
    );
    let muted = Volumes {
        master: 0.0,
        ..Volumes::default()
    };
    assert_eq!(
        peak(&listen(Soundscape {
            volumes: muted,
            ..at(6.0, 80)
        })),
        Vec2::ZERO
    );
}

#[test]
fn a_shouting_stampede_by_the_fountain_does_not_clip() {
    let runner = |walker: usize| {
        let around = Vec2::from_angle(walker as f32) * (0.8 + 0.05 * walker as f32);
        let place = Some(vec3(around.x, 0.0, around.y));
        [
            Cue::Footstep {
                place,
                speed: 4.0,
                walker,
                sole: Sole::ALL[walker % 6],
            },
            Cue::Voice {
                place,
                hertz: 100.0 + walker as f32,
                remark: Remark::Gasp,
            },
        ]
    };
    let mut cues: Vec<Cue> = (1..500).flat_map(runner).collect();
    cues.extend([Cue::Interface(Feedback::Tick); 15]);
    let soundscape = Soundscape {
        hour: Some(6.0),
        crowd: 500,
        fountain: Some(Vec3::Z),
        ..Soundscape::default()
    };
    let loudest = peak(&mix(&mut memory_mixer(), soundscape, &cues, 30)).max_element();
    assert!((0.1..0.95).contains(&loudest), "{loudest}");
}
