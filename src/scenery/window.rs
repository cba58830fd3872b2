//! Windows and doors, set back into a wall at z = 0.

use std::f32::consts::FRAC_PI_3;

use glam::{Vec3, vec3};

use super::builder::{Builder, Paint};
use super::house::{House, WindowStyle};
use super::{Finish, plants};

/// A rectangular hole in a wall.
#[derive(Clone, Copy, Debug)]
pub(super) struct Opening {
    pub x: [f32; 2],
    pub y: [f32; 2],
}

impl Opening {
    pub fn centred(middle: f32, width: f32, y: [f32; 2]) -> Self {
        Self {
            x: [middle - width / 2.0, middle + width / 2.0],
            y,
        }
    }

    /// The four inner faces of the hole, `depth` metres deep and darker toward the back.
    pub fn reveal(&self, builder: &mut Builder, depth: f32, paint: Paint) {
        let corners = [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]
            .map(|(across, up)| (self.x[across], self.y[up]));
        for edge in corners.windows(2) {
            let front = |end: usize| (vec3(edge[end].0, edge[end].1, 0.0), paint);
            let back = |end: usize| (vec3(edge[end].0, edge[end].1, -depth), paint.occluded(0.55));
            builder.blended_face(&[front(0), front(1), back(1), back(0)]);
        }
    }

    /// Glazes the hole at `z`, with a frame, `columns` of panes, and bars at the given shares of its height.
    /// Returns whether the room behind is lit at night.
    pub fn glaze(
        &self,
        builder: &mut Builder,
        z: f32,
        columns: usize,
        bars: &[f32],
        frame: Paint,
    ) -> bool {
        /// The width of the frame, and half the width of a glazing bar.
        const FRAME: f32 = 0.065;
        const BAR: f32 = 0.02;
        let Self { x, y } = *self;
        let frame = frame.occluded(0.8);
        let is_lit = builder.dice.chance(builder.plan.lit_windows);
        let finish = if is_lit {
            Finish::Window
        } else {
            Finish::Glass
        };
        let glass = Paint::new(builder.plan.glass, finish).toned(builder.dice.between((0.7, 1.2)));
        for column in 0..=columns {
            let middle = x[0] + (x[1] - x[0]) * column as f32 / columns as f32;
            let half = if column % columns == 0 { FRAME } else { BAR };
            builder.panel(
                [(middle - half).max(x[0]), (middle + half).min(x[1])],
                y,
                z + 0.03,
                frame,
            );
        }
        for (share, half) in bars
            .iter()
            .map(|&share| (share, BAR))
            .chain([(0.0, FRAME), (1.0, FRAME)])
        {
            let middle = y[0] + (y[1] - y[0]) * share;
            builder.panel(
                x,
                [(middle - half).max(y[0]), (middle + half).min(y[1])],
                z + 0.025,
                frame,
            );
        }
        builder.graded_panel(x, y, z, [glass, glass.toned(1.5)]);
        is_lit
    }
}

