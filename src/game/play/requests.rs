//! Carries out the screens' system requests: the clipboard, and exporting models.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use flaneur_people::catalog::Catalog;
use flaneur_people::character::Character;
use flaneur_people::export::{Exporter, Options};

use super::warn;
use crate::action::Input;
use crate::devices::Clipboard;
use crate::platform::background::Task;
use crate::platform::storage;
use crate::saves;
use crate::screens::{Session, SystemRequest};

#[derive(Default)]
pub(super) struct RequestRunner {
    /// False in a replay, which has what was pasted already and must leave the clipboard alone.
    has_clipboard: bool,
    pub clipboard: Clipboard,
    /// To be pasted in the next step, so that a recording has it.
    pasted: Option<String>,
    /// The file of someone who was dropped on the window, likewise.
    pub dropped: Option<String>,
    exports: Vec<Task<String>>,
    /// Those that need the renderer, and are left to the loop.
    pub needing_renderer: Vec<SystemRequest>,
}

impl RequestRunner {
    pub(super) fn new(has_clipboard: bool) -> Self {
        Self {
            has_clipboard,
            ..Self::default()
        }
    }

    /// Adds to a step's input whatever the last step asked to have pasted, and anyone who has been dropped.
    pub(super) fn paste_into(&mut self, input: &mut Input) {
        input.pasted = self.pasted.take().or(input.pasted.take());
        input.dropped = self.dropped.take().or(input.dropped.take());
    }

    /// Carries out the last step's requests, and announces exports that have ended. With `wait`, it
    /// blocks until all have.
    pub(super) fn run(&mut self, session: &mut Session, wait: bool) {
        for request in session.take_system_requests() {
            match request {
                SystemRequest::Copy(text) if self.has_clipboard => {
                    if let Err(error) = self.clipboard.set_text(&text) {
                        warn(session, format!("not copied: {error}"));
                    }
                }
                SystemRequest::Paste if self.has_clipboard => {
                    self.pasted = Some(self.clipboard.text())
                }
                SystemRequest::Export(character, options, file) => {
                    let catalog = Arc::clone(session.catalog());
                    self.exports.push(Task::start(move || {
                        let file = export(&catalog, &character, options, &file)
                            .map_err(|cause| format!("{}: {cause}", file.display()))?;
                        Ok(format!("Exported as {}", file.display()))
                    }));
                }
                SystemRequest::Photograph(_)
                | SystemRequest::Report(..)
                | SystemRequest::Card(..)
                | SystemRequest::Compare => self.needing_renderer.push(request),
                SystemRequest::Copy(_) | SystemRequest::Paste => {}
            }
        }
        for outcome in self.exports.iter_mut().filter_map(|task| task.take(wait)) {
            match outcome {
                Ok(news) => session.notices().tell(news),
                Err(cause) => warn(session, format!("not exported: {cause}")),
            }
        }
        self.exports.retain(|task| !task.is_idle());
    }
}

/// The same file as `flaneur export` writes. Returns where it is.
fn export(
    catalog: &Catalog,
    character: &Character,
    options: Options,
    file: &Path,
) -> Result<PathBuf, Box<dyn std::error::Error>> {
    let bytes = Exporter::new(catalog, options)?.person(character)?.bytes;
    Ok(saves::create_numbered(file, |file| {
        storage::create_atomically(file, &bytes)
    })?)
}
