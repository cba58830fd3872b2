//! The system's clipboard. A browser gives its text only later, so pasting is asked for and then collected.

#[cfg(web)]
use crate::platform::browser::page;

/// More than any name needs, or any message with a share code in it.
const MOST_CHARACTERS: usize = 65_536;

/// It is opened when it is first needed. On X11 what was copied lasts as long as this does.
#[cfg(not(web))]
#[derive(Default)]
pub struct Clipboard {
    system: Option<arboard::Clipboard>,
    pasted: Option<String>,
}

#[cfg(not(web))]
impl Clipboard {
    pub fn ask_to_paste(&mut self) {
        self.pasted = Some(
            self.open()
                .and_then(arboard::Clipboard::get_text)
                .unwrap_or_default(),
        );
    }

    /// The start of the text that was asked for, once.
    pub fn take_pasted(&mut self) -> Option<String> {
        self.pasted.take().map(shortened)
    }

    pub fn set_text(&mut self, text: &str) -> Result<(), arboard::Error> {
        self.open()?.set_text(text)
    }

    fn open(&mut self) -> Result<&mut arboard::Clipboard, arboard::Error> {
        match &mut self.system {
            Some(clipboard) => Ok(clipboard),
            closed => Ok(closed.insert(arboard::Clipboard::new()?)),
        }
    }
}

/// The page tells the player if the browser refuses.
#[cfg(web)]
#[derive(Default)]
pub struct Clipboard(());

#[cfg(web)]
impl Clipboard {
    pub fn ask_to_paste(&mut self) {
        page::ask_to_paste();
    }

    /// The start of the text that was asked for, or that the player has pasted on the page, once.
    pub fn take_pasted(&mut self) -> Option<String> {
        page::take_pasted().map(shortened)
    }

    pub fn set_text(&mut self, text: &str) -> Result<(), std::convert::Infallible> {
        page::copy(text);
        Ok(())
    }
}

fn shortened(text: String) -> String {
    text.chars().take(MOST_CHARACTERS).collect()
}
