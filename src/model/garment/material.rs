//! The material of a garment as someone wears it.

use std::sync::Arc;

use glam::Vec2;

use super::{Fitted, relief, texture};
use crate::body::{Field, Resolution};
use crate::catalog::Catalog;
use crate::paint::{Cloth, pattern_mask, weave_map};

pub(super) fn cloth(catalog: &Catalog, fitted: &Fitted, body: &Field, resolution: Resolution) -> Cloth {
    let (shapes, template, garment) = (&catalog.shapes, &fitted.template, fitted.shape);
    let fabric = shapes.wardrobe.fabric(garment);
    let maps = shapes
        .derived
        .get((template.key, resolution), || texture::maps(shapes, garment, template, resolution));
    let pattern = fitted.worn.pattern.as_ref().and_then(|name| catalog.patterns.named(name));
    let pattern = pattern.filter(|pattern| !pattern.is_plain());
    let weave = fabric.weave.as_ref().filter(|_| resolution == Resolution::Near);
    Cloth {
        dyes: fitted.worn.dyes,
        pattern: pattern
            .map(|pattern| shapes.derived.get(("pattern", &pattern.name), || pattern_mask(pattern))),
        tiling: Vec2::splat(pattern.map_or(1.0, |pattern| 1000.0 / pattern.size)),
        detail: Some(Arc::clone(&maps.detail)),
        print: maps.print.clone(),
        weave: weave.map(|weave| shapes.derived.get(("weave", &garment.fabric), || weave_map(weave))),
        weave_tiling: weave.map_or(1.0, |weave| 1000.0 / weave.size),
        sheen: fabric.sheen,
        gloss: fabric.gloss,
        grain: fabric.grain,
        metal: fabric.metal,
        glow: fabric.glow,
        crumple: (fabric.crumple / 1000.0, relief::quirk(body)),
    }
}
