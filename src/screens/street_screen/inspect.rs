//! Inspect mode: a close look at one stranger, with who they are, actions on them, and their triangle count.

use flaneur_people::character::Character;
use flaneur_people::maths::Portable;
use glam::{FloatExt, Vec2, Vec3};

use super::cameras::{Orbit, clearest};
use super::chase::ChaseCamera;
use super::{Mode, ModeOutput, StreetScreen};
use crate::action::Action;
use crate::scene::Camera;
use crate::screens::labels::{capitalised, kind_name};
use crate::screens::{Context, Request};
use crate::street::Street;
use crate::ui::{Align, Colour, Feedback, Focus, MARGIN, Prompt, Rect, TextStyle, Ui};

const PANEL_WIDTH: f32 = 400.0;
/// Metres from the stranger: with all of them in view, and with the face alone.
const DISTANCE: (f32, f32) = (3.9, 0.95);

#[derive(Clone, Copy)]
enum InspectAction {
    Greet,
    Swap,
    Become,
    Keep,
    Link,
}

pub(super) struct Inspection {
    pub stranger: usize,
    orbit: Orbit,
    /// From 0 to 1.
    closeness: f32,
    focus: Focus,
}

impl Inspection {
    pub fn new(street: &mut Street, stranger: usize) -> Self {
        street.detain(stranger, true);
        let walker = &street.walkers()[stranger];
        let toward = if walker.is_seated() {
            -walker.forwards()
        } else {
            walker.place() - street.player().place()
        };
        let ways = [0.3, -0.3, 0.6, -0.6, 0.0].map(|turn| Vec2::from_angle(turn).rotate(toward));
        let way = clearest(street.layout(), walker.place(), DISTANCE.0, ways);
        let orbit = Orbit::along(way, walker.eyes(), DISTANCE.0, 0.56);
        Self {
            stranger,
            orbit,
            closeness: 0.0,
            focus: Focus::default(),
        }
    }
}

impl StreetScreen {
    pub(super) fn inspect(
        &mut self,
        inspection: &mut Inspection,
        ui: &mut Ui,
        context: &mut Context,
    ) -> ModeOutput {
        let stranger = inspection.stranger;
        let mut area = ui.viewport().inset(MARGIN);
        let prompts = [
            (Action::Accept.into(), "Choose"),
            (Prompt::Look, "Turn"),
            (Prompt::Zoom, "Zoom"),
            (Action::Back.into(), "Back"),
        ];
        let leaves = ui.prompts(area.take_bottom(44.0), Align::Left, &prompts)
            == Some(Action::Back)
            || ui.pressed(Action::Inspect);
        area.take_bottom(12.0);
        let choice = ui.fitted_panel(area.take_left(PANEL_WIDTH), |ui, panel| {
            self.details_panel(inspection, ui, panel, context)
        });

        self.show_line(ui, Street::PLAYER, area.padded(12.0, 0.0));

        let delta = self.camera_input.read(ui).with_settings(&context.settings);
        let walker = &self.street.walkers()[stranger];
        let Inspection {
            orbit, closeness, ..
        } = inspection;
        *closeness = (*closeness + delta.zoom).clamp(0.0, 1.0);
        orbit.turn(delta);
        orbit.distance = DISTANCE.0 * (DISTANCE.1 / DISTANCE.0).power(*closeness);
        let middle = walker.position(1.0).lerp(walker.eyes(), 0.54);
        orbit.target = middle.lerp(
            walker.eyes() - Vec3::Y * 0.03,
            f32::inverse_lerp(DISTANCE.0, DISTANCE.1, orbit.distance),
        );
        let shift = Vec2::X * (MARGIN + PANEL_WIDTH) / ui.viewport().size.x;
        let mut output = ModeOutput::watching(Camera {
            shift,
            ..orbit.camera(self.street.layout())
        });

        if leaves || matches!(choice, Some(InspectAction::Swap | InspectAction::Become)) {
            self.street.detain(stranger, false);
            output.next = Some(Mode::Walk);
        } else {
            // Again in every step, since answering a greeting sets them free.
            self.street.detain(stranger, true);
        }
        match choice {
            Some(InspectAction::Greet) => {
                self.street.greet_stranger(Street::PLAYER, stranger);
                self.greeted(context, [Street::PLAYER, stranger]);
            }
            Some(InspectAction::Swap) => self.swap_hats([Street::PLAYER, stranger], ui, context),
            Some(InspectAction::Become) => {
                self.street.become_stranger(stranger);
                self.chase = ChaseCamera::behind(self.street.player());
                self.search = None;
                output.request = Some(Request::Became(stranger));
            }
            Some(InspectAction::Keep) => output.request = Some(Request::Keep(stranger)),
            Some(InspectAction::Link) => {
                let mut person = self.street.walkers()[stranger].character().clone();
                person.set_name(&self.name_of(stranger));
                context.copy_link_to_person(&person);
            }
            None if leaves => ui.sound(Feedback::Back),
            None => output.request = ui.pressed(Action::Start).then_some(Request::Pause),
        }
        output
    }

