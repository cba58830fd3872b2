//! The material of a garment as someone wears it.

use std::sync::Arc;

use glam::Vec2;

use super::panel::TemplateKey;
use super::{FittedGarment, hang, texture};
use crate::body::Resolution;
use crate::cache::Cache;
use crate::catalog::Catalog;
use crate::character::WornShape;
use crate::paint::{Cloth, pattern_mask, weave_map};

static MAPS: Cache<(TemplateKey, Resolution), texture::GarmentMaps> = Cache::new(768);
/// By the pattern's name.
static PATTERNS: Cache<String, image::RgbaImage> = Cache::new(128);
/// By the fabric's name.
static WEAVES: Cache<String, image::RgbaImage> = Cache::new(128);

pub(super) fn cloth(catalog: &Catalog, fitted: &FittedGarment, resolution: Resolution) -> Cloth {
    let shapes = &catalog.shapes;
    let template = &fitted.template;
    let garment = fitted.shape;
    let fabric = shapes.wardrobe.fabric(garment);
    let maps = MAPS.get(&shapes.id, (template.key.clone(), resolution), || {
        let creases =
            (resolution == Resolution::Middle).then(|| hang::standard_creases(catalog, fitted));
        texture::maps(shapes, garment, template, resolution, creases.flatten())
    });
    let weave = fabric
        .weave
        .as_ref()
        .filter(|_| resolution == Resolution::Near);
    Cloth {
        detail: Some(Arc::clone(&maps.detail)),
        print: maps.print.clone(),
        weave: weave
            .map(|weave| WEAVES.get(&shapes.id, garment.fabric.clone(), || weave_map(weave))),
        weave_tiling: weave.map_or(1.0, |weave| 1000.0 / weave.size),
        sheen: fabric.sheen,
        gloss: fabric.gloss,
        grain: fabric.grain,
        metal: fabric.metal,
        glow: fabric.glow,

        fold_shade: fabric.fold_shade,
        ..patterned(catalog, fitted.worn)
    }
}

/// Plain cotton in an item's dyes and pattern.
pub(in crate::model) fn patterned(catalog: &Catalog, item: &WornShape) -> Cloth {
    let pattern = item
        .pattern
        .as_ref()
        .and_then(|name| catalog.patterns.named(name));
    let pattern = pattern.filter(|pattern| !pattern.is_plain());
    Cloth {
        pattern: pattern.map(|pattern| {
            PATTERNS.get(&catalog.shapes.id, pattern.name.clone(), || {
                pattern_mask(pattern)
            })
        }),
        tiling: Vec2::splat(pattern.map_or(1.0, |pattern| 1000.0 / pattern.size)),
        ..Cloth::plain(item.dyes)
    }
}
