//! Which stretches of a garment hang, each as one tube.

use glam::{Vec2, Vec3A};

use crate::body::Field;
use crate::catalog::Catalog;
use crate::catalog::garment::{ClothRegion, Hang, SkirtSwing};
use crate::maths::smoothstep;
use crate::model::Vertex;
use crate::model::cloth::Grid;
use crate::model::garment::FittedGarment;
use crate::model::garment::chart::{place_of, surface};

/// Values of v on the trunk. Above the yoke, cloth lies on the shoulders.
const YOKE: f32 = 1410.0;
/// A skirt swings from the waist; or from the chest, if at the waist it stands this many metres off the body, as a cape does.
const WAIST: f32 = 1045.0;
const CHEST: f32 = 1290.0;
const STANDING_OFF: f32 = 0.055;
/// What ends above this rides on the body, as a jacket does.
const SHORTEST_SKIRT: f32 = 765.0;
/// Millimetres. Anything shorter is not hung.
const SHORTEST: f32 = 90.0;

/// A stretch of one chain.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub region: ClothRegion,
    pub chain: usize,
    /// The v of its first row and its last.
    pub top: f32,
    pub bottom: f32,
    /// Whether a skirt goes on below it.
    pub is_joined_below: bool,
    pub hang: Hang,
}

/// The least and the greatest v at which a chain has cloth.
fn extent(fitted: &FittedGarment, chain: usize) -> Option<(f32, f32)> {
    let grid = &fitted.field.chains[chain].layout.grid;
    let rows = fitted
        .texel_mask(chain)
        .chunks_exact(grid.columns)
        .enumerate();
    let mut rows = rows
        .filter(|(_, row)| row.iter().any(|&inside| inside > 0.0))
        .map(|(row, _)| row as f32);
    Some((
        grid.v_at(rows.next()? - 0.5),
        grid.v_at(rows.next_back()? + 0.5),
    ))
}

fn hang_of(catalog: &Catalog, fitted: &FittedGarment, chain: usize) -> Option<Hang> {
    let fabric = catalog.shapes.wardrobe.fabric(fitted.shape);
    fitted.template.panels[fitted.panels[chain]].hang(fitted.shape, fabric)
}

impl Span {
    /// The part of a garment that swings, if any does.
    pub fn of_skirt(catalog: &Catalog, fitted: &FittedGarment, body: &Field) -> Option<Self> {
        let panel = &fitted.template.panels[*fitted.panels.first()?];
        let hang = hang_of(catalog, fitted, 0).filter(|_| panel.swing != SkirtSwing::Never)?;
        let (bottom, highest) = extent(fitted, 0).filter(|&(bottom, _)| bottom < SHORTEST_SKIRT)?;
        let gaps = [0.1, 0.25, 0.4].map(|u| {
            body.chains[0].distance(surface(&fitted.field.chains[0], Vec2::new(u, WAIST)))
        });
        let is_from_chest = gaps.iter().sum::<f32>() > 3.0 * STANDING_OFF;
        let top = if is_from_chest { CHEST } else { WAIST }.min(highest - 25.0);
        (top - bottom > SHORTEST).then_some(Self {
            region: ClothRegion::Skirt,
            chain: 0,
            top,
            bottom,
            is_joined_below: false,
            hang,
        })
    }

    /// The parts that ride on the body. The trunk's ends at the `waist`, if there is a skirt below.
    pub fn riding(catalog: &Catalog, fitted: &FittedGarment, waist: Option<f32>) -> Vec<Self> {
        let span = |chain: usize| {
            let hang = hang_of(catalog, fitted, chain)?;
            let (least, most) = extent(fitted, chain)?;
            let layout = &fitted.field.chains[chain].layout;
            let (region, top, bottom) = match layout.name.as_str() {
                "trunk" => (ClothRegion::Trunk, most.min(YOKE), waist.unwrap_or(least)),
                "arm" => (ClothRegion::Sleeve, least.max(layout.grid.core.0), most),
                _ => (ClothRegion::Leg, least.max(layout.grid.core.0), most),
            };
            let is_trunk = region == ClothRegion::Trunk;
            let length = if is_trunk { top - bottom } else { bottom - top };
            (length > SHORTEST).then_some(Self {
                region,
                chain,
                top,
                bottom,
                is_joined_below: is_trunk && waist.is_some(),
                hang,
            })
        };
        (0..fitted.panels.len()).filter_map(span).collect()
    }

    pub fn is_on_limb(&self) -> bool {
        matches!(self.region, ClothRegion::Sleeve | ClothRegion::Leg)
    }

    /// The (u, v) of a node. The front's centre line runs between two columns.
    pub fn place(&self, grid: Grid, (column, row): (isize, isize)) -> Vec2 {
        let down = row as f32 / (grid.rows - 1) as f32;
        Vec2::new(
            (column as f32 + 0.5) / grid.columns as f32,
            self.top + down * (self.bottom - self.top),
        )
    }

    /// The column and the row of a (u, v).
    pub fn locate(&self, grid: Grid, place: Vec2) -> Vec2 {
        let down = (place.y - self.top) / (self.bottom - self.top);
        Vec2::new(
            place.x * grid.columns as f32 - 0.5,
            down * (grid.rows - 1) as f32,
        )
    }

    /// Metres by which a point is nearer to this chain than to a seam with another, or with the other leg.
    pub fn inside_seams(&self, fitted: &FittedGarment, point: Vec3A) -> f32 {
        let chains = &fitted.field.chains;
        let left = point.with_x(point.x.abs());
        let others = (0..chains.len()).filter(|&other| fitted.painted_chain(other) != self.chain);
        let nearest = others
            .map(|other| chains[other].distance(left))
            .fold(1.0, f32::min);
        if self.region == ClothRegion::Leg {
            nearest.min(3.0 * point.x)
        } else {
            nearest
        }
    }

    /// The vertices of a garment's mesh that lie on it, each with its column and row, and how far it may follow the lattice.
    /// `chains` has the chain of each in the left half. On a limb only those are given.
    pub fn places(
        &self,
        fitted: &FittedGarment,
        grid: Grid,
        chains: &[u8],
        vertices: &[Vertex],
    ) -> Vec<(u32, Vec2, f32)> {
        let sides = if self.is_on_limb() { 1 } else { 2 };
        let owners = chains.iter().cycle().take(sides * chains.len());
        let own = (0..)
            .zip(vertices)
            .zip(owners)
            .filter(|(_, chain)| usize::from(**chain) == self.chain);
        own.map(|((index, vertex), _)| {
            let point = vertex.position.into();
            let mut place = self.locate(grid, place_of(&fitted.field.chains[self.chain], point));
            place.x = place.x.min(grid.columns as f32 - 0.501);
            let above_skirt = if self.is_joined_below {
                smoothstep(0.0, 1.0, (grid.rows - 1) as f32 - place.y)
            } else {
                1.0
            };
            (
                index,
                place,
                above_skirt * smoothstep(0.012, 0.035, self.inside_seams(fitted, point)),
            )
        })
        .collect()
    }
}
