//! A corrective that keeps an upper arm's girth as it rolls, as it does in a wave.
//!
//! Linear blend skinning draws a vertex that two bones share toward the axis of their twist, by a factor of
//! `√(1 − 2w(1 − w)(1 − cos φ))` for a weight `w` and an angle `φ`. The morph moves it out by as much beforehand.

use glam::Vec3;

use super::driver::{Driver, FULL_TWIST, Source};
use super::{Corrective, Part, Vertex, VertexMorph};
use crate::body::Skeleton;
use crate::catalog::{Bone, Side};

/// Makes the left and the right corrective, and adds their morphs to the surfaces.
pub(super) fn grow(skeleton: &Skeleton, parts: &mut [Part]) -> [Corrective; 2] {
    Side::BOTH.map(|side| {
        let name = format!("{side:?} arm rolled").to_lowercase();
        let [arm, twist] = [Bone::LeftUpperArm, Bone::LeftUpperArmTwist].map(|bone| bone.on(side));
        let shoulder = skeleton.joint(arm);
        let along = side.mirrored_point(skeleton.arm_axes().0);
        let change = |(index, vertex): (u32, &Vertex)| {
            let [own, helped] = [arm, twist].map(|bone| share(vertex, bone));
            let kept = (1.0 - 2.0 * own * helped * (1.0 - FULL_TWIST.cos())).sqrt();
            let outward = (vertex.position - shoulder).reject_from_normalized(along);
            (kept < 1.0).then(|| (index, outward * (kept.recip() - 1.0), Vec3::ZERO))
        };
        for surface in parts.iter_mut().flat_map(|part| &mut part.surfaces) {
            let changes: Vec<_> = (0..)
                .zip(&surface.mesh.vertices)
                .filter_map(change)
                .collect();
            if !changes.is_empty() {
                surface
                    .morphs
                    .insert(name.clone(), VertexMorph::new(&changes));
            }
        }
        Corrective {
            name,
            driver: Driver(Source::Twist(twist)),
        }
    })
}

/// A bone's weight on a vertex, from 0 to 1.
fn share(vertex: &Vertex, bone: Bone) -> f32 {
    let slots = vertex.joints.into_iter().zip(vertex.weights);
    slots
        .filter(|&(joint, _)| joint == bone as u8)
        .map(|(_, weight)| f32::from(weight) / 255.0)
        .sum()
}

#[cfg(test)]
mod tests {
    use glam::Quat;

    use super::*;
    use crate::model::Model;
    use crate::model::tests::{catalog, look};
    use crate::motion::Pose;

    #[test]
    fn a_rolled_arm_keeps_its_girth() {
        let model = Model::bare(catalog(), &look("male_white", "muscular", &[]), 0.2).unwrap();
        let surface = &model.parts[0].surfaces[0];
        let (along, _) = model.skeleton.arm_axes();
        let shoulder = model.skeleton.joint(Bone::LeftUpperArm);
        let from_axis = |point: Vec3| (point - shoulder).reject_from_normalized(along).length();
        let corrective = model
            .correctives
            .iter()
            .find(|each| each.name == "left arm rolled")
            .unwrap();
        for radians in [-1.4, 0.8, 1.3] {
            let mut pose = Pose::REST;
            pose.rotations[Bone::LeftUpperArmTwist as usize] =
                Quat::from_axis_angle(along, radians);
            let bones = pose.skinning(&model.skeleton);
            let mut corrected = surface.mesh.vertices.clone();
            surface.morphs[&corrective.name].apply(corrective.driver.weight(&pose), &mut corrected);
            let kept = |(rest, vertex): (&Vertex, &Vertex)| {
                let moved = |slot: usize| {
                    bones[usize::from(vertex.joints[slot])].transform_point3(vertex.position)
                        * f32::from(vertex.weights[slot])
                        / 255.0
                };
                let is_of_arm =
                    share(rest, Bone::LeftUpperArm) + share(rest, Bone::LeftUpperArmTwist) > 0.99;
                is_of_arm.then(|| from_axis((0..4).map(moved).sum()) / from_axis(rest.position))
            };
            let shares: Vec<f32> = surface
                .mesh
                .vertices
                .iter()
                .zip(&corrected)
                .filter_map(kept)
                .collect();
            assert!(
                shares.len() > 50 && shares.iter().all(|share| (share - 1.0).abs() < 0.035),
                "{radians}: {shares:?}"
            );
        }
    }
}
