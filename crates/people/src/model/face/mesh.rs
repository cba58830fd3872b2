//! Makes a skinned mesh of the left half of a piece of the face.

use std::cmp::Reverse;

use glam::{Affine3A, Vec2, Vec3, Vec3A};

use super::grid::HalfMesh;
use super::normals;
use super::unfold::unfold;
use crate::catalog::Bone;
use crate::catalog::face_formulas::{FaceFormulas, Resting, RigPoint};
use crate::model::{Mesh, Vertex};
use crate::paint::{FacePaint, FaceRegion};

/// No shape reaches the skin above this y or behind this z, in millimetres of head space.
const HIGHEST_MOVED: f32 = 85.0;
const REARMOST_MOVED: f32 = -24.0;
/// Nor the temples, which lie above the first y and behind the second z.
const TEMPLES: (f32, f32) = (-12.0, 12.0);

/// A mesh, with what the shapes need to know of each vertex.
pub(super) struct RiggedMesh {
    pub mesh: Mesh,
    pub points: Vec<RigPoint>,
}

impl RiggedMesh {
    /// Mirrors a half, and only then makes it uneven.
    pub fn new(
        half: HalfMesh,
        region: FaceRegion,
        formulas: &FaceFormulas,
        measures: &[f32],
        frame: Affine3A,
    ) -> Self {
        let HalfMesh {
            mut points,
            mut triangles,
        } = half;
        let mut twins = Vec::with_capacity(points.len());
        for index in 0..points.len() {
            let (mut twin, inside) = points[index];
            twins.push(if twin.position.x == 0.0 {
                index
            } else {
                points.len()
            } as u32);
            if twin.position.x != 0.0 {
                twin.position.x *= -1.0;
                twin.uv = Vec2::new(1.0 - twin.uv.x, twin.uv.y);
                points.push((twin, inside));
            }
        }
        let mirrored: Vec<[u32; 3]> = triangles
            .iter()
            .map(|&[a, b, c]| [c, b, a].map(|corner| twins[corner as usize]))
            .collect();
        triangles.extend(mirrored);

        // Points go to the rest pose and back, so that those of the outline come out just as the body's do.
        let to_head = frame.inverse();
        let rig_points: Vec<RigPoint> = (points.iter())
            .map(|&(point, inside)| RigPoint {
                point: to_head.transform_point3(frame.transform_point3(point.position)),
                inside,
                marks: point.marks,
            })
            .collect();
        let resting: Vec<Resting> = formulas.resting.run(measures, &rig_points);
        let mut places: Vec<Vec3A> = (points.iter().zip(&resting))
            .map(|(&(point, inside), resting)| {
                (point.position + resting.resting * f32::from(inside > 0.0)).into()
            })
            .collect();
        if region == FaceRegion::Mask {
            unfold(&mut places, &triangles, |index| points[index].1 == 0.0);
        }
        let bone = if region == FaceRegion::Eyes {
            Bone::LeftEye
        } else {
            Bone::Head
        };
        let normals = normals::sums(&places, &triangles);
        let vertex = |index: usize| {
            let (point, _) = points[index];
            let normal = Vec3::from(normals[index]).normalize_or(Vec3::Z);
            let bone = if point.position.x < 0.0 {
                bone.mirrored()
            } else {
                bone
            };
            let mut vertex = Vertex {
                position: frame.transform_point3(places[index].into()),
                normal,
                tangent: Vec3::X
                    .reject_from_normalized(normal)
                    .normalize_or(Vec3::Z)
                    .extend(1.0)
                    .into(),
                uv: point.uv.clamp(Vec2::ZERO, Vec2::ONE),
                joints: [bone as u8, 0, 0, 0],
                weights: [255, 0, 0, 0],
                openness: point.openness.clamp(0.0, 1.0),
                ..Vertex::default()
            };
            hang_from_jaw(&mut vertex, resting[index].jaw_share);
            vertex
        };
        let vertices = (0..points.len()).map(vertex).collect();
        Self {
            mesh: Mesh {
                vertices,
                triangles,
            },
            points: rig_points,
        }
    }
}

/// Gives the jaw its share of the body's skin, and returns the vertices that shapes may move.
pub(super) fn rig_skin(
    skin: &mut Mesh,
    formulas: &FaceFormulas,
    measures: &[f32],
    to_head: Affine3A,
) -> Vec<(usize, RigPoint)> {
    let in_head = skin
        .vertices
        .iter()
        .map(|vertex| to_head.transform_point3(vertex.position))
        .enumerate();
    let near = in_head.filter(|(_, point)| {
        (FacePaint::LOWEST..HIGHEST_MOVED).contains(&point.y)
            && point.z
                > if point.y > TEMPLES.0 {
                    TEMPLES.1
                } else {
                    REARMOST_MOVED
                }
    });
    let (indices, points): (Vec<usize>, Vec<RigPoint>) = near
        .map(|(index, point)| {
            (
                index,
                RigPoint {
                    point,
                    ..RigPoint::default()
                },
            )
        })
        .unzip();
    for (&index, resting) in indices
        .iter()
        .zip(formulas.resting.run::<_, Resting>(measures, &points))
    {
        hang_from_jaw(&mut skin.vertices[index], resting.jaw_share);
    }
    indices.into_iter().zip(points).collect()
}

/// Gives the jaw a share of a vertex, in place of its lightest bone.
fn hang_from_jaw(vertex: &mut Vertex, share: f32) {
    let jaw = (255.0 * share).round() as u8;
    if jaw == 0 {
        return;
    }
    let scaled = |slot: usize| (u16::from(vertex.weights[slot]) * u16::from(255 - jaw) / 255) as u8;
    let mut bones = [0, 1, 2, 3].map(|slot| (vertex.joints[slot], scaled(slot)));
    bones[3] = (Bone::Jaw as u8, jaw);
    bones[0].1 = 255 - jaw - bones[1].1 - bones[2].1;
    bones.sort_by_key(|&(_, weight)| Reverse(weight));
    vertex.joints = bones.map(|(joint, _)| joint);
    vertex.weights = bones.map(|(_, weight)| weight);
}
