//! Carries out the screens' system requests: the clipboard, and exporting models.

use std::path::PathBuf;
use std::sync::Arc;

use serde_bytes::ByteBuf;

use super::delivery::deliver;
use super::jobs::Export;
use super::warn;
use crate::action::Input;
use crate::devices::Clipboard;
use crate::platform::background::Task;
use crate::screens::{Session, SystemRequest};

#[derive(Default)]
pub(super) struct RequestRunner {
    /// False in a replay, which has what was pasted already and must leave the clipboard alone.
    has_clipboard: bool,
    pub clipboard: Clipboard,
    /// The file of someone who was dropped on the window. It goes into the next step, so that a recording has it.
    pub dropped: Option<String>,
    exports: Vec<(PathBuf, Task<ByteBuf>)>,
    /// Those that need the renderer or the content, and are left to the loop.
    pub for_the_loop: Vec<SystemRequest>,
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
        input.pasted = self.clipboard.take_pasted().or(input.pasted.take());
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
                SystemRequest::Paste if self.has_clipboard => self.clipboard.ask_to_paste(),
                SystemRequest::Copy(_) | SystemRequest::Paste => {}
                SystemRequest::Export(character, options, file) => {
                    let catalog = Arc::clone(session.catalog());
                    self.exports.push((
                        file,
                        Task::of(Export {
                            catalog,
                            character: *character,
                            options,
                        }),
                    ));
                }
                _ => self.for_the_loop.push(request),
            }
        }
        for (file, task) in &mut self.exports {
            if let Some(bytes) = task.take(wait) {
                deliver(
                    session,
                    "Exported as",
                    file,
                    bytes.map(ByteBuf::into_vec).map_err(Into::into),
                );
            }
        }
        self.exports.retain(|(_, task)| !task.is_idle());
    }
}
