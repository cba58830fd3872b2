//! Finds where an inner layer shows through an outer one.

use glam::Vec3A;

use crate::catalog::{Bone, Side};
use crate::maths::{Hit, TriangleTree};
use crate::model::{Mesh, Vertex};

/// Metres. Layers that are crossed by more are taken to be different things, such as a sleeve and a hip.
pub(super) const DEEPEST: f32 = 0.022;
/// The least cosine between the normals of two layers. A rim turns further, and may sink into what it rests on.
const ALIKE: f32 = 0.35;

/// A vertex of an outer layer that lies beneath an inner one, or whose triangle does.
pub(super) struct Crossing {
    pub at: Vec3A,
    /// The point of the inner layer that is over it.
    pub over: Vec3A,
    /// The direction and the metres to the inner layer.
    pub outward: Vec3A,
    pub depth: f32,
    /// Whether a chin or an arm presses it down.
    pub is_pressed: bool,
}

/// What a vertex mostly moves with.
#[derive(Clone, Copy, PartialEq)]
enum Region {
    Head,
    UpperArm,
    Forearm,
    Other,
}

impl Region {
    fn of(vertex: &Vertex) -> Self {
        match Bone::ALL[usize::from(vertex.joints[0])].on(Side::Left) {
            Bone::Neck | Bone::Head | Bone::Jaw => Self::Head,
            Bone::LeftUpperArm | Bone::LeftUpperArmTwist => Self::UpperArm,
            bone if (Bone::LeftLowerArm..=Bone::LeftProp).contains(&bone) => Self::Forearm,
            _ => Self::Other,
        }
    }

    /// A hand may lie against a skirt, and neither is a layer of the other.
    fn is_apart_from(self, other: Self) -> bool {
        matches!(
            (self, other),
            (Self::Other, Self::Forearm) | (Self::Forearm, Self::Other)
        )
    }
}

/// Fingers and toes are thinner than the rays are long, which would take the far side of a glove or a sandal for the near one.
fn is_on_hand_or_foot(vertex: &Vertex) -> bool {
    let bone = Bone::ALL[usize::from(vertex.joints[0])].on(Side::Left);
    bone.is_of_digit() || matches!(bone, Bone::LeftHand | Bone::LeftFoot | Bone::LeftToes)
}

struct Spot {
    place: Vec3A,
    normal: Vec3A,
    region: Region,
}

impl Spot {
    fn new(vertex: &Vertex) -> Self {
        Self {
            place: vertex.position.into(),
            normal: vertex.normal.into(),
            region: Region::of(vertex),
        }
    }

    /// Whether it is under a chin or an arm, which press down on the edge of a collar or an armhole.
    fn presses_down(&self) -> bool {
        matches!(self.region, Region::Head | Region::UpperArm) && self.normal.y < -0.3
    }
}

/// Part of a layer, ready for rays.
pub(super) struct Contact {
    spots: Vec<Spot>,
    triangles: Vec<([Vec3A; 3], Region)>,
    tree: TriangleTree,
}

impl Contact {
    /// The triangles that have a corner which `is_wanted`.
    pub fn new(mesh: &Mesh, is_wanted: impl Fn(Vec3A) -> bool) -> Self {
        let is_wanted =
            |vertex: &Vertex| !is_on_hand_or_foot(vertex) && is_wanted(vertex.position.into());
        let wanted = Vec::from_iter(mesh.vertices.iter().map(is_wanted));
        let spots = mesh
            .vertices
            .iter()
            .zip(&wanted)
            .filter(|(_, wanted)| **wanted);
        let triangles: Vec<_> = (mesh.triangles.iter())
            .filter(|corners| corners.iter().any(|&corner| wanted[corner as usize]))
            .map(|corners| corners.map(|corner| &mesh.vertices[corner as usize]))
            .map(|corners| {
                (
                    corners.map(|vertex| vertex.position.into()),
                    Region::of(corners[0]),
                )
            })
            .collect();
        Self {
            spots: spots.map(|(vertex, _)| Spot::new(vertex)).collect(),
            tree: TriangleTree::new(triangles.iter().map(|triangle| triangle.0)),
            triangles,
        }
    }

    /// The first triangle that a short ray from another layer meets.
    fn cast(&self, from: &Spot, direction: Vec3A) -> Option<(Hit, [Vec3A; 3])> {
        let hit = self.tree.cast(from.place, direction, DEEPEST)?;
        let (corners, region) = self.triangles[hit.triangle];
        (!region.is_apart_from(from.region)).then_some((hit, corners))
    }

    /// Where this layer lies beneath `inner`. Rays go from the vertices of both, since either may be the finer.
    pub fn crossings(&self, inner: &Self) -> impl Iterator<Item = Crossing> {
        let poking = inner.spots.iter().filter_map(|spot| {
            let (hit, corners) = self.cast(spot, -spot.normal)?;
            let shows = hit.facing < -ALIKE || spot.presses_down();
            shows.then(|| {
                corners.map(|at| Crossing {
                    at,
                    over: spot.place,
                    outward: spot.normal,
                    depth: hit.distance,
                    is_pressed: spot.presses_down(),
                })
            })
        });
        let sunk = self.spots.iter().filter_map(|spot| {
            let (hit, [a, b, c]) = inner.cast(spot, spot.normal)?;
            let outward = (b - a).cross(c - a).normalize_or(spot.normal);

            (hit.facing > 2.0 * ALIKE).then_some(Crossing {
                at: spot.place,
                over: spot.place + hit.distance * spot.normal,
                outward,
                depth: hit.distance * hit.facing,
                is_pressed: false,
            })
        });
        poking.flatten().chain(sunk)
    }

    /// Whether this layer lies close over a crossing.
    pub fn hides(&self, crossing: &Crossing) -> bool {
        let clear = crossing.over + 0.0005 * crossing.outward;
        self.tree
            .cast(clear, crossing.outward, 1.5 * DEEPEST)
            .is_some()
    }

    /// Whether a vertex of a necklace is behind this layer, as seen from above and away from the neck.
    pub fn buries(&self, vertex: &Vertex) -> bool {
        let spot = Spot::new(vertex);
        let away = spot.place.with_y(0.0).normalize_or_zero();
        [away + 0.4 * Vec3A::Y, away + Vec3A::Y, spot.normal]
            .into_iter()
            .filter_map(|direction| self.cast(&spot, direction))
            .any(|(hit, _)| hit.facing > 0.0)
    }
}
