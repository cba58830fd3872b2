//! Folds and poke-through, measured on the triangles that are drawn.
//!
//! Only what can be seen counts: a ray must escape from it, straight out or at a slant.
//!
//! - A **fold** is an edge of skin or cloth whose two triangles are turned over 150° from each other.
//!   Hair is left out, as its locks have sharp edges on purpose.
//! - A point **pokes through** when an outer part lies just beneath it, facing the same way. Only points that
//!   were under or through that part at rest are tested, so a hand that brushes a hip is no flaw.
//!   Hair pokes through a hat that lies anywhere between it and the middle of the skull.

use std::collections::{BTreeMap, HashMap};

use glam::{Vec3, Vec3A};
use serde::Serialize;

use super::triangles::{self, TriangleSource};
use crate::catalog::{Bone, Slot};
use crate::maths::TriangleTree;
use crate::mesher::evenly_over_a_triangle;
use crate::model::{Material, Model};
use crate::motion::{Clip, Pace, Pose};

const FOLD_COSINE: f32 = -0.866;
/// The area that each sample stands for.
const SAMPLE_CM2: f32 = 0.4;
/// Metres: how far above a sample its covering part may be at rest, and how far beneath it once the sample has
/// poked through.
const COVER: f32 = 0.06;
const DEPTH: f32 = 0.02;
/// Metres by which a ray starts clear of its own triangle.
const CLEARANCE: f32 = 2e-4;
/// From the head's joint to the middle of the skull.
const SKULL: Vec3 = Vec3::new(0.0, 0.06, 0.0);
const FRAMES_PER_STRIDE: usize = 6;

/// The two things that go wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "transfer", derive(serde::Deserialize))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum FlawKind {
    /// A surface turns back on itself.
    Fold,
    /// An inner part shows outside an outer one.
    PokeThrough,
}

/// All of one kind of flaw in one part, or between two, in one pose.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "transfer", derive(serde::Deserialize))]
#[non_exhaustive]
pub struct Flaw {
    /// What is wrong.
    pub kind: FlawKind,
    /// The part that is folded, or that pokes through.
    pub part: String,
    /// The part that it pokes through.
    pub through: Option<String>,
    /// The bone that moves most of it.
    pub near: Bone,
    /// The pose: `rest`, `idle`, or a clip and a share of it, such as `run 33%`.
    pub pose: String,
    /// How much of it can be seen.
    pub cm2: f32,
    #[serde(skip)]
    pub(super) triangles: Vec<usize>,
}

/// A point fixed to a triangle by its barycentric coordinates.
struct SurfaceSample {
    triangle: usize,
    shares: Vec3A,
    /// The outer part that it should stay under.
    cover: usize,
}

/// A model, prepared to be searched for flaws in any pose.
pub struct Audit<'a> {
    model: &'a Model,
    sources: Vec<TriangleSource>,
    /// Pairs of triangles that share an edge.
    neighbours: Vec<[usize; 2]>,
    samples: Vec<SurfaceSample>,
    /// The parts that are the hair and the hat.
    headgear: Option<(usize, usize)>,
}

/// A model in one pose, ready for rays.
struct PosedModel {
    corners: Vec<[Vec3A; 3]>,
    tree: TriangleTree,
}

impl PosedModel {
    fn new(model: &Model, pose: &Pose) -> Self {
        let corners = triangles::corners(model, pose);
        Self {
            tree: TriangleTree::new(corners.iter().copied()),
            corners,
        }
    }

    /// A point of a triangle, and its normal.
    fn at(&self, triangle: usize, shares: Vec3A) -> (Vec3A, Vec3A) {
        let corners @ [a, b, c] = self.corners[triangle];
        (
            a * shares.x + b * shares.y + c * shares.z,
            triangles::area(corners).normalize_or_zero(),
        )
    }

    fn is_seen(&self, point: Vec3A, normal: Vec3A) -> bool {
        let escapes = |slant: f32| {
            let direction = (normal + Vec3A::Z * slant).normalize_or_zero();
            self.tree
                .cast(point + normal * CLEARANCE, direction, f32::INFINITY)
                .is_none()
        };
        normal != Vec3A::ZERO && [0.0, 0.9, -0.9].into_iter().any(escapes)
    }

