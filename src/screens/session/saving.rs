//! Saving and autosaving of the player, the hunt, unsaved paintings and the settings.

use flaneur_people::catalog::ContentError;
use flaneur_people::character::Character;

use super::Session;
use crate::saves::UnfinishedDay;
use crate::screens::NO_FOLDER;
use crate::settings::Settings;

/// Steps from one autosave to the next.
const AUTOSAVE_STEPS: u32 = 120;
/// The same, after one that failed.
const RETRY_STEPS: u32 = 3600;

/// Tracks what has changed since the last autosave.
pub(super) struct Autosave {
    /// The player as they were at the start, or when last written to `last.ron`.
    remembered: Character,
    /// The player at the end of the last step.
    seen: Character,
    /// Whether they have been edited since they were opened, rolled or set aside.
    has_edits: bool,
    /// The day of the hunt as it was last written down.
    day: Option<UnfinishedDay>,
    steps_left: u32,
}

impl Autosave {
    pub(super) fn new(player: Character) -> Self {
        Self {
            remembered: player.clone(),
            seen: player,
            has_edits: false,
            day: None,
            steps_left: AUTOSAVE_STEPS,
        }
    }
}

/// Whether only the clock has moved, and too little to be worth a write.
fn is_near_enough(kept: &UnfinishedDay, now: &UnfinishedDay) -> bool {
    let seconds = kept.seconds;
    (seconds..seconds + 10).contains(&now.seconds)
        && *kept
            == UnfinishedDay {
                seconds,
                ..now.clone()
            }
}

impl Session {
    /// Keeps the player, the settings, the hunt and unsaved paintings for the next launch, if they have changed. It happens
    /// every two seconds by itself.
    pub fn remember(&mut self) -> Result<(), ContentError> {
        self.keep_settings();
        let Some(saves) = &self.context.saves else {
            return Ok(());
        };
        let mut workshops = self.workshop.iter_mut().chain(&mut self.shelved);
        let drafts = workshops.try_for_each(|workshop| workshop.keep_drafts(saves));
        if *self.player() != self.autosave.remembered {
            saves.remember(self.catalog(), self.player())?;
            self.autosave.remembered = self.player().clone();
        }
        let mut streets = [&self.street_screen].into_iter().chain(&self.other_street);
        if let Some(day) = streets.find_map(|street| street.unfinished_day())
            && !self
                .autosave
                .day
                .as_ref()
                .is_some_and(|kept| is_near_enough(kept, &day))
        {
            saves.keep_unfinished_day(day.clone())?;
            self.autosave.day = Some(day);
        }
        drafts
    }

    /// Takes up the settings and the collection, after saves have been brought into the folder.
    pub fn read_saves_again(&mut self) {
        self.keep_settings();
        self.context.keep_progress();
        if let Some(Ok(settings)) = self.saves().map(|saves| Settings::load(saves.folder())) {
            self.set_settings(settings);
        }
        self.creator.list_shelf(&mut self.context);
    }

    /// Call it at the end of every step.
    pub(super) fn step_autosave(&mut self) {
        let mut outcome = self.follow_player();
        self.autosave.steps_left -= 1;
        if self.autosave.steps_left == 0 {
            let remembered = self.remember();
            self.autosave.steps_left = if remembered.is_ok() {
                AUTOSAVE_STEPS
            } else {
                RETRY_STEPS
            };
            outcome = outcome.and(remembered);
        }
        if let Err(error) = outcome {
            self.notices()
                .warn(format!("Not kept for next time: {error}"));
        }
    }

    /// Sets aside an edited player who has just been replaced. Undo would bring them back only until the game ends.
    fn follow_player(&mut self) -> Result<(), ContentError> {
        let was_replaced = std::mem::take(&mut self.context.player_was_replaced);
        if *self.player() == self.autosave.seen {
            return Ok(());
        }
        let player = self.player().clone();
        let before = std::mem::replace(&mut self.autosave.seen, player);
        let had_edits = std::mem::replace(&mut self.autosave.has_edits, !was_replaced);
        match &self.context.saves {
            Some(saves) if was_replaced && had_edits => saves.set_aside(&before),
            _ => Ok(()),
        }
    }

    /// Saves the player's changes, or adds them to the gallery.
    pub(super) fn save_player(&mut self) {
        let mut player = self.player().clone();
        let outcome = self
            .context
            .saves
            .as_ref()
            .map(|saves| saves.save(&mut player).map(|_| player));
        if let Some(saved) = self.announce(outcome) {
            self.screen_and_context().0.identify_player(&saved);
        }
    }

    /// Adds someone in the street to the gallery. Returns whether that worked.
    pub(super) fn save_walker(&mut self, walker: usize) -> bool {
        let character = &mut self.street().walkers()[walker].character().clone();
        character.set_name(&self.street_screen.name_of(walker));
        let outcome = self
            .context
            .saves
            .as_ref()
            .map(|saves| saves.save_as_new(character).map(|(copy, _)| copy));
        self.announce(outcome).is_some()
    }

    /// The player has changed bodies. Their own goes to the gallery, beside any earlier save of it.
    pub(super) fn leave_body(&mut self, walker: usize) {
        self.context.player_was_replaced = true;
        let old_self = self.street().walkers()[walker].character();
        let is_unsaved = self
            .context
            .saves
            .as_ref()
            .is_some_and(|saves| !saves.holds(old_self));
        if is_unsaved && self.street().npc_index(walker).is_none() && self.save_walker(walker) {
            self.autosave.has_edits = false;
        }
    }

    /// Tells the player how a save went. `None` is a run with no saves folder.
    fn announce(&mut self, outcome: Option<Result<Character, ContentError>>) -> Option<Character> {
        match &outcome {
            Some(Ok(saved)) => self
                .notices()
                .tell(format!("Saved {} to the gallery", saved.name())),
            Some(Err(error)) => self.notices().warn(error.to_string()),
            None => self.notices().warn(NO_FOLDER),
        }
        outcome?.ok()
    }

    /// Writes the settings down if they have changed. A failure is reported once for each change.
    fn keep_settings(&mut self) {
        if self.context.settings != self.kept_settings {
            let before = std::mem::replace(&mut self.kept_settings, self.context.settings.clone());
            let saved = self.context.saves.as_ref().map(|saves| {
                let _lock = saves.lock();
                self.kept_settings.save(&before, saves.folder())
            });
            if let Some(Err(error)) = saved {
                self.notices()
                    .warn(format!("Not kept for next time: {error}"));
            }
        }
    }
}
