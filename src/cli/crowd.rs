//! What the commands that grow many people share.

use std::f32::consts::PI;
use std::num::NonZero;
use std::sync::atomic::{AtomicU32, Ordering};
use std::thread;

use indicatif::{ProgressBar, ProgressStyle};

/// Does `work` for each index below `count` on every core, and gives the results in order. The first error
/// stops it. A bar shows the progress, where standard error is a terminal.
pub(super) fn for_each<T: Send>(
    count: u32,
    work: impl Fn(u32) -> Result<T, String> + Sync,
) -> Result<Vec<T>, String> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left")
        .expect("it is well formed");
    let bar = ProgressBar::new(count.into()).with_style(style);
    let next = AtomicU32::new(0);
    let worker = || {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let results = indices.take_while(|&index| index < count).map(|index| {
            let result = work(index).inspect_err(|_| next.store(count, Ordering::Relaxed))?;
            bar.inc(1);
            Ok((index, result))
        });
        results.collect::<Result<Vec<_>, String>>()
    };
    let shares: Result<Vec<_>, _> = thread::scope(|scope| {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(worker)).collect();
        workers
            .into_iter()
            .map(|worker| {
                worker
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
            .collect()
    });
    bar.finish_and_clear();
    let mut results: Vec<_> = shares?.into_iter().flatten().collect();
    results.sort_by_key(|&(index, _)| index);
    Ok(results.into_iter().map(|(_, result)| result).collect())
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
