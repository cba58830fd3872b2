//! How each task is carried out, and what people decide to do next.

use std::f32::consts::TAU;

use flaneur_people::motion::Seat;
use glam::{Vec2, vec2};

use super::layout::{Pastime, SEAT_HEIGHT, Spot};
use super::mind::Task;
use super::{Street, THOUGHT_SECONDS};

/// Strollers aim at their line this many metres ahead, so they drift across to it.
const LOOK_AHEAD: f32 = 7.0;
/// Someone held up for this many seconds goes somewhere else.
const PATIENCE: f32 = 2.5;
/// Metres within which a spot catches the eye, and the seconds allowed for getting to one.
const NOTICE: (f32, f32) = (13.0, 22.0);
/// Metres from a goal within which people stop steering round things, and at which they are there.
const CLOSE: (f32, f32) = (1.1, 0.14);

/// What someone wants of their legs.
#[derive(Clone, Copy, Debug)]
pub(super) enum Aim {
    /// This velocity, or the nearest that avoids everything.
    Go(Vec2),
    /// This velocity exactly, over the last steps to something that would otherwise be avoided.
    Close(Vec2),
    /// Stand, and turn this way.
    Face(Vec2),
}

impl Street {
    /// Gets on with a task for the length of a thought.
    pub(super) fn pursue(&mut self, index: usize) -> Aim {
        let walker = &self.walkers[index];
        let mind = &mut self.minds[index];
        let place = walker.place();
        let speed = mind.pace * walker.free_speed();
        let still = Aim::Face(walker.forwards());
        mind.seconds_left -= THOUGHT_SECONDS;
        let is_held_up = walker.velocity().length() < 0.2 && !walker.is_seated();
        let aim = match mind.task {
            Task::Stroll { goal } if (goal.y - place.y) * mind.way < 0.0 => None,
            Task::Stroll { goal } => Some(Aim::Go(
                self.stroll_direction(index, goal) * speed * self.waiting(index),
            )),
            Task::Follow => self.follow(index),
            _ if mind.seconds_left < 0.0 => None,
            Task::Approach { spot } => Some(self.approach(index, spot, speed)),
            Task::Stay { spot } => Some(self.stay(index, spot)),
            Task::Cross { to } => (place.distance(to) > 0.8)
                .then(|| Aim::Go((to - place).normalize() * speed.max(1.0))),
            Task::Escape { to } => (place.distance(to) > 0.5)
                .then(|| Aim::Close((to - place).normalize() * speed.min(0.8))),
            Task::Chat { with } => self.chat(index, with),
            Task::Yield => Some(still),
        };
        let mind = &mut self.minds[index];
        let is_trying = matches!(aim, Some(Aim::Go(_) | Aim::Close(_)));
        mind.held_up = if is_trying && is_held_up {
            mind.held_up + THOUGHT_SECONDS
        } else {
            0.0
        };
        if mind.held_up > PATIENCE {
            mind.way = -mind.way;
            self.escape(index);
        } else if aim.is_none() {
            self.decide(index);
        }
        aim.unwrap_or(Aim::Close(self.walkers[index].intent))
    }

    /// Starts a task, giving up the last one's spot and seat.
    pub(super) fn take_up(&mut self, index: usize, task: Task, seconds: f32) {
        let mind = &mut self.minds[index];
        mind.spot()
            .into_iter()
            .for_each(|spot| self.is_taken[spot] = false);
        mind.task = task;
        mind.seconds_left = seconds;
        mind.held_up = 0.0;
        mind.habit = mind.dice.below(1 << 16);
        mind.spot()
            .into_iter()
            .for_each(|spot| self.is_taken[spot] = true);
        self.walkers[index].actor.gait_mut().sit(None);
    }

