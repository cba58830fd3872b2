//! The eye with its lids, lashes and make-up. Matches `shaders/face/eyes.glsl`.

use glam::{Vec2, Vec3, vec2, vec3};

use super::brush::{FaceBrush, SHADE, arch, bell, noise, saturate, striped, turned};
use crate::catalog::head::Features;
use crate::maths::{mix, smoothstep as ramp};
use crate::paint::noise::{hash, resolved};

const EYE_WHITE: Vec3 = vec3(0.82, 0.77, 0.72);

/// A point, and the lids at its place across the eye, in the eye's own frame.
struct Lids {
    at: Vec2,
    /// −1 at the inner corner and 1 at the outer; then the same, held to that range.
    reach: f32,
    across: f32,
    /// 1 at the inner corner, 0 from the middle outward.
    inner: f32,
    /// The heights of the line between the corners, and of each lid.
    axis: f32,
    lower: f32,
    upper: f32,
    /// Negative between the lids.
    outside: f32,
}

impl Lids {
    fn new(features: &Features, place: Vec2) -> Self {
        let Features {
            eye_width,
            inner_corner,
            lid_hood,
            lid_round,
            lid_peak,
            lid_dip,
            ..
        } = *features;
        let at = turned(
            place - vec2(features.eye_spacing, features.eye_height),
            features.eye_tilt,
        ) / features.eye_size;
        let reach = (at.x - 0.4) / eye_width;
        let across = reach.clamp(-1.0, 1.0);
        let bow = 1.0 - across * across;
        let inner = ramp(0.0, -1.0, across);
        let axis = -0.7 - (0.7 + 1.1 * inner_corner) * inner * inner;
        let depth = (features.lower_lid + 0.3 - 0.7 * features.smile).max(0.9);
        let lower = axis - depth * arch(across - lid_dip * bow, 0.85 + 0.35 * inner);
        let dome = arch(
            across + lid_peak * bow,
            0.86 - 0.36 * lid_round - 0.22 * inner_corner * inner,
        );
        let upper =
            axis + features.upper_lid * dome * (1.0 - 0.16 * lid_hood * ramp(-0.3, 0.8, across));
        let beyond = (at.y - upper).max(lower - at.y) / (1.0 + 0.9 * across.powi(4)).sqrt();
        Self {
            at,
            reach,
            across,
            inner,
            axis,
            lower,
            upper,
            outside: beyond.max((reach.abs() - 1.0) * eye_width),
        }
    }
}

