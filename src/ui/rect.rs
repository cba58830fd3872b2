//! Axis-aligned boxes, and layout by cutting strips off them.

use glam::{Vec2, vec2};

/// A box in units, with y down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    /// The top left corner.
    pub corner: Vec2,
    /// Width and height.
    pub size: Vec2,
}

impl Rect {
    /// From its top left corner.
    pub fn new(corner: Vec2, size: Vec2) -> Self {
        Self { corner, size }
    }

    /// From its centre.
    pub fn around(centre: Vec2, size: Vec2) -> Self {
        Self::new(centre - size / 2.0, size)
    }

    /// The middle.
    pub fn centre(self) -> Vec2 {
        self.corner + self.size / 2.0
    }

    /// The bottom right corner.
    pub fn end(self) -> Vec2 {
        self.corner + self.size
    }

    /// Whether the point is inside.
    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.corner).all() && point.cmplt(self.end()).all()
    }

    /// The same box elsewhere.
    pub(crate) fn moved(self, by: Vec2) -> Self {
        Self::new(self.corner + by, self.size)
    }

    /// Smaller by a margin on every side; larger if it is negative.
    pub(crate) fn inset(self, margin: f32) -> Self {
        self.padded(margin, margin)
    }

    /// Smaller by one margin at the sides and another above and below.
    pub(crate) fn padded(self, x: f32, y: f32) -> Self {
        Self::around(self.centre(), self.size - 2.0 * vec2(x, y))
    }

    /// One of `count` equal columns with gaps between them.
    pub(crate) fn column(self, index: usize, count: usize, gap: f32) -> Self {
        let pitch = (self.size.x + gap) / count as f32;
        Self::new(
            self.corner + vec2(pitch * index as f32, 0.0),
            vec2(pitch - gap, self.size.y),
        )
    }

    /// Cuts a strip off the top and gives it.
    pub(crate) fn take_top(&mut self, height: f32) -> Self {
        let strip = Self::new(self.corner, vec2(self.size.x, height));
        self.corner.y += height;
        self.size.y -= height;
        strip
    }

    /// Cuts a strip off the bottom and gives it.
    pub(crate) fn take_bottom(&mut self, height: f32) -> Self {
        self.size.y -= height;
        Self::new(vec2(self.corner.x, self.end().y), vec2(self.size.x, height))
    }

    /// Cuts a strip off the left and gives it.
    pub(crate) fn take_left(&mut self, width: f32) -> Self {
        let strip = Self::new(self.corner, vec2(width, self.size.y));
        self.corner.x += width;
        self.size.x -= width;
        strip
    }

    /// Cuts a strip off the right and gives it.
    pub(crate) fn take_right(&mut self, width: f32) -> Self {
        self.size.x -= width;
        Self::new(vec2(self.end().x, self.corner.y), vec2(width, self.size.y))
    }
}
