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
pub(super) struct HeldPoses(Vec<(Range<u64>, Arc<Pose>)>);

impl HeldPoses {
    pub fn new(street: &Street) -> Self {
        Self(vec![(0..0, Arc::new(Pose::REST)); street.walkers().len()])
    }

    /// Takes a new pose for those among the `shown` walkers whose turn it is.
    pub fn renew(
        &mut self,
        street: &Street,
        shown: &[usize],
        (camera, aspect): (&Camera, f32),
        pose_of: impl Fn(usize) -> Pose,
    ) {
        let step = (street.seconds() / f64::from(STEP_SECONDS)).round() as u64;
        let holds_a_metre = 2.0 * (camera.fov_y / 2.0).tangent() / FRAME_FOR_A_HOLD;
        let view = ViewWedge::new(camera, aspect);

        for &index in shown {
            let place = street.walkers()[index].place();
            let shortest = if view.may_show(place) {
                1
            } else {
                SHADOWS_HOLD
            };
            let hold = ((place.distance(camera.eye.xz()) * holds_a_metre) as u64 + 1)
                .clamp(shortest, LONGEST_HOLD);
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
