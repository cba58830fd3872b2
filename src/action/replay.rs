//! Recordings of play, which repeat it exactly.
//!
//! Line 1 is `flaneur replay 1`, line 2 the [`Provenance`] and line 3 how the game was set up. Every
//! further line is a number of steps and their [`Input`], or the word `found` and a file that play read. All but
//! line 1 are RON. Lines are written as play goes on, so a crash leaves a recording that leads up to it.

use std::io::Write;
use std::path::{Path, PathBuf};

use flaneur_people::maths::Portable;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Input, InputError, Script, read_text};
use crate::platform::storage::File;

const SIGNATURE: &str = "flaneur replay ";
const FOUND: &str = "found ";
const VERSION: &str = "1";
/// The longest run of equal steps that is buffered before it is written.
const LONGEST_RUN: u32 = 600;
const MOST_BYTES: usize = 256 << 20;

/// What a recording depends on besides its inputs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Provenance {
    /// The game's version.
    pub game: String,
    /// A checksum of the content.
    pub data: u32,
}

impl Provenance {
    /// This build of the game, with content of the given checksum.
    pub fn current(data: u32) -> Self {
        Self {
            game: env!("CARGO_PKG_VERSION").into(),
            data,
        }
    }

    /// Why a recording from here may play differently under `now`, if it may.
    pub fn mismatch(&self, now: &Self) -> Option<String> {
        if self.game != now.game {
            Some(format!(
                "recorded by Flaneur {}, and this is {}",
                self.game, now.game
            ))
        } else {
            (self.data != now.data).then(|| "recorded with other data; pass the same --data".into())
        }
    }
}

/// A recording, read back. `Setup` is whatever the game needs to start in the same state, and `Found` a file
/// that it read on the way.
#[derive(Debug)]
pub struct Replay<Setup, Found> {
    /// The version and the content that it was made with.
    pub provenance: Provenance,
    /// How it starts.
    pub setup: Setup,
    /// Its inputs.
    pub script: Script,
    /// What play read, in order.
    pub found: Vec<Found>,
}

impl<Setup: DeserializeOwned, Found: DeserializeOwned> Replay<Setup, Found> {
    /// Reads and checks a whole recording.
    pub fn load(file: &Path) -> Result<Self, InputError> {
        let text = read_text(file, MOST_BYTES)?;
        let at = |line| {
            move |cause| InputError::Line {
                file: file.into(),
                line,
                cause,
            }
        };
        let mut lines = text.lines();
        match lines
            .next()
            .and_then(|line| line.trim_end().strip_prefix(SIGNATURE))
        {
            Some(VERSION) => {}
            Some(other) => {
                return Err(at(1)(format!(
                    "a version {other} replay; this game reads {VERSION}"
                )));
            }
            None => {
                return Err(at(1)(
                    "not a replay; a hand-written script goes to --script".into(),
                ));
            }
        }
        let provenance = parse(lines.next().unwrap_or_default()).map_err(at(2))?;
        let setup = parse(lines.next().unwrap_or_default()).map_err(at(3))?;
        let mut script = Script::default();
        let mut found = Vec::new();
        for (line, number) in lines.zip(4..).filter(|(line, _)| !line.trim().is_empty()) {
            if let Some(file) = line.strip_prefix(FOUND) {
                found.push(parse(file).map_err(at(number))?);
                continue;
            }
            let (steps, input) = parse(line).map_err(at(number))?;
            check(&input)
                .and_then(|()| script.push_steps(input, steps))
                .map_err(at(number))?;
        }
        Ok(Self {
            provenance,
            setup,
            script,
            found,
        })
    }
}

fn parse<T: DeserializeOwned>(line: &str) -> Result<T, String> {
    ron::from_str(line).map_err(|error| error.code.to_string())
}

/// Refuses values that no device can produce. NaN fails every comparison.
fn check(input: &Input) -> Result<(), String> {
    input.second.map_or(Ok(()), |pad| check(&pad.into()))?;
    let sizes = [
        ("movement", input.movement.length(), 1.001),
        ("look", input.look.length(), 1.001),
        ("zoom", input.zoom, 1.0),
        ("pointer", input.pointer.length(), 1e5),
        ("wheel", input.wheel, 1e5),
        ("aspect", input.aspect.natural_log(), 12.0),
    ];
    let wrong = sizes
        .into_iter()
        .find(|&(_, size, most)| !(-most..=most).contains(&size));
    wrong.map_or(Ok(()), |(field, ..)| {
        Err(format!("`{field}` is out of range"))
    })
}

