//! The panel: the tabs, a page's rail, and the section that is open or else what is being typed.

use glam::Vec2;

use super::editor::Editor;
use super::keyboard::{Keyboard, Typed};
use super::people::{self, Command};
use super::sections::{PAGES, Section, Topic, sections};
use super::slot_tool::SlotTool;
use super::{Creator, chart};
use crate::action::{Action, Input};
use crate::content::GameCatalog;
use crate::content::studio::{Content, Page};
use crate::screens::keypad::Keypad;
use crate::screens::labels::capitalised;
use crate::screens::{Context, SystemRequest};
use crate::ui::{Align, Colour, Feedback, Focus, List, Rail, Rect, TextStyle, Ui};

pub(super) const WIDTH: f32 = 616.0;
const RAIL_WIDTH: f32 = 180.0;
const TITLE_HEIGHT: f32 = 52.0;

/// One page, and where the player left it.
#[derive(Clone, Debug)]
pub(super) struct Tab {
    pub page: Page,
    pub sections: Vec<Section>,
    pub rail: Rail,
    pub focus: Focus,
    pub tool: SlotTool,
}

impl Tab {
    pub(super) fn all(catalog: &GameCatalog) -> Vec<Self> {
        let tab = |page| {
            let rail = Rail::default();
            let focus = Focus::beside_rail(true);
            Self {
                page,
                sections: sections(catalog, page),
                rail,
                focus,
                tool: SlotTool::Style,
            }
        };
        PAGES.map(|(page, ..)| tab(page)).into()
    }

    pub(super) fn section(&self) -> &Section {
        &self.sections[self.rail.current]
    }

    /// Whether the mouse can pull at the character.
    pub(super) fn has_handles(&self) -> bool {
        matches!(self.page, Page::Body | Page::Face)
    }

    /// Selects another tool, with the focus on its current choice.
    pub(super) fn take(&mut self, tool: SlotTool) {
        self.tool = tool;
        self.focus = Focus::beside_rail(false);
    }
}

/// Something being typed, which has the panel and the controls to itself.
#[derive(Clone, Debug)]
pub(super) enum Typing {
    Seed(Keypad),
    Text(Command, Keyboard),
}

impl Creator {
    pub(super) fn panel(&mut self, ui: &mut Ui, context: &mut Context, mut panel: Rect) {
        ui.panel(panel);
        if self.typing.is_some() {
            return self.typing_panel(ui, context, panel);
        }
        let tabs = panel.take_top(68.0).padded(12.0, 0.0).moved(Vec2::Y * 2.0);
        if let Some(index) = ui.tabs(tabs, &PAGES.map(|(_, name, icon)| (name, icon)), self.tab) {
            self.tab = index;
            self.enter_section(context);
        }
        let mut side = panel.take_left(RAIL_WIDTH);
        ui.fill(
            side.padded(5.0, 4.0).moved(Vec2::new(2.0, -3.0)),
            16.0,
            Colour::SUNKEN,
        );
        ui.text(
            side.take_top(TITLE_HEIGHT).padded(25.0, 0.0),
            Align::Left,
            TextStyle::TITLE.sized(28.0),
            PAGES[self.tab].1,
        );
        side.take_bottom(8.0);

        let tab = &mut self.tabs[self.tab];
        let names = tab.sections.iter().map(|section| &*section.title);
        let in_rail = tab.focus.is_in_rail();
        if ui.rail(side, &mut tab.rail, &names.collect::<Vec<_>>(), in_rail) {
            tab.tool = SlotTool::Style;
            tab.focus = Focus::beside_rail(true);
            self.enter_section(context);
        }
        let mut heading = panel.take_top(TITLE_HEIGHT).padded(24.0, 0.0);
        panel.take_bottom(18.0);
        let mut focus = std::mem::take(&mut self.tabs[self.tab].focus);
        let asked = ui.list(panel, &mut focus, |list| self.section(list, context));
        let tab = &mut self.tabs[self.tab];
        tab.focus = focus;
        // Done after the list, so that the press that enters a section does not also act in it.
        if in_rail
            && tab.focus.has_controls()
            && (ui.pressed(Action::Accept) || ui.pressed(Action::Right))
        {
            tab.focus.set_in_rail(false);
            ui.sound(Feedback::Accept);
        }
        self.output
            .picked_tool
            .into_iter()
            .for_each(|tool| tab.take(tool));

        let title = &tab.section().title;
        let style = TextStyle::STRONG.sized(22.0);
        ui.text(
            heading.take_left((style.width(title) + 16.0).min(heading.size.x)),
            Align::Left,
            style,
            title,
        );
        ui.text(
            heading,
            Align::Right,
            TextStyle::SMALL,
            &self.output.caption,
        );
        asked
            .into_iter()
            .for_each(|command| self.run_command(context, command));
    }

    /// Resets the camera's view and the shelf's selection for a newly opened section.
    pub(super) fn enter_section(&mut self, context: &mut Context) {
        self.view.clone_from(&self.tabs[self.tab].section().view);
        self.browser.deselect();
        self.list_shelf(context);
        if self.tabs[self.tab].section().topic == Topic::Blend {
            self.blender.open(context);
        }
    }

