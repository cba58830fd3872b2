//! The body's textures: the shared ones, made once from the anatomy, and the settings with which one look uses
//! them.

mod chart;
mod relief;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{UVec2, Vec2, Vec3};
use image::{Rgba, RgbaImage, imageops};

use self::chart::SkinChart;
use super::{Material, Part};
use crate::body::{Body, Field, Resolution};
use crate::cache::Cache;
use crate::catalog::colour::{hsv_to_srgb, srgb_to_hsv, to_srgb};
use crate::catalog::{Catalog, Decal};
use crate::character::Look;
use crate::maths::smoothstep;
use crate::paint::{Composite, NormalBlend, PlacedDecal, SkinMaps};

static AVERAGE_BODY: Cache<(), Field> = Cache::new(1);
static BASE_DIFFUSE: Cache<(), RgbaImage> = Cache::new(1);

/// Texels in the left half of the base diffuse.
const HALF_DIFFUSE: UVec2 = UVec2::splat(512);

/// Gives the body its textures. A stranger beyond the nearest level of detail is too small to need any.
pub(super) fn add_maps(catalog: &Catalog, look: &Look, resolution: Resolution, body: &mut Part) {
    let layers = look
        .layers
        .iter()
        .filter_map(|worn| Some((catalog.layers.named(&worn.name)?, worn.colour)));
    let decals: Vec<PlacedDecal> = layers
        .flat_map(|(layer, colour)| layer.decals.iter().map(move |decal| (decal, colour)))
        .flat_map(|(decal, colour)| {
            place(catalog, decal, colour.unwrap_or(0.6 * look.hair.rgb(0.5)))
        })
        .collect();
    let is_shared = look.is_stranger && decals.is_empty();
    if is_shared && resolution != Resolution::Near {
        return;
    }
    let median = Vec3::from(catalog.population.base_skin);
    let mut offset = srgb_to_hsv(to_srgb(look.skin)) - median;
    offset.x = (offset.x + 180.0).rem_euclid(360.0) - 180.0;
    let normals = look
        .normal_maps
        .as_ref()
        .filter(|_| resolution == Resolution::Near)
        .map(|maps| {
            let blend = NormalBlend(
                maps.each_ref()
                    .map(|(name, weight)| (relief::map(catalog, name, *weight), *weight)),
            );
            if is_shared { blend.strongest() } else { blend }
        });
    let maps = Arc::new(SkinMaps {
        composite: Composite {
            base: base_diffuse(catalog),
            offset,
            decals,
        },
        normals,
        spheres: catalog.skin.spheres.clone(),
        shared_median: is_shared.then(|| hsv_to_srgb(median)),
    });
    for surface in &mut body.surfaces {
        if let Material::Skin(skin) = &mut surface.material {
            skin.maps = Some(Arc::clone(&maps));
        }
    }
}

/// The average body, for the layout of its chains. Every body has the same atlas.
fn average_body(catalog: &Catalog) -> Arc<Field> {
    let shapes = &catalog.shapes;
    AVERAGE_BODY.get(&shapes.id, (), || {
        Body::new(shapes, &BTreeMap::new()).field(shapes, Resolution::Middle)
    })
}

/// A decal on each side that it is for. `colour` is linear.
fn place(catalog: &Catalog, decal: &Decal, colour: Vec3) -> Vec<PlacedDecal> {
    let field = average_body(catalog);
    let Some(layout) = field.chain(&decal.chain).map(|chain| &chain.layout) else {
        return Vec::new();
    };
    let chart = SkinChart::new(layout);
    // Seen from outside, a picture stands upright whichever way its chain runs.
    let upright = Vec2::new(1.0, -layout.frame.axes.y_axis.y.signum());
    let left = PlacedDecal {
        picture: Arc::clone(&decal.picture),
        bounds: chart.bounds,
        centre: chart.uv(decal.centre),
        scale: chart.scale / decal.size * upright,
        period: 360.0 / decal.size.x,
        ink: to_srgb(colour).extend(decal.alpha),
    };
    let mirror = |uv: Vec2, y: f32| Vec2::new(1.0 - uv.x, y);
    let [least, most] = left.bounds;
    let right = PlacedDecal {
        bounds: [mirror(most, least.y), mirror(least, most.y)],
        centre: mirror(left.centre, left.centre.y),
        scale: left.scale * Vec2::new(-1.0, 1.0),
        ..left.clone()
    };
    [left, right]
        .into_iter()
        .zip(decal.sides)
        .filter_map(|(placed, is_wanted)| is_wanted.then_some(placed))
        .collect()
}

/// The skin of `base_skin` with its marks, and the blend map in its alpha.
pub(super) fn base_diffuse(catalog: &Catalog) -> Arc<RgbaImage> {
    BASE_DIFFUSE.get(&catalog.shapes.id, (), || {
        let recipes = &catalog.skin.recipes;
        let plain = Vec3::from(catalog.population.base_skin).extend(recipes.oiliness);
        let encode = |skin: glam::Vec4| {
            Rgba(
                hsv_to_srgb(skin.truncate())
                    .extend(skin.w)
                    .to_array()
                    .map(|value| (255.0 * value).round() as u8),
            )
        };
        let mut half = RgbaImage::from_pixel(HALF_DIFFUSE.x, HALF_DIFFUSE.y, encode(plain));
        for chain in &average_body(catalog).chains {
            let texels = SkinChart::new(&chain.layout).texels(HALF_DIFFUSE);
            let mut skins = vec![plain; texels.count()];
            for mark in &recipes.marks {
                texels.stroke(&mark.strokes, |texel, reach, strength| {
                    let share = if mark.crisp {
                        smoothstep(1.1, 0.85, reach)
                    } else {
                        (-reach * reach).exp()
                    };
                    skins[texel] += mark.offset.extend(mark.oiliness) * (share * strength);
                });
            }
            texels.write(&mut half, |texel| encode(skins[texel]));
        }
        let mut whole = RgbaImage::new(2 * HALF_DIFFUSE.x, HALF_DIFFUSE.y);
        imageops::replace(&mut whole, &imageops::flip_horizontal(&half), 0, 0);
        imageops::replace(&mut whole, &half, HALF_DIFFUSE.x.into(), 0);
        whole
    })
}

#[cfg(test)]
mod tests;
