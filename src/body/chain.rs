//! A straight run of bones, and the distance to the flesh that its heightmap puts on them.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Mat3A, Vec3A};

use super::heightmap::Stencil;
use super::{Frame, Grid, Heightmap, Polar};
use crate::catalog::anatomy::{BoneSpan, Buried};

/// A signed distance in metres, negative inside, and its gradient.
///
/// It is a true distance only roughly: divide by the gradient's length for a better one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sample {
    /// Negative inside.
    pub distance: f32,
    /// Points outward.
    pub gradient: Vec3A,
}

/// How a chain meets its parent, in metres.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub parent: usize,
    pub buried: Buried,
    /// The width of the smooth union toward the chain's front, back, outer and inner sides.
    pub blend: [f32; 4],
    pub skin_blend: f32,
    /// How far from the chain's origin the parent's skin follows the chain's first bone.
    pub carries: f32,
}

/// All about a chain but its flesh.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub name: String,
    pub link: Option<Link>,
    pub frame: Frame,
    pub grid: Grid,
    /// Whether it lies on the midplane and is its own mirror image.
    pub symmetric: bool,
    /// How many times finer than the rest it is meshed.
    pub fineness: f32,
    pub bones: Vec<BoneSpan>,
    /// Its rectangle in the texture atlas: left, top, right, bottom.
    pub atlas: [f32; 4],
}

#[derive(Clone, Debug)]
pub(crate) struct Chain {
    pub layout: Layout,
    /// Metres from the core to the skin.
    pub radii: Heightmap,
    cosines: Heightmap,
    start: Vec3A,
    /// The core's length in metres.
    pub length: f32,
    to_local: Mat3A,
    widest: f32,
}

/// `y.atan2(x)` to 2·10⁻⁶ radians, in a third of the time and with the same result on every platform.
#[inline]
fn angle(y: f32, x: f32) -> f32 {
    const SERIES: [f32; 6] =
        [-0.011_721_2, 0.052_653_32, -0.116_432_87, 0.193_543_46, -0.332_623_47, 0.999_977_26];
    let steep = y.abs() > x.abs();
    let ratio = if steep { x.abs() / y.abs() } else { y.abs() / (x.abs() + f32::MIN_POSITIVE) };
    let octant = SERIES.iter().fold(0.0, |sum, term| sum * ratio * ratio + term) * ratio;
    let quadrant = if steep { FRAC_PI_2 - octant } else { octant };
    (if x < 0.0 { PI - quadrant } else { quadrant }).copysign(y)
}

impl Layout {
    /// Where a ray starts `along` the core (0 to 1), in the rest pose.
    pub fn on_core(&self, along: f32) -> Vec3A {
        let (start, end) = self.grid.core;
        self.frame.place(glam::Vec3::Y * (start + along * (end - start)))
    }

    /// The origin and unit direction of every texel's ray, in the rest pose.
    pub fn rays(&self) -> Vec<(Vec3A, Vec3A)> {
        let (start, end) = (self.on_core(0.0), self.on_core(1.0));
        let rays = self.grid.rays().into_iter();
        rays.map(|(along, direction)| (start.lerp(end, along), self.frame.axes * direction)).collect()
    }
}

impl Chain {
    /// `radii` holds metres for each texel of the layout's grid.
    pub fn new(layout: Layout, radii: Vec<f32>) -> Self {
        let (grid, start) = (&layout.grid, layout.on_core(0.0));
        let length = start.distance(layout.on_core(1.0));
        let cosines = Heightmap::new(grid, grid.blur(&grid.cosines(&radii, length), grid.radius / 5.0));
        let radii = Heightmap::new(grid, radii);
        let (to_local, widest) = (layout.frame.axes.transpose(), radii.highest());
        Self { layout, radii, cosines, start, length, to_local, widest }
    }

    /// The point of this chain's own surface, before it is blended with any other.
    pub fn surface(&self, place: Polar) -> Vec3A {
        let (along, direction) = self.layout.grid.ray(place);
        let local = Vec3A::Y * (along * self.length) + direction * self.radii.at(&self.layout.grid, place);
        self.start + self.layout.frame.axes * local
    }

    /// The cosine between a place's ray and the normal there.
    pub fn cosine(&self, place: Polar) -> f32 {
        self.cosines.at(&self.layout.grid, place)
    }

