//! The policy for one person: which mesh to grow next, how soon, and whether a grown one is still of use.

use std::cmp::Ordering;
use std::sync::Arc;

use super::grade::{Form, Grade, Level};
use super::subject::{Detail, Recipe, Role};
use super::view::ScreenSize;
use super::workers::Job;

/// A first mesh is no finer than this, so that a whole crowd appears quickly.
const FIRST: Level = Level::ALL[1];
/// From this level on clothes are hung, which takes several times as long as the mesh.
const HUNG: Level = Level::ALL[3];

/// A mesh on the GPU.
pub(super) struct UploadedMesh<R, Handle> {
    pub recipe: Arc<R>,
    pub grade: Grade,
    pub handle: Handle,
    pub triangles: usize,
    pub is_person: bool,
}

/// Why a mesh is wanted, most pressing first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    MissingInView,
    ChangedInView,
    /// And near enough to be more than a speck if the camera turned.
    MissingNearBy,
    /// Their mesh is far richer than they need, and takes memory and draws.
    Wasteful,
    WholeInView,
    MissingFarOff,
    MiniatureInView,
    Other,
}

/// A job's place in the queue: by need, then the largest on the screen first.
#[derive(Clone, Copy)]
pub(super) struct Priority(Need, f32);

impl Priority {
    pub(super) fn order(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0).then(other.1.total_cmp(&self.1))
    }

    pub(super) fn is_missing_in_view(self) -> bool {
        self.0 == Need::MissingInView
    }
}

/// One subject's mesh, recipe and size on the screen.
pub(super) struct MeshState<R, Handle> {
    pub id: usize,
    pub shown: Option<UploadedMesh<R, Handle>>,
    pub last_seen: u64,
    /// The frame in which they were added, which distinguishes them from an earlier subject with the same id.
    arrived: u64,
    recipe: Arc<R>,
    screen_size: ScreenSize,
    role: Role,
    detail: Detail,
    /// The levels at which this recipe does not grow.
    failed: [bool; Level::COUNT],
    /// Whether the mesh is a first one, to be replaced by any that is nearer the ideal, with no hysteresis.
    is_provisional: bool,
}

impl<R: Recipe, Handle> MeshState<R, Handle> {
    pub(super) fn new(id: usize, recipe: &Arc<R>, frame: u64) -> Self {
        Self {
            id,
            shown: None,
            last_seen: frame,
            arrived: frame,
            recipe: Arc::clone(recipe),
            screen_size: ScreenSize::default(),
            role: Role::Exhibit,
            detail: Detail::Automatic,
            failed: [false; Level::COUNT],
            is_provisional: false,
        }
    }

    pub(super) fn observe(
        &mut self,
        recipe: &Arc<R>,
        screen_size: ScreenSize,
        role: Role,
        detail: Detail,
    ) {
        if !Arc::ptr_eq(&self.recipe, recipe) {
            recipe.succeed(&self.recipe);
            self.recipe = Arc::clone(recipe);
            self.failed = [false; Level::COUNT];
        }
        self.screen_size = screen_size;
        self.role = role;
        self.detail = detail;
    }

    /// The grade to grow next; `None` if the mesh will do, or nothing better can be grown.
    pub(super) fn wanted(&self) -> Option<Grade> {
        let current = self.grade_of(&self.recipe);
        let kept = current.filter(|grade| !self.is_provisional && self.may_keep(grade.form));
        // Nearly all of a large crowd are specks, which have one level.
        if kept.is_some_and(|grade| grade.form == Form::Speck) {
            return None;
        }
        let form = match (kept, &self.shown) {
            (Some(grade), _) => grade.form,
            (None, None) if self.ideal_form() == Form::Painted => Form::Tinted,
            _ => self.ideal_form(),
        };
        let ideal = self.ideal_theta(form);
        // In doublings of θ. A new look or form is rebuilt in any case, so it has less.
        let hysteresis = if kept.is_some() { 1.0 } else { 0.7 };
        let aim = match self.shown.as_ref().map(|shown| shown.grade.level) {
            None => ideal.max(FIRST.theta()),
            Some(level)
                if !self.is_provisional
                    && level <= form.finest()
                    && level.octaves_from(ideal) < hysteresis =>
            {
                level.theta()
            }
            Some(_) => ideal,
        };
        let grade = Grade {
            level: self.nearest_growable(aim)?,
            form,
        };
        (current != Some(grade)).then_some(grade)
    }

