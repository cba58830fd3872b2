//! Keeps everyone's mesh at the level of detail that their size on the screen needs, growing it on worker threads.
//!
//! Each frame, everyone's ideal θ and form are worked out (`view`, `grade`) and compared with the mesh that they have
//! (`person`), and the workers' backlog is replaced by what is wanted most now (`workers`).
//!
//! - Someone keeps their mesh until the next is on the GPU, so nobody vanishes. A newcomer, on screen or near by,
//!   gets a coarse mesh before anyone's is refined.
//! - A mesh is rebuilt when the ideal θ is half or twice its own, or its form is well out of its range, so nobody
//!   flickers between two.
//! - At most one mesh is being grown per person, and is shown even if their look has changed again since. A
//!   dragged slider therefore shows as many steps as there is time for, in order.
//! - A rebuild that fails or panics leaves the last mesh, is reported once and is not tried again.
//!
//! Nothing here knows what a mesh is, and nothing here reaches the simulation.

mod grade;
mod person;
mod subject;
#[cfg(test)]
mod tests;
mod view;
mod workers;

use std::collections::{BTreeSet, VecDeque};

use crate::platform::background;
use person::{MeshState, UploadedMesh};
use view::{Gauge, ScreenSize};
use workers::{Done, Job, Workers};

pub use grade::{Form, Grade, Level};
pub use subject::{Detail, Recipe, Role, Subject};
pub use view::View;

/// Jobs in the backlog. They keep the workers busy for a quarter of a second at the least.
const BACKLOG: usize = 512;
/// Triangles sent to the GPU in a frame, after which further meshes wait for the next.
const UPLOAD_BUDGET: usize = 60_000;

/// How many workers suit this machine: two at the least, so that one close-up never holds up the crowd.
pub fn worker_count() -> usize {
    (background::cores() - 1).clamp(2, 8)
}

/// Where models are kept for drawing.
pub trait Gpu<Model> {
    /// A model that has been uploaded.
    type Handle: Copy;

    /// Takes the model.
    fn upload(&mut self, model: Model) -> Self::Handle;

    /// Frees what `upload` took.
    fn free(&mut self, handle: Self::Handle);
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
    /// Those of them who are in view with no mesh at all.
    pub missing: usize,
    /// Meshes that have replaced an earlier one, ever.
    pub remeshes: usize,
    /// Rebuilds that have failed, ever.
    pub failures: usize,
}

/// Everyone's mesh, and the queue that renews them. Workers grow models, and pack them for the GPU.
pub struct Lod<R: Recipe, Packed, Handle> {
    /// How θ is chosen, from the next update.
    pub detail: Detail,
    /// The other half of a split screen. Each person gets the detail of the view that they are larger in.
    pub second_view: Option<View>,
    people: Vec<MeshState<R, Handle>>,
    /// By id: the index among `people`, and the mesh to draw.
    places: Vec<Option<u32>>,
    handles: Vec<Option<Handle>>,
    workers: Workers<R, Packed>,
    /// Grown, and waiting for their turn to be uploaded.
    grown: VecDeque<Done<R, Packed>>,
    reported: BTreeSet<String>,
    /// Whether the main thread is waiting for every mesh.
    is_settling: bool,
    frame: u64,
    census: Census,
}

