//! The dressed neck, shoulders and chest, as three maps of depth that hair and hoods lie on.

use std::cell::OnceCell;

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use crate::body::Weights;
use crate::catalog::Bone;
use crate::maths::{mix, smoothstep};
use crate::model::{Mesh, Vertex};

/// The mapped box, in millimetres of head space: the spacing of its samples, its least corner, and the samples
/// along a side.
const CELL: f32 = 12.0;
const LOW: Vec3 = Vec3::new(-216.0, -492.0, -216.0);
const SIDE: usize = 37;
/// Points above this height belong to the head, and are left out.
const TOP: f32 = -72.0;

/// The greatest depth near each node of a grid.
#[derive(Clone)]
struct DepthMap(Vec<f32>);

impl DepthMap {
    fn corner(place: Vec2) -> Option<(usize, Vec2)> {
        let place = place / CELL;
        let is_inside = place.min_element() >= 0.0 && place.max_element() < (SIDE - 1) as f32;
        is_inside.then(|| {
            (
                place.y as usize * SIDE + place.x as usize,
                place - place.floor(),
            )
        })
    }

    fn raise(&mut self, place: Vec2, depth: f32) {
        if let Some((at, _)) = Self::corner(place + 0.5 * CELL) {
            self.0[at] = self.0[at].max(depth);
        }
    }

    fn at(&self, place: Vec2) -> Option<f32> {
        let (at, share) = Self::corner(place)?;
        let corners = [at, at + 1, at + SIDE, at + SIDE + 1].map(|at| self.0[at]);
        // Beside an outline, empty nodes take the depth of the others.
        let most = corners.into_iter().fold(f32::MIN, f32::max);
        let [a, b, c, d] = corners.map(|depth| if depth == f32::MIN { most } else { depth });
        (most > f32::MIN).then(|| mix(mix(a, b, share.x), mix(c, d, share.x), share.y))
    }
}

/// Depth maps of the upper body from the front, the back and above. Millimetres, in head space.
pub(in crate::model) struct Bust<'a> {
    meshes: Vec<&'a Mesh>,
    frame: Affine3A,
    /// Made when something first comes low enough to need them, as short hair never does.
    maps: OnceCell<Maps>,
}

struct Maps {
    front: DepthMap,
    back: DepthMap,
    top: DepthMap,
}

impl Maps {
    fn new(meshes: &[&Mesh], frame: Affine3A) -> Self {
        let empty = DepthMap(vec![f32::MIN; SIDE * SIDE]);
        let to_head = frame.inverse();
        let mut bust = Self {
            front: empty.clone(),
            back: empty.clone(),
            top: empty,
        };
        let lowest = frame.transform_point3(LOW).y;
        for (mesh, corners) in meshes
            .iter()
            .flat_map(|mesh| mesh.triangles.iter().map(move |corners| (mesh, corners)))
        {
            let corners = corners.map(|corner| &mesh.vertices[corner as usize]);
            let is_head = corners
                .iter()
                .all(|vertex| [Bone::Head as u8, Bone::Jaw as u8].contains(&vertex.joints[0]));
            if is_head || corners.iter().all(|vertex| vertex.position.y < lowest) {
                continue;
            }
            let [a, b, c] = corners.map(|vertex| to_head.transform_point3(vertex.position));
            if a.x.abs().min(b.x.abs()).min(c.x.abs()) > -LOW.x {
                continue;
            }
            let longest = a.distance(b).max(b.distance(c)).max(c.distance(a));
            let steps = ((longest / CELL) as usize + 1).min(40);
            let along = (b - a) / steps as f32;
            let across = (c - a) / steps as f32;
            for (row, column) in
                (0..=steps).flat_map(|row| (0..=steps - row).map(move |column| (row, column)))
            {
                bust.add(a + along * row as f32 + across * column as f32);
            }
        }
        bust
    }

    fn add(&mut self, point: Vec3) {
        if point.y < TOP {
            self.front.raise((point - LOW).xy(), point.z);
            self.back.raise((point - LOW).xy(), -point.z);
            self.top.raise((point - LOW).xz(), point.y);
        }
    }
}

