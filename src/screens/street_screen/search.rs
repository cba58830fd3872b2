//! The search game: find the stranger in the portrait before time runs out.
//!
//! Each round gives less time, starts further away and shows less of them, and the meter that says
//! how near they are comes on later. Naming the wrong person costs time.

use flaneur_people::body::Skeleton;
use flaneur_people::catalog::Bone;
use flaneur_people::maths::Portable;
use flaneur_people::motion::{Face, Pose, Regard};
use glam::{Affine3A, Vec2, Vec3, vec2};

use super::banner::Banner;
use super::people::{IN_PORTRAIT, StreetPeople};
use super::{StreetScreen, lessons};
use crate::content::{Feeling, Topic};
use crate::lod::Subject;
use crate::scene::{Camera, Cue, Inset, Placed};
use crate::screens::labels::minutes;
use crate::screens::{Context, PersonRecipe};
use crate::settings::Lesson;
use crate::street::{Dice, STEP_SECONDS, Street};
use crate::ui::{Align, Colour, Feedback, MARGIN, Rect, TextStyle, Ui};

const PORTRAIT: Vec2 = vec2(190.0, 240.0);
/// Seconds lost by naming the wrong person.
const PENALTY: f32 = 5.0;
/// The last seconds of a round, in which the clock ticks and the portrait frets.
const URGENT: f32 = 10.0;
/// Seconds between finding someone and the next round.
const CELEBRATION: f32 = 3.0;
/// Metres at which the meter is empty.
const COLD: f32 = 30.0;

/// How hard a round is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Difficulty {
    pub seconds: f32,
    /// Metres from the player at which the stranger starts, as nearly as the crowd allows.
    pub distance: f32,
    /// The fraction of their height that the portrait shows, from the top.
    pub shown: f32,
    /// The seconds that are left when the meter comes on.
    pub meter_from: f32,
}

impl Difficulty {
    /// The first round is 1.
    pub fn of(round: u32) -> Self {
        let ease = 0.8_f32.whole_power(round.saturating_sub(1));
        let seconds = 25.0 + 50.0 * ease;
        Self {
            seconds,
            distance: 32.0 - 24.0 * ease,
            shown: 0.2 + 0.88 * ease * ease,
            meter_from: 10.0 + (seconds - 10.0) * ease * ease,
        }
    }
}

pub(super) struct Search {
    pub round: u32,
    pub sought: usize,
    pub seconds_left: f32,
    /// Whoever was found in the round before, and so is not to be named again.
    last: Option<usize>,
    /// Once they are found: the seconds until the next round.
    celebration: Option<f32>,
    /// Where the portrait was last laid out, as fractions of the frame.
    corners: [Vec2; 2],
    /// The face in the portrait.
    face: Face,
    resting: Pose,
}

impl Search {
    /// `None` if there is nobody to look for.
    fn new(
        street: &Street,
        people: &StreetPeople,
        round: u32,
        last: Option<usize>,
    ) -> Option<Self> {
        let difficulty = Difficulty::of(round);
        let mut dice = Dice::new(street.layout().seed, street.seconds().to_bits());
        let strangers = street
            .walkers()
            .iter()
            .enumerate()
            .filter(|&(index, _)| !street.is_player(index));
        let misfits = strangers.map(|(index, walker)| {
            let misfit =
                (walker.place().distance(street.player().place()) - difficulty.distance).abs();
            (
                misfit + dice.between((0.0, 4.0)) + if Some(index) == last { 1e3 } else { 0.0 },
                index,
            )
        });
        let (_, sought) = misfits.min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(Self {
            round,
            sought,
            seconds_left: difficulty.seconds,
            last,
            celebration: None,
            corners: [Vec2::ZERO; 2],
            resting: street.walkers()[sought].resting_pose(),
            face: people.recipe(sought).face(street.mood(sought)),
        })
    }

    pub fn is_won(&self) -> bool {
        self.celebration.is_some()
    }

    /// Whether the player can say that a walker is the one.
    pub fn may_guess(&self, walker: usize) -> bool {
        !self.is_won() && (self.last != Some(walker) || walker == self.sought)
    }

