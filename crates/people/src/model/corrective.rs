//! Corrective morph targets (pose space deformation), which restore the shape that linear blend skinning loses
//! at a bent joint.
//!
//! The joint is put in its most bent pose, each vertex that it shares between two bones is projected onto the
//! posed field by Newton's method, and the difference is stored in the rest pose, to be driven by the joint's
//! angle. Cloth keeps the distance from the body that it had at rest. Flesh that is pressed against flesh keeps
//! its volume. Swellings then bunch the muscles: each is a smooth warp of space, so it keeps skin and cloth in their order.

use glam::{Mat3A, Quat, Vec3, Vec3A};

use super::driver::{Driver, JointBend, Source};
use super::{Mesh, Part, Vertex, VertexMorph};
use crate::body::{Field, Joint};
use crate::catalog::anatomy::{CorrectiveShape, Swelling};
use crate::catalog::garment::{CREASED_KEYS, ClothRegion};
use crate::catalog::{Bone, Side};
use crate::maths::{MIRROR, smoothstep};

const NEWTON_STEPS: usize = 4;
/// Metres.
const LONGEST_STEP: f32 = 0.012;

/// One joint's corrective, or one key of the cloth's hang, for a whole model.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Corrective {
    /// The name of its morph on each surface that it moves, such as `left knee bent`.
    pub name: String,
    /// What gives it its weight.
    pub driver: Driver,
}

impl Corrective {
    /// The channel of [`Cloth::creases`](crate::model::Cloth::creases) that takes over from the first, at its weight, on the
    /// vertices that it moves; or 0 for none.
    pub fn creases(&self) -> usize {
        match self.driver.0 {
            Source::Cloth(key) if key.region != ClothRegion::Skirt && key.own < CREASED_KEYS => {
                key.own
            }
            _ => 0,
        }
    }

    /// Whether it is a key of the hang of a skirt or a coat.
    pub(crate) fn is_of_skirt(&self) -> bool {
        matches!(self.driver.0, Source::Cloth(key) if key.region == ClothRegion::Skirt)
    }

    /// Whether it shapes a skirt, a coat or a wide sleeve, and so gives way to live cloth.
    pub fn is_loose(&self) -> bool {
        matches!(self.driver.0, Source::Cloth(key) if key.is_loose)
    }
}

/// Makes the left and right correctives of each shape, and adds their morphs to the surfaces. The parts must be
/// symmetric, as the mesher's are.
pub(super) fn grow(
    shapes: &[CorrectiveShape],
    body: &Field,
    parts: &mut [Part],
) -> Vec<Corrective> {
    let mut correctives = Vec::new();
    for shape in shapes {
        let Some(joint) = body.joint(shape.bone) else {
            continue;
        };
        let full_bend = shape.axis.normalize() * shape.degrees.to_radians();
        let elbow = body
            .joint(Bone::LeftLowerArm)
            .filter(|_| shape.bone == Bone::LeftUpperArm);
        let along = elbow.map(|elbow| Vec3::from(elbow.centre - joint.centre).normalize());
        let bend = BentJoint::new(joint, shape, Quat::from_scaled_axis(full_bend));
        let sides = [
            (Side::Left, "left", full_bend),
            (Side::Right, "right", -full_bend * MIRROR),
        ]
        .map(|(side, name, full_bend)| {
            let bend = JointBend {
                bone: shape.bone.on(side),
                full_bend,
                power: shape.power,
                along: along.map(|along| side.mirrored_point(along)),
            };
            Corrective {
                name: format!("{name} {}", shape.name),
                driver: Driver(Source::Joint(bend)),
            }
        });
        for surface in parts.iter_mut().flat_map(|part| &mut part.surfaces) {
            let named = sides
                .iter()
                .map(|side| side.name.clone())
                .zip(<[_; 2]>::from(bend.morphs(&surface.mesh)));
            surface
                .morphs
                .extend(named.filter(|(_, morph)| morph.vertices().next().is_some()));
        }
        correctives.extend(sides);
    }
    correctives
}

/// A joint of the left side in its most bent pose.
struct BentJoint<'a> {
    joint: Joint<'a>,
    rotation: Quat,
    /// Whether each bone turns with it.
    follows: [bool; Bone::COUNT],
    swellings: &'a [Swelling],
}

impl<'a> BentJoint<'a> {
    fn new(joint: Joint<'a>, shape: &'a CorrectiveShape, rotation: Quat) -> Self {
        let follows = Bone::ALL.map(|each| {
            std::iter::successors(Some(each), |each| each.parent()).any(|above| above == shape.bone)
        });
        Self {
            joint,
            rotation,
            follows,
            swellings: &shape.swellings,
        }
    }

    /// The share of a vertex that turns with the joint, unless that is all of it or none.
    fn share(&self, vertex: &Vertex) -> Option<f32> {
        let turning = (0..4).filter(|&slot| self.follows[usize::from(vertex.joints[slot])]);
        let share: u8 = turning.map(|slot| vertex.weights[slot]).sum();
        (1..255).contains(&share).then(|| f32::from(share) / 255.0)
    }

