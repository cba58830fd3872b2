//! Bakes materials into the textures and factors of glTF's metallic-roughness model, which any engine can draw.

use glam::{UVec2, Vec2, Vec3, Vec3A, Vec4};
use image::{DynamicImage, GrayImage, ImageBuffer, Luma, Rgb, RgbImage, Rgba, RgbaImage};

use super::tangents::{gradients, tangents};
use super::{Cloth, Hair, Material, Mesh, Model, Skin, Surface, Vertex};
use crate::maths::smoothstep;
use crate::paint::{self, FacePaint, FaceRegion, SurfacePoint};
use crate::parallel;

/// Texels along a side at level 0.
const BODY_SIDE: u32 = 1024;
const MASK_SIZE: UVec2 = UVec2::new(448, 608);
const EYE_SIZE: UVec2 = UVec2::splat(192);
const MOUTH_SIZE: UVec2 = UVec2::new(256, 128);
const LASHES_SIZE: UVec2 = UVec2::new(512, 64);
const BODY_NORMALS_SIDE: u32 = 512;
const EARS_SIDE: u32 = 128;
/// All of one person's cloth shares this many texels, so that a long coat makes a file no larger than a vest.
const CLOTH_TEXELS: f32 = 700_000.0;
/// Metres.
const FINEST_CLOTH_TEXEL: f32 = 0.0014;
const LONGEST_CLOTH_SIDE: f32 = 2048.0;
/// By this level every texture is at its smallest.
const COARSEST_LEVEL: u32 = 16;

/// One surface's material as textures and factors. Textures lie over [`Vertex::uv`], with v = 0 along their first row.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct BakedMaterial {
    /// The base colour in sRGB. It is opaque unless there is an `alpha_cutoff`.
    pub colour: RgbaImage,
    /// For each vertex, the linear colour and the opacity that multiply `colour`.
    pub vertex_colours: Option<Vec<Vec4>>,
    /// A tangent-space normal map, with green up.
    pub normals: Option<RgbImage>,
    /// For each vertex, the tangent that `normals` is relative to, then the sign of the bitangent.
    pub tangents: Option<Vec<Vec4>>,
    /// The colour that it gives off, in sRGB.
    pub emissive: Option<RgbImage>,
    /// Multiplies `emissive`, from 0 to 1.
    pub emissive_strength: f32,
    /// Multiplies the strength of reflections. It is linear.
    pub gloss: Option<GrayImage>,
    /// From 0 to 1.
    pub roughness: f32,
    /// From 0 to 1.
    pub metallic: f32,
    /// Whether the backs of triangles are to be drawn.
    pub is_two_sided: bool,
    /// The opacity under which nothing is drawn.
    pub alpha_cutoff: Option<f32>,
    /// Whether the textures repeat; if not, they are clamped at their edges.
    pub repeats: bool,
}

impl Model {
    /// The material of each of [`Self::surfaces`], baked.
    ///
    /// At `level` 0 the body's texture is 1,024 texels square, or 128 for a stranger who was grown coarsely. Each level
    /// above that halves the sides of skin's and cloth's textures, and has no normal maps.
    pub fn bake_materials(&self, level: u32) -> Vec<BakedMaterial> {
        let level = level.min(COARSEST_LEVEL);
        let texel = cloth_texel(self.surfaces()) * 2.0_f32.powi(level as i32);
        parallel::map(self.surfaces(), |surface| {
            let baked = match &surface.material {
                Material::Skin(skin) => bake_skin(surface, skin, level),
                Material::Face(face) => bake_piece(surface, &face.0, level),
                Material::Hair(hair) => bake_hair(&surface.mesh, hair),
                Material::Cloth(cloth) => bake_cloth(surface, cloth, texel, level),
            };
            BakedMaterial {
                is_two_sided: surface.material.is_two_sided(),
                tangents: baked
                    .normals
                    .is_some()
                    .then(|| tangents(&surface.mesh).collect()),
                ..baked
            }
        })
    }
}

fn at_level(size: UVec2, level: u32) -> UVec2 {
    (size >> level).max(UVec2::splat(32))
}

