//! A garment's standing creases on the standard figure, which all its wearers share in the middle distance.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use image::RgbaImage;

use super::crease_map::CreaseMap;
use super::keys::HungKeys;
use super::span::Span;
use super::tube_maker::TubeMaker;
use crate::body::Body;
use crate::catalog::Catalog;
use crate::catalog::garment::SkirtSwing;
use crate::model::cloth::{Colliders, Pattern};
use crate::model::garment::FittedGarment;
use crate::model::garment::cover::Covers;
use crate::model::garment::template::standard_figure;
use crate::model::garment::warp::TrunkWarp;

/// As [`Cloth::creases`](crate::model::Cloth::creases). A skirt has none, since from there it has its flutes.
pub(in crate::model::garment) fn standard_creases(
    catalog: &Catalog,
    worn: &FittedGarment,
) -> Option<RgbaImage> {
    let shapes = &catalog.shapes;
    let template = &worn.template;
    let count = template.panels.len();
    let fitted = &FittedGarment {
        template: Arc::clone(template),
        field: template.field.clone(),
        panels: (0..count).collect(),
        warp: TrunkWarp::NONE,
        will_hang: Vec::new(),
        swing_beneath: SkirtSwing::Never,
        hung_skirt: None,
        texel_masks: vec![OnceCell::new(); count],
        ..*worn
    };
    let body = &*standard_figure(shapes);
    let figure = Body::new(shapes, &BTreeMap::new());
    let mut map = CreaseMap::default();
    for span in Span::riding(
        catalog,
        fitted,
        Span::of_skirt(catalog, fitted, body).map(|skirt| skirt.top),
    ) {
        let maker = TubeMaker {
            fitted,
            fabric: shapes.wardrobe.fabric(fitted.shape),
            span,
            body,
            beneath: &[],
            covers: Covers::new(&fitted.field, [].into_iter(), 1.0),
            straps: Vec::new(),
            is_shared: false,
        };
        if let Some((tube, keys)) = maker.tube().zip(shapes.wardrobe.keys.get(&span.region)) {
            let pattern = Pattern::cut(tube);
            let hung = HungKeys::new(
                &pattern,
                &Colliders::default(),
                figure.skeleton(),
                &keys[..1],
                span.region,
            );
            let heights = hung.creases(
                &pattern,
                maker.crease_style(),
                1 + usize::from(span.is_on_limb()),
                span.region,
            );
            map.add(fitted, span, pattern.tube.grid, &heights);
        }
    }
    map.finish()
}
