//! The hat hunt's menu: what the day holds, how it went, and the collection. The clock stands still while it is open.

use chrono::{NaiveDate, TimeDelta};
use flaneur_people::catalog::Slot;
use flaneur_people::character::Character;
use glam::{Vec2, Vec3};

use super::cameras::{Orbit, clearest};
use super::{Mode, ModeOutput, StreetScreen, collection, lessons};
use crate::action::Action;
use crate::content::studio::Studio;
use crate::hunt::Hunt;
use crate::scene::Camera;
use crate::screens::labels::{capitalised, counted, minutes};
use crate::screens::{Context, Request, Thumbnail};
use crate::settings::Lesson;
use crate::street::{Street, describe_hat, in_hat};
use crate::ui::{Align, Colour, Feedback, Focus, Icon, List, MARGIN, Rect, TextStyle, Ui};

const WIDTH: f32 = 600.0;
/// Metres from the player.
const DISTANCE: f32 = 2.5;
/// The most swaps that a result pictures.
const LONGEST_TRAIL: usize = 7;

pub(super) struct DayMenu {
    focus: Focus,
    /// The focus in the collection, while that is open.
    collection: Option<Focus>,
    /// Along X and Z.
    view_direction: Vec2,
}

enum Choice {
    Play,
    GiveUp,
    Day(NaiveDate),
    /// Stroll off in a hat, as [`describe_hat`] gives it.
    Wear(String),
    Collection,
    Stroll,
}

impl DayMenu {
    /// Turns the player to where a clear view of them can be had.
    pub fn new(street: &mut Street) -> Self {
        let player = street.player();
        let ways = [0.0, 0.8, -0.8, 1.6, -1.6, 3.1]
            .map(|turn| Vec2::from_angle(turn).rotate(-player.forwards()));
        let view_direction = clearest(street.layout(), player.place(), DISTANCE, ways);
        street.turn_player(
            Street::PLAYER,
            Vec2::from_angle(0.3).rotate(-view_direction),
        );
        Self {
            focus: Focus::default(),
            collection: None,
            view_direction,
        }
    }
}

impl StreetScreen {
    pub(super) fn day_menu(
        &mut self,
        menu: &mut DayMenu,
        ui: &mut Ui,
        context: &mut Context,
    ) -> ModeOutput {
        let orbit = Orbit::along(
            menu.view_direction,
            self.street.player().eyes() - Vec3::Y * 0.27,
            DISTANCE,
            0.56,
        );
        let shift = Vec2::X * (MARGIN + WIDTH) / ui.viewport().size.x;
        let mut output = ModeOutput::watching(Camera {
            shift,
            ..orbit.camera(self.street.layout())
        });
        let Some(day) = &self.day else { return output };
        let is_under_way = day.is_under_way();
        let mut area = ui.viewport().inset(MARGIN);
        let back = if menu.collection.is_some() || is_under_way {
            "Back"
        } else {
            "Just stroll"
        };
        let prompts = [
            (
                Action::Accept.into(),
                if menu.collection.is_some() {
                    "Wear it"
                } else {
                    "Choose"
                },
            ),
            (Action::Back.into(), back),
        ];
        let goes_back =
            ui.prompts(area.take_bottom(44.0), Align::Left, &prompts) == Some(Action::Back);
        area.take_bottom(12.0);
        let mut panel = area.take_left(WIDTH);
        let (have, all) = collection::tally(context);
        let choice = if let Some(focus) = &mut menu.collection {
            ui.panel(panel);
            title(
                ui,
                &mut panel,
                "Your collection",
                &[format!("{have} of {all} hats")],
            );
            let worn =
                collection::show(ui, panel, focus, context, &day.player, &mut self.thumbnails);
            menu.collection.take_if(|_| goes_back);
            worn.map(Choice::Wear)
        } else {
            let left = goes_back.then_some(if is_under_way {
                Choice::Play
            } else {
                Choice::Stroll
            });
            ui.fitted_panel(panel, |ui, panel| {
                self.day_page(ui, panel, &mut menu.focus, context)
            })
            .or(left)
        };
        if goes_back {
            ui.sound(Feedback::Back);
        }
        match choice {
            Some(Choice::Play) => {
                lessons::learn(&mut context.settings, Lesson::Hunt);
                if let Some(day) = &mut self.day {
                    day.stars_before.get_or_insert(context.progress.stars());
                    day.hunt.step();
                }
                output.next = Some(Mode::Walk);
            }
            Some(Choice::GiveUp) => {
                self.end_day(context);
                menu.focus = Focus::default();
            }
            Some(Choice::Wear(hat)) => {
                if let Some(day) = &mut self.day {
                    day.player = in_hat(&context.catalog, &day.player, Some(&hat));
                }
                output.request = Some(Request::Stroll);
            }
            Some(Choice::Collection) => {
                context.note_progress_in_play();
                menu.collection = Some(Focus::default());
            }
            Some(Choice::Day(date)) => output.request = Some(Request::Day(date)),
            Some(Choice::Stroll) => output.request = Some(Request::Stroll),
            None if ui.pressed(Action::Hunt) => output.request = Some(Request::Stroll),
            None => output.request = ui.pressed(Action::Start).then_some(Request::Pause),
        }
        output
    }