    fn details_panel(
        &self,
        inspection: &mut Inspection,
        ui: &mut Ui,
        mut panel: Rect,
        context: &Context,
    ) -> Option<InspectAction> {
        let catalog = &context.catalog;
        let walker = &self.street.walkers()[inspection.stranger];
        let npc = self.street.npc_index(inspection.stranger);
        let kind = npc.and_then(|npc| Character::npc_kind(catalog, self.seed, npc));
        let name = Some(self.name_of(inspection.stranger)).filter(|name| !name.is_empty());
        panel.take_top(16.0);
        ui.text(
            panel.take_top(44.0).padded(24.0, 0.0),
            Align::Left,
            TextStyle::TITLE,
            name.as_deref().unwrap_or("Your old self"),
        );
        let trade = kind
            .map(|kind| format!("{}, ", kind_name(kind)))
            .unwrap_or_default();
        let about = format!(
            "{trade}{}, {:.2} m",
            walker.character().age(catalog),
            walker.skeleton().stature
        );
        ui.text(
            panel.take_top(28.0).padded(24.0, 0.0),
            Align::Left,
            TextStyle::BODY,
            &about,
        );
        panel.take_top(8.0);
        let or_dash = |fact: Option<String>| fact.unwrap_or_else(|| "–".into());
        let temper = catalog
            .manners
            .temper(self.street.mood(inspection.stranger));
        let taste = self
            .street
            .taste(catalog, inspection.stranger)
            .filter(|_| !walker.keeps_head_covered());
        let facts = [
            (
                "Temper",
                or_dash(npc.and(catalog.lines.tempers.get(&temper.greeted).cloned())),
            ),
            (
                "Would like",
                or_dash(taste.map(|taste| capitalised(&taste.called))),
            ),
            (
                "Met",
                or_dash(self.acquaintance(inspection.stranger).map(String::from)),
            ),
        ];
        for (label, fact) in facts {
            let mut row = panel.take_top(30.0).padded(24.0, 0.0);
            ui.text(row.take_left(110.0), Align::Left, TextStyle::SMALL, label);
            ui.text(
                row,
                Align::Right,
                TextStyle::SMALL.coloured(Colour::TEXT),
                &fact,
            );
        }
        panel.take_top(12.0);
        let worn = walker.character().worn(catalog);
        let worn: Vec<&str> = worn
            .iter()
            .rev()
            .filter(|worn| worn.is_visible)
            .map(|worn| worn.item.display_name.as_str())
            .collect();
        ui.list(panel, &mut inspection.focus, |list| {
            let choices = [
                ("Greet", InspectAction::Greet),
                ("Swap hats", InspectAction::Swap),
                ("Become them", InspectAction::Become),
                ("Save to the gallery", InspectAction::Keep),
                ("Copy a link to them", InspectAction::Link),
            ];
            // A hunt and a resident both depend on who is where.
            let may_become = self.day.is_none() && inspection.stranger <= self.street.npcs();
            let choices = choices.into_iter().filter(|(_, choice)| match choice {
                InspectAction::Become => may_become,
                InspectAction::Link => context.site.is_some(),
                InspectAction::Swap => self.may_offer_hat(inspection.stranger),
                _ => true,
            });
            let taken = choices.fold(None, |taken, (label, choice)| {
                list.button(label).then_some(choice).or(taken)
            });
            list.note(&worn.join(", "));
            let cast = catalog
                .files
                .chosen_cast()
                .map(|cast| format!(" --cast {cast}"))
                .unwrap_or_default();
            let seed = npc
                .zip(kind)
                .map(|(npc, kind)| format!("--npc {}:{npc}{cast}, {}", self.seed, kind.definition));
            let detail = context
                .detail
                .map(|(level, triangles)| format!("θ {level}, {triangles} triangles"));
            [seed, detail]
                .iter()
                .flatten()
                .for_each(|fact| list.note(fact));
            taken
        })
    }
}
