//! What the checks of all shape files are written with.

/// No number in a shape file is anywhere near ten metres.
const LARGEST: f32 = 10_000.0;

/// Something wrong in a shape file that parsed.
pub(super) struct ShapeFault {
    pub place: String,
    pub cause: String,
}

impl ShapeFault {
    pub fn new(place: impl Into<String>, cause: impl Into<String>) -> Self {
        Self {
            place: place.into(),
            cause: cause.into(),
        }
    }
}

/// An error with no place, unless the condition holds.
pub(super) fn require(holds: bool, cause: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(cause.to_owned()) }
}

/// Refuses NaN, and any number beyond [`LARGEST`].
pub(super) fn check_magnitudes(numbers: impl IntoIterator<Item = f32>) -> Result<(), String> {
    numbers
        .into_iter()
        .find(|number| number.is_nan() || number.abs() > LARGEST)
        .map_or(Ok(()), |number| {
            Err(format!(
                "{number} is not a number between -{LARGEST} and {LARGEST}"
            ))
        })
}

pub(super) fn ascending(values: impl IntoIterator<Item = f32>) -> bool {
    values
        .into_iter()
        .is_sorted_by(|before, after| before < after)
}

/// Whether there are at least two knots, each finite and greater than the last.
pub(super) fn is_rising(knots: impl IntoIterator<Item = f32>) -> bool {
    let knots: Vec<f32> = knots.into_iter().collect();
    knots.len() >= 2
        && all_in_range(knots.iter().copied())
        && knots.windows(2).all(|pair| pair[0] < pair[1])
}

/// Whether every number is one that millimetres or degrees on a head could be.
pub(super) fn all_in_range(numbers: impl IntoIterator<Item = f32>) -> bool {
    numbers.into_iter().all(|number| number.abs() <= 1000.0)
}

/// Whether every number is from 0.01 to 1000, and so safe to divide by.
pub(super) fn all_positive(numbers: impl IntoIterator<Item = f32>) -> bool {
    numbers
        .into_iter()
        .all(|number| (0.01..=1000.0).contains(&number))
}

/// An error at `place`, unless the condition holds.
pub(super) fn require_at(holds: bool, place: &str, cause: &str) -> Result<(), ShapeFault> {
    if holds {
        Ok(())
    } else {
        Err(ShapeFault::new(place, cause))
    }
}

/// Checks that each field, or each number in it, is within a range.
macro_rules! within {
    ($place:expr, $($field:literal: $values:expr => $least:literal to $most:literal),* $(,)?) => {
        $($crate::catalog::shapes::validate::require_at(
            $values.into_iter().all(|value| ($least..=$most).contains(&value)),
            $place,
            concat!($field, " must be from ", stringify!($least), " to ", stringify!($most)),
        )?;)*
    };
}
pub(super) use within;

/// Checks each member of a list, under a name such as `layers[2]`.
pub(super) fn each<T>(
    name: &str,
    list: &[T],
    most: usize,
    check: impl Fn(&T, &str) -> Result<(), ShapeFault>,
) -> Result<(), ShapeFault> {
    require_at(
        list.len() <= most,
        name,
        &format!("there may be at most {most}"),
    )?;
    list.iter()
        .enumerate()
        .try_for_each(|(index, member)| check(member, &format!("{name}[{index}]")))
}
