//! Tells one player's `painted_top_1` from another's.
//!
//! On disk a painting goes by a short name, which is only a number in its painter's collection. Its identity is
//! the id in its `NAME.painting.ron`. As its mod is loaded the id is added to that name wherever it stands, in
//! file names and in text, so the catalog, characters and share codes hold `painted_top_1_0a1b2c3d`.
//!
//! Release 0.1 wrote no id. Such a painting gets the checksum of its files, and only such a painting matches a short
//! name in a stored character, since only 0.1 stored short names.

use std::collections::BTreeMap;

use flaneur_format::text;
use serde::{Deserialize, Serialize};

use super::ContentError;

const PREFIX: &str = "painted_";
/// Hexadecimal digits.
const ID_LENGTH: usize = 8;
/// How the name of the file with a painting's id ends.
pub const ID_SUFFIX: &str = ".painting.ron";
/// The table that makes a painting an item or a slider. A mod without it can only replace another's files.
const TABLE_SUFFIXES: [&str; 2] = ["_customization_items.xtbl", "_player_creation.xtbl"];

/// A painting's id: the contents of `NAME.painting.ron`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[serde(rename = "Mark")]
pub struct PaintingId {
    id: String,
    /// Whether it was first saved without an id, and so may be worn by its short name.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub predates_ids: bool,
}

impl PaintingId {
    /// For a new painting.
    pub fn new(id: u32) -> Self {
        Self {
            id: format!("{id:08x}"),
            predates_ids: false,
        }
    }

    /// For a painting that has no id, from the names and contents of the files in its mod.
    pub fn from_checksum<'a>(
        short_name: &str,
        files: impl Iterator<Item = (&'a str, &'a [u8])>,
    ) -> Self {
        let own: BTreeMap<_, _> = files
            .map(|(name, bytes)| (name.to_lowercase(), bytes))
            .filter(|(name, _)| is_file_of(short_name, name))
            .filter(|(name, _)| {
                [".png", ".ron", ".xtbl"]
                    .iter()
                    .any(|ending| name.ends_with(ending))
            })
            .collect();
        let mut checksum = flate2::Crc::new();
        for (name, bytes) in own {
            // An editor may change a text's encoding and the ends of its lines, and it is still the same painting.
            match name.ends_with(".png") {
                true => checksum.update(bytes),
                false => {
                    checksum.update(format!("{}\n", text::decode(bytes).trim_end()).as_bytes())
                }
            }
        }
        Self {
            predates_ids: true,
            ..Self::new(checksum.sum())
        }
    }

    /// An error is a place and a cause.
    pub fn parse(bytes: &[u8]) -> Result<Self, (String, String)> {
        let mut parsed: Self = text::ron(&text::decode(bytes))?;
        parsed.id.make_ascii_lowercase();
        match is_id(&parsed.id) {
            true => Ok(parsed),
            false => Err((
                "id".into(),
                format!("it must be {ID_LENGTH} hexadecimal digits"),
            )),
        }
    }

    /// The name and contents of the id file for a new painting of this full name.
    pub fn file_for(full_name: &str) -> Option<(String, Vec<u8>)> {
        let id = full_name
            .strip_prefix(short_name(full_name))?
            .strip_prefix('_')?;
        let id = Self {
            id: id.into(),
            predates_ids: false,
        };
        Some((format!("{full_name}{ID_SUFFIX}"), id.to_bytes()))
    }

    /// The contents of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        (ron::to_string(self).expect("it is plain data") + "\n").into_bytes()
    }

    /// A short name with this id after it.
    pub fn full_name(&self, short_name: &str) -> String {
        format!("{short_name}_{}", self.id)
    }
}

/// The paintings that have been loaded so far.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Paintings {
    /// By short name, the full name of the last to be loaded.
    newest: BTreeMap<String, String>,
    /// The same, of those that predate ids.
    predating_ids: BTreeMap<String, String>,
}

impl Paintings {
    /// Notes the paintings among one mod's files, whose names are in lower case. Gives an id file for each that
    /// lacks one. An error gives its file by name alone.
    pub fn register(
        &mut self,
        files: &[(&str, &[u8])],
    ) -> Result<Vec<(String, Vec<u8>)>, ContentError> {
        let mut missing_id_files = Vec::new();
        for (table, _) in files {
            let Some(name) = TABLE_SUFFIXES
                .iter()
                .find_map(|suffix| table.strip_suffix(suffix))
            else {
                continue;
            };
            let short = short_name(name);
            if !is_short_name(short) {
                continue;
            }
            let id_file = format!("{name}{ID_SUFFIX}");
            let id = match files.iter().find(|(name, _)| *name == id_file) {
                Some((_, bytes)) => PaintingId::parse(bytes)
                    .map_err(|(place, cause)| ContentError::new(&id_file, place, cause))?,
                None if short != name => continue,
                None => {
                    let id = PaintingId::from_checksum(short, files.iter().copied());
                    missing_id_files.push((id_file, id.to_bytes()));
                    id
                }
            };
            self.newest.insert(short.into(), id.full_name(short));
            if id.predates_ids {
                self.predating_ids.insert(short.into(), id.full_name(short));
            }
        }
        Ok(missing_id_files)
    }

