//! The street on the GPU, in chunks of one finish that can be culled and drawn nearest first.

use std::collections::BTreeMap;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use flaneur_people::maths::TriangleTree;
use glam::{Affine3A, BVec3, Mat4, Vec2, Vec3, Vec3Swizzles, Vec4, vec3};

use super::exposure::Incident;
use super::frame::Sunlight;
use super::shadows::{looking_along, orthographic};
use crate::content::{Daylight, Light};
use crate::gl::{Buffer, Gpu, Mipmaps, Texture, Usage};
use crate::scenery::{Finish, Lamp, Scenery, SceneryVertex, leaf_map};

/// Metres of street in a chunk.
const CHUNK_LENGTH: f32 = 12.0;
/// From this many metres away, a block of so many chunks is drawn as one.
const BLOCK_DISTANCE: f32 = 36.0;
const CHUNKS_A_BLOCK: i32 = 6;
/// Metres. A block leaves out narrower faces, which at that distance are a seventh of a pixel at 1080 lines.
const THINNEST_IN_A_BLOCK: f32 = 0.0045;
/// The scenery's shadows are mapped this many metres up and down a long street, from the camera.
const SHADOW_REACH: f32 = 84.0;
/// A face that is under this many metres broad shades too little of anyone to change the exposure.
const SHADY_BREADTH: f32 = 0.25;

/// A vertex as `shaders/scenery.vert` reads it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct PackedVertex {
    position: Vec3,
    normal: [i8; 4],
    /// The square root of the colour, and the openness.
    surface: [u8; 4],
    uv: [u8; 4],
}

impl From<&SceneryVertex> for PackedVertex {
    fn from(vertex: &SceneryVertex) -> Self {
        let bytes = |shares: Vec4| (255.0 * shares + 0.5).to_array().map(|level| level as u8);
        let root = Vec3::from(vertex.colour.to_array().map(f32::sqrt));
        Self {
            position: vertex.position,
            normal: (127.5 * vertex.normal.extend(0.0))
                .to_array()
                .map(|level| level as i8),
            surface: bytes(root.extend(vertex.openness)),
            uv: bytes((vertex.uv, Vec2::ZERO).into()),
        }
    }
}

pub(super) struct Chunk {
    pub finish: Finish,
    /// The number of its block along the street.
    block: i32,
    first: usize,
    /// For each triangle, the breadth in metres of the face that it is part of, in descending
    /// order.
    breadths: Vec<f32>,
    pub low: Vec3,
    pub high: Vec3,
}

impl Chunk {
    /// Metres from a point to its bounding box.
    pub fn distance(&self, point: Vec3) -> f32 {
        point.distance(point.clamp(self.low, self.high))
    }

    /// Its triangles, but for those of faces that are under `least` metres broad.
    pub fn broader_than(&self, least: f32) -> Range<usize> {
        self.first..self.first + self.breadths.partition_point(|&breadth| breadth >= least)
    }
}

pub(super) struct GpuScenery {
    pub vertices: Buffer,
    pub indices: Buffer,
    /// Solid ones first, then foliage, sprigs and panes; each in order along the street.
    pub chunks: Vec<Chunk>,
    /// The same triangles again, in longer chunks.
    blocks: Vec<Chunk>,
    pub lamps: Vec<Lamp>,
    pub mirrors: Vec<Affine3A>,
    /// The broad faces, for asking whether a place is in the shade.
    shades: TriangleTree,
    pub leaf_map: Texture,
    pub ground_map: Texture,
    /// The ground map's corner, and the reciprocal of its size.
    ground_box: Vec4,
    bounds: (Vec3, Vec3),
    daylight: Daylight,
}

fn bounds(points: impl Iterator<Item = Vec3>) -> (Vec3, Vec3) {
    points.fold((Vec3::MAX, Vec3::MIN), |(low, high), point| {
        (low.min(point), high.max(point))
    })
}

/// Triangles with their breadths: by their rank in the buffer, their place along the street, and their finish.
type Groups = BTreeMap<(Option<usize>, i32, Finish), Vec<(f32, [u32; 3])>>;

/// A chunk for each group, whose triangles are appended to `triangles`.
fn lay_out(scenery: &Scenery, groups: Groups, triangles: &mut Vec<[u32; 3]>) -> Vec<Chunk> {
    let mut chunks = Vec::new();
    for ((_, along, finish), mut group) in groups {
        group.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (breadths, group): (Vec<f32>, Vec<[u32; 3]>) = group.into_iter().unzip();
        let corners = group.as_flattened().iter();
        let (low, high) = bounds(corners.map(|&index| scenery.vertices[index as usize].position));
        chunks.push(Chunk {
            finish,
            block: along.div_euclid(CHUNKS_A_BLOCK),
            first: triangles.len(),
            breadths,
            low,
            high,
        });
        triangles.extend(group);
    }
    chunks
}

