//! Finds the θ at which someone fits a budget of triangles.

use super::error::ExportError;
use crate::catalog::Catalog;
use crate::character::Look;
use crate::mesher::THETA_RANGE;
use crate::model::{Dressed, Model, ModelError};

/// A dressed person has about this many triangles at a θ of 1, and their count goes as θ to the power of minus `POWER`.
const AT_ONE_RADIAN: f32 = 1750.0;
const POWER: f32 = 1.4;
const MOST_TRIES: usize = 7;

/// The coarsest θ at which hands have fingers, and hair has locks.
const LAST_WITH_FINGERS: f32 = 0.57;

/// An extra of at most `most` triangles. Fingers are missed more than locks of hair, so those go first.
pub(super) fn extra_within(
    catalog: &Catalog,
    look: &Look,
    most: usize,
) -> Result<Model, ExportError> {
    /// Growth is much of an extra's time, so a first try that comes this near will do.
    const ENOUGH: f32 = 0.7;
    let dressed = Dressed::distant(catalog, look, LAST_WITH_FINGERS)?;
    let finished =
        [1.0, 1.01, 1.3].map(|coarser| dressed.clone().with_finish_at(coarser * LAST_WITH_FINGERS));
    let mut models = finished
        .into_iter()
        .map(|dressed| dressed.finish(catalog, look));
    match models.find(|model| model.triangle_count() <= most) {
        Some(model)
            if model.triangle_count() as f32 >= ENOUGH * most as f32
                || model.theta > LAST_WITH_FINGERS =>
        {
            Ok(model)
        }
        _ => grow_within(most, ENOUGH, |theta| {
            Ok(Dressed::distant(catalog, look, theta)?.finish(catalog, look))
        }),
    }
}

/// A model of at most `most` triangles. The search ends at one that uses a share of `enough` of them. Counts jump where
/// fingers and the modelled face begin, so there may be none, and then it gives the fullest that it found.
pub(super) fn grow_within(
    most: usize,
    enough: f32,
    grow: impl Fn(f32) -> Result<Model, ModelError>,
) -> Result<Model, ExportError> {
    let (finest, coarsest) = (*THETA_RANGE.start(), *THETA_RANGE.end());
    let wanted = 0.5 * (1.0 + enough) * most as f32;
    let guess = |theta: f32, count: f32| {
        (theta * (count / wanted).powf(POWER.recip())).clamp(finest, coarsest)
    };
    let mut theta = guess(1.0, AT_ONE_RADIAN);
    let mut too_fine = 0.0;
    let mut fullest: Option<Model> = None;
    for tries in 1.. {
        let model = grow(theta)?;
        let count = model.triangle_count();
        if count <= most {
            if count as f32 >= enough * most as f32 || theta == finest {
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
