//! Draws the interface's [`DrawList`] over the finished scene, in as few draws as its pictures and clipping allow.
//!
//! Every shape is a stack of rounded-rectangle contours joined by strips, with a clear contour outside
//! the solid ones. That fades each edge over a pixel, or over a shadow's width, with no multisampling.

use std::collections::HashMap;
use std::f32::consts::FRAC_PI_2;

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, UVec2, Vec2, vec2};
use image::RgbaImage;

use super::glyphs::GlyphAtlas;
use super::programs::{Program, Programs};
use crate::gl::{Buffer, Clear, Gpu, Target, Texture, Usage};
use crate::scene::Stage;
use crate::ui::{Colour, DrawList, PictureId, Rect, Shape, TextStyle};

/// The contours of a hard edge, which fades over one pixel.
const CRISP: [(f32, f32); 2] = [(-0.5, 1.0), (0.5, 0.0)];

/// A vertex of `shaders/interface.vert`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct UiVertex {
    position: Vec2,
    uv: Vec2,
    colour: [u8; 4],
}

/// Triangles that share a texture and a clipping box.
struct Run {
    texture: Texture,
    /// The top left and the bottom right corner, in pixels.
    clip: Option<[IVec2; 2]>,
    first_triangle: usize,
}

pub(super) struct Canvas {
    gpu: Gpu,
    atlas: GlyphAtlas,
    pictures: HashMap<PictureId, Texture>,
    vertex_buffer: Buffer,
    index_buffer: Buffer,
    vertices: Vec<UiVertex>,
    indices: Vec<u32>,
    runs: Vec<Run>,
    clip: Option<[IVec2; 2]>,
    /// Pixels to a unit.
    scale: f32,
    /// The viewport's top left corner, in pixels. A replay's viewport need not have the window's
    /// shape.
    corner: Vec2,
}