    /// The surface at every texel, row by row.
    pub fn texel_points(&self) -> Vec<Vec3A> {
        let radii = (0..self.layout.grid.rows()).flat_map(|row| self.radii.row(row));
        self.layout
            .rays()
            .into_iter()
            .zip(radii)
            .map(|((origin, ray), &radius)| origin + ray * radius)
            .collect()
    }

    /// The place whose ray passes through a point.
    pub fn polar(&self, point: Vec3A) -> Polar {
        let (along, offset) = self.offset(point);
        self.polar_of(along, offset, (offset.x * offset.x + offset.z * offset.z).sqrt())
    }

    /// Metres along the core to the point nearest `point`, and the way from there in the chain's frame.
    #[inline]
    fn offset(&self, point: Vec3A) -> (f32, Vec3A) {
        let local = self.to_local * (point - self.start);
        let along = local.y.clamp(0.0, self.length);
        (along, local - Vec3A::Y * along)
    }

    #[inline]
    fn polar_of(&self, along: f32, offset: Vec3A, from_axis: f32) -> Polar {
        let turns = angle(offset.x, offset.z) / TAU;
        let latitude = if offset.y == 0.0 { 0.0 } else { angle(offset.y, from_axis) };
        let row = self.layout.grid.join_row(along / self.length, latitude).max(0.0);
        Polar { u: if turns < 0.0 { turns + 1.0 } else { turns }, row }
    }

    /// The distance to this chain's own surface, and the width of its union with its parent there.
    /// `None` where the point is certainly over `reach` from the surface.
    #[inline]
    pub fn sample(&self, point: Vec3A, reach: f32) -> Option<(Sample, f32)> {
        let (along, mut offset) = self.offset(point);
        let squared = offset.length_squared();
        if squared > (self.widest + reach).powi(2) {
            return None;
        }
        // Columns have no width on the axis, so step just off it.
        if offset.x * offset.x + offset.z * offset.z <= 1e-5 * squared {
            offset.z = (1e-5 * squared).sqrt().max(1e-7);
        }
        let (from_axis_squared, from_core) = (offset.x * offset.x + offset.z * offset.z, offset.length());
        let (from_axis, outward, grid) = (from_axis_squared.sqrt(), offset / from_core, &self.layout.grid);
        let stencil = Stencil::new(grid, self.polar_of(along, offset, from_axis));
        let (radius, cosine) = (self.radii.read(&stencil), self.cosines.read(&stencil));
        let gap = from_core - radius.x;

        let per_radian = grid.columns as f32 / TAU;
        let column_gradient = Vec3A::new(offset.z, 0.0, -offset.x) * (per_radian / from_axis_squared);
        let row_gradient = if offset.y == 0.0 {
            Vec3A::Y * (grid.shaft_rows as f32 / self.length)
        } else {
            (Vec3A::Y - outward * outward.y) * (per_radian / from_axis)
        };
        let slope = cosine * gap - radius * cosine.x;
        let mut sample = Sample {
            distance: gap * cosine.x,
            gradient: outward * cosine.x + column_gradient * slope.y + row_gradient * slope.z,
        };
        // Nothing is nearer than the widest radius allows, and saying so makes the cull above seamless.
        if from_core - self.widest > sample.distance.max(0.0) {
            sample = Sample { distance: from_core - self.widest, gradient: outward };
        }
        sample.gradient = self.layout.frame.axes * sample.gradient;

        let [front, back, outer, inner] = self.layout.link.map_or([0.0; 4], |link| link.blend);
        let toward = Vec3A::select(
            outward.cmpgt(Vec3A::ZERO),
            Vec3A::new(outer, outer, front),
            Vec3A::new(inner, outer, back),
        );
        Some((sample, toward.dot(outward * outward)))
    }

    /// The distance to this chain's own surface, however far.
    pub fn distance(&self, point: Vec3A) -> f32 {
        self.sample(point, f32::INFINITY).map_or(f32::INFINITY, |(sample, _)| sample.distance)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_arctangent_agrees_with_the_library_s() {
        for step in -1000..1000 {
            let (y, x) = (step as f32 * 0.003_14).sin_cos();
            assert!((angle(3.0 * y, 3.0 * x) - y.atan2(x)).abs() < 3e-6);
        }
    }
}
