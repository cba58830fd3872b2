//! The painting being edited: where it started, its undo history, its draft on disk, and saving it
//! as a mod.
//!
//! Unsaved work is written to a draft, which the painter reopens next time. A painting that is left
//! for another is kept as an earlier version, which can be started from.

use std::error::Error;
use std::sync::Arc;

use flaneur_people::catalog::ContentError;
use flaneur_people::internal::paintings::PaintingId;
use flaneur_people::tools::painter::{Medium, PaintSurface, Painting, PaintingMod, SavedPainting};

use crate::content::GameCatalog;
use crate::saves::{Entry, Saves, Shelf};

const UNDO_DEPTH: usize = 100;
/// The default percentage of strangers who may wear a new painting.
const USUAL_CHANCE: u8 = 10;

/// Something that a painting can start from.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Start {
    /// One of a garment's starting cuts, or an unsculpted body.
    Blank(usize),
    /// A draft or an earlier version.
    Stashed(Entry),
    /// A painting in the catalog.
    Saved(String),
}

#[derive(Clone)]
struct State {
    package: PaintingMod,
    /// The painting as it was started or last saved. While it is unchanged from this, no draft is
    /// needed.
    safe: Option<Painting>,
    /// Tells apart the paintings that have been started from, within one history of undo.
    start_number: u32,
    /// Whether it is an earlier version, whose files are not the ones in the saves folder.
    is_earlier: bool,
}

pub(super) struct OpenPainting {
    now: State,
    done: Vec<State>,
    undone: Vec<State>,
    pub start: Start,
    /// The drafts and earlier versions of every medium, oldest first.
    stashes: Vec<Entry>,
    /// The draft file of this painting, and what was last written to it.
    draft: Option<Draft>,
}

struct Draft {
    entry: Entry,
    painting: Painting,
    /// False for one that an earlier run left. Another game may have it open too, so it is never written over.
    is_own: bool,
}

impl Start {
    pub fn label(&self, catalog: &GameCatalog, medium: &Medium) -> String {
        match (self, medium) {
            (Self::Blank(cut), Medium::Garment(blank)) => {
                blank.starts.get(*cut).map_or("", |it| &it.0).into()
            }
            (Self::Blank(_), Medium::Flesh(_)) => "Nothing".into(),
            (Self::Stashed(entry), _) if entry.shelf == Shelf::Drafts => {
                format!("Unsaved {}", entry.number())
            }
            (Self::Stashed(entry), _) => format!("Earlier {}", entry.number()),
            (Self::Saved(name), _) => PaintingMod::display_name(catalog, name),
        }
    }
}

impl OpenPainting {
    /// With nothing painted yet, and nothing to undo.
    pub fn new(
        blank: Painting,
        surface: &PaintSurface,
        saves: Option<&Saves>,
    ) -> Result<Self, ContentError> {
        let painting = cut(blank, surface, 0);
        let package = PaintingMod {
            chance: USUAL_CHANCE,
            ..PaintingMod::draft(&painting)
        };
        Ok(Self {
            now: State {
                package,
                safe: Some(painting),
                start_number: 0,
                is_earlier: false,
            },
            done: Vec::new(),
            undone: Vec::new(),
            start: Start::Blank(0),
            stashes: stashes(saves)?,
            draft: None,
        })
    }

    pub fn painting(&self) -> &Painting {
        &self.now.package.painting
    }

    pub fn painting_mut(&mut self) -> &mut Painting {
        &mut self.now.package.painting
    }

    pub fn chance(&mut self) -> &mut u8 {
        &mut self.now.package.chance
    }

    /// The name of the saved painting that this one goes on from.
    pub fn saved_name(&self) -> Option<&str> {
        self.now
            .package
            .original
            .as_ref()
            .map(|original| original.name.as_str())
    }

    /// The newest draft in any of these media, with the index of its medium.
    pub fn newest_draft(&self, media: &[Medium]) -> Option<(usize, Start)> {
        let drafts = self
            .stashes
            .iter()
            .rev()
            .filter(|entry| entry.shelf == Shelf::Drafts);
        let medium = |entry: &Entry| {
            media
                .iter()
                .position(|medium| medium.name() == entry.stem())
        };
        drafts
            .into_iter()
            .find_map(|entry| Some((medium(entry)?, Start::Stashed(entry.clone()))))
    }

