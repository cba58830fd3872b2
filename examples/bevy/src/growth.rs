//! Grows each person in the background, as finely as their distance calls for.

use std::f32::consts::PI;
use std::sync::Arc;

use bevy::camera::visibility::NoFrustumCulling;
use bevy::mesh::morph::MeshMorphWeights;
use bevy::mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes};
use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};
use flaneur_people::catalog::{Bone, Catalog};
use flaneur_people::character::Look;
use flaneur_people::model::{BakedMaterial, Corrective, Model, ModelError};

use crate::assets;

/// For each level of detail, its θ and the metres within which it is used.
const LEVELS: [(f32, f32); 3] = [
    (PI / 16.0, 5.0),
    (PI / 8.0, 11.0),
    (PI / 4.0, f32::INFINITY),
];
/// A level is kept for this many metres beyond its range, so that nobody is regrown to and fro.
const SLACK: f32 = 1.0;

type Grown = Result<(Model, Vec<BakedMaterial>), ModelError>;

#[derive(Component)]
pub struct Growth {
    catalog: Arc<Catalog>,
    look: Look,
    /// The level that is shown, or being grown.
    level: Option<usize>,
    task: Option<Task<Grown>>,
}

/// What poses the meshes that are shown.
#[derive(Component)]
pub struct Shown {
    /// One for each of [`Bone::ALL`]. Its transform is that bone's skinning matrix.
    pub joints: Vec<Entity>,
    /// The meshes that have morph targets, and what drives each of those.
    pub morphed: Vec<(Entity, Vec<Corrective>)>,
}

impl Growth {
    pub fn new(catalog: &Arc<Catalog>, look: Look) -> Self {
        Self {
            catalog: Arc::clone(catalog),
            look,
            level: None,
            task: None,
        }
    }

    pub fn is_settled(&self) -> bool {
        self.level.is_some() && self.task.is_none()
    }
}

pub fn regrow(
    camera: Single<&Transform, With<Camera>>,
    mut people: Query<(&mut Growth, &Transform)>,
) {
    let level_at = |metres: f32| LEVELS.partition_point(|&(_, range)| range < metres);
    for (mut growth, transform) in &mut people {
        let metres = transform.translation.distance(camera.translation);
        let fitting = level_at(metres - SLACK)..=level_at(metres);
        if growth.task.is_some() || growth.level.is_some_and(|level| fitting.contains(&level)) {
            continue;
        }
        // The coarsest comes first, so that everyone appears at once.
        let level = growth.level.map_or(LEVELS.len() - 1, |_| level_at(metres));
        let (catalog, look) = (Arc::clone(&growth.catalog), growth.look.clone());
        growth.level = Some(level);
        growth.task = Some(AsyncComputeTaskPool::get().spawn(async move {
            let model = Model::grow(&catalog, &look, LEVELS[level].0)?;
            let materials = model.bake_materials(level as u32);
            Ok((model, materials))
        }));
    }
}

/// Puts each model that has been grown in place of the one before.
pub fn show(
    mut commands: Commands,
    mut people: Query<(Entity, &mut Growth)>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut images: ResMut<Assets<Image>>,
    mut bind_poses: ResMut<Assets<SkinnedMeshInverseBindposes>>,
) -> Result {
    for (person, mut growth) in &mut people {
        let Some(grown) = growth.task.as_mut().and_then(check_ready) else {
            continue;
        };
        growth.task = None;
        let (model, baked) = grown?;
        commands.entity(person).despawn_children();
        let joints = Bone::ALL.map(|_| commands.spawn((Transform::IDENTITY, ChildOf(person))).id());
        let skin = SkinnedMesh {
            inverse_bindposes: bind_poses.add(vec![Mat4::IDENTITY; Bone::COUNT]),
            joints: joints.into(),
        };
        let mut morphed = Vec::new();
        for (surface, baked) in model.surfaces().zip(baked) {
            let own = model
                .correctives
                .iter()
                .filter(|corrective| surface.morphs.contains_key(&corrective.name));
            let correctives: Vec<Corrective> = own.cloned().collect();
            let mut mesh = commands.spawn((
                Mesh3d(meshes.add(assets::mesh(surface, &baked, &correctives))),
                MeshMaterial3d(materials.add(assets::material(baked, &mut images))),
                skin.clone(),
                // Its bounds are those of the rest pose.
                NoFrustumCulling,
                ChildOf(person),
            ));
            if !correctives.is_empty() {
                mesh.insert(MeshMorphWeights::Value {
                    weights: vec![0.0; correctives.len()],
                });
                morphed.push((mesh.id(), correctives));
            }
        }
        commands.entity(person).insert(Shown {
            joints: joints.into(),
            morphed,
        });
    }
    Ok(())
}
