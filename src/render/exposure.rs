//! Exposes the street for its subject.
//!
//! The meter reads the light that falls on the subject, and not what they reflect, so the colour of their skin or
//! their coat changes nothing.

use glam::{Vec3, vec3};

use crate::content::Light;

/// The reading of a subject in full sun, which needs no correction.
const FULL_SUN: f32 = 1.0;
/// The share of a change in the light, in stops, that is made up for. The rest is left to look like shade or night.
const ADAPTATION: f32 = 0.75;
const MOST_STOPS: f32 = 1.3;
/// Seconds in which the exposure goes two thirds of the way to the reading.
const SETTLING: f32 = 0.6;
/// A subject that moves this many metres between frames is a new one, after a cut.
const CUT: f32 = 2.0;

/// The share of the exposure's stops that the sun is given.
const SUN_SHARE: f32 = 0.3;

/// The light once it is opened up by so many stops. The sky keeps its brightness and the sun nearly does, as a
/// printer would hold them back, so that a subject in the shade does not bleach the street behind them.
pub(super) fn exposed(light: Light, stops: f32) -> Light {
    Light {
        key: light.key * (SUN_SHARE * stops).exp2(),
        fill: light.fill * stops.exp2(),
        sky: light.sky * stops.exp2(),
        ground: light.ground * stops.exp2(),
        ..light
    }
}

/// The light that reaches the subject.
pub(super) struct Incident {
    /// The share of them that the sun is on.
    pub sunlit: f32,
    /// The cosine between the sun and the camera, as they see them.
    pub sun_in_front: f32,
    /// As [`crate::scenery::Lamp::light_on`] gives it.
    pub lamplight: f32,
}

impl Incident {
    fn stops(&self, light: &Light) -> f32 {
        let luminance = |colour: Vec3| colour.dot(vec3(0.2126, 0.7152, 0.0722));
        let sun = luminance(light.key) * self.sunlit * (0.45 + 0.25 * self.sun_in_front);
        let soft = luminance(light.fill + 0.5 * (light.sky + light.ground));
        let reading = sun + soft + 0.6 * light.lamps * self.lamplight;
        (ADAPTATION * (FULL_SUN / reading.max(1e-3)).log2()).clamp(0.0, MOST_STOPS)
    }
}

#[derive(Default)]
pub(super) struct Exposure {
    /// The subject, the seconds of play and the stops of the last frame.
    last: Option<(Vec3, f32, f32)>,
}

impl Exposure {
    /// How many stops to open up, `seconds` into play.
    pub(super) fn follow(
        &mut self,
        subject: Vec3,
        seconds: f32,
        light: &Light,
        incident: &Incident,
    ) -> f32 {
        let wanted = incident.stops(light);
        let same = self.last.filter(|(was, ..)| was.distance(subject) < CUT);
        let stops = same.map_or(wanted, |(_, then, stops)| {
            wanted + (stops - wanted) * (-(seconds - then).abs() / SETTLING).exp()
        });
        self.last = Some((subject, seconds, stops));
        stops
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_opens_up_gently_in_shade_at_any_frame_rate_and_at_once_after_a_cut() {
        let daylight = &crate::content::GameCatalog::built_in().unwrap().daylight;
        let noon = daylight.at(12.5);
        let [sun, shade] = [1.0, 0.0].map(|sunlit| Incident {
            sunlit,
            sun_in_front: 1.0,
            lamplight: 0.0,
        });
        let after = |seconds: f32, frames: u8, moved: f32| {
            let mut exposure = Exposure::default();
            let mut stops = exposure.follow(Vec3::ZERO, 0.0, &noon, &sun);
            for frame in 1..=frames {
                let now = seconds * f32::from(frame) / f32::from(frames);
                stops = exposure.follow(Vec3::X * moved, now, &noon, &shade);
            }
            stops
        };
        let settled = after(10.0, 1, 0.0);
        assert!(after(0.0, 0, 0.0) < 0.1 && (0.5..=1.3).contains(&settled));
        assert!(after(0.1, 6, 0.0) < 0.25 * settled);
        assert!((after(0.5, 5, 0.0) - after(0.5, 120, 0.0)).abs() < 1e-3);
        assert!((after(0.01, 1, 5.0) - settled).abs() < 1e-3);
        assert!(shade.stops(&daylight.at(0.0)) <= 1.3);
    }
}
