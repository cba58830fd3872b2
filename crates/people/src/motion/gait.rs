//! The state of a moving person, and how it advances by one step.

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};

use super::foot::{Foot, Footprint, MOST_TRAIL};
use super::idle::IDLE_SECONDS;
use super::interpolation::mix_cyclic;
use super::jump::Jump;
use super::seat::Sitting;
use super::stride::{GRAVITY, Stride};
use super::wheeling::Wheeling;
use super::{Aid, Seat, Style};
use crate::body::Skeleton;
use crate::catalog::{Bone, Gesture, Side};
use crate::maths::mix;

/// Below this many metres a second, someone whose feet are in place stops stepping.
const STILL: f32 = 0.04;

/// How a person moved during one step of the simulation.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Travel {
    /// Metres, in the person's own frame as it is after the turn.
    pub shift: Vec3,
    /// Radians to the left.
    pub turn: f32,
}

/// One person's way of standing, walking or running at one moment, in their own frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gait {
    pub(super) style: Style,
    /// 0 as the left foot lands, 0.5 as the right does.
    pub(super) phase: f32,
    /// Seconds into the idle loop.
    pub(super) clock: f32,
    /// Metres a second, smoothed.
    pub(super) speed: f32,
    /// Radians a second to the left, smoothed.
    pub(super) turning: f32,
    /// Radians of lean into acceleration: to the left, and forwards.
    pub(super) lean: Vec2,
    /// Left, then right.
    pub(super) feet: [Foot; 2],
    pub(super) sitting: Sitting,
    pub(super) jump: Jump,
    /// Where a stance wants each foot, as `Gesture::feet` gives it.
    pub(super) footing: [Vec3; 2],
    pub(super) aid: Option<Aid>,
    /// Radians by which shoes pitch the feet.
    pub(super) heel: f32,
    /// Metres by which a coat keeps the hands off the body.
    pub(super) padding: f32,
    /// Whether they sit with their knees together.
    pub(super) is_skirted: bool,
    /// Where a hand takes their hat, in millimetres from the middle of the head.
    pub(super) brim: Vec3,
    pub(super) wheeling: Wheeling,
    /// Metres a second over the ground, smoothed a little.
    velocity: Vec3,
}

impl Gait {
    /// What stands for the brim of someone with no hat.
    pub(super) const BROW: Vec3 = Vec3::new(50.0, 35.0, 87.0);

    /// Someone standing at ease.
    pub fn standing(skeleton: &Skeleton, style: Style) -> Self {
        let stride = Stride::new(skeleton, &style, 0.0);
        Self {
            style,
            phase: stride.stance - if style.offset < 0.0 { 0.0 } else { 0.5 },
            clock: (style.offset * IDLE_SECONDS).rem_euclid(IDLE_SECONDS),
            speed: 0.0,
            turning: 0.0,
            lean: Vec2::ZERO,
            feet: Side::BOTH.map(|side| Foot::planted_at(home(skeleton, &style, &stride, side))),
            sitting: Sitting::default(),
            jump: Jump::OVER,
            footing: [Vec3::ZERO; 2],
            aid: None,
            heel: 0.0,
            padding: 0.0,
            is_skirted: false,
            brim: Self::BROW,
            wheeling: Wheeling::default(),
            velocity: Vec3::ZERO,
        }
    }

    /// Someone who has been going straight ahead at `speed` metres a second for a while.
    pub fn under_way(skeleton: &Skeleton, style: Style, speed: f32) -> Self {
        const STEPS_A_STRIDE: f32 = 20.0;
        let mut gait = Self {
            speed,
            velocity: Vec3::Z * speed,
            ..Self::standing(skeleton, style)
        };
        let seconds = 1.0 / (STEPS_A_STRIDE * Stride::new(skeleton, &style, speed).frequency);
        let travel = Travel {
            shift: Vec3::Z * speed * seconds,
            turn: 0.0,
        };
        for _ in 0..((3.0 + style.offset) * STEPS_A_STRIDE) as usize {
            gait.advance(skeleton, travel, seconds, |_| 0.0);
        }
        gait
    }

    /// Starts to sit down, or with no seat to stand up. Someone in a wheelchair stays in it.
    pub fn sit(&mut self, seat: Option<Seat>) {
        self.sitting = Sitting {
            seat: seat.unwrap_or(self.sitting.seat),
            wanted: seat.is_some() && !self.is_wheeling(),
            ..self.sitting
        };
    }

    /// Whether any weight is still off the legs, so that the person cannot walk.
    pub fn is_seated(&self) -> bool {
        self.sitting.progress > 0.0
    }

