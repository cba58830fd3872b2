//! Where the nodes of a trim's lattice lie on one wearer.

use glam::{Vec2, Vec3A};

use super::chart::surface;
use super::lattice::{Lattice, LatticeNode};
use super::warp::TrunkWarp;
use crate::body::{Field, Sample};
use crate::catalog::garment::{Chart, Trim, TrimShape};
use crate::maths::smoothstep;

const LEVEL: Vec3A = Vec3A::new(1.0, 0.0, 1.0);

/// A node on a wearer.
#[derive(Clone, Copy)]
pub(super) struct PlacedNode {
    pub position: Vec3A,
    /// The point of the panel that it is anchored to, and the direction in which it is lifted from there.
    pub seat: Vec3A,
    pub rising: Vec3A,
    pub share: Vec2,
}

/// Places trims on one chain of a garment.
pub(super) struct TrimPlacer<'a> {
    pub field: &'a Field,
    pub chain: usize,
    pub warp: TrunkWarp,
    pub body: &'a Field,
    pub has_cloth: bool,
    /// Metres added to every lift, since the cloth's triangles are raised by as much.
    pub sag_allowance: f32,
}

impl TrimPlacer<'_> {
    fn sample(&self, point: Vec3A) -> Sample {
        let own = || {
            self.field.chains[self.chain]
                .sample(point, f32::INFINITY)
                .unwrap_or_default()
                .0
        };
        let Sample { distance, gradient } = if self.has_cloth {
            self.field.sample(point)
        } else {
            own()
        };
        Sample {
            distance: distance / gradient.length().max(0.3),
            gradient: gradient.normalize_or(Vec3A::Y),
        }
    }

    /// The point of the cloth at (u, v), and its normal.
    fn seat(&self, place: Vec2) -> (Vec3A, Vec3A) {
        let chain = &self.field.chains[self.chain];
        let point = surface(chain, self.warp.to_wearer(&chain.layout, place));
        let Sample { distance, gradient } = self.sample(point);
        let level = Vec3A::new(
            f32::from(!chain.layout.symmetric || point.x > 5e-4),
            1.0,
            1.0,
        );
        (
            (point - gradient * distance.clamp(-0.012, 0.0)) * level,
            gradient * level,
        )
    }

    pub fn place(&self, trim: &Trim, lattice: &Lattice) -> Vec<PlacedNode> {
        let girth = self.field.chains[self.chain].layout.frame.girth;
        let mut last = (Vec2::NAN, Default::default());
        let place = |node: &LatticeNode| {
            if node.place != last.0 {
                last = (node.place, self.seat(node.place));
            }
            let (seat, normal) = last.1;
            let offset = node.offset * girth;
            let (position, rising) = match trim.shape {
                TrimShape::Collar(_) => (self.swept(trim, node, seat), normal),
                TrimShape::Button(..) => {
                    let sideways = Vec3A::Y.cross(normal).normalize_or_zero();
                    (
                        seat + normal * offset.x
                            + sideways * offset.y
                            + normal.cross(sideways) * offset.z,
                        normal,
                    )
                }
                TrimShape::Sole { .. } => {
                    let outward = (normal * LEVEL).normalize_or_zero();
                    (
                        seat * LEVEL + outward * offset.x + Vec3A::Y * offset.y,
                        outward,
                    )
                }
                TrimShape::Strip(chart, _) | TrimShape::Cord(chart, ..) => {
                    // Normals diverge, which would widen a deep trim such as a bag, so it rises perpendicular
                    // to its chart.
                    let square = Vec3A::Z
                        * (f32::from(chart == Chart::Front) - f32::from(chart == Chart::Back));
                    let rising = normal
                        .lerp(square, 0.95 * smoothstep(12.0, 40.0, node.offset.x))
                        .normalize_or_zero();
                    (
                        seat + rising * (offset.x + 1.5 * self.sag_allowance),
                        rising,
                    )
                }
            };
            PlacedNode {
                position,
                seat,
                rising,
                share: node.share,
            }
        };
        lattice.nodes.iter().map(place).collect()
    }

    /// A point of a collar. Its folded-down part lies on the cloth, unless it is rippled: then it keeps its
    /// height.
    fn swept(&self, trim: &Trim, node: &LatticeNode, seat: Vec3A) -> Vec3A {
        let girth = self.field.chains[self.chain].layout.frame.girth;
        let neck = self
            .body
            .chain("neck")
            .map_or(Vec3A::ZERO, |neck| neck.layout.frame.origin);
        let outward = ((seat - neck) * LEVEL).normalize_or_zero();
        let offset = node.offset * girth;
        let mut point =
            seat + outward * offset.x + Vec3A::Y * offset.y + Vec3A::Y.cross(outward) * offset.z;
        let level = Vec3A::new(f32::from(point.x != 0.0), 1.0, 1.0);
        let clearance = (trim.make.thickness.unwrap_or(2.0) + 1.0)
            * girth
            * smoothstep(-0.15, 0.45, node.share.x)
            + 1.5 * self.sag_allowance;
        let lying = smoothstep(3.0, -2.0, node.offset.y)
            * f32::from(trim.make.ripple == 0.0 && node.share.x > 0.0);
        for _ in 0..2 {
            let Sample { distance, gradient } = self.sample(point);
            let lacking = clearance - distance;
            let push = if lacking > 0.0 {
                smoothstep(-4.0, 6.0, node.offset.x)
            } else {
                lying
            };
            point += gradient * level * (lacking * push);
        }
        let skin = self.body.sample(point.max(Vec3A::new(0.0, 0.0, f32::MIN)));
        let slack = (skin.distance - 0.003 - 0.001 * (node.offset.x + 8.0).max(0.0))
            .clamp(0.0, 0.001 * trim.make.snug.max(0.0));
        let lacking = (0.0025 + self.sag_allowance - skin.distance).clamp(0.0, 0.015)
            - slack * smoothstep(4.0, 18.0, node.offset.y);
        point + outward * level * lacking
    }
}