    /// Keeps the focus on the row that chooses the day, in a menu that has just been made for another.
    pub(in crate::screens) fn continue_menu_of(&mut self, last: &Self) {
        if let (Mode::DayMenu(menu), Mode::DayMenu(before)) = (&mut self.mode, &last.mode)
            && last.day.as_ref().is_some_and(|day| !day.is_over)
        {
            menu.focus.clone_from(&before.focus);
        }
    }

    fn day_page(
        &mut self,
        ui: &mut Ui,
        mut panel: Rect,
        focus: &mut Focus,
        context: &Context,
    ) -> Option<Choice> {
        let day = self.day.as_ref()?;
        let catalog = &context.catalog;
        let hunt = &day.hunt;
        let prize = catalog
            .items
            .named(&hunt.prize)
            .map_or(String::new(), |hat| hat.display_name.to_lowercase());
        let heading = match (day.is_over, hunt.is_complete()) {
            (false, _) => "Hat hunt",
            (true, true) => "A fine day",
            (true, false) => "The day is over",
        };
        title(
            ui,
            &mut panel,
            heading,
            &[
                hunt.date.format("%A %-d %B").to_string(),
                format!(
                    "{} crowd",
                    capitalised(&catalog.files.chosen_cast().unwrap_or_default())
                ),
            ],
        );

        let mut top = panel.take_top(160.0).padded(24.0, 0.0);
        let portrait = Thumbnail::new(
            ("prize", self.seed, hunt.won_in),
            day.prize_wearer.clone(),
            Studio::HAT,
        );
        ui.picture(top.take_left(160.0), 14.0, portrait.id);
        top.take_left(18.0);
        let goals = [
            format!("Swap up to the {prize}"),
            hunt.won_in
                .map_or(format!("Do it in {} swaps", hunt.par), |swaps| {
                    format!("Do it in {} swaps (you took {swaps})", hunt.par)
                }),
            match hunt.errands_done {
                0 => format!("Run {}", counted(hunt.errands.len(), "errand")),
                done => format!(
                    "Run {} ({done} done)",
                    counted(hunt.errands.len(), "errand")
                ),
            },
        ];
        for (goal, is_earned) in goals.iter().zip(hunt.stars()) {
            let mut row = top.take_top(38.0);
            ui.stars(row.take_left(32.0), &[is_earned]);
            row.take_left(10.0);
            ui.text(row, Align::Left, TextStyle::BODY, goal);
        }
        for line in record(hunt, context) {
            ui.text(
                top.take_top(23.0),
                Align::Left,
                TextStyle::SMALL.sized(17.0),
                &line,
            );
        }
        panel.take_top(12.0);
        let [before, now] = [day.stars_before, Some(context.progress.stars())]
            .map(|stars| catalog.hunt.title(stars?));
        if let Some(title) = now.filter(|_| day.is_over && before.is_some() && before != now) {
            let band = panel.take_top(52.0).padded(24.0, 3.0);
            ui.outline(band, 14.0, 2.0, Colour::ACCENT);
            let style = TextStyle::STRONG.sized(24.0).coloured(Colour::ACCENT);
            ui.text(
                band,
                Align::Centre,
                style,
                &format!("You have a new title: {title}"),
            );
        }
        let mut pictures = vec![portrait];
        if day.is_over {
            pictures.extend(trail(ui, &mut panel, &day.trail, day.new_hats));
        } else if !day.is_under_way() {
            let steps = [
                (
                    Icon::People,
                    "Greet",
                    "Passers-by tell you who has which hat",
                ),
                (
                    Icon::Eye,
                    "Plan",
                    "Dots show rarity. Bring what they want to gain one",
                ),
                (
                    Icon::Star,
                    "Swap",
                    "From a bare head, all the way to the prize",
                ),
            ];
            let row = panel.take_top(104.0).padded(24.0, 0.0);
            for (column, (icon, name, words)) in steps.into_iter().enumerate() {
                let cell = row.column(column, steps.len(), 10.0);
                ui.fill(cell, 14.0, Colour::SUNKEN);
                let mut inside = cell.padded(12.0, 6.0);
                let mut top = inside.take_top(30.0);
                ui.icon(
                    Rect::around(top.take_left(22.0).centre(), Vec2::splat(22.0)),
                    icon,
                    Colour::ACCENT,
                );
                ui.text(
                    top.moved(Vec2::X * 8.0),
                    Align::Left,
                    TextStyle::STRONG,
                    name,
                );
                let style = TextStyle::BODY.sized(16.0);
                for line in style.wrap(words, inside.size.x) {
                    ui.text(inside.take_top(20.0), Align::Left, style, line);
                }
            }
        }
        panel.take_top(10.0);
        let may_wear = hunt.won_in.is_some()
            && !self.street.player().keeps_head_covered()
            && day
                .prize_wearer
                .item_in(catalog, Slot::HEADWEAR)
                .is_some_and(|hat| hat.name == hunt.prize);
        let choice = ui.list(panel, focus, |list| {
            let won = describe_hat(catalog, &day.prize_wearer).filter(|_| may_wear);
            choices(
                list,
                hunt,
                day.is_over,
                won.map(|hat| (&prize, hat)),
                context,
            )
        });
        self.thumbnails.extend(pictures);
        choice
    }
}

