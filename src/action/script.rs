//! Input scripts: a command a line, standing in for a player with a pad.
//!
//! ```text
//! press next-tab 2     # twice; a press is one step down and one step up
//! hold run
//! move 0 1             # sticks and held buttons stay until changed
//! wait 120             # steps of 1/60 s
//! screenshot run.png
//! ```
//!
//! The whole file is checked before its first step is played.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use flaneur_format::names;
use glam::{Vec2, vec2};

use super::{
    Action, Caret, Control, Device, Edit, Input, InputError, MOST_STEPS, PadButton, SecondPad,
    read_text,
};

/// Each command with its arguments, as errors show it.
const COMMANDS: [(&str, &str); 19] = [
    ("wait", "STEPS"),
    ("press", "ACTION [TIMES]"),
    ("hold", "ACTION"),
    ("release", "ACTION"),
    ("move", "X Y"),
    ("look", "X Y"),
    ("zoom", "AMOUNT"),
    ("point", "X Y"),
    ("wheel", "NOTCHES"),
    ("type", "TEXT"),
    ("paste", "TEXT"),
    (
        "edit",
        "[select|delete] left|right|word-left|word-right|home|end",
    ),
    ("device", "pad|playstation|switch|keyboard"),
    ("button", "NAME"),
    ("unplug", ""),
    ("second", "press|hold|release|move|look|zoom ..."),
    (
        "approach",
        "stranger|hat|sought|lead|errand|stall|mirror|seat",
    ),
    ("screenshot", "FILE"),
    ("stats", "FILE"),
];
const MOST_PRESSES: u32 = 1000;
/// Each change of input is kept in memory, and a short line can ask for thousands.
const MOST_CHANGES: usize = 250_000;
const MOST_BYTES: usize = 16 << 20;

/// Something in the street that a script can walk up to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The nearest stranger.
    Stranger,
    /// The nearest stranger in a hat.
    Hat,
    /// The stranger in the portrait.
    Sought,
    /// Whoever is next in the day's chain of swaps.
    Lead,
    /// Whoever the day's errand is to.
    Errand,
    /// The hat stall.
    Stall,
    /// The mirror.
    Mirror,
    /// The nearest free seat.
    Seat,
}

/// One thing that a script does.
#[derive(Clone, Debug, PartialEq)]
pub enum ScriptEvent {
    /// Run one step with this input.
    Step(Input),
    /// Run steps with this input, but for the left stick, which is pushed toward the goal until it is in reach.
    Approach(Goal, Input),
    /// Save the picture as it stands.
    Screenshot(PathBuf),
    /// Save the statistics as they stand.
    Stats(PathBuf),
}

/// A checked script, which iterates over its events.
#[derive(Clone, Debug, Default)]
pub struct Script {
    /// Each event with the times that it is still to come.
    runs: VecDeque<(ScriptEvent, u32)>,
    steps: u64,
}

impl Script {
    /// Reads a script from a file.
    pub fn load(file: &Path) -> Result<Self, InputError> {
        Self::parse(file, &read_text(file, MOST_BYTES)?)
    }

    /// Reads a script from text; `file` names it in errors.
    pub fn parse(file: &Path, text: &str) -> Result<Self, InputError> {
        let mut script = Self::default();
        let mut state = Input {
            device: Device::Pad,
            ..Input::default()
        };
        for (index, line) in text.lines().enumerate() {
            let line = line.split('#').next().unwrap_or_default().trim();
            let error = |cause| InputError::Line {
                file: file.into(),
                line: index + 1,
                cause,
            };
            script.command(line, &mut state).map_err(error)?;
            if script.runs.len() > MOST_CHANGES {
                return Err(error(format!("over {MOST_CHANGES} changes of input")));
            }
        }
        Ok(script)
    }

    /// Its events that save a file.
    pub fn captures(&self) -> impl Iterator<Item = &ScriptEvent> {
        self.runs
            .iter()
            .map(|(script_event, _)| script_event)
            .filter(|script_event| {
                matches!(
                    script_event,
                    ScriptEvent::Screenshot(_) | ScriptEvent::Stats(_)
                )
            })
    }

    /// Appends steps that all have one input.
    pub(super) fn push_steps(&mut self, input: Input, steps: u32) -> Result<(), String> {
        self.steps += u64::from(steps);
        if self.steps > MOST_STEPS {
            return Err(format!("longer than {MOST_STEPS} steps, a day of play"));
        }
        if steps > 0 {
            self.runs.push_back((ScriptEvent::Step(input), steps));
        }
        Ok(())
    }

