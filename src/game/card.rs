//! A portrait card: someone's picture and name beside the QR code that opens them.

use std::error::Error;
use std::f32::consts::PI;

use flaneur_people::character::Character;
use flaneur_people::model::Model;
use glam::{UVec2, Vec2, vec2};
use image::buffer::ConvertBuffer;
use image::imageops::{self, FilterType};
use image::{Pixel, RgbImage, Rgba, RgbaImage};

use super::lettering;
use crate::card::qr_code;
use crate::content::GameCatalog;
use crate::content::studio::Studio;
use crate::render::Renderer;
use crate::screens::Thumbnail;
use crate::ui::{Colour, Rect, TextStyle};

/// In pixels. The code is large so that it outlasts a chat's shrinking.
const SIZE: UVec2 = UVec2::new(1600, 1000);
const PORTRAIT: UVec2 = UVec2::new(860, 920);
const BORDER: f32 = 40.0;
const CODE_SIDE: u32 = 620;
const RADIUS: f32 = 32.0;

/// The θ that a card's model is grown at.
pub(super) const THETA: f32 = PI / 24.0;

/// The picture on someone's card.
pub(super) fn portrait(person: &Character) -> Thumbnail {
    Thumbnail::portrait(0, person.clone(), Studio::CARD)
}

/// `model` is of their [`portrait`].
pub(super) fn draw(
    renderer: &mut Renderer,
    catalog: &GameCatalog,
    person: &Character,
    model: &Model,
) -> Result<RgbImage, Box<dyn Error>> {
    let modules = qr_code(person)?;
    let (_, scene) = portrait(person).look_and_scene(catalog);
    let handle = renderer.upload(model);
    // Twice the size, which smooths hair and lashes at any quality.
    let portrait = renderer.photograph(&scene, 2 * PORTRAIT, |_| Some(handle));
    renderer.free(handle);

    let mut card = RgbaImage::from_pixel(SIZE.x, SIZE.y, Rgba(Colour::PANEL.0));
    paste_rounded(
        &mut card,
        &imageops::resize(&portrait, PORTRAIT.x, PORTRAIT.y, FilterType::Triangle),
        Vec2::splat(BORDER),
    );
    let left = 2.0 * BORDER + PORTRAIT.x as f32;
    let code = imageops::resize(&modules, 4 * CODE_SIDE, 4 * CODE_SIDE, FilterType::Nearest);
    let code = imageops::resize(&code, CODE_SIDE, CODE_SIDE, FilterType::Triangle);
    paste_rounded(&mut card, &code.convert(), vec2(left, 270.0));

    let name = Some(person.name())
        .filter(|name| !name.is_empty())
        .unwrap_or("A stranger");
    let about = format!(
        "Age {}  ·  {:.2} m",
        person.age(catalog),
        model.skeleton.stature
    );
    for (baseline, style, text) in [
        (
            74.0,
            TextStyle::STRONG.sized(28.0).coloured(Colour::ACCENT),
            "F L A N E U R",
        ),
        (166.0, TextStyle::TITLE.sized(72.0), name),
        (226.0, TextStyle::SMALL.sized(34.0), &about),
        (
            946.0,
            TextStyle::SMALL.sized(29.0),
            "Drop this picture on the game to meet them",
        ),
    ] {
        let style = style
            .fitted(text, CODE_SIDE as f32)
            .fitted(text, CODE_SIDE as f32);
        lettering::write(
            &mut card,
            vec2(left, baseline),
            style,
            &style.shorten(text, CODE_SIDE as f32),
        );
    }
    Ok(card.convert())
}

fn paste_rounded(card: &mut RgbaImage, picture: &RgbaImage, corner: Vec2) {
    let inner = Rect::new(Vec2::ZERO, UVec2::from(picture.dimensions()).as_vec2()).inset(RADIUS);
    for (x, y, &Rgba([red, green, blue, _])) in picture.enumerate_pixels() {
        let centre = UVec2::new(x, y).as_vec2() + 0.5;
        let cover = RADIUS + 0.5 - centre.distance(centre.clamp(inner.corner, inner.end()));
        card.get_pixel_mut(corner.x as u32 + x, corner.y as u32 + y)
            .blend(&Rgba([
                red,
                green,
                blue,
                (255.0 * cover.clamp(0.0, 1.0)) as u8,
            ]));
    }
}
