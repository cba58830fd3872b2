//! Layers gestures and a look direction over a gait.

mod choice;

use std::sync::Arc;

use glam::{Affine3A, Vec3};

use super::carriage::Carriage;
use super::layer::{Layer, Moment, share_legs};
use super::{Aid, Equipment, Gait, Pose, Style, Track, Travel, arms};
use crate::body::Skeleton;
use crate::catalog::prop::PropKind;
use crate::catalog::{Bone, Gesture, Side};
use crate::maths::Portable;

/// The furthest that a face turns from the way that the body faces, in radians: down, and to the side.
const WIDEST_LOOK: (f32, f32) = (0.45, 1.15);
/// The time constant, in seconds, of each of the two low-pass filters that smooth a turn of the head.
const LOOK_LAG: f32 = 0.13;
/// Millimetres a second at which a foot's place moves to a new stance's, so that a foot in mid-step does not leap.
const FOOTING_SPEED: f32 = 1400.0;

/// The widest footing of someone who sits in a skirt: millimetres outwards and forwards, and degrees turned out.
const FEET_TOGETHER: Vec3 = Vec3::new(-15.0, f32::INFINITY, 0.0);

/// One person's gait, gestures and look direction, kept for both ends of the last step so that poses can be interpolated.
#[derive(Clone, Debug)]
pub struct Actor {
    gaits: [Gait; 2],
    layers: Vec<Layer>,
    equipment: Equipment,
    /// Each as radians down, radians to the left, and how far it overrides the gait's own glances.
    wanted_look: Vec3,
    turning_look: Vec3,
    looks: [Vec3; 2],
    last_step: f32,
}

impl Actor {
    /// Someone with no gesture and no look direction.
    pub fn new(gait: Gait) -> Self {
        Self {
            gaits: [gait; 2],
            layers: Vec::new(),
            equipment: Equipment::default(),
            wanted_look: Vec3::ZERO,
            turning_look: Vec3::ZERO,
            looks: [Vec3::ZERO; 2],
            last_step: 0.0,
        }
    }

    /// The same person with these props and this aid in place of any that they had.
    #[must_use]
    pub fn equipped(mut self, equipment: &Equipment) -> Self {
        self.equip(equipment);
        self
    }

    /// Gives them props and an aid, at once, in place of any that they had.
    pub fn equip(&mut self, equipment: &Equipment) {
        if self.equipment == *equipment {
            return;
        }
        self.equipment = equipment.clone();
        self.layers.retain(|layer| {
            !matches!(
                layer.track,
                Track::Wheeling | Track::Carrying | Track::Using
            )
        });
        for prop in &equipment.props {
            let track = if prop.kind == PropKind::Wheelchair {
                Track::Wheeling
            } else {
                Track::Carrying
            };
            self.layers.extend(prop.hold.as_ref().map(|hold| {
                let mut layer = Layer::new(track, hold, f32::INFINITY).settled();
                layer.is_flipped = prop.side == Side::Right;
                layer
            }));
        }
        self.layers.sort_by_key(|layer| layer.track);
        for gait in &mut self.gaits {
            gait.aid = equipment.aid();
            gait.heel = equipment.heel;
            gait.padding = equipment.padding;
            gait.is_skirted = equipment.is_skirted;
            gait.brim = equipment.brim.unwrap_or(Gait::BROW);
            if gait.is_wheeling() {
                gait.sitting = Default::default();
            }
        }
    }

    /// Their props and their aid.
    pub fn equipment(&self) -> &Equipment {
        &self.equipment
    }

    /// What the legs are doing.
    pub fn gait(&self) -> &Gait {
        &self.gaits[1]
    }

    /// For sitting down, standing up and jumping.
    pub fn gait_mut(&mut self) -> &mut Gait {
        &mut self.gaits[1]
    }

    /// Blends a gesture in, and starts to blend it out after `seconds`. One that is already held is prolonged. A
    /// gesture of one hand passes to the other if that one is full.
    pub fn begin(&mut self, track: Track, gesture: &Arc<Gesture>, seconds: f32) {
        let arms = Side::BOTH.map(|side| gesture.arm(side).is_some());
        let written = Side::BOTH[usize::from(arms[1])];
        let is_better_as_written = self.equipment.is_free(written)
            || (self.equipment.light_prop(written).is_some()
                && !self.equipment.is_free(written.other()));
        let is_flipped = track <= Track::Remark
            && gesture.against.is_none()
            && arms[0] != arms[1]
            && !is_better_as_written;
        self.begin_as(track, gesture, seconds, is_flipped);
    }

