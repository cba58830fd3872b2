//! The polar mesher against surface nets, on one body, at the same 99th-percentile error.
//!
//! Surface nets is given every advantage: our own field, sampled only in a narrow band, on the left half alone,
//! into reused buffers, with or without a Newton step for each vertex, whichever is quicker. Its blocks are left
//! unwelded and its vertices get no anchors. Both sides find skin weights.
//!
//! A last row also applies our own sag offsets to it. That is no longer plain surface nets, so it is printed but
//! left out of the headline figures.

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

    /// Samples a cube, or fills it with one value if no edge that the surface crosses can end in it.
    fn sample(&mut self, corner: UVec3, side: u32) {
        let cell = self.settings.cell;
        let size = UVec3::from(self.shape.as_array());
        if corner.cmpge(size).any() {
            return;
        }
        let middle = self.origin + (corner.as_vec3a() + (side - 1) as f32 / 2.0) * cell;
        let reach = STEEPEST * cell * (1.0 + 3_f32.sqrt() * (side - 1) as f32 / 2.0);
        let distance = self
            .field
            .distance_within(middle.with_x(middle.x.abs()), 2.0 * reach);
        if side == 1 || distance.abs() > reach {
            let end = (corner + side).min(size);
            for (y, z) in (corner.z..end.z).flat_map(|z| (corner.y..end.y).map(move |y| (y, z))) {
                let first = self.shape.linearize([corner.x, y, z]) as usize;
                self.samples[first..][..(end.x - corner.x) as usize].fill(distance);
            }
            return;
        }
        self.blocks.extend((side == BLOCK).then_some(corner));
        for octant in 0..8 {
            self.sample(
                corner + UVec3::new(octant & 1, octant >> 1 & 1, octant >> 2) * (side / 2),
                side / 2,
            );
        }
    }

    fn vertex(&self, place: [f32; 3], normal: [f32; 3]) -> SkinnedVertex {
        let mut position = self.origin + Vec3A::from(place) * self.settings.cell;
        let mut normal = normal.into();
        if self.settings.newton {
            let sample = self.field.sample_surface(position.with_x(position.x.abs()));
            let step =
                sample.gradient * (sample.distance / sample.gradient.length_squared().max(0.01));
            position -= step.clamp_length_max(self.settings.cell);
            normal = sample.gradient;
        }
        let weights = if self.settings.weights {
            self.field.skin_weights(position)
        } else {
            Weights([(Bone::Hips, 0.25); 4])
        };
        let anchor = Anchor {
            bone: Bone::Hips,
            u: 0.0,
            v: 0.0,
        };
        SkinnedVertex {
            position,
            normal: Vec3A::normalize_or_zero(normal),
            anchor,
            weights,
        }
    }

    fn mesh(&mut self) -> SkinnedMesh {
        let size = UVec3::from(self.shape.as_array());
        self.blocks.clear();
        self.sample(UVec3::ZERO, size.max_element().next_power_of_two());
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
            let vertices = buffer.positions.iter().zip(&buffer.normals);
            mesh.vertices
                .extend(vertices.map(|(&place, &normal)| self.vertex(place, normal)));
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
        let NetsSettings {
            cell,
            offsets_for_sag,
            ..
        } = nets.settings;
        row(
            &format!("surface nets, {:.1} mm{way}", 1000.0 * cell),
            milliseconds,
            &mesh,
            field,
        );
        if !offsets_for_sag && milliseconds / our_time < best.0 {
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