/// Keeps a recording while the game is played, and perhaps writes it to a file as it goes.
#[derive(Debug)]
pub struct Recorder {
    text: String,
    /// Its path, the open file, and how many bytes of `text` have been written to it.
    file: Option<(PathBuf, File, usize)>,
    /// Equal steps that are not yet in the text.
    run: (u32, Input),
}

impl Recorder {
    /// Starts a recording, and writes it to `file` too if there is one: a path, and that file open and empty.
    pub fn create(
        file: Option<(PathBuf, File)>,
        provenance: &Provenance,
        setup: &impl Serialize,
    ) -> Result<Self, InputError> {
        let text = format!("{SIGNATURE}{VERSION}\n{}{}", line(provenance), line(setup));
        let file = file.map(|(path, file)| (path, file, 0));
        let mut recorder = Self {
            text,
            file,
            run: (0, Input::default()),
        };
        recorder.flush().map(|()| recorder)
    }

    /// Adds one step.
    pub fn push(&mut self, input: &Input) -> Result<(), InputError> {
        if self.run.1 != *input || self.run.0 == LONGEST_RUN {
            self.flush()?;
            self.run.1.clone_from(input);
        }
        self.run.0 += 1;
        Ok(())
    }

    /// Adds a file that play has read.
    pub fn push_found(&mut self, file: &impl Serialize) {
        self.text.extend([FOUND, &line(file)]);
    }

    /// Writes out every step so far. Dropping the recorder does too, but cannot report a failure.
    pub fn flush(&mut self) -> Result<(), InputError> {
        if self.run.0 > 0 {
            self.text += &line(&self.run);
            self.run.0 = 0;
        }
        let Some((path, file, written)) = &mut self.file else {
            return Ok(());
        };
        let fresh = &self.text[std::mem::replace(written, self.text.len())..];
        file.write_all(fresh.as_bytes())
            .map_err(|cause| InputError::File {
                file: path.clone(),
                cause,
            })
    }

    /// The whole recording so far.
    pub fn text(&mut self) -> Result<&str, InputError> {
        self.flush().map(|()| self.text.as_str())
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        self.flush().ok();
    }
}

fn line(value: &impl Serialize) -> String {
    ron::to_string(value).expect("it is plain data") + "\n"
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;
    use crate::action::{Action, ScriptEvent};

    fn record(inputs: &[Input]) -> tempfile::NamedTempFile {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut recorder = Recorder::create(
            Some((file.path().into(), file.reopen().unwrap())),
            &Provenance::current(7),
            &"two\nlines",
        )
        .unwrap();
        inputs
            .iter()
            .for_each(|input| recorder.push(input).unwrap());
        file
    }

    fn error_after(from: &str, to: &str) -> String {
        let file = record(&[Input::default()]);
        let text = std::fs::read_to_string(file.path()).unwrap();
        std::fs::write(file.path(), text.replace(from, to)).unwrap();
        let error = Replay::<String, ()>::load(file.path())
            .unwrap_err()
            .to_string();
        error
            .strip_prefix(file.path().to_str().unwrap())
            .unwrap()
            .into()
    }

    #[test]
    fn a_recording_gives_back_every_input_bit_for_bit() {
        let busy = Input {
            held: vec![Action::Run, Action::Orbit].into(),
            movement: vec2(1.0 / 3.0, -1e-9),
            typed: "\"é\n".into(),
            ..Input::default()
        };
        let inputs = [
            vec![Input::default(); 1300],
            vec![busy; 2],
            vec![Input::default()],
        ]
        .concat();
        let replay = Replay::<String, ()>::load(record(&inputs).path()).unwrap();
        assert_eq!(
            (replay.provenance, replay.setup.as_str()),
            (Provenance::current(7), "two\nlines")
        );
        assert!(replay.script.eq(inputs.into_iter().map(ScriptEvent::Step)));
    }

    #[test]
    fn another_format_or_a_damaged_line_is_refused_with_its_place() {
        assert_eq!(
            error_after("replay 1", "replay 2"),
            ":1: a version 2 replay; this game reads 1"
        );
        assert!(error_after("flaneur", "wait").starts_with(":1: not a replay"));
        assert_eq!(
            error_after("zoom:0.0", "zoom:NaN"),
            ":4: `zoom` is out of range"
        );
        assert!(error_after("wheel", "weel").starts_with(":4: "));
    }

    #[test]
    fn another_version_or_other_data_is_pointed_out() {
        let now = Provenance::current(7);
        assert_eq!(now.mismatch(&now), None);
        assert!(
            Provenance::current(8)
                .mismatch(&now)
                .unwrap()
                .contains("other data")
        );
        assert!(
            Provenance {
                game: "0.0.1".into(),
                data: 7
            }
            .mismatch(&now)
            .unwrap()
            .contains("Flaneur 0.0.1")
        );
    }
}
