//! The RON files that describe shapes: the anatomy, morph targets, and everything that can be worn.

pub(crate) mod anatomy;
mod anatomy_check;
mod defaults;
mod dialled;
pub(crate) mod face_formulas;
pub(crate) mod features;
pub(crate) mod garment;
pub(crate) mod hair;
pub(crate) mod hat;
pub(crate) mod head;
pub(crate) mod imported;
pub(crate) mod mask;
pub(crate) mod painted;
pub(crate) mod piece;
pub(crate) mod prop;
mod validate;

use std::collections::BTreeMap;
use std::sync::Arc;

use flaneur_format::names;
use serde::de::DeserializeOwned;

use super::pictures::Pictures;
use super::{ContentError, Files};
use crate::cache::ContentId;
use anatomy::Anatomy;
use face_formulas::FaceFormulas;
use garment::GarmentLibrary;
use hair::HairShape;
use hat::HatShape;
use mask::MaskShape;
use painted::{PaintedLayer, Picture};
use validate::ShapeFault;

pub(crate) use dialled::Dialled;
pub use head::HeadShape;

pub(crate) const ANATOMY_FILE: &str = "anatomy.ron";

/// A morph target: the change in each dial at weight 1.
type Morph = BTreeMap<String, f32>;

/// Every shape, typed and validated.
#[derive(Debug)]
pub struct Shapes {
    pub(crate) anatomy: Anatomy,
    /// The head that every face is grown from.
    pub head: HeadShape,
    /// By file name.
    pub(crate) hair: BTreeMap<String, HairShape>,
    /// By file name.
    pub(crate) hats: BTreeMap<String, HatShape>,
    /// By file name.
    pub(crate) accessories: BTreeMap<String, piece::Accessory>,
    /// By file name.
    pub(crate) props: BTreeMap<String, prop::PropShape>,
    /// The glTF files that pieces name, by file name.
    pub(crate) meshes: BTreeMap<String, imported::ImportedMesh>,
    pub(crate) grooming: hair::HairLibrary,
    pub(crate) painted: Vec<(PaintedLayer, Arc<Picture>)>,
    morphs: BTreeMap<String, Morph>,
    pub(crate) wardrobe: GarmentLibrary,
    /// The key under which caches keep what they make from this content.
    pub(crate) id: ContentId,
}

impl Shapes {
    /// Reads and checks every shape file.
    pub fn load(files: &Files) -> Result<Self, ContentError> {
        Self::load_with(files, &Pictures::new(files))
    }

    pub(super) fn load_with(files: &Files, pictures: &Pictures) -> Result<Self, ContentError> {
        let mut anatomy = read(files, ANATOMY_FILE, anatomy_check::check)?;
        let morphs = read_all(files, ".morphs.ron", check_morphs)?;
        let painted = painted::load(
            files,
            pictures,
            &mut anatomy,
            morphs.values().flat_map(BTreeMap::values),
        )?;
        let morphs = morphs.into_values().flatten();
        let grooming = hair::HairLibrary::load(files)?;
        let accessories = read_all(files, piece::SUFFIX, piece::Accessory::check)?;
        let props = read_all(files, prop::SUFFIX, prop::PropShape::check)?;
        let hats = read_all(files, hat::SUFFIX, HatShape::check)?;
        let pieces = (accessories
            .iter()
            .map(|(file, shape)| (file, &shape.pieces[..])))
        .chain(props.iter().map(|(file, shape)| (file, &shape.pieces[..])))
        .chain(hats.iter().map(|(file, shape)| (file, &shape.pieces[..])));
        Ok(Self {
            meshes: imported::load(files, pictures, pieces)?,
            wardrobe: GarmentLibrary::load(files, pictures, &anatomy)?,
            painted,
            morphs: morphs
                .map(|(target, morph)| (names::key(&target), morph))
                .collect(),
            anatomy,
            head: read_head(files)?,
            hair: read_all(files, hair::SUFFIX, |style: &HairShape| {
                style.check(&grooming)
            })?,
            grooming,
            accessories,
            props,
            hats,
            id: ContentId::new(),
        })
    }

    /// Whether a morph target has this name.
    pub fn has_target(&self, name: &str) -> bool {
        self.morph(name).is_some()
    }

    pub(crate) fn morph(&self, target: &str) -> Option<&Morph> {
        self.morphs.get(&names::key(target))
    }
}

fn read<T: DeserializeOwned>(
    files: &Files,
    name: &str,
    check: impl Fn(&T) -> Result<(), ShapeFault>,
) -> Result<T, ContentError> {
    let shape = files.ron(name)?;
    check(&shape).map_err(|fault| files.error(name, fault.place, fault.cause))?;
    Ok(shape)
}

/// `head.ron`, with the mask and the formulas that read its features.
fn read_head(files: &Files) -> Result<HeadShape, ContentError> {
    let mut head: HeadShape = read(files, head::FILE, HeadShape::check)?;
    let features: Vec<&str> = head
        .features
        .iter()
        .map(|feature| feature.0.as_str())
        .collect();
    let mask = read(files, mask::FILE, |mask: &MaskShape| mask.check(&features))?;
    head.formulas = Arc::new(FaceFormulas::load(files, &features, &mask)?);
    head.mask = mask;
    Ok(head)
}

/// Every file whose name ends in `suffix`, by name.
fn read_all<T: DeserializeOwned>(
    files: &Files,
    suffix: &str,
    check: impl Fn(&T) -> Result<(), ShapeFault>,
) -> Result<BTreeMap<String, T>, ContentError> {
    files
        .names_ending(suffix)
        .map(|name| Ok((name.to_owned(), read(files, name, &check)?)))
        .collect()
}

fn check_morphs(morphs: &BTreeMap<String, Morph>) -> Result<(), ShapeFault> {
    morphs.iter().try_for_each(|(target, morph)| {
        validate::check_magnitudes(morph.values().copied())
            .map_err(|cause| ShapeFault::new(format!("\"{target}\""), cause))
    })
}
