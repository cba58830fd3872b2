//! Chains, joined smoothly into one distance field.
//!
//! Each chain is blended with its parent alone, so limbs that merely come close never fuse. The field
//! describes the left half of a person, x ≥ 0; the right half is its mirror image.

use glam::Vec3A;

use super::{Chain, Sample};
use crate::catalog::anatomy::MOST_CHAINS;

/// A distance field made of heightmaps on bones: a body's, or a garment's.
#[derive(Clone, Debug)]
pub struct Field {
    /// Parents come before their children.
    pub(crate) chains: Vec<Chain>,
    /// For each chain, the distance beyond which it changes no surface.
    reaches: Vec<f32>,
    /// The height at which the legs part, if there are any.
    pub(super) crotch: Option<f32>,
}

/// The cubic smooth minimum. It lies at most `width / 6` below the plain one.
pub(crate) fn smooth_min(first: f32, second: f32, width: f32) -> f32 {
    first.min(second) - (1.0 - (first - second).abs() / width).max(0.0).powi(3) * width / 6.0
}

#[inline]
pub(super) fn smooth_union(first: Sample, second: Sample, width: f32) -> Sample {
    let (near, far) = if first.distance < second.distance { (first, second) } else { (second, first) };
    let overlap = 1.0 - (far.distance - near.distance) / width;
    if overlap <= 0.0 {
        return near;
    }
    Sample {
        distance: near.distance - overlap.powi(3) * width / 6.0,
        gradient: near.gradient.lerp(far.gradient, 0.5 * overlap * overlap),
    }
}

impl Field {
    /// At most [`MOST_CHAINS`] chains, parents first.
    pub(crate) fn new(chains: Vec<Chain>) -> Self {
        let mut reaches = vec![0.0_f32; chains.len()];
        for (child, chain) in chains.iter().enumerate() {
            let Some(link) = chain.layout.link else { continue };
            for index in [child, link.parent] {
                reaches[index] = link.blend.into_iter().fold(reaches[index], f32::max);
            }
        }
        Self { chains, reaches, crotch: None }
    }

    pub(crate) fn chain_index(&self, name: &str) -> Option<usize> {
        self.chains.iter().position(|chain| chain.layout.name == name)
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
        const SLACK: f32 = 0.004;
        self.sample_within(point, SLACK)
            .or_else(|| self.sample_within(point, f32::INFINITY))
            .unwrap_or_default()
    }

    /// The field at a point, or `None` if the surface is certainly over `range` away.
    pub(crate) fn sample_within(&self, point: Vec3A, range: f32) -> Option<Sample> {
        let mut blended = [None; MOST_CHAINS];
        let mut nearest: Option<Sample> = None;
        for (index, (chain, reach)) in self.chains.iter().zip(&self.reaches).enumerate() {
            let Some((own, width)) = chain.sample(point, reach + range) else { continue };
            let parent = chain.layout.link.and_then(|link| blended[link.parent]);
            let sample = parent.map_or(own, |parent| smooth_union(own, parent, width));
            blended[index] = Some(sample);
            if nearest.is_none_or(|nearest| sample.distance < nearest.distance) {
                nearest = Some(sample);
            }
        }
        nearest
    }

    /// How much sky a point of a surface sees, 0 to 1, judged by how the field crowds its normal.
    pub(crate) fn openness(&self, point: Vec3A, normal: Vec3A) -> f32 {
        const PROBES: [(f32, f32); 2] = [(0.018, 0.45), (0.06, 0.5)];
        let crowding = PROBES.map(|(height, strength)| {
            let mut probe = point + normal * height;
            probe.x = probe.x.abs();
            let room = self.sample_within(probe, height).map_or(height, |sample| sample.distance);
            strength * (1.0 - room / (0.85 * height)).clamp(0.0, 1.0)
        });
        1.0 - crowding.iter().sum::<f32>()
    }
}
