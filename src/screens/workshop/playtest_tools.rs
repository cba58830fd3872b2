//! The playtest tools that work on every screen: control of the level of detail, and the performance overlay.

use std::collections::VecDeque;
use std::time::Duration;

use glam::vec2;

use crate::action::Action;
use crate::lod::{Census, Detail, Level};
use crate::screens::{Context, Request, SystemRequest};
use crate::ui::{Align, Colour, List, MARGIN, Rect, TextStyle, Ui, stepped};

const CARD_WIDTH: f32 = 236.0;
const ROW: f32 = 23.0;
const GRAPH_HEIGHT: f32 = 56.0;
/// How many frames the overlay looks back.
const FRAMES: usize = 104;
/// Milliseconds: the top of the graph, and the line across it.
const GRAPH_TOP: f32 = 50.0;
const BUDGET: f32 = 1000.0 / 60.0;

/// What one frame took.
#[derive(Clone, Copy, Debug)]
pub struct FrameTime {
    /// From the start of the previous frame to the start of this one.
    pub whole: Duration,
    /// The main thread's time, not counting the GL driver's.
    pub busy: Duration,
}

/// The state of the playtest tools. Nothing in it reaches the simulation.
#[derive(Clone, Debug, Default)]
pub struct PlaytestTools {
    /// How everyone's θ is chosen.
    pub detail: Detail,
    /// Whether the content is as it was before the last edit; `None` until there has been one.
    pub shows_before: Option<bool>,
    pub(super) shows_performance: bool,
    frames: VecDeque<FrameTime>,
}

impl PlaytestTools {
    /// Adds a frame to the overlay's history.
    pub fn note_frame(&mut self, frame: FrameTime) {
        self.frames
            .drain(..(self.frames.len() + 1).saturating_sub(FRAMES));
        self.frames.push_back(frame);
    }

    /// Handles the tools' own keys, and draws whatever is switched on.
    pub(in crate::screens) fn step(
        &mut self,
        ui: &mut Ui,
        census: &Census,
        system_requests: &mut Vec<SystemRequest>,
    ) {
        self.shows_performance ^= ui.pressed(Action::Performance);
        system_requests.extend(
            ui.pressed(Action::Compare)
                .then_some(SystemRequest::Compare),
        );
        if self.shows_performance {
            self.overlay(ui, census);
        }
        let detail = match self.detail {
            Detail::Automatic => None,
            Detail::Frozen => Some("Detail frozen".into()),
            Detail::Fixed(level) => Some(format!("θ fixed at {level}")),
        };
        let before = (self.shows_before == Some(true)).then(|| "Before the last edit".to_owned());
        let badge = before
            .into_iter()
            .chain(detail)
            .collect::<Vec<_>>()
            .join("  ·  ");
        if !badge.is_empty() {
            let style = TextStyle::STRONG.sized(15.0).coloured(Colour::INK);
            let mut corner = ui.viewport().padded(MARGIN, 0.0);
            let pill = corner
                .take_top(MARGIN)
                .take_right(style.width(&badge) + 24.0)
                .padded(0.0, 2.0);
            ui.fill(pill, 10.0, Colour::ACCENT);
            ui.text(pill, Align::Centre, style, &badge);
        }
    }

    fn overlay(&self, ui: &mut Ui, census: &Census) {
        let milliseconds = |time: Duration| 1000.0 * time.as_secs_f32();
        let spread = |part: fn(&FrameTime) -> Duration| {
            let mut times: Vec<_> = self.frames.iter().map(part).collect();
            times.sort_unstable();
            [times.get(times.len() / 2), times.last()]
                .map(|time| time.copied().map_or(0.0, milliseconds))
        };
        let [whole, longest] = spread(|frame| frame.whole);
        let [busy, busiest] = spread(|frame| frame.busy);
        let rows = [
            ("Frames a second", format!("{:.0}", 1000.0 / whole.max(0.1))),
            ("Frame, worst", format!("{whole:.1}, {longest:.1} ms")),
            ("CPU, worst", format!("{busy:.1}, {busiest:.1} ms")),
            ("People", census.people.iter().sum::<usize>().to_string()),
            ("Triangles", census.triangles.to_string()),
            (
                "Remeshes, due",
                format!("{}, {}", census.remeshes, census.waiting),
            ),
        ];
        let graph = card(
            ui,
            ui.viewport().inset(MARGIN),
            &rows.map(|(label, value)| (label.into(), value)),
            GRAPH_HEIGHT,
        );
        let pitch = graph.size.x / FRAMES as f32;
        let height = |time: f32| graph.size.y * (time / GRAPH_TOP).min(1.0);
        for (index, frame) in self.frames.iter().enumerate() {
            for (time, colour) in [(frame.whole, Colour::TRACK), (frame.busy, Colour::ACCENT)] {
                let size = vec2(pitch, height(milliseconds(time)));
                ui.fill(
                    Rect::new(
                        vec2(
                            graph.corner.x + pitch * index as f32,
                            graph.end().y - size.y,
                        ),
                        size,
                    ),
                    0.0,
                    colour,
                );
            }
        }
        let level = graph.end().y - height(BUDGET);
        ui.line(
            vec2(graph.corner.x, level),
            vec2(graph.end().x, level),
            1.0,
            Colour::DIM,
        );
    }
}

/// Draws rows of a label and a value in the top right corner of `area`. Returns the `room` left
/// under them. Unlike a panel it does not capture the pointer, so its contents cannot affect play.
pub(super) fn card(ui: &mut Ui, mut area: Rect, rows: &[(String, String)], room: f32) -> Rect {
    let card = area
        .take_right(CARD_WIDTH)
        .take_top(ROW * rows.len() as f32 + room + 22.0);
    ui.fill(card, 16.0, Colour::PANEL.with_alpha(0.88));
    let mut inside = card.padded(14.0, 11.0);
    let style = TextStyle::SMALL.sized(15.0);
    for (label, value) in rows {
        let mut row = inside.take_top(ROW);
        ui.text(
            row.take_right(style.width(value) + 8.0),
            Align::Right,
            style.coloured(Colour::TEXT),
            value,
        );
        ui.text(row, Align::Left, style, label);
    }
    inside
}

/// θ for everyone, and wireframes.
pub(super) fn detail_controls(list: &mut List, context: &mut Context) {
    let fixed = Level::ALL
        .into_iter()
        .rev()
        .map(|level| (Detail::Fixed(level), level.to_string()));
    let choices: Vec<_> = [(Detail::Automatic, "by distance".into())]
        .into_iter()
        .chain(fixed)
        .chain([(Detail::Frozen, "frozen".into())])
        .collect();
    let index = choices
        .iter()
        .position(|(detail, _)| *detail == context.playtest_tools.detail)
        .unwrap_or(0);
    context.playtest_tools.detail =
        choices[stepped(index, list.stepper("θ", &choices[index].1), choices.len())].0;
    context.wireframe ^= list.toggle("Wireframe", context.wireframe);
}

/// The Playtest page.
pub(super) fn controls(list: &mut List, context: &mut Context) -> Option<Request> {
    let asked = list.button("Save a report (F8)").then_some(Request::Report);
    if list.button("Flip before and after (F6)") {
        context.system_requests.push(SystemRequest::Compare);
    }
    context.playtest_tools.shows_performance ^=
        list.toggle("Performance (F4)", context.playtest_tools.shows_performance);
    detail_controls(list, context);
    list.note("These stay as they are when you leave. A report holds a picture, the character and all of this sitting's input, and opens at the same moment.");
    asked
}
