//! The line-up: the strangers of a seed in rows or as a wall of faces, sorted and filtered, under a cast that can be changed.

mod casting;
mod rows;
mod selection;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use flaneur_people::character::Character;
use glam::{FloatExt, Vec2, Vec3, vec2};

use super::camera_input::CameraInput;
use super::labels::kind_name;
use super::studio::Sitter;
use super::{Context, PersonRecipe, Request, Screen, ScreenName, Thumbnail};
use crate::action::Action;
use crate::content::studio::Studio;
use crate::content::{Feeling, GameCatalog};
use crate::lod::Subject;
use crate::scene::{PersonId, Scene, Stage};
use crate::street::StableHash;
use crate::street::{Dice, draw_mood};
use crate::ui::{Align, Colour, Feedback, Focus, MARGIN, Prompt, Rect, TextStyle, Ui, stepped};
use casting::Casting;
use rows::{place, transform};
pub(super) use selection::Selection;

const COLUMNS: usize = 10;
/// Of people, and of faces.
const ROWS: (usize, usize) = (3, 5);
const PANEL_WIDTH: f32 = 400.0;

struct Member {
    npc: u32,
    /// Their name, trade and age.
    about: String,
    sitter: Sitter,
    /// What they show on being chosen.
    feeling: Feeling,
}

#[derive(Clone, Copy, PartialEq)]
enum Panel {
    Selection,
    Cast,
}

pub(super) struct Lineup {
    player: Character,
    seed: u32,
    pub selection: Selection,
    casting: Casting,
    panel: Option<(Panel, Focus)>,
    page: usize,
    members: Vec<Member>,
    /// One for each member.
    faces: Vec<Thumbnail>,
    chosen: usize,
    is_walking: bool,
    is_wall: bool,
    camera_input: CameraInput,
    /// Radians by which everyone is turned, and how near the camera is from 0 to 1.
    turn: f32,
    closeness: f32,
    /// The camera's target when it is zoomed in.
    focus: Vec3,
    aspect: f32,
    /// The share of the window's width that a panel covers.
    covered: f32,
}

impl Lineup {
    pub(super) fn new(
        catalog: &Arc<GameCatalog>,
        player: Character,
        seed: u32,
        selection: Selection,
    ) -> Self {
        let mut lineup = Self {
            player,
            seed,
            selection,
            casting: Casting::new(catalog),
            panel: None,
            page: 0,
            members: Vec::new(),
            faces: Vec::new(),
            chosen: COLUMNS / 2,
            is_walking: false,
            is_wall: false,
            camera_input: CameraInput::default(),
            turn: 0.0,
            closeness: 0.0,
            focus: Vec3::Y,
            aspect: 16.0 / 9.0,
            covered: 0.0,
        };
        lineup.fill_page(catalog);
        lineup
    }

    /// Makes the current page of strangers. Past the last page, it returns to the first.
    fn fill_page(&mut self, catalog: &Arc<GameCatalog>) {
        let seed = self.seed;
        let rows = if self.is_wall { ROWS.1 } else { ROWS.0 };
        let member = |(npc, character): (u32, Character)| {
            let kind = Character::npc_kind(catalog, seed, npc)?;
            let mut dice = Dice::new(seed.into(), npc.into());
            let recipe = PersonRecipe::new(catalog, &character, format!("--npc {seed}:{npc}"));
            let mood = draw_mood(kind.mood, &mut dice);
            let name = Character::npc_name(catalog, seed, npc).join(" ");
            let member = Member {
                npc,
                about: format!(
                    "{name}, {}, {}",
                    kind_name(kind).to_lowercase(),
                    character.age(catalog)
                ),
                sitter: Sitter::new(recipe, mood, &mut dice).at_ease(dice.below(1000)),
                feeling: if catalog.manners.temper(mood).waves {
                    Feeling::Glad
                } else {
                    Feeling::Doubtful
                },
            };
            Some((
                member,
                Thumbnail::portrait(npc as usize, character, Studio::PORTRAIT),
            ))
        };
        (self.members, self.faces) = self
            .selection
            .page(catalog, seed, self.page, rows * COLUMNS)
            .into_iter()
            .filter_map(member)
            .unzip();
        self.chosen %= self.members.len().max(1);
        if self.members.is_empty() && std::mem::take(&mut self.page) > 0 {
            self.fill_page(catalog);
        }
    }

