//! All content, typed and validated once.
//!
//! A [`Catalog`] never changes: a reload makes a new one. A file that cannot be read, or a number out of
//! range, is an error with its file and line. A name that points at nothing is only a warning, so that
//! tables made for Saints Row still load.

pub(crate) mod acting;
mod bone;
mod budget;
pub(crate) mod casts;
mod clashes;
pub(crate) mod colour;
mod crowd;
mod dye;
mod error;
mod expression;
mod face_shape;
mod fashions;
mod fields;
pub(crate) mod files;
pub(crate) mod gesture_keys;
mod gestures;
mod hands;
mod layers;
pub(crate) mod motion_files;
mod outfits;
pub(crate) mod paintings;
pub(crate) mod patterns;
pub(crate) mod pictures;
mod population;
mod presets;
pub(crate) mod ranges;
pub(crate) mod recordings;
mod reference_check;
mod references;
mod rows;
mod sex;
pub(crate) mod shapes;
pub(crate) mod skin;
mod sliders;
mod speech;
mod stranger_names;
mod swatches;
mod tables;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod wardrobe;

use std::sync::Arc;

pub use acting::{Acting, Emotion};
pub use bone::{Bone, BoneSet, Side};
pub use casts::CAST_SUFFIX;
pub use colour::HairColour;
pub use crowd::Npc;
pub(crate) use crowd::{Definition, PaletteNode, PropDye, PropItem};
pub use error::ContentError;
pub use expression::{Expression, Expressions, VISEMES};
pub use face_shape::FaceShape;
pub use files::Files;
use flaneur_format::names;
pub(crate) use gestures::{ArmPose, Suits, WristOrigin};
pub use gestures::{Gesture, Gestures, Occasion};
pub(crate) use hands::HandShape;
pub(crate) use layers::Decal;
pub use layers::{Layer, LayerSlot};
pub use outfits::Outfit;
pub use patterns::Pattern;
pub(crate) use population::Trait;
pub use presets::{Figure, Preset};
pub use recordings::Recording;
pub use rows::{Rows, UnknownName};
pub use sex::Sex;
pub(crate) use shapes::{
    ANATOMY_FILE, Dialled, anatomy, face_formulas, garment, hair, hat, head, imported, mask,
    painted, piece, prop,
};
pub use shapes::{HeadShape, Shapes};
pub use sliders::{Slider, SliderSet};
pub use speech::{Phoneme, Segment, Speech, Utterance};
pub use swatches::{HairSwatch, Swatch};

use tables::{TableKind, Tables};
pub use wardrobe::{Item, Slot};
pub(crate) use wardrobe::{ItemDescription, WearOption};