    /// What a painting in this medium can start from: its starting cuts, drafts and earlier
    /// versions, then saved paintings.
    pub fn starts(&self, catalog: &GameCatalog) -> Vec<Start> {
        let medium = &self.painting().medium;
        let cuts = if let Medium::Garment(blank) = medium {
            blank.starts.len()
        } else {
            1
        };
        let stashes = self
            .stashes
            .iter()
            .filter(|entry| entry.stem() == medium.name());
        let saved = PaintingMod::saved(catalog, medium)
            .into_iter()
            .map(Start::Saved);
        (0..cuts)
            .map(Start::Blank)
            .chain(stashes.cloned().map(Start::Stashed))
            .chain(saved)
            .collect()
    }

    /// Starts another painting. The last can be had back by undoing, and if it was unsaved, as an earlier version.
    pub fn begin(
        &mut self,
        catalog: &GameCatalog,
        saves: Option<&Saves>,
        (blank, surface): (Painting, &PaintSurface),
        start: Start,
    ) -> Result<(), Box<dyn Error>> {
        // Set first, so that the "Start from" control can step past a painting that fails to open.
        self.start = start.clone();
        let package = match &start {
            Start::Blank(index) => PaintingMod {
                chance: *self.chance(),
                ..PaintingMod::draft(&cut(blank, surface, *index))
            },
            Start::Saved(name) => {
                let original = Arc::new(SavedPainting::open(catalog, name, blank)?);
                PaintingMod {
                    chance: original.chance,
                    original: Some(Arc::clone(&original)),
                    ..PaintingMod::draft(&original.painting)
                }
            }
            Start::Stashed(entry) => PaintingMod::unstash(
                catalog,
                saves.ok_or("there is no saves folder")?.open_stash(entry)?,
                &blank,
            )?,
        };
        if let Some(saves) = saves {
            self.keep_draft(saves)?;
            self.draft
                .take()
                .map_or(Ok(()), |draft| saves.retire_draft(&draft.entry))?;
        }
        self.stashes = stashes(saves)?;
        self.remember(self.painting().clone());
        let painting = package.painting.clone();
        self.now = State {
            package,
            safe: Some(painting.clone()),
            start_number: self.now.start_number + 1,
            is_earlier: matches!(&start, Start::Stashed(entry) if entry.shelf != Shelf::Drafts),
        };
        if let Start::Stashed(
            entry @ Entry {
                shelf: Shelf::Drafts,
                ..
            },
        ) = start
        {
            self.now.safe = None;
            self.draft = Some(Draft {
                entry,
                painting,
                is_own: false,
            });
        }
        Ok(())
    }

    pub fn forget_history(&mut self) {
        self.done.clear();
    }

    /// Notes how the painting was before a stroke.
    pub fn remember(&mut self, before: Painting) {
        self.done
            .drain(..(self.done.len() + 1).saturating_sub(UNDO_DEPTH));
        let mut state = self.now.clone();
        state.package.painting = before;
        self.done.push(state);
        self.undone.clear();
    }

    /// Undoes, or redoes. Returns whether there was anything to.
    pub fn undo_or_redo(&mut self, is_undo: bool) -> bool {
        let (from, to) = if is_undo {
            (&mut self.done, &mut self.undone)
        } else {
            (&mut self.undone, &mut self.done)
        };
        let Some(mut state) = from.pop() else {
            return false;
        };
        state.package.chance = self.now.package.chance;
        to.push(std::mem::replace(&mut self.now, state));
        true
    }

