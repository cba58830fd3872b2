//! A garment's vertices: its cloth and trims laid out in their textures, weighted, and mirrored into a whole.

use glam::{Vec2, Vec3, Vec3A};

use super::cover::Covers;
use super::{Fitted, relief, trim, weights};
use crate::body::{Chain, Field, Heightmap, Polar, Resolution, Weights};
use crate::catalog::Bone;
use crate::catalog::garment::TrimShape;
use crate::maths::{Curve, wrapped};
use crate::mesher::{Point, Shell};
use crate::model::{Mesh, Vertex, atlas};

/// The left half of a mesh, and the sides that each triangle is wanted on.
#[derive(Default)]
pub(super) struct Half {
    vertices: Vec<Vertex>,
    pub triangles: Vec<([u32; 3], [bool; 2])>,
}

impl Half {
    /// `uvs` are the atlas's and the pattern's. `down` is the way that the first one's v grows.
    pub fn add(
        &mut self,
        point: Point,
        down: Vec3A,
        uvs: [Vec2; 2],
        weights: Weights,
        openness: f32,
    ) -> u32 {
        let tangent = down
            .cross(point.normal)
            .try_normalize()
            .unwrap_or_else(|| point.normal.any_orthonormal_vector());
        let (joints, weights) = weights.to_bytes();
        self.vertices.push(Vertex {
            position: point.position.into(),
            normal: point.normal.into(),
            tangent: tangent.extend(1.0).into(),
            uv: uvs[0],
            pattern_uv: uvs[1],
            joints,
            weights,
            openness,
        });
        self.vertices.len() as u32 - 1
    }

    /// The second half of the vertices mirrors the first, even where no triangle uses them.
    fn whole(self) -> Mesh {
        const MIRROR: Vec3 = Vec3::new(-1.0, 1.0, 1.0);
        let image = |vertex: &Vertex| {
            let [x, y, z, sign] = vertex.tangent;
            // Twins on the midplane keep the very same weights, or they would part.
            let mirrored = |joint: u8| Bone::ALL[usize::from(joint)].mirrored() as u8;
            Vertex {
                position: vertex.position * MIRROR + 0.0,
                normal: vertex.normal * MIRROR,
                tangent: [x, -y, -z, sign],
                uv: Vec2::new(1.0 - vertex.uv.x, vertex.uv.y),
                pattern_uv: vertex.pattern_uv * MIRROR.truncate(),
                joints: if vertex.position.x == 0.0 {
                    vertex.joints
                } else {
                    vertex.joints.map(mirrored)
                },
                ..*vertex
            }
        };
        let count = self.vertices.len() as u32;
        let on = |side: usize| {
            self.triangles
                .iter()
                .filter(move |(_, sides)| sides[side])
                .map(|(corners, _)| *corners)
        };
        let triangles = on(0)
            .chain(on(1).map(|[a, b, c]| [c, b, a].map(|corner| corner + count)))
            .collect();
        Mesh {
            vertices: self
                .vertices
                .iter()
                .copied()
                .chain(self.vertices.iter().map(image))
                .collect(),
            triangles,
        }
    }
}

/// A point's latest vertex: the chain, u and pattern origin that it was made for, then its index, weights and
/// openness.
type Sewn = ((usize, f32, f32), u32, Weights, f32);

/// Metres of cloth over a chain, so that a print keeps its size on every body.
struct Tape<'a> {
    chain: &'a Chain,
    /// The whole way round each row.
    girths: Vec<f32>,
    /// How much farther round than its share of the girth a place is; and how far along.
    lead: Heightmap,
    along: Heightmap,
}

impl<'a> Tape<'a> {
    fn new(chain: &'a Chain) -> Self {
        let grid = &chain.layout.grid;
        let points = chain.texel_points();
        let columns = grid.columns;
        let mut girths = Vec::new();
        let mut lead = Vec::with_capacity(points.len());
        for ring in points.chunks_exact(columns) {
            let mut run = 0.0;
            for (column, point) in ring.iter().enumerate() {
                lead.push(run);
                run += point.distance(ring[(column + 1) % columns]);
            }
            let start = lead.len() - columns;
            (0..columns)
                .for_each(|column| lead[start + column] -= run * column as f32 / columns as f32);
            girths.push(run);
        }
        // Stripes stay level along the shaft, and keep their spacing over the caps.
        let level = |texel: usize| grid.v_at((texel / columns) as f32) * chain.layout.frame.stretch;
        let mut along: Vec<f32> = (0..points.len()).map(level).collect();
        for texel in (grid.cap_rows + grid.shaft_rows + 1) * columns..points.len() {
            along[texel] = along[texel - columns] + points[texel].distance(points[texel - columns]);
        }
        for texel in (0..grid.cap_rows * columns).rev() {
            along[texel] = along[texel + columns] - points[texel].distance(points[texel + columns]);
        }
        Self {
            chain,
            girths,
            lead: Heightmap::new(grid, lead),
            along: Heightmap::new(grid, along),
        }
    }

