//! How each task is carried out, and what people decide to do next.

use flaneur_people::motion::{Seat, Track};
use glam::{Vec2, vec2};

use super::Street;
use super::layout::{Activity, ActivitySpot, SEAT_HEIGHT};
use super::mind::{Movement, Task};

/// Strollers aim at their line this many metres ahead, so they drift across to it.
const LOOK_AHEAD: f32 = 7.0;
/// Metres within which people notice a spot, or rejoin their companion.
const NOTICE_DISTANCE: f32 = 13.0;
/// Seconds after which someone gives up on reaching a spot.
const APPROACH_TIMEOUT: f32 = 22.0;
/// Metres from a spot within which people walk straight at it, without avoidance.
const DIRECT_DISTANCE: f32 = 1.1;
/// Metres from a spot within which they have arrived.
const ARRIVAL_DISTANCE: f32 = 0.14;

impl Street {
    /// Runs someone's task for one thought, and starts the next if it is done or blocked.
    pub(super) fn run_task(&mut self, index: usize) -> Movement {
        let walker = &self.walkers[index];
        let mind = &mut self.minds[index];
        let place = walker.place();
        let speed = mind.pace * walker.natural_speed();
        let still = Movement::Face(walker.forwards());
        mind.seconds_left -= walker.last_move.thought_seconds();
        let movement = match mind.task {
            Task::Stroll { goal } if (goal.y - place.y) * mind.way < 0.0 => None,
            Task::Stroll { goal } => Some(Movement::Avoiding(
                self.stroll_direction(index, goal) * speed * self.pace_for_companion(index),
            )),
            Task::Follow => self.follow(index),
            _ if mind.seconds_left < 0.0 => None,
            Task::Approach { spot } => Some(self.approach(index, spot, speed)),
            Task::Stay { spot } => Some(self.stay(index, spot)),
            Task::Cross { to } => (place.distance(to) > 0.8)
                .then(|| Movement::Avoiding((to - place).normalize() * speed.max(1.0))),
            Task::Escape { to } => (place.distance(to) > 0.5)
                .then(|| Movement::Direct((to - place).normalize() * speed.min(0.8))),
            Task::Chat { with } => self.chat(index, with),
            Task::Controlled => Some(still),
        };
        let is_trying = matches!(movement, Some(Movement::Avoiding(_) | Movement::Direct(_)));
        if self.update_hold_up(index, is_trying) {
            if matches!(self.minds[index].task, Task::Escape { .. }) {
                self.make_bystanders_give_way(index);
            } else {
                self.minds[index].way *= -1.0;
            }
            self.escape(index);
        } else if movement.is_none() {
            self.choose_next_task(index);
        }
        movement.unwrap_or(Movement::Direct(self.walkers[index].intent))
    }

    /// Starts a task, giving up the last one's spot and seat.
    pub(super) fn start_task(&mut self, index: usize, task: Task, seconds: f32) {
        let mind = &mut self.minds[index];
        mind.spot()
            .into_iter()
            .for_each(|spot| self.is_taken[spot] = false);
        mind.task = task;
        mind.seconds_left = seconds;
        mind.held_up = 0.0;
        mind.held_up_at = self.walkers[index].place();
        mind.habit = mind.dice.below(1 << 16);
        mind.spot()
            .into_iter()
            .for_each(|spot| self.is_taken[spot] = true);
        self.walkers[index].actor.gait_mut().sit(None);
    }

