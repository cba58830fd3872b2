//! What all wearers of a garment share: its masks, drawn once on a standard figure.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3A;

use super::mask::{Edge, Spot};
use super::panel;
use crate::body::{Body, Chain, Field, Heightmap, Polar, Resolution};
use crate::catalog::Shapes;
use crate::catalog::garment::Garment;

pub(super) struct Template {
    /// The garment on the standard figure: an average adult of neither sex.
    pub field: Field,
    /// For each panel, millimetres from the nearest cut: positive where there is cloth.
    masks: Vec<Heightmap>,
    /// For each panel, the one whose atlas it is painted in: itself, or a gusset's parent.
    charts: Vec<usize>,
}

/// Where a point of a chain lies on the standard figure.
pub(super) fn spot(chain: &Chain, u: f32, point: Vec3A) -> Spot {
    let frame = &chain.layout.frame;
    Spot {
        angle: 360.0 * (u - u.round()),
        local: frame.locate(point),
        position: (point / frame.girth).into(),
    }
}

impl Template {
    /// The template of the garment in `file`, made on first use.
    pub fn shared(shapes: &Shapes, file: &str, garment: &Garment) -> Arc<Self> {
        shapes.derived.get(file, || {
            let figure = || Body::new(shapes, &BTreeMap::new()).field(shapes, Resolution::Middle);
            let figure = shapes.derived.get("standard figure", figure);
            let field = panel::field(shapes, file, garment, &figure, &[], Resolution::Near);
            let (mut masks, mut charts) = (Vec::new(), Vec::new());
            for (index, (panel, chain)) in garment.panels.iter().zip(&field.chains).enumerate() {
                let (grid, points) = (&chain.layout.grid, chain.texel_points());
                let edges: Vec<Edge> = panel.cuts.iter().map(|cut| Edge::new(&cut.removes)).collect();
                let mask = grid.map(chain.layout.symmetric, |texel| {
                    let spot = spot(chain, grid.place(texel).u, points[texel]);
                    edges.iter().map(|edge| edge.distance(&spot)).fold(200.0, f32::min)
                });
                masks.push(Heightmap::new(grid, mask));
                charts.push(
                    chain.layout.link.filter(|_| panel.atlas.is_none()).map_or(index, |link| link.parent),
                );
            }
            Self { field, masks, charts }
        })
    }

    pub fn chart_of(&self, panel: usize) -> usize {
        self.charts[panel]
    }

    /// One panel's own mask at a place on the standard figure.
    pub fn mask_at(&self, panel: usize, place: Polar) -> f32 {
        self.masks[panel].at(&self.field.chains[panel].layout.grid, place)
    }

    /// The mask at a point of one panel of this garment as it is `fitted` to someone.
    pub fn mask(&self, fitted: &Field, panel: usize, point: Vec3A) -> f32 {
        let own = |panel: usize| {
            let (chain, grid) = (&fitted.chains[panel], &self.field.chains[panel].layout.grid);
            let Polar { u, row } = chain.polar(point);
            self.mask_at(panel, Polar { u, row: grid.row_at(chain.layout.grid.v_at(row)) })
        };
        if self.charts[panel] == panel { own(panel) } else { own(panel).min(own(self.charts[panel])) }
    }

    /// How many millimetres inside this garment's edges a point of the named chain lies.
    pub fn depth(&self, garment: &Garment, fitted: &Field, chain: &str, point: Vec3A) -> f32 {
        let hiding = garment
            .panels
            .iter()
            .enumerate()
            .filter(|(_, panel)| panel.hides.iter().any(|name| name == chain));
        hiding.map(|(panel, _)| self.mask(fitted, panel, point)).fold(f32::MIN, f32::max)
    }

    /// Whether nothing of `inner` would show under this garment.
    pub fn hides_all_of(&self, garment: &Garment, inner: &Self) -> bool {
        const MARGIN: f32 = 4.0;
        inner.field.chains.iter().enumerate().all(|(panel, chain)| {
            chain.texel_points().into_iter().step_by(3).all(|point| {
                let is_cloth = point.x >= 0.0
                    && inner.mask(&inner.field, panel, point) > 0.0
                    && inner.field.sample(point).distance > -0.01;
                !is_cloth || self.depth(garment, &self.field, &chain.layout.name, point) > MARGIN
            })
        })
    }
}