    /// Starts a jump, or in a wheelchair a wheelie, unless the person is seated or in one already. Gives whether it did.
    pub fn jump(&mut self) -> bool {
        let can = self.jump >= Jump::OVER && !self.is_seated();
        if can {
            self.jump = Jump(0.0);
        }
        can
    }

    /// Whether a jump has the feet off the ground.
    pub fn is_airborne(&self) -> bool {
        self.jump.flight().is_some() && !self.is_wheeling()
    }

    /// Someone in a wheelchair takes none.
    pub(super) fn stride(&self, skeleton: &Skeleton) -> Stride {
        Stride::new(
            skeleton,
            &self.style,
            if self.is_wheeling() { 0.0 } else { self.speed },
        )
    }

    pub(super) fn is_wheeling(&self) -> bool {
        self.aid == Some(Aid::Wheelchair)
    }

    /// Lets `seconds` pass on the spot, on level ground.
    pub fn idle(&mut self, skeleton: &Skeleton, seconds: f32) {
        self.advance(skeleton, Travel::default(), seconds, |_| 0.0);
    }

    /// Follows the body through `travel`, which took `seconds` (at most about a tenth), and returns the
    /// foot that landed, if one did. `ground` gives the height under a point, both in the person's frame.
    pub fn advance(
        &mut self,
        skeleton: &Skeleton,
        travel: Travel,
        seconds: f32,
        ground: impl Fn(Vec3) -> f32,
    ) -> Option<Side> {
        if seconds <= 0.0 {
            return None;
        }
        let was_airborne = self.is_airborne();
        self.follow(travel, seconds);
        let stride = Stride::new(skeleton, &self.style, self.speed);
        if self.is_wheeling() {
            self.wheeling
                .advance(skeleton, travel.shift.z, travel.turn, seconds);
            // The feet are kept ready, in case the chair is given up.
            self.feet =
                Side::BOTH.map(|side| Foot::planted_at(home(skeleton, &self.style, &stride, side)));
            return None;
        }
        let homes = Side::BOTH.map(|side| {
            let Footprint { place, yaw } = home(skeleton, &self.style, &stride, side);
            let stance = self.footing[side as usize] * stride.ease();
            let step = Vec3::new(side.sign() * stance.x, 0.0, stance.y) * skeleton.stature
                / Gesture::WRITTEN_FOR;
            Footprint {
                place: place + step,
                yaw: yaw + side.sign() * stance.z.to_radians(),
            }
        });
        let frequency = self.hurried_frequency(&stride, &homes);
        let settled = self.is_settled(&homes);
        let mut elapsed = (frequency * seconds).min(0.2);
        if settled {
            // Hold the phase just before a foot lifts, so that the first step starts at once.
            elapsed = elapsed.min((stride.stance - 0.5 - self.phase % 0.5).max(0.0));
        }

        let mut landed = None;
        let phases = Side::BOTH.map(|side| self.phase_of(side));
        self.phase = (self.phase + elapsed).fract();
        for side in Side::BOTH {
            let (before, after) = (phases[side as usize], self.phase_of(side));
            let foot = &mut self.feet[side as usize];
            let home = homes[side as usize];
            // Not `before + elapsed`, which can round to under 1 when the foot's own phase has come round.
            let phase = after + f32::from(after < before);
            if foot.is_planted() {
                foot.stand(side, phase.min(stride.stance), home, &stride);
            }
            if phase > stride.stance && !settled {
                foot.leave_ground(before.max(stride.stance).min(0.9));
            }
            if !foot.is_planted() {
                let until_landing = (1.0 - phase) / frequency;
                let mut place = home.place + self.velocity * (until_landing + stride.lead_seconds);
                let sole = [skeleton.heel, skeleton.toe]
                    .map(|end| end.z - skeleton.joint(Bone::LeftFoot).z);
                place.y = ground(place + Vec3::Z * sole[0]).max(ground(place + Vec3::Z * sole[1]));
                let yaw = home.yaw + (self.turning * stride.lead_seconds).clamp(-0.4, 0.4);
                foot.swing(phase, Footprint { place, yaw }, &stride);
                landed = foot.is_planted().then_some(side).or(landed);
            }
        }
        landed
            .or(was_airborne.then_some(Side::Left))
            .filter(|_| !self.is_airborne())
    }

