//! Distant people, as miniatures that are drawn many at a time.
//!
//! Miniatures share buffers (`pages`), and each vertex says whose it is. Two textures are sent for each frame. `places` has a
//! texel for every miniature: where it stands, and where its pose starts in `motions`. That has only those in the scene: the
//! way that each faces, and then its pose (`member`). A miniature that is not in the scene collapses to a point, so one draw
//! can span those on either side of it (`runs`).

mod member;
mod pages;
mod runs;
#[cfg(test)]
mod tests;

use flaneur_people::internal::Miniature;
use glam::{Vec3, Vec4};

use self::member::{Member, Motion};
use self::pages::Pages;
use super::blobs::{self, Blob};
use super::crowd_layout::ROW;
use super::handovers::{Handovers, Share};
use super::models::ModelHandle;
use crate::gl::{Gpu, Texture};
use crate::scene::{PersonId, Placed, Scene};

pub(super) use self::pages::Page;
pub(super) use self::runs::Run;

/// Someone has no blobs if a square metre of the ground round them is fewer pixels than this.
const SMALLEST_GROUND: f32 = 12.0;

/// A miniature that is in the scene.
pub(super) struct Present {
    /// The centre of its bounding sphere.
    pub middle: Vec3,
    pub run: Run,
    /// While it fades in or out, and so must be drawn apart.
    pub handover: Option<Share>,
}

pub(super) struct Crowd {
    pages: Pages,
    /// By slot.
    members: Vec<Option<Member>>,
    free_slots: Vec<u16>,
    pub places: Texture,
    pub motions: Texture,
    /// As of the last [`Self::place`]. They are in the order of their triangles.
    present: Vec<Present>,
    pub blobs: Vec<Blob>,
    /// Kept for their room.
    place_texels: Vec<Vec4>,
    motion_texels: Vec<Motion>,
}

impl Crowd {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            pages: Pages::default(),
            members: Vec::new(),
            free_slots: Vec::new(),
            places: Texture::for_floats(gpu),
            motions: Texture::of_integers(gpu, 1, &[[0; 4]]),
            present: Vec::new(),
            blobs: Vec::new(),
            place_texels: Vec::new(),
            motion_texels: Vec::new(),
        }
    }

    /// Gives the miniature's slot.
    pub fn add(&mut self, gpu: &Gpu, serial: u32, mut miniature: Miniature) -> u16 {
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            self.members.push(None);
            self.members.len() as u16 - 1
        });
        let lodging = self.pages.lodge(gpu, slot, &mut miniature);
        self.members[usize::from(slot)] = Some(Member::new(serial, lodging, miniature));
        slot
    }

    pub fn remove(&mut self, slot: u16, serial: u32) {
        if let Some(member) =
            self.members[usize::from(slot)].take_if(|member| member.serial == serial)
        {
            self.pages.vacate(member.lodging);
            self.free_slots.push(slot);
        }
    }

    pub fn count(&self) -> usize {
        self.members.len() - self.free_slots.len()
    }

    pub fn pages(&self) -> impl Iterator<Item = &Page> {
        self.pages.iter()
    }

    pub fn page(&self, run: &Run) -> &Page {
        self.pages.get(run.page)
    }

    /// A miniature's θ, whether it is painted, and whether it has a hat.
    pub fn describe(&self, handle: ModelHandle) -> Option<(f32, bool, bool)> {
        let member = self.members[usize::from(handle.slot?)].as_ref()?;
        let is_painted = self.pages.get(member.lodging.page).atlas.is_some();
        (member.serial == handle.serial).then_some((
            member.detail.theta,
            is_painted,
            member.detail.has_hat,
        ))
    }

    /// Poses and places the miniatures of a scene, and sends them to the GPU. A pixel spans `pixel_angle` radians, and `sun`
    /// points at the light.
    pub fn place(
        &mut self,
        scene: &Scene,
        (pixel_angle, sun): (f32, Vec3),
        handovers: &Handovers,
        model_of: &dyn Fn(PersonId) -> Option<ModelHandle>,
    ) {
        self.present.clear();
        self.blobs.clear();
        self.motion_texels.clear();
        self.place_texels.clear();
        self.place_texels
            .resize(self.members.len().next_multiple_of(ROW), Vec4::ZERO);
        let eye = scene.camera.eye;
        for person in &scene.people {
            let Some(handle) = model_of(person.id) else {
                continue;
            };
            let fading = handovers.of(person.id);
            if let Some((old, share)) = fading {
                self.put(old, person, scene.outdoors.seconds, Some((share, true)));
            }
            let handover = fading.map(|(_, share)| (share, false));
            let Some(slot) = self.put(handle, person, scene.outdoors.seconds, handover) else {
                continue;
            };
            let ground = Vec3::from(person.transform.translation);
            let distance = ground.distance(eye);
            let ground_pixels = (eye.y - ground.y) / (distance * (pixel_angle * distance).powi(2));
            if let Some(member) = self.members[slot]
                .as_ref()
                .filter(|_| ground_pixels > SMALLEST_GROUND)
            {
                let footing = member.detail.footing.moved(person.transform);
                blobs::under(&footing, ground.y, sun, &mut self.blobs);
            }
        }
        self.present.sort_unstable_by_key(|Present { run, .. }| {
            u64::from(run.page) << 32 | u64::from(run.triangles.start)
        });
        if !self.present.is_empty() {
            self.motion_texels.resize(
                self.motion_texels.len().next_multiple_of(ROW / 2),
                Motion::ZERO,
            );
            self.places.set_floats(ROW, &self.place_texels);
            self.motions
                .set_integers(ROW, bytemuck::cast_slice(&self.motion_texels));
        }
    }

    /// At most about `most` runs that cover those who are present and wanted.
    pub fn runs(&self, most: usize, is_wanted: impl Fn(&Present) -> bool) -> Vec<Run> {
        let wanted = self.present.iter().filter(|present| is_wanted(present));
        runs::covering(wanted.map(|present| present.run.clone()), most)
    }

    pub fn present(&self) -> &[Present] {
        &self.present
    }

    /// Puts a miniature where someone is, if the handle names one, and gives its slot.
    fn put(
        &mut self,
        handle: ModelHandle,
        person: &Placed,
        now: f32,
        handover: Option<Share>,
    ) -> Option<usize> {
        let slot = usize::from(handle.slot?);
        let member = self.members[slot]
            .as_mut()
            .filter(|member| member.serial == handle.serial)?;

        let ground = Vec3::from(person.transform.translation);
        let start = (2 * self.motion_texels.len() + 1) as f32;
        self.place_texels[slot] = ground.extend(if handover.is_some() { -start } else { start });
        member.write(person, now, &mut self.motion_texels);
        self.present.push(Present {
            middle: ground + 0.55 * member.stature * Vec3::Y,
            run: Run {
                page: member.lodging.page,
                triangles: member.lodging.triangles.clone(),
            },
            handover,
        });
        Some(slot)
    }
}
