//! Swapping hats. Two people step up to each other; each lifts their hat with the right hand and holds it
//! out, takes the other's with the left, and puts it on.

use std::f32::consts::PI;

use flaneur_people::body::Skeleton;
use flaneur_people::catalog::{Bone, Occasion, Slot};
use flaneur_people::character::Character;
use flaneur_people::motion::Track;
use glam::{Affine3A, Quat, Vec2, Vec3};

use super::mind::Task;
use super::{Feeling, Happening, Remark, STEP_SECONDS, Street, Walker};
use crate::content::GameCatalog;

/// Metres apart at which the two stop, and the seconds that they are given to get there.
const MEETING: (f32, f32) = (0.95, 5.0);
/// The step at which the hats leave their heads, are held out, are taken, go on, and are let go of.
const LIFT: u32 = 28;
const OFFER: u32 = 80;
const TAKE: u32 = 92;
const DON: u32 = 140;
const DONE: u32 = 168;

/// A swap in progress.
#[derive(Clone, Debug)]
pub(super) struct HandOver {
    /// The player and the stranger.
    pub pair: [usize; 2],
    /// Each of them as they will be afterwards.
    afterwards: [Character; 2],
    /// Whether each has a hat coming.
    receives: [bool; 2],
    waited: f32,
    /// Steps since they stood face to face.
    age: Option<u32>,
}

impl Street {
    /// Starts to swap hats, or the lack of one, with a stranger. Gives whether there was anything to swap.
    pub fn swap_hats(&mut self, catalog: &GameCatalog, stranger: usize) -> bool {
        let pair = [Self::PLAYER, stranger];
        let people = pair.map(|who| &self.walkers[who]);
        let receives = [people[1].has_hat(), people[0].has_hat()];
        if self.hand_over.is_some() || receives == [false; 2] {
            return false;
        }
        let afterwards = [0, 1].map(|who| {
            in_hat_of(
                catalog,
                people[who].character(),
                people[1 - who].character(),
            )
        });
        self.hand_over = Some(HandOver {
            pair,
            afterwards,
            receives,
            waited: 0.0,
            age: None,
        });
        for who in pair {
            self.take_up(who, Task::Yield, f32::INFINITY);
            self.minds[who].reaction = None;
        }
        true
    }

    /// The stranger with whom hats are being swapped.
    pub fn swapping_with(&self) -> Option<usize> {
        self.hand_over.as_ref().map(|hand_over| hand_over.pair[1])
    }

    /// The player and the stranger as they will look, if each has a hat coming.
    pub fn hat_wearers(&self) -> [Option<&Character>; 2] {
        [0, 1].map(|who| {
            self.hand_over
                .as_ref()
                .filter(|hand_over| hand_over.receives[who])
                .map(|hand_over| &hand_over.afterwards[who])
        })
    }

    /// From those wearers' rest poses to where their hats are, `share` of the way through the last step.
    /// `None` for a hat that is still on its old head.
    pub fn passed_hats(&self, share: f32) -> [Option<Affine3A>; 2] {
        [0, 1].map(|who| {
            let hand_over = self
                .hand_over
                .as_ref()
                .filter(|hand_over| hand_over.receives[who])?;
            let [giver, taker] = [1 - who, who].map(|who| &self.walkers[hand_over.pair[who]]);
            let age = hand_over.age.filter(|&age| age >= LIFT)?;
            let (turn, place) = flight(giver, taker, age as f32 - 1.0 + share, share);
            Some(Affine3A::from_rotation_translation(
                turn,
                place - turn * crown(taker.skeleton()),
            ))
        })
    }

    /// Ends a swap early. A stranger who has already let go of their hat gets what was coming to them.
    pub(super) fn break_off_swap(&mut self, catalog: &GameCatalog) {
        let Some(HandOver {
            pair: [_, stranger],
            afterwards: [_, afterwards],
            age,
            ..
        }) = self.hand_over.take()
        else {
            return;
        };
        if age >= Some(LIFT) {
            self.walkers[stranger].become_character(catalog, afterwards);
        }
        self.set_off(stranger, true);
    }

    /// Sets what the two mean to do in this step.
    pub(super) fn direct_hand_over(&mut self, catalog: &GameCatalog) {
        let Some(mut hand_over) = self.hand_over.take() else {
            return;
        };
        let pair = hand_over.pair;
        let mut is_ready = true;
        for (who, other) in [(pair[0], pair[1]), (pair[1], pair[0])] {
            let toward = self.walkers[other].place() - self.walkers[who].place();
            let eyes = self.walkers[other].eyes();
            let walker = &mut self.walkers[who];
            let to_go = toward.length() - MEETING.0;
            let approaches = to_go > 0.0 && hand_over.age.is_none();
            walker.intent = if approaches {
                toward.normalize() * (0.25 + to_go).min(1.0)
            } else {
                Vec2::ZERO
            };
            walker.facing = Some(toward);
            walker.regard = Some(eyes);
            let is_taken_aback = who != Self::PLAYER && hand_over.age.is_none_or(|age| age < TAKE);
            walker.feeling = Some(if is_taken_aback {
                Feeling::Surprised
            } else {
                Feeling::Pleased
            });
            is_ready &= !approaches
                && !walker.is_seated()
                && walker.forwards().dot(toward.normalize_or_zero()) > 0.96;
        }
        hand_over.waited += STEP_SECONDS;
        hand_over.age = hand_over.age.map(|age| age + 1).or(is_ready.then_some(0));
        if let Some(age) = hand_over.age {
            self.play_hand_over(catalog, &hand_over, age);
        }
        if hand_over
            .age
            .map_or(hand_over.waited < MEETING.1, |age| age < DONE)
        {
            self.hand_over = Some(hand_over);
        } else {
            self.happenings.push(Happening::Swapped {
                stranger: pair[1],
                met: hand_over.age.is_some(),
            });
            pair.into_iter().for_each(|who| self.set_off(who, true));
        }
    }

