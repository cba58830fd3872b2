//! A painting as a mod: PNGs, the shape file that lays them on, and table rows.

use std::io::Cursor;
use std::sync::Arc;

use image::{DynamicImage, ImageBuffer, ImageOutputFormat, Luma, RgbaImage};
use quick_xml::escape::escape;

use super::kit::Blank;
use super::painting::Sheet;
use super::{Medium, Painting};
use crate::catalog::painted::{self, LayersFile, PaintedLayer, Tissue};
use crate::catalog::{Catalog, ContentError};
use crate::character::{Character, CharacterError};

/// A painting under the name of the item or the slider that it becomes.
#[derive(Clone, Debug)]
pub(crate) struct Package {
    pub name: String,
    pub painting: Painting,
    /// The percentage of strangers who take it up.
    pub chance: u8,
}

impl Package {
    /// The name of a painting that is only being tried on.
    pub(super) const DRAFT: &str = "painted_draft";

    pub fn draft(painting: &Painting) -> Self {
        Self { name: Self::DRAFT.into(), painting: painting.clone(), chance: 0 }
    }

    /// `painted_top_1`, or with the first number that the catalog has not got.
    pub fn free_name(catalog: &Catalog, medium: &Medium) -> String {
        let mut names = (1..).map(|number| format!("painted_{}_{number}", medium.name()));
        let is_free =
            |name: &String| catalog.items.named(name).is_none() && catalog.sliders.named(name).is_none();
        names.find(is_free).expect("a catalog is finite")
    }

    /// The names of the paintings in this medium that the catalog has.
    pub fn saved(catalog: &Catalog, medium: &Medium) -> Vec<String> {
        let start = format!("painted_{}_", medium.name());
        catalog
            .items
            .names()
            .chain(catalog.sliders.names())
            .filter(|name| name.starts_with(&start))
            .map(String::from)
            .collect()
    }

    /// Reads a saved painting back over a blank one. Pictures of another size are resampled.
    pub fn open(catalog: &Catalog, name: &str, mut painting: Painting) -> Result<Self, ContentError> {
        let (black, white) = painting.medium.range();
        for sheet in &mut painting.sheets {
            let ([colours, heights], (width, height)) = (picture_names(name, sheet), sheet.plan.pixels);
            let read = |file: &str| {
                let decoded = catalog.files.bytes(file).ok().map(painted::decode).transpose();
                let fitted =
                    |picture: DynamicImage| picture.resize_exact(width, height, image::imageops::Triangle);
                decoded
                    .map(|picture| picture.map(fitted))
                    .map_err(|cause| catalog.files.error(file, "", cause))
            };
            if let Some(picture) = read(&colours)? {
                sheet.colours = Arc::new(picture.into_rgba8().pixels().map(|pixel| pixel.0).collect());
            }
            if let Some(picture) = read(&heights)? {
                let millimetres =
                    |level: &u16| black + (white - black) * f32::from(*level) / f32::from(u16::MAX);
                sheet.heights = Arc::new(picture.into_luma16().iter().map(millimetres).collect());
            }
        }
        let chance = catalog.fashions.named(name).map_or(0, |fashion| fashion.chance as u8);
        Ok(Self { name: name.into(), painting, chance })
    }

    /// The content with this mod over it, and someone who has put it on. What was derived from the old content
    /// is carried over, so its name must be new there.
    pub fn try_on(
        &self,
        catalog: &Catalog,
        character: &Character,
    ) -> Result<(Catalog, Character), CharacterError> {
        let extended = self.load_over(catalog)?;
        extended.shapes.derived.adopt(&catalog.shapes.derived);
        let wearer = self.put_on(&extended, character)?;
        Ok((extended, wearer))
    }

    pub fn load_over(&self, catalog: &Catalog) -> Result<Catalog, ContentError> {
        Catalog::load(catalog.files.with_files(self.files()))
    }

    /// `catalog` must hold this mod.
    pub fn put_on(&self, catalog: &Catalog, character: &Character) -> Result<Character, CharacterError> {
        let mut wearer = character.clone();
        match self.painting.medium {
            Medium::Garment(_) => wearer.wear(catalog, &self.name)?,
            Medium::Flesh(_) => wearer.set_slider(catalog, &self.name, 1.0)?,
        }
        Ok(wearer)
    }

