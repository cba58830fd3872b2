//! Each person's decision state. The player has one too, used only for walking to a seat and sitting there.

use glam::Vec2;

use super::Dice;

/// One thing to be doing. People and spots are given by their indices.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Task {
    /// Up or down the street, drifting across to the goal's line, until level with it.
    Stroll {
        goal: Vec2,
    },
    /// A few steps to open ground, by someone who has been held up or is in the way.
    Escape {
        to: Vec2,
    },
    /// At the side of a companion.
    Follow,
    Approach {
        spot: usize,
    },
    Stay {
        spot: usize,
    },
    Cross {
        to: Vec2,
    },
    Chat {
        with: usize,
    },
    /// No task: the player's stick, or a swap of hats, moves this person.
    Controlled,
}

/// The movement that a task or a reaction asks for.
#[derive(Clone, Copy, Debug)]
pub(super) enum Movement {
    /// This velocity, or the nearest that avoids everything.
    Avoiding(Vec2),
    /// This velocity exactly, over the last steps to something that would otherwise be avoided.
    Direct(Vec2),
    /// Stand, and turn this way.
    Face(Vec2),
}

/// A response to the player, which interrupts the task.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reaction {
    Greet,
    Flinch,
    Protest,
    Cheer,
    Shrug,
    /// Stand and be looked at.
    Pose,
}

#[derive(Clone, Debug)]
pub(super) struct Mind {
    pub dice: Dice,
    /// Which stranger of the seed this is; `None` for anyone else.
    pub npc: Option<u32>,
    /// Their speed, as a share of the natural walking speed of their body.
    pub pace: f32,
    /// From −1, glum, to 1, jaunty.
    pub mood: f32,
    /// Of two companions, the one with the lower index leads.
    pub companion: Option<usize>,
    /// Whether they take their companion's hand, when they can.
    pub holds_hands: bool,
    /// The way that they stroll: 1 toward +Z, −1 toward −Z.
    pub way: f32,
    pub task: Task,
    /// Seconds until the task is done, or given up.
    pub seconds_left: f32,
    /// Seconds for which they have tried to move and stayed near `held_up_at`.
    pub held_up: f32,
    pub held_up_at: Vec2,
    /// With the seconds since it began.
    pub reaction: Option<(Reaction, f32)>,
    /// The player to whom they last reacted, and the direction from which that is watched, or zero.
    pub reacts_to: usize,
    pub audience: Vec2,
    /// Seconds until the player can next make them flinch or protest.
    pub reaction_cooldown: f32,
    /// Picks among the gestures that suit the task.
    pub habit: usize,
}

impl Mind {
    /// A pace from which people run, keep to the road and stop for nothing.
    pub const JOGGING: f32 = 1.5;

    pub fn new(dice: Dice, npc: Option<u32>) -> Self {
        Self {
            dice,
            npc,
            pace: 1.0,
            mood: 0.0,
            companion: None,
            holds_hands: false,
            way: 1.0,
            task: Task::Controlled,
            seconds_left: 0.0,
            held_up: 0.0,
            held_up_at: Vec2::ZERO,
            reaction: None,
            reacts_to: 0,
            audience: Vec2::ZERO,
            reaction_cooldown: 0.0,
            habit: 0,
        }
    }

    pub fn is_jogger(&self) -> bool {
        self.pace >= Self::JOGGING
    }

    /// The spot that this person has reserved.
    pub fn spot(&self) -> Option<usize> {
        if let Task::Approach { spot } | Task::Stay { spot } = self.task {
            Some(spot)
        } else {
            None
        }
    }
}
