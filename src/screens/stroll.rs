//! The street screen: walk among strangers, try hats on, and swap them.

mod chase;

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles, vec2};

use super::blink::blink;
use super::menu::Menu;
use super::steering::Steering;
use super::{Context, Cue, Likeness, PLAYER, PersonId, Placed, Request, Scene, Screen, ScreenName, Stage};
use crate::action::{Action, Controls};
use crate::catalog::{Catalog, Slot};
use crate::character::Character;
use crate::lod::Subject;
use crate::street::{PlayerIntent, STEP_SECONDS, Street, Walker};
use crate::ui::{Align, Feedback, MARGIN, Prompt, Rect, Ui};
use chase::Chase;

/// Metres within which strangers' eyes follow the player.
const NOTICE: f32 = 4.0;
/// Metres from someone's axis within which the camera would be inside them.
const INSIDE: f32 = 0.4;

pub(super) struct Stroll {
    pub street: Street,
    seed: u32,
    /// One for each walker.
    likenesses: Vec<Arc<Likeness>>,
    chase: Chase,
    steering: Steering,
    menu: Menu,
    /// Whether the last step left the world as it was.
    still: bool,
    seconds: f64,
}

impl Stroll {
    pub(super) fn new(catalog: &Arc<Catalog>, street: Street, seed: u32) -> Self {
        let mut stroll = Self {
            chase: Chase::behind(street.player()),
            street,
            seed,
            likenesses: Vec::new(),
            steering: Steering::default(),
            menu: Menu::default(),
            still: false,
            seconds: 0.0,
        };
        stroll.take_likenesses(catalog);
        stroll
    }

    /// Makes the player someone else, where they stand.
    pub(super) fn set_player(&mut self, catalog: &Arc<Catalog>, character: Character) {
        self.street.set_player(catalog, character);
        self.likenesses[Street::PLAYER] = self.likeness(catalog, Street::PLAYER);
    }

    fn take_likenesses(&mut self, catalog: &Arc<Catalog>) {
        self.likenesses =
            (0..self.street.walkers().len()).map(|index| self.likeness(catalog, index)).collect();
    }

    fn likeness(&self, catalog: &Arc<Catalog>, index: usize) -> Arc<Likeness> {
        let who =
            index.checked_sub(1).map_or("the player".into(), |npc| format!("--npc {}:{npc}", self.seed));
        Likeness::new(catalog, self.street.walkers()[index].character(), who)
    }

    fn walk(&mut self, controls: &Controls, cues: &mut Vec<Cue>) {
        let input = controls.input();
        let held = |action| f32::from(input.held.contains(action));
        let arrows = vec2(held(Action::Right) - held(Action::Left), held(Action::Up) - held(Action::Down));
        let direction = self.chase.direction((input.movement + arrows).clamp_length_max(1.0));
        self.street.step(PlayerIntent { direction, run: controls.held(Action::Run) });
        self.seconds += f64::from(STEP_SECONDS);
        cues.extend(self.street.footfalls().iter().map(|footfall| Cue::Footstep {
            place: (footfall.walker != Street::PLAYER).then_some(footfall.position),
            speed: footfall.speed,
            walker: footfall.walker,
        }));
    }

    fn cycle_hat(&mut self, context: &mut Context) {
        let mut player = self.player().clone();
        player.cycle(&context.catalog, Slot::HEADWEAR, 1);
        self.set_player(&context.catalog, player);
        context.notices.tell(hat(&context.catalog, self.street.player()).unwrap_or("No hat"));
        context.cues.push(Cue::Hat);
    }

    fn swap_hats(&mut self, ui: &mut Ui, context: &mut Context) {
        let catalog = &context.catalog;
        let Some(stranger) = self.street.swap_headwear(catalog) else {
            ui.sound(Feedback::Refuse);
            return context.notices.tell("Walk up to someone to swap hats");
        };
        let pair = [Street::PLAYER, stranger];
        let news = match pair.map(|index| hat(catalog, &self.street.walkers()[index]).map(str::to_lowercase))
        {
            [Some(yours), Some(theirs)] => format!("You swap your {theirs} for their {yours}"),
            [Some(yours), None] => format!("You borrow their {yours}"),
            [None, Some(theirs)] => format!("You give away your {theirs}"),
            [None, None] => {
                ui.sound(Feedback::Refuse);
                return context.notices.tell("Neither of you has a hat");
            }
        };
        for index in pair {
            self.likenesses[index] = self.likeness(catalog, index);
        }
        context.notices.tell(news);
        context.cues.push(Cue::Hat);
    }

