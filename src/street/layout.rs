//! Where the kerbs, the houses and the furniture are. A `Vec2` here is a place on the ground, (x, z).

mod furniture;
mod lots;

use glam::{Vec2, Vec3, Vec3Swizzles, vec2};

use crate::content::{FurnitureKind, GameCatalog, StreetPlan};

pub(super) use furniture::{Activity, ActivitySpot};
pub(crate) use furniture::{Furniture, SEAT_HEIGHT, hat_stands};
pub(crate) use lots::Lot;
#[cfg(feature = "game")]
pub(crate) use lots::{HOUSE_DEPTH, Role};

/// Metres that a camera keeps from the house fronts, which clears their sills and cornices.
const CAMERA_MARGIN: f32 = 0.45;

/// A street along Z, centred on the origin: a carriageway at y = 0, with pavement and then houses all
/// round, but for a square that opens off the middle of the +X side.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    pub(crate) seed: u64,
    pub(crate) plan: StreetPlan,
    /// From the middle to the house fronts.
    pub(crate) half_size: Vec2,
    pub(crate) lots: Vec<Lot>,
    /// In order along the street.
    pub(crate) furniture: Vec<Furniture>,
    /// They come in twos, side by side: the neighbour of spot `i` is `i ^ 1`.
    pub(super) spots: Vec<ActivitySpot>,
}

impl Layout {
    /// A street with room for `npcs` strangers.
    pub(crate) fn new(catalog: &GameCatalog, seed: u64, npcs: usize) -> Self {
        let plan = catalog.street.clone();
        let [narrowest, widest] =
            [plan.carriageway.0, plan.carriageway.1].map(|way| way + 2.0 * plan.pavement);
        let area = npcs as f32 * plan.area_each;
        let width = (area * narrowest / plan.shortest)
            .sqrt()
            .clamp(narrowest, widest);
        let half_size = vec2(width, (area / width).max(plan.shortest)) / 2.0;
        let mut layout = Self {
            seed,
            plan,
            half_size,
            lots: Vec::new(),
            furniture: Vec::new(),
            spots: Vec::new(),
        };
        layout.lots = lots::divide(&layout);
        layout.furniture = furniture::place(&layout);
        layout.spots = furniture::spots(&layout);
        layout
    }

    /// Metres from the middle of the street to the house fronts, along X and Z.
    pub fn half_size(&self) -> Vec2 {
        self.half_size
    }

    /// The height of the ground at (x, z).
    pub fn ground_height(&self, place: Vec2) -> f32 {
        if place.abs().cmplt(self.kerb()).all() {
            0.0
        } else {
            self.plan.kerb_height
        }
    }

    /// The point of the ground at (x, z).
    pub fn on_ground(&self, place: Vec2) -> Vec3 {
        Vec3::new(place.x, self.ground_height(place), place.y)
    }

    /// Metres from a place to the nearest house front; 0 if it is in a house.
    pub fn clearance(&self, place: Vec2) -> f32 {
        let inside = |[low, high]: [Vec2; 2]| (place - low).min(high - place).min_element();
        self.open_ground(0.0)
            .map(inside)
            .into_iter()
            .fold(0.0, f32::max)
    }

    /// `eye`, drawn toward `target` as far as it takes to be clear of the houses and the ground.
    pub fn confine_camera(&self, target: Vec3, eye: Vec3) -> Vec3 {
        let lowest = self.plan.kerb_height + 0.15;
        let start = self.nearest_open(target.xz(), CAMERA_MARGIN);
        let target = Vec3::new(start.x, target.y.max(lowest), start.y);
        let above_ground = if eye.y < lowest {
            (target.y - lowest) / (target.y - eye.y)
        } else {
            1.0
        };
        target.lerp(
            eye,
            self.open_share(start, eye.xz(), CAMERA_MARGIN)
                .min(above_ground),
        )
    }

    /// From the middle to the kerbs.
    pub(crate) fn kerb(&self) -> Vec2 {
        self.half_size - self.plan.pavement
    }

    /// The lowest and the highest corner of the square.
    pub(crate) fn square(&self) -> [Vec2; 2] {
        let half_length = self.plan.square.y / 2.0;
        [
            vec2(self.half_size.x, -half_length),
            vec2(self.half_size.x + self.plan.square.x, half_length),
        ]
    }

    /// The first piece of furniture of a kind, if the plan has any.
    pub(crate) fn landmark(&self, kind: FurnitureKind) -> Option<&Furniture> {
        self.furniture_near(self.square()[0].with_y(0.0), self.plan.square.max_element())
            .find(|piece| piece.kind == kind)
    }

    /// All the furniture within `reach` of `place`, and some beyond.
    pub(crate) fn furniture_near(
        &self,
        place: Vec2,
        reach: f32,
    ) -> impl Iterator<Item = &Furniture> {
        let reach = reach + furniture::LARGEST_HALF;
        let first = self
            .furniture
            .partition_point(|piece| piece.place.y < place.y - reach);
        self.furniture[first..]
            .iter()
            .take_while(move |piece| piece.place.y <= place.y + reach)
            .filter(move |piece| (piece.place.x - place.x).abs() <= reach)
    }

    /// The place nearest to `place` where someone of this radius is clear of the houses.
    pub(super) fn confine(&self, place: Vec2, radius: f32) -> Vec2 {
        self.nearest_open(place, self.plan.frontage + radius)
    }

    /// Whether a straight walk is clear of the houses.
    pub(super) fn is_open_between(&self, from: Vec2, to: Vec2) -> bool {
        self.open_share(from, to, self.plan.frontage) >= 1.0
    }

    /// The street and the square as two boxes that overlap, less a margin.
    fn open_ground(&self, margin: f32) -> [[Vec2; 2]; 2] {
        let [low, high] = self.square();
        [
            [-self.half_size, self.half_size],
            [low.with_x(-self.half_size.x), high],
        ]
        .map(|[low, high]| [low + margin, high - margin])
    }

    fn nearest_open(&self, place: Vec2, margin: f32) -> Vec2 {
        let [street, square] = self
            .open_ground(margin)
            .map(|[low, high]| place.clamp(low, high));
        if street.distance_squared(place) <= square.distance_squared(place) {
            street
        } else {
            square
        }
    }

    /// How far along a line, from 0 to 1, it first comes within `margin` of a house.
    fn open_share(&self, from: Vec2, to: Vec2, margin: f32) -> f32 {
        let [street, square] = self.open_ground(margin);
        [street, square, street]
            .into_iter()
            .fold(0.0, |share, [low, high]| {
                let here = from.lerp(to, share);
                if here.clamp(low, high).distance(here) > 1e-3 {
                    return share;
                }
                let allowed = to.clamp(low, high);
                Vec2::select(allowed.cmpeq(to), Vec2::ONE, (allowed - from) / (to - from))
                    .min_element()
                    .clamp(share, 1.0)
            })
    }
}
