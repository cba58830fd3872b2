//! The panel: the tabs, a page's rail, and the section that is open or else what is being typed.

use glam::Vec2;

use super::dressing::{Tool, capitalised};
use super::editor::Editor;
use super::keyboard::{Keyboard, Typed};
use super::keypad::Keypad;
use super::people::{Ask, People, chosen_name, warn_of_missing};
use super::sections::{PAGES, Section, Topic, sections};
use super::{Creator, chart};
use crate::action::Action;
use crate::catalog::Catalog;
use crate::catalog::studio::{Content, Page};
use crate::character::Character;
use crate::screens::{Context, Errand};
use crate::ui::{Align, Colour, Feedback, Focus, List, Rail, Rect, Style, Ui};

pub(super) const WIDTH: f32 = 616.0;
const RAIL_WIDTH: f32 = 180.0;
const TITLE_HEIGHT: f32 = 52.0;
/// Room for a code with line breaks and a mod's names.
const LONGEST_CODE: usize = 4096;

/// One page, and where the player left it.
#[derive(Clone, Debug)]
pub(super) struct Tab {
    pub page: Page,
    pub sections: Vec<Section>,
    pub rail: Rail,
    pub focus: Focus,
    pub tool: Tool,
}

impl Tab {
    pub(super) fn all(catalog: &Catalog) -> Vec<Self> {
        let tab = |page| {
            let (rail, focus) = (Rail::default(), Focus::beside_rail(true));
            Self { page, sections: sections(catalog, page), rail, focus, tool: Tool::Style }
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

    /// Turns to another tool, with the focus on what is chosen there.
    pub(super) fn take(&mut self, tool: Tool) {
        (self.tool, self.focus) = (tool, Focus::beside_rail(false));
    }
}

/// Something being typed, which has the panel and the controls to itself.
#[derive(Clone, Debug)]
pub(super) enum Typing {
    Seed(Keypad),
    Text(Ask, Keyboard),
}

impl Creator {
    pub(super) fn panel(&mut self, ui: &mut Ui, context: &mut Context, mut panel: Rect) {
        ui.panel(panel);
        if self.typing.is_some() {
            return self.type_on(ui, context, panel);
        }
        let tabs = panel.take_top(68.0).padded(12.0, 0.0).moved(Vec2::Y * 2.0);
        if let Some(index) = ui.tabs(tabs, &PAGES.map(|(.., icon)| icon), self.tab) {
            self.tab = index;
            self.arrive(context);
        }
        let mut side = panel.take_left(RAIL_WIDTH);
        ui.fill(side.padded(5.0, 4.0).moved(Vec2::new(2.0, -3.0)), 16.0, Colour::SUNKEN);
        ui.text(
            side.take_top(TITLE_HEIGHT).padded(25.0, 0.0),
            Align::Left,
            Style::TITLE.sized(28.0),
            PAGES[self.tab].1,
        );
        side.take_bottom(8.0);

        let tab = &mut self.tabs[self.tab];
        let (names, in_rail) = (tab.sections.iter().map(|section| &*section.title), tab.focus.is_in_rail());
        if ui.rail(side, &mut tab.rail, &names.collect::<Vec<_>>(), in_rail) {
            (tab.tool, tab.focus) = (Tool::Style, Focus::beside_rail(true));
            self.arrive(context);
        }
        let mut heading = panel.take_top(TITLE_HEIGHT).padded(24.0, 0.0);
        panel.take_bottom(18.0);
        let mut focus = std::mem::take(&mut self.tabs[self.tab].focus);
        let asked = ui.list(panel, &mut focus, |list| self.section(list, &context.catalog));
        let tab = &mut self.tabs[self.tab];
        tab.focus = focus;
        // Only now, so that the press that enters a section does nothing in it.
        if in_rail && tab.focus.has_controls() && (ui.pressed(Action::Accept) || ui.pressed(Action::Right)) {
            tab.focus.set_in_rail(false);
            ui.sound(Feedback::Accept);
        }
        self.report.picked_tool.into_iter().for_each(|tool| tab.take(tool));

        let (title, style) = (&tab.section().title, Style::STRONG.sized(22.0));
        ui.text(
            heading.take_left((style.width(title) + 16.0).min(heading.size.x)),
            Align::Left,
            style,
            title,
        );
        ui.text(heading, Align::Right, Style::SMALL, &self.report.caption);
        asked.into_iter().for_each(|ask| self.grant(context, ask));
    }

    /// Does what is due on coming to a section.
    pub(super) fn arrive(&mut self, context: &mut Context) {
        self.view.clone_from(&self.tabs[self.tab].section().view);
        self.people.deselect();
        if self.tabs[self.tab].page == Page::People {
            self.people.refresh(context);
        }
    }

    fn section(&mut self, list: &mut List, catalog: &Catalog) -> Option<Ask> {
        let Tab { sections, rail, tool, .. } = &mut self.tabs[self.tab];
        let section = &sections[rail.current];
        let editor = &mut Editor {
            catalog,
            character: &mut self.character,
            section,
            report: &mut self.report,
            slider_in_hand: &self.slider_in_hand,
        };
        match &section.topic {
            Topic::Presets => editor.presets(list),
            Topic::Figures => editor.figures(list),
            Topic::Randomise if self.dice.controls(list, editor) => {
                self.typing = Some(Typing::Seed(Keypad::new(self.dice.seed)));
            }
            Topic::Randomise => {}
            Topic::Rolls => self.dice.history(list, editor),
            Topic::Build => editor.build(list),
            Topic::Skin => editor.skin(list),
            Topic::EyeColour => editor.eye_colour(list),
            Topic::HairColour => editor.hair_colour(list),
            Topic::Content(Content::Sliders(set)) => editor.sliders(list, set),
            Topic::Content(Content::Items(slot)) => editor.items(list, slot, tool),
            Topic::Content(Content::Layers(slot)) => editor.layers(list, slot, tool),
            Topic::Pose => editor.poses(list, &mut self.setting),
            Topic::Expression => editor.expressions(list, &mut self.setting),
            Topic::Light => editor.lights(list, &mut self.setting),
            Topic::Keep => return People::keep(list, catalog, editor.character),
            Topic::Gallery => return self.people.gallery(list, editor),
            Topic::Share => return self.people.share(list, editor.character),
            Topic::Combinations => chart::combinations(list, &self.variety),
            Topic::Choices => {
                chart::counts(list, &self.variety.choices, "With every fit, pattern and colour.")
            }
            Topic::SliderSteps => {
                chart::counts(list, &self.variety.slider_sets, "With each slider at each of its steps.")
            }
            Topic::Strangers => chart::counts(
                list,
                &self.variety.definitions,
                "Palettes, outfits, heads and hair tints, before each is given a body of their own.",
            ),
        }
        None
    }

    pub(super) fn grant(&mut self, context: &mut Context, ask: Ask) {
        let selected = self.people.selection().and_then(|kept| kept.character.clone().ok());
        let mut type_in =
            |text: &str, limit| self.typing = Some(Typing::Text(ask, Keyboard::new(text, limit)));
        match ask {
            Ask::Name => type_in(chosen_name(&self.character), Character::LONGEST_NAME),
            Ask::Rename => type_in(selected.as_ref().map_or("", chosen_name), Character::LONGEST_NAME),
            Ask::TypeCode => type_in("", LONGEST_CODE),
            Ask::Paste => {
                type_in("", LONGEST_CODE);
                context.errands.push(Errand::Paste);
            }
            Ask::Copy => {
                context.errands.push(Errand::Copy(self.character.code()));
                context.notices.tell("The code is on the clipboard");
            }
            Ask::Save => self.people.save(context, &mut self.character, &mut self.history),
            Ask::Export => self.people.export(context, &self.character),
            Ask::Forget => self.character.forget_missing(&context.catalog),
            Ask::Duplicate => self.people.duplicate(context, &mut self.history),
            Ask::Delete => self.people.delete(context, &mut self.history),
            Ask::Open => selected.into_iter().for_each(|character| self.welcome(context, character)),
        }
    }

    /// Makes someone from the gallery or from a code the character.
    pub(super) fn welcome(&mut self, context: &mut Context, character: Character) {
        let name = Some(character.name()).filter(|name| !name.is_empty());
        context.notices.tell(format!("Opened {}", name.unwrap_or("someone new")));
        warn_of_missing(&context.catalog, &character, &mut context.notices);
        self.character = character;
        self.people.deselect();
    }

    fn type_on(&mut self, ui: &mut Ui, context: &mut Context, mut panel: Rect) {
        let heading = panel.take_top(76.0).padded(24.0, 0.0);
        let (ask, keyboard) = match &mut self.typing {
            Some(Typing::Text(ask, keyboard)) => (*ask, keyboard),
            Some(Typing::Seed(keypad)) => {
                ui.text(heading, Align::Left, Style::TITLE, "Seed");
                if let Some(seed) = keypad.step(ui, panel) {
                    self.dice.roll(&context.catalog, &mut self.character, seed, None);
                    self.typing = None;
                }
                return;
            }
            None => return,
        };
        let is_code = matches!(ask, Ask::Paste | Ask::TypeCode);
        ui.text(heading, Align::Left, Style::TITLE, if is_code { "Share code" } else { "Name" });
        let text = match keyboard.step(ui, panel) {
            Some(Typed::Paste) => return context.errands.push(Errand::Paste),
            Some(Typed::Done(text)) => text,
            // More than fingers could type in a step was pasted, and is whole.
            None if is_code && ui.controls().input().typed.len() > 16 => keyboard.text().into(),
            None => return,
        };
        match ask {
            Ask::Name => self.people.name(context, &mut self.character, &text, &mut self.history),
            Ask::Rename => self.people.rename(context, &text, &mut self.history),
            _ => match Character::from_code(&context.catalog, &text) {
                Ok(character) => self.welcome(context, character),
                Err(error) => {
                    keyboard.problem = capitalised(&error.to_string());
                    return ui.sound(Feedback::Refuse);
                }
            },
        }
        ui.sound(Feedback::Accept);
        self.typing = None;
    }
}
