//! What an item's cloth covers, on the standard figure.

use std::sync::Arc;

use glam::Vec3A;

use super::chart::place_of;
use super::template::Template;
use crate::body::Field;
use crate::catalog::Shapes;
use crate::character::WornShape;

/// For each chain of a body, the panels that may lie over it.
pub(in crate::model) struct Coverage(Vec<Vec<(Arc<Template>, usize)>>);

impl Coverage {
    /// Chains are numbered as those of `body` are.
    pub fn new(shapes: &Shapes, item: &WornShape, body: &Field) -> Self {
        let pieces = shapes.wardrobe.pieces(&item.mesh);
        let templates =
            pieces.map(|(file, shape)| Template::shared(shapes, file, shape, &item.vids));
        let mut over = vec![Vec::new(); body.chains.len()];
        for template in templates.filter(|template| template.has_cloth) {
            for (index, panel) in template
                .panels
                .iter()
                .enumerate()
                .filter(|(_, panel)| !panel.is_gusset)
            {
                let chains = over.iter_mut().zip(&body.chains);
                let covered =
                    chains.filter(|(_, chain)| panel.overlap(&chain.layout.name).is_some());
                covered.for_each(|(panels, _)| panels.push((Arc::clone(&template), index)));
            }
        }
        Self(over)
    }

    /// Whether there is cloth over a point of the left half, which lies on or over a chain.
    pub fn covers(&self, chain: usize, point: Vec3A) -> bool {
        self.0[chain].iter().any(|(template, panel)| {
            template.rough_mask(*panel, place_of(&template.field.chains[*panel], point)) > 0.0
        })
    }
}
