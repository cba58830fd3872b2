//! The outer surface of a body that may be made of many parts.
//!
//! A part belongs to the body if a bone passes through it, or if it is set into such a part. Floors, props and
//! sheets do not. Whatever then lies inside another part, or inside the head, is cut away.

use glam::{Affine3A, Vec2, Vec3, Vec3A};

use super::joints::Joints;
use super::parts::MeshPart;
use super::triangle::{Triangle, area, middle, normal, total_area};
use crate::catalog::Bone;
use crate::maths::TriangleTree;

/// How many parts that are not sheets a mesh may have. Each is tested against each.
const MOST_PARTS: usize = 2_000;
/// A part is an open sheet, such as a lash or a floor, if the area of its filled holes is at least this fraction of
/// its own.
const SHEET: f32 = 0.75;
/// The share of its area that a part with no bone must have inside those with one.
const SET_IN: f32 = 0.1;
/// Parts that come within these metres of each other touch.
const TOUCHING: f32 = 0.001;
/// A triangle that crosses another part is cut until it reaches no farther, in metres, from its middle.
const FINEST_CUT: f32 = 0.002;

pub(super) struct ScanSurface {
    /// The mesh's own faces, and then the patches over its holes.
    triangles: Vec<Triangle>,
    face_count: usize,
    pub tree: TriangleTree,
}

/// A closed part, prepared for tests of whether a point is inside it.
struct Solid {
    part: MeshPart,
    tree: TriangleTree,
    low: Vec3A,
    high: Vec3A,
}

impl ScanSurface {
    pub fn new(mut faces: Vec<Triangle>, patches: Vec<Triangle>) -> Self {
        let face_count = faces.len();
        faces.extend(patches);
        Self {
            tree: TriangleTree::new(faces.iter().copied()),
            triangles: faces,
            face_count,
        }
    }

    /// The skin round `joints`. Both are roughly in metres. It is empty if no part holds a bone.
    pub fn of_parts(mut parts: Vec<MeshPart>, joints: &Joints) -> Result<Self, String> {
        parts.retain(|part| total_area(&part.patches) < SHEET * total_area(&part.faces));
        if parts.len() > MOST_PARTS {
            return Err(format!(
                "it is in {} parts, and the limit is {MOST_PARTS}",
                parts.len()
            ));
        }
        let points_along_bones = points_along_bones(joints);
        let (mut body, mut others): (Vec<_>, Vec<_>) = parts
            .into_iter()
            .map(Solid::new)
            .partition(|solid| points_along_bones.iter().any(|&point| solid.holds(point)));
        others.retain(|solid| solid.is_set_into(&body));
        body.extend(others);

        let mut faces = Vec::new();
        let mut patches = Vec::new();
        for solid in &body {
            let near: Vec<&Solid> = body
                .iter()
                .filter(|other| !std::ptr::eq(*other, solid))
                .filter(|other| other.is_near(solid.low, solid.high))
                .collect();
            solid
                .part
                .faces
                .iter()
                .for_each(|&face| keep_outside(face, &near, &mut faces));
            solid
                .part
                .patches
                .iter()
                .for_each(|&patch| keep_outside(patch, &near, &mut patches));
        }
        Ok(Self::new(faces, patches).without_cavities(joints))
    }

    /// Drops the lining of the mouth, nostrils and eye sockets, where rays from inside the head would stop short.
    /// Only the head is searched, as hidden skin elsewhere is what separates two limbs that touch.
    fn without_cavities(self, joints: &Joints) -> Self {
        const HEAD_RADIUS: f32 = 0.2;
        let neck = Vec3A::from(joints.at(Bone::Neck));
        let head = Vec3A::from(joints.at(Bone::Head));
        let up = neck - Vec3A::from(joints.middle(Bone::LeftUpperLeg));
        let is_in_head =
            |point: Vec3A| point.distance(head) < HEAD_RADIUS && (point - neck).dot(up) > 0.0;
        let is_kept =
            |triangle: &Triangle| !is_in_head(middle(*triangle)) || self.is_exposed(*triangle);
        let kept = |triangles: &[Triangle]| triangles.iter().copied().filter(is_kept).collect();
        Self::new(kept(self.faces()), kept(self.patches()))
    }

    /// Whether enough rays escape from a triangle for it to be outer skin, and not the inside of a mouth seen
    /// between parted lips.
    fn is_exposed(&self, triangle: Triangle) -> bool {
        const RAYS: usize = 32;
        const LEAST_ESCAPES: usize = 3;
        /// Radians. It spreads the rays evenly.
        const GOLDEN_ANGLE: f32 = 2.399_963;
        const LIFT: f32 = 1e-4;
        let Some(normal) = normal(triangle).try_normalize() else {
            return true;
        };
        let (first, second) = normal.any_orthonormal_pair();
        let escapes = |ray: &usize| {
            let height = 1.0 - *ray as f32 / RAYS as f32;
            let aside =
                Vec2::from_angle(*ray as f32 * GOLDEN_ANGLE) * (1.0 - height * height).sqrt();
            let direction = height * normal + aside.x * first + aside.y * second;
            self.tree
                .cast(middle(triangle) + LIFT * normal, direction, f32::INFINITY)
                .is_none()
        };
        (0..RAYS).filter(escapes).nth(LEAST_ESCAPES - 1).is_some()
    }

    pub fn faces(&self) -> &[Triangle] {
        &self.triangles[..self.face_count]
    }

    pub fn patches(&self) -> &[Triangle] {
        &self.triangles[self.face_count..]
    }