    /// The same, with the arm of one `side` if the gesture takes one arm and that one is free.
    pub fn begin_with(&mut self, track: Track, gesture: &Arc<Gesture>, seconds: f32, side: Side) {
        let arms = Side::BOTH.map(|side| gesture.arm(side).is_some());
        if arms[0] != arms[1] && self.equipment.is_free(side) {
            self.begin_as(track, gesture, seconds, gesture.arm(side).is_none());
        } else {
            self.begin(track, gesture, seconds);
        }
    }

    /// The same, as it is written or left for right.
    pub fn begin_as(
        &mut self,
        track: Track,
        gesture: &Arc<Gesture>,
        seconds: f32,
        is_flipped: bool,
    ) {
        self.end(track);
        let same = |layer: &&mut Layer| {
            layer.track == track
                && layer.is_flipped == is_flipped
                && Arc::ptr_eq(&layer.gesture, gesture)
        };
        if let Some(layer) = self.layers.iter_mut().find(same) {
            layer.until = layer.age + seconds;
        } else {
            let place = self.layers.partition_point(|layer| layer.track <= track);
            let mut layer = Layer::new(track, gesture, seconds);
            layer.is_flipped = is_flipped;
            self.layers.insert(place, layer);
        }
    }

    /// Does one of the things that can be done with what they hold: the `choice`th, modulo their number. One that does not
    /// loop is only started, and then runs its course. Gives whether there was any.
    pub fn use_prop(&mut self, choice: usize, is_still: bool, seconds: f32) -> bool {
        let uses = self
            .equipment
            .props
            .iter()
            .flat_map(|prop| prop.uses.iter().map(|gesture| (gesture, prop.side)));
        let mut uses = uses.filter(|(gesture, side)| {
            let needs_both = gesture.arm(Side::Right).is_some();
            let needs_feet = gesture.feet.is_some();
            (is_still || !needs_feet) && (!needs_both || self.equipment.is_free(side.other()))
        });
        let chosen = choice
            .checked_rem(uses.clone().count())
            .and_then(|choice| uses.nth(choice));
        let Some((gesture, side)) = chosen.map(|(gesture, side)| (Arc::clone(gesture), side))
        else {
            return false;
        };
        let is_once = !gesture.loops && !gesture.keys.is_empty();
        if !is_once || self.layers.iter().all(|layer| layer.track != Track::Using) {
            self.begin_as(
                Track::Using,
                &gesture,
                if is_once { gesture.length() } else { seconds },
                side == Side::Right,
            );
        }
        true
    }

    /// As [`Gait::jump`], with a gesture for the arms, which someone in a wheelchair needs for the wheels.
    pub fn jump(&mut self, arms: Option<&Arc<Gesture>>) -> bool {
        let jumps = self.gait_mut().jump();
        if let Some(arms) = arms.filter(|_| jumps && !self.gait().is_wheeling()) {
            self.begin(
                Track::Remark,
                arms,
                if arms.keys.is_empty() {
                    0.6
                } else {
                    arms.length()
                },
            );
        }
        jumps
    }

    /// Blends out whatever is on a track.
    pub fn end(&mut self, track: Track) {
        self.layers
            .iter_mut()
            .filter(|layer| layer.track == track)
            .for_each(|layer| layer.until = 0.0);
    }

    /// Says where the thing held on a track is at the end of the last step, in the person's frame.
    pub fn aim(&mut self, track: Track, target: Vec3) {
        for layer in self.layers.iter_mut().filter(|layer| layer.track == track) {
            layer.targets = [
                if layer.age > self.last_step {
                    layer.targets[0]
                } else {
                    target
                },
                target,
            ];
        }
    }

    /// Turns the head along a direction in the person's frame, or with none leaves it to the gait.
    pub fn look(&mut self, direction: Option<Vec3>) {
        self.wanted_look = direction.map_or(Vec3::ZERO, look_along);
    }

