//! Share codes: a character as one short word, to paste into a chat or a command line.
//!
//! A code is `FLN1-`, then one number in base 58 that holds every choice, then five characters of checksum.
//! Names go by numbers that never change (`ids`), so a code means the same person whatever content is added.
//! Sliders are kept to four decimal places, however long that makes the code. The person's name is left out.

mod mixed_radix;
mod search;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use super::ids::{NameKind, Token};
use super::{Character, CharacterError, FreeColour};
use crate::catalog::{Catalog, ContentError};
use mixed_radix::{DigitReader, DigitWriter};
use search::{CodeStart, PREFIX, checksum};

const VERSION: u32 = 1;
/// The numbers of steps to which a code may have rounded its sliders. New codes use the first.
const GRIDS: [u32; 6] = [10_000, 1000, 250, 100, 50, 20];
/// The creator moves sliders in hundredths, so on any finer grid such values have a shorter form.
const HUNDREDTHS: u32 = 100;
/// The most sliders that can be written in a row by id; any others are written with their tokens.
const MOST_SLIDERS_BY_ID: u64 = 1024;

/// An id of a colour whose high byte is this stands for a free colour. Its low byte is the red, and the green and the
/// blue follow.
const FREE_COLOUR: u8 = 0xFF;

impl Character {
    /// The most characters in the code of anyone made from the built-in content.
    pub const LONGEST_CODE: usize = 864;

    /// This character's share code. A slider of up to four decimal places is kept exactly, and any other is
    /// rounded to four.
    pub fn code(&self) -> String {
        let body = self.write().finish();
        format!("{PREFIX}{VERSION}-{body}{}", checksum(&body))
    }

    /// Whether anything in `text` starts like a share code, of any version.
    pub fn is_code(text: &str) -> bool {
        search::starts(text).next().is_some()
    }

    /// The character in the first valid share code in `text`. Words round the code are ignored, and so are
    /// spaces, line breaks and punctuation within it. What it names and the catalog lacks is kept: see
    /// [`Self::missing`].
    pub fn from_code(catalog: &Catalog, text: &str) -> Result<Self, CharacterError> {
        let mut first_fault = None;
        for start in search::starts(text) {
            match Self::from_start(catalog, &start) {
                Ok(character) => return Ok(character.respelt(catalog)),
                Err(cause) => drop(first_fault.get_or_insert(cause)),
            }
        }
        let none = || format!("there is none in the text; it should start with {PREFIX}{VERSION}-");
        Err(ContentError::new("share code", "", first_fault.unwrap_or_else(none)).into())
    }

    /// The first valid code in `text`, with nothing round it. Failing that, just enough of the first faulty one to
    /// give the same error; or nothing.
    pub fn code_within(text: &str) -> String {
        let whole = |start: CodeStart| {
            start
                .body()
                .map(|body| format!("{PREFIX}{}-{body}{}", start.version, checksum(&body)))
        };
        let stub = |start: CodeStart| {
            format!(
                "{PREFIX}{}-{}",
                start.version,
                String::from_iter(start.invalid_symbol())
            )
        };
        search::starts(text)
            .find_map(whole)
            .or_else(|| search::starts(text).next().map(stub))
            .unwrap_or_default()
    }

    /// A warning for each painting that the code in `text` names without an id, as release 0.1 did, and that was
    /// taken to be one here.
    pub fn doubts_about_code(catalog: &Catalog, text: &str) -> Vec<String> {
        let as_stored =
            search::starts(text).find_map(|start| Self::from_start(catalog, &start).ok());
        let names = as_stored
            .iter()
            .flat_map(|person| person.outfit.keys().chain(person.sliders.keys()));
        let is_guessed = |name: &&String| {
            catalog
                .files
                .paintings
                .former_names()
                .any(|(short, _)| short == *name)
        };
        let doubt = |name| {
            format!(
                "this code is from Flaneur 0.1, and does not say whose {name} it means; the one here is shown"
            )
        };
        names.filter(is_guessed).map(doubt).collect()
    }

