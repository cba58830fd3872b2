//! Cubic Hermite splines through given points. Knots must rise; outside them a curve keeps its end value.

use std::ops::{Add, Mul, Sub};

use super::portable::Portable;

/// A number or a vector.
pub(crate) trait Value:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<f32, Output = Self>
{
}

impl<T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>> Value for T {}

/// A piecewise cubic through at least two points.
#[derive(Clone, Debug)]
pub(crate) struct Curve<T> {
    knots: Vec<f32>,
    values: Vec<T>,
    slopes: Vec<T>,
}

impl<T: Value> Curve<T> {
    /// The natural spline: continuous in curvature, straight at its ends.
    pub(crate) fn natural(points: impl IntoIterator<Item = (f32, T)>) -> Self {
        let (knots, values): (Vec<f32>, Vec<T>) = points.into_iter().unzip();
        let count = knots.len();
        // The slopes solve a tridiagonal system, by the Thomas algorithm. Each span adds to the rows at its two
        // ends.
        let mut diagonal = vec![0.0; count];
        let mut slopes = vec![values[0] * 0.0; count];
        let coupling = |span: usize| 1.0 / (knots[span + 1] - knots[span]);
        for span in 0..count - 1 {
            let pull = (values[span + 1] - values[span]) * (3.0 * coupling(span).whole_power(2));
            diagonal[span] += 2.0 * coupling(span);
            slopes[span] = slopes[span] + pull;
            let carried = coupling(span) / diagonal[span];
            diagonal[span + 1] = (2.0 - carried) * coupling(span);
            slopes[span + 1] = pull - slopes[span] * carried;
        }
        slopes[count - 1] = slopes[count - 1] * diagonal[count - 1].recip();
        for span in (0..count - 1).rev() {
            slopes[span] =
                (slopes[span] - slopes[span + 1] * coupling(span)) * diagonal[span].recip();
        }
        Self {
            knots,
            values,
            slopes,
        }
    }

    /// The natural spline through values spaced evenly from 0 to 1.
    pub(crate) fn even(values: impl ExactSizeIterator<Item = T>) -> Self {
        let last = (values.len() - 1) as f32;
        Self::natural(
            values
                .enumerate()
                .map(|(index, value)| (index as f32 / last, value)),
        )
    }

    /// The value at a place.
    pub(crate) fn at(&self, place: f32) -> T {
        let span = self
            .knots
            .partition_point(|&knot| knot <= place)
            .clamp(1, self.knots.len() - 1)
            - 1;
        let width = self.knots[span + 1] - self.knots[span];
        let share = ((place - self.knots[span]) / width).clamp(0.0, 1.0);
        let rest = 1.0 - share;
        self.values[span]
            + (self.values[span + 1] - self.values[span]) * (share * share * (3.0 - 2.0 * share))
            + (self.slopes[span] * rest - self.slopes[span + 1] * share) * (share * rest * width)
    }
}

impl Curve<f32> {
    /// A curve that never overshoots its points, and is flat at its ends. Each slope is the harmonic mean of the
    /// chords on either side (Fritsch and Butland), or 0 at a peak.
    pub(crate) fn monotone(points: impl IntoIterator<Item = (f32, f32)>) -> Self {
        let (knots, values): (Vec<f32>, Vec<f32>) = points.into_iter().unzip();
        let chord =
            |span: usize| (values[span + 1] - values[span]) / (knots[span + 1] - knots[span]);
        let mut slopes = vec![0.0; knots.len()];
        for (knot, slope) in slopes.iter_mut().enumerate().take(knots.len() - 1).skip(1) {
            let before = chord(knot - 1);
            let after = chord(knot);
            if before * after > 0.0 {
                *slope = 2.0 * before * after / (before + after);
            }
        }
        Self {
            knots,
            values,
            slopes,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn natural_spline_matches_the_closed_form() {
        // Through (0, 0), (1, 1), (2, 0) the first span is 1.5 x − 0.5 x³.
        let curve = Curve::natural([(0.0, 0.0_f32), (1.0, 1.0), (2.0, 0.0)]);
        assert!((curve.at(0.5) - 0.6875).abs() < 1e-6);
        assert!((curve.at(1.5) - 0.6875).abs() < 1e-6);
    }

    #[test]
    fn monotone_curve_stays_between_its_points() {
        let curve = Curve::monotone([(0.0, 0.0), (1.0, 0.1), (1.2, 5.0), (4.0, 5.1)]);
        let samples: Vec<f32> = (0..=400)
            .map(|step| curve.at(step as f32 / 100.0))
            .collect();
        assert!(samples.windows(2).all(|pair| pair[1] >= pair[0] - 1e-6));
        assert_eq!((samples[0], samples[400]), (0.0, 5.1));
    }
}
