//! Where a print lies on a panel.
//!
//! Round a limb or the trunk, it is measured along level rings, so that stripes stay level. Over the shoulders and down a flared
//! skirt those rings would shear it. There the front and the back are each flattened as rigidly as possible (Liu and others,
//! 2008), as a tailor's pieces are, and meet in a seam.

use glam::{FloatExt, Vec2, Vec3, Vec3A};

use crate::body::{Chain, Heightmap, Polar};
use crate::maths::{mix, wrapped};

/// A piece's nodes, across a quarter of a turn and along the trunk.
const SIDE: usize = 9;
/// The share of the cap that the shoulders' pieces cover. The rest is inside the neck.
const YOKE_HEIGHT: f32 = 0.85;
/// The v from which a skirt's pieces hang.
const WAIST: f32 = 1040.0;
const ROUNDS: usize = 40;
/// How far past its best place each node is moved in a round, which makes the rounds go further.
const OVERSHOOT: f32 = 1.7;

/// Pattern coordinates over a chain, as arc lengths in metres, so that a print keeps its size on every body.
pub(super) struct PatternUvs<'a> {
    chain: &'a Chain,
    /// The circumference of each row.
    girths: Vec<f32>,
    /// At each texel, the arc length round the row less u times its circumference; and the arc length along the
    /// chain.
    excess: Heightmap,
    along: Heightmap,
    /// On a trunk that has a print.
    pieces: Vec<Piece>,
}

