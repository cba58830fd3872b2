//! The values of `play`'s options.

use chrono::{Datelike, NaiveDate};
use glam::{UVec2, Vec2, Vec3};

use crate::scene::Camera;

const SIZES: std::ops::RangeInclusive<u32> = 16..=8192;

pub(super) fn parse_hour(text: &str) -> Result<f32, String> {
    let hour = text
        .trim()
        .parse()
        .ok()
        .filter(|hour| (0.0..=24.0).contains(hour));
    hour.ok_or_else(|| "expected a number from 0 to 24, such as 21.5".into())
}

pub(super) fn parse_camera(text: &str) -> Result<Camera, String> {
    let number = |digits: &str| {
        digits
            .trim()
            .parse()
            .ok()
            .filter(|number: &f32| number.abs() < 1e4)
    };
    let numbers: Vec<f32> = text
        .split(',')
        .map(number)
        .collect::<Option<_>>()
        .unwrap_or_default();
    let (places, degrees) = match numbers.split_at_checked(6) {
        Some((places, [])) => (places, 45.0),
        Some((places, &[degrees @ 1.0..=120.0])) => (places, degrees),
        _ => {
            return Err(
                "expected six numbers with commas between, and perhaps a seventh from 1 to 120"
                    .into(),
            );
        }
    };
    let eye = Vec3::from_slice(places);
    let target = Vec3::from_slice(&places[3..]);
    let is_aimed = (target - eye).with_y(0.0).length() >= 0.01;
    let camera = Camera {
        eye,
        target,
        fov_y: degrees.to_radians(),
        shift: Vec2::ZERO,
    };
    is_aimed
        .then_some(camera)
        .ok_or_else(|| "the target must not be at the camera, or straight above or below it".into())
}

pub(super) fn parse_size(text: &str) -> Result<UVec2, String> {
    let side = |digits: &str| {
        digits
            .trim()
            .parse()
            .ok()
            .filter(|pixels| SIZES.contains(pixels))
    };
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| side(width).zip(side(height)));
    let (least, most) = SIZES.into_inner();
    sides.map(UVec2::from).ok_or_else(|| {
        format!("expected a size such as 1280x720, each side from {least} to {most}")
    })
}

pub(super) fn parse_date(text: &str) -> Result<NaiveDate, &'static str> {
    let date = text
        .trim()
        .parse::<NaiveDate>()
        .ok()
        .filter(|date| (1900..=9999).contains(&date.year()));
    date.ok_or("expected a year from 1900, a month and a day, such as 2027-01-31")
}
