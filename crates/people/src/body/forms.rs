//! Rasterises the anatomy's forms onto a chain: strokes and pads as shallow relief, and balls by a smooth union
//! with the surface. All is in the chain's own frame, in table millimetres.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3A, Vec4};

use super::loft::{Loft, Physique};
use super::{PolarGrid, smooth_min};
use crate::catalog::anatomy::FormShape;
use crate::maths::{Curve, Portable, find_root, mix, smoothstep};

/// The texels that a form covers, each with the fraction of the form's thickness that it gets.
pub(super) type FormCoverage = Vec<(u32, f32)>;

/// The ray of each of a chain's texels. On a symmetric chain only the left half is computed.
pub(super) struct ChainRays {
    pub grid: PolarGrid,
    pub symmetric: bool,
    rays: Vec<(f32, Vec3A)>,
}

impl ChainRays {
    pub fn new(grid: PolarGrid, symmetric: bool) -> Self {
        Self {
            grid,
            symmetric,
            rays: grid.rays(),
        }
    }

    pub fn point(&self, texel: usize, radius: f32) -> Vec3A {
        let (along, direction) = self.rays[texel];
        Vec3A::Y * mix(self.grid.core.0, self.grid.core.1, along) + direction * radius
    }

    /// The texels that a stroke or a pad covers on a loft with the given `radii`. Other forms cover none.
    pub fn coverage(&self, shape: &FormShape, loft: &Loft, radii: &[f32]) -> FormCoverage {
        let point = |texel: usize| self.point(texel, radii[texel]);
        let shares = match shape {
            FormShape::Stroke(stroke) => {
                let stroke = StrokeDabs::new(stroke, loft, self.grid.radius);
                self.grid
                    .map(self.symmetric, |texel| stroke.share(point(texel)))
            }
            FormShape::Pad(corners) => self.grid.map(self.symmetric, |texel| {
                let round = self.grid.place(texel).u * TAU * self.grid.radius;
                pad_share(corners, self.grid.radius, Vec2::new(round, point(texel).y))
            }),
            FormShape::Sleeve(_) | FormShape::Ball { .. } => Vec::new(),
        };
        (0..)
            .zip(shares)
            .filter(|&(_, share)| share != 0.0)
            .collect()
    }

    /// The radii after a smooth union with a ball. Other forms, and balls too small to see, give `None`.
    pub fn with_ball(&self, shape: &FormShape, build: Physique, radii: &[f32]) -> Option<Vec<f32>> {
        const SMALLEST: f32 = 3.0;
        const STRIDE: f32 = 6.0;
        let &FormShape::Ball {
            ref centre,
            radii: ref size,
            melt,
            yaw,
            rise,
            lean,
        } = shape
        else {
            return None;
        };
        let [centre, size] = [centre, size]
            .map(|figure| Vec3A::from(figure.at(build.female, |name| build.dial(name))));
        if size.min_element() < SMALLEST {
            return None;
        }
        let (sine, cosine) = yaw.to_radians().sine_cosine();
        let cosines = self.grid.blur(
            &self
                .grid
                .cosines(radii, self.grid.core.1 - self.grid.core.0),
            15.0,
        );
        // The approximate distance to the ball, an ellipsoid whose top is drawn out, and the width of the union
        // there.
        let ball = |mut point: Vec3A| {
            point.x = (point.x * point.x + 49.0).sqrt(); // A smooth |x|, so that the mirrored pair has no crease.
            let [x, height, z] = (point - centre).to_array();
            let tail = height.max(0.0).whole_power(2) / (height.max(0.0) + 80.0);
            let scaled = Vec3A::new(
                x * cosine - z * sine,
                height - rise * tail,
                x * sine + z * cosine + lean * tail,
            ) / size;
            let width = mix(
                melt.0,
                melt.1,
                smoothstep(0.0, 1.0, 0.5 + 0.6 * height / size.y),
            );
            let distance =
                scaled.length() * (scaled.length() - 1.0) / (scaled / size).length().max(1e-9);
            (distance, width * (size.min_element() / 40.0).min(1.0))
        };
        Some(self.grid.map(self.symmetric, |texel| {
            let surface = radii[texel];
            let (distance, width) = ball(self.point(texel, surface));
            if distance > width {
                return surface;
            }
            let excess = |radius: f32| {
                let (distance, width) = ball(self.point(texel, radius));
                smooth_min((radius - surface) * cosines[texel], distance, width)
            };
            // A ray may leave the surface and enter the ball again; the outermost crossing counts.
            let mut inside = surface + centre.length().min(2.0 * size.max_element());
            while inside > surface && excess(inside) > 0.0 {
                let clear = ball(self.point(texel, inside)).0 - width;
                inside = (inside - STRIDE.max(0.6 * clear)).max(surface);
            }
            let mut outside = inside + STRIDE;
            while excess(outside) < 0.0 && outside < inside + 200.0 {
                outside += STRIDE;
            }
            find_root(excess, inside, outside, 0.005)
        }))
    }
}

