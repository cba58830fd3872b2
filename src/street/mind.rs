//! What each person in the street is about. The player has a mind too, which acts only when asked to.

use glam::Vec2;

use super::Dice;

/// One thing to be doing. People and spots are given by their indices.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Task {
    /// Up or down the street, drifting across to the goal's line, until level with it.
    Stroll {
        goal: Vec2,
    },
    /// A few steps to open ground, by someone who has been held up.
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
    /// Nothing of the mind's own: the player's stick, or a hand-over, has the body.
    Yield,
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
    /// Which stranger of the seed this is; `None` for whoever the player came as.
    pub npc: Option<u32>,
    /// A share of a free walk.
    pub pace: f32,
    /// From −1, glum, to 1, jaunty.
    pub mood: f32,
    /// Of two companions, the one with the lower index leads.
    pub companion: Option<usize>,
    /// 1 toward +Z, −1 toward −Z.
    pub way: f32,
    pub task: Task,
    /// Seconds until the task is done, or given up.
    pub seconds_left: f32,
    /// Seconds spent getting nowhere.
    pub held_up: f32,
    /// With the seconds since it began.
    pub reaction: Option<(Reaction, f32)>,
    /// Seconds until they will take offence or fright again.
    pub composure: f32,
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
            way: 1.0,
            task: Task::Yield,
            seconds_left: 0.0,
            held_up: 0.0,
            reaction: None,
            composure: 0.0,
            habit: 0,
        }
    }

    pub fn is_jogger(&self) -> bool {
        self.pace >= Self::JOGGING
    }

    /// The spot that this person has laid claim to.
    pub fn spot(&self) -> Option<usize> {
        if let Task::Approach { spot } | Task::Stay { spot } = self.task {
            Some(spot)
        } else {
            None
        }
    }
}
