//! The game's screens: they take actions, and give back what to draw and play.
//!
//! Nothing here touches a window or a clock. A [`Session`] is the whole game as a function of its
//! [`Setup`] and its inputs, so a test can play it and a recording can repeat it.

mod camera_input;
mod creator;
mod keypad;
mod labels;
mod legend;
mod lineup;
mod pause;
mod person_recipe;
mod screen_name;
mod session;
mod street_screen;
mod system_request;
#[cfg(test)]
mod tests;
mod workshop;

use std::sync::Arc;

use flaneur_people::character::Character;

use crate::content::GameCatalog;
use crate::lod::{Level, Subject};
use crate::saves::Saves;
use crate::scene::{Cue, PersonId, Scene};
use crate::settings::Settings;
use crate::ui::{Notices, Ui};

pub(crate) use creator::{CreatorPreview, Thumbnail};
pub use person_recipe::{Grown, PersonRecipe};
pub use screen_name::ScreenName;
#[cfg(feature = "game")]
pub(crate) use session::DemoOptions;
pub use session::{Session, Setup};
pub(crate) use system_request::SystemRequest;
#[cfg(feature = "game")]
pub(crate) use workshop::FrameTime;
use workshop::PlaytestTools;

/// The player is the same person on every screen, and so keeps their mesh from one to the next.
pub(crate) const PLAYER: PersonId = PersonId(0);

const NO_FOLDER: &str = "Not saved: this run was given no --saves folder";

/// One screen of the game. A `fraction` argument interpolates through the last step, from 0 to 1.
trait Screen {
    /// Lets one fixed step pass, and describes the interface.
    fn step(&mut self, ui: &mut Ui, context: &mut Context) -> Option<Request>;

    /// What to draw behind the interface.
    fn scene(&self, fraction: f32) -> Scene;

    /// Everyone in the scene, as input to `lod`.
    fn subjects(&self) -> Vec<Subject<'_, PersonRecipe>>;

    /// Who the player is.
    fn player(&self) -> &Character;

    /// Sets the player's name and id to those that they have just been saved under.
    fn identify_player(&mut self, saved: &Character);

    /// A digest of everyone's look, place and pose.
    fn state_hash(&self) -> u64;

    /// Rebuilds everyone from new content.
    fn reload(&mut self, catalog: &Arc<GameCatalog>);
}

/// What every screen may use.
struct Context {
    catalog: Arc<GameCatalog>,
    notices: Notices,
    cues: Vec<Cue>,
    system_requests: Vec<SystemRequest>,
    wireframe: bool,
    settings: Settings,
    playtest_tools: PlaytestTools,
    /// `None` in a scripted run, which must leave the user's own characters alone.
    saves: Option<Saves>,
    /// Whether the player was replaced in this step, as by a roll or a preset, and not merely edited.
    player_was_replaced: bool,
    /// The content with a painting that has just been saved.
    painted: Option<Arc<GameCatalog>>,
    /// The level and the triangle count of whoever is being inspected. For display only.
    detail: Option<(Level, usize)>,
}

impl Context {
    fn new(catalog: Arc<GameCatalog>, saves: Option<Saves>) -> Self {
        Self {
            catalog,
            notices: Notices::default(),
            cues: Vec::new(),
            system_requests: Vec::new(),
            wireframe: false,
            settings: Settings::default(),
            playtest_tools: PlaytestTools::default(),
            saves,
            player_was_replaced: false,
            painted: None,
            detail: None,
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
    Save,
    /// Put this walker in the gallery.
    Keep(usize),
    /// The player has changed bodies, and this walker is the one that they left.
    Became(usize),
    Photograph,
    /// Switch to the content in `Context::painted`.
    Install,
    Report,
    Quit,
}