    /// Sets someone strolling from where they are, or gives the player their legs back.
    pub(super) fn set_off(&mut self, index: usize, changes_line: bool) {
        if index == Self::PLAYER {
            return self.take_up(index, Task::Yield, f32::INFINITY);
        }
        let layout = &self.layout;
        let mind = &mut self.minds[index];
        let place = self.walkers[index].place();
        let kerb = layout.kerb();
        let plan = &layout.plan;
        let pavement = (
            kerb.x + plan.furniture_inset + 1.0,
            layout.half_size.x - plan.frontage - 1.15,
        );
        // A wide carriageway takes its share of a large crowd.
        let road_share = plan.on_the_road.max((kerb.x - 1.0) / layout.half_size.x);
        let line = if let (Task::Stroll { goal }, false) = (mind.task, changes_line) {
            goal.x
        } else if mind.is_jogger() || mind.dice.chance(road_share) {
            // Most keep to the right, which is −X for someone facing +Z.
            -mind.way * mind.dice.between((-0.25, 1.0)) * (kerb.x - 0.7)
        } else {
            mind.dice.between(pavement).copysign(place.x)
        };
        let end = layout.half_size.y - mind.dice.between((2.5, 6.0));
        if place.y * mind.way > end - 2.0 {
            mind.way = -mind.way;
        }
        let goal = vec2(
            line,
            (place.y + mind.way * mind.dice.between(plan.stroll)).clamp(-end, end),
        );
        self.take_up(index, Task::Stroll { goal }, 0.0);
    }

    /// Sends someone to a spot.
    pub(super) fn make_for(&mut self, index: usize, spot: usize) {
        self.take_up(index, Task::Approach { spot }, NOTICE.1);
    }

    /// Has someone who has got to a spot stay there.
    pub(super) fn settle(&mut self, index: usize, spot: usize) {
        let plan = &self.layout.plan;
        let dice = &mut self.minds[index].dice;
        let seconds = match self.layout.spots[spot].pastime {
            _ if index == Self::PLAYER => f32::INFINITY,
            Pastime::Sit => dice.between(plan.sit),
            Pastime::Browse => dice.between(plan.browse),
            Pastime::Wait => plan.lights.0 + 1.0,
        };
        self.take_up(index, Task::Stay { spot }, seconds);
    }

    /// Has two people stop and talk.
    pub(super) fn start_chat(&mut self, one: usize, other: usize) {
        let seconds = self.minds[one].dice.between(self.layout.plan.chat);
        self.take_up(one, Task::Chat { with: other }, seconds);
        self.take_up(other, Task::Chat { with: one }, seconds);
    }

    /// The companion who leads this person, if one does.
    pub(super) fn leader_of(&self, index: usize) -> Option<usize> {
        self.minds[index]
            .companion
            .filter(|&companion| companion < index)
    }

    /// Sends someone the way that is most open, since what they wanted may lead straight into a corner.
    fn escape(&mut self, index: usize) {
        const WAYS: u8 = 12;
        const REACH: f32 = 1.8;
        if index == Self::PLAYER {
            return self.set_off(index, true);
        }
        let place = self.walkers[index].place();
        let start = self.minds[index].dice.signed();
        let mut nearby = Vec::new();
        self.gather(index, REACH + 1.0, None, &mut nearby);
        let room = |at: Vec2| {
            let gaps = nearby.iter().map(|other| other.distance(at) - other.radius);
            gaps.fold(
                self.layout.clearance(at) - self.layout.plan.frontage,
                f32::min,
            )
        };
        let openness = |to: &Vec2| {
            [0.25, 0.6, 1.0]
                .map(|share| room(place.lerp(*to, share)))
                .into_iter()
                .fold(1.0, f32::min)
        };
        let ways = (0..WAYS).map(|way| {
            place + REACH * Vec2::from_angle(start + TAU * f32::from(way) / f32::from(WAYS))
        });
        let to = ways
            .max_by(|a, b| openness(a).total_cmp(&openness(b)))
            .unwrap_or(place);
        self.take_up(index, Task::Escape { to }, 4.0);
    }