    /// The character, before its names are matched to the catalog's spelling.
    fn from_start(catalog: &Catalog, start: &CodeStart) -> Result<Self, String> {
        if start.version != VERSION {
            return Err(format!(
                "it is of version {}, and this Flaneur reads version {VERSION}",
                start.version
            ));
        }
        let mistyped = || match start.invalid_symbol() {
            Some(symbol) => format!("it is mistyped: no code has {symbol:?} in it"),
            None => "it is mistyped or cut short".to_owned(),
        };
        let mut reader = start
            .body()
            .as_deref()
            .and_then(DigitReader::new)
            .ok_or_else(mistyped)?;
        let character = Self::read(catalog, &mut reader);
        reader
            .is_used_up()
            .then_some(character)
            .ok_or_else(mistyped)
    }

    fn write(&self) -> DigitWriter {
        let mut out = DigitWriter::default();
        out.put(0, GRIDS.len() as u64);
        self.write_sliders(&mut out);
        put_optional(&mut out, NameKind::Head, self.head.as_ref());
        put_name(&mut out, NameKind::Skin, &self.skin);
        put_name(&mut out, NameKind::EyeColour, &self.eyes);
        put_name(&mut out, NameKind::HairColour, &self.hair_colour);
        for (layer, colour) in &self.layers {
            out.flag(true);
            put_name(&mut out, NameKind::Layer, layer);
            put_optional(&mut out, NameKind::LayerColour, colour.as_ref());
        }
        out.flag(false);
        for (item, dyes) in &self.outfit {
            out.flag(true);
            put_name(&mut out, NameKind::Item, item);
            out.put(dyes.len().min(3) as u32, 4);
            dyes.iter()
                .take(3)
                .for_each(|dye| put_name(&mut out, NameKind::Dye, dye));
            put_optional(&mut out, NameKind::WearOption, self.options.get(item));
            put_optional(&mut out, NameKind::Pattern, self.patterns.get(item));
        }
        out
    }

    fn write_sliders(&self, out: &mut DigitWriter) {
        let mut row = BTreeMap::new();
        let mut others = Vec::new();
        for (name, &value) in &self.sliders {
            match NameKind::Slider.token(name) {
                Token::Id(id) if u64::from(id) + 1 < MOST_SLIDERS_BY_ID => {
                    row.insert(u32::from(id), value);
                }
                _ => others.push((name, value)),
            }
        }
        let length = row.last_key_value().map_or(0, |(id, _)| id + 1);
        out.put(length, MOST_SLIDERS_BY_ID);
        (0..length).for_each(|id| put_value(out, row.get(&id).copied()));
        for (name, value) in others {
            put_value(out, Some(value));
            put_name(out, NameKind::Slider, name);
        }
        put_value(out, None);
    }

    /// Every list ends at a digit of 0, so this ends whatever the number is.
    fn read(catalog: &Catalog, from: &mut DigitReader) -> Self {
        let name =
            |from: &mut DigitReader, kind: NameKind| kind.name(catalog, take_token(from, kind));
        let optional = |from: &mut DigitReader, kind| from.flag().then(|| name(from, kind));
        let mut character = Self::blank(catalog);
        let grid = GRIDS[from.take(GRIDS.len() as u64) as usize];
        for id in 0..from.take(MOST_SLIDERS_BY_ID) {
            let slider = |value| (NameKind::Slider.name(catalog, Token::Id(id as u16)), value);
            character.sliders.extend(take_value(from, grid).map(slider));
        }
        while let Some(value) = take_value(from, grid) {
            character
                .sliders
                .insert(name(from, NameKind::Slider), value);
        }
        character.head = optional(from, NameKind::Head);
        [character.skin, character.eyes, character.hair_colour] =
            [NameKind::Skin, NameKind::EyeColour, NameKind::HairColour]
                .map(|kind| name(from, kind));
        while from.flag() {
            character.layers.insert(
                name(from, NameKind::Layer),
                optional(from, NameKind::LayerColour),
            );
        }
        while from.flag() {
            let item = name(from, NameKind::Item);
            character.outfit.insert(
                item.clone(),
                (0..from.take(4))
                    .map(|_| name(from, NameKind::Dye))
                    .collect(),
            );
            character
                .options
                .extend(optional(from, NameKind::WearOption).map(|option| (item.clone(), option)));
            character
                .patterns
                .extend(optional(from, NameKind::Pattern).map(|pattern| (item, pattern)));
        }
        character
    }
}

