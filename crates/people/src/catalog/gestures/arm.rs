//! Where a gesture puts one arm.

use glam::Vec3;
use serde::Deserialize;

use crate::catalog::anatomy::HandRest;
use crate::catalog::hands::HandShape;

/// The origin and axes that a wrist's position is given in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename = "Anchor")]
pub(crate) enum WristOrigin {
    /// The arm's own shoulder joint, turning with the chest.
    #[default]
    Shoulder,
    Head,
    /// The edge of the brim of whatever hat is worn, turning with that hat.
    Brim,
    Chest,
    Hips,
    /// The knee on the arm's side, turning with the thigh.
    Knee,
    /// A point that the game gives.
    Target,
    /// The same, but it is the middle of the closed hand that goes there, and not the wrist.
    Grip,
}

/// Where one arm goes. Vectors are (outwards, up, forwards); lengths are millimetres on someone 1.75 m tall.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ArmPose {
    pub from: WristOrigin,
    pub wrist: Vec3,
    /// How far the wrist moves for each millimetre by which the body is broader than a slim one.
    pub bulk: Vec3,
    /// The place that the hand rests on. The wrist moves out as far as the skin does there.
    pub on: Option<HandRest>,
    /// How far the wrist's path curves out half way there, to go round the body.
    pub bow: Vec3,
    /// The directions in which the elbow, the fingers and the palm point.
    pub elbow: Vec3,
    pub fingers: Vec3,
    pub palm: Vec3,
    /// −1 is a flat hand, 0 a relaxed one and 1 a loose fist.
    pub grip: f32,
    pub pointing: bool,
    /// A name in `hands.ron`, in place of those two.
    pub hand: Option<String>,
    /// What those three come to.
    #[serde(skip)]
    pub shape: HandShape,
    /// What each beat adds to `wrist` and to `fingers`.
    pub swing: Vec3,
    pub flap: Vec3,
    /// What is added to `wrist` when a free arm would be at the front of its swing.
    pub with_stride: Vec3,
}
