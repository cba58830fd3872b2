//! Painted layers, resampled to a chain's texels and added to one person's heightmaps.
//!
//! A picture's x goes once round the chain, from its front toward its outer side, and its y from the first pole to
//! the last. It is resampled for a grid on first use, and cached. Heights are table millimetres.

use std::sync::Arc;

use super::{Dials, Polar, PolarGrid, Resolution};
use crate::cache::Cache;
use crate::catalog::Shapes;
use crate::catalog::anatomy::ChainShape;
use crate::catalog::painted::{PaintedLayer, Picture, Tissue};

/// By picture, chain, and the bits of the range.
static RESAMPLED: Cache<(String, String, [u32; 2], Resolution), ResampledLayer> = Cache::new(1024);

/// One layer on one grid, with its dial at 1.
struct ResampledLayer {
    heights: Vec<f32>,
    /// The same heights blurred, as they show through fat.
    blurred: Vec<f32>,
}

/// Adds a person's painted layers to their maps of the base, bone, muscle, those two blurred, and loose fat.
pub(super) fn add_to_maps(
    shapes: &Shapes,
    chain: &ChainShape,
    resolution: Resolution,
    dials: &Dials,
    [base, bone, muscle, blurred, loose]: [&mut [f32]; 5],
) {
    for (tissue, amount, resampled) in active_layers(shapes, chain, resolution, dials) {
        let add_to = |map: &mut [f32]| add(map, &resampled.heights, amount);
        match tissue {
            Tissue::Base => add_to(base),
            Tissue::Bone | Tissue::Muscle => {
                add_to(if tissue == Tissue::Bone { bone } else { muscle });
                add(blurred, &resampled.blurred, amount);
            }
            Tissue::Fat => {
                add_to(base);
                add_to(loose);
            }
        }
    }
}

/// The sum of a person's painted layers on a chain, if there are any, with no masking. It is for the skull, which
/// has no layers of flesh.
pub(super) fn sum(
    shapes: &Shapes,
    chain: &ChainShape,
    resolution: Resolution,
    dials: &Dials,
) -> Option<Vec<f32>> {
    let mut sum = None;
    for (_, amount, resampled) in active_layers(shapes, chain, resolution, dials) {
        add(
            sum.get_or_insert_with(|| vec![0.0; resampled.heights.len()]),
            &resampled.heights,
            amount,
        );
    }
    sum
}

fn add(map: &mut [f32], heights: &[f32], amount: f32) {
    map.iter_mut()
        .zip(heights)
        .for_each(|(sum, height)| *sum += amount * height);
}

/// Each of a chain's layers whose dial is not 0, with that dial's value.
fn active_layers(
    shapes: &Shapes,
    chain: &ChainShape,
    resolution: Resolution,
    dials: &Dials,
) -> impl Iterator<Item = (Tissue, f32, Arc<ResampledLayer>)> {
    shapes.painted.iter().filter_map(move |(layer, picture)| {
        let amount = if layer.chain == chain.name {
            dials.get(&layer.dial)
        } else {
            0.0
        };
        let make = || ResampledLayer::new(layer, picture, chain, resolution);
        let key = || {
            (
                layer.picture.clone(),
                layer.chain.clone(),
                [layer.range.0, layer.range.1].map(f32::to_bits),
                resolution,
            )
        };
        (amount != 0.0).then(|| (layer.layer, amount, RESAMPLED.get(&shapes.id, key(), make)))
    })
}

impl ResampledLayer {
    fn new(
        layer: &PaintedLayer,
        picture: &Picture,
        chain: &ChainShape,
        resolution: Resolution,
    ) -> Self {
        let grid = PolarGrid::of_chain(chain, resolution);
        let near = PolarGrid::of_chain(chain, Resolution::Near);
        let width = picture.width() as i32;
        let height = picture.height() as i32;
        let millimetres = |x: i32, y: i32| {
            let pixel = picture[(x.rem_euclid(width) as u32, y.clamp(0, height - 1) as u32)];
            let [grey, alpha] = pixel.0.map(|value| f32::from(value) / f32::from(u16::MAX));
            alpha * (layer.range.0 + grey * (layer.range.1 - layer.range.0))
        };
        let heights = grid.map(chain.symmetric, |texel| {
            let Polar { u, row } = grid.place(texel);
            // A distant hand is a mitten, whose core is longer than the one that was painted. The extra length
            // repeats the shaft's last row.
            let v = grid.v_at(row) - (grid.v_at(row).min(grid.core.1) - near.core.1).max(0.0);
            let across = taps(u, width, grid.columns);
            let down = taps(near.progress(near.row_at(v)), height, grid.rows());
            let line = |y: i32| {
                across
                    .clone()
                    .map(|(x, weight)| weight * millimetres(x, y))
                    .sum::<f32>()
            };
            down.map(|(y, weight)| weight * line(y)).sum()
        });
        Self {
            blurred: grid.blur(&heights, chain.radius / 7.0),
            heights,
        }
    }
}

/// The pixels and weights of a tent filter centred `share` of the way along a picture. It interpolates linearly
/// where pixels are larger than the `texels`, and averages where they are smaller.
fn taps(share: f32, pixels: i32, texels: usize) -> impl Iterator<Item = (i32, f32)> + Clone {
    let centre = share * pixels as f32 - 0.5;
    let reach = (0.5 * pixels as f32 / texels as f32).max(1.0);
    let tent = move |pixel: i32| (reach - (pixel as f32 - centre).abs()).max(0.0);
    let under = (centre - reach).ceil() as i32..=(centre + reach).floor() as i32;
    let total: f32 = under.clone().map(tent).sum();
    under.map(move |pixel| (pixel, tent(pixel) / total))
}

#[cfg(test)]
mod tests;
