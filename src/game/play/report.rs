//! Bug reports: a folder that holds one moment of play, and everything that led up to it.
//!
//! `play.replay` has every input, and each file of the saves folder that play depended on.
//! `data/CHANGE/LAYER/` has the mods as they were each time that the content changed, so that live
//! edits are repeated too. `report.json` has the rest.

use std::path::{Path, PathBuf};

use flaneur_format::text;
use flaneur_people::character::Character;
use serde::{Deserialize, Serialize};

use super::delivery::announce;
use super::{Game, Outcome, warn};
use crate::action::{Script, ScriptEvent};
use crate::content::GameCatalog;
use crate::platform::storage;
use crate::saves;

const SUMMARY: &str = "report.json";
const VERSION: u32 = 1;
const MOST_BYTES: usize = 1 << 20;

#[derive(Serialize, Deserialize)]
struct Summary {
    version: u32,
    seed: u32,
    step: u64,
    state_hash: String,
    /// For each version of the content, the step at which it came into use and its number of mods.
    content: Vec<(u64, usize)>,
}

/// A report that has been read.
pub struct BugReport {
    folder: PathBuf,
    summary: Summary,
}

impl BugReport {
    /// Reads the report in `folder`.
    pub fn open(folder: &Path) -> Result<Self, String> {
        let file = folder.join(SUMMARY);
        let failed = |cause: &dyn std::fmt::Display| format!("{}: {cause}", file.display());
        let text = text::decode(&storage::read(&file, MOST_BYTES).map_err(|error| failed(&error))?);
        let summary: Summary = serde_json::from_str(&text).map_err(|error| failed(&error))?;
        match summary.version {
            VERSION if summary.content.iter().all(|&(_, mods)| mods < 10_000) => Ok(Self {
                folder: folder.into(),
                summary,
            }),
            VERSION => Err(failed(&"it names too many mods")),
            other => Err(failed(&format!(
                "a version {other} report; this game reads {VERSION}"
            ))),
        }
    }

    /// Its recording.
    pub fn replay(folder: &Path) -> PathBuf {
        folder.join("play.replay")
    }

    /// The mods of the content that play began with.
    pub fn first_layers(&self) -> Vec<PathBuf> {
        self.layers(0)
    }

    /// The mods of the content that it ended with.
    pub fn last_layers(&self) -> Vec<PathBuf> {
        self.layers(self.summary.content.len().saturating_sub(1))
    }

    fn layers(&self, change: usize) -> Vec<PathBuf> {
        let mods = self
            .summary
            .content
            .get(change)
            .map_or(0, |&(_, mods)| mods);
        (0..mods)
            .map(|layer| layer_folder(&self.folder, change, layer))
            .collect()
    }
}

fn write(file: &Path, bytes: &[u8]) -> Outcome {
    Ok(storage::write_atomically(file, bytes)
        .map_err(|error| format!("{}: cannot be written: {error}", file.display()))?)
}

fn layer_folder(report: &Path, change: usize, layer: usize) -> PathBuf {
    report
        .join("data")
        .join(change.to_string())
        .join(layer.to_string())
}

impl Game {
    pub(super) fn save_report(&mut self, character: &Character, folder: &Path) {
        let made = saves::create_numbered(folder, storage::claim_folder);
        let made = made.map_err(|error| format!("{}: {error}", folder.display()).into());
        match made.and_then(|folder| self.write_report(character, &folder).map(|()| folder)) {
            Ok(folder) => announce(&mut self.session, "Saved a report in", &folder),
            Err(error) => warn(&mut self.session, format!("no report was saved: {error}")),
        }
    }

    fn write_report(&mut self, character: &Character, folder: &Path) -> Outcome {
        write(
            &folder.join("screenshot.png"),
            &self.presenter.screenshot(&self.session, None, true)?,
        )?;
        write(&folder.join("character.ron"), character.to_ron().as_bytes())?;
        write(&BugReport::replay(folder), self.recorder.text()?.as_bytes())?;
        for (change, (_, files)) in self.content.iter().enumerate() {
            for (layer, files) in files.mods().enumerate() {
                let folder = layer_folder(folder, change, layer);
                storage::ensure_folder(&folder)
                    .map_err(|error| format!("{}: {error}", folder.display()))?;
                for (path, bytes) in files.map(|(name, bytes)| (folder.join(name), bytes)) {
                    storage::write_copy(&path, bytes)
                        .map_err(|error| format!("{}: {error}", path.display()))?;
                }
            }
        }
        let summary = Summary {
            version: VERSION,
            seed: self.session.seed_and_hour().0,
            step: self.stats.steps,
            state_hash: format!("{:016x}", self.session.state_hash()),
            content: self
                .content
                .iter()
                .map(|(step, files)| (*step, files.mods().count()))
                .collect(),
        };
        // Last, so that only a whole report opens.
        write(
            &folder.join(SUMMARY),
            (serde_json::to_string_pretty(&summary)? + "\n").as_bytes(),
        )
    }

    /// Replays a report's inputs with no drawing or sound, and without repeating any system
    /// request.
    pub(super) fn catch_up(&mut self, report: &BugReport, inputs: Script) -> Outcome {
        let mut changes = report.summary.content.iter().enumerate().skip(1).peekable();
        for script_event in inputs {
            while let Some((change, _)) =
                changes.next_if(|(_, (step, _))| *step <= self.stats.steps)
            {
                self.use_catalog(GameCatalog::with_layers(&report.layers(change))?.into())?;
            }
            let ScriptEvent::Step(input) = script_event else {
                continue;
            };
            if self.stats.steps + 1 == report.summary.step {
                self.session.notices().clear();
                self.session
                    .notices()
                    .tell("This is the moment of the report. Press anything to go on");
            }
            self.recorder.push(&input)?;
            self.session.step(&input);
            self.record_found();
            drop((
                self.session.take_system_requests(),
                self.session.take_cues(),
            ));
            self.stats.steps += 1;
        }
        self.presenter.follow(&self.session);
        self.presenter.settle(&mut self.session);
        if format!("{:016x}", self.session.state_hash()) != report.summary.state_hash {
            warn(
                &mut self.session,
                format!(
                    "{} has played differently from when it was saved",
                    report.folder.display()
                ),
            );
        }
        Ok(())
    }
}
