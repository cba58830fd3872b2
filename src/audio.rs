//! Plays the screens' cues through kira, from sounds that are synthesised at start-up.
//!
//! The listener stands where the camera looks and faces the way it does. Strangers' footsteps share a
//! small pool of emitters, nearest first, so that any crowd costs the same and none can clip the mix.

mod synth;

use std::time::Duration;

use glam::{Mat4, Quat, Vec3};
use kira::backend::{Backend, DefaultBackend};
use kira::listener::ListenerHandle;
use kira::track::{SpatialTrackBuilder, SpatialTrackHandle};
use kira::{AudioManager, AudioManagerSettings, Tween};

use crate::screens::{Camera, Cue};
use synth::Sounds;

const EMITTERS: usize = 12;
/// Metres within which a footstep is at its loudest, and beyond which it is silent.
const EARSHOT: (f32, f32) = (1.0, 24.0);

/// The sound card, and what is played on it.
pub struct Audio<B: Backend = DefaultBackend> {
    manager: AudioManager<B>,
    listener: ListenerHandle,
    emitters: Vec<SpatialTrackHandle>,
    sounds: Sounds,
}

impl Audio {
    /// `None`, without a word, where there is no sound card.
    pub fn open() -> Option<Self> {
        // ALSA would otherwise print a screenful about each device that it lacks.
        #[cfg(target_os = "linux")]
        alsa::Output::local_error_handler().ok();
        Self::on(AudioManager::new(AudioManagerSettings::default()).ok()?)
    }
}

impl<B: Backend> Audio<B> {
    fn on(mut manager: AudioManager<B>) -> Option<Self> {
        let listener = manager.add_listener([0.0; 3], Quat::IDENTITY.to_array()).ok()?;
        let emitter = |_| {
            let track = SpatialTrackBuilder::new().distances(EARSHOT).sound_capacity(2);
            manager.add_spatial_sub_track(&listener, [0.0; 3], track).ok()
        };
        let emitters = (0..EMITTERS).map(emitter).collect::<Option<_>>()?;
        Some(Self { manager, listener, emitters, sounds: Sounds::new() })
    }

    /// Moves the listener and starts one frame's cues. A cue for which there is no voice is dropped.
    pub fn play(&mut self, camera: &Camera, cues: &[Cue]) {
        let facing = Quat::from_mat4(&Mat4::look_at_rh(camera.eye, camera.target, Vec3::Y)).inverse();
        self.listener.set_position(camera.target.to_array(), Tween::default());
        self.listener.set_orientation(facing.to_array(), Tween::default());

        let mut placed = Vec::new();
        for (index, cue) in cues.iter().enumerate() {
            if let Cue::Footstep { place: Some(place), .. } = *cue {
                placed.push((place.distance(camera.target), place, cue));
            } else if !cues[..index].contains(cue) {
                // The steps of a slow frame all sound at once, and equal sounds would pile up.
                self.manager.play(self.sounds.of(cue)).ok();
            }
        }
        placed.retain(|&(distance, ..)| distance < EARSHOT.1);
        placed.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut idle: Vec<_> = self.emitters.iter_mut().filter(|emitter| emitter.num_sounds() == 0).collect();
        for (distance, place, cue) in placed {
            // The farther a step, the more voices it must leave free for nearer ones.
            if idle.len() > (EMITTERS as f32 * distance / EARSHOT.1) as usize
                && let Some(emitter) = idle.pop()
            {
                emitter
                    .set_position(place.to_array(), Tween { duration: Duration::ZERO, ..Tween::default() });
                emitter.play(self.sounds.of(cue)).ok();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::{Vec2, vec3};
    use kira::backend::Renderer;

    use super::*;
    use crate::ui::Feedback;

    /// A backend that renders into memory.
    struct Tape(Option<Renderer>);

    impl Backend for Tape {
        type Settings = ();
        type Error = ();

        fn setup((): (), _: usize) -> Result<(Self, u32), ()> {
            Ok((Self(None), 48_000))
        }

        fn start(&mut self, renderer: Renderer) -> Result<(), ()> {
            self.0 = Some(renderer);
            Ok(())
        }
    }

    /// Looking along +Z, so that +X is on the left.
    const CAMERA: Camera = Camera { eye: Vec3::NEG_Z, target: Vec3::ZERO, fov_y: 1.0, shift: Vec2::ZERO };

    /// Left and right samples from playing the same cues in each of some frames, and half a second more.
    fn hear(cues: &[Cue], frames: usize) -> Vec<Vec2> {
        let mut audio =
            Audio::on(AudioManager::<Tape>::new(AudioManagerSettings::default()).unwrap()).unwrap();
        let mut samples = vec![Vec2::ZERO; 800 * (frames + 32)];
        for (frame, buffer) in samples.chunks_mut(800).enumerate() {
            audio.play(&CAMERA, if (2..2 + frames).contains(&frame) { cues } else { &[] });
            let renderer = audio.manager.backend_mut().0.as_mut().unwrap();
            renderer.on_start_processing();
            renderer.process(bytemuck::cast_slice_mut(buffer), 2);
        }
        samples
    }

    fn peak(samples: &[Vec2]) -> Vec2 {
        samples.iter().fold(Vec2::ZERO, |peak, sample| peak.max(sample.abs()))
    }

    fn step(place: Vec3) -> Cue {
        Cue::Footstep { place: Some(place), speed: 1.4, walker: 1 }
    }

    #[test]
    fn a_footstep_comes_from_its_side_and_fades_with_distance() {
        let loudness = |place| peak(&hear(&[step(place)], 1));
        let [left, right] = [3.0, -3.0].map(|x| loudness(Vec3::X * x));
        assert!(left.x > 2.0 * left.y && right.y > 2.0 * right.x, "{left} {right}");
        let [near, far, beyond] = [2.0, 10.0, 30.0].map(|z| loudness(Vec3::Z * z).x);
        assert!(near > 0.02 && near > 2.0 * far && far > 0.0 && beyond == 0.0, "{near} {far} {beyond}");
    }

    #[test]
    fn every_cue_is_heard_and_ends_in_silence() {
        let interface =
            [Feedback::Tick, Feedback::Accept, Feedback::Back, Feedback::Refuse].map(Cue::Interface);
        let own_step = Cue::Footstep { place: None, speed: 4.0, walker: 0 };
        for cue in interface.into_iter().chain([Cue::Hat, own_step]) {
            let samples = hear(&[cue], 1);
            assert!((0.03..0.5).contains(&peak(&samples).x), "{cue:?} {}", peak(&samples));
            assert_eq!(peak(&samples[samples.len() - 800..]), Vec2::ZERO, "{cue:?}");
        }
    }

    #[test]
    fn a_stampede_does_not_clip() {
        let runner = |walker| {
            let around = Vec2::from_angle(walker as f32) * (0.8 + 0.05 * walker as f32);
            Cue::Footstep { place: Some(vec3(around.x, 0.0, around.y)), speed: 4.0, walker }
        };
        let mut cues: Vec<Cue> = (1..500).map(runner).collect();
        cues.extend([Cue::Interface(Feedback::Tick); 15]);
        assert!((0.1..0.95).contains(&peak(&hear(&cues, 30)).max_element()));
    }
}