impl GpuScenery {
    pub(super) fn new(gpu: &Gpu, scenery: &Scenery) -> Self {
        let mut groups = Groups::new();
        let mut blocks = Groups::new();
        let mut shades = Vec::new();
        for (&corners, breadth) in scenery.triangles.iter().zip(scenery.breadths()) {
            let vertex = &scenery.vertices[corners[0] as usize];
            let finish = Finish::ALL[vertex.finish as usize];
            if breadth >= SHADY_BREADTH
                && !matches!(finish, Finish::Sprig | Finish::Glow | Finish::Room)
            {
                shades
                    .push(corners.map(|corner| scenery.vertices[corner as usize].position.into()));
            }
            let rank = [Finish::Foliage, Finish::Sprig, Finish::Pane]
                .iter()
                .position(|&other| other == finish);
            let along = (vertex.position.z / CHUNK_LENGTH).floor() as i32;
            groups
                .entry((rank, along, finish))
                .or_default()
                .push((breadth, corners));
            if breadth >= THINNEST_IN_A_BLOCK {
                let first = along - along.rem_euclid(CHUNKS_A_BLOCK);
                blocks
                    .entry((rank, first, finish))
                    .or_default()
                    .push((breadth, corners));
            }
        }
        let mut triangles = Vec::new();
        let [chunks, blocks] =
            [groups, blocks].map(|groups| lay_out(scenery, groups, &mut triangles));

        let map = &scenery.ground_map;
        let leaf_map = Texture::from_picture(gpu, &leaf_map());
        leaf_map.make_mipmaps(Mipmaps::Nearest);
        Self {
            vertices: Buffer::of_vertices(
                gpu,
                Usage::Fixed,
                &Vec::from_iter(scenery.vertices.iter().map(PackedVertex::from)),
            ),
            indices: Buffer::of_indices(gpu, Usage::Fixed, triangles.as_flattened()),
            bounds: bounds(chunks.iter().flat_map(|chunk| [chunk.low, chunk.high])),
            chunks,
            blocks,
            lamps: scenery.lamps.clone(),
            mirrors: scenery.mirrors.clone(),
            shades: TriangleTree::new(shades),
            leaf_map,
            ground_map: Texture::from_picture(gpu, &map.picture),
            ground_box: (map.corner, map.size.recip()).into(),
            daylight: scenery.daylight.clone(),
        }
    }

    /// The whole street once over: chunks near an eye, and blocks beyond.
    pub(super) fn chunks_from(&self, eye: Vec3) -> impl Iterator<Item = &Chunk> {
        let block = |z: f32| (z / (CHUNK_LENGTH * CHUNKS_A_BLOCK as f32)).floor() as i32;
        let near = block(eye.z - BLOCK_DISTANCE)..=block(eye.z + BLOCK_DISTANCE);
        let is_near = move |chunk: &&Chunk| (*near.start()..=*near.end()).contains(&chunk.block);
        let chunks = self.chunks.iter().filter(is_near.clone());
        chunks.chain(self.blocks.iter().filter(move |block| !is_near(block)))
    }

    /// The light on someone whose face is at `place`, as seen from `eye`. `sun` points at the sun.
    pub(super) fn incident(&self, place: Vec3, eye: Vec3, sun: Vec3) -> Incident {
        const SAMPLES: [Vec3; 5] = [
            Vec3::ZERO,
            vec3(0.2, -0.2, 0.0),
            vec3(-0.2, 0.1, 0.0),
            vec3(0.0, 0.1, 0.2),
            vec3(0.0, -0.4, -0.2),
        ];
        let is_sunlit = |offset: &&Vec3| {
            self.shades
                .cast((place + **offset).into(), sun.into(), SHADOW_REACH)
                .is_none()
        };
        Incident {
            sunlit: SAMPLES.iter().filter(is_sunlit).count() as f32 / SAMPLES.len() as f32,
            sun_in_front: sun.dot((eye - place).normalize_or_zero()),
            lamplight: self
                .lamps
                .iter()
                .map(|lamp| lamp.light_on(place.xz()))
                .sum(),
        }
    }

    /// The light at an hour, for a camera `along` the street and a shadow map of `texels` a side.
    pub(super) fn sunlight(&self, hour: f32, along: f32, texels: u32) -> Sunlight {
        let light = self.daylight.at(hour);
        let (low, high) = self.bounds;
        // The mapped region moves in jumps of two chunks, so that it is seldom redrawn.
        let middle = (along / (2.0 * CHUNK_LENGTH)).round() * 2.0 * CHUNK_LENGTH;
        let low = low.with_z(low.z.max(middle - SHADOW_REACH));
        let high = high.with_z(high.z.min(middle + SHADOW_REACH));
        let view = looking_along(light.direction());
        let corner = |bits: u8| {
            Vec3::select(
                BVec3::new(bits & 1 > 0, bits & 2 > 0, bits & 4 > 0),
                high,
                low,
            )
        };
        let (low, high) = bounds((0..8).map(|bits| view.transform_point3(corner(bits))));
        let texel = (high - low + 2.0).truncate().max_element() / texels as f32;
        Sunlight {
            light,
            view_projection: orthographic(low - 1.0, high + 1.0) * view,
            texel,
            ground_box: self.ground_box,
        }
    }
}

impl Default for Sunlight {
    /// With no scenery, every place maps to the near plane of the shadow map, and so is lit.
    fn default() -> Self {
        let view_projection = Mat4::from_translation(-Vec3::Z) * Mat4::from_scale(Vec3::ZERO);
        let light = Light {
            elevation: 30.0,
            key: Vec3::ONE,
            sky: vec3(0.3, 0.35, 0.5),
            ..Light::default()
        };
        Self {
            light,
            view_projection,
            texel: 0.0,
            ground_box: Vec4::ZERO,
        }
    }
}
