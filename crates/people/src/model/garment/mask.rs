//! A panel's cuts, as signed millimetres: positive where there is cloth.

use glam::{Vec2, Vec3};

use super::chart::{ClothPoint, OutlineDistance};
use crate::body::Chain;
use crate::catalog::garment::Removed;
use crate::maths::{Curve, mix, smoothstep};

/// Masks are clamped to this many millimetres from an edge.
pub(super) const FARTHEST: f32 = 300.0;

/// One cut, prepared for repeated distance queries.
pub(super) struct CutEdge<'a> {
    removed: &'a Removed,
    curve: Option<Curve<f32>>,
    hole: Option<OutlineDistance<'a>>,
}

impl<'a> CutEdge<'a> {
    pub fn new(chain: &Chain, removed: &'a Removed) -> Self {
        let mut edge = Self {
            removed,
            curve: None,
            hole: None,
        };
        match removed {
            Removed::Before(points)
            | Removed::After(points)
            | Removed::Above(points)
            | Removed::Opening(points) => {
                edge.curve = Some(Curve::monotone(points.iter().copied()));
            }
            Removed::Hole(chart, outline) => {
                edge.hole = Some(OutlineDistance::new(
                    chain,
                    *chart,
                    outline,
                    Vec2::ZERO,
                    80.0,
                ))
            }
            Removed::Neckline { .. } | Removed::Armhole { .. } => {}
        }
        edge
    }

    /// Roughly the signed distance in millimetres, over the cloth, from a point to this edge.
    pub fn distance(&self, cloth_point: &ClothPoint) -> f32 {
        let curve = |at: f32| self.curve.as_ref().map_or(0.0, |curve| curve.at(at));
        let Vec3 { x, y, z } = cloth_point.position;
        match *self.removed {
            Removed::Before(_) => cloth_point.local.y - curve(cloth_point.angle.abs()),
            Removed::After(_) => curve(cloth_point.angle.abs()) - cloth_point.local.y,
            Removed::Above(_) => curve(z) - y,
            Removed::Opening(ref points) => {
                // Below its first point a closed opening is no edge, however near the centre line is.
                let closed = points
                    .first()
                    .filter(|first| first.1 < 0.0)
                    .map_or(0.0, |first| (first.0 - y).max(0.0));
                let slant = ((curve(y + 5.0) - curve(y - 5.0)) / 10.0).hypot(1.0);
                ((x.abs() - curve(y)) / slant + closed).max(-2.0 * (z + 20.0))
            }
            Removed::Hole(..) => self
                .hole
                .as_ref()
                .and_then(|hole| hole.inside(cloth_point, false))
                .map_or(80.0, |(inside, _)| -inside),
            Removed::Neckline {
                half_width,
                top,
                depth,
                power,
            } => {
                let radii = Vec2::new(
                    half_width,
                    mix(depth.1, depth.0, smoothstep(-70.0, 10.0, z)),
                );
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

/// The signed distance to a superellipse, to first order, for a point in the first quadrant.
fn outside_superellipse(point: Vec2, radii: Vec2, power: f32) -> f32 {
    let scaled = (point / radii).max(Vec2::splat(1e-3));
    // glam's own powf is the portable one, which is slower.
    let raised = |base: Vec2, power: f32| Vec2::new(base.x.powf(power), base.y.powf(power));
    let gauge = raised(scaled, power).element_sum().powf(power.recip());
    // Deep inside, the gradient says little, so the smaller radius takes over.
    let steepness = (raised(scaled / gauge, power - 1.0) / radii).length();
    (gauge - 1.0)
        * mix(
            radii.min_element(),
            steepness.recip(),
            smoothstep(0.0, 0.7, gauge),
        )
}
