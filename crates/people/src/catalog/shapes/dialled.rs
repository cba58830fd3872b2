//! Numbers that depend on sex and on a person's dials.

use std::collections::BTreeMap;
use std::ops::{Add, Mul};

use serde::{Deserialize, Serialize};

/// The key of the value that holds when every dial is at zero.
const BASE: &str = "base";

/// A (male, female) base value, and its change for each unit of the dials named.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(transparent)]
pub(crate) struct Dialled<T>(BTreeMap<String, (T, T)>);

impl<T: Copy> Dialled<T> {
    /// One term, the same for both sexes.
    #[cfg(feature = "tools")]
    pub fn term(dial: &str, change: T) -> Self {
        Self([(dial.to_owned(), (change, change))].into())
    }

    /// Every key, with its (male, female) values.
    pub fn terms(&self) -> impl Iterator<Item = (&str, (T, T))> {
        self.0.iter().map(|(name, &values)| (name.as_str(), values))
    }
}

impl<T: Copy + Default + Add<Output = T> + Mul<f32, Output = T>> Dialled<T> {
    /// The value for someone `female` of the way (0 to 1) from male to female.
    pub fn at(&self, female: f32, dial: impl Fn(&str) -> f32) -> T {
        self.0
            .iter()
            .fold(T::default(), |sum, (name, &(for_male, for_female))| {
                let amount = if name == BASE { 1.0 } else { dial(name) };
                sum + for_male * (amount * (1.0 - female)) + for_female * (amount * female)
            })
    }

    /// The value with every dial at zero.
    pub fn base(&self, female: f32) -> T {
        self.at(female, |_| 0.0)
    }

    /// Adds another table's terms to these.
    pub fn add_terms(&mut self, other: &Self) {
        for (name, (male, female)) in other.terms() {
            let own = self.0.entry(name.to_owned()).or_default();
            *own = (own.0 + male, own.1 + female);
        }
    }

    /// The dials that change this value.
    pub fn dials(&self) -> impl Iterator<Item = &str> {
        self.0
            .keys()
            .map(String::as_str)
            .filter(|name| *name != BASE)
    }
}
