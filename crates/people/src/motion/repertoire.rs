//! The clips that have names: gaits, moves and gestures, which are recorded from an [`Actor`], and mods' takes.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use flaneur_format::names;
use glam::{Affine3A, Quat, Vec3};

use super::idle::IDLE_SECONDS;
use super::stride::Stride;
use super::wheeling::{ROLL_A_PUSH, Wheeling};
use super::{
    Actor, Aid, Clip, Equipment, Face, Gait, Pace, Pose, Seat, Style, Talk, Track, Travel,
};
use crate::body::{Body, Skeleton, Wheelchair};
use crate::catalog::{Bone, Catalog, Expression, Gesture, Occasion};
use crate::character::Look;
use crate::maths::smoothstep;

const MOVES: [&str; 6] = ["idle", "walk", "run", "jump", "turn left", "turn right"];
/// Enough keys that feet stay planted when an engine interpolates the joints between them.
const KEYS_A_STRIDE: usize = 60;
const IDLE_KEYS: usize = 72;
const KEYS_A_SECOND: f32 = 30.0;
/// Seconds for which a stance is held, which is long enough for one shift of weight there and back.
const STANCE_SECONDS: f32 = 17.0;
/// Seconds after a gesture, for the feet to step back.
const RECOVERY: f32 = 1.5;

impl Clip {
    /// The names that [`Self::named`] knows: the gaits and moves, the gestures, and the takes of mods' motion files.
    pub fn names(catalog: &Catalog) -> impl Iterator<Item = &str> {
        let own = MOVES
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

    /// The clip of a name, in any letter case, as someone of that look would perform it, with their props and their aid. A
    /// mod's take replaces a built-in clip.
    pub fn named(catalog: &Catalog, name: &str, look: &Look) -> Option<Self> {
        let body = Body::new(&catalog.shapes, &look.weights);
        let performer = Performer {
            skeleton: body.skeleton(),
            style: Style::in_clips(body.dials()),
            equipment: &Equipment::of(catalog, look),
        };
        if let Some(take) = catalog
            .recordings
            .iter()
            .find(|take| names::same(&take.name, name))
        {
            return Some(performer.adapted(Self::fitted(take, &catalog.shapes, &body)));
        }
        Some(match names::key(name).as_str() {
            "idle" => performer.idle(),
            "walk" => performer.stride(Pace::Walk),
            "run" => performer.stride(Pace::Run),
            "jump" => performer.jump(catalog.gestures.suiting(Occasion::Jumping, 0)),
            "turn left" => performer.turn(FRAC_PI_2),
            "turn right" => performer.turn(-FRAC_PI_2),
            _ => {
                let (_, gesture) = gestures(catalog).find(|(known, _)| names::same(known, name))?;
                let clip = performer.gesture(gesture);
                Self {
                    faces: faces(catalog, gesture, &clip),
                    is_done_once: gesture.shifts.is_none()
                        && !gesture.when.contains(&Occasion::Sitting),
                    ..clip
                }
            }
        })
    }

    /// Standing at ease: three breaths, and the weight shifted there and back.
    pub fn idle(skeleton: &Skeleton) -> Self {
        Performer::plain(skeleton).idle()
    }

    /// One stride, from a left heel strike to the next.
    pub fn stride(skeleton: &Skeleton, pace: Pace) -> Self {
        Performer::plain(skeleton).stride(pace)
    }

    #[cfg(feature = "tools")]
    pub(crate) fn gesture(
        skeleton: &Skeleton,
        equipment: &Equipment,
        gesture: &Arc<Gesture>,
    ) -> Self {
        Performer {
            equipment,
            ..Performer::plain(skeleton)
        }
        .gesture(gesture)
    }

    /// `idle`, `walk` and `run`.
    pub(crate) fn gaits(skeleton: &Skeleton, style: Style, equipment: &Equipment) -> [Self; 3] {
        let performer = Performer {
            skeleton,
            style,
            equipment,
        };
        [
            performer.idle(),
            performer.stride(Pace::Walk),
            performer.stride(Pace::Run),
        ]
    }
}

/// Those that make sense alone, with no partner and no hat or aid to follow.
fn gestures(catalog: &Catalog) -> impl Iterator<Item = (&str, &Arc<Gesture>)> {
    let is_part = |when: &Occasion| {
        matches!(
            when,
            Occasion::Jumping | Occasion::TossingHat | Occasion::CatchingHat
        )
    };
    let is_hold = |name: &str| {
        catalog
            .shapes
            .props
            .values()
            .flat_map(|prop| prop.seated.iter().chain([&prop.hold]))
            .any(|hold| names::same(hold, name))
    };
    let all = catalog.gestures.iter();
    all.filter(move |(name, gesture)| {
        !gesture.needs_target() && !gesture.when.iter().any(is_part) && !is_hold(name)
    })
}

struct Performer<'a> {
    skeleton: &'a Skeleton,
    style: Style,
    equipment: &'a Equipment,
}

