//! The pause menu, with the settings and the choice of buttons. While it is open the world stands still.

use glam::vec2;

use super::keypad::Keypad;
use super::{Context, Request, ScreenName};
use crate::action::{Action, Bindings, Controls, KeyUse, Purpose};
use crate::saves::Saves;
use crate::scene::Quality;
use crate::settings::Settings;
use crate::ui::{Align, Feedback, Focus, List, MARGIN, Prompt, Rect, TextStyle, Ui, stepped};

const WIDTH: f32 = 480.0;
const CROWDS: [usize; 10] = [0, 25, 50, 100, 200, 500, 1000, 2000, 5000, 10_000];
const QUALITIES: [(Option<Quality>, &str); 4] = [
    (None, "Automatic"),
    (Some(Quality::Low), "Low"),
    (Some(Quality::Medium), "Medium"),
    (Some(Quality::High), "High"),
];
/// A slider's notch, as a fraction of its range.
const NOTCH: f32 = 0.05;

#[derive(Clone, Debug)]
enum MenuPage {
    Main,
    Settings,
    /// Only in a browser.
    Files,
    Seed(Keypad),
    /// With whatever is waiting for its new key or button.
    Buttons(Option<Purpose>),
}

/// What came of a step of the menu.
pub(super) enum MenuOutcome {
    StayOpen,
    Close(Option<Request>),
}

/// The open menu.
#[derive(Clone, Debug)]
pub(super) struct Pause {
    page: MenuPage,
    /// Of the main page, the settings, the buttons and the files.
    focus: [Focus; 4],
    /// In a browser, the names of the mods that have been dropped on it.
    dropped: Option<Vec<String>>,
    /// The seed and the size of the crowd, which take effect when the menu closes.
    pub street: (u32, usize),
}

impl Pause {
    pub(super) fn new(seed: u32, npcs: usize, context: &Context) -> Self {
        let dropped = || {
            context
                .saves
                .iter()
                .flat_map(Saves::dropped_names)
                .collect()
        };
        Self {
            dropped: context.site.is_some().then(dropped),
            page: MenuPage::Main,
            focus: Default::default(),
            street: (seed, npcs),
        }
    }

    pub(super) fn key_use(&self) -> KeyUse {
        match self.page {
            MenuPage::Seed(_) => KeyUse::Digits,
            MenuPage::Buttons(Some(_)) => KeyUse::Rebinding,
            _ => KeyUse::Menus,
        }
    }

    pub(super) fn step(
        &mut self,
        ui: &mut Ui,
        settings: &mut Settings,
        screen: ScreenName,
    ) -> MenuOutcome {
        ui.veil(0.55);
        let mut area = ui.viewport().inset(MARGIN);
        let bar = area.take_bottom(44.0);
        let was_listening = self.listen(ui, &mut settings.bindings);
        ui.set_live(!was_listening);
        let most = Rect::around(area.centre(), vec2(WIDTH, 628.0));
        let outcome = ui.fitted_panel(most, |ui, panel| self.panel(ui, panel, settings, screen));
        let back = if matches!(self.page, MenuPage::Main) {
            "Resume"
        } else {
            "Back"
        };
        let prompts = [
            (Action::Accept.into(), "Choose"),
            (Action::Back.into(), back),
        ];
        let goes_back = ui.prompts(bar, Align::Centre, &prompts) == Some(Action::Back);
        if !goes_back && !ui.pressed(Action::Start) {
            return outcome;
        }
        ui.sound(Feedback::Back);
        self.page = match self.page {
            MenuPage::Settings | MenuPage::Files if goes_back => MenuPage::Main,
            MenuPage::Seed(_) | MenuPage::Buttons(_) if goes_back => MenuPage::Settings,
            _ => return MenuOutcome::Close(None),
        };
        MenuOutcome::StayOpen
    }

