//! A surface's material as glTF can hold it: baked PNGs and a few factors.

use glam::{UVec2, Vec2, Vec3, Vec3A, Vec4};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{DynamicImage, ImageEncoder, ImageResult, Rgba, RgbaImage};

use super::primitive::gradients;
use crate::model::{Cloth, Hair, Material, Mesh, Surface, Vertex};
use crate::paint::{self, Paintable, Spot};

/// Texels along a side at the finest level. The body has the eyes and lips on it, and so needs the most.
const BODY_SIDE: u32 = 1024;
const BODY_RELIEF_SIDE: u32 = 512;
const EARS_SIDE: u32 = 128;
/// All of one person's cloth shares this many texels, so that a long coat makes a file no larger than a vest.
const CLOTH_TEXELS: f32 = 700_000.0;
/// Metres.
const FINEST_CLOTH_TEXEL: f32 = 0.0014;
const LONGEST_CLOTH_SIDE: f32 = 2048.0;

#[derive(Default)]
pub(super) struct Maps {
    pub colour: Vec<u8>,
    pub normals: Option<Vec<u8>>,
    pub glow: Option<(Vec<u8>, f32)>,
    pub roughness: f32,
    pub metal: f32,
    pub is_two_sided: bool,
    /// The opacity under which nothing is drawn, if there is any.
    pub cutoff: Option<f32>,
    /// Whether the textures repeat.
    pub tiles: bool,
    /// For each vertex, what the colour is multiplied by.
    pub shades: Option<Vec<Vec4>>,
}

impl Maps {
    /// Each `level` above 0 halves the textures' sides. `texel` is cloth's at level 0, in metres.
    pub fn of(surface: &Surface, texel: f32, level: u32) -> ImageResult<Self> {
        let shades = |shade: &dyn Fn(&Vertex) -> Vec4| {
            Some(surface.mesh.vertices.iter().map(shade).collect())
        };
        let plain = Self {
            is_two_sided: surface.material.is_two_sided(),
            ..Self::default()
        };
        Ok(match &surface.material {
            Material::Skin(skin) => {
                let side = if skin.face.is_some() && skin.maps.is_some() {
                    BODY_SIDE
                } else {
                    EARS_SIDE
                };
                let normals = skin.normal_map(BODY_RELIEF_SIDE).filter(|_| level == 0);
                let colour = opaque_png(paint::bake(surface, (side >> level).max(32)))?;
                Self {
                    colour,
                    normals: normals.map(png).transpose()?,
                    roughness: 0.58,
                    ..plain
                }
            }
            Material::Hair(hair) => {
                // As in the shader, the depths are darker, and less so in pale hair.
                let depths = (0.2 + 0.7 * hair.colour.rgb(0.65).powf(0.5)).min(Vec3::ONE);
                let shades = shades(&|vertex| {
                    depths
                        .lerp(Vec3::ONE, vertex.openness)
                        .extend(vertex.pattern_uv.x)
                });
                let roughness = if hair.is_coiled { 0.9 } else { 0.62 };
                Self {
                    colour: png(hair.picture())?,
                    roughness,
                    cutoff: Some(Hair::CUTOFF),
                    tiles: true,
                    shades,
                    ..plain
                }
            }
            Material::Cloth(cloth) => {
                let span = span(&surface.mesh);
                let texel = texel * 2.0_f32.powi(level as i32);
                let size = ((span / texel / 4.0).ceil() * 4.0)
                    .clamp(Vec2::splat(8.0), Vec2::splat(LONGEST_CLOTH_SIDE))
                    .as_uvec2();
                let dyed = |cloth: &Cloth, size| {
                    opaque_png(paint::rasterise(surface, size, |spot, _| {
                        paint::encode(cloth.albedo(spot))
                    }))
                };
                let shining = Cloth {
                    dyes: [Vec3::ZERO, Vec3::ZERO, cloth.dyes[2]],
                    print: None,
                    ..cloth.clone()
                };
                let glow = (cloth.glow > 0.0).then(|| {
                    dyed(&shining, size / 2).map(|png| (png, (0.55 * cloth.glow).min(1.0)))
                });
                let normals = cloth
                    .detail
                    .as_ref()
                    .filter(|_| level == 0)
                    .map(|_| opaque_png(relief(surface, cloth, size, span)));
                Self {
                    colour: dyed(cloth, size)?,
                    normals: normals.transpose()?,
                    glow: glow.transpose()?,
                    roughness: (0.92 - 0.62 * cloth.gloss.max(cloth.metal)).clamp(0.0, 1.0),
                    metal: cloth.metal.clamp(0.0, 1.0),
                    shades: shades(&|vertex| Vec3::splat(0.6 + 0.4 * vertex.openness).extend(1.0)),
                    ..plain
                }
            }
        })
    }
}

