//! The policy for one person: which mesh to grow next, how soon, and whether a grown one is still of use.

use std::cmp::Ordering;
use std::sync::Arc;

use super::view::{Level, ScreenSize};
use super::workers::Job;

/// A first mesh is no finer than this, so that a whole crowd appears quickly.
const FIRST: Level = Level::ALL[1];
/// From this level on clothes are hung, which takes several times as long as the mesh.
const HUNG: Level = Level::ALL[3];

/// A mesh on the GPU.
pub(super) struct UploadedMesh<R, Handle> {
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
pub(super) struct Priority(Need, f32);

impl Priority {
    pub(super) fn order(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0).then(other.1.total_cmp(&self.1))
    }
}

/// One subject's mesh, recipe and size on the screen.
pub(super) struct MeshState<R, Handle> {
    pub shown: Option<UploadedMesh<R, Handle>>,
    pub last_seen: u64,
    /// The frame in which they were added, which distinguishes them from an earlier subject with the same id.
    arrived: u64,
    recipe: Arc<R>,
    screen_size: ScreenSize,
    /// The levels at which this recipe does not grow.
    failed: [bool; Level::COUNT],
    /// Whether the mesh is a first one, to be replaced by any that is nearer the ideal, with no hysteresis.
    is_provisional: bool,
}

impl<R: super::Recipe, Handle> MeshState<R, Handle> {
    pub(super) fn new(recipe: &Arc<R>, frame: u64) -> Self {
        Self {
            shown: None,
            last_seen: frame,
            arrived: frame,
            recipe: Arc::clone(recipe),
            screen_size: ScreenSize::default(),
            failed: [false; Level::COUNT],
            is_provisional: false,
        }
    }

    pub(super) fn observe(&mut self, recipe: &Arc<R>, screen_size: ScreenSize, frame: u64) {
        if !Arc::ptr_eq(&self.recipe, recipe) {
            recipe.succeed(&self.recipe);
            self.recipe = Arc::clone(recipe);
            self.failed = [false; Level::COUNT];
        }
        self.screen_size = screen_size;
        self.last_seen = frame;
    }

    /// The level to grow next; `None` if the mesh will do, or nothing better can be grown.
    pub(super) fn wanted_level(&self) -> Option<Level> {
        let ideal = self.screen_size.ideal_theta;
        // A new look is rebuilt in any case, so it has less hysteresis. The unit is doublings of θ.
        let hysteresis = if self.level_of(&self.recipe).is_some() {
            1.0
        } else {
            0.7
        };
        let aim = match &self.shown {
            None => ideal.max(FIRST.theta()),
            Some(shown) if !self.is_provisional && shown.level.octaves_from(ideal) < hysteresis => {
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

    /// With `can_wait`, a job that only refines a mesh leaves a thread free for one that is pressing.
    pub(super) fn next_job(&self, id: usize, can_wait: bool) -> Option<(Priority, Job<R>)> {
        let level = self.wanted_level()?;
        let need = match (&self.shown, self.screen_size.on_screen) {
            (None, true) => Need::MissingInView,
            (None, false) => Need::MissingOutOfView,
            (Some(_), true) if self.level_of(&self.recipe).is_none() => Need::ChangedInView,
            (Some(_), true) => Need::LevelInView,
            (Some(_), false) => Need::Other,
        };
        let job = Job {
            id,
            level,
            recipe: Arc::clone(&self.recipe),
            arrived: self.arrived,
            is_luxury: can_wait && need >= Need::LevelInView && level.index() >= HUNG.index(),
        };
        Some((Priority(need, self.screen_size.size), job))
    }

    /// Whether the job's mesh would improve on the one shown. Jobs end in order, so another look is a newer one.
    pub(super) fn can_use(&self, job: &Job<R>) -> bool {
        let error = |level: Level| level.octaves_from(self.screen_size.ideal_theta);
        let nearer = self
            .level_of(&job.recipe)
            .is_none_or(|shown| error(job.level) <= error(shown));
        job.arrived == self.arrived && nearer
    }

    /// Returns the mesh that this one replaces.
    pub(super) fn show(
        &mut self,
        shown: UploadedMesh<R, Handle>,
    ) -> Option<UploadedMesh<R, Handle>> {
        self.is_provisional =
            self.shown.is_none() && shown.level.octaves_from(self.screen_size.ideal_theta) > 0.5;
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
