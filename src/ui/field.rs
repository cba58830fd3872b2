//! A text field, with a caret and a selection that keys and the mouse move.

use std::ops::Range;

use glam::{Vec2, vec2};
use unicode_segmentation::UnicodeSegmentation;

use super::font::ShapedLine;
use super::{Colour, Rect, Shape, TextStyle, Ui};
use crate::action::{Action, Caret, Edit};

/// Text that fits on one line is set in the first, and longer text in the second.
const LARGE: TextStyle = TextStyle::TITLE;
const SMALL: TextStyle = TextStyle::BODY.sized(15.0);
const LINE_SPACING: f32 = 1.2;

/// Positions in the text are byte offsets, always on grapheme boundaries.
#[derive(Clone, Debug)]
pub(crate) struct TextField {
    text: String,
    /// The most characters that it takes.
    limit: usize,
    caret: usize,
    /// The other end of the selection.
    anchor: usize,
    is_dragged: bool,
}

/// One line of a field as it is drawn.
struct Row {
    bytes: Range<usize>,
    rect: Rect,
}

impl TextField {
    /// With the caret at the end.
    pub fn new(text: &str, limit: usize) -> Self {
        Self {
            text: text.into(),
            limit,
            caret: text.len(),
            anchor: text.len(),
            is_dragged: false,
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Types over the selection, with line breaks as spaces. Returns whether all of it fitted.
    pub fn insert(&mut self, typed: &str) -> bool {
        let selection = self.selection();
        let room = self.limit.saturating_sub(
            self.text.chars().count() - self.text[selection.clone()].chars().count(),
        );
        let spaced = typed.chars().map(|symbol| {
            if symbol.is_whitespace() && symbol.is_control() {
                ' '
            } else {
                symbol
            }
        });
        let mut symbols = spaced.filter(|symbol| !symbol.is_control());
        let taken: String = symbols.by_ref().take(room).collect();
        self.text.replace_range(selection.clone(), &taken);
        self.caret = selection.start + taken.len();
        self.anchor = self.caret;
        symbols.next().is_none()
    }

    /// Returns the text to put on the clipboard, if the edit copies or cuts any.
    pub fn edit(&mut self, edit: Edit) -> Option<String> {
        let selected = self.text[self.selection()].to_owned();
        match edit {
            Edit::Move { to, selecting } => {
                // The arrow keys mean left and right on the screen, so they are swapped in
                // right-to-left text.
                let to = match (
                    to,
                    ShapedLine::shaped(&self.text, SMALL.weight).is_right_to_left,
                ) {
                    (Caret::Left, true) => Caret::Right,
                    (Caret::Right, true) => Caret::Left,
                    (Caret::WordLeft, true) => Caret::WordRight,
                    (Caret::WordRight, true) => Caret::WordLeft,
                    (to, _) => to,
                };
                self.caret = match to {
                    Caret::Left if !selecting && !selected.is_empty() => self.selection().start,
                    Caret::Right if !selecting && !selected.is_empty() => self.selection().end,
                    _ => self.place(to),
                };
                self.anchor = if selecting { self.anchor } else { self.caret };
            }
            Edit::Delete(to) => {
                self.anchor = if selected.is_empty() {
                    self.place(to)
                } else {
                    self.anchor
                };
                self.insert("");
            }
            Edit::SelectAll => {
                self.anchor = 0;
                self.caret = self.text.len();
            }
            Edit::Cut => drop(self.insert("")),
            Edit::Copy => {}
        }
        Some(selected)
            .filter(|selected| matches!(edit, Edit::Copy | Edit::Cut) && !selected.is_empty())
    }

    /// Draws it, with whatever an input method is composing at the caret, and handles the mouse.
    pub fn show(&mut self, ui: &mut Ui, rect: Rect) {
        ui.fill(rect, 14.0, Colour::SUNKEN);
        let composing = &ui.controls().input().composing;
        let mut shown = self.text.clone();
        shown.insert_str(self.caret, composing);
        let caret = self.caret + composing.len();
        let (style, rows) = lay_out(&shown, caret, rect.padded(16.0, 7.0));
        if composing.is_empty() {
            self.follow_mouse(ui, rect, style, &rows);
        }
        let (marked, caret) = if composing.is_empty() {
            (self.selection(), self.caret)
        } else {
            (self.caret..caret, caret)
        };
        for Row { bytes, rect } in &rows {
            let text = &shown[bytes.clone()];
            let line = ShapedLine::shaped(text, style.weight);
            for cluster in line
                .clusters
                .iter()
                .filter(|it| marked.contains(&(bytes.start + it.bytes.start)))
            {
                let corner = rect.corner + Vec2::X * cluster.left * style.size;
                let mut mark =
                    Rect::new(corner, vec2(cluster.width * style.size + 0.5, rect.size.y));
                ui.fill(
                    if composing.is_empty() {
                        mark
                    } else {
                        mark.take_bottom(2.0)
                    },
                    0.0,
                    Colour::TRACK,
                );
            }
            let origin = vec2(rect.corner.x, rect.centre().y + style.cap_height() / 2.0);
            ui.push(Shape::Text {
                origin,
                style,
                text: text.into(),
            });
        }
        if let Some(Row { bytes, rect }) = rows.iter().rfind(|row| row.bytes.start <= caret) {
            let along = offset_of(
                &ShapedLine::shaped(&shown[bytes.clone()], style.weight),
                caret - bytes.start,
            );
            let top = rect.corner + Vec2::X * along * style.size;
            let foot = top + Vec2::Y * rect.size.y;
            ui.line(top, foot, 2.0, Colour::ACCENT);
            ui.drawing.caret = Some(foot);
        }
    }

    fn follow_mouse(&mut self, ui: &Ui, area: Rect, style: TextStyle, rows: &[Row]) {
        let is_clicked = ui.clicked(area);
        self.is_dragged = is_clicked || (self.is_dragged && ui.controls().held(Action::Click));
        let pointer = ui.pointer();
        let row = rows
            .iter()
            .rfind(|row| row.rect.corner.y <= pointer.y)
            .or(rows.first());
        let Some(Row { bytes, rect }) = row.filter(|_| self.is_dragged) else {
            return;
        };
        let text = &self.text[bytes.clone()];
        let line = ShapedLine::shaped(text, style.weight);
        let distance = |&place: &usize| {
            (rect.corner.x + offset_of(&line, place) * style.size - pointer.x).abs()
        };
        let places = text
            .grapheme_indices(true)
            .map(|(place, _)| place)
            .chain([text.len()]);
        self.caret = bytes.start
            + places
                .min_by(|a, b| distance(a).total_cmp(&distance(b)))
                .unwrap_or(0);
        self.anchor = if is_clicked { self.caret } else { self.anchor };
    }

    fn selection(&self) -> Range<usize> {
        self.caret.min(self.anchor)..self.caret.max(self.anchor)
    }

    /// Where the caret would go, taking left as toward the start.
    fn place(&self, to: Caret) -> usize {
        let (before, after) = self.text.split_at(self.caret);
        let end_of = |(start, piece): (usize, &str)| self.caret + start + piece.len();
        match to {
            Caret::Left => before
                .grapheme_indices(true)
                .next_back()
                .map_or(0, |(start, _)| start),
            Caret::WordLeft => before
                .unicode_word_indices()
                .next_back()
                .map_or(0, |(start, _)| start),
            Caret::Home => 0,
            Caret::Right => after
                .grapheme_indices(true)
                .next()
                .map_or(self.text.len(), end_of),
            Caret::WordRight => after
                .unicode_word_indices()
                .next()
                .map_or(self.text.len(), end_of),
            Caret::End => self.text.len(),
        }
    }
}

/// One large centred line if the text fits; otherwise as many small ones as do, with the caret among them.
fn lay_out(text: &str, caret: usize, area: Rect) -> (TextStyle, Vec<Row>) {
    let style = LARGE.fitted(text, area.size.x);
    if style.width(text) <= area.size.x {
        let rect = Rect::around(
            area.centre(),
            vec2(style.width(text), style.size * LINE_SPACING),
        );
        return (
            style,
            vec![Row {
                bytes: 0..text.len(),
                rect,
            }],
        );
    }
    let mut starts = vec![0];
    let mut pen = 0.0;
    for cluster in &ShapedLine::shaped(text, SMALL.weight).clusters {
        pen += cluster.width * SMALL.size;
        if pen > area.size.x {
            starts.push(cluster.bytes.start);
            pen = cluster.width * SMALL.size;
        }
    }
    let height = SMALL.size * LINE_SPACING;
    let most = ((area.size.y / height) as usize).max(1);
    let first = starts
        .partition_point(|&start| start <= caret)
        .saturating_sub(most);
    starts.push(text.len());
    let mut rest = area;
    let rows = starts.windows(2).skip(first).take(most).map(|ends| Row {
        bytes: ends[0]..ends[1],
        rect: rest.take_top(height),
    });
    (SMALL, rows.collect())
}

/// How far along a line, in ems, the caret stands at a place in its text.
fn offset_of(line: &ShapedLine, place: usize) -> f32 {
    let Some(cluster) = line
        .clusters
        .iter()
        .rfind(|cluster| cluster.bytes.start <= place)
    else {
        return 0.0;
    };
    // Within a ligature the letters share its width.
    let fraction =
        ((place - cluster.bytes.start) as f32 / cluster.bytes.len().max(1) as f32).min(1.0);
    cluster.left
        + cluster.width
            * if cluster.is_right_to_left {
                1.0 - fraction
            } else {
                fraction
            }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn go(to: Caret) -> Edit {
        Edit::Move {
            to,
            selecting: false,
        }
    }

    fn select(to: Caret) -> Edit {
        Edit::Move {
            to,
            selecting: true,
        }
    }

    /// The text after some edits and then typing `|`.
    fn after(text: &str, edits: &[Edit]) -> String {
        let mut field = TextField::new(text, 40);
        edits.iter().for_each(|&edit| drop(field.edit(edit)));
        field.insert("|");
        field.text
    }

    #[test]
    fn the_caret_moves_selects_and_deletes_by_whole_letters_and_words() {
        assert_eq!(
            after("Ann Lee", &[go(Caret::Home), go(Caret::Right)]),
            "A|nn Lee"
        );
        assert_eq!(after("Ann Lee", &[select(Caret::WordLeft)]), "Ann |");
        assert_eq!(
            after("Ann Lee", &[select(Caret::WordLeft), go(Caret::Left)]),
            "Ann |Lee"
        );
        assert_eq!(
            after(
                "Ann Lee",
                &[
                    go(Caret::Home),
                    Edit::Delete(Caret::WordRight),
                    go(Caret::End)
                ]
            ),
            " Lee|"
        );
        assert_eq!(after("Rene\u{301}", &[Edit::Delete(Caret::Left)]), "Ren|");
        assert_eq!(after("Ann", &[Edit::SelectAll]), "|");
        assert_eq!(after("שרה", &[go(Caret::Right)]), "שר|ה");
    }

    #[test]
    fn cutting_gives_the_selection_and_pasting_keeps_to_the_limit() {
        let mut field = TextField::new("Ann Lee", 8);
        assert_eq!(field.edit(Edit::Copy), None);
        field.edit(select(Caret::WordLeft));
        assert_eq!(field.edit(Edit::Cut).as_deref(), Some("Lee"));
        assert!(!field.insert("de\nla Mare"));
        assert_eq!(field.text(), "Ann de l");
    }
}
