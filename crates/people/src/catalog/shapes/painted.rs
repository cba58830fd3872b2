//! `*.layers.ron`: pictures laid over the chains' heightmaps, and more dial terms for the anatomy.
//!
//! Every picture is decoded here, so that a damaged one is refused with the rest of the content.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use flaneur_format::names;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::anatomy::Anatomy;
use super::validate::{ShapeFault, check_magnitudes, require};
use super::{Dialled, Morph};
use crate::catalog::pictures::{Pictures, PixelFormat};
use crate::catalog::{ContentError, Files};

pub(crate) use crate::catalog::pictures::Picture;

/// How the name of such a file ends.
pub const SUFFIX: &str = ".layers.ron";
/// Millimetres, either way.
pub(crate) const GREATEST_HEIGHT: f32 = 500.0;

/// One file. Its tables add to the anatomy's tables of the same names.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct LayersFile {
    pub stature: Dialled<f32>,
    pub crotch: Dialled<f32>,
    pub half_breadth: Dialled<f32>,
    pub landmarks: BTreeMap<String, Dialled<Vec3>>,
    pub layers: Vec<PaintedLayer>,
}

/// A picture over one chain.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PaintedLayer {
    pub chain: String,
    pub picture: String,
    pub layer: Tissue,
    /// Heights are multiplied by this dial.
    pub dial: String,
    /// The millimetres that black and white stand for.
    pub range: (f32, f32),
}

/// What a picture adds to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Tissue {
    /// The radius itself. It neither hides the relief of the other tissues nor is hidden by them.
    Base,
    Bone,
    Muscle,
    Fat,
}

/// Reads every layers file, adds its terms to `anatomy`, and returns its layers with their pictures.
pub(super) fn load<'a>(
    files: &Files,
    pictures: &Pictures,
    anatomy: &mut Anatomy,
    morphs: impl Iterator<Item = &'a Morph>,
) -> Result<Vec<(PaintedLayer, Arc<Picture>)>, ContentError> {
    let mut dials: BTreeSet<String> = morphs.flat_map(Morph::keys).cloned().collect();
    dials.extend(anatomy.resting_dials.keys().cloned());
    let at_layer = |file: &str, index: usize, cause: String| {
        files.error(file, format!("layer {}", index + 1), cause)
    };
    let mut layers = Vec::new();
    for name in files.names_ending(SUFFIX) {
        let file: LayersFile = files.ron(name)?;
        file.add_terms(anatomy, &dials)
            .map_err(|fault| files.error(name, fault.place, fault.cause))?;
        for (index, layer) in file.layers.into_iter().enumerate() {
            layer
                .check(anatomy, &dials)
                .map_err(|cause| at_layer(name, index, cause))?;
            files
                .bytes(&layer.picture)
                .map_err(|missing| at_layer(name, index, missing.cause))?;
            layers.push((name, index, layer));
        }
    }
    pictures.reserve(
        layers
            .iter()
            .map(|(.., layer)| (layer.picture.as_str(), PixelFormat::Heights)),
    )?;
    let with_picture = |(name, index, layer): (&str, usize, PaintedLayer)| {
        let picture = pictures
            .heights(&layer.picture)
            .map_err(|error| at_layer(name, index, error.to_string()))?;
        Ok((layer, picture))
    };
    layers.into_iter().map(with_picture).collect()
}

fn known_dial(dial: &str, dials: &BTreeSet<String>) -> Result<(), String> {
    if dials.contains(dial) {
        return Ok(());
    }
    let unknown = names::unknown("dial", dial, dials.iter().map(String::as_str));
    Err(format!("no morph target turns the {unknown}"))
}

impl LayersFile {
    #[cfg(feature = "tools")]
    pub fn to_ron(&self) -> String {
        let style = ron::ser::PrettyConfig::new().depth_limit(2).new_line("\n");
        ron::ser::to_string_pretty(self, style).expect("it is plain data") + "\n"
    }

    /// The names and texts of the files that make this a mod: itself, and a morph target and a slider for
    /// its `dial`, in a set of their own.
    #[cfg(feature = "tools")]
    pub fn with_slider(&self, name: &str, dial: &str, title: &str) -> Vec<(String, String)> {
        let table = format!(
            "<root><Table>
  <Morph_Set><Name>{dial}</Name><DisplayName>{title}</DisplayName><Morph_Infos>
    <Morph_Info><Name>{dial}</Name><DisplayName>{title}</DisplayName><Initial_Value>0</Initial_Value><Rand_Range>0</Rand_Range>
      <Morph_Keys><Morph_Key><Name>{dial}</Name><Nill_Value>0</Nill_Value><Full_Value>1</Full_Value></Morph_Key></Morph_Keys>
    </Morph_Info>
  </Morph_Infos></Morph_Set>
</Table></root>
"
        );
        vec![
            (
                format!("{name}.morphs.ron"),
                format!("{{ {dial:?}: {{{dial:?}: 1}} }}\n"),
            ),
            (format!("{name}{SUFFIX}"), self.to_ron()),
            (format!("{name}_player_creation.xtbl"), table),
        ]
    }

    fn add_terms(&self, anatomy: &mut Anatomy, dials: &BTreeSet<String>) -> Result<(), ShapeFault> {
        for (place, terms, table) in [
            ("stature", &self.stature, &mut anatomy.stature),
            ("crotch", &self.crotch, &mut anatomy.crotch),
            (
                "half_breadth",
                &self.half_breadth,
                &mut anatomy.half_breadth,
            ),
        ] {
            check_terms(terms, dials, f32::abs).map_err(|cause| ShapeFault::new(place, cause))?;
            table.add_terms(terms);
        }
        for (name, terms) in &self.landmarks {
            let unknown = names::unknown(
                "landmark",
                name,
                anatomy.landmarks.keys().map(String::as_str),
            );
            let landmark = anatomy
                .landmarks
                .get_mut(name)
                .ok_or_else(|| ShapeFault::new("landmarks", unknown))?;
            check_terms(terms, dials, Vec3::length)
                .map_err(|cause| ShapeFault::new(format!("landmark \"{name}\""), cause))?;
            landmark.add_terms(terms);
        }
        Ok(())
    }
}

/// A term needs a dial: a change to `base` would move everyone, and belongs in the anatomy.
fn check_terms<T: Copy>(
    terms: &Dialled<T>,
    dials: &BTreeSet<String>,
    size: fn(T) -> f32,
) -> Result<(), String> {
    terms.terms().try_for_each(|(dial, (male, female))| {
        known_dial(dial, dials)?;
        check_magnitudes([size(male), size(female)])
    })
}

impl PaintedLayer {
    fn check(&self, anatomy: &Anatomy, dials: &BTreeSet<String>) -> Result<(), String> {
        if anatomy.chain_index(&self.chain).is_none() {
            let chains = anatomy.chains.iter().map(|chain| chain.name.as_str());
            return Err(names::unknown("chain", &self.chain, chains));
        }
        known_dial(&self.dial, dials)?;
        let fits = [self.range.0, self.range.1]
            .iter()
            .all(|height| height.abs() <= GREATEST_HEIGHT);
        require(
            fits,
            &format!("the range must lie between -{GREATEST_HEIGHT} and {GREATEST_HEIGHT} mm"),
        )
    }
}