/// Every table and shape. Share it as an `Arc`.
#[derive(Debug)]
#[non_exhaustive]
pub struct Catalog {
    /// The files it was loaded from.
    pub files: Files,
    /// The anatomy, morph targets, and the shapes of what is worn.
    pub shapes: Shapes,
    /// The pages of the creator.
    pub slider_sets: Rows<SliderSet>,
    /// Every slider, set by set.
    pub sliders: Rows<Slider>,
    /// One for each sex and heritage.
    pub presets: Rows<Preset>,
    /// Builds to lay over a preset.
    pub figures: Rows<Figure>,
    /// Skin colours, light to dark.
    pub skins: Rows<Swatch>,
    /// Iris colours.
    pub eye_colours: Rows<Swatch>,
    /// Hair colours.
    pub hair_colours: Rows<HairSwatch>,
    /// Colours for clothes.
    pub dyes: Rows<Swatch>,
    /// Where layers go, in the order of painting.
    pub layer_slots: Rows<LayerSlot>,
    /// Face parts, marks, make-up, body hair and tattoos.
    pub layers: Rows<Layer>,
    /// Colours for layers.
    pub layer_colours: Rows<Swatch>,
    /// Tiling masks that share cloth among its dyes.
    pub patterns: Rows<Pattern>,
    /// Where items are worn.
    pub slots: Rows<Slot>,
    /// Hair styles, hats and clothes.
    pub items: Rows<Item>,
    /// Sets of items that go together.
    pub outfits: Rows<Outfit>,
    /// The kinds of stranger.
    pub npcs: Rows<Npc>,
    /// What people do with their bodies.
    pub gestures: Gestures,
    /// The takes of mods' motion files. A file that cannot be used is among the warnings.
    pub recordings: Vec<Recording>,
    /// What people do with their faces.
    pub expressions: Expressions,
    /// How faces move, and their emotions.
    pub acting: Arc<Acting>,
    /// What people say, as sounds and as visemes.
    pub speech: Arc<Speech>,
    /// Names that point at nothing, tables that went unused, and rows that are defined twice.
    pub warnings: Vec<ContentError>,
    pub(crate) definitions: Rows<Definition>,
    pub(crate) fashions: Rows<fashions::Fashion>,
    pub(crate) palettes: Rows<Vec<crowd::PaletteNode>>,
    pub(crate) skin: skin::SkinPlan,
    pub(crate) normal_curves: Rows<Vec<skin::StrengthCurve>>,
    pub(crate) normal_sets: Rows<skin::NormalSet>,
    pub(crate) population: population::Population,
    pub(crate) cast: casts::Cast,
    pub(crate) stranger_names: Vec<stranger_names::NameGroup>,
    defaults: Vec<wardrobe::DefaultItem>,
    flags: Rows<()>,
}

impl Catalog {
    /// Reads, merges and checks everything in `files`.
    pub fn load(files: Files) -> Result<Self, ContentError> {
        let mut tables = Tables::open(&files)?;
        let population = population::Population::load(&files, tables.references.get_mut())?;
        let base_skin = population.base_skin.into();
        let (slider_sets, sliders) =
            sliders::split(&tables.read(TableKind::SLIDERS, sliders::parse_set)?);
        let pictures = pictures::Pictures::new(&files);
        let shapes = Shapes::load_with(&files, &pictures)?;
        let skin = skin::SkinPlan::load(&files, &pictures, &shapes)?;
        let expressions = Expressions::load(&files)?;
        let (recordings, unusable) =
            recordings::load(&files, |file| shapes.meshes.contains_key(file));
        let mut npcs = tables.read(TableKind::NPCS, crowd::parse_npc)?;
        let cast = casts::load(
            &files,
            &mut npcs,
            tables.references.get_mut(),
            tables.warnings.get_mut(),
        )?;
        let mut catalog = Self {
            files: files.clone(),
            slider_sets,
            sliders,
            presets: tables.read(TableKind::PRESETS, presets::parse_preset)?,
            figures: presets::gather(&tables.read(TableKind::FIGURES, presets::parse_figures)?),
            skins: tables.read(TableKind::SKINS, |row| swatches::parse_skin(row, base_skin))?,
            eye_colours: tables.read(TableKind::EYE_COLOURS, swatches::parse_pooled)?,
            hair_colours: tables.read(TableKind::HAIR_COLOURS, swatches::parse_hair)?,
            dyes: tables.read(TableKind::DYES, swatches::parse_pooled)?,
            layer_slots: tables.read(TableKind::LAYER_SLOTS, layers::parse_slot)?,
            layers: tables.read(TableKind::LAYERS, |row| {
                layers::parse_layer(row, &pictures, &shapes)
            })?,
            layer_colours: tables.read(TableKind::LAYER_COLOURS, swatches::parse_pooled)?,
            patterns: patterns::load(&files, &pictures)?,
            slots: tables.read(TableKind::SLOTS, wardrobe::parse_slot)?,
            items: tables.read(TableKind::ITEMS, wardrobe::parse_item)?,
            outfits: outfits::load(&files)?,
            npcs,
            cast,
            definitions: crowd::inherit(
                &tables.read(TableKind::DEFINITIONS, crowd::parse_definition)?,
                &files,
            )?,
            fashions: tables.read(TableKind::FASHIONS, fashions::parse)?,
            palettes: tables.read(TableKind::PALETTES, crowd::parse_palette)?,
            normal_curves: tables.read(TableKind::NORMAL_CURVES, skin::parse_curves)?,
            normal_sets: tables.read(TableKind::NORMAL_SETS, |row| skin::parse_set(row, &skin))?,
            skin,
            population,
            stranger_names: stranger_names::load(&files)?,
            gestures: Gestures::load(&files)?,
            recordings,
            acting: Arc::new(Acting::load(&files, &expressions)?),
            speech: Arc::new(Speech::load(&files, &expressions)?),
            expressions,
            defaults: tables
                .read(TableKind::DEFAULT_ITEMS, wardrobe::parse_defaults)?
                .concat(),
            flags: tables.read(TableKind::FLAGS, |_| Ok(()))?,
            shapes,
            warnings: tables.warnings.into_inner(),
        };
        catalog.warnings.extend(unusable);
        let broken = catalog.gestures.broken_links(&catalog, &files);
        catalog.warnings.extend(broken);
        catalog.warnings.extend(outfits::unknown_items(&catalog));
        catalog.warnings.extend(clashes::in_libraries(&files));
        catalog.warnings.extend(clashes::within_files(&files));
        catalog.warnings.extend(reference_check::check(
            &catalog,
            &tables.references.into_inner(),
        ));
        catalog.warnings.extend(wardrobe::faults::check(&catalog));
        Ok(catalog)
    }

