//! The landmarks of one head, which glasses, earrings, headphones and hat trimmings are placed from.

use glam::{Mat3, Vec3};

use crate::catalog::Side;
use crate::catalog::piece::{Clamp, Landmark, Piece, Place};
use crate::maths::{mix, smoothstep};
use crate::model::Mesh;
use crate::model::hat::FittedHat;
use crate::model::head::patch::Patch;
use crate::model::head::{Bust, Detail, Scalp, direction};
use crate::model::pieces::Site;

pub(super) struct HeadSite<'a> {
    pub scalp: &'a Scalp<'a>,
    pub bust: &'a Bust<'a>,
    pub hat: Option<&'a FittedHat<'a>>,
}

impl Site for HeadSite<'_> {
    fn detail(&self) -> Detail {
        self.scalp.detail
    }

    fn centre(&self) -> Vec3 {
        self.scalp.centre()
    }

    fn axes(&self) -> Mat3 {
        self.hat.map_or(Mat3::IDENTITY, FittedHat::axes)
    }

    fn cleared(&self, point: Vec3) -> Vec3 {
        self.hat.map_or(point, |hat| hat.cleared(point))
    }

    fn append(&self, patch: Patch, _: &Piece, _: Side, mesh: &mut Mesh) {
        patch.append(mesh, self.scalp.frame, |_| false, |_, _| ());
    }

    fn find(&self, (landmark, x, y, z): Place) -> Vec3 {
        let scalp = self.scalp;
        let head = self.scalp.head;
        let level = head.features().eye_height;
        let ear = head.ear();
        let beside =
            |y: f32, z: f32| Vec3::new(head.cast(Vec3::new(0.0, y, z), Vec3::X, false), y, z);
        let front = || {
            let ahead = |x: f32, y: f32| head.cast(Vec3::new(x, y, 0.0), Vec3::Z, true);
            ahead(0.0, 3.0)
                .max(ahead(20.0, 16.0))
                .max(ahead(12.0, -12.0))
        };
        let from = match landmark {
            Landmark::Eye => Vec3::new(head.features().eye_spacing, level, front()),
            Landmark::Bridge => Vec3::new(0.0, level, front()),
            Landmark::Temple => beside(10.0, 30.0).with_y(level).with_z(front()),
            Landmark::EarTop => beside(ear.top.y, ear.top.z),
            Landmark::Ear => beside(ear.centre.y, ear.centre.z),
            Landmark::Lobe => ear.lobe,
            Landmark::Chin => Vec3::new(0.0, 1000.0 * head.chin(), 55.0),
            Landmark::Scalp => return scalp.place(direction(x, y), z),
            Landmark::Crown => return self.hat.map_or(Vec3::ZERO, |hat| hat.over_crown(x, y, z)),
            Landmark::Shoulders => return self.bust.clear(Vec3::new(x, -165.0, z), y),
            // The rest are refused when the file is read.
            _ => Vec3::ZERO,
        };
        from + Vec3::new(x, y, z)
    }
}

/// Presses a point of hair into the groove under a band.
pub(super) fn press_under_band(clamp: Clamp, scalp: &Scalp, point: Vec3) -> Vec3 {
    let breadth = mix(
        clamp.breadth.0,
        clamp.breadth.1,
        smoothstep(45.0, 10.0, point.y),
    );
    let inside = smoothstep(breadth + 35.0, breadth, (point.z + 3.0).abs())
        * smoothstep(-95.0, -55.0, point.y);
    if inside > 0.0 {
        point.lerp(scalp.flattened(point, |_| clamp.room), inside)
    } else {
        point
    }
}
