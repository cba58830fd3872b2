//! Small functions of one number: interpolation and rounding.

/// 0 at `start`, 1 at `end`, flat at both. `start` may exceed `end`.
#[inline]
pub fn smoothstep(start: f32, end: f32, value: f32) -> f32 {
    let share = ((value - start) / (end - start)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// `from` at share 0, `to` at share 1.
#[inline]
pub(crate) fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// `value.floor()` within the range of `i32`. Without SSE4.1 that is a library call, and was 4% of an export.
#[inline]
pub(crate) fn floor(value: f32) -> f32 {
    let whole = value as i32 as f32;
    whole - f32::from(whole > value)
}

/// The same angle in turns, from 0 to 1.
#[inline]
pub(crate) fn wrapped(turns: f32) -> f32 {
    turns - floor(turns)
}