    /// The built-in content, with no mods.
    pub fn built_in() -> Result<Self, ContentError> {
        Self::load(Files::built_in()?)
    }

    /// The warning that says why the motion file of this name, or its joint map, cannot be used.
    pub fn unusable_motion(&self, file: &str) -> Option<&ContentError> {
        let (stem, _) = file.rsplit_once('.')?;
        let map = format!("{stem}{}", motion_files::JOINT_MAP_SUFFIX);
        let origins = [self.files.origin(file), self.files.origin(&map)];
        self.warnings
            .iter()
            .find(|warning| origins.contains(&warning.file.as_str()))
    }

    /// The sliders of the set called `set`, in order.
    pub fn sliders_in(&self, set: &str) -> impl Iterator<Item = &Slider> + use<'_> {
        let set = set.to_owned();
        self.sliders
            .iter()
            .filter(move |slider| names::same(&slider.set, &set))
    }

    /// The items for the slot called `slot`, in order.
    pub fn items_in(&self, slot: &str) -> impl Iterator<Item = &Item> + use<'_> {
        let slot = names::key(slot);
        self.items.iter().filter(move |item| item.slot == slot)
    }

    /// The layers for the layer slot called `slot`, in order.
    pub fn layers_in(&self, slot: &str) -> impl Iterator<Item = &Layer> + use<'_> {
        let slot = names::key(slot);
        self.layers.iter().filter(move |layer| layer.slot == slot)
    }

    /// The last preset that is marked `Default`, or else the first of all.
    pub fn default_preset(&self) -> Option<&Preset> {
        self.presets
            .iter()
            .rfind(|preset| preset.is_default)
            .or(self.presets.first())
    }

    /// The figure that a preset takes unless told otherwise.
    pub fn default_figure(&self) -> Option<&Figure> {
        self.figures.named(&self.population.default_figure)
    }

    /// The default items that fit someone, in table order.
    pub(crate) fn default_items(
        &self,
        sex: Sex,
        heritage: Option<&str>,
    ) -> impl Iterator<Item = &Item> {
        let fits = move |default: &&wardrobe::DefaultItem| {
            default.sex.is_none_or(|only| only == sex)
                && default
                    .heritage
                    .as_ref()
                    .is_none_or(|only| heritage.is_some_and(|own| names::same(own, only)))
        };
        self.defaults
            .iter()
            .filter(fits)
            .filter_map(|default| self.items.named(&default.item))
    }

    pub(crate) fn has_mesh(&self, name: &str) -> bool {
        name.split('#')
            .next()
            .is_some_and(|file| file.ends_with(".ron") && self.files.has(file))
    }
}