    /// Lists the open section's shelf again, if it has one.
    pub(in crate::screens) fn list_shelf(&mut self, context: &mut Context) {
        if let Topic::Shelf(shelf) = self.tabs[self.tab].section().topic {
            self.browser.list(context, shelf);
        }
    }

    fn section(&mut self, list: &mut List, context: &Context) -> Option<Command> {
        let catalog = &*context.catalog;
        let Tab {
            sections,
            rail,
            tool,
            ..
        } = &mut self.tabs[self.tab];
        let section = &sections[rail.current];
        let editor = &mut Editor {
            catalog,
            character: &mut self.character,
            section,
            output: &mut self.output,
            focused_slider: &self.focused_slider,
            mixed: &mut self.mixed,
            groups: &mut self.groups,
        };
        match &section.topic {
            Topic::Presets => editor.presets(list),
            Topic::Figures => editor.figures(list),
            Topic::Randomise if self.randomiser.controls(list, editor) => {
                self.typing = Some(Typing::Seed(Keypad::new(self.randomiser.seed)));
            }
            Topic::Randomise => {}
            Topic::Rolls => self.randomiser.history(list, editor),
            Topic::Variations => self.variations.show(list, editor),
            Topic::Blend => self.blender.show(list, editor, context.saves.as_ref()),
            Topic::Outfits => editor.outfits(list),
            Topic::Build => editor.build(list),
            Topic::Skin => editor.skin(list),
            Topic::EyeColour => editor.eye_colour(list),
            Topic::HairColour => editor.hair_colour(list),
            Topic::Content(Content::Sliders(set)) => editor.sliders(list, set),
            Topic::Content(Content::Items(slot)) => editor.items(list, slot, tool),
            Topic::Content(Content::Layers(slot)) => editor.layers(list, slot, tool),
            Topic::Pose => editor.poses(list, &mut self.presentation),
            Topic::Expression => editor.expressions(list, &mut self.presentation),
            Topic::Light => editor.lights(list, &mut self.presentation),
            Topic::Keep => return people::this_person(list, catalog, editor.character),
            Topic::Shelf(shelf) => {
                return self.browser.show(list, editor, context, *shelf);
            }
            Topic::Share => {
                return self
                    .sharing
                    .show(list, editor.character, context.site.is_some());
            }
            Topic::Combinations => chart::combinations(list, &self.variety),
            Topic::Choices => chart::counts(
                list,
                &self.variety.choices,
                "With every fit, pattern and colour.",
            ),
            Topic::SliderSteps => chart::counts(
                list,
                &self.variety.slider_sets,
                "With each slider at each of its steps.",
            ),
            Topic::Strangers => chart::counts(
                list,
                &self.variety.definitions,
                "Palettes, outfits, heads and hair tints, before each is given a body of their own.",
            ),
        }
        None
    }

    fn typing_panel(&mut self, ui: &mut Ui, context: &mut Context, mut panel: Rect) {
        let heading = panel.take_top(76.0).padded(24.0, 0.0);
        let (command, keyboard) = match &mut self.typing {
            Some(Typing::Text(command, keyboard)) => (*command, keyboard),
            Some(Typing::Seed(keypad)) => {
                ui.text(heading, Align::Left, TextStyle::TITLE, "Seed");
                if let Some(seed) = keypad.step(ui, panel) {
                    self.randomiser
                        .roll(&context.catalog, &mut self.character, seed, None);
                    self.output.replaces_person = true;
                    self.typing = None;
                }
                return;
            }
            None => return,
        };
        let is_code = matches!(command, Command::Paste | Command::TypeCode);
        ui.text(
            heading,
            Align::Left,
            TextStyle::TITLE,
            if is_code { "Share code" } else { "Name" },
        );
        let text = match keyboard.step(ui, panel) {
            Some(Typed::Paste) => return context.system_requests.push(SystemRequest::Paste),
            Some(Typed::Copy(text)) => {
                return context.system_requests.push(SystemRequest::Copy(text));
            }
            Some(Typed::Done(text)) => text,
            None if is_code && pasted_text(ui.controls().input()).is_some() => {
                keyboard.text().into()
            }
            None => return,
        };
        match command {
            Command::Name | Command::Rename | Command::SaveAs => {
                self.take_name(context, command, &text)
            }
            _ => {
                if let Err(error) = self.open_code(context, &text) {
                    if let Some(Typing::Text(_, keyboard)) = &mut self.typing {
                        keyboard.problem = capitalised(&error.to_string());
                    }
                    return ui.sound(Feedback::Refuse);
                }
            }
        }
        ui.sound(Feedback::Accept);
        self.typing = None;
    }
}

/// What was pasted in a step. A whole share code that is typed in one, as by a script, counts as pasted.
pub(super) fn pasted_text(input: &Input) -> Option<&str> {
    input
        .pasted
        .as_deref()
        .or(flaneur_people::character::Character::is_code(&input.typed).then_some(&input.typed))
}
