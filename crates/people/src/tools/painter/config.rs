//! `painter.ron`: what can be painted on, and with which colours.

use std::sync::Arc;

use flaneur_format::names;
use serde::Deserialize;

use crate::catalog::{Catalog, ContentError};

const FILE: &str = "painter.ron";
const PIXELS: std::ops::RangeInclusive<u32> = 8..=1024;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PainterConfig {
    pub garments: Vec<Arc<GarmentKind>>,
    pub(super) body: Vec<PictureSpec>,
    /// sRGB.
    pub colours: Vec<[u8; 3]>,
}

/// A kind of garment, before it is painted.
#[derive(Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize))]
#[serde(deny_unknown_fields)]
pub struct GarmentKind {
    pub(super) name: String,
    pub slot: String,
    pub(super) fabric: String,
    /// Slots that are emptied, so that it can be seen.
    #[serde(default)]
    pub takes_off: Vec<String>,
    /// Slots whose items it hides.
    #[serde(default)]
    pub(super) obscures: Vec<String>,
    pub(super) sheets: Vec<PictureSpec>,
    /// Panels with no picture of their own: each a chain and a set of details.
    #[serde(default)]
    pub(super) gussets: Vec<(String, String)>,
    /// The cuts that a painting can start from: each a name, and for each picture the range of v that is cloth.
    pub starts: Vec<(String, Vec<(f32, f32)>)>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize))]
#[serde(deny_unknown_fields)]
pub(super) struct PictureSpec {
    pub chain: String,
    pub pixels: (u32, u32),
    #[serde(default)]
    pub set: String,
}

impl PainterConfig {
    pub fn load(catalog: &Catalog) -> Result<Self, ContentError> {
        let config: Self = catalog.files.ron(FILE)?;
        config
            .check(catalog)
            .map_err(|cause| catalog.files.error(FILE, "", cause))?;
        Ok(config)
    }

    fn check(&self, catalog: &Catalog) -> Result<(), String> {
        if self.colours.len() < 2
            || self.garments.is_empty()
            || self.garments.iter().any(|blank| blank.starts.is_empty())
        {
            return Err(
                "it needs two colours and a garment, and each garment needs a start".into(),
            );
        }
        let is_plain = |name: &str| {
            !name.is_empty() && name.bytes().all(|it| it.is_ascii_lowercase() || it == b'_')
        };
        if let Some(blank) = self.garments.iter().find(|blank| !is_plain(&blank.name)) {
            return Err(format!(
                "{:?} is part of file names, and may have only a to z and _",
                blank.name
            ));
        }
        let chains = &catalog.shapes.anatomy.chains;
        for PictureSpec { chain, pixels, .. } in self
            .garments
            .iter()
            .flat_map(|blank| &blank.sheets)
            .chain(&self.body)
        {
            if chains.iter().all(|each| each.name != *chain) {
                return Err(names::unknown(
                    "chain",
                    chain,
                    chains.iter().map(|each| each.name.as_str()),
                ));
            }
            if !PIXELS.contains(&pixels.0) || !PIXELS.contains(&pixels.1) {
                return Err(format!(
                    "a side of the sheet on {chain:?} must have {} to {} pixels",
                    PIXELS.start(),
                    PIXELS.end()
                ));
            }
        }
        Ok(())
    }
}