fn bake_skin(surface: &Surface, skin: &Skin, level: u32) -> BakedMaterial {
    let is_mask = skin
        .face
        .as_ref()
        .is_some_and(|face| face.0.region == FaceRegion::Mask);
    let size = match (&skin.face, &skin.maps) {
        _ if is_mask => MASK_SIZE,
        (Some(_), Some(_)) => UVec2::splat(BODY_SIDE),
        _ => UVec2::splat(EARS_SIDE),
    };
    BakedMaterial {
        colour: paint::bake(surface, at_level(size, level)),
        normals: (level == 0 && !is_mask)
            .then(|| skin.normal_map(BODY_NORMALS_SIDE))
            .flatten(),
        gloss: (skin.face.as_ref())
            .filter(|face| level == 0 && face.0.region != FaceRegion::Unmodelled)
            .map(|face| bake_gloss(surface, &face.0, size)),
        roughness: 0.58,
        ..BakedMaterial::default()
    }
}

fn bake_piece(surface: &Surface, face: &FacePaint, level: u32) -> BakedMaterial {
    let (size, roughness, alpha_cutoff) = match face.region {
        FaceRegion::Eyes => (EYE_SIZE, 0.12, None),
        FaceRegion::Lashes => (LASHES_SIZE, 0.9, Some(0.4)),
        _ => (MOUTH_SIZE, 0.35, None),
    };
    BakedMaterial {
        colour: paint::bake(surface, at_level(size, level)),
        gloss: match face.region {
            FaceRegion::Mouth => Some(bake_gloss(surface, face, size)),
            FaceRegion::Lashes => Some(GrayImage::new(1, 1)),
            _ => None,
        },
        roughness,
        alpha_cutoff,
        ..BakedMaterial::default()
    }
}

/// `size` is that of the colour texture. Gloss changes slowly, and gets a quarter of it each way.
fn bake_gloss(surface: &Surface, face: &FacePaint, size: UVec2) -> GrayImage {
    let picture = paint::rasterise(surface, size / 4, |points| {
        let texel = |gloss: f32| Rgba([(255.0 * gloss) as u8, 0, 0, 255]);
        face.glosses(points).map(texel).collect()
    });
    GrayImage::from_fn(picture.width(), picture.height(), |x, y| {
        Luma([picture[(x, y)][0]])
    })
}

fn bake_hair(mesh: &Mesh, hair: &Hair) -> BakedMaterial {
    // As in the shader, occluded hair is darker, and less so if it is pale.
    let occluded = (0.2 + 0.7 * hair.colour.rgb(0.65).powf(0.5)).min(Vec3::ONE);
    let vertex_colour = |vertex: &Vertex| {
        occluded
            .lerp(Vec3::ONE, vertex.openness)
            .extend(vertex.pattern_uv.x)
    };
    BakedMaterial {
        colour: hair.picture(),
        vertex_colours: Some(mesh.vertices.iter().map(vertex_colour).collect()),
        gloss: Some(streaks(hair)),
        roughness: if hair.is_coiled { 0.8 } else { 0.4 },
        alpha_cutoff: Some(Hair::CUTOFF),
        repeats: true,
        ..BakedMaterial::default()
    }
}

/// The strength of hair's reflections. Strands shade each other, so only some shine, and a highlight breaks into streaks.
fn streaks(hair: &Hair) -> GrayImage {
    let most = if hair.is_coiled { 110.0 } else { 255.0 };
    let (width, height) = hair.dob.dimensions();
    GrayImage::from_fn(width, height.div_ceil(4), |x, y| {
        let [shine, _, brightness, relief] = hair
            .dob
            .get_pixel(x, 4 * y)
            .0
            .map(|level| f32::from(level) / 255.0);
        let share =
            (0.25 + 2.2 * shine) * smoothstep(0.35, 0.9, brightness) * smoothstep(0.1, 0.7, relief);
        // Sixteen levels pack small.
        Luma([(most * share.min(1.0) / 17.0).round() as u8 * 17])
    })
}

