//! The line-up: the strangers of a seed in rows, all of them or those of one kind.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use flaneur_people::body::{Body, Skeleton};
use flaneur_people::catalog::{Npc, Occasion};
use flaneur_people::character::Character;
use flaneur_people::maths::Portable;
use flaneur_people::motion::{Actor, Equipment, Face, Gait, Pace, Regard, Style, Track, Travel};
use glam::{Affine3A, FloatExt, Quat, Vec2, Vec3, vec2};

use super::camera_input::CameraInput;
use super::labels::{group_name, kind_name};
use super::{Context, PersonRecipe, Request, Screen, ScreenName};
use crate::action::Action;
use crate::content::{Feeling, GameCatalog};
use crate::lod::Subject;
use crate::scene::{Camera, PersonId, Placed, Scene, Stage};
use crate::street::{Dice, MOST_NPCS, STEP_SECONDS, draw_mood};
use crate::ui::{Align, Colour, Feedback, MARGIN, Prompt, Rect, TextStyle, Ui};

const COLUMNS: usize = 10;
const PAGE: usize = 3 * COLUMNS;
/// Metres from one person to the next along a row, and from row to row.
const PITCH: Vec2 = vec2(0.9, 2.3);
const FOV_Y: f32 = 0.3;

struct Member {
    npc: u32,
    /// Their name, trade and age.
    about: String,
    character: Character,
    recipe: Arc<PersonRecipe>,
    skeleton: Skeleton,
    actor: Actor,
    face: Face,
    /// What they show on being chosen.
    feeling: Feeling,
}

pub(super) struct Lineup {
    player: Character,
    seed: u32,
    /// An index into the catalog's NPCs; `None` for everyone.
    kind: Option<usize>,
    page: usize,
    members: Vec<Member>,
    chosen: usize,
    is_walking: bool,
    camera_input: CameraInput,
    /// Radians by which everyone is turned, and how near the camera is from 0 to 1.
    turn: f32,
    closeness: f32,
    /// The camera's target when it is zoomed in.
    focus: Vec3,
    aspect: f32,
}

impl Lineup {
    pub(super) fn new(
        catalog: &Arc<GameCatalog>,
        player: Character,
        seed: u32,
        kind: Option<usize>,
    ) -> Self {
        let mut lineup = Self {
            player,
            seed,
            kind,
            page: 0,
            members: Vec::new(),
            chosen: COLUMNS / 2,
            is_walking: false,
            camera_input: CameraInput::default(),
            turn: 0.0,
            closeness: 0.0,
            focus: Vec3::Y,
            aspect: 16.0 / 9.0,
        };
        lineup.fill_page(catalog);
        lineup
    }

    pub(super) fn kind(&self) -> Option<usize> {
        self.kind
    }

    /// Makes the current page of strangers who pass the filter. Past the last page, it returns to
    /// the first.
    fn fill_page(&mut self, catalog: &Arc<GameCatalog>) {
        let wanted = self
            .kind
            .and_then(|kind| catalog.npcs.get(kind))
            .map(|kind| &kind.name);
        let kinds = (0..MOST_NPCS as u32)
            .filter_map(|npc| Some((npc, Character::npc_kind(catalog, self.seed, npc)?)));
        let called = kinds
            .filter(|(_, kind)| wanted.is_none_or(|name| *name == kind.name))
            .skip(self.page * PAGE)
            .take(PAGE);
        let member = |(npc, kind): (u32, &Npc)| {
            let character = Character::npc(catalog, self.seed, npc);
            let mut dice = Dice::new(self.seed.into(), npc.into());
            let recipe =
                PersonRecipe::new(catalog, &character, format!("--npc {}:{npc}", self.seed));
            let body = Body::new(&catalog.shapes, &recipe.look().weights);
            let mood = draw_mood(kind.mood, &mut dice);
            let style = Style::of(body.dials(), mood).varied(|| dice.signed());
            let mut actor = Actor::new(Gait::standing(body.skeleton(), style))
                .equipped(&Equipment::of(catalog, &recipe.look()));
            if let Some(posture) =
                actor.choose(&catalog.gestures, Occasion::Standing, dice.below(1000))
            {
                actor.begin(Track::Posture, posture, f32::INFINITY);
                (0..20).for_each(|_| actor.idle(body.skeleton(), 0.1));
            }
            Member {
                npc,
                about: format!(
                    "{}, {}, {}",
                    Character::npc_name(catalog, self.seed, npc).join(" "),
                    kind_name(kind).to_lowercase(),
                    character.age(catalog)
                ),
                character,
                face: recipe.face(mood),
                feeling: if catalog.manners.temper(mood).waves {
                    Feeling::Glad
                } else {
                    Feeling::Doubtful
                },
                recipe,
                skeleton: body.skeleton().clone(),
                actor,
            }
        };
        self.members = called.map(member).collect();
        if self.members.is_empty() && std::mem::take(&mut self.page) > 0 {
            self.fill_page(catalog);
        }
    }

