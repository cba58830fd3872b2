//! Hanging cloth from the convex hull of what is under it.
//!
//! Each slice across a panel is kept as its support function: how far it reaches in each direction. That is
//! its convex hull, and ease, layering and hanging all become sums and maxima of it. In table millimetres.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3A};

use crate::body::{Chain, ChainLayout};
use crate::catalog::garment::Drape;
use crate::maths::{Curve, mix, smoothstep};

/// The support of a slice with nothing in it.
const EMPTY: f32 = -1e4;
/// The slope at which the clearance over an under-layer fades beyond that layer's edge.
const LAYER_SLOPE: f32 = 0.22;

/// The convex hull of each row of a panel's shaft.
pub(super) struct Hull<'a> {
    layout: &'a ChainLayout,
    /// For a trouser leg, the height of the crotch in metres.
    crotch: Option<f32>,
    /// The outward and forward components of each column's direction.
    directions: (Vec<f32>, Vec<f32>),
    /// The support function of each slice, with a value for each column.
    support: Vec<f32>,
}

impl<'a> Hull<'a> {
    pub fn new(layout: &'a ChainLayout, crotch: Option<f32>) -> Self {
        let grid = &layout.grid;
        let directions = (0..grid.columns)
            .map(|column| (TAU * column as f32 / grid.columns as f32).sin_cos())
            .unzip();
        Self {
            layout,
            crotch,
            directions,
            support: vec![EMPTY; (grid.shaft_rows + 1) * grid.columns],
        }
    }

    fn step(&self) -> f32 {
        let grid = &self.layout.grid;
        (grid.core.1 - grid.core.0) / grid.shaft_rows as f32
    }

    /// Adds the points where a chain's meridians cross the slices, where its `mask`, if any, is positive.
    pub fn add(&mut self, chain: &Chain, mask: Option<&[f32]>) {
        let frame = self.layout.frame;
        let grid = self.layout.grid;
        let step = self.step();
        let columns = chain.layout.grid.columns;
        let points = chain.texel_points();
        let local: Vec<Vec3> = points.iter().map(|&point| frame.locate(point)).collect();
        let slice = |texel: usize| (local[texel].y - grid.core.0) / step;
        // Every other meridian of a fine map is plenty for a hull.
        for texel in (0..points.len() - columns).step_by(1 + columns / 64) {
            let from = slice(texel);
            let to = slice(texel + columns);
            let crossed = from.min(to).max(0.0).ceil() as usize
                ..(from.max(to) + 1.0).min(grid.shaft_rows as f32 + 1.0) as usize;
            if crossed.is_empty()
                || points[texel].x < -1e-4
                || from == to
                || mask.is_some_and(|mask| mask[texel].max(mask[texel + columns]) < 0.0)
            {
                continue;
            }
            for row in crossed {
                let point =
                    points[texel].lerp(points[texel + columns], (row as f32 - from) / (to - from));
                // Near the crotch the trunk is left out of the hull, or each trouser leg would hang from it as
                // a flat slab.
                let is_fork = self.crotch.is_some_and(|crotch| {
                    point.x < 0.05 * smoothstep(crotch + 0.07, crotch, point.y)
                });
                if is_fork && chain.layout.symmetric {
                    continue;
                }
                self.include(row, point);
                // A trouser leg's hull includes some of the other side, so that the two meet without a crease.
                let across = self
                    .crotch
                    .map(|crotch| 0.8 * smoothstep(crotch - 0.035, crotch + 0.13, point.y));
                if let Some(share) = across
                    .or(self.layout.symmetric.then_some(1.0))
                    .filter(|&share| share > 0.0)
                {
                    self.include(row, point * Vec3A::new(-share, 1.0, 1.0));
                }
            }
        }
    }

    fn include(&mut self, row: usize, point: Vec3A) {
        let Vec3 { x, z, .. } = self.layout.frame.locate(point);
        let columns = self.layout.grid.columns;
        let directions = self.directions.0.iter().zip(&self.directions.1);
        for (reach, (outward, forward)) in self.support[row * columns..][..columns]
            .iter_mut()
            .zip(directions)
        {
            let along = x * outward + z * forward;
            *reach = if along > *reach { along } else { *reach };
        }
    }

    /// The radii in metres of cloth hung round this hull and `gap` clear of `layers`, row by row.
    pub fn hang(mut self, drape: &Drape, bands: &[[f32; 4]], layers: &Self, gap: f32) -> Vec<f32> {
        let grid = self.layout.grid;
        let step = self.step();
        let v = |row: usize| grid.core.0 + step * row as f32;
        let [ease, hang, slope] = [1, 2, 3].map(|column| {
            let curve = Curve::monotone(drape.fit.iter().map(|row| (row[0], row[column])));
            (0..=grid.shaft_rows)
                .map(|row| curve.at(v(row)))
                .collect::<Vec<f32>>()
        });
        let mut downward: Vec<usize> = (0..=grid.shaft_rows).collect();
        if self.layout.frame.axes.y_axis.y > 0.0 {
            downward.reverse();
        }
        let gathers: Vec<(f32, f32)> = (0..=grid.shaft_rows)
            .map(|row| gather(bands, v(row)))
            .collect();
        let closing = ParabolicClosing::new(step, drape.bridge);
        let blur = GaussianBlur::new(14.0 / step);
        let is_symmetric = self.layout.symmetric;
        for column in 0..if is_symmetric {
            grid.columns / 2 + 1
        } else {
            grid.columns
        } {
            let line = |hull: &Self| -> Vec<f32> {
                hull.support[column..]
                    .iter()
                    .step_by(grid.columns)
                    .copied()
                    .collect()
            };
            let bare = limit_slope(line(&self), 2.0 * step);
            let under = limit_slope(line(layers), LAYER_SLOPE * step);
            let mut cloth = closing.apply(&bare);
            let mut fallen = EMPTY;
            for &row in &downward {
                let least = (cloth[row] + ease[row]).max(under[row] + gap);
                fallen = least.max(fallen - slope[row] * step);
                cloth[row] = mix(least, fallen, hang[row]);
            }
            for (row, cloth) in blur.apply(&cloth).into_iter().enumerate() {
                let least = bare[row].max(under[row] + gap - 1.0);
                let (pull, band_ease) = gathers[row];
                let slice = &mut self.support[row * grid.columns..];
                slice[column] = mix(cloth, least + band_ease, pull).max(least);
                if is_symmetric {
                    slice[(grid.columns - column) % grid.columns] = slice[column];
                }
            }
        }
        self.radii()
    }

