//! Folds: tapered strokes, each a soft ridge over a sharp valley.

use std::f32::consts::TAU;

use flaneur_format::random::Table;
use glam::Vec2;

use crate::body::ChainLayout;
use crate::catalog::garment::Detail;
use crate::maths::{floor, mix};

/// In the plane of (millimetres round at the nominal radius, v).
struct Fold {
    middle: Vec2,
    /// The vector from the middle to one end, divided by its squared length.
    along: Vec2,
    /// The unit direction that counts as below it.
    below: Vec2,
    width: f32,
    height: f32,
    bow: f32,
    /// How far in v its effect reaches from the middle.
    reach: f32,
}

/// The folds of one side of one panel.
pub(super) struct Folds {
    folds: Vec<Fold>,
    circumference: f32,
}

impl Folds {
    /// Each `seed` jitters the folds differently.
    pub fn new(details: &[Detail], layout: &ChainLayout, seed: u32) -> Self {
        let radius = layout.grid.radius;
        let down = -layout.frame.axes.y_axis.y.signum();
        let mut random = Table::new(seed);
        let mut folds = Vec::new();
        let mut jitter = move || random.rand_float(-0.25, 0.25);
        let place = |degrees: f32, v: f32| Vec2::new(degrees.to_radians() * radius, v);
        for detail in details {
            let (Detail::Fan {
                count,
                width,
                height,
                ..
            }
            | Detail::Stack {
                count,
                width,
                height,
                ..
            }) = *detail
            else {
                continue;
            };
            for index in 0..count {
                let share = (f32::from(index) + jitter()) / f32::from(count.max(2) - 1);
                let (from, to, bow) = match *detail {
                    Detail::Fan {
                        first, last, bow, ..
                    } => {
                        let [a, b, c, d] = [0, 1, 2, 3].map(|at| mix(first[at], last[at], share));
                        (place(a, b), place(c, d), bow)
                    }
                    Detail::Stack {
                        v,
                        angles,
                        span,
                        tilt,
                        ..
                    } => {
                        let round = (0.618 * f32::from(index) + jitter()).rem_euclid(1.0);
                        let middle = place(mix(angles.0, angles.1, round), mix(v.0, v.1, share));
                        let half = place(span / 2.0, 0.0).x
                            * Vec2::new(1.0, if index % 2 == 0 { tilt } else { -tilt });
                        (middle - half, middle + half, 32.0 * jitter())
                    }
                    _ => continue,
                };
                let half = (to - from) / 2.0;
                let width = width * (1.0 + jitter());
                let across = half.perp().normalize_or_zero();
                folds.push(Fold {
                    middle: from + half,
                    along: half / half.length_squared().max(1.0),
                    below: across * (across.y * down).signum(),
                    width,
                    height: height * (1.0 + jitter()),
                    bow,
                    reach: half.y.abs() + 3.5 * width + bow.abs(),
                });
            }
        }
        Self {
            folds,
            circumference: TAU * radius,
        }
    }

    /// Millimetres of relief at a place.
    pub fn height(&self, place: Vec2) -> f32 {
        let near = self
            .folds
            .iter()
            .filter(|fold| (place.y - fold.middle.y).abs() < fold.reach);
        near.map(|fold| {
            let mut offset = place - fold.middle;
            offset.x -= self.circumference * floor(offset.x / self.circumference + 0.5);
            let fullness = 1.0 - offset.dot(fold.along).powi(2);
            let below = (offset.dot(fold.below) - fold.bow * fullness)
                / (fold.width * (0.45 + 0.55 * fullness));
            if fullness <= 0.0 || below.abs() > 3.5 {
                return 0.0;
            }
            let ridge = (-below * below * if below < 0.0 { 0.45 } else { 1.5 }).exp();
            fold.height
                * fullness
                * fullness
                * (ridge - 0.55 * (-1.6 * (below - 1.25).powi(2)).exp())
        })
        .sum()
    }
}
