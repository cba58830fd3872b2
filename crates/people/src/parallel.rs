//! Runs work on every core with the `threads` feature, and on the calling thread without it.
//!
//! Never call this while making a cache's value or initialising any other `OnceLock`. A rayon thread runs other jobs
//! while it waits, and one of those could wait for the value that this thread has yet to finish.

/// The result of `work` for each of a few large jobs, in order.
pub(crate) fn map<Job: Send, Output: Send>(
    jobs: impl IntoIterator<Item = Job>,
    work: impl Fn(Job) -> Output + Send + Sync,
) -> Vec<Output> {
    #[cfg(feature = "threads")]
    use rayon::prelude::*;
    #[cfg(feature = "threads")]
    let jobs = Vec::from_iter(jobs).into_par_iter().with_max_len(1);
    #[cfg(not(feature = "threads"))]
    let jobs = jobs.into_iter();
    jobs.map(work).collect()
}
