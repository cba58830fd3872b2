//! Draws the interface's [`DrawList`] over the finished scene, through macroquad's 2D batcher.
//!
//! Every shape is a stack of rounded-rectangle contours joined by strips, with a clear contour outside
//! the solid ones. That fades each edge over a pixel, or over a shadow's width, with no multisampling.

use std::collections::HashMap;
use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, vec2};
use image::RgbaImage;
use macroquad::color::Color;
use macroquad::models::{Mesh, Vertex, draw_mesh};
use macroquad::text::{Font, TextParams, draw_text_ex, load_ttf_font_from_bytes};
use macroquad::texture::Texture2D;
use macroquad::window::{get_internal_gl, screen_dpi_scale, screen_height, screen_width};

use crate::ui::{Colour, DrawList, PictureId, Rect, Shape, Style, Weight};

/// The fonts, and where the sheet lies in the window. It needs an open window.
pub struct Canvas {
    fonts: [Font; 2],
    pictures: HashMap<PictureId, Texture2D>,
    mesh: Mesh,
    /// macroquad's points to a unit.
    scale: f32,
    /// The sheet's top left corner, in points. A replay's sheet need not have the window's shape.
    corner: Vec2,
    /// A pixel, in points.
    pixel: f32,
}

impl Canvas {
    /// Loads the fonts.
    pub fn open() -> Self {
        let load =
            |weight: Weight| load_ttf_font_from_bytes(weight.font()).expect("the embedded fonts are sound");
        let mesh = Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None };
        Self {
            fonts: Weight::ALL.map(load),
            pictures: HashMap::new(),
            mesh,
            scale: 1.0,
            corner: Vec2::ZERO,
            pixel: 1.0,
        }
    }

    /// Gives a picture that draw lists can name, or takes it away.
    pub fn set_picture(&mut self, id: PictureId, picture: Option<&RgbaImage>) {
        match picture {
            Some(it) => {
                self.pictures.insert(id, Texture2D::from_rgba8(it.width() as u16, it.height() as u16, it))
            }
            None => self.pictures.remove(&id),
        };
    }

    /// Draws the list as large as fits in the window.
    pub fn draw(&mut self, list: &DrawList) {
        let window = vec2(screen_width(), screen_height());
        self.scale = (window / list.size).min_element();
        self.corner = (window - list.size * self.scale) / 2.0;
        self.pixel = screen_dpi_scale().recip();
        self.cache_glyphs(list);
        for shape in &list.shapes {
            match *shape {
                Shape::Fill { rect, radius, feather, colour } => {
                    let fade = (feather * self.scale).max(self.pixel) / 2.0;
                    let soft = [(-fade, 1.0), (-fade / 2.0, 0.85), (fade / 2.0, 0.15), (fade, 0.0)];
                    let contours = if feather > 0.0 { &soft[..] } else { &[soft[0], soft[3]] };
                    self.rounded(rect, Vec2::X, radius, colour, contours);
                }
                Shape::Outline { rect, radius, width, colour } => {
                    let (fade, inner) = (self.pixel / 2.0, -(width * self.scale).max(self.pixel));
                    let contours = [(inner - fade, 0.0), (inner + fade, 1.0), (-fade, 1.0), (fade, 0.0)];
                    self.rounded(rect, Vec2::X, radius, colour, &contours);
                }
                Shape::Line { from, to, width, colour } => {
                    let rect = Rect::around(from.lerp(to, 0.5), vec2(from.distance(to) + width, width));
                    let (along, fade) = ((to - from).try_normalize().unwrap_or(Vec2::X), self.pixel / 2.0);
                    self.rounded(rect, along, width / 2.0, colour, &[(-fade, 1.0), (fade, 0.0)]);
                }
                Shape::Triangle { corners, colours } => {
                    let vertex = |at: usize| {
                        Vertex::new2(self.place(corners[at]).extend(0.0), Vec2::ZERO, colour_of(colours[at]))
                    };
                    draw_mesh(&Mesh {
                        vertices: [0, 1, 2].map(vertex).into(),
                        indices: vec![0, 1, 2],
                        texture: None,
                    });
                }
                Shape::Picture { rect, radius, id } => {
                    self.mesh.texture = self.pictures.get(&id).cloned();
                    if self.mesh.texture.is_some() {
                        let fade = self.pixel / 2.0;
                        self.rounded(rect, Vec2::X, radius, Colour([255; 4]), &[(-fade, 1.0), (fade, 0.0)]);
                    }
                    self.mesh.texture = None;
                }
                Shape::Text { origin, style, ref text } => self.text(origin, style, text),
                Shape::Clip(rect) => self.clip(rect),
            }
        }
    }

    /// Puts every glyph in its atlas before any is drawn. An atlas that grows deletes its old texture,
    /// which glyphs already batched would still refer to.
    fn cache_glyphs(&self, list: &DrawList) {
        let mut characters = Vec::new();
        for shape in &list.shapes {
            if let Shape::Text { style, text, .. } = shape {
                characters.splice(.., text.chars());
                let pixels = (f32::from(self.font_size(*style)) * screen_dpi_scale()).ceil() as u16;
                self.fonts[style.weight as usize].populate_font_cache(&characters, pixels);
            }
        }
    }

    fn font_size(&self, style: Style) -> u16 {
        (style.size * self.scale).round().max(1.0) as u16
    }

    /// Sets each glyph by the interface's own measure, on a whole pixel so that it stays sharp.
    fn text(&self, origin: Vec2, style: Style, text: &str) {
        let (font, font_size) = (Some(&self.fonts[style.weight as usize]), self.font_size(style));
        let parameters =
            TextParams { font, font_size, color: colour_of(style.colour), ..TextParams::default() };
        let mut pen = origin;
        for glyph in text.split_inclusive(|_| true) {
            let place = (self.place(pen) / self.pixel).round() * self.pixel;
            draw_text_ex(glyph, place.x, place.y, parameters.clone());
            pen.x += style.width(glyph);
        }
    }

    /// A rounded rectangle whose width lies `along` a direction. Contours come innermost first, each as
    /// its distance outside the edge, in points, and its opacity. The first is filled.
    fn rounded(&mut self, rect: Rect, along: Vec2, radius: f32, colour: Colour, contours: &[(f32, f32)]) {
        let (centre, half) = (self.place(rect.centre()), rect.size * self.scale / 2.0);
        let radius = (radius * self.scale).min(half.min_element());
        let pieces = ((radius / self.pixel).sqrt() * 1.6).clamp(2.0, 24.0) as u16;
        let (around, Mesh { vertices, indices, .. }) = (4 * (pieces + 1), &mut self.mesh);
        vertices.clear();
        indices.clear();
        for &(outset, opacity) in contours {
            let half = (half + outset).max(Vec2::ZERO);
            let radius = (radius + outset).max(0.0).min(half.min_element());
            for (quarter, sign) in
                [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)].into_iter().enumerate()
            {
                vertices.extend((0..=pieces).map(|piece| {
                    let angle = (quarter as f32 + f32::from(piece) / f32::from(pieces)) * FRAC_PI_2;
                    let point = (half - radius) * Vec2::from(sign) + radius * Vec2::from_angle(angle);
                    let uv = 0.5 + 0.5 * point / half.max_element().max(1.0);
                    Vertex::new2(
                        (centre + along.rotate(point)).extend(0.0),
                        uv,
                        colour_of(colour.with_alpha(opacity)),
                    )
                }));
            }
        }
        if contours[0].1 > 0.0 {
            indices.extend((1..around - 1).flat_map(|index| [0, index, index + 1]));
        }
        for inner in 0..vertices.len() as u16 - around {
            let next = inner - inner % around + (inner + 1) % around;
            indices.extend([inner, inner + around, next + around, inner, next + around, next]);
        }
        draw_mesh(&self.mesh);
    }

    fn clip(&self, rect: Option<Rect>) {
        let pixels = rect.map(|rect| {
            let [from, to] =
                [rect.corner, rect.end()].map(|point| (self.place(point) / self.pixel).round().as_ivec2());
            (from.x, from.y, to.x - from.x, to.y - from.y)
        });
        #[allow(unsafe_code)]
        // SAFETY: macroquad's context is borrowed for this one call, on its own thread, by nothing else.
        unsafe { get_internal_gl() }.quad_gl.scissor(pixels);
    }

    fn place(&self, point: Vec2) -> Vec2 {
        self.corner + point * self.scale
    }
}

fn colour_of(colour: Colour) -> Color {
    colour.0.into()
}
