//! What is printed on each key, as the system's keyboard layout has it.
//!
//! macOS and browsers have no sure way to ask, so there a key's label is learnt when it is first pressed.

use winit::keyboard::KeyCode;

/// A symbol as a key cap shows it.
pub(super) fn label(symbol: char) -> String {
    let mut capital = symbol.to_uppercase();
    // ß has no capital of one letter.
    if capital.len() == 1 {
        capital.next().unwrap_or(symbol)
    } else {
        symbol
    }
    .into()
}

/// From the first of the X server's layouts, which is the one that a keyboard with several is printed for.
#[cfg(target_os = "linux")]
pub(super) fn labels() -> Vec<(KeyCode, String)> {
    use winit::platform::scancode::PhysicalKeyExtScancode;
    use x11rb::protocol::xproto::ConnectionExt;
    use xkeysym::Keysym;

    /// X11's key codes are the kernel's plus this.
    const FIRST_CODE: u8 = 8;
    let mapping = x11rb::connect(None).ok().and_then(|(connection, _)| {
        connection
            .get_keyboard_mapping(FIRST_CODE, u8::MAX - FIRST_CODE)
            .ok()?
            .reply()
            .ok()
    });
    let Some(mapping) = mapping else {
        return Vec::new();
    };
    let symbol = |key: KeyCode| {
        let place = key.to_scancode()? as usize * usize::from(mapping.keysyms_per_keycode);
        match Keysym::new(*mapping.keysyms.get(place)?) {
            Keysym::dead_acute => Some('´'),
            Keysym::dead_grave => Some('`'),
            Keysym::dead_circumflex => Some('^'),
            Keysym::dead_diaeresis => Some('¨'),
            Keysym::dead_tilde => Some('~'),
            other => other.key_char(),
        }
    };
    super::keys::TYPING_KEYS
        .into_iter()
        .filter_map(|key| Some((key, label(symbol(key)?))))
        .collect()
}

#[cfg(windows)]
pub(super) fn labels() -> Vec<(KeyCode, String)> {
    use winit::platform::scancode::PhysicalKeyExtScancode;
    use winsafe::{MapVirtualKey, co::MAPVK};

    let symbol = |key: KeyCode| {
        let virtual_key = MapVirtualKey(key.to_scancode()?, MAPVK::VSC_TO_VK);
        // The top bit marks a dead key.
        char::from_u32(MapVirtualKey(virtual_key, MAPVK::VK_TO_CHAR) & 0xFFFF)
            .filter(|symbol| !symbol.is_control())
    };
    super::keys::TYPING_KEYS
        .into_iter()
        .filter_map(|key| Some((key, label(symbol(key)?))))
        .collect()
}

#[cfg(any(target_os = "macos", web))]
pub(super) fn labels() -> Vec<(KeyCode, String)> {
    Vec::new()
}
