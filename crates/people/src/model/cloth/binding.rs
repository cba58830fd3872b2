//! Ties drawn vertices to a lattice by their (u, v). They follow its quadratic B-spline, which hides the nodes' corners.

use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3, Vec3A, Vec4};

use super::colliders::Colliders;
use super::drape::skinning;
use super::pattern::Pattern;
use super::tube::Tube;
use crate::maths::{MIRROR, floor, smoothstep};
use crate::model::Vertex;
#[cfg(feature = "transfer")]
use crate::transfer::{As, Shared};

/// The farthest that a vertex moves along any axis, in metres.
const FARTHEST: f32 = 0.39;
/// How much a hollow darkens cloth, for its depth as a share of its width; and the most that it does.
const HOLLOW_SHADE: (f32, f32) = (3.4, 0.6);

/// A lattice's shape at one moment.
pub(crate) struct Lie {
    points: Vec<Vec3A>,
    /// Each node's unit normal, and how hollow the cloth is there.
    normals: Vec<Vec4>,
}

impl Lie {
    pub fn new(tube: &Tube, points: Vec<Vec3A>) -> Self {
        let grid = tube.grid;
        let spans = |at: &dyn Fn(usize) -> Vec3A, [above, below, before, after]: [usize; 4]| {
            (at(after) - at(before), at(below) - at(above))
        };
        let (round, down) = spans(&|node| tube.nodes[node].position, grid.neighbours((0, 1)));
        let outward = round
            .cross(down)
            .dot(tube.nodes[grid.columns].outward)
            .signum();
        let normal = |(node, place): (usize, (isize, isize))| {
            let neighbours = grid.neighbours(place);
            let (round, down) = spans(&|node| points[node], neighbours);
            let normal = outward * round.cross(down).normalize_or_zero();
            let depth =
                (0.5 * (points[neighbours[2]] + points[neighbours[3]]) - points[node]).dot(normal);
            normal.extend(depth / (round.length() + 0.01))
        };
        let normals = grid.places().enumerate().map(normal).collect();
        Self { points, normals }
    }
}

/// Three columns and three rows, and their weights.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
struct Stencil {
    columns: [u16; 3],
    /// The first node of each.
    rows: [u16; 3],
    weights: [[f32; 3]; 2],
}

impl Stencil {
    fn new(tube: &Tube, place: Vec2) -> Self {
        let grid = tube.grid;
        let place = place.with_y(place.y.clamp(0.0, (grid.rows - 1) as f32));
        let nearest = Vec2::new(floor(place.x + 0.5), floor(place.y + 0.5));
        let (column, row) = (nearest.x as isize, nearest.y as isize);
        let weights = |off: f32| {
            [
                0.5 * (0.5 - off) * (0.5 - off),
                0.75 - off * off,
                0.5 * (0.5 + off) * (0.5 + off),
            ]
        };
        Self {
            columns: [-1, 0, 1].map(|step| grid.node(column + step, 0) as u16),
            rows: [-1, 0, 1].map(|step| grid.node(0, row + step) as u16),
            weights: (place - nearest).to_array().map(weights),
        }
    }

    fn each(&self, mut visit: impl FnMut(usize, f32)) {
        for row in 0..3 {
            for column in 0..3 {
                visit(
                    usize::from(self.rows[row] + self.columns[column]),
                    self.weights[1][row] * self.weights[0][column],
                );
            }
        }
    }

    fn read(&self, lie: &Lie) -> (Vec3A, Vec4) {
        let (mut point, mut normal) = (Vec3A::ZERO, Vec4::ZERO);
        self.each(|node, weight| {
            point += lie.points[node] * weight;
            normal += lie.normals[node] * weight;
        });
        (point, normal)
    }
}

/// What a lattice does to a vertex, in the rest pose.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Shift {
    pub position: Vec3,
    pub normal: Vec3,
    /// The share of its openness that it loses.
    pub shade: f32,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
struct Tie {
    vertex: u32,
    stencil: Stencil,
    /// How fully it follows the lattice.
    share: f32,
    /// The spline's point and normal on the shell.
    rest: (Vec3, Vec3),
    /// What has been added to the vertex for good.
    settled: Shift,
}

/// A tube of cloth that has been hung.
#[derive(Debug)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Sheet {
    pub pattern: Pattern,
    pub colliders: Colliders,
    /// Where its nodes lie on someone who stands.
    pub standing: Vec<Vec3A>,
    /// Whether it is a left limb's, and stands for the right one's too.
    pub is_on_limb: bool,
}

