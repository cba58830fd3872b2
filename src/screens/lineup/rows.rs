//! The line-up as people standing in rows: their places, their faces, and the camera on them.

use flaneur_people::maths::Portable;
use flaneur_people::motion::Regard;
use glam::{Affine3A, FloatExt, Quat, Vec2, Vec3, vec2};

use super::{COLUMNS, Lineup, Member};
use crate::content::GameCatalog;
use crate::scene::Camera;
use crate::ui::{Colour, Rect, Ui};

/// Metres from one person to the next along a row, and from row to row.
const PITCH: Vec2 = vec2(0.9, 2.3);
const FOV_Y: f32 = 0.3;

impl Lineup {
    /// Underlines whoever is chosen, until the camera comes near.
    pub(super) fn mark_chosen(&self, ui: &mut Ui) {
        let viewport = ui.viewport();
        let seen = self
            .camera()
            .view_projection(self.aspect)
            .project_point3(place(self.chosen) + 0.45 * Vec3::Z);
        let mark = Rect::around(
            viewport.centre() + seen.truncate() * vec2(0.5, -0.5) * viewport.size,
            vec2(44.0, 5.0),
        );
        ui.fill(
            mark,
            2.5,
            Colour::ACCENT.with_alpha(1.0 - 4.0 * self.closeness),
        );
    }

    /// Everyone watches the camera, and whoever is chosen is pleased if they are of a temper to be.
    pub(super) fn step_members(&mut self, catalog: &GameCatalog) {
        let camera = self.camera().eye;
        for (
            index,
            Member {
                sitter, feeling, ..
            },
        ) in self.members.iter_mut().enumerate()
        {
            sitter.set_walking(self.is_walking);
            sitter
                .face
                .feel((index == self.chosen).then(|| catalog.manners.emotion(*feeling)));
            sitter.step(transform(index, self.turn), Regard::Face(camera));
        }
    }

    pub(super) fn camera(&self) -> Camera {
        let whole =
            (PITCH.x * (COLUMNS as f32 + 2.4) / self.aspect / (1.0 - self.covered)).max(5.8);
        let span = whole * (0.5 / whole).power(self.closeness);
        let near = f32::inverse_lerp(whole, 0.5, span);
        let target = Vec3::new(0.0, 0.75, -PITCH.y).lerp(self.focus, near);
        let eye = target
            + Quat::from_rotation_x(-0.5_f32.lerp(0.08, near * near)) * Vec3::Z * span / FOV_Y;
        Camera {
            eye,
            target,
            fov_y: FOV_Y,
            shift: Vec2::X * self.covered,
        }
    }
}

/// Where a member stands. Alternate rows are offset by half a place.
pub(super) fn place(index: usize) -> Vec3 {
    let row = (index / COLUMNS) as f32;
    let column = (index % COLUMNS) as f32;
    Vec3::new(
        PITCH.x * (column - COLUMNS as f32 / 2.0 + 0.25 + 0.5 * (row % 2.0)),
        0.0,
        -PITCH.y * row,
    )
}

pub(super) fn transform(index: usize, turn: f32) -> Affine3A {
    Affine3A::from_rotation_translation(Quat::from_rotation_y(turn), place(index))
}
