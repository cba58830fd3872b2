//! The names of the screens, as the command line and recordings spell them.

use serde::{Deserialize, Serialize};

/// Which screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum ScreenName {
    /// Shape and dress a character.
    #[default]
    Creator,
    /// Walk among strangers.
    Street,
    /// See the crowd in rows.
    Lineup,
    /// Watch the street, hands free.
    Tour,
    /// Inspect people, and paint on them.
    Workshop,
}
