//! Animation's level of detail: the smaller someone is on the screen, the longer each of their poses is held.

use std::ops::Range;
use std::sync::Arc;

use flaneur_people::maths::Portable;
use flaneur_people::motion::Pose;
use glam::Vec3Swizzles;

use super::cameras::ViewWedge;

use crate::scene::Camera;
use crate::street::{STEP_SECONDS, Street};

/// A pose is held one step longer for each this many metres of the frame's height at the walker. At 1080 lines only
/// miniatures then hold theirs, and the renderer glides those from one to the next.
const FRAME_FOR_A_HOLD: f32 = 9.0;
const LONGEST_HOLD: u64 = 30;
/// The least for someone of whom only a shadow can be seen.
const SHADOWS_HOLD: u64 = 3;

/// For each walker, the steps in which their pose is shown, and the pose.
#[derive(Default)]
pub(super) struct HeldPoses(Vec<(Range<u64>, Arc<Pose>)>);

impl HeldPoses {
    /// Takes a new pose for those among the `shown` walkers whose turn it is.
    pub fn renew(
        &mut self,
        street: &Street,
        shown: &[usize],
        (cameras, aspect): (&[Camera], f32),
        pose_of: impl Fn(usize) -> Pose,
    ) {
        let step = (street.seconds() / f64::from(STEP_SECONDS)).round() as u64;
        // One pose stands for all who have not been shown, who are most of a large crowd.
        self.0
            .resize(street.walkers().len(), (0..0, Arc::new(Pose::REST)));
        let view = |camera: &Camera| {
            (
                camera.eye.xz(),
                2.0 * (camera.fov_y / 2.0).tangent() / FRAME_FOR_A_HOLD,
                ViewWedge::new(camera, aspect),
            )
        };
        let views: Vec<_> = cameras.iter().map(view).collect();
        for &index in shown {
            let place = street.walkers()[index].place();
            let holds = views.iter().map(|(eye, holds_a_metre, wedge)| {
                let shortest = if wedge.may_show(place) {
                    1
                } else {
                    SHADOWS_HOLD
                };
                ((place.distance(*eye) * holds_a_metre) as u64 + 1).max(shortest)
            });
            let hold = holds.fold(LONGEST_HOLD, u64::min);
            let (steps, pose) = &mut self.0[index];
            if hold == 1 || step >= steps.end.min(steps.start + hold) {
                // Turns are staggered by index, so that no frame poses everyone.
                *steps = step..step + hold - (step + index as u64) % hold;
                *pose = Arc::new(pose_of(index));
            }
        }
    }

    pub fn of(&self, walker: usize) -> Arc<Pose> {
        Arc::clone(&self.0[walker].1)
    }
}
