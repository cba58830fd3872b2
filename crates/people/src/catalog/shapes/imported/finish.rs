//! A glTF material as one picture that does not repeat, or as a dye.

use std::collections::BTreeMap;
use std::io::Cursor;

use glam::{Affine2, UVec2, Vec2, Vec3};
use gltf_json::{Index, Root};
use image::imageops::{self, FilterType};
use image::{Rgba, RgbaImage};
use serde::Deserialize;

use super::Corner;
use crate::catalog::Files;
use crate::catalog::colour::texel_from_srgb;
use crate::catalog::dye::Dye;
use crate::catalog::pictures::{LONGEST_SIDE, Pictures};
use crate::gltf_file::{Accessors, Container, fetch, find};

/// Texels along a side of a finish's picture.
const SIDES: (f32, f32) = (4.0, 1024.0);
/// Texels along a side of one colour in a palette.
const SWATCH: u32 = 4;
const DYES: [(&str, Dye); 3] = [
    ("primary", Dye::Primary),
    ("secondary", Dye::Secondary),
    ("tertiary", Dye::Tertiary),
];

#[derive(Debug, Default)]
pub(crate) struct ImportedFinish {
    /// In place of its own colours.
    pub dye: Option<Dye>,
    /// Linear RGB, unless it has a picture.
    pub colour: Vec3,
    /// The square root of linear RGB.
    pub picture: Option<RgbaImage>,
    pub roughness: f32,
    pub metal: f32,
}