    /// Takes the key or button that an action is waiting for. Returns whether one was waiting.
    fn listen(&mut self, ui: &mut Ui, bindings: &mut Bindings) -> bool {
        let MenuPage::Buttons(Some(purpose)) = self.page else {
            return false;
        };
        if let Some(control) = &ui.controls().input().struck {
            ui.sound(if bindings.bind(purpose, control) {
                Feedback::Accept
            } else {
                Feedback::Refuse
            });
            self.page = MenuPage::Buttons(None);
        } else if [Action::Back, Action::Start, Action::Click]
            .into_iter()
            .any(|action| ui.pressed(action))
        {
            ui.sound(Feedback::Back);
            self.page = MenuPage::Buttons(None);
        }
        true
    }

    fn panel(
        &mut self,
        ui: &mut Ui,
        mut panel: Rect,
        settings: &mut Settings,
        screen: ScreenName,
    ) -> MenuOutcome {
        let title = match self.page {
            MenuPage::Main => "Paused",
            MenuPage::Settings => "Settings",
            MenuPage::Files => "Links and files",
            MenuPage::Seed(_) => "Seed",
            MenuPage::Buttons(_) => "Buttons",
        };
        ui.text(panel.take_top(66.0), Align::Centre, TextStyle::TITLE, title);
        let Self {
            page,
            focus: [main, options, buttons, files],
            dropped,
            street,
        } = self;
        let controls = ui.controls();
        match page {
            MenuPage::Main => {
                return ui.list(panel, main, |list| {
                    main_page(list, page, screen, dropped.is_some())
                });
            }
            MenuPage::Files => {
                return ui.list(panel, files, |list| {
                    files_page(list, dropped.as_deref().unwrap_or_default())
                });
            }
            MenuPage::Settings => ui.list(panel, options, |list| {
                settings_page(list, page, street, settings)
            }),
            MenuPage::Buttons(waiting) => ui.list(panel, buttons, |list| {
                buttons_page(list, waiting, &mut settings.bindings, controls)
            }),
            MenuPage::Seed(keypad) => {
                if let Some(seed) = keypad.step(ui, panel) {
                    street.0 = seed;
                    *page = MenuPage::Settings;
                }
            }
        }
        MenuOutcome::StayOpen
    }
}

fn main_page(
    list: &mut List,
    page: &mut MenuPage,
    screen: ScreenName,
    is_in_browser: bool,
) -> MenuOutcome {
    let mut outcome = if list.button("Resume") {
        MenuOutcome::Close(None)
    } else {
        MenuOutcome::StayOpen
    };
    let screens = [
        ("Back to the creator", ScreenName::Creator),
        ("Walk the street", ScreenName::Street),
        ("Line up the crowd", ScreenName::Lineup),
        ("Watch the tour", ScreenName::Tour),
        ("Workshop", ScreenName::Workshop),
    ];
    let goes = screens
        .into_iter()
        .filter(|&(_, other)| other != screen)
        .map(|(label, other)| (label, Ok(Request::Go(other))));
    let others = [
        (
            "Hat hunt and collection",
            Ok(Request::Hunt { opens_menu: true }),
        ),
        ("Settings", Err(MenuPage::Settings)),
        ("Save", Ok(Request::Save)),
        match is_in_browser {
            true => ("Links and files", Err(MenuPage::Files)),
            false => ("Quit", Ok(Request::Quit)),
        },
    ];
    // Each asks for something, or else opens a page.
    for (label, effect) in goes.chain(others) {
        match effect {
            _ if !list.button(label) => {}
            Ok(request) => outcome = MenuOutcome::Close(Some(request)),
            Err(next) => *page = next,
        }
    }
    outcome
}

fn files_page(list: &mut List, dropped: &[String]) -> MenuOutcome {
    let links = [
        ("Copy a link to this street", Request::LinkToStreet),
        ("Copy a link to my person", Request::LinkToPlayer),
    ];
    let link = links.into_iter().fold(None, |taken, (label, request)| {
        list.button(label).then_some(request).or(taken)
    });
    let download = list
        .button("Download my saves")
        .then_some(Request::DownloadSaves);
    list.note("They last here until the site's data is cleared. A download opens in any browser, and in the desktop game.");
    let choose = list.button("Open a file").then_some(Request::ChooseFiles);
    list.note("A card, a character, a clip, a mod, or saves that you downloaded. You can also drop one on the page.");
    let remove = (!dropped.is_empty() && list.button("Remove added mods and clips"))
        .then_some(Request::RemoveDropped);
    dropped.iter().take(8).for_each(|name| list.note(name));
    link.or(download)
        .or(choose)
        .or(remove)
        .map_or(MenuOutcome::StayOpen, |request| {
            MenuOutcome::Close(Some(request))
        })
}