    /// Takes the filter, the page and the choice from the controls.
    fn browse(&mut self, ui: &mut Ui, catalog: &Arc<GameCatalog>, asked: Option<Action>) {
        let steps = |less, more| {
            ui.controls().axis(less, more) + i32::from(asked == Some(more) && !ui.pressed(more))
        };
        let kinds = steps(Action::PreviousTab, Action::NextTab);
        let across = steps(Action::Left, Action::Right);
        let back = steps(Action::Down, Action::Up);
        self.chosen = (self.chosen as i32 + across + back * COLUMNS as i32)
            .rem_euclid(self.members.len().max(1) as i32) as usize;
        if kinds != 0 {
            let in_the_cast =
                (0..catalog.npcs.len()).filter(|&kind| catalog.npcs[kind].frequency > 0);
            let ring: Vec<Option<usize>> =
                [None].into_iter().chain(in_the_cast.map(Some)).collect();
            let here = ring.iter().position(|&kind| kind == self.kind).unwrap_or(0);
            self.kind = ring[(here as i32 + kinds).rem_euclid(ring.len() as i32) as usize];
            self.page = 0;
        }
        self.page += usize::from(asked == Some(Action::Randomise));
        if kinds != 0 || asked == Some(Action::Randomise) {
            self.fill_page(catalog);
        }
        if [kinds, across, back] != [0; 3] || asked == Some(Action::Randomise) {
            ui.sound(Feedback::Tick);
        }
    }

    /// Everyone watches the camera, and whoever is chosen is pleased if they are of a temper to be.
    fn step_faces(&mut self, catalog: &GameCatalog) {
        let camera = self.camera().eye;
        for (index, member) in self.members.iter_mut().enumerate() {
            let Member { face, skeleton, .. } = member;
            let eyes = member.actor.pose(skeleton, 1.0).between_the_eyes(skeleton);
            face.feel((index == self.chosen).then(|| catalog.manners.emotion(member.feeling)));
            face.follow(Regard::Face(camera));
            face.advance(transform(index, self.turn) * eyes, STEP_SECONDS);
        }
    }

    fn caption(&self, ui: &mut Ui, catalog: &GameCatalog) {
        let title = self
            .kind
            .and_then(|kind| catalog.npcs.get(kind))
            .map_or("Everyone".into(), group_name);
        let who = self.members.get(self.chosen).map_or(
            "Nobody of this kind is in the crowd".into(),
            |member| {
                format!(
                    "{}, {:.2} m    --npc {}:{}",
                    member.about, member.skeleton.stature, self.seed, member.npc
                )
            },
        );
        let width = TextStyle::TITLE.width(&title) + TextStyle::SMALL.width(&who) + 80.0;
        let pill = Rect::around(
            ui.viewport().inset(MARGIN).take_top(52.0).centre(),
            vec2(width, 52.0),
        );
        ui.fill(pill, 26.0, Colour::PANEL.with_alpha(0.86));
        ui.text(
            pill.padded(24.0, 0.0),
            Align::Left,
            TextStyle::TITLE,
            &title,
        );
        ui.text(
            pill.padded(24.0, 0.0),
            Align::Right,
            TextStyle::SMALL.coloured(Colour::TEXT),
            &who,
        );
        let viewport = ui.viewport();
        let seen = self
            .camera()
            .view_projection(self.aspect)
            .project_point3(place(self.chosen) + 0.45 * Vec3::Z);
        let mark = Rect::around(
            viewport.centre() + seen.truncate() * vec2(0.5, -0.5) * viewport.size,
            vec2(44.0, 5.0),
        );
        ui.fill(
            mark,
            2.5,
            Colour::ACCENT.with_alpha(1.0 - 4.0 * self.closeness),
        );
    }

    fn camera(&self) -> Camera {
        let whole = (PITCH.x * (COLUMNS as f32 + 2.4) / self.aspect).max(5.8);
        let span = whole * (0.5 / whole).power(self.closeness);
        let near = f32::inverse_lerp(whole, 0.5, span);
        let target = Vec3::new(0.0, 0.75, -PITCH.y).lerp(self.focus, near);
        let eye = target
            + Quat::from_rotation_x(-0.5_f32.lerp(0.08, near * near)) * Vec3::Z * span / FOV_Y;
        Camera {
            eye,
            target,
            fov_y: FOV_Y,
            shift: Vec2::ZERO,
        }
    }
}