    /// What linear skinning does to offsets from the joint.
    fn skinning(&self, share: f32) -> Mat3A {
        Mat3A::IDENTITY * (1.0 - share) + Mat3A::from_quat(self.rotation) * share
    }

    /// The changes of position and normal, in the rest pose, that put a vertex on the posed field.
    fn projection(&self, vertex: &Vertex) -> Option<(Vec3, Vec3)> {
        let share = self.share(vertex)?;
        let (position, normal) = self.place(vertex, share);
        let unskin = self.skinning(share).inverse();
        let position = self.joint.centre + unskin * (position - self.joint.centre);
        Some((
            Vec3::from(position) - vertex.position,
            Vec3::from((unskin * normal).normalize()) - vertex.normal,
        ))
    }

    /// The changes of position and normal that a swelling makes to a vertex within its reach.
    fn swell(&self, swelling: &Swelling, vertex: &Vertex) -> Option<(Vec3, Vec3)> {
        let from_joint = (vertex.position - Vec3::from(self.joint.centre)) / self.joint.radius;
        let offset = (from_joint - swelling.at) / swelling.reach;
        let within = 1.0 - offset.length_squared();
        (within > 0.0).then(|| {
            let slope = -4.0 * within * offset / swelling.reach;
            let tilt =
                slope.reject_from_normalized(vertex.normal) * swelling.push.dot(vertex.normal);
            (swelling.push * self.joint.radius * within * within, -tilt)
        })
    }

    /// This morph and its mirror image, for a mesh whose second half mirrors its first.
    fn morphs(&self, mesh: &Mesh) -> (VertexMorph, VertexMorph) {
        let change = |(index, vertex): (u32, &Vertex)| {
            let vertex = Some(vertex).filter(|vertex| vertex.position.x > 0.0)?;
            let swollen = self
                .swellings
                .iter()
                .filter_map(|swelling| self.swell(swelling, vertex));
            let changes = swollen.chain(self.projection(vertex));
            let (position, normal) =
                changes.reduce(|sum, change| (sum.0 + change.0, sum.1 + change.1))?;
            // Skin that both legs pull on would be corrected twice over.
            let strength = smoothstep(0.0, 0.05, vertex.position.x);
            Some((index, position * strength, normal * strength))
        };
        let left: Vec<_> = (0..).zip(&mesh.vertices).filter_map(change).collect();
        let count = mesh.vertices.len() as u32;
        let mirrored = |&(index, position, normal): &(u32, Vec3, Vec3)| {
            (
                (index + count / 2) % count,
                position * MIRROR,
                normal * MIRROR,
            )
        };
        (
            VertexMorph::new(&left),
            VertexMorph::new(&left.iter().map(mirrored).collect::<Vec<_>>()),
        )
    }

    /// Where a vertex belongs in the pose, and its normal there.
    fn place(&self, vertex: &Vertex, share: f32) -> (Vec3A, Vec3A) {
        // Turning it by its share of the angle keeps the volume, and is near the answer.
        let rest = Vec3A::from(vertex.position);
        let turn = Quat::IDENTITY.lerp(self.rotation, share);
        let start = self.joint.centre + turn * (rest - self.joint.centre);
        let at_rest = self.joint.sample(Quat::IDENTITY, rest).sample;
        let mut position = start;
        let mut posed = self.joint.sample(self.rotation, start);
        // The projection fades out toward vertices that one bone moves alone, so that the surface has no step;
        // and far from the body, where the field says little about loose cloth.
        let projected = (4.5 * (share * (1.0 - share)).sqrt()).min(1.0)
            * smoothstep(0.05, 0.025, at_rest.distance)
            * (1.0 - posed.contact);
        for _ in 0..NEWTON_STEPS {
            let excess = posed.sample.distance - at_rest.distance;
            let gradient = posed.sample.gradient;
            if projected == 0.0 || excess.abs() < 0.0002 {
                break;
            }
            position -= (gradient * (excess / gradient.length_squared().max(0.25)))
                .clamp_length_max(LONGEST_STEP);
            posed = self.joint.sample(self.rotation, position);
        }
        let tilt =
            posed.sample.gradient.normalize_or_zero() - turn * at_rest.gradient.normalize_or_zero();
        let normal = turn * Vec3A::from(vertex.normal);
        (
            start.lerp(position, projected),
            (normal + tilt * projected)
                .try_normalize()
                .unwrap_or(normal),
        )
    }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::PI;

    use super::*;
    use crate::body::{Body, Resolution};
    use crate::model::Model;
    use crate::model::tests::{catalog, look};
    use crate::motion::Pose;

