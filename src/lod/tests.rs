//! The whole queue, with real threads and pretend meshes. Tests wait for results, never for the clock.

use std::borrow::Cow;
use std::f32::consts::PI;
use std::sync::{Arc, Mutex};

use glam::Vec3;

use super::*;

/// A look that is only a number.
#[derive(Default)]
struct Fake {
    look: usize,
    triangles: usize,
    /// It fails at any θ below this; by a panic, if `panics`.
    finest: f32,
    panics: bool,
    /// Every attempt's look and θ, in order.
    log: Arc<Mutex<Vec<(usize, f32)>>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct FakeModel {
    look: usize,
    theta: f32,
    form: Form,
    triangles: usize,
}

impl Recipe for Fake {
    type Model = FakeModel;

    fn grow(&self, Grade { level, form }: Grade) -> Result<FakeModel, String> {
        let theta = level.theta();
        self.log.lock().unwrap().push((self.look, theta));
        assert!(!self.panics || theta >= self.finest, "a bug in the mesher");
        let model = FakeModel {
            look: self.look,
            theta,
            form,
            triangles: self.triangles,
        };
        (theta >= self.finest)
            .then_some(model)
            .ok_or("too fine".into())
    }

    fn triangles(model: &FakeModel) -> usize {
        model.triangles
    }

    fn who(&self) -> &str {
        "a fake"
    }
}

/// Every model ever uploaded, until it is freed.
#[derive(Default)]
struct FakeGpu(Vec<Option<FakeModel>>);

impl Gpu<FakeModel> for FakeGpu {
    type Handle = usize;

    fn upload(&mut self, model: FakeModel) -> usize {
        self.0.push(Some(model));
        self.0.len() - 1
    }

    fn free(&mut self, handle: usize) {
        self.0[handle].take().expect("freed twice");
    }
}

/// Here the ideal θ is π/16 at 0.36 m, π/8 at 1.44 m, π/4 at 5.7 m and π/2 at 22 m.
const VIEW: View = View {
    eye: Vec3::ZERO,
    forward: Vec3::Z,
    fov_y: PI / 2.0,
    aspect: 1.0,
    height: 1000.0,
    tolerance: 1.0,
    reach: 500.0,
};

struct Harness {
    lod: Lod<Fake, FakeModel, usize>,
    gpu: FakeGpu,
    subjects: Vec<Subject<'static, Fake>>,
}

impl Harness {
    fn new(people: impl IntoIterator<Item = (f32, Fake)>) -> Self {
        let subject = |(id, (z, fake)): (usize, (f32, Fake))| Subject {
            id,
            recipe: Cow::Owned(Arc::new(fake)),
            centre: Vec3::Z * z,
            radius: 0.001,
            role: Role::Exhibit,
        };
        let subjects = people.into_iter().enumerate().map(subject).collect();
        Self {
            lod: Lod::new(1, |model| model),
            gpu: FakeGpu::default(),
            subjects,
        }
    }

    fn update(&mut self) {
        self.lod.update(&VIEW, &self.subjects, &mut self.gpu);
    }

    fn settle(&mut self) -> Vec<String> {
        self.lod.settle(&VIEW, &self.subjects, &mut self.gpu)
    }

    /// Waits for one job to end, and queues its result for the next update.
    fn await_result(&mut self) {
        self.lod.grown.push_back(self.lod.workers.wait().unwrap());
    }

    fn theta_at(&mut self, z: f32) -> f32 {
        self.subjects[0].centre.z = z;
        self.settle();
        self.shown(0).theta
    }

    fn shown(&self, id: usize) -> FakeModel {
        self.gpu.0[self.lod.handle(id).unwrap()].unwrap()
    }

