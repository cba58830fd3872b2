//! Type styles, and text measured by the same shaping that draws it.

#[cfg(feature = "game")]
use glam::{IVec2, Vec2};

use super::Colour;
#[cfg(feature = "game")]
use super::font::raster::GlyphKey;
use super::font::{ShapedLine, Weight};

/// Where text sits in a box that is wider than it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Align {
    Left,
    Centre,
    Right,
}

impl Align {
    /// The fraction of the spare width that goes on the left.
    pub(super) fn fraction(self) -> f32 {
        self as u8 as f32 / 2.0
    }
}

/// How text is set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextStyle {
    /// The em, in units.
    pub size: f32,
    /// The font.
    pub weight: Weight,
    /// The colour.
    pub colour: Colour,
}

impl TextStyle {
    /// The name of a page.
    pub(crate) const TITLE: Self = Self {
        size: 32.0,
        weight: Weight::Bold,
        colour: Colour::TEXT,
    };
    /// The name of a group of controls, or of a button.
    pub(crate) const STRONG: Self = Self {
        size: 20.0,
        weight: Weight::Bold,
        colour: Colour::TEXT,
    };
    /// Labels.
    pub(crate) const BODY: Self = Self {
        size: 20.0,
        weight: Weight::Regular,
        colour: Colour::TEXT,
    };
    /// Values and hints.
    pub(crate) const SMALL: Self = Self {
        size: 18.0,
        weight: Weight::Regular,
        colour: Colour::DIM,
    };

    /// The same style in another colour.
    pub(crate) const fn coloured(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    /// The same style in another size.
    pub(crate) const fn sized(self, size: f32) -> Self {
        Self { size, ..self }
    }

    /// The width of a line, in units.
    pub fn width(self, text: &str) -> f32 {
        ShapedLine::shaped(text, self.weight).width * self.size
    }

    /// Each glyph of a line and the pixel of its origin, at `scale` pixels to a unit. `origin` is in pixels.
    #[cfg(feature = "game")]
    pub(crate) fn glyphs(self, text: &str, origin: Vec2, scale: f32) -> Vec<(GlyphKey, IVec2)> {
        ShapedLine::shaped(text, self.weight).placed_glyphs(origin, self.size * scale)
    }

    /// Breaks text into lines no wider than `width`, between words where it can.
    pub(crate) fn wrap(self, text: &str, width: f32) -> Vec<&str> {
        let mut lines = Vec::new();
        for mut rest in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
            while let Some(overflow) = self.overflow(rest, width) {
                let one_character = rest.ceil_char_boundary(1);
                let end = rest[..overflow]
                    .rfind(' ')
                    .unwrap_or(overflow)
                    .max(one_character);
                lines.push(&rest[..end]);
                rest = rest[end..].trim_start();
            }
            lines.push(rest);
        }
        lines
    }

    pub(super) fn cap_height(self) -> f32 {
        0.714 * self.size
    }

    /// The same style, up to a quarter smaller if the text needs that to fit.
    pub(crate) fn fitted(self, text: &str, width: f32) -> Self {
        let needed = self.width(text);
        if needed <= width + 0.01 {
            return self;
        }
        self.sized(
            (self.size * width / needed)
                .floor()
                .max((0.75 * self.size).floor()),
        )
    }

    /// The text, or as much of it as fits before an ellipsis.
    pub(crate) fn shorten(self, text: &str, width: f32) -> String {
        match self
            .overflow(text, width)
            .and_then(|_| self.overflow(text, width - self.width("…")))
        {
            Some(end) => format!("{}…", text[..end].trim_end()),
            None => text.into(),
        }
    }

    /// The byte at which the first character that does not fit starts.
    fn overflow(self, text: &str, width: f32) -> Option<usize> {
        let mut pen = 0.0;
        let line = ShapedLine::shaped(text, self.weight);
        let beyond = line.clusters.iter().find(|cluster| {
            pen += cluster.width * self.size;
            // A box that was sized to its text may have lost a little to rounding.
            pen > width + 0.01
        });
        beyond.map(|cluster| cluster.bytes.start)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_text_is_cut_to_fit_and_short_text_is_left_alone() {
        let style = TextStyle::BODY;
        assert!(style.width("WWW") > 2.0 * style.width("iii"));
        assert_eq!(style.shorten("Fedora", style.width("Fedora")), "Fedora");
        let cut = style.shorten("A flâneur strolls the streets", 120.0);
        assert!(
            cut.starts_with("A flâneur") && cut.ends_with('…') && style.width(&cut) <= 120.0,
            "{cut}"
        );
    }

    #[test]
    fn wrapping_loses_nothing_even_from_one_long_word() {
        let text = "cannot read /home/zoë/a-very-long-folder-name/hats.xtbl: line 3\nsecond";
        let lines = TextStyle::BODY.wrap(text, 150.0);
        assert!(
            lines
                .iter()
                .all(|line| TextStyle::BODY.width(line) <= 150.01)
        );
        assert_eq!(lines[0], "cannot read");
        assert_eq!(
            lines.concat().replace(' ', ""),
            text.replace([' ', '\n'], "")
        );
    }
}
