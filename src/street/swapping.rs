//! Swapping hats. Two people step up to each other; each doffs their hat with a bow and throws it, and it lands on
//! the other's head. That takes one free hand, and works from a wheelchair.

use flaneur_people::catalog::{Occasion, Slot};
use flaneur_people::character::Character;
use flaneur_people::motion::{Talk, Track};
use glam::{Affine3A, Vec2};

use super::hat_swap::{DON, DONE, HatSwap, LIFT, THROW, crown};
use super::hats::{describe_hat, in_hat};
use super::mind::Task;
use super::world::staged_facing;
use super::{Attention, Happening, STEP_SECONDS, Street};
use crate::content::{Feeling, GameCatalog, Remark};

/// Metres apart at which the two stop.
const MEETING_DISTANCE: f32 = 1.45;
/// Seconds after which they give up on getting there.
const MEETING_TIMEOUT: f32 = 5.0;
const BACKING_SECONDS: f32 = 1.5;

impl Street {
    /// Has two people swap hats, or the lack of one. Gives whether they can: one pair swaps at a time, and what is worn for a
    /// faith is never given, nor replaced.
    pub fn swap_hats(&mut self, catalog: &GameCatalog, pair: [usize; 2]) -> bool {
        let people = pair.map(|who| &self.walkers[who]);
        let receives = [people[1].has_hat(), people[0].has_hat()];
        if self.hat_swap.is_some()
            || receives == [false; 2]
            || people.iter().any(|person| person.keeps_head_covered())
        {
            return false;
        }
        let afterwards = [0, 1].map(|who| {
            let hat = describe_hat(catalog, people[1 - who].character());
            in_hat(catalog, people[who].character(), hat.as_deref())
        });
        self.hat_swap = Some(HatSwap {
            pair,
            afterwards,
            receives,
            audience: Vec2::ZERO,
            waited: 0.0,
            age: None,
        });
        for who in pair {
            self.start_task(who, Task::Controlled, f32::INFINITY);
            self.minds[who].reaction = None;
        }
        true
    }

    /// Has the two who are swapping hats turn a little toward a direction, so that both faces show from there.
    pub fn stage_swap(&mut self, audience: Vec2) {
        if let Some(hat_swap) = &mut self.hat_swap {
            hat_swap.audience = audience.normalize_or_zero();
        }
    }

    /// The two as they will look, for each who will receive a hat.
    pub fn hat_wearers(&self) -> [Option<&Character>; 2] {
        [0, 1].map(|who| {
            self.hat_swap
                .as_ref()
                .filter(|hat_swap| hat_swap.receives[who])
                .map(|hat_swap| &hat_swap.afterwards[who])
        })
    }

    /// From those wearers' rest poses to where their hats are, `share` of the way through the last step.
    /// `None` for a hat that is still on its old head.
    pub fn passed_hats(&self, share: f32) -> [Option<Affine3A>; 2] {
        [0, 1].map(|who| {
            let hat_swap = self
                .hat_swap
                .as_ref()
                .filter(|hat_swap| hat_swap.receives[who])?;
            let taker = &self.walkers[hat_swap.pair[who]];
            let age = hat_swap.age_of(1 - who).filter(|&age| age >= LIFT)?;
            let (turn, place) = hat_swap
                .toss(&self.walkers, 1 - who)
                .hat(age as f32 - 1.0 + share, share);
            Some(Affine3A::from_rotation_translation(
                turn,
                place - turn * crown(taker.skeleton()),
            ))
        })
    }

    /// Ends early any swap that a walker is in. Once a hat has left a head, the other gets this walker's, or none.
    pub(super) fn cancel_hat_swap(&mut self, catalog: &GameCatalog, walker: usize) {
        let Some(hat_swap) = self
            .hat_swap
            .take_if(|hat_swap| hat_swap.pair.contains(&walker))
        else {
            return;
        };
        for (who, afterwards) in hat_swap.pair.into_iter().zip(hat_swap.afterwards) {
            if hat_swap.age >= Some(LIFT) && who != walker {
                self.walkers[who].become_character(catalog, afterwards);
            }
            self.start_stroll(who, true);
        }
    }

    /// Puts the hats of a player's swap where they are going, and gives who swapped.
    pub(crate) fn complete_hat_swap(&mut self, catalog: &GameCatalog) -> Option<[usize; 2]> {
        let pair = self.swapping().filter(|pair| self.is_player(pair[0]))?;
        for (who, afterwards) in pair.into_iter().zip(self.hat_swap.take()?.afterwards) {
            self.walkers[who].become_character(catalog, afterwards);
            self.start_stroll(who, true);
        }
        Some(pair)
    }

