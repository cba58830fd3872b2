//! Keys by their places: their names in settings, and those whose meaning is fixed.

use winit::keyboard::KeyCode;
use winit::keyboard::KeyCode::*;

use crate::action::Action;

/// Keys that stand in for the sticks and the triggers, each pair as less, then more.
pub(super) const MENU_KEYS: [[KeyCode; 2]; 2] = [[KeyA, KeyD], [KeyS, KeyW]];
pub(super) const LOOK_KEYS: [[KeyCode; 2]; 2] = [[KeyJ, KeyL], [KeyK, KeyI]];
pub(super) const ZOOM_KEYS: [KeyCode; 2] = [Minus, Equal];
/// Keys that already mean something in the street.
const RESERVED: [KeyCode; 11] = [
    Escape, Tab, F2, F4, F5, F6, F8, ArrowUp, ArrowDown, ArrowLeft, ArrowRight,
];

/// The keys that type something, and so differ from one layout to the next.
#[cfg(not(target_os = "macos"))]
#[rustfmt::skip]
#[cfg(any(target_os = "linux", windows, test))]
pub(super) const TYPING_KEYS: [KeyCode; 38] = [
    Backquote, KeyQ, KeyW, KeyE, KeyR, KeyT, KeyY, KeyU, KeyI, KeyO, KeyP, BracketLeft, BracketRight, Backslash,
    KeyA, KeyS, KeyD, KeyF, KeyG, KeyH, KeyJ, KeyK, KeyL, Semicolon, Quote,
    IntlBackslash, KeyZ, KeyX, KeyC, KeyV, KeyB, KeyN, KeyM, Comma, Period, Slash, Minus, Equal,
];

pub(super) fn can_be_bound(key: KeyCode) -> bool {
    ![LOOK_KEYS.as_flattened(), &ZOOM_KEYS, &RESERVED]
        .iter()
        .any(|keys| keys.contains(&key))
}

/// What `settings.ron` calls a key. These names are stored, and never change.
pub(super) fn name(key: KeyCode) -> String {
    match key {
        ShiftLeft | ShiftRight => "Shift".into(),
        ControlLeft | ControlRight => "Ctrl".into(),
        AltLeft | AltRight => "Alt".into(),
        SuperLeft => "LeftSuper".into(),
        SuperRight => "RightSuper".into(),
        BracketLeft => "[".into(),
        BracketRight => "]".into(),
        Quote => "Apostrophe".into(),
        Backquote => "GraveAccent".into(),
        ContextMenu => "Menu".into(),
        other => format!("{other:?}")
            .replace("Numpad", "Kp")
            .replace("Digit", "")
            .trim_start_matches("Key")
            .into(),
    }
}

/// What a key asks of every screen, whatever is bound to it.
pub(super) fn fixed_actions(key: KeyCode) -> &'static [Action] {
    match key {
        ArrowUp => &[Action::Up],
        ArrowDown => &[Action::Down],
        ArrowLeft => &[Action::Left],
        ArrowRight => &[Action::Right],
        Enter | NumpadEnter => &[Action::Accept, Action::Submit],
        Space => &[Action::Accept],
        KeyZ => &[Action::Undo],
        KeyY => &[Action::Redo],
        Escape => &[Action::Back],
        Delete | Backspace => &[Action::Erase],
        KeyQ => &[Action::PreviousTab],
        KeyE => &[Action::NextTab],
        KeyR => &[Action::Randomise],
        F2 => &[Action::Workshop],
        F4 => &[Action::Performance],
        F5 => &[Action::Save],
        F6 => &[Action::Compare],
        F8 => &[Action::Report],
        Tab => &[Action::Start],
        _ => &[],
    }
}

/// Whether a key keeps its actions while text is being typed.
pub(super) fn acts_while_typing(key: KeyCode) -> bool {
    matches!(key, Enter | NumpadEnter | Escape | F2 | F4 | F6 | F8)
}

#[test]
fn keys_keep_the_names_that_release_0_1_stored() {
    let keys = [
        KeyV,
        Digit7,
        Numpad1,
        NumpadAdd,
        Semicolon,
        Quote,
        BracketLeft,
        ShiftRight,
        F3,
        PageUp,
        CapsLock,
    ];
    let names = [
        "V",
        "7",
        "Kp1",
        "KpAdd",
        "Semicolon",
        "Apostrophe",
        "[",
        "Shift",
        "F3",
        "PageUp",
        "CapsLock",
    ];
    assert_eq!(keys.map(name), names);
}
