//! The polar mesher against surface nets, on one body, at the same 99th-percentile error.
//!
//! Surface nets is given every advantage: our own field, sampled four points at a time, only in a narrow band, on the left
//! half alone, into reused buffers. It is tried with and without a Newton step for each vertex, and our own sag offsets,
//! and the last line compares with the quickest. Its blocks are left unwelded and its vertices get no anchors. Both sides
//! find skin weights.

use std::f32::consts::PI;
use std::hint::black_box;
use std::time::Instant;

use fast_surface_nets::ndshape::{RuntimeShape, Shape};
use fast_surface_nets::{SurfaceNetsBuffer, surface_nets};
use flaneur_people::body::{Anchor, Body, Field, Resolution, Weights};
use flaneur_people::catalog::{Bone, Catalog, Files};
use flaneur_people::character::Character;
use flaneur_people::mesher::{self, Quality, SkinnedMesh, SkinnedVertex};
use glam::{UVec3, Vec3A};

/// Samples along the side of the blocks that surface nets is run on.
const BLOCK: u32 = 8;
/// The most that the field is taken to overstate a distance by.
const STEEPEST: f32 = 1.2;
const ROUNDS: usize = 20;

#[derive(Clone, Copy)]
struct NetsSettings {
    /// Metres.
    cell: f32,
    newton: bool,
    weights: bool,
    offsets_for_sag: bool,
}

struct SurfaceNets<'a> {
    field: &'a Field,
    settings: NetsSettings,
    origin: Vec3A,
    shape: RuntimeShape<u32, 3>,
    samples: Vec<f32>,
    /// The corners of the blocks that the surface may pass through.
    blocks: Vec<UVec3>,
    buffer: SurfaceNetsBuffer,
}

impl<'a> SurfaceNets<'a> {
    fn new(field: &'a Field, (low, high): (Vec3A, Vec3A), settings: NetsSettings) -> Self {
        let origin = (low - 2.0 * settings.cell).with_x(-0.5 * settings.cell);
        let blocks = (((high - origin) / settings.cell + 2.0) / BLOCK as f32)
            .ceil()
            .as_uvec3();
        let shape = RuntimeShape::<u32, 3>::new((blocks * BLOCK).into());
        let samples = vec![0.0; shape.usize()];
        Self {
            field,
            settings,
            origin,
            shape,
            samples,
            blocks: Vec::new(),
            buffer: Default::default(),
        }
    }

    /// Samples the cubes at `corners`, or fills one with a single value if no edge that the surface crosses can end in it.
    fn sample(&mut self, corners: &[UVec3], side: u32) {
        let cell = self.settings.cell;
        let size = UVec3::from(self.shape.as_array());
        let middle =
            |corner: &UVec3| self.origin + (corner.as_vec3a() + (side - 1) as f32 / 2.0) * cell;
        let middles: Vec<Vec3A> = corners.iter().map(middle).map(on_the_left).collect();
        let reach = STEEPEST * cell * (1.0 + 3_f32.sqrt() * (side - 1) as f32 / 2.0);
        let mut halves = Vec::new();
        for (&corner, distance) in corners
            .iter()
            .zip(self.field.distance_within_at_each(&middles, 2.0 * reach))
        {
            if side == 1 || distance.abs() > reach {
                let end = (corner + side).min(size);
                for (y, z) in (corner.z..end.z).flat_map(|z| (corner.y..end.y).map(move |y| (y, z)))
                {
                    let first = self.shape.linearize([corner.x, y, z]) as usize;
                    self.samples[first..][..(end.x - corner.x) as usize].fill(distance);
                }
                continue;
            }
            self.blocks.extend((side == BLOCK).then_some(corner));
            let octant = |octant: u32| {
                corner + UVec3::new(octant & 1, octant >> 1 & 1, octant >> 2) * (side / 2)
            };
            halves.extend((0..8).map(octant).filter(|corner| corner.cmplt(size).all()));
        }
        // Batches of this size stay in the cache.
        halves
            .chunks(512)
            .for_each(|corners| self.sample(corners, side / 2));
    }

    /// The vertices of the block that is in the buffer.
    fn vertices(&self) -> impl Iterator<Item = SkinnedVertex> {
        let place = |&place: &[f32; 3]| self.origin + Vec3A::from(place) * self.settings.cell;
        let mut positions: Vec<Vec3A> = self.buffer.positions.iter().map(place).collect();
        let mut normals: Vec<Vec3A> = self
            .buffer
            .normals
            .iter()
            .map(|&normal| normal.into())
            .collect();
        if self.settings.newton {
            let left: Vec<Vec3A> = positions.iter().copied().map(on_the_left).collect();
            for (index, sample) in self
                .field
                .sample_surface_at_each(&left)
                .into_iter()
                .enumerate()
            {
                let step = sample.gradient
                    * (sample.distance / sample.gradient.length_squared().max(0.01));
                positions[index] -= step.clamp_length_max(self.settings.cell);
                normals[index] = sample.gradient;
            }
        }
        let weights = if self.settings.weights {
            self.field.weights_of_each(&positions, Field::SKIN_REACH)
        } else {
            vec![Weights([(Bone::Hips, 0.25); 4]); positions.len()]
        };
        let vertices = positions.into_iter().zip(normals).zip(weights);
        vertices.map(|((position, normal), weights)| SkinnedVertex {
            position,
            normal: normal.normalize_or_zero(),
            anchor: Anchor {
                bone: Bone::Hips,
                u: 0.0,
                v: 0.0,
            },
            weights,
        })
    }

