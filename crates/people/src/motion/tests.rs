//! Standing, walking and running.

use std::ops::RangeInclusive;

use glam::{Affine3A, Quat, Vec3};

use super::*;
use crate::body::Skeleton;
use crate::body::tests::body;
use crate::catalog::{Bone, Side};

pub(super) const STEP: f32 = 1.0 / 60.0;

/// Average, short, tall and heavy.
pub(super) fn skeletons() -> [Skeleton; 4] {
    let builds: [&[(&str, f32)]; 4] = [
        &[],
        &[("body gender female", 1.0), ("height", -1.0)],
        &[("body gender male", 1.0), ("height", 1.0)],
        &[("body fat +", 1.0)],
    ];
    builds.map(|build| body(build).skeleton().clone())
}

/// Every bone's place in the world at each step of a journey.
struct Recording<'a> {
    skeleton: &'a Skeleton,
    frames: Vec<[Affine3A; Bone::COUNT]>,
    landings: Vec<(usize, Side)>,
}

impl<'a> Recording<'a> {
    /// `motion` gives the speed and the rate of turn at each time, and `ground` the height at each z.
    fn record(
        skeleton: &'a Skeleton,
        seconds: f32,
        motion: impl Fn(f32) -> (f32, f32),
        ground: impl Fn(f32) -> f32,
    ) -> Self {
        let mut gait = Gait::under_way(skeleton, Style::PLAIN, motion(0.0).0);
        let mut place = Vec3::ZERO;
        let mut facing = Quat::IDENTITY;
        let mut recording = Self {
            skeleton,
            frames: Vec::new(),
            landings: Vec::new(),
        };
        for frame in 0..(seconds / STEP) as usize {
            let (speed, turning) = motion(frame as f32 * STEP);
            let shift = Vec3::new(0.0, 0.12 * (ground(place.z) - place.y), speed * STEP);
            facing *= Quat::from_rotation_y(turning * STEP);
            place += facing * shift;
            let under = |point: Vec3| ground((place + facing * point).z) - place.y;
            let landed = gait.advance(
                skeleton,
                Travel {
                    shift,
                    turn: turning * STEP,
                },
                STEP,
                under,
            );
            recording.landings.extend(landed.map(|side| (frame, side)));
            let root = Affine3A::from_rotation_translation(facing, place);
            recording.frames.push(
                gait.pose(skeleton)
                    .skinning(skeleton)
                    .map(|bone| root * bone),
            );
        }
        recording
    }

    fn steady(skeleton: &'a Skeleton, speed: f32) -> Self {
        Self::record(skeleton, 6.0, |_| (speed, 0.0), |_| 0.0)
    }

    fn path(&self, bone: Bone, point: Vec3) -> Vec<Vec3> {
        self.frames
            .iter()
            .map(|frame| frame[bone as usize].transform_point3(point))
            .collect()
    }

    fn joint(&self, bone: Bone) -> Vec<Vec3> {
        self.path(bone, self.skeleton.joint(bone))
    }

    /// The paths of both heels and the tips of both feet.
    fn soles(&self) -> Vec<Vec<Vec3>> {
        let ends = [
            (Bone::LeftFoot, self.skeleton.heel),
            (Bone::LeftToes, self.skeleton.toe),
        ];
        let on = |side: Side| {
            ends.map(|(bone, end)| self.path(bone.on(side), end * Vec3::new(side.sign(), 1.0, 1.0)))
        };
        Side::BOTH.into_iter().flat_map(on).collect()
    }

    /// The mean metres a second at which points of the soles move while they touch the floor.
    fn slide(&self) -> f32 {
        let soles = self.soles();
        let touching = soles
            .iter()
            .flat_map(|path| path.windows(2))
            .filter(|pair| pair[0].y.max(pair[1].y) < 0.002);
        let speeds: Vec<f32> = touching
            .map(|pair| pair[0].distance(pair[1]) / STEP)
            .collect();
        assert!(
            speeds.len() > self.frames.len() / 3,
            "the feet are hardly ever down"
        );
        speeds.iter().sum::<f32>() / speeds.len() as f32
    }

