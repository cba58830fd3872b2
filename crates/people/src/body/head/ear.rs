//! The left ear's surface: one outline, scaled toward the ear canal to fill the inside, in a plane that is angled
//! out from the skull.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec4};

use super::relief::Bells;
use crate::catalog::head::{Ear, FeatureValues};
use crate::maths::Curve;

/// One person's left ear, in millimetres of head space.
#[derive(Clone, Debug)]
pub(crate) struct EarSurface {
    /// Where the ear meets the skull. Until [`Self::rooted`] adds the skull's half width, x is only the gap between
    /// them.
    root: Vec3,
    size: f32,
    lean: Vec2,
    flare: Vec2,
    canal: Vec2,
    outline: Curve<f32>,
    relief: Bells,
}

/// Points of the left ear, in millimetres of head space.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EarPlaces {
    /// The top of the rim, toward the front, where it leaves the skull.
    pub top: Vec3,
    pub lobe: Vec3,
    pub centre: Vec3,
}

impl EarSurface {
    pub(super) fn new(ear: &Ear, values: &FeatureValues) -> Self {
        let turned = |degrees: f32| Vec2::from_angle(degrees.to_radians());
        let points: Vec<_> = ear
            .outline
            .iter()
            .map(|(angle, radius)| (angle / 360.0, values.read(radius)))
            .collect();
        // The outline is repeated three times, so that the spline's middle turn is nearly periodic.
        let turns = [-1.0, 0.0, 1.0]
            .into_iter()
            .flat_map(|turn| points.iter().map(move |point| (point.0 + turn, point.1)));
        Self {
            root: [&ear.gap, &ear.centre[0], &ear.centre[1]]
                .map(|figure| values.read(figure))
                .into(),
            size: values.read(&ear.size).max(0.1),
            lean: turned(-values.read(&ear.lean)),
            flare: turned(values.read(&ear.flare)),
            canal: ear.canal,
            outline: Curve::natural(turns),
            relief: Bells::new(&ear.relief, false, values),
        }
    }

    /// The ear's root, projected onto the midplane.
    pub(super) fn centre(&self) -> Vec3 {
        self.root.with_x(0.0)
    }

    /// The same ear on a skull of this half width.
    pub(super) fn rooted(&self, half_width: f32) -> Self {
        Self {
            root: self.root + Vec3::X * half_width,
            ..self.clone()
        }
    }

    /// A point of the ear's own plane, with x backward and y up. It lies `turn` of a turn round from the back, and
    /// `scale` of the way from the canal to the rim.
    pub fn flat(&self, turn: f32, scale: f32) -> Vec2 {
        self.canal
            .lerp(Vec2::from_angle(TAU * turn) * self.outline.at(turn), scale)
    }

    /// The height of the ear's relief at a point of its plane.
    pub fn relief(&self, flat: Vec2) -> f32 {
        self.relief.at(Vec4::splat(flat.x), Vec4::splat(flat.y)).x
    }

    /// The point `height` above a point of its plane.
    pub fn place(&self, flat: Vec2, height: f32) -> Vec3 {
        let Vec2 { x: back, y: up } = self.lean.rotate(self.size * flat);
        let flared = self.flare.rotate(Vec2::new(back, height));
        self.root + Vec3::new(flared.y + 0.1 * up, up, -flared.x)
    }

    pub(super) fn places(&self) -> EarPlaces {
        let at = |turn: f32, scale: f32| self.place(self.flat(turn, scale), 0.0);
        EarPlaces {
            top: at(0.34, 1.0),
            lobe: at(0.73, 0.8),
            centre: self.root,
        }
    }
}
