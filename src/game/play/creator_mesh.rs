//! The mesh of the person in the creator, which follows a slider within the same frame.
//!
//! While a slider has the focus, its morph targets are sampled on the displayed mesh, so they are
//! ready before it moves. While it moves, only those morphs are applied. When it rests, the exact
//! mesh is grown. That replaces the displayed one only once it has the morphs to show the same
//! person, so the shape never jumps back.

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::Arc;

use flaneur_people::character::Character;
use flaneur_people::internal::{AnchoredModel, SliderMorphs};
use flaneur_people::model::{Dressed, Model};

use super::jobs::{CreatorGrowth, SliderSampling};
use crate::content::GameCatalog;
use crate::lod::Level;
use crate::platform::background::Task;
use crate::screens::{CreatorPreview, KeptClothes};

/// A change is first shown at this level, which is quick to grow, and then at the finest with its clothes hung.
const FIRST: Level = Level::ALL[3];

/// A GPU whose uploaded models can be changed in place.
pub(super) trait Reshape {
    type Handle: Copy;

    fn upload(&mut self, model: &Model) -> Self::Handle;

    fn free(&mut self, handle: Self::Handle);
    /// Takes the vertices, joints and face of a model that has the uploaded one's triangles.
    fn reshape(&mut self, handle: Self::Handle, model: &Model);
}

/// What a mesh is grown from.
#[derive(Clone)]
struct MeshRequest {
    catalog: Arc<GameCatalog>,
    character: Character,
    level: Level,
    is_hung: bool,
}

impl PartialEq for MeshRequest {
    fn eq(&self, other: &Self) -> bool {
        self.is_of(&other.catalog, &other.character)
            && (self.level, self.is_hung) == (other.level, other.is_hung)
    }
}

impl MeshRequest {
    fn is_of(&self, catalog: &Arc<GameCatalog>, character: &Character) -> bool {
        Arc::ptr_eq(&self.catalog, catalog) && self.character == *character
    }
}

/// A grown mesh.
struct BaseMesh {
    request: MeshRequest,
    /// If they were hung.
    clothes: Option<Arc<KeptClothes>>,
    model: Model,
    anchored: Arc<AnchoredModel>,
}

struct MorphableMesh {
    base: Arc<BaseMesh>,
    /// The morph targets of each sampled slider. `None` for one whose sampling failed.
    morphs: BTreeMap<String, Option<SliderMorphs>>,
}

impl MorphableMesh {
    /// The sliders in which `character` differs from this mesh. `None` if they differ in anything
    /// else, or the content does.
    fn differing_sliders<'a>(
        &self,
        catalog: &'a Arc<GameCatalog>,
        character: &Character,
    ) -> Option<Vec<&'a String>> {
        let MeshRequest {
            catalog: own,
            character: from,
            ..
        } = &self.base.request;
        from.sliders_apart(catalog, character)
            .filter(|_| Arc::ptr_eq(own, catalog))
    }

    fn can_show(&self, catalog: &Arc<GameCatalog>, character: &Character) -> bool {
        let has_morphs = |name: &&String| self.morphs.get(*name).is_some_and(Option::is_some);
        self.differing_sliders(catalog, character)
            .is_some_and(|differing_sliders| differing_sliders.iter().all(has_morphs))
    }

    /// The first of `sliders` whose morphs have not been sampled.
    fn first_unsampled<'a>(
        &self,
        mut sliders: impl Iterator<Item = &'a String>,
    ) -> Option<&'a String> {
        sliders.find(|&name| !self.morphs.contains_key(name))
    }
}

struct Shown<Handle> {
    grown: MorphableMesh,
    handle: Handle,
    /// The character that the GPU's copy was last morphed into, and the morphed model.
    shaped: Option<(Character, Model)>,
    is_stale: bool,
}

pub(super) struct CreatorMesh<Handle> {
    /// The level that the mesh settles at.
    pub finest: Level,
    shown: Option<Shown<Handle>>,
    /// The next mesh to show, which is waiting for its morphs.
    next: Option<MorphableMesh>,
    /// The last request that was started. It is never started twice, so a failure is reported once.
    requested: Option<MeshRequest>,
    growing: Task<Model>,
    /// Where the clothes that are being hung will be kept.
    hanging: Option<Arc<KeptClothes>>,
    sampling: Task<SliderMorphs>,
    sampled: Option<(Arc<BaseMesh>, String)>,
    /// Meshes that have replaced an earlier one.
    pub remeshes: usize,
}

