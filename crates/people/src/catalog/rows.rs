//! A table's rows, in order and by name.

use std::ops::Deref;

use flaneur_format::names;
use fnv::FnvHashMap;

use super::paintings;

/// A name that no row has. It displays with the near name, if there is one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct UnknownName(String);

/// Rows in table order. They index and iterate as a slice, and are found by name in any letter case.
#[derive(Clone, Debug)]
pub struct Rows<T> {
    /// What a row is called in a message.
    kind: &'static str,
    rows: Vec<T>,
    names: Vec<String>,
    positions: FnvHashMap<String, usize>,
}

impl<T> Rows<T> {
    pub(super) fn new(kind: &'static str) -> Self {
        Self {
            kind,
            rows: Vec::new(),
            names: Vec::new(),
            positions: FnvHashMap::default(),
        }
    }

    /// Adds a row at the end, or in the place of the one that has its name.
    pub(super) fn insert(&mut self, name: String, row: T) {
        let position = *self
            .positions
            .entry(names::key(&name))
            .or_insert(self.rows.len());
        if position == self.rows.len() {
            self.names.push(name);
            self.rows.push(row);
        } else {
            self.names[position] = name;
            self.rows[position] = row;
        }
    }

    /// The index of the row called `name`.
    pub fn position(&self, name: &str) -> Option<usize> {
        // Most names are their own keys, which saves making one.
        let position = self.positions.get(name);
        position
            .or_else(|| self.positions.get(&names::key(name)))
            .copied()
    }

    /// The row called `name`.
    pub fn named(&self, name: &str) -> Option<&T> {
        self.position(name).map(|position| &self.rows[position])
    }

    /// The row called `name`, or an error to show the user. A painting's id may be left out of its name, which
    /// then means the last painting of that name to be loaded.
    pub fn find(&self, name: &str) -> Result<&T, UnknownName> {
        let painting = || {
            self.names
                .iter()
                .rposition(|full| names::same(paintings::short_name(full), name))
        };
        let position = self.position(name).or_else(painting);
        let unknown = || UnknownName(names::unknown(self.kind, name, self.names()));
        position
            .map(|position| &self.rows[position])
            .ok_or_else(unknown)
    }

    /// The rows' names, in order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }
}

impl<T> Deref for Rows<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.rows
    }
}
