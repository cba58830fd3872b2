//! Builds one person's distance field: a heightmap for each chain, adjusted so that the chains join cleanly.

use std::f32::consts::FRAC_PI_2;

use glam::Vec3A;

use super::head::SkullPaint;
use super::{
    Body, Chain, ChainLayout, Field, Head, Link, PolarGrid, Resolution, layers, painted, smooth_min,
};
use crate::catalog::Shapes;
use crate::catalog::anatomy::{Buried, Placement, Wall};
use crate::maths::{mix, smoothstep};

/// The least distance, in metres, from the plane x = 0 to a chain that must not cross it, such as a leg.
const MIDPLANE_CLEARANCE: f32 = 0.004;
/// How far inside its parent a chain's first pole must lie, in metres.
const ROOT_DEPTH: f32 = 0.002;

impl Body {
    /// Makes this person's heightmaps. They are large, so drop the field once it is meshed.
    pub fn field(&self, shapes: &Shapes, resolution: Resolution) -> Field {
        self.field_and_head(shapes, resolution).0
    }

    /// The same, with [`Self::head`], which it needs in any case.
    pub(crate) fn field_and_head(&self, shapes: &Shapes, resolution: Resolution) -> (Field, Head) {
        let head = Head::new(&shapes.head, &self.dials);
        (
            self.field_of(shapes, resolution, Some(&head)),
            self.with_paint(shapes, head),
        )
    }

    /// The same without the skull, which far away is most of the work.
    pub(crate) fn headless_field(&self, shapes: &Shapes, resolution: Resolution) -> Field {
        self.field_of(shapes, resolution, None)
    }

    fn field_of(&self, shapes: &Shapes, resolution: Resolution, head: Option<&Head>) -> Field {
        let mut chains: Vec<Chain> = Vec::new();
        for (index, shape) in shapes.anatomy.chains.iter().enumerate() {
            let mut layout = self.layout(shapes, index, resolution);
            if let (Some(link), Some(joins)) = (&mut layout.link, &shape.joins) {
                // Leaving digits out shifts the indices of the chains after them.
                match chains
                    .iter()
                    .position(|chain| chain.layout.name == joins.parent)
                {
                    Some(parent) if !(shape.digit && resolution == Resolution::Far) => {
                        link.parent = parent
                    }
                    _ => continue,
                }
            }
            let mut radii = match (&shape.loft, head) {
                (None, None) => continue,
                (Some(loft), _) => {
                    let millimetres = layers::radii(shapes, shape, loft, resolution, &self.dials);
                    millimetres
                        .into_iter()
                        .map(|radius| radius * layout.frame.girth)
                        .collect()
                }
                (None, Some(head)) => self.skull_radii(
                    head,
                    &layout,
                    painted::sum(shapes, shape, resolution, &self.dials),
                ),
            };
            if let Some(wall) = shape.wall {
                flatten_against_wall(
                    &layout,
                    wall,
                    if wall == Wall::Midplane {
                        MIDPLANE_CLEARANCE
                    } else {
                        0.0
                    },
                    &mut radii,
                );
            }
            swell_parent_over_root(&layout, &mut chains, radii[0]);
            bury_first_pole(&layout, &chains, &mut radii);
            chains.push(Chain::new(layout, radii));
        }
        let mut field = Field::new(chains);
        field.crotch = Some(self.crotch(shapes));
        field
    }

    /// This person's head, with whatever is painted on their skull.
    pub(crate) fn head(&self, shapes: &Shapes) -> Head {
        self.with_paint(shapes, Head::new(&shapes.head, &self.dials))
    }

    fn with_paint(&self, shapes: &Shapes, mut head: Head) -> Head {
        const RESOLUTION: Resolution = Resolution::Middle;
        let skull = shapes
            .anatomy
            .chains
            .iter()
            .find(|chain| matches!(chain.place, Placement::Skull { .. }));

        head.paint = skull.and_then(|skull| {
            let heights = painted::sum(shapes, skull, RESOLUTION, &self.dials)?;
            let grid = PolarGrid::of_chain(skull, RESOLUTION);
            Some(SkullPaint::new(grid, heights))
        });
        head
    }

    /// Where the anatomy's chain number `index` lies on this person.
    fn layout(&self, shapes: &Shapes, index: usize, resolution: Resolution) -> ChainLayout {
        let shape = &shapes.anatomy.chains[index];
        let link = shape
            .joins
            .as_ref()
            .zip(shapes.anatomy.parent_of(shape))
            .map(|(joins, parent)| Link {
                parent,
                buried: joins.buried,
                blend: joins.blend.map(|width| width * self.sizing.scale),
                skin_blend: joins.skin_blend * self.sizing.scale,
                carries: joins.carries * self.sizing.scale,
            });
        let mitten = shape
            .mitten
            .as_ref()
            .filter(|_| resolution == Resolution::Far);
        ChainLayout {
            name: shape.name.clone(),
            link,
            frame: self.frames[index],
            grid: PolarGrid::of_chain(shape, resolution),
            symmetric: shape.symmetric,
            fineness: shape.fineness,
            keeps: mitten.map_or(Vec::new(), |mitten| mitten.keeps.clone()),
            bones: shape.bones.clone(),
            atlas: shape.atlas,
        }
    }

