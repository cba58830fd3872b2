//! The brow. Matches `shaders/face/brows.glsl`.

use glam::Vec3;

use super::brush::{FaceBrush, noise, saturate};
use crate::catalog::head::Features;
use crate::maths::{mix, smoothstep as ramp};
use crate::paint::noise::resolved;

impl FaceBrush<'_> {
    pub fn brow(&mut self) {
        let features = &self.face.features;
        let Features {
            brow_length,
            brow_peak,
            brow_arch,
            brow_thickness,
            brow_bushy,
            ..
        } = *features;
        let run = self.place.x - features.brow_gap;
        let reach = run / brow_length;
        let along = saturate(run / brow_length);
        let (span, drop) = if along < brow_peak {
            (brow_peak, brow_arch)
        } else {
            (1.0 - brow_peak, 1.25 * brow_arch + 1.2)
        };
        let from_peak = ((along - brow_peak) / span).powi(2);
        let sag = mix(
            from_peak,
            (from_peak + 0.012).sqrt() - 0.11,
            features.brow_angle,
        );
        let lean = features.brow_skew * self.side * (0.5 + 0.5 * along)
            + features.brow_tilt.to_radians() * (run - 0.5 * brow_length);
        let rise = self.place.y - (features.brow_height + lean + brow_arch - sag * drop);

        // The hairs stand upright at the head, and lie down along the rest.
        let strand = run - mix(0.5, 2.0, ramp(-0.1, 0.9, reach)) * rise + 20.0 * self.side;
        let hairs = noise(1.35 * strand, 0.3 * rise) * resolved(3.2 * self.blur);
        let half_width = brow_thickness * mix(1.0, features.brow_tail, ramp(0.42, 1.04, along));
        let ragged = 1.8 * brow_bushy * hairs * if rise > 0.0 { 1.0 } else { 0.5 };
        let outside = (brow_length * (0.05 - reach).max(reach - 1.0).max(0.0)).hypot(rise)
            - half_width
            - ragged;
        let head = ramp(0.22, -0.02, reach);
        let mut mask = self.fill(outside, 0.25 + 0.45 * brow_bushy + 0.7 * head);
        if reach <= 0.1 {
            mask = mask.max(
                0.55 * features.brow_join
                    * self.fill((rise + 1.0).abs() - 0.6 * brow_thickness, 1.4),
            );
        }
        if self.side > 0.0 {
            mask *= 1.0
                - features.brow_slit
                    * self.fill((run - 0.7 * brow_length - 0.4 * rise).abs() - 0.9, 0.1);
        }
        let density = features.brow_density * (1.0 - 0.3 * head);
        mask *= saturate(density + 0.14 + hairs * (0.12 + 1.2 * saturate(1.0 - density)));
        self.over(self.brow_colour() * (1.0 + 0.6 * hairs), mask);
    }

    /// Brows are darker than the skin, unless the hair is far paler than it is.
    fn brow_colour(&self) -> Vec3 {
        let dye = self.face.dyes.brows;
        let dark = dye
            * mix(
                1.0,
                0.42 * self.skin.y / (dye.y + 1e-3),
                0.96 - 0.12 * self.fairness(),
            )
            .min(1.0);
        0.6 * dark.lerp(dye, ramp(1.7, 2.1, dye.z / (self.skin.y + 0.02)))
    }
}
