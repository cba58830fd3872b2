//! Where a painting's pixels lie on one person at rest.

use std::f32::consts::PI;
use std::sync::Arc;

use glam::{Vec3, Vec3A};

use super::painting::alpha;
use super::{Medium, Painting, PaintingMod};
use crate::body::{Body, Resolution};
use crate::catalog::Catalog;
use crate::character::Character;
use crate::maths::{MIRROR_3A, TriangleTree};
use crate::model::UncutSurface;

/// The θ of the mesh that the pointer's ray is cast against.
const THETA: f32 = PI / 8.0;

/// Where one pixel lies on the person.
#[derive(Clone, Copy)]
pub(super) struct PixelPosition {
    /// In the rest pose. For a limb it is on the left one.
    pub point: Vec3A,
    /// Along its chain, in the table's millimetres.
    pub v: f32,
}

/// The surface that is painted on: the position of every pixel, and a mesh to cast rays against.
pub struct PaintSurface {
    /// For each sheet, row by row.
    pub(super) places: Vec<Vec<PixelPosition>>,
    /// For each sheet, whether both sides of the person show the same picture, and its chain's radius in millimetres.
    pub(super) chains: Vec<(bool, f32)>,
    triangles: TriangleTree,
}

/// Where a brush touches.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    pub point: Vec3A,
    /// The unit direction toward the camera.
    pub(super) outward: Vec3A,
}

impl PaintSurface {
    /// For any painting with the sheets of `blank`, which is as [`Painting::blank`] made it.
    pub fn new(
        catalog: &Catalog,
        character: &Character,
        blank: &Painting,
    ) -> Result<Self, Box<dyn std::error::Error>> {
        let body = Body::new(&catalog.shapes, &character.weights(catalog));
        let skin = body.field(&catalog.shapes, Resolution::for_theta(THETA));
        let form = match blank.medium {
            Medium::Flesh(_) => UncutSurface::of_skin(skin, THETA)?,
            Medium::Garment(_) => {
                let (catalog, wearer) = PaintingMod::draft(blank).try_on(catalog, character)?;
                let worn = wearer
                    .look(&catalog)
                    .worn
                    .into_iter()
                    .filter(|worn| worn.item == PaintingMod::DRAFT);
                UncutSurface::of_garment(&catalog, &worn.collect::<Vec<_>>(), &skin, THETA)
                    .ok_or("the blank garment does not fit")?
            }
        };
        let mut places = Vec::new();
        let mut chains = Vec::new();
        for sheet in &blank.sheets {
            let chain = form
                .chain(&sheet.plan.chain)
                .ok_or("a sheet has no chain")?;
            let place = |(point, v)| PixelPosition { point, v };
            places.push(
                sheet
                    .shares()
                    .map(|share| place(form.point(chain, share)))
                    .collect(),
            );
            chains.push((!chain.layout.symmetric, chain.layout.grid.radius));
        }
        let left = || {
            form.triangles()
                .filter(|corners| corners.iter().any(|corner| corner.x > 0.0))
        };
        let right = left().map(|corners| corners.map(mirrored));
        Ok(Self {
            places,
            chains,
            triangles: TriangleTree::new(left().chain(right)),
        })
    }

    /// Leaves cloth only within each sheet's range of v, and none on a sheet that has no range.
    pub fn cut(&self, painting: &mut Painting, ranges: &[(f32, f32)]) {
        for (index, (sheet, places)) in painting.sheets.iter_mut().zip(&self.places).enumerate() {
            for (pixel, place) in Arc::make_mut(&mut sheet.colours).iter_mut().zip(places) {
                let inside = ranges
                    .get(index)
                    .map_or(f32::MIN, |&(from, to)| (place.v - from).min(to - place.v));
                pixel[3] = alpha(inside);
            }
        }
    }

    /// Where a ray from the camera first meets the surface. Cloth that has been cut away still counts, so it can be
    /// painted back.
    pub fn touch(&self, eye: Vec3, direction: Vec3) -> Option<Touch> {
        let eye = Vec3A::from(eye);
        let direction = Vec3A::from(direction).try_normalize()?;
        let hit = self.triangles.cast(eye, direction, f32::INFINITY)?;
        Some(Touch {
            point: eye + direction * hit.distance,
            outward: -direction,
        })
    }
}

pub(super) fn mirrored(point: Vec3A) -> Vec3A {
    point * MIRROR_3A
}
