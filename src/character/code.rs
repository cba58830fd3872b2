//! Share codes: a character as one short word, to paste into a chat or a command line.
//!
//! A code is `FLN1-`, then one number in base 58 that holds every choice, then five characters of checksum.
//! Names go by numbers that never change (`ids`), so a code means the same person whatever content is added.
//! Sliders are kept as finely as there is room for in 300 characters. The person's name is left out.

mod numeral;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use super::ids::{Kind, Token};
use super::{Character, CharacterError};
use crate::catalog::{Catalog, ContentError};
use numeral::{ALPHABET, Reader, Writer};

const MARK: &str = "FLN";
const VERSION: &str = "1";
const CHECKSUM: usize = 5;
/// More than any character needs, even one made wholly from mods.
const LONGEST_READ: usize = 16_384;
/// The parts of its range to which a slider may be rounded, finest first.
const GRIDS: [u32; 6] = [10_000, 1000, 250, 100, 50, 20];
/// What the creator's steps come to. On any finer grid, these are written more briefly.
const HUNDREDTHS: u32 = 100;
/// The most sliders that can be written in a row by id; any others are written with their tokens.
const ROW: u64 = 1024;

impl Character {
    /// The most characters in the code of anyone made from the built-in content.
    pub const LONGEST_CODE: usize = 300;

    /// This character's share code.
    pub fn code(&self) -> String {
        let on_grid = |grid: usize| {
            let body = self.write(grid).finish();
            format!("{MARK}{VERSION}-{body}{}", checksum(&body))
        };
        // A mod's names may leave no room at all, and then the sliders are not made to pay for it.
        let fitting = (0..GRIDS.len()).map(on_grid).find(|code| code.len() <= Self::LONGEST_CODE);
        fitting.unwrap_or_else(|| on_grid(1))
    }

    /// Whether `text` starts like a share code, of any version.
    pub fn is_code(text: &str) -> bool {
        split(&squeezed(text)).is_some()
    }

    /// The character in a share code. Spaces and line breaks are ignored, and so are quotes round it. What it
    /// names and the catalog lacks is kept: see [`Self::missing`].
    pub fn from_code(catalog: &Catalog, code: &str) -> Result<Self, CharacterError> {
        let refuse = |cause: String| CharacterError::from(ContentError::new("share code", "", cause));
        let code = squeezed(code);
        let (version, rest) =
            split(&code).ok_or_else(|| refuse(format!("it should start with {MARK}{VERSION}-")))?;
        if version != VERSION {
            return Err(refuse(format!(
                "it is of version {version}, and this Flaneur reads version {VERSION}"
            )));
        }
        let stray = |symbol| refuse(format!("it is mistyped: no code has {symbol:?} in it"));
        Reader::new(rest).map_err(stray)?;
        let (body, sum) = rest.split_at(rest.len().saturating_sub(CHECKSUM));
        let mut reader = Reader::new(body).map_err(stray)?;
        let character = (sum == checksum(body)).then(|| Self::read(catalog, &mut reader));
        let character = character.filter(|_| reader.is_spent());
        character
            .map(|character| character.respelt(catalog))
            .ok_or_else(|| refuse("it is mistyped or cut short".into()))
    }

    fn write(&self, grid: usize) -> Writer {
        let mut out = Writer::default();
        out.put(grid as u32, GRIDS.len() as u64);
        self.write_sliders(&mut out, GRIDS[grid]);
        put_optional(&mut out, Kind::Head, self.head.as_ref());
        put_name(&mut out, Kind::Skin, &self.skin);
        put_name(&mut out, Kind::EyeColour, &self.eyes);
        put_name(&mut out, Kind::HairColour, &self.hair_colour);
        for (layer, colour) in &self.layers {
            out.flag(true);
            put_name(&mut out, Kind::Layer, layer);
            put_optional(&mut out, Kind::LayerColour, colour.as_ref());
        }
        out.flag(false);
        for (item, dyes) in &self.outfit {
            out.flag(true);
            put_name(&mut out, Kind::Item, item);
            out.put(dyes.len().min(3) as u32, 4);
            dyes.iter().take(3).for_each(|dye| put_name(&mut out, Kind::Dye, dye));
            put_optional(&mut out, Kind::WearOption, self.options.get(item));
            put_optional(&mut out, Kind::Pattern, self.patterns.get(item));
        }
        out
    }

    fn write_sliders(&self, out: &mut Writer, grid: u32) {
        let (mut row, mut others) = (BTreeMap::new(), Vec::new());
        for (name, &value) in &self.sliders {
            match Kind::Slider.token(name) {
                Token::Id(id) if u64::from(id) + 1 < ROW => drop(row.insert(u32::from(id), value)),
                _ => others.push((name, value)),
            }
        }
        let length = row.last_key_value().map_or(0, |(id, _)| id + 1);
        out.put(length, ROW);
        (0..length).for_each(|id| put_value(out, grid, row.get(&id).copied()));
        for (name, value) in others {
            put_value(out, grid, Some(value));
            put_name(out, Kind::Slider, name);
        }
        put_value(out, grid, None);
    }