    /// A file of a mod, with every known painting called by its full name.
    pub fn qualify(&self, name: &str, bytes: Vec<u8>) -> (String, Vec<u8>) {
        if self.newest.is_empty() {
            return (name.into(), bytes);
        }
        rewrite_file(name, bytes, |text| {
            qualify(text, |short| self.newest.get(short).cloned())
        })
    }

    /// Each short name that a stored character may use, and the full name that it stands for.
    pub fn former_names(&self) -> impl Iterator<Item = (&str, &str)> {
        self.predating_ids
            .iter()
            .map(|(short, full)| (short.as_str(), full.as_str()))
    }
}

/// The name without its painting's id. Any other name is given back as it is.
pub fn short_name(name: &str) -> &str {
    match name.rsplit_once('_') {
        Some((short, id)) if is_id(id) && is_short_name(short) => short,
        _ => name,
    }
}

/// Whether a file, named in lower case, is part of the painting called `name`.
pub fn is_file_of(name: &str, file: &str) -> bool {
    file.strip_prefix(name)
        .is_some_and(|rest| rest.starts_with(['_', '.']))
}

/// The text, with each short name that has no id after it replaced by what `full_name` gives for it.
pub fn qualify(text: &str, full_name: impl Fn(&str) -> Option<String>) -> String {
    let lower = text.to_ascii_lowercase();
    let mut qualified = String::new();
    let mut copied = 0;
    for (start, _) in lower.match_indices(PREFIX) {
        if start < copied || lower[..start].ends_with(is_name_letter) {
            continue;
        }
        let word = lower[start..]
            .split(|letter| !is_name_letter(letter))
            .next()
            .unwrap_or_default();
        let mut ends = word
            .match_indices('_')
            .map(|(end, _)| end)
            .chain([word.len()]);
        let Some(end) = ends.find(|&end| is_short_name(&word[..end])) else {
            continue;
        };
        let has_id = word[end..].split('_').nth(1).is_some_and(is_id);
        if let Some(full) = full_name(&word[..end]).filter(|_| !has_id) {
            qualified.extend([&text[copied..start], &full]);
            copied = start + end;
        }
    }
    qualified + &text[copied..]
}

/// Whether the text names a painting without its id.
pub(crate) fn has_short_name(text: &str) -> bool {
    qualify(text, |_| Some(String::new())) != text
}

/// Applies `rewrite` to a file's name, and to its contents if they are a table or RON.
pub fn rewrite_file(
    name: &str,
    bytes: Vec<u8>,
    rewrite: impl Fn(&str) -> String,
) -> (String, Vec<u8>) {
    let lower = name.to_lowercase();
    let text = (lower.ends_with(".ron") || lower.ends_with(".xtbl")).then(|| text::decode(&bytes));
    let rewritten = text
        .as_deref()
        .map(&rewrite)
        .filter(|rewritten| Some(rewritten) != text.as_ref());
    (rewrite(name), rewritten.map_or(bytes, String::into_bytes))
}

/// Whether it has the form `painted_KIND_NUMBER`.
pub fn is_short_name(name: &str) -> bool {
    let parts = name
        .strip_prefix(PREFIX)
        .and_then(|rest| rest.rsplit_once('_'));
    parts.is_some_and(|(_, number)| number.len() < ID_LENGTH && number.parse::<u32>().is_ok())
}

fn is_id(text: &str) -> bool {
    text.len() == ID_LENGTH && text.bytes().all(|digit| digit.is_ascii_hexdigit())
}

fn is_name_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_short_names_without_an_id_are_qualified() {
        let known =
            |short: &str| (short == "painted_top_1").then(|| "painted_top_1_0a1b2c3d".to_owned());
        for (text, expected) in [
            (
                "<Name>Painted_Top_1</Name>",
                "<Name>painted_top_1_0a1b2c3d</Name>",
            ),
            (
                "\"é painted_top_1_arm.png\"",
                "\"é painted_top_1_0a1b2c3d_arm.png\"",
            ),
            (
                "painted_top_1 painted_top_1",
                "painted_top_1_0a1b2c3d painted_top_1_0a1b2c3d",
            ),
        ] {
            assert_eq!(qualify(text, known), expected);
        }
        for text in [
            "painted_top_12",
            "unpainted_top_1",
            "painted_top_1_12345678_arm.png",
            "painted_",
        ] {
            assert_eq!(qualify(text, known), text);
        }
    }

    #[test]
    fn a_painting_with_no_id_keeps_its_checksum_however_its_text_is_saved() {
        let id = |text: &str| {
            PaintingId::from_checksum(
                "painted_top_1",
                [("painted_top_1.garment.ron", text.as_bytes())].into_iter(),
            )
        };
        assert_eq!(id("(\n)\n"), id("\u{FEFF}(\r\n)"));
        assert_ne!(id("(\n)\n"), id("(lift: 2)\n"));
    }

    #[test]
    fn an_id_is_taken_only_off_a_painting_s_name() {
        assert_eq!(short_name("painted_top_1_12345678"), "painted_top_1");
        assert_eq!(
            ["cap_12345678", "painted_top_1"].map(short_name),
            ["cap_12345678", "painted_top_1"]
        );
    }
}
