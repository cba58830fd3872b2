//! The system's clipboard.

/// More than any name needs, or any message with a share code in it.
const MOST_CHARACTERS: usize = 65_536;

/// It is opened when it is first needed. On X11 what was copied lasts as long as this does.
#[derive(Default)]
pub struct Clipboard(Option<arboard::Clipboard>);

impl Clipboard {
    /// The start of its text; nothing if it holds none.
    pub fn text(&mut self) -> String {
        let text = self
            .open()
            .and_then(arboard::Clipboard::get_text)
            .unwrap_or_default();
        text.chars().take(MOST_CHARACTERS).collect()
    }

    pub fn set_text(&mut self, text: &str) -> Result<(), arboard::Error> {
        self.open()?.set_text(text)
    }

    fn open(&mut self) -> Result<&mut arboard::Clipboard, arboard::Error> {
        match &mut self.0 {
            Some(clipboard) => Ok(clipboard),
            closed => Ok(closed.insert(arboard::Clipboard::new()?)),
        }
    }
}