    /// The first triangle within `reach` along a normal (against it, if negative) that faces the same way.
    fn layer(&self, point: Vec3A, normal: Vec3A, reach: f32) -> Option<usize> {
        let direction = normal * reach.signum();
        let hit = self
            .tree
            .cast(point + direction * CLEARANCE, direction, reach.abs())?;
        (hit.facing * reach > 0.0).then_some(hit.triangle)
    }
}

impl<'a> Audit<'a> {
    /// Scatters samples over the model at rest, and finds the part that covers each.
    pub fn new(model: &'a Model) -> Self {
        let in_slot = |slot: &str| {
            model
                .parts
                .iter()
                .position(|part| part.slot.as_deref() == Some(slot))
        };
        let hair = in_slot(Slot::HAIR);
        let rest = PosedModel::new(model, &Pose::REST);
        let headgear = hair.zip(in_slot(Slot::HEADWEAR));
        let mut audit = Self {
            model,
            sources: triangles::sources(model),
            neighbours: Vec::new(),
            samples: Vec::new(),
            headgear,
        };
        audit.neighbours = audit.find_neighbours();
        for (triangle, shares) in scatter(&rest.corners) {
            let (point, normal) = rest.at(triangle, shares);
            let part = audit.sources[triangle].part;
            let outer = |reach: f32| {
                let other = audit.sources[rest.layer(point, normal, reach)?].part;
                (other > part && Some(other) != hair && model.parts[other].slot.is_some())
                    .then_some(other)
            };
            let cover = match Some(part) == hair {
                true => headgear.map(|(_, hat)| hat),
                // The arms of glasses belong behind the ears.
                false if model.parts[part].name == "face" => None,
                false => outer(COVER).or_else(|| outer(-DEPTH)),
            };
            audit.samples.extend(cover.map(|cover| SurfaceSample {
                triangle,
                shares,
                cover,
            }));
        }
        audit
    }

    /// Each flaw at its worst, over the rest pose and frames of the exported clips. The largest comes first.
    pub fn worst(&self) -> Vec<Flaw> {
        let skeleton = &self.model.skeleton;
        let mut flaws = self.in_pose(&Pose::REST, "rest");
        flaws.extend(self.in_pose(&Clip::idle(skeleton).swinging(skeleton).poses[0], "idle"));
        for (name, pace) in [("walk", Pace::Walk), ("run", Pace::Run)] {
            let poses = Clip::stride(skeleton, pace).swinging(skeleton).poses;
            for frame in 0..FRAMES_PER_STRIDE {
                let label = format!("{name} {}%", 100 * frame / FRAMES_PER_STRIDE);
                flaws.extend(self.in_pose(&poses[frame * poses.len() / FRAMES_PER_STRIDE], &label));
            }
        }
        flaws.sort_by(|a, b| b.cm2.total_cmp(&a.cm2));
        let mut known = std::collections::BTreeSet::new();
        flaws.retain(|flaw| known.insert((flaw.kind, flaw.part.clone(), flaw.through.clone())));
        flaws
    }