    /// As [`Gait::advance`].
    pub fn advance(
        &mut self,
        skeleton: &Skeleton,
        travel: Travel,
        seconds: f32,
        ground: impl Fn(Vec3) -> f32,
    ) -> Option<Side> {
        if self.gait().sitting.wanted {
            self.put_down_luggage(2.0 * seconds);
        }
        self.layers.retain(|layer| !layer.is_over());
        self.layers
            .iter_mut()
            .for_each(|layer| layer.advance(seconds));
        let style = self.gaits[1].style;
        // Someone who leans on a stick takes smaller steps.
        let boldness = if matches!(self.gait().aid, Some(Aid::Stick(_))) {
            0.4
        } else {
            1.0
        };
        let footing = self
            .layers
            .iter()
            .rev()
            .filter(|layer| !(self.gaits[1].sitting.wanted && layer.takes_the_legs()))
            .find_map(|layer| layer.footing(&style));
        // A wide stance would put a shin through a long skirt.
        let width = boldness * (1.0 - 0.55 * self.equipment.hobble);
        let sits_in_skirt = self.equipment.is_skirted && self.gait().sitting.wanted;
        let widest = if sits_in_skirt {
            FEET_TOGETHER
        } else {
            Vec3::INFINITY
        };
        for (place, wanted) in self.gaits[1]
            .footing
            .iter_mut()
            .zip(footing.unwrap_or_default())
        {
            *place +=
                ((width * wanted).min(widest) - *place).clamp_length_max(FOOTING_SPEED * seconds);
        }
        let response = seconds / (LOOK_LAG + seconds);
        self.turning_look = self
            .turning_look
            .lerp(self.gaze().map_or(self.wanted_look, look_along), response);
        self.looks = [
            self.looks[1],
            self.looks[1].lerp(self.turning_look, response),
        ];
        self.gaits[0] = self.gaits[1];
        self.last_step = seconds;
        self.gaits[1].advance(skeleton, travel, seconds, ground)
    }

    fn put_down_luggage(&mut self, seconds: f32) {
        let mut props = self.equipment.props.iter();
        if let Some((gesture, side)) =
            props.find_map(|prop| Some((prop.seated.clone()?, prop.side)))
        {
            self.begin_as(Track::Using, &gesture, seconds, side == Side::Right);
        }
    }

    /// Lets `seconds` pass on the spot, on level ground.
    pub fn idle(&mut self, skeleton: &Skeleton, seconds: f32) {
        self.advance(skeleton, Travel::default(), seconds, |_| 0.0);
    }

    /// The whole body's pose, `share` of the way through the last step: 0 at its start and 1 at its end.
    pub fn pose(&self, skeleton: &Skeleton, share: f32) -> Pose {
        let gait = self.gaits[0].blend(&self.gaits[1], share);
        let stride = gait.stride(skeleton);
        let moments = self.moments(&gait, share);
        let (mut pose, weight) = gait.carried(skeleton, &stride, &carriage(&moments, skeleton));
        if gait.is_wheeling() {
            self.equipment.pitch_feet(&mut pose, skeleton);
        }
        arms::swing(&mut pose, skeleton, &gait, &stride, weight);
        // The trunk first, since the hands are placed against it.
        self.lean(&mut pose, skeleton, &moments, share);
        for side in Side::BOTH {
            let reach = |pose: &mut Pose, is_wanted: &dyn Fn(&Moment) -> bool| {
                for moment in moments.iter().filter(|moment| is_wanted(moment)) {
                    moment.reach(pose, skeleton, &gait, &stride, side);
                }
            };
            if self.equipment.is_free(side) {
                if !moments.iter().any(|moment| moment.has_taken(side)) {
                    for moment in &moments {
                        moment.rest_spare_arm(&mut pose, skeleton, &gait, &stride, side);
                    }
                }
                reach(&mut pose, &|_| true);
            } else {
                // A full hand takes no part in stances, and in remarks only if its prop is light and it touches nothing.
                reach(&mut pose, &|moment| moment.track() == Track::Carrying);
                if let Some(prop) = self.equipment.light_prop(side)
                    && moments.iter().any(|moment| moment.is_in_the_air(side))
                {
                    reach(&mut pose, &|moment| moment.is_in_the_air(side));
                    prop.grip(&mut pose, skeleton);
                }
                reach(&mut pose, &|moment| moment.track() > Track::Carrying);
            }
            pose.spread_twists(skeleton, side);
        }
        self.equipment.hang(
            &mut pose,
            skeleton,
            gait.stick(skeleton).map(|[tip, _]| tip),
        );
        pose
    }

