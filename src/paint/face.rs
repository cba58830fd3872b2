//! The face, painted in front projection of the rest position, in millimetres of head space.
//!
//! The twin of `shaders/face.glsl`, with the eyes open and looking ahead and the catchlight painted in.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, vec2, vec3};

use super::Face;
use super::noise::{hash, noise, resolved};
use crate::body::curve::{mix, smoothstep as ramp};
use crate::catalog::head::Features;

const SHADE: Vec3 = vec3(0.62, 0.44, 0.42);
const FLUSH: Vec3 = vec3(1.0, 0.62, 0.62);
const EYE_WHITE: Vec3 = vec3(0.88, 0.83, 0.77);

/// The colour at a point of the front of the head, where a texel spans `pixel` millimetres.
pub(super) fn paint(face: &Face, skin: Vec3, point: Vec3, pixel: f32) -> Vec3 {
    let (place, side) = (vec2(point.x.abs(), point.y), point.x.signum());
    let mut brush = Brush { paint: skin, skin, place, side, blur: (0.6 * pixel).max(0.12) };
    brush.complexion(&face.features);
    brush.eye(&face.features, face.iris);
    brush.brow(&face.features, face.hair);
    brush.mouth(&face.features);
    brush.paint
}

fn bell(value: f32) -> f32 {
    (-value * value).exp()
}

fn arch(across: f32, power: f32) -> f32 {
    (1.0 - across * across).max(1e-6).powf(power)
}

struct Brush {
    paint: Vec3,
    skin: Vec3,
    /// With x mirrored.
    place: Vec2,
    /// The sign of x.
    side: f32,
    /// Half a texel.
    blur: f32,
}

impl Brush {
    fn over(&mut self, colour: Vec3, mask: f32) {
        self.paint = self.paint.lerp(colour, mask);
    }

    fn tint(&mut self, colour: Vec3, mask: f32) {
        self.paint *= Vec3::ONE.lerp(colour, mask);
    }

    /// 1 where `distance` is negative.
    fn fill(&self, distance: f32, soft: f32) -> f32 {
        ramp(self.blur + soft, -self.blur - soft, distance)
    }

    /// Lines and blobs widen and fade as the texel outgrows them.
    fn line(&self, distance: f32, width: f32) -> f32 {
        let seen = width.hypot(self.blur);
        width / seen * bell(distance / seen)
    }

    fn blob(&self, centre: Vec2, size: Vec2) -> f32 {
        self.line(self.place.x - centre.x, size.x) * self.line(self.place.y - centre.y, size.y)
    }

    /// Dark skin needs dimmer whites, and lips near its own value.
    fn fairness(&self) -> f32 {
        (self.skin.y / 0.4).min(1.0)
    }

    fn freckle_dots(&self) -> f32 {
        let point = self.place * vec2(self.side, 1.0);
        let cell = (point / 3.5).floor();
        let seed = 3 * (cell.x as i32 + 157 * cell.y as i32);
        let centre = 3.5 * (cell + 0.25 + 0.5 * vec2(hash(seed), hash(seed + 1)));
        mix(0.04, hash(seed + 2).powi(2) * self.fill(point.distance(centre) - 0.7, 0.2), resolved(self.blur))
    }

