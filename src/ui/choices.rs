//! Grids in a list from which one thing is chosen: names, colours, tools or pictures.

use glam::{Vec2, vec2};

use super::{Align, Colour, Feedback, Icon, List, PictureId, Rect, TextStyle};

/// One cell of a grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tile<'a> {
    /// A name on a chip.
    Name(&'a str),
    /// A key of a keyboard.
    Key(&'a str),
    /// A picture on a chip, which is this fraction of full size.
    Icon(Icon, f32),
    /// A chip of colour.
    Swatch(Colour),
}

/// A tool's icon or colour.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Badge {
    Icon(Icon),
    Swatch(Colour),
}

const GAP: f32 = 8.0;
const RADIUS: f32 = 12.0;
const SWATCH_RADIUS: f32 = 8.0;
const CAPTION: TextStyle = TextStyle::BODY.sized(16.0);
/// A wider picture than this is cropped above and below.
const TALLEST_PICTURE: f32 = 172.0;
const ENDS_HEIGHT: f32 = 118.0;
const CAPTION_HEIGHT: f32 = 28.0;

/// The cells of a grid, and which is chosen.
#[derive(Clone, Copy)]
struct Grid {
    count: usize,
    columns: usize,
    chosen: Option<usize>,
    height: f32,
    radius: f32,
    gap: f32,
}

impl List<'_, '_> {
    /// A grid of up to `columns` across, with the chosen cell marked. Returns the one that was picked.
    pub fn tiles(
        &mut self,
        tiles: &[Tile],
        columns: usize,
        chosen: Option<usize>,
    ) -> Option<usize> {
        let (height, radius, gap) = match tiles.first()? {
            Tile::Name(_) | Tile::Icon(..) => (44.0, RADIUS, GAP),
            Tile::Key(_) => (62.0, RADIUS, GAP),
            Tile::Swatch(_) => (self.cell_width(columns).max(38.0), SWATCH_RADIUS, GAP / 2.0),
        };
        let grid = Grid {
            count: tiles.len(),
            columns,
            chosen,
            height,
            radius,
            gap,
        };
        self.grid(grid, |list, rect, index| {
            list.tile(rect, tiles[index], chosen == Some(index))
        })
    }

    /// A row of tools, any number of which may be lit. Returns the one that was picked.
    pub fn tools(&mut self, tools: &[(Badge, &str, bool)], columns: usize) -> Option<usize> {
        let grid = Grid {
            count: tools.len(),
            columns,
            chosen: None,
            height: 62.0,
            radius: RADIUS,
            gap: GAP,
        };
        self.grid(grid, |list, mut rect, index| {
            let (badge, name, is_lit) = tools[index];
            let (fill, ink) = colours(is_lit);
            list.ui.fill(rect, RADIUS, fill);
            let caption = rect.take_bottom(26.0).padded(2.0, 0.0).moved(Vec2::NEG_Y);
            list.ui.text(
                caption,
                Align::Centre,
                CAPTION.sized(15.0).coloured(ink),
                name,
            );
            let centre = rect.centre() + 3.0 * Vec2::Y;
            match badge {
                Badge::Icon(icon) => {
                    list.ui
                        .icon(Rect::around(centre, Vec2::splat(24.0)), icon, ink)
                }
                Badge::Swatch(colour) => list.swatch(centre, 26.0, colour),
            }
        })
    }

    /// A grid of captioned pictures. `cell` is asked for a caption and a picture only for those in view, or nearly.
    pub fn pictures(
        &mut self,
        count: usize,
        columns: usize,
        chosen: Option<usize>,
        cell: impl FnMut(usize) -> (String, PictureId),
    ) -> Option<usize> {
        self.pictures_with_dim(count, columns, chosen, |_| false, cell)
    }

    /// The same grid, with some cells darkened.
    pub fn pictures_with_dim(
        &mut self,
        count: usize,
        columns: usize,
        chosen: Option<usize>,
        is_dim: impl Fn(usize) -> bool,
        mut cell: impl FnMut(usize) -> (String, PictureId),
    ) -> Option<usize> {
        let height = self.cell_width(columns).min(TALLEST_PICTURE) + CAPTION_HEIGHT - 4.0;
        let grid = Grid {
            count,
            columns,
            chosen,
            height,
            radius: RADIUS,
            gap: GAP,
        };
        self.grid(grid, |list, mut rect, index| {
            let (fill, ink) = colours(chosen == Some(index));
            list.ui.fill(rect, RADIUS, fill);
            let (words, picture) = cell(index);
            let caption = rect
                .take_bottom(CAPTION_HEIGHT)
                .moved(Vec2::NEG_Y)
                .padded(4.0, 0.0);
            list.ui
                .text(caption, Align::Centre, CAPTION.coloured(ink), &words);
            let frame = Rect::new(rect.corner + 4.0, rect.size - vec2(8.0, 4.0));
            list.ui.picture(frame, RADIUS - 3.0, picture);
            if is_dim(index) {
                list.ui
                    .fill(frame, RADIUS - 3.0, Colour::SUNKEN.with_alpha(0.78));
            }
        })
    }

