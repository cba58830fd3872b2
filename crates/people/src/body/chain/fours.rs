//! A chain's distances at four points at once. Each function gives exactly what its namesake in [`Chain`] does for one.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Vec3A, Vec4};

use super::{ARCTANGENT_SERIES, Chain, Sample};
use crate::body::Polar;
use crate::body::heightmap::Stencils;
use crate::maths::{Lanes, SquareRoots};

struct LocalPoints {
    offset: Lanes,
    from_axis: Vec4,
    from_core: Vec4,
    u: Vec4,
    row: Vec4,
}

#[inline(always)]
fn fast_atan2(y: Vec4, x: Vec4) -> Vec4 {
    let steep = y.abs().cmpgt(x.abs());
    let ratio = x.abs().min(y.abs()) / (x.abs().max(y.abs()) + f32::MIN_POSITIVE);
    let square = ratio * ratio;
    let fourth = square * square;
    let pair = |first: usize| ARCTANGENT_SERIES[first] * square + ARCTANGENT_SERIES[first + 1];
    let octant = ((pair(0) * fourth + pair(2)) * fourth + pair(4)) * ratio;
    let quadrant = Vec4::select(steep, FRAC_PI_2 - octant, octant);
    Vec4::select(x.cmplt(Vec4::ZERO), PI - quadrant, quadrant).copysign(y)
}

#[inline(always)]
fn samples(gradient: Lanes, distance: Vec4) -> [Sample; 4] {
    let [a, b, c, d] = gradient.split(distance);
    [a.into(), b.into(), c.into(), d.into()]
}

impl Chain {
    #[inline(always)]
    fn local_points(&self, points: Lanes) -> LocalPoints {
        let local = (points - Lanes::splat(self.start)).turned(&self.to_local);
        let along = local.y.clamp(Vec4::ZERO, Vec4::splat(self.length));
        let Lanes { x, z, .. } = local;
        let y = local.y - along;
        let is_on_axis = (x * x + z * z).cmple(1e-5 * y * y);
        let z = Vec4::select(is_on_axis, (0.003_2 * y.abs()).max(Vec4::splat(1e-7)), z);
        let offset = Lanes { x, y, z };
        let from_axis = (x * x + z * z).square_roots();
        let turns = fast_atan2(x, z) * (1.0 / TAU);
        let (from_core, latitude) = if y == Vec4::ZERO {
            (from_axis, Vec4::ZERO)
        } else {
            (offset.length(), fast_atan2(y, from_axis))
        };
        let row = self.first_shaft_row + latitude * self.per_radian + along * self.rows_per_metre;
        LocalPoints {
            offset,
            from_axis,
            from_core,
            u: Vec4::select(turns.cmplt(Vec4::ZERO), turns + 1.0, turns),
            row: row.max(Vec4::ZERO),
        }
    }

    #[inline(always)]
    fn slopes(&self, local: &LocalPoints, change: Lanes) -> Lanes {
        let offset = local.offset;
        let per_metre = self.per_radian / local.from_axis;
        let round = Lanes {
            x: offset.z,
            y: Vec4::ZERO,
            z: -offset.x,
        };
        let by_column = round * (per_metre / local.from_axis);
        let up = Lanes::splat(Vec3A::Y);
        let by_row = Lanes::select(
            offset.y.cmpeq(Vec4::ZERO),
            up * Vec4::splat(self.rows_per_metre),
            (up - offset * (offset.y / (local.from_core * local.from_core))) * per_metre,
        );
        by_column * change.y + by_row * change.z
    }

    pub(in crate::body) fn polars(&self, points: Lanes) -> [Polar; 4] {
        let LocalPoints { u, row, .. } = self.local_points(points);
        let place = |lane: usize| Polar {
            u: u[lane],
            row: row[lane],
        };
        [place(0), place(1), place(2), place(3)]
    }

    pub(in crate::body) fn gaps(&self, points: Lanes) -> [Sample; 4] {
        let local = self.local_points(points);
        let radius = self
            .radii
            .reads(&Stencils::new(&self.layout.grid, local.u, local.row));
        let gradient = local.offset / local.from_core - self.slopes(&local, radius);
        samples(
            gradient.turned(&self.layout.frame.axes),
            local.from_core - radius.x,
        )
    }

    pub(in crate::body) fn samples(&self, points: Lanes) -> [(Sample, f32); 4] {
        let local = self.local_points(points);
        let outward = local.offset / local.from_core;
        let stencils = Stencils::new(&self.layout.grid, local.u, local.row);
        let radius = self.radii.reads(&stencils);
        let cosine = self.cosines.reads(&stencils);
        let gap = local.from_core - radius.x;
        let distance = gap * cosine.x;
        let gradient = outward * cosine.x + self.slopes(&local, cosine * gap - radius * cosine.x);
        let least = local.from_core - self.widest;
        let is_far = least.cmpgt(distance.max(Vec4::ZERO));
        let [a, b, c, d] = samples(
            Lanes::select(is_far, outward, gradient).turned(&self.layout.frame.axes),
            Vec4::select(is_far, least, distance),
        );
        let (ahead, behind) = (Lanes::splat(self.blends.0), Lanes::splat(self.blends.1));
        let share = |outward: Vec4, ahead: Vec4, behind: Vec4| {
            Vec4::select(outward.cmpgt(Vec4::ZERO), ahead, behind) * (outward * outward)
        };
        let width = share(outward.x, ahead.x, behind.x)
            + share(outward.y, ahead.y, behind.y)
            + share(outward.z, ahead.z, behind.z);
        [(a, width.x), (b, width.y), (c, width.z), (d, width.w)]
    }

    pub(in crate::body) fn distances(&self, points: Lanes) -> [f32; 4] {
        let local = self.local_points(points);
        let stencils = Stencils::new(&self.layout.grid, local.u, local.row);
        let distance =
            (local.from_core - self.radii.values(&stencils)) * self.cosines.values(&stencils);
        let least = local.from_core - self.widest;
        Vec4::select(least.cmpgt(distance.max(Vec4::ZERO)), least, distance).into()
    }

    /// The points and unit normals of this chain's own surface. There is no normal at a pole, where columns meet.
    pub(crate) fn tangent_planes(&self, places: [Polar; 4]) -> [(Vec3A, Option<Vec3A>); 4] {
        let [a, b, c, d] = places;
        let (u, row) = (
            Vec4::new(a.u, b.u, c.u, d.u),
            Vec4::new(a.row, b.row, c.row, d.row),
        );
        let (along, outward) = self.layout.grid.four_rays(u, row);
        let radius = self.radii.reads(&Stencils::new(&self.layout.grid, u, row));
        let offset = outward * radius.x;
        let level = (outward.x * outward.x + outward.z * outward.z).square_roots();
        let local = LocalPoints {
            offset,
            from_axis: level * radius.x,
            from_core: radius.x,
            u,
            row,
        };
        let gradient = outward - self.slopes(&local, radius);
        let axes = &self.layout.frame.axes;
        let from_start = Lanes {
            y: along * self.length + offset.y,
            ..offset
        };
        let points = (Lanes::splat(self.start) + from_start.turned(axes)).split(level);
        let normals = (gradient / gradient.length()).turned(axes).split(level);
        let plane = |lane: usize| {
            let normal = (level[lane] > 0.01).then_some(Vec3A::from(normals[lane]));
            (Vec3A::from(points[lane]), normal)
        };
        [plane(0), plane(1), plane(2), plane(3)]
    }
}
