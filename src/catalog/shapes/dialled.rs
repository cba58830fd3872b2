//! Figures that depend on sex and on a person's dials.

use std::collections::BTreeMap;
use std::ops::{Add, Mul};

use serde::Deserialize;

/// The key of the value that holds when every dial is at zero.
const BASE: &str = "base";

/// A (male, female) base value, and its change for each unit of the dials named.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(transparent)]
pub(crate) struct Dialled<T>(BTreeMap<String, (T, T)>);

impl<T: Copy + Default + Add<Output = T> + Mul<f32, Output = T>> Dialled<T> {
    /// The value for someone `female` of the way (0 to 1) from male to female.
    pub fn at(&self, female: f32, dial: impl Fn(&str) -> f32) -> T {
        self.0.iter().fold(T::default(), |sum, (name, &(for_male, for_female))| {
            let amount = if name == BASE { 1.0 } else { dial(name) };
            sum + for_male * (amount * (1.0 - female)) + for_female * (amount * female)
        })
    }

    /// The value with every dial at zero.
    pub fn base(&self, female: f32) -> T {
        self.at(female, |_| 0.0)
    }

    /// The dials that change this value.
    pub fn dials(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str).filter(|name| *name != BASE)
    }
}
