//! The QR code of a portrait card: making it, and finding it again in a picture that may have been shrunk to a JPEG.
//!
//! It holds the share code, and on a second line any name. Only pixels are read, since chats strip everything else.

use std::error::Error;
use std::io::Cursor;
use std::path::Path;

use flaneur_format::text;
use flaneur_people::catalog::{Catalog, ContentError};
use flaneur_people::character::Character;
use image::imageops::{self, FilterType};
use image::{GrayImage, ImageError, ImageFormat};

use crate::platform::storage;

const MOST_BYTES: usize = 64 << 20;
/// How much of a text file is searched for a share code.
const MOST_TEXT_BYTES: usize = 64 << 10;
const LONGEST_SIDE: u32 = 8192;
/// The longer side, in pixels, at which the code is looked for. The reader needs several pixels to a module, and fails at
/// some sizes where it succeeds at others.
const SEARCH_SIZES: [u32; 5] = [1600, 2400, 2000, 1200, 3200];

/// Black modules on white, a pixel each, with the margin that readers need.
#[cfg(feature = "game")]
pub(crate) fn qr_code(person: &Character) -> Result<GrayImage, Box<dyn Error>> {
    const MARGIN: u32 = 4;
    let text = format!("{}\n{}", person.code(), person.name());
    let code = qrcodegen::QrCode::encode_text(text.trim_end(), qrcodegen::QrCodeEcc::Medium);
    let code =
        code.map_err(|_| "this person's share code is too long for a card; send their file")?;
    let side = code.size() as u32 + 2 * MARGIN;
    let is_dark =
        |x: u32, y: u32| code.get_module(x as i32 - MARGIN as i32, y as i32 - MARGIN as i32);
    Ok(GrayImage::from_fn(side, side, |x, y| {
        [if is_dark(x, y) { 0 } else { 255 }].into()
    }))
}

/// Whoever is in a file: a card as a PNG or a JPEG, a saved character, or text with a share code in it.
pub(crate) fn open(catalog: &Catalog, file: &Path) -> Result<Character, ContentError> {
    let bytes = storage::read(file, MOST_BYTES)
        .map_err(|error| ContentError::new(file.display(), "", error))?;
    let not_a_card = || {
        ContentError::new(
            file.display(),
            "",
            "a card must be a PNG or a JPEG; save it as one",
        )
    };
    // Other formats' signatures are short enough for a text file to start with.
    match image::guess_format(&bytes) {
        Ok(ImageFormat::Png | ImageFormat::Jpeg) => {
            read(catalog, &bytes).map_err(|cause| ContentError::new(file.display(), "", cause))
        }
        Ok(ImageFormat::WebP | ImageFormat::Gif | ImageFormat::Avif) => Err(not_a_card()),
        Ok(ImageFormat::Bmp | ImageFormat::Tiff) if bytes.contains(&0) => Err(not_a_card()),
        _ => Character::from_bytes(catalog, &bytes, file.display()).or_else(|error| {
            let text = text::decode(&bytes[..bytes.len().min(MOST_TEXT_BYTES)]);
            match Character::is_code(&text) {
                true => Character::from_code(catalog, &text)
                    .map_err(|cause| ContentError::new(file.display(), "", cause)),
                false => Err(error),
            }
        }),
    }
}

fn read(catalog: &Catalog, bytes: &[u8]) -> Result<Character, Box<dyn Error>> {
    let mut reader = image::io::Reader::new(Cursor::new(bytes)).with_guessed_format()?;
    let mut limits = image::io::Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(LONGEST_SIDE), Some(LONGEST_SIDE));
    reader.limits(limits);
    let mut picture = reader
        .decode()
        .map_err(|error| match error {
            ImageError::Limits(_) => format!("not a picture of up to {LONGEST_SIDE} pixels a side"),
            error => format!("the picture is damaged or cut short: {error}"),
        })?
        .into_luma8();
    // Averaging is far quicker than the search's own filter, which a large picture would go through at every size.
    let shrink = picture.width().max(picture.height()).div_ceil(4096);
    if shrink > 1 {
        let [width, height] = [picture.width(), picture.height()].map(|side| side.div_ceil(shrink));
        picture = imageops::thumbnail(&picture, width, height);
    }
    let text = SEARCH_SIZES
        .into_iter()
        .find_map(|size| find_text(&picture, size));
    let text =
        text.ok_or("no card's code can be read in this picture; it may be cut off, or too small")?;
    let (code, name) = text.split_once('\n').unwrap_or((&text, ""));
    let mut person = Character::from_code(catalog, code)?;
    if !name.is_empty() {
        person.set_name(name);
    }
    Ok(person)
}

/// The text of the first QR code that holds a share code, with the picture's longer side made `size` pixels.
fn find_text(picture: &GrayImage, size: u32) -> Option<String> {
    let longer = picture.width().max(picture.height()).max(1);
    let [width, height] =
        [picture.width(), picture.height()].map(|side| (side * size / longer).max(1));
    let sized = imageops::resize(picture, width, height, FilterType::CatmullRom);
    let mut prepared =
        rqrr::PreparedImage::prepare_from_greyscale(width as usize, height as usize, |x, y| {
            sized.get_pixel(x as u32, y as u32)[0]
        });
    let mut texts = prepared
        .detect_grids()
        .into_iter()
        .filter_map(|grid| Some(grid.decode().ok()?.1));
    texts.find(|text| Character::is_code(text))
}
