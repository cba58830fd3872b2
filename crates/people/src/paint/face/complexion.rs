//! The colour of the face's skin, its lines and marks, and the nose. Matches `shaders/face/complexion.glsl`.

use glam::{Vec2, vec2, vec3};

use super::brush::{FLUSH, FaceBrush, SHADE, arch, bell, noise, saturate, striped, turned};
use crate::catalog::head::Features;
use crate::maths::{mix, smoothstep as ramp};
use crate::paint::noise::{hash, resolved};

impl FaceBrush<'_> {
    /// `point` is not mirrored.
    pub fn complexion(&mut self, point: Vec2) {
        let features = &self.face.features;
        let place = self.place;
        let Features {
            chin_height,
            blusher_sweep: sweep,
            freckle_spread: spread,
            mole_size,
            age,
            ..
        } = *features;
        let chin = self.blob(place - vec2(0.0, chin_height + 15.0), 16.0, 10.0);
        self.tint(
            FLUSH,
            1.25 * features.blush * (self.blob(place - vec2(42.0, -29.0), 21.0, 16.0) + 0.3 * chin),
        );
        let shaven = ramp(
            20.0,
            -8.0,
            place.y - features.mouth_height - 0.004 * place.x * place.x,
        );
        self.tint(
            vec3(0.76, 0.77, 0.82),
            0.5 * features.whisker_shade * shaven * ramp(-22.0, 0.0, place.y - chin_height),
        );
        let from_cheek = turned(
            place - vec2(43.0, -29.0) - sweep * vec2(7.0, -3.0),
            32.0 * sweep,
        );
        let cheek = self.blob(from_cheek, 16.0 + 6.0 * sweep, 12.0 - 4.0 * sweep);
        self.over(
            self.face.dyes.blusher * (0.08 + 0.92 * self.fairness()),
            features.blusher * cheek,
        );

        let freckled = self.blob(
            place - vec2(16.0, -20.0),
            32.0 * (1.0 + spread),
            13.0 * (1.0 + spread),
        ) + 0.6 * saturate(spread) * self.blob(place - vec2(0.0, 40.0), 46.0, 20.0);
        let freckles =
            self.dots(point, 3.2, 0.75, 0.25) + self.dots(turned(point, 30.0), 5.1, 1.05, 0.45);
        let spotted = 0.5
            * age
            * age
            * self.dots(turned(point, 50.0), 11.0, 2.0, 0.7)
            * ramp(20.0, 50.0, place.x);
        self.tint(
            vec3(0.6, 0.42, 0.3),
            (features.freckles * freckled * freckles + spotted).min(1.0),
        );
        let from_mole = point.distance(vec2(features.mole_x, features.mole_y));
        let mole =
            saturate(mole_size) * self.fill(from_mole - mole_size, 0.2) * resolved(0.4 * self.blur);
        let scattered =
            features.moles * ramp(12.0, 22.0, place.x) * self.dots(point + 7.0, 24.0, 0.95, 0.72);
        self.tint(
            vec3(0.24, 0.17, 0.15),
            (0.9 * mole + 1.5 * scattered).min(0.9),
        );
        self.nose();
        self.tint(SHADE, self.expression_lines() + self.age_lines());
    }

    pub fn scar(&mut self, point: Vec2) {
        let Features {
            scar_x,
            scar_y,
            scar_angle,
            scar_length,
            scar_stitches,
            ..
        } = self.face.features;
        let at = turned(point - vec2(scar_x, scar_y), scar_angle);
        let taper = arch((at.x.abs() / (scar_length + 1e-3)).min(1.0), 0.5) * saturate(scar_length);
        let from_cut = at.y + 0.012 * at.x * at.x;
        let stitches = scar_stitches
            * self.line(5.0 * striped(at.x / 5.0), 0.5)
            * self.fill(from_cut.abs() - 2.6, 0.3);
        self.tint(
            vec3(0.74, 0.48, 0.48),
            taper * (0.8 * self.line(from_cut, 1.7) + stitches),
        );
        self.over(
            self.skin * vec3(1.15, 1.05, 1.15) + 0.015,
            0.9 * taper * self.line(from_cut, 0.8),
        );
    }

    /// One dot in each cell of a grid, with a strength from 0 to 1; far away, their mean.
    fn dots(&self, point: Vec2, spacing: f32, radius: f32, rarity: f32) -> f32 {
        let cell = (point / spacing).floor();
        let seed = 3 * (cell.x as i32 + 157 * cell.y as i32);
        let centre = spacing * (cell + 0.25 + 0.5 * vec2(hash(seed), hash(seed + 1)));
        let strength = saturate((hash(seed + 2) - rarity) / (1.0 - rarity));
        let seen = strength
            * self.fill(
                point.distance(centre) - radius * (0.5 + 0.5 * strength),
                0.2,
            );
        mix(
            (radius / spacing).powi(2) * (1.0 - rarity),
            seen,
            resolved(0.9 * self.blur / radius),
        )
    }

    fn nose(&mut self) {
        let features = &self.face.features;
        let Features {
            nose_tilt,
            wing_spread,
            wing_level,
            ..
        } = *features;
        let at = (self.place - vec2(0.0, features.nose_height))
            / vec2(features.nose_width, features.nose_length);
        self.tint(
            FLUSH,
            0.9 * features.blush * self.blob(at - vec2(0.0, -32.0), 13.0, 10.0),
        );
        self.tint(SHADE, 0.16 * self.blob(at - vec2(0.0, -41.5), 11.0, 3.0));
        let from_wing = at - vec2(wing_spread, wing_level);
        let outward = from_wing / (from_wing.length() + 1e-3);
        let rim = from_wing.length() - 1.12 * features.wing_size;
        let outer = ramp(-0.45, 0.75, outward.x + 0.15 * outward.y);
        self.tint(
            SHADE,
            0.42 * outer * self.line(rim, if rim > 0.0 { 1.7 } else { 0.9 }),
        );
        let size = features.nostril * vec2(2.9, 1.15 + 0.25 * nose_tilt);
        let centre = vec2(
            0.72 * wing_spread,
            0.5 * wing_level - 21.4 + 0.8 * nose_tilt,
        );
        let hole = turned(at - centre, 12.0 - 8.0 * nose_tilt) / size;
        let dark = self.fill(
            size.y * (hole.length() - 1.0),
            mix(0.9, 0.35, ramp(-0.5, 0.5, hole.y)),
        );
        self.tint(vec3(0.3, 0.14, 0.13), 0.8 * dark);
    }

    /// Laugh lines, crow's feet, and the lines of the forehead and the frown.
    fn expression_lines(&self) -> f32 {
        let features = &self.face.features;
        let Vec2 { x, y } = self.place;
        let Features {
            brow_height,
            nose_width,
            nose_length,
            ..
        } = *features;
        let wing = vec2(
            (features.wing_spread + features.wing_size) * nose_width,
            features.nose_height + (features.wing_level + 4.0) * nose_length,
        );
        let fold = saturate((wing.y - y) / (wing.y + 9.0 - features.mouth_height));
        let from_fold = x - mix(wing.x, self.mouth_half_width() + 7.0, (1.75 * fold).sin());
        let folded = (0.5 * features.laugh_lines + 0.08 * features.smile)
            * arch(2.0 * fold - 1.0, 0.8)
            * (1.2 - 0.6 * fold);
        let laugh = folded * self.line(from_fold, if from_fold > 0.0 { 1.6 } else { 3.8 });

        let out = x - features.eye_spacing - features.eye_width * features.eye_size;
        let level = y - features.eye_height - 0.25 * features.eye_tilt + 0.5;
        let fan = self.line(level.abs() - 0.5 * out - 1.0, 0.55)
            + self.line(level + 0.02 * out * out, 0.55);
        let crows = features.crows_feet * 0.46 * bell((out - 7.5) / 5.5) * fan;
        let up = y - brow_height - 0.7 * (x / 10.0).cos() + 0.002 * x * x
            - 2.0 * noise(0.05 * self.side * x + 9.0, 0.0)
            - 1.0;
        let furrowed = 0.36
            * features.forehead_lines
            * bell((x / 38.0).powi(2))
            * bell(((up - 24.0) / 12.0).powi(2));
        let forehead =
            furrowed * resolved(0.6 * self.blur) * self.line(7.5 * striped(up / 7.5), 0.9);
        let knitted = 0.4 * features.frown_lines * bell((y - brow_height - 1.0) / 6.5);
        laugh
            + crows
            + forehead
            + knitted * self.line(x - 4.2 - 0.02 * (y - brow_height).powi(2), 0.8)
    }

    /// The lines that only age brings, and the chin's cleft.
    fn age_lines(&self) -> f32 {
        let features = &self.face.features;
        let Vec2 { x, y } = self.place;
        let old = features.age.powi(2);
        let under = y - features.mouth_height;
        let beside = x - features.eye_spacing - 5.0;
        let marionette = self.line(x - self.mouth_half_width() - 2.0 + 0.3 * under, 2.3)
            * bell((under + 9.0) / 8.0);
        let cheek =
            self.line(x - 47.0 + 0.008 * (under - 12.0).powi(2), 2.8) * bell((under - 6.0) / 14.0);
        let outer_cheek =
            self.line(x - 55.0 + 0.012 * (under - 22.0).powi(2), 2.2) * bell((under - 18.0) / 13.0);
        let pursed = self.line(4.6 * striped(x / (4.6 + 0.05 * under.abs())), 0.6)
            * bell((under.abs() - features.upper_lip - 4.0) / 4.0)
            * (bell((x / 19.0).powi(2)) * resolved(1.2 * self.blur));
        let pouch = self.line(
            y - features.eye_height + 18.0 - 0.016 * beside * beside,
            2.0,
        ) * bell(beside / 14.0);
        let cleft = 0.36
            * features.chin_cleft
            * self.line(x, 1.7)
            * bell((y - features.chin_height - 13.0) / 6.0);
        old * (0.5 * marionette
            + 0.32 * cheek
            + 0.34 * pouch
            + old * (0.26 * outer_cheek + 0.2 * pursed))
            + cleft
    }
}
