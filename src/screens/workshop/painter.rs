//! The painter's page: tools, colours, undo, and saving the painting as a mod.

use std::error::Error;
use std::sync::Arc;

use flaneur_people::character::Character;
use flaneur_people::internal::Tissue;
use flaneur_people::tools::painter::{
    Brush, Medium, PaintSurface, PainterConfig, Painting, PaintingMod, Tip, Tool,
};

use super::brush_cursor::BrushCursor;
use super::open_painting::{OpenPainting, Start};

use super::studied::StudiedPerson;
use crate::action::{Action, Device};
use crate::content::GameCatalog;
use crate::scene::Camera;
use crate::screens::growth::Aspect;
use crate::screens::{Context, NO_FOLDER, PersonRecipe, Request};
use crate::ui::{Align, Badge, Colour, Feedback, Icon, List, Prompt, Rect, Tile, Ui, stepped};

type Tools = [(Tool, &'static str, Icon)];

const CLOTH_TOOLS: &Tools = &[
    (Tool::Colour, "Colour", Icon::Drop),
    (Tool::Cloth, "Add cloth", Icon::Shirt),
    (Tool::Erase, "Cut away", Icon::Scissors),
    (Tool::Raise, "Puff", Icon::Mound),
    (Tool::Lower, "Flatten", Icon::Hollow),
    (Tool::Smooth, "Smooth", Icon::Ripple),
];
const FLESH_TOOLS: &Tools = &[
    (Tool::Raise, "Raise", Icon::Mound),
    (Tool::Lower, "Lower", Icon::Hollow),
    (Tool::Smooth, "Smooth", Icon::Ripple),
    (Tool::Erase, "Rub out", Icon::Bin),
];
/// Each a tip, its radius in metres, and its picture.
const BRUSHES: [(Tip, f32, Tile); 6] = [
    (Tip::Round, 0.012, Tile::Icon(Icon::Circle, 0.2)),
    (Tip::Round, 0.03, Tile::Icon(Icon::Circle, 0.42)),
    (Tip::Round, 0.06, Tile::Icon(Icon::Circle, 0.68)),
    (Tip::Round, 0.14, Tile::Icon(Icon::Circle, 1.0)),
    (Tip::Star, 0.06, Tile::Icon(Icon::Star, 0.9)),
    (Tip::Heart, 0.055, Tile::Icon(Icon::Heart, 0.9)),
];
/// The percentages of strangers who may wear a painting.
const CHANCES: [(u8, &str); 4] = [(0, "none"), (10, "a few"), (40, "lots"), (100, "everyone")];

pub(super) struct PainterPage {
    config: PainterConfig,
    media: Vec<Medium>,
    pub open: OpenPainting,
    /// For the current person and medium. It is made on first use.
    surface: Option<PaintSurface>,
    tool: usize,
    brush: usize,
    colour: usize,
    is_mirrored: bool,
    pub brush_cursor: BrushCursor,
    /// Whether the model must be grown again.
    pub is_stale: bool,
    /// The person wearing the painting that has just been saved.
    pub saved_on: Option<Character>,
}

impl PainterPage {
    /// Opens on the newest draft, if there is one.
    pub fn new(
        context: &mut Context,
        studied: &StudiedPerson,
        is_flesh: bool,
    ) -> Result<Self, Box<dyn Error>> {
        let config = PainterConfig::load(&context.catalog)?;
        let media: Vec<_> = match is_flesh {
            true => [Tissue::Muscle, Tissue::Fat, Tissue::Bone]
                .map(Medium::Flesh)
                .into(),
            false => config
                .garments
                .iter()
                .cloned()
                .map(Medium::Garment)
                .collect(),
        };
        let blank = Painting::blank(&config, media[0].clone());
        let surface = PaintSurface::new(&context.catalog, &studied.character, &blank)?;
        let mut painter = Self {
            open: OpenPainting::new(blank, &surface, context.saves.as_ref())?,
            config,
            media,
            surface: Some(surface),
            tool: 0,
            brush: 1 + usize::from(is_flesh),
            colour: 1,
            is_mirrored: true,
            brush_cursor: BrushCursor::default(),
            is_stale: true,
            saved_on: None,
        };
        if let Some((medium, draft)) = painter.open.newest_draft(&painter.media) {
            match painter.begin(context, studied, medium, draft) {
                Ok(()) => context
                    .notices
                    .tell("Here is the painting that you had not saved"),
                Err(error) => context.notices.warn(format!(
                    "Your unsaved painting is kept, but did not open: {error}"
                )),
            }
            painter.open.forget_history();
        }
        Ok(painter)
    }

    pub fn forget_person(&mut self) {
        self.surface = None;
        self.is_stale = true;
    }

    pub fn painting(&self) -> &Painting {
        self.open.painting()
    }

    fn tools(&self) -> &'static Tools {
        if matches!(self.painting().medium, Medium::Flesh(_)) {
            FLESH_TOOLS
        } else {
            CLOTH_TOOLS
        }
    }

    fn begin(
        &mut self,
        context: &Context,
        studied: &StudiedPerson,
        medium: usize,
        start: Start,
    ) -> Result<(), Box<dyn Error>> {
        let blank = Painting::blank(&self.config, self.media[medium].clone());
        let surface = PaintSurface::new(&context.catalog, &studied.character, &blank)?;
        self.open.begin(
            &context.catalog,
            context.saves.as_ref(),
            (blank, &surface),
            start,
        )?;
        self.surface = Some(surface);
        self.is_stale = true;
        Ok(())
    }

    /// Undoes, or redoes. Returns whether there was anything to.
    fn undo_or_redo(&mut self, undoes: bool) -> bool {
        let medium = self.painting().medium.clone();
        let went = self.open.undo_or_redo(undoes);
        self.surface
            .take_if(|_| medium != self.open.painting().medium);
        self.is_stale |= went;
        went
    }

    pub fn controls(
        &mut self,
        list: &mut List,
        context: &mut Context,
        studied: &StudiedPerson,
    ) -> Option<Request> {
        let tools = self.tools().iter().enumerate();
        let tools: Vec<_> = tools
            .map(|(index, &(_, name, icon))| (Badge::Icon(icon), name, index == self.tool))
            .collect();
        self.tool = list
            .tools(&tools, if tools.len() > 4 { 3 } else { 4 })
            .unwrap_or(self.tool);
        self.brush = list
            .tiles(&BRUSHES.map(|(.., picture)| picture), 6, Some(self.brush))
            .unwrap_or(self.brush);
        let is_garment = matches!(self.painting().medium, Medium::Garment(_));
        if is_garment {
            let swatches: Vec<_> = self
                .config
                .colours
                .iter()
                .map(|&[r, g, b]| Tile::Swatch(Colour([r, g, b, 255])))
                .collect();
            if let Some(colour) = list.tiles(&swatches, 8, Some(self.colour)) {
                // Someone who picks a colour wants to paint with it.
                self.colour = colour;
                self.tool = if self.tool < 2 { self.tool } else { 0 };
            }
            self.is_mirrored ^= list.toggle("Mirror the colours", self.is_mirrored);
        }

        let medium = self
            .media
            .iter()
            .position(|medium| *medium == self.painting().medium)
            .unwrap_or(0);
        let starts = self.open.starts(&context.catalog);
        let start = starts
            .iter()
            .position(|start| *start == self.open.start)
            .unwrap_or(0);
        let medium_turn = list.stepper(
            if is_garment { "Make" } else { "Layer" },
            &self.painting().medium.name(),
        );
        let start_turn = list.stepper(
            "Start from",
            &starts[start].label(&context.catalog, &self.painting().medium),
        );
        let next = match (medium_turn, start_turn) {
            (0, 0) => None,
            (0, turn) => Some((medium, starts[stepped(start, turn, starts.len())].clone())),
            (turn, _) => Some((stepped(medium, turn, self.media.len()), Start::Blank(0))),
        };
        if let Some(Err(error)) =
            next.map(|(medium, start)| self.begin(context, studied, medium, start))
        {
            context.notices.warn(error.to_string());
        }
        let chance = CHANCES
            .iter()
            .rposition(|&(chance, _)| chance <= *self.open.chance())
            .unwrap_or(0);
        let turn = list.stepper("On strangers", CHANCES[chance].1);
        if turn != 0 {
            *self.open.chance() = CHANCES[stepped(chance, turn, CHANCES.len())].0;
        }
        list.button("Save")
            .then(|| self.save(context, studied))
            .flatten()
    }

    /// Draws the prompts and acts on them, then moves the brush. Sets `leaves` if the workshop
    /// should close.
    pub fn work(
        &mut self,
        ui: &mut Ui,
        context: &mut Context,
        (bar, camera): (Rect, &Camera),
        studied: &StudiedPerson,
        leaves: &mut bool,
    ) -> Option<Request> {
        use Action::{Accept, Back, Erase, NextTab, Randomise, Redo, Save, Undo};
        let is_steered = self.brush_cursor.is_steered;
        let has_mouse = ui.controls().input().device == Device::Keyboard;
        let prompts: &[(Action, &str)] = match (is_steered, has_mouse) {
            (true, _) => &[
                (Accept, "Paint"),
                (NextTab, "Tool"),
                (Erase, "Brush"),
                (Undo, "Undo"),
                (Back, "Panel"),
            ],
            (false, true) => &[
                (Undo, "Undo"),
                (Redo, "Redo"),
                (Save, "Save"),
                (Back, "Leave"),
            ],
            (false, false) => &[
                (Randomise, "Pick up the brush"),
                (Undo, "Undo"),
                (Save, "Save"),
                (Back, "Leave"),
            ],
        };
        let prompts = prompts
            .iter()
            .map(|&(action, label)| (action.into(), label));
        let asked = ui.prompts(
            bar,
            Align::Right,
            &[(Prompt::Look, "Turn")]
                .into_iter()
                .chain(prompts)
                .collect::<Vec<_>>(),
        );
        let asked = asked.or([Redo, Save, Randomise]
            .into_iter()
            .find(|&action| ui.pressed(action)));
        if is_steered {
            self.tool = stepped(
                self.tool,
                ui.controls().axis(Action::PreviousTab, NextTab),
                self.tools().len(),
            );
        }
        match asked.filter(|_| !self.brush_cursor.is_painting()) {
            Some(Back | Randomise) if is_steered => self.brush_cursor.is_steered = false,
            Some(Back) => *leaves = true,
            Some(Randomise) => self.brush_cursor.steer(ui, camera),
            Some(Erase) => self.brush = stepped(self.brush, 1, BRUSHES.len()),
            Some(action @ (Undo | Redo)) => {
                let went = self.undo_or_redo(action == Undo);
                ui.sound(if went {
                    Feedback::Back
                } else {
                    Feedback::Refuse
                });
            }
            Some(Save) => return self.save(context, studied),
            _ => {}
        }
        if let Err(error) = self.paint(ui, &context.catalog, camera, studied) {
            context
                .notices
                .warn(format!("Nothing to paint on: {error}"));
            *leaves = true;
        }
        None
    }

    fn paint(
        &mut self,
        ui: &mut Ui,
        catalog: &GameCatalog,
        camera: &Camera,
        studied: &StudiedPerson,
    ) -> Result<(), Box<dyn Error>> {
        let (tip, radius, _) = BRUSHES[self.brush];
        let tool = self.tools()[self.tool].0;
        let brush = Brush {
            tool,
            tip,
            radius,
            colour: self.config.colours[self.colour],
            is_mirrored: self.is_mirrored,
        };
        let surface = match self.surface.take() {
            Some(surface) => surface,
            None => PaintSurface::new(
                catalog,
                &studied.character,
                &Painting::blank(&self.config, self.painting().medium.clone()),
            )?,
        };
        let before = (!self.brush_cursor.is_painting()).then(|| self.painting().clone());
        self.is_stale |=
            self.brush_cursor
                .step(ui, camera, &brush, (self.open.painting_mut(), &surface));
        if let Some(before) = before.filter(|_| self.brush_cursor.is_painting()) {
            self.open.remember(before);
        }
        self.surface = Some(surface);
        Ok(())
    }

    /// The person to paint on: without whatever would cover the painting, and without any saved
    /// copy of it.
    fn model(&self, catalog: &GameCatalog, studied: &StudiedPerson) -> Character {
        let Medium::Garment(blank) = &self.painting().medium else {
            let mut bare = studied.character.undressed(catalog);
            // A saved sculpt is a slider. If the content no longer has it, it has no effect, so the
            // error is ignored.
            let _ = self
                .open
                .saved_name()
                .map(|name| bare.set_slider(catalog, name, 0.0));
            return bare;
        };
        let mut model = studied.character.clone();
        blank
            .takes_off
            .iter()
            .chain([&blank.slot])
            .for_each(|slot| model.take_off(catalog, slot));
        model
    }

    pub fn recipe(&self, catalog: &Arc<GameCatalog>, studied: &StudiedPerson) -> Arc<PersonRecipe> {
        let aspect = Aspect::Painted(self.painting().clone().into());
        PersonRecipe::of(
            catalog,
            &self.model(catalog, studied),
            aspect,
            "the painting",
        )
    }

    /// Saves the painting as a mod, dresses the person in it, and hands the session the content
    /// that has it.
    fn save(&mut self, context: &mut Context, studied: &StudiedPerson) -> Option<Request> {
        if self.painting().is_empty() {
            context.notices.tell("Paint something first");
            return None;
        }
        let is_garment = matches!(self.painting().medium, Medium::Garment(_));
        let character = if is_garment {
            self.model(&context.catalog, studied)
        } else {
            studied.character.clone()
        };
        let mut attempt = || -> Result<_, Box<dyn Error>> {
            let (package, catalog) = self.open.save(&context.catalog, context.saves.as_ref())?;
            Ok((
                package.put_on(&catalog, &character)?,
                PaintingMod::display_name(&catalog, &package.name),
                catalog,
            ))
        };
        let (wearer, title, catalog) = attempt()
            .map_err(|error| context.notices.warn(format!("Not saved: {error}")))
            .ok()?;
        match &context.saves {
            Some(saves) => context.notices.tell(format!(
                "Saved {title} in {}",
                saves.folder().join("mods").display()
            )),
            None => context.notices.warn(NO_FOLDER),
        }
        self.saved_on = Some(wearer);
        context.edited = Some(Arc::new(catalog));
        Some(Request::Install)
    }
}