    pub fn portrait(&self, street: &Street) -> Inset {
        let skeleton = street.walkers()[self.sought].skeleton();
        let mut pose = self.resting.clone();
        self.face.move_head(&mut pose, 1.0);
        Inset {
            corners: self.corners,
            camera: self.camera(skeleton),
            person: Placed {
                look_at: self.face.look_at(),
                expression: self.face.expression(),
                ..Placed::new(IN_PORTRAIT, Affine3A::IDENTITY, pose)
            },
        }
    }

    fn camera(&self, skeleton: &Skeleton) -> Camera {
        const DISTANCE: f32 = 3.0;
        let span = Difficulty::of(self.round).shown * skeleton.stature + 0.1;
        let target = Vec3::Y * (skeleton.stature + 0.13 - span / 2.0);
        let target = target
            + Vec3::Y
                * (self.resting.placement(skeleton, Bone::Head).1.y - skeleton.joint(Bone::Head).y);
        Camera {
            eye: target + DISTANCE * Vec3::new(0.25, 0.04, 0.97),
            target,
            fov_y: 2.0 * (0.5 * span / DISTANCE).arctangent(),
            shift: Vec2::ZERO,
        }
    }

    fn step_face(&mut self, context: &Context, street: &Street) {
        let skeleton = street.walkers()[self.sought].skeleton();
        let worried = (self.seconds_left < URGENT).then_some(Feeling::Worried);
        let feeling = self.is_won().then_some(Feeling::Joyful).or(worried);
        self.face
            .feel(feeling.map(|feeling| context.catalog.manners.emotion(feeling)));
        self.face.follow(Regard::Face(self.camera(skeleton).eye));
        self.face
            .advance(self.resting.between_the_eyes(skeleton), STEP_SECONDS);
    }

    /// The portrait's person is placed at the camera's eye for `lod`, so that they get the finest
    /// mesh.
    pub fn portrait_subject<'a>(
        &self,
        people: &'a StreetPeople,
        eye: Vec3,
    ) -> Subject<'a, PersonRecipe> {
        people
            .recipe(self.sought)
            .subject(IN_PORTRAIT, eye - 0.9 * Vec3::Y, 1.8)
    }

    fn card(&mut self, ui: &mut Ui, street: &Street) {
        let frame = Rect::new(ui.viewport().inset(MARGIN + 8.0).corner, PORTRAIT);
        self.corners = [frame.corner, frame.end()].map(|corner| corner / ui.window());
        ui.outline(frame.inset(-8.0), 18.0, 9.0, Colour::PANEL);
        let mut below = Rect::new(
            vec2(frame.corner.x - 8.0, frame.end().y + 14.0),
            vec2(PORTRAIT.x + 16.0, 92.0),
        );
        ui.fill(below, 18.0, Colour::PANEL);
        below = below.padded(16.0, 10.0);
        let line = below.take_top(42.0);
        let seconds = self.seconds_left.ceil() as u32;
        ui.text(
            line,
            Align::Left,
            TextStyle::SMALL,
            &format!("Round {}", self.round),
        );
        let style = TextStyle::TITLE.coloured(if seconds <= 10 {
            Colour::ACCENT
        } else {
            Colour::TEXT
        });
        ui.text(line, Align::Right, style, &minutes(seconds));
        if self.is_won() {
            ui.text(
                below,
                Align::Left,
                TextStyle::STRONG.coloured(Colour::ACCENT),
                "Found!",
            );
        } else if self.seconds_left <= Difficulty::of(self.round).meter_from {
            let warmth = 1.0
                - (street.walkers()[self.sought]
                    .place()
                    .distance(street.player().place())
                    / COLD)
                    .min(1.0)
                    .sqrt();
            ui.text(
                below.take_left(62.0),
                Align::Left,
                TextStyle::SMALL,
                ["Cold", "Cool", "Warm", "Hot"][((4.6 * warmth) as usize).min(3)],
            );
            let mut meter = below.padded(0.0, 11.0);
            ui.fill(meter, 4.0, Colour::TRACK);
            ui.fill(
                meter.take_left(meter.size.x * (1.25 * warmth).clamp(0.07, 1.0)),
                4.0,
                Colour::ACCENT,
            );
        } else {
            let wait = self.seconds_left - Difficulty::of(self.round).meter_from;
            ui.text(
                below,
                Align::Left,
                TextStyle::SMALL,
                &format!("A hint in {:.0} s", wait.ceil()),
            );
        }
    }
}

