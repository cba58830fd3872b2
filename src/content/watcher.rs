//! Tells when the files under `--data` have changed.
//!
//! A thread lists the very files that a load would read, and compares their sizes and times. The system's own
//! notices would miss the targets of symbolic links, and report files that are no part of the content.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use flaneur_people::catalog::ContentError;
use flaneur_people::internal::has_content_ending;

use crate::platform::{Instant, Stamp, background, storage};

/// Between looks. Editors save in several steps, so a change is reported only once two looks agree.
const PAUSE: Duration = Duration::from_millis(100);
/// A huge folder is looked at less often: the pause is at least this many times as long as a look.
const PAUSE_PER_LOOK: u32 = 20;

/// Watches mod folders and files until it is dropped.
#[derive(Debug)]
pub struct Watcher {
    changes: Receiver<()>,
    /// Dropping it ends the thread.
    _alive: Sender<()>,
}

impl Watcher {
    /// Starts watching `layers`, as given to [`Files::with_layers`](flaneur_people::catalog::Files::with_layers).
    pub fn new(layers: &[PathBuf]) -> Result<Self, ContentError> {
        let (changed, changes) = mpsc::channel();
        let (_alive, ended) = mpsc::channel();
        if let Some(first) = layers.first() {
            let known = look(layers);
            let layers = layers.to_vec();
            background::spawn(move || watch(&layers, known, &changed, &ended)).map_err(
                |error| {
                    ContentError::new(
                        first.display(),
                        "",
                        format!("cannot be watched for changes: {error}"),
                    )
                },
            )?;
        }
        Ok(Self { changes, _alive })
    }

    /// True once for each burst of changes, when it is over. Never blocks.
    pub fn changed(&mut self) -> bool {
        self.changes.try_iter().count() > 0
    }
}

fn watch(layers: &[PathBuf], mut known: Vec<Stamp>, changed: &Sender<()>, ended: &Receiver<()>) {
    let mut pause = PAUSE;
    let mut is_unreported = false;
    while ended.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
        let started = Instant::now();
        let now = look(layers);
        pause = PAUSE
            .max(started.elapsed() * PAUSE_PER_LOOK)
            .min(10 * PAUSE);
        if now != known {
            known = now;
            is_unreported = true;
        } else if std::mem::take(&mut is_unreported) && changed.send(()).is_err() {
            return;
        }
    }
}

fn look(layers: &[PathBuf]) -> Vec<Stamp> {
    layers
        .iter()
        .flat_map(|layer| files_of(layer))
        .filter_map(Stamp::of)
        .collect()
}

fn files_of(layer: &Path) -> Vec<PathBuf> {
    if !storage::is_folder(layer) {
        return vec![layer.into()];
    }
    match storage::flatten(&[layer], has_content_ending) {
        Ok(found) => found.into_iter().map(|(_, path)| path).collect(),
        // That is a change too, and the reload will say what is wrong.
        Err(error) => vec![error.path],
    }
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;
    use crate::platform::storage::write_atomically;

    fn reports_a_change(watcher: &mut Watcher) -> bool {
        std::iter::repeat_with(|| thread::sleep(PAUSE))
            .take(500)
            .any(|()| watcher.changed())
    }

    #[test]
    fn replacing_a_watched_file_is_reported() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("a.ron");
        write_atomically(&file, b"1").unwrap();
        let mut watcher = Watcher::new(std::slice::from_ref(&file)).unwrap();
        assert!(!watcher.changed());
        write_atomically(&file, b"22").unwrap();
        assert!(reports_a_change(&mut watcher));
    }

    #[cfg(unix)]
    #[test]
    fn a_change_at_the_far_end_of_a_link_is_reported() {
        let root = tempfile::tempdir().unwrap();
        let [layer, file] = ["mod", "elsewhere/a.ron"].map(|name| root.path().join(name));
        write_atomically(&file, b"1").unwrap();
        storage::claim_folder(&layer).unwrap();
        std::os::unix::fs::symlink(&file, layer.join("a.ron")).unwrap();
        let mut watcher = Watcher::new(&[layer]).unwrap();
        write_atomically(&file, b"22").unwrap();
        assert!(reports_a_change(&mut watcher));
    }

    #[test]
    fn only_files_that_a_load_would_read_are_changes() {
        let root = tempfile::tempdir().unwrap();
        let layers = [root.path().join("mod")];
        let write = |name: &str| write_atomically(&root.path().join(name), b"1").unwrap();
        write("mod/hats/cap.hat.ron");
        let before = look(&layers);
        for name in [
            "mod/.git/index",
            "mod/.git/a.ron",
            "mod/.cap.hat.ron.swp",
            "mod/notes.txt",
            "modern.ron",
        ] {
            write(name);
            assert_eq!(look(&layers), before, "{name}");
        }
        write("mod/hats/New.HAT.RON");
        assert_ne!(look(&layers), before);
    }
}
