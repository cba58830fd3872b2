//! Seams, stitches, pockets and patches of dye, painted a texel at a time.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec4};

use super::chart::{ClothPoint, OutlineDistance};
use crate::body::Chain;
use crate::catalog::garment::{Dye, Finish, Mark, Outline};
use crate::maths::{mix, smoothstep};

/// No finish reaches farther outside its outline than this many millimetres.
const HALO: f32 = 10.0;
const STITCH_PERIOD: f32 = 6.0;

/// One texel of cloth.
#[derive(Clone, Copy, Debug)]
pub(super) struct ClothTexel {
    /// How much of the secondary and the tertiary dye is laid on.
    pub dyes: Vec2,
    pub tone: f32,
    /// Millimetres.
    pub relief: f32,
    /// A colour that no dye changes, as the square root of linear RGB, multiplied by how much of it there is.
    pub ink: Vec4,
}

impl ClothTexel {
    pub const BLANK: Self = Self {
        dyes: Vec2::ZERO,
        tone: 1.0,
        relief: 0.0,
        ink: Vec4::ZERO,
    };

    /// Blends in `share` of an sRGB colour as ink.
    pub fn print(&mut self, colour: [u8; 3], share: f32) {
        let root = Vec3::from(colour.map(|level| (f32::from(level) / 255.0).powf(1.1)));
        self.ink = self.ink.lerp(root.extend(1.0), share);
    }
}

/// Paints finishes (dye, ink, seams, stitches, ribs) at one texel size.
#[derive(Clone, Copy)]
pub(super) struct FinishBrush {
    /// Millimetres in a texel.
    pub texel: f32,
    /// The colour of stitches, if they are not a shade of the cloth.
    pub thread: Option<[u8; 3]>,
}

impl FinishBrush {
    /// Applies a finish `inside` millimetres within its outline, and `along` millimetres along that.
    pub fn apply(self, finish: &Finish, inside: f32, along: f32, paint: &mut ClothTexel) {
        if inside < -HALO {
            return;
        }
        let cover = smoothstep(-0.6 * self.texel, 0.6 * self.texel, inside);
        // A line finer than a texel is spread over one, and is that much fainter.
        let line = |offset: f32, width: f32| {
            let spread = width.max(0.7 * self.texel);
            if offset.abs() > 3.0 * spread {
                0.0
            } else {
                (-(offset / spread).powi(2)).exp() * width / spread
            }
        };
        let wave =
            |period: f32| (TAU * along / period).sin() * smoothstep(2.0, 4.0, period / self.texel);
        if let Some(dye) = finish.dye {
            let dyes = Vec2::new(
                f32::from(dye == Dye::Secondary),
                f32::from(dye == Dye::Tertiary),
            );
            paint.dyes = paint.dyes.lerp(dyes, cover);
            paint.ink *= 1.0 - cover;
        }
        if let Some(ink) = finish.ink.filter(|_| cover > 0.0) {
            paint.print(ink, cover);
        }
        paint.tone *= mix(1.0, finish.tone, cover);
        if finish.raise != 0.0 {
            let step = smoothstep(-1.0, 3.0, inside);
            paint.relief = paint.relief * (1.0 - 0.5 * step) + finish.raise * step;
            paint.tone *=
                1.0 - (0.18 * finish.raise).min(0.4) * line(inside + 1.0, 2.2) * (1.0 - cover);
        }
        if finish.rib > 0.0 && cover > 0.0 {
            let rib = cover * wave(finish.rib);
            paint.relief += 0.05 * finish.rib * rib;
            paint.tone *= 1.0 + 0.07 * rib;
        }
        let groove = finish.seam * line(inside, 1.3);
        paint.tone *=
            (1.0 - 0.33 * groove).max(0.2) * (1.0 + finish.wear * line(inside.abs() - 4.0, 2.5));
        paint.relief -= 0.7 * groove;
        for offset in &finish.stitches {
            let stitch = line(inside - offset, 0.8);
            if stitch > 0.0 {
                let stitch = stitch * (0.7 + 0.3 * wave(STITCH_PERIOD));
                paint.relief -= 0.25 * stitch;
                match self.thread {
                    Some(thread) => paint.print(thread, 0.8 * stitch),
                    None => paint.tone *= 1.0 - 0.38 * stitch,
                }
            }
        }
    }
}

/// The marks of a panel or a trim, with their outlines prepared for repeated queries.
pub(super) struct Marks<'a>(Vec<(&'a Mark, OutlineDistance<'a>)>);

impl<'a> Marks<'a> {
    pub fn new(chain: &Chain, marks: &'a [Mark]) -> Self {
        let outline = |mark: &'a Mark| {
            OutlineDistance::new(chain, mark.chart, &mark.outline, mark.shift, HALO)
        };
        Self(marks.iter().map(|mark| (mark, outline(mark))).collect())
    }

    /// Paints a point on the wearer's left, and its mirror image.
    pub fn apply(
        &self,
        cloth_point: &ClothPoint,
        brush: FinishBrush,
        paints: &mut [ClothTexel; 2],
    ) {
        for (mark, outline) in &self.0 {
            let left = outline.inside(cloth_point, false);
            let both = [
                left,
                if outline.is_handed() {
                    outline.inside(cloth_point, true)
                } else {
                    left
                },
            ];
            for ((found, is_on), paint) in both.into_iter().zip(mark.sides).zip(&mut *paints) {
                match found.filter(|_| is_on) {
                    Some((strength, _)) if matches!(mark.outline, Outline::Spot(..)) => {
                        paint.tone *= mix(1.0, mark.finish.tone, strength);
                    }
                    Some((inside, along)) => brush.apply(&mark.finish, inside, along, paint),
                    None => {}
                }
            }
        }
    }
}