    /// Every list ends at a digit of 0, so this ends whatever the number is.
    fn read(catalog: &Catalog, from: &mut Reader) -> Self {
        let name = |from: &mut Reader, kind: Kind| kind.name(catalog, take_token(from, kind));
        let optional = |from: &mut Reader, kind| from.flag().then(|| name(from, kind));
        let (mut character, grid) = (Self::blank(catalog), GRIDS[from.take(GRIDS.len() as u64) as usize]);
        for id in 0..from.take(ROW) {
            let slider = |value| (Kind::Slider.name(catalog, Token::Id(id as u16)), value);
            character.sliders.extend(take_value(from, grid).map(slider));
        }
        while let Some(value) = take_value(from, grid) {
            character.sliders.insert(name(from, Kind::Slider), value);
        }
        character.head = optional(from, Kind::Head);
        [character.skin, character.eyes, character.hair_colour] =
            [Kind::Skin, Kind::EyeColour, Kind::HairColour].map(|kind| name(from, kind));
        while from.flag() {
            character.layers.insert(name(from, Kind::Layer), optional(from, Kind::LayerColour));
        }
        while from.flag() {
            let item = name(from, Kind::Item);
            character.outfit.insert(item.clone(), (0..from.take(4)).map(|_| name(from, Kind::Dye)).collect());
            character.options.extend(optional(from, Kind::WearOption).map(|option| (item.clone(), option)));
            character.patterns.extend(optional(from, Kind::Pattern).map(|pattern| (item, pattern)));
        }
        character
    }
}

/// The ids of a kind that take one digit. The next two digits announce a larger id, and a CRC.
/// These numbers are part of the format.
fn short_ids(kind: Kind) -> u32 {
    match kind {
        Kind::Slider => 0,
        Kind::EyeColour | Kind::WearOption | Kind::Pattern => 30,
        Kind::Head | Kind::Skin | Kind::HairColour | Kind::LayerColour => 62,
        Kind::Dye => 134,
        Kind::Layer | Kind::Item => 230,
    }
}

fn put_name(out: &mut Writer, kind: Kind, name: &str) {
    let short = short_ids(kind);
    let (digit, long) = match kind.token(name) {
        Token::Id(id) if u32::from(id) < short => (id.into(), None),
        Token::Id(id) => (short, Some((id.into(), 1 << 16))),
        Token::Crc(sum) => (short + 1, Some((sum, 1 << 32))),
    };
    out.put(digit, u64::from(short) + 2);
    long.into_iter().for_each(|(digit, radix)| out.put(digit, radix));
}

fn take_token(from: &mut Reader, kind: Kind) -> Token {
    let short = short_ids(kind);
    match from.take(u64::from(short) + 2) {
        id if id < short => Token::Id(id as u16),
        digit if digit == short => Token::Id(from.take(1 << 16) as u16),
        _ => Token::Crc(from.take(1 << 32)),
    }
}

fn put_optional(out: &mut Writer, kind: Kind, name: Option<&String>) {
    out.flag(name.is_some());
    name.into_iter().for_each(|name| put_name(out, kind, name));
}

/// A digit for whether there is no value, one on the grid or one in hundredths; then the value.
fn put_value(out: &mut Writer, grid: u32, value: Option<f32>) {
    let forms = 2 + u64::from(grid > HUNDREDTHS);
    let Some(value) = value else { return out.put(0, forms) };
    let steps = |grid: u32| (value * grid as f32).round();
    let is_brief = grid > HUNDREDTHS && steps(HUNDREDTHS) / HUNDREDTHS as f32 == value;
    let grid = if is_brief { HUNDREDTHS } else { grid };
    out.put(1 + u32::from(is_brief), forms);
    out.put(steps(grid) as u32, u64::from(grid) + 1);
}

fn take_value(from: &mut Reader, grid: u32) -> Option<f32> {
    let grid = [None, Some(grid), Some(HUNDREDTHS)][from.take(2 + u64::from(grid > HUNDREDTHS)) as usize]?;
    Some(from.take(u64::from(grid) + 1) as f32 / grid as f32)
}

/// The last five places of the body's CRC-32 in base 58, lowest first.
fn checksum(body: &str) -> String {
    let mut crc = flate2::Crc::new();
    crc.update(body.as_bytes());
    let places = std::iter::successors(Some(crc.sum() as usize), |rest| Some(rest / ALPHABET.len()));
    places.take(CHECKSUM).map(|rest| char::from(ALPHABET[rest % ALPHABET.len()])).collect()
}

/// Without what a chat or an editor may have put in or round it.
fn squeezed(code: &str) -> String {
    let is_padding = |symbol: &char| symbol.is_whitespace() || "`\"'\u{ad}\u{200b}\u{feff}".contains(*symbol);
    code.chars().filter(|symbol| !is_padding(symbol)).take(LONGEST_READ).collect()
}

/// A code's version, and what follows it.
fn split(code: &str) -> Option<(&str, &str)> {
    let (version, rest) = code.strip_prefix(MARK)?.split_once('-')?;
    version.parse::<u32>().is_ok().then_some((version, rest))
}