impl<Handle: Copy> CreatorMesh<Handle> {
    pub(super) fn new(finest: Level) -> Self {
        Self {
            finest,
            shown: None,
            next: None,
            requested: None,
            growing: Task::default(),
            hanging: None,
            sampling: Task::default(),
            sampled: None,
            remeshes: 0,
        }
    }

    pub(super) fn handle(&self) -> Option<Handle> {
        self.shown.as_ref().map(|shown| shown.handle)
    }

    /// The level and the triangles of the mesh that is showing.
    pub(super) fn mesh(&self) -> Option<(Level, usize)> {
        let base = &self.shown.as_ref()?.grown.base;
        Some((base.request.level, base.model.triangle_count()))
    }

    pub(super) fn is_busy(&self) -> bool {
        !self.growing.is_idle() || !self.sampling.is_idle() || self.next.is_some()
    }

    /// Frees the mesh and forgets all work.
    pub(super) fn clear(&mut self, gpu: &mut impl Reshape<Handle = Handle>) {
        self.handle()
            .into_iter()
            .for_each(|handle| gpu.free(handle));
        *self = Self {
            remeshes: self.remeshes,
            ..Self::new(self.finest)
        };
    }

    /// Does one frame's work. With `wait`, it first blocks until running tasks end. Returns any
    /// failure.
    pub(super) fn update(
        &mut self,
        catalog: &Arc<GameCatalog>,
        preview: CreatorPreview,
        wait: bool,
        gpu: &mut impl Reshape<Handle = Handle>,
    ) -> Option<String> {
        let failure = self
            .receive(wait)
            .map(|cause| format!("cannot grow the player: {cause}"));
        let is_following = |creator_mesh: &Self| {
            creator_mesh
                .shown
                .as_ref()
                .is_some_and(|it| it.grown.can_show(catalog, preview.character))
        };
        // While the displayed mesh still shows the character correctly, `next` waits until it has
        // morphs for every slider that differs or has the focus.
        let awaited = self
            .next
            .as_ref()
            .filter(|_| is_following(self))
            .map(|next| {
                let differing_sliders = next.differing_sliders(catalog, preview.character)?;
                Some(
                    next.first_unsampled(differing_sliders.into_iter().chain(preview.sliders))
                        .cloned(),
                )
            });
        match awaited {
            Some(None) => {
                self.next = None;
                self.requested = None;
            }
            Some(Some(Some(_))) => {}
            Some(Some(None)) | None => self.take_next(gpu),
        }
        if self.sampling.is_idle() {
            let shown = self.shown.as_ref().map(|shown| &shown.grown);
            let shown = shown.filter(|grown| {
                grown
                    .differing_sliders(catalog, preview.character)
                    .is_some()
            });
            let wanted = shown.and_then(|grown| {
                Some((
                    grown,
                    grown.first_unsampled(preview.sliders.iter())?.clone(),
                ))
            });
            if let Some((grown, slider)) =
                wanted.or(self.next.as_ref().zip(awaited.flatten().flatten()))
            {
                self.sample(Arc::clone(&grown.base), slider);
            }
        }
        // Hanging clothes is slow, and a change that cannot be shown meanwhile does not wait for it.
        let is_outdated =
            |request: &MeshRequest| request.is_hung && !request.is_of(catalog, preview.character);
        if !is_following(self) && self.requested.as_ref().is_some_and(is_outdated) {
            self.growing = Task::default();
        }
        if self.growing.is_idle()
            && self.next.is_none()
            && !(preview.is_moving && is_following(self))
        {
            self.grow(catalog, preview.character, is_following(self));
        }
        self.shape(catalog, preview.character, gpu);
        failure
    }

