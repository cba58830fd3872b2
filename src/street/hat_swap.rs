//! The state and the timeline of one swap of hats, and the path that each hat takes.

use std::f32::consts::{PI, TAU};

use flaneur_people::body::Skeleton;
use flaneur_people::catalog::{Bone, Side};
use flaneur_people::character::Character;
use flaneur_people::maths::slerp;
use flaneur_people::maths::{Portable, smoothstep};
use glam::{Quat, Vec2, Vec3};

use super::{STEP_SECONDS, Walker};

/// The step at which the hats leave their heads, are at the bottom of the swing, are thrown, and land; and at which the
/// two part.
pub(super) const LIFT: u32 = 32;
const WOUND_UP: u32 = 86;
pub(super) const THROW: u32 = 98;
pub(super) const DON: u32 = 136;
pub(super) const DONE: u32 = 264;
/// The steps by which the other follows whoever asked.
const FOLLOWING: u32 = 14;
const FLIGHT_SECONDS: f32 = (DON - THROW) as f32 * STEP_SECONDS;
const SWING_SECONDS: f32 = (THROW - WOUND_UP) as f32 * STEP_SECONDS;
/// How far a thrown hat falls behind a straight flight by its end, in metres.
const FALL: f32 = 0.5 * 9.81 * FLIGHT_SECONDS * FLIGHT_SECONDS;

/// A swap in progress.
#[derive(Clone, Debug)]
pub(super) struct HatSwap {
    /// Whoever asked, and the other.
    pub pair: [usize; 2],
    /// Each of them as they will be afterwards.
    pub afterwards: [Character; 2],
    /// Whether each will receive a hat.
    pub receives: [bool; 2],
    /// The direction from which it is watched, which both turn a little toward; or zero.
    pub audience: Vec2,
    /// Seconds since it began.
    pub waited: f32,
    /// Steps since they stood face to face.
    pub age: Option<u32>,
}

/// The middle of the hat on someone's head, at rest.
pub(crate) fn crown(skeleton: &Skeleton) -> Vec3 {
    skeleton.joint(Bone::Head).with_y(skeleton.stature - 0.04) + Vec3::Z * 0.02
}

impl HatSwap {
    /// Steps since one of the two reached for their hat, if they have. The timeline's steps are counted from then.
    pub fn age_of(&self, role: usize) -> Option<u32> {
        self.age?.checked_sub(FOLLOWING * role as u32)
    }

    /// The hand that one of the two throws with: the one further from the audience, so that it hides no face, if it is free.
    pub fn hand(&self, walkers: &[Walker], role: usize) -> Side {
        let [giver, taker] = [role, 1 - role].map(|role| &walkers[self.pair[role]]);
        let right = (taker.place() - giver.place()).perp();
        let far = Side::BOTH[usize::from(right.dot(self.audience) <= 0.0)];
        if giver.actor.equipment().is_free(far) {
            far
        } else {
            far.other()
        }
    }

    /// The way that the hat of one of the two takes.
    pub fn toss<'a>(&self, walkers: &'a [Walker], role: usize) -> Toss<'a> {
        Toss::new(
            &walkers[self.pair[role]],
            &walkers[self.pair[1 - role]],
            self.hand(walkers, role),
        )
    }
}

/// One hat's way from head to head.
pub(super) struct Toss<'a> {
    giver: &'a Walker,
    taker: &'a Walker,
    /// Unit and level: to the right of the throw.
    right: Vec3,
    /// Toward the giver's throwing side.
    outward: Vec3,
    /// Where the hat is let go of, and its metres a second there.
    release: Vec3,
    launch: Vec3,
}

impl<'a> Toss<'a> {
    fn new(giver: &'a Walker, taker: &'a Walker, hand: Side) -> Self {
        let toward = (taker.position(1.0) - giver.position(1.0))
            .with_y(0.0)
            .normalize_or(Vec3::X);
        let outward = Quat::from_rotation_y(giver.heading(1.0)) * Vec3::X * hand.sign();
        let ahead = giver.forwards();
        let release =
            giver.eyes() + 0.2 * toward + 0.2 * Vec3::new(ahead.x, -0.6, ahead.y) + 0.1 * outward;
        let launch = (taker.eyes() + Vec3::Y * (0.08 + FALL) - release) / FLIGHT_SECONDS;
        Self {
            giver,
            taker,
            right: toward.cross(Vec3::Y),
            outward,
            release,
            launch,
        }
    }

    /// Where the hat would be if it stayed in the hand, which after the throw follows through and stops.
    pub fn hand(&self, age: f32) -> Vec3 {
        const FOLLOW_THROUGH: f32 = 0.05;
        match (age - THROW as f32) * STEP_SECONDS {
            since @ 0.0.. => {
                self.release
                    + self.launch * FOLLOW_THROUGH * (1.0 - (-since / FOLLOW_THROUGH).exponential())
            }
            _ => self.hat(age, 1.0).1,
        }
    }

    /// How the hat is turned and where its middle is, `age` steps into the swap and `share` of the way through the last.
    pub fn hat(&self, age: f32, share: f32) -> (Quat, Vec3) {
        let [(from_turn, from), (to_turn, to)] = [self.giver, self.taker].map(|walker| {
            let (turn, joint) = walker.pose(share).placement(walker.skeleton(), Bone::Head);
            let place =
                joint + turn * (crown(walker.skeleton()) - walker.skeleton().joint(Bone::Head));
            (
                Quat::from_rotation_y(walker.heading(share)) * turn,
                walker.transform(share).transform_point3(place),
            )
        });
        let between =
            |start: u32, end: u32| ((age - start as f32) / (end - start) as f32).clamp(0.0, 1.0);
        // It rests for a step while its wearer's hair is grown again, and then rises straight off that.
        let cleared = 0.12 * smoothstep(0.0, 1.0, between(LIFT + 1, LIFT + 9));
        let from = from + from_turn * Vec3::Y * cleared;
        let doffed = smoothstep(0.0, 1.0, between(LIFT + 5, WOUND_UP));
        let [swung, flown] = [between(WOUND_UP, THROW), between(THROW, DON)];

        let wound_up = self.release - 0.5 * SWING_SECONDS * self.launch;
        // A quadratic Bézier curve from the head, through this control point, to the bottom of the swing.
        let flourish = wound_up.with_y(from.y + 0.26) + 0.2 * self.outward;
        let in_hand = from
            .lerp(flourish, doffed)
            .lerp(flourish.lerp(wound_up, doffed), doffed)
            + (self.release - wound_up) * swung * swung;
        // Each keeps to the right, so that the two pass.
        let arc = Vec3::Y * FALL * flown * (1.0 - flown)
            + 0.2 * self.right * (PI * flown).sine().whole_power(2);

        let about = (self.taker.heading(share) - self.giver.heading(share)).rem_euclid(TAU);
        let level = slerp(
            from_turn,
            Quat::from_rotation_y(self.giver.heading(share)),
            doffed,
        );
        let spun = slerp(
            Quat::from_rotation_y(about * flown) * level,
            Quat::from_rotation_y(about * (flown - 1.0)) * to_turn,
            flown,
        );
        // It dips with the bow, and the throw turns it head over heels once. It is upright before it lands, or a flap would
        // sweep the face.
        let turned = (flown / 0.82).min(1.0);
        let dipped = 0.6 * doffed * (1.0 - swung * swung);
        let tumble = Quat::from_axis_angle(
            self.right,
            TAU * turned * (1.5 - 0.5 * turned * turned) - dipped,
        );
        (tumble * spun, in_hand.lerp(to, flown) + arc)
    }
}