    /// Picks the next task, when one is done.
    fn decide(&mut self, index: usize) {
        let place = self.walkers[index].place();
        let distance = |other: usize| self.walkers[other].place().distance(place);
        if self
            .leader_of(index)
            .is_some_and(|leader| distance(leader) < NOTICE.0)
        {
            return self.take_up(index, Task::Follow, 0.0);
        }
        let follower = self.minds[index]
            .companion
            .filter(|&other| self.minds[other].task == Task::Follow && distance(other) < 2.0);
        let plan = &self.layout.plan;
        let mind = &mut self.minds[index];
        let may_stop = matches!(mind.task, Task::Stroll { .. }) && !mind.is_jogger();
        let [visits, chats] = [plan.visit_chance, plan.chat_chance]
            .map(|chance| may_stop && mind.dice.chance(chance));
        // The further out, the likelier to turn back, which keeps the middle of the street busiest.
        let turns_back = mind
            .dice
            .chance(0.6 * place.y * mind.way / self.layout.half_size.y)
            && !mind.is_jogger();
        let changes_line = turns_back || mind.dice.chance(0.25);
        mind.way *= if turns_back { -1.0 } else { 1.0 };
        let is_alone = mind.companion.is_none();
        if let Some(spot) = visits
            .then(|| self.free_spot(index, follower.is_some()))
            .flatten()
        {
            self.make_for(index, spot);
            follower
                .into_iter()
                .for_each(|follower| self.make_for(follower, spot ^ 1));
        } else if let Some(other) = chats
            .then(|| {
                if is_alone {
                    self.passer_by(index)
                } else {
                    follower
                }
            })
            .flatten()
        {
            self.start_chat(index, other);
        } else {
            self.set_off(index, changes_line);
        }
    }

