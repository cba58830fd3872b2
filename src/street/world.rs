//! The street and everyone in it, stepped together.

use flaneur_people::catalog::Gestures;
use flaneur_people::character::Character;
use glam::{Vec2, Vec3};

use super::avoidance::{self, Occupant, SIGHT};
use super::errand::Aim;
use super::grid::Grid;
use super::hand_over::HandOver;
use super::hash::StableHash;
use super::layout::Furniture;
use super::mind::{Mind, Task};
use super::walker::{Agility, LARGEST_RADIUS};
use super::{Dice, Layout, MOST_NPCS, PlayerIntent, STEP_SECONDS, STEPS_A_THOUGHT, Walker};
use crate::content::GameCatalog;

/// More strangers were asked for than a street holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a crowd of {0} is too large: the street holds at most {MOST_NPCS}")]
pub struct CrowdTooLarge(pub usize);

/// Something said.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Remark {
    Hello,
    Thanks,
    Gasp,
    Grumble,
    Hooray,
}

/// Something that could be heard or felt. People are given as indices into [`Street::walkers`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Happening {
    /// A foot met the ground.
    Footfall {
        walker: usize,
        position: Vec3,
    },
    Voice {
        walker: usize,
        remark: Remark,
    },
    /// A hat came off or went on.
    Hat,
    /// The player walked into someone.
    Bump,
    /// The player came down from a jump.
    Landing,
    /// A swap of hats is over; or, if the two never `met`, given up.
    Swapped {
        stranger: usize,
        met: bool,
    },
}

/// The whole simulated world.
#[derive(Clone, Debug)]
pub struct Street {
    pub(super) layout: Layout,
    pub(super) walkers: Vec<Walker>,
    /// One for each walker.
    pub(super) minds: Vec<Mind>,
    /// One for each of the layout's spots.
    pub(super) is_taken: Vec<bool>,
    pub(super) gestures: Gestures,
    pub(super) hand_over: Option<HandOver>,
    pub(super) grid: Grid,
    pub(super) happenings: Vec<Happening>,
    /// What the player will be heard to say in the next step.
    pub(super) player_says: Option<Remark>,
    pub(super) steps: usize,
}

impl Street {
    /// The player's index among the walkers. NPC `i` starts at `i + 1`.
    pub const PLAYER: usize = 0;

    /// A street sized for `npcs` strangers, who are already about their business.
    pub fn new(
        catalog: &GameCatalog,
        seed: u32,
        npcs: usize,
        player: Character,
    ) -> Result<Self, CrowdTooLarge> {
        if npcs > MOST_NPCS {
            return Err(CrowdTooLarge(npcs));
        }
        let layout = Layout::new(catalog, seed.into(), npcs);
        let mut player = Walker::new(catalog, player, 0.3, || 0.0);
        player.arrive(&layout, Self::start(&layout), Vec2::Y, 0.0);
        let mut street = Self {
            walkers: vec![player],
            minds: vec![Mind {
                seconds_left: f32::INFINITY,
                ..Mind::new(Dice::new(layout.seed, u64::MAX - 4), None)
            }],
            is_taken: vec![false; layout.spots.len()],
            gestures: catalog.gestures.clone(),
            hand_over: None,
            grid: Grid::new(layout.half_size.with_x(layout.square()[1].x)),
            happenings: Vec::new(),
            player_says: None,
            steps: 0,
            layout,
        };
        street.populate(catalog, seed, npcs);
        street.grid.fill(street.walkers.iter().map(Walker::place));
        Ok(street)
    }

    /// Where the kerbs and the houses are.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The player, then the strangers.
    pub fn walkers(&self) -> &[Walker] {
        &self.walkers
    }

    /// The player.
    pub fn player(&self) -> &Walker {
        &self.walkers[Self::PLAYER]
    }

    /// Which stranger of the seed a walker is; `None` for whoever the player came as.
    pub fn npc_index(&self, walker: usize) -> Option<u32> {
        self.minds[walker].npc
    }

    /// The seconds that have passed.
    pub fn seconds(&self) -> f64 {
        self.steps as f64 * f64::from(STEP_SECONDS)
    }

    /// Whether the crossing's lights are green.
    pub fn may_cross(&self) -> bool {
        let (red, green) = self.layout.plan.lights;
        (self.seconds() + f64::from(red) / 2.0) % f64::from(red + green) >= f64::from(red)
    }

