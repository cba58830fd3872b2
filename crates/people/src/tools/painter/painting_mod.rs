//! A painting as a mod: PNGs, the shape file that uses them, and table rows.

use std::io::Cursor;
use std::sync::Arc;

use flaneur_format::text;
use image::{DynamicImage, ImageBuffer, ImageOutputFormat, Luma, RgbaImage};
use quick_xml::escape::escape;

use super::config::GarmentKind;
use super::painting::ChainPictures;
use super::retouch::retouch;
use super::{Medium, Painting};
use crate::catalog::painted::{self, LayersFile, PaintedLayer, Tissue};
use crate::catalog::paintings::{self, ID_SUFFIX};
use crate::catalog::pictures;
use crate::catalog::{Catalog, ContentError};
use crate::character::{Character, CharacterError};

const FASHIONS_SUFFIX: &str = "_npc_fashions.xtbl";

/// A painting under the name of the item or the slider that it becomes.
#[derive(Clone, Debug)]
pub struct PaintingMod {
    pub name: String,
    pub painting: Painting,
    /// The percentage of strangers who wear it.
    pub chance: u8,
    /// The saved painting that this one was started from. Whatever was not changed since is saved exactly as that
    /// has it.
    pub original: Option<Arc<SavedPainting>>,
}

/// A saved painting as it was opened. Its files may have been edited by hand or in a paint program.
#[derive(Clone, Debug)]
pub struct SavedPainting {
    pub name: String,
    pub painting: Painting,
    pub chance: u8,
    pub files: Vec<(String, Vec<u8>)>,
}

impl SavedPainting {
    /// Reads a saved painting back over a blank one. Pictures of another size are resampled.
    pub fn open(
        catalog: &Catalog,
        name: &str,
        mut painting: Painting,
    ) -> Result<Self, ContentError> {
        let (black, white) = painting.medium.range();
        for sheet in &mut painting.sheets {
            let [colours, heights] = picture_names(name, sheet);
            let (width, height) = sheet.plan.pixels;
            let read = |file: &str| {
                let decoded = catalog
                    .files
                    .bytes(file)
                    .ok()
                    .map(pictures::decode)
                    .transpose();
                let fitted = |picture: DynamicImage| {
                    picture.resize_exact(width, height, image::imageops::Triangle)
                };
                decoded
                    .map(|picture| picture.map(fitted))
                    .map_err(|cause| catalog.files.error(file, "", cause))
            };
            if let Some(picture) = read(&colours)? {
                sheet.colours =
                    Arc::new(picture.into_rgba8().pixels().map(|pixel| pixel.0).collect());
            }
            if let Some(picture) = read(&heights)? {
                let millimetres =
                    |level: &u16| black + (white - black) * f32::from(*level) / f32::from(u16::MAX);
                sheet.heights = Arc::new(picture.into_luma16().iter().map(millimetres).collect());
            }
        }
        let chance = catalog
            .fashions
            .named(name)
            .map_or(0, |fashion| fashion.chance as u8);
        let own = catalog
            .files
            .names_ending("")
            .filter(|file| paintings::is_file_of(name, file));
        let files = own.map(|file| Ok((file.to_owned(), catalog.files.bytes(file)?.to_vec())));
        Ok(Self {
            name: name.into(),
            painting,
            chance,
            files: files.collect::<Result<_, ContentError>>()?,
        })
    }
}

impl PaintingMod {
    /// The name of a painting that is only being tried on.
    pub(super) const DRAFT: &str = "painted_draft";

    pub fn draft(painting: &Painting) -> Self {
        Self {
            name: Self::DRAFT.into(),
            painting: painting.clone(),
            chance: 0,
            original: None,
        }
    }

