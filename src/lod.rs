//! Keeps everyone's mesh at the level of detail that their size on the screen needs, growing it on worker threads.
//!
//! Each frame, everyone's ideal θ is worked out (`view`) and compared with the mesh that they have
//! (`person`), and the workers' backlog is replaced by what is wanted now, most visible first (`workers`).
//!
//! - Someone keeps their mesh until the next is on the GPU, so nobody vanishes. A newcomer, on screen or
//!   off, gets a coarse mesh before anyone's is refined.
//! - A mesh is rebuilt when the ideal θ is half or twice its own, so nobody flickers between two.
//! - At most one mesh is being grown per person, and is shown even if their look has changed again since. A
//!   dragged slider therefore shows as many steps as there is time for, in order.
//! - A rebuild that fails or panics leaves the last mesh, is reported once and is not tried again.
//!
//! Nothing here knows what a mesh is, and nothing here reaches the simulation.

mod person;
#[cfg(test)]
mod tests;
mod view;
mod workers;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use glam::Vec3;

use crate::platform::background;
use person::{MeshState, UploadedMesh};
use workers::{Done, Job, Workers};

pub use view::{Level, View};

/// Triangles sent to the GPU in a frame, after which further meshes wait for the next.
const UPLOAD_BUDGET: usize = 60_000;

/// How many workers suit this machine: two at the least, so that one close-up never holds up the crowd.
pub fn worker_count() -> usize {
    (background::cores() - 1).clamp(2, 8)
}

/// Everything that a mesh is grown from. Recipes are compared by pointer, so a new `Arc` causes a rebuild.
pub trait Recipe: Send + Sync + 'static {
    /// The result of growing it.
    type Model: Send + 'static;

    /// Grows the model, on a worker thread. An error says what went wrong.
    fn grow(&self, theta: f32) -> Result<Self::Model, String>;

    /// Called with the recipe that this one replaces, so that it can reuse its cached work.
    fn succeed(&self, _before: &Self) {}

    /// What the model costs to upload and draw.
    fn triangles(model: &Self::Model) -> usize;

    /// What was wrong with parts that had to be left off the model.
    fn warnings(_model: &Self::Model) -> Vec<String> {
        Vec::new()
    }

    /// Whose it is, for the report of a failure.
    fn who(&self) -> &str;

    /// False for a prop, which the census leaves out of its count of people.
    fn is_person(&self) -> bool {
        true
    }
}

/// Where models are kept for drawing.
pub trait Gpu<Model> {
    /// A model that has been uploaded.
    type Handle: Copy;

    /// Takes a copy of the model.
    fn upload(&mut self, model: &Model) -> Self::Handle;

    /// Frees what `upload` took.
    fn free(&mut self, handle: Self::Handle);
}

/// Someone who should have a mesh.
pub struct Subject<R> {
    /// The same from frame to frame.
    pub id: usize,
    /// What they look like now.
    pub recipe: Arc<R>,
    /// The centre of their bounding sphere.
    pub centre: Vec3,
    /// Its radius, in metres.
    pub radius: f32,
    /// Whether they are the focus of the scene, and so get half the θ.
    pub hero: bool,
}

/// How everyone's θ is chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Detail {
    /// By their size on the screen.
    #[default]
    Automatic,
    /// Whoever has a mesh keeps its level.
    Frozen,
    /// The same for all.
    Fixed(Level),
}

/// Counts of what is on the GPU.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census {
    /// How many people are at each [`Level`], coarsest first.
    pub people: [usize; Level::COUNT],
    /// The triangles of all their meshes.
    pub triangles: usize,
    /// People whose mesh is missing, out of date or at the wrong level.
    pub waiting: usize,
    /// Meshes that have replaced an earlier one, ever.
    pub remeshes: usize,
    /// Rebuilds that have failed, ever.
    pub failures: usize,
}

/// Everyone's mesh, and the queue that renews them.
pub struct Lod<R: Recipe, Handle> {
    /// How θ is chosen, from the next update.
    pub detail: Detail,
    people: BTreeMap<usize, MeshState<R, Handle>>,
    workers: Workers<R>,
    /// Grown, and waiting for their turn to be uploaded.
    grown: VecDeque<Done<R>>,
    reported: BTreeSet<String>,
    /// Whether the main thread is waiting for every mesh.
    is_settling: bool,
    frame: u64,
    remeshes: usize,
    failures: usize,
}

impl<R: Recipe, Handle: Copy> Lod<R, Handle> {
    /// Starts the workers.
    pub fn new(threads: usize) -> Self {
        Self {
            detail: Detail::Automatic,
            people: BTreeMap::new(),
            workers: Workers::start(threads),
            grown: VecDeque::new(),
            reported: BTreeSet::new(),
            is_settling: false,
            frame: 0,
            remeshes: 0,
            failures: 0,
        }
    }

