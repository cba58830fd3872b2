//! Lining a wearer's trunk up with the standard figure's.
//!
//! A thick neck or arm leaves the trunk at other polar coordinates than a thin one. Sliding v until those
//! joins agree makes one mask, one painting and one set of trims fit everybody.

use glam::Vec2;

use super::template::standard_figure;
use crate::body::{Chain, ChainLayout, Field, Polar};
use crate::cache::Cache;
use crate::catalog::Shapes;
use crate::maths::{find_root, mix, smoothstep};

static STANDARD_JOINS: Cache<(), Option<Joins>> = Cache::new(1);

/// The neck's join is measured at this many angles from front to back.
const STATIONS: usize = 7;
/// Nothing slides this many millimetres below the end of the trunk's core.
const REACH: f32 = 190.0;

/// Where the arm and the neck leave a trunk, as its v.
#[derive(Clone, Copy)]
struct Joins {
    armpit: f32,
    shoulder: f32,
    neck: [f32; STATIONS],
}

/// A piecewise linear map of the trunk's v. It holds the wearer's joins, then the standard figure's.
#[derive(Clone, Copy)]
pub(super) struct TrunkWarp(Option<[Joins; 2]>);

impl Joins {
    fn new(body: &Field) -> Option<Self> {
        let trunk = &body.chains[0];
        let arm = body.chain("arm")?;
        let neck = body.chain("neck")?;
        let grid = &trunk.layout.grid;
        let top = grid.core.1;
        let pole = grid.v_at(grid.last_row());
        let join = |limb: &Chain, u: f32, inside: f32, outside: f32| {
            find_root(
                |v| {
                    limb.distance(trunk.surface(Polar {
                        u,
                        row: grid.row_at(v),
                    }))
                },
                inside,
                outside,
                0.3,
            )
        };
        let shoulder = trunk.polar(arm.layout.frame.origin);
        let armpit = join(arm, shoulder.u, grid.v_at(shoulder.row), top - REACH)
            .clamp(top - 0.7 * REACH, top + 50.0);
        let neck = std::array::from_fn(|station| {
            join(
                neck,
                0.5 * station as f32 / (STATIONS - 1) as f32,
                pole,
                top + 80.0,
            )
            .min(pole - 4.0)
        });
        let shoulder =
            join(arm, shoulder.u, grid.v_at(shoulder.row), pole).clamp(top + 55.0, top + 125.0);
        Some(Self {
            armpit,
            shoulder,
            neck,
        })
    }
}

impl TrunkWarp {
    pub const NONE: Self = Self(None);

    pub fn new(shapes: &Shapes, body: &Field) -> Self {
        let standard = *STANDARD_JOINS.get(&shapes.id, (), || Joins::new(&standard_figure(shapes)));
        Self(Joins::new(body).zip(standard).map(Into::into))
    }

    /// From (u, v) on one of the wearer's chains to the same place on the standard figure.
    pub fn to_standard(self, layout: &ChainLayout, place: Vec2) -> Vec2 {
        self.slide(layout, place, 0)
    }

    pub fn to_wearer(self, layout: &ChainLayout, place: Vec2) -> Vec2 {
        self.slide(layout, place, 1)
    }

    fn slide(&self, layout: &ChainLayout, place: Vec2, from: usize) -> Vec2 {
        let grid = &layout.grid;
        let start = layout.grid.core.1 - REACH;
        let is_trunk = layout.symmetric && layout.link.is_none();
        let Some(joins) = self
            .0
            .as_ref()
            .filter(|joins| is_trunk && place.y > start && start > joins[1].armpit - 1.4 * REACH)
        else {
            return place;
        };
        let round = 2.0 * place.x.min(1.0 - place.x).clamp(0.0, 0.5);
        let station = round * (STATIONS - 1) as f32;
        let before = (station as usize).min(STATIONS - 2);
        let at_side = smoothstep(0.36, 0.1, (round - 0.52).abs());
        let knots = joins.map(|own| {
            let neck = mix(
                own.neck[before],
                own.neck[before + 1],
                station - before as f32,
            );
            let [armpit, shoulder] = [
                (joins[1].armpit, own.armpit),
                (joins[1].shoulder, own.shoulder),
            ]
            .map(|(usual, own)| mix(usual, own, at_side));
            [
                start,
                armpit,
                shoulder.min(neck - 20.0),
                neck,
                grid.v_at(grid.last_row()),
            ]
        });
        let known = knots[from];
        let wanted = knots[1 - from];
        if !(known.is_sorted() && wanted.is_sorted()) {
            return place;
        }
        let span = known[1..4].iter().filter(|&&knot| knot < place.y).count();
        let share = (place.y - known[span]) / (known[span + 1] - known[span]).max(1e-3);
        Vec2::new(place.x, mix(wanted[span], wanted[span + 1], share))
    }
}
