//! A chain: a straight run of bones with a heightmap of radii round it, and the signed distance to that surface.

mod fours;

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Mat3A, Vec3A, Vec3Swizzles, Vec4};

use super::heightmap::Stencil;
use super::{ChainFrame, Heightmap, Polar, PolarGrid};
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

/// From a gradient, with the distance in w.
impl From<Vec4> for Sample {
    #[inline]
    fn from(packed: Vec4) -> Self {
        Self {
            distance: packed.w,
            gradient: Vec3A::from(packed),
        }
    }
}

/// How a chain meets its parent, in metres.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Link {
    pub parent: usize,
    pub buried: Buried,
    /// The width of the smooth union toward the chain's front, back, outer and inner sides.
    pub blend: [f32; 4],
    /// The difference of distances over which skin weights pass from the parent to this chain, each way.
    pub skin_blend: f32,
    /// How far from the chain's origin the parent's skin follows the chain's first bone.
    pub carries: f32,
}

/// A chain's placement, grid and bones: everything but its heightmap.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct ChainLayout {
    pub name: String,
    pub link: Option<Link>,
    pub frame: ChainFrame,
    pub grid: PolarGrid,
    /// Whether it lies on the midplane and is its own mirror image.
    pub symmetric: bool,
    /// How many times finer than the rest it is meshed.
    pub fineness: f32,
    /// Spans of v in which its rings are closer together.
    pub keeps: Vec<(f32, f32)>,
    pub bones: Vec<BoneSpan>,
    /// Its rectangle in the texture atlas: left, top, right, bottom.
    pub atlas: [f32; 4],
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Chain {
    pub layout: ChainLayout,
    /// Metres from the core to the skin.
    pub radii: Heightmap,
    /// The cosine between each ray and the surface's normal, blurred. It turns a gap along a ray into a distance.
    cosines: Heightmap,
    start: Vec3A,
    /// The core's length in metres.
    pub length: f32,
    to_local: Mat3A,
    widest: f32,
    first_shaft_row: f32,
    /// Columns for each radian of longitude, which is also rows for each radian of latitude on a cap.
    per_radian: f32,
    rows_per_metre: f32,
    /// The widths of the union with the parent, along each of the frame's axes and against it.
    blends: (Vec3A, Vec3A),
}

/// A point in a chain's own frame and polar coordinates.
struct LocalPoint {
    /// From the nearest point of the core, in the chain's frame.
    offset: Vec3A,
    from_axis: f32,
    from_core: f32,
    place: Polar,
}

const ARCTANGENT_SERIES: [f32; 6] = [
    -0.011_721_2,
    0.052_653_32,
    -0.116_432_87,
    0.193_543_46,
    -0.332_623_47,
    0.999_977_26,
];

/// `y.atan2(x)` to 2·10⁻⁶ radians, in a third of the time and with the same result on every platform.
#[inline]
fn fast_atan2(y: f32, x: f32) -> f32 {
    let steep = y.abs() > x.abs();
    let (less, more) = if steep {
        (x.abs(), y.abs())
    } else {
        (y.abs(), x.abs())
    };
    let ratio = less / (more + f32::MIN_POSITIVE);
    // Estrin's scheme: the pairs of terms are independent, so the CPU can overlap them.
    let square = ratio * ratio;
    let fourth = square * square;
    let pair = |first: usize| ARCTANGENT_SERIES[first] * square + ARCTANGENT_SERIES[first + 1];
    let octant = ((pair(0) * fourth + pair(2)) * fourth + pair(4)) * ratio;
    let quadrant = if steep { FRAC_PI_2 - octant } else { octant };
    (if x < 0.0 { PI - quadrant } else { quadrant }).copysign(y)
}

impl ChainLayout {
    /// Where a ray starts `along` the core (0 to 1), in the rest pose.
    pub fn on_core(&self, along: f32) -> Vec3A {
        let (start, end) = self.grid.core;
        self.frame
            .place(glam::Vec3::Y * (start + along * (end - start)))
    }