    /// Each file's name and contents. None names a later one, so a mod that is cut short still loads.
    pub fn files(&self) -> Vec<(String, Vec<u8>)> {
        let (name, medium) = (&self.name, &self.painting.medium);
        let (mut texts, field) = match medium {
            Medium::Garment(blank) => (self.garment(blank), "Item"),
            &Medium::Flesh(tissue) => (self.flesh(tissue), "Slider"),
        };
        let fashion = format!(
            "<Fashion><Name>{name}</Name><{field}>{name}</{field}><Chance>{}</Chance></Fashion>",
            self.chance
        );
        texts.push((
            format!("{name}_npc_fashions.xtbl"),
            format!("<root><Table>\n  {fashion}\n</Table></root>\n"),
        ));
        let mut files = Vec::new();
        for sheet in &self.painting.sheets {
            let ([colours, heights], (width, height), (black, white)) =
                (picture_names(name, sheet), sheet.plan.pixels, medium.range());
            if matches!(medium, Medium::Garment(_)) {
                files.push((colours, png(RgbaImage::from_raw(width, height, sheet.colours.concat()))));
            }
            let level =
                |height: &f32| ((height - black) / (white - black) * f32::from(u16::MAX)).round() as u16;
            let levels: Vec<u16> = sheet.heights.iter().map(level).collect();
            files.push((heights, png(ImageBuffer::<Luma<u16>, _>::from_raw(width, height, levels))));
        }
        files.extend(texts.into_iter().map(|(file, text)| (file, text.into_bytes())));
        files
    }

    /// `Painted top 1`.
    pub fn display_name(&self) -> String {
        self.name.replacen('p', "P", 1).replace('_', " ")
    }

    fn garment(&self, blank: &Blank) -> Vec<(String, String)> {
        let (name, range) = (&self.name, self.painting.medium.range());
        let painted = self.painting.sheets.iter().map(|sheet| {
            let ([colours, heights], plan) = (picture_names(name, sheet), &sheet.plan);
            let pictures = format!(
                "Picture(file: {colours:?}, dyed: false), Heights(file: {heights:?}, range: {range:?})"
            );
            format!("        ({:?}, [Use({:?}), {pictures}]),\n", plan.chain, plan.set)
        });
        let gussets =
            blank.gussets.iter().map(|(chain, set)| format!("        ({chain:?}, [Use({set:?})]),\n"));
        let panels: String = painted.chain(gussets).collect();
        let shape = format!(
            "(\n    fabric: {:?}, lift: 3, thickness: 3,\n    panels: [\n{panels}    ],\n)\n",
            blank.fabric
        );
        let obscure = |slot: &String| format!("<Obscured_slot><Slot>{}</Slot></Obscured_slot>", escape(slot));
        let (title, slot, obscured) = (
            self.display_name(),
            escape(&blank.slot),
            blank.obscures.iter().map(obscure).collect::<String>(),
        );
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
        vec![(format!("{name}.garment.ron"), shape), (format!("{name}_customization_items.xtbl"), row)]
    }

    fn flesh(&self, layer: Tissue) -> Vec<(String, String)> {
        let (name, range) = (&self.name, self.painting.medium.range());
        let layer = |sheet: &Sheet| {
            let [_, picture] = picture_names(name, sheet);
            PaintedLayer { chain: sheet.plan.chain.clone(), picture, layer, dial: name.clone(), range }
        };
        let layers = self.painting.sheets.iter().filter(|sheet| !sheet.is_flat()).map(layer).collect();
        LayersFile { layers, ..LayersFile::default() }.with_slider(name, name, &self.display_name())
    }
}

/// Of the colours, and of the heights.
fn picture_names(name: &str, sheet: &Sheet) -> [String; 2] {
    ["", "_heights"].map(|kind| format!("{name}_{}{kind}.png", sheet.plan.chain))
}

fn png(picture: Option<impl Into<DynamicImage>>) -> Vec<u8> {
    let (picture, mut bytes) =
        (picture.expect("a sheet has as many pixels as its plan").into(), Cursor::new(Vec::new()));
    picture.write_to(&mut bytes, ImageOutputFormat::Png).expect("memory takes any picture");
    bytes.into_inner()
}