    /// The gait `share` of the way to `next`, one step of the simulation later.
    pub fn blend(&self, next: &Self, share: f32) -> Self {
        Self {
            phase: mix_cyclic(self.phase, next.phase, share, 1.0),
            clock: mix_cyclic(self.clock, next.clock, share, IDLE_SECONDS),
            speed: mix(self.speed, next.speed, share),
            turning: mix(self.turning, next.turning, share),
            lean: self.lean.lerp(next.lean, share),
            feet: [0, 1].map(|side| self.feet[side].blend(&next.feet[side], share)),
            sitting: Sitting {
                progress: mix(self.sitting.progress, next.sitting.progress, share),
                ..next.sitting
            },
            // A jump that has just begun has no earlier moment.
            jump: Jump(mix(self.jump.0.min(next.jump.0), next.jump.0, share)),
            wheeling: self.wheeling.blend(&next.wheeling, share),
            ..*next
        }
    }

    /// The manner that this gait was made with.
    pub fn style(&self) -> Style {
        self.style
    }

    /// Takes on another manner, in mid-stride.
    pub fn set_style(&mut self, style: Style) {
        self.style = style;
    }

    /// Metres a second, smoothed.
    pub fn speed(&self) -> f32 {
        self.speed
    }

    /// The point of the ground under one ankle.
    pub fn footprint(&self, side: Side) -> Vec3 {
        self.feet[side as usize].print.place
    }

    /// Moves what is fixed to the world into the body's new frame, and updates the smoothed rates.
    fn follow(&mut self, travel: Travel, seconds: f32) {
        let unturn = Quat::from_rotation_y(-travel.turn);
        for foot in &mut self.feet {
            foot.print.place = unturn * foot.print.place - travel.shift;
            foot.print.yaw -= travel.turn;
        }
        let response = |lag: f32| seconds / (lag + seconds);
        let velocity = Vec3::new(travel.shift.x, 0.0, travel.shift.z) / seconds;
        let before = unturn * self.velocity;
        self.velocity = before.lerp(velocity, response(0.03));
        let tilt = (self.velocity - before).xz() / (seconds * GRAVITY);
        let lean = (0.3 * tilt).clamp(Vec2::new(-0.2, -0.06), Vec2::splat(0.2));
        self.lean = self.lean.lerp(lean, response(0.15));
        self.speed = mix(self.speed, velocity.length(), response(0.1));
        self.turning = mix(self.turning, travel.turn / seconds, response(0.15));
        self.clock = (self.clock + seconds) % IDLE_SECONDS;
        self.sitting.advance(seconds);
        self.jump.0 = (self.jump.0 + seconds).min(Jump::OVER.0);
    }

    fn phase_of(&self, side: Side) -> f32 {
        (self.phase + 0.5 * side as usize as f32).fract()
    }

    /// Strides a second: quicker than usual in a sharp turn, or if a planted foot would be left behind.
    fn hurried_frequency(&self, stride: &Stride, homes: &[Footprint; 2]) -> f32 {
        let mut frequency = stride.frequency.max(0.3 * self.turning.abs());
        let speed = self.velocity.length();
        let forwards = self.velocity.normalize_or_zero();
        for side in Side::BOTH {
            let foot = &self.feet[side as usize];
            if foot.is_planted() {
                let trail = (homes[side as usize].place - foot.print.place).dot(forwards);
                let room = ((MOST_TRAIL - 0.04) * stride.leg - trail).max(0.02);
                frequency = frequency.max((stride.stance - self.phase_of(side)) * speed / room);
            }
        }
        frequency.min(2.2 * stride.frequency)
    }

    fn is_settled(&self, homes: &[Footprint; 2]) -> bool {
        let in_place = |(foot, home): (&Foot, &Footprint)| {
            foot.is_planted()
                && foot.print.place.xz().distance(home.place.xz()) < 0.06
                && (foot.print.yaw - home.yaw).abs() < 0.3
        };
        self.velocity.length() < STILL && self.feet.iter().zip(homes).all(in_place)
    }
}

/// Where a foot belongs under the body. The faster people go, the nearer to one line they tread.
fn home(skeleton: &Skeleton, style: &Style, stride: &Stride, side: Side) -> Footprint {
    let ankle = skeleton.joint(Bone::LeftFoot);
    let moving = stride.vigour.min(1.0);
    let narrowing = stride.leg * (moving * stride.blend(0.032, 0.045) - style.straddle);
    let stagger = 0.04 * stride.leg * style.asymmetry * (1.0 - moving);
    Footprint {
        place: Vec3::new(
            side.sign() * (ankle.x - narrowing),
            0.0,
            ankle.z + side.sign() * stagger,
        ),
        yaw: side.sign() * (style.toe_out + mix(0.07, -0.02, moving)),
    }
}
