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
//! Data flows one way, through these modules. What they document keeps working in every later release.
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

// Much of the rest is there for the renderer, which is behind the feature.
#![cfg_attr(not(feature = "game"), allow(dead_code, unused_imports))]

#[cfg_attr(not(test), warn(clippy::disallowed_methods))]
pub mod body;
#[cfg_attr(not(test), warn(clippy::disallowed_methods))]
pub mod catalog;
#[cfg_attr(not(test), warn(clippy::disallowed_methods))]
pub mod character;
pub mod export;
pub mod mesher;
pub mod model;
#[cfg_attr(not(test), warn(clippy::disallowed_methods))]
pub mod motion;

#[doc(hidden)]
#[cfg_attr(not(test), warn(clippy::disallowed_methods))]
pub mod action;
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod format;
#[doc(hidden)]
pub mod lod;
#[doc(hidden)]
#[cfg_attr(not(test), warn(clippy::disallowed_methods))]
pub mod random;
#[doc(hidden)]
pub mod saves;
#[doc(hidden)]
#[cfg_attr(not(test), warn(clippy::disallowed_methods))]
pub mod screens;
#[doc(hidden)]
#[cfg_attr(not(test), warn(clippy::disallowed_methods))]
pub mod street;

#[cfg(feature = "game")]
mod audio;
mod bake;
#[cfg(feature = "game")]
mod devices;
#[cfg(feature = "game")]
mod game;
#[cfg(feature = "game")]
mod gl;
mod inspect;
mod paint;
#[cfg_attr(not(test), warn(clippy::disallowed_methods))]
mod painter;
mod portable;
#[cfg(feature = "game")]
mod render;
mod scenery;
mod ui;
#[cfg(feature = "game")]
mod window;
