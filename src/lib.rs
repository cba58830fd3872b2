//! Flaneur grows people from small tables and walks them down a street.
//!
//! Data flows one way: `data/` and mods → catalog → character → body → model → screen or glTF.

// Much of the rest is there for the renderer, which is behind the feature.
#![cfg_attr(not(feature = "game"), allow(dead_code, unused_imports))]

pub mod action;
#[cfg(feature = "game")]
mod audio;
mod bake;
pub mod body;
pub mod catalog;
pub mod character;
pub mod cli;
#[cfg(feature = "game")]
mod devices;
pub mod export;
pub mod format;
#[cfg(feature = "game")]
mod game;
pub mod inspect;
pub mod lod;
pub mod mesher;
pub mod model;
pub mod motion;
pub mod paint;
mod painter;
pub mod random;
#[cfg(feature = "game")]
pub mod render;
pub mod scenery;
pub mod screens;
pub mod street;
pub mod ui;
