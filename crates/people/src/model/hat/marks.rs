//! Paints a hat's detail map: its dyes, seams, stitches and ribs.
//!
//! u goes once round the head from the back, or round a cowl from the front. Down v lie three swatches of plain
//! dye, the crown, and then each flap, whose two faces share a strip.

use std::f32::consts::TAU;

use glam::{Vec2, Vec4};
use image::{Rgba, RgbaImage};

use crate::catalog::hat::{Dye, HatMark, HatShape};
use crate::maths::{smoothstep, wrapped};

/// Texels across and down, in close-up and far away.
const SIZES: [(u32, u32); 2] = [(1024, 512), (128, 64)];
/// The share of v that the swatches take.
const SWATCHES: f32 = 0.06;
/// Each strip runs on for this share of its length at both ends, so that mipmaps do not mix strips.
const MARGIN: f32 = 0.1;
/// Millimetres of a typical head: the band's radius, and the height above it.
const TYPICAL: Vec2 = Vec2::new(95.0, 82.0);
const COWL_LENGTH: f32 = 380.0;

/// The crown or a flap.
struct Strip<'a> {
    dye: Dye,
    marks: &'a [HatMark],
    /// Millimetres along it, and from the hat's axis at each end.
    length: f32,
    radii: (f32, f32),
}

/// The layout of a hat's detail map: the crown's strip, then each flap's.
pub(super) struct HatAtlas<'a>(Vec<Strip<'a>>);

impl Dye {
    /// The detail map's R and G.
    fn channels(self) -> Vec2 {
        Vec2::new(
            f32::from(self == Self::Secondary),
            f32::from(self == Self::Tertiary),
        )
    }
}

impl<'a> HatAtlas<'a> {
    pub(super) fn new(shape: &'a HatShape) -> Self {
        let length = |line: &[Vec2], scale: Vec2| {
            line.windows(2)
                .map(|pair| ((pair[1] - pair[0]) * scale).length())
                .sum()
        };
        let crown = Strip {
            dye: Dye::Primary,
            marks: &shape.marks,
            length: if shape.cowl.is_some() {
                COWL_LENGTH
            } else {
                length(&shape.crown, TYPICAL)
            },
            radii: (TYPICAL.x, 0.0),
        };
        let flaps = shape.flaps.iter().map(|flap| Strip {
            dye: flap.dye,
            marks: &flap.marks,
            length: length(&flap.line, Vec2::ONE),
            radii: (TYPICAL.x, TYPICAL.x + flap.line[flap.line.len() - 1].x),
        });
        Self(std::iter::once(crown).chain(flaps).collect())
    }

    /// A place that is all of one dye.
    pub(super) fn swatch(dye: Dye) -> Vec2 {
        Vec2::new((dye as u8 as f32 + 0.5) / 3.0, 0.0)
    }

    /// The v of a share of the way along a strip: 0 is the crown, and the flaps follow.
    pub(super) fn v(&self, strip: usize, along: f32) -> f32 {
        let length = |strips: &[Strip]| strips.iter().map(|strip| strip.length).sum::<f32>();
        let reached = length(&self.0[..strip])
            + self.0[strip].length * (along + MARGIN) / (1.0 + 2.0 * MARGIN);
        SWATCHES + (1.0 - SWATCHES) * reached / length(&self.0)
    }

    /// The detail map. The far one has the dyes but no tone or relief.
    pub(super) fn paint(&self, is_far: bool) -> RgbaImage {
        let (width, height) = SIZES[usize::from(is_far)];
        let mut picture = RgbaImage::new(width, height);
        for (y, row) in picture.rows_mut().enumerate() {
            let v = (y as f32 + 0.5) / height as f32;
            let strip = (0..self.0.len()).rfind(|&strip| self.v(strip, -MARGIN) <= v);
            let strip = strip.map(|strip| {
                (
                    &self.0[strip],
                    (v - self.v(strip, 0.0)) / (self.v(strip, 1.0) - self.v(strip, 0.0)),
                )
            });
            for (x, texel) in row.enumerate() {
                let u = (x as f32 + 0.5) / width as f32;
                let swatch = [Dye::Primary, Dye::Secondary, Dye::Tertiary][(3.0 * u) as usize];
                let value =
                    strip.map_or(plain(swatch), |(strip, along)| strip.texel(u - 0.5, along));
                let value = if is_far {
                    Vec4::new(value.x, value.y, 1.0, 0.0)
                } else {
                    value
                };
                let bytes =
                    value * Vec4::new(255.0, 255.0, 128.0, 10.0) + Vec4::new(0.5, 0.5, 0.5, 128.5);
                *texel = Rgba(bytes.to_array().map(|byte| byte as u8));
            }
        }
        picture
    }
}