impl<'a> Performer<'a> {
    fn plain(skeleton: &'a Skeleton) -> Self {
        static NOTHING: Equipment = Equipment {
            padding: 0.0,
            hobble: 0.0,
            is_skirted: false,
            brim: None,
            props: Vec::new(),
            with_clothes: Vec::new(),
            heel: 0.0,
        };
        Self {
            skeleton,
            style: Style::PLAIN,
            equipment: &NOTHING,
        }
    }

    fn standing(&self) -> Actor {
        Actor::new(Gait::standing(self.skeleton, self.style)).equipped(self.equipment)
    }

    /// The poses at the start of each of `keys` steps. `step` lets the seconds of one pass.
    fn record(
        &self,
        actor: &mut Actor,
        seconds: f32,
        keys: usize,
        mut step: impl FnMut(&mut Actor, f32),
    ) -> Vec<Pose> {
        let pose = |_| {
            let pose = actor.pose(self.skeleton, 1.0);
            step(actor, seconds / keys as f32);
            pose
        };
        (0..keys).map(pose).collect()
    }

    /// Lets time pass but for the idle loop, which has a length of its own and would not join up.
    fn advance(&self, actor: &mut Actor, travel: Travel, seconds: f32) {
        actor.advance(self.skeleton, travel, seconds, |_| 0.0);
        actor.gait_mut().clock = 0.0;
    }

    fn idle(&self) -> Clip {
        let poses = self.record(
            &mut self.standing(),
            IDLE_SECONDS,
            IDLE_KEYS,
            |actor, seconds| actor.idle(self.skeleton, seconds),
        );
        looped(IDLE_SECONDS, 0.0, poses)
    }

    /// One stride, or the three pushes in which a wheelchair's wheels come round twice.
    fn stride(&self, pace: Pace) -> Clip {
        let speed = pace.speed_with(self.skeleton, self.equipment.aid());
        let (period, keys) = match self.equipment.aid() {
            Some(Aid::Wheelchair) => (
                3.0 * ROLL_A_PUSH * Wheelchair::fitting(self.skeleton).axle.y / speed,
                2 * KEYS_A_STRIDE,
            ),
            _ => (
                1.0 / Stride::new(self.skeleton, &self.style, speed).frequency,
                KEYS_A_STRIDE,
            ),
        };
        let advance = |actor: &mut Actor, seconds: f32| {
            self.advance(
                actor,
                Travel {
                    shift: Vec3::Z * speed * seconds,
                    turn: 0.0,
                },
                seconds,
            );
        };
        let mut actor =
            Actor::new(Gait::under_way(self.skeleton, self.style, speed)).equipped(self.equipment);
        let lead_in = (2.0 - actor.gait().phase) * period;
        for _ in 0..2 * keys {
            advance(&mut actor, lead_in / (2 * keys) as f32);
        }
        looped(
            period,
            speed,
            self.record(&mut actor, period, keys, advance),
        )
    }

    /// `seconds` on the spot, which end as they began.
    fn in_place(&self, mut actor: Actor, seconds: f32) -> Clip {
        let keys = (seconds * KEYS_A_SECOND) as usize;
        let mut poses = self.record(&mut actor, seconds, keys, |actor, seconds| {
            self.advance(actor, Travel::default(), seconds)
        });
        // A foot may have settled a little way from where it began.
        let first = poses[0].clone();
        let joining = (0.5 * KEYS_A_SECOND) as usize;
        for (left, pose) in (1..joining).zip(poses.iter_mut().rev()) {
            *pose = first.lerp(pose, left as f32 / joining as f32);
        }
        looped(seconds, 0.0, poses)
    }