    fn command(&mut self, line: &str, state: &mut Input) -> Result<(), String> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let Some((first, arguments)) = words.split_first() else {
            return Ok(());
        };
        let rest = line[first.len()..].trim_start();
        let (command, usage) = COMMANDS[choose("command", first, &COMMANDS.map(|(name, _)| name))?];
        match (command, arguments) {
            ("wait", [steps]) => {
                self.push_steps(state.clone(), count(steps, MOST_STEPS as u32)?)?
            }
            ("press", [name]) => self.press(action(name)?, 1, state)?,
            ("press", [name, times]) => {
                self.press(action(name)?, count(times, MOST_PRESSES)?, state)?
            }
            ("hold", [name]) => state.held.set(action(name)?, true),
            ("release", [name]) => state.held.set(action(name)?, false),
            ("move", [x, y]) => state.movement = stick(x, y)?,
            ("look", [x, y]) => state.look = stick(x, y)?,
            ("zoom", [amount]) => state.zoom = number(amount, -1.0, 1.0)?,
            ("point", [x, y]) => state.pointer = vec2(number(x, 0.0, 1.0)?, number(y, 0.0, 1.0)?),
            ("wheel", [notches]) => {
                self.push_steps(
                    Input {
                        wheel: number(notches, -100.0, 100.0)?,
                        ..state.clone()
                    },
                    1,
                )?;
            }
            ("type", [_, ..]) => self.push_steps(
                Input {
                    typed: rest.into(),
                    ..state.clone()
                },
                1,
            )?,
            ("paste", [_, ..]) => self.push_steps(
                Input {
                    pasted: Some(rest.into()),
                    ..state.clone()
                },
                1,
            )?,
            ("edit", [way @ .., place]) if way.len() < 2 => {
                self.push_steps(
                    Input {
                        edit: Some(edit(way.first(), place)?),
                        ..state.clone()
                    },
                    1,
                )?;
            }
            ("device", [name]) => {
                let devices = [
                    Device::Pad,
                    Device::PlayStation,
                    Device::Switch,
                    Device::Keyboard,
                ];
                state.device = devices[choose(
                    "device",
                    name,
                    &["pad", "playstation", "switch", "keyboard"],
                )?];
            }
            ("button", [name]) => {
                let names = PadButton::ALL.map(|button| format!("{button:?}"));
                let button =
                    PadButton::ALL[choose("button", name, &names.each_ref().map(String::as_str))?];
                self.push_steps(
                    Input {
                        struck: Some(Control::Button(button)),
                        ..state.clone()
                    },
                    1,
                )?;
            }
            ("approach", [name]) => {
                let goals = [
                    Goal::Stranger,
                    Goal::Hat,
                    Goal::Sought,
                    Goal::Lead,
                    Goal::Errand,
                    Goal::Stall,
                    Goal::Mirror,
                    Goal::Seat,
                ];
                let goal = goals[choose("goal", name, &usage.split('|').collect::<Vec<_>>())?];
                self.runs
                    .push_back((ScriptEvent::Approach(goal, state.clone()), 1));
            }
            ("second", [_, ..]) => self.second(rest, state)?,
            ("unplug", []) => self.push_steps(
                Input {
                    unplugged: true,
                    ..state.clone()
                },
                1,
            )?,
            ("screenshot", [_, ..]) => self
                .runs
                .push_back((ScriptEvent::Screenshot(rest.into()), 1)),
            ("stats", [_, ..]) => self.runs.push_back((ScriptEvent::Stats(rest.into()), 1)),
            _ => {
                return Err(format!(
                    "expected `{}`",
                    format!("{command} {usage}").trim_end()
                ));
            }
        }
        Ok(())
    }

    /// Does a command on a second pad, while the first stays as it is.
    fn second(&mut self, line: &str, state: &mut Input) -> Result<(), String> {
        let command = line.split_whitespace().next().unwrap_or_default();
        choose(
            "command of a second pad",
            command,
            &["press", "hold", "release", "move", "look", "zoom"],
        )?;
        let pad_of = |&Input {
                          held,
                          movement,
                          look,
                          zoom,
                          ..
                      }: &Input| {
            Some(SecondPad {
                held,
                movement,
                look,
                zoom,
                device: Device::Pad,
            })
        };
        let mut pad = Input::from(state.second.unwrap_or_default());
        let mut steps = Self::default();
        steps.command(line, &mut pad)?;
        state.second = pad_of(&pad);
        for step in steps {
            if let ScriptEvent::Step(input) = step {
                self.push_steps(
                    Input {
                        second: pad_of(&input),
                        ..state.clone()
                    },
                    1,
                )?;
            }
        }
        Ok(())
    }

    fn press(&mut self, action: Action, times: u32, state: &mut Input) -> Result<(), String> {
        (0..times).flat_map(|_| [true, false]).try_for_each(|down| {
            state.held.set(action, down);
            self.push_steps(state.clone(), 1)
        })
    }
}