    /// A spot in sight that someone could walk straight up to. Seats are the likeliest.
    fn free_spot(&mut self, index: usize, for_two: bool) -> Option<usize> {
        let place = self.walkers[index].place();
        let dice = &mut self.minds[index].dice;
        let spots = self
            .layout
            .spots
            .iter()
            .enumerate()
            .filter(|&(number, spot)| {
                spot.edge.distance_squared(place) < NOTICE.0 * NOTICE.0
                    && !self.is_taken[number]
                    && !(for_two && self.is_taken[number ^ 1])
                    && (place - spot.edge).dot(spot.outwards) > 0.2
                    && self.layout.is_open_between(place, spot.place(0.5))
            });
        let mut appeal = |spot: &Spot| {
            let in_square = spot.edge.x > self.layout.half_size.x;
            dice.between((
                0.0,
                if spot.pastime == Pastime::Browse && !in_square {
                    1.0
                } else {
                    1.6
                },
            ))
        };
        spots
            .map(|(number, spot)| (appeal(spot), number))
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, number)| number)
    }

    /// Someone alone and strolling, a few steps away.
    fn passer_by(&self, index: usize) -> Option<usize> {
        let place = self.walkers[index].place();
        self.grid.near(place, 3.0).find(|&other| {
            let mind = &self.minds[other];
            other != index
                && matches!(mind.task, Task::Stroll { .. })
                && mind.companion.is_none()
                && !mind.is_jogger()
                && (1.5..3.5).contains(&self.walkers[other].place().distance(place))
        })
    }

    fn stroll_direction(&self, index: usize, goal: Vec2) -> Vec2 {
        let place = self.walkers[index].place();
        let way = self.minds[index].way;
        let [mouth, _] = self.layout.square();
        let depth = place.x - mouth.x + self.layout.plan.frontage + 0.5;
        if depth > 0.0 && place.y.abs() < -mouth.y {
            // In the square the way out comes first.
            let exit = (place.y + way * depth.max(2.0)).clamp(mouth.y + 2.5, -mouth.y - 2.5);
            return vec2(-depth - 1.5, exit - place.y).normalize();
        }
        vec2((goal.x - place.x).clamp(-4.0, 4.0), way * LOOK_AHEAD).normalize()
    }

    /// The share of their pace that someone keeps while a companion catches up.
    fn waiting(&self, index: usize) -> f32 {
        let follower = self.minds[index]
            .companion
            .filter(|&other| self.minds[other].task == Task::Follow);
        follower.map_or(1.0, |other| {
            let [own, theirs] = [index, other].map(|who| &self.walkers[who]);
            let behind = (own.place() - theirs.place()).dot(own.forwards());
            (theirs.free_speed() / own.free_speed()).min(1.0)
                * (1.1 - 0.25 * behind).clamp(0.5, 1.0)
        })
    }

    fn follow(&self, index: usize) -> Option<Aim> {
        let walker = &self.walkers[index];
        let leader = &self.walkers[self.leader_of(index)?];
        let apart = walker.place() - leader.place();
        if apart.length() > NOTICE.0 + 2.0 {
            return None;
        }
        let right = leader.forwards().perp();
        let beside = right * (walker.radius() + leader.radius() + 0.16).copysign(apart.dot(right));
        let velocity = leader.velocity() + (0.9 * (beside - apart)).clamp_length_max(0.8);
        Some(
            if leader.velocity().length() < 0.15 && apart.length() < 1.8 {
                Aim::Face(-apart)
            } else {
                Aim::Go(velocity.clamp_length_max(1.2 * walker.free_speed()))
            },
        )
    }

    fn approach(&mut self, index: usize, number: usize, speed: f32) -> Aim {
        let walker = &self.walkers[index];
        let spot = self.layout.spots[number];
        let to_go = spot.place(walker.radius() + 0.04) - walker.place();
        if to_go.length() < CLOSE.1 {
            self.settle(index, number);
            Aim::Face(spot.facing())
        } else if to_go.length() < CLOSE.0 {
            Aim::Close(to_go.normalize() * speed.min(0.2 + 0.8 * to_go.length()))
        } else {
            Aim::Go(
                (to_go + 0.6 * spot.outwards).normalize_or(spot.outwards)
                    * speed.min(0.4 + 0.4 * to_go.length()),
            )
        }
    }

    fn stay(&mut self, index: usize, number: usize) -> Aim {
        let spot = self.layout.spots[number];
        let may_cross = self.may_cross();
        // Companions leave together.
        if let Some(leader) = self
            .leader_of(index)
            .filter(|_| spot.pastime != Pastime::Wait)
        {
            self.minds[index].seconds_left = if self.minds[leader].spot() == Some(number ^ 1) {
                0.3
            } else {
                0.0
            };
        }
        let walker = &mut self.walkers[index];
        match spot.pastime {
            Pastime::Sit if walker.forwards().dot(spot.facing()) > 0.99 => {
                let depth = (walker.place() - spot.edge).dot(spot.outwards) + Spot::SEAT_DEPTH;
                walker.actor.gait_mut().sit(Some(Seat {
                    height: SEAT_HEIGHT,
                    depth,
                }));
            }
            Pastime::Wait if may_cross => {
                let to = vec2(-spot.edge.x - 2.2 * spot.outwards.x, spot.edge.y);
                self.take_up(
                    index,
                    Task::Cross { to },
                    NOTICE.1 + 2.0 * spot.edge.x.abs(),
                );
            }
            _ => {}
        }
        Aim::Face(spot.facing())
    }

    fn chat(&self, index: usize, with: usize) -> Option<Aim> {
        let toward = self.walkers[with].place() - self.walkers[index].place();
        // People who talk stand a little open to one side, not square on.
        let opening = Vec2::from_angle(if index < with { 0.4 } else { -0.4 });
        (self.minds[with].task == Task::Chat { with: index }).then(|| match toward.length() {
            distance @ 1.12.. => Aim::Close(toward / distance * (0.6 * distance - 0.42).min(0.9)),
            _ => Aim::Face(opening.rotate(toward)),
        })
    }
}
