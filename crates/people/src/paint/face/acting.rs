//! Expressions on the CPU, for baked textures and exported morph targets.

use glam::{Vec3, vec3};

use super::Face;
use super::brush::{bell, saturate};
use crate::maths::{mix, smoothstep as ramp};
use crate::paint::Expression;

/// Millimetres that the chin drops when the mouth is wide open.
const JAW_TRAVEL: f32 = 13.0;

impl Face {
    /// This face with an expression built into its features, and its eyes `shut` from 0 to 1. The shaders'
    /// `act_` terms become changes of features, which is close to what they paint but not exact.
    pub(crate) fn acting(
        &self,
        Expression {
            smile,
            jaw,
            pucker,
            raise,
            knit,
            ..
        }: Expression,
        shut: f32,
    ) -> Self {
        let mut face = self.clone();
        let was = self.features;
        let grin = smile.max(0.0);
        let is = &mut face.features;
        is.smile += smile
            * if smile > 0.0 {
                1.45 - 0.75 * was.smile
            } else {
                0.55 + was.smile
            };
        is.mouth_width *=
            (0.96 + 0.07 * was.smile + 0.16 * grin - 0.32 * pucker) / (0.96 + 0.07 * is.smile);
        is.mouth_open = was.mouth_open * saturate(1.0 + smile - 0.6 * jaw)
            + (1.35 + 0.3 * grin) * JAW_TRAVEL * jaw;
        is.brow_gap -= 2.2 * knit;
        is.brow_height += 7.0 * raise - 1.9 * knit;
        is.brow_tilt += ((5.4 * knit - 3.0 * raise) / was.brow_length).to_degrees();
        is.forehead_lines += 0.5 * raise;
        is.frown_lines += knit;
        is.laugh_lines += 0.5 * grin;
        is.eye_bags += 0.4 * grin;
        // The lower lid rises with the smile by itself, so that share is taken out again.
        is.lower_lid += 0.7 * (is.smile - was.smile) - 3.2 * grin - 1.2 * knit + 0.5 * raise;
        let closed = -1.3 * (is.lower_lid + 0.3 - 0.7 * is.smile).max(0.9);
        is.upper_lid = mix(
            was.upper_lid + 1.5 * raise - 1.6 * knit - 0.9 * grin,
            closed,
            shut,
        );
        is.lid_crease += (was.upper_lid - is.upper_lid) * saturate(was.lid_crease);
        is.lash_length *= 1.0 - shut;
        face
    }

    /// How far an expression moves a point of the skin, in millimetres. Matches `acted_shift` in
    /// `shaders/face/acting.glsl`.
    pub(crate) fn shift(
        &self,
        Expression {
            smile, jaw, pucker, ..
        }: Expression,
        point: Vec3,
    ) -> Vec3 {
        let x = point.x.abs();
        let y = point.y - self.features.mouth_height;
        let spread = 3.5 + 16.0 * ramp(12.0, 45.0, x);
        let front = ramp(30.0, 60.0, point.z);
        let grin = smile.max(0.0);
        let on_jaw = ramp(spread, -spread, y + 1.0)
            * ramp(0.0, 85.0, point.z)
            * ramp(Self::LOWEST, self.features.chin_height - 8.0, point.y);
        let cheek = front * grin * bell((x - 38.0) / 20.0) * bell((y - 24.0) / 19.0);
        let lips = front * (pucker - 0.6 * grin) * bell(x / 24.0) * bell(y / 13.0);
        let side = if x == 0.0 { 0.0 } else { point.x.signum() };
        JAW_TRAVEL * jaw * on_jaw * vec3(0.0, -1.0, -0.45)
            + cheek * vec3(2.4 * side, 3.6, 3.2)
            + Vec3::Z * 2.6 * lips
    }
}
