//! Randomise: the seed, the locks, and the rolls so far.

use flaneur_people::character::{Aspect, Character};

use super::editor::Editor;
use crate::content::GameCatalog;
use crate::content::studio::Studio;
use crate::screens::studio::Presentation;
use crate::ui::{Badge, Icon, List};

const MOST_ROLLS: usize = 60;

#[derive(Clone, Debug)]
pub(super) struct Randomiser {
    /// The seed of the last roll.
    pub seed: u32,
    locked: Vec<Aspect>,
    /// Newest first, each with its caption.
    rolls: Vec<(String, Character)>,
}

impl Randomiser {
    pub(super) fn new(seed: u32) -> Self {
        Self {
            seed,
            locked: Vec::new(),
            rolls: Vec::new(),
        }
    }

    /// Rerolls the aspect `only`, even if it is locked. With `None`, rerolls every unlocked aspect.
    pub(super) fn roll(
        &mut self,
        catalog: &GameCatalog,
        character: &mut Character,
        seed: u32,
        only: Option<Aspect>,
    ) {
        if self.rolls.is_empty() {
            self.rolls.push(("At first".into(), character.clone()));
        }
        match only {
            Some(Aspect::Face) => character.randomise(catalog, seed),
            Some(only) => {
                let others: Vec<_> = Aspect::ALL
                    .into_iter()
                    .filter(|&aspect| aspect != only)
                    .collect();
                character.reroll(catalog, seed, &others);
            }
            None => character.reroll(catalog, seed, &self.locked),
        }
        self.seed = seed;
        self.rolls.insert(
            0,
            (
                format!("{} {seed}", only.map_or("Seed", Aspect::name)),
                character.clone(),
            ),
        );
        self.rolls.truncate(MOST_ROLLS);
    }

    /// The Randomise section. Returns whether a seed is to be typed.
    pub(super) fn controls(&mut self, list: &mut List, editor: &mut Editor) -> bool {
        for (label, only) in [
            ("Roll a whole person", None),
            ("Roll a face", Some(Aspect::Face)),
        ] {
            if list.button(label) {
                self.roll(
                    editor.catalog,
                    editor.character,
                    self.seed.wrapping_add(1),
                    only,
                );
                editor.output.replaces_person = true;
            }
        }
        let wants_seed = list.link("Seed", &self.seed.to_string(), None);
        list.heading("Locks", "Kept as they are");
        let locks = Aspect::ALL.map(|aspect| {
            let is_locked = self.locked.contains(&aspect);
            (
                Badge::Icon(if is_locked { Icon::Lock } else { Icon::Unlock }),
                aspect.name(),
                is_locked,
            )
        });
        if let Some(index) = list.tools(&locks, locks.len()) {
            self.locked.retain(|&aspect| aspect != Aspect::ALL[index]);
            self.locked
                .extend((!locks[index].2).then_some(Aspect::ALL[index]));
        }
        list.note("With no locks, a seed always gives the same person. On the other pages, Randomise redraws only what that page is about.");
        wants_seed
    }

    /// The rolls so far, any of which can be taken up again.
    pub(super) fn history(&self, list: &mut List, editor: &mut Editor) {
        if self.rolls.is_empty() {
            return list.note("Everyone you roll waits here, in case the one before was better.");
        }
        let captions: Vec<_> = self
            .rolls
            .iter()
            .map(|(caption, _)| caption.as_str())
            .collect();
        let chosen = self
            .rolls
            .iter()
            .position(|(_, rolled)| rolled == editor.character);
        let subject = |index: usize| Some((self.rolls[index].1.clone(), Presentation::default()));
        if let Some(index) = editor.pictures(list, Studio::BUST, &captions, chosen, subject) {
            editor.character.clone_from(&self.rolls[index].1);
            editor.output.replaces_person = true;
        }
    }
}
