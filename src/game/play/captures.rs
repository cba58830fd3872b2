//! The pictures and statistics that the command line or a script asks for.

use std::path::Path;

use super::{Game, Outcome};
use crate::action::ScriptEvent;
use crate::output::{Kind, Output};
use crate::platform::report;

impl Game {
    /// Refuses a capture whose file cannot be written. A browser's are downloads, and replace nothing.
    pub fn check_capture(script_event: &ScriptEvent, is_forced: bool) -> Outcome {
        if let Some((file, kind)) = file_of(script_event).filter(|_| !cfg!(web)) {
            Output::new(file, kind, is_forced)?;
        }
        Ok(())
    }

    /// Saves the picture or the statistics, once every mesh is ready.
    pub(super) fn capture(&mut self, script_event: &ScriptEvent) -> Outcome {
        let Some((file, kind)) = file_of(script_event) else {
            return Ok(());
        };
        self.requests.run(&mut self.session, kind == Kind::Stats);
        self.finish_cards(true);
        self.presenter.settle(&mut self.session);
        let bytes = match kind {
            Kind::Stats => self
                .stats
                .json(&mut self.session, &self.presenter)
                .into_bytes(),
            _ => self.presenter.screenshot(&self.session, None, true)?,
        };
        self.write(file, kind, &bytes)
    }

    /// Saves one frame of a silent film.
    pub(super) fn film(&mut self, file: &Path) -> Outcome {
        self.session.take_cues();
        self.presenter.settle(&mut self.session);
        let picture = self
            .presenter
            .screenshot(&self.session, Some(self.seconds(1.0)), true)?;
        self.write(file, Kind::Png, &picture)
    }

    fn write(&mut self, file: &Path, kind: Kind, bytes: &[u8]) -> Outcome {
        if cfg!(web) {
            let file = Path::new("downloads").join(file.file_name().unwrap_or_default());
            crate::platform::storage::write_atomically(&file, bytes)?;
            super::delivery::announce(&mut self.session, "Saved as", &file);
        } else if let Some(kept) = Output::new(file, kind, self.is_forced)?.write(bytes)? {
            report(
                "note",
                format_args!(
                    "the character that was in {} is kept as {}",
                    file.display(),
                    kept.display()
                ),
            );
        }
        Ok(())
    }
}

fn file_of(script_event: &ScriptEvent) -> Option<(&Path, Kind)> {
    match script_event {
        ScriptEvent::Screenshot(file) => Some((file, Kind::Png)),
        ScriptEvent::Stats(file) => Some((file, Kind::Stats)),
        ScriptEvent::Step(_) | ScriptEvent::Approach(..) => None,
    }
}