    fn live(&self) -> usize {
        self.gpu.0.iter().flatten().count()
    }
}

#[test]
fn a_mesh_is_rebuilt_at_half_or_twice_its_theta_and_never_between() {
    let mut harness = Harness::new([(1.44, Fake::default())]);
    let walk = [
        1.44, 0.37, 5.6, 0.37, 0.35, 0.37, 1.4, 0.35, 1.5, 30.0, 0.01,
    ];
    let divisors = walk.map(|z| (PI / harness.theta_at(z)).round());
    assert_eq!(
        divisors,
        [8.0, 8.0, 8.0, 8.0, 16.0, 16.0, 16.0, 16.0, 8.0, 2.0, 32.0]
    );
    assert_eq!((harness.lod.census().remeshes, harness.live()), (5, 1));
}

#[test]
fn everyone_gets_a_coarse_mesh_first_and_the_most_visible_lead() {
    let log = Arc::default();
    let person = |(look, z)| {
        (
            z,
            Fake {
                look,
                log: Arc::clone(&log),
                ..Fake::default()
            },
        )
    };
    let mut harness = Harness::new(
        [-1.44, 30.0, 1.44, 0.36]
            .into_iter()
            .enumerate()
            .map(person),
    );
    harness.update();
    (0..4).for_each(|_| harness.await_result());
    harness.settle();
    let order: Vec<_> = log
        .lock()
        .unwrap()
        .iter()
        .map(|&(look, theta)| (look, (PI / theta).round()))
        .collect();
    assert_eq!(
        order,
        [
            (3, 4.0),
            (2, 4.0),
            (1, 2.0),
            (0, 4.0),
            (3, 16.0),
            (2, 8.0),
            (0, 8.0)
        ]
    );
    assert_eq!(harness.lod.census().people, [1, 0, 2, 1, 0]);
}

#[test]
fn a_look_that_changes_faster_than_it_grows_still_shows_its_steps() {
    let mut harness = Harness::new([(0.36, Fake::default())]);
    harness.settle();
    for look in 1..6 {
        harness.subjects[0].recipe = Cow::Owned(Arc::new(Fake {
            look,
            ..Fake::default()
        }));
        harness.update();
        assert_eq!(
            (harness.shown(0).look, harness.shown(0).theta),
            (look - 1, PI / 16.0)
        );
        harness.await_result();
    }
    harness.settle();
    assert_eq!((harness.shown(0).look, harness.live()), (5, 1));
}

#[test]
fn a_new_look_sheds_detail_that_is_nearly_twice_what_it_needs() {
    let mut harness = Harness::new([(0.36, Fake::default())]);
    harness.settle();
    assert_eq!(harness.theta_at(1.3), PI / 16.0);
    harness.subjects[0].recipe = Cow::default();
    assert_eq!(harness.theta_at(1.3), PI / 8.0);
}

#[test]
fn a_mesh_for_where_someone_no_longer_is_is_dropped() {
    let mut harness = Harness::new([(30.0, Fake::default())]);
    harness.settle();
    harness.subjects[0].centre.z = 0.36;
    harness.update();
    harness.await_result();
    assert_eq!((harness.theta_at(30.0), harness.gpu.0.len()), (PI / 2.0, 1));
}

#[test]
fn someone_who_leaves_is_freed_and_their_last_mesh_goes_to_nobody_else() {
    let mut harness = Harness::new([(30.0, Fake::default())]);
    harness.settle();
    harness.subjects[0].centre.z = 0.36;
    harness.update();
    let late = harness.lod.workers.wait().unwrap();
    let gone = harness.subjects.remove(0);
    harness.update();
    assert_eq!(harness.live(), 0);
    harness.subjects.push(Subject {
        recipe: Cow::Owned(Arc::new(Fake {
            look: 9,
            ..Fake::default()
        })),
        ..gone
    });
    harness.lod.grown.push_back(late);
    harness.update();
    assert_eq!(harness.live(), 0);
    harness.settle();
    assert_eq!(harness.shown(0).look, 9);
}

#[test]
fn uploads_are_spread_over_frames() {
    let mut harness = Harness::new((0..5).map(|_| {
        (
            30.0,
            Fake {
                triangles: UPLOAD_BUDGET / 2,
                ..Fake::default()
            },
        )
    }));
    harness.update();
    (0..5).for_each(|_| harness.await_result());
    let live = [(); 3].map(|()| {
        harness.update();
        harness.live()
    });
    assert_eq!(live, [2, 4, 5]);
}

#[test]
fn a_failure_or_a_panic_is_reported_once_and_the_best_mesh_that_grows_is_kept() {
    for panics in [false, true] {
        let mut harness = Harness::new([(
            0.01,
            Fake {
                finest: 0.3,
                panics,
                ..Fake::default()
            },
        )]);
        assert_eq!(harness.settle().len(), 1);
        assert_eq!(harness.shown(0).theta, PI / 8.0);
        harness.subjects[0].recipe = Cow::Owned(Arc::new(Fake {
            look: 1,
            finest: 9.0,
            panics,
            ..Fake::default()
        }));
        assert_eq!([harness.settle(), harness.settle()].concat(), [""; 0]);
        assert_eq!(
            (harness.shown(0).look, harness.lod.census().failures),
            (0, 2 + Level::COUNT)
        );
    }
}

#[test]
fn a_frozen_or_fixed_detail_ignores_distance_until_it_is_let_go() {
    let mut harness = Harness::new([(22.0, Fake::default())]);
    assert_eq!(harness.theta_at(22.0), PI / 2.0);
    for (detail, theta) in [
        (Detail::Frozen, PI / 2.0),
        (Detail::Fixed(Level::ALL[1]), PI / 4.0),
        (Detail::Automatic, PI / 16.0),
    ] {
        harness.lod.detail = detail;
        assert_eq!(harness.theta_at(0.36), theta);
    }
}

#[test]
fn one_of_a_crowd_changes_form_once_each_way_at_each_distance_and_a_hero_never() {
    use Form::*;
    let mut harness = Harness::new([(100.0, Fake::default())]);
    harness.subjects[0].role = Role::Extra;
    // Forms begin at 42.5, 14 and 3.5 m, and are kept from 0.87 to 1.15 times that.
    let walk = [
        100.0, 38.0, 36.0, 48.0, 13.0, 12.0, 16.0, 3.1, 3.0, 4.0, 4.1, 16.2, 49.0,
    ];
    let forms = walk.map(|z| {
        harness.theta_at(z);
        harness.shown(0).form
    });
    assert_eq!(
        forms,
        [
            Speck, Speck, Tinted, Tinted, Tinted, Painted, Painted, Painted, Whole, Whole, Painted,
            Tinted, Speck
        ]
    );
    harness.subjects[0].role = Role::Hero;
    harness.settle();
    assert_eq!((harness.shown(0).form, harness.live()), (Whole, 1));
}

#[test]
fn a_crowd_larger_than_the_backlog_is_all_grown_and_those_in_view_are_counted_until_then() {
    let count = 2 * BACKLOG + 1;
    let places = (0..count).map(|index| if index % 2 == 0 { 50.0 } else { -50.0 });
    let mut harness = Harness::new(places.map(|z| (z, Fake::default())));
    harness.update();
    assert_eq!(
        (harness.lod.census().missing, harness.lod.census().waiting),
        (BACKLOG + 1, count)
    );
    harness.settle();
    assert_eq!((harness.lod.census().missing, harness.live()), (0, count));
}