/// One window, with its curtains and whatever `window_style` puts round it.
pub(super) fn build(
    builder: &mut Builder,
    house: &House,
    opening: &Opening,
    window_style: WindowStyle,
) {
    const SET_BACK: f32 = 0.17;
    const JAMB_WIDTH: f32 = 0.11;
    const LINTEL_HEIGHT: f32 = 0.17;
    /// Metres from the opening to the near and the far edge of a shutter.
    const SHUTTER: [f32; 2] = [0.02, 0.41];
    const BALCONY_OVERHANG: f32 = 0.25;
    const SILL_OVERHANG: f32 = 0.13;
    let Opening {
        x: [left, right],
        y: [sill, head],
    } = *opening;
    opening.reveal(builder, SET_BACK, house.trim);
    let is_lit = opening.glaze(builder, -SET_BACK, 2, window_style.bars, house.trim);
    curtains(
        builder,
        opening,
        0.012 - SET_BACK,
        if is_lit {
            Finish::Window
        } else {
            Finish::Matte
        },
    );

    if window_style.hoods {
        for jamb in [[left - JAMB_WIDTH, left], [right, right + JAMB_WIDTH]] {
            builder.panel(jamb, opening.y, 0.015, house.trim);
        }
        cornice(builder, [left - 0.17, right + 0.17], head, 0.15, house.trim);
    } else {
        builder.panel(
            [left - 0.08, right + 0.08],
            [head, head + LINTEL_HEIGHT],
            0.015,
            house.trim,
        );
    }
    if window_style.shutters {
        let shutter = house.paint.toned(1.6);
        let middle = (sill + head) / 2.0;
        let [near, far] = SHUTTER;
        for x in [[left - far, left - near], [right + near, right + far]] {
            builder.post(x, opening.y, 0.045, shutter);
            for y in [[sill + 0.08, middle - 0.04], [middle + 0.04, head - 0.08]] {
                builder.graded_panel(
                    [x[0] + 0.06, x[1] - 0.06],
                    y,
                    0.055,
                    [shutter.toned(0.8), shutter.toned(0.55)],
                );
            }
        }
    }
    if window_style.balcony {
        balcony(
            builder,
            [left - BALCONY_OVERHANG, right + BALCONY_OVERHANG],
            sill,
            house.trim,
        );
    } else {
        builder.ledge(
            [left - SILL_OVERHANG, right + SILL_OVERHANG],
            [sill - 0.09, sill],
            0.11,
            house.trim,
        );
        if builder.dice.chance(window_style.flowers) {
            plants::window_box(builder, opening.x, sill);
        }
    }
}

/// Three windows that stand out from the wall on a bracket, about x = 0.
pub(super) fn oriel(builder: &mut Builder, house: &House, [sill, head]: [f32; 2]) {
    /// The width of each angled side; the front is 1 m wide.
    const SIDE: f32 = 0.62;
    /// The heights of the panel under the windows and of the frieze over them.
    const APRON: f32 = 0.4;
    const FRIEZE: f32 = 0.14;
    let out = SIDE * FRAC_PI_3.sin();
    let footprint = [
        (-0.5 - SIDE / 2.0, 0.0),
        (-0.5, out),
        (0.5, out),
        (0.5 + SIDE / 2.0, 0.0),
    ];
    for (edge, turn) in footprint.windows(2).zip([-FRAC_PI_3, 0.0, FRAC_PI_3]) {
        let [from, to] = [edge[0], edge[1]].map(|(x, z)| vec3(x, 0.0, z));
        let x = [0.0, from.distance(to)];
        builder.at(from, turn, |builder| {
            Opening { x, y: [sill, head] }.glaze(
                builder,
                -0.03,
                if turn == 0.0 { 2 } else { 1 },
                &[0.7],
                house.trim,
            );
            builder.panel(x, [sill - APRON, sill], 0.0, house.paint.toned(1.6));
            builder.ledge(x, [head, head + FRIEZE], 0.05, house.trim);
        });
        let at = |corner: Vec3, y: f32| corner.with_y(y);
        builder.face(
            &[
                Vec3::Y * (sill - 0.62),
                at(to, sill - APRON),
                at(from, sill - APRON),
            ],
            house.trim,
        );
        builder.face(
            &[
                at(from, head + FRIEZE),
                at(to, head + FRIEZE),
                Vec3::Y * (head + 0.4),
            ],
            builder.plan.gutter.into(),
        );
    }
}

/// A moulding that starts at the height `foot`, stands out by `size` metres and is about as tall.
pub(super) fn cornice(builder: &mut Builder, x: [f32; 2], foot: f32, size: f32, paint: Paint) {
    let outline = [(0.0, 0.0), (0.3, 0.1), (1.0, 0.85), (1.0, 1.15), (0.0, 1.2)];
    let outline = outline.map(|(out, up)| (size * out, foot + size * up));
    builder.extrusion(x, &outline, paint);
}

