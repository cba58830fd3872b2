//! Motion as a list of poses, for engines that play keyframes.

use std::sync::Arc;

use flaneur_format::names;
use glam::Vec3;

use super::idle::IDLE_SECONDS;
use super::stride::Stride;
use super::{Actor, Gait, Pace, Pose, Seat, Style, Track, Travel};
use crate::body::{Body, Skeleton};
use crate::catalog::{Catalog, Gesture, Occasion};

/// Enough keys that feet stay planted when an engine interpolates the joints between them.
const KEYS_A_STRIDE: usize = 60;
const IDLE_KEYS: usize = 72;
const GESTURE_KEYS_A_SECOND: f32 = 30.0;
/// Seconds for which a stance is held, which is long enough for one shift of weight there and back.
const STANCE_SECONDS: f32 = 17.0;
/// Seconds after a gesture, for the feet to step back.
const RECOVERY: f32 = 1.5;
/// What a seated gesture is made on.
const CHAIR: Seat = Seat::new(0.45, 0.6);

/// A run of poses. The built-in ones loop, and stay on the spot.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Clip {
    /// How long it lasts.
    pub seconds: f32,
    /// The metres a second at which to move the character for its feet to stay planted.
    pub speed: f32,
    /// Evenly spaced from 0 to `seconds`. In a loop the last is the same as the first.
    pub poses: Vec<Pose>,
}

impl Clip {
    /// A loop of `seconds`, to be played while moving at `speed` metres a second.
    pub fn new(seconds: f32, speed: f32, poses: Vec<Pose>) -> Self {
        Self {
            seconds,
            speed,
            poses,
        }
    }

    /// The names that [`Self::named`] knows: the three gaits, the gestures, and the takes of mods' motion files.
    pub fn names(catalog: &Catalog) -> impl Iterator<Item = &str> {
        let own = ["idle", "walk", "run"]
            .into_iter()
            .chain(gestures(catalog).map(|(name, _)| name));
        let is_replaced = |name: &str| {
            catalog
                .recordings
                .iter()
                .any(|take| names::same(&take.name, name))
        };
        own.filter(move |name| !is_replaced(name))
            .chain(catalog.recordings.iter().map(|take| take.name.as_str()))
    }

    /// The clip of a name, in any letter case, as `body` would perform it. A mod's take replaces a built-in clip.
    pub fn named(catalog: &Catalog, name: &str, body: &Body) -> Option<Self> {
        let skeleton = body.skeleton();
        if let Some(take) = catalog
            .recordings
            .iter()
            .find(|take| names::same(&take.name, name))
        {
            return Some(Self::fitted(take, &catalog.shapes, body));
        }
        match names::key(name).as_str() {
            "idle" => Some(Self::idle(skeleton)),
            "walk" => Some(Self::stride(skeleton, Pace::Walk)),
            "run" => Some(Self::stride(skeleton, Pace::Run)),
            _ => (gestures(catalog).find(|(known, _)| names::same(known, name)))
                .map(|(_, gesture)| Self::gesture(skeleton, gesture)),
        }
    }

    /// The pose at a time. After its end, the clip starts again.
    ///
    /// # Panics
    ///
    /// If it has no poses.
    pub fn at(&self, seconds: f32) -> Pose {
        let last = self.poses.len() - 1;
        let key = (seconds / self.seconds).rem_euclid(1.0) * last as f32;
        let [before, after] = [0, 1].map(|next| &self.poses[(key as usize + next).min(last)]);
        before.lerp(after, key.fract())
    }

    /// The same with its travel taken out, as on a treadmill. A sway of under a second stays.
    #[must_use]
    pub fn on_the_spot(mut self) -> Self {
        let path: Vec<Vec3> = self
            .poses
            .iter()
            .map(|pose| pose.hips.with_y(0.0))
            .collect();
        let half_second = (0.5 * path.len() as f32 / self.seconds) as usize;
        for (index, pose) in self.poses.iter_mut().enumerate() {
            let reach = half_second.min(index).min(path.len() - 1 - index);
            pose.hips -=
                path[index - reach..=index + reach].iter().sum::<Vec3>() / (2 * reach + 1) as f32;
        }
        self
    }

