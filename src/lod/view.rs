//! The ideal θ and form for someone, from where they stand in the camera's view.
//!
//! At a given θ, a cylinder of radius 0.15 m deviates from a circle by 0.15 (1 − cos(θ/2)). The ideal θ makes
//! that a set share of a pixel at the nearest point of the person's bounding sphere.

use glam::Vec3;

const CYLINDER_RADIUS: f32 = 0.15;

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
    /// Metres beyond which nothing is drawn.
    pub reach: f32,
}

/// How someone appears in a view.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ScreenSize {
    /// The metres that a pixel spans on them, and the metres of error that suit that. Neither depends on where the camera
    /// points, so turning round rebuilds nobody.
    pub pixel: f32,
    error: f32,
    /// The bounding sphere's radius over its distance.
    pub size: f32,
    pub on_screen: bool,
}

impl ScreenSize {
    /// How someone appears who is in two views.
    pub(super) fn larger(self, other: Self) -> Self {
        let nearer = if other.pixel < self.pixel {
            other
        } else {
            self
        };
        Self {
            on_screen: self.on_screen || other.on_screen,
            ..nearer
        }
    }

    pub(super) fn ideal_theta(&self) -> f32 {
        2.0 * (1.0 - (self.error / CYLINDER_RADIUS).min(1.0)).acos()
    }
}

/// A view, ready to measure thousands of people.
pub(super) struct Gauge<'a> {
    view: &'a View,
    /// The metres that a pixel spans a metre away.
    pixel: f32,
    /// The sine and the cosine of the half angle of the cone through the screen's corners.
    cone: (f32, f32),
}

impl<'a> Gauge<'a> {
    pub(super) fn new(view: &'a View) -> Self {
        let half_height = (view.fov_y / 2.0).tan();
        Self {
            view,
            pixel: 2.0 * half_height / view.height.max(1.0),
            cone: (half_height * view.aspect.hypot(1.0)).atan().sin_cos(),
        }
    }

    pub(super) fn measure(&self, centre: Vec3, radius: f32) -> ScreenSize {
        let toward = centre - self.view.eye;
        let distance = toward.length();
        let along = toward.dot(self.view.forward);
        let across = (distance * distance - along * along).max(0.0).sqrt();
        let pixel = self.pixel * (distance - radius).max(0.0);
        let outside = across * self.cone.1 - along * self.cone.0;
        ScreenSize {
            pixel,
            error: self.view.tolerance * pixel,
            size: radius / distance.max(radius),
            on_screen: outside < radius && along < self.view.reach + radius,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::{FRAC_PI_2, PI};

    use super::*;

    /// A pixel is 2 mm across at 1 m.
    const VIEW: View = View {
        eye: Vec3::ZERO,
        forward: Vec3::Z,
        fov_y: FRAC_PI_2,
        aspect: 1.0,
        height: 1000.0,
        tolerance: 1.0,
        reach: 500.0,
    };

    fn ideal(view: View, distance: f32, radius: f32) -> f32 {
        Gauge::new(&view)
            .measure(Vec3::Z * distance, radius)
            .ideal_theta()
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
    }

    #[test]
    fn someone_behind_the_camera_is_off_screen_at_the_same_theta() {
        let [ahead, behind, beyond] =
            [5.0, -5.0, 502.0].map(|z| Gauge::new(&VIEW).measure(Vec3::Z * z, 1.0));
        assert!(ahead.on_screen && !behind.on_screen && !beyond.on_screen);
        assert_eq!(ahead.ideal_theta(), behind.ideal_theta());
    }
}