    fn receive(&mut self, wait: bool) -> Option<String> {
        if let Some((morphs, (base, slider))) = self
            .sampling
            .take(wait)
            .and_then(|it| Some((it, self.sampled.take()?)))
        {
            let shown = self.shown.as_mut().map(|shown| {
                shown.is_stale = true;
                &mut shown.grown
            });
            let owner = shown
                .into_iter()
                .chain(&mut self.next)
                .find(|grown| Arc::ptr_eq(&grown.base, &base));
            owner.map(|grown| grown.morphs.insert(slider, morphs.ok()));
        }
        let model = match self.growing.take(wait)? {
            Ok(model) => model,
            Err(cause) => return Some(cause),
        };
        let request = self.requested.clone()?;
        let base = BaseMesh {
            anchored: AnchoredModel::new(&request.catalog, request.character.clone(), &model)
                .into(),
            clothes: self.hanging.take(),
            request,
            model,
        };
        self.next = Some(MorphableMesh {
            base: base.into(),
            morphs: BTreeMap::new(),
        });
        None
    }

    fn take_next(&mut self, gpu: &mut impl Reshape<Handle = Handle>) {
        let Some(grown) = self.next.take() else {
            return;
        };
        let handle = gpu.upload(&grown.base.model);
        if let Some(old) = self.shown.replace(Shown {
            grown,
            handle,
            shaped: None,
            is_stale: false,
        }) {
            gpu.free(old.handle);
            self.remeshes += 1;
        }
    }

    fn sample(&mut self, base: Arc<BaseMesh>, slider: String) {
        self.sampled = Some((Arc::clone(&base), slider.clone()));
        self.sampling = Task::of(SliderSampling {
            catalog: Arc::clone(&base.request.catalog),
            anchored: Arc::clone(&base.anchored),
            slider,
        });
    }

    /// Starts growing the exact mesh, unless it is displayed already or has been tried.
    fn grow(&mut self, catalog: &Arc<GameCatalog>, character: &Character, is_following: bool) {
        if self.requested.as_ref().is_some_and(|last| {
            last.is_hung && last.level == self.finest && last.is_of(catalog, character)
        }) {
            return;
        }
        let look = character.look(catalog);
        let base = self.shown.as_ref().map(|shown| &shown.grown.base);
        // A change of hat, hair or colour keeps the clothes as they hang.
        let is_kept = |MeshRequest {
                           catalog: own,
                           character: wearer,
                           level,
                           ..
                       }: &MeshRequest| {
            Arc::ptr_eq(own, catalog)
                && *level == self.finest
                && Dressed::is_same_for(catalog, [&wearer.look(catalog), &look])
        };
        let kept = base
            .filter(|base| is_kept(&base.request))
            .and_then(|base| base.clothes.clone());
        let is_hung = is_following || kept.is_some();
        let request = MeshRequest {
            catalog: Arc::clone(catalog),
            character: character.clone(),
            level: if is_hung {
                self.finest
            } else {
                FIRST.min(self.finest)
            },
            is_hung,
        };
        let is_showing = self
            .shown
            .as_ref()
            .is_some_and(|shown| shown.grown.base.request == request);
        if !is_showing && self.requested.as_ref() != Some(&request) {
            self.hanging = is_hung.then(|| kept.unwrap_or_default());
            self.growing = Task::of(CreatorGrowth {
                catalog: Arc::clone(catalog),
                character: character.clone(),
                level: request.level,
                clothes: self.hanging.clone(),
            });
            self.requested = Some(request);
        }
    }

    /// Applies the morphs that have been sampled, even if they are too few to match `character`.
    fn shape(
        &mut self,
        catalog: &Arc<GameCatalog>,
        character: &Character,
        gpu: &mut impl Reshape<Handle = Handle>,
    ) {
        let Some(Shown {
            grown,
            handle,
            shaped,
            is_stale,
        }) = &mut self.shown
        else {
            return;
        };
        let BaseMesh {
            request,
            model,
            anchored,
            ..
        } = &*grown.base;
        let morphs = grown.morphs.values().flatten();
        if grown.morphs.is_empty() || grown.differing_sliders(catalog, character).is_none() {
            return;
        }
        let is_current = shaped
            .as_ref()
            .map_or(request.character == *character, |(last, _)| {
                last == character && !*is_stale
            });
        if !is_current {
            let (last, model) = shaped.get_or_insert_with(|| (character.clone(), model.clone()));
            last.clone_from(character);
            anchored.shape(catalog, morphs, character, model);
            gpu.reshape(*handle, model);
            *is_stale = false;
        }
    }
}
