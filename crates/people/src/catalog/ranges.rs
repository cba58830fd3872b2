//! Checks the numbers in a RON file against what is allowed.

use std::ops::RangeInclusive;

use super::{ContentError, Files};

/// Checks that each field's least and most are in order, and within what is allowed for it.
pub fn check_ranges(
    files: &Files,
    file: &str,
    ranges: impl IntoIterator<Item = (impl std::fmt::Display, (f32, f32), RangeInclusive<f32>)>,
) -> Result<(), ContentError> {
    for (field, (least, most), allowed) in ranges {
        if let Some(value) = [least, most]
            .into_iter()
            .find(|value| !allowed.contains(value))
        {
            let cause = format!(
                "{value} is not between {} and {}",
                allowed.start(),
                allowed.end()
            );
            return Err(files.error(file, field, cause));
        }
        if least > most {
            return Err(files.error(
                file,
                field,
                format!("the least, {least}, is above the most, {most}"),
            ));
        }
    }
    Ok(())
}
