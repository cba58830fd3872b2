//! Places and mixes the sounds, on any of kira's backends.
//!
//! The listener stands where the camera looks and faces the way it does. Strangers' footsteps and voices
//! share small pools of emitters, nearest first, so that any crowd costs the same and none can clip the mix.

use std::time::Duration;

use flaneur_people::catalog::Speech;
use glam::{Mat4, Quat, Vec3};
use kira::backend::Backend;
use kira::listener::ListenerHandle;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::track::{SpatialTrackBuilder, SpatialTrackHandle, TrackBuilder, TrackHandle};
use kira::{AudioManager, Decibels, Tween};

use super::effects::Effects;
use super::{ambience, voice};
use crate::content::Manners;
use crate::scene::{Camera, Cue, Soundscape};

/// How many footsteps and how many voices can be spatialised at once.
const EMITTERS: (usize, usize) = (12, 3);
/// Metres within which a sound is at its loudest, and beyond which it is silent.
const EARSHOT: (f32, f32) = (1.0, 24.0);

/// kira interpolates an emitter's position over one buffer, so its sound is delayed by that long.
const EMITTER_MOVE: Duration = Duration::from_millis(8);

/// A volume control, with the emitters that it controls.
struct Bus {
    track: TrackHandle,
    emitters: Vec<SpatialTrackHandle>,
}

/// A backend, and what is played on it.
pub(super) struct Mixer<B: Backend> {
    #[cfg_attr(web, expect(dead_code, reason = "dropping it would end the sound"))]
    pub manager: AudioManager<B>,
    listener: ListenerHandle,
    effects: Bus,
    voices: Bus,
    /// Its one emitter is the fountain.
    ambience: Bus,
    /// The murmur, the birds, the crickets, the wind and the water.
    loops: [StaticSoundHandle; 5],
    sounds: Effects,
    /// What the levels were last set for.
    soundscape: Option<Soundscape>,
}

impl<B: Backend> Mixer<B> {
    /// The murmur is made here, once, from `speech`.
    pub fn on(mut manager: AudioManager<B>, speech: &Speech) -> Option<Self> {
        let listener = manager
            .add_listener([0.0; 3], Quat::IDENTITY.to_array())
            .ok()?;
        let mut bus = |emitters: usize| {
            let mut track = manager.add_sub_track(TrackBuilder::new()).ok()?;
            let emitter = |_| {
                track
                    .add_spatial_sub_track(
                        &listener,
                        [0.0; 3],
                        SpatialTrackBuilder::new()
                            .distances(EARSHOT)
                            .sound_capacity(2),
                    )
                    .ok()
            };
            Some(Bus {
                emitters: (0..emitters).map(emitter).collect::<Option<_>>()?,
                track,
            })
        };
        let effects = bus(EMITTERS.0)?;
        let mut voices = bus(EMITTERS.1)?;
        let mut ambience = bus(1)?;
        let silent = |sound: StaticSoundData| sound.loop_region(..).volume(Decibels::SILENCE);
        let loops = [
            voices.track.play(silent(voice::murmur(speech))).ok()?,
            ambience.track.play(silent(ambience::birds())).ok()?,
            ambience.track.play(silent(ambience::crickets())).ok()?,
            ambience.track.play(silent(ambience::wind())).ok()?,
            ambience.emitters[0].play(silent(ambience::water())).ok()?,
        ];
        Some(Self {
            manager,
            listener,
            effects,
            voices,
            ambience,
            loops,
            sounds: Effects::new(),
            soundscape: None,
        })
    }

    /// Moves the listener, sets the levels and starts one frame's cues. A cue that finds no free
    /// emitter is dropped.
    pub fn play(
        &mut self,
        manners: &Manners,
        camera: &Camera,
        soundscape: Soundscape,
        cues: &[Cue],
    ) {
        let facing =
            Quat::from_mat4(&Mat4::look_at_rh(camera.eye, camera.target, Vec3::Y)).inverse();
        self.listener
            .set_position(camera.target.to_array(), Tween::default());
        self.listener
            .set_orientation(facing.to_array(), Tween::default());
        if self.soundscape.replace(soundscape) != Some(soundscape) {
            self.set_levels(soundscape);
        }

        let place = |cue: &Cue| {
            if let Cue::Footstep { place, .. } | Cue::Voice { place, .. } = *cue {
                place
            } else {
                None
            }
        };
        let distance = |cue: &Cue| place(cue).map_or(0.0, |place| place.distance(camera.target));
        let mut heard: Vec<&Cue> = cues
            .iter()
            .filter(|cue| distance(cue) < EARSHOT.1)
            .collect();
        heard.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        // The steps of a slow frame all sound at once, and equal sounds would pile up.
        heard.dedup();
        for cue in heard {
            let bus = if matches!(cue, Cue::Voice { .. }) {
                &mut self.voices
            } else {
                &mut self.effects
            };
            let idle = bus
                .emitters
                .iter()
                .filter(|emitter| emitter.num_sounds() == 0)
                .count();
            // The farther a sound, the more emitters it must leave free for nearer ones.
            let is_spare = idle > (bus.emitters.len() as f32 * distance(cue) / EARSHOT.1) as usize;
            match (
                place(cue),
                bus.emitters
                    .iter_mut()
                    .find(|emitter| emitter.num_sounds() == 0),
            ) {
                (None, _) => drop(
                    self.sounds
                        .of(cue, manners)
                        .map(|sound| bus.track.play(sound)),
                ),
                (Some(place), Some(emitter)) if is_spare => {
                    emitter.set_position(
                        place.to_array(),
                        Tween {
                            duration: Duration::ZERO,
                            ..Tween::default()
                        },
                    );
                    drop(
                        self.sounds
                            .of(cue, manners)
                            .map(|sound| emitter.play(sound.start_time(EMITTER_MOVE))),
                    );
                }
                _ => {}
            }
        }
    }

    fn set_levels(
        &mut self,
        Soundscape {
            hour,
            crowd,
            fountain,
            volumes,
        }: Soundscape,
    ) {
        // Squaring a slider's position makes its perceived loudness roughly linear.
        for (bus, fraction) in [
            (&mut self.effects, volumes.effects),
            (&mut self.voices, volumes.voices),
            (&mut self.ambience, volumes.ambience),
        ] {
            bus.track.set_volume(
                decibels((volumes.master * fraction).powi(2)),
                Tween::default(),
            );
        }
        let (birds, crickets) = hour.map_or((0.0, 0.0), ambience::wildlife);
        let murmur = (crowd as f32 / 80.0).min(1.0).sqrt();
        let levels = [
            murmur,
            birds,
            crickets,
            f32::from(hour.is_some()),
            f32::from(fountain.is_some()),
        ];
        for (sound, level) in self.loops.iter_mut().zip(levels) {
            sound.set_volume(
                decibels(level),
                Tween {
                    duration: Duration::from_millis(400),
                    ..Tween::default()
                },
            );
        }
        self.ambience.emitters[0]
            .set_position(fountain.unwrap_or_default().to_array(), Tween::default());
    }
}

fn decibels(amplitude: f32) -> Decibels {
    Decibels((20.0 * amplitude.log10()).max(Decibels::SILENCE.0))
}