impl StreetScreen {
    pub(super) fn toggle_search(&mut self, ui: &mut Ui, context: &mut Context) {
        lessons::learn(&mut context.settings, Lesson::Seek);
        if self.search.is_some() {
            self.end_search("Search over", context);
            return ui.sound(Feedback::Back);
        }
        self.search = Search::new(&self.street, &self.people, 1, None);
        ui.sound(if self.search.is_some() {
            Feedback::Accept
        } else {
            Feedback::Refuse
        });
        context.notices.tell(if self.search.is_some() {
            "Find the stranger in the portrait"
        } else {
            "There is nobody to find"
        });
    }

    pub(super) fn step_search(&mut self, ui: &mut Ui, context: &mut Context) {
        let Some(search) = &mut self.search else {
            return;
        };
        let before = search.seconds_left;
        *search
            .celebration
            .as_mut()
            .unwrap_or(&mut search.seconds_left) -= STEP_SECONDS;
        if search.celebration.is_some_and(|seconds| seconds <= 0.0) {
            let corners = search.corners;
            self.search = Search::new(
                &self.street,
                &self.people,
                search.round + 1,
                Some(search.sought),
            )
            .map(|next| Search { corners, ..next });
            return self.step_search(ui, context);
        }
        if search.seconds_left <= 0.0 {
            context.cues.extend([
                Cue::Fanfare { won: false },
                Cue::Rumble {
                    strength: 0.8,
                    seconds: 0.5,
                },
            ]);
            return self.end_search("Time is up", context);
        }
        if before < URGENT && before.ceil() != search.seconds_left.ceil() {
            ui.sound(Feedback::Tick);
        }
        search.step_face(context, &self.street);
        search.card(ui, &self.street);
    }

    /// Gives the score, and says where whoever was sought has got to.
    fn end_search(&mut self, title: &str, context: &mut Context) {
        let Some(search) = self.search.take() else {
            return;
        };
        let found = search.round - u32::from(!search.is_won());
        let score = format!(
            "You found {found}. Your best is {}",
            context.settings.best_search
        );
        self.banner = Some(Banner::result(title.into(), score));
        if !search.is_won() {
            let [here, there] =
                [Street::PLAYER, search.sought].map(|who| self.street.walkers()[who].place());
            context.notices.tell(format!(
                "{} was {:.0} m away",
                self.given_name(search.sought),
                here.distance(there)
            ));
        }
    }

    /// Has a player guess that a stranger is the one in the portrait.
    pub(super) fn guess(&mut self, pair @ [player, stranger]: [usize; 2], context: &mut Context) {
        let Some(search) = &mut self.search else {
            return;
        };
        let is_sought = stranger == search.sought;
        self.street.accost(player, stranger, is_sought);
        if is_sought {
            let round = search.round;
            search.celebration = Some(CELEBRATION);
            context.settings.best_search = context.settings.best_search.max(round);
            let score = format!(
                "{round} in a row, with {} seconds to spare",
                search.seconds_left.ceil()
            );
            self.banner = Some(Banner::win(
                format!("You found {}!", self.given_name(stranger)),
                score,
            ));
            context.cues.extend([
                Cue::Fanfare { won: true },
                Cue::Rumble {
                    strength: 0.5,
                    seconds: 0.3,
                },
            ]);
        } else {
            search.seconds_left -= PENALTY;
            context
                .notices
                .tell(format!("Not them. That cost {PENALTY} seconds"));
            context.cues.extend([
                Cue::Interface(Feedback::Refuse),
                Cue::Rumble {
                    strength: 0.6,
                    seconds: 0.15,
                },
            ]);
        }
        self.await_answer(
            pair,
            if is_sought {
                Topic::Found
            } else {
                Topic::Mistaken
            },
        );
    }
}