    /// One frame's work, which never waits for a worker. Anyone left out of `subjects` loses their mesh.
    /// Returns the failures that have not been reported before.
    pub fn update(
        &mut self,
        view: &View,
        subjects: &[Subject<R>],
        gpu: &mut impl Gpu<R::Model, Handle = Handle>,
    ) -> Vec<String> {
        self.observe(view, subjects, gpu);
        let (finished, failures) = self.receive(gpu);
        let mut wanted: Vec<_> = self
            .people
            .iter()
            .filter_map(|(&id, person)| person.next_job(id, !self.is_settling))
            .collect();
        wanted.sort_by(|(a, _), (b, _)| a.order(b));
        self.workers
            .plan(&finished, wanted.into_iter().map(|(_, job)| job));
        failures
    }

    /// Updates and waits until every mesh is up to date, as before a screenshot.
    pub fn settle(
        &mut self,
        view: &View,
        subjects: &[Subject<R>],
        gpu: &mut impl Gpu<R::Model, Handle = Handle>,
    ) -> Vec<String> {
        self.is_settling = true;
        let mut failures = self.update(view, subjects, gpu);
        while self.census().waiting > 0 {
            if self.grown.is_empty() {
                self.grown.push_back(self.workers.wait());
            }
            failures.extend(self.update(view, subjects, gpu));
        }
        self.is_settling = false;
        failures
    }

    /// The mesh to draw someone with.
    pub fn handle(&self, id: usize) -> Option<Handle> {
        Some(self.people.get(&id)?.shown.as_ref()?.handle)
    }

    /// The level of that mesh.
    pub fn level(&self, id: usize) -> Option<Level> {
        Some(self.people.get(&id)?.shown.as_ref()?.level)
    }

    /// The triangles of that mesh.
    pub fn triangles(&self, id: usize) -> Option<usize> {
        Some(self.people.get(&id)?.shown.as_ref()?.triangles)
    }

    /// Counts people and triangles.
    pub fn census(&self) -> Census {
        let mut census = Census {
            remeshes: self.remeshes,
            failures: self.failures,
            ..Census::default()
        };
        for person in self.people.values() {
            census.waiting += usize::from(person.wanted_level().is_some());
            if let Some(shown) = &person.shown {
                census.people[shown.level.index()] += usize::from(shown.recipe.is_person());
                census.triangles += shown.triangles;
            }
        }
        census
    }

    fn observe(
        &mut self,
        view: &View,
        subjects: &[Subject<R>],
        gpu: &mut impl Gpu<R::Model, Handle = Handle>,
    ) {
        self.frame += 1;
        for subject in subjects {
            let person = self
                .people
                .entry(subject.id)
                .or_insert_with(|| MeshState::new(&subject.recipe, self.frame));
            let mut screen_size = view.screen_size(subject.centre, subject.radius, subject.hero);
            let held = match self.detail {
                Detail::Automatic => None,
                Detail::Frozen => person.shown.as_ref().map(|shown| shown.level),
                Detail::Fixed(level) => Some(level),
            };
            screen_size.ideal_theta = held.map_or(screen_size.ideal_theta, Level::theta);
            person.observe(&subject.recipe, screen_size, self.frame);
        }
        for (_, gone) in self
            .people
            .extract_if(.., |_, person| person.last_seen != self.frame)
        {
            gone.shown
                .into_iter()
                .for_each(|shown| gpu.free(shown.handle));
        }
    }

    /// Uploads what has grown, within the budget. Returns the ids whose jobs are over, and any new failures.
    fn receive(
        &mut self,
        gpu: &mut impl Gpu<R::Model, Handle = Handle>,
    ) -> (Vec<usize>, Vec<String>) {
        self.grown.extend(self.workers.finished());
        let mut finished = Vec::new();
        let mut failures = Vec::new();
        let mut uploaded = 0;
        while uploaded < UPLOAD_BUDGET
            && let Some(Done { job, model }) = self.grown.pop_front()
        {
            finished.push(job.id);
            let Some(person) = self
                .people
                .get_mut(&job.id)
                .filter(|person| person.can_use(&job))
            else {
                continue;
            };
            match model {
                Ok(model) => {
                    let Job { recipe, level, .. } = job;
                    let handle = gpu.upload(&model);
                    let triangles = R::triangles(&model);
                    uploaded += triangles;
                    failures.extend(
                        R::warnings(&model)
                            .into_iter()
                            .filter(|each| self.reported.insert(each.clone())),
                    );
                    if let Some(old) = person.show(UploadedMesh {
                        recipe,
                        level,
                        handle,
                        triangles,
                    }) {
                        gpu.free(old.handle);
                        self.remeshes += 1;
                    }
                }
                Err(cause) => {
                    person.fail(&job);
                    self.failures += 1;
                    let report = format!("cannot grow {}: {cause}", job.recipe.who());
                    failures.extend(self.reported.insert(cause).then_some(report));
                }
            }
        }
        (finished, failures)
    }
}