    /// The controls while no panel is open. Returns whether the player leaves.
    fn browse(&mut self, ui: &mut Ui, catalog: &Arc<GameCatalog>, bar: Rect) -> bool {
        let prompts = [
            Some((Action::NextTab.into(), "Kind")),
            Some((Action::Randomise.into(), "More")),
            Some((Action::Erase.into(), "Sort, filter")),
            Some((Action::Save.into(), "Cast")),
            Some((
                Action::Undo.into(),
                if self.is_wall { "People" } else { "Faces" },
            )),
            (!self.is_wall).then_some((Prompt::Zoom, "Zoom")),
            (!self.is_wall).then_some((Prompt::Look, "Turn")),
            (!self.is_wall).then_some((
                Action::Accept.into(),
                if self.is_walking { "Stand" } else { "Walk" },
            )),
            Some((Action::Back.into(), "Street")),
        ];
        let asked = ui.prompts(
            bar,
            Align::Centre,
            &prompts.into_iter().flatten().collect::<Vec<_>>(),
        );
        let steps = |less, more| {
            ui.controls().axis(less, more) + i32::from(asked == Some(more) && !ui.pressed(more))
        };
        let kinds = steps(Action::PreviousTab, Action::NextTab);
        let down = steps(Action::Up, Action::Down) * if self.is_wall { 1 } else { -1 };
        let moves = steps(Action::Left, Action::Right) + down * COLUMNS as i32;
        self.chosen = stepped(self.chosen, moves, self.members.len());
        self.selection.turn_kind(catalog, kinds);
        match asked {
            Some(Action::Randomise) => self.page += 1,
            Some(Action::Undo) => (self.is_wall, self.page) = (!self.is_wall, 0),
            Some(Action::Accept) => self.is_walking ^= true,
            Some(Action::Erase) => self.panel = Some((Panel::Selection, Focus::default())),
            Some(Action::Save) => self.panel = Some((Panel::Cast, Focus::default())),
            _ => {}
        }
        if matches!(asked, Some(Action::Randomise | Action::Undo)) {
            self.fill_page(catalog);
        }
        if kinds != 0 || moves != 0 || asked.is_some() {
            ui.sound(Feedback::Tick);
        }
        asked == Some(Action::Back)
    }

    fn show_panel(&mut self, ui: &mut Ui, context: &mut Context, mut area: Rect, bar: Rect) {
        let Some((panel, focus)) = &mut self.panel else {
            return;
        };
        ui.panel(area);
        let title = if *panel == Panel::Cast {
            "Cast"
        } else {
            "Sort and filter"
        };
        ui.text(
            area.take_top(62.0).padded(24.0, 0.0),
            Align::Left,
            TextStyle::TITLE.sized(28.0),
            title,
        );
        area.take_bottom(18.0);
        ui.list(area, focus, |list| match panel {
            Panel::Selection => self.selection.controls(list, &context.catalog),
            Panel::Cast => self.casting.controls(list, context),
        });
        let prompts = [
            (Action::Right.into(), "Change"),
            (Action::Back.into(), "Done"),
        ];
        if ui.prompts(bar, Align::Left, &prompts) == Some(Action::Back) {
            self.panel = None;
            ui.sound(Feedback::Back);
        }
    }

    fn show_wall(&mut self, ui: &mut Ui, area: Rect) {
        ui.veil(1.0);
        let cell = area.size / vec2(COLUMNS as f32, ROWS.1 as f32);
        let place = |index: usize| {
            Rect::new(
                area.corner + cell * vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32),
                cell,
            )
            .inset(2.5)
        };
        for (index, face) in self.faces.iter().enumerate() {
            ui.picture(place(index), 10.0, face.id);
            if ui.controls().pointer_motion() != Vec2::ZERO && place(index).contains(ui.pointer()) {
                self.chosen = index;
            }
        }
        ui.keep_with_scene();
        if !self.faces.is_empty() {
            ui.outline(place(self.chosen).inset(-3.0), 13.0, 4.0, Colour::ACCENT);
        }
    }

    fn caption(&self, ui: &mut Ui, catalog: &GameCatalog, mut row: Rect) {
        let style = TextStyle::TITLE.sized(26.0);
        let title = self.selection.title(catalog);
        let who = self.members.get(self.chosen).map_or(
            "Nobody in this crowd is like that".into(),
            |member| {
                format!(
                    "{}, {:.2} m    --npc {}:{}",
                    member.about, member.sitter.skeleton.stature, self.seed, member.npc
                )
            },
        );
        let who = if self.panel.is_some() && !self.members.is_empty() {
            ""
        } else {
            &who
        };
        let width = style.width(&title)
            + TextStyle::SMALL.width(who)
            + if who.is_empty() { 50.0 } else { 80.0 };
        row = Rect::around(row.centre(), row.size.with_x(width.min(row.size.x)));
        ui.fill(row, 26.0, Colour::PANEL.with_alpha(0.86));
        row = row.padded(24.0, 0.0);
        ui.text(
            row.take_right(TextStyle::SMALL.width(who)),
            Align::Right,
            TextStyle::SMALL.coloured(Colour::TEXT),
            who,
        );
        ui.text(row, Align::Left, style, &title);
        if !self.is_wall && !self.members.is_empty() {
            self.mark_chosen(ui);
        }
    }
}