/// The ids of a kind that take one digit. The next two digits announce a larger id, and a CRC.
/// These numbers are part of the format.
fn short_ids(kind: NameKind) -> u32 {
    match kind {
        NameKind::Slider => 0,
        NameKind::EyeColour | NameKind::WearOption | NameKind::Pattern => 30,
        NameKind::Head | NameKind::Skin | NameKind::HairColour | NameKind::LayerColour => 62,
        NameKind::Dye => 134,
        NameKind::Layer | NameKind::Item => 230,
    }
}

fn put_name(out: &mut DigitWriter, kind: NameKind, name: &str) {
    let short = short_ids(kind);
    match kind.token(name) {
        Token::Id(id) if u32::from(id) < short => out.put(id.into(), u64::from(short) + 2),
        Token::Id(id) => {
            out.put(short, u64::from(short) + 2);
            out.put(id.into(), 1 << 16);
        }
        Token::Colour(FreeColour([red, green, blue])) => {
            out.put(short, u64::from(short) + 2);
            out.put(u16::from_be_bytes([FREE_COLOUR, red]).into(), 1 << 16);
            out.put(u16::from_be_bytes([green, blue]).into(), 1 << 16);
        }
        Token::Crc(sum) => {
            out.put(short + 1, u64::from(short) + 2);
            out.put(sum, 1 << 32);
        }
    }
}

fn take_token(from: &mut DigitReader, kind: NameKind) -> Token {
    let short = short_ids(kind);
    match from.take(u64::from(short) + 2) {
        id if id < short => Token::Id(id as u16),
        digit if digit == short => match (from.take(1 << 16) as u16).to_be_bytes() {
            [FREE_COLOUR, red] if kind.is_colour() => {
                let [green, blue] = (from.take(1 << 16) as u16).to_be_bytes();
                Token::Colour(FreeColour([red, green, blue]))
            }
            id => Token::Id(u16::from_be_bytes(id)),
        },
        _ => Token::Crc(from.take(1 << 32)),
    }
}

fn put_optional(out: &mut DigitWriter, kind: NameKind, name: Option<&String>) {
    out.flag(name.is_some());
    name.into_iter().for_each(|name| put_name(out, kind, name));
}

/// A digit for whether there is no value, one on the grid or one in hundredths; then the value.
fn put_value(out: &mut DigitWriter, value: Option<f32>) {
    const FORMS: u64 = 3;
    let Some(value) = value else {
        return out.put(0, FORMS);
    };
    let steps = |grid: u32| (value * grid as f32).round();
    let is_brief = steps(HUNDREDTHS) / HUNDREDTHS as f32 == value;
    let grid = if is_brief { HUNDREDTHS } else { GRIDS[0] };
    out.put(1 + u32::from(is_brief), FORMS);
    out.put(steps(grid) as u32, u64::from(grid) + 1);
}

fn take_value(from: &mut DigitReader, grid: u32) -> Option<f32> {
    let grid =
        [None, Some(grid), Some(HUNDREDTHS)][from.take(2 + u64::from(grid > HUNDREDTHS)) as usize]?;
    Some(from.take(u64::from(grid) + 1) as f32 / grid as f32)
}
