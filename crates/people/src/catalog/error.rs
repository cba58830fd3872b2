//! What is wrong with a piece of content, and where.

use std::fmt;

/// A fault in a content file. It displays as `file:line:column: cause` or `file: place: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct ContentError {
    /// The path of a file on disk, or the name of a built-in one.
    pub file: String,
    /// A line, a `line:column`, the name of a part, or nothing.
    pub place: String,
    /// What is wrong there.
    pub cause: String,
}

impl ContentError {
    /// From its three parts.
    pub fn new(
        file: impl fmt::Display,
        place: impl fmt::Display,
        cause: impl fmt::Display,
    ) -> Self {
        Self {
            file: file.to_string(),
            place: place.to_string(),
            cause: cause.to_string(),
        }
    }
}

impl fmt::Display for ContentError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { file, place, cause } = self;
        match place.chars().next() {
            None => write!(formatter, "{file}: {cause}"),
            Some('0'..='9') => write!(formatter, "{file}:{place}: {cause}"),
            Some(_) => write!(formatter, "{file}: {place}: {cause}"),
        }
    }
}

impl std::error::Error for ContentError {}
