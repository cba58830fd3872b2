//! Finds the θ at which someone fits a budget of triangles.

use super::error::ExportError;
use super::web;
use crate::mesher::THETA_RANGE;
use crate::model::{Model, ModelError};

/// A dressed person has about this many triangles at a θ of 1, and their count goes as θ to the power of minus `POWER`.
const AT_ONE_RADIAN: f32 = 1750.0;
const POWER: f32 = 1.4;
const MOST_TRIES: usize = 7;
/// The share of a budget at which the search ends.
const ENOUGH: f32 = 0.92;

/// The θ at which most people have about `triangles`.
pub(super) fn usual_theta(triangles: f32) -> f32 {
    (AT_ONE_RADIAN / triangles)
        .powf(POWER.recip())
        .clamp(*THETA_RANGE.start(), *THETA_RANGE.end())
}

/// A model of at most `most` triangles. The search ends at one that uses nearly all of them. Counts jump where
/// fingers and the modelled face begin, so there may be none, and then it gives the fullest that it found.
pub(super) fn grow_within(
    most: usize,
    grow: impl Fn(f32) -> Result<Model, ModelError>,
) -> Result<Model, ExportError> {
    let (finest, coarsest) = (*THETA_RANGE.start(), *THETA_RANGE.end());
    let wanted = 0.5 * (1.0 + ENOUGH) * most as f32;
    let guess = |theta: f32, count: f32| {
        (theta * (count / wanted).powf(POWER.recip())).clamp(finest, coarsest)
    };
    let mut theta = usual_theta(wanted);
    let mut too_fine = 0.0;
    let mut fullest: Option<Model> = None;
    for tries in 1.. {
        let model = grow(theta)?;
        let count = web::narrowed(&model).triangle_count();
        if count <= most {
            if count as f32 >= ENOUGH * most as f32 || theta == finest {
                return Ok(model);
            }
            fullest = Some(model);
        } else if theta == coarsest {
            return Err(ExportError::OverBudget { least: count, most });
        } else {
            too_fine = theta;
        }
        let next = guess(theta, count as f32);
        theta = match &fullest {
            Some(_) if tries >= MOST_TRIES => break,
            Some(fits) if next <= too_fine || next >= fits.theta => (too_fine * fits.theta).sqrt(),
            None if tries >= MOST_TRIES => coarsest,
            _ => next,
        };
    }
    Ok(fullest.expect("the search ends only once one fits"))
}