    fn complexion(&mut self, features: &Features) {
        let &Features { age, nose_width, eye_spacing, .. } = features;
        let Vec2 { x, y } = self.place;
        let (nose_x, nose_y, from_pupil) = (x / nose_width, -35.0 * features.nose_length, x - eye_spacing);
        let cheek = self.blob(vec2(43.0, -29.0), vec2(20.0, 15.0));
        self.tint(
            FLUSH,
            features.blush * (1.3 * cheek + self.blob(vec2(0.0, nose_y + 2.0), vec2(12.0, 10.0))),
        );
        let mut shade = 0.32 * self.blob(vec2(eye_spacing - 1.0, 5.0), vec2(19.0, 9.0));
        shade +=
            1.2 * features.freckles * self.freckle_dots() * self.blob(vec2(22.0, -21.0), vec2(32.0, 13.0));
        shade += 0.15 * self.blob(vec2(0.0, nose_y - 5.0), vec2(11.0 * nose_width, 3.0));
        shade +=
            0.4 * self.line((nose_x - 10.5).hypot(y - nose_y - 0.5) - 6.6, 1.1) * ramp(11.0, 16.0, nose_x);
        let fold = ((nose_y + 2.0 - y) / (nose_y + 6.0 - features.mouth_height)).clamp(0.0, 1.0);
        let fold_x = mix(17.0 * nose_width, features.mouth_width + 7.0, (PI / 2.0 * fold).sin());
        let fold_depth = 0.45 * age + 0.1 * features.smile.max(0.0) + 0.015 * features.mouth_open;
        shade += fold_depth
            * self.line(x - fold_x, if x > fold_x { 1.4 } else { 3.0 })
            * arch(2.0 * fold - 1.0, 0.9);
        let bag = self.line(y + 10.5 - 0.018 * from_pupil * from_pupil, 1.1) * bell(from_pupil / 12.0);
        let crows_feet = self.line(y.abs() - 0.42 * (from_pupil - 13.0), 0.6) + self.line(y, 0.6);
        let furrow = (y - 40.0 - 1.2 * (x / 9.0).cos() + 0.002 * x * x).abs() - 4.0;
        let forehead = self.line(furrow, 0.9) * bell((x / 32.0).powi(2));
        shade +=
            age * age * (0.38 * bag + 0.4 * crows_feet * bell((from_pupil - 22.0) / 4.0) + 0.34 * forehead);
        let above_mouth = y - features.mouth_height;
        let marionette = self.line(x - features.mouth_width - 3.0 + 0.25 * above_mouth, 1.5)
            * bell((above_mouth + 9.0) / 8.0);
        let frown = self.line(x - 4.0, 0.8) * bell((y - 19.0) / 6.0);
        let hollow = self.blob(vec2(eye_spacing - 4.0, -11.0), vec2(14.0, 4.0));
        shade += age * age * (0.32 * marionette + 0.2 * frown + 0.2 * hollow);
        self.tint(SHADE, shade);
        let to_nostril = vec2((nose_x - 7.5) / 3.4, (y - nose_y + 3.8 - 0.15 * (x - 7.5 * nose_width)) / 1.4);
        self.tint(vec3(0.3, 0.17, 0.16), 0.75 * self.fill(1.4 * (to_nostril.length() - 1.0), 0.6));
    }