/// A door with a fanlight over it. A shop's is glazed; a home's is panelled.
pub(super) fn door(builder: &mut Builder, house: &House, opening: &Opening, glazed: bool) {
    const SET_BACK: f32 = 0.22;
    const HEIGHT: f32 = 2.1;
    let Opening {
        x: [left, right],
        y: [foot, head],
    } = *opening;
    let top = foot + HEIGHT;
    let leaf = house.paint.occluded(0.8);
    let surround = if glazed { house.paint } else { house.trim };
    opening.reveal(builder, SET_BACK, surround);
    Opening {
        y: [top, head],
        ..*opening
    }
    .glaze(builder, -SET_BACK, 3, &[], surround);
    builder.panel(opening.x, [foot, top], -SET_BACK, leaf);

    let middle = (left + right) / 2.0;
    let lower = [foot + 0.2, foot + 0.8];
    let upper = [foot + 0.95, top - 0.14];
    let sunk = leaf.sunken();
    for x in [[left + 0.13, middle - 0.04], [middle + 0.04, right - 0.13]] {
        let glass = [Paint::new(builder.plan.glass, Finish::Glass); 2];
        builder.graded_panel(x, lower, 0.01 - SET_BACK, sunk);
        builder.graded_panel(x, upper, 0.01 - SET_BACK, if glazed { glass } else { sunk });
    }
    let brass = Paint::from(builder.plan.lettering);
    let handle_x = [right - 0.1, right - 0.06];
    let handle_y = [foot + 0.92, foot + 1.12];
    builder.block(handle_x, handle_y, [-SET_BACK, 0.05 - SET_BACK], brass);
}

/// Tied-back curtains, a blind part of the way down, or neither.
fn curtains(builder: &mut Builder, opening: &Opening, z: f32, finish: Finish) {
    let Opening {
        x: [left, right],
        y: [sill, head],
    } = *opening;
    let cloth = Paint::new(builder.plan.curtain, finish).occluded(0.7);
    match builder.dice.below(3) {
        0 => {
            let wide = 0.42 * (right - left);
            let tied = 0.35 * wide;
            let drape = |x: [f32; 4]| {
                [
                    vec3(x[0], sill, z),
                    vec3(x[1], sill, z),
                    vec3(x[2], head, z),
                    vec3(x[3], head, z),
                ]
            };
            builder.face(&drape([left, left + tied, left + wide, left]), cloth);
            builder.face(&drape([right - tied, right, right, right - wide]), cloth);
        }
        1 => {
            let drop = builder.dice.between((0.25, 0.8));
            builder.panel(opening.x, [head - drop, head], z, cloth);
        }
        _ => {}
    }
}

fn balcony(builder: &mut Builder, x: [f32; 2], floor: f32, slab: Paint) {
    const DEPTH: f32 = 0.34;
    const RAIL_HEIGHT: f32 = 0.85;
    const BALUSTERS: usize = 9;
    let iron = Paint::from(builder.plan.iron);
    let rail = floor + RAIL_HEIGHT;
    builder.ledge(x, [floor - 0.11, floor], DEPTH + 0.05, slab);
    builder.block(x, [rail, rail + 0.04], [DEPTH - 0.04, DEPTH + 0.02], iron);
    builder.panel(x, [floor + 0.1, floor + 0.13], DEPTH, iron);
    for baluster in 0..BALUSTERS {
        let at = x[0] + 0.02 + (x[1] - x[0] - 0.04) * baluster as f32 / (BALUSTERS - 1) as f32;
        // A V in plan, so that it shows from along the street as well as from across it.
        let post = |across: f32, z: f32| [vec3(at + across, floor, z), vec3(at + across, rail, z)];
        for [from, to] in [
            [post(-0.014, DEPTH - 0.02), post(0.0, DEPTH)],
            [post(0.0, DEPTH), post(0.014, DEPTH - 0.02)],
        ] {
            builder.face(&[from[0], to[0], to[1], from[1]], iron);
        }
    }
    for end in x {
        builder.tube(
            3,
            [vec3(end, rail + 0.02, 0.0), vec3(end, rail + 0.02, DEPTH)],
            [0.025; 2],
            iron,
        );
    }
}
