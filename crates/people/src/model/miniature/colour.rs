//! A surface's colours as they are seen from afar, where finer patterns are only their mean.

use std::sync::Arc;

use glam::{Vec3, Vec4};

use super::vertex::{Corner, Stuff};
use crate::model::{Cloth, Hair, Material, Mesh, Surface, Vertex};
use crate::paint::SurfacePoint;

/// Hair is left out where less than this share of its strands remain.
const THINNEST_HAIR: f32 = 0.4;

/// One surface of a model.
pub(super) struct Source<'a> {
    pub mesh: &'a Mesh,
    pub stuff: Stuff,
    /// Those that are kept.
    pub triangles: Vec<[u32; 3]>,
    /// The linear colour at the middle of each.
    pub colours: Vec<Vec3>,
    material: &'a Material,
    /// The cloth, with its pictures reduced.
    blurred: Option<Cloth>,
}

impl<'a> Source<'a> {
    /// `spacing` is the metres between the places where its colour will be read.
    pub fn new(surface: &'a Surface, spacing: f32) -> Self {
        let Surface { mesh, material, .. } = surface;
        let (stuff, blurred) = match material {
            Material::Cloth(cloth) => (stuff_of(cloth), Some(blurred(cloth, spacing))),
            Material::Hair(hair) => (
                Stuff::Hair {
                    is_coiled: hair.is_coiled,
                },
                None,
            ),
            Material::Skin(skin) => (Stuff::Skin(skin.colour.y), None),
            Material::Face(_) => (Stuff::Skin(1.0), None),
        };
        let vertices = |corners: [u32; 3]| corners.map(|corner| &mesh.vertices[corner as usize]);
        let is_solid = |&corners: &[u32; 3]| {
            let opacity = vertices(corners).map(|vertex| vertex.pattern_uv.x);
            !matches!(stuff, Stuff::Hair { .. })
                || opacity.iter().sum::<f32>() >= 3.0 * Hair::thinned(THINNEST_HAIR)
        };
        let mut source = Self {
            mesh,
            stuff,
            triangles: mesh.triangles.iter().copied().filter(is_solid).collect(),
            colours: Vec::new(),
            material,
            blurred,
        };
        let middle = |&corners: &[u32; 3]| {
            let [a, b, c] = vertices(corners);
            SurfacePoint {
                position: (a.position + b.position + c.position) / 3.0,
                uv: (a.uv + b.uv + c.uv) / 3.0,
                pattern_uv: (a.pattern_uv + b.pattern_uv + c.pattern_uv) / 3.0,
                openness: (a.openness + b.openness + c.openness) / 3.0,
                size: 0.5 * spacing,
            }
        };
        let middles: Vec<SurfacePoint> = source.triangles.iter().map(middle).collect();
        source.colours = source.colours_at(&middles);
        source
    }

    /// Linear RGB.
    pub fn colours_at(&self, points: &[SurfacePoint]) -> Vec<Vec3> {
        match (&self.blurred, self.material) {
            (Some(cloth), _) => points.iter().map(|&point| cloth.albedo(point)).collect(),
            (_, Material::Skin(skin)) => skin
                .albedos(points)
                .into_iter()
                .map(Vec4::truncate)
                .collect(),
            (_, Material::Hair(hair)) => vec![hair.mean_albedo(); points.len()],
            _ => vec![Vec3::ZERO; points.len()],
        }
    }

    /// A corner for each of the mesh's vertices.
    pub fn corners(&self) -> Vec<Corner> {
        let corner = |vertex: &Vertex| Corner {
            position: vertex.position.into(),
            normal: vertex.normal.into(),
            openness: vertex.openness,
            colour: Vec3::ZERO,
            area: 0.0,
            joints: vertex.joints,
            weights: vertex.weights,
            stuff: self.stuff,
            source: 0,
        };
        let mut corners: Vec<Corner> = self.mesh.vertices.iter().map(corner).collect();
        for (triangle, &colour) in self.triangles.iter().zip(&self.colours) {
            let [a, b, c] = triangle.map(|corner| corners[corner as usize].position);
            let area = (b - a).cross(c - a).length().max(1e-9) / 6.0;
            for &corner in triangle {
                corners[corner as usize].colour += area * colour;
                corners[corner as usize].area += area;
            }
        }
        for corner in &mut corners {
            corner.colour /= corner.area.max(1e-12);
        }
        corners
    }
}

fn stuff_of(cloth: &Cloth) -> Stuff {
    /// About the share of a garment that its third dye covers, which alone glows.
    const GLOWING: f32 = 0.4;
    Stuff::Cloth {
        sheen: cloth.sheen,
        gloss: cloth.gloss,
        metal: cloth.metal,
        glow: GLOWING * cloth.glow,
    }
}

/// The same cloth, with no detail much finer than `spacing` metres.
pub(super) fn blurred(cloth: &Cloth, spacing: f32) -> Cloth {
    Cloth {
        detail: cloth.detail.as_ref().map(|map| Arc::new(map.reduced())),
        print: cloth.print.as_ref().map(|map| Arc::new(map.reduced())),
        ..cloth.with_pattern_reduced(spacing)
    }
}