impl Iterator for Script {
    type Item = ScriptEvent;

    fn next(&mut self) -> Option<ScriptEvent> {
        let (script_event, times) = self.runs.front_mut()?;
        *times -= 1;
        if *times > 0 {
            Some(script_event.clone())
        } else {
            self.runs.pop_front().map(|(script_event, _)| script_event)
        }
    }
}

/// The index of `word` among the `known`, in any letter case.
fn choose(kind: &str, word: &str, known: &[&str]) -> Result<usize, String> {
    let index = known.iter().position(|name| names::same(name, word));
    index.ok_or_else(|| names::unknown(kind, word, known.iter().copied()))
}

fn action(word: &str) -> Result<Action, String> {
    Ok(Action::ALL[choose("action", word, &Action::ALL.map(Action::name))?])
}

fn edit(way: Option<&&str>, place: &str) -> Result<Edit, String> {
    let places = [
        Caret::Left,
        Caret::Right,
        Caret::WordLeft,
        Caret::WordRight,
        Caret::Home,
        Caret::End,
    ];
    let to = places[choose(
        "place",
        place,
        &["left", "right", "word-left", "word-right", "home", "end"],
    )?];
    Ok(
        match way
            .map(|way| choose("edit", way, &["select", "delete"]))
            .transpose()?
        {
            None => Edit::Move {
                to,
                selecting: false,
            },
            Some(0) => Edit::Move {
                to,
                selecting: true,
            },
            Some(_) => Edit::Delete(to),
        },
    )
}

fn count(word: &str, most: u32) -> Result<u32, String> {
    let count = word.parse().ok().filter(|&count| count <= most);
    count.ok_or_else(|| format!("{word:?} is not a whole number from 0 to {most}"))
}

fn number(word: &str, least: f32, most: f32) -> Result<f32, String> {
    let number = word
        .parse()
        .ok()
        .filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("{word:?} is not a number from {least} to {most}"))
}

fn stick(x: &str, y: &str) -> Result<Vec2, String> {
    Ok(vec2(number(x, -1.0, 1.0)?, number(y, -1.0, 1.0)?).clamp_length_max(1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn script_events(text: &str) -> Vec<ScriptEvent> {
        Script::parse(Path::new("walk.txt"), text)
            .unwrap()
            .collect()
    }

    fn pad(held: &[Action], movement: Vec2) -> ScriptEvent {
        ScriptEvent::Step(Input {
            held: held.to_vec().into(),
            movement,
            device: Device::Pad,
            ..Input::default()
        })
    }

    #[test]
    fn sticks_and_held_buttons_last_through_presses_and_waits() {
        let text =
            "hold run\nmove 0 1\npress cycle-hat\nrelease run\nwait 2\nscreenshot my hat.png";
        let expected = [
            pad(&[Action::Run, Action::CycleHat], Vec2::Y),
            pad(&[Action::Run], Vec2::Y),
            pad(&[], Vec2::Y),
            pad(&[], Vec2::Y),
            ScriptEvent::Screenshot("my hat.png".into()),
        ];
        assert_eq!(script_events(text), expected);
    }

    #[test]
    fn a_mark_crlf_capitals_and_comments_change_nothing() {
        let messy = "\u{feff}# hello\r\n\r\n  PRESS\tDown 2 # twice\r\nwait 0\r\n";
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, messy).unwrap();
        assert!(
            Script::load(file.path())
                .unwrap()
                .eq(script_events("press down\npress down"))
        );
    }

    #[test]
    fn mistakes_name_the_file_the_line_and_the_cause() {
        for (line, cause) in [
            (
                "pres up",
                r#"unknown command "pres"; did you mean "press"?"#,
            ),
            (
                "hold acept",
                r#"unknown action "acept"; did you mean "accept"?"#,
            ),
            ("move 1", "expected `move X Y`"),
            ("move NaN 0", r#""NaN" is not a number from -1 to 1"#),
            ("look 0,5 0", r#""0,5" is not a number from -1 to 1"#),
            (
                "press up -1",
                r#""-1" is not a whole number from 0 to 1000"#,
            ),
            ("wait 5184000", "longer than 5184000 steps, a day of play"),
        ] {
            let error =
                Script::parse(Path::new("walk.txt"), &format!("wait 1\n{line}")).unwrap_err();
            assert_eq!(error.to_string(), format!("walk.txt:2: {cause}"));
        }
        let error = Script::parse(Path::new("walk.txt"), &"press up 1000\n".repeat(200));
        assert_eq!(
            error.unwrap_err().to_string(),
            "walk.txt:126: over 250000 changes of input"
        );
    }
}