impl FaceBrush<'_> {
    /// Paints the eye, and returns the strength of its catchlight, which is added last.
    pub fn eye(&mut self) -> f32 {
        let features = &self.face.features;
        let Features {
            eye_spacing,
            eye_height,
            eye_size,
            iris_radius,
            lower_lash,
            ..
        } = *features;
        let lids = Lids::new(features, self.place);
        let Lids {
            at: Vec2 { y, .. },
            reach,
            axis,
            lower,
            upper,
            outside,
            ..
        } = lids;
        self.socket(&lids);

        // The lower lid's wet rim, with its lashes under it.
        let eye = self.fill(outside, 0.0);
        let below = self.fill(y - axis - 0.6, 0.2);
        self.tint(
            vec3(0.95, 0.66, 0.64),
            0.6 * self.line(outside, 1.0) * below,
        );
        let lashed = lower_lash * (0.25 + ramp(-0.9, 0.6, reach)) * 1.2 * below;
        self.over(
            self.lash_colour(),
            (lashed * self.line(outside - 0.55, 0.42 + 0.4 * lower_lash)).min(0.95),
        );

        let white = EYE_WHITE.lerp(vec3(0.62, 0.44, 0.42), ramp(0.35, 1.1, reach.abs()));
        let white = white.lerp(
            vec3(0.6, 0.24, 0.2),
            ramp(-0.76, -0.9, reach) * saturate(1.0 - features.inner_corner),
        );
        self.over(
            white * (0.44 + 0.52 * self.fairness()) / (1.0 + 0.09 * self.blur),
            eye,
        );
        let spot = vec2(
            self.side * (self.place.x - eye_spacing),
            self.place.y - eye_height - 0.5,
        ) / eye_size;
        self.over(
            self.iris(spot),
            eye * self.fill(spot.length() - iris_radius - 0.35 * self.blur, 0.12),
        );
        self.tint(
            vec3(0.36, 0.32, 0.36),
            eye * (ramp(4.8, 0.3, upper - y) + 0.3 * ramp(1.3, 0.0, y - lower)),
        );

        let lashes = self.lashes(&lids);
        self.over(self.lash_colour(), lashes);
        let glint = 0.95
            * self.fill(
                spot.distance(iris_radius * vec2(-0.34, 0.26)) - 0.17 * iris_radius,
                0.05,
            );
        let pooled = 0.1 * self.blob(spot - iris_radius * vec2(0.36, -0.42), 1.8, 1.1);
        eye * (1.0 - lashes) * ramp(3.0, 0.8, self.blur) * (glint + pooled)
    }

    fn lash_colour(&self) -> Vec3 {
        let natural = vec3(0.02, 0.008, 0.006).min(0.1 * self.skin);
        natural.lerp(
            self.face.dyes.liner,
            ramp(0.0, 0.5, self.face.features.liner),
        )
    }

    /// The socket's shade, the make-up over it, the fold of the upper lid and the bag under the lower.
    fn socket(
        &mut self,
        &Lids {
            at,
            reach,
            across,
            inner,
            axis,
            outside,
            ..
        }: &Lids,
    ) {
        let features = &self.face.features;
        let Features {
            eyeshadow_reach,
            lid_hood,
            lid_crease,
            eye_bags,
            ..
        } = *features;
        let hollow = 0.8 * self.blob(at - vec2(-1.0, 7.0), 19.0, 7.5)
            + 0.7 * self.blob(at - vec2(-16.0, 1.0), 6.0, 9.0);
        self.tint(vec3(0.66, 0.5, 0.5), features.eye_shade * hollow);
        let swept = at.y - axis - 0.45 * eyeshadow_reach * at.x.max(0.0);
        let from_middle = vec2(
            (at.x - 2.0 - 3.0 * eyeshadow_reach) / (19.0 + 4.0 * eyeshadow_reach),
            swept / 14.5,
        );
        let shadow = ramp(1.15, 0.55, from_middle.length())
            * ramp(-1.5, 1.5, swept).max(features.eyeshadow_under * ramp(4.5, 0.5, outside))
            * (0.6 + 0.4 * ramp(-0.8, 0.6, reach));
        self.over(
            self.face.dyes.eyeshadow * (0.5 + 0.5 * self.fairness()),
            features.eyeshadow * shadow,
        );

        let hooding = lid_hood * ramp(-0.5, 1.1, reach);
        let wide =
            (reach / 1.2).clamp(-1.0, 1.0) + 0.6 * features.lid_peak * (1.0 - across * across);
        let dome = arch(wide, 0.66 + 0.3 * features.inner_corner * inner);
        let over = at.y - (axis + (features.upper_lid + lid_crease + 1.2) * dome - 2.6 * hooding);
        let folded =
            ramp(0.0, 1.4, lid_crease) * ramp(1.2, 0.7, (reach - 0.08 - 0.12 * lid_hood).abs());
        let crease =
            (0.5 + 0.3 * hooding.max(0.0)) * self.line(over, if over > 0.0 { 0.95 } else { 0.5 });
        self.tint(
            SHADE,
            folded * (crease + 0.14 * self.fill(over, 0.0) * ramp(-1.0, 1.0, at.y - axis)),
        );
        let bag = self.line(
            at.y + features.lower_lid + 5.4 - 0.017 * (at.x - 2.0).powi(2),
            1.2,
        );
        let trough = self.blob(at - vec2(-6.0, -9.0), 10.0, 4.0);
        self.tint(
            SHADE,
            eye_bags * (0.4 * bag * bell((at.x + 1.0) / 13.0) + 0.25 * trough),
        );
    }

    fn iris(&self, spot: Vec2) -> Vec3 {
        let Features {
            iris_radius, pupil, ..
        } = self.face.features;
        let colour = self.face.iris;
        let radius = spot.length() / iris_radius;
        let round = 12.0 * spot.x / (spot.length() + 0.1) + if spot.y > 0.0 { 30.0 } else { 60.0 };
        let fibres = noise(round, 0.0) * resolved(4.0 * self.blur);
        // Light from above crosses the cornea and pools in the lower half.
        let iris =
            colour * (0.45 + 1.15 * ramp(0.45, -0.75, spot.y / iris_radius)) * (1.0 + 0.7 * fibres);
        let iris = iris * Vec3::ONE.lerp(vec3(1.1, 0.75, 0.45), ramp(pupil + 0.25, pupil, radius));
        let iris = iris.lerp(0.14 * colour, ramp(0.72, 0.98, radius));
        // An iris of a few texels is darkened, or filtering would lose it in the white.
        let iris = iris * mix(1.0, 0.3, ramp(0.8, 3.0, self.blur));
        iris.lerp(
            Vec3::splat(0.004),
            self.fill((radius - pupil) * iris_radius, 0.15),
        )
    }

    /// The lash line thickens outward and flicks past the corner; single lashes stand out of it.
    fn lashes(
        &self,
        &Lids {
            at,
            reach,
            across,
            upper,
            ..
        }: &Lids,
    ) -> f32 {
        let Features {
            eye_width,
            lash,
            lash_wing,
            lash_length,
            liner,
            ..
        } = self.face.features;
        let flick = saturate((reach - 1.0) * eye_width / lash_wing);
        let slope = (1.0 + 1.6 * across.powi(4)).sqrt();
        let rise = at.y - upper - 0.6 * lash_wing * flick;
        let thickness =
            (lash + 0.8 * liner) * (0.36 + 0.85 * ramp(-1.0, 0.6, reach)) * slope * (1.0 - flick);
        let band = self.fill((-0.25 - rise).max(rise - thickness) / slope, 0.05);
        let away = rise - 0.8 * thickness;
        let tall = 1.9 * lash_length * ramp(-0.5, 0.8, reach) + 1e-3;
        let strand = (at.x - away * (0.5 + 1.3 * across + 0.1 * away)) / 2.6;
        let left = saturate(1.0 - away / (tall * (0.6 + 0.4 * hash(strand.floor() as i32))));
        let single =
            saturate(3.0 * left) * self.fill(2.6 * striped(strand).abs() - 1.1 * left * left, 0.25);
        let fringe = mix(0.35 * left, single, resolved(1.6 * self.blur))
            * (ramp(-0.4, 0.0, away) * ramp(1.22, 1.0, reach) * saturate(tall));
        band.max(fringe) * ramp(-1.05, -0.85, reach) * ramp(1.0, 0.8, flick)
    }
}
