//! The policy for one person: which mesh to grow next, how soon, and whether a grown one is still of use.

use std::cmp::Ordering;
use std::sync::Arc;

use super::view::{Level, Sight};
use super::workers::Job;

/// A first mesh is no finer than this, so that a whole crowd appears quickly.
const FIRST: Level = Level::ALL[1];

/// A mesh on the GPU.
pub(super) struct Shown<R, Handle> {
    pub recipe: Arc<R>,
    pub level: Level,
    pub handle: Handle,
    pub triangles: usize,
}

/// Why a mesh is wanted, most pressing first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    MissingInView,
    ChangedInView,
    MissingOutOfView,
    LevelInView,
    Other,
}

/// A job's place in the queue: by need, then the largest on the screen first.
pub(super) struct Urgency(Need, f32);

impl Urgency {
    pub(super) fn order(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0).then(other.1.total_cmp(&self.1))
    }
}

pub(super) struct Person<R, Handle> {
    pub shown: Option<Shown<R, Handle>>,
    pub last_seen: u64,
    /// The frame in which they came, which tells them from an earlier bearer of their id.
    arrived: u64,
    recipe: Arc<R>,
    sight: Sight,
    /// The levels at which this recipe does not grow.
    failed: [bool; Level::COUNT],
    /// Whether the mesh is a first one, which gives way to any that is nearer the ideal.
    stopgap: bool,
}

impl<R: super::Recipe, Handle> Person<R, Handle> {
    pub(super) fn new(recipe: &Arc<R>, frame: u64) -> Self {
        Self {
            shown: None,
            last_seen: frame,
            arrived: frame,
            recipe: Arc::clone(recipe),
            sight: Sight::default(),
            failed: [false; Level::COUNT],
            stopgap: false,
        }
    }

    pub(super) fn observe(&mut self, recipe: &Arc<R>, sight: Sight, frame: u64) {
        if !Arc::ptr_eq(&self.recipe, recipe) {
            recipe.succeed(&self.recipe);
            self.recipe = Arc::clone(recipe);
            self.failed = [false; Level::COUNT];
        }
        self.sight = sight;
        self.last_seen = frame;
    }

    /// The level to grow next; `None` if the mesh will do, or nothing better can be grown.
    pub(super) fn wanted_level(&self) -> Option<Level> {
        let ideal = self.sight.ideal_theta;
        // A new look is rebuilt in any case, so it takes less to change its level too.
        let slack = if self.level_of(&self.recipe).is_some() {
            1.0
        } else {
            0.7
        };
        let aim = match &self.shown {
            None => ideal.max(FIRST.theta()),
            Some(shown) if !self.stopgap && shown.level.octaves_from(ideal) < slack => {
                shown.level.theta()
            }
            Some(_) => ideal,
        };
        let growable = Level::ALL
            .into_iter()
            .filter(|level| !self.failed[level.index()]);
        let level = growable.min_by(|a, b| a.octaves_from(aim).total_cmp(&b.octaves_from(aim)))?;
        (self.level_of(&self.recipe) != Some(level)).then_some(level)
    }

    pub(super) fn next_job(&self, id: usize) -> Option<(Urgency, Job<R>)> {
        let job = Job {
            id,
            level: self.wanted_level()?,
            recipe: Arc::clone(&self.recipe),
            arrived: self.arrived,
        };
        let need = match (&self.shown, self.sight.on_screen) {
            (None, true) => Need::MissingInView,
            (None, false) => Need::MissingOutOfView,
            (Some(_), true) if self.level_of(&self.recipe).is_none() => Need::ChangedInView,
            (Some(_), true) => Need::LevelInView,
            (Some(_), false) => Need::Other,
        };
        Some((Urgency(need, self.sight.size), job))
    }

    /// Whether the job's mesh would improve on the one shown. Jobs end in order, so another look is a newer one.
    pub(super) fn can_use(&self, job: &Job<R>) -> bool {
        let error = |level: Level| level.octaves_from(self.sight.ideal_theta);
        let nearer = self
            .level_of(&job.recipe)
            .is_none_or(|shown| error(job.level) <= error(shown));
        job.arrived == self.arrived && nearer
    }

    /// Gives back the mesh that this one replaces.
    pub(super) fn show(&mut self, shown: Shown<R, Handle>) -> Option<Shown<R, Handle>> {
        self.stopgap =
            self.shown.is_none() && shown.level.octaves_from(self.sight.ideal_theta) > 0.5;
        self.shown.replace(shown)
    }

    pub(super) fn fail(&mut self, job: &Job<R>) {
        self.failed[job.level.index()] |= Arc::ptr_eq(&job.recipe, &self.recipe);
    }

    /// The level of the mesh shown, if it was grown from this recipe.
    fn level_of(&self, recipe: &Arc<R>) -> Option<Level> {
        self.shown
            .as_ref()
            .filter(|shown| Arc::ptr_eq(&shown.recipe, recipe))
            .map(|shown| shown.level)
    }
}
