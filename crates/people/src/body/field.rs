//! Chains, joined smoothly into one distance field.
//!
//! Each chain is blended with its parent alone, so limbs that merely come close never fuse. The field
//! describes the left half of a person, x ≥ 0; the right half is its mirror image.

mod batch;

use glam::{Vec3A, Vec4};

use super::bounds::{BoundingCapsules, ChainSet};
use super::{Chain, Link, Sample};
use crate::catalog::anatomy::MOST_CHAINS;
use crate::maths::Portable;

/// Metres off the surface within which the field is exact.
const SLACK: f32 = 0.004;

/// A distance field made of heightmaps on bones: a body's, or a garment's.
#[derive(Clone, Debug)]
pub struct Field {
    /// Parents come before their children.
    pub(crate) chains: Vec<Chain>,
    /// Each is wide enough to hold every point whose distance or weights its chain can change.
    pub(super) bounds: BoundingCapsules,
    /// The chains whose first bone also moves some of their parent's skin.
    pub(super) skin_carriers: Vec<usize>,
    /// The height at which the legs part, if there are any.
    pub(super) crotch: Option<f32>,
}

/// The cubic polynomial smooth minimum, as Inigo Quilez gives it. It lies at most `width / 6` below the plain one.
pub(crate) fn smooth_min(first: f32, second: f32, width: f32) -> f32 {
    first.min(second)
        - (1.0 - (first - second).abs() / width)
            .max(0.0)
            .whole_power(3)
            * width
            / 6.0
}

#[inline]
pub(super) fn smooth_union(first: Sample, second: Sample, width: f32) -> Sample {
    let (near, far) = if first.distance < second.distance {
        (first, second)
    } else {
        (second, first)
    };
    let overlap = 1.0 - (far.distance - near.distance) / width;
    if overlap <= 0.0 {
        return near;
    }
    Sample {
        distance: near.distance - overlap.whole_power(3) * width / 6.0,
        gradient: near.gradient.lerp(far.gradient, 0.5 * overlap * overlap),
    }
}

impl Field {
    /// At most [`MOST_CHAINS`] chains, parents first.
    pub(crate) fn new(chains: Vec<Chain>) -> Self {
        let mut reaches = vec![0.0_f32; chains.len()];
        for (child, chain) in chains.iter().enumerate() {
            let Some(link) = chain.layout.link else {
                continue;
            };
            for index in [child, link.parent] {
                reaches[index] = link
                    .blend
                    .into_iter()
                    .fold(reaches[index].max(link.skin_blend), f32::max);
            }
        }
        let carries = |index: &usize| {
            chains[*index]
                .layout
                .link
                .is_some_and(|link| link.carries > 0.0)
        };
        Self {
            bounds: BoundingCapsules::new(&chains, &reaches),
            skin_carriers: (0..chains.len()).filter(carries).collect(),
            chains,
            crotch: None,
        }
    }

    pub(crate) fn chain_index(&self, name: &str) -> Option<usize> {
        self.chains
            .iter()
            .position(|chain| chain.layout.name == name)
    }

    pub(crate) fn chain(&self, name: &str) -> Option<&Chain> {
        self.chain_index(name).map(|index| &self.chains[index])
    }

    /// The height at which the legs part; the floor if there are none.
    pub(crate) fn crotch(&self) -> f32 {
        self.crotch.unwrap_or_default()
    }

    /// Whether its root lies on the midplane, so that it is meshed up to there and no farther.
    pub(crate) fn is_half(&self) -> bool {
        self.chains[0].layout.symmetric
    }

    /// The field at a point. It is exact near the surface, and overstates distances elsewhere.
    pub fn sample(&self, point: Vec3A) -> Sample {
        self.sample_within(point, SLACK)
            .or_else(|| self.sample_within(point, f32::INFINITY))
            .unwrap_or_default()
    }

    /// Like [`Self::sample`], with the same surface and normals, but quicker where only one chain is near. It is
    /// not continuous off the surface: use only its distance divided by its gradient's length.
    #[inline]
    pub fn sample_surface(&self, point: Vec3A) -> Sample {
        let near = self.bounds.near(point, SLACK);
        match near.only() {
            Some(chain) => self.chains[chain].gap(point),
            None => self
                .blend_at(point, near)
                .unwrap_or_else(|| self.sample(point)),
        }
    }

    /// How two chains meet, if one is the other's parent.
    #[inline]
    pub(super) fn link_between(&self, first: usize, second: usize) -> Option<&Link> {
        let link = self.chains[first.max(second)].layout.link.as_ref();
        link.filter(|link| link.parent == first.min(second))
    }

    /// The field's value at a point, without its gradient, and no more than `range`.
    pub fn distance_within(&self, point: Vec3A, range: f32) -> f32 {
        let near = self.bounds.near(point, range);
        match near.only() {
            Some(chain) => self.chains[chain].distance(point),
            None => self
                .blend_at(point, near)
                .map_or(range, |sample| sample.distance),
        }
        .min(range)
    }

    /// The field at a point, or `None` if the surface is certainly over `range` away.
    pub(crate) fn sample_within(&self, point: Vec3A, range: f32) -> Option<Sample> {
        self.blend_at(point, self.bounds.near(point, range))
    }

    fn blend_at(&self, point: Vec3A, near: ChainSet) -> Option<Sample> {
        self.blend(
            near,
            near.filter_map(|index| self.chains[index].sample(point, f32::INFINITY)),
        )
    }

    /// Joins the `near` chains. It takes a sample and a width of union for each from `own`.
    #[inline]
    fn blend(&self, near: ChainSet, own: impl Iterator<Item = (Sample, f32)>) -> Option<Sample> {
        let mut blended = [Vec4::ZERO; MOST_CHAINS];
        let mut nearest: Option<Sample> = None;
        for (index, (mut sample, width)) in near.zip(own) {
            let chain = &self.chains[index];
            if let Some(link) = chain
                .layout
                .link
                .as_ref()
                .filter(|link| near.contains(link.parent))
            {
                sample = smooth_union(sample, blended[link.parent].into(), width);
            }
            blended[index] = sample.gradient.extend(sample.distance);
            if nearest.is_none_or(|nearest| sample.distance < nearest.distance) {
                nearest = Some(sample);
            }
        }
        nearest
    }
}
