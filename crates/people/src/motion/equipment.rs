//! What someone holds and gets about with, and what that asks of their pose.

use std::sync::Arc;

use flaneur_format::names;
use glam::{Quat, Vec3};

use super::foot::heel_rise;
use super::{Aid, Pose, hands};
use crate::body::Skeleton;
use crate::catalog::hat::HatShape;
use crate::catalog::prop::{PropKind, PropShape};
use crate::catalog::{Bone, Catalog, Gesture, Shapes, Side};
use crate::character::{Look, WornShape};
use crate::maths::{bend_about, smoothstep};

/// The v of the trunk's chain there.
const CROTCH: f32 = 790.0;
const MID_THIGH: f32 = 680.0;
const CALF: f32 = 300.0;

/// The variant of a prop's shape that is held in the right hand.
const IN_RIGHT_HAND: &str = "right";

/// One prop, with its gestures looked up.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Carried {
    pub kind: PropKind,
    pub side: Side,
    pub is_light: bool,
    pub hold: Option<Arc<Gesture>>,
    pub seated: Option<Arc<Gesture>>,
    pub uses: Vec<Arc<Gesture>>,
}

impl Carried {
    /// Closes the fingers round it.
    pub fn grip(&self, pose: &mut Pose, skeleton: &Skeleton) {
        if let Some(arm) = self.hold.as_ref().and_then(|hold| hold.arm(Side::Left)) {
            hands::shape(skeleton, &arm.shape, |bone, left| {
                pose.turn(bone.on(self.side), self.side.mirrored_turn(left))
            });
        }
    }
}

/// Someone's props, aid and hat, and what their clothes ask of a pose. The default is none.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Equipment {
    pub(super) props: Vec<Carried>,
    /// The gestures that need something which they wear, such as a strap to hold.
    pub(super) with_clothes: Vec<Arc<Gesture>>,
    /// Radians by which their shoes pitch their feet.
    pub(super) heel: f32,
    /// Metres by which a coat keeps their hands off their body.
    pub(super) padding: f32,
    /// From 0 to 1: how far a skirt or a coat hems in their legs. It is 1 for one below the calf.
    pub(super) hobble: f32,
    /// Whether they wear a skirt with no trousers beneath.
    pub(super) is_skirted: bool,
    /// The handhold of their hat, if they wear one.
    pub(super) brim: Option<Vec3>,
}

/// The props in a look, each with its hand. Where two want one hand, the later takes the other; a third is left out.
pub(crate) fn worn_props<'a>(
    shapes: &'a Shapes,
    look: &'a Look,
) -> Vec<(&'a WornShape, &'a PropShape, Side)> {
    let mut props: Vec<(_, _, Side)> = Vec::new();
    for item in &look.worn {
        if let Some((shape, variant)) = item.prop(shapes) {
            let wanted = if variant == IN_RIGHT_HAND {
                Side::Right
            } else {
                Side::Left
            };
            let free = [wanted, wanted.other()]
                .into_iter()
                .find(|&side| props.iter().all(|prop| prop.2 != side));
            props.extend(free.map(|side| (item, shape, side)));
        }
    }
    props
}

impl Equipment {
    /// That of someone who has this look.
    pub fn of(catalog: &Catalog, look: &Look) -> Self {
        let gesture = |name: &String| catalog.gestures.named(name).cloned();
        let props = worn_props(&catalog.shapes, look).into_iter();
        let is_worn = |item: &String| look.worn.iter().any(|worn| names::same(&worn.item, item));
        let gestures = catalog.gestures.iter().map(|(_, gesture)| gesture);
        let garments = || {
            look.worn
                .iter()
                .flat_map(|worn| catalog.shapes.wardrobe.pieces(&worn.mesh))
        };
        Self {
            brim: look
                .worn
                .iter()
                .find_map(|item| item.hat(&catalog.shapes))
                .map(HatShape::handhold),
            is_skirted: garments().any(|(_, garment)| garment.lowest_hem() < CROTCH)
                && !garments().any(|(_, garment)| garment.is_trousers()),
            hobble: garments()
                .map(|(_, garment)| smoothstep(MID_THIGH, CALF, garment.lowest_hem()))
                .fold(0.0, f32::max),
            padding: garments()
                .map(|(_, garment)| garment.padding())
                .fold(0.0, f32::max),
            heel: garments()
                .filter_map(|(_, garment)| garment.heel)
                .fold(0.0, |most, heel| heel.0.to_radians().max(most)),
            props: props
                .map(|(_, shape, side)| Carried {
                    kind: shape.kind,
                    is_light: shape.light,
                    side,
                    hold: gesture(&shape.hold),
                    seated: shape.seated.as_ref().and_then(gesture),
                    uses: shape.uses.iter().filter_map(gesture).collect(),
                })
                .collect(),
            with_clothes: gestures
                .filter(|gesture| gesture.wearing.iter().any(is_worn))
                .cloned()
                .collect(),
        }
    }

