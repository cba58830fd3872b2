//! Grooms a style onto one head.
//!
//! Layers, tufts and ties each lay out paths, and `lock` sweeps a lock along every one; masses are single
//! surfaces. Hair has three scales: a layer's locks fall in broad masses, and near by stray wisps leave the locks. The scalp beneath is painted, so gaps never show skin. Detail follows θ: locks get fewer and
//! wider, and far away each sheet of locks is one textured surface. Under a hat the same hair is pressed inside
//! that hat's crown, what the hat hides is left out, and ties move below its band.

mod guide_surface;
mod layer;
mod lock;
mod mass;
mod panel;
mod path;
mod rig;
mod strays;
mod tie;
mod tufts;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Vec2, Vec3};
use image::RgbaImage;

use self::rig::HairRig;
use super::hat::FittedHat;
use super::head::patch::{self, Patch};
use super::head::{Bust, Scalp};
use super::{Cloth, Hair, Material, Mesh, Surface};
use crate::cache::Cache;
use crate::catalog::hair::{HairShape, StrandLayout, Strands};
use crate::catalog::{Bone, HairColour, Shapes};
use crate::maths::hash;
use crate::paint::paint_dob;

/// By the strands' name.
static DOB_MAPS: Cache<String, image::RgbaImage> = Cache::new(64);

/// A hair style, and the head, shoulders and hat that it must fit. Millimetres, in head space.
pub(super) struct Groom<'a> {
    pub shapes: &'a Shapes,
    pub style: &'a HairShape,
    pub scalp: &'a Scalp<'a>,
    pub bust: &'a Bust<'a>,
    /// A stranger's matcap.
    pub ball: Option<&'a Arc<RgbaImage>>,
    pub hat: Option<&'a FittedHat<'a>>,
    /// Moves hair out of the way of whatever else is worn on the head.
    pub displace: &'a dyn Fn(Vec3) -> Vec3,
}

/// A piece of hair, before any hat presses it.
struct HairPiece<'a> {
    patch: Patch,
    /// For each point, the share of the strands that reach it.
    fullness: Vec<f32>,
    strands: &'a str,
    rig: HairRig,
    /// Whether it is a few single hairs, which only a renderer that smooths cut-outs can show.
    is_wisp: bool,
}

/// A pseudo-random number from −1 to 1. It depends only on its arguments, so a style is the same on every head.
fn jitter(seed: usize, draw: usize) -> f32 {
    2.0 * hash((seed * 16 + draw) as i32) - 1.0
}

/// The material of a kind of strand that the shapes have. `ball` is a stranger's matcap.
pub(super) fn material(
    shapes: &Shapes,
    name: &str,
    colour: HairColour,
    ball: Option<&Arc<RgbaImage>>,
) -> Material {
    let strands = &shapes.grooming.strands[name];
    Material::Hair(Hair {
        colour,
        dob: DOB_MAPS.get(&shapes.id, name.into(), || paint_dob(strands)),
        relief: strands.relief,
        fuzz: strands.fuzz,
        is_coiled: matches!(
            strands.weave,
            StrandLayout::Coiled | StrandLayout::Spiralled
        ),
        ball: ball.cloned(),
    })
}

impl<'a> Groom<'a> {
    /// A surface for each material that shows; none if the style is only painted on the scalp. `dyes` colour
    /// the bands of ties. With the surfaces come the bones that swing a tail, and where their joints must lie.
    pub(super) fn grow(
        &self,
        colour: HairColour,
        dyes: [Vec3; 3],
    ) -> (Vec<Surface>, Vec<(Bone, Vec3)>) {
        let mut joints = Vec::new();
        let style = self.style;
        let mut pieces = Vec::new();
        let mut bands = Vec::new();
        for mass in &style.masses {
            self.with_halo(self.mass_of(mass, &mass.strands), mass.halo, &mut pieces);
        }
        // Locks that are pressed flat would cut through each other, so a hat that is tipped shows only what is beneath them.
        let is_tipped = self.hat.is_some_and(FittedHat::is_seen_tipped);
        let always_shown = if is_tipped { pieces.len() } else { 0 };
        for (index, layer) in style
            .layers
            .iter()
            .enumerate()
            .filter(|(_, layer)| !layer.under_hat || self.hat.is_some())
        {
            self.layer(layer, 4096 * index, &mut pieces);
        }
        for (index, tufts) in style.tufts.iter().enumerate() {
            self.tufts(tufts, 4096 * index, &mut pieces);
        }
        for tie in style
            .ties
            .iter()
            .filter(|_| !self.hat.is_some_and(FittedHat::encloses))
        {
            self.tie(tie, &mut joints, &mut pieces, &mut bands);
        }

        let hidden = |point| self.hat.is_some_and(|hat| hat.hides(point));
        let mut meshes: BTreeMap<&str, Mesh> = BTreeMap::new();
        for (number, mut piece) in pieces.into_iter().enumerate() {
            self.press(&mut piece.patch);
            let HairPiece {
                patch,
                fullness,
                rig,
                ..
            } = &piece;
            let mesh = meshes.entry(piece.strands).or_default();
            let is_gone = |index: usize| {
                fullness[index] <= 0.0
                    || (number >= always_shown && hidden(patch.points[index].position))
            };
            patch.append(mesh, self.scalp.frame, is_gone, |index, vertex| {
                let position = patch.points[index].position;
                let fullness =
                    fullness[index].min(self.hat.map_or(1.0, |hat| hat.strand_share(position)));
                vertex.pattern_uv = Vec2::new(
                    Hair::thinned(fullness.clamp(0.0, 1.0)),
                    f32::from(piece.is_wisp),
                );
                (vertex.joints, vertex.weights) = rig.weights(position).to_bytes();
            });
        }
        bands.iter_mut().for_each(|band| self.press(band));
        let bands = Surface::new(
            patch::mesh(&bands, self.scalp.frame, hidden),
            Material::Cloth(Cloth::plain(dyes)),
        );
        let hair = meshes
            .into_iter()
            .map(|(name, mesh)| Surface::new(mesh, material(self.shapes, name, colour, self.ball)));
        (
            hair.chain([bands])
                .filter(|surface| !surface.mesh.triangles.is_empty())
                .collect(),
            joints,
        )
    }

    fn press(&self, patch: &mut Patch) {
        for point in &mut patch.points {
            let moved = (self.displace)(point.position);
            point.position = self
                .hat
                .map_or(moved, |hat| hat.press(moved, self.style.spring));
        }
    }

    fn strands(&self, name: &str) -> &'a Strands {
        &self.shapes.grooming.strands[name]
    }

    /// Millimetres from the edge of the full hair, positive inside it.
    fn depth(&self, point: Vec3) -> f32 {
        self.scalp
            .hairline
            .depth(point)
            .min(self.style.fade.map_or(f32::MAX, |fade| fade.depth(point)))
    }
}