/// What is read of a file's materials. `gltf_json` leaves out a texture's transform.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Document {
    materials: Vec<Material>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Material {
    name: String,
    pbr_metallic_roughness: Surface,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Surface {
    base_color_factor: Option<[f32; 4]>,
    base_color_texture: Option<Texture>,
    metallic_factor: Option<f32>,
    roughness_factor: Option<f32>,
    metallic_roughness_texture: Option<Texture>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Texture {
    index: u32,
    tex_coord: u32,
    extensions: Extensions,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Extensions {
    #[serde(rename = "KHR_texture_transform")]
    transform: Transform,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Transform {
    offset: Vec2,
    rotation: f32,
    scale: Option<Vec2>,
}

pub(super) struct Finishes<'a> {
    materials: Vec<Material>,
    root: &'a Root,
    accessors: &'a Accessors<'a>,
    files: &'a Files,
    pictures: &'a Pictures<'a>,
}

impl<'a> Finishes<'a> {
    pub fn new(
        container: &Container,
        root: &'a Root,
        accessors: &'a Accessors<'a>,
        files: &'a Files,
        pictures: &'a Pictures<'a>,
    ) -> Result<Self, String> {
        let Document { materials } = serde_json::from_str(&container.json)
            .map_err(|error| format!("not glTF 2.0: {error}"))?;
        Ok(Self {
            materials,
            root,
            accessors,
            files,
            pictures,
        })
    }

    /// The set of texture coordinates that a material's colours lie over.
    pub fn uv_set(&self, material: Option<usize>) -> u32 {
        let texture = material.and_then(|index| {
            self.materials
                .get(index)?
                .pbr_metallic_roughness
                .base_color_texture
                .as_ref()
        });
        texture.map_or(0, |texture| texture.tex_coord)
    }

    /// The finish of the triangles that have a material, whose `uv` it moves into its picture. With none they are matt.
    pub fn paint(
        &self,
        material: Option<usize>,
        triangles: &mut [[Corner; 3]],
    ) -> Result<ImportedFinish, String> {
        let plain = Material::default();
        let own = material
            .map_or(Some(&plain), |index| self.materials.get(index))
            .ok_or("there is none")?;
        let surface = &own.pbr_metallic_roughness;
        // Blender adds `.001` to a name that is taken.
        let stem = own.name.split('.').next().unwrap_or_default();
        let mean = match &surface.metallic_roughness_texture {
            Some(texture) => imageops::thumbnail(&self.decode(texture)?, 1, 1)[(0, 0)]
                .0
                .map(|level| f32::from(level) / 255.0),
            None => [1.0; 4],
        };
        let mut finish = ImportedFinish {
            dye: DYES
                .into_iter()
                .find_map(|(name, dye)| flaneur_format::names::same(name, stem).then_some(dye)),
            colour: Vec3::from_slice(&surface.base_color_factor.unwrap_or([1.0; 4]))
                .clamp(Vec3::ZERO, Vec3::ONE),
            picture: None,
            roughness: (mean[1] * surface.roughness_factor.unwrap_or(1.0)).clamp(0.0, 1.0),
            metal: (mean[2] * surface.metallic_factor.unwrap_or(material.is_some().into()))
                .clamp(0.0, 1.0),
        };
        let is_tinted = triangles
            .iter()
            .flatten()
            .any(|corner| corner.colour != Vec3::ONE);
        match &surface.base_color_texture {
            Some(texture) if finish.dye.is_none() => {
                finish.picture = Some(self.unroll(texture, finish.colour, triangles)?)
            }
            None if finish.dye.is_none() && is_tinted => {
                finish.picture = Some(palette(finish.colour, triangles))
            }
            _ => triangles
                .iter_mut()
                .flatten()
                .for_each(|corner| corner.point.uv = Vec2::ZERO),
        }
        self.pictures.reserve_pixels(
            finish
                .picture
                .as_ref()
                .map_or(0, |picture| picture.pixels().len()),
        )?;
        Ok(finish)
    }

    /// The rectangle of a repeating texture that the triangles use, multiplied by `factor`.
    fn unroll(
        &self,
        texture: &Texture,
        factor: Vec3,
        triangles: &mut [[Corner; 3]],
    ) -> Result<RgbaImage, String> {
        const FARTHEST: Vec2 = Vec2::splat(1e4);
        let Transform {
            offset,
            rotation,
            scale,
        } = texture.extensions.transform;
        let transform =
            Affine2::from_scale_angle_translation(scale.unwrap_or(Vec2::ONE), -rotation, offset);
        let (mut low, mut high) = (Vec2::MAX, Vec2::MIN);
        for Corner { point, .. } in triangles.iter_mut().flatten() {
            point.uv = transform
                .transform_point2(point.uv)
                .max(-FARTHEST)
                .min(FARTHEST);
            (low, high) = (low.min(point.uv), high.max(point.uv));
        }
        let source = self.decode(texture)?;
        let whole = UVec2::from(source.dimensions()).as_vec2();
        // Out to whole texels, so that a picture that fits is copied exactly.
        let low = (low * whole).floor() / whole;
        let span = ((high - low) * whole).ceil().max(Vec2::ONE) / whole;
        let size = (span * whole)
            .round()
            .clamp(Vec2::splat(SIDES.0), Vec2::splat(SIDES.1));
        let repeat = (size / span).round().clamp(Vec2::ONE, whole).as_uvec2();
        let source = imageops::resize(&source, repeat.x, repeat.y, FilterType::Triangle);
        for Corner { point, .. } in triangles.iter_mut().flatten() {
            point.uv = (point.uv - low) / span;
        }
        Ok(RgbaImage::from_fn(size.x as u32, size.y as u32, |x, y| {
            let uv = low + span * (UVec2::new(x, y).as_vec2() + 0.5) / size;
            let at = ((uv - uv.floor()) * repeat.as_vec2())
                .as_uvec2()
                .min(repeat - 1);
            let shown = source[(at.x, at.y)].0.map(|level| f32::from(level) / 255.0);
            texel(factor * texel_from_srgb(Vec3::from_slice(&shown)))
        }))
    }

    fn decode(&self, texture: &Texture) -> Result<RgbaImage, String> {
        let source = find(&self.root.textures, Index::new(texture.index), "texture")?.source;
        let image = find(&self.root.images, source, "PNG or JPEG image")?;
        let bytes = match (image.buffer_view, &image.uri) {
            (Some(view), _) => self.accessors.view(view)?.to_vec(),
            (_, uri) => fetch(uri.as_deref().unwrap_or_default(), |path| {
                self.files.beside(path)
            })?,
        };
        let damaged = |error: image::ImageError| {
            format!("image {source} is not a readable PNG or JPEG ({error})")
        };
        let open = || {
            Ok(image::io::Reader::with_format(
                Cursor::new(&bytes),
                image::guess_format(&bytes)?,
            ))
        };
        let (width, height) = open()
            .and_then(image::io::Reader::into_dimensions)
            .map_err(damaged)?;
        if width.max(height) > LONGEST_SIDE {
            return Err(format!(
                "image {source} is {width} by {height} pixels, but a side may be {LONGEST_SIDE} at most"
            ));
        }
        // It is not kept, and a sixteenth bounds the time that is spent in decoding.
        self.pictures
            .reserve_pixels(width as usize * height as usize / 16)?;
        Ok(open()
            .and_then(image::io::Reader::decode)
            .map_err(damaged)?
            .into_rgba8())
    }
}

/// A swatch for the mean colour of each triangle's corners, at 32 levels a channel.
fn palette(factor: Vec3, triangles: &mut [[Corner; 3]]) -> RgbaImage {
    let colour = |corners: &[Corner; 3]| {
        let mean = corners.iter().map(|corner| corner.colour).sum::<Vec3>() / 3.0;
        texel(factor * mean)
            .0
            .map(|level| level & 0xf8 | level >> 5)
    };
    let mut swatches: BTreeMap<[u8; 4], UVec2> = triangles
        .iter()
        .map(|corners| (colour(corners), UVec2::ZERO))
        .collect();
    let across = (swatches.len() as u32).isqrt() + 1;
    let mut picture = RgbaImage::new(across * SWATCH, across * SWATCH);
    for (index, (&colour, corner)) in (0..).zip(&mut swatches) {
        *corner = UVec2::new(index % across, index / across) * SWATCH;
        let swatch = RgbaImage::from_pixel(SWATCH, SWATCH, Rgba(colour));
        imageops::replace(&mut picture, &swatch, corner.x.into(), corner.y.into());
    }
    for corners in triangles {
        let uv = (swatches[&colour(corners)] + SWATCH / 2).as_vec2() / picture.width() as f32;
        corners.iter_mut().for_each(|corner| corner.point.uv = uv);
    }
    picture
}

fn texel(linear: Vec3) -> Rgba<u8> {
    Rgba(
        linear
            .extend(1.0)
            .to_array()
            .map(|share| (255.0 * share.sqrt() + 0.5) as u8),
    )
}