impl<R: Recipe, Packed: Send + 'static, Handle: Copy> Lod<R, Packed, Handle> {
    /// Starts the workers.
    pub fn new(threads: usize, pack: impl Fn(R::Model) -> Packed + Clone + Send + 'static) -> Self {
        Self {
            detail: Detail::Automatic,
            second_view: None,
            people: Vec::new(),
            places: Vec::new(),
            handles: Vec::new(),
            workers: Workers::start(threads, pack),
            grown: VecDeque::new(),
            reported: BTreeSet::new(),
            is_settling: false,
            frame: 0,
            census: Census::default(),
        }
    }

    /// One frame's work, which never waits for a worker. Anyone left out of `subjects` loses their mesh.
    /// Returns the failures that have not been reported before.
    pub fn update(
        &mut self,
        view: &View,
        subjects: &[Subject<R>],
        gpu: &mut impl Gpu<Packed, Handle = Handle>,
    ) -> Vec<String> {
        self.observe(view, subjects);
        self.drop_unseen(subjects.len(), gpu);
        let (finished, failures) = self.receive(gpu);
        self.plan(&finished);
        failures
    }

    /// Updates and waits until every mesh is up to date, as before a screenshot. A browser cannot wait, and only updates.
    pub fn settle(
        &mut self,
        view: &View,
        subjects: &[Subject<R>],
        gpu: &mut impl Gpu<Packed, Handle = Handle>,
    ) -> Vec<String> {
        self.is_settling = true;
        let mut failures = self.update(view, subjects, gpu);
        while self.census.waiting > 0 {
            if self.grown.is_empty() {
                // A plan looks at everyone, so while many are waiting it is made for several at a time.
                let several = (self.census.waiting / 16).clamp(1, BACKLOG / 4);
                self.grown
                    .extend((0..several).map_while(|_| self.workers.wait()));
                if self.grown.is_empty() {
                    break;
                }
            }
            let (finished, more) = self.receive(gpu);
            failures.extend(more);
            self.plan(&finished);
        }
        self.is_settling = false;
        failures
    }

    /// The mesh to draw someone with.
    pub fn handle(&self, id: usize) -> Option<Handle> {
        *self.handles.get(id)?
    }

    /// The level of that mesh.
    pub fn level(&self, id: usize) -> Option<Level> {
        Some(self.shown(id)?.grade.level)
    }

    /// The triangles of that mesh.
    pub fn triangles(&self, id: usize) -> Option<usize> {
        Some(self.shown(id)?.triangles)
    }

    /// The people and the triangles, as of the last update.
    pub fn census(&self) -> Census {
        self.census
    }

    fn place(&self, id: usize) -> Option<usize> {
        Some((*self.places.get(id)?)? as usize)
    }

    fn shown(&self, id: usize) -> Option<&UploadedMesh<R, Handle>> {
        self.people[self.place(id)?].shown.as_ref()
    }

    fn observe(&mut self, view: &View, subjects: &[Subject<R>]) {
        self.frame += 1;
        let gauge = Gauge::new(view);
        let second_view = self.second_view;
        let second = second_view.as_ref().map(Gauge::new);
        for subject in subjects {
            let place = self
                .place(subject.id)
                .unwrap_or_else(|| self.admit(subject));
            let person = &mut self.people[place];
            let measure = |gauge: &Gauge| gauge.measure(subject.centre, subject.radius);
            let screen_size = second
                .iter()
                .map(measure)
                .fold(measure(&gauge), ScreenSize::larger);
            person.observe(&subject.recipe, screen_size, subject.role, self.detail);
            person.last_seen = self.frame;
        }
    }

    fn admit(&mut self, subject: &Subject<R>) -> usize {
        let ids = self.places.len().max(subject.id + 1);
        self.places.resize(ids, None);
        self.handles.resize(ids, None);
        self.places[subject.id] = Some(self.people.len() as u32);
        self.people
            .push(MeshState::new(subject.id, &subject.recipe, self.frame));
        self.people.len() - 1
    }

    fn drop_unseen(&mut self, seen: usize, gpu: &mut impl Gpu<Packed, Handle = Handle>) {
        if seen >= self.people.len() {
            return;
        }
        for gone in self
            .people
            .extract_if(.., |person| person.last_seen != self.frame)
        {
            self.places[gone.id] = None;
            self.handles[gone.id]
                .take()
                .into_iter()
                .for_each(|handle| gpu.free(handle));
        }
        for (person, place) in self.people.iter().zip(0..) {
            self.places[person.id] = Some(place);
        }
    }

    /// Takes the census, and gives the workers what is wanted most.
    fn plan(&mut self, finished: &[usize]) {
        let census = &mut self.census;
        (census.people, census.triangles) = Default::default();
        let mut wanted = Vec::new();
        for person in &self.people {
            if let Some(shown) = &person.shown {
                census.people[shown.grade.level.index()] += usize::from(shown.is_person);
                census.triangles += shown.triangles;
            }
            wanted.extend(
                person
                    .wanted()
                    .map(|grade| (person.priority(), grade, person)),
            );
        }
        census.waiting = wanted.len();
        census.missing = wanted
            .iter()
            .filter(|(priority, ..)| priority.is_missing_in_view())
            .count();
        if wanted.len() > BACKLOG {
            wanted.select_nth_unstable_by(BACKLOG, |a, b| a.0.order(&b.0));
            wanted.truncate(BACKLOG);
        }
        wanted.sort_by(|a, b| a.0.order(&b.0));
        let jobs = wanted
            .into_iter()
            .map(|(_, grade, person)| person.job(grade, !self.is_settling));
        self.workers.plan(finished, jobs);
    }

    /// Uploads what has grown, within the budget. Returns the ids whose jobs are over, and any new failures.
    fn receive(
        &mut self,
        gpu: &mut impl Gpu<Packed, Handle = Handle>,
    ) -> (Vec<usize>, Vec<String>) {
        self.grown.extend(self.workers.finished());
        let mut finished = Vec::new();
        let mut failures = Vec::new();
        let mut uploaded = 0;
        while uploaded < UPLOAD_BUDGET
            && let Some(Done { job, outcome }) = self.grown.pop_front()
        {
            finished.push(job.id);
            let person = self.place(job.id).map(|place| &mut self.people[place]);
            let Some(person) = person.filter(|person| person.can_use(&job)) else {
                continue;
            };
            match outcome {
                Ok(grown) => {
                    let Job {
                        id, recipe, grade, ..
                    } = job;
                    let handle = gpu.upload(grown.packed);
                    uploaded += grown.triangles;
                    let warnings = grown.warnings.into_iter();
                    failures.extend(warnings.filter(|each| self.reported.insert(each.clone())));
                    self.handles[id] = Some(handle);
                    if let Some(old) = person.show(UploadedMesh {
                        is_person: recipe.is_person(),
                        recipe,
                        grade,
                        handle,
                        triangles: grown.triangles,
                    }) {
                        gpu.free(old.handle);
                        self.census.remeshes += 1;
                    }
                }
                Err(cause) => {
                    person.fail(&job);
                    self.census.failures += 1;
                    let report = format!("cannot grow {}: {cause}", job.recipe.who());
                    failures.extend(self.reported.insert(cause).then_some(report));
                }
            }
        }
        (finished, failures)
    }
}
