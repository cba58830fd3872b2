//! The inner side of a trouser leg, where it meets the other.

use crate::body::{Chain, ChainLayout, Polar, smooth_min};
use crate::maths::{mix, smoothstep};

/// Shapes a leg's `radii`, in metres at each texel. `seam` is the height at which the legs part.
pub(super) fn shape(layout: &ChainLayout, seam: f32, skin: &Chain, radii: &mut [f32]) {
    round(layout, seam, skin, radii);
    limit(layout, seam, radii);
}

/// Rounds the inner half of a trouser leg below the seam, toward an ellipse that touches the midplane. It hangs from the hips, so
/// would otherwise have a flat wall with corners. It stays outside `skin`.
fn round(layout: &ChainLayout, seam: f32, skin: &Chain, radii: &mut [f32]) {
    /// Metres kept between the skin and the cloth.
    const ROOM: f32 = 0.009;
    let grid = &layout.grid;
    let rays = layout.rays();
    for row in grid.cap_rows..=grid.cap_rows + grid.shaft_rows {
        let first = row * grid.columns;
        let origin = rays[first].0;
        // The hem has to go over a shoe.
        let share = smoothstep(seam + 0.035, seam - 0.06, origin.y)
            * smoothstep(780.0, 620.0, grid.v_at(row as f32));
        let [front, back] = [0, grid.columns / 2].map(|column| radii[first + column]);
        let inner = radii[first + 3 * grid.columns / 4].min(origin.x + 0.006);
        let skin_row = skin.layout.grid.row_at(grid.v_at(row as f32));
        for texel in first + grid.columns / 2..first + grid.columns {
            let direction = rays[texel].1;
            let deep = if direction.z > 0.0 { front } else { back };
            let ellipse = (direction.x / inner).hypot(direction.z / deep).recip();
            let place = Polar {
                u: grid.place(texel).u,
                row: skin_row,
            };
            let least = skin.radii.at(&skin.layout.grid, place) + ROOM;
            radii[texel] = mix(radii[texel], radii[texel].min(ellipse.max(least)), share);
        }
    }
}

/// Holds a trouser leg off the midplane below the crotch, and lets it cross above.
fn limit(layout: &ChainLayout, crotch: f32, radii: &mut [f32]) {
    for ((origin, direction), radius) in layout.rays().into_iter().zip(radii) {
        let wall = 0.001 + 0.007 * smoothstep(crotch, crotch - 0.3, origin.y)
            - 0.11 * smoothstep(crotch - 0.012, crotch + 0.106, origin.y);
        *radius = smooth_min(
            *radius,
            (origin.x - wall).max(0.001) / (-direction.x).max(1e-3),
            mix(0.025, 0.06, smoothstep(crotch, crotch - 0.1, origin.y)),
        )
        .max(0.001);
    }
}
