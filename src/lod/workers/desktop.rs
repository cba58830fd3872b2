//! Threads that share the backlog.

use std::collections::{HashSet, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use super::{Done, Grown, Job};
use crate::lod::subject::Recipe;
use crate::platform::background;

struct Backlog<R> {
    jobs: VecDeque<Job<R>>,
    /// People whose job has been taken, and whose result has not yet been dealt with.
    busy: HashSet<usize>,
    /// How many luxuries are being grown, and how many may be.
    luxuries: (usize, usize),
    closed: bool,
}

impl<R> Backlog<R> {
    fn next(&self) -> Option<usize> {
        self.jobs
            .iter()
            .position(|job| !job.is_luxury || self.luxuries.0 < self.luxuries.1)
    }
}

struct Shared<R> {
    backlog: Mutex<Backlog<R>>,
    changed: Condvar,
}

impl<R> Shared<R> {
    fn lock(&self) -> MutexGuard<'_, Backlog<R>> {
        self.backlog.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits for a job. `None` once there will be no more.
    fn take(&self) -> Option<Job<R>> {
        let idle = |backlog: &mut Backlog<R>| backlog.next().is_none() && !backlog.closed;
        let mut backlog = self
            .changed
            .wait_while(self.lock(), idle)
            .unwrap_or_else(PoisonError::into_inner);
        let next = backlog.next()?;
        let job = backlog.jobs.remove(next)?;
        backlog.luxuries.0 += usize::from(job.is_luxury);
        backlog.busy.insert(job.id);
        Some(job)
    }
}

/// The pool. When it is dropped, each thread ends after the job in hand, and nothing waits for that.
pub(in crate::lod) struct Workers<R, Packed> {
    shared: Arc<Shared<R>>,
    results: Receiver<Done<R, Packed>>,
}

impl<R: Recipe, Packed: Send + 'static> Workers<R, Packed> {
    pub(in crate::lod) fn start(
        threads: usize,
        pack: impl Fn(R::Model) -> Packed + Clone + Send + 'static,
    ) -> Self {
        let backlog = Mutex::new(Backlog {
            jobs: VecDeque::new(),
            busy: HashSet::new(),
            luxuries: (0, threads.saturating_sub(1).max(1)),
            closed: false,
        });
        let shared = Arc::new(Shared {
            backlog,
            changed: Condvar::new(),
        });
        let (sender, results) = channel();
        for index in 0..threads.max(1) {
            let shared = Arc::clone(&shared);
            let sender = sender.clone();
            let pack = pack.clone();
            // One core is left to the main thread. A worker beyond that has only what the others leave.
            let is_spare = index > 0 && index + 1 >= background::cores();
            background::spawn(move || {
                if is_spare {
                    background::give_way();
                }
                work(&shared, &sender, pack);
            })
            .expect("the system starts a thread");
        }
        Self { shared, results }
    }

    /// Frees the people whose results have been dealt with, and replaces the backlog. Jobs for people who
    /// are still busy are left out.
    pub(in crate::lod) fn plan(&self, dealt_with: &[usize], wanted: impl Iterator<Item = Job<R>>) {
        let Backlog { jobs, busy, .. } = &mut *self.shared.lock();
        for id in dealt_with {
            busy.remove(id);
        }
        jobs.clear();
        jobs.extend(wanted.filter(|job| !busy.contains(&job.id)));
        if !jobs.is_empty() {
            self.shared.changed.notify_all();
        }
    }

    /// The results that are in.
    pub(in crate::lod) fn finished(&self) -> impl Iterator<Item = Done<R, Packed>> {
        self.results.try_iter()
    }

    /// The next result. There must be a job in the backlog or in hand.
    pub(in crate::lod) fn wait(&self) -> Option<Done<R, Packed>> {
        self.results.recv().ok()
    }
}

impl<R, Packed> Drop for Workers<R, Packed> {
    fn drop(&mut self) {
        let mut backlog = self.shared.lock();
        backlog.jobs.clear();
        backlog.closed = true;
        self.shared.changed.notify_all();
    }
}

fn work<R: Recipe, Packed>(
    shared: &Shared<R>,
    results: &Sender<Done<R, Packed>>,
    pack: impl Fn(R::Model) -> Packed,
) {
    while let Some(job) = shared.take() {
        let grow = || Ok(Grown::new::<R>(job.recipe.grow(job.grade)?, &pack));
        let outcome = catch_unwind(AssertUnwindSafe(grow))
            .unwrap_or_else(|_| Err("a bug made the mesher panic".into()));
        shared.lock().luxuries.0 -= usize::from(job.is_luxury);
        if results.send(Done { job, outcome }).is_err() {
            return;
        }
    }
}