    /// Floats a prompt over the stranger in reach, if a hat could change heads.
    fn offer(&self, ui: &mut Ui, catalog: &Catalog) -> Option<Action> {
        let stranger = &self.street.walkers()[self.street.nearest_stranger()?];
        let label = match [self.street.player(), stranger].map(|walker| hat(catalog, walker).is_some()) {
            [true, true] => "Swap hats",
            [true, false] => "Give hat",
            [false, true] => "Borrow hat",
            [false, false] => return None,
        };
        let sheet = ui.sheet();
        let projection =
            self.chase.camera(1.0, self.street.layout()).view_projection(sheet.size.x / sheet.size.y);
        let seen =
            projection * (stranger.position(1.0) + Vec3::Y * (stranger.skeleton().stature + 0.2)).extend(1.0);
        let place = (seen.w > 0.1)
            .then(|| sheet.centre() + seen.truncate().xy() / seen.w * vec2(0.5, -0.5) * sheet.size)?;
        let safe = sheet.padded(120.0, 110.0);
        let pill = Rect::around(place.clamp(safe.corner, safe.end()), vec2(0.0, 40.0));
        ui.prompts(pill, Align::Centre, &[(Action::Interact.into(), label)])
    }
}

impl Screen for Stroll {
    fn step(&mut self, ui: &mut Ui, context: &mut Context) -> Option<Request> {
        self.still = self.menu.is_open();
        if self.still {
            let creator = ("Back to the creator", Request::Go(ScreenName::Creator));
            return self.menu.step(
                ui,
                "Paused",
                &[creator, ("Save", Request::Save), ("Quit", Request::Quit)],
            );
        }
        let offered = self.offer(ui, &context.catalog);
        let prompts = [
            (Prompt::Move, "Walk"),
            (Action::Run.into(), "Run"),
            (Prompt::Look, "Look"),
            (Action::CycleHat.into(), "Next hat"),
            (Action::Interact.into(), "Swap hats"),
            (Action::Wireframe.into(), "Detail"),
            (Action::Back.into(), "Menu"),
        ];
        let asked = ui.prompts(ui.sheet().inset(MARGIN).take_bottom(44.0), Align::Centre, &prompts);
        match asked.or(offered).or(ui.pressed(Action::Start).then_some(Action::Back)) {
            Some(Action::CycleHat) => self.cycle_hat(context),
            Some(Action::Interact) => self.swap_hats(ui, context),
            Some(Action::Back) => self.menu.open(ui),
            Some(Action::Wireframe) if !ui.pressed(Action::Wireframe) => context.wireframe ^= true,
            _ => {}
        }
        self.walk(ui.controls(), &mut context.cues);
        self.chase.step(self.steering.read(ui), self.street.player());
        ui.pressed(Action::Save).then_some(Request::Save)
    }

    fn scene(&self, share: f32) -> Scene {
        let share = if self.still { 1.0 } else { share };
        let camera = self.chase.camera(share, self.street.layout());
        let player = self.street.player();
        let face = player.position(share) + Vec3::Y * 0.93 * player.skeleton().stature;
        let place = |(walker, id): (&Walker, u32)| {
            let (id, feet) = (PersonId(id), walker.position(share));
            let lens = camera.eye - feet;
            let around_the_lens = lens.xz().length() < INSIDE && lens.y < walker.skeleton().stature + 0.2;
            let notices = (0.1..NOTICE).contains(&Vec2::distance(feet.xz(), face.xz()));
            (!around_the_lens).then(|| Placed {
                blink: blink(id, self.seconds + f64::from(share * STEP_SECONDS)),
                look_at: notices.then_some(face),
                ..Placed::new(id, walker.transform(share), walker.pose(share))
            })
        };
        let people = self.street.walkers().iter().zip(0..).filter_map(place).collect();
        Scene::new(camera, Stage::Street, people)
    }

    fn subjects(&self) -> Vec<Subject<Likeness>> {
        let people = self.street.walkers().iter().zip(&self.likenesses).zip(0..);
        let subject = |((walker, likeness), id): ((&Walker, &Arc<Likeness>), u32)| Subject {
            hero: PersonId(id) == PLAYER,
            ..likeness.subject(PersonId(id), walker.position(1.0), walker.skeleton())
        };
        people.map(subject).collect()
    }

    fn player(&self) -> &Character {
        self.street.player().character()
    }

    fn state_hash(&self) -> u64 {
        self.street.state_hash()
    }

    /// Everyone stays where they are, unless the edit changes the street's plan, its people or their bones.
    fn reload(&mut self, catalog: &Arc<Catalog>) {
        let (old, player) = (&self.likenesses[Street::PLAYER].catalog, self.player().clone());
        let strangers = &self.street.walkers()[1..];
        let fresh = Street::new(catalog, self.seed, strangers.len(), player.clone()).ok().filter(|fresh| {
            let differs = |((was, is), index): ((&Walker, &Walker), u32)| {
                was.skeleton() != is.skeleton() || Character::npc(old, self.seed, index) != *is.character()
            };
            fresh.layout() != self.street.layout()
                || strangers.iter().zip(&fresh.walkers()[1..]).zip(0..).any(differs)
        });
        if let Some(fresh) = fresh {
            *self = Self::new(catalog, fresh, self.seed);
        } else {
            self.street.set_player(catalog, player);
            self.take_likenesses(catalog);
        }
    }
}

/// The name of the hat that someone has on.
fn hat<'a>(catalog: &'a Catalog, walker: &Walker) -> Option<&'a str> {
    walker.character().item_in(catalog, Slot::HEADWEAR).map(|hat| hat.display_name.as_str())
}