    fn eye(&mut self, features: &Features, iris_colour: Vec3) {
        let &Features { eye_width, upper_lid, lid_crease, iris_radius, lash_wing, .. } = features;
        let (y, from_pupil) = (self.place.y, self.place.x - features.eye_spacing);
        let reach = (from_pupil - 0.9) / eye_width;
        let across = reach.clamp(-1.0, 1.0);
        let (axis, corner) = (features.eye_tilt * across - 0.9, across.powi(4));
        let drop = features.lower_lid - 0.9 - 1.2 * features.smile - 0.22 * features.mouth_open;
        let lower = axis - drop * arch(across, 0.85) * (1.0 + 0.18 * across);
        let upper = axis
            + (upper_lid - 0.4 - 0.6 * features.age)
                * arch(across, 0.72)
                * (1.0 - (features.lid_peak + 0.1 * features.age) * across);
        let off_lids = (y - upper).max(lower - y) / (1.0 + 0.9 * corner).sqrt();
        let outside = off_lids.max((reach.abs() - 1.0) * eye_width);
        let eye = self.fill(outside, 0.0);

        let wide = (reach / 1.15).clamp(-1.0, 1.0);
        let crease = axis + (upper_lid + lid_crease + 0.6) * arch(wide, 0.65) * (1.0 - 0.08 * wide);
        let lid = 0.55 * self.line(y - crease, if y > crease { 1.1 } else { 0.6 })
            + 0.22 * self.fill(y - crease, 0.0) * ramp(-1.0, 1.0, y - axis);
        self.tint(SHADE, ramp(0.0, 1.5, lid_crease) * ramp(1.1, 0.6, (reach - 0.05).abs()) * lid);
        let rim = self.fill(outside - 0.6, 0.4) * (0.35 + 0.6 * ramp(-0.6, 0.7, reach));
        self.tint(vec3(0.42, 0.28, 0.27), rim * self.fill(y - axis - 1.0, 0.0));

        let white = EYE_WHITE.lerp(vec3(0.69, 0.44, 0.39), ramp(0.55, 1.05, reach.abs()));
        self.over(white * (0.55 + 0.42 * self.fairness()) / (1.0 + 0.16 * self.blur), eye);
        let from_iris = vec2(self.side * from_pupil, y - 0.7);
        let radius = from_iris.length() / iris_radius;
        let spoke = 14.0 * from_iris.x / (radius * iris_radius + 0.1) + from_iris.y.signum() * 30.0;
        let fibres = (noise(spoke) - 0.5) * resolved(4.0 * self.blur);
        let iris =
            iris_colour * (0.55 + 1.25 * ramp(0.3, -0.8, from_iris.y / iris_radius)) * (1.0 + 0.5 * fibres);
        let iris = iris.lerp(0.16 * iris_colour, ramp(0.74, 0.98, radius));
        self.over(iris, eye * self.fill((radius - 1.0) * iris_radius - 0.35 * self.blur, 0.0));
        self.over(Vec3::splat(0.005), eye * self.fill((radius - 0.44) * iris_radius, 0.1));
        self.tint(vec3(0.42, 0.38, 0.42), eye * ramp(3.8, 0.3, upper - y));

        let flick = ((reach - 1.0) * eye_width / lash_wing).clamp(0.0, 1.0);
        let (lash_y, slope) = (upper + 0.75 * lash_wing * flick, (1.0 + 1.6 * corner).sqrt());
        let thickness = features.lash * (0.3 + 0.9 * ramp(-1.0, 0.5, reach)) * slope * (1.0 - flick);
        let lashes = self.fill((lash_y - 0.2 - y).max(y - lash_y - thickness) / slope, 0.0)
            * ramp(-1.06, -0.85, reach)
            * ramp(1.0, 0.8, flick);
        self.over(vec3(0.019, 0.006, 0.004).min(0.12 * self.skin), lashes);
        let catchlight =
            self.fill(from_iris.distance(vec2(-2.5, 1.7)) - 1.25, 0.0) * ramp(3.0, 0.8, self.blur);
        self.over(Vec3::ONE, 0.92 * eye * (1.0 - lashes) * catchlight);
    }

    fn brow(&mut self, features: &Features, hair: Vec3) {
        let Vec2 { x, y } = self.place;
        let reach = (x - features.eye_spacing + 19.0) / 42.0;
        let along = reach.clamp(0.0, 1.0);
        let curve =
            1.0 - ((along - 0.62).min(0.0) / 0.62).powi(2) - 1.35 * ((along - 0.62).max(0.0) / 0.38).powi(2);
        let lift = features.brow_arch * curve + features.brow_tilt * (0.5 - along) + 0.5 * self.side * along;
        let above = y - features.brow_height - lift;
        let slant = mix(0.4, 2.2, ramp(0.0, 0.5, reach));
        let hairs = (noise(1.3 * (x - slant * above)) - 0.5) * resolved(4.0 * self.blur);
        let outside = (42.0 * (0.06 - reach).max(reach - 1.0).max(0.0)).hypot(above)
            - features.brow_thickness * (1.0 - 0.82 * ramp(0.4, 1.05, along))
            - 0.4 * hairs;
        let mask =
            self.fill(outside, 0.2 + 0.7 * ramp(0.2, 0.0, reach)) * (0.7 + 0.25 * ramp(-0.02, 0.25, reach));
        // Brows stay darker than the skin, however pale the hair.
        let colour = 0.6 * hair.min(hair.lerp(0.4 * self.skin, 0.95 - 0.2 * self.fairness()));
        self.over(colour * (1.0 + 0.5 * hairs), mask);
    }