    pub(super) fn priority(&self) -> Priority {
        let need = match (&self.shown, self.screen_size.on_screen) {
            (None, true) => Need::MissingInView,
            (None, false) if self.ideal_form() > Form::Speck => Need::MissingNearBy,
            (None, false) => Need::MissingFarOff,
            (Some(_), true) if self.grade_of(&self.recipe).is_none() => Need::ChangedInView,
            (Some(shown), _) if self.is_wasteful(shown.grade.form) => Need::Wasteful,
            (Some(_), true) if self.ideal_form() == Form::Whole => Need::WholeInView,
            (Some(_), true) => Need::MiniatureInView,
            (Some(_), false) => Need::Other,
        };
        Priority(need, self.screen_size.size)
    }

    /// With `can_wait`, a job that only refines a mesh leaves a thread free for one that is pressing.
    pub(super) fn job(&self, grade: Grade, can_wait: bool) -> Job<R> {
        Job {
            id: self.id,
            grade,
            recipe: Arc::clone(&self.recipe),
            arrived: self.arrived,
            is_luxury: can_wait && self.priority().0 >= Need::WholeInView && grade.level >= HUNG,
        }
    }

    /// Whether the job's mesh would improve on the one shown. Jobs end in order, so another look is a newer one.
    pub(super) fn can_use(&self, job: &Job<R>) -> bool {
        let nearer = (self.grade_of(&job.recipe)).is_none_or(|shown| {
            self.wanted() == Some(job.grade) || self.error(job.grade) <= self.error(shown)
        });
        job.arrived == self.arrived && nearer
    }

    /// Returns the mesh that this one replaces.
    pub(super) fn show(
        &mut self,
        shown: UploadedMesh<R, Handle>,
    ) -> Option<UploadedMesh<R, Handle>> {
        self.is_provisional = self.shown.is_none() && self.error(shown.grade) > 0.5;
        self.shown.replace(shown)
    }

    pub(super) fn fail(&mut self, job: &Job<R>) {
        self.failed[job.grade.level.index()] |= Arc::ptr_eq(&job.recipe, &self.recipe);
    }

    /// The grade that the playtest tools hold them to.
    fn held(&self) -> Option<Grade> {
        match self.detail {
            Detail::Automatic => None,
            Detail::Frozen => self.shown.as_ref().map(|shown| shown.grade),
            Detail::Fixed(level) => Some(Grade {
                level,
                form: Form::Whole,
            }),
        }
    }

    fn ideal_form(&self) -> Form {
        match (self.role, self.held()) {
            (Role::Hero | Role::Exhibit, _) => Form::Whole,
            (Role::Extra, Some(held)) => held.form,
            (Role::Extra, None) => Form::for_pixel(self.screen_size.pixel),
        }
    }

    fn is_wasteful(&self, form: Form) -> bool {
        form > self.ideal_form() && form > Form::for_pixel(self.screen_size.pixel / 1.3)
    }

    fn may_keep(&self, form: Form) -> bool {
        match (self.role, self.detail) {
            (Role::Extra, Detail::Automatic) => form.serves(self.screen_size.pixel),
            _ => form == self.ideal_form(),
        }
    }

    fn ideal_theta(&self, form: Form) -> f32 {
        let coarsest = Level::ALL[0].theta();
        let ideal = match (form, self.held(), self.role) {
            (Form::Speck, ..) => coarsest,
            (_, Some(held), _) => held.level.theta(),
            (.., Role::Hero) => self.screen_size.ideal_theta() / 2.0,
            _ => self.screen_size.ideal_theta(),
        };
        ideal.clamp(form.finest().theta(), coarsest)
    }

    /// Doublings of θ, plus steps of form, from the ideal.
    fn error(&self, grade: Grade) -> f32 {
        let form = self.ideal_form();
        grade.level.octaves_from(self.ideal_theta(form))
            + f32::from((grade.form as u8).abs_diff(form as u8))
    }

    fn nearest_growable(&self, theta: f32) -> Option<Level> {
        let ratio = |level: &Level| (level.theta() / theta).max(theta / level.theta());
        let growable = Level::ALL
            .into_iter()
            .filter(|level| !self.failed[level.index()]);
        growable.min_by(|a, b| ratio(a).total_cmp(&ratio(b)))
    }

    /// The grade of the mesh shown, if it was grown from this recipe.
    fn grade_of(&self, recipe: &Arc<R>) -> Option<Grade> {
        let shown = self.shown.as_ref();
        shown
            .filter(|shown| Arc::ptr_eq(&shown.recipe, recipe))
            .map(|shown| shown.grade)
    }
}