impl<'a> Bust<'a> {
    /// `frame` carries head space to the meshes' own.
    pub fn new(meshes: impl Iterator<Item = &'a Mesh>, frame: Affine3A) -> Self {
        Self {
            meshes: meshes.collect(),
            frame,
            maps: OnceCell::new(),
        }
    }

    fn maps(&self) -> &Maps {
        self.maps
            .get_or_init(|| Maps::new(&self.meshes, self.frame))
    }

    /// How far a point must move along z to be `gap` in front of the body (`side` 1) or behind it (−1).
    /// Negative if it is already clear.
    pub fn depth(&self, point: Vec3, side: f32, gap: f32) -> f32 {
        if point.y > TOP + 2.0 * CELL {
            return f32::MIN;
        }
        let maps = self.maps();
        let map = if side > 0.0 { &maps.front } else { &maps.back };
        map.at((point - LOW).xy())
            .map_or(f32::MIN, |depth| depth + gap - side * point.z)
    }

    /// How far a point must rise to be `gap` above whatever lies under it. Negative if it is already clear.
    pub fn rise(&self, point: Vec3, gap: f32) -> f32 {
        // Above the top, only the sign matters.
        let height = if point.y > TOP + gap {
            Some(TOP)
        } else {
            self.maps().top.at((point - LOW).xz())
        };
        height.unwrap_or(LOW.y * 2.0) + gap - point.y
    }

    /// Makes what lies on the neck and shoulders move as they do, by giving each low vertex of `mesh` the weights of the skin
    /// and clothes nearest to it.
    pub fn bind(&self, mesh: &mut Mesh) {
        /// Heights over which a vertex passes from the head's bone to those weights.
        const FROM_HEAD: (f32, f32) = (-55.0, -95.0);
        /// Metres beyond the nearest vertex within which others count.
        const BLUR: f32 = 0.012;
        let to_head = self.frame.inverse();
        let is_near = |vertex: &&Vertex| {
            let point = to_head.transform_point3(vertex.position);
            (-300.0..-30.0).contains(&point.y) && point.x.abs() < -LOW.x
        };
        let beneath: Vec<&Vertex> = self
            .meshes
            .iter()
            .flat_map(|mesh| &mesh.vertices)
            .filter(is_near)
            .collect();
        let mut distances = Vec::new();
        for vertex in &mut mesh.vertices {
            let low = smoothstep(
                FROM_HEAD.0,
                FROM_HEAD.1,
                to_head.transform_point3(vertex.position).y,
            );
            if low == 0.0 || beneath.is_empty() {
                continue;
            }
            distances.clear();
            distances.extend(
                beneath
                    .iter()
                    .map(|other| other.position.distance_squared(vertex.position)),
            );
            let nearest = distances.iter().copied().fold(f32::MAX, f32::min).sqrt();
            let reach = 1.4 * nearest + BLUR;
            let mut all = [0.0; Bone::COUNT];
            for (other, distance) in beneath
                .iter()
                .zip(&distances)
                .filter(|pair| *pair.1 < reach * reach)
            {
                let pull = smoothstep(reach, nearest, distance.sqrt());
                for (joint, weight) in other.joints.into_iter().zip(other.weights) {
                    all[usize::from(joint)] += pull * f32::from(weight);
                }
            }
            all[Bone::Head as usize] += std::mem::take(&mut all[Bone::Jaw as usize]);
            let sum: f32 = all.iter().sum();
            all.iter_mut().for_each(|weight| *weight *= low / sum);
            all[Bone::Head as usize] += 1.0 - low;
            (vertex.joints, vertex.weights) = Weights::heaviest(&all).to_bytes();
        }
    }

    /// A point, moved up and outward until it is `gap` above whatever lies under it.
    pub fn clear(&self, mut point: Vec3, gap: f32) -> Vec3 {
        let away = (point.with_y(0.0).normalize_or_zero() + Vec3::Y).normalize();
        for _ in 0..40 {
            let depth = self.rise(point, gap);
            if depth < 0.1 {
                break;
            }
            point += away * (0.4 * depth).min(4.0);
        }
        point
    }
}