    /// The flaws of one pose, which they will call `label`. The largest comes first.
    pub(super) fn in_pose(&self, pose: &Pose, label: &str) -> Vec<Flaw> {
        let posed = PosedModel::new(self.model, pose);
        let mut found: BTreeMap<(usize, Option<usize>), BTreeMap<usize, f32>> = BTreeMap::new();
        for &pair in &self.neighbours {
            let [first, second] = pair.map(|triangle| posed.at(triangle, Vec3A::splat(1.0 / 3.0)));
            if first.1.dot(second.1) < FOLD_COSINE
                && [first, second].iter().any(|at| posed.is_seen(at.0, at.1))
            {
                // The smaller of the two is the one that has turned over.
                let sizes = pair.map(|triangle| {
                    (
                        triangle,
                        1e4 * triangles::area(posed.corners[triangle]).length(),
                    )
                });
                let (triangle, cm2) = sizes[usize::from(sizes[1].1 < sizes[0].1)];
                found
                    .entry((self.sources[triangle].part, None))
                    .or_default()
                    .insert(triangle, cm2);
            }
        }
        let (turn, head) = pose.placement(&self.model.skeleton, Bone::Head);
        let skull = Vec3A::from(head + turn * SKULL);
        let hat = self.headgear.map(|(_, hat)| {
            let own = posed
                .corners
                .iter()
                .zip(&self.sources)
                .filter(|(_, source)| source.part == hat);
            TriangleTree::new(own.map(|(corners, _)| *corners))
        });
        for &SurfaceSample {
            triangle,
            shares,
            cover,
        } in &self.samples
        {
            let (point, normal) = posed.at(triangle, shares);
            let part = self.sources[triangle].part;
            let is_through = match hat
                .as_ref()
                .filter(|_| self.headgear == Some((part, cover)))
            {
                Some(hat) => hat.cast(point, skull - point, 1.0).is_some(),
                None => posed
                    .layer(point, normal, -DEPTH)
                    .is_some_and(|under| self.sources[under].part == cover),
            };
            if is_through && posed.is_seen(point, normal) {
                *found
                    .entry((part, Some(cover)))
                    .or_default()
                    .entry(triangle)
                    .or_default() += SAMPLE_CM2;
            }
        }
        let mut flaws: Vec<_> = found
            .iter()
            .map(|(&parts, areas)| self.describe(parts, areas, label))
            .collect();
        flaws.sort_by(|a, b| b.cm2.total_cmp(&a.cm2));
        flaws
    }

    fn describe(
        &self,
        (part, through): (usize, Option<usize>),
        areas: &BTreeMap<usize, f32>,
        pose: &str,
    ) -> Flaw {
        let mut by_bone = [0.0_f32; Bone::COUNT];
        areas
            .iter()
            .for_each(|(&triangle, cm2)| by_bone[self.sources[triangle].bone as usize] += cm2);
        let most = Bone::ALL
            .into_iter()
            .max_by(|&a, &b| by_bone[a as usize].total_cmp(&by_bone[b as usize]));
        let name = |part: usize| self.model.parts[part].name.clone();
        Flaw {
            kind: if through.is_some() {
                FlawKind::PokeThrough
            } else {
                FlawKind::Fold
            },
            part: name(part),
            through: through.map(name),
            near: most.unwrap_or(Bone::Hips),
            pose: pose.into(),
            cm2: areas.values().sum(),
            triangles: areas.keys().copied().collect(),
        }
    }

    /// Vertices are split along texture seams, so edges are matched by where their ends lie.
    fn find_neighbours(&self) -> Vec<[usize; 2]> {
        let mut neighbours = Vec::new();
        let mut sources = 0..;
        for surface in self.model.parts.iter().flat_map(|part| &part.surfaces) {
            let mut edges = HashMap::new();
            let place = |corner: u32| {
                surface.mesh.vertices[corner as usize]
                    .position
                    .to_array()
                    .map(f32::to_bits)
            };
            for (corners, triangle) in surface.mesh.triangles.iter().zip(&mut sources) {
                let [a, b, c] = corners.map(place);
                for (from, to) in [(a, b), (b, c), (c, a)] {
                    match edges.remove(&(to, from)) {
                        Some(_) if matches!(surface.material, Material::Hair(_)) => {}
                        Some(other) => neighbours.push([other, triangle]),
                        None => drop(edges.insert((from, to), triangle)),
                    }
                }
            }
        }
        neighbours
    }
}

impl Flaw {
    /// Such as `body through jeans` or `fold in jeans`.
    pub fn summary(&self) -> String {
        match &self.through {
            Some(outer) => format!("{} through {outer}", self.part),
            None => format!("fold in {}", self.part),
        }
    }
}

/// One sample for each [`SAMPLE_CM2`] of area, as a triangle and barycentric coordinates.
fn scatter(corners: &[[Vec3A; 3]]) -> Vec<(usize, Vec3A)> {
    let mut samples = Vec::new();
    let mut owed = 0.0;
    let mut places = evenly_over_a_triangle();
    for (triangle, &corners) in corners.iter().enumerate() {
        owed += 1e4 * triangles::area(corners).length() / SAMPLE_CM2;
        samples.extend(
            places
                .by_ref()
                .take(owed as usize)
                .map(|shares| (triangle, shares)),
        );
        owed = owed.fract();
    }
    samples
}
