//! Covering a stretch of chain that has holes in it, by constrained Delaunay triangulation.
//!
//! The triangulation is done in the complex plane, with w = exp(σ + 2πiu). σ is length over radius on the shaft,
//! and the Mercator ordinate on the caps. This chart is nearly conformal, so well-shaped triangles stay so, and it
//! has no cut. A Möbius transformation then sends a point behind one border to infinity, which makes that border
//! the outer one. On a symmetric chain the midplane maps to the real axis throughout.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};

use glam::{DVec2, Vec3A};
use spade::handles::FixedVertexHandle;
use spade::{ConstrainedDelaunayTriangulation, HasPosition, Point2, Triangulation};

use super::front::Front;

use super::MeshError;
use super::seam::SeamPoint;
use crate::body::{Chain, Polar};

/// A ring's vertex is left out when a hole is nearer than this share of the way to its neighbours.
const CLEARANCE: f32 = 0.4;

/// A loop of finished vertices that bounds a patch.
pub(super) struct Border {
    vertices: Vec<u32>,
    /// In the coordinates of the chain that the patch is on.
    places: Vec<Polar>,
    /// On that chain's unblended surface.
    positions: Vec<Vec3A>,
    /// A place on the side that the patch does not cover.
    beyond: Polar,
    /// Whether it runs from the midplane to the midplane, and not round to its start.
    pub is_half: bool,
}

/// A point of a chain's own surface, exactly on the midplane where it should be.
fn surface(chain: &Chain, place: Polar) -> Vec3A {
    let mut position = chain.surface(place);
    if is_on_midplane(chain, place) {
        position.x = 0.0;
    }
    position
}

fn is_on_midplane(chain: &Chain, place: Polar) -> bool {
    chain.layout.symmetric && (place.u == 0.0 || place.u == 0.5)
}

/// σ at a row.
fn sigma(chain: &Chain, row: f32) -> f64 {
    let grid = &chain.layout.grid;
    let limit = FRAC_PI_2 - 1e-6;
    let (along, latitude) = grid.split_row(row);
    let shaft = f64::from((along - 0.5) * (grid.core.1 - grid.core.0) / grid.radius);
    if latitude == 0.0 {
        return shaft;
    }
    shaft
        + (FRAC_PI_4 + f64::from(latitude).clamp(-limit, limit) / 2.0)
            .tan()
            .ln()
}

impl Border {
    /// The border round the seam where another chain leaves this one.
    pub fn hole(chain: &Chain, seam: &Front, crossings: &[SeamPoint]) -> Self {
        let is_half = seam.vertices.first() != seam.vertices.last();
        let positions: Vec<Vec3A> = crossings.iter().map(|crossing| crossing.position).collect();
        let on_midplane = |point: Vec3A| {
            let place = chain.polar(point);
            Polar {
                u: (2.0 * place.u).round().rem_euclid(2.0) / 2.0,
                ..place
            }
        };
        let mut places: Vec<Polar> = positions
            .iter()
            .map(|&position| chain.polar(position))
            .collect();
        let first = positions[0];
        let last = positions[positions.len() - 1];
        let beyond = if is_half {
            places[0] = on_midplane(first);
            places[positions.len() - 1] = on_midplane(last);
            on_midplane((first + last) / 2.0)
        } else {
            chain.polar(positions[1..].iter().sum::<Vec3A>() / (positions.len() - 1) as f32)
        };
        Self {
            vertices: seam.vertices.clone(),
            places,
            positions,
            beyond,
            is_half,
        }
    }

    /// The border along one of this chain's own fronts. The side that the patch does not cover is toward the last
    /// pole if `at_end`, and otherwise toward the first.
    pub fn ring(chain: &Chain, front: &Front, at_end: bool) -> Self {
        Self {
            vertices: front.vertices.clone(),
            places: front.places.clone(),
            positions: front
                .places
                .iter()
                .map(|&place| chain.surface(place))
                .collect(),
            beyond: Polar {
                u: 0.0,
                row: if at_end {
                    chain.layout.grid.last_row()
                } else {
                    0.0
                },
            },
            is_half: chain.layout.symmetric,
        }
    }

    /// Whether this lies clear of a ring, toward the last pole.
    pub fn is_after(&self, chain: &Chain, ring: &[Polar]) -> bool {
        self.is_clear_of(chain, ring, 1.0)
    }

    /// Whether this lies clear of a ring, toward the first pole.
    pub fn is_before(&self, chain: &Chain, ring: &[Polar]) -> bool {
        self.is_clear_of(chain, ring, -1.0)
    }

