//! Flaneur grows people from small tables and walks them down a street.
//!
//! ```
//! use flaneur::{catalog::Catalog, character::Character, model::Model};
//!
//! let catalog = Catalog::built_in()?;
//! let look = Character::random(&catalog, 7).look(&catalog);
//! let model = Model::grow(&catalog, &look, std::f32::consts::PI / 4.0)?;
//! assert_eq!(model.parts[0].name, "body");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! These modules come from the `flaneur-people` crate, which a program can also use alone.
//! What they document keeps working in every later release.
//!
//! | Module | Gives |
//! |---|---|
//! | [`catalog`] | all content, from the built-in files and any mods |
//! | [`character`] | who someone is: presets, random people, strangers, saves and share codes |
//! | [`body`] | their skeleton and distance field |
//! | [`mesher`] | a field as triangles |
//! | [`model`] | a whole dressed person, as meshes and materials |
//! | [`motion`] | poses and clips for any skeleton |
//! | [`export`] | a model as glTF |
//!
//! The hidden modules are the game's own. They are open to its binary, tests and benchmarks, and may change.

pub use flaneur_people::{body, character, export, glam, image, mesher, model, motion};

/// All that people are made from, typed and checked once; and a watcher for the folders that it came from.
pub mod catalog {
    pub use flaneur_people::catalog::*;

    pub use crate::content::Watcher;
}

#[doc(hidden)]
#[cfg_attr(not(test), warn(clippy::disallowed_methods))]
pub mod action;
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
#[cfg_attr(not(test), warn(clippy::disallowed_methods))]
pub mod content;
#[doc(hidden)]
pub mod lod;
#[doc(hidden)]
pub mod saves;
#[doc(hidden)]
#[cfg_attr(not(test), warn(clippy::disallowed_methods))]
pub mod scene;
#[doc(hidden)]
#[cfg_attr(not(test), warn(clippy::disallowed_methods))]
pub mod screens;
#[doc(hidden)]
pub mod secondary_motion;
#[doc(hidden)]
pub mod settings;
#[doc(hidden)]
#[cfg_attr(not(test), warn(clippy::disallowed_methods))]
pub mod street;

#[cfg(feature = "game")]
mod audio;
#[cfg(web)]
mod browser;
mod card;
#[cfg(feature = "game")]
mod devices;
#[cfg(feature = "game")]
mod game;
#[cfg(feature = "game")]
mod gl;
#[cfg_attr(not(test), warn(clippy::disallowed_methods))]
mod hunt;
mod output;
mod platform;
#[cfg(feature = "game")]
mod render;
#[cfg(feature = "game")]
mod scenery;
mod ui;
#[cfg(feature = "game")]
mod window;

#[cfg(feature = "game")]
#[doc(hidden)]
pub use game::Offscreen;

/// Runs the examples in the library's guide as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryGuide;
