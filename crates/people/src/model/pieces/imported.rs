//! Fits a modder's mesh to the landmarks of one wearer, and thins it in the distance.

use std::collections::{BTreeMap, BTreeSet};
use std::f32::consts::PI;

use glam::{Affine3A, Mat3, Vec3, Vec4};

use super::{Site, orientation, places};
use crate::cache::Cache;
use crate::catalog::imported::{ImportedMesh, ImportedPart, ImportedPoint};
use crate::catalog::piece::Piece;
use crate::catalog::{Files, Shapes};
use crate::model::Cloth;
use crate::model::head::patch::{Patch, PatchPoint};
use crate::paint::PackedPicture;

/// By the file, and the index of its part.
static PRINTS: Cache<(String, usize), PackedPicture> = Cache::new(256);

/// Points within a cell become one. Its side is this many millimetres for each radian of θ beyond π/16.
const CELL_A_RADIAN: f32 = 32.0;

/// One copy of the piece: a patch for each of the file's materials.
pub(super) fn patches(
    shapes: &Shapes,
    file: &str,
    site: &impl Site,
    piece: &Piece,
    dyes: [Vec3; 3],
) -> Vec<(Cloth, Patch)> {
    let file = Files::name_in(file);
    let mesh = &shapes.meshes[&file];
    let fit = fit(
        mesh,
        piece,
        &places(site, piece),
        site.axes() * orientation(piece),
    );
    let turn = fit.matrix3.inverse().transpose();
    let positions = mesh
        .parts
        .iter()
        .flat_map(|part| &part.points)
        .map(|point| fit.transform_point3(point.position));
    let cells = Cells::new(CELL_A_RADIAN * (site.detail().0 - PI / 16.0), positions);
    let patch = |(index, part): (usize, &ImportedPart)| {
        let placed = |point: &ImportedPoint| PatchPoint {
            position: site.cleared(cells.pooled(fit.transform_point3(point.position))),
            normal: turn * point.normal,
            uv: point.uv,
            openness: 1.0,
        };
        let points: Vec<PatchPoint> = part.points.iter().map(placed).collect();
        let mut seen = BTreeSet::new();
        let is_new = |corners: &[usize; 3]| {
            let mut key =
                corners.map(|corner| points[corner].position.to_array().map(f32::to_bits));
            key.sort_unstable();
            key[0] != key[1] && key[1] != key[2] && seen.insert(key)
        };
        let triangles = part.triangles.iter().copied().filter(is_new).collect();
        let finish = &part.finish;
        let print = |picture| {
            PRINTS.get(&shapes.id, (file.clone(), index), || {
                PackedPicture::new(picture)
            })
        };
        let cloth = Cloth {
            print: finish.picture.as_ref().map(print),
            sheen: 0.3 * finish.roughness * (1.0 - finish.metal),
            gloss: ((0.92 - finish.roughness) / 0.62).clamp(0.0, 1.0),
            grain: 0.0,
            metal: finish.metal,
            ..Cloth::plain([finish.dye.map_or(finish.colour, |dye| dyes[dye as usize]); 3])
        };
        (cloth, Patch::of_triangles(points, triangles))
    };
    mesh.parts.iter().enumerate().map(patch).collect()
}

/// The shift, and the stretch along each of `axes`, that bring the pins nearest to their places by least squares. Along
/// an axis that the pins barely span, the stretch is that of all axes together.
fn fit(mesh: &ImportedMesh, piece: &Piece, places: &[Vec3], axes: Mat3) -> Affine3A {
    /// The share of the pins' whole spread at which an axis's own stretch and the common one count alike.
    const EVEN_SHARE: f32 = 0.02;
    /// No stretch is less than this share of the common one, or more than its inverse.
    const LEAST_SHARE: f32 = 0.5;
    let mean = |points: &[Vec3]| points.iter().sum::<Vec3>() / points.len().max(1) as f32;
    let pins: Vec<Vec3> = piece
        .pins
        .iter()
        .filter_map(|name| mesh.pin(name))
        .collect();
    let (from, to) = (mean(&pins), mean(places));
    let (mut spread, mut wanted, mut agreement) = (Vec3::ZERO, 0.0, Vec3::ZERO);
    for (&pin, &place) in pins.iter().zip(places) {
        let (pin, place) = (pin - from, axes.transpose() * (place - to));
        spread += pin * pin;
        wanted += place.length_squared();
        agreement += pin * place;
    }
    let mut stretch = Vec3::ONE;
    if pins.len() > 1 && wanted > 1.0 {
        let common = (wanted / spread.element_sum()).sqrt();
        let pull = EVEN_SHARE * spread.element_sum();
        stretch = ((agreement + pull * common) / (spread + pull)).clamp(
            Vec3::splat(common * LEAST_SHARE),
            Vec3::splat(common / LEAST_SHARE),
        );
    }
    Affine3A::from_mat3_translation(axes * Mat3::from_diagonal(stretch * piece.size), to)
        * Affine3A::from_translation(-from)
}

/// Vertex clustering, after Rossignac and Borrel (1993).
struct Cells {
    /// Millimetres.
    side: f32,
    /// The sum of the points in each cell, and their count.
    sums: BTreeMap<[i32; 3], Vec4>,
}

impl Cells {
    fn new(side: f32, points: impl Iterator<Item = Vec3>) -> Self {
        let mut cells = Self {
            side,
            sums: BTreeMap::new(),
        };
        for point in points.take_while(|_| side > 0.5) {
            *cells.sums.entry(cells.key(point)).or_default() += point.extend(1.0);
        }
        cells
    }

    fn key(&self, point: Vec3) -> [i32; 3] {
        (point / self.side).round().as_ivec3().into()
    }

    /// The mean of the points in a point's cell.
    fn pooled(&self, point: Vec3) -> Vec3 {
        self.sums
            .get(&self.key(point))
            .map_or(point, |sum| sum.truncate() / sum.w)
    }
}

#[cfg(test)]
mod tests;
