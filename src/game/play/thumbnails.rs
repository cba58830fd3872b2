//! The creator's thumbnails: grown on other threads, rendered one a frame, and cached.

use std::collections::BTreeMap;
use std::sync::Arc;

use flaneur_people::model::Model;
use glam::UVec2;

use super::jobs::Portrait;
use crate::content::GameCatalog;
use crate::platform::background::Task;
use crate::render::Renderer;
use crate::screens::Thumbnail;
use crate::ui::PictureId;

/// The most pictures cached. The least recently wanted is evicted first.
const MOST: usize = 160;

#[derive(Default)]
pub(super) struct ThumbnailCache {
    /// What each picture is of, and the frame in which it was last wanted.
    taken: BTreeMap<PictureId, (Thumbnail, u64)>,
    growing: Vec<(Thumbnail, Task<Model>)>,
    /// What the pictures were made from.
    catalog: Option<Arc<GameCatalog>>,
    frame: u64,
}

/// How thumbnails are to be made in this frame.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    /// The length of a side.
    pub pixels: u32,
    /// How many may be growing at once.
    pub threads: usize,
    /// Whether to wait for one that is growing.
    pub wait: bool,
}

impl ThumbnailCache {
    pub(super) fn is_busy(&self) -> bool {
        !self.growing.is_empty()
    }

    pub(super) fn update(
        &mut self,
        catalog: &Arc<GameCatalog>,
        wanted: &[Thumbnail],
        budget: Budget,
        renderer: &mut Renderer,
    ) {
        self.frame += 1;
        if self
            .catalog
            .replace(Arc::clone(catalog))
            .is_some_and(|old| !Arc::ptr_eq(&old, catalog))
        {
            self.growing.clear();
            std::mem::take(&mut self.taken)
                .into_keys()
                .for_each(|id| renderer.set_picture(id, None));
        }
        let done = self
            .growing
            .iter_mut()
            .enumerate()
            .find_map(|(index, (_, task))| Some((index, task.take(budget.wait)?)));
        if let Some((index, grown)) = done {
            let (thumbnail, _) = self.growing.remove(index);
            // A thumbnail whose model fails to grow stays blank. Choosing it reports the error.
            let picture = grown.ok().map(|model| {
                let (_, scene) = thumbnail.look_and_scene(catalog);
                let handle = renderer.upload(&model);
                let picture =
                    renderer.photograph(&scene, UVec2::splat(budget.pixels), |_| Some(handle));
                renderer.free(handle);
                picture
            });
            renderer.set_picture(thumbnail.id, picture.as_ref());
            self.taken.insert(thumbnail.id, (thumbnail, self.frame));
        }
        for thumbnail in wanted {
            let is_taken = self
                .taken
                .get_mut(&thumbnail.id)
                .is_some_and(|(taken, last_wanted)| {
                    *last_wanted = self.frame;
                    taken == thumbnail
                });
            if !is_taken
                && self.growing.len() < budget.threads
                && self
                    .growing
                    .iter()
                    .all(|(other, _)| other.id != thumbnail.id)
            {
                let work = Portrait {
                    catalog: Arc::clone(catalog),
                    thumbnail: thumbnail.clone(),
                    theta: None,
                };
                self.growing.push((thumbnail.clone(), Task::of(work)));
            }
        }
        let oldest = self
            .taken
            .iter()
            .min_by_key(|(_, (_, last_wanted))| *last_wanted)
            .map(|(&id, _)| id);
        if let Some(id) = oldest.filter(|_| self.taken.len() > MOST) {
            self.taken.remove(&id);
            renderer.set_picture(id, None);
        }
    }
}
