//! Button prompts, which follow the device touched last. A prompt is also the button that it names: it
//! answers to its action and to a click.

use glam::{Vec2, vec2};

use super::{Align, Colour, Icon, Rect, TextStyle, Ui};
use crate::action::{Action, Bindings, Controls, Device, PadButton, Purpose};

const CAP: TextStyle = TextStyle::STRONG.sized(15.0);
const CAP_HEIGHT: f32 = 26.0;
const LABEL: TextStyle = TextStyle::SMALL.coloured(Colour::TEXT);
const GAP: f32 = 8.0;
const PADDING: f32 = 10.0;

/// What an Xbox pad's button is called, and what the one in its place is on a PlayStation's and a Switch's.
const OTHER_PADS: [(&str, &str, &str); 9] = [
    ("A", "✕", "B"),
    ("B", "○", "A"),
    ("X", "□", "Y"),
    ("Y", "△", "X"),
    ("LB", "L1", "L"),
    ("RB", "R1", "R"),
    ("LT RT", "L2 R2", "ZL ZR"),
    ("Select", "Share", "−"),
    ("Start", "Options", "+"),
];

/// Something that a prompt can point to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    /// The button for an action.
    Button(Action),
    /// The key or button that is bound to something.
    Bound(Purpose),
    /// The walking controls.
    Move,
    /// The control that turns the camera.
    Look,
    /// The control that zooms.
    Zoom,
}

impl From<Action> for Prompt {
    fn from(action: Action) -> Self {
        Self::Button(action)
    }
}

impl Prompt {
    /// What is written on the key or button.
    pub fn cap(self, controls: &Controls) -> String {
        let bindings = controls.bindings();
        let bound = |purpose| {
            (
                bindings.key(purpose),
                bindings.button(purpose).map_or("LS", PadButton::cap),
            )
        };
        let (key, pad) = match self {
            Self::Move if controls.input().device == Device::Keyboard => {
                let keys = Purpose::WALKING.map(|way| controls.key_label(bindings.key(way)));
                return keys.join(if keys.iter().all(|key| key.chars().count() == 1) {
                    ""
                } else {
                    " "
                });
            }
            Self::Move => ("", "LS"),
            Self::Bound(purpose) => bound(purpose),
            Self::Look => ("Drag", "RS"),
            Self::Zoom => ("Wheel", "LT RT"),
            Self::Button(action) => match action {
                Action::Up => ("↑", "↑"),
                Action::Down => ("↓", "↓"),
                Action::Left => ("←", "←"),
                Action::Right => ("→", "→"),
                Action::Accept => ("Enter", "A"),
                Action::Back => ("Esc", "B"),
                Action::Erase => ("Del", "X"),
                Action::PreviousTab => ("Q", "LB"),
                Action::NextTab => ("E", "RB"),
                Action::Randomise => ("R", "Y"),
                Action::Undo => ("Z", "L3"),
                Action::Redo => ("Y", "R3"),
                Action::Submit => ("Enter", "Start"),
                Action::Save => ("F5", "Select"),
                Action::Start => ("Tab", "Start"),
                Action::Click | Action::Orbit => ("Mouse", "Mouse"),
                _ => Bindings::purposes()
                    .find(|it| it.action() == Some(action))
                    .map_or(("?", "?"), bound),
            },
        };
        let others = OTHER_PADS.iter().find(|(xbox, ..)| *xbox == pad);
        let cap = match (controls.input().device, others) {
            (Device::Keyboard, _) => controls.key_label(key),
            (Device::PlayStation, Some((_, cap, _))) | (Device::Switch, Some((.., cap))) => cap,
            _ => pad,
        };
        cap.into()
    }
}

/// The picture on a button that has one, which the fonts lack.
fn symbol(cap: &str) -> Option<Icon> {
    let symbols = [
        ("✕", Icon::Cross),
        ("○", Icon::Circle),
        ("□", Icon::Square),
        ("△", Icon::Triangle),
    ];
    symbols
        .into_iter()
        .find(|(known, _)| *known == cap)
        .map(|(_, icon)| icon)
}