    /// Advances the swap by a step, and sets the two people's movement, gaze and expression.
    pub(super) fn advance_hat_swap(&mut self, catalog: &GameCatalog) {
        let Some(mut hat_swap) = self.hat_swap.take() else {
            return;
        };
        let pair = hat_swap.pair;
        let mut is_ready = true;
        for role in 0..2 {
            let [who, other] = [pair[role], pair[1 - role]];
            let toward = self.walkers[other].place() - self.walkers[who].place();
            let attention = self.attention_in_swap(&hat_swap, role);
            let facing = staged_facing(toward, hat_swap.audience);
            let feeling = self.feeling_in_swap(&hat_swap, role);
            let walker = &mut self.walkers[who];
            let to_go = toward.length() - MEETING_DISTANCE;
            // Whoever asked from too close makes room for the hats, if they soon can.
            let backs_off = role == 0 && to_go < -0.45 && hat_swap.waited < BACKING_SECONDS;
            let approaches = (to_go > 0.0 || backs_off) && hat_swap.age.is_none();
            walker.intent = toward.normalize_or_zero()
                * if approaches && !backs_off {
                    (0.25 + to_go).min(1.0)
                } else {
                    0.0
                };
            walker.backing = if approaches && backs_off {
                2.0 * STEP_SECONDS
            } else {
                0.0
            };
            walker.facing = Some(facing);
            walker.attention = Some(attention);
            walker.feeling = feeling;
            walker.talk = Talk::Silent;
            is_ready &= !approaches && !walker.is_seated() && walker.forwards().dot(facing) > 0.96;
        }
        hat_swap.waited += STEP_SECONDS;
        hat_swap.age = hat_swap.age.map(|age| age + 1).or(is_ready.then_some(0));
        if let Some(age) = hat_swap.age {
            self.play_swap_events(catalog, &hat_swap, age);
        }
        if hat_swap
            .age
            .map_or(hat_swap.waited < MEETING_TIMEOUT, |age| age < DONE)
        {
            self.hat_swap = Some(hat_swap);
        } else {
            self.happenings.push(Happening::Swapped {
                pair,
                met: hat_swap.age.is_some(),
            });
            pair.into_iter()
                .for_each(|who| self.start_stroll(who, true));
        }
    }

    /// Sets the hands' IK targets to the hats. Called after everyone has moved.
    pub(super) fn aim_hands_at_hats(&mut self) {
        let Some(hat_swap) = &self.hat_swap else {
            return;
        };
        for (role, who) in hat_swap.pair.into_iter().enumerate() {
            let Some(age) = hat_swap.age_of(role) else {
                continue;
            };
            let target =
                self.walkers[who].locate(hat_swap.toss(&self.walkers, role).hand(age as f32));
            let track = Track::of_hand(hat_swap.hand(&self.walkers, role));
            self.walkers[who].actor.aim(track, target);
        }
    }

    /// Each watches the other, with the head turned toward the audience, and watches the hats while they fly.
    fn attention_in_swap(&self, hat_swap: &HatSwap, role: usize) -> Attention {
        let on_other = self.staged_attention(
            hat_swap.pair[role],
            hat_swap.pair[1 - role],
            hat_swap.audience,
        );
        match hat_swap.age_of(1 - role) {
            Some(THROW..DON) => Attention::along(on_other.toward.with_y(1.0)),
            _ => on_other,
        }
    }

    /// Whoever is asked is surprised at first, and both are while the hats fly. Whoever gets one looks up at it, and then
    /// makes the face of their gesture.
    fn feeling_in_swap(&self, hat_swap: &HatSwap, role: usize) -> Option<Feeling> {
        const ADMIRED: u32 = DON + 40;
        let who = hat_swap.pair[role];
        Some(match hat_swap.age_of(1 - role).unwrap_or(0) {
            ..LIFT if role == 1 => Feeling::Surprised,
            ..THROW => self.temper(who).greeted,
            THROW..DON => Feeling::Surprised,
            DON..ADMIRED if hat_swap.receives[role] => Feeling::Tickled,
            _ if self.walkers[who].acted_emotion().is_some() => return None,
            _ => Feeling::Joyful,
        })
    }

    fn play_swap_events(&mut self, catalog: &GameCatalog, hat_swap: &HatSwap, age: u32) {
        const LANDED: u32 = DON + 24;
        let seconds = |steps: u32| steps as f32 * STEP_SECONDS;
        for (role, who) in hat_swap.pair.into_iter().enumerate() {
            let receives = hat_swap.receives[role];
            match hat_swap
                .age_of(role)
                .filter(|_| hat_swap.receives[1 - role])
            {
                Some(0) => {
                    let hand = Track::of_hand(hat_swap.hand(&self.walkers, role));
                    self.gesture(who, hand, Occasion::HoldingHat, seconds(THROW + 8));
                    self.gesture(
                        who,
                        Track::Posture,
                        Occasion::TossingHat,
                        seconds(THROW + 8),
                    );
                }
                Some(LIFT) => {
                    let mut bareheaded = self.walkers[who].character().clone();
                    bareheaded.take_off(catalog, Slot::HEADWEAR);
                    self.walkers[who].become_character(catalog, bareheaded);
                    self.happenings.push(Happening::Hat);
                }
                _ => {}
            }
            match hat_swap.age_of(1 - role) {
                Some(THROW) if receives => self.gesture(
                    who,
                    Track::Remark,
                    Occasion::CatchingHat,
                    seconds(LANDED + 8 - THROW),
                ),
                Some(DON) if receives => {
                    self.walkers[who].become_character(catalog, hat_swap.afterwards[role].clone());
                    self.happenings.push(Happening::Hat);
                }
                Some(LANDED) => {
                    let occasion = if receives {
                        Occasion::Preening
                    } else {
                        Occasion::Cheering
                    };
                    let choice = self.minds[hat_swap.pair[1]].habit / 20 + role;
                    let hand = hat_swap.hand(&self.walkers, role);
                    let actor = &mut self.walkers[who].actor;
                    if let Some(gesture) = actor.choose(&self.gestures, occasion, choice) {
                        actor.begin_with(Track::Remark, gesture, seconds(DONE - 14 - age), hand);
                    }
                    self.happenings.extend(receives.then_some(Happening::Voice {
                        walker: who,
                        remark: Remark::Thanks,
                    }));
                }
                _ => {}
            }
        }
    }
}
