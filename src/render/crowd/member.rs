//! One miniature of the crowd, and its pose as the shader reads it.
//!
//! A distant person's pose is held for several frames. The miniature glides to each new one over as long as the last was
//! held, so it moves smoothly, one pose late.

use std::sync::Arc;

use flaneur_people::catalog::Bone;
use flaneur_people::internal::{Miniature, MiniatureRig, MiniatureVertex};
use flaneur_people::motion::{Pose, Swing};
use glam::{Quat, Vec3, Vec3A, Vec4};
use wide::{f32x8, i16x8};

use super::pages::Lodging;
use crate::render::blobs::Footing;
use crate::scene::Placed;

/// Seconds. After a longer wait the new pose is taken at once: they have just come into view, or are 15 pixels tall.
const LONGEST_GLIDE: f32 = 0.24;

/// Two texels: a quaternion, to be normalised, and then a place in units of [`MiniatureVertex::STEP`].
pub(super) type Motion = i16x8;

pub(super) struct Member {
    pub serial: u32,
    pub lodging: Lodging,
    pub stature: f32,
    /// The last pose, the seconds of play at which it came, and the seconds for which the one before was held.
    pose: Option<Arc<Pose>>,
    since: f32,
    glide: f32,
    /// The head's place and θ, and then each bone's motion: where the glide ends, and then where it starts.
    motions: Box<[Motion]>,
    /// What is read only when the pose changes, or near by.
    pub detail: Box<Detail>,
}

pub(super) struct Detail {
    pub theta: f32,
    pub has_hat: bool,
    /// In their own frame.
    pub footing: Footing,
    rig: MiniatureRig,
    /// If any bone swings.
    swing: Option<Swing>,
}

fn motion(turn: Quat, place: Vec4) -> Motion {
    let steps = [
        Vec4::from(turn) * f32::from(i16::MAX),
        place / MiniatureVertex::STEP,
    ];
    i16x8::from_i32x8_saturate(bytemuck::cast::<_, f32x8>(steps).fast_round_int())
}

/// A `share` of the way from the first to the second, where `i16::MAX` is all of it.
fn blend([from, to]: [Motion; 2], share: i16) -> Motion {
    let part = |motion: Motion, share| motion.mul_scale_round(i16x8::splat(share));
    part(from, i16::MAX - share).saturating_add(part(to, share))
}

impl Member {
    pub fn new(serial: u32, lodging: Lodging, miniature: Miniature) -> Self {
        let swings = miniature.rig.bones().iter().any(|bone| bone.swings());
        Self {
            serial,
            lodging,
            stature: miniature.rig.skeleton().stature,
            pose: None,
            since: f32::NEG_INFINITY,
            glide: 0.0,
            motions: vec![Motion::ZERO; 2 * (1 + miniature.rig.bones().len())].into(),
            detail: Box::new(Detail {
                theta: miniature.theta,
                has_hat: miniature.has_hat,
                footing: Footing::default(),
                rig: miniature.rig,
                swing: swings.then(Swing::default),
            }),
        }
    }

    /// Appends the way that someone faces with their head's place and θ, and then each bone's motion, `now` seconds into
    /// play.
    pub fn write(&mut self, person: &Placed, now: f32, motions: &mut Vec<Motion>) {
        if !self
            .pose
            .as_ref()
            .is_some_and(|pose| Arc::ptr_eq(pose, &person.pose))
        {
            self.take_pose(person, now);
        }
        let (first, share) = (motions.len(), self.share(now));
        let (ends, starts) = self.motions.split_at(self.motions.len() / 2);
        if share == i16::MAX {
            motions.extend_from_slice(ends);
        } else {
            motions.extend(
                starts
                    .iter()
                    .zip(ends)
                    .map(|(&start, &end)| blend([start, end], share)),
            );
        }
        motions[first] |= motion(Quat::from_mat3a(&person.transform.matrix3), Vec4::ZERO);
    }

    /// How far the glide has come.
    fn share(&self, now: f32) -> i16 {
        let passed = now - self.since;
        if (0.0..self.glide).contains(&passed) {
            (f32::from(i16::MAX) * passed / self.glide) as i16
        } else {
            i16::MAX
        }
    }

    fn take_pose(&mut self, person: &Placed, now: f32) {
        let share = self.share(now);
        let held = now - std::mem::replace(&mut self.since, now);
        self.glide = if held < LONGEST_GLIDE { held } else { 0.0 };
        self.pose = Some(Arc::clone(&person.pose));
        let Detail {
            rig,
            swing,
            footing,
            theta,
            ..
        } = &mut *self.detail;
        let skeleton = rig.skeleton();
        let of_bones = match swing {
            None => rig.motions(&person.pose),
            Some(swing) => {
                let mut pose = Pose::clone(&person.pose);
                swing.apply_to(
                    rig.needed(),
                    skeleton,
                    person.transform,
                    &mut pose,
                    held.min(LONGEST_GLIDE),
                );
                rig.motions(&pose)
            }
        };
        *footing = Footing::new(skeleton, |bone: Bone| {
            let (turn, shift) = of_bones[bone as usize];
            Vec3::from(turn * Vec3A::from(skeleton.joint(bone)) + shift)
        });
        let head = (Quat::from_vec4(Vec4::ZERO), footing.head.extend(*theta));
        let bones = rig.bones().iter().map(|&bone| of_bones[bone as usize]);
        let targets = [head]
            .into_iter()
            .chain(bones.map(|(turn, shift)| (turn, shift.extend(0.0))));
        let (ends, starts) = self.motions.split_at_mut(self.motions.len() / 2);
        for ((start, end), (turn, place)) in starts.iter_mut().zip(ends).zip(targets) {
            *start = blend([*start, *end], share);
            // Of a turn's two quaternions, the nearer.
            let [x, y, z, w, ..] = start.to_array();
            let is_opposed =
                Vec4::new(x.into(), y.into(), z.into(), w.into()).dot(turn.into()) < 0.0;
            *end = motion(if is_opposed { -turn } else { turn }, place);
        }
    }
}
