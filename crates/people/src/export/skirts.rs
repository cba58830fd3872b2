//! Skirts and coats that keep the legs inside in anyone's clip, and still hang in ours.
//!
//! In the game a skirt follows the legs loosely, and morphs or bones of its own do the rest. A foreign clip drives neither,
//! so in a file it is bound firmly to the legs. What that changes in our own clips is put back by a few shapes, by
//! interpolative decomposition: each is the whole difference at one key, chosen as the key that those before it explain
//! least, and every key's weights are a least-squares fit on a sample of the vertices.

use glam::{Affine3A, Vec3, Vec3A};

use super::clips::NamedClip;
use super::mesh_node::{Drive, Shape};
use super::rest_pose::blend;
use super::targets::{CHANGE_BYTES, Morph};
use crate::body::{Skeleton, Weights};
use crate::catalog::{Bone, Side};
use crate::maths::smoothstep;
use crate::model::{Corrective, LegBinding, Mesh, Model, Part, Surface, Vertex};
use crate::motion::Pose;

const FEWEST_SHAPES: usize = 2;
const MOST_SHAPES: usize = 16;
/// Metres. No more shapes are added once the root mean square error of every key is under this.
const TOLERANCE: f32 = 0.003;
const SAMPLES: usize = 240;
/// Metres. Cloth that is within the second of a leg at rest is kept the first from it.
const CLEARANCE: f32 = 0.012;
const NEAR: f32 = 0.08;
/// Metres. A shape leaves out a vertex that it would move less far.
const LEAST_MOVE: f32 = 0.0005;
/// Skinning that leaves less than this share of a volume cannot be undone.
const LEAST_VOLUME: f32 = 0.05;

/// A surface's mesh, with any skirt in it bound to the legs; or given a skeleton, to the skirt's bones that hang from them.
pub(super) fn on_legs(surface: &Surface, panels: Option<&Skeleton>) -> Mesh {
    let mut mesh = surface.mesh.clone();
    for &(index, LegBinding { weights, .. }) in &surface.on_legs {
        let vertex = &mut mesh.vertices[index as usize];
        let weights = panels.map_or(weights, |skeleton| {
            on_panels(weights, vertex.position, skeleton)
        });
        (vertex.joints, vertex.weights) = weights.to_bytes();
    }
    mesh
}

/// Hands each leg's weight to that leg's front, side or back. It is shared between two of them while there are slots to spare.
fn on_panels(Weights(legs): Weights, point: Vec3, skeleton: &Skeleton) -> Weights {
    use Bone::*;
    let outward = point - skeleton.joint(LeftUpperLeg).with_x(0.0);
    let facing = outward.z / outward.x.hypot(outward.z).max(1e-4);
    let mut spare = legs.iter().filter(|(_, weight)| *weight == 0.0).count();
    let mut all = [0.0; Bone::COUNT];
    for (bone, weight) in legs {
        let [side, front, back] = match bone.on(Side::Left) {
            LeftUpperLeg => [LeftSkirtSide, LeftSkirtFront, LeftSkirtBack],
            LeftLowerLeg => [LeftSkirtSideEnd, LeftSkirtFrontEnd, LeftSkirtBackEnd],
            _ => [bone; 3],
        }
        .map(|panel| bone.side().map_or(panel, |side| panel.on(side)));
        let mut share = smoothstep(0.1, 0.8, facing.abs());
        if side != front && spare > 0 {
            spare -= 1;
        } else {
            share = share.round();
        }
        all[if facing > 0.0 { front } else { back } as usize] += weight * share;
        all[side as usize] += weight * (1.0 - share);
    }
    Weights::heaviest(&all)
}

/// One key of a clip: the skinning, and the weight of each of the game's skirt morphs.
struct Moment {
    bones: [Affine3A; Bone::COUNT],
    weights: Vec<f32>,
}

/// A vertex of a skirt.
struct Stitch {
    index: u32,
    loose: Vertex,
    firm: Vertex,
    /// For each of the game's skirt morphs, its move and the change in its normal.
    changes: Vec<[Vec3A; 2]>,
    /// A point on the axis of its leg at rest, and the metres from that which it must keep.
    leg: Option<(Vec3A, f32)>,
}

