//! Shapes text through cosmic-text: in the embedded Noto Sans, and in the system's fonts for any script
//! that it lacks. The system's fonts are listed only once such a script is met, so the interface's own layout is the
//! same on every machine.

#[cfg(feature = "game")]
pub(super) mod raster;

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use cosmic_text::{
    Attrs, AttrsList, Family, FontSystem, Hinting, LayoutGlyph, ShapeLine, Shaping, Wrap, fontdb,
};

/// The limit of each cache of shaped lines, which is more than any screen has. A full cache is
/// cleared.
const MOST_LINES: usize = 4096;
/// The size at which lines are shaped. cosmic-text's results scale exactly.
const EM: f32 = 1.0;

thread_local! {
    static FONTS: RefCell<Fonts> = RefCell::new(Fonts::new());
}

/// Which of the two embedded fonts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Weight {
    Regular,
    Bold,
}

/// One line of text, shaped. Lengths are in ems from its left end.
pub(super) struct ShapedLine {
    pub width: f32,
    pub is_right_to_left: bool,
    #[cfg(any(feature = "game", test))]
    glyphs: Vec<LayoutGlyph>,
    /// In the order of the text.
    pub clusters: Vec<Cluster>,
}

/// Letters that are drawn as one.
pub(super) struct Cluster {
    pub bytes: Range<usize>,
    pub left: f32,
    pub width: f32,
    pub is_right_to_left: bool,
}

struct Fonts {
    system: FontSystem,
    has_system_fonts: bool,
    /// For each weight.
    lines: [HashMap<String, Rc<ShapedLine>>; 2],
}

impl ShapedLine {
    pub fn shaped(text: &str, weight: Weight) -> Rc<Self> {
        FONTS.with_borrow_mut(|fonts| {
            if let Some(line) = fonts.lines[weight as usize].get(text) {
                return Rc::clone(line);
            }
            let line = Rc::new(fonts.shape(text, weight));
            let lines = &mut fonts.lines[weight as usize];
            if lines.len() >= MOST_LINES {
                lines.clear();
            }
            lines.insert(text.into(), Rc::clone(&line));
            line
        })
    }
}

impl Fonts {
    fn new() -> Self {
        let mut fonts = fontdb::Database::new();
        for file in [notosans::REGULAR_TTF, notosans::BOLD_TTF] {
            fonts.load_font_source(fontdb::Source::Binary(Arc::new(file)));
        }
        Self {
            system: FontSystem::new_with_locale_and_db(
                sys_locale::get_locale().unwrap_or_default(),
                fonts,
            ),
            has_system_fonts: false,
            lines: Default::default(),
        }
    }

    fn shape(&mut self, text: &str, weight: Weight) -> ShapedLine {
        // cosmic-text shapes one paragraph at a time. Spaces of the same length keep the bytes' places.
        let is_break = |symbol: char| symbol.is_control() || symbol == '\u{2029}';
        let flat: String = text
            .chars()
            .map(|it| {
                if is_break(it) {
                    " ".repeat(it.len_utf8())
                } else {
                    it.into()
                }
            })
            .collect();
        let boldness = if weight == Weight::Bold {
            fontdb::Weight::BOLD
        } else {
            fontdb::Weight::NORMAL
        };
        let attributes = AttrsList::new(
            &Attrs::new()
                .family(Family::Name("Noto Sans"))
                .weight(boldness),
        );
        let shaped = ShapeLine::new(&mut self.system, &flat, &attributes, Shaping::Advanced, 1);
        let layout = shaped.layout(EM, None, Wrap::None, None, None, Hinting::Disabled);
        let mut glyphs: Vec<_> = layout.into_iter().flat_map(|line| line.glyphs).collect();
        if glyphs.iter().any(|glyph| glyph.glyph_id == 0) && !self.has_system_fonts {
            self.add_system_fonts();
            return self.shape(text, weight);
        }
        let left = glyphs
            .iter()
            .map(|glyph| glyph.x)
            .reduce(f32::min)
            .unwrap_or_default();
        glyphs.iter_mut().for_each(|glyph| glyph.x -= left);
        glyphs.sort_by_key(|glyph| glyph.start);
        let cluster = |glyphs: &[LayoutGlyph]| Cluster {
            bytes: glyphs[0].start..glyphs[0].end,
            left: glyphs
                .iter()
                .map(|glyph| glyph.x)
                .fold(f32::INFINITY, f32::min),
            width: glyphs.iter().map(|glyph| glyph.w).sum(),
            is_right_to_left: glyphs[0].level.is_rtl(),
        };
        let clusters: Vec<_> = glyphs
            .chunk_by(|a, b| a.start == b.start)
            .map(cluster)
            .collect();
        ShapedLine {
            width: clusters.iter().map(|it| it.width).sum(),
            is_right_to_left: shaped.rtl,
            #[cfg(any(feature = "game", test))]
            glyphs,
            clusters,
        }
    }

    /// The embedded fonts keep their ids and come first, so what has been shaped stays as it is.
    fn add_system_fonts(&mut self) {
        let mut fonts = self.system.db().clone();
        fonts.load_system_fonts();
        self.system = FontSystem::new_with_locale_and_db(self.system.locale().into(), fonts);
        self.has_system_fonts = true;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn glyph_ids(text: &str) -> Vec<u16> {
        ShapedLine::shaped(text, Weight::Regular)
            .glyphs
            .iter()
            .map(|glyph| glyph.glyph_id)
            .collect()
    }

    /// `scripts/install-tools` provides DejaVu Sans, which has these scripts.
    #[test]
    fn other_scripts_are_shaped_in_the_system_s_fonts_and_change_nothing_else() {
        let width = ShapedLine::shaped("Person 1", Weight::Bold).width;
        for name in ["שרה", "ნინო", "محمد"] {
            assert!(
                !glyph_ids(name).contains(&0),
                "{name} has a letter with no glyph"
            );
        }
        let arabic = ShapedLine::shaped("محمد", Weight::Regular);
        assert!(arabic.is_right_to_left && arabic.clusters[0].left > arabic.clusters[3].left);
        assert_ne!(
            glyph_ids("محمد")[0],
            glyph_ids("م")[0],
            "a letter that joins the next has another form"
        );
        assert_eq!(
            FONTS
                .with_borrow_mut(|fonts| fonts.shape("Person 1", Weight::Bold))
                .width,
            width
        );
    }

    #[test]
    fn any_text_is_one_line() {
        assert_eq!(
            ShapedLine::shaped("a\nש\u{2029}b", Weight::Regular)
                .clusters
                .last()
                .unwrap()
                .bytes,
            7..8
        );
        assert_eq!(ShapedLine::shaped("", Weight::Regular).width, 0.0);
    }
}