/// A stroke as overlapping round dabs along a spline on the loft's surface.
struct StrokeDabs {
    /// Centre, half-width and share of the thickness.
    dabs: Vec<(Vec3A, f32, f32)>,
    bounds: (Vec3A, Vec3A),
}

impl StrokeDabs {
    fn new(points: &[[f32; 4]], loft: &Loft, radius: f32) -> Self {
        const DABS_PER_POINT: usize = 16;
        let doubled = [points[0]; 2];
        let spline = Curve::even(
            if points.len() > 1 { points } else { &doubled }
                .iter()
                .map(|&point| Vec4::from(point)),
        );
        let count = DABS_PER_POINT * (points.len() - 1);
        let dab = |index: usize| {
            let [degrees, v, width, share] =
                spline.at(index as f32 / count.max(1) as f32).to_array();
            let (outward, forward) = degrees.to_radians().sine_cosine();
            let centre = loft.centre(v);
            let direction = Vec3A::new(outward, 0.0, forward);
            (
                centre + direction * loft.cast(centre, direction, radius),
                width,
                share,
            )
        };
        let dabs: Vec<_> = (0..=count).map(dab).collect();
        let bounds = dabs.iter().fold(
            (Vec3A::MAX, Vec3A::MIN),
            |(least, most), &(centre, width, _)| {
                (least.min(centre - width), most.max(centre + width))
            },
        );
        Self { dabs, bounds }
    }

    fn share(&self, point: Vec3A) -> f32 {
        if point.cmplt(self.bounds.0).any() || point.cmpgt(self.bounds.1).any() {
            return 0.0;
        }
        self.dabs.iter().fold(0.0, |most, &(centre, width, share)| {
            most.max(
                share
                    * (1.0 - point.distance_squared(centre) / (width * width))
                        .max(0.0)
                        .whole_power(2),
            )
        })
    }
}

/// How much a pad covers a place, from 0 to 1. The pad is a convex polygon with soft edges, in the plane whose x is
/// the distance round the chain at the nominal `radius` and whose y is v.
fn pad_share(corners: &[[f32; 3]], radius: f32, place: Vec2) -> f32 {
    let corner = |index: usize| {
        let [degrees, v, _] = corners[index % corners.len()];
        Vec2::new(degrees.to_radians() * radius, v)
    };
    let middle = (0..corners.len()).map(corner).sum::<Vec2>() / corners.len() as f32;
    let mut share = 1.0;
    for (index, &[_, _, feather]) in corners.iter().enumerate() {
        let normal = (corner(index + 1) - corner(index))
            .perp()
            .normalize_or_zero();
        let inward = normal * normal.dot(middle - corner(index)).signum();
        let depth = ((place - corner(index)).dot(inward) / feather).clamp(0.0, 1.0);
        share *= smoothstep(0.0, 1.0, 1.5 * depth - 0.5 * depth * depth);
        if share == 0.0 {
            break;
        }
    }
    share
}
