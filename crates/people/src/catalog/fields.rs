//! Typed access to the fields of a table's row.
//!
//! Real tables hold many fields that Flaneur has no use for, so unknown tags are passed over. But a tag
//! that is one typo away from a wanted one is an error: a misspelt field never becomes a silent default.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use flaneur_format::xtbl::{Element, XtblError};
use glam::Vec3;

use super::references::{Reference, ReferenceKind};

pub(super) type Parsed<T> = Result<T, XtblError>;

/// A row, or an element within one.
#[derive(Clone, Copy)]
pub(super) struct Fields<'a> {
    pub element: &'a Element,
    pub file: &'a str,
    /// Names of other content, to be checked once every table is loaded.
    pub references: &'a RefCell<Vec<Reference>>,
}

impl Fields<'_> {
    pub fn child(self, tag: &str) -> Parsed<Option<Self>> {
        match self.element.child(tag) {
            Some(element) => Ok(Some(Self { element, ..self })),
            None => self.refuse_misspelt(tag).map(|()| None),
        }
    }

    pub fn required(self, tag: &str) -> Parsed<Self> {
        self.child(tag)?.ok_or_else(|| self.missing(tag))
    }

    /// The child called `tag`, if it has text.
    pub fn filled(self, tag: &str) -> Parsed<Option<Self>> {
        Ok(self
            .child(tag)?
            .filter(|field| !field.element.text.is_empty()))
    }

    /// Parses every `tag` inside `list`. A missing list is an empty one.
    pub fn each<T>(
        self,
        list: &str,
        tag: &str,
        parse: impl FnMut(Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let Some(list) = self.child(list)? else {
            return Ok(Vec::new());
        };
        list.refuse_misspelt(tag)?;
        let members = list
            .element
            .children
            .iter()
            .filter(|element| element.is(tag));
        members
            .map(|element| Self { element, ..self })
            .map(parse)
            .collect()
    }

    pub fn text(self, tag: &str) -> Parsed<String> {
        self.optional_text(tag)?.ok_or_else(|| self.missing(tag))
    }

    pub fn optional_text(self, tag: &str) -> Parsed<Option<String>> {
        Ok(self.filled(tag)?.map(|field| field.element.text.clone()))
    }

    /// The name to show a player, which tables spell in two ways, or else the row's own.
    pub fn display_name(self) -> Parsed<String> {
        match self
            .element
            .child("DisplayName")
            .or(self.element.child("Display_Name"))
        {
            Some(field) if !field.text.is_empty() => Ok(field.text.clone()),
            Some(_) => self.text("Name"),
            None => self
                .refuse_misspelt("DisplayName")
                .and_then(|()| self.text("Name")),
        }
    }

    pub fn number(self, tag: &str, range: RangeInclusive<f32>) -> Parsed<f32> {
        self.optional_number(tag, range)?
            .ok_or_else(|| self.missing(tag))
    }

    pub fn optional_number(self, tag: &str, range: RangeInclusive<f32>) -> Parsed<Option<f32>> {
        let Some(Self { element, .. }) = self.filled(tag)? else {
            return Ok(None);
        };
        let text = &element.text;
        let lowest = range.start();
        let highest = range.end();
        match text.parse() {
            Ok(number) if range.contains(&number) => Ok(Some(number)),
            _ if text.contains(',') => Err(element.error(format!(
                "<{tag}> is {text:?}; write a decimal point, not a comma"
            ))),
            _ => Err(element.error(format!(
                "<{tag}> is {text:?}, not a number from {lowest} to {highest}"
            ))),
        }
    }

    /// Yes or true; missing means no.
    pub fn flag(self, tag: &str) -> Parsed<bool> {
        Ok(self.choice(
            tag,
            &[
                ("yes", true),
                ("no", false),
                ("true", true),
                ("false", false),
            ],
        )? == Some(true))
    }

    pub fn choice<T: Copy>(self, tag: &str, choices: &[(&str, T)]) -> Parsed<Option<T>> {
        let Some(Self { element, .. }) = self.filled(tag)? else {
            return Ok(None);
        };
        let chosen = choices
            .iter()
            .find(|(word, _)| word.eq_ignore_ascii_case(&element.text));
        chosen.map(|&(_, value)| Some(value)).ok_or_else(|| {
            let words: Vec<_> = choices.iter().map(|&(word, _)| word).collect();
            element.error(format!(
                "<{tag}> is {:?}, not one of: {}",
                element.text,
                words.join(", ")
            ))
        })
    }

    /// The `R`, `G` and `B` inside `tag`, each from 0 to 255, as sRGB from 0 to 1.
    pub fn colour(self, tag: &str) -> Parsed<Vec3> {
        let colour = self.required(tag)?;
        let [red, green, blue] = ["R", "G", "B"].map(|channel| colour.number(channel, 0.0..=255.0));
        Ok(Vec3::new(red?, green?, blue?) / 255.0)
    }

    /// The text of `tag`, which names some other content.
    pub fn reference(self, tag: &str, kind: ReferenceKind) -> Parsed<String> {
        self.optional_reference(tag, kind)?
            .ok_or_else(|| self.missing(tag))
    }

    pub fn optional_reference(self, tag: &str, kind: ReferenceKind) -> Parsed<Option<String>> {
        Ok(self
            .filled(tag)?
            .map(|field| field.refer(&field.element.text, kind)))
    }

    /// Records that this element names the `kind` called `name`, and returns the name.
    pub fn refer(self, name: &str, kind: ReferenceKind) -> String {
        let file = self.file.to_owned();
        let place = self.element.line.to_string();
        self.references.borrow_mut().push(Reference {
            kind,
            name: name.to_owned(),
            file,
            place,
        });
        name.to_owned()
    }

    fn missing(self, tag: &str) -> XtblError {
        self.element
            .error(format!("<{}> needs a <{tag}>", self.element.tag))
    }

    fn refuse_misspelt(self, tag: &str) -> Parsed<()> {
        match self
            .element
            .children
            .iter()
            .find(|child| !child.is(tag) && is_typo_of(&child.tag, tag))
        {
            Some(typo) => Err(typo.error(format!(
                "unknown field <{}>; did you mean <{tag}>?",
                typo.tag
            ))),
            None => Ok(()),
        }
    }
}

/// Whether `typed` looks like a mistyped `wanted`. Short tags get little leeway, since `Full_Value` and
/// `Nill_Value` are only two letters apart.
pub(super) fn is_typo_of(typed: &str, wanted: &str) -> bool {
    fn letters(tag: &str) -> impl Iterator<Item = char> {
        tag.chars()
            .filter(|symbol| !matches!(symbol, '_' | '-'))
            .map(|letter| letter.to_ascii_lowercase())
    }
    let leeway = match letters(wanted).count() {
        ..4 => 0,
        4..11 => 1,
        _ => 2,
    };
    // Each edit brings in at most one letter and loses at most one. This is asked of every absent field, and is far quicker.
    let [has, needs] = [typed, wanted]
        .map(|tag| letters(tag).fold(0_u32, |set, letter| set | 1 << (letter as u32 % 32)));
    (has ^ needs).count_ones() as usize <= 2 * leeway
        && strsim::damerau_levenshtein(
            &String::from_iter(letters(typed)),
            &String::from_iter(letters(wanted)),
        ) <= leeway
}
