//! The game's screens: they take actions, and give back what to draw and play.
//!
//! Nothing here touches a window or a clock. A [`Session`] is the whole game as a function of its
//! [`Setup`] and its inputs, so a test can play it and a recording can repeat it.

mod camera_input;
mod creator;
mod growth;
mod keypad;
mod labels;
mod legend;
mod lineup;
mod links;
mod pause;
mod person_recipe;
mod screen_name;
mod session;
mod street_screen;
mod studio;
mod system_request;
#[cfg(test)]
mod tests;
mod workshop;

use std::sync::Arc;

use chrono::NaiveDate;
use flaneur_people::character::Character;

use crate::action::Controls;
use crate::content::GameCatalog;
use crate::lod::{Level, Subject};
use crate::saves::{Progress, Saves};
use crate::scene::{Cue, PersonId, Scene};
use crate::settings::Settings;
use crate::ui::{Notices, Ui};

pub use growth::Grown;
#[cfg(web)]
pub(crate) use growth::Growth;
#[cfg(feature = "game")]
pub(crate) use growth::KeptClothes;
pub use person_recipe::PersonRecipe;
pub use screen_name::ScreenName;
#[cfg(feature = "game")]
pub(crate) use session::DemoOptions;
pub use session::{Session, Setup};
pub(crate) use studio::Thumbnail;
pub(crate) use system_request::{PageRequest, SystemRequest};
#[cfg(feature = "game")]
pub(crate) use workshop::FrameTime;
use workshop::PlaytestTools;

/// The player is the same person on every screen, and so keeps their mesh from one to the next.
pub(crate) const PLAYER: PersonId = PersonId(0);

pub(crate) const NO_FOLDER: &str = "Not saved: this run was given no --saves folder";

/// Someone who is being shaped, and the sliders whose morphs should be ready.
#[derive(Clone, Copy, Debug)]
pub struct CreatorPreview<'a> {
    /// As they are shown, which may be without a hat or a coat.
    pub character: &'a Character,
    /// The sliders that could move in the next step.
    pub sliders: &'a [String],
    /// Whether those are being moved, so that a mesh grown now would soon be out of date.
    pub is_moving: bool,
}

/// One screen of the game. A `fraction` argument interpolates through the last step, from 0 to 1.
trait Screen {
    /// Lets one fixed step pass, and describes the interface.
    fn step(&mut self, ui: &mut Ui, context: &mut Context) -> Option<Request>;

    /// What to draw behind the interface.
    fn scene(&self, fraction: f32) -> Scene;

    /// Everyone in the scene, as input to `lod`.
    fn subjects(&self) -> Vec<Subject<'_, PersonRecipe>>;

    /// Who is being shaped, and so is drawn in the player's place from a mesh that follows the sliders.
    fn creator_preview(&self) -> Option<CreatorPreview<'_>> {
        None
    }

    /// The pictures that the interface names.
    fn thumbnails(&self) -> &[Thumbnail] {
        &[]
    }

    /// Who the player is.
    fn player(&self) -> &Character;

    /// Sets the player's name and id to those that they have just been saved under.
    fn identify_player(&mut self, saved: &Character);

    /// A digest of everyone's look, place and pose.
    fn state_hash(&self) -> u64;

    /// Rebuilds everyone from new content.
    fn reload(&mut self, catalog: &Arc<GameCatalog>);
}

/// A second player, who stays from one street to the next.
#[derive(Default)]
struct SecondSeat {
    controls: Controls,
    is_taken: bool,
    /// `None` until they have chosen someone.
    person: Option<Character>,
}

/// What every screen may use.
struct Context {
    catalog: Arc<GameCatalog>,
    notices: Notices,
    cues: Vec<Cue>,
    system_requests: Vec<SystemRequest>,
    wireframe: bool,
    settings: Settings,
    progress: Progress,
    /// The progress as this run found it, until play depends on that.
    first_progress: Option<Progress>,
    /// The date of the newest hat hunt.
    today: NaiveDate,
    second: SecondSeat,
    playtest_tools: PlaytestTools,
    /// `None` in a scripted run, which must leave the user's own characters alone.
    saves: Option<Saves>,
    /// In a browser, the address of the page, which links start with.
    site: Option<String>,
    /// Whether the player was replaced in this step, as by a roll or a preset, and not merely edited.
    player_was_replaced: bool,
    /// Content to switch to: with a painting that has just been saved, or a cast that has been changed.
    edited: Option<Arc<GameCatalog>>,
    /// The level and the triangle count of whoever is being inspected. For display only.
    detail: Option<(Level, usize)>,
}

impl Context {
    fn new(catalog: Arc<GameCatalog>, saves: Option<Saves>) -> Self {
        let mut notices = Notices::default();
        let stored = saves
            .as_ref()
            .map_or(Ok(Progress::default()), Saves::progress);
        let progress = stored.unwrap_or_else(|error| {
            notices.warn(format!(
                "Your collection is kept, but was not loaded: {error}"
            ));
            Progress::default()
        });
        if saves.as_ref().is_some_and(Saves::has_unfinished_day) {
            notices.tell("Your hat hunt is waiting in the street");
        }
        Self {
            catalog,
            notices,
            first_progress: Some(progress.clone()),
            progress,
            today: NaiveDate::default(),
            second: SecondSeat::default(),
            cues: Vec::new(),
            system_requests: Vec::new(),
            wireframe: false,
            settings: Settings::default(),
            playtest_tools: PlaytestTools::default(),
            saves,
            site: None,
            player_was_replaced: false,
            edited: None,
            detail: None,
        }
    }

    /// Has a recording hold the progress, since what happens next depends on it.
    fn note_progress_in_play(&mut self) {
        if let Some((saves, first)) = self.saves.as_ref().zip(self.first_progress.take()) {
            saves.note_progress(&first);
        }
    }

    /// Writes the progress down, after a change.
    fn keep_progress(&mut self) {
        if let Some(Err(error)) = self
            .saves
            .as_ref()
            .map(|saves| saves.merge_progress(&mut self.progress))
        {
            self.notices
                .warn(format!("Not kept for next time: {error}"));
        }
    }
}

/// What a screen asks the session to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Request {
    Go(ScreenName),
    /// Open the creator where the player stands.
    Mirror,
    Pause,
    Reseed,
    /// Go to the hat hunt, with its menu open or as it was left.
    Hunt {
        opens_menu: bool,
    },
    /// Begin the hunt of this date afresh.
    Day(NaiveDate),
    /// Leave the hunt, to stroll.
    Stroll,
    Save,
    /// Put this walker in the gallery.
    Keep(usize),
    /// The player has changed bodies, and this walker is the one that they left.
    Became(usize),
    Photograph,
    LinkToStreet,
    LinkToPlayer,
    DownloadSaves,
    ChooseFiles,
    RemoveDropped,
    /// Switch to the content in `Context::edited`.
    Install,
    Report,
    Quit,
}
