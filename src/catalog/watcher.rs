//! Tells when the files under `--data` have changed.

use std::{
    path::{self, Path, PathBuf},
    sync::mpsc::{self, Receiver},
    time::{Duration, Instant},
};

use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::ContentError;
use crate::format::folder::is_clutter;

/// Editors save in several steps, so a change is reported only after this long without another.
const QUIET: Duration = Duration::from_millis(120);

/// Watches mod folders and files until it is dropped.
#[derive(Debug)]
pub struct Watcher {
    _watching: Option<RecommendedWatcher>,
    changes: Receiver<Instant>,
    unreported: Option<Instant>,
}

impl Watcher {
    /// Starts watching `layers`, as given to [`Files::with_layers`](super::Files::with_layers).
    pub fn new(layers: &[PathBuf]) -> Result<Self, ContentError> {
        let (sender, changes) = mpsc::channel();
        let Some(first) = layers.first() else {
            return Ok(Self { _watching: None, changes, unreported: None });
        };
        let failed = |layer: &Path, cause: &dyn std::error::Error| {
            ContentError::new(layer.display(), "", format!("cannot be watched for changes: {cause}"))
        };
        let absolute = |layer: &PathBuf| {
            layer.canonicalize().or_else(|_| path::absolute(layer)).map_err(|error| failed(layer, &error))
        };
        let layers = layers.iter().map(absolute).collect::<Result<Vec<_>, _>>()?;

        let watched = layers.clone();
        let mut watching = notify::recommended_watcher(move |event: notify::Result<Event>| {
            if event.is_ok_and(|event| alters(&event, &watched)) {
                // Nobody is left to tell if the receiver has gone.
                let _ = sender.send(Instant::now());
            }
        })
        .map_err(|error| failed(first, &error))?;
        for layer in &layers {
            // Saving often replaces a file, which would end a watch on the file itself.
            match layer.parent().filter(|_| !layer.is_dir()) {
                Some(folder) => watching.watch(folder, RecursiveMode::NonRecursive),
                None => watching.watch(layer, RecursiveMode::Recursive),
            }
            .map_err(|error| failed(layer, &error))?;
        }
        Ok(Self { _watching: Some(watching), changes, unreported: None })
    }

    /// True once for each burst of changes, when it is over. Never blocks.
    pub fn changed(&mut self) -> bool {
        self.unreported = self.changes.try_iter().last().or(self.unreported);
        self.unreported.take_if(|last| last.elapsed() >= QUIET).is_some()
    }
}

fn alters(event: &Event, layers: &[PathBuf]) -> bool {
    let is_content = |path: &PathBuf| {
        !is_clutter(&path.file_name().unwrap_or_default().to_string_lossy())
            && layers.iter().any(|layer| path.starts_with(layer))
    };
    !matches!(event.kind, EventKind::Access(_)) && event.paths.iter().any(is_content)
}

#[cfg(test)]
mod tests {
    use notify::event::{AccessKind, ModifyKind};

    use super::*;
    use crate::format::disk::write_atomically;

    #[test]
    fn replacing_a_watched_file_is_reported() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("a.ron");
        write_atomically(&file, b"1").unwrap();
        let mut watcher = Watcher::new(std::slice::from_ref(&file)).unwrap();
        assert!(!watcher.changed());
        write_atomically(&file, b"2").unwrap();
        let mut polls = std::iter::repeat_with(|| std::thread::sleep(QUIET)).take(500);
        assert!(polls.any(|()| watcher.changed()));
    }

    #[test]
    fn reading_swap_files_and_neighbours_are_not_changes() {
        let alters = |kind, path: &str| alters(&Event::new(kind).add_path(path.into()), &["/mod".into()]);
        let modify = EventKind::Modify(ModifyKind::Any);
        assert!(alters(modify, "/mod/hats/cap.hat.ron"));
        assert!(!alters(EventKind::Access(AccessKind::Any), "/mod/hats/cap.hat.ron"));
        assert!(!alters(modify, "/mod/.cap.hat.ron.swp"));
        assert!(!alters(modify, "/modern.ron"));
    }
}