    /// Brings the draft on disk up to date.
    pub fn keep_draft(&mut self, saves: &Saves) -> Result<(), ContentError> {
        if self
            .draft
            .as_ref()
            .is_some_and(|draft| draft.painting == *self.painting())
        {
            return Ok(());
        }
        // A draft is overwritten only by a later state of the same painting, from the same run. Any
        // other is kept as an earlier version.
        let is_safe = self.now.safe.as_ref() == Some(self.painting());
        let is_superseded = |draft: &mut Draft| {
            is_safe || !draft.is_own || draft.painting.medium != self.now.package.painting.medium
        };
        if let Some(draft) = self.draft.take_if(is_superseded) {
            saves.retire_draft(&draft.entry)?;
            self.stashes = stashes(Some(saves))?;
        }
        if !is_safe {
            let earlier = self.draft.as_ref().map(|draft| &draft.entry);
            let entry = saves.keep_draft(
                earlier,
                &self.painting().medium.name(),
                self.now.package.stash(),
            )?;
            self.draft = Some(Draft {
                entry,
                painting: self.painting().clone(),
                is_own: true,
            });
        }
        Ok(())
    }

    /// Saves the painting as a mod: over its original if that was made here, and otherwise as a new
    /// one. Returns the mod, and the content with it added. With no saves folder it is only added
    /// to the content.
    pub fn save(
        &mut self,
        catalog: &GameCatalog,
        saves: Option<&Saves>,
    ) -> Result<(PaintingMod, GameCatalog), ContentError> {
        let medium = self.painting().medium.clone();
        let own_name = self
            .saved_name()
            .filter(|name| saves.is_none_or(|saves| saves.owns_painting(name)));
        let mut short_names = PaintingMod::free_short_names(catalog, &medium);
        let mut original = self.now.package.original.clone();
        // Its files may have been edited since they were read.
        if let (Some(name), Some(saves), Some(original), false) =
            (own_name, saves, &mut original, self.now.is_earlier)
        {
            Arc::make_mut(original).files = saves.painting_files(name)?;
        }
        let name = match (own_name, saves) {
            (Some(name), _) => name.to_owned(),
            (None, Some(saves)) => saves.claim_painting(short_names)?,
            (None, None) => PaintingId::new(0).full_name(&short_names.next().unwrap_or_default()),
        };
        let package = PaintingMod {
            name,
            original,
            ..self.now.package.clone()
        };
        let mut files = package.files();
        files.extend(
            PaintingId::file_for(&package.name)
                .filter(|mark| files.iter().all(|(file, _)| *file != mark.0)),
        );
        let extended = GameCatalog::load(flaneur_people::internal::with_unchecked_mod(
            &catalog.files,
            files.clone(),
        ))?;
        if let Some(saves) = saves {
            saves.keep_painting(&medium.name(), &package.name, files.clone())?;
            match self.draft.take() {
                Some(draft) if draft.is_own || draft.painting == package.painting => {
                    saves.discard_draft(&draft.entry)
                }
                Some(draft) => saves.retire_draft(&draft.entry)?,
                None => {}
            }
        }
        let PaintingMod {
            name,
            painting,
            chance,
            ..
        } = package.clone();
        self.start = Start::Saved(name.clone());
        let saved = Arc::new(SavedPainting {
            name,
            painting,
            chance,
            files,
        });
        // After an undo, saving again must go over this save.
        let start_number = self.now.start_number;
        for state in self
            .done
            .iter_mut()
            .chain(&mut self.undone)
            .chain([&mut self.now])
        {
            let has_its_name = state
                .package
                .original
                .as_ref()
                .is_some_and(|it| it.name == saved.name);
            if has_its_name || state.start_number == start_number {
                state.safe = Some(saved.painting.clone());
                state.package.original = Some(Arc::clone(&saved));
                state.is_earlier = false;
            }
        }
        self.stashes = stashes(saves)?;
        Ok((package, extended))
    }
}

/// A blank painting, with a garment's starting cut at `index` applied.
fn cut(mut painting: Painting, surface: &PaintSurface, index: usize) -> Painting {
    if let Medium::Garment(blank) = painting.medium.clone() {
        surface.cut(
            &mut painting,
            &blank.starts[index.min(blank.starts.len() - 1)].1,
        );
    }
    painting
}

fn stashes(saves: Option<&Saves>) -> Result<Vec<Entry>, ContentError> {
    let Some(saves) = saves else {
        return Ok(Vec::new());
    };
    let newest_first = [
        saves.entries(Shelf::Drafts)?,
        saves.entries(Shelf::EarlierPaintings)?,
    ]
    .concat();
    Ok(newest_first.into_iter().rev().collect())
}