    /// Two pictures with a name between them, as of a slider's ends. It takes no focus.
    pub fn ends(&mut self, name: &str, pictures: [PictureId; 2]) {
        let mut strip = self.space(ENDS_HEIGHT + GAP).take_top(ENDS_HEIGHT);
        self.ui.fill(strip, RADIUS, Colour::SUNKEN);
        for (frame, id) in [strip.take_left(ENDS_HEIGHT), strip.take_right(ENDS_HEIGHT)]
            .into_iter()
            .zip(pictures)
        {
            self.ui.picture(frame.inset(4.0), RADIUS - 3.0, id);
        }
        let mut words = strip.padded(6.0, 22.0);
        let way = strip.padded(22.0, 0.0).moved(Vec2::Y * 20.0);
        self.ui.text(
            words.take_top(30.0),
            Align::Centre,
            TextStyle::STRONG.sized(17.0),
            name,
        );
        let [left, right] = [way.corner.x, way.end().x].map(|x| way.centre().with_x(x));
        self.ui.line(left, right, 2.1, Colour::DIM);
        for (tip, icon) in [
            (left + 3.0 * Vec2::X, Icon::Backward),
            (right - 3.0 * Vec2::X, Icon::Onward),
        ] {
            self.ui
                .icon(Rect::around(tip, Vec2::splat(20.0)), icon, Colour::DIM);
        }
    }

    /// The cell of the last grid that has the focus, if one has.
    pub fn focused_tile(&self) -> Option<usize> {
        self.focused_tile
    }

    fn cell_width(&mut self, columns: usize) -> f32 {
        (self.space(0.0).size.x + GAP) / columns as f32 - GAP
    }

    fn grid(&mut self, grid: Grid, mut draw: impl FnMut(&mut Self, Rect, usize)) -> Option<usize> {
        let Grid {
            count,
            columns,
            chosen,
            height,
            radius,
            gap,
        } = grid;
        if let (None, Some(index)) = (self.focus.line, chosen) {
            self.focus.line = Some(self.lines + index / columns);
            self.focus.across = ((index % columns) as f32 + 0.5) / columns as f32;
        }
        let mut picked = None;
        self.focused_tile = None;
        for first in (0..count).step_by(columns) {
            let (rect, in_focus) = self.line(height, gap);
            let filled = columns.min(count - first);
            self.focus.cells[self.lines - 1] = filled;
            if in_focus {
                let column = self.move_across(filled, columns);
                self.focused_tile = Some(first + column);
                if self.focus_on(rect.column(column, columns, gap), radius) {
                    self.ui.sound(Feedback::Accept);
                    picked = self.focused_tile;
                }
            }
            if self.shows(rect, GAP) {
                (0..filled).for_each(|column| {
                    draw(self, rect.column(column, columns, gap), first + column)
                });
            }
        }
        picked
    }

    /// Moves the focus along a line with `filled` of its columns in use, and gives its column. It goes round
    /// at the ends, unless a rail lies beyond one.
    fn move_across(&mut self, filled: usize, columns: usize) -> usize {
        let column = ((self.focus.across * columns as f32) as usize).min(filled - 1);
        let next = column as i32 + self.sideways();
        let next = match self.focus.in_rail {
            None => next.rem_euclid(filled as i32),
            Some(_) => next.clamp(0, filled as i32 - 1),
        } as usize;
        if next != column {
            self.focus.across = (next as f32 + 0.5) / columns as f32;
            self.ui.sound(Feedback::Tick);
        } else {
            self.leave_leftward();
        }
        self.focus.column = next;
        next
    }

    fn tile(&mut self, rect: Rect, tile: Tile, chosen: bool) {
        let (fill, ink) = colours(chosen);
        match tile {
            Tile::Name(name) | Tile::Key(name) => {
                let style = if chosen {
                    TextStyle::STRONG
                } else {
                    TextStyle::BODY
                };
                let size = if tile == Tile::Key(name) && name.chars().count() == 1 {
                    26.0
                } else {
                    18.0
                };
                self.ui.fill(rect, RADIUS, fill);
                self.ui.text(
                    rect.padded(4.0, 0.0),
                    Align::Centre,
                    style.coloured(ink).sized(size),
                    name,
                );
            }
            Tile::Icon(icon, fraction) => {
                self.ui.fill(rect, RADIUS, fill);
                let place = Rect::around(
                    rect.centre(),
                    Vec2::splat(fraction * (rect.size.min_element() - 10.0)),
                );
                match icon {
                    Icon::Circle => self.ui.fill(place, place.size.x / 2.0, ink),
                    _ => self.ui.icon(place, icon, ink),
                }
            }
            Tile::Swatch(colour) => {
                self.ui.fill(rect, SWATCH_RADIUS, colour);
                self.ui
                    .outline(rect, SWATCH_RADIUS, 1.0, Colour::TEXT.with_alpha(0.16));
                if chosen {
                    let mark = Rect::around(rect.end() - 9.0, Vec2::splat(15.0));
                    self.ui.fill(mark.inset(-1.5), 12.0, Colour::INK);
                    self.ui.fill(mark, 10.0, Colour::ACCENT);
                    self.ui.icon(mark.inset(3.0), Icon::Tick, Colour::INK);
                }
            }
        }
    }

    /// A disc of colour, with a faint rim so that dark ones show on the panel.
    pub(super) fn swatch(&mut self, centre: Vec2, diameter: f32, colour: Colour) {
        let rect = Rect::around(centre, Vec2::splat(diameter));
        let radius = diameter / 2.0;
        self.ui.fill(rect, radius, colour);
        self.ui
            .outline(rect, radius, 1.2, Colour::TEXT.with_alpha(0.2));
    }
}

/// A cell's fill, and what is written on it.
fn colours(chosen: bool) -> (Colour, Colour) {
    if chosen {
        (Colour::ACCENT, Colour::INK)
    } else {
        (Colour::RAISED, Colour::TEXT)
    }
}