    /// Degrees.
    fn knee_bends(&self, side: Side) -> Vec<f32> {
        let [hip, knee, ankle] = [Bone::LeftUpperLeg, Bone::LeftLowerLeg, Bone::LeftFoot]
            .map(|bone| self.joint(bone.on(side)));
        (0..hip.len())
            .map(|at| {
                (knee[at] - hip[at])
                    .angle_between(ankle[at] - knee[at])
                    .to_degrees()
            })
            .collect()
    }

    fn steps_a_minute(&self) -> f32 {
        let first = self.landings[0].0;
        let last = self.landings[self.landings.len() - 1].0;
        60.0 * (self.landings.len() - 1) as f32 / ((last - first) as f32 * STEP)
    }
}

fn span(values: impl IntoIterator<Item = f32>) -> (f32, f32) {
    values
        .into_iter()
        .fold((f32::MAX, f32::MIN), |(low, high), value| {
            (low.min(value), high.max(value))
        })
}

#[track_caller]
pub(super) fn assert_within(what: &str, value: f32, range: RangeInclusive<f32>) {
    assert!(
        range.contains(&value),
        "{what} is {value}, outside {range:?}"
    );
}

/// Sets off, breaks into a run, slows, walks round a bend, stops, and turns on the spot.
fn varied_journey(time: f32) -> (f32, f32) {
    let ramp = |from: f32, to: f32| ((time - from) / (to - from)).clamp(0.0, 1.0);
    let speed =
        1.3 * ramp(1.0, 1.3) + 2.3 * (ramp(3.0, 3.5) - ramp(5.0, 5.4)) - 1.3 * ramp(8.0, 8.3);
    (
        speed,
        1.2 * (ramp(6.0, 6.2) - ramp(7.3, 7.5)) - 2.0 * (ramp(10.0, 10.2) - ramp(11.0, 11.2)),
    )
}

#[test]
fn skinning_turns_each_bone_about_its_joint_and_carries_its_children() {
    let [skeleton, ..] = skeletons();
    let mut pose = Pose {
        hips: Vec3::Y,
        ..Pose::REST
    };
    pose.turn(
        Bone::LeftUpperLeg,
        Quat::from_rotation_x(-std::f32::consts::FRAC_PI_2),
    );
    let hip = skeleton.joint(Bone::LeftUpperLeg);
    let ankle = skeleton.joint(Bone::LeftFoot);
    let kicked = pose.skinning(&skeleton)[Bone::LeftFoot as usize].transform_point3(ankle);
    let leg = ankle - hip;
    assert!(kicked.abs_diff_eq(hip + Vec3::Y + Vec3::new(leg.x, leg.z, -leg.y), 1e-5));
}

#[test]
fn feet_neither_slide_nor_sink_at_any_steady_speed() {
    for skeleton in &skeletons() {
        for speed in [0.0, 0.15, 0.5, 0.9, 1.3, 1.7, 2.1, 2.6, 3.5, 4.5] {
            let recording = Recording::steady(skeleton, speed);
            assert_within(
                &format!("slide at {speed} m/s"),
                recording.slide(),
                0.0..=0.02,
            );
            let (lowest, _) = span(recording.soles().concat().iter().map(|point| point.y));
            assert_within(
                &format!("the lowest sole at {speed} m/s"),
                lowest,
                -0.002..=0.001,
            );
        }
    }
}

#[test]
fn a_walk_has_an_adults_speed_cadence_knee_bend_and_bob() {
    for skeleton in &skeletons() {
        let speed = Pace::Walk.speed(skeleton);
        let recording = Recording::steady(skeleton, speed);
        let (straightest, most_bent) = span(recording.knee_bends(Side::Left));
        let (low, high) = span(recording.joint(Bone::Hips).iter().map(|hips| hips.y));
        assert_within("speed", speed, 1.1..=1.5);
        assert_within("cadence", recording.steps_a_minute(), 98.0..=126.0);
        assert_within("least knee bend", straightest, 0.0..=10.0);
        assert_within("most knee bend", most_bent, 54.0..=70.0);
        assert_within("bob", high - low, 0.02..=0.05);
    }
}

