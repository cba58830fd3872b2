//! Undo and redo, of the character and of the gallery.

use flaneur_people::catalog::ContentError;
use flaneur_people::character::Character;

use crate::saves::{GalleryChange, Saves};

const MOST_ENTRIES: usize = 500;
/// Changes to the same sliders are one gesture until this many steps pass without one.
const GESTURE_STEPS: u32 = 45;

/// How to get back to before a change.
#[derive(Clone, Debug)]
enum UndoEntry {
    /// The other state of the character, and whether the change replaced the person instead of
    /// editing them.
    Character(Box<Character>, bool),
    File(GalleryChange),
}

#[derive(Clone, Debug, Default)]
pub(super) struct History {
    past: Vec<UndoEntry>,
    future: Vec<UndoEntry>,
    /// The sliders of the gesture under way, and the steps that it has left.
    gesture: Option<(Vec<String>, u32)>,
}

impl History {
    /// Lets a step pass. A control that `is_held` keeps its gesture going.
    pub(super) fn step(&mut self, is_held: bool) {
        self.gesture = self.gesture.take().filter(|(_, steps)| *steps > 0);
        if let Some((_, steps)) = self.gesture.as_mut().filter(|_| !is_held) {
            *steps -= 1;
        }
    }

    /// Notes a change from `before`, made with a control of these `sliders` if there are any.
    pub(super) fn changed(&mut self, before: Character, sliders: &[String], is_replacement: bool) {
        if self
            .gesture
            .as_ref()
            .is_none_or(|(moving, _)| moving != sliders)
        {
            self.push(UndoEntry::Character(Box::new(before), is_replacement));
        }
        self.gesture = (!sliders.is_empty()).then(|| (sliders.to_vec(), GESTURE_STEPS));
    }

    /// Copies the saved name and id onto every undo and redo state that is of the same person as
    /// `now`.
    pub(super) fn identify(&mut self, now: &Character, saved: &Character) {
        for entries in [&mut self.past, &mut self.future] {
            for entry in entries.iter_mut().rev() {
                match entry {
                    UndoEntry::Character(state, false) if state.id() == now.id() => {
                        state.take_identity(saved)
                    }
                    UndoEntry::Character(..) => break,
                    UndoEntry::File(_) => {}
                }
            }
        }
    }

    /// Notes a change to the gallery, given as the change that reverses it.
    pub(super) fn gallery_changed(&mut self, reverse: GalleryChange) {
        self.push(UndoEntry::File(reverse));
    }

    /// Whether there is a change to undo, or to redo.
    pub(super) fn can_undo_or_redo(&self, is_undo: bool) -> bool {
        !(if is_undo { &self.past } else { &self.future }).is_empty()
    }

    /// Undoes or redoes one change. Returns whether there was one. One that fails can be tried
    /// again.
    pub(super) fn undo_or_redo(
        &mut self,
        is_undo: bool,
        character: &mut Character,
        saves: Option<&Saves>,
    ) -> Result<bool, ContentError> {
        let (from, to) = if is_undo {
            (&mut self.past, &mut self.future)
        } else {
            (&mut self.future, &mut self.past)
        };
        match (from.last_mut(), saves) {
            (Some(UndoEntry::Character(other, _)), _) => std::mem::swap(&mut **other, character),
            (Some(UndoEntry::File(change)), Some(saves)) => *change = saves.apply(change)?,
            _ => return Ok(false),
        }
        to.extend(from.pop());
        self.gesture = None;
        Ok(true)
    }

    fn push(&mut self, entry: UndoEntry) {
        self.past
            .drain(..(self.past.len() + 1).saturating_sub(MOST_ENTRIES));
        self.past.push(entry);
        self.future.clear();
        self.gesture = None;
    }
}