    /// `painted_top_1` and so on, but for those that the catalog has.
    pub fn free_short_names(
        catalog: &Catalog,
        medium: &Medium,
    ) -> impl Iterator<Item = String> + use<> {
        let taken: Vec<String> = Self::saved(catalog, medium)
            .iter()
            .map(|name| paintings::short_name(name).into())
            .collect();
        let medium = medium.name();
        (1..1_000_000)
            .map(move |number| format!("painted_{medium}_{number}"))
            .filter(move |name| !taken.contains(name))
    }

    /// The names of the paintings in this medium that the catalog has.
    pub fn saved(catalog: &Catalog, medium: &Medium) -> Vec<String> {
        let start = format!("painted_{}_", medium.name());
        let names = catalog.items.names().chain(catalog.sliders.names());
        names
            .filter(|name| name.starts_with(&start))
            .map(String::from)
            .collect()
    }

    /// The files that keep this painting while it is unsaved: the draft, and the original untouched.
    pub fn stash(&self) -> Vec<(String, Vec<u8>)> {
        let draft = Self {
            chance: self.chance,
            ..Self::draft(&self.painting)
        };
        let original = self
            .original
            .iter()
            .flat_map(|original| original.files.iter().cloned());
        draft.fresh_files().into_iter().chain(original).collect()
    }

    /// Reads back what [`Self::stash`] gave, or the files of a saved painting.
    pub fn unstash(
        catalog: &Catalog,
        files: Vec<(String, Vec<u8>)>,
        blank: &Painting,
    ) -> Result<Self, ContentError> {
        let saved_name = files
            .iter()
            .find_map(|(file, _)| file.strip_suffix(ID_SUFFIX))
            .map(String::from);
        let has_draft = files
            .iter()
            .any(|(file, _)| paintings::is_file_of(Self::DRAFT, file));
        let catalog = Catalog::load(catalog.files.with_files(files))?;
        let open = |name: &str| SavedPainting::open(&catalog, name, blank.clone()).map(Arc::new);
        let original = saved_name.as_deref().map(open).transpose()?;
        let newest = match &original {
            Some(original) if !has_draft => Arc::clone(original),
            _ => open(Self::DRAFT)?,
        };
        Ok(Self {
            chance: newest.chance,
            original,
            ..Self::draft(&newest.painting)
        })
    }

    /// The content with this mod added, and `character` wearing it. Cached data of the old content is reused, so
    /// the mod's name must be new to `catalog`.
    pub fn try_on(
        &self,
        catalog: &Catalog,
        character: &Character,
    ) -> Result<(Catalog, Character), CharacterError> {
        let extended = Catalog::load(catalog.files.with_files(self.files()))?;
        extended.shapes.id.extend(&catalog.shapes.id);
        let wearer = self.put_on(&extended, character)?;
        Ok((extended, wearer))
    }

    /// `character` wearing this painting. `catalog` must already hold the mod.
    pub fn put_on(
        &self,
        catalog: &Catalog,
        character: &Character,
    ) -> Result<Character, CharacterError> {
        let mut wearer = character.clone();
        match self.painting.medium {
            Medium::Garment(_) => wearer.wear(catalog, &self.name)?,
            Medium::Flesh(_) => wearer.set_slider(catalog, &self.name, 1.0)?,
        }
        Ok(wearer)
    }

    /// Each file's name and contents. No file refers to a later one, so if writing stops part way the mod still
    /// loads.
    pub fn files(&self) -> Vec<(String, Vec<u8>)> {
        let Some(original) = &self.original else {
            return self.fresh_files();
        };
        let mut kept: Vec<_> = original
            .files
            .iter()
            .filter_map(|file| self.inherit(original, file))
            .collect();
        let as_opened = Self {
            name: self.name.clone(),
            ..Self::draft(&original.painting)
        }
        .pictures();
        let mut files = Vec::new();
        let mut take_kept = |name: &str| {
            kept.iter()
                .position(|(file, _)| file == name)
                .map(|index| kept.swap_remove(index).1)
        };
        for ((name, after), (_, before)) in self.pictures().into_iter().zip(as_opened) {
            let bytes = match take_kept(&name) {
                Some(bytes) if after == before => bytes,
                Some(bytes) => png(&pictures::decode(&bytes)
                    .map_or(after.clone(), |it| retouch(it, &before, &after))),
                None => png(&after),
            };
            files.push((name, bytes));
        }
        let mut texts = Vec::new();
        for (name, fresh) in self.texts() {
            let bytes = match take_kept(&name) {
                Some(bytes) if name.ends_with(painted::SUFFIX) => with_new_layers(bytes, &fresh),
                Some(bytes)
                    if !name.ends_with(FASHIONS_SUFFIX) || self.chance == original.chance =>
                {
                    bytes
                }
                _ => fresh.into_bytes(),
            };
            texts.push((name, bytes));
        }
        [files, kept, texts].concat()
    }