    fn is_clear_of(&self, chain: &Chain, ring: &[Polar], sign: f64) -> bool {
        let least = |places: &[Polar], sign: f64| {
            places
                .iter()
                .map(|place| sign * sigma(chain, place.row))
                .fold(f64::INFINITY, f64::min)
        };
        // In the chart a ring's chords cut inside its circle.
        let widest = ring
            .windows(2)
            .map(|pair| f64::from(pair[1].u - pair[0].u))
            .fold(0.0, f64::max);
        let margin = 0.5 * widest * PI - (widest * PI).cos().max(0.1).ln();
        least(&self.places, sign) + least(ring, -sign) > margin
    }

    /// A box outside which [`Self::is_within`] is always false.
    fn neighbourhood(&self) -> (Vec3A, Vec3A) {
        let longest = self
            .positions
            .windows(2)
            .map(|pair| pair[0].distance(pair[1]))
            .fold(0.0, f32::max);
        let corner = |pick: fn(Vec3A, Vec3A) -> Vec3A| {
            self.positions.iter().copied().fold(self.positions[0], pick)
        };
        (corner(Vec3A::min) - longest, corner(Vec3A::max) + longest)
    }

    /// Whether a point is nearer to some edge than both `distance` and 0.6 of that edge's length.
    fn is_within(&self, distance: f32, point: Vec3A) -> bool {
        self.positions.windows(2).any(|pair| {
            let edge = pair[1] - pair[0];
            let offset = point - pair[0];
            let along = (offset.dot(edge) / edge.length_squared().max(1e-12)).clamp(0.0, 1.0);
            (offset - edge * along).length_squared()
                < (distance * distance).min(0.36 * edge.length_squared())
        })
    }
}

/// The plane that a patch is triangulated in.
struct ConformalChart<'a> {
    chain: &'a Chain,
    infinity: DVec2,
}

impl ConformalChart<'_> {
    fn mercator(chain: &Chain, place: Polar) -> DVec2 {
        let direction = DVec2::from_angle(TAU * f64::from(place.u));
        let direction = if is_on_midplane(chain, place) {
            direction * DVec2::X
        } else {
            direction
        };
        direction * sigma(chain, place.row).exp()
    }

    /// The conjugate of (1 + w̄₀w) / (w − w₀), where w₀ is sent to infinity. Conjugating gives the chart the same
    /// winding as (u, row).
    fn at(&self, place: Polar) -> DVec2 {
        let w = Self::mercator(self.chain, place);
        let conjugate = DVec2::new(1.0, -1.0);
        let above = DVec2::X + (self.infinity * conjugate).rotate(w);
        let below = w - self.infinity;
        (above * conjugate).rotate(below) / below.length_squared().max(1e-30)
    }
}

/// A border as a polygon in the chart. A half border is closed along the real axis, which counts as inside.
struct ChartPolygon {
    corners: Vec<DVec2>,
    low: DVec2,
    high: DVec2,
}

impl ChartPolygon {
    fn new(chart: &ConformalChart, border: &Border) -> Self {
        let corners: Vec<DVec2> = border.places.iter().map(|&place| chart.at(place)).collect();
        let [low, high] =
            [DVec2::min, DVec2::max].map(|pick| corners.iter().copied().fold(corners[0], pick));
        Self { corners, low, high }
    }

    fn encloses(&self, point: DVec2) -> bool {
        let crossings = self.corners.windows(2).filter(|pair| {
            let from = pair[0] - point;
            let to = pair[1] - point;
            (from.y > 0.0) != (to.y > 0.0) && (from.perp_dot(to) > 0.0) == (to.y > 0.0)
        });
        point.cmpge(self.low).all() && point.cmple(self.high).all() && crossings.count() % 2 == 1
    }
}

#[derive(Clone, Copy)]
struct ChartVertex {
    at: DVec2,
    vertex: u32,
}

impl ChartVertex {
    /// A ring's vertices are cocircular in the chart, which is the slow case of the Delaunay test and would cost a third of
    /// the time. A tiny offset, hashed from the index, avoids it. The real axis stays where it is.
    fn new(at: DVec2, vertex: u32) -> Self {
        let hash = vertex.wrapping_mul(2_654_435_761);
        let noise = |bits: u32| f64::from(bits.wrapping_mul(bits) >> 24);
        Self {
            at: at * (1.0 + 1e-9 * DVec2::new(noise(hash), noise(hash >> 7))),
            vertex,
        }
    }
}

impl HasPosition for ChartVertex {
    type Scalar = f64;

    fn position(&self) -> Point2<f64> {
        Point2::new(self.at.x, self.at.y)
    }
}