/// The two dye channels, the tone, and millimetres of relief.
fn plain(dye: Dye) -> Vec4 {
    dye.channels().extend(1.0).extend(0.0)
}

/// 1 at 0, and nothing from twice `width` out.
fn ridge(distance: f32, width: f32) -> f32 {
    smoothstep(2.0 * width, 0.0, distance.abs())
}

/// A row of stitches: pale thread in a slight trough.
fn stitches(across: f32, along: f32) -> Vec4 {
    let thread = ridge(across, 0.5) * smoothstep(0.45, 0.3, (wrapped(along / 3.6) - 0.5).abs());
    let trough = ridge(across, 1.3);
    Vec4::new(
        0.0,
        0.0,
        0.42 * thread - 0.14 * trough,
        0.15 * thread - 0.35 * trough,
    )
}

/// A seam: a narrow dark groove within a wide shallow one.
fn seam(across: f32) -> Vec4 {
    Vec4::new(0.0, 0.0, -0.35, -0.6) * ridge(across, 0.7)
        + Vec4::new(0.0, 0.0, -0.05, -0.7) * ridge(across, 5.0)
}

impl Strip<'_> {
    /// The dyes, tone and relief at `turn` turns from straight ahead, and a share `along` the strip.
    fn texel(&self, turn: f32, along: f32) -> Vec4 {
        // A crown is a quarter of an ellipse, near enough.
        let (root, end) = self.radii;
        let radius = if end == 0.0 {
            root * (0.25 * TAU * along).cos().max(0.01)
        } else {
            root + (end - root) * along
        };
        // Millimetres round the strip from the nearest of `count` places.
        let from_nearest = |count: u8, first: f32| {
            let place = (turn - first / 360.0) * f32::from(count);
            (wrapped(place + 0.5) - 0.5) / f32::from(count) * TAU * radius
        };
        let beyond = |mark: f32| (along - mark) * self.length;
        let mut value = plain(self.dye);
        for mark in self.marks {
            let mut dye = |dye: Dye, outside: f32| {
                value = value.lerp(plain(dye), smoothstep(0.4, -0.4, outside));
            };
            let change = match *mark {
                HatMark::Seams { count, first, to } if along < to => {
                    let across = from_nearest(count, first);
                    seam(across) + 0.7 * stitches(across.abs() - 3.0, beyond(0.0))
                }
                HatMark::Seams { .. } => Vec4::ZERO,
                HatMark::Welt { along } => seam(beyond(along)),
                HatMark::Stitching { along } => stitches(beyond(along), turn * TAU * radius),
                HatMark::Stripe {
                    from,
                    to,
                    dye: colour,
                } => {
                    dye(colour, beyond(to).max(-beyond(from)));
                    Vec4::ZERO
                }
                HatMark::Ribs {
                    count,
                    depth,
                    twist,
                } => {
                    let rib = (0.5 * TAU * (turn + twist * along) * f32::from(count))
                        .sin()
                        .abs()
                        - 0.64;
                    Vec4::new(0.0, 0.0, 0.22, 1.0) * rib * depth * (radius / root).min(1.0)
                }
                HatMark::Spots {
                    count,
                    first,
                    along,
                    size,
                    hole,
                    dye: colour,
                } => {
                    let reach =
                        (Vec2::new(from_nearest(count, first), beyond(along)) / size).length();
                    let inside_hole = if hole > 0.0 { hole - reach } else { f32::MIN };
                    let outside = (reach - 1.0).max(inside_hole) * size.min_element();
                    dye(colour, outside);
                    // Small holes are eyelets, and dark.
                    let eyelet = f32::from(size.x < 6.0) * smoothstep(-0.1, 0.1, inside_hole);
                    Vec4::new(
                        0.0,
                        0.0,
                        -0.7 * eyelet,
                        0.5 * smoothstep(0.8, -0.8, outside),
                    )
                }
            };
            value += change;
        }
        value
    }
}