/// Where a member stands. Alternate rows are offset by half a place.
fn place(index: usize) -> Vec3 {
    let row = (index / COLUMNS) as f32;
    let column = (index % COLUMNS) as f32;
    Vec3::new(
        PITCH.x * (column - COLUMNS as f32 / 2.0 + 0.25 + 0.5 * (row % 2.0)),
        0.0,
        -PITCH.y * row,
    )
}

fn transform(index: usize, turn: f32) -> Affine3A {
    Affine3A::from_rotation_translation(Quat::from_rotation_y(turn), place(index))
}

impl Screen for Lineup {
    fn step(&mut self, ui: &mut Ui, context: &mut Context) -> Option<Request> {
        self.aspect = ui.controls().input().aspect;
        let prompts = [
            (Action::NextTab.into(), "Kind"),
            (Action::Randomise.into(), "More"),
            (Action::Right.into(), "Choose"),
            (Prompt::Zoom, "Zoom"),
            (Prompt::Look, "Turn"),
            (
                Action::Accept.into(),
                if self.is_walking { "Stand" } else { "Walk" },
            ),
            (Action::Back.into(), "Street"),
        ];
        let asked = ui.prompts(
            ui.viewport().inset(MARGIN).take_bottom(44.0),
            Align::Centre,
            &prompts,
        );
        self.browse(ui, &context.catalog, asked);
        self.caption(ui, &context.catalog);
        self.is_walking ^= asked == Some(Action::Accept);
        let delta = self.camera_input.read(ui).with_settings(&context.settings);
        self.turn += delta.turn.x;
        self.closeness = (self.closeness + delta.zoom).clamp(0.0, 1.0);
        let eyes = self
            .members
            .get(self.chosen)
            .map_or(1.6, |member| 0.93 * member.skeleton.stature);
        self.focus = self.focus.lerp(
            place(self.chosen) + Vec3::Y * eyes * (0.45 + 0.55 * self.closeness),
            0.15,
        );

        for Member {
            actor, skeleton, ..
        } in &mut self.members
        {
            let speed = if self.is_walking {
                actor.gait().style().pace * Pace::Walk.speed(skeleton)
            } else {
                0.0
            };
            if self.is_walking {
                actor.end(Track::Posture);
            }
            let speed = actor.gait().speed().lerp(speed, 0.4);
            actor.advance(
                skeleton,
                Travel {
                    shift: Vec3::Z * speed * STEP_SECONDS,
                    turn: 0.0,
                },
                STEP_SECONDS,
                |_| 0.0,
            );
        }
        self.step_faces(&context.catalog);
        let leaves = (asked == Some(Action::Back)).then_some(Request::Go(ScreenName::Street));
        leaves.or(ui.pressed(Action::Start).then_some(Request::Pause))
    }

    fn scene(&self, fraction: f32) -> Scene {
        let camera = self.camera();
        // When zoomed in, the rows in front are hidden, since they would block the view.
        let first = if self.closeness > 0.3 {
            self.chosen - self.chosen % COLUMNS
        } else {
            0
        };
        let people = self
            .members
            .iter()
            .enumerate()
            .skip(first)
            .map(|(index, member)| {
                let mut pose = member.actor.pose(&member.skeleton, fraction);
                member.face.move_head(&mut pose, fraction);
                Placed {
                    look_at: member.face.look_at(),
                    expression: member.face.expression(),
                    ..Placed::new(PersonId(member.npc + 1), transform(index, self.turn), pose)
                }
            });
        Scene::new(camera, Stage::Studio, people.collect())
    }

    fn subjects(&self) -> Vec<Subject<'_, PersonRecipe>> {
        let members = self.members.iter().enumerate();
        members
            .map(|(index, member)| {
                member.recipe.subject(
                    PersonId(member.npc + 1),
                    place(index),
                    member.skeleton.stature,
                )
            })
            .collect()
    }

    fn player(&self) -> &Character {
        &self.player
    }

    fn identify_player(&mut self, saved: &Character) {
        self.player.take_identity(saved);
    }

    fn state_hash(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        for Member {
            character,
            actor,
            skeleton,
            ..
        } in &self.members
        {
            character.hash(&mut hasher);
            hasher.write(bytemuck::cast_slice(&actor.pose(skeleton, 1.0).rotations));
        }
        hasher.finish()
    }

    fn reload(&mut self, catalog: &Arc<GameCatalog>) {
        self.fill_page(catalog);
    }
}
