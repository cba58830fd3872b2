//! What one touch of a brush does to a painting.

use std::f32::consts::{PI, TAU};
use std::sync::Arc;

use glam::{Vec2, Vec3A};

use super::painting::{ChainPictures, alpha};
use super::surface::{Touch, mirrored};
use super::{Medium, PaintSurface, Painting};
use crate::maths::{Portable, smoothstep};

/// Metres beyond its radius that a brush affects, so that the edge of a mask is a smooth ramp.
const FRINGE: f32 = 0.008;
/// The millimetres of height that one touch adds under the middle of a brush, for each metre of its radius.
const FLOW: f32 = 16.0;
/// Flesh may be lowered, and raised, by these fractions of its chain's radius. More would engulf the seam with
/// another chain.
const FLESH_LIMITS: (f32, f32) = (-0.25, 0.8);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Colour,
    /// Adds cloth of the brush's colour.
    Cloth,
    /// Takes cloth away; on flesh, what was painted.
    Erase,
    Raise,
    Lower,
    Smooth,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tip {
    Round,
    Star,
    Heart,
}

#[derive(Clone, Copy, Debug)]
pub struct Brush {
    pub tool: Tool,
    pub tip: Tip,
    /// Metres.
    pub radius: f32,
    /// sRGB.
    pub colour: [u8; 3],
    /// Whether colour goes on both sides of the trunk. All else always does.
    pub is_mirrored: bool,
}

impl Tool {
    /// Whether it keeps applying while the brush is held still.
    pub fn flows(self, medium: &Medium) -> bool {
        matches!(
            (self, medium),
            (Self::Raise | Self::Lower | Self::Smooth, _) | (_, Medium::Flesh(_))
        )
    }
}

impl Tip {
    /// Roughly how far inside the tip a point is, both in radii. Up is +y.
    pub fn depth(self, at: Vec2) -> f32 {
        match self {
            Self::Round => 1.0 - at.length(),
            Self::Star => {
                // Folded into half of one arm, whose edge runs from the point to the notch.
                let angle = (at.x.arctangent2(at.y) + PI / 5.0).rem_euclid(TAU / 5.0) - PI / 5.0;
                let folded = Vec2::from_angle(angle.abs()) * at.length();
                let notch = Vec2::from_angle(PI / 5.0) * 0.45;
                (notch - Vec2::X).normalize().perp_dot(folded - Vec2::X)
            }
            Self::Heart => {
                // A square on its corner, with a disc on each upper side.
                let at = Vec2::new(at.x.abs(), at.y + 0.15);
                let half_side = 0.53;
                let square = half_side - (at.x + at.y.abs()) / 2.0_f32.sqrt();
                square.max(half_side - at.distance(Vec2::splat(half_side / 2.0_f32.sqrt())))
            }
        }
    }
}

impl Brush {
    /// How many metres inside the brush a point is. A shaped tip is projected along the line of sight.
    fn depth(&self, touch: Touch, point: Vec3A) -> f32 {
        let offset = point - touch.point;
        let in_ball = self.radius - offset.length();
        if self.tip == Tip::Round || in_ball < -self.radius {
            return in_ball;
        }
        let right = Vec3A::Y.cross(touch.outward).normalize_or_zero();
        let at = Vec2::new(offset.dot(right), offset.dot(touch.outward.cross(right))) / self.radius;
        (self.tip.depth(at) * self.radius).min(0.7 * self.radius - offset.dot(touch.outward).abs())
    }

    pub fn apply(&self, painting: &mut Painting, surface: &PaintSurface, touch: Touch) {
        let medium = &painting.medium;
        let sheets = painting.sheets.iter_mut();
        for ((sheet, places), &(is_shared, chain_radius)) in
            sheets.zip(&surface.places).zip(&surface.chains)
        {
            let both_sides = is_shared || self.is_mirrored || self.tool != Tool::Colour;
            let depth = |point: Vec3A| match both_sides {
                true => self
                    .depth(touch, point)
                    .max(self.depth(touch, mirrored(point))),
                false => self.depth(touch, point),
            };
            let near = places
                .iter()
                .enumerate()
                .filter(|(_, place)| (place.point.y - touch.point.y).abs() < 2.0 * self.radius);
            let under: Vec<_> = near
                .map(|(pixel, place)| (pixel, depth(place.point)))
                .filter(|&(_, depth)| depth > -FRINGE)
                .collect();
            match medium {
                _ if under.is_empty() => {}
                Medium::Flesh(_) => {
                    let (least, most) = medium.range();
                    self.sculpt(
                        sheet,
                        &under,
                        (
                            least.max(FLESH_LIMITS.0 * chain_radius),
                            most.min(FLESH_LIMITS.1 * chain_radius),
                        ),
                    );
                }
                Medium::Garment(_) if self.tool.flows(medium) => {
                    self.sculpt(sheet, &under, medium.range())
                }
                Medium::Garment(_) => self.dye(sheet, &under),
            }
        }
    }

    /// `under` holds pixels, and how many metres inside the brush each is.
    fn dye(&self, sheet: &mut ChainPictures, under: &[(usize, f32)]) {
        let pixels = Arc::make_mut(&mut sheet.colours);
        for &(pixel, depth) in under {
            let pixel = &mut pixels[pixel];
            let millimetres = 1000.0 * depth;
            let share = match self.tool {
                Tool::Colour => (0.5 + millimetres / 3.0).clamp(0.0, 1.0),
                Tool::Cloth => {
                    f32::from(pixel[3] < 128).max((0.5 + millimetres / 3.0).clamp(0.0, 1.0))
                }
                _ => 0.0,
            };
            for (level, new) in pixel.iter_mut().zip(self.colour) {
                *level = (f32::from(*level) + share * (f32::from(new) - f32::from(*level))).round()
                    as u8;
            }
            match self.tool {
                Tool::Cloth => pixel[3] = pixel[3].max(alpha(millimetres)),
                Tool::Erase => pixel[3] = pixel[3].min(alpha(-millimetres)),
                _ => {}
            }
        }
    }

    fn sculpt(&self, sheet: &mut ChainPictures, under: &[(usize, f32)], (least, most): (f32, f32)) {
        const REACH: isize = 3;
        let old = Arc::clone(&sheet.heights);
        let (width, height) = sheet.plan.pixels;
        let width = width as isize;
        let height = height as isize;
        let around = |pixel: isize| {
            let at = |right: isize, down: isize| {
                old[((pixel / width + down).clamp(0, height - 1) * width
                    + (pixel + right).rem_euclid(width)) as usize]
            };
            (1..=REACH)
                .map(|step| at(step, 0) + at(-step, 0) + at(0, step) + at(0, -step))
                .sum::<f32>()
                / (4 * REACH) as f32
        };
        let heights = Arc::make_mut(&mut sheet.heights);
        for &(pixel, depth) in under {
            let share = (depth / self.radius).clamp(0.0, 1.0);
            let now = old[pixel];
            let strength = smoothstep(0.0, 1.0, share);
            heights[pixel] = match self.tool {
                Tool::Raise => now + FLOW * self.radius * strength,
                Tool::Lower => now - FLOW * self.radius * strength,
                Tool::Smooth => now + 0.8 * strength * (around(pixel as isize) - now),
                _ => now * (1.0 - (1.5 * strength).min(1.0)),
            }
            .clamp(least, most);
        }
    }
}
