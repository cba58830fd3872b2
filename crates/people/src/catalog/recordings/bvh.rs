//! Reads Biovision's BVH: a tree of joints, and a row of numbers for each frame.
//!
//! The format is read here because no maintained crate does.

use glam::{Affine3A, Quat, Vec3};

use super::source::{Joint, Source};

/// A line's number, and what is wrong there.
type Fault = (usize, String);

#[derive(Clone, Copy)]
enum Channel {
    /// Replaces one axis of the joint's offset.
    Position(usize),
    /// Degrees about an axis.
    Rotation(usize),
}

#[derive(Default)]
struct Bone {
    offset: Vec3,
    channels: Vec<Channel>,
}

struct Words<'a, Lines: Iterator<Item = (usize, &'a str)>> {
    lines: Lines,
    /// What is left of the current line.
    rest: &'a str,
    line: usize,
}

pub(super) fn read(text: &str) -> Result<Source, Fault> {
    let mut words = Words {
        lines: (1..).zip(text.lines()),
        rest: "",
        line: 1,
    };
    words.expect("HIERARCHY")?;
    let (joints, bones) = hierarchy(&mut words)?;
    let rest = bones
        .iter()
        .map(|bone| Affine3A::from_translation(bone.offset));
    let mut source = Source::new(joints, rest, false).map_err(|cause| (words.line, cause))?;

    words.expect("Frames")?;
    let header = words.line;
    let stated = words.number()? as usize;
    words.expect("Frame")?;
    words.expect("Time")?;
    let step = words.number()?;
    if step <= 0.0 {
        return Err((words.line, "the frame time must be above 0".into()));
    }
    let width: usize = bones.iter().map(|bone| bone.channels.len()).sum();
    let mut numbers = Vec::new();
    // Rows may be wrapped, so a line that ends within a row is blamed only if the whole does not add up.
    let mut uneven_line = None;
    while let Some(word) = words.next() {
        numbers.push(words.parse(word)?);
        if words.rest.trim().is_empty() && numbers.len() % width.max(1) != 0 {
            uneven_line.get_or_insert(words.line);
        }
    }
    // Exporters often miscount the frames by one, so the rows decide.
    let rows: Vec<&[f32]> = numbers.chunks_exact(width.max(1)).collect();
    if width == 0 || rows.is_empty() || numbers.len() % width != 0 || rows.len() + 1 < stated {
        let cause = format!(
            "{stated} frames of {width} channels were promised, and there are {} numbers",
            numbers.len()
        );
        return Err((uneven_line.unwrap_or(words.line), cause));
    }
    let last = rows.len() - 1;
    let locals = |seconds: f32| {
        let frame = seconds / step;
        let [before, after] =
            [0, 1].map(|next| pose(&bones, rows[(frame as usize + next).min(last)]));
        let share = frame.fract();
        before
            .zip(after)
            .map(move |((turn, at), (next_turn, next_at))| {
                Affine3A::from_rotation_translation(
                    turn.lerp(next_turn, share),
                    at.lerp(next_at, share),
                )
            })
    };
    source
        .add_take("", step * last as f32, locals)
        .map_err(|cause| (header, cause))?;
    Ok(source)
}

/// Each joint's turn and offset in one frame.
fn pose(bones: &[Bone], row: &[f32]) -> impl Iterator<Item = (Quat, Vec3)> {
    let mut numbers = row.iter();
    bones.iter().map(move |bone| {
        let (mut turn, mut at) = (Quat::IDENTITY, bone.offset);
        for (channel, &number) in bone.channels.iter().zip(&mut numbers) {
            match *channel {
                Channel::Position(axis) => at[axis] = number,
                Channel::Rotation(axis) => {
                    turn *= Quat::from_axis_angle(Vec3::AXES[axis], number.to_radians())
                }
            }
        }
        (turn, at)
    })
}

/// Reads as far as the word `MOTION`.
fn hierarchy<'a>(
    words: &mut Words<'a, impl Iterator<Item = (usize, &'a str)>>,
) -> Result<(Vec<Joint>, Vec<Bone>), Fault> {
    let mut joints = Vec::new();
    let mut bones: Vec<Bone> = Vec::new();
    let mut open: Vec<usize> = Vec::new();
    loop {
        let word = words.word("MOTION")?;
        match (word.to_ascii_uppercase().as_str(), open.last().copied()) {
            ("MOTION", None) => return Ok((joints, bones)),
            (kind @ ("ROOT" | "JOINT" | "END"), parent) => {
                let name = words.name();
                let name = if kind == "END" {
                    String::new()
                } else {
                    name.into()
                };
                words.expect("{")?;
                open.push(joints.len());
                joints.push(Joint { name, parent });
                bones.push(Bone::default());
            }
            ("OFFSET", Some(joint)) => {
                bones[joint].offset = Vec3::new(words.number()?, words.number()?, words.number()?)
            }
            ("CHANNELS", Some(joint)) => {
                for _ in 0..words.number()? as usize {
                    bones[joint].channels.push(words.channel()?);
                }
            }
            ("}", Some(_)) => drop(open.pop()),
            _ => return Err((words.line, format!("{word:?} does not belong here"))),
        }
    }
}

impl<'a, Lines: Iterator<Item = (usize, &'a str)>> Words<'a, Lines> {
    fn next(&mut self) -> Option<&'a str> {
        let is_gap = |letter: char| letter.is_whitespace() || letter == ':' || letter == '\0';
        loop {
            self.rest = self.rest.trim_start_matches(is_gap);
            if !self.rest.is_empty() {
                let (word, rest) = self
                    .rest
                    .split_at(self.rest.find(is_gap).unwrap_or(self.rest.len()));
                self.rest = rest;
                return Some(word);
            }
            (self.line, self.rest) = self.lines.next()?;
        }
    }

    /// A joint's name runs to the end of its line or to a brace, and may hold spaces and colons.
    fn name(&mut self) -> &'a str {
        let (name, rest) = self
            .rest
            .split_at(self.rest.find('{').unwrap_or(self.rest.len()));
        self.rest = rest;
        name.trim()
    }

    fn word(&mut self, wanted: &str) -> Result<&'a str, Fault> {
        self.next().ok_or_else(|| {
            (
                self.line,
                format!("the file ends where {wanted} is expected"),
            )
        })
    }

    fn expect(&mut self, wanted: &str) -> Result<(), Fault> {
        match self.word(wanted)? {
            word if word.eq_ignore_ascii_case(wanted) => Ok(()),
            word => Err((
                self.line,
                format!(
                    "expected {wanted}, and found {:?}",
                    word.chars().take(20).collect::<String>()
                ),
            )),
        }
    }

    fn number(&mut self) -> Result<f32, Fault> {
        let word = self.word("a number")?;
        self.parse(word)
    }

    fn parse(&self, word: &str) -> Result<f32, Fault> {
        let number = word.parse().ok().filter(|number: &f32| number.is_finite());
        number.ok_or_else(|| (self.line, format!("{word:?} is not a finite number")))
    }

    fn channel(&mut self) -> Result<Channel, Fault> {
        let word = self.word("a channel")?;
        let lower = word.to_ascii_lowercase();
        let axis = ["x", "y", "z"]
            .iter()
            .position(|axis| lower.starts_with(axis));
        match (axis, lower.get(1..)) {
            (Some(axis), Some("position")) => Ok(Channel::Position(axis)),
            (Some(axis), Some("rotation")) => Ok(Channel::Rotation(axis)),
            _ => Err((
                self.line,
                format!("{word:?} is not a channel such as Xposition or Zrotation"),
            )),
        }
    }
}