impl Ui<'_> {
    /// A row of prompts on a dark pill, as wide as it needs to be. Returns the action that was asked for.
    pub fn prompts(
        &mut self,
        within: Rect,
        align: Align,
        prompts: &[(Prompt, &str)],
    ) -> Option<Action> {
        let widths: Vec<f32> = prompts
            .iter()
            .map(|&(prompt, label)| self.prompt_width(prompt, LABEL, label))
            .collect();
        let width = widths.iter().sum::<f32>() + PADDING;
        let corner = within.corner + vec2((within.size.x - width) * align.fraction(), 0.0);
        let pill = Rect::new(corner, vec2(width, within.size.y));
        self.fill(pill, pill.size.y / 2.0, Colour::PANEL.with_alpha(0.86));
        let mut rest = pill.padded(PADDING / 2.0, 0.0);
        let mut asked = None;
        for (&(prompt, label), width) in prompts.iter().zip(widths) {
            asked = self
                .prompt(rest.take_left(width), prompt, LABEL, label)
                .or(asked);
        }
        asked
    }

    /// Whether an action's button is down, or the mouse is held on its prompt. Ask after describing the prompts.
    pub fn holds(&self, action: Action) -> bool {
        self.live && (self.controls.held(action) || self.held_prompt == Some(action))
    }

    /// A pill with a bar that fills as a button is held, `fraction` of the way from 0 to 1.
    pub fn hold_meter(&mut self, centre: Vec2, words: &str, fraction: f32) {
        let pill = Rect::around(centre, vec2(LABEL.width(words) + 56.0, 58.0));
        self.fill(pill, 18.0, Colour::PANEL);
        let mut inside = pill.padded(20.0, 8.0);
        self.text(inside.take_top(28.0), Align::Centre, LABEL, words);
        let mut track = inside.padded(0.0, 4.0);
        self.fill(track, 3.0, Colour::TRACK);
        self.fill(
            track.take_left(track.size.x * fraction),
            3.0,
            Colour::ACCENT,
        );
    }

    /// One prompt with a sentence, in the accent colour. Returns its action if that was asked for.
    pub fn hint(&mut self, within: Rect, prompt: Prompt, words: &str) -> Option<Action> {
        let style = TextStyle::STRONG.coloured(Colour::INK);
        let pill = Rect::around(
            within.centre(),
            within
                .size
                .with_x(self.prompt_width(prompt, style, words) + 2.0 * GAP),
        );
        self.fill(pill, pill.size.y / 2.0, Colour::ACCENT);
        self.prompt(pill.padded(GAP, 0.0), prompt, style, words)
    }

    /// A large button with its prompt, at the right of `within`. Returns whether it was asked for.
    pub fn big_button(
        &mut self,
        mut within: Rect,
        action: Action,
        label: &str,
        primary: bool,
    ) -> bool {
        let (fill, ink) = if primary {
            (Colour::ACCENT, Colour::INK)
        } else {
            (Colour::PANEL, Colour::TEXT)
        };
        let style = TextStyle::STRONG.coloured(ink);
        let rect = within.take_right(self.prompt_width(action.into(), style, label) + 2.0 * GAP);
        let drawn = rect.inset(if self.hovered(rect) { -2.0 } else { 0.0 });
        self.fill(drawn, drawn.size.y / 2.0, fill);
        self.prompt(rect.padded(GAP, 0.0), action.into(), style, label)
            .is_some()
    }

    /// A key cap or a pad's button.
    pub(super) fn cap(&mut self, centre: Vec2, prompt: Prompt, fill: Colour, ink: Colour) {
        let device = self.controls.input().device;
        let rect = Rect::around(centre, vec2(self.cap_width(prompt), CAP_HEIGHT));
        self.fill(
            rect,
            if device == Device::Keyboard {
                6.0
            } else {
                CAP_HEIGHT / 2.0
            },
            fill,
        );
        let cap = &prompt.cap(self.controls);
        match symbol(cap) {
            Some(icon) => self.icon(rect.inset(5.0), icon, ink),
            None => self.text(rect, Align::Centre, CAP.coloured(ink), cap),
        }
    }

    fn prompt(
        &mut self,
        rect: Rect,
        prompt: Prompt,
        style: TextStyle,
        label: &str,
    ) -> Option<Action> {
        let mut inside = rect.padded(PADDING, 0.0);
        let cap = inside.take_left(self.cap_width(prompt));
        let ink = if style.colour == Colour::INK {
            Colour::ACCENT
        } else {
            Colour::INK
        };
        self.cap(cap.centre(), prompt, style.colour, ink);
        self.text(inside, Align::Right, style, label);
        let Prompt::Button(action) = prompt else {
            return None;
        };
        self.pointer_covered |= rect.contains(self.pointer());
        if self.hovered(rect) && self.controls.held(Action::Click) {
            self.held_prompt = Some(action);
        }
        (self.pressed(action) || self.clicked(rect)).then_some(action)
    }

    fn prompt_width(&self, prompt: Prompt, style: TextStyle, label: &str) -> f32 {
        self.cap_width(prompt) + GAP + style.width(label) + 2.0 * PADDING
    }

    fn cap_width(&self, prompt: Prompt) -> f32 {
        let cap = &prompt.cap(self.controls);
        if symbol(cap).is_some() {
            CAP_HEIGHT
        } else {
            (CAP.width(cap) + 14.0).max(CAP_HEIGHT)
        }
    }
}
