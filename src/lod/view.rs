//! The ideal θ for someone, from where they stand in the camera's view.
//!
//! At a given θ, a cylinder of radius 0.15 m deviates from a circle by 0.15 (1 − cos(θ/2)). The ideal θ makes
//! that a set share of a pixel at the nearest point of the person's bounding sphere.

use std::f32::consts::{FRAC_PI_2, PI};
use std::fmt;

use glam::Vec3;

const CYLINDER_RADIUS: f32 = 0.15;

/// A θ that meshes are grown at: π/2, π/4, π/8, π/16 or π/32. Finer levels are greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u8);

impl Level {
    /// How many there are.
    pub const COUNT: usize = 5;
    /// All of them, coarsest first.
    pub const ALL: [Self; Self::COUNT] = [Self(0), Self(1), Self(2), Self(3), Self(4)];

    /// In radians.
    pub fn theta(self) -> f32 {
        FRAC_PI_2 / f32::from(1_u8 << self.0)
    }

    /// Its place in [`Self::ALL`].
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// How many times θ must be halved or doubled to get from here to `theta`.
    pub(super) fn octaves_from(self, theta: f32) -> f32 {
        (self.theta() / theta).log2().abs()
    }
}

impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "π/{}", 2 << self.0)
    }
}

/// The camera and the screen.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// Where the camera is.
    pub eye: Vec3,
    /// The unit direction in which it looks.
    pub forward: Vec3,
    /// The vertical field of view, in radians.
    pub fov_y: f32,
    /// The screen's width over its height.
    pub aspect: f32,
    /// The screen's height in pixels.
    pub height: f32,
    /// The pixels of error to aim for. Just before a rebuild a mesh has four times as many.
    pub tolerance: f32,
}

/// How someone appears in a view.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ScreenSize {
    /// It does not depend on where the camera points, so turning round rebuilds nobody.
    pub ideal_theta: f32,
    /// The bounding sphere's radius over its distance.
    pub size: f32,
    pub on_screen: bool,
}

impl View {
    pub(super) fn screen_size(&self, centre: Vec3, radius: f32, hero: bool) -> ScreenSize {
        let toward = centre - self.eye;
        let half_height = (self.fov_y / 2.0).tan();
        let distance = toward.length();
        let metres_a_pixel =
            2.0 * half_height * (distance - radius).max(0.0) / self.height.max(1.0);
        let theta =
            2.0 * (1.0 - (self.tolerance * metres_a_pixel / CYLINDER_RADIUS).min(1.0)).acos();
        let size = radius / distance.max(radius);
        // The cone through the screen's corners, widened by the sphere.
        let reach = (half_height * self.aspect.hypot(1.0)).atan() + size.asin();
        ScreenSize {
            ideal_theta: (if hero { theta / 2.0 } else { theta }).clamp(PI / 32.0, FRAC_PI_2),
            size,
            on_screen: distance <= radius || toward.angle_between(self.forward) < reach,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A pixel is 2 mm across at 1 m.
    const VIEW: View = View {
        eye: Vec3::ZERO,
        forward: Vec3::Z,
        fov_y: FRAC_PI_2,
        aspect: 1.0,
        height: 1000.0,
        tolerance: 1.0,
    };

    fn ideal(view: View, distance: f32, radius: f32) -> f32 {
        view.screen_size(Vec3::Z * distance, radius, false)
            .ideal_theta
    }

    #[test]
    fn sixteen_sides_suit_the_distance_at_which_their_flats_are_a_pixel_deep() {
        // A 16-gon in a circle of 150 mm falls short of it by 2.882 mm.
        assert!((ideal(VIEW, 1.0 + 1.441, 1.0) - PI / 8.0).abs() < 1e-3);
    }

    #[test]
    fn nearer_larger_zoomed_in_or_on_more_pixels_is_finer() {
        let usual = ideal(VIEW, 5.0, 1.0);
        assert!(ideal(VIEW, 4.0, 1.0) < usual && ideal(VIEW, 5.0, 2.0) < usual);
        assert!(ideal(View { fov_y: 1.0, ..VIEW }, 5.0, 1.0) < usual);
        assert!(
            ideal(
                View {
                    height: 2000.0,
                    ..VIEW
                },
                5.0,
                1.0
            ) < usual
        );
        assert_eq!(
            [ideal(VIEW, 0.0, 1.0), ideal(VIEW, 1e6, 1.0)],
            [PI / 32.0, PI / 2.0]
        );
    }

    #[test]
    fn someone_behind_the_camera_is_off_screen_at_the_same_theta() {
        let [ahead, behind] = [5.0, -5.0].map(|z| VIEW.screen_size(Vec3::Z * z, 1.0, false));
        assert!(ahead.on_screen && !behind.on_screen);
        assert_eq!(ahead.ideal_theta, behind.ideal_theta);
    }
}
