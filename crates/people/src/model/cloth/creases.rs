//! Draws the cloth that a lattice could not fold as a few tapered strokes in a height map.
//!
//! It finds where, and which way, the lattice is shorter than its pattern. The slackest free cell seeds a stroke, which is traced
//! across that compression and claims its surroundings; and so on, until none is slack enough.

use glam::{Vec2, Vec3, Vec3A};

use super::grid::Grid;
use super::pattern::Pattern;
use crate::maths::{floor, mix, noise_3d, smoothstep};

/// Texels along each side of a cell.
pub(crate) const TEXELS: usize = 5;

/// Metres.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CreaseStyle {
    /// Between strokes.
    pub spacing: f32,
    /// Of a ridge, from its crest to its foot.
    pub width: f32,
    /// Of a ridge where all of the cloth is spare. It goes as the square root of that share.
    pub height: f32,
    /// The share of spare cloth that starts a stroke.
    pub least_spare: f32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    None,
    NoStart,
    NoEntry,
}

/// A place on a stroke.
#[derive(Clone, Copy)]
struct Dab {
    /// Its column and row.
    place: Vec2,
    /// A unit vector, round and down.
    heading: Vec2,
    spare: f32,
}

struct Tracer<'a> {
    pattern: &'a Pattern,
    style: CreaseStyle,
    /// For each cell, its spare share times the cosine and the sine of twice the angle at which a fold would run.
    spare: Vec<Vec2>,
    claims: Vec<Claim>,
}

/// Heights in metres, row by row, with [`TEXELS`] to a cell each way. Each `seed` gives other strokes.
pub(crate) fn draw(pattern: &Pattern, points: &[Vec3A], style: CreaseStyle, seed: f32) -> Vec<f32> {
    let grid = pattern.tube.grid;
    let mut tracer = Tracer {
        pattern,
        style,
        spare: spare_cloth(pattern, points, seed),
        claims: vec![Claim::None; grid.len()],
    };
    let slack = tracer
        .spare
        .iter()
        .map(|spare| spare.length())
        .zip(grid.places());
    let mut seeds: Vec<_> = slack
        .filter(|&(spare, _)| spare > style.least_spare)
        .collect();
    seeds.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut heights = vec![0.0; grid.len() * TEXELS * TEXELS];
    for (_, (column, row)) in seeds {
        if tracer.claims[grid.node(column, row)] == Claim::None {
            let start = Vec2::new(column as f32, row as f32) + 0.5;
            let mut stroke = tracer.trace(start, -1.0);
            stroke.reverse();
            stroke.pop();
            stroke.extend(tracer.trace(start, 1.0));
            tracer.paint(&stroke, &mut heights);
        }
    }
    heights
}

fn spare_cloth(pattern: &Pattern, points: &[Vec3A], seed: f32) -> Vec<Vec2> {
    let grid = pattern.tube.grid;
    let of_cell = |(node, (column, row)): (usize, (isize, isize))| {
        let cell = pattern.cells[node];
        let own = &pattern.tube.nodes[node];
        let cut = pattern.tube.cuts[row as usize];
        let [here, after, below, across] = [(0, 0), (1, 0), (0, 1), (1, 1)]
            .map(|(on, under)| points[grid.node(column + on, row + under)]);
        let round = (after - here + across - below) / (2.0 * cell.round);
        let down = (below - here + across - after) / (2.0 * cell.down);
        // The principal stretches, from the first fundamental form.
        let bias = Vec2::new(
            0.5 * (round.length_squared() - down.length_squared()),
            round.dot(down) - cell.skew,
        );
        let mean = 0.5 * (round.length_squared() + down.length_squared());
        let [most, least] = [1.0, -1.0].map(|sign| (mean + sign * bias.length()).max(0.0).sqrt());
        let whim = 1.0 + 0.6 * noise_3d(Vec3::from(own.position) * 11.0 + seed);
        let is_open = own.is_seen && row + 1 < grid.rows as isize;
        let leave = f32::from(is_open)
            * whim
            * smoothstep(0.0, 0.008, pattern.leashes[node])
            * cut.flatness
            * (1.0 - 0.6 * cut.canvas);
        bias.normalize_or_zero() * (most.min(1.0) + 0.5 * (most - 1.0).max(0.0) - least) * leave
    };
    let mut spare: Vec<Vec2> = grid.places().enumerate().map(of_cell).collect();
    for _ in 0..3 {
        let blurred = |(own, place): (&Vec2, _)| {
            (*own
                + grid
                    .neighbours(place)
                    .iter()
                    .map(|&other| spare[other])
                    .sum::<Vec2>())
                / 5.0
        };
        spare = spare.iter().zip(grid.places()).map(blurred).collect();
    }
    spare
}

/// A soft ridge over a sharp valley, by widths from the crest.
fn profile(across: f32) -> f32 {
    let bump = |x: f32| {
        let inside = (1.0 - x * x).max(0.0);
        inside * inside * inside
    };
    bump(across * if across < 0.0 { 0.42 } else { 0.77 })
        - 0.55 * bump((across - 1.0) * if across < 1.0 { 1.25 } else { 0.7 })
}

