//! Interpolation of single numbers, as the gait needs it.

/// Linear interpolation of numbers that wrap at `period`, going forwards from `from`.
pub(super) fn mix_cyclic(from: f32, to: f32, share: f32, period: f32) -> f32 {
    (from + (to - from).rem_euclid(period) * share) % period
}

/// 0 up to `low`, 1 from `high`, and a straight line between.
pub(super) fn ramp(low: f32, high: f32, value: f32) -> f32 {
    ((value - low) / (high - low)).clamp(0.0, 1.0)
}

/// The quadratic smooth minimum: the lesser of two numbers, rounded off where they are within `width`. Never above either.
pub(super) fn soft_min(a: f32, b: f32, width: f32) -> f32 {
    let overlap = (width - (a - b).abs()).max(0.0);
    a.min(b) - overlap * overlap / (4.0 * width)
}

/// The Catmull-Rom spline through keys spread evenly over 0..=1.
pub(super) fn spline<const KEYS: usize>(keys: [f32; KEYS], at: f32) -> f32 {
    let scaled = at.clamp(0.0, 1.0) * (KEYS - 1) as f32;
    let span = (scaled as usize).min(KEYS - 2);
    let from = keys[span];
    let to = keys[span + 1];
    let t = scaled - span as f32;
    let rise = to - from;
    let leaving = if span == 0 {
        rise
    } else {
        (to - keys[span - 1]) / 2.0
    };
    let arriving = keys.get(span + 2).map_or(rise, |next| (next - from) / 2.0);
    from + t
        * (leaving
            + t * (3.0 * rise - 2.0 * leaving - arriving + t * (leaving + arriving - 2.0 * rise)))
}
