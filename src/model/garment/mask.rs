//! A panel's cuts, as signed millimetres: positive where there is cloth.

use glam::{Vec2, Vec3};

use crate::body::curve::{Curve, mix, smoothstep};
use crate::catalog::garment::Removed;

/// A place on a garment as the standard figure wears it, in that figure's millimetres.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    /// Degrees from the front, −180 to 180; positive on the outer side.
    pub angle: f32,
    /// In the chain's frame: outward, v, forward.
    pub local: Vec3,
    /// In the figure's: left, up, forward.
    pub position: Vec3,
}

/// A cut, ready to be asked about many spots.
pub(super) struct Edge<'a> {
    removed: &'a Removed,
    curve: Option<Curve<f32>>,
}

impl<'a> Edge<'a> {
    pub fn new(removed: &'a Removed) -> Self {
        let curve = match removed {
            Removed::Before(points) | Removed::After(points) | Removed::Above(points) => {
                Some(Curve::monotone(points.iter().copied()))
            }
            Removed::Neckline { .. } | Removed::Armhole { .. } => None,
        };
        Self { removed, curve }
    }

    /// Roughly the distance over the cloth from a spot to this edge.
    pub fn distance(&self, spot: &Spot) -> f32 {
        let (curve, Vec3 { x, y, z }) =
            (|at: f32| self.curve.as_ref().map_or(0.0, |curve| curve.at(at)), spot.position);
        match *self.removed {
            Removed::Before(_) => spot.local.y - curve(spot.angle.abs()),
            Removed::After(_) => curve(spot.angle.abs()) - spot.local.y,
            Removed::Above(_) => curve(z) - y,
            Removed::Neckline { half_width, top, depth, power } => {
                let radii = Vec2::new(half_width, mix(depth.1, depth.0, smoothstep(-70.0, 10.0, z)));
                outside_superellipse(Vec2::new(x.abs(), (top - y).max(0.0)), radii, power)
            }
            Removed::Armhole { corner, radii } => outside_superellipse(
                (Vec2::from(corner) - Vec2::new(x.abs(), y)).max(Vec2::ZERO),
                radii.into(),
                2.0,
            ),
        }
    }
}

/// The distance to first order, for a point in the first quadrant.
fn outside_superellipse(point: Vec2, radii: Vec2, power: f32) -> f32 {
    let scaled = (point / radii).max(Vec2::splat(1e-3));
    let gauge = scaled.powf(power).element_sum().powf(power.recip());
    // Deep inside, the gradient says little, so the smaller radius takes over.
    let steepness = ((scaled / gauge).powf(power - 1.0) / radii).length();
    (gauge - 1.0) * mix(radii.min_element(), steepness.recip(), smoothstep(0.0, 0.7, gauge))
}