impl Canvas {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            atlas: GlyphAtlas::new(gpu),
            pictures: HashMap::new(),
            vertex_buffer: Buffer::of_vertices(gpu, Usage::Streamed, &[0_u8; 0]),
            index_buffer: Buffer::of_indices::<u32>(gpu, Usage::Streamed, &[]),
            vertices: Vec::new(),
            indices: Vec::new(),
            runs: Vec::new(),
            clip: None,
            scale: 1.0,
            corner: Vec2::ZERO,
        }
    }

    pub fn set_picture(&mut self, id: PictureId, picture: Option<&RgbaImage>) {
        match picture {
            Some(picture) => self
                .pictures
                .insert(id, Texture::from_picture(&self.gpu, picture)),
            None => self.pictures.remove(&id),
        };
    }

    /// Draws the list as large as fits in a window of `size` pixels.
    pub fn draw(&mut self, programs: &Programs, size: UVec2, list: &DrawList) {
        let window = size.as_vec2();
        self.scale = (window / list.size).min_element();
        self.corner = (window - list.size * self.scale) / 2.0;
        self.clip = None;
        list.shapes.iter().for_each(|shape| self.add(shape));

        Target::window(&self.gpu, size).begin(Clear::Nothing);
        let pipeline = programs.apply(Stage::Studio, Program::Interface);
        self.vertex_buffer.stream(&self.vertices);
        self.index_buffer.stream(&self.indices);
        let ends = self
            .runs
            .iter()
            .skip(1)
            .map(|next| next.first_triangle)
            .chain([self.indices.len() / 3]);
        for (run, end) in self.runs.iter().zip(ends) {
            self.gpu.clip(
                run.clip
                    .map(|[from, to]| (IVec2::new(from.x, size.y as i32 - to.y), to - from)),
            );
            pipeline.bind(&self.vertex_buffer, &self.index_buffer, &[&run.texture]);
            pipeline.draw(&[window.x, window.y, 0.0, 0.0], run.first_triangle..end);
        }
        self.vertices.clear();
        self.indices.clear();
        self.runs.clear();
    }

    fn add(&mut self, shape: &Shape) {
        match *shape {
            Shape::Fill {
                rect,
                radius,
                feather,
                colour,
            } => {
                let fade = (feather * self.scale).max(1.0) / 2.0;
                let soft = [
                    (-fade, 1.0),
                    (-fade / 2.0, 0.85),
                    (fade / 2.0, 0.15),
                    (fade, 0.0),
                ];
                self.rounded(
                    None,
                    rect,
                    Vec2::X,
                    radius,
                    colour,
                    if feather > 0.0 { &soft } else { &CRISP },
                );
            }
            Shape::Outline {
                rect,
                radius,
                width,
                colour,
            } => {
                let inner = -(width * self.scale).max(1.0);
                let contours = [(inner - 0.5, 0.0), (inner + 0.5, 1.0), CRISP[0], CRISP[1]];
                self.rounded(None, rect, Vec2::X, radius, colour, &contours);
            }
            Shape::Line {
                from,
                to,
                width,
                colour,
            } => {
                let rect = Rect::around(from.lerp(to, 0.5), vec2(from.distance(to) + width, width));
                let along = (to - from).try_normalize().unwrap_or(Vec2::X);
                self.rounded(None, rect, along, width / 2.0, colour, &CRISP);
            }
            Shape::Triangle { corners, colours } => {
                let first = self.start(None);
                let vertex = |at: usize| UiVertex {
                    position: self.place(corners[at]),
                    uv: GlyphAtlas::WHITE,
                    colour: colours[at].0,
                };
                self.vertices.extend([0, 1, 2].map(vertex));
                self.indices.extend(first..first + 3);
            }
            Shape::Picture { rect, radius, id } => {
                if let Some(picture) = self.pictures.get(&id).cloned() {
                    self.rounded(
                        Some(&picture),
                        rect,
                        Vec2::X,
                        radius,
                        Colour([255; 4]),
                        &CRISP,
                    );
                }
            }
            Shape::Text {
                origin,
                style,
                ref text,
            } => self.text(origin, style, text),
            Shape::Clip(rect) => {
                self.clip = rect.map(|rect| {
                    [rect.corner, rect.end()].map(|point| self.place(point).round().as_ivec2())
                });
            }
        }
    }

    /// Readies a run for a shape that reads `picture`, or else the atlas. Returns the index of its first vertex.
    fn start(&mut self, picture: Option<&Texture>) -> u32 {
        let texture = picture.unwrap_or(&self.atlas.texture);
        if self
            .runs
            .last()
            .is_none_or(|run| run.texture != *texture || run.clip != self.clip)
        {
            self.runs.push(Run {
                texture: texture.clone(),
                clip: self.clip,
                first_triangle: self.indices.len() / 3,
            });
        }
        self.vertices.len() as u32
    }

    fn text(&mut self, origin: Vec2, style: TextStyle, text: &str) {
        for (key, place) in style.glyphs(text, self.place(origin), self.scale) {
            // A full atlas is replaced. Earlier runs hold the old texture until they are drawn.
            let slot = self.atlas.slot(key).or_else(|| {
                self.atlas = GlyphAtlas::new(&self.gpu);
                self.atlas.slot(key)
            });
            let Some(slot) = slot.filter(|slot| slot.size != UVec2::ZERO) else {
                continue;
            };
            let first = self.start(None);
            let colour = if slot.has_own_colours {
                [255, 255, 255, style.colour.0[3]]
            } else {
                style.colour.0
            };
            self.vertices
                .extend(
                    [UVec2::ZERO, UVec2::X, UVec2::ONE, UVec2::Y].map(|corner| UiVertex {
                        position: (place + slot.offset).as_vec2() + (corner * slot.size).as_vec2(),
                        uv: GlyphAtlas::uv(slot.corner + corner * slot.size),
                        colour,
                    }),
                );
            self.indices
                .extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
        }
    }

    /// A rounded rectangle whose width lies `along` a direction. Contours come innermost first, each as
    /// its distance outside the edge, in pixels, and its opacity. The first is filled.
    fn rounded(
        &mut self,
        picture: Option<&Texture>,
        rect: Rect,
        along: Vec2,
        radius: f32,
        colour: Colour,
        contours: &[(f32, f32)],
    ) {
        let first = self.start(picture);
        let centre = self.place(rect.centre());
        let half = rect.size * self.scale / 2.0;
        let radius = (radius * self.scale).min(half.min_element());
        let pieces = (radius.max(0.0).sqrt() * 1.6).clamp(2.0, 24.0) as u32;
        let around = 4 * (pieces + 1);
        for &(outset, opacity) in contours {
            let half = (half + outset).max(Vec2::ZERO);
            let radius = (radius + outset).max(0.0).min(half.min_element());
            for (quarter, sign) in [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)]
                .into_iter()
                .enumerate()
            {
                self.vertices.extend((0..=pieces).map(|piece| {
                    let angle = (quarter as f32 + piece as f32 / pieces as f32) * FRAC_PI_2;
                    let point =
                        (half - radius) * Vec2::from(sign) + radius * Vec2::from_angle(angle);
                    let uv = picture.map_or(GlyphAtlas::WHITE, |_| {
                        0.5 + 0.5 * point / half.max_element().max(1.0)
                    });
                    UiVertex {
                        position: centre + along.rotate(point),
                        uv,
                        colour: colour.with_alpha(opacity).0,
                    }
                }));
            }
        }
        let fan = (1..around - 1)
            .flat_map(|index| [0, index, index + 1])
            .filter(|_| contours[0].1 > 0.0);
        let strips = (0..around * (contours.len() as u32 - 1)).flat_map(|inner| {
            let next = inner - inner % around + (inner + 1) % around;
            [
                inner,
                inner + around,
                next + around,
                inner,
                next + around,
                next,
            ]
        });
        self.indices
            .extend(fan.chain(strips).map(|index| first + index));
    }

    fn place(&self, point: Vec2) -> Vec2 {
        self.corner + point * self.scale
    }
}
