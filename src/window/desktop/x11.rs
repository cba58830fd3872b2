//! X11 with no window manager, as on a kiosk or a virtual display.

use std::error::Error;

use x11rb::protocol::xproto::{ConnectionExt, InputFocus};

/// Gives a window the keyboard's focus if no window has it. Without a manager the server sends keys to whatever is
/// under the pointer, and winit drops keys that come to a window without the focus.
pub(in crate::window) fn focus_without_manager(window: u64) {
    let attempt = || -> Result<(), Box<dyn Error>> {
        let (connection, _) = x11rb::connect(None)?;
        let focus = connection.get_input_focus()?.reply()?.focus;
        if [InputFocus::NONE, InputFocus::POINTER_ROOT]
            .map(u32::from)
            .contains(&focus)
        {
            connection
                .set_input_focus(InputFocus::POINTER_ROOT, window as u32, x11rb::CURRENT_TIME)?
                .check()?;
        }
        Ok(())
    };
    // It fails for a window that a manager has yet to show, and that manager will give the focus.
    attempt().ok();
}
