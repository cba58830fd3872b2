//! The lips and what shows between them. Matches `shaders/face/mouth.glsl`.

use std::f32::consts::PI;

use glam::{Vec3, vec2, vec3};

use super::brush::{FaceBrush, SHADE, arch, bell, noise, saturate, turned};
use crate::catalog::head::Features;
use crate::maths::{mix, smoothstep as ramp};
use crate::paint::noise::resolved;

impl FaceBrush<'_> {
    pub fn mouth_half_width(&self) -> f32 {
        self.face.features.mouth_width * (0.96 + 0.07 * self.face.features.smile)
    }

    pub fn mouth(&mut self) {
        let features = &self.face.features;
        let Features {
            smile,
            mouth_open,
            upper_lip,
            lower_lip,
            lipstick,
            beard,
            ..
        } = *features;
        let at = turned(
            vec2(
                self.side * self.place.x,
                self.place.y - features.mouth_height,
            ),
            features.mouth_tilt,
        );
        let x = at.x.abs();
        let y = at.y;
        let half_width = self.mouth_half_width();
        let parted = saturate(mouth_open);
        let reach = x / half_width;
        let across = (x / half_width).clamp(1e-4, 1.0);
        // Open lips are stretched, and so of a more even thickness.
        let taper = mix(features.lip_taper, 0.7, saturate(mouth_open / 10.0));
        let bow = (1.0 - across.powf(2.2)).max(1e-6);
        let thinning = 1.0 - 0.015 * mouth_open;
        let gap = mouth_open * bow.powf(0.72);
        let wave = features.seam_wave
            * (0.6 * bell((x - 7.0) / 5.0) - bell(x / 4.0))
            * (1.0 - 0.6 * parted);
        let seam = smile * (5.2 * across.powf(2.4) - 0.7) + wave + 0.26 * gap;
        let showing = 1.0 - 0.3 * features.moustache * ramp(0.5, 0.9, beard);
        let upper = upper_lip
            * showing
            * bow.powf(1.3 * taper)
            * (1.04 - features.lip_bow * bell(x / 3.6))
            * thinning;
        let lower = lower_lip * arch((across / 0.95).min(1.0), 0.85 * taper) * thinning + wave;
        let ends = ramp(1.02, 0.92, reach);
        let floor = seam - gap;
        let drop = (floor - y) / (lower + 0.1);

        self.tint(
            SHADE,
            0.36 * self.blob(vec2(x, y + 0.74 * mouth_open + lower_lip + 2.6), 12.0, 2.6),
        );
        let over_lip = ramp(0.0, 2.0, y - seam - upper) * ramp(16.0, 8.0, y - upper_lip);
        self.tint(
            SHADE,
            0.2 * features.philtrum * over_lip * self.line(x, 2.3),
        );
        let crisp = 0.42 - 0.3 * lipstick;
        let on_upper = self.fill((y - seam - upper).max(seam - y - 0.3), crisp) * ends;
        let on_lower = self.fill((y - seam).max(floor - lower - y), 1.6 * crisp) * ends;
        let grain =
            noise(at.x * (1.15 - 0.2 * drop.abs().min(2.0)), 0.12 * y) * resolved(3.0 * self.blur);
        // Lips lie in the shade of a beard, and dark ones are darker at their edge.
        let lip = self.lip_colour() * (1.0 - 0.2 * saturate(3.0 * beard) + 0.12 * grain);
        let edging = 0.3 * (1.0 - self.fairness()) * (1.0 - lipstick);
        self.over(lip * (0.88 - edging), on_upper);
        self.over(
            lip * (1.08 + edging * (0.6 - 1.6 * saturate(drop))),
            on_lower,
        );
        let gleam = (0.45 + 0.4 * features.lip_gloss) * (1.0 + grain) * on_lower;
        self.over(
            1.25 * self.paint + 0.045,
            gleam * self.blob(vec2(at.x + 2.0, (drop - 0.42) * lower), 7.0, 1.4),
        );

        let inside = self.fill((y - seam).max(floor - y), 0.0) * ramp(1.0, 0.95, reach) * parted;
        self.over(self.between_lips(x, seam - y, y - floor, across), inside);
        let weight = (0.66 - 0.24 * (PI * across * across).sin().powi(2)) * (1.0 - 0.5 * parted);
        let seam_line = self.line(
            (y - seam).hypot((reach - 1.0).max(0.0) * half_width),
            weight,
        );
        self.over(
            lip * vec3(0.2, 0.11, 0.11),
            ((1.2 + 0.5 * self.blur) * seam_line).min(0.9),
        );
        let corner = vec2(x - half_width, y - 4.5 * smile);
        self.tint(SHADE, 0.5 * self.blob(corner - vec2(0.6, 0.2), 2.4, 2.8));
        let dimpled =
            features.dimples * (0.45 + 0.35 * saturate(smile)) * bell((corner.y - 1.0) / 4.0);
        self.tint(
            SHADE,
            0.6 * dimpled * self.line(corner.x - 9.0 + 0.06 * corner.y * corner.y, 1.3),
        );
    }

    /// Lips are darker and redder than fair skin, and pinker than dark skin.
    fn lip_colour(&self) -> Vec3 {
        let Features {
            lip_tint, lipstick, ..
        } = self.face.features;
        let fairness = self.fairness();
        let natural =
            self.skin * vec3(1.15, 0.74, 1.25).lerp(vec3(0.76, 0.36, 0.52), fairness.sqrt());
        self.skin.lerp(natural, lip_tint).lerp(
            self.face.dyes.lipstick * (0.1 + 0.9 * fairness.sqrt()),
            lipstick,
        )
    }

    /// The teeth and the tongue, `drop` under the upper lip and `height` over the lower.
    fn between_lips(&self, x: f32, drop: f32, height: f32, across: f32) -> Vec3 {
        let tooth_gap = self.face.features.tooth_gap;
        let dark = vec3(0.035, 0.005, 0.006).lerp(
            vec3(0.26, 0.05, 0.05),
            ramp(4.5, 1.0, height) * ramp(0.75, 0.3, across),
        );
        let gaps = (1.0 + 3.0 * tooth_gap) * self.line(x, 0.3 + 0.25 * tooth_gap)
            + [7.0, 12.6, 17.5]
                .map(|gap| self.line(x - gap, 0.5))
                .iter()
                .sum::<f32>();
        let shade = (0.1 + 0.9 * ramp(0.9, 0.1, across))
            * (1.0 - 0.3 * gaps - 0.5 * ramp(2.4, 0.0, drop)).max(0.0);
        let teeth = vec3(0.86, 0.78, 0.65) * (0.6 + 0.32 * self.fairness()) * shade;
        let shown = 5.6 * (1.0 - 0.9 * across * across) - 0.8 * gaps.min(1.0);
        dark.lerp(
            teeth,
            self.fill(drop - shown, 0.05) * ramp(0.82, 0.62, across),
        )
    }
}