fn title(ui: &mut Ui, panel: &mut Rect, title: &str, notes: &[String]) {
    let mut row = panel.take_top(72.0).padded(24.0, 0.0);
    let column = row
        .take_right(210.0)
        .padded(0.0, 36.0 - 11.0 * notes.len() as f32);
    ui.text(row, Align::Left, TextStyle::TITLE, title);
    for (line, note) in notes.iter().enumerate() {
        let place = Rect::new(
            column.corner + Vec2::Y * 22.0 * line as f32,
            column.size.with_y(22.0),
        );
        ui.text(place, Align::Right, TextStyle::SMALL.sized(17.0), note);
    }
}

/// The best that has been done on this day, and the title that the stars of all days have earned.
fn record(hunt: &Hunt, context: &Context) -> [String; 2] {
    let rules = &context.catalog.hunt;
    let day = match context.progress.best(hunt.date) {
        Some(best) if best.seconds < rules.seconds as u32 => format!(
            "Best: {} in {}",
            counted(best.stars.into(), "star"),
            minutes(best.seconds)
        ),
        Some(best) => format!("Best: {}", counted(best.stars.into(), "star")),
        None => format!(
            "{} minutes, and the same street for everyone",
            (rules.seconds / 60.0).ceil()
        ),
    };
    let stars = context.progress.stars();
    let title = rules.title(stars).unwrap_or_default();
    let next = rules.titles.iter().find(|&&(least, _)| least > stars);
    let ahead = next.map_or(
        format!("with {}", counted(stars, "star")),
        |(least, next)| format!("{} from {next}", counted(least - stars, "star")),
    );
    [day, format!("You are a {title}, {ahead}")]
}

/// The day's last swaps in a row. Gives the pictures that it names.
fn trail(
    ui: &mut Ui,
    panel: &mut Rect,
    swaps: &[(Character, String)],
    new_hats: usize,
) -> Vec<Thumbnail> {
    let summary = format!(
        "{} today, {new_hats} new to your collection",
        counted(swaps.len(), "hat")
    );
    ui.text(
        panel.take_top(30.0).padded(24.0, 0.0),
        Align::Left,
        TextStyle::SMALL.coloured(Colour::TEXT),
        &summary,
    );
    let row = panel
        .take_top(if swaps.is_empty() { 0.0 } else { 96.0 })
        .padded(24.0, 0.0);
    let shown = swaps[swaps.len().saturating_sub(LONGEST_TRAIL)..]
        .iter()
        .enumerate();
    let picture = |(column, (giver, name)): (usize, &(Character, String))| {
        let mut cell = row.column(column, LONGEST_TRAIL, 6.0);
        let thumbnail = Thumbnail::new(("trail", name, column), giver.clone(), Studio::HAT);
        ui.picture(cell.take_top(cell.size.x), 10.0, thumbnail.id);
        ui.text(cell, Align::Centre, TextStyle::SMALL.sized(15.0), name);
        thumbnail
    };
    shown.map(picture).collect()
}

/// `prize` is the name and the description of one that the player could wear away.
fn choices(
    list: &mut List,
    hunt: &Hunt,
    is_over: bool,
    prize: Option<(&String, String)>,
    context: &Context,
) -> Option<Choice> {
    let moved = |days: i32| {
        hunt.date
            .checked_add_signed(TimeDelta::days(days.into()))
            .filter(|&date| date <= context.today)
    };
    let mut chosen = None;
    let mut offer = |list: &mut List, label: &str, choice: Option<Choice>| {
        if choice.is_some() && list.button(label) {
            chosen = choice;
        }
    };
    let mut turn = 0;
    if is_over {
        offer(
            list,
            "Another day, another crowd",
            moved(-1).map(Choice::Day),
        );
        match prize {
            Some((prize, hat)) => offer(
                list,
                &format!("Stroll off in the {prize}"),
                Some(Choice::Wear(hat)),
            ),
            None => offer(list, "Try this day again", Some(Choice::Day(hunt.date))),
        }
    } else if hunt.seconds > 0.0 {
        offer(list, "Carry on", Some(Choice::Play));
        offer(list, "Stroll for now", Some(Choice::Stroll));
        offer(list, "End the day now", Some(Choice::GiveUp));
    } else {
        offer(list, "Start the day", Some(Choice::Play));
        let day = if hunt.date == context.today {
            "Today".into()
        } else {
            hunt.date.format("%-d %B %Y").to_string()
        };
        turn = list.stepper("Day", &day);
    }
    let (have, all) = collection::tally(context);
    let opens = list
        .link("Your collection", &format!("{have} of {all} hats"), None)
        .then_some(Choice::Collection);
    chosen
        .or(opens)
        .or(moved(turn).filter(|_| turn != 0).map(Choice::Day))
}
