//! A garment's heightmaps on one wearer.

use std::f32::consts::FRAC_PI_2;

use glam::Vec3A;

use super::Fitted;
use super::drape::{Hull, Source};
use crate::body::curve::{mix, smoothstep};
use crate::body::{Build, Chain, Field, Grid, Layout, Link, Loft, Polar, Resolution, flatten, smooth_min};
use crate::catalog::Shapes;
use crate::catalog::anatomy::Wall;
use crate::catalog::garment::{Drape, Garment, Panel};

/// Cloth has no fine relief of its own, so its texels are this many times the skin's.
const COARSENESS: f32 = 1.3;

/// The field of the garment in `file`, over a body and the garments already `under` it.
pub(super) fn field(
    shapes: &Shapes,
    file: &str,
    garment: &Garment,
    body: &Field,
    under: &[Fitted],
    resolution: Resolution,
) -> Field {
    let chains = garment.panels.iter().enumerate().map(|(index, panel)| {
        let shape = &shapes.anatomy.chains
            [shapes.anatomy.chain_index(&panel.on).expect("validated with the garment")];
        let skin = body.chain(&panel.on).expect("only digits are ever left out");
        let core = (panel.from.unwrap_or(shape.core.0), panel.to.unwrap_or(shape.core.1));
        let link = skin.layout.link.and_then(|link| {
            let parent = &body.chains[link.parent].layout.name;
            Some(Link {
                parent: garment.panels[..index].iter().position(|panel| panel.on == *parent)?,
                ..link
            })
        });
        let grid = Grid::new(core, shape.radius, COARSENESS * shape.texel * resolution.coarseness());
        let layout = Layout {
            link,
            grid,
            atlas: panel.atlas.unwrap_or_default(),
            fineness: 1.0,
            ..skin.layout.clone()
        };
        let mut radii = radii(panel, &layout, skin, body, under);
        if let Some(last) = &panel.last {
            let make = || {
                Loft::new(last, &[], shape.radius, Build { female: 0.5, turned: None }).radii(&grid, false)
            };
            let last = shapes.derived.get((file, index, resolution), make);
            for (radius, last) in radii.iter_mut().zip(last.iter()) {
                *radius = -smooth_min(-*radius, -last * layout.frame.girth, 0.008);
            }
        }
        match (panel.drape.as_ref().and_then(|drape| drape.crotch_drop), shape.wall) {
            (Some(drop), _) => meet_twin(&layout, body.crotch() - drop * layout.frame.girth, &mut radii),
            (None, Some(Wall::Floor)) => flatten(&layout, Wall::Floor, 0.0, &mut radii),
            (None, Some(Wall::Midplane)) => flatten(&layout, Wall::Midplane, 0.002, &mut radii),
            (None, None) => {}
        }
        Chain::new(layout, radii)
    });
    Field::new(chains.collect())
}

