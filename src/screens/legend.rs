//! The key to the wireframes: each θ's colour, and how many people have it.

use glam::{Vec2, Vec3, vec2, vec3};

use crate::lod::{Census, Level};
use crate::ui::{Align, Colour, MARGIN, Rect, TextStyle, Ui};

/// As in `wireframe.frag`, coarsest first.
const COLOURS: [Vec3; Level::COUNT] = [
    vec3(0.5, 0.06, 0.85),
    vec3(0.02, 0.3, 0.95),
    vec3(0.05, 0.6, 0.06),
    vec3(0.95, 0.38, 0.01),
    vec3(0.9, 0.04, 0.05),
];
const ROW: f32 = 30.0;

/// Draws it half way up the right edge, which no screen uses.
pub(super) fn legend(ui: &mut Ui, census: &Census) {
    let totals = [
        ("Triangles", census.triangles),
        ("Remeshes", census.remeshes),
        ("Waiting", census.waiting),
    ];
    let size = vec2(240.0, ROW * (1 + Level::COUNT + totals.len()) as f32 + 40.0);
    let card = Rect::around(
        ui.viewport().inset(MARGIN).take_right(size.x).centre(),
        size,
    );
    ui.panel(card);
    let mut rows = card.padded(20.0, 16.0);
    let heading = rows.take_top(ROW);
    ui.text(heading, Align::Left, TextStyle::STRONG, "θ");
    ui.text(heading, Align::Right, TextStyle::STRONG, "People");
    for level in Level::ALL.into_iter().rev() {
        let mut row = rows.take_top(ROW);
        let dot = Rect::around(row.take_left(16.0).centre(), Vec2::splat(16.0));
        ui.fill(dot, 8.0, Colour::from_linear(COLOURS[level.index()]));
        ui.text(
            row.moved(Vec2::X * 12.0),
            Align::Left,
            TextStyle::BODY,
            &level.to_string(),
        );
        ui.text(
            row,
            Align::Right,
            TextStyle::BODY,
            &census.people[level.index()].to_string(),
        );
    }
    rows.take_top(8.0);
    for (label, count) in totals {
        let row = rows.take_top(ROW);
        ui.text(row, Align::Left, TextStyle::SMALL, label);
        ui.text(row, Align::Right, TextStyle::SMALL, &count.to_string());
    }
}
