//! Decodes the content's PNGs: each once, in the pixel format that is asked for, and only within the budget.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::io::Cursor;
use std::sync::Arc;

use flaneur_format::names;
use image::codecs::png::PngDecoder;
use image::{DynamicImage, ImageBuffer, ImageDecoder, LumaA, RgbaImage};

use super::{ContentError, Files, budget};

/// Pixels across or down. The finest heightmap has a tenth as many.
pub(super) const LONGEST_SIDE: u32 = 4096;

/// 16-bit grey and alpha.
pub(crate) type Picture = ImageBuffer<LumaA<u16>, Vec<u16>>;

/// What a picture is decoded as. Each takes 4 bytes a pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum PixelFormat {
    Colours,
    Heights,
}

/// The pictures of one load of the content.
pub(super) struct Pictures<'a> {
    files: &'a Files,
    /// What has been counted against the budget, and its pixels.
    reserved: RefCell<BTreeSet<(String, PixelFormat)>>,
    pixels: Cell<usize>,
    colours: RefCell<BTreeMap<String, Arc<RgbaImage>>>,
    heights: RefCell<BTreeMap<String, Arc<Picture>>>,
}

impl<'a> Pictures<'a> {
    pub fn new(files: &'a Files) -> Self {
        Self {
            files,
            reserved: RefCell::default(),
            pixels: Cell::default(),
            colours: RefCell::default(),
            heights: RefCell::default(),
        }
    }

    /// Counts pictures against the budget, from their headers alone. Decoding one does the same, so this is only
    /// to refuse a batch before any of it is decoded. A missing or damaged picture counts for nothing.
    pub fn reserve<'b>(
        &self,
        wanted: impl IntoIterator<Item = (&'b str, PixelFormat)>,
    ) -> Result<(), ContentError> {
        for (name, format) in wanted {
            if self
                .reserved
                .borrow_mut()
                .insert((names::key(name), format))
            {
                self.pixels
                    .set(self.pixels.get().saturating_add(self.area(name)));
            }
        }
        budget::PIXELS
            .check(self.pixels.get())
            .map_err(|cause| self.files.error(&self.costliest(), "", cause))
    }

    /// Counts the pixels of a picture that lies inside another file.
    pub fn reserve_pixels(&self, pixels: usize) -> Result<(), String> {
        self.pixels.set(self.pixels.get().saturating_add(pixels));
        budget::PIXELS.check(self.pixels.get())
    }

    /// The width and height of the PNG called `name`.
    pub fn size(&self, name: &str) -> Result<(u32, u32), ContentError> {
        let decoder =
            open(self.files.bytes(name)?).map_err(|cause| self.files.error(name, "", cause))?;
        Ok(decoder.dimensions())
    }

    /// The PNG called `name`, at 8 bits a channel.
    pub fn colours(&self, name: &str) -> Result<Arc<RgbaImage>, ContentError> {
        self.decoded(
            name,
            PixelFormat::Colours,
            &self.colours,
            DynamicImage::into_rgba8,
        )
    }

    /// The PNG called `name`, as 16-bit grey.
    pub fn heights(&self, name: &str) -> Result<Arc<Picture>, ContentError> {
        self.decoded(
            name,
            PixelFormat::Heights,
            &self.heights,
            DynamicImage::into_luma_alpha16,
        )
    }

    fn decoded<T>(
        &self,
        name: &str,
        format: PixelFormat,
        known: &RefCell<BTreeMap<String, Arc<T>>>,
        convert: fn(DynamicImage) -> T,
    ) -> Result<Arc<T>, ContentError> {
        if let Some(picture) = known.borrow().get(&names::key(name)) {
            return Ok(Arc::clone(picture));
        }
        self.reserve([(name, format)])?;
        let picture =
            decode(self.files.bytes(name)?).map_err(|cause| self.files.error(name, "", cause))?;
        let picture = Arc::new(convert(picture));
        known
            .borrow_mut()
            .insert(names::key(name), Arc::clone(&picture));
        Ok(picture)
    }

    fn area(&self, name: &str) -> usize {
        self.size(name)
            .map_or(0, |(width, height)| width as usize * height as usize)
    }

    /// The picture to name when the budget is exceeded: the largest one of the mod with the most pixels.
    fn costliest(&self) -> String {
        let reserved = self.reserved.borrow();
        let mut by_mod = BTreeMap::<_, Vec<_>>::new();
        for (name, _) in reserved.iter() {
            by_mod
                .entry(self.files.mod_of(self.files.origin(name)))
                .or_default()
                .push((self.area(name), name));
        }
        let total =
            |pictures: &Vec<(usize, _)>| pictures.iter().map(|(area, _)| area).sum::<usize>();
        let of_mods = by_mod
            .into_iter()
            .max_by_key(|(index, pictures)| (index.is_some(), total(pictures)));
        of_mods
            .and_then(|(_, pictures)| pictures.into_iter().max())
            .map(|(_, name)| name.clone())
            .unwrap_or_default()
    }
}

/// Any PNG whose sides are within the limit, outside the budget.
pub fn decode(bytes: &[u8]) -> Result<DynamicImage, String> {
    DynamicImage::from_decoder(open(bytes)?).map_err(damaged)
}

fn open(bytes: &[u8]) -> Result<PngDecoder<Cursor<&[u8]>>, String> {
    let decoder = PngDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    if width.max(height) > LONGEST_SIDE {
        return Err(format!(
            "it is {width} by {height} pixels, but a side may be {LONGEST_SIDE} at most"
        ));
    }
    Ok(decoder)
}

fn damaged(error: image::ImageError) -> String {
    format!("not a readable PNG ({error})")
}
