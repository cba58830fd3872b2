//! From one person's proportions to their distance field.

use std::f32::consts::FRAC_PI_2;

use glam::Vec3A;

use super::curve::{mix, smoothstep};
use super::{Body, Chain, Field, Head, Layout, Link, Resolution, layers, painted, smooth_min};
use crate::catalog::Shapes;
use crate::catalog::anatomy::{Buried, Wall};

/// How far a wall keeps flesh from the midplane, in metres.
const MIDPLANE_CLEARANCE: f32 = 0.004;

impl Body {
    /// Makes this person's heightmaps. They are large, so drop the field once it is meshed.
    pub fn field(&self, shapes: &Shapes, resolution: Resolution) -> Field {
        let mut chains: Vec<Chain> = Vec::new();
        for (index, shape) in shapes.anatomy.chains.iter().enumerate() {
            let mut layout = self.layout(shapes, index, resolution);
            if let (Some(link), Some(joins)) = (&mut layout.link, &shape.joins) {
                // Leaving digits out shifts the indices of the chains after them.
                match chains.iter().position(|chain| chain.layout.name == joins.parent) {
                    Some(parent) if !(shape.digit && resolution == Resolution::Far) => link.parent = parent,
                    _ => continue,
                }
            }
            let mut radii = match &shape.loft {
                Some(loft) => {
                    let millimetres = layers::radii(shapes, shape, loft, resolution, &self.dials);
                    millimetres.into_iter().map(|radius| radius * layout.frame.girth).collect()
                }
                None => {
                    self.skull_radii(shapes, &layout, painted::sum(shapes, shape, resolution, &self.dials))
                }
            };
            if let Some(wall) = shape.wall {
                flatten(
                    &layout,
                    wall,
                    if wall == Wall::Midplane { MIDPLANE_CLEARANCE } else { 0.0 },
                    &mut radii,
                );
            }
            bury(&layout, &chains, &mut radii);
            chains.push(Chain::new(layout, radii));
        }
        let mut field = Field::new(chains);
        field.crotch = Some(self.crotch(shapes));
        field
    }

    /// Where the anatomy's chain number `index` lies on this person.
    fn layout(&self, shapes: &Shapes, index: usize, resolution: Resolution) -> Layout {
        let shape = &shapes.anatomy.chains[index];
        let link = shape.joins.as_ref().zip(shapes.anatomy.parent_of(shape)).map(|(joins, parent)| Link {
            parent,
            buried: joins.buried,
            blend: joins.blend.map(|width| width * self.sizing.scale),
            skin_blend: joins.skin_blend * self.sizing.scale,
            carries: joins.carries * self.sizing.scale,
        });
        Layout {
            name: shape.name.clone(),
            link,
            frame: self.frames[index],
            grid: layers::grid(shape, resolution),
            symmetric: shape.symmetric,
            fineness: shape.fineness,
            bones: shape.bones.clone(),
            atlas: shape.atlas,
        }
    }

    fn skull_radii(&self, shapes: &Shapes, layout: &Layout, paint: Option<Vec<f32>>) -> Vec<f32> {
        let (head, rays, size) =
            (Head::new(&shapes.head, &self.dials), layout.rays(), self.head_frame.x_axis.x);
        layout.grid.map(true, |texel| {
            let (origin, direction) = rays[texel];
            let bare = size * head.radius(((origin - layout.frame.origin) / size).into(), direction.into());
            paint.as_ref().map_or(bare, |paint| (bare + paint[texel] * layout.frame.girth).max(0.001))
        })
    }
}

/// Draws a chain's first pole in until it lies inside its parent, which is among `chains`. On a thin, square,
/// muscular shoulder the arm's would come out at the top, and there would be no seam round it.
pub(crate) fn bury(layout: &Layout, chains: &[Chain], radii: &mut [f32]) {
    const DEPTH: f32 = 0.002;
    const STEPS: u8 = 40;
    let Some(link) = layout.link.filter(|link| link.buried == Buried::Start) else { return };
    let (grid, pole) = (&layout.grid, layout.frame.axes.y_axis * -radii[0]);
    let is_buried = |share: &f32| chains[link.parent].distance(layout.on_core(0.0) + pole * *share) < -DEPTH;
    let share =
        (1..=STEPS).rev().map(|step| f32::from(step) / f32::from(STEPS)).find(is_buried).unwrap_or(1.0);
    for (row, radii) in radii.chunks_exact_mut(grid.columns).enumerate().take(grid.cap_rows) {
        let scale = mix(1.0, share, smoothstep(0.0, -FRAC_PI_2, grid.split_row(row as f32).1));
        radii.iter_mut().for_each(|radius| *radius *= scale);
    }
}

/// Shortens the rays that would come within `clearance` of a wall, rounding the edge of the flat that this leaves.
pub(crate) fn flatten(layout: &Layout, wall: Wall, clearance: f32, radii: &mut [f32]) {
    let (normal, rounding) = match wall {
        Wall::Midplane => (Vec3A::X, 0.024),
        Wall::Floor => (Vec3A::Y, 0.006),
    };
    for ((origin, direction), radius) in layout.rays().into_iter().zip(radii) {
        let room = (origin.dot(normal) - clearance).max(0.001) / (-direction.dot(normal)).max(1e-3);
        *radius = smooth_min(*radius, room, rounding).max(0.0005);
    }
}