    /// What happened in the last step.
    pub fn happenings(&self) -> &[Happening] {
        &self.happenings
    }

    /// Takes up edited gestures.
    pub fn set_gestures(&mut self, gestures: &Gestures) {
        self.gestures.clone_from(gestures);
    }

    /// Lets [`STEP_SECONDS`] pass.
    pub fn step(&mut self, catalog: &GameCatalog, intent: PlayerIntent) {
        self.happenings.clear();
        self.happenings
            .extend(self.player_says.take().map(|remark| Happening::Voice {
                walker: Self::PLAYER,
                remark,
            }));
        self.grid.fill(self.walkers.iter().map(Walker::place));
        let mut nearby = Vec::new();
        let was_airborne = self.player().actor.gait().is_airborne();
        self.direct_player(intent);
        self.direct_hand_over(catalog);
        for index in 0..self.walkers.len() {
            let is_swapping = self
                .hand_over
                .as_ref()
                .is_some_and(|hand_over| hand_over.pair.contains(&index));
            if (index + self.steps).is_multiple_of(STEPS_A_THOUGHT) && !is_swapping {
                self.think(index, &mut nearby);
            }
            let is_steered = index == Self::PLAYER && self.walkers[index].facing.is_none();
            self.advance(
                index,
                if is_steered {
                    Agility::PLAYER
                } else {
                    Agility::STRANGER
                },
                &mut nearby,
            );
        }
        self.guide_hands();
        if was_airborne && !self.player().actor.gait().is_airborne() {
            self.happenings.push(Happening::Landing);
        }
        self.steps += 1;
    }

    /// A digest of everyone's look, place and pose.
    pub fn state_hash(&self) -> u64 {
        let mut hash = StableHash::new();
        for walker in &self.walkers {
            walker.hash_into(&mut hash);
        }
        hash.finish()
    }

    /// Has someone get on with their task, and choose a velocity for it.
    fn think(&mut self, index: usize, nearby: &mut Vec<Occupant>) {
        let aim = if index == Self::PLAYER {
            self.attend_player();
            if self.minds[index].task == Task::Yield {
                return;
            }
            self.pursue(index)
        } else {
            self.react(index).unwrap_or_else(|| {
                self.behave(index);
                self.pursue(index)
            })
        };
        let walker = &self.walkers[index];
        (self.walkers[index].intent, self.walkers[index].facing) = match aim {
            Aim::Face(direction) => (Vec2::ZERO, Some(direction)),
            Aim::Go(wanted) if wanted.length() > 0.05 => {
                // Companions walk closer than strangers would.
                self.gather(index, SIGHT, self.minds[index].companion, nearby);
                (
                    avoidance::choose_velocity(
                        walker.occupant(),
                        wanted,
                        walker.intent,
                        nearby,
                        &self.layout,
                    ),
                    None,
                )
            }
            Aim::Go(velocity) | Aim::Close(velocity) => (velocity, None),
        };
    }

    /// Moves one walker as far toward their intent as their agility and their neighbours allow.
    fn advance(&mut self, index: usize, agility: Agility, nearby: &mut Vec<Occupant>) {
        let shift = self.walkers[index].steer(agility);
        let person = self.walkers[index].occupant();
        let mut place = person.centre;
        if shift != Vec2::ZERO {
            // The slack covers this step, and those that others have taken since the grid was filled.
            self.gather(index, person.radius + LARGEST_RADIUS + 0.25, None, nearby);
            place = avoidance::slide(person, shift, nearby, &self.layout);
        }
        let landed = self.walkers[index].move_to(&self.layout, place);
        self.happenings
            .extend(landed.map(|position| Happening::Footfall {
                walker: index,
                position,
            }));
    }

    /// Fills `nearby` with the furniture and the people within `reach` of a walker, but for one.
    pub(super) fn gather(
        &self,
        index: usize,
        reach: f32,
        but_for: Option<usize>,
        nearby: &mut Vec<Occupant>,
    ) {
        let place = self.walkers[index].place();
        let others = self
            .grid
            .near(place, reach)
            .filter(|&other| other != index && Some(other) != but_for);
        let people = others
            .map(|other| &self.walkers[other])
            .filter(|other| other.place().distance_squared(place) <= reach * reach);
        nearby.clear();
        nearby.extend(people.map(Walker::occupant));
        nearby.extend(
            self.layout
                .furniture_near(place, reach)
                .map(Furniture::occupant),
        );
    }
}