    /// The origin and unit direction of every texel's ray, in the rest pose.
    pub fn rays(&self) -> Vec<(Vec3A, Vec3A)> {
        let start = self.on_core(0.0);
        let end = self.on_core(1.0);
        let rays = self.grid.rays().into_iter();
        rays.map(|(along, direction)| (start.lerp(end, along), self.frame.axes * direction))
            .collect()
    }
}

impl Chain {
    /// `radii` holds metres for each texel of the layout's grid.
    pub fn new(layout: ChainLayout, radii: Vec<f32>) -> Self {
        let grid = &layout.grid;
        let start = layout.on_core(0.0);
        let length = start.distance(layout.on_core(1.0));
        let cosines = Heightmap::new(
            grid,
            grid.blur(&grid.cosines(&radii, length), grid.radius / 5.0),
        );
        let radii = Heightmap::new(grid, radii);
        let to_local = layout.frame.axes.transpose();
        let widest = radii.highest();
        let [front, back, outer, inner] = layout.link.map_or([0.0; 4], |link| link.blend);
        Self {
            first_shaft_row: grid.join_row(0.0, 0.0),
            per_radian: grid.columns as f32 / TAU,
            rows_per_metre: grid.shaft_rows as f32 / length,
            blends: (
                Vec3A::new(outer, outer, front),
                Vec3A::new(inner, outer, back),
            ),
            layout,
            radii,
            cosines,
            start,
            length,
            to_local,
            widest,
        }
    }

    /// The point of this chain's own surface, before it is blended with any other.
    pub fn surface(&self, place: Polar) -> Vec3A {
        let (along, direction) = self.layout.grid.ray(place);
        let local =
            Vec3A::Y * (along * self.length) + direction * self.radii.at(&self.layout.grid, place);
        self.start + self.layout.frame.axes * local
    }

    /// The cosine between a place's ray and the normal there.
    pub fn cosine(&self, place: Polar) -> f32 {
        self.cosines.at(&self.layout.grid, place)
    }

