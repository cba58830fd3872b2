//! What all wearers of a garment share: its masks, trims and atlas, drawn once on a standard figure.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;

use super::atlas::GarmentAtlas;
use super::chart::{ClothPoint, place_of};
use super::folds::Folds;
use super::lattice::Lattice;
use super::mask::{CutEdge, FARTHEST};
use super::panel::{PanelFitter, TemplateKey};
use super::picture;
use crate::body::{Body, Chain, Field, Heightmap, Polar, PolarGrid, Resolution};
use crate::cache::Cache;
use crate::catalog::Shapes;
use crate::catalog::garment::{Garment, Panel, Trim};

static STANDARD_FIGURE: Cache<(), Field> = Cache::new(1);
static TEMPLATES: Cache<TemplateKey, Template> = Cache::new(512);
/// Whether the first garment hides the second.
static HIDES: Cache<[TemplateKey; 2], bool> = Cache::new(16_384);

pub(super) struct Template {
    pub key: TemplateKey,
    pub panels: Vec<Panel>,
    /// The garment on the standard figure, with a chain for each panel.
    pub field: Field,
    pub has_cloth: bool,
    /// Whether it has cloth, and its cuts leave none of it.
    pub is_empty: bool,
    /// For each panel, millimetres from the nearest cut: positive where there is cloth. Cuts are sharper than shapes, so these
    /// have finer grids than the field.
    masks: Vec<(PolarGrid, Heightmap)>,
    /// For each panel, its folds on the left and on the right.
    pub folds: Vec<[Folds; 2]>,
    /// For each trim of each panel in turn, its lattice at each resolution.
    pub lattices: Vec<[Lattice; 3]>,
    pub atlas: GarmentAtlas,
}

/// An average adult of neither sex.
pub(super) fn standard_figure(shapes: &Shapes) -> Arc<Field> {
    STANDARD_FIGURE.get(&shapes.id, (), || {
        Body::new(shapes, &BTreeMap::new()).field(shapes, Resolution::Middle)
    })
}

fn mask(panel: &Panel, chain: &Chain) -> (PolarGrid, Heightmap) {
    let chain = &chain.subdivided();
    let grid = &chain.layout.grid;
    let points = chain.texel_points();
    let edges: Vec<CutEdge> = panel
        .cuts
        .iter()
        .map(|(removed, _)| CutEdge::new(chain, removed))
        .collect();
    let painted = panel
        .picture
        .as_ref()
        .map(|(painted, _)| picture::mask(painted, chain));
    let mask = grid.map(chain.layout.symmetric, |texel| {
        let cloth_point = ClothPoint::new(chain, grid.place(texel).u, points[texel]);
        let most = painted.as_ref().map_or(FARTHEST, |painted| painted[texel]);
        edges
            .iter()
            .map(|edge| edge.distance(&cloth_point))
            .fold(most, f32::min)
    });
    (*grid, Heightmap::new(grid, mask))
}

impl Template {
    /// The template of the garment in `file` with `vids` switched on, made on first use.
    pub fn shared(shapes: &Shapes, file: &str, garment: &Garment, vids: &[String]) -> Arc<Self> {
        let key = TemplateKey::new((file.into(), vids.into()));
        TEMPLATES.get(&shapes.id, key.clone(), || {
            let panels = shapes.wardrobe.panels(garment, vids);
            let body = &standard_figure(shapes);
            let field = PanelFitter {
                shapes,
                key: &key,
                garment,
                body,
                under: &[],
                will_hang: &[],
            }
            .field(&panels, None)
            .0;
            let with_chains = || panels.iter().zip(&field.chains);
            let masks: Vec<_> = with_chains()
                .map(|(panel, chain)| mask(panel, chain))
                .collect();
            let folds = with_chains()
                .map(|(panel, chain)| {
                    [1, 2].map(|seed| Folds::new(&panel.folds, &chain.layout, seed))
                })
                .collect();
            let levels = |panel, chain, trim| {
                [Resolution::Near, Resolution::Middle, Resolution::Far]
                    .map(|level| Lattice::new(panel, chain, trim, level))
            };
            let lattices: Vec<_> = with_chains()
                .flat_map(|(panel, chain)| {
                    panel
                        .trims
                        .iter()
                        .map(move |trim| levels(panel, chain, trim))
                })
                .collect();
            let has_cloth = garment.thickness.is_some();
            let is_empty = has_cloth
                && masks
                    .iter()
                    .zip(&panels)
                    .all(|((_, mask), panel)| panel.is_gusset || mask.highest() <= 0.0);
            let painted = with_chains().zip(&masks).map(|((panel, chain), mask)| {
                (has_cloth && !panel.is_gusset).then_some((chain.layout.symmetric, mask))
            });
            let atlas = GarmentAtlas::new(painted, lattices.iter().map(|levels| levels[0].size));
            Self {
                key,
                panels,
                field,
                has_cloth,
                is_empty,
                masks,
                folds,
                lattices,
                atlas,
            }
        })
    }

    /// One panel's mask at (u, v), interpolated.
    pub fn mask(&self, panel: usize, place: Vec2) -> f32 {
        let (grid, mask) = &self.masks[panel];
        mask.at(
            grid,
            Polar {
                u: place.x,
                row: grid.row_at(place.y),
            },
        )
    }

    /// The same at the nearest texel, which is within a few millimetres and four times as quick.
    pub fn rough_mask(&self, panel: usize, place: Vec2) -> f32 {
        let (grid, mask) = &self.masks[panel];
        let column = (place.x * grid.columns as f32 + 0.5) as usize;
        let row = mask.row((grid.row_at(place.y) + 0.5) as usize);
        *row.get(column).unwrap_or(&row[0])
    }

    /// Every trim with the index of its panel, in the order of `lattices`.
    pub fn trims(&self) -> impl Iterator<Item = (usize, &Trim)> {
        self.panels
            .iter()
            .enumerate()
            .flat_map(|(index, panel)| panel.trims.iter().map(move |trim| (index, trim)))
    }

    /// Whether nothing of `inner` would show under this garment.
    pub fn hides_all_of(&self, shapes: &Shapes, inner: &Self) -> bool {
        const MARGIN: f32 = 4.0;
        let hides = |(index, chain): (usize, &Chain)| {
            let covering = || {
                (0..self.panels.len()).filter(|&own| {
                    !self.panels[own].is_gusset
                        && self.panels[own]
                            .overlap(&chain.layout.name)
                            .is_some_and(|overlap| overlap < 100.0)
                })
            };
            inner.panels[index].is_gusset
                || chain.texel_points().into_iter().step_by(7).all(|point| {
                    point.x < 0.0
                        || inner.mask(index, place_of(chain, point)) < 0.0
                        || covering().any(|own| {
                            self.mask(own, place_of(&self.field.chains[own], point)) > MARGIN
                        })
                })
        };
        let is_plain = self.has_cloth && inner.has_cloth && inner.lattices.is_empty();
        is_plain
            && *HIDES.get(&shapes.id, [self.key.clone(), inner.key.clone()], || {
                inner.field.chains.iter().enumerate().all(hides)
            })
    }
}
