//! Sculpts the left half of one person's mask.

use glam::{Vec2, Vec3};

use super::grid::{self, HalfMesh};
use super::lift::lift;
use super::web::Web;
use crate::body::Head;
use crate::cache::Cache;
use crate::catalog::Shapes;
use crate::catalog::face_formulas::{GridPlace, GridPoint};
use crate::catalog::mask::{Grid, MASK_LEVELS};
use crate::maths::Curve;

static WEBS: Cache<usize, Option<Web>> = Cache::new(MASK_LEVELS);

/// An opening's vertices, and where they lie in the chart.
struct Opening<'a> {
    grid: &'a Grid,
    columns: usize,
    places: Vec<GridPlace>,
    chart: Vec<Vec2>,
}

/// The mask's outline from the brow to the chin, and its openings.
struct Layout<'a> {
    outline: Vec<Vec2>,
    openings: Vec<Opening<'a>>,
}

impl<'a> Layout<'a> {
    fn new(shapes: &'a Shapes, head: &Head, measures: &[f32], level: usize) -> Self {
        let opening = |grid: &'a Grid| {
            let places = grid::places(grid, level);
            let chart = grid::chart(&head.formulas, grid, measures, &places);
            Opening {
                grid,
                columns: grid.turns(level).count(),
                places,
                chart,
            }
        };
        let table = &shapes.head.mask;
        Self {
            outline: outline(&head.mask_outline, table.outline_steps[level]),
            openings: table.openings.iter().map(opening).collect(),
        }
    }

    fn borders(&self) -> Vec<Vec<Vec2>> {
        let last_loop =
            |opening: &Opening| opening.chart[opening.chart.len() - opening.columns..].to_vec();
        [self.outline.clone()]
            .into_iter()
            .chain(self.openings.iter().map(last_loop))
            .collect()
    }
}

/// A smooth path through the corners, which meets the midplane squarely at both ends.
fn outline(corners: &[Vec2], steps: usize) -> Vec<Vec2> {
    let last = corners.len() - 1;
    let mirrored = |index: usize| corners[index] * Vec2::new(-1.0, 1.0);
    let extended = [mirrored(2), mirrored(1)]
        .into_iter()
        .chain(corners.iter().copied());
    let curve = Curve::natural(
        (-2..)
            .map(|knot| knot as f32)
            .zip(extended.chain([mirrored(last - 1), mirrored(last - 2)])),
    );
    let point = |step: usize| {
        let point = curve.at((last * step) as f32 / steps as f32);
        if step.is_multiple_of(steps) {
            point.with_x(0.0)
        } else {
            point
        }
    };
    (0..=steps).map(point).collect()
}

/// Its first points are its outline. `core` is the range of y that the head's rays start from.
pub(super) fn sculpt(
    shapes: &Shapes,
    head: &Head,
    measures: &[f32],
    core: (f32, f32),
    level: usize,
) -> Option<HalfMesh> {
    let web = WEBS.get(&shapes.id, level, || {
        let mean = Head::from_dials(&shapes.head, |_| 0.0);
        Web::new(
            &shapes.head.mask,
            level,
            &Layout::new(shapes, &mean, &mean.measures(), level).borders(),
        )
    });
    let web = web.as_ref().as_ref()?;
    let layout = Layout::new(shapes, head, measures, level);
    let mut chart = layout.outline.clone();
    layout
        .openings
        .iter()
        .for_each(|opening| chart.extend(&opening.chart));
    chart.extend(web.between(&layout.borders().concat()));
    let mut lifted = lift(head, measures, &layout.outline, &chart).into_iter();

    let mut half = HalfMesh::default();
    half.points.extend(
        lifted
            .by_ref()
            .take(layout.outline.len())
            .map(|(point, _)| (point, 0.0)),
    );
    let mut of_web: Vec<u32> = (0..layout.outline.len() as u32).collect();
    for Opening {
        grid,
        columns,
        mut places,
        ..
    } in layout.openings
    {
        let on_face: Vec<(GridPoint, f32)> = lifted.by_ref().take(places.len()).collect();
        let [first, second] = [0.0, 1.0].map(|wanted| {
            grid.places(level)
                .position(|place| place == wanted)
                .unwrap_or(0)
        });
        for (index, place) in places.iter_mut().enumerate() {
            let in_loop = |row: usize| on_face[row * columns + index % columns].0.position;
            place.lifted = on_face[index].0.position;
            place.first = in_loop(first);
            place.second = in_loop(second);
        }
        let points: Vec<GridPoint> = head.formulas.grids[&grid.formula]
            .point
            .run(measures, &places);
        let shaded = |(point, (under, inside)): (GridPoint, (GridPoint, f32))| {
            (
                GridPoint {
                    openness: point.openness * under.openness,
                    ..point
                },
                inside,
            )
        };
        of_web.extend(half.add_grid(grid, level, points.into_iter().zip(on_face).map(shaded)));
    }
    of_web.extend(half.points.len() as u32..(half.points.len() + lifted.len()) as u32);
    half.points.extend(lifted);
    half.triangles.extend(
        web.triangles
            .iter()
            .map(|corners| corners.map(|corner| of_web[corner as usize])),
    );
    add_beard(&mut half, head, core);
    Some(half)
}

/// Pushes the skin out along the head's rays, as the beard does to the polar mesh round it.
fn add_beard(half: &mut HalfMesh, head: &Head, core: (f32, f32)) {
    let skin: Vec<Vec3> = half
        .points
        .iter()
        .map(|(point, _)| point.position)
        .collect();
    for ((point, _), thickness) in half.points.iter_mut().zip(head.beard_thickness(&skin)) {
        let origin = Vec3::Y * point.position.y.clamp(core.0, core.1);
        point.position += thickness * (point.position - origin).normalize_or_zero();
    }
}