#[test]
fn a_run_has_an_adults_cadence_and_knee_bend_and_leaves_the_ground() {
    for skeleton in &skeletons() {
        let recording = Recording::steady(skeleton, Pace::Run.speed(skeleton));
        let soles = recording.soles();
        let flying = (0..recording.frames.len())
            .filter(|&at| soles.iter().all(|path| path[at].y > 0.002))
            .count();
        assert_within("cadence", recording.steps_a_minute(), 150.0..=190.0);
        assert_within(
            "most knee bend",
            span(recording.knee_bends(Side::Left)).1,
            85.0..=120.0,
        );
        assert_within(
            "share of the time in flight",
            flying as f32 / recording.frames.len() as f32,
            0.15..=0.45,
        );
    }
}

#[test]
fn a_walker_lands_on_alternate_heels_as_the_other_hand_swings_forward() {
    let [skeleton, ..] = &skeletons();
    let recording = Recording::steady(skeleton, 1.3);
    let soles = recording.soles();
    let hands = Side::BOTH.map(|side| recording.joint(Bone::LeftHand.on(side)));
    assert!(
        recording.landings.len() >= 10
            && recording
                .landings
                .windows(2)
                .all(|pair| pair[0].1 != pair[1].1)
    );
    for &(frame, side) in &recording.landings {
        let side = side as usize;
        assert!(soles[2 * side][frame].y < 0.003 && soles[2 * side + 1][frame].y > 0.04);
        assert!(hands[1 - side][frame].z > hands[side][frame].z + 0.15);
    }
}

#[test]
fn starting_stopping_and_turning_keep_the_feet_planted_and_nothing_jumps() {
    for skeleton in &skeletons() {
        let recording = Recording::record(skeleton, 15.0, varied_journey, |_| 0.0);
        assert_within("slide", recording.slide(), 0.0..=0.02);
        for (bone, most) in [
            (Bone::Head, 0.02),
            (Bone::LeftHand, 0.03),
            (Bone::RightFoot, 0.06),
        ] {
            let path = recording.joint(bone);
            let (_, jolt) = span(
                path.windows(3)
                    .map(|three| (three[0] + three[2] - 2.0 * three[1]).length()),
            );
            assert_within(&format!("the worst jolt of {bone:?}"), jolt, 0.0..=most);
        }
        let last_landing = recording.landings.last().unwrap().0 as f32 * STEP;
        assert_within("the time of the last step", last_landing, 11.0..=13.0);
    }
}

#[test]
fn feet_land_on_top_of_a_kerb() {
    let [skeleton, ..] = &skeletons();
    for edge in [2.0, 2.2, 2.4, 2.6] {
        let kerb = |z: f32| if z > edge { 0.1 } else { 0.0 };
        let recording = Recording::record(skeleton, 4.0, |_| (1.3, 0.0), kerb);
        let (deepest, _) = span(
            recording
                .soles()
                .concat()
                .iter()
                .map(|point| point.y - kerb(point.z)),
        );
        assert_within("the deepest sole", deepest, -0.01..=0.001);
    }
}

#[test]
fn hands_hang_beside_the_body_whatever_its_breadth() {
    for skeleton in &skeletons() {
        for speed in [0.0, 1.3] {
            let recording = Recording::record(skeleton, 12.0, |_| (speed, 0.0), |_| 0.0);
            let hips = recording.joint(Bone::Hips);
            let wrists = recording.joint(Bone::LeftHand);
            let (least, most) = span(
                wrists
                    .iter()
                    .zip(&hips)
                    .map(|(wrist, hips)| wrist.x - hips.x),
            );
            assert_within(
                "least clearance",
                least - skeleton.half_breadth,
                0.03..=0.12,
            );
            assert_within("most clearance", most - skeleton.half_breadth, 0.03..=0.15);
        }
    }
}

