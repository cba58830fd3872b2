//! The street's meshes: the ground, the houses all round it, and the furniture where the layout has it.
//!
//! Everything is put together from a few primitives, coloured per vertex, and shaded by rules of thumb
//! for how much sky each vertex sees. The same layout and data always give the same triangles, and
//! from anywhere in the street every level or downward line of sight ends on one of them.

mod builder;
mod furniture;
mod ground;
mod house;
mod lettering;
mod mesh;
mod plants;
mod roof;
mod shop;
#[cfg(test)]
mod tests;
mod window;

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Affine3A, Quat, Vec3};

use crate::catalog::Catalog;
use crate::street::{Dice, Layout};
use builder::Builder;
use house::House;
pub use mesh::{Finish, Scenery, SceneryVertex};

impl Scenery {
    /// Builds the street that `layout` describes.
    pub fn new(catalog: &Catalog, layout: &Layout) -> Self {
        let plan = &catalog.scenery;
        let (elevation, bearing) = (plan.sun_elevation.to_radians(), plan.sun_bearing.to_radians());
        let sun = Quat::from_rotation_y(bearing) * Vec3::new(0.0, elevation.sin(), elevation.cos());
        let mut builder = Builder::new(plan, Dice::new(layout.seed, u64::MAX - 2));
        // Near things first, so that the depth test spares the shading of what they hide.
        furniture::build(&mut builder, layout);
        houses(&mut builder, layout, sun);
        ground::build(&mut builder, layout);
        Self { sun, ..builder.finish() }
    }
}

/// Lines all four sides of the street with houses, wall to wall.
fn houses(builder: &mut Builder, layout: &Layout, sun: Vec3) {
    let (plan, half) = (builder.plan, layout.half_size);
    let mut number = builder.dice.below(1000);
    for (turn, half_length, distance) in [
        (FRAC_PI_2, half.y, half.x),
        (-FRAC_PI_2, half.y, half.x),
        (0.0, half.x, half.y),
        (PI, half.x, half.y),
    ] {
        let facing = Quat::from_rotation_y(turn);
        let against_sun = (facing * Vec3::Z).dot(sun) < 0.0;
        let (least, most) = if against_sun { plan.storeys_against_sun } else { plan.storeys };
        let is_end = half_length < distance;
        let count = (4.0 * half_length / (plan.house_width.0 + plan.house_width.1)).round() as usize;
        // An end has a middle house, to carry the clock tower.
        let count = if is_end { count | 1 } else { count.max(1) };
        let widths: Vec<f32> = (0..count).map(|_| builder.dice.between(plan.house_width)).collect();
        let stretch = 2.0 * half_length / widths.iter().sum::<f32>();
        let mut along = -half_length;
        for (index, width) in widths.into_iter().enumerate() {
            let corner = facing * Vec3::new(along, layout.plan.kerb_height, -distance);
            let storeys = usize::from(least) + builder.dice.below(usize::from(most - least) + 1);
            let house = House::new(builder, number, width * stretch, storeys);
            let has_tower = is_end && !against_sun && index == count / 2;
            builder.within(Affine3A::from_rotation_translation(facing, corner), |builder| {
                house.build(builder, has_tower)
            });
            (along, number) = (along + width * stretch, number + 1);
        }
    }
}