    fn gesture(&self, gesture: &Arc<Gesture>) -> Clip {
        let mut actor = self.standing();
        if gesture.when.contains(&Occasion::Sitting) {
            actor.gait_mut().sit(Some(Seat::IN_CLIPS));
            (0..20).for_each(|_| self.advance(&mut actor, Travel::default(), 0.1));
        }
        let held = seconds_held(gesture);
        match self
            .equipment
            .props
            .iter()
            .find(|prop| prop.uses.contains(gesture))
        {
            Some(prop) => actor.begin_as(Track::Using, gesture, held, prop.side.sign() < 0.0),
            None => actor.begin(Track::Remark, gesture, held),
        }
        self.in_place(actor, held + RECOVERY.max(1.4 * gesture.seconds))
    }

    fn jump(&self, arms: Option<&Arc<Gesture>>) -> Clip {
        let mut actor = self.standing();
        actor.jump(arms);
        Clip {
            is_done_once: true,
            ..self.in_place(actor, 2.2)
        }
    }

    /// Ends `angle` radians to the left of where it starts.
    fn turn(&self, angle: f32) -> Clip {
        const SECONDS: f32 = 2.0;
        const KEYS: usize = (SECONDS * KEYS_A_SECOND) as usize;
        let heading = |key: usize| angle * smoothstep(0.05, 0.55, key as f32 / KEYS as f32);
        let mut key = 0;
        let mut poses = self.record(&mut self.standing(), SECONDS, KEYS, |actor, seconds| {
            key += 1;
            // The head goes first.
            actor.look(
                Some(Quat::from_rotation_y(angle - heading(key)) * Vec3::Z)
                    .filter(|_| key < KEYS / 2),
            );
            self.advance(
                actor,
                Travel {
                    shift: Vec3::ZERO,
                    turn: heading(key) - heading(key - 1),
                },
                seconds,
            );
        });
        let centre = self.skeleton.joint(Bone::Hips);
        for (key, pose) in poses.iter_mut().enumerate() {
            let turn = Quat::from_rotation_y(heading(key));
            pose.hips = turn * (centre + pose.hips) - centre;
            pose.turn(Bone::Hips, turn * pose.rotations[Bone::Hips as usize]);
        }
        Clip::new(SECONDS - 1.0 / KEYS_A_SECOND, 0.0, poses)
    }

    /// A foreign clip, with the hands closed on their props. Someone in a wheelchair acts it from the waist up.
    fn adapted(&self, mut clip: Clip) -> Clip {
        for pose in &mut clip.poses {
            if self.equipment.aid() == Some(Aid::Wheelchair) {
                Wheeling::default().seat(pose, self.skeleton, 0.0);
            }
            let rise = self.equipment.pitch_feet(pose, self.skeleton);
            pose.hips.y += rise * f32::from(self.equipment.aid() != Some(Aid::Wheelchair));
            self.equipment.grip(pose, self.skeleton);
            self.equipment.hang(pose, self.skeleton, None);
        }
        clip
    }
}

fn looped(seconds: f32, speed: f32, mut poses: Vec<Pose>) -> Clip {
    poses.push(poses[0].clone());
    Clip::new(seconds, speed, poses)
}

fn seconds_held(gesture: &Gesture) -> f32 {
    if gesture.shifts.is_some() {
        STANCE_SECONDS
    } else {
        gesture.length()
    }
}

/// The face at each key of a gesture's clip, from rest and back to rest; or none if the gesture neither feels nor speaks.
fn faces(catalog: &Catalog, gesture: &Gesture, clip: &Clip) -> Vec<Expression> {
    let emotion = gesture
        .emotion()
        .and_then(|name| catalog.acting.emotion(name));
    let speaks = gesture.when.contains(&Occasion::Speaking);
    let keys = if emotion.is_some() || speaks {
        clip.poses.len()
    } else {
        0
    };
    let step = clip.seconds / (clip.poses.len() - 1) as f32;
    let mut face = Face::new(catalog, 0, 0.0);
    let at = |key: usize| {
        let (since, left) = (step * key as f32, step * (keys - 1 - key) as f32);
        let is_held = since < seconds_held(gesture);
        face.feel(emotion.filter(|_| is_held));
        face.converse(if speaks && is_held {
            Talk::Speaking
        } else {
            Talk::Silent
        });
        face.advance(Affine3A::IDENTITY, step);
        face.expression() * (smoothstep(0.0, 0.25, since) * smoothstep(0.0, 0.6, left))
    };
    (0..keys).map(at).collect()
}
