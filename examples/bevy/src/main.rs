//! A crowd that is grown from seeds inside Bevy, with no file between, and regrown as people come near.
//!
//!     cargo run --release --manifest-path examples/bevy/Cargo.toml -- [SEED [PICTURE.png]]
//!
//! Given a picture's name, it saves one once everyone has been regrown for where they are, and quits.

mod assets;
mod growth;
mod walking;

use std::sync::Arc;

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured, save_to_disk};
use flaneur_people::catalog::Catalog;
use flaneur_people::character::Character;

use crate::growth::Growth;
use crate::walking::Walker;

const PEOPLE: u32 = 40;

#[derive(Resource)]
struct Crowd {
    catalog: Arc<Catalog>,
    seed: u32,
    picture: Option<String>,
}

fn main() -> Result<AppExit> {
    let mut arguments = std::env::args().skip(1);
    let crowd = Crowd {
        catalog: Arc::new(Catalog::built_in()?),
        seed: arguments.next().map_or(Ok(7), |seed| seed.parse())?,
        picture: arguments.next(),
    };
    Ok(App::new()
        .add_plugins(DefaultPlugins)
        .insert_resource(crowd)
        .insert_resource(ClearColor(Color::srgb(0.67, 0.76, 0.86)))
        .insert_resource(GlobalAmbientLight {
            brightness: 500.0,
            ..default()
        })
        .add_systems(Startup, (set_the_scene, spawn_people))
        .add_systems(
            Update,
            (growth::regrow, growth::show, walking::walk, photograph).chain(),
        )
        .run())
}

fn set_the_scene(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    commands.spawn((
        Camera3d::default(),
        Tonemapping::None,
        Transform::from_xyz(0.0, 1.6, 11.0).looking_at(Vec3::new(0.0, 0.2, 0.0), Vec3::Y),
    ));
    commands.spawn((
        DirectionalLight {
            illuminance: 2200.0,
            shadow_maps_enabled: true,
            ..default()
        },
        Transform::from_xyz(-2.0, 3.0, 3.0).looking_at(Vec3::ZERO, Vec3::Y),
    ));
    commands.spawn((
        Mesh3d(meshes.add(Plane3d::default().mesh().size(80.0, 80.0))),
        MeshMaterial3d(materials.add(Color::srgb(0.62, 0.6, 0.56))),
    ));
}

fn spawn_people(mut commands: Commands, crowd: Res<Crowd>) {
    for index in 0..PEOPLE {
        let look = Character::npc(&crowd.catalog, crowd.seed, index).look(&crowd.catalog);
        // Each walks round a circle, a golden angle on from the last.
        let walker = Walker::new(
            &crowd.catalog,
            &look,
            4.0 + (index % 5) as f32 * 0.9,
            2.4 * index as f32,
        );
        commands.spawn((
            walker.placement(),
            Visibility::default(),
            walker,
            Growth::new(&crowd.catalog, look),
        ));
    }
}

fn photograph(
    mut commands: Commands,
    mut crowd: ResMut<Crowd>,
    people: Query<&Growth>,
    mut settled_frames: Local<u32>,
) {
    // Shaders are compiled in the frames after a mesh first needs them.
    const FRAMES: u32 = 30;
    *settled_frames += u32::from(people.iter().all(Growth::is_settled));
    if let Some(picture) = crowd.picture.take_if(|_| *settled_frames >= FRAMES) {
        commands
            .spawn(Screenshot::primary_window())
            .observe(save_to_disk(picture))
            .observe(
                |_: On<ScreenshotCaptured>, mut exit: MessageWriter<AppExit>| {
                    exit.write(AppExit::Success);
                },
            );
    }
}
