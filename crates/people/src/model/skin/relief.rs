//! Normal maps of the anatomy: the forms of one build that are too fine for a mesh, with creases on top.
//!
//! Relief fades out where a chain blends into another, so that no chart's edge shows.

use std::sync::Arc;

use glam::{UVec2, Vec2, Vec3};
use image::RgbaImage;

use super::chart::{SkinChart, Texels};
use crate::body::{Body, Chain, Field, Heightmap, Polar, Resolution};
use crate::cache::Cache;
use crate::catalog::Catalog;
use crate::catalog::skin::{NormalRecipe, Recipes};
use crate::maths::noise_3d;
use crate::maths::smoothstep;
use crate::paint::NormalBlend;

/// By the recipe's name. `None` is the flat one.
static NORMAL_MAPS: Cache<Option<String>, RgbaImage> = Cache::new(64);

/// Texels in a map. It holds the left half of the atlas, since the anatomy is symmetric.
const SIZE: UVec2 = UVec2::new(512, 1024);
/// Where one chain runs inside another, its relief fades out between these depths, in metres.
const BURIED: (f32, f32) = (0.0004, 0.0025);
/// Wrinkles for each millimetre, round a limb and along it.
const CREPE: (f32, f32) = (0.045, 0.24);

/// The map called `name`, which is made on first use. One that has no weight is never made.
pub(super) fn map(catalog: &Catalog, name: &str, weight: f32) -> Arc<RgbaImage> {
    let shapes = &catalog.shapes;
    let recipes = &catalog.skin.recipes;
    let flat =
        |size: UVec2| RgbaImage::from_pixel(size.x, size.y, NormalBlend::swizzled(Vec2::ZERO));
    let Some(recipe) = recipes.normal_maps.get(name).filter(|_| weight != 0.0) else {
        return NORMAL_MAPS.get(&shapes.id, None, || flat(UVec2::ONE));
    };
    NORMAL_MAPS.get(&shapes.id, Some(name.into()), || {
        let field = Body::new(shapes, &recipe.build).field(shapes, Resolution::Near);
        let mut map = flat(SIZE);
        let has_relief = |chain: &&Chain| {
            let name = &chain.layout.name;
            let mut creases = recipe.creases.keys().flat_map(|set| &recipes.creases[set]);
            recipes.defined.contains(name) || creases.any(|crease| crease.0 == *name)
        };
        for chain in field.chains.iter().filter(has_relief) {
            let texels = SkinChart::new(&chain.layout).texels(SIZE);
            let heights = heights(recipes, recipe, &field, chain, &texels);
            let width = texels.columns.len();
            let height = texels.rows.len();
            let grid = &chain.layout.grid;
            let level = |along: &f32| grid.split_row(grid.row_at(*along)).1.cos().max(0.4);
            let spans: Vec<Vec2> = texels
                .rows
                .iter()
                .map(|along| texels.step * Vec2::new(grid.radius.to_radians() * level(along), 1.0))
                .collect();
            texels.write(&mut map, |texel| {
                let x = texel % width;
                let y = texel / width;
                let at = |x: usize, y: usize| heights[y.min(height - 1) * width + x.min(width - 1)];
                let rise = Vec2::new(
                    at(x + 1, y) - at(x.saturating_sub(1), y),
                    at(x, y + 1) - at(x, y.saturating_sub(1)),
                );
                NormalBlend::swizzled((-0.5 * rise / spans[y]).extend(1.0).normalize().truncate())
            });
        }
        map
    })
}

/// The height of the relief in millimetres, at each of a chart's texels.
fn heights(
    recipes: &Recipes,
    recipe: &NormalRecipe,
    field: &Field,
    chain: &Chain,
    texels: &Texels,
) -> Vec<f32> {
    let grid = &chain.layout.grid;
    let girth = chain.layout.frame.girth;
    let radii: Vec<f32> = (0..grid.rows())
        .flat_map(|row| chain.radii.row(row))
        .map(|radius| radius / girth)
        .collect();
    let broad = grid.blur(&radii, recipes.broadest_form);
    let forms = Heightmap::new(
        grid,
        radii
            .iter()
            .zip(broad)
            .map(|(radius, broad)| radius - broad)
            .collect(),
    );
    let showing = chain.texel_points().into_iter().map(|point| {
        let depth = -field.sample(point.with_x(point.x.abs())).distance;
        smoothstep(BURIED.1, BURIED.0, depth)
    });
    let showing = Heightmap::new(
        grid,
        grid.blur(&showing.collect::<Vec<_>>(), 0.6 * recipes.broadest_form),
    );

    let mut cut = vec![0.0; texels.count()];
    for (set, factor) in &recipe.creases {
        texels.stroke(&recipes.creases[set], |texel, reach, depth| {
            cut[texel] += factor * depth * (-reach * reach).exp()
        });
    }
    let is_defined = recipes.defined.contains(&chain.layout.name);
    let mut definition = vec![f32::from(is_defined); texels.count()];
    texels.stroke(&recipes.smoothed, |texel, reach, _| {
        definition[texel] *= smoothstep(1.0, 2.5, reach)
    });
    let round: Vec<_> = texels
        .columns
        .iter()
        .map(|&degrees| (degrees, Vec2::from_angle(degrees.to_radians())))
        .collect();
    let places = texels
        .rows
        .iter()
        .flat_map(|along| round.iter().map(move |column| (along, column)));
    let height = |(texel, (&along, &(degrees, heading))): (usize, (&f32, &(f32, Vec2)))| {
        let place = Polar {
            u: (degrees / 360.0).rem_euclid(1.0),
            row: grid.row_at(along),
        };
        let mut relief = recipe.definition * forms.at(grid, place);
        if recipe.crepe != 0.0 {
            let ring = heading * (grid.radius * CREPE.0) + 0.5;
            relief += recipe.crepe * (noise_3d(Vec3::new(ring.x, ring.y, along * CREPE.1)) - 0.5);
        }
        let showing = showing.at(grid, place);
        relief * definition[texel] * smoothstep(0.5, 1.0, showing)
            - cut[texel] * smoothstep(0.3, 0.8, showing)
    };
    places.enumerate().map(height).collect()
}
