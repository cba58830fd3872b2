//! The light at each time of day, from `daylight.ron`.

use flaneur_people::catalog::{ContentError, Files};
use flaneur_people::internal::check_ranges;
#[cfg(feature = "game")]
use flaneur_people::maths::Portable;
use glam::Vec3;
use serde::Deserialize;

const FILE: &str = "daylight.ron";

/// The light at one hour. Colours are linear RGB, and the file explains each field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Light {
    pub hour: f32,
    pub elevation: f32,
    pub bearing: f32,
    pub key: Vec3,
    pub fill: Vec3,
    pub sky: Vec3,
    pub ground: Vec3,
    pub haze: Vec3,
    pub zenith: Vec3,
    pub lamps: f32,
    pub stars: f32,
}

#[cfg(feature = "game")]
impl Light {
    /// The unit direction toward the sun or the moon.
    pub fn direction(&self) -> Vec3 {
        let (up, out) = self.elevation.to_radians().sine_cosine();
        glam::Quat::from_rotation_y(self.bearing.to_radians()) * Vec3::new(0.0, up, out)
    }
}

/// A whole day's light.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Daylight {
    /// The hour at which a street opens.
    pub opening: f32,
    /// In order, and not empty.
    day: Vec<Light>,
}

impl Daylight {
    pub(super) fn load(files: &Files) -> Result<Self, ContentError> {
        let daylight: Self = files.ron(FILE)?;
        let one = |value: f32| (value, value);
        check_ranges(
            files,
            FILE,
            [("opening", one(daylight.opening), 0.0..=24.0)],
        )?;
        if daylight.day.is_empty() || !daylight.day.is_sorted_by(|a, b| a.hour < b.hour) {
            return Err(files.error(
                FILE,
                "day",
                "it needs at least one entry, and the hours in order",
            ));
        }
        for light in &daylight.day {
            let colours = [
                light.key,
                light.fill,
                light.sky,
                light.ground,
                light.haze,
                light.zenith,
            ];
            let channels = colours.into_iter().flat_map(|colour| colour.to_array());
            let ranges = [
                ("hour", one(light.hour), 0.0..=23.99),
                ("elevation", one(light.elevation), 5.0..=85.0),
                ("bearing", one(light.bearing), 0.0..=360.0),
                ("lamps", one(light.lamps), 0.0..=1.0),
                ("stars", one(light.stars), 0.0..=1.0),
            ];
            check_ranges(
                files,
                FILE,
                ranges
                    .into_iter()
                    .chain(channels.map(|channel| ("a colour", one(channel), 0.0..=10.0))),
            )?;
        }
        Ok(daylight)
    }

    /// The light at any hour, between the entries on either side of it.
    #[cfg(feature = "game")]
    pub fn at(&self, hour: f32) -> Light {
        let hour = hour.rem_euclid(24.0);
        let count = self.day.len();
        let next = self.day.partition_point(|light| light.hour <= hour);
        let from = self.day[(next + count - 1) % count];
        let to = self.day[next % count];
        let share =
            (hour - from.hour).rem_euclid(24.0) / (to.hour - from.hour).rem_euclid(24.0).max(1e-3);
        let number = |of: fn(&Light) -> f32| of(&from) + (of(&to) - of(&from)) * share;
        let colour = |of: fn(&Light) -> Vec3| of(&from).lerp(of(&to), share);
        Light {
            hour,
            elevation: number(|light| light.elevation),
            bearing: number(|light| light.bearing),
            key: colour(|light| light.key),
            fill: colour(|light| light.fill),
            sky: colour(|light| light.sky),
            ground: colour(|light| light.ground),
            haze: colour(|light| light.haze),
            zenith: colour(|light| light.zenith),
            lamps: number(|light| light.lamps),
            stars: number(|light| light.stars),
        }
    }
}