    /// From support to radius: a ray stops at the nearest of the lines that bound the hull.
    fn radii(&self) -> Vec<f32> {
        let columns = self.layout.grid.columns;
        let mut radii = vec![f32::MAX; self.support.len()];
        for (radii, support) in radii
            .chunks_exact_mut(columns)
            .zip(self.support.chunks_exact(columns))
        {
            let round = [support, support, support].concat();
            for first in columns - columns / 5..=columns + columns / 5 {
                let scale = self.layout.frame.girth / self.directions.1[first % columns];
                for (radius, reach) in radii.iter_mut().zip(&round[first..]) {
                    *radius = if reach * scale < *radius {
                        reach * scale
                    } else {
                        *radius
                    };
                }
            }
        }
        radii.into_iter().map(|radius| radius.max(0.005)).collect()
    }
}

/// How strongly a band pulls the cloth in at `v`, and that band's ease. Cloth blouses over a band's edge.
fn gather(bands: &[[f32; 4]], v: f32) -> (f32, f32) {
    let pulls = bands.iter().map(|&[from, to, ease, run_in]| {
        let inside = smoothstep(from - run_in, from, v) * smoothstep(to + run_in, to, v);
        Vec2::new(1.0 - (1.0 - inside).sqrt(), ease)
    });
    pulls
        .fold(
            Vec2::ZERO,
            |most, pull| if pull.x > most.x { pull } else { most },
        )
        .into()
}

/// Raises a line until it nowhere falls by more than `fall` a step, either way.
fn limit_slope(mut line: Vec<f32>, fall: f32) -> Vec<f32> {
    for _ in 0..2 {
        for index in 1..line.len() {
            line[index] = line[index].max(line[index - 1] - fall);
        }
        line.reverse();
    }
    line
}

/// Bridges the hollows of a line: a morphological closing (a dilation, then an erosion) by a parabola.
struct ParabolicClosing(Vec<f32>);

impl ParabolicClosing {
    fn new(step: f32, radius: f32) -> Self {
        const DEEPEST: f32 = 30.0;
        Self(
            (0..)
                .map(|steps| (steps as f32 * step).powi(2) / (2.0 * radius))
                .take_while(|&sag| sag < DEEPEST)
                .collect(),
        )
    }

    fn apply(&self, line: &[f32]) -> Vec<f32> {
        let raised = self.dilate(line.to_vec());
        // Past its ends the line counts as low, so that an end is not mistaken for the floor of a hollow.
        let reach = self.0.len() - 1;
        let lowered = self.dilate(raised.into_iter().map(|height| -height).collect());
        lowered[2 * reach..][..line.len()]
            .iter()
            .map(|depth| -depth)
            .collect()
    }

    /// The result is longer by the parabola's reach at each end.
    fn dilate(&self, line: Vec<f32>) -> Vec<f32> {
        let reach = self.0.len() - 1;
        let mut result = vec![EMPTY; line.len() + 2 * reach];
        for shift in 0..=2 * reach {
            let sag = self.0[shift.abs_diff(reach)];
            for (most, height) in result[shift..].iter_mut().zip(&line) {
                *most = if height - sag > *most {
                    height - sag
                } else {
                    *most
                };
            }
        }
        result
    }
}

/// A Gaussian blur along a line. Beyond its ends the line is reflected through them, which keeps their slope.
struct GaussianBlur(Vec<f32>);

impl GaussianBlur {
    fn new(sigma: f32) -> Self {
        let reach = (2.0 * sigma) as i32;
        let bells: Vec<f32> = (-reach..=reach)
            .map(|tap| (-0.5 * (tap as f32 / sigma).powi(2)).exp())
            .collect();
        Self(
            bells
                .iter()
                .map(|bell| bell / bells.iter().sum::<f32>())
                .collect(),
        )
    }

    fn apply(&self, line: &[f32]) -> Vec<f32> {
        let reach = self.0.len() as isize / 2;
        let last = line.len() as isize - 1;
        let at = |index: isize| {
            let end = index.clamp(0, last);
            2.0 * line[end as usize] - line[(2 * end - index).clamp(0, last) as usize]
        };
        (0..=last)
            .map(|middle| {
                (middle - reach..)
                    .zip(&self.0)
                    .map(|(index, weight)| weight * at(index))
                    .sum()
            })
            .collect()
    }
}