impl Tracer<'_> {
    /// The shortest and the longest stroke, in dabs, which are half a width apart.
    const DABS: (usize, usize) = (12, 42);

    fn cell_at(&self, place: Vec2) -> usize {
        let grid = self.pattern.tube.grid;
        grid.node(
            (floor(place.x) as isize).rem_euclid(grid.columns as isize),
            floor(place.y) as isize,
        )
    }

    fn size_at(&self, place: Vec2) -> Vec2 {
        let cell = self.pattern.cells[self.cell_at(place)];
        Vec2::new(cell.round, cell.down).max(Vec2::splat(0.006))
    }

    /// The unit direction of a fold in a cell, either way.
    fn heading(&self, cell: usize) -> Vec2 {
        let doubled = self.spare[cell].normalize_or(Vec2::X);
        (doubled + Vec2::X).normalize_or(Vec2::Y)
    }

    /// Follows a fold one way, turning slowly, until the spare cloth runs out or is another stroke's.
    fn trace(&self, mut place: Vec2, way: f32) -> Vec<Dab> {
        let first = self.cell_at(place);
        let mut heading = way * self.heading(first);
        let mut spare = self.spare[first].length();
        let rows = 0.0..(self.pattern.tube.grid.rows - 1) as f32;
        let mut dabs = Vec::new();
        while dabs.len() < Self::DABS.1 / 2 {
            let cell = self.cell_at(place);
            let agreement = self.heading(cell).dot(heading);
            spare = mix(
                spare,
                self.spare[cell].length() * agreement * agreement,
                0.2,
            );
            let is_blocked =
                self.claims[cell] == Claim::NoEntry || self.pattern.leashes[cell] == 0.0;
            if spare < 0.4 * self.style.least_spare || is_blocked || !rows.contains(&place.y) {
                break;
            }
            dabs.push(Dab {
                place,
                heading: way * heading,
                spare,
            });
            heading = (heading + 0.2 * agreement * self.heading(cell)).normalize();
            place += heading * 0.5 * self.style.width / self.size_at(place);
        }
        dabs
    }

    /// Visits what lies near a dab on a grid that is `fineness` times the lattice's, with its distances along and across.
    fn near(&self, dab: Dab, reach: f32, fineness: usize, mut visit: impl FnMut(usize, f32, f32)) {
        let lattice = self.pattern.tube.grid;
        let grid = Grid {
            columns: lattice.columns * fineness,
            rows: lattice.rows * fineness,
        };
        let size = self.size_at(dab.place) / fineness as f32;
        let middle = Vec2::new(dab.place.x.rem_euclid(lattice.columns as f32), dab.place.y)
            * fineness as f32;
        let reach = (reach / size).min(Vec2::splat(0.5 * grid.columns as f32));
        let [low, high] = [middle - reach, middle + reach]
            .map(|corner| corner.to_array().map(|at| floor(at) as isize));
        for row in low[1].max(0)..=high[1].min(grid.rows as isize - 1) {
            for column in low[0]..=high[0] {
                let offset = (Vec2::new(column as f32, row as f32) + 0.5 - middle) * size;
                visit(
                    grid.node(column, row),
                    dab.heading.dot(offset),
                    dab.heading.perp_dot(offset),
                );
            }
        }
    }

    fn paint(&mut self, stroke: &[Dab], heights: &mut [f32]) {
        if stroke.len() < Self::DABS.0 {
            return;
        }
        let style = self.style;
        let size = (stroke.len() as f32 / Self::DABS.1 as f32)
            .sqrt()
            .clamp(0.6, 1.0);
        // The valley is always the lower side.
        let below = stroke.iter().map(|dab| dab.heading.x).sum::<f32>().signum();
        let mut claims = std::mem::take(&mut self.claims);
        for (index, &dab) in stroke.iter().enumerate() {
            let from_middle = (2 * index + 1) as f32 / stroke.len() as f32 - 1.0;
            let fullness = 1.0 - from_middle * from_middle;
            let width = style.width * size * (0.5 + 0.5 * fullness);
            let height = style.height * size * dab.spare.min(0.2).sqrt() * fullness;
            self.near(
                dab,
                2.3 * width + 0.3 * style.width,
                TEXELS,
                |texel, along, across| {
                    let tent = 0.5 - 0.5 * along.abs() / style.width;
                    if tent > 0.0 {
                        heights[texel] += tent * height * profile(below * across / width);
                    }
                },
            );
            self.near(dab, style.spacing, 1, |cell, along, across| {
                let claim = match Vec2::new(2.0 * along, across).length() / style.spacing {
                    ..0.45 => Claim::NoEntry,
                    ..1.0 => Claim::NoStart,
                    _ => Claim::None,
                };
                claims[cell] = claims[cell].max(claim);
            });
        }
        self.claims = claims;
    }
}