/// The vertices of one mesh that follow one lattice.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Binding {
    #[cfg_attr(feature = "transfer", serde(with = "As::<Shared>"))]
    pub(super) sheet: Arc<Sheet>,
    ties: Vec<Tie>,
    /// The number of vertices in the mesh.
    pub(super) mesh_size: usize,
    /// What is added to the index of a vertex on the left for that of its mirror image.
    pub(super) half: u32,
}

impl PartialEq for Binding {
    fn eq(&self, other: &Self) -> bool {
        self.ties == other.ties
    }
}

impl Binding {
    /// `places` gives vertices, each with its column and row, and the share that a seam nearby leaves it.
    pub fn new(
        sheet: &Arc<Sheet>,
        mesh_size: usize,
        half: u32,
        places: impl Iterator<Item = (u32, Vec2, f32)>,
    ) -> Self {
        let pattern = &sheet.pattern;
        let tube = &pattern.tube;
        let shell = Lie::new(tube, tube.nodes.iter().map(|node| node.position).collect());
        let tie = |(vertex, place, share): (u32, Vec2, f32)| {
            let stencil = Stencil::new(tube, place);
            let mut leash = 0.0;
            stencil.each(|node, weight| leash += weight * pattern.leashes[node]);
            let share = share * smoothstep(0.0, 1.0, place.y) * smoothstep(0.001, 0.008, leash);
            let (point, normal) = stencil.read(&shell);
            (share > 0.0).then(|| Tie {
                vertex,
                stencil,
                share,
                rest: (point.into(), normal.truncate().normalize_or_zero()),
                settled: Shift::default(),
            })
        };
        Self {
            sheet: Arc::clone(sheet),
            ties: places.filter_map(tie).collect(),
            mesh_size,
            half,
        }
    }

    /// Each tied vertex, and the shift that puts it on the lattice once it is skinned by `bones`. Shifts are from where
    /// [`Self::settle`] left the vertices.
    pub fn shifts<'a>(
        &'a self,
        lie: &'a Lie,
        bones: &'a [Affine3A],
        vertices: &'a [Vertex],
    ) -> impl Iterator<Item = (u32, Shift)> + 'a {
        self.ties.iter().map(move |tie| {
            let vertex = &vertices[tie.vertex as usize];
            let skin = skinning(bones, vertex.joints, vertex.weights);
            let (point, normal) = tie.stencil.read(lie);
            let stray = point - skin.transform_point3a(tie.rest.0.into());
            // Where bones that are turned far apart have flattened the skinning, its inverse would be huge.
            let unskin = if skin.matrix3.determinant() > 0.2 {
                skin.matrix3.inverse()
            } else {
                skin.matrix3.transpose()
            };
            let facing = Vec3::from((unskin * Vec3A::from(normal)).normalize_or_zero());
            let shift = Shift {
                position: (tie.share * Vec3::from(unskin * stray) - tie.settled.position)
                    .clamp_length_max(FARTHEST),
                normal: tie.share * (facing - tie.rest.1) - tie.settled.normal,
                shade: tie.share * (HOLLOW_SHADE.0 * normal.w).clamp(0.0, HOLLOW_SHADE.1)
                    - tie.settled.shade,
            };
            (tie.vertex, shift)
        })
    }

    /// Makes one lie of the lattice the vertices' own shape, and gives the shifts that did so.
    pub fn settle(
        &mut self,
        lie: &Lie,
        bones: &[Affine3A],
        vertices: &mut [Vertex],
    ) -> Vec<(u32, Shift)> {
        let shifts: Vec<(u32, Shift)> = self.shifts(lie, bones, vertices).collect();
        for (tie, &(vertex, shift)) in self.ties.iter_mut().zip(&shifts) {
            tie.settled = shift;
            shift.apply(1.0, &mut vertices[vertex as usize]);
        }
        shifts
    }
}

impl Shift {
    /// Whether it moves a vertex by a millimetre, or turns it by three degrees.
    pub fn is_seen(self) -> bool {
        self.position.length() > 0.001 || self.normal.length() > 0.05
    }

    pub fn mirrored(self) -> Self {
        Self {
            position: self.position * MIRROR,
            normal: self.normal * MIRROR,
            ..self
        }
    }

    pub fn apply(self, weight: f32, vertex: &mut Vertex) {
        vertex.position += weight * self.position;
        vertex.normal = (vertex.normal + weight * self.normal).normalize_or(vertex.normal);
        vertex.openness = (vertex.openness * (1.0 - weight * self.shade)).min(1.0);
    }
}