/// Triangulates what lies inside `outer` and outside `holes`, through those vertices of `rings` that fit. `add_vertex` gives
/// each of those its index. Triangles are counter-clockwise in (u, row).
pub(super) fn fill(
    chain: &Chain,
    outer: &Border,
    holes: &[Border],
    rings: &[Vec<Polar>],
    mut add_vertex: impl FnMut(Polar) -> u32,
) -> Result<Vec<[u32; 3]>, MeshError> {
    let tangled = || MeshError::Tangled(chain.layout.name.clone());
    let chart = ConformalChart {
        chain,
        infinity: ConformalChart::mercator(chain, outer.beyond),
    };
    let borders: Vec<&Border> = std::iter::once(outer).chain(holes).collect();
    let outlines: Vec<ChartPolygon> = borders
        .iter()
        .map(|border| ChartPolygon::new(&chart, border))
        .collect();
    let neighbourhoods: Vec<(Vec3A, Vec3A)> = borders
        .iter()
        .map(|border| border.neighbourhood())
        .collect();

    let mut plane = ConstrainedDelaunayTriangulation::<ChartVertex>::new();
    let mut loops: Vec<Vec<FixedVertexHandle>> = Vec::new();
    for (border, outline) in borders.iter().zip(&outlines) {
        let sites = outline
            .corners
            .iter()
            .zip(&border.vertices)
            .map(|(&at, &vertex)| ChartVertex::new(at, vertex));
        let mut handles: Vec<_> = sites
            .take(outline.corners.len() - usize::from(!border.is_half))
            .map(|site| plane.insert(site).map_err(|_| tangled()))
            .collect::<Result<_, _>>()?;
        if !border.is_half {
            handles.push(handles[0]);
        }
        loops.push(handles);
    }
    for pair in loops.iter().flat_map(|handles| handles.windows(2)) {
        if plane.try_add_constraint(pair[0], pair[1]).len() != 1 {
            return Err(tangled());
        }
    }

    for (level, ring) in rings.iter().enumerate() {
        let neighbour = rings
            .get(level + 1)
            .unwrap_or(&rings[level.saturating_sub(1)]);
        for &place in ring.iter().filter(|place| place.u < 1.0) {
            let at = chart.at(place);
            if !outlines[0].encloses(at) || outlines[1..].iter().any(|outline| outline.encloses(at))
            {
                continue;
            }
            let position = surface(chain, place);
            let spacing = || {
                position.distance(chain.surface(Polar {
                    row: neighbour[0].row,
                    ..place
                }))
            };
            // Vertices on the midplane are kept however near a whole border they are: the strip between the legs
            // has no others.
            let crowds = |(border, &(low, high)): (&&Border, &(Vec3A, Vec3A))| {
                position.clamp(low, high) == position
                    && (border.is_half || position.x != 0.0)
                    && border.is_within(CLEARANCE * spacing().max(0.004), position)
            };
            if !borders.iter().zip(&neighbourhoods).any(crowds) {
                let vertex = add_vertex(place);
                plane
                    .insert(ChartVertex::new(at, vertex))
                    .map_err(|_| tangled())?;
            }
        }
    }

    let faces = inner_faces(&plane, &outlines[0].corners, &loops[0]).ok_or_else(tangled)?;
    // Check the count of triangles by Euler's formula. It holds only if the borders are disjoint, simple, and all
    // inside the outer one.
    let on_midplane = plane
        .vertices()
        .filter(|site| chain.layout.symmetric && site.data().at.y == 0.0)
        .count();
    let halves = borders.iter().filter(|border| border.is_half).count();
    let boundary =
        loops.iter().map(|handles| handles.len() - 1).sum::<usize>() + on_midplane - halves;
    let closed_holes = holes.iter().filter(|hole| !hole.is_half).count();
    if faces.len() + boundary + 2 != 2 * (plane.num_vertices() + closed_holes) {
        return Err(tangled());
    }
    Ok(faces)
}

/// The triangles that can be reached from just inside the outer border without crossing any border.
fn inner_faces(
    plane: &ConstrainedDelaunayTriangulation<ChartVertex>,
    outline: &[DVec2],
    handles: &[FixedVertexHandle],
) -> Option<Vec<[u32; 3]>> {
    let counter_clockwise = outline
        .windows(2)
        .map(|pair| pair[0].perp_dot(pair[1]))
        .sum::<f64>()
        > 0.0;
    let edge = plane.get_edge_from_neighbors(handles[0], handles[1])?;
    let mut waiting = vec![
        if counter_clockwise { edge } else { edge.rev() }
            .face()
            .as_inner()?,
    ];
    let mut seen = vec![false; plane.num_all_faces()];
    let mut faces = Vec::new();
    while let Some(face) = waiting.pop() {
        if !std::mem::replace(&mut seen[face.fix().index()], true) {
            let [first, second, third] = face.vertices();
            faces.push([
                first.data().vertex,
                second.data().vertex,
                third.data().vertex,
            ]);
            let open = face
                .adjacent_edges()
                .into_iter()
                .filter(|edge| !edge.is_constraint_edge());
            waiting.extend(open.filter_map(|edge| edge.rev().face().as_inner()));
        }
    }
    Some(faces)
}
