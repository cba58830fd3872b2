//! Patterns: tiling masks that choose which of three dyes each point of cloth takes. `*.patterns.ron` draws them as strokes on
//! a unit tile, or names a picture.

use std::sync::Arc;

use image::RgbaImage;
use serde::Deserialize;

use super::dye::Dye;
use super::pictures::{Pictures, PixelFormat};
use super::{ContentError, Files, Rows};

const SUFFIX: &str = ".patterns.ron";

/// A tiling mask for the three dyes.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pattern {
    /// What files and commands call it.
    pub name: String,
    /// What the player sees.
    pub display_name: String,
    /// The side of one tile, in millimetres.
    pub(crate) size: f32,
    /// Laid in order over the primary dye: each a dye, its opacity and its shape.
    #[serde(default)]
    pub(crate) strokes: Vec<(Dye, f32, TileStroke)>,
    /// A PNG to use in place of strokes: B is the primary dye, G the secondary and R the tertiary.
    #[serde(default)]
    picture: Option<String>,
    #[serde(skip)]
    pub(crate) painted: Option<Arc<RgbaImage>>,
}

/// A shape on the unit tile, which wraps. Its first two fields are a position and a size.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename = "Stroke")]
pub(crate) enum TileStroke {
    Across(f32, f32),
    Down(f32, f32),
    /// Along both diagonals.
    Lattice(f32, f32),
    /// Bands at 45°, this many to a tile and half as wide as their period, inside a square.
    Twill((f32, f32), f32, u8),
    Dot((f32, f32), f32),
    Diamond((f32, f32), f32),
    /// The last number is the count of petals.
    Flower((f32, f32), f32, u8),
    /// The last two numbers are the height and the count of teeth.
    Zigzag(f32, f32, f32, u8),
    /// Where a noise, of this seed and this many cells to a tile, lies between two levels.
    Blotch(u8, u8, (f32, f32)),
}

impl Pattern {
    /// The name that takes the pattern off a garment that comes with one.
    pub const PLAIN: &str = "plain";

    /// Whether it shows only the primary dye.
    pub fn is_plain(&self) -> bool {
        self.strokes.is_empty() && self.painted.is_none()
    }
}

pub(super) fn load(files: &Files, pictures: &Pictures) -> Result<Rows<Pattern>, ContentError> {
    let mut patterns = Rows::new("pattern");
    for file in files.names_ending(SUFFIX) {
        let listed: Vec<Pattern> = files.ron(file)?;
        pictures.reserve(
            listed
                .iter()
                .filter_map(|pattern| Some((pattern.picture.as_deref()?, PixelFormat::Colours))),
        )?;
        for mut pattern in listed {
            let refuse =
                |cause: &str| files.error(file, format!("pattern {:?}", pattern.name), cause);
            if !(1.0..=2000.0).contains(&pattern.size) {
                return Err(refuse("its size must be from 1 to 2000 mm"));
            }
            if !pattern
                .strokes
                .iter()
                .all(|(_, opacity, _)| (0.0..=1.0).contains(opacity))
            {
                return Err(refuse("a stroke's opacity must be from 0 to 1"));
            }
            if let Some(name) = &pattern.picture {
                files
                    .bytes(name)
                    .map_err(|missing| refuse(&missing.cause))?;
                pattern.painted = Some(pictures.colours(name)?);
            }
            patterns.insert(pattern.name.clone(), pattern);
        }
    }
    Ok(patterns)
}