    /// What they get about with, if anything.
    pub fn aid(&self) -> Option<Aid> {
        self.props.iter().find_map(|prop| match prop.kind {
            PropKind::Stick => Some(Aid::Stick(prop.side)),
            PropKind::Wheelchair => Some(Aid::Wheelchair),
            PropKind::Held | PropKind::Hanging => None,
        })
    }

    /// Whether anything hangs from a hand, as a bag does.
    pub fn has_luggage(&self) -> bool {
        self.props.iter().any(|prop| prop.kind == PropKind::Hanging)
    }

    /// The hands that hold something which points at the ground.
    pub(crate) fn hanging_sides(&self) -> impl Iterator<Item = Side> {
        self.in_hands()
            .filter(|prop| prop.kind != PropKind::Held)
            .map(|prop| prop.side)
    }

    /// Whether a hand has nothing in it.
    pub fn is_free(&self, side: Side) -> bool {
        self.in_hands().all(|prop| prop.side != side)
    }

    /// The prop in a hand, if it is light enough to gesture with.
    pub(super) fn light_prop(&self, side: Side) -> Option<&Carried> {
        self.in_hands()
            .find(|prop| prop.side == side && prop.is_light)
    }

    fn in_hands(&self) -> impl Iterator<Item = &Carried> {
        self.props
            .iter()
            .filter(|prop| prop.kind != PropKind::Wheelchair)
    }

    /// Stands the flat feet of any pose on their heels. Gives the metres by which that raises the ankles.
    pub(crate) fn pitch_feet(&self, pose: &mut Pose, skeleton: &Skeleton) -> f32 {
        for side in Side::BOTH.into_iter().filter(|_| self.heel > 0.0) {
            pose.rotations[Bone::LeftFoot.on(side) as usize] *= bend_about(Vec3::X, self.heel);
            pose.turn(Bone::LeftToes.on(side), bend_about(Vec3::X, -self.heel));
        }
        heel_rise(skeleton, self.heel)
    }

    /// Closes the fingers of any pose round what they hold.
    pub(super) fn grip(&self, pose: &mut Pose, skeleton: &Skeleton) {
        self.in_hands().for_each(|prop| prop.grip(pose, skeleton));
    }

    /// Turns what hangs toward the ground, and a stick toward its `tip` if it has been put down.
    pub(super) fn hang(&self, pose: &mut Pose, skeleton: &Skeleton, tip: Option<Vec3>) {
        for prop in self.in_hands().filter(|prop| prop.kind != PropKind::Held) {
            let bone = Bone::LeftProp.on(prop.side);
            let (hand, grip) = pose.placement(skeleton, bone);
            let down = match prop.kind {
                PropKind::Stick => {
                    tip.map_or(Vec3::NEG_Y, |tip| (tip - grip).normalize_or(Vec3::NEG_Y))
                }
                _ => past_knee(pose, skeleton, prop.side, grip),
            };
            let along = prop.side.mirrored_point(skeleton.arm_axes().0);
            pose.turn(
                bone,
                Quat::from_rotation_arc(along, (hand.inverse() * down).normalize()),
            );
        }
    }
}

/// The way that luggage hangs from `grip`: straight down, or lying against a knee that is in the way.
fn past_knee(pose: &Pose, skeleton: &Skeleton, side: Side, grip: Vec3) -> Vec3 {
    /// Metres: half the thickness of a bag, and the least fall over which it is pushed aside.
    const HALF_THICKNESS: f32 = 0.055;
    const LEAST_FALL: f32 = 0.42;
    let to_knee = pose.placement(skeleton, Bone::LeftLowerLeg.on(side)).1 - grip;
    let leg_radius = 0.42 * skeleton.half_breadth;
    let overlap = (side.sign() * to_knee.x + leg_radius + HALF_THICKNESS).max(0.0);
    // A sitter's knee is above their luggage.
    let is_beside = smoothstep(0.36, 0.2, to_knee.z.abs()) * smoothstep(0.0, -0.12, to_knee.y);
    Vec3::new(
        side.sign() * overlap * is_beside,
        to_knee.y.min(-LEAST_FALL),
        0.0,
    )
    .normalize()
}