/// The size of texel, in metres, at which all the cloth among `surfaces` fits its budget.
pub(super) fn cloth_texel<'a>(surfaces: impl Iterator<Item = &'a Surface>) -> f32 {
    let cloth = surfaces.filter(|surface| matches!(surface.material, Material::Cloth(_)));
    let area: f32 = cloth
        .map(|surface| span(&surface.mesh).element_product())
        .sum();
    (area / CLOTH_TEXELS).sqrt().max(FINEST_CLOTH_TEXEL)
}

/// The metres of surface that the whole atlas stands for, across and down, at the median triangle's scale.
fn span(mesh: &Mesh) -> Vec2 {
    let mut scales: [Vec<f32>; 2] = Default::default();
    for gradients in mesh
        .triangles
        .iter()
        .filter_map(|&corners| gradients(mesh, corners))
    {
        scales
            .iter_mut()
            .zip(gradients)
            .for_each(|(scales, gradient)| scales.push(gradient.length()));
    }
    Vec2::from(scales.map(|mut scales| {
        scales.sort_unstable_by(f32::total_cmp);
        scales
            .get(scales.len() / 2)
            .map_or(0.0, |median| median.min(4.0))
    }))
}

/// A normal map of the seams, hems and folds in a cloth's detail map. Green is up, as glTF has it.
fn relief(surface: &impl Paintable, cloth: &Cloth, size: UVec2, span: Vec2) -> RgbaImage {
    // Slopes are rounded to a few levels, which nobody sees and which halves the PNG.
    const LEVELS: f32 = 32.0;
    let step = size
        .as_vec2()
        .recip()
        .max(cloth.detail.as_ref().map_or(Vec2::ZERO, |map| {
            UVec2::from(map.open().dimensions()).as_vec2().recip()
        }));
    paint::rasterise(surface, size, |Spot { uv, .. }, _| {
        let rise = |way: Vec2| cloth.relief(uv + way * step) - cloth.relief(uv - way * step);
        let slope =
            Vec2::new(rise(Vec2::X), rise(Vec2::Y)) / (2.0 * step * span.max(Vec2::splat(1e-3)));
        let normal = (Vec3A::new(-slope.x, slope.y, 1.0).normalize() * LEVELS).round() / LEVELS;
        let level = 128.5 + 127.0 * normal;
        Rgba([level.x as u8, level.y as u8, level.z as u8, 255])
    })
}

pub(super) fn opaque_png(picture: RgbaImage) -> ImageResult<Vec<u8>> {
    png(DynamicImage::from(picture).into_rgb8())
}

fn png(picture: impl Into<DynamicImage>) -> ImageResult<Vec<u8>> {
    let picture = picture.into();
    let mut bytes = Vec::new();
    let encoder =
        PngEncoder::new_with_quality(&mut bytes, CompressionType::Default, FilterType::Paeth);
    encoder.write_image(
        picture.as_bytes(),
        picture.width(),
        picture.height(),
        picture.color(),
    )?;
    Ok(bytes)
}
