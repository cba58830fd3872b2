//! Orders for the page's workers. Each plan withdraws those that no worker has taken, and places what is wanted now.

use std::collections::HashSet;

use super::{Done, Grown, Job};
use crate::lod::subject::Recipe;
use crate::platform::background::Task;

/// Enough to keep the workers busy through a slow frame.
const MOST_ORDERS: usize = 64;

pub(in crate::lod) struct Workers<R: Recipe, Packed> {
    orders: Vec<(Job<R>, Task<R::Model>)>,
    /// People whose result has been given out, and not yet dealt with.
    answered: HashSet<usize>,
    most_luxuries: usize,
    pack: Box<dyn Fn(R::Model) -> Packed>,
}

impl<R: Recipe, Packed> Workers<R, Packed> {
    pub(in crate::lod) fn start(
        workers: usize,
        pack: impl Fn(R::Model) -> Packed + 'static,
    ) -> Self {
        Self {
            orders: Vec::new(),
            answered: HashSet::new(),
            most_luxuries: workers.saturating_sub(1).max(1),
            pack: Box::new(pack),
        }
    }

    /// Frees the people whose results have been dealt with, and replaces the backlog.
    pub(in crate::lod) fn plan(
        &mut self,
        dealt_with: &[usize],
        wanted: impl Iterator<Item = Job<R>>,
    ) {
        self.answered.retain(|id| !dealt_with.contains(id));
        self.orders.retain(|(_, task)| task.has_begun());
        for job in wanted {
            let others = || self.orders.iter().map(|(other, _)| other);
            let is_busy =
                self.answered.contains(&job.id) || others().any(|other| other.id == job.id);
            let must_wait = job.is_luxury
                && others().filter(|other| other.is_luxury).count() >= self.most_luxuries;
            if self.orders.len() >= MOST_ORDERS {
                break;
            } else if !is_busy && !must_wait {
                let task = R::order(&job.recipe, job.grade);
                self.orders.push((job, task));
            }
        }
    }

    /// The results that are in.
    pub(in crate::lod) fn finished(&mut self) -> Vec<Done<R, Packed>> {
        let mut finished = Vec::new();
        for (job, mut task) in std::mem::take(&mut self.orders) {
            match task.take(false) {
                None => self.orders.push((job, task)),
                Some(outcome) => {
                    self.answered.insert(job.id);
                    let outcome = outcome.map(|model| Grown::new::<R>(model, &self.pack));
                    finished.push(Done { job, outcome });
                }
            }
        }
        finished
    }

    /// Always `None`, since a page cannot wait.
    pub(in crate::lod) fn wait(&self) -> Option<Done<R, Packed>> {
        None
    }
}
