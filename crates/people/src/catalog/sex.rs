//! The two values of the tables' `Gender` field.

use serde::{Deserialize, Serialize};

use super::fields::{Fields, Parsed};

/// Which presets, default items and traits apply to someone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Sex {
    Female,
    Male,
}

impl Sex {
    pub(super) fn parse(fields: Fields) -> Parsed<Option<Self>> {
        fields.choice("Gender", &[("female", Self::Female), ("male", Self::Male)])
    }
}