    /// The same surface, with twice as many texels each way.
    pub fn subdivided(&self) -> Self {
        let own = &self.layout.grid;
        let grid = PolarGrid {
            columns: 2 * own.columns,
            cap_rows: 2 * own.cap_rows,
            shaft_rows: 2 * own.shaft_rows,
            ..*own
        };
        let radii = grid.map(self.layout.symmetric, |texel| {
            let Polar { u, row } = grid.place(texel);
            self.radii.at(own, Polar { u, row: 0.5 * row })
        });
        Self::new(
            ChainLayout {
                grid,
                ..self.layout.clone()
            },
            radii,
        )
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

    /// The polar coordinates of the ray that passes through a point.
    #[inline]
    pub fn polar(&self, point: Vec3A) -> Polar {
        self.local_point(point).place
    }

    #[inline(always)]
    fn local_point(&self, point: Vec3A) -> LocalPoint {
        let local = self.to_local * (point - self.start);
        let along = local.y.clamp(0.0, self.length);
        let mut offset = local - Vec3A::Y * along;
        // Longitude is undefined on the axis, so move the point just off it.
        if offset.xz().length_squared() <= 1e-5 * offset.y * offset.y {
            offset.z = (0.003_2 * offset.y.abs()).max(1e-7);
        }
        let from_axis = offset.xz().length();
        let turns = fast_atan2(offset.x, offset.z) * (1.0 / TAU);
        let (from_core, latitude) = if offset.y == 0.0 {
            (from_axis, 0.0)
        } else {
            (offset.length(), fast_atan2(offset.y, from_axis))
        };
        let row = self.first_shaft_row + latitude * self.per_radian + along * self.rows_per_metre;
        let place = Polar {
            u: if turns < 0.0 { turns + 1.0 } else { turns },
            row: row.max(0.0),
        };
        LocalPoint {
            offset,
            from_axis,
            from_core,
            place,
        }
    }

    /// The gradient, in the chain's frame, of a map that changes by `change.y` a column and `change.z` a row.
    #[inline(always)]
    fn slope(&self, local_point: &LocalPoint, change: Vec3A) -> Vec3A {
        let offset = local_point.offset;
        let per_metre = self.per_radian / local_point.from_axis;
        let by_column = Vec3A::new(offset.z, 0.0, -offset.x) * (per_metre / local_point.from_axis);
        let by_row = if offset.y == 0.0 {
            Vec3A::Y * self.rows_per_metre
        } else {
            (Vec3A::Y - offset * (offset.y / (local_point.from_core * local_point.from_core)))
                * per_metre
        };
        by_column * change.y + by_row * change.z
    }

    /// The capsule that holds this chain: the start of its core, its direction, its length and its radius.
    pub(super) fn bounding_capsule(&self) -> (Vec3A, Vec3A, f32, f32) {
        (
            self.start,
            self.layout.frame.axes.y_axis,
            self.length,
            self.widest,
        )
    }

    /// The distance to this chain's own surface along the ray through a point. It has the same zeros and normals as
    /// [`Self::sample`], at two thirds of the cost, but is farther from a true distance.
    #[inline]
    pub(super) fn gap(&self, point: Vec3A) -> Sample {
        let local_point = self.local_point(point);
        let radius = self
            .radii
            .read(&Stencil::new(&self.layout.grid, local_point.place));
        let gradient =
            local_point.offset / local_point.from_core + self.slope(&local_point, -radius);
        Sample {
            distance: local_point.from_core - radius.x,
            gradient: self.layout.frame.axes * gradient,
        }
    }

    /// The distance to this chain's own surface, and the width of its union with its parent there.
    /// `None` where the point is certainly over `reach` from the surface.
    #[inline]
    pub fn sample(&self, point: Vec3A, reach: f32) -> Option<(Sample, f32)> {
        let local_point = self.local_point(point);
        if local_point.from_core > self.widest + reach {
            return None;
        }
        let outward = local_point.offset / local_point.from_core;
        let stencil = Stencil::new(&self.layout.grid, local_point.place);
        let radius = self.radii.read(&stencil);
        let cosine = self.cosines.read(&stencil);
        let gap = local_point.from_core - radius.x;
        let mut sample = Sample {
            distance: gap * cosine.x,
            gradient: outward * cosine.x
                + self.slope(&local_point, cosine * gap - radius * cosine.x),
        };
        // The distance to the bounding capsule is a lower bound. Using it keeps the field continuous where the
        // early return above begins.
        if local_point.from_core - self.widest > sample.distance.max(0.0) {
            sample = Sample {
                distance: local_point.from_core - self.widest,
                gradient: outward,
            };
        }
        sample.gradient = self.layout.frame.axes * sample.gradient;
        let toward = Vec3A::select(outward.cmpgt(Vec3A::ZERO), self.blends.0, self.blends.1);
        Some((sample, toward.dot(outward * outward)))
    }

    /// The distance that [`Self::sample`] gives, however far, without its gradient.
    pub fn distance(&self, point: Vec3A) -> f32 {
        let local_point = self.local_point(point);
        let stencil = Stencil::new(&self.layout.grid, local_point.place);
        let distance =
            (local_point.from_core - self.radii.value(&stencil)) * self.cosines.value(&stencil);
        let least = local_point.from_core - self.widest;
        if least > distance.max(0.0) {
            least
        } else {
            distance
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_arctangent_agrees_with_the_library_s() {
        for step in -1000..1000 {
            let (y, x) = (step as f32 * 0.003_14).sin_cos();
            assert!((fast_atan2(3.0 * y, 3.0 * x) - y.atan2(x)).abs() < 3e-6);
        }
    }
}
