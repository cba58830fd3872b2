//! Strangers as people: whether they will swap, what they remember of the player, and the lines that they say.

use std::collections::BTreeMap;

use flaneur_people::character::Character;
use glam::{Vec3, vec2};

use super::StreetScreen;
use crate::content::{GameCatalog, Remark, Topic};
use crate::screens::Context;
use crate::street::{Happening, MOST_NPCS};
use crate::ui::{Align, Colour, Rect, TextStyle, Ui};

/// How long a line is shown.
const LINE_STEPS: u32 = 230;

/// What has passed between the player and the strangers of one street.
#[derive(Default)]
pub(super) struct Conversations {
    /// By [`StreetScreen::persona`].
    memories: BTreeMap<u32, Memory>,
    /// A player and the walker who is about to answer them, and what on.
    awaited: Option<([usize; 2], Answer)>,
    line: Option<Line>,
}

pub(super) enum Answer {
    On(Topic),
    /// Gossip about this walker's hat.
    About(usize),
    Exactly(String),
}

#[derive(Clone, Copy, Default)]
struct Memory {
    greetings: usize,
    swaps: usize,
    /// How many lines they have said, so that the next is another.
    lines: usize,
}

struct Line {
    walker: usize,
    /// The player who is spoken to.
    player: usize,
    name: String,
    words: String,
    steps_left: u32,
}

impl StreetScreen {
    /// A number that stays with a stranger if the player takes their body. `None` for a player, or for someone with no name.
    fn persona(&self, walker: usize) -> Option<u32> {
        let is_named = !self.street.walkers()[walker].character().name().is_empty();
        let persona = self
            .street
            .npc_index(walker)
            .or(is_named.then_some((MOST_NPCS + walker) as u32));
        persona.filter(|_| !self.street.is_player(walker))
    }

    /// A walker's whole name, which for the player's own people may be empty.
    pub(in crate::screens) fn name_of(&self, walker: usize) -> String {
        match self.street.npc_index(walker) {
            Some(npc) => Character::npc_name(self.people.catalog(), self.seed, npc).join(" "),
            None => self.street.walkers()[walker].character().name().into(),
        }
    }

    /// What a walker is called by those who know them.
    pub(super) fn given_name(&self, walker: usize) -> String {
        match self.street.npc_index(walker) {
            Some(npc) => Character::npc_name(self.people.catalog(), self.seed, npc)[0].into(),
            None => self.name_of(walker),
        }
    }

    /// Why a stranger would not swap with a player now, if they would not. The player's own people always will.
    pub(super) fn objection(
        &self,
        catalog: &GameCatalog,
        [player, stranger]: [usize; 2],
    ) -> Option<Topic> {
        let street = &self.street;
        let offered = self.held_hat(catalog, player);
        if street.walkers()[stranger].keeps_head_covered() {
            return Some(Topic::KeepingOn);
        }
        if street.is_player(stranger) {
            return None;
        }
        if let Some(day) = &self.day {
            return day
                .hunt
                .market(catalog, street)
                .objection(stranger, offered);
        }
        let is_curt = street.npc_index(stranger).is_some() && !street.is_warm(stranger);
        let is_unwilling =
            is_curt || street.likes(catalog, stranger, street.hat(catalog, stranger));
        (is_unwilling && !street.likes(catalog, stranger, offered)).then_some(Topic::Refusing)
    }

    /// Has a stranger's next remark to a player be on a topic.
    pub(super) fn await_answer(&mut self, pair: [usize; 2], topic: Topic) {
        self.conversations.awaited = Some((pair, Answer::On(topic)));
    }

    /// Notes that a player has greeted a stranger.
    pub(super) fn greeted(&mut self, context: &mut Context, pair @ [player, stranger]: [usize; 2]) {
        let held = self.held_hat(&context.catalog, player);
        let is_wanted = self.street.likes(&context.catalog, stranger, held)
            && self.objection(&context.catalog, pair).is_none();
        let has_hat = held.is_some();
        let Some(memory) = self.memory(stranger) else {
            return;
        };
        memory.greetings += 1;
        let is_first = memory.greetings == 1;
        let topic = match memory {
            Memory { swaps: 1.., .. } => Topic::Remembering,
            _ if is_wanted => Topic::WantingHat,
            Memory { greetings: 2.., .. } => Topic::MeetingAgain,
            _ if has_hat => Topic::SeeingHat,
            _ => Topic::Meeting,
        };
        let of_the_day = self.greeted_in_day(context, pair, is_first);
        self.conversations.awaited = Some((pair, of_the_day.unwrap_or(Answer::On(topic))));
    }

    /// Notes that a stranger has swapped with a player. Returns whether it is their first time.
    pub(super) fn remember_swap(&mut self, stranger: usize) -> bool {
        self.memory(stranger).is_some_and(|memory| {
            memory.swaps += 1;
            memory.swaps == 1
        })
    }

