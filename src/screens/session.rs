//! One sitting of the game: both screens, the way between them, and the player's saves.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::creator::Creator;
use super::legend::legend;
use super::stroll::Stroll;
use super::{Context, Cue, Errand, Likeness, Request, Saves, Scene, Screen, Sitting, Thumbnail};
use crate::action::{Action, Bindings, Controls, Input};
use crate::catalog::Catalog;
use crate::character::{Character, CharacterError};
use crate::lod::{Census, Subject};
use crate::street::{CrowdTooLarge, Street};
use crate::ui::{DrawList, Feedback, Notices, Ui};

/// A new screen fades in over this many steps, while its people get their first meshes.
const FADE_STEPS: u32 = 24;

/// Steps from one autosave to the next, and to the next after one that failed.
const AUTOSAVE_STEPS: (u32, u32) = (120, 3600);

/// Which screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum ScreenName {
    /// Shape and dress a character.
    #[default]
    Creator,
    /// Walk among strangers.
    Street,
}

/// Everything that decides how a session starts.
#[derive(Clone, Debug)]
pub struct Setup {
    /// The screen to open on.
    pub screen: ScreenName,
    /// The street's seed, and the creator's first.
    pub seed: u32,
    /// How many strangers there are.
    pub npcs: usize,
    /// Who the player is.
    pub player: Character,
}

/// The whole game but for its window.
pub struct Session {
    context: Context,
    controls: Controls,
    creator: Creator,
    stroll: Stroll,
    current: ScreenName,
    /// `None` in a scripted run, which must leave the user's own characters alone.
    saves: Option<Saves>,
    /// The player as they were at the start, or when last written down.
    remembered: Character,
    /// Steps until the player is next written down, if they have changed.
    until_autosave: u32,
    drawing: DrawList,
    census: Census,
    fade: u32,
    over: bool,
}

impl Session {
    /// A session that has yet to take its first step.
    pub fn new(catalog: Arc<Catalog>, setup: Setup, saves: Option<Saves>) -> Result<Self, CrowdTooLarge> {
        let Setup { screen, seed, npcs, player } = setup;
        Ok(Self {
            stroll: Stroll::new(&catalog, Street::new(&catalog, seed, npcs, player.clone())?, seed),
            creator: Creator::new(&catalog, player.clone(), seed, saves.clone()),
            context: Context {
                catalog,
                notices: Notices::default(),
                cues: Vec::new(),
                errands: Vec::new(),
                wireframe: false,
            },
            controls: Controls::default(),
            current: screen,
            saves,
            remembered: player,
            until_autosave: AUTOSAVE_STEPS.0,
            drawing: DrawList::default(),
            census: Census::default(),
            fade: 0,
            over: false,
        })
    }

    /// Lets 1/60 s pass.
    pub fn step(&mut self, input: &Input) {
        let mut controls = std::mem::take(&mut self.controls);
        controls.advance(input);
        let mut ui = Ui::new(&controls);
        self.context.wireframe ^= ui.pressed(Action::Wireframe);
        if self.context.wireframe {
            legend(&mut ui, &self.census);
        }
        let screen: &mut dyn Screen = match self.current {
            ScreenName::Creator => &mut self.creator,
            ScreenName::Street => &mut self.stroll,
        };
        if let Some(request) = screen.step(&mut ui, &mut self.context) {
            ui.sound(Feedback::Accept);
            self.grant(request);
        }
        self.autosave();
        ui.veil((self.fade as f32 / FADE_STEPS as f32).powi(2));
        self.fade = self.fade.saturating_sub(1);
        self.context.notices.step(&mut ui);
        let (drawing, feedback) = ui.finish();
        self.context.cues.extend(feedback.map(Cue::Interface));
        (self.drawing, self.controls) = (drawing, controls);
    }

    /// The three-dimensional picture, `share` of the way from 0 to 1 through the last step.
    pub fn scene(&self, share: f32) -> Scene {
        Scene { wireframe: self.context.wireframe, ..self.screen().scene(share) }
    }

    /// The interface, as of the last step.
    pub fn drawing(&self) -> &DrawList {
        &self.drawing
    }