impl Stitch {
    /// The move and the change of normal that give the firm vertex the place and the normal of the loose one.
    fn difference(&self, moment: &Moment) -> [Vec3A; 2] {
        let rest = [self.loose.position, self.loose.normal].map(Vec3A::from);
        let [mut position, mut normal] = rest;
        for (&weight, change) in moment.weights.iter().zip(&self.changes) {
            position += weight * change[0];
            normal += weight * change[1];
        }
        let firm = blend(&moment.bones, &self.firm);
        if firm.matrix3.determinant() < LEAST_VOLUME {
            return [Vec3A::ZERO; 2];
        }
        let change = firm.inverse() * blend(&moment.bones, &self.loose);
        let mut position = change.transform_point3a(position);
        if let Some((axis, least)) = self.leg {
            let (offset, outward) = (
                (position - axis).with_y(0.0),
                (rest[0] - axis).with_y(0.0).normalize_or_zero(),
            );
            // It goes back the way it came, since it may have passed the axis.
            let aside = offset.reject_from_normalized(outward).length_squared();
            if aside < least * least {
                position +=
                    outward * ((least * least - aside).sqrt() - offset.dot(outward)).max(0.0);
            }
        }
        [
            position - rest[0],
            change.transform_vector3a(normal).normalize_or_zero() - rest[1],
        ]
    }
}

pub(super) struct SkirtShapes<'a> {
    skeleton: &'a Skeleton,
    hung: Vec<&'a Corrective>,
    /// Each shape, and the key that it is the difference at.
    shapes: Vec<(Shape, Moment)>,
}

impl<'a> SkirtShapes<'a> {
    /// There are none unless the model's skirts were hung. They take about `bytes` at most.
    pub fn new(model: &'a Model, clips: &[NamedClip], bytes: usize) -> Self {
        let hung = model
            .correctives
            .iter()
            .filter(|corrective| corrective.is_of_skirt());
        let mut this = Self {
            skeleton: &model.skeleton,
            hung: hung.collect(),
            shapes: Vec::new(),
        };
        if this.hung.is_empty() || clips.is_empty() {
            return this;
        }
        let stitches: Vec<Stitch> = model
            .surfaces()
            .flat_map(|surface| this.stitches(surface))
            .collect();
        let sample: Vec<&Stitch> = stitches
            .iter()
            .step_by(stitches.len() / SAMPLES + 1)
            .collect();
        let moment = |pose: &Pose| Moment {
            bones: pose.skinning(&model.skeleton),
            weights: this
                .hung
                .iter()
                .map(|corrective| corrective.driver.weight(pose))
                .collect(),
        };
        let poses: Vec<&Pose> = clips.iter().flat_map(|(_, clip)| &clip.poses).collect();
        let differences = poses.iter().map(|pose| {
            let moment = moment(pose);
            sample
                .iter()
                .map(|stitch| stitch.difference(&moment)[0])
                .collect()
        });
        // Standing and walking are seen the most, and their cloth moves slowly enough to show a fault.
        let priority = |(name, clip): &NamedClip| {
            let priority = match name.as_str() {
                "idle" => 100.0,
                "walk" => 9.0,
                _ => 1.0,
            };
            vec![priority; clip.poses.len()]
        };
        let priorities: Vec<f32> = clips.iter().flat_map(priority).collect();
        let room = bytes / (stitches.len() * CHANGE_BYTES).max(1);
        let chosen = decompose(
            differences.collect(),
            &priorities,
            room.clamp(FEWEST_SHAPES, MOST_SHAPES),
        );
        let shape = |(number, (key, weights)): (usize, (usize, Vec<f32>))| {
            let mut weights = weights.into_iter();
            let keyed = clips
                .iter()
                .map(|(_, clip)| weights.by_ref().take(clip.poses.len()).collect());
            (
                Shape {
                    name: format!("skirt cloth {number}"),
                    drive: Drive::Keyed(keyed.collect()),
                },
                moment(poses[key]),
            )
        };
        this.shapes = (1..).zip(chosen).map(shape).collect();
        this
    }

    /// Each shape, and its morph on each of a part's surfaces.
    pub fn on_part(&self, part: &Part) -> impl Iterator<Item = (Shape, Vec<Morph>)> {
        let surfaces = part.surfaces.iter().filter(|_| !self.shapes.is_empty());
        let stitches: Vec<Vec<Stitch>> = surfaces.map(|surface| self.stitches(surface)).collect();
        self.shapes.iter().map(move |(shape, moment)| {
            let change = |stitch: &Stitch| {
                let [position, normal] = stitch.difference(moment).map(Vec3::from);
                (position.length() >= LEAST_MOVE).then_some((stitch.index, position, normal))
            };
            (
                shape.clone(),
                stitches
                    .iter()
                    .map(|own| own.iter().filter_map(change).collect())
                    .collect(),
            )
        })
    }

