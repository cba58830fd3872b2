//! The street's meshes: the ground, the houses all round it, and the furniture where the layout has it.
//!
//! Everything is put together from a few primitives, coloured per vertex, and given an estimate
//! of ambient occlusion at each vertex. The same layout and data always give the same triangles, and
//! from anywhere in the street every level or downward line of sight ends on one of them.

mod builder;
mod display;
mod facade;
mod furniture;
mod ground;
mod ground_map;
mod house;
mod landmarks;
mod leaf_map;
mod lettering;
mod mesh;
mod plants;
mod roof;
mod shop;
#[cfg(test)]
mod tests;
mod window;

use flaneur_people::internal::pieces;
use glam::{Vec2, Vec3};

use crate::content::GameCatalog;
use crate::street::{Dice, Layout};
use builder::Builder;
use house::House;

pub(crate) use ground_map::{GroundMap, Lamp};
pub(crate) use leaf_map::leaf_map;
pub use mesh::{Finish, Scenery, SceneryVertex};

impl Scenery {
    /// Builds the street that `layout` describes.
    pub fn new(catalog: &GameCatalog, layout: &Layout) -> Self {
        let mut builder = Builder::new(&catalog.scenery, Dice::new(layout.seed, u64::MAX - 2));
        // Near things first, so that the depth test spares the shading of what they hide.
        furniture::build(&mut builder, layout);
        for lot in &layout.lots {
            let house = House::new(builder.plan, layout.seed, lot);
            builder.at(
                layout.on_ground(lot.corner),
                bearing(lot.facing),
                |builder| facade::build(builder, &house),
            );
        }
        ground::build(&mut builder, layout);
        let scenery = builder.finish();
        Self {
            ground_map: GroundMap::new(layout, &scenery.lamps),
            daylight: catalog.daylight.clone(),
            ..scenery
        }
    }

    /// For each triangle, roughly how many metres broad its face is: the face's area over its length. A face is
    /// all the triangles that are joined by their vertices. A letter is many unjoined slivers that must be kept or culled
    /// together, so every [`Finish::Glow`] face counts as infinitely broad.
    pub fn breadths(&self) -> Vec<f32> {
        let faces = pieces(&self.triangles, self.vertices.len());
        let mut sizes = vec![(0.0, Vec3::MAX, Vec3::MIN); self.vertices.len()];
        for corners in &self.triangles {
            let [a, b, c] = corners.map(|corner| self.vertices[corner as usize].position);
            let (area, low, high) = &mut sizes[faces[corners[0] as usize]];
            if self.vertices[corners[0] as usize].finish as usize == Finish::Glow as usize {
                *area = f32::INFINITY;
            }
            *area += 0.5 * (b - a).cross(c - a).length();
            *low = low.min(a).min(b).min(c);
            *high = high.max(a).max(b).max(c);
        }
        let sizes = self
            .triangles
            .iter()
            .map(|corners| sizes[faces[corners[0] as usize]]);
        sizes
            .map(|(area, low, high)| area / (high - low).max_element().max(1e-6))
            .collect()
    }
}

/// Radians from +Z toward +X.
fn bearing(direction: Vec2) -> f32 {
    direction.x.atan2(direction.y)
}
