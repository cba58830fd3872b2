//! Grows rigged, dressed and animated people from small tables, for any engine.
//!
//! ```
//! use flaneur_people::{catalog::Catalog, character::Character, model::Model};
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
//! | [`model`] | a whole dressed person, as meshes, materials and baked textures |
//! | [`motion`] | poses and clips for any skeleton |
//! | [`export`] | a model as glTF |
//!
//! The `files` feature adds the functions that take a path, `threads` bakes and exports on every core, and `fbx` reads
//! motion files of that kind. The first two are on by default. [`glam`], [`image`] and [`bytemuck`] are the versions that this crate's types use.
//!
//! [`internal`], [`maths`], [`paint`], `tools` and `transfer` serve the Flaneur game, and may change in any release.

#![warn(unnameable_types)]

#[cfg_attr(not(test), warn(clippy::disallowed_methods))]
pub mod body;
mod cache;
#[cfg_attr(not(test), warn(clippy::disallowed_methods))]
pub mod catalog;
#[cfg_attr(not(test), warn(clippy::disallowed_methods))]
pub mod character;
pub mod export;
mod formula;
mod gltf_file;
pub mod internal;
#[cfg_attr(not(test), warn(clippy::disallowed_methods))]
pub mod maths;
pub mod mesher;
pub mod model;
#[cfg_attr(not(test), warn(clippy::disallowed_methods))]
pub mod motion;
#[allow(
    missing_docs,
    reason = "the shaders document what the renderer reads here"
)]
pub mod paint;
mod parallel;
#[cfg(feature = "tools")]
#[allow(
    missing_docs,
    reason = "its fields and variants are named for what they are, and it has one user"
)]
pub mod tools;
#[cfg(any(test, feature = "transfer"))]
pub mod transfer;

pub use {bytemuck, glam, image};

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