    /// Whether a triangle of `tree` spans a hole, and so says little of the body's shape.
    pub fn is_patch(&self, triangle: usize) -> bool {
        triangle >= self.face_count
    }

    /// Every corner of every triangle.
    pub fn corners(&self) -> impl Iterator<Item = Vec3> {
        self.triangles.iter().flatten().map(|&corner| corner.into())
    }

    /// Whether a point is inside, or no more than `margin` outside.
    pub fn holds(&self, point: Vec3, margin: f32) -> bool {
        is_inside(&self.tree, point.into())
            || self
                .tree
                .nearest(point.into())
                .is_some_and(|(distance, _)| distance <= margin)
    }

    /// How far a ray from inside goes before it leaves, in lengths of `direction`, up to one.
    pub fn exit(&self, origin: Vec3, direction: Vec3) -> Option<f32> {
        self.tree
            .cast(origin.into(), direction.into(), 1.0)
            .filter(|hit| hit.facing > 0.0)
            .map(|hit| hit.distance)
    }

    /// The winding is reversed under a reflection, so that faces still point outward.
    pub fn transformed(self, transform: Affine3A) -> Self {
        let is_mirror = transform.matrix3.determinant() < 0.0;
        let moved = |&[a, b, c]: &Triangle| {
            let corners = if is_mirror { [c, b, a] } else { [a, b, c] };
            corners.map(|corner| transform.transform_point3a(corner))
        };
        Self::new(
            self.faces().iter().map(moved).collect(),
            self.patches().iter().map(moved).collect(),
        )
    }
}

impl Solid {
    fn new(part: MeshPart) -> Self {
        let triangles = || part.faces.iter().chain(&part.patches).copied();
        let low = triangles().flatten().fold(Vec3A::MAX, Vec3A::min);
        let high = triangles().flatten().fold(Vec3A::MIN, Vec3A::max);
        Self {
            tree: TriangleTree::new(triangles()),
            part,
            low,
            high,
        }
    }

    /// Whether its bounding box touches another.
    fn is_near(&self, low: Vec3A, high: Vec3A) -> bool {
        (self.low - high).max(low - self.high).max_element() <= TOUCHING
    }

    fn holds(&self, point: Vec3A) -> bool {
        self.is_near(point, point) && is_inside(&self.tree, point)
    }

    fn is_set_into(&self, body: &[Solid]) -> bool {
        let inside = self
            .part
            .faces
            .iter()
            .filter(|&&face| body.iter().any(|solid| solid.holds(middle(face))));
        inside.map(|&face| area(face)).sum::<f32>() >= SET_IN * total_area(&self.part.faces)
    }
}

/// Whether at least two of three rays first hit the surface from behind. Their directions are arbitrary, so that
/// none runs along an axis-aligned edge.
fn is_inside(tree: &TriangleTree, point: Vec3A) -> bool {
    const RAYS: [Vec3A; 3] = [
        Vec3A::new(0.8, 0.31, 0.51),
        Vec3A::new(-0.7, 0.42, 0.58),
        Vec3A::new(0.13, -0.47, -0.87),
    ];
    let leaves = |ray: &&Vec3A| {
        tree.cast(point, **ray, f32::INFINITY)
            .is_some_and(|hit| hit.facing > 0.0)
    };
    RAYS.iter().filter(leaves).count() >= 2
}

/// Points along every bone, up the trunk, and in the skull.
fn points_along_bones(joints: &Joints) -> Vec<Vec3A> {
    const STEPS: usize = 8;
    let [neck, head] = [Bone::Neck, Bone::Head].map(|bone| joints.at(bone));
    let hips = joints.middle(Bone::LeftUpperLeg);
    let skull = head + 0.1 * (head - hips).normalize_or_zero();
    let bones = joints
        .links()
        .map(|(parent, bone)| (joints.at(parent), joints.at(bone)));
    let along = |(from, to): (Vec3, Vec3)| {
        (0..=STEPS).map(move |step| from.lerp(to, step as f32 / STEPS as f32).into())
    };
    bones
        .chain([(hips, neck), (head, skull)])
        .flat_map(along)
        .collect()
}

/// Adds to `kept` as much of a triangle as lies outside all of `solids`.
fn keep_outside(triangle: Triangle, solids: &[&Solid], kept: &mut Vec<Triangle>) {
    let centre = middle(triangle);
    let reach = triangle
        .iter()
        .map(|corner| corner.distance(centre))
        .fold(0.0, f32::max);
    let probe = centre + TOUCHING * normal(triangle);
    let mut crossed = Vec::new();
    for &solid in solids
        .iter()
        .filter(|solid| solid.is_near(probe - reach, probe + reach))
    {
        if reach > FINEST_CUT
            && solid
                .tree
                .nearest(probe)
                .is_some_and(|(distance, _)| distance < reach)
        {
            crossed.push(solid);
        } else if solid.holds(probe) {
            return;
        }
    }
    if crossed.is_empty() {
        return kept.push(triangle);
    }
    // Halving the longest edge keeps the pieces of a sliver few.
    let turns = [0, 1, 2].map(|first| [0, 1, 2].map(|step| triangle[(first + step) % 3]));
    let length = |[a, b, _]: &Triangle| a.distance_squared(*b);
    let [a, b, c] = turns
        .into_iter()
        .max_by(|one, other| length(one).total_cmp(&length(other)))
        .unwrap_or(triangle);
    for half in [[a, a.lerp(b, 0.5), c], [a.lerp(b, 0.5), b, c]] {
        keep_outside(half, &crossed, kept);
    }
}
