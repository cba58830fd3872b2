//! What the commands that grow many people share.

use std::f32::consts::PI;

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

/// Does `work` for each index below `count` on every core, and gives the results in order. The first error
/// stops it. A bar shows the progress, where standard error is a terminal.
pub(super) fn for_each<T: Send>(
    count: u32,
    work: impl Fn(u32) -> Result<T, String> + Sync,
) -> Result<Vec<T>, String> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left")
        .expect("it is well formed");
    let bar = ProgressBar::new(count.into()).with_style(style);
    let results = (0..count)
        .into_par_iter()
        .map(|index| work(index).inspect(|_| bar.inc(1)))
        .collect();
    bar.finish_and_clear();
    results
}

pub(super) fn parse_theta(text: &str) -> Result<f32, &'static str> {
    // So that either limit may be given rounded, as 0.049 or 1.571.
    const ROUNDING: f32 = 5e-4;
    let finest = PI / 64.0;
    let coarsest = PI / 2.0;
    match text.parse::<f32>() {
        Ok(theta) if (finest - ROUNDING..=coarsest + ROUNDING).contains(&theta) => {
            Ok(theta.clamp(finest, coarsest))
        }
        _ => Err("expected radians from 0.049 (π/64) to 1.571 (π/2)"),
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU32, Ordering};

    use super::*;

    #[test]
    fn results_come_in_order_and_an_error_stops_the_work() {
        assert_eq!(
            for_each(100, |index| Ok(2 * index)),
            Ok((0..200).step_by(2).collect())
        );
        let tries = AtomicU32::new(0);
        let failing = |_| Err::<(), _>(format!("try {}", tries.fetch_add(1, Ordering::Relaxed)));
        assert!(for_each(100_000, failing).is_err() && tries.into_inner() < 1000);
    }
}
