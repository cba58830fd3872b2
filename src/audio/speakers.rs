//! The mixer on the system's sound card, or on a browser's.

use std::sync::Arc;

use flaneur_people::catalog::Speech;
use kira::backend::DefaultBackend;
use kira::{AudioManager, AudioManagerSettings};

use super::mixer::Mixer;
use crate::content::GameCatalog;
use crate::scene::{Camera, Cue, Soundscape};

/// The sound card, while there is one.
#[cfg(not(web))]
pub struct Speakers(super::connection::Connection<Mixer<DefaultBackend>>);

#[cfg(not(web))]
impl Speakers {
    pub fn new(catalog: &GameCatalog) -> Self {
        let speech = Arc::clone(&catalog.speech);
        Self(super::connection::Connection::new(
            Arc::new(move || open(&speech)),
            crate::platform::Instant::now(),
        ))
    }

    fn mixer(&mut self) -> Option<&mut Mixer<DefaultBackend>> {
        // kira reports its load once for each buffer that the device has asked for.
        let has_played = |mixer: &mut Mixer<DefaultBackend>| {
            std::iter::from_fn(|| mixer.manager.backend_mut().pop_cpu_usage()).count() > 0
        };
        self.0.device(crate::platform::Instant::now(), has_played)
    }
}

/// A browser allows no sound until the player has pressed something. It is tried once, then.
#[cfg(web)]
pub struct Speakers {
    untried: Option<Arc<Speech>>,
    mixer: Option<Mixer<DefaultBackend>>,
}

#[cfg(web)]
impl Speakers {
    pub fn new(catalog: &GameCatalog) -> Self {
        Self {
            untried: Some(Arc::clone(&catalog.speech)),
            mixer: None,
        }
    }

    fn mixer(&mut self) -> Option<&mut Mixer<DefaultBackend>> {
        if let Some(speech) = self
            .untried
            .take_if(|_| crate::platform::browser::page::may_sound())
        {
            self.mixer = open(&speech);
        }
        self.mixer.as_mut()
    }
}

impl Speakers {
    /// Moves the listener, sets the levels and starts one frame's cues.
    pub fn play(
        &mut self,
        catalog: &GameCatalog,
        camera: &Camera,
        soundscape: Soundscape,
        cues: &[Cue],
    ) {
        if let Some(mixer) = self.mixer() {
            mixer.play(&catalog.manners, camera, soundscape, cues);
        }
    }
}

/// `None`, with nothing printed, if there is no sound card.
fn open(speech: &Speech) -> Option<Mixer<DefaultBackend>> {
    // ALSA would otherwise print a screenful about each device that it lacks.
    #[cfg(target_os = "linux")]
    alsa::Output::local_error_handler().ok();
    Mixer::on(
        AudioManager::new(AudioManagerSettings::default()).ok()?,
        speech,
    )
}