#[test]
fn clips_join_up_as_smoothly_as_they_run() {
    let [skeleton, ..] = &skeletons();
    for clip in [
        Clip::idle(skeleton),
        Clip::stride(skeleton, Pace::Walk),
        Clip::stride(skeleton, Pace::Run),
    ] {
        for bone in Bone::ALL {
            let turn = |pair: &[Pose]| {
                (pair[0].rotations[bone as usize] - pair[1].rotations[bone as usize]).length()
            };
            let turns: Vec<f32> = clip.poses.windows(2).map(turn).collect();
            let (join, rest) = turns.split_last().unwrap();
            assert!(
                *join <= 1.2 * span(rest.iter().copied()).1 + 1e-5,
                "{bone:?} jumps at {} m/s",
                clip.speed
            );
        }
    }
}

#[test]
fn someone_at_ease_always_has_one_leg_straight() {
    for skeleton in &skeletons() {
        let recording = Recording::record(skeleton, 12.0, |_| (0.0, 0.0), |_| 0.0);
        let bends = recording
            .knee_bends(Side::Left)
            .into_iter()
            .zip(recording.knee_bends(Side::Right));
        let (_, worst) = span(bends.map(|(left, right)| left.min(right)));
        assert_within("the bend of the straighter knee", worst, 0.0..=5.0);
    }
}

#[test]
fn the_old_take_shorter_steps_the_heavy_wider_ones_and_the_jaunty_go_faster() {
    let walk = |build: &[(&str, f32)], mood: f32| {
        let body = body(build);
        let skeleton = body.skeleton();
        let style = Style::of(body.dials(), mood);
        let speed = style.pace * Pace::Walk.speed(skeleton);
        let gait = Gait::under_way(skeleton, style, speed);
        let width = gait.footprint(Side::Left).x - gait.footprint(Side::Right).x;
        (
            speed,
            speed / super::stride::Stride::new(skeleton, &style, speed).frequency,
            width,
        )
    };
    let plain = walk(&[], 0.0);
    let old = walk(&[("old", 1.0)], 0.0);
    let heavy = walk(&[("body fat +", 1.0)], 0.0);
    // People in their late eighties walk at 0.78 to 1.23 m/s, in strides of 0.91 to 1.40 m.
    assert_within("an old person's speed", old.0, 0.78..=1.1);
    assert_within("an old person's stride", old.1, 0.91..=0.9 * plain.1);
    assert!(heavy.2 > plain.2 + 0.03 && walk(&[], 1.0).0 > 1.1 * walk(&[], -1.0).0);
}

#[test]
fn a_foot_lands_once_even_if_a_step_ends_within_rounding_of_its_landing() {
    let [skeleton, ..] = &skeletons();
    let travel = Travel {
        shift: Vec3::Z * 1.3 * STEP,
        turn: 0.0,
    };
    let step = |gait: &mut Gait| gait.advance(skeleton, travel, STEP, |_| 0.0);
    for quickness in 0..40 {
        let mut style = Style::PLAIN;
        style.quickness += 0.001 * quickness as f32;
        let mut gait = Gait::under_way(skeleton, style, 1.3);
        while step(&mut gait.clone()) != Some(Side::Right) {
            step(&mut gait);
        }
        let mut next = gait;
        step(&mut next);
        let exact = 0.5 - (next.phase - gait.phase);
        for bits in exact.to_bits() - 8..exact.to_bits() + 8 {
            let mut gait = gait;
            gait.phase = f32::from_bits(bits);
            let landings = (0..4).filter_map(|_| step(&mut gait)).count();
            let print = gait.footprint(Side::Right);
            assert!(
                landings == 1 && print.length() < 1.0,
                "{landings} landings, at {print}"
            );
        }
    }
}
