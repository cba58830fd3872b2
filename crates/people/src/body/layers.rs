//! A chain's heightmap, summed from layers: a slender base, then bone, muscle and fat.
//!
//! Layers are rasterised once for each *key build* (a sex, with one dial at one of its key values) and cached. A
//! person's layers are a linear blend of a few key builds. Masking, by which fat hides the muscle under it, is not
//! linear, so it is applied after the blend. Lengths are table millimetres.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::forms::{ChainRays, FormCoverage};
use super::loft::{Loft, Physique};
use super::{Dials, PolarGrid, Resolution, painted};
use crate::cache::Cache;
use crate::catalog::Shapes;
use crate::catalog::anatomy::{ChainShape, FormLayer, LoftShape};
use crate::maths::{Portable, mix};

/// By chain name and resolution.
static TEMPLATES: Cache<(String, Resolution), ChainTemplate> = Cache::new(128);
/// The built-in anatomy has about a thousand.
static KEY_BUILDS: Cache<KeyBuild, Layers> = Cache::new(4096);

/// The cache key of a chain's layers for one sex and one key value of a dial. Numbers are the bits of an `f32`.
#[derive(PartialEq, Eq, Hash)]
struct KeyBuild {
    chain: String,
    resolution: Resolution,
    female: u32,
    turned: Option<(String, u32)>,
}

/// The depths in millimetres that leave 1/e of the relief beneath: of muscle over bone, of loose fat over both
/// (which it blurs), and of a ball of fat over both.
const MUSCLE_HIDES_BONE: f32 = 15.0;
const FAT_BLURS: f32 = 13.0;
const BALL_HIDES: f32 = 20.0;

/// Six heightmaps, in this order: the base shape with its balls and fat; bone; muscle; bone and muscle together,
/// blurred; the depth of loose fat; the depth of balls of fat.
struct Layers([Vec<f32>; 6]);

/// What all key builds of one chain share at one resolution.
struct ChainTemplate {
    rays: ChainRays,
    loft: LoftShape,
    coverages: Vec<FormCoverage>,
    dials: BTreeSet<String>,
}

/// One person's radius at each texel of a lofted chain.
pub(super) fn radii(
    shapes: &Shapes,
    chain: &ChainShape,
    loft: &LoftShape,
    resolution: Resolution,
    dials: &Dials,
) -> Vec<f32> {
    let template = TEMPLATES.get(&shapes.id, (chain.name.clone(), resolution), || {
        ChainTemplate::new(chain, loft, resolution)
    });
    let mut turns = vec![(None, 1.0)];
    for dial in &template.dials {
        for (key, share) in key_shares(&shapes.anatomy.key_builds[dial], dials.get(dial)) {
            if key != 0.0 && share != 0.0 {
                turns[0].1 -= share;
                turns.push((Some((dial.as_str(), key)), share));
            }
        }
    }
    let mut keys: Vec<(Arc<Layers>, f32)> = Vec::new();
    for (female, by_sex) in [(0.0_f32, 1.0 - dials.female()), (1.0, dials.female())] {
        for &(turned, share) in turns.iter().filter(|_| by_sex > 0.0) {
            let name = KeyBuild {
                chain: chain.name.clone(),
                resolution,
                female: female.to_bits(),
                turned: turned.map(|(dial, key)| (dial.into(), key.to_bits())),
            };
            keys.push((
                KEY_BUILDS.get(&shapes.id, name, || {
                    template.rasterise(chain, Physique { female, turned })
                }),
                share * by_sex,
            ));
        }
    }
    let [
        mut base,
        mut bone,
        mut muscle,
        mut blurred,
        mut loose,
        mut balls,
    ] = std::array::from_fn(|layer| {
        let mut sum = vec![0.0; template.rays.grid.len()];
        for (layers, share) in &keys {
            sum.iter_mut()
                .zip(&layers.0[layer])
                .for_each(|(sum, height)| *sum += share * height);
        }
        sum
    });
    painted::add_to_maps(
        shapes,
        chain,
        resolution,
        dials,
        [&mut base, &mut bone, &mut muscle, &mut blurred, &mut loose],
    );
    super::peeling::peel(
        dials,
        [
            &mut base,
            &mut bone,
            &mut muscle,
            &mut blurred,
            &mut loose,
            &mut balls,
        ],
    );
    let radius = |texel: usize| {
        let sharp = bone[texel] * visible_share(muscle[texel] / MUSCLE_HIDES_BONE) + muscle[texel];
        let relief = mix(
            blurred[texel],
            sharp,
            visible_share(loose[texel] / FAT_BLURS),
        );
        (base[texel] + relief * visible_share(balls[texel] / BALL_HIDES)).max(1.0)
    };
    (0..base.len()).map(radius).collect()
}

/// The fraction of a layer that shows through `depth` of the next: the reciprocal of a cubic, which is nearly
/// e^−depth at a tenth of the cost.
fn visible_share(depth: f32) -> f32 {
    let depth = depth.max(0.0);
    (1.0 + depth * (1.0 + depth * (0.5 + depth * 0.2))).recip()
}