    fn mesh(&mut self) -> SkinnedMesh {
        let size = UVec3::from(self.shape.as_array());
        self.blocks.clear();
        self.sample(&[UVec3::ZERO], size.max_element().next_power_of_two());
        let mut mesh = SkinnedMesh::default();
        for index in 0..self.blocks.len() {
            // With its border, a block owns the edges that start at its samples.
            let low = self.blocks[index].saturating_sub(UVec3::ONE);
            let high = (self.blocks[index] + BLOCK).min(size - 1);
            surface_nets(
                &self.samples,
                &self.shape,
                low.into(),
                high.into(),
                &mut self.buffer,
            );
            let buffer = &self.buffer;
            let first = mesh.vertices.len() as u32;
            mesh.vertices.extend(self.vertices());
            let triangles = buffer.indices.as_chunks().0.iter();
            mesh.triangles
                .extend(triangles.map(|[a, b, c]| [first + a, first + b, first + c]));
        }
        if self.settings.offsets_for_sag {
            let corner = |at: u32| {
                (
                    mesh.vertices[at as usize].position,
                    mesh.vertices[at as usize].normal,
                )
            };
            let sag_offsets =
                flaneur_people::internal::sag_offsets(&mesh.triangles, mesh.vertices.len(), corner);
            mesh.vertices
                .iter_mut()
                .zip(sag_offsets)
                .for_each(|(vertex, offset)| vertex.position += vertex.normal * offset);
        }
        mesh.with_mirror_image()
    }
}

fn on_the_left(point: Vec3A) -> Vec3A {
    point.with_x(point.x.abs())
}

/// In milliseconds.
fn time<T>(run: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    black_box(run());
    start.elapsed().as_secs_f64() * 1000.0
}

/// The coarsest cell, in steps of 3%, whose error is no more than `error`.
fn matching_cell(
    field: &Field,
    bounds: (Vec3A, Vec3A),
    error: f32,
    (newton, offsets_for_sag): (bool, bool),
) -> f32 {
    let mut cells = std::iter::successors(Some(0.5 * error.sqrt()), |cell| Some(cell * 0.97));
    let mesh = |cell| {
        SurfaceNets::new(
            field,
            bounds,
            NetsSettings {
                cell,
                newton,
                weights: false,
                offsets_for_sag,
            },
        )
        .mesh()
    };
    cells
        .find(|&cell| Quality::of(&mesh(cell), field).error <= error)
        .expect("the series has no end")
}

fn row(name: &str, milliseconds: f64, mesh: &SkinnedMesh, field: &Field) {
    let triangles = mesh.triangles.len();
    let error = 1000.0 * Quality::of(mesh, field).error;
    println!("  {name:<44}{milliseconds:>8.2} ms{triangles:>9} triangles   p99 {error:.2} mm");
}

/// Prints one θ, and gives how many times slower and larger the peer's best is.
fn compare(catalog: &Catalog, body: &Body, steps: f32) -> Result<(f64, f64), mesher::MeshError> {
    let theta = PI / steps;
    let flesh = || body.field(&catalog.shapes, Resolution::for_theta(theta));
    let field = &flesh();
    let ours = mesher::mesh(field, theta)?;
    let positions = ours.vertices.iter().map(|vertex| vertex.position);
    let bounds = positions.fold((Vec3A::MAX, Vec3A::MIN), |(low, high), at| {
        (low.min(at), high.max(at))
    });
    let mut peers = Vec::new();
    for (newton, offsets_for_sag) in [(false, false), (true, false), (true, true)] {
        let cell = matching_cell(
            field,
            bounds,
            Quality::of(&ours, field).error,
            (newton, offsets_for_sag),
        );
        peers.push((
            SurfaceNets::new(
                field,
                bounds,
                NetsSettings {
                    cell,
                    newton,
                    weights: true,
                    offsets_for_sag,
                },
            ),
            f64::INFINITY,
        ));
    }
    // The contenders take turns and each keeps its best time, so that a passing load on the machine favours none.
    let mut our_time = f64::INFINITY;
    let mut first_time = f64::INFINITY;
    for _ in 0..ROUNDS {
        first_time = first_time.min(time(|| mesher::mesh(&flesh(), theta)));
        our_time = (0..2)
            .map(|_| time(|| mesher::mesh(field, theta)))
            .fold(our_time, f64::min);
        for (nets, least) in &mut peers {
            *least = (0..2).map(|_| time(|| nets.mesh())).fold(*least, f64::min);
        }
    }
    println!("π/{steps}");
    row("polar", our_time, &ours, field);
    row(
        "polar, with a new body's heightmaps",
        first_time,
        &ours,
        field,
    );
    let mut best = (f64::INFINITY, 0.0);
    for ((mut nets, milliseconds), way) in
        peers
            .into_iter()
            .zip(["", ", Newton", ", Newton, straddled"])
    {
        let mesh = nets.mesh();
        let cell = nets.settings.cell;
        row(
            &format!("surface nets, {:.1} mm{way}", 1000.0 * cell),
            milliseconds,
            &mesh,
            field,
        );
        if milliseconds / our_time < best.0 {
            best = (
                milliseconds / our_time,
                mesh.triangles.len() as f64 / ours.triangles.len() as f64,
            );
        }
    }
    Ok(best)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let catalog = Catalog::load(Files::built_in()?)?;
    let body = Body::new(
        &catalog.shapes,
        &Character::preset(&catalog, "male_white", None)?.weights(&catalog),
    );
    compare(&catalog, &body, 8.0)?;
    let (speedup, triangles) = compare(&catalog, &body, 16.0)?;
    println!("speedup {speedup:.1} triangles {triangles:.1}");
    Ok(())
}
