//! What the interface asks to have drawn: a few kinds of shape, back to front.

use glam::{Vec2, Vec3, vec2};

use super::Style;

/// An sRGB colour with straight alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    /// The one accent: whatever is chosen, or is the next thing to do.
    pub(crate) const ACCENT: Self = Self([255, 184, 76, 255]);
    /// Text, and the focus ring.
    pub(crate) const TEXT: Self = Self([248, 244, 236, 255]);
    /// Text of less account.
    pub(crate) const DIM: Self = Self([166, 175, 194, 255]);
    /// Text on light colours.
    pub(crate) const INK: Self = Self([22, 26, 38, 255]);
    /// Panels.
    pub(crate) const PANEL: Self = Self([26, 31, 46, 255]);
    /// Parts of a panel that lie lower than the rest.
    pub(crate) const SUNKEN: Self = Self([19, 23, 35, 255]);
    /// Controls on a panel.
    pub(crate) const RAISED: Self = Self([47, 55, 77, 255]);
    /// The empty part of a slider.
    pub(crate) const TRACK: Self = Self([78, 88, 114, 255]);
    /// Under panels.
    pub(crate) const SHADOW: Self = Self([10, 12, 22, 80]);

    /// From linear RGB, as content gives colours.
    pub(crate) fn from_linear(linear: Vec3) -> Self {
        let encode = |c: f32| {
            if c < 0.0031308 {
                12.92 * c
            } else {
                1.055 * c.powf(1.0 / 2.4) - 0.055
            }
        };
        let [r, g, b] = linear.to_array().map(|c| (encode(c) * 255.0).round() as u8);
        Self([r, g, b, 255])
    }

    /// The same colour with its opacity multiplied.
    pub fn with_alpha(self, share: f32) -> Self {
        let [r, g, b, a] = self.0;
        Self([
            r,
            g,
            b,
            (f32::from(a) * share.clamp(0.0, 1.0)).round() as u8,
        ])
    }
}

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

/// Names a picture that is made outside the interface, such as a thumbnail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PictureId(pub u64);

/// One thing to draw. Lengths are in units.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Shape {
    /// A rounded rectangle whose edge fades over `feather`, or over a pixel if that is more.
    Fill {
        rect: Rect,
        radius: f32,
        feather: f32,
        colour: Colour,
    },
    /// A line along the inside of a rounded rectangle's edge.
    Outline {
        rect: Rect,
        radius: f32,
        width: f32,
        colour: Colour,
    },
    /// A straight line with round ends.
    Line {
        from: Vec2,
        to: Vec2,
        width: f32,
        colour: Colour,
    },
    /// A triangle, shaded from corner to corner. Its edges are hard.
    Triangle {
        corners: [Vec2; 3],
        colours: [Colour; 3],
    },
    /// The middle of a square picture, filling a rounded rectangle; nothing until the picture is ready.
    Picture {
        rect: Rect,
        radius: f32,
        id: PictureId,
    },
    /// Text from the left end of its baseline.
    Text {
        origin: Vec2,
        style: Style,
        text: String,
    },
    /// Keeps the shapes that follow within a box, or frees them again.
    Clip(Option<Rect>),
}

/// A whole interface.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DrawList {
    /// The sheet's size in units. It is scaled to fit the window.
    pub size: Vec2,
    /// Back to front.
    pub shapes: Vec<Shape>,
    /// The foot of the caret, if text is being typed. An input method shows its choices there.
    pub caret: Option<Vec2>,
}

impl DrawList {
    /// Every line of text, with the box around its capitals.
    pub fn texts(&self) -> impl Iterator<Item = (&str, Rect)> {
        self.shapes.iter().filter_map(|shape| match shape {
            Shape::Text {
                origin,
                style,
                text,
            } => {
                let size = vec2(style.width(text), style.cap_height());
                Some((text.as_str(), Rect::new(*origin - vec2(0.0, size.y), size)))
            }
            _ => None,
        })
    }
}