    /// A file of the original, under this package's name. A copy does not inherit the original's id.
    fn inherit(
        &self,
        original: &SavedPainting,
        (file, bytes): &(String, Vec<u8>),
    ) -> Option<(String, Vec<u8>)> {
        let titles = [&original.name, &self.name].map(|name| format!(">{}<", title(name)));
        let rename = |text: &str| {
            text.replace(&original.name, &self.name)
                .replace(&titles[0], &titles[1])
        };
        let is_inherited = self.name == original.name || !file.ends_with(ID_SUFFIX);
        is_inherited.then(|| paintings::rewrite_file(file, bytes.clone(), rename))
    }

    /// The files of a painting that was not started from a saved one.
    fn fresh_files(&self) -> Vec<(String, Vec<u8>)> {
        let pictures = self
            .pictures()
            .into_iter()
            .map(|(name, picture)| (name, png(&picture)));
        pictures
            .chain(
                self.texts()
                    .into_iter()
                    .map(|(name, text)| (name, text.into_bytes())),
            )
            .collect()
    }

    fn pictures(&self) -> Vec<(String, DynamicImage)> {
        const WHOLE: &str = "a sheet has as many pixels as its plan";
        let (black, white) = self.painting.medium.range();
        let level = |height: &f32| {
            ((height - black) / (white - black) * f32::from(u16::MAX)).round() as u16
        };
        let mut pictures = Vec::new();
        for sheet in &self.painting.sheets {
            let [colours, heights] = picture_names(&self.name, sheet);
            let (width, height) = sheet.plan.pixels;
            if matches!(self.painting.medium, Medium::Garment(_)) {
                pictures.push((
                    colours,
                    RgbaImage::from_raw(width, height, sheet.colours.concat())
                        .expect(WHOLE)
                        .into(),
                ));
            }
            let levels: Vec<u16> = sheet.heights.iter().map(level).collect();
            pictures.push((
                heights,
                ImageBuffer::<Luma<u16>, _>::from_raw(width, height, levels)
                    .expect(WHOLE)
                    .into(),
            ));
        }
        pictures
    }

    fn texts(&self) -> Vec<(String, String)> {
        let Self { name, chance, .. } = self;
        let (mut texts, field) = match &self.painting.medium {
            Medium::Garment(blank) => (self.garment(blank), "Item"),
            &Medium::Flesh(tissue) => (self.flesh(tissue), "Slider"),
        };
        let fashion = format!(
            "<Fashion><Name>{name}</Name><{field}>{name}</{field}><Chance>{chance}</Chance></Fashion>"
        );
        texts.push((
            format!("{name}{FASHIONS_SUFFIX}"),
            format!("<root><Table>\n  {fashion}\n</Table></root>\n"),
        ));
        texts
    }

    /// The display name of a saved painting, which may have been edited in its table; or the default, if the
    /// catalog lacks it.
    pub fn display_name(catalog: &Catalog, name: &str) -> String {
        let item = catalog.items.named(name).map(|item| &item.display_name);
        let slider = catalog
            .sliders
            .named(name)
            .map(|slider| &slider.display_name);
        item.or(slider).cloned().unwrap_or_else(|| title(name))
    }