impl Screen for Lineup {
    fn step(&mut self, ui: &mut Ui, context: &mut Context) -> Option<Request> {
        let catalog = &Arc::clone(&context.catalog);
        self.aspect = ui.controls().input().aspect;
        let mut area = ui.viewport().inset(MARGIN);
        let bar = area.take_bottom(44.0);
        area.take_bottom(10.0);
        let side = area.take_left(if self.panel.is_some() {
            PANEL_WIDTH + 12.0
        } else {
            0.0
        });
        self.covered = self.covered.lerp(side.size.x / ui.viewport().size.x, 0.2);
        let top = area.take_top(52.0);
        area.take_top(8.0);
        if self.is_wall {
            self.show_wall(ui, area);
        }
        self.caption(ui, catalog, top);

        let before = self.selection.clone();
        let mut leaves = false;
        if self.panel.is_some() {
            self.show_panel(ui, context, { side }.take_left(PANEL_WIDTH), bar);
        } else {
            leaves = self.browse(ui, catalog, bar);
        }
        if self.selection != before {
            self.page = 0;
            self.fill_page(catalog);
        }
        let delta = self.camera_input.read(ui).with_settings(&context.settings);
        self.turn += delta.turn.x;
        self.closeness = (self.closeness + delta.zoom).clamp(0.0, 1.0);
        let eyes = self
            .members
            .get(self.chosen)
            .map_or(1.6, |member| 0.93 * member.sitter.skeleton.stature);
        self.focus = self.focus.lerp(
            place(self.chosen) + Vec3::Y * eyes * (0.45 + 0.55 * self.closeness),
            0.15,
        );
        if !self.is_wall {
            self.step_members(catalog);
        }
        let requests = [
            (self.casting.step(context), Request::Install),
            (leaves, Request::Go(ScreenName::Street)),
            (ui.pressed(Action::Start), Request::Pause),
        ];
        requests
            .into_iter()
            .find_map(|(is_asked, request)| is_asked.then_some(request))
    }

    fn scene(&self, fraction: f32) -> Scene {
        // When zoomed in, the rows in front are hidden, since they would block the view.
        let first = if self.closeness > 0.3 {
            self.chosen - self.chosen % COLUMNS
        } else {
            0
        };
        let shown = self
            .members
            .iter()
            .enumerate()
            .skip(first)
            .filter(|_| !self.is_wall);
        let people = shown.map(|(index, member)| {
            member.sitter.placed(
                PersonId(member.npc + 1),
                transform(index, self.turn),
                fraction,
            )
        });
        Scene::new(self.camera(), Stage::Studio, people.collect())
    }

    fn subjects(&self) -> Vec<Subject<'_, PersonRecipe>> {
        let shown = self.members.iter().enumerate().filter(|_| !self.is_wall);
        shown
            .map(|(index, Member { npc, sitter, .. })| {
                sitter
                    .recipe
                    .subject(PersonId(npc + 1), place(index), sitter.skeleton.stature)
            })
            .collect()
    }

    fn thumbnails(&self) -> &[Thumbnail] {
        if self.is_wall { &self.faces } else { &[] }
    }

    fn player(&self) -> &Character {
        &self.player
    }

    fn identify_player(&mut self, saved: &Character) {
        self.player.take_identity(saved);
    }

    fn state_hash(&self) -> u64 {
        let mut hasher = StableHash::new();
        for (member, face) in self.members.iter().zip(&self.faces) {
            face.character.hash(&mut hasher);
            hasher.write(bytemuck::cast_slice(&member.sitter.pose(1.0).rotations));
        }
        hasher.finish()
    }

    fn reload(&mut self, catalog: &Arc<GameCatalog>) {
        let is_absent = |kind: &mut usize| {
            catalog
                .npcs
                .get(*kind)
                .is_none_or(|kind| kind.frequency == 0)
        };
        self.selection.kind.take_if(is_absent);
        self.fill_page(catalog);
    }
}
