//! The inspector's poses: a clip or a hard pose to start from, and each joint turned by hand over it.

use std::collections::BTreeMap;

use flaneur_people::catalog::{Bone, Catalog, Side};
use flaneur_people::motion::{Clip, Equipment, Pace, Pose};
use flaneur_people::tools::inspect::{HardPose, turn_both_sides};
use glam::{Affine3A, Quat, Vec2, Vec3};

use super::studied::StudiedPerson;
use super::turntable::project;
use crate::scene::Camera;
use crate::street::STEP_SECONDS;
use crate::ui::{Colour, List, Rect, Slide, Ui, stepped};

/// Degrees, either way.
const WIDEST_TURN: f32 = 150.0;

pub(super) struct Poser {
    /// Each a name and a loop. A still pose is a loop of one.
    clips: Vec<(String, Clip)>,
    clip: usize,
    /// From 0 to 1 through it.
    moment: f32,
    pub is_playing: bool,
    pub joint: Bone,
    /// Degrees about each axis of the rest pose.
    turns: BTreeMap<Bone, Vec3>,
    is_mirrored: bool,
}

/// The new value of a slider that runs from 0 to 1.
pub(super) fn moved_share(slide: Slide, fraction: f32, notch: f32, rest: f32) -> f32 {
    match slide {
        Slide::By(notches) => (fraction + notch * notches as f32).clamp(0.0, 1.0),
        Slide::To(fraction) => fraction,
        Slide::Reset => rest,
    }
}

/// A stepper that chooses a bone. Hair and skirt bones, which physics moves, are offered only
/// `with_swinging`.
pub(super) fn choose_bone(list: &mut List, label: &str, bone: &mut Bone, with_swinging: bool) {
    let bones: Vec<Bone> = Bone::ALL
        .into_iter()
        .filter(|bone| with_swinging || !bone.swings())
        .collect();
    let index = bones.iter().position(|each| each == bone).unwrap_or(0);
    *bone = bones[stepped(index, list.stepper(label, bones[index].name()), bones.len())];
}

impl Poser {
    pub fn new(catalog: &Catalog, studied: &StudiedPerson) -> Self {
        let clips = Vec::new();
        let turns = BTreeMap::new();
        let mut poser = Self {
            clips,
            clip: 0,
            moment: 0.0,
            is_playing: false,
            joint: Bone::LeftUpperArm,
            turns,
            is_mirrored: true,
        };
        poser.refit(catalog, studied);
        poser
    }

    /// Makes the clips for another body. A faulty file of hard poses only leaves those out: `sheet poses` reports it.
    pub fn refit(
        &mut self,
        catalog: &Catalog,
        StudiedPerson {
            skeleton, found, ..
        }: &StudiedPerson,
    ) {
        let still = |name: &str, pose: Pose| (name.to_owned(), Clip::new(1.0, 0.0, vec![pose]));
        self.clips = found
            .iter()
            .map(|found| still("as found", Pose::clone(&found.pose)))
            .collect();
        self.clips.extend([
            still("rest", Pose::REST),
            ("idle".into(), Clip::idle(skeleton)),
            ("walk".into(), Clip::stride(skeleton, Pace::Walk)),
            ("run".into(), Clip::stride(skeleton, Pace::Run)),
        ]);
        self.clips.extend(
            HardPose::all(catalog)
                .unwrap_or_default()
                .iter()
                .map(|hard| {
                    still(
                        &hard.name,
                        hard.pose(catalog, skeleton, &Equipment::default()),
                    )
                }),
        );
        self.clip = self.clip.min(self.clips.len() - 1);
    }

    pub fn controls(&mut self, list: &mut List) {
        self.clip = stepped(
            self.clip,
            list.stepper("Pose", &self.clips[self.clip].0),
            self.clips.len(),
        );
        if self.clips[self.clip].1.poses.len() > 1 {
            self.is_playing ^= list.toggle("Play", self.is_playing);
            if let Some(slide) = list.slider("Moment", self.moment, 0.0) {
                self.moment = moved_share(slide, self.moment, 0.01, 0.0);
                self.is_playing = false;
            }
        }
        list.heading("Turn a joint", "");
        choose_bone(list, "Joint", &mut self.joint, false);
        let mut degrees = self.turns.get(&self.joint).copied().unwrap_or_default();
        for (axis, label) in ["Pitch", "Yaw", "Roll"].into_iter().enumerate() {
            let fraction = 0.5 + 0.5 * degrees[axis] / WIDEST_TURN;
            if let Some(slide) =
                list.slider(&format!("{label} {:.0}°", degrees[axis]), fraction, 0.5)
            {
                degrees[axis] =
                    ((2.0 * moved_share(slide, fraction, 0.01, 0.5) - 1.0) * WIDEST_TURN).round()
                        + 0.0;
                self.turns.insert(self.joint, degrees);
            }
        }
        self.is_mirrored ^= list.toggle("Both sides", self.is_mirrored);
        if list.button("Straighten every joint") {
            self.turns.clear();
        }
    }

    pub fn advance(&mut self) {
        let clip = &self.clips[self.clip].1;
        self.is_playing &= clip.poses.len() > 1;
        if self.is_playing {
            self.moment = (self.moment + STEP_SECONDS / clip.seconds).fract();
        }
    }

    pub fn pose(&self) -> Pose {
        let poses = &self.clips[self.clip].1.poses;
        let key = self.moment * (poses.len() - 1) as f32;
        let mut pose = poses[key as usize].clone();
        let next = &poses[key.ceil() as usize];
        pose.hips = pose.hips.lerp(next.hips, key.fract());
        pose.rotations
            .iter_mut()
            .zip(next.rotations)
            .for_each(|(own, next)| *own = own.lerp(next, key.fract()));
        for (&bone, &degrees) in &self.turns {
            let turn = degrees * 1.0_f32.to_radians();
            let side = bone.side().unwrap_or(Side::Left).sign();
            match self.is_mirrored {
                true => turn_both_sides(
                    &mut pose,
                    bone.on(Side::Left),
                    turn * Vec3::new(1.0, side, side),
                ),
                false => {
                    pose.rotations[bone as usize] =
                        Quat::from_scaled_axis(turn) * pose.rotations[bone as usize]
                }
            }
        }
        pose
    }

    /// Draws the skeleton over the person, with the chosen joint picked out.
    pub fn draw_skeleton(
        &self,
        ui: &mut Ui,
        camera: &Camera,
        transform: Affine3A,
        StudiedPerson { skeleton, .. }: &StudiedPerson,
    ) {
        let bones = self.pose().skinning(skeleton);
        let viewport = ui.viewport().size;
        let at = |bone: Bone| {
            project(
                camera,
                viewport,
                (transform * bones[bone as usize]).transform_point3(skeleton.joint(bone)),
            )
        };
        let is_clear = |place: Vec2| place.x > super::PANEL_WIDTH + 2.0 * crate::ui::MARGIN;
        for bone in Bone::ALL.into_iter().filter(|bone| !bone.swings()) {
            if let Some(parent) = bone
                .parent()
                .filter(|&parent| is_clear(at(parent)) && is_clear(at(bone)))
            {
                let colour = if parent == self.joint {
                    Colour::ACCENT
                } else {
                    Colour::TEXT.with_alpha(0.45)
                };
                ui.line(at(parent), at(bone), 2.0, colour);
            }
        }
        if is_clear(at(self.joint)) {
            ui.outline(
                Rect::around(at(self.joint), Vec2::splat(18.0)),
                9.0,
                3.0,
                Colour::ACCENT,
            );
        }
    }
}
