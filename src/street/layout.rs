//! Where the kerbs, the house fronts and the furniture are. A `Vec2` here is a place on the ground, (x, z).

use glam::{Vec2, Vec3};

use super::{Dice, Occupant};
use crate::catalog::{Catalog, FurnitureKind, StreetPlan};

/// Metres that a camera keeps from the house fronts, which clears their sills and cornices.
const CAMERA_MARGIN: f32 = 0.45;

/// One piece of furniture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Furniture {
    pub kind: FurnitureKind,
    pub place: Vec2,
}

impl Furniture {
    /// The ground that it takes up.
    pub fn occupant(&self) -> Occupant {
        let (radius, half_length) = match self.kind {
            FurnitureKind::Tree => (0.45, 0.0),
            FurnitureKind::Bench => (0.38, 0.7),
            FurnitureKind::Lamp => (0.17, 0.0),
            FurnitureKind::Planter => (0.42, 0.5),
            FurnitureKind::Table => (0.44, 0.62),
        };
        Occupant { centre: self.place, radius, half_length, velocity: Vec2::ZERO }
    }
}

/// A street along Z, centred on the origin: a carriageway at y = 0, with pavement and then houses all round.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    pub(crate) seed: u64,
    pub(crate) plan: StreetPlan,
    /// From the middle to the house fronts.
    pub(crate) half_size: Vec2,
    /// In order along the street.
    pub(crate) furniture: Vec<Furniture>,
}

impl Layout {
    /// A street with room for `npcs` strangers.
    pub(crate) fn new(catalog: &Catalog, seed: u64, npcs: usize) -> Self {
        let plan = catalog.street.clone();
        let [narrowest, widest] =
            [plan.carriageway.0, plan.carriageway.1].map(|way| way + 2.0 * plan.pavement);
        let area = npcs as f32 * plan.area_each;
        let width = (area * narrowest / plan.shortest).sqrt().clamp(narrowest, widest);
        let half_size = Vec2::new(width, (area / width).max(plan.shortest)) / 2.0;

        let mut furniture = Vec::new();
        let mut dice = Dice::new(seed, u64::MAX);
        let kerb = half_size - plan.pavement;
        for side in [1.0, -1.0] {
            let kinds = plan.furniture.iter().cycle().skip(dice.below(plan.furniture.len().max(1)));
            let first = plan.crossing_width / 2.0 + 1.3;
            let count = ((kerb.y - first) / plan.furniture_spacing) as usize + 1;
            let outwards = (0..count).map(|index| first + index as f32 * plan.furniture_spacing);
            let along = outwards.clone().rev().map(|z| -z).chain(outwards);
            let x = side * (kerb.x + plan.furniture_inset);
            furniture.extend(along.zip(kinds).map(|(z, &kind)| Furniture { kind, place: Vec2::new(x, z) }));
        }
        furniture.sort_by(|a, b| a.place.y.total_cmp(&b.place.y));
        Self { seed, plan, half_size, furniture }
    }

    /// Metres from the middle of the street to the house fronts, along X and Z.
    pub fn half_size(&self) -> Vec2 {
        self.half_size
    }

    /// The height of the ground at (x, z).
    pub fn ground_height(&self, place: Vec2) -> f32 {
        if place.abs().cmplt(self.kerb()).all() { 0.0 } else { self.plan.kerb_height }
    }

    /// `eye`, drawn toward `target` as far as it takes to be clear of the houses and the ground.
    pub fn confine_camera(&self, target: Vec3, eye: Vec3) -> Vec3 {
        let limit = self.half_size - CAMERA_MARGIN;
        let low = Vec3::new(-limit.x, self.plan.kerb_height + 0.15, -limit.y);
        let high = Vec3::new(limit.x, f32::INFINITY, limit.y);
        let target = target.clamp(low, high);
        let (wanted, allowed) = (eye - target, eye.clamp(low, high) - target);
        let shares = Vec3::select(wanted.cmpeq(allowed), Vec3::ONE, allowed / wanted);
        target + wanted * shares.min_element()
    }

    /// From the middle to the kerbs.
    pub(crate) fn kerb(&self) -> Vec2 {
        self.half_size - self.plan.pavement
    }

    /// From the middle to as far as the centre of someone of this radius may go.
    pub(super) fn limit(&self, radius: f32) -> Vec2 {
        self.half_size - self.plan.frontage - radius
    }

    /// All the furniture within `reach` of `place`, and some beyond.
    pub(crate) fn furniture_near(&self, place: Vec2, reach: f32) -> impl Iterator<Item = &Furniture> {
        const LONGEST_HALF: f32 = 1.1;
        let reach = reach + LONGEST_HALF;
        let first = self.furniture.partition_point(|piece| piece.place.y < place.y - reach);
        self.furniture[first..]
            .iter()
            .take_while(move |piece| piece.place.y <= place.y + reach)
            .filter(move |piece| (piece.place.x - place.x).abs() <= reach)
    }
}