    fn gesture(skeleton: &Skeleton, gesture: &Arc<Gesture>) -> Self {
        let mut gait = Gait::standing(skeleton, Style::PLAIN);
        if gesture.when.contains(&Occasion::Sitting) {
            gait.sit(Some(CHAIR));
            (0..20).for_each(|_| gait.idle(skeleton, 0.1));
        }
        let held = if gesture.shifts.is_some() {
            STANCE_SECONDS
        } else {
            gesture.length()
        };
        let seconds = held + RECOVERY.max(1.4 * gesture.seconds);
        let mut actor = Actor::new(gait);
        actor.begin(Track::Remark, gesture, held);
        let keys = (seconds * GESTURE_KEYS_A_SECOND) as usize;
        let mut clip = Self::record(seconds, 0.0, keys, |seconds| {
            let pose = actor.pose(skeleton, 1.0);
            actor.idle(skeleton, seconds);
            // The idle loop has a length of its own, so it would not join up.
            actor.gait_mut().clock = gait.clock;
            pose
        });
        // A foot may have settled a little way from where it began.
        let first = clip.poses[0].clone();
        let joining = (0.5 * GESTURE_KEYS_A_SECOND) as usize;
        for (left, pose) in clip
            .poses
            .iter_mut()
            .rev()
            .take(joining)
            .enumerate()
            .skip(1)
        {
            *pose = first.lerp(pose, left as f32 / joining as f32);
        }
        clip
    }

    /// Standing at ease: three breaths, and the weight shifted there and back.
    pub fn idle(skeleton: &Skeleton) -> Self {
        let mut gait = Gait::standing(skeleton, Style::PLAIN);
        Self::record(IDLE_SECONDS, 0.0, IDLE_KEYS, |seconds| {
            let pose = gait.pose(skeleton);
            gait.idle(skeleton, seconds);
            pose
        })
    }

    /// One stride, from a left heel strike to the next.
    pub fn stride(skeleton: &Skeleton, pace: Pace) -> Self {
        let speed = pace.speed(skeleton);
        let period = 1.0 / Stride::new(skeleton, &Style::PLAIN, speed).frequency;
        let advance = |gait: &mut Gait, seconds: f32| {
            gait.advance(
                skeleton,
                Travel {
                    shift: Vec3::Z * speed * seconds,
                    turn: 0.0,
                },
                seconds,
                |_| 0.0,
            );
            // The idle loop is longer than a stride, so it would not join up.
            gait.clock = 0.0;
        };
        let mut gait = Gait::under_way(skeleton, Style::PLAIN, speed);
        let lead_in = (2.0 - gait.phase) * period;
        for _ in 0..2 * KEYS_A_STRIDE {
            advance(&mut gait, lead_in / (2 * KEYS_A_STRIDE) as f32);
        }
        Self::record(period, speed, KEYS_A_STRIDE, |seconds| {
            let pose = gait.pose(skeleton);
            advance(&mut gait, seconds);
            pose
        })
    }

    /// `take` gives the present pose and then lets the given seconds pass.
    fn record(seconds: f32, speed: f32, keys: usize, mut take: impl FnMut(f32) -> Pose) -> Self {
        let mut poses: Vec<Pose> = (0..keys).map(|_| take(seconds / keys as f32)).collect();
        poses.push(poses[0].clone());
        Self::new(seconds, speed, poses)
    }
}

/// Those that need nothing to hold.
fn gestures(catalog: &Catalog) -> impl Iterator<Item = (&str, &Arc<Gesture>)> {
    catalog
        .gestures
        .iter()
        .filter(|(_, gesture)| !gesture.when.contains(&Occasion::HoldingHat))
}
