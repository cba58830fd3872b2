//! The camera that shows two people's faces, as they greet each other or swap hats.

use flaneur_people::catalog::Side;
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::StreetScreen;
use super::cameras::{Orbit, clearest};
use crate::scene::Camera;
use crate::street::Street;

const FOV_Y: f32 = 0.56;
/// Metres from which a swap is watched, with room for the hats to fly.
const SWAP_DISTANCE: f32 = 3.45;
const GREETING_STEPS: u32 = 200;

/// A greeting by the first player that the camera is showing; or their celebration, in which they are their own stranger.
pub(super) struct Greeting {
    pub stranger: usize,
    /// Along X and Z.
    view_direction: Vec2,
    /// From the player to the stranger, when the view was last turned.
    line: Vec2,
    steps_left: u32,
}

impl StreetScreen {
    /// A clear direction from which to see a pair side by side. It prefers the side from which their free hands are the far ones,
    /// and then the side that the first's camera is on already.
    pub(super) fn view_of_pair(&self, pair: [usize; 2]) -> Vec2 {
        let [here, there] = pair.map(|who| self.street.walkers()[who].place());
        let camera = self.camera_of(pair[0], 1.0);
        let along = (there - here).normalize_or(Vec2::X);
        // 1 if only the right hand is free, and −1 if only the left.
        let [first, second] = pair.map(|who| {
            let equipment = self.street.walkers()[who].equipment();
            f32::from(equipment.is_free(Side::Right)) - f32::from(equipment.is_free(Side::Left))
        });
        let present = along.perp().dot((camera.target - camera.eye).xz()).signum();
        let side = along.perp() * (4.0 * first - 2.0 * second + present).signum();
        let ways = [
            (1.0, 0.0),
            (-1.0, 0.0),
            (1.0, 0.3),
            (-1.0, 0.3),
            (1.0, -0.3),
            (-1.0, -0.3),
            (1.0, 0.8),
            (-1.0, 0.8),
        ];
        clearest(
            self.street.layout(),
            here.lerp(there, 0.5),
            SWAP_DISTANCE,
            ways.map(|(across, behind)| across * side + behind * along),
        )
    }

    /// Chooses the view of a player's swap again if the two have moved so that one hides the other, as after a run.
    pub(super) fn keep_swap_in_view(&mut self) {
        let Some(pair) = self
            .street
            .swapping()
            .filter(|pair| self.street.is_player(pair[0]))
        else {
            return;
        };
        let [here, there] = pair.map(|who| self.street.walkers()[who].place());
        if (there - here)
            .normalize_or_zero()
            .dot(self.swap_view_direction.normalize_or_zero())
            .abs()
            > 0.7
        {
            self.swap_view_direction = self.view_of_pair(pair);
            self.street.stage_swap(-self.swap_view_direction);
            if pair.contains(&Street::PLAYER) {
                self.cameras.glide();
            }
        }
    }

    /// The view of a swap, if a player is in one.
    pub(super) fn swap_camera(&self, player: usize) -> Option<Camera> {
        let pair = self
            .street
            .swapping()
            .filter(|pair| pair.contains(&player))?;
        Some(self.two_shot(pair, self.swap_view_direction, SWAP_DISTANCE))
    }

    /// Starts a shot of the first player and whoever they have greeted.
    pub(super) fn frame_greeting(&mut self, stranger: usize) {
        let view_direction = self.view_of_pair([Street::PLAYER, stranger]);
        self.street.stage_greeting(stranger, -view_direction);

        self.greeting = Some(Greeting {
            stranger,
            view_direction,
            line: self.line_to(stranger),
            steps_left: GREETING_STEPS,
        });
        self.cameras.glide();
    }

    /// Starts a shot of the first player alone, cheering.
    pub(super) fn frame_celebration(&mut self) {
        self.street
            .celebrate(Street::PLAYER, -self.swap_view_direction);
        self.greeting = Some(Greeting {
            stranger: Street::PLAYER,
            view_direction: self.swap_view_direction,
            line: self.line_to(Street::PLAYER),
            steps_left: GREETING_STEPS,
        });
        self.cameras.glide();
    }

    /// The view of the greeting, for one more step. It ends in time, or as soon as the player `is_moving_on`.
    pub(super) fn greeting_camera(&mut self, is_moving_on: bool) -> Option<Camera> {
        let line = self.line_to(self.greeting.as_ref()?.stranger);
        let greeting = self.greeting.as_mut()?;
        greeting.steps_left -= 1;
        if is_moving_on || greeting.steps_left == 0 {
            self.greeting = None;
            self.cameras.glide();
            return None;
        }
        let stranger = greeting.stranger;
        // While the stranger is stopping and stepping up, the view turns with the pair.
        if greeting.steps_left > GREETING_STEPS / 2 && stranger != Street::PLAYER {
            let turn = Vec2::new(greeting.line.dot(line), greeting.line.perp_dot(line));
            (greeting.view_direction, greeting.line) = (turn.rotate(greeting.view_direction), line);
            self.street
                .stage_reaction(stranger, -greeting.view_direction);
        }
        let direction = greeting.view_direction;
        Some(self.two_shot([Street::PLAYER, stranger], direction, 2.1))
    }

    /// The level direction from the first player to someone, which to themself is X.
    fn line_to(&self, other: usize) -> Vec2 {
        (self.street.walkers()[other].place() - self.street.player().place()).normalize_or(Vec2::X)
    }

    /// From `nearest` metres, or as much further as it takes to have both in the pane.
    fn two_shot(&self, pair: [usize; 2], direction: Vec2, nearest: f32) -> Camera {
        let [one, other] = pair.map(|who| &self.street.walkers()[who]);
        // A sitter's head is lower, and behind their feet.
        let [one, other] = [one, other].map(|who| {
            if who.is_seated() {
                who.eyes()
            } else {
                who.position(1.0) + Vec3::Y * who.eye_height()
            }
        });
        let middle = one.midpoint(other) - 0.1 * Vec3::Y;
        let width = one.distance(other) + 1.0;
        Orbit::along(
            direction,
            middle,
            nearest.max(width / (FOV_Y * self.pane_aspect())),
            FOV_Y,
        )
        .camera(self.street.layout())
    }
}