    /// What keeps cloth that is `gap` metres from a leg outside it, where the game's own cloth may sink in.
    fn leg(&self, point: Vec3, gap: f32) -> Option<(Vec3A, f32)> {
        let side = if point.x < 0.0 {
            Side::Right
        } else {
            Side::Left
        };
        let [hip, ankle] =
            [Bone::LeftUpperLeg, Bone::LeftFoot].map(|bone| self.skeleton.joint(bone.on(side)));
        let axis = hip.lerp(ankle, (hip.y - point.y) / (hip.y - ankle.y));
        let least = point.distance(axis) - (gap - CLEARANCE).max(0.0);
        (point.y < hip.y && gap < NEAR).then_some((axis.into(), least))
    }

    /// The vertices that are bound anew, or that the game's skirt morphs move.
    fn stitches(&self, surface: &Surface) -> Vec<Stitch> {
        let firm = on_legs(surface, None).vertices;
        let stitch = |(index, (&loose, firm))| Stitch {
            index,
            loose,
            firm,
            changes: Vec::new(),
            leg: None,
        };
        let mut stitches: Vec<Stitch> = (0..)
            .zip(surface.mesh.vertices.iter().zip(firm))
            .map(stitch)
            .collect();
        for (index, bound) in &surface.on_legs {
            let stitch = &mut stitches[*index as usize];
            stitch.leg = bound
                .gap
                .and_then(|gap| self.leg(stitch.firm.position, gap));
        }
        for (key, corrective) in self.hung.iter().enumerate() {
            for (vertex, position, normal) in surface
                .morphs
                .get(&corrective.name)
                .into_iter()
                .flat_map(|morph| morph.changes())
            {
                let changes = &mut stitches[vertex as usize].changes;
                changes.resize(self.hung.len(), [Vec3A::ZERO; 2]);
                changes[key] = [position.into(), normal.into()];
            }
        }
        stitches.retain(|stitch| stitch.loose != stitch.firm || !stitch.changes.is_empty());
        stitches
    }
}

/// Chooses at most `most` of the `rows` whose weighted sums come near to all of them, by Gram–Schmidt with pivoting. Gives the index
/// of each, and its weight in the sum for each row. A row's squared error counts by its priority.
fn decompose(mut rows: Vec<Vec<Vec3A>>, priorities: &[f32], most: usize) -> Vec<(usize, Vec<f32>)> {
    let dot = |a: &[Vec3A], b: &[Vec3A]| {
        a.iter()
            .zip(b)
            .map(|(a, b)| *a * *b)
            .sum::<Vec3A>()
            .element_sum()
    };
    let mut chosen: Vec<(usize, Vec<f32>)> = Vec::new();
    while chosen.len() < most {
        let errors = rows.iter().map(|row| dot(row, row)).enumerate();
        let unmet =
            errors.filter(|&(row, error)| error > TOLERANCE.powi(2) * rows[row].len() as f32);
        let urgency = |&(row, error): &(usize, f32)| priorities[row] * error;
        let Some((pivot, error)) = unmet.max_by(|a, b| urgency(a).total_cmp(&urgency(b))) else {
            break;
        };
        let unexplained = rows[pivot].clone();
        let take_out = |row: &mut Vec<Vec3A>| {
            let share = dot(row, &unexplained) / error;
            row.iter_mut()
                .zip(&unexplained)
                .for_each(|(own, other)| *own -= share * *other);
            share
        };
        let shares: Vec<f32> = rows.iter_mut().map(take_out).collect();
        // What was taken out is the pivot's row less its sum of the earlier ones.
        for (_, weights) in &mut chosen {
            let in_pivot = weights[pivot];
            weights
                .iter_mut()
                .zip(&shares)
                .for_each(|(weight, share)| *weight -= share * in_pivot);
        }
        chosen.push((pivot, shares));
    }
    chosen
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_that_mix_three_shapes_are_rebuilt_from_three_of_themselves() {
        let row = |key: usize| {
            let [a, b, c] = [1.0, 2.3, 3.7].map(|rate| 0.2 * (rate * key as f32).sin());
            Vec::from_iter((0..9).map(|at| Vec3A::new(a + b, b * at as f32, c - a)))
        };
        let rows: Vec<Vec<Vec3A>> = (0..40).map(row).collect();
        let chosen = decompose(rows.clone(), &[1.0; 40], MOST_SHAPES);
        assert_eq!(chosen.len(), 3);
        for (key, row) in rows.iter().enumerate() {
            for (at, wanted) in row.iter().enumerate() {
                let sum: Vec3A = chosen
                    .iter()
                    .map(|(pivot, weights)| weights[key] * rows[*pivot][at])
                    .sum();
                assert!(sum.abs_diff_eq(*wanted, 1e-4));
            }
        }
    }
}