    #[test]
    fn each_corrective_at_least_halves_the_distance_from_the_skin_to_the_posed_field() {
        let shapes = &catalog().shapes;
        for (preset, figure) in [
            ("male_white", "muscular"),
            ("female_asian", "skinny"),
            ("female_black", "fat"),
        ] {
            let look = look(preset, figure, &[]);
            let mut model = Model::bare(catalog(), &look, PI / 16.0).unwrap();
            let field = Body::new(shapes, &look.weights).field(shapes, Resolution::Near);
            // A swelling leaves the field on purpose.
            let mut unswollen = shapes.anatomy.correctives.clone();
            unswollen
                .iter_mut()
                .for_each(|shape| shape.swellings.clear());
            grow(&unswollen, &field, &mut model.parts[..1]);
            let mesh = &model.parts[0].surfaces[0].mesh;
            let (bends, twists) = model
                .correctives
                .split_at(2 * shapes.anatomy.correctives.len());
            assert_eq!(twists.len(), 2);
            for corrective in bends.iter().step_by(2) {
                let Source::Joint(JointBend {
                    bone, full_bend, ..
                }) = corrective.driver.0
                else {
                    panic!("a bare body has no cloth");
                };
                let joint = field.joint(bone).unwrap();
                let mut pose = Pose::REST;
                pose.rotations[bone as usize] = Quat::from_scaled_axis(full_bend);
                let mut corrected = mesh.vertices.clone();
                model.parts[0].surfaces[0].morphs[&corrective.name]
                    .apply(corrective.driver.weight(&pose), &mut corrected);
                let bones = pose.skinning(&model.skeleton);
                let skin = |vertex: &Vertex| -> Vec3A {
                    let moved = |slot: usize| {
                        bones[usize::from(vertex.joints[slot])]
                            .transform_point3a(vertex.position.into())
                    };
                    (0..4)
                        .map(|slot| moved(slot) * f32::from(vertex.weights[slot]) / 255.0)
                        .sum()
                };
                // The middle of each triangle that the corrective moves, by area, but for those that are
                // pressed against other flesh and so are part of no surface.
                let moved: Vec<u32> = model.parts[0].surfaces[0].morphs[&corrective.name]
                    .vertices()
                    .collect();
                let mut sums = [0.0; 2];
                for corners in mesh.triangles.iter().filter(|corners| {
                    corners
                        .iter()
                        .all(|corner| moved.binary_search(corner).is_ok())
                }) {
                    let [a, b, c] = corners.map(|corner| mesh.vertices[corner as usize].position);
                    let middles = [&mesh.vertices, &corrected].map(|vertices| {
                        let middle = corners
                            .iter()
                            .map(|&corner| skin(&vertices[corner as usize]))
                            .sum::<Vec3A>()
                            / 3.0;
                        joint.sample(pose.rotations[bone as usize], middle)
                    });
                    if a.x > 0.0 && middles.iter().all(|middle| middle.contact < 0.5) {
                        for (sum, middle) in sums.iter_mut().zip(middles) {
                            *sum += (b - a).cross(c - a).length() * middle.sample.distance.abs();
                        }
                    }
                }
                println!("{figure} {}: {}", corrective.name, sums[1] / sums[0]);
                assert!(
                    sums[1] <= 0.5 * sums[0] && sums[0] > 0.0,
                    "{figure}, {}: {sums:?}",
                    corrective.name
                );
            }
        }
    }

    #[test]
    fn a_bent_elbow_bunches_the_biceps() {
        let model =
            Model::bare(catalog(), &look("male_white", "muscular", &[]), PI / 16.0).unwrap();
        let skin = &model.parts[0].surfaces[0];
        let [shoulder, elbow] =
            [Bone::LeftUpperArm, Bone::LeftLowerArm].map(|bone| model.skeleton.joint(bone));
        let front = |vertices: &[Vertex]| {
            let near = vertices
                .iter()
                .filter(|vertex| vertex.position.distance(shoulder.lerp(elbow, 0.55)) < 0.085);
            near.map(|vertex| vertex.position.z)
                .fold(f32::MIN, f32::max)
        };
        let mut bent = skin.mesh.vertices.clone();
        skin.morphs["left elbow bent"].apply(1.0, &mut bent);
        let rise = front(&bent) - front(&skin.mesh.vertices);
        assert!((0.005..0.02).contains(&rise), "{rise}");
    }

    #[test]
    fn a_corrective_follows_its_own_joint_and_only_one_way() {
        let driver = Driver(Source::Joint(JointBend {
            along: None,
            bone: Bone::LeftLowerLeg,
            full_bend: 2.0 * Vec3::X,
            power: 2.0,
        }));
        let weight = |bone: Bone, radians: f32| {
            let mut pose = Pose::REST;
            pose.rotations[bone as usize] = Quat::from_rotation_x(radians);
            driver.weight(&pose)
        };
        assert!((weight(Bone::LeftLowerLeg, 2.0) - 1.0).abs() < 1e-5);
        assert!((weight(Bone::LeftLowerLeg, 1.0) - 0.25).abs() < 1e-5);
        assert_eq!(
            [
                weight(Bone::LeftLowerLeg, -1.0),
                weight(Bone::RightLowerLeg, 2.0)
            ],
            [0.0; 2]
        );
    }

    #[test]
    fn far_people_have_no_correctives() {
        assert!(
            Model::bare(catalog(), &look("male_asian", "average", &[]), PI / 6.0)
                .unwrap()
                .correctives
                .is_empty()
        );
    }
}