impl<'a> PatternUvs<'a> {
    pub fn new(chain: &'a Chain, has_print: bool) -> Self {
        let grid = &chain.layout.grid;
        let points = chain.texel_points();
        let columns = grid.columns;
        let mut girths = Vec::new();
        let mut excess = Vec::with_capacity(points.len());
        for ring in points.chunks_exact(columns) {
            let mut run = 0.0;
            for (column, point) in ring.iter().enumerate() {
                excess.push(run);
                run += point.distance(ring[(column + 1) % columns]);
            }
            let start = excess.len() - columns;
            (0..columns)
                .for_each(|column| excess[start + column] -= run * column as f32 / columns as f32);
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
        let mut uvs = Self {
            chain,
            girths,
            excess: Heightmap::new(grid, excess),
            along: Heightmap::new(grid, along),
            pieces: Vec::new(),
        };
        if has_print && chain.layout.symmetric {
            let top = (grid.cap_rows + grid.shaft_rows) as f32;
            let waist = grid.row_at(WAIST).clamp(grid.cap_rows as f32 + 1.0, top);
            for rows in [
                (top, top + YOKE_HEIGHT * grid.cap_rows as f32),
                (waist, grid.cap_rows as f32),
            ] {
                for origin in [0.0, 0.5] {
                    uvs.pieces.push(uvs.piece(origin, rows));
                }
            }
        }
        uvs
    }

    /// The front or the back, from a row that stays level to another.
    fn piece(&self, origin: f32, rows: (f32, f32)) -> Piece {
        let places: [Polar; SIDE * SIDE] = std::array::from_fn(|node| {
            let [across, along] =
                [node % SIDE, node / SIDE].map(|step| step as f32 / (SIDE - 1) as f32);
            Polar {
                u: mix(origin, 0.25, across),
                row: mix(rows.0, rows.1, along),
            }
        });
        // Coordinates are flipped to grow as the nodes' numbers do.
        let flip = Vec2::new(0.25 - origin, rows.1 - rows.0).signum();
        let ringed = places.map(|place| flip * self.by_rings(place, origin));
        let flat = flattened(&places.map(|place| self.chain.surface(place)), &ringed);
        Piece {
            origin,
            rows,
            shifts: std::array::from_fn(|node| flip * (flat[node] - ringed[node])),
        }
    }

    /// Measured round from the u called `origin`. `place.u` may lie outside one turn.
    pub fn at(&self, place: Polar, origin: f32) -> Vec2 {
        let own = self.pieces.iter().filter(|piece| piece.origin == origin);
        self.by_rings(place, origin) + own.map(|piece| piece.shift(place)).sum::<Vec2>()
    }

    fn by_rings(&self, place: Polar, origin: f32) -> Vec2 {
        let grid = &self.chain.layout.grid;
        let wrapped = Polar {
            u: wrapped(place.u),
            ..place
        };
        let row = (place.row as usize).min(self.girths.len() - 2);
        let girth =
            self.girths[row] + (self.girths[row + 1] - self.girths[row]) * (place.row - row as f32);
        Vec2::new(
            (place.u - origin) * girth + self.excess.at(grid, wrapped),
            self.along.at(grid, wrapped),
        )
    }
}

/// A part of the front or of the back that has been flattened.
struct Piece {
    origin: f32,
    rows: (f32, f32),
    /// Metres added to the coordinates of each node.
    shifts: [Vec2; SIDE * SIDE],
}

impl Piece {
    /// It is 0 on the near side of the first row.
    fn shift(&self, place: Polar) -> Vec2 {
        let across = f32::inverse_lerp(self.origin, 0.25, place.u);
        let along = f32::inverse_lerp(self.rows.0, self.rows.1, place.row);
        let place =
            Vec2::new(across, along).clamp(Vec2::ZERO, Vec2::splat(0.999)) * (SIDE - 1) as f32;
        let node = place.y as usize * SIDE + place.x as usize;
        let [low, high] = [node, node + SIDE]
            .map(|node| self.shifts[node].lerp(self.shifts[node + 1], place.x.fract()));
        low.lerp(high, place.y.fract())
    }
}

/// Coordinates for a grid of points on the cloth, starting from those by rings. The first row stays, and the first column stays upright.
fn flattened(points: &[Vec3A; SIDE * SIDE], ringed: &[Vec2; SIDE * SIDE]) -> [Vec2; SIDE * SIDE] {
    // Before and after a node in its row, and below and above it. At an edge, the node stands for the one that is missing.
    let neighbours = |node: usize| {
        let (column, row) = (node % SIDE, node / SIDE);
        let step = |is_there: bool, by: usize| by * usize::from(is_there);
        [
            node - step(column > 0, 1),
            node + step(column + 1 < SIDE, 1),
            node - step(row > 0, SIDE),
            node + step(row + 1 < SIDE, SIDE),
        ]
    };
    // The ways to those, in the plane that touches the cloth there.
    let edges: [[Vec2; 4]; SIDE * SIDE] = std::array::from_fn(|node| {
        let [before, after, below, above] =
            neighbours(node).map(|other| points[other] - points[node]);
        let across = (after - before).normalize_or_zero();
        let up = (above - below)
            .reject_from_normalized(across)
            .normalize_or_zero();
        [before, after, below, above].map(|edge| {
            Vec2::new(edge.dot(across), edge.dot(up)).normalize_or_zero() * edge.length()
        })
    });
    let mut flat = *ringed;
    for _ in 0..ROUNDS {
        let turns: [Vec2; SIDE * SIDE] = std::array::from_fn(|node| {
            let pairs = neighbours(node).into_iter().zip(edges[node]);
            let laid = pairs.map(|(other, edge)| (edge, flat[other] - flat[node]));
            laid.map(|(edge, laid)| Vec2::new(edge.dot(laid), edge.perp_dot(laid)))
                .sum::<Vec2>()
                .normalize_or(Vec2::X)
        });
        for node in SIDE..SIDE * SIDE {
            let others = neighbours(node)
                .into_iter()
                .enumerate()
                .filter(|&(_, other)| other != node);
            let wanted = others.map(|(way, other)| {
                let edge = turns[node].rotate(edges[node][way])
                    - turns[other].rotate(edges[other][way ^ 1]);
                (flat[other] - 0.5 * edge).extend(1.0)
            });
            let sum: Vec3 = wanted.sum();
            flat[node] = flat[node].lerp(sum.truncate() / sum.z, OVERSHOOT);
            if node % SIDE == 0 {
                flat[node].x = ringed[node].x;
            }
        }
    }
    flat
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A cylinder's side can be flattened with no stretch, so its own lengths are the answer.
    #[test]
    fn flattening_takes_the_shear_out_of_a_print() {
        let node = |node: usize| 0.02 * Vec2::new((node % SIDE) as f32, (node / SIDE) as f32);
        let points = std::array::from_fn(|index| {
            let (sine, cosine) = (node(index).x / 0.15).sin_cos();
            Vec3A::new(0.15 * sine, node(index).y, 0.15 * cosine)
        });
        let sheared =
            std::array::from_fn(|index| node(index) * Vec2::new(1.0 - 3.0 * node(index).y, 1.0));
        let flat = flattened(&points, &sheared);
        // The corner starts 77 mm astray.
        let astray = (0..SIDE * SIDE).map(|index| flat[index].distance(node(index)));
        assert!(astray.fold(0.0, f32::max) < 0.015);
    }
}
