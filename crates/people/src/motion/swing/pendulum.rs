//! How each swinging bone hangs. Those of the left side stand for their mirror images too.

use glam::Vec3;

use crate::catalog::Bone;
use crate::catalog::Bone::*;

/// Metres and radians, in the rest pose.
#[derive(Clone, Copy)]
pub(super) struct Pendulum {
    pub bone: Bone,
    /// From the joint toward the point mass, and how far off that is.
    pub rest: Vec3,
    pub length: f32,
    /// Its natural frequency, in radians a second.
    pub rate: f32,
    /// At 0 it keeps its angle to its parent, and at 1 it keeps its angle to the vertical.
    pub heaviness: f32,
    /// Away from the body.
    pub outward: Vec3,
    /// How far it may turn: outward, inward and to each side.
    pub reach: f32,
    pub inward: f32,
    pub sideways: f32,
    /// The joint that it must stay outside of.
    pub leg: Option<Bone>,
}

const TAIL: Pendulum = Pendulum {
    bone: HairTail,
    rest: Vec3::NEG_Y,
    length: 0.1,
    rate: 11.0,
    heaviness: 0.6,
    outward: Vec3::NEG_Z,
    reach: 0.4,
    inward: 0.04,
    sideways: 0.35,
    leg: None,
};
/// Hair that lies on the back or the chest can only lift off it, or slide a little.
const LYING: Pendulum = Pendulum {
    length: 0.2,
    rate: 9.0,
    reach: 0.14,
    inward: 0.0,
    sideways: 0.09,
    ..TAIL
};
const SIDE: Pendulum = Pendulum {
    outward: Vec3::X,
    length: 0.12,
    reach: 0.2,
    sideways: 0.2,
    ..TAIL
};

/// Soft flesh: a spring of 3.5 Hz that moves by at most 10 mm.
const FLESH: Pendulum = Pendulum {
    rest: Vec3::Z,
    length: 0.25,
    rate: 22.0,
    heaviness: 0.0,
    outward: Vec3::Y,
    reach: 0.04,
    inward: 0.04,
    sideways: 0.02,
    ..TAIL
};

const fn panel(bone: Bone, outward: Vec3, leg: Bone) -> Pendulum {
    let inward = if matches!(leg, LeftFoot) { 0.9 } else { 0.1 };
    Pendulum {
        bone,
        outward,
        leg: Some(leg),
        length: 0.4,
        rate: 9.0,
        heaviness: 0.9,
        inward,
        sideways: 0.03,
        ..TAIL
    }
}

/// Parents before children.
pub(super) const PENDULUMS: [Pendulum; 16] = [
    Pendulum {
        rest: Vec3::new(0.0, -1.0, -0.6),
        rate: 15.0,
        heaviness: 0.4,
        reach: 0.3,
        ..TAIL
    },
    Pendulum {
        bone: HairTailMiddle,
        ..TAIL
    },
    Pendulum {
        bone: HairTailEnd,
        inward: 0.1,
        ..TAIL
    },
    Pendulum {
        bone: HairBack,
        ..LYING
    },
    Pendulum {
        bone: HairBackEnd,
        reach: 0.25,
        sideways: 0.2,
        ..LYING
    },
    Pendulum {
        bone: Belly,
        ..FLESH
    },
    Pendulum {
        bone: Bust,
        ..FLESH
    },
    Pendulum {
        bone: LeftHairSide,
        ..SIDE
    },
    Pendulum {
        bone: LeftHairSideEnd,
        reach: 0.3,
        sideways: 0.3,
        ..SIDE
    },
    Pendulum {
        bone: LeftHairFront,
        outward: Vec3::Z,
        ..LYING
    },
    panel(LeftSkirtFront, Vec3::Z, LeftLowerLeg),
    panel(LeftSkirtFrontEnd, Vec3::Z, LeftFoot),
    panel(LeftSkirtSide, Vec3::X, LeftLowerLeg),
    panel(LeftSkirtSideEnd, Vec3::X, LeftFoot),
    panel(LeftSkirtBack, Vec3::NEG_Z, LeftLowerLeg),
    panel(LeftSkirtBackEnd, Vec3::NEG_Z, LeftFoot),
];