    /// The sounds that have come due since this was last called.
    pub fn take_cues(&mut self) -> Vec<Cue> {
        std::mem::take(&mut self.context.cues)
    }

    /// The errands that have come due since this was last called.
    pub fn take_errands(&mut self) -> Vec<Errand> {
        std::mem::take(&mut self.context.errands)
    }

    /// Who is being shaped, while the creator is open.
    pub fn sitting(&self) -> Option<Sitting<'_>> {
        (self.current == ScreenName::Creator).then(|| self.creator.sitting())
    }

    /// The pictures that the interface names.
    pub fn thumbnails(&self) -> &[Thumbnail] {
        if self.current == ScreenName::Creator { self.creator.thumbnails() } else { &[] }
    }

    /// Everyone who needs a mesh.
    pub fn subjects(&self) -> Vec<Subject<Likeness>> {
        self.screen().subjects()
    }

    /// Gives the wireframes' legend its figures. They are only ever shown.
    pub fn set_census(&mut self, census: Census) {
        self.census = census;
    }

    /// The messages on the screen.
    pub fn notices(&mut self) -> &mut Notices {
        &mut self.context.notices
    }

    /// The player's choice of keys and buttons.
    pub fn bindings(&self) -> &Bindings {
        self.controls.bindings()
    }

    /// The content in use.
    pub fn catalog(&self) -> &Arc<Catalog> {
        &self.context.catalog
    }

    /// Carries on with new content.
    pub fn reload(&mut self, catalog: Arc<Catalog>) {
        self.creator.reload(&catalog);
        self.stroll.reload(&catalog);
        self.context.catalog = catalog;
    }

    /// The screen on show.
    pub fn screen_name(&self) -> ScreenName {
        self.current
    }

    /// The street, which stands still while the creator is open.
    pub fn street(&self) -> &Street {
        &self.stroll.street
    }

    /// Who the player is.
    pub fn player(&self) -> &Character {
        self.screen().player()
    }

    /// A digest of the look, place and pose of everyone on this screen.
    pub fn state_hash(&self) -> u64 {
        self.screen().state_hash()
    }

    /// Whether the player has chosen to quit.
    pub fn is_over(&self) -> bool {
        self.over
    }

    /// Keeps the player for the next launch, if they have changed. It happens every two seconds by itself.
    pub fn remember(&mut self) -> Result<(), CharacterError> {
        if let Some(saves) =
            self.saves.as_ref().filter(|saves| saves.automatic && *self.player() != self.remembered)
        {
            saves.remember(self.catalog(), self.player())?;
            self.remembered = self.player().clone();
        }
        Ok(())
    }

    fn autosave(&mut self) {
        self.until_autosave -= 1;
        if self.until_autosave == 0 {
            let failure = self.remember().err();
            self.until_autosave = if failure.is_some() { AUTOSAVE_STEPS.1 } else { AUTOSAVE_STEPS.0 };
            failure
                .into_iter()
                .for_each(|error| self.notices().warn(format!("Not kept for next time: {error}")));
        }
    }

    fn screen(&self) -> &dyn Screen {
        match self.current {
            ScreenName::Creator => &self.creator,
            ScreenName::Street => &self.stroll,
        }
    }

    fn grant(&mut self, request: Request) {
        let (catalog, player) = (Arc::clone(self.catalog()), self.player().clone());
        match request {
            Request::Go(screen) => {
                if let Err(error) = self.remember() {
                    self.notices().warn(error.to_string());
                }
                match screen {
                    ScreenName::Creator => self.creator.set_player(player),
                    ScreenName::Street => self.stroll.set_player(&catalog, player),
                }
                (self.current, self.fade) = (screen, FADE_STEPS);
            }
            Request::Save => match self.saves.as_ref().map(|saves| saves.keep(&catalog, &player)) {
                Some(Ok(name)) => self.notices().tell(format!("Saved {name} to the gallery")),
                Some(Err(error)) => self.notices().warn(error.to_string()),
                None => self.notices().warn("Not saved: this run was given no --saves folder"),
            },
            Request::Quit => self.over = true,
        }
    }
}
