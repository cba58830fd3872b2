//! Where each chain lies on one person, and the skeleton that follows from that.

use glam::{Mat3A, Vec3, Vec3A};

use super::{Dials, Skeleton};
use crate::catalog::Bone;
use crate::catalog::anatomy::{Anatomy, FIGURE_HEIGHT, HandRest, Placement, Wall};
use crate::maths::{MIRROR, Portable};

const MILLIMETRE: f32 = 0.001;
/// From the pupils to the top of a man's skull and a woman's, in head space.
const PUPILS_TO_CROWN: (f32, f32) = (0.113, 0.108);
/// A head's size follows stature to this power. Real heads follow about the cube root, which makes tall people look pin-headed.
const HEAD_GROWTH: f32 = 0.45;
/// Heads are about one standard deviation over the average, so that faces read at a distance and over thick clothes.
const HEAD_SIZE: f32 = 1.035;
/// What each unit of fat adds to that, since a very heavy body dwarfs an average head.
const HEAD_FAT: f32 = 0.015;

/// Takes a chain's table coordinates (x outward, v along, z front, in millimetres) to the rest pose.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct ChainFrame {
    pub origin: Vec3A,
    /// The unit outward, along and front directions, as columns. It may be left-handed.
    pub axes: Mat3A,
    /// Metres for each millimetre across the chain.
    pub girth: f32,
    /// Metres for each millimetre along it.
    pub stretch: f32,
}

impl ChainFrame {
    /// `front` need not be square to `along`, and neither need be of unit length.
    pub fn new(origin: Vec3, along: Vec3, front: Vec3, girth: f32, stretch: f32) -> Self {
        let along = along.normalize();
        let front = front.reject_from_normalized(along).normalize();
        let sideways = along.cross(front);
        let outward = if sideways.x < 0.0 {
            -sideways
        } else {
            sideways
        };
        let axes = Mat3A::from_cols(outward.into(), along.into(), front.into());
        Self {
            origin: origin.into(),
            axes,
            girth,
            stretch,
        }
    }

    /// From table coordinates to the rest pose.
    pub fn place(&self, point: Vec3) -> Vec3A {
        self.origin
            + self.axes * (Vec3A::from(point) * Vec3A::new(self.girth, self.stretch, self.girth))
    }

    /// From the rest pose to table coordinates.
    pub fn locate(&self, point: Vec3A) -> Vec3 {
        let scale = Vec3A::new(self.girth, self.stretch, self.girth);
        (self.axes.transpose() * (point - self.origin) / scale).into()
    }
}

/// Takes the 1756 mm figure to one person's size, with the soles on the floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Sizing {
    stature: f32,
    floor: f32,
    /// Metres for each millimetre of the figure.
    pub scale: f32,
}

impl Sizing {
    pub fn new(anatomy: &Anatomy, dials: &Dials) -> Self {
        let stature = dials.read(&anatomy.stature) * MILLIMETRE;
        let floor = dials.read(&anatomy.floor);
        let height = (dials.read(&anatomy.crown) - floor).max(FIGURE_HEIGHT / 2.0);
        Self {
            stature,
            floor,
            scale: stature / height,
        }
    }

    pub fn place(&self, point: Vec3) -> Vec3 {
        (point - Vec3::Y * self.floor) * self.scale
    }
}

/// One frame for each of the anatomy's chains.
pub(super) fn frames(anatomy: &Anatomy, dials: &Dials, sizing: Sizing) -> Vec<ChainFrame> {
    let female = dials.female();
    let mut frames: Vec<ChainFrame> = Vec::with_capacity(anatomy.chains.len());
    for chain in &anatomy.chains {
        frames.push(match &chain.place {
            Placement::Between { from, to, front } => {
                let from = &anatomy.landmarks[from];
                let to = &anatomy.landmarks[to];
                let start = sizing.place(dials.read(from));
                let end = sizing.place(dials.read(to));
                let stretch = start.distance(end) / from.base(0.0).distance(to.base(0.0));
                ChainFrame::new(start, end - start, *front, sizing.scale, stretch)
            }
            Placement::OnParent { root, aim, front } => {
                let parent = frames[anatomy
                    .parent_of(chain)
                    .expect("validated with the anatomy")];
                let aim = parent.axes * *aim;
                let front = parent.axes * *front;
                ChainFrame::new(
                    parent.place(*root).into(),
                    aim,
                    front,
                    parent.girth,
                    parent.stretch,
                )
            }
            Placement::Skull { eyes } => {
                let size = (HEAD_SIZE + HEAD_FAT * dials.get("fat").clamp(0.0, 3.0))
                    * (sizing.stature / (anatomy.stature.base(female) * MILLIMETRE))
                        .power(HEAD_GROWTH);
                let to_crown = PUPILS_TO_CROWN.0 + (PUPILS_TO_CROWN.1 - PUPILS_TO_CROWN.0) * female;
                let eyes = sizing.place(dials.read(&anatomy.landmarks[eyes]));
                let origin = Vec3::new(0.0, sizing.stature - to_crown * size, eyes.z);
                ChainFrame::new(
                    origin,
                    Vec3::Y,
                    Vec3::Z,
                    size * MILLIMETRE,
                    size * MILLIMETRE,
                )
            }
        });
    }
    frames
}

pub(super) fn skeleton(
    anatomy: &Anatomy,
    dials: &Dials,
    sizing: Sizing,
    frames: &[ChainFrame],
) -> Skeleton {
    let mut joints = [Vec3::ZERO; Bone::COUNT];
    let mut heel = Vec3::ZERO;
    let mut toe = Vec3::ZERO;
    // In reverse, so that the first chain to name a bone decides where its joint is.
    for (chain, frame) in anatomy.chains.iter().zip(frames).rev() {
        for span in &chain.bones {
            let joint = Vec3::from(frame.place(span.offset + Vec3::Y * span.v));
            joints[span.bone.mirrored() as usize] = joint * MIRROR;
            joints[span.bone as usize] = joint;
        }
        if let (Some(Wall::Floor), Some(loft)) = (chain.wall, &chain.loft) {
            let on_floor = |v: f32| Vec3::from(frame.place(Vec3::Y * v)) * Vec3::new(1.0, 0.0, 1.0);
            heel = on_floor(chain.core.0 - 0.6 * loft.caps.0);
            toe = on_floor(chain.core.1 + loft.caps.1);
        }
    }
    let half_breadth = dials.read(&anatomy.half_breadth) * sizing.scale;
    Skeleton {
        joints,
        stature: sizing.stature,
        heel,
        toe,
        half_breadth,
        sections: (anatomy.sections.each_ref())
            .map(|section| dials.read(section).max(Vec3::ONE) * sizing.scale),
        rests: HandRest::ALL.map(|rest| {
            anatomy
                .rests
                .get(&rest)
                .map_or(0.0, |swell| dials.read(swell) * sizing.scale)
        }),
    }
    .with_minor_joints()
}