    /// Measured round from the u called `origin`. `place.u` may lie outside one turn.
    fn at(&self, place: Polar, origin: f32) -> Vec2 {
        let grid = &self.chain.layout.grid;
        let wrapped = Polar {
            u: wrapped(place.u),
            ..place
        };
        let row = (place.row as usize).min(self.girths.len() - 2);
        let girth =
            self.girths[row] + (self.girths[row + 1] - self.girths[row]) * (place.row - row as f32);
        Vec2::new(
            (place.u - origin) * girth + self.lead.at(grid, wrapped),
            self.along.at(grid, wrapped),
        )
    }
}

/// Both halves of a garment, weighted by the `body` that moves it. Its trims are added to `ridges`.
pub(super) fn mesh(
    fitted: &Fitted,
    shell: &Shell,
    covers: &Covers,
    body: &Field,
    theta: f32,
    ridges: &mut Vec<Vec3A>,
) -> Mesh {
    let mut half = Half::default();
    add_cloth(
        &mut half,
        fitted,
        shell,
        covers,
        body,
        Resolution::for_theta(theta),
    );
    trim::add_all(&mut half, fitted, covers, body, theta, ridges);
    raise_underside(&mut half, fitted);
    half.whole()
}

/// Lifts the bottom of a shoe off the floor, which leaves it a heel and a toe spring.
fn raise_underside(half: &mut Half, fitted: &Fitted) {
    /// Metres over the raised underside at which the shoe is left as it was.
    const FADE: f32 = 0.016;
    for (panel, trim) in fitted.template.trims() {
        let TrimShape::Sole { underside, .. } = &trim.shape else {
            continue;
        };
        let chain = fitted.field.chain(&fitted.template.panels[panel].on);
        let Some(frame) = chain
            .map(|chain| chain.layout.frame)
            .filter(|_| !underside.is_empty())
        else {
            continue;
        };
        let curve = Curve::monotone(underside.iter().copied());
        for Vertex { position, .. } in &mut half.vertices {
            let rise = curve.at(frame.locate((*position).into()).y).max(0.0) * frame.girth;
            position.y += rise * (1.0 - position.y / (1.5 * rise + FADE)).max(0.0);
        }
    }
}

fn add_cloth(
    half: &mut Half,
    fitted: &Fitted,
    shell: &Shell,
    covers: &Covers,
    body: &Field,
    resolution: Resolution,
) {
    let field = &fitted.field;
    let template = &fitted.template;
    let quirk = relief::quirk(body);
    let is_measured = resolution == Resolution::Near || fitted.worn.pattern.is_some();
    let mut tapes: Vec<Option<Tape>> = field.chains.iter().map(|_| None).collect();
    // For each point: its place on the chain that it was last met on, and its latest vertex.
    let mut places = vec![(usize::MAX, Polar::default()); shell.points.len()];
    let mut latest: Vec<Option<Sewn>> = vec![None; shell.points.len()];
    for (corners, &owner) in shell.triangles.iter().zip(&shell.owners) {
        let index = fitted.painted_chain(owner.into());
        let corners = corners.map(|corner| corner as usize);
        let chain = &field.chains[index];
        let panel = fitted.panels[index];
        let on_chain = corners.map(|corner| {
            if places[corner].0 != index {
                places[corner] = (index, chain.polar(shell.points[corner].position));
            }
            places[corner].1
        });
        let turns = atlas::unwrap(&chain.layout, on_chain);
        let is_back = fitted.worn.pattern.is_some() && turns.iter().sum::<f32>() > 0.75;
        let origin = if chain.layout.symmetric {
            0.5 * f32::from(is_back)
        } else {
            0.25
        };
        let triangle = [0, 1, 2].map(|side| {
            let point = shell.points[corners[side]];
            let polar = Polar {
                u: turns[side],
                ..on_chain[side]
            };
            let own = Vec2::new(polar.u, chain.layout.grid.v_at(polar.row));
            let (weights, openness) = match latest[corners[side]] {
                Some((key, vertex, ..))
                    if key.0 == index && (key.1 - polar.u).abs() < 1e-4 && key.2 == origin =>
                {
                    return vertex;
                }
                Some((.., weights, openness)) => (weights, openness),
                None => {
                    let mut openness = 0.25 + 0.75 * field.openness(point.position, point.normal);
                    if resolution != Resolution::Far {
                        openness *= covers.openness(point.position, owner.into());
                        openness *= relief::openness(&template.panels[panel], own, quirk);
                    }
                    (
                        weights::of_cloth(fitted, index, point.position, body),
                        openness,
                    )
                }
            };
            let uv = template.atlas.uv(
                &template.atlas.panels[panel],
                fitted.warp.to_standard(&chain.layout, own),
            );
            let tape = is_measured.then(|| {
                tapes[index]
                    .get_or_insert_with(|| Tape::new(chain))
                    .at(polar, origin)
            });
            let nominal = own * Vec2::new(0.0072 * chain.layout.grid.radius, 0.001);
            let vertex = half.add(
                point,
                chain.layout.frame.axes.y_axis,
                [uv, tape.unwrap_or(nominal)],
                weights,
                openness,
            );
            latest[corners[side]] = Some(((index, polar.u, origin), vertex, weights, openness));
            vertex
        });
        half.triangles.push((triangle, [true; 2]));
    }
}