    /// How well a stranger knows the player, in a few words.
    pub(super) fn acquaintance(&self, stranger: usize) -> Option<&'static str> {
        Some(
            match self.conversations.memories.get(&self.persona(stranger)?) {
                Some(Memory { swaps: 1.., .. }) => "You have swapped hats",
                Some(Memory { greetings: 1.., .. }) => "You have said hello",
                _ => "Not yet",
            },
        )
    }

    fn memory(&mut self, stranger: usize) -> Option<&mut Memory> {
        let persona = self.persona(stranger)?;
        Some(self.conversations.memories.entry(persona).or_default())
    }

    /// Gives words to whatever a stranger remarked in the last step.
    pub(super) fn listen(&mut self, catalog: &GameCatalog) {
        self.conversations.line.take_if(|line| {
            line.steps_left -= 1;
            line.steps_left == 0
        });
        let said = self
            .street
            .happenings()
            .iter()
            .filter_map(|&happening| match happening {
                Happening::Voice { walker, remark } => Some((walker, Some(remark))),
                Happening::Swapped {
                    pair: [_, asked],
                    met: true,
                } => Some((asked, None)),
                _ => None,
            });
        for (walker, remark) in Vec::from_iter(said) {
            let awaited = self
                .conversations
                .awaited
                .take_if(|([_, who], _)| *who == walker);
            let player = awaited
                .as_ref()
                .map_or(self.street.nearest_player(walker), |([player, _], _)| {
                    *player
                });
            let own = self.street.hat(catalog, walker);
            let answer = match (remark, awaited) {
                (None, _) if own.is_none() => Answer::On(Topic::Lending),
                (Some(Remark::Thanks), _) if self.street.likes(catalog, walker, own) => {
                    Answer::On(Topic::Thrilled)
                }
                (Some(Remark::Thanks), _) => Answer::On(Topic::Thanking),
                (Some(_), Some((_, answer))) => answer,
                (Some(Remark::Gasp), _) => Answer::On(Topic::Startled),
                (Some(Remark::Grumble), _) => Answer::On(Topic::Bumped),
                _ => continue,
            };
            if let Some(words) = self.words(catalog, [player, walker], answer) {
                self.conversations.line = Some(Line {
                    walker,
                    player,
                    name: self.given_name(walker),
                    words,
                    steps_left: LINE_STEPS,
                });
            }
        }
    }

    fn words(
        &mut self,
        catalog: &GameCatalog,
        [player, walker]: [usize; 2],
        answer: Answer,
    ) -> Option<String> {
        // Whose hat, and whose taste, are in question.
        let (topic, wearer, who) = match answer {
            Answer::Exactly(words) => return Some(words),
            Answer::About(other) => (Topic::Gossiping, other, other),
            Answer::On(topic @ (Topic::Thrilled | Topic::Thanking)) => (topic, walker, walker),
            Answer::On(topic) => (topic, player, walker),
        };
        let taste = self.street.taste(catalog, who);
        let lines = catalog.lines.on(topic, self.street.is_warm(walker)).iter();
        let lines: Vec<_> = lines
            .filter(|line| taste.is_some() || !line.contains("{taste}"))
            .collect();
        let persona = self.persona(walker).filter(|_| !lines.is_empty())?;
        let memory = self.conversations.memories.entry(persona).or_default();
        memory.lines += 1;
        // Names go in last, since they may be anything that a player typed.
        let words = lines[(persona as usize + memory.lines) % lines.len()]
            .replace(
                "{hat}",
                &self
                    .held_hat(catalog, wearer)
                    .map_or("hat".into(), |hat| hat.display_name.to_lowercase()),
            )
            .replace("{taste}", taste.map_or("", |taste| &taste.called))
            .replace("{who}", &self.given_name(who))
            .replace("{name}", &self.given_name(walker));
        Some(words)
    }

    /// The walker whose line is being shown.
    pub(super) fn speaker(&self) -> Option<usize> {
        Some(self.conversations.line.as_ref()?.walker)
    }

    /// Draws the latest line over its speaker's head in a player's pane, as nearly as `within` allows. Gives its box.
    pub(super) fn show_line(&self, ui: &mut Ui, player: usize, within: Rect) -> Option<Rect> {
        const HEIGHT: f32 = 68.0;
        const PADDING: f32 = 20.0;
        let line = self
            .conversations
            .line
            .as_ref()
            .filter(|line| !self.is_split || line.player == player)?;
        let place = self.on_screen(
            ui,
            player,
            self.street.walkers()[line.walker].eyes() + Vec3::Y * 0.3,
        )?;
        let name_style = TextStyle::STRONG.sized(16.0).coloured(Colour::ACCENT);
        let width = TextStyle::BODY
            .width(&line.words)
            .max(name_style.width(&line.name))
            + 2.0 * PADDING
            + 2.0;
        let size = vec2(width, HEIGHT).min(within.size);
        let centre = (place - vec2(0.0, 0.5 * HEIGHT))
            .max(within.corner + 0.5 * size)
            .min(within.end() - 0.5 * size);
        let bubble = Rect::around(centre, size);
        ui.fill(bubble, 20.0, Colour::PANEL.with_alpha(0.9));
        let mut text = bubble.padded(PADDING, 8.0);
        ui.text(text.take_top(22.0), Align::Left, name_style, &line.name);
        ui.text(text, Align::Left, TextStyle::BODY, &line.words);
        Some(bubble)
    }
}