    fn garment(&self, blank: &GarmentKind) -> Vec<(String, String)> {
        let name = &self.name;
        let range = self.painting.medium.range();
        let painted = self.painting.sheets.iter().map(|sheet| {
            let [colours, heights] = picture_names(name, sheet);
            let plan = &sheet.plan;
            let pictures = format!(
                "Picture(file: {colours:?}, dyed: false), Heights(file: {heights:?}, range: {range:?})"
            );
            format!("        ({:?}, [Use({:?}), {pictures}]),\n", plan.chain, plan.set)
        });
        let gussets = blank
            .gussets
            .iter()
            .map(|(chain, set)| format!("        ({chain:?}, [Use({set:?})]),\n"));
        let panels: String = painted.chain(gussets).collect();
        let shape = format!(
            "(\n    fabric: {:?}, lift: 3, thickness: 3,\n    panels: [\n{panels}    ],\n)\n",
            blank.fabric
        );
        let obscure = |slot: &String| {
            format!(
                "<Obscured_slot><Slot>{}</Slot></Obscured_slot>",
                escape(slot)
            )
        };
        let title = title(name);
        let slot = escape(&blank.slot);
        let obscured = blank.obscures.iter().map(obscure).collect::<String>();
        let row = format!(
            "<root><Table>
  <Customization_Item><Name>{name}</Name><DisplayName>{title}</DisplayName><Slot>{slot}</Slot>
    <Wear_Options><Wear_Option><Mesh_Information>
      <Male_Mesh_Filename><Filename>{name}.garment.ron</Filename></Male_Mesh_Filename>
      <Obscured_slots>{obscured}</Obscured_slots>
    </Mesh_Information></Wear_Option></Wear_Options>
  </Customization_Item>
</Table></root>
"
        );
        vec![
            (format!("{name}.garment.ron"), shape),
            (format!("{name}_customization_items.xtbl"), row),
        ]
    }

    fn flesh(&self, layer: Tissue) -> Vec<(String, String)> {
        let name = &self.name;
        let range = self.painting.medium.range();
        let layer = |sheet: &ChainPictures| {
            let [_, picture] = picture_names(name, sheet);
            PaintedLayer {
                chain: sheet.plan.chain.clone(),
                picture,
                layer,
                dial: name.clone(),
                range,
            }
        };
        let layers = self
            .painting
            .sheets
            .iter()
            .filter(|sheet| !sheet.is_flat())
            .map(layer)
            .collect();
        LayersFile {
            layers,
            ..LayersFile::default()
        }
        .with_slider(name, name, &title(name))
    }
}

/// The file names of a chain's colour picture and its height picture.
fn picture_names(name: &str, sheet: &ChainPictures) -> [String; 2] {
    ["", "_heights"].map(|kind| format!("{name}_{}{kind}.png", sheet.plan.chain))
}

/// The default display name: `Painted top 1` for `painted_top_1`.
fn title(name: &str) -> String {
    paintings::short_name(name)
        .replacen('p', "P", 1)
        .replace('_', " ")
}

/// A saved layers file, with those of the `fresh` one's layers whose pictures it does not name yet.
fn with_new_layers(saved: Vec<u8>, fresh: &str) -> Vec<u8> {
    let [Ok(mut file), Ok(fresh)] = [&text::decode(&saved), fresh].map(text::ron::<LayersFile>)
    else {
        return saved;
    };
    let is_new = |layer: &PaintedLayer| file.layers.iter().all(|old| old.picture != layer.picture);
    let new: Vec<_> = fresh.layers.into_iter().filter(is_new).collect();
    if new.is_empty() {
        return saved;
    }
    file.layers.extend(new);
    file.to_ron().into_bytes()
}

fn png(picture: &DynamicImage) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture
        .write_to(&mut bytes, ImageOutputFormat::Png)
        .expect("memory takes any picture");
    bytes.into_inner()
}