    /// Tells the hands where the hats are, once everyone has moved.
    pub(super) fn guide_hands(&mut self) {
        let Some(HandOver {
            pair,
            age: Some(age),
            ..
        }) = self.hand_over
        else {
            return;
        };
        for [giver, taker] in [pair, [pair[1], pair[0]]] {
            // The giver's hand does not follow a hat that has been taken from it.
            for (who, track, age) in [
                (giver, Track::RightHand, age.min(TAKE)),
                (taker, Track::LeftHand, age),
            ] {
                let (_, place) =
                    flight(&self.walkers[giver], &self.walkers[taker], age as f32, 1.0);
                let target = self.walkers[who]
                    .transform(1.0)
                    .inverse()
                    .transform_point3(place);
                self.walkers[who].actor.aim(track, target);
            }
        }
    }

    fn play_hand_over(&mut self, catalog: &GameCatalog, hand_over: &HandOver, age: u32) {
        const REACH_FOR_IT: u32 = OFFER - 22;
        let seconds = |steps: u32| steps as f32 * STEP_SECONDS;
        for (role, who) in hand_over.pair.into_iter().enumerate() {
            let gives = hand_over.receives[1 - role];
            let receives = hand_over.receives[role];
            match age {
                0 if gives => {
                    self.gesture(who, Track::RightHand, Occasion::HoldingHat, seconds(TAKE))
                }
                LIFT if gives => {
                    let mut bareheaded = self.walkers[who].character().clone();
                    bareheaded.take_off(catalog, Slot::HEADWEAR);
                    self.walkers[who].become_character(catalog, bareheaded);
                    self.happenings.push(Happening::Hat);
                }
                REACH_FOR_IT if receives => self.gesture(
                    who,
                    Track::LeftHand,
                    Occasion::HoldingHat,
                    seconds(DON + 6 - age),
                ),
                DON if receives => {
                    self.walkers[who].become_character(catalog, hand_over.afterwards[role].clone());
                    self.happenings.extend([
                        Happening::Hat,
                        Happening::Voice {
                            walker: who,
                            remark: Remark::Thanks,
                        },
                    ]);
                }
                _ => {}
            }
        }
    }
}

/// The middle of the hat on someone's head, at rest.
pub(crate) fn crown(skeleton: &Skeleton) -> Vec3 {
    skeleton.joint(Bone::Head).with_y(skeleton.stature - 0.04) + Vec3::Z * 0.02
}

/// How a hat is turned and where its middle is, `age` steps into the swap.
fn flight(giver: &Walker, taker: &Walker, age: f32, share: f32) -> (Quat, Vec3) {
    let [(from_turn, from), (to_turn, to)] = [giver, taker].map(|walker| {
        let (turn, joint) = walker.pose(share).placement(walker.skeleton(), Bone::Head);
        let place = joint + turn * (crown(walker.skeleton()) - walker.skeleton().joint(Bone::Head));
        (
            Quat::from_rotation_y(walker.heading(share)) * turn,
            walker.transform(share).transform_point3(place),
        )
    });
    let progress = |start: u32, end: u32| {
        let share = ((age - start as f32) / (end - start) as f32).clamp(0.0, 1.0);
        share * share * (3.0 - 2.0 * share)
    };
    // It rests a moment after it is lifted, while its wearer's hair is grown again.
    let out = progress(LIFT + 8, OFFER);
    let back = progress(TAKE, DON);
    let right = (to - from).cross(Vec3::Y).normalize_or_zero();
    let held_out = from.lerp(to, 0.5) + 0.19 * right - 0.36 * Vec3::Y;
    let (head, lowered) = if back > 0.0 {
        (to, 1.0 - back)
    } else {
        (from, out)
    };
    let over_the_brow = head.lerp(held_out, 0.35).with_y(head.y + 0.3);
    let place = head
        .lerp(over_the_brow, lowered)
        .lerp(over_the_brow.lerp(held_out, lowered), lowered);
    let turned = (out + back) / 2.0;
    let turn = (Quat::from_rotation_y(PI * turned) * from_turn)
        .slerp(Quat::from_rotation_y(PI * (turned - 1.0)) * to_turn, turned);
    (turn, place)
}

/// `wearer`, with what `owner` has on their head in place of their own, dyes and all.
fn in_hat_of(catalog: &GameCatalog, wearer: &Character, owner: &Character) -> Character {
    let mut wearer = wearer.clone();
    wearer.take_off(catalog, Slot::HEADWEAR);
    let Some(hat) = owner
        .worn(catalog)
        .into_iter()
        .find(|worn| worn.item.slot == Slot::HEADWEAR)
    else {
        return wearer;
    };
    let pattern = hat
        .pattern
        .map(|pattern| format!("@{pattern}"))
        .unwrap_or_default();
    // It is on someone's head already, so it can be worn.
    wearer
        .dress(
            catalog,
            &format!("{}={}{pattern}", hat.item.name, hat.dyes.join(",")),
        )
        .ok();
    // A hood that would hide it comes down.
    let hood = wearer
        .worn(catalog)
        .into_iter()
        .find(|worn| worn.option > Some(0) && worn.obscures(Slot::HEADWEAR))
        .map(|worn| worn.item);
    if let Some(item) = hood {
        wearer
            .set_option(catalog, &item.slot, item.option_names()[0])
            .ok();
    }
    wearer
}