    fn mouth(&mut self, features: &Features) {
        let &Features { smile, mouth_height, mouth_open, upper_lip, lower_lip, lip_tint, .. } = features;
        let Vec2 { x, y } = self.place;
        let half_width = features.mouth_width * (0.95 + 0.1 * smile);
        let reach = x / half_width;
        let across = reach.clamp(1e-4, 1.0);
        let bow = (1.0 - across.powf(2.2)).max(1e-6);
        let (gap, parted, thinning) =
            (mouth_open * bow.powf(0.85), mouth_open.min(1.0), 1.0 - 0.03 * mouth_open);
        let lift = smile * ((5.8 + 0.5 * self.side) * across.powf(2.3) - 0.8);
        let seam = mouth_height + lift - 0.5 * bell(x / 5.0) + 0.3 * gap;
        let upper = upper_lip * bow.powf(1.25) * (1.0 - 0.17 * bell(x / 3.5)) * thinning;
        let lower = lower_lip * arch((across / 0.93).min(1.0), 0.72) * thinning;
        let (ends, lower_top) = (ramp(1.02, 0.9, reach), mouth_height - 0.7 * mouth_open);
        let lip = self.skin * vec3(1.2, 0.85, 1.5).lerp(vec3(0.7, 0.34, 0.47), self.fairness().sqrt());
        // Lips lie in the shade of a beard.
        let lip = lip * (1.0 - 0.22 * features.beard);
        self.tint(SHADE, 0.35 * self.blob(vec2(0.0, lower_top - lower_lip - 2.5), vec2(12.0, 2.4)));
        self.tint(SHADE, 0.12 * self.blob(vec2(0.0, mouth_height + upper_lip + 4.0), vec2(2.6, 4.5)));
        self.over(0.86 * lip, lip_tint * self.fill((y - seam - upper).max(seam - y - 0.3), 0.3) * ends);
        let on_lips = self.fill((y - seam).max(seam - gap - lower - y), 0.5) * ends;
        self.over(1.05 * lip, lip_tint * on_lips);
        let shine = self.blob(vec2(0.0, lower_top - 0.5 * lower_lip), vec2(7.0, 1.3));
        self.over(1.25 * self.paint + 0.05, 0.5 * on_lips * shine);
        let inside = self.fill((y - seam).max(seam - gap - y), 0.0) * ramp(1.0, 0.95, reach) * parted;
        self.over(vec3(0.066, 0.007, 0.008), inside);
        let teeth = vec3(0.84, 0.78, 0.69) * (1.0 - 0.7 * across.powi(3)) * (0.65 + 0.3 * self.fairness());
        let on_teeth =
            self.fill(seam - y - 5.2 * (1.0 - 0.4 * across * across), 0.0) * ramp(0.9, 0.74, reach);
        let gaps: f32 = [0.0, 7.0, 12.5].map(|gap| self.line(x - gap, 0.35)).iter().sum();
        self.over(teeth * (1.0 - 0.22 * gaps - 0.3 * ramp(1.8, 0.0, seam - y)), inside * on_teeth);
        let weight = (0.72 - 0.3 * (PI * across * across).sin().powi(2)) * (1.0 - 0.5 * parted);
        let seam_line = self.line((y - seam).hypot((reach - 1.0).max(0.0) * half_width), weight);
        self.over(lip * vec3(0.2, 0.12, 0.12), ((1.25 + 0.5 * self.blur) * seam_line).min(0.9));
        self.tint(SHADE, 0.5 * self.blob(vec2(half_width + 0.8, mouth_height + 5.2 * smile), vec2(2.4, 2.6)));
    }
}
