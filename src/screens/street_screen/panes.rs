//! Each player's part of the window, their camera, and who is worth drawing for it.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::cameras::{ViewWedge, blocks};
use super::{Mode, StreetScreen};
use crate::scene::Camera;
use crate::street::{Street, Walker};
use crate::ui::{Rect, Ui};

/// Metres from the lens within which someone hides much of what is behind them.
const FILLS_THE_FRAME: f32 = 2.5;

impl StreetScreen {
    /// The players who have a pane, from the left, with their cameras.
    pub(super) fn views(&self, fraction: f32) -> impl Iterator<Item = (usize, Camera)> {
        let players = self.street.players().take(1 + usize::from(self.is_split));
        players.map(move |player| (player, self.camera_of(player, fraction)))
    }

    pub(super) fn camera_of(&self, player: usize, fraction: f32) -> Camera {
        match &self.second {
            Some(second) if self.is_split && player != Street::PLAYER => {
                second.cameras.camera(fraction)
            }
            _ => self
                .fixed_camera
                .unwrap_or_else(|| self.cameras.camera(fraction)),
        }
    }

    pub(super) fn pane(&self, ui: &Ui, player: usize) -> Rect {
        let panes = 1 + usize::from(self.is_split);
        Rect::new(Vec2::ZERO, ui.window()).column(
            usize::from(self.is_split && player != Street::PLAYER),
            panes,
            0.0,
        )
    }

    pub(super) fn pane_aspect(&self) -> f32 {
        self.aspect / if self.is_split { 2.0 } else { 1.0 }
    }

    /// Where a point of the world is drawn in a player's pane, unless it is behind their camera.
    pub(super) fn on_screen(&self, ui: &Ui, player: usize, point: Vec3) -> Option<Vec2> {
        let pane = self.pane(ui, player);
        let seen = self
            .camera_of(player, 1.0)
            .view_projection(pane.size.x / pane.size.y)
            * point.extend(1.0);
        (seen.w > 0.1).then(|| {
            pane.centre() + seen.truncate().xy() / seen.w * Vec2::new(0.5, -0.5) * pane.size
        })
    }

    /// Whether someone would spoil a camera's view of the `subjects` of its shot, or of the street if it has none.
    fn is_in_the_way(&self, index: usize, camera: &Camera, subjects: Option<[usize; 2]>) -> bool {
        let walker = &self.street.walkers()[index];
        let (place, from_lens) = (walker.place(), walker.place().distance(camera.eye.xz()));
        let hides = |subject: usize| {
            blocks(
                &Camera {
                    target: self.street.walkers()[subject].eyes(),
                    ..*camera
                },
                place,
                0.55,
            )
        };
        let is_at_the_lens = from_lens < FILLS_THE_FRAME && camera.eye.y < walker.stature() + 1.0;
        match (&self.mode, subjects) {
            (_, Some(subjects)) if subjects.contains(&index) => false,
            (Mode::DayMenu(_), Some(_)) => {
                from_lens < camera.eye.distance(camera.target) + FILLS_THE_FRAME
            }
            (_, Some(subjects)) => blocks(camera, place, 0.75) || subjects.into_iter().any(hides),
            _ if self.fixed_camera.is_some() => false,
            (Mode::Tour(_), None) => {
                from_lens < 1.6 * FILLS_THE_FRAME && camera.eye.y < walker.stature() + 1.0
            }
            // A photographer may step right up to someone, so only those who are nearer still are left out.
            (Mode::Photo(_), _) if from_lens > 0.5 * FILLS_THE_FRAME => false,
            (Mode::Walk | Mode::Photo(_), None) => {
                is_at_the_lens
                    && !self.street.is_player(index)
                    && blocks(camera, place, 0.42)
                    && place.distance(camera.target.xz()) > 0.9
            }
            _ => false,
        }
    }

    /// Tells whether a walker matters to some view, and is in the way of none.
    pub(super) fn is_shown(&self, fraction: f32) -> impl Fn(usize, &Walker) -> bool {
        let view = |(player, camera)| {
            let wedge =
                ViewWedge::new(&camera, self.pane_aspect()).with_mirror(self.street.layout());
            (camera, wedge, self.subjects_of_shot(player))
        };
        let views: Vec<_> = self.views(fraction).map(view).collect();
        move |index, walker| {
            let (place, stature) = (walker.place(), walker.stature());
            let is_in_the_way =
                |(camera, wedge, subjects): &(Camera, ViewWedge, Option<[usize; 2]>)| {
                    wedge.is_inside(place, stature) || self.is_in_the_way(index, camera, *subjects)
                };
            let has_pane = self.is_split && self.street.is_player(index);
            views
                .iter()
                .any(|(_, wedge, _)| wedge.may_matter(place, stature))
                && (has_pane || !views.iter().any(is_in_the_way))
        }
    }
}