/// The keys on either side of `value`, with their weights for linear interpolation. Zero is always a key, and
/// beyond the outermost keys the weights extrapolate.
fn key_shares(keys: &[f32], value: f32) -> [(f32, f32); 2] {
    let (below, above) = keys.split_at(keys.partition_point(|&key| key < 0.0));
    let keys = [below, &[0.0], above].concat();
    let next = keys
        .partition_point(|&key| key <= value)
        .clamp(1, keys.len() - 1);
    let share = (value - keys[next - 1]) / (keys[next] - keys[next - 1]);
    [(keys[next - 1], 1.0 - share), (keys[next], share)]
}

impl ChainTemplate {
    fn new(chain: &ChainShape, loft: &LoftShape, resolution: Resolution) -> Self {
        let mut loft = loft.clone();
        if let (Some(mitten), Resolution::Far) = (&chain.mitten, resolution) {
            loft.stations = mitten.after(&loft.stations);
            loft.caps.1 = mitten.cap;
        }
        let rays = ChainRays::new(PolarGrid::of_chain(chain, resolution), chain.symmetric);
        let plain = Loft::new(
            &loft,
            &chain.forms,
            chain.radius,
            Physique {
                female: 0.5,
                turned: None,
            },
        );
        let radii = plain.radii(&rays.grid, chain.symmetric);
        let coverages = chain
            .forms
            .iter()
            .map(|form| rays.coverage(&form.shape, &plain, &radii))
            .collect();
        let dials = chain
            .forms
            .iter()
            .flat_map(|form| form.dials())
            .map(str::to_owned)
            .collect();
        Self {
            rays,
            loft,
            coverages,
            dials,
        }
    }

    fn rasterise(&self, chain: &ChainShape, build: Physique) -> Layers {
        let grid = &self.rays.grid;
        let loft = Loft::new(&self.loft, &chain.forms, chain.radius, build);
        let mut base = loft.radii(grid, chain.symmetric);
        let [bone, muscle, fat] = [FormLayer::Bone, FormLayer::Muscle, FormLayer::Fat]
            .map(|layer| grid.blur(&self.relief(chain, layer, build), chain.polish));
        let loose = grid.map(false, |texel| {
            fat[texel] + loft.fat(self.rays.point(texel, base[texel]).y)
        });
        let mut balls = vec![0.0; grid.len()];
        for form in &chain.forms {
            let Some(melted) = self.rays.with_ball(&form.shape, build, &base) else {
                continue;
            };
            if form.layer == FormLayer::Fat {
                balls = grid.map(false, |texel| balls[texel] + melted[texel] - base[texel]);
            }
            base = melted;
        }
        let sharp = grid.map(false, |texel| {
            bone[texel] * visible_share(muscle[texel] / MUSCLE_HIDES_BONE) + muscle[texel]
        });
        let base = grid.map(false, |texel| base[texel] + fat[texel]);
        Layers([
            base,
            bone,
            muscle,
            grid.blur(&sharp, chain.radius / 7.0),
            loose,
            grid.blur(&balls, 8.0),
        ])
    }

    /// The heights of one layer's strokes and pads, less its cuts. Overlapping fat is summed. Overlapping bones or
    /// muscles are combined by the 3-norm, which is little more than the highest, since they lie side by side.
    fn relief(&self, chain: &ChainShape, layer: FormLayer, build: Physique) -> Vec<f32> {
        let mut raised = vec![0.0_f32; self.rays.grid.len()];
        let mut carved = vec![0.0; self.rays.grid.len()];
        for (form, coverage) in chain
            .forms
            .iter()
            .zip(&self.coverages)
            .filter(|(form, _)| form.layer == layer)
        {
            let thickness = form
                .thickness
                .at(build.female, |name| build.dial(name))
                .max(0.0);
            for &(texel, share) in coverage {
                let texel = texel as usize;
                let height = thickness * share;
                match (form.cut, layer) {
                    (true, _) => carved[texel] += height,
                    (false, FormLayer::Fat) => raised[texel] += height,
                    (false, _) => raised[texel] += height.whole_power(3),
                }
            }
        }
        let height = |sum: f32| {
            if layer == FormLayer::Fat || sum == 0.0 {
                sum
            } else {
                sum.cube_root()
            }
        };
        raised
            .into_iter()
            .zip(carved)
            .map(|(sum, carved)| height(sum) - carved)
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_shared_between_the_keys_either_side_of_it() {
        assert_eq!(
            key_shares(&[-1.0, 1.0, 3.0], 1.5),
            [(1.0, 0.75), (3.0, 0.25)]
        );
        assert_eq!(
            key_shares(&[-1.0, 1.0, 3.0], -0.25),
            [(-1.0, 0.25), (0.0, 0.75)]
        );
        assert_eq!(key_shares(&[1.0], -1.0), [(0.0, 2.0), (1.0, -1.0)]);
    }
}