fn settings_page(
    list: &mut List,
    page: &mut MenuPage,
    (seed, npcs): &mut (u32, usize),
    settings: &mut Settings,
) {
    list.heading("Street", "");
    if list.link("Seed", &seed.to_string(), None) {
        *page = MenuPage::Seed(Keypad::new(*seed));
    }
    let next = match list.stepper("Strangers", &npcs.to_string()) {
        0 => None,
        1.. => CROWDS.into_iter().find(|crowd| crowd > npcs),
        _ => CROWDS.into_iter().rfind(|crowd| crowd < npcs),
    };
    *npcs = next.unwrap_or(*npcs);

    list.heading("Picture", "");
    let current = QUALITIES
        .iter()
        .position(|&(quality, _)| quality == settings.quality)
        .unwrap_or(0);
    let turn = list.stepper("Quality", QUALITIES[current].1);
    settings.quality = QUALITIES[stepped(current, turn, QUALITIES.len())].0;
    settings.full_screen ^= list.toggle("Full screen", settings.full_screen);

    list.heading("Sound", "");
    let volumes = &mut settings.volumes;
    slide(list, "Everything", &mut volumes.master, 1.0);
    slide(list, "Effects", &mut volumes.effects, 1.0);
    slide(list, "Voices", &mut volumes.voices, 1.0);
    slide(list, "Ambience", &mut volumes.ambience, 1.0);

    list.heading("Controls", "");
    slide(list, "Camera speed", &mut settings.sensitivity, 0.5);
    settings.inverted.0 ^= list.toggle("Invert left and right", settings.inverted.0);
    settings.inverted.1 ^= list.toggle("Invert up and down", settings.inverted.1);
    settings.rumble ^= list.toggle("Rumble", settings.rumble);
    if list.link("Buttons", "", None) {
        *page = MenuPage::Buttons(None);
    }
    if list.link("Show the hints again", "", None) {
        settings.learnt.clear();
    }
}

fn slide(list: &mut List, label: &str, fraction: &mut f32, usual: f32) {
    if let Some(slide) = list.slider(label, *fraction, usual.fract()) {
        slide.apply(fraction, usual, NOTCH);
    }
}

fn buttons_page(
    list: &mut List,
    waiting: &mut Option<Purpose>,
    bindings: &mut Bindings,
    controls: &Controls,
) {
    for purpose in Bindings::purposes() {
        let cap = match *waiting == Some(purpose) {
            true if purpose.action().is_none() => "Press the new key".into(),
            true => "Press the new one".into(),
            false => Prompt::Bound(purpose).cap(controls),
        };
        if list.link(label(purpose), &cap, None) {
            *waiting = Some(purpose);
        }
    }
    if list.button("Restore the usual ones") {
        *bindings = Bindings::default();
    }
}

fn label(purpose: Purpose) -> &'static str {
    match purpose {
        Purpose::Interact => "Swap hats, use, sit",
        Purpose::Greet => "Greet",
        Purpose::Inspect => "Inspect",
        Purpose::Jump => "Jump",
        Purpose::Run => "Run",
        Purpose::CycleHat => "Next hat or lead",
        Purpose::Photo => "Photo mode",
        Purpose::Seek => "Find the stranger",
        Purpose::Hunt => "Hat hunt or stroll",
        Purpose::Reseed => "New street (hold)",
        Purpose::Earlier => "Earlier in the day",
        Purpose::Later => "Later in the day",
        Purpose::Wireframe => "Wireframes",
        Purpose::WalkForward => "Walk forward",
        Purpose::WalkLeft => "Walk left",
        Purpose::WalkBack => "Walk back",
        Purpose::WalkRight => "Walk right",
    }
}