/// `texel` is in metres.
fn bake_cloth(surface: &Surface, cloth: &Cloth, texel: f32, level: u32) -> BakedMaterial {
    let cloth = &cloth.with_pattern_reduced(texel).with_own_pictures();
    let span = cloth_span(surface);
    let size = match &cloth.print {
        Some(print) if span == Vec2::ZERO => at_level(print.open().dimensions().into(), level),
        _ => ((span / texel / 4.0).ceil() * 4.0)
            .clamp(Vec2::splat(8.0), Vec2::splat(LONGEST_CLOTH_SIDE))
            .as_uvec2(),
    };
    let albedo = |cloth: &Cloth, size: UVec2| {
        if span == Vec2::ZERO {
            return RgbaImage::from_fn(size.x, size.y, |x, y| {
                let uv = (UVec2::new(x, y).as_vec2() + 0.5) / size.as_vec2();
                paint::encode(cloth.albedo(SurfacePoint {
                    uv,
                    ..SurfacePoint::default()
                }))
            });
        }
        paint::rasterise(surface, size, |points| {
            points
                .iter()
                .map(|&point| paint::encode(cloth.albedo(point)))
                .collect()
        })
    };
    let without_alpha = |picture: RgbaImage| DynamicImage::from(picture).into_rgb8();
    let third_dye_only = Cloth {
        dyes: [Vec3::ZERO, Vec3::ZERO, cloth.dyes[2]],
        print: None,
        ..cloth.clone()
    };
    let glows = cloth.glow > 0.0;
    let has_normals = cloth.detail.is_some() && level == 0;
    let vertex_colour = |vertex: &Vertex| Vec3::splat(0.6 + 0.4 * vertex.openness).extend(1.0);
    BakedMaterial {
        colour: albedo(cloth, size),
        vertex_colours: Some(surface.mesh.vertices.iter().map(vertex_colour).collect()),
        normals: has_normals.then(|| cloth_normals(cloth, size, span)),
        emissive: glows.then(|| without_alpha(albedo(&third_dye_only, size / 2))),
        emissive_strength: if glows {
            (0.55 * cloth.glow).min(1.0)
        } else {
            0.0
        },
        roughness: (0.92 - 0.62 * cloth.gloss.max(cloth.metal)).clamp(0.0, 1.0),
        metallic: cloth.metal.clamp(0.0, 1.0),
        ..BakedMaterial::default()
    }
}

/// The size of texel, in metres, at which all the cloth among `surfaces` fits its budget.
fn cloth_texel<'a>(surfaces: impl Iterator<Item = &'a Surface>) -> f32 {
    let area: f32 = surfaces
        .map(|surface| cloth_span(surface).element_product())
        .sum();
    (area / CLOTH_TEXELS).sqrt().max(FINEST_CLOTH_TEXEL)
}

/// The metres that a surface's texture of cloth must cover: none for one colour, or for a print alone, which keeps its own size.
fn cloth_span(surface: &Surface) -> Vec2 {
    match &surface.material {
        Material::Cloth(cloth)
            if cloth.pattern.is_some() || cloth.detail.is_some() || cloth.creases.is_some() =>
        {
            atlas_span(&surface.mesh)
        }
        _ => Vec2::ZERO,
    }
}

/// The metres of surface that the whole atlas stands for, across and down, at the median triangle's scale.
fn atlas_span(mesh: &Mesh) -> Vec2 {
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
fn cloth_normals(cloth: &Cloth, size: UVec2, span: Vec2) -> RgbImage {
    // Slopes are rounded to a few levels, which nobody sees and which halves the PNG.
    const LEVELS: f32 = 32.0;
    let heights = ImageBuffer::from_fn(size.x, size.y, |x, y| {
        Luma([cloth.relief((UVec2::new(x, y).as_vec2() + 0.5) / size.as_vec2())])
    });
    // A slope is taken over at least a texel of the detail map.
    let step = cloth.detail.as_ref().map_or(UVec2::ONE, |map| {
        (size / UVec2::from(map.open().dimensions())).max(UVec2::ONE)
    });
    let run = 2.0 * step.as_vec2() * span.max(Vec2::splat(1e-3)) / size.as_vec2();
    RgbImage::from_fn(size.x, size.y, |x, y| {
        let (low, high) = (
            UVec2::new(x, y).saturating_sub(step),
            (UVec2::new(x, y) + step).min(size - 1),
        );
        let rise = |to: (u32, u32), from: (u32, u32)| heights[to][0] - heights[from][0];
        let slope = Vec2::new(rise((high.x, y), (low.x, y)), rise((x, high.y), (x, low.y))) / run;
        let normal = (Vec3A::new(-slope.x, slope.y, 1.0).normalize() * LEVELS).round() / LEVELS;
        let level = 128.5 + 127.0 * normal;
        Rgb([level.x as u8, level.y as u8, level.z as u8])
    })
}