/// Metres at each texel: the skin, draped if the panel drapes, and lifted.
fn radii(panel: &Panel, layout: &Layout, skin: &Chain, body: &Field, under: &[Fitted]) -> Vec<f32> {
    let (grid, skin_grid) = (&layout.grid, &skin.layout.grid);
    let (first_shaft, last_shaft) = (grid.cap_rows, grid.cap_rows + grid.shaft_rows);
    let bare = grid.map(layout.symmetric, |texel| {
        let Polar { u, row } = grid.place(texel);
        skin.radii.at(skin_grid, Polar { u, row: skin_grid.row_at(grid.v_at(row)) })
    });
    let mut radii = bare.clone();
    if let Some(drape) = &panel.drape {
        let shaft = first_shaft * grid.columns..(last_shaft + 1) * grid.columns;
        radii[shaft].copy_from_slice(&hang(drape, layout, body, under));
    }
    for (is_moved, rim, rows) in [
        (panel.from.is_some(), first_shaft, 0..first_shaft),
        (panel.to.is_some(), last_shaft, last_shaft + 1..grid.rows()),
    ] {
        let rim = rim * grid.columns;
        let mean = radii[rim..][..grid.columns].iter().sum::<f32>() / grid.columns as f32;
        for row in rows {
            let fade = smoothstep(
                0.0,
                FRAC_PI_2,
                grid.split_row(row as f32).1.abs() * if is_moved { 1.0 } else { 1.6 },
            );
            for (texel, rim) in (row * grid.columns..).zip(rim..rim + grid.columns) {
                // A moved end is cut off, so any round cap will do. Over one of the body's own caps, the
                // cloth comes down gently onto the skin.
                radii[texel] = if is_moved {
                    mix(radii[rim], mean, fade)
                } else {
                    bare[texel] + (radii[rim] - bare[rim]) * (1.0 - fade)
                };
            }
        }
    }
    if let Some(drape) = &panel.drape {
        smooth(drape, grid, &bare, &mut radii);
    }
    let length = layout.on_core(0.0).distance(layout.on_core(1.0));
    let cosines = grid.blur(&grid.cosines(&radii, length), grid.radius / 8.0);
    radii
        .iter()
        .zip(cosines)
        .map(|(radius, cosine)| radius + panel.lift * layout.frame.girth / cosine)
        .collect()
}

/// The radii of the shaft's rows, round the body and the garments under this one.
fn hang(drape: &Drape, layout: &Layout, body: &Field, under: &[Fitted]) -> Vec<f32> {
    let crotch = drape.crotch_drop.map(|_| body.crotch());
    let (mut skin, mut layers) = (Hull::new(layout, crotch), Hull::new(layout, crotch));
    for name in &drape.over {
        body.chain(name).into_iter().for_each(|chain| skin.add(Source { chain, is_there: &|_| true }));
        for garment in under {
            let Some(panel) = garment.field.chain_index(name) else { continue };
            let is_there =
                |point: Vec3A| point.x >= 0.0 && garment.template.mask(&garment.field, panel, point) > 0.0;
            layers.add(Source { chain: &garment.field.chains[panel], is_there: &is_there });
        }
    }
    skin.hang(drape, &layers)
}

/// Lets thin cloth cling, then fills what hollows remain, so that no muscle prints through.
fn smooth(drape: &Drape, grid: &Grid, bare: &[f32], radii: &mut Vec<f32>) {
    let (share, from, to) = drape.cling;
    if share > 0.0 {
        let gaps = grid.blur(&grid.map(false, |texel| (radii[texel] - bare[texel]).clamp(0.0, 0.04)), 20.0);
        for (texel, (radius, gap)) in radii.iter_mut().zip(gaps).enumerate() {
            let v = grid.v_at(grid.place(texel).row);
            *radius -= share * gap * smoothstep(from, from + 120.0, v) * smoothstep(to, to - 80.0, v);
        }
    }
    let is_cap = |texel: usize| {
        smoothstep(
            -25.0,
            0.0,
            (grid.core.0 - grid.v_at(grid.place(texel).row))
                .max(grid.v_at(grid.place(texel).row) - grid.core.1),
        )
    };
    let blurred = grid.blur(radii, 0.16 * grid.radius);
    let filled =
        grid.map(false, |texel| radii[texel] + is_cap(texel) * (blurred[texel] - radii[texel]).max(0.0));
    *radii = grid.blur(&filled, 0.08 * grid.radius);
}

/// Holds a trouser leg off the midplane below the crotch, and lets it cross above.
fn meet_twin(layout: &Layout, crotch: f32, radii: &mut [f32]) {
    for ((origin, direction), radius) in layout.rays().into_iter().zip(radii) {
        let wall = 0.001 + 0.007 * smoothstep(crotch, crotch - 0.3, origin.y)
            - 0.11 * smoothstep(crotch - 0.012, crotch + 0.106, origin.y);
        *radius = smooth_min(
            *radius,
            (origin.x - wall).max(0.001) / (-direction.x).max(1e-3),
            mix(0.025, 0.06, smoothstep(crotch, crotch - 0.1, origin.y)),
        )
        .max(0.001);
    }
}
