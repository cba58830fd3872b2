//! Grids in a list from which one thing is chosen: names, or colours.

use glam::Vec2;

use super::{Align, Colour, Feedback, List, Rect, Shape, Style};

/// One cell of a grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tile<'a> {
    /// A name on a chip.
    Name(&'a str),
    /// A round swatch.
    Swatch(Colour),
}

const GAP: f32 = 8.0;

impl List<'_, '_> {
    /// A grid of up to `columns` across, with the chosen cell marked. Gives the one that was picked.
    pub fn tiles(&mut self, tiles: &[Tile], columns: usize, chosen: Option<usize>) -> Option<usize> {
        if let (None, Some(index)) = (self.focus.line, chosen.filter(|_| self.lines == 0)) {
            self.focus.line = Some(index / columns);
            self.focus.across = ((index % columns) as f32 + 0.5) / columns as f32;
        }
        let swatch = (self.space(0.0).size.x + GAP) / columns as f32 - GAP;
        let mut picked = None;
        for (row, tiles) in tiles.chunks(columns).enumerate() {
            let (height, radius) = match tiles[0] {
                Tile::Name(_) => (44.0, 12.0),
                Tile::Swatch(_) => (swatch, swatch / 2.0),
            };
            let (rect, in_focus) = self.line(height, GAP);
            if in_focus {
                let column = self.move_across(tiles.len(), columns);
                if self.focus_on(rect.column(column, columns, GAP), radius) {
                    self.ui.sound(Feedback::Accept);
                    picked = Some(row * columns + column);
                }
            }
            for (column, &tile) in tiles.iter().enumerate() {
                self.tile(
                    rect.column(column, columns, GAP),
                    radius,
                    tile,
                    chosen == Some(row * columns + column),
                );
            }
        }
        picked
    }

    /// Moves the focus along a line with `filled` of its columns in use, and gives its column.
    fn move_across(&mut self, filled: usize, columns: usize) -> usize {
        let column = ((self.focus.across * columns as f32) as usize).min(filled - 1);
        let next = (column as i32 + self.sideways()).rem_euclid(filled as i32) as usize;
        if next != column {
            self.focus.across = (next as f32 + 0.5) / columns as f32;
            self.ui.sound(Feedback::Tick);
        }
        next
    }

    fn tile(&mut self, rect: Rect, radius: f32, tile: Tile, chosen: bool) {
        match tile {
            Tile::Name(name) => {
                let style = if chosen { Style::STRONG.coloured(Colour::INK) } else { Style::BODY };
                self.ui.fill(rect, radius, if chosen { Colour::ACCENT } else { Colour::RAISED });
                self.ui.text(rect.padded(4.0, 0.0), Align::Centre, style.sized(18.0), name);
            }
            Tile::Swatch(colour) if chosen => {
                self.ui.push(Shape::Outline {
                    rect: rect.inset(-1.5),
                    radius: radius + 1.5,
                    width: 3.5,
                    colour: Colour::ACCENT,
                });
                self.swatch(rect.centre(), rect.size.x - 9.0, colour);
            }
            Tile::Swatch(colour) => self.swatch(rect.centre(), rect.size.x, colour),
        }
    }

    /// A disc of colour, with a faint rim so that dark ones show on the panel.
    pub(super) fn swatch(&mut self, centre: Vec2, diameter: f32, colour: Colour) {
        let (rect, radius) = (Rect::around(centre, Vec2::splat(diameter)), diameter / 2.0);
        self.ui.fill(rect, radius, colour);
        self.ui.push(Shape::Outline { rect, radius, width: 1.2, colour: Colour::TEXT.with_alpha(0.16) });
    }
}
