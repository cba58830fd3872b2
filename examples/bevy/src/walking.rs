//! Walks each person round a circle, and poses whatever meshes they have.

use bevy::mesh::morph::MeshMorphWeights;
use bevy::prelude::*;
use flaneur_people::body::{Body, Skeleton};
use flaneur_people::catalog::Catalog;
use flaneur_people::character::Look;
use flaneur_people::glam;
use flaneur_people::motion::{Actor, Equipment, Gait, Pace, Style, Swing, Travel};

use crate::growth::Shown;

/// Seconds. A slower frame slows the crowd.
const LONGEST_STEP: f32 = 1.0 / 20.0;

#[derive(Component)]
pub struct Walker {
    skeleton: Skeleton,
    actor: Actor,
    swing: Swing,
    /// Metres, and radians round the circle.
    radius: f32,
    angle: f32,
}

impl Walker {
    pub fn new(catalog: &Catalog, look: &Look, radius: f32, angle: f32) -> Self {
        let body = Body::new(&catalog.shapes, &look.weights);
        let skeleton = body.skeleton().clone();
        let gait = Gait::under_way(
            &skeleton,
            Style::of(body.dials(), 0.5),
            Pace::Walk.speed(&skeleton),
        );
        let actor = Actor::new(gait).equipped(&Equipment::of(catalog, look));
        Self {
            skeleton,
            actor,
            swing: Swing::default(),
            radius,
            angle,
        }
    }

    /// People face +Z, with their left toward +X.
    pub fn placement(&self) -> Transform {
        let turn = Quat::from_rotation_y(self.angle);
        Transform::from_rotation(turn).with_translation(turn * Vec3::NEG_X * self.radius)
    }
}

pub fn walk(
    time: Res<Time>,
    mut people: Query<(&mut Walker, &mut Transform, &Shown)>,
    mut joints: Query<&mut Transform, Without<Walker>>,
    mut morphs: Query<&mut MeshMorphWeights>,
) -> Result {
    let seconds = time.delta_secs().clamp(1e-4, LONGEST_STEP);
    for (mut walker, mut transform, shown) in &mut people {
        let metres = Pace::Walk.speed(&walker.skeleton) * seconds;
        let travel = Travel {
            shift: glam::Vec3::Z * metres,
            turn: metres / walker.radius,
        };
        walker.angle += travel.turn;
        *transform = walker.placement();

        let Walker {
            skeleton,
            actor,
            swing,
            ..
        } = &mut *walker;
        actor.advance(skeleton, travel, seconds, |_point| 0.0);
        let mut pose = actor.pose(skeleton, 1.0);
        let in_world = glam::Affine3A::from_cols_array(&transform.compute_affine().to_cols_array());
        swing.apply(skeleton, in_world, &mut pose, seconds);

        for (&joint, bone) in shown.joints.iter().zip(pose.skinning(skeleton)) {
            let matrix = Mat4::from_cols_array(&glam::Mat4::from(bone).to_cols_array());
            *joints.get_mut(joint)? = Transform::from_matrix(matrix);
        }
        for (mesh, correctives) in &shown.morphed {
            let weights = correctives
                .iter()
                .map(|corrective| corrective.driver.weight(&pose));
            *morphs.get_mut(*mesh)? = MeshMorphWeights::Value {
                weights: weights.collect(),
            };
        }
    }
    Ok(())
}
