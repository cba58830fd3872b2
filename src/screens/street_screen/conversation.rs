//! Strangers as people: whether they will swap, what they remember of the player, and the lines that they say.

use std::collections::BTreeMap;

use flaneur_people::catalog::{Item, Slot};
use flaneur_people::character::Character;
use glam::{Vec3, vec2};

use super::StreetScreen;
use crate::content::{GameCatalog, Remark, Taste, Topic};
use crate::street::{Dice, Happening, Street};
use crate::ui::{Align, Colour, Rect, TextStyle, Ui};

/// How long a line is shown.
const LINE_STEPS: u32 = 230;

/// What has passed between the player and the strangers of one street.
#[derive(Default)]
pub(super) struct Conversations {
    /// By the stranger's index in the street's seed.
    memories: BTreeMap<u32, Memory>,
    /// The walker who is about to answer, and what on.
    awaited: Option<(usize, Topic)>,
    line: Option<Line>,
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
    name: String,
    words: String,
    steps_left: u32,
}

/// The taste in hats of a street's stranger.
pub(super) fn taste(catalog: &GameCatalog, seed: u32, npc: u32) -> &Taste {
    let tastes = &catalog.lines.tastes;
    &tastes[Dice::new((!seed).into(), npc.into()).below(tastes.len())]
}

impl StreetScreen {
    fn hat_of<'a>(&self, catalog: &'a GameCatalog, walker: usize) -> Option<&'a Item> {
        let walker = &self.street.walkers()[walker];
        walker
            .character()
            .item_in(catalog, Slot::HEADWEAR)
            .filter(|_| walker.has_hat())
    }

    /// Whether a stranger likes the hat that `wearer` has on.
    fn likes(&self, catalog: &GameCatalog, stranger: usize, wearer: usize) -> bool {
        let npc_and_hat = self
            .street
            .npc_index(stranger)
            .zip(self.hat_of(catalog, wearer));
        npc_and_hat.is_some_and(|(npc, hat)| taste(catalog, self.seed, npc).includes(hat))
    }

    /// Why a stranger would not swap now, if they would not. The player's old self always will.
    pub(super) fn objection(&self, catalog: &GameCatalog, stranger: usize) -> Option<Topic> {
        if self.street.walkers()[stranger].keeps_head_covered() {
            return Some(Topic::KeepingOn);
        }
        let is_curt = self.street.npc_index(stranger).is_some() && !self.is_warm(catalog, stranger);
        let is_unwilling = is_curt || self.likes(catalog, stranger, stranger);
        (is_unwilling && !self.likes(catalog, stranger, Street::PLAYER)).then_some(Topic::Refusing)
    }

    fn is_warm(&self, catalog: &GameCatalog, stranger: usize) -> bool {
        catalog.manners.temper(self.street.mood(stranger)).waves
    }

    /// Has a stranger's next remark be on a topic.
    pub(super) fn await_answer(&mut self, stranger: usize, topic: Topic) {
        self.conversations.awaited = Some((stranger, topic));
    }

    /// Notes that the player has greeted a stranger.
    pub(super) fn greeted(&mut self, catalog: &GameCatalog, stranger: usize) {
        let is_wanted = self.likes(catalog, stranger, Street::PLAYER)
            && !self.street.walkers()[stranger].keeps_head_covered();
        let has_hat = self.street.player().has_hat();
        let Some(memory) = self.memory(stranger) else {
            return;
        };
        memory.greetings += 1;
        let topic = match memory {
            Memory { swaps: 1.., .. } => Topic::Remembering,
            _ if is_wanted => Topic::WantingHat,
            Memory { greetings: 2.., .. } => Topic::MeetingAgain,
            _ if has_hat => Topic::SeeingHat,
            _ => Topic::Meeting,
        };
        self.await_answer(stranger, topic);
    }

    /// How well a stranger knows the player, in a few words.
    pub(super) fn acquaintance(&self, npc: u32) -> &'static str {
        match self.conversations.memories.get(&npc) {
            Some(Memory { swaps: 1.., .. }) => "You have swapped hats",
            Some(Memory { greetings: 1.., .. }) => "You have said hello",
            _ => "Not yet",
        }
    }

    fn memory(&mut self, stranger: usize) -> Option<&mut Memory> {
        Some(
            self.conversations
                .memories
                .entry(self.street.npc_index(stranger)?)
                .or_default(),
        )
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
                    stranger,
                    met: true,
                } => Some((stranger, None)),
                _ => None,
            });
        for (walker, remark) in Vec::from_iter(said) {
            let awaited = self
                .conversations
                .awaited
                .take_if(|(who, _)| *who == walker);
            let (topic, wearer) = match (remark, awaited) {
                _ if walker == Street::PLAYER => continue,
                (None, _) => {
                    self.memory(walker)
                        .into_iter()
                        .for_each(|memory| memory.swaps += 1);
                    if self.street.walkers()[walker].has_hat() {
                        continue;
                    }
                    (Topic::Lending, Street::PLAYER)
                }
                (Some(Remark::Thanks), _) if self.likes(catalog, walker, walker) => {
                    (Topic::Thrilled, walker)
                }
                (Some(Remark::Thanks), _) => (Topic::Thanking, walker),
                (_, Some((_, topic))) => (topic, Street::PLAYER),
                (Some(Remark::Gasp), _) => (Topic::Startled, walker),
                (Some(Remark::Grumble), _) => (Topic::Bumped, walker),
                _ => continue,
            };
            self.say(catalog, walker, topic, wearer);
        }
    }

    /// The hat in question is the one that `wearer` has on.
    fn say(&mut self, catalog: &GameCatalog, walker: usize, topic: Topic, wearer: usize) {
        let lines = catalog.lines.on(topic, self.is_warm(catalog, walker));
        let Some(npc) = self.street.npc_index(walker).filter(|_| !lines.is_empty()) else {
            return;
        };
        let hat = self
            .hat_of(catalog, wearer)
            .map_or("hat".into(), |hat| hat.display_name.to_lowercase());
        let memory = self.conversations.memories.entry(npc).or_default();
        memory.lines += 1;
        let [name, _] = Character::npc_name(catalog, self.seed, npc);
        let words = lines[(npc as usize + memory.lines) % lines.len()]
            .replace("{name}", name)
            .replace("{hat}", &hat)
            .replace("{taste}", &taste(catalog, self.seed, npc).called);
        self.conversations.line = Some(Line {
            walker,
            name: name.into(),
            words,
            steps_left: LINE_STEPS,
        });
    }

    /// The walker whose line is being shown.
    pub(super) fn speaker(&self) -> Option<usize> {
        Some(self.conversations.line.as_ref()?.walker)
    }

    /// Draws the latest line over its speaker's head, as nearly as `within` allows.
    pub(super) fn show_line(&self, ui: &mut Ui, within: Rect) {
        const HEIGHT: f32 = 68.0;
        const PADDING: f32 = 20.0;
        let Some(line) = &self.conversations.line else {
            return;
        };
        let Some(place) = self.on_screen(
            ui,
            self.street.walkers()[line.walker].eyes() + Vec3::Y * 0.3,
        ) else {
            return;
        };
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
    }
}
