//! What the level of detail saves and what it costs, against everyone at π/16 on the same frames.
//!
//! Each person in view is drawn alone as a silhouette, both ways. The area in which the two differ, over the
//! length of the outline, is how far the outline has moved on average.

mod walk;

use std::collections::HashMap;
use std::error::Error;
use std::f32::consts::PI;
use std::sync::Arc;

use flaneur::lod::{self, Gpu, Lod};
use flaneur::model::{Model, Vertex};
use flaneur::scene::{Placed, Quality};
use flaneur::screens::Grown;
use flaneur_people::internal::{Miniature, MiniatureVertex};
use glam::{Mat4, Vec2, Vec3, Vec3A};

use walk::{FRAMES, route};

/// Samples along the side of a pixel, and of the screen.
const SAMPLES: f32 = 3.0;
const SCREEN: Vec2 = Vec2::new(1920.0 * SAMPLES, 1080.0 * SAMPLES);

type Triangles = Vec<[Vec2; 3]>;

#[derive(Default)]
struct Models {
    by_handle: HashMap<u32, Grown>,
    uploads: u32,
}

impl Gpu<Grown> for Models {
    type Handle = u32;

    fn upload(&mut self, model: Grown) -> u32 {
        self.uploads += 1;
        self.by_handle.insert(self.uploads, model);
        self.uploads
    }

    fn free(&mut self, handle: u32) {
        self.by_handle.remove(&handle);
    }
}

/// A posed model's triangles in the world.
fn of_model(model: &Model, person: &Placed) -> Vec<[Vec3; 3]> {
    let bones = person.bones(&model.skeleton);
    let place = |vertex: &Vertex| {
        let moved = |slot: usize| {
            bones[usize::from(vertex.joints[slot])].transform_point3(vertex.position)
                * f32::from(vertex.weights[slot])
        };
        (0..4).map(moved).sum::<Vec3>() / 255.0
    };
    let triangles = model.surfaces().flat_map(|surface| {
        let places: Vec<Vec3> = surface.mesh.vertices.iter().map(place).collect();
        let corners = surface.mesh.triangles.iter();
        corners.map(move |corners| corners.map(|corner| places[corner as usize]))
    });
    triangles.collect()
}

/// The same for a miniature.
fn of_miniature(miniature: &Miniature, person: &Placed) -> Vec<[Vec3; 3]> {
    let motions = miniature.rig.motions(&person.pose);
    let place = |vertex: &MiniatureVertex| {
        let rest = Vec3A::from(vertex.position.map(f32::from)) * MiniatureVertex::STEP;
        let moved = |slot: usize| {
            let (turn, shift) =
                motions[miniature.rig.bones()[usize::from(vertex.joints[slot])] as usize];
            (turn * rest + shift) * f32::from(vertex.weights[slot])
        };
        person
            .transform
            .transform_point3(((0..3).map(moved).sum::<Vec3A>() / 255.0).into())
    };
    let corners = miniature.triangles.iter();
    corners
        .map(|corners| corners.map(|corner| place(&miniature.vertices[corner as usize])))
        .collect()
}

/// On the screen, in samples.
fn project(triangles: Vec<[Vec3; 3]>, camera: Mat4) -> Triangles {
    let on_screen = |point: Vec3| (camera.project_point3(point).truncate() + 1.0) * SCREEN / 2.0;
    triangles
        .into_iter()
        .map(|corners| corners.map(on_screen))
        .collect()
}

/// The samples in which two silhouettes differ, and the length in samples of the second's outline.
fn compare(both: [Triangles; 2]) -> (f32, f32) {
    let corners = both.iter().flatten().flatten();
    let (low, high) = corners.fold((SCREEN, Vec2::ZERO), |(low, high), &at| {
        (low.min(at), high.max(at))
    });
    let low = low.max(Vec2::ZERO).floor() - 1.0;
    let size = (high.min(SCREEN) - low + 2.0)
        .as_uvec2()
        .max(glam::UVec2::ONE);
    let [drawn, ideal] = both.map(|triangles| {
        let mut covered = vec![false; size.element_product() as usize];
        for [a, b, c] in triangles
            .into_iter()
            .map(|corners| corners.map(|corner| corner - low))
        {
            let first = a.min(b).min(c).as_uvec2();
            let last = a.max(b).max(c).as_uvec2().min(size - 1);
            for (x, y) in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| (x, y))) {
                let at = Vec2::new(x as f32, y as f32);
                let sides = Vec3::new(
                    (b - a).perp_dot(at - a),
                    (c - b).perp_dot(at - b),
                    (a - c).perp_dot(at - c),
                );
                covered[(y * size.x + x) as usize] |=
                    sides.min_element() > 0.0 || sides.max_element() < 0.0;
            }
        }
        covered
    });
    let changes = |first: &[bool], second: &[bool]| {
        first.iter().zip(second).filter(|(a, b)| a != b).count() as f32
    };
    // Averaged over all directions, a pixel outline is 4/π times as long as the curve that it follows.
    let steps = changes(&ideal, &ideal[1..]) + changes(&ideal, &ideal[size.x as usize..]);
    (changes(&drawn, &ideal), steps * PI / 4.0)
}

fn measure(npcs: usize) -> Result<(), Box<dyn Error>> {
    let mut session = walk::start(npcs)?;
    let mut lod = Lod::new(lod::worker_count(), |grown| grown);
    let mut models = Models::default();
    let mut triangles = [0; 2];
    let mut area = 0.0;
    let mut length = 0.0;
    let mut worst = 0.0_f32;
    for frame in 0..FRAMES {
        session.step(&route(frame));
        let scene = session.scene(1.0);
        let subjects = session.subjects();
        if frame % 60 == 0 {
            let view = scene.camera.view(SCREEN / SAMPLES, Quality::Medium);
            lod.settle(&view, &subjects, &mut models);
        }
        let camera = scene.camera.view_projection(SCREEN.x / SCREEN.y);
        let is_in_view = |person: &&Placed| {
            let middle = camera * (Vec3::from(person.transform.translation) + Vec3::Y).extend(1.0);
            middle.w > 1.0 && middle.x.abs() < middle.w && !person.is_prop
        };
        for person in scene
            .people
            .iter()
            .filter(|_| frame % 360 == 0)
            .filter(is_in_view)
        {
            let id = person.id.0 as usize;
            let recipe = Arc::clone(
                &subjects
                    .iter()
                    .find(|subject| subject.id == id)
                    .ok_or("nobody")?
                    .recipe,
            );
            let drawn = match &models.by_handle[&lod.handle(id).ok_or("no mesh")?] {
                Grown::Whole(model) => of_model(model, person),
                Grown::Miniature(miniature) => of_miniature(miniature, person),
            };
            let both = [drawn, of_model(&recipe.model(PI / 16.0)?, person)];
            triangles = [0, 1].map(|way| triangles[way] + both[way].len());
            let (differing, outline) = compare(both.map(|triangles| project(triangles, camera)));
            area += differing;
            length += outline;
            worst = worst.max(differing / outline.max(1.0));
        }
    }
    let fewer = triangles[1] as f32 / triangles[0] as f32;
    let mean = area / length / SAMPLES;
    let worst = worst / SAMPLES;
    println!("{npcs:>6}{fewer:>17.1}{mean:>17.2}{worst:>18.2}");
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("people  fewer triangles  mean outline px  worst person's px");
    [200, 1000].into_iter().try_for_each(measure)
}