    /// Sets someone strolling from where they are, or returns the player to the stick's control.
    pub(super) fn start_stroll(&mut self, index: usize, changes_line: bool) {
        if self.is_player(index) {
            return self.start_task(index, Task::Controlled, f32::INFINITY);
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
        self.start_task(index, Task::Stroll { goal }, 0.0);
    }

    /// Sends someone to a spot.
    pub(super) fn go_to_spot(&mut self, index: usize, spot: usize) {
        self.start_task(index, Task::Approach { spot }, APPROACH_TIMEOUT);
    }

    /// Has someone who has got to a spot stay there.
    pub(super) fn stay_at_spot(&mut self, index: usize, spot: usize) {
        let plan = &self.layout.plan;
        let is_player = self.is_player(index);
        let dice = &mut self.minds[index].dice;
        let seconds = match self.layout.spots[spot].activity {
            _ if is_player => f32::INFINITY,
            Activity::Sit => dice.between(plan.sit),
            Activity::Browse => dice.between(plan.browse),
            Activity::LeanBack | Activity::LeanAside => 0.5 * dice.between(plan.sit),
            Activity::Wait => plan.lights.0 + 1.0,
        };
        self.start_task(index, Task::Stay { spot }, seconds);
    }

    /// Has two people stop and talk.
    pub(super) fn start_chat(&mut self, one: usize, other: usize) {
        let seconds = self.minds[one].dice.between(self.layout.plan.chat);
        self.start_task(one, Task::Chat { with: other }, seconds);
        self.start_task(other, Task::Chat { with: one }, seconds);
    }

    /// The companion who leads this person, if one does.
    pub(super) fn leader_of(&self, index: usize) -> Option<usize> {
        self.minds[index]
            .companion
            .filter(|&companion| companion < index)
    }

    /// Picks the next task, when one is done.
    fn choose_next_task(&mut self, index: usize) {
        let place = self.walkers[index].place();
        let distance = |other: usize| self.walkers[other].place().distance(place);
        if self
            .leader_of(index)
            .is_some_and(|leader| distance(leader) < NOTICE_DISTANCE)
        {
            return self.start_task(index, Task::Follow, 0.0);
        }
        let follower = self.minds[index]
            .companion
            .filter(|&other| self.minds[other].task == Task::Follow && distance(other) < 2.0);
        let plan = &self.layout.plan;
        let mind = &mut self.minds[index];
        let may_stop = matches!(mind.task, Task::Stroll { .. }) && !mind.is_jogger();
        let [visits, chats] = [plan.visit_chance, plan.chat_chance]
            .map(|chance| may_stop && mind.dice.chance(chance));

        let turns_back = mind.dice.chance(chance_of_turning_back(
            place.y * mind.way,
            self.layout.half_size.y,
        )) && !mind.is_jogger();
        let changes_line = turns_back || mind.dice.chance(0.25);
        mind.way *= if turns_back { -1.0 } else { 1.0 };
        let is_alone = mind.companion.is_none();
        if let Some(spot) = visits
            .then(|| self.free_spot(index, follower.is_some()))
            .flatten()
        {
            self.go_to_spot(index, spot);
            follower
                .into_iter()
                .for_each(|follower| self.go_to_spot(follower, spot ^ 1));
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
            self.start_stroll(index, changes_line);
        }
    }

    /// A spot in sight that someone could walk straight up to. Seats are the likeliest.
    fn free_spot(&mut self, index: usize, for_two: bool) -> Option<usize> {
        let place = self.walkers[index].place();
        let spots = self
            .layout
            .spots
            .iter()
            .enumerate()
            .filter(|&(number, spot)| {
                spot.edge.distance_squared(place) < NOTICE_DISTANCE * NOTICE_DISTANCE
                    && !self.is_taken[number]
                    && !(for_two && self.is_taken[number ^ 1])
                    && (place - spot.edge).dot(spot.outwards) > 0.2
                    && self.can_use(index, number)
                    && self.layout.is_open_between(place, spot.place(0.5))
            });
        let spots: Vec<_> = spots.collect();
        let dice = &mut self.minds[index].dice;
        let mut appeal = |spot: &ActivitySpot| {
            let in_square = spot.edge.x > self.layout.half_size.x;
            dice.between((
                0.0,
                if spot.activity == Activity::Browse && !in_square {
                    1.0
                } else {
                    1.6
                },
            ))
        };
        spots
            .into_iter()
            .map(|(number, spot)| (appeal(spot), number))
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, number)| number)
    }

    /// Whether a spot suits someone and their companion. A post takes one person, and there is no room on a seat for luggage.
    pub(super) fn can_use(&self, index: usize, spot: usize) -> bool {
        let companion = self.minds[index].companion;
        let mut party = [index]
            .into_iter()
            .chain(companion)
            .map(|who| &self.walkers[who]);
        match self.layout.spots[spot].activity {
            Activity::Sit => {
                party.all(|walker| !walker.is_wheeling() && !walker.actor.equipment().has_luggage())
            }
            Activity::LeanBack | Activity::LeanAside => {
                companion.is_none()
                    && !self.is_taken[spot ^ 1]
                    && self.walkers[index].actor.equipment().aid().is_none()
            }
            Activity::Browse | Activity::Wait => true,
        }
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
            // Someone in the square first heads for its opening on to the street.
            let exit = (place.y + way * depth.max(2.0)).clamp(mouth.y + 2.5, -mouth.y - 2.5);
            return vec2(-depth - 1.5, exit - place.y).normalize();
        }
        vec2((goal.x - place.x).clamp(-4.0, 4.0), way * LOOK_AHEAD).normalize()
    }

    /// The share of their pace that someone keeps while a companion catches up.
    fn pace_for_companion(&self, index: usize) -> f32 {
        let follower = self.minds[index]
            .companion
            .filter(|&other| self.minds[other].task == Task::Follow);
        follower.map_or(1.0, |other| {
            let [own, theirs] = [index, other].map(|who| &self.walkers[who]);
            let behind = (own.place() - theirs.place()).dot(own.forwards());
            (theirs.natural_speed() / own.natural_speed()).min(1.0)
                * (1.1 - 0.25 * behind).clamp(0.5, 1.0)
        })
    }

    fn follow(&self, index: usize) -> Option<Movement> {
        let walker = &self.walkers[index];
        let leader = &self.walkers[self.leader_of(index)?];
        let apart = walker.place() - leader.place();
        if apart.length() > NOTICE_DISTANCE + 2.0 {
            return None;
        }
        let right = leader.forwards().perp();
        let gap = if self.minds[index].holds_hands {
            0.1
        } else {
            0.16
        };
        let beside = right * (walker.radius() + leader.radius() + gap).copysign(apart.dot(right));
        let velocity = leader.velocity() + (0.9 * (beside - apart)).clamp_length_max(0.8);
        Some(
            if leader.velocity().length() < 0.15 && apart.length() < 1.8 {
                Movement::Face(-apart)
            } else {
                Movement::Avoiding(velocity.clamp_length_max(1.2 * walker.natural_speed()))
            },
        )
    }

    fn approach(&mut self, index: usize, number: usize, speed: f32) -> Movement {
        let walker = &self.walkers[index];
        let spot = self.layout.spots[number];
        let to_go = spot.place(walker.radius() + 0.04) - walker.place();
        if to_go.length() < ARRIVAL_DISTANCE {
            self.stay_at_spot(index, number);
            Movement::Face(spot.facing())
        } else if to_go.length() < DIRECT_DISTANCE {
            Movement::Direct(to_go.normalize() * speed.min(0.2 + 0.8 * to_go.length()))
        } else {
            Movement::Avoiding(
                (to_go + 0.6 * spot.outwards).normalize_or(spot.outwards)
                    * speed.min(0.4 + 0.4 * to_go.length()),
            )
        }
    }

    fn stay(&mut self, index: usize, number: usize) -> Movement {
        let spot = self.layout.spots[number];
        let may_cross = self.may_cross();
        // Companions leave together.
        if let Some(leader) = self
            .leader_of(index)
            .filter(|_| spot.activity != Activity::Wait)
        {
            self.minds[index].seconds_left = if self.minds[leader].spot() == Some(number ^ 1) {
                3.0 * self.walkers[index].last_move.thought_seconds()
            } else {
                0.0
            };
        }
        let walker = &mut self.walkers[index];
        match spot.activity {
            Activity::Sit if walker.forwards().dot(spot.facing()) > 0.99 => {
                let depth =
                    (walker.place() - spot.edge).dot(spot.outwards) + ActivitySpot::SEAT_DEPTH;
                walker
                    .actor
                    .gait_mut()
                    .sit(Some(Seat::new(SEAT_HEIGHT, depth)));
            }
            Activity::LeanBack | Activity::LeanAside => {
                let post = walker.locate(
                    self.layout
                        .on_ground(spot.edge - ActivitySpot::POST_DEPTH * spot.outwards),
                );
                walker.actor.aim(Track::Posture, post);
            }
            Activity::Wait if may_cross => {
                let to = vec2(-spot.edge.x - 2.2 * spot.outwards.x, spot.edge.y);
                self.start_task(
                    index,
                    Task::Cross { to },
                    APPROACH_TIMEOUT + 2.0 * spot.edge.x.abs(),
                );
            }
            _ => {}
        }
        Movement::Face(spot.facing())
    }

    fn chat(&self, index: usize, with: usize) -> Option<Movement> {
        let toward = self.walkers[with].place() - self.walkers[index].place();
        // People who talk stand turned 0.4 radians aside, not face to face.
        let opening = Vec2::from_angle(if index < with { 0.4 } else { -0.4 });
        (self.minds[with].task == Task::Chat { with: index }).then(|| match toward.length() {
            distance @ 1.12.. => {
                Movement::Direct(toward / distance * (0.6 * distance - 0.42).min(0.9))
            }
            _ => Movement::Face(opening.rotate(toward)),
        })
    }
}

/// For someone `ahead` metres past the middle of the street, the way that they walk. It keeps a short street busiest in the middle.
/// It is positive only near the end, since over the whole of a long street it would gather the crowd there.
fn chance_of_turning_back(ahead: f32, half_length: f32) -> f32 {
    /// Metres: half of the shortest street.
    const NEAR_THE_END: f32 = 36.0;
    let stretch = half_length.min(NEAR_THE_END);
    0.6 * (ahead - (half_length - stretch)) / stretch
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nobody_is_drawn_toward_the_middle_of_a_long_street() {
        assert!(chance_of_turning_back(500.0, 625.0) <= 0.0);
        for half_length in [36.0, 625.0] {
            assert_eq!(chance_of_turning_back(half_length - 18.0, half_length), 0.3);
        }
    }
}
