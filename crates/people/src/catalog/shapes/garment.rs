//! Garments: `*.garment.ron`, with the fabrics (`*.fabrics.ron`) and sets of details (`*.details.ron`) that
//! they share. docs/garments.md explains each field.
//!
//! Lengths are millimetres on the anatomy's figure and angles are degrees: 0 front, 90 outer, 180 back.

mod check;
mod design;
mod detail;
mod hang;
mod ranges;
mod triangles;

use std::collections::BTreeMap;
use std::sync::Arc;

use image::RgbaImage;
use serde::Deserialize;

use super::anatomy::Anatomy;
use super::{painted, read_all};
use crate::catalog::patterns::TileStroke;
use crate::catalog::pictures::{Pictures, PixelFormat};
use crate::catalog::{Bone, ContentError, Files};

pub(crate) use crate::catalog::dye::Dye;
pub(crate) use design::{Mark, Panel, SkirtSwing, Trim};
pub(crate) use detail::{Chart, Detail, Drape, Finish, Hang, Outline, Removed, TrimShape};
pub(crate) use hang::{CREASED_KEYS, ClothKey, ClothRegion, MOST_KEYS};

const SUFFIX: &str = ".garment.ron";

/// Every garment, and all that garments refer to.
#[derive(Debug)]
pub(crate) struct GarmentLibrary {
    /// By file name.
    garments: BTreeMap<String, Garment>,
    fabrics: BTreeMap<String, Fabric>,
    sets: BTreeMap<String, Vec<Detail>>,
    /// The pictures of `Picture` and of `Heights` details, by file name.
    colours: BTreeMap<String, Arc<RgbaImage>>,
    heights: BTreeMap<String, Arc<painted::Picture>>,
    /// The poses in which each region is hung. One that has none is not.
    pub keys: BTreeMap<ClothRegion, Vec<ClothKey>>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Garment {
    pub fabric: String,
    /// Its offset from the skin, along the normal.
    pub lift: f32,
    /// The depth of the rim on every cut edge. With none there is no cloth: the panels only carry trims.
    #[serde(default)]
    pub thickness: Option<f32>,
    /// The one bone that moves all of a plate.
    #[serde(default)]
    pub rigid: Option<Bone>,
    /// A high heel: the degrees by which it pitches the foot, and its radius at the top and at the tip.
    #[serde(default)]
    pub heel: Option<(f32, f32, f32)>,
    /// The size of a texel of its paint, in close-up.
    #[serde(default = "usual_texel")]
    pub texel: f32,
    /// The files of other garments that are put on under it, as part of the same item.
    #[serde(default)]
    pub over: Vec<String>,
    /// The chain that each lies on, and its details. Parents come before their children.
    panels: Vec<(String, Vec<Detail>)>,
}

impl Garment {
    fn trunk(&self) -> Option<&[Detail]> {
        let panel = self.panels.iter().find(|(on, _)| on == "trunk");
        panel
            .filter(|_| self.thickness.is_some())
            .map(|(_, details)| details.as_slice())
    }

    /// About how many metres further than a shirt it stands off the trunk. The greater its lift, the roomier its cut.
    pub fn padding(&self) -> f32 {
        self.trunk()
            .map_or(0.0, |_| 0.006 * (self.lift - 4.5).clamp(0.0, 5.0))
    }

    /// Whether it has legs that hang, as trousers do and tights do not.
    pub fn is_trousers(&self) -> bool {
        let mut details = self.panels.iter().flat_map(|(_, details)| details);
        details.any(|detail| matches!(detail, Detail::Drape(drape) if drape.crotch_drop.is_some()))
    }

    /// The v of its lowest hem on the trunk, in any way of wearing it; infinite if it has none.
    pub fn lowest_hem(&self) -> f32 {
        fn lowest(details: &[Detail]) -> f32 {
            let hems = details.iter().map(|detail| match detail {
                Detail::If(_, details) | Detail::Unless(_, details) => lowest(details),
                Detail::Cut(Removed::Before(hem), _) => {
                    hem.iter().map(|&(_, v)| v).fold(f32::INFINITY, f32::min)
                }
                _ => f32::INFINITY,
            });
            hems.fold(f32::INFINITY, f32::min)
        }
        self.trunk().map_or(f32::INFINITY, lowest)
    }
}

fn usual_texel() -> f32 {
    1.3
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Fabric {
    pub sheen: f32,
    pub gloss: f32,
    pub metal: f32,
    pub grain: f32,
    /// How brightly the third dye shines.
    pub glow: f32,
    /// The height of a usual crease. With none, only a skirt of it hangs.
    pub crumple: f32,
    /// The length of a strip that droops under its own weight. The longer, the broader its folds.
    pub bending: Option<f32>,
    /// How much a millimetre of fold lightens or darkens the colour.
    pub fold_shade: f32,
    /// The sRGB colour of stitches. With none they are a darker shade of the cloth.
    pub thread: Option<[u8; 3]>,
    pub weave: Option<Weave>,
}

/// A tiling height map, drawn as raised strokes on a square.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Weave {
    pub size: f32,
    pub depth: f32,
    /// How much darker than its tops its hollows are.
    pub shade: f32,
    /// The width of a stroke's sloping edge, as a share of the tile.
    pub bevel: f32,
    /// Each a height from 0 to 1, and a shape.
    pub strokes: Vec<(f32, TileStroke)>,
}

impl GarmentLibrary {
    pub(super) fn load(
        files: &Files,
        pictures: &Pictures,
        anatomy: &Anatomy,
    ) -> Result<Self, ContentError> {
        let fabrics = read_all(files, ".fabrics.ron", check::fabrics)?
            .into_values()
            .flatten()
            .collect();
        let set_files = read_all(files, ".details.ron", check::sets)?;
        let sets = set_files.into_values().flatten().collect();
        let garments = read_all(files, SUFFIX, |_| Ok(()))?;
        let mut wardrobe = Self {
            garments,
            fabrics,
            sets,
            colours: BTreeMap::new(),
            heights: BTreeMap::new(),
            keys: hang::load_keys(files)?,
        };
        let mut wanted = Vec::new();
        for (file, garment) in &wardrobe.garments {
            let own = check::garment(&wardrobe, garment, anatomy);
            for (name, format) in
                own.map_err(|fault| files.error(file, fault.place, fault.cause))?
            {
                files
                    .bytes(&name)
                    .map_err(|missing| files.error(file, "", missing.cause))?;
                wanted.push((name, format));
            }
        }
        pictures.reserve(wanted.iter().map(|(name, format)| (name.as_str(), *format)))?;
        for (name, format) in wanted {
            match format {
                PixelFormat::Colours => drop(
                    wardrobe
                        .colours
                        .insert(name.clone(), pictures.colours(&name)?),
                ),
                PixelFormat::Heights => drop(
                    wardrobe
                        .heights
                        .insert(name.clone(), pictures.heights(&name)?),
                ),
            }
        }
        Ok(wardrobe)
    }

    /// The garments that a mesh filename stands for, innermost first, each with its file's name.
    pub fn pieces(&self, mesh: &str) -> impl Iterator<Item = (&str, &Garment)> {
        let named = |name: &str| {
            self.garments
                .get_key_value(name)
                .map(|(file, garment)| (&**file, garment))
        };
        let outer = mesh.split('#').next().and_then(named);
        outer
            .into_iter()
            .flat_map(|(_, garment)| &garment.over)
            .filter_map(move |name| named(name))
            .chain(outer)
    }

    pub fn fabric(&self, garment: &Garment) -> &Fabric {
        &self.fabrics[&garment.fabric]
    }
}
