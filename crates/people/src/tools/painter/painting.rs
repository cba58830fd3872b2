//! The pictures themselves. A clone shares whatever has not changed, so keeping one for undo is cheap.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use glam::Vec2;

use super::config::{GarmentKind, PainterConfig, PictureSpec};
use crate::catalog::painted::Tissue;

/// What is being painted.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub enum Medium {
    Garment(Arc<GarmentKind>),
    Flesh(Tissue),
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub struct Painting {
    pub medium: Medium,
    pub(super) sheets: Vec<ChainPictures>,
}

/// One chain's pictures, which `painter.ron` calls a *sheet*. x goes once round the chain, and y from its first
/// pole to its last.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct ChainPictures {
    pub plan: PictureSpec,
    /// sRGB, and an alpha that is over a half where there is cloth. Flesh makes no use of it.
    pub colours: Arc<Vec<[u8; 4]>>,
    /// Millimetres.
    pub heights: Arc<Vec<f32>>,
}

impl Medium {
    /// Such as `top` or `muscle`.
    pub fn name(&self) -> String {
        match self {
            Self::Garment(blank) => blank.name.clone(),
            Self::Flesh(tissue) => format!("{tissue:?}").to_lowercase(),
        }
    }

    /// The millimetres that black and white stand for.
    pub(super) fn range(&self) -> (f32, f32) {
        match self {
            Self::Garment(_) => (0.0, 50.0),
            Self::Flesh(_) => (-60.0, 60.0),
        }
    }
}

impl ChainPictures {
    /// The middle of each pixel as a share of the picture, row by row.
    pub fn shares(&self) -> impl Iterator<Item = Vec2> + use<> {
        let (width, height) = self.plan.pixels;
        let size = Vec2::new(width as f32, height as f32);
        (0..height).flat_map(move |y| {
            (0..width).map(move |x| (Vec2::new(x as f32, y as f32) + 0.5) / size)
        })
    }
}

impl Painting {
    /// A painting with no height, and if it is a garment, with cloth everywhere.
    pub fn blank(config: &PainterConfig, medium: Medium) -> Self {
        let [red, green, blue] = config.colours[0];
        let sheet = |plan: &PictureSpec| {
            let pixels = (plan.pixels.0 * plan.pixels.1) as usize;
            ChainPictures {
                plan: plan.clone(),
                colours: vec![[red, green, blue, 255]; pixels].into(),
                heights: vec![0.0; pixels].into(),
            }
        };
        let plans = if let Medium::Garment(blank) = &medium {
            &blank.sheets
        } else {
            &config.body
        };
        Self {
            sheets: plans.iter().map(sheet).collect(),
            medium,
        }
    }

    /// Whether it has no cloth, if it is a garment, or no height, if it is flesh.
    pub fn is_empty(&self) -> bool {
        self.sheets.iter().all(|sheet| match self.medium {
            Medium::Garment(_) => sheet.colours.iter().all(|pixel| pixel[3] < 128),
            Medium::Flesh(_) => sheet.is_flat(),
        })
    }
}

impl Hash for Painting {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for sheet in &self.sheets {
            state.write(sheet.colours.as_flattened());
            state.write(bytemuck::cast_slice(&sheet.heights));
        }
    }
}

impl ChainPictures {
    pub fn is_flat(&self) -> bool {
        // A saved picture cannot hold exactly zero: its nearest level is a micrometre off.
        self.heights.iter().all(|&height| height.abs() < 0.001)
    }
}

/// The alpha at so many millimetres inside an edge. It ramps over a few pixels, so that edges are smooth.
pub(super) fn alpha(inside: f32) -> u8 {
    (127.5 + 22.0 * inside).clamp(0.0, 255.0).round() as u8
}