    fn skull_radii(&self, head: &Head, layout: &ChainLayout, paint: Option<Vec<f32>>) -> Vec<f32> {
        let rays = layout.rays();
        let size = self.head_frame.x_axis.x;
        let in_head = |(origin, direction): (Vec3A, Vec3A)| {
            (
                ((origin - layout.frame.origin) / size).into(),
                direction.into(),
            )
        };
        // The heightmap is symmetric, so it asks for only half of its texels: first to list them, then for their radii.
        let mut wanted = Vec::new();
        layout.grid.map(true, |texel| {
            wanted.push(in_head(rays[texel]));
            0.0
        });
        let mut radii = head.radii(&wanted).into_iter();
        layout.grid.map(true, |texel| {
            let bare = size * radii.next().unwrap_or_default();
            paint.as_ref().map_or(bare, |paint| {
                (bare + paint[texel] * layout.frame.girth).max(0.001)
            })
        })
    }
}

/// Points on the line from a chain's first pole, `radius` metres beyond the start of its core, back toward that
/// start. Each comes with its distance from the start as a fraction of `radius`.
fn points_to_first_pole(layout: &ChainLayout, radius: f32) -> impl Iterator<Item = (f32, Vec3A)> {
    const STEPS: u8 = 40;
    let start = layout.on_core(0.0);
    let pole = layout.frame.axes.y_axis * -radius;
    let shares = (1..=STEPS)
        .rev()
        .map(|step| f32::from(step) / f32::from(STEPS));
    shares.map(move |share| (share, start + pole * share))
}

/// Raises a bump on a chain's parent, which is among `chains`, if the chain's root would otherwise miss it. The
/// narrowest chest ends a few millimetres short of the squarest shoulder.
fn swell_parent_over_root(layout: &ChainLayout, chains: &mut [Chain], radius: f32) {
    const SPREAD: f32 = 0.08;
    let Some(link) = layout.link.filter(|link| link.buried == Buried::Start) else {
        return;
    };
    let parent = &mut chains[link.parent];
    let gaps =
        || points_to_first_pole(layout, radius).map(|(_, point)| (parent.distance(point), point));
    if gaps().any(|(gap, _)| gap < -ROOT_DEPTH) {
        return;
    }
    let (gap, nearest) = gaps()
        .min_by(|first, second| first.0.total_cmp(&second.0))
        .unwrap_or_default();
    let rise = (gap + 2.0 * ROOT_DEPTH) / parent.cosine(parent.polar(nearest));
    // A larger gap is a mistake in the anatomy, and is left for the mesher to report.
    if gap < SPREAD / 4.0 {
        let radii = (0..parent.layout.grid.rows()).flat_map(|row| parent.radii.row(row));
        let swollen = radii.zip(parent.texel_points()).map(|(radius, point)| {
            radius
                + rise
                    * smoothstep(
                        SPREAD,
                        SPREAD / 4.0,
                        point.with_x(point.x.abs()).distance(nearest),
                    )
        });
        *parent = Chain::new(parent.layout.clone(), swollen.collect());
    }
}

/// Shortens the rays of a chain's first cap until its pole lies inside its parent, which is among `chains`.
/// Otherwise the arm's pole comes out of the top of a thin, square, muscular shoulder, and no closed seam can be
/// traced round the arm.
pub(crate) fn bury_first_pole(layout: &ChainLayout, chains: &[Chain], radii: &mut [f32]) {
    let Some(link) = layout.link.filter(|link| link.buried == Buried::Start) else {
        return;
    };
    let buried = points_to_first_pole(layout, radii[0])
        .find(|&(_, point)| chains[link.parent].distance(point) < -ROOT_DEPTH);
    let grid = &layout.grid;
    let share = buried.map_or(1.0, |(share, _)| share);
    for (row, radii) in radii
        .chunks_exact_mut(grid.columns)
        .enumerate()
        .take(grid.cap_rows)
    {
        let scale = mix(
            1.0,
            share,
            smoothstep(0.0, -FRAC_PI_2, grid.split_row(row as f32).1),
        );
        radii.iter_mut().for_each(|radius| *radius *= scale);
    }
}

/// Shortens the rays that would come within `clearance` metres of the midplane or the floor. A smooth minimum
/// rounds the edge of the flattened area.
pub(crate) fn flatten_against_wall(
    layout: &ChainLayout,
    wall: Wall,
    clearance: f32,
    radii: &mut [f32],
) {
    let (normal, rounding) = match wall {
        Wall::Midplane => (Vec3A::X, 0.024),
        Wall::Floor => (Vec3A::Y, 0.006),
    };
    for ((origin, direction), radius) in layout.rays().into_iter().zip(radii) {
        let room = (origin.dot(normal) - clearance).max(0.001) / (-direction.dot(normal)).max(1e-3);
        *radius = smooth_min(*radius, room, rounding).max(0.0005);
    }
}

impl Field {
    /// The index of the head's chain, in a body's field.
    pub(crate) fn skull(&self, shapes: &Shapes) -> usize {
        let skull = shapes
            .anatomy
            .chains
            .iter()
            .find(|chain| matches!(chain.place, Placement::Skull { .. }));
        skull
            .and_then(|skull| self.chain_index(&skull.name))
            .unwrap_or_default()
    }
}
