//! The game's screens: they take actions, and give back what to draw and play.
//!
//! Nothing here touches a window or a clock. A [`Session`] is the whole game as a function of its
//! [`Setup`] and its inputs, so a test can play it and a recording can repeat it.

mod blink;
mod creator;
mod cue;
mod legend;
mod likeness;
mod lineup;
mod pause;
mod puppeteer;
mod scene;
mod session;
mod settings;
mod steering;
mod stroll;
#[cfg(test)]
mod tests;
mod workshop;

use std::sync::Arc;

use flaneur_people::catalog::Npc;
use flaneur_people::character::Character;

use crate::content::GameCatalog;
use crate::lod::{Level, Subject};
use crate::saves::Saves;
use crate::ui::{Notices, Ui};

pub use creator::{Sitting, Thumbnail};
pub use cue::{Cue, Errand, Soundscape};
pub use flaneur_people::paint::Expression;
pub use likeness::Likeness;
pub use puppeteer::Puppeteer;
pub use scene::{Camera, Inset, Outdoors, PersonId, Placed, Scene, Stage};
pub use session::{Direction, ScreenName, Session, Setup};
pub use settings::{Quality, Settings, Volumes};
pub use workshop::{FrameTime, Instruments};

/// The player is the same person on every screen, and so keeps their mesh from one to the next.
pub const PLAYER: PersonId = PersonId(0);

const NO_FOLDER: &str = "Not saved: this run was given no --saves folder";

/// One of the things that the game can be doing. `share` looks that far, from 0 to 1, through the last step.
trait Screen {
    /// Lets one fixed step pass, and describes the interface.
    fn step(&mut self, ui: &mut Ui, context: &mut Context) -> Option<Request>;

    /// What to draw behind the interface.
    fn scene(&self, share: f32) -> Scene;

    /// Everyone in the scene, as the level of detail sees them.
    fn subjects(&self) -> Vec<Subject<Likeness>>;

    /// Who the player is.
    fn player(&self) -> &Character;

    /// Gives the player the name and the id that they have just been saved under.
    fn identify_player(&mut self, saved: &Character);

    /// A digest of everyone's look, place and pose.
    fn state_hash(&self) -> u64;

    /// Makes everyone afresh from new content.
    fn reload(&mut self, catalog: &Arc<GameCatalog>);
}

/// What every screen may use.
struct Context {
    catalog: Arc<GameCatalog>,
    notices: Notices,
    cues: Vec<Cue>,
    errands: Vec<Errand>,
    wireframe: bool,
    settings: Settings,
    instruments: Instruments,
    /// `None` in a scripted run, which must leave the user's own characters alone.
    saves: Option<Saves>,
    /// Whether the player was replaced in this step, as by a roll or a preset, and not merely edited.
    player_was_replaced: bool,
    /// The content with a painting that has just been saved.
    painted: Option<Arc<GameCatalog>>,
    /// The level and the triangles of whoever is being inspected. They are only ever shown.
    detail: Option<(Level, usize)>,
}

impl Context {
    fn new(catalog: Arc<GameCatalog>, saves: Option<Saves>) -> Self {
        Self {
            catalog,
            notices: Notices::default(),
            cues: Vec::new(),
            errands: Vec::new(),
            wireframe: false,
            settings: Settings::default(),
            instruments: Instruments::default(),
            saves,
            player_was_replaced: false,
            painted: None,
            detail: None,
        }
    }
}

/// What a screen cannot do by itself.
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
    /// Take up the content that has the new painting.
    Install,
    Report,
    Quit,
}

/// What a kind of stranger is called on the screen: `office_worker_woman` is "Office worker".
fn kind_name(kind: &Npc) -> String {
    let name = ["_woman", "_man"]
        .into_iter()
        .find_map(|sex| kind.name.strip_suffix(sex))
        .unwrap_or(&kind.name)
        .replace('_', " ");
    name.chars()
        .take(1)
        .flat_map(char::to_uppercase)
        .chain(name.chars().skip(1))
        .collect()
}