    /// As [`Pose::between_the_eyes`] of [`Self::pose`], but the arms are not posed.
    pub fn between_the_eyes(&self, skeleton: &Skeleton, share: f32) -> Affine3A {
        let gait = self.gaits[0].blend(&self.gaits[1], share);
        let moments = self.moments(&gait, share);
        let (mut pose, _) = gait.carried(
            skeleton,
            &gait.stride(skeleton),
            &carriage(&moments, skeleton),
        );
        self.lean(&mut pose, skeleton, &moments, share);
        pose.between_the_eyes(skeleton)
    }

    fn moments(&self, gait: &Gait, share: f32) -> Vec<Moment<'_>> {
        let layers = self.layers.iter();
        let mut moments: Vec<Moment> = layers
            .filter_map(|layer| layer.moment(&gait.style, share, self.last_step))
            .collect();
        share_legs(&mut moments, gait.sitting.settled());
        moments
    }

    fn lean(&self, pose: &mut Pose, skeleton: &Skeleton, moments: &[Moment], share: f32) {
        turn_to_look(pose, skeleton, self.looks[0].lerp(self.looks[1], share));
        moments
            .iter()
            .for_each(|moment| moment.lean(pose, skeleton));
    }

    /// The direction, in the person's frame, in which the topmost gesture that has one has them look.
    pub fn gaze(&self) -> Option<Vec3> {
        let mut held = self.layers.iter().rev().filter(|layer| layer.is_held());
        held.find_map(|layer| Some(layer.gesture.gaze? * Vec3::new(layer.flip(), 1.0, 1.0)))
    }

    /// Whether a gesture is being made on a track, and is not yet blending out.
    pub fn is_busy(&self, track: Track) -> bool {
        self.layers
            .iter()
            .any(|layer| layer.track == track && layer.is_held())
    }

    /// Whether it has begun a gesture, and not yet let it go.
    pub fn is_making(&self, gesture: &Gesture) -> bool {
        self.layers
            .iter()
            .any(|layer| std::ptr::eq(&*layer.gesture, gesture) && layer.is_held())
    }

    /// The name of the emotion that the topmost gesture which has one asks of the face.
    pub fn emotion(&self) -> Option<&str> {
        let mut held = self.layers.iter().rev().filter(|layer| layer.is_held());
        held.find_map(|layer| layer.gesture.emotion())
    }
}

impl Pose {
    /// Someone at ease, with their props and their aid.
    pub fn resting(skeleton: &Skeleton, style: Style, equipment: &Equipment) -> Self {
        Actor::new(Gait::standing(skeleton, style))
            .equipped(equipment)
            .pose(skeleton, 1.0)
    }
}

fn carriage(moments: &[Moment], skeleton: &Skeleton) -> Carriage {
    let mut carriage = Carriage::NONE;
    moments
        .iter()
        .for_each(|moment| moment.carry(&mut carriage, skeleton));
    carriage
}

/// The head turns only part of the way, and the eyes turn the rest.
fn look_along(direction: Vec3) -> Vec3 {
    direction.try_normalize().map_or(Vec3::ZERO, |direction| {
        let down = -direction.y.arcsine();
        let left = direction.x.arctangent2(direction.z);
        let widest = Vec3::new(WIDEST_LOOK.0, WIDEST_LOOK.1, 1.0);
        Vec3::new(0.7 * down, 0.85 * left, 1.0).clamp(-widest, widest)
    })
}

fn turn_to_look(pose: &mut Pose, skeleton: &Skeleton, look: Vec3) {
    if look.z > 1e-3 {
        let ahead = pose.placement(skeleton, Bone::Head).0 * Vec3::Z;
        let down = look.x + look.z * ahead.y.arcsine();
        let left = look.y - look.z * ahead.x.arctangent2(ahead.z);
        pose.bend(
            Vec3::Y * left,
            &[(Bone::Chest, 0.08), (Bone::UpperChest, 0.12)],
        );
        pose.bend(
            Vec3::new(down, 0.8 * left, 0.0),
            &[(Bone::Neck, 0.4), (Bone::Head, 0.6)],
        );
    }
}
