//! What the interface asks to have drawn: a few kinds of shape, back to front.

use glam::{Vec2, vec2};

use super::{Colour, Rect, TextStyle};

/// Names a picture that is made outside the interface, such as a thumbnail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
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
        style: TextStyle,
        text: String,
    },
    /// Keeps the shapes that follow within a box, or frees them again.
    Clip(Option<Rect>),
}

/// A whole interface.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DrawList {
    /// The viewport's size in units. It is scaled to fit the window.
    pub size: Vec2,
    /// Back to front.
    pub shapes: Vec<Shape>,
    /// How many of them, from the back, stay when the interface is hidden.
    pub of_scene: usize,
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
