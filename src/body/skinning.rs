//! Which bones move a point, and where on them it is anchored.
//!
//! Weights come from distances. The nearest chain shares a point with its parent and children by how much
//! farther their own surfaces are; each chain then shares its part among its bones by distance along it.

use glam::Vec3A;

use super::curve::smoothstep;
use super::{Chain, Field, Polar};
use crate::catalog::anatomy::MOST_CHAINS;
use crate::catalog::{Bone, Side};

/// The four bones that move a point most, heaviest first. Their weights sum to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weights(pub [(Bone, f32); 4]);

/// A place on a person that means the same on every body and at every θ.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Anchor {
    /// The bone beneath.
    pub bone: Bone,
    /// Turns round the bone: 0 at the front, 0.25 on the outer side.
    pub u: f32,
    /// From 0 at the bone's joint to 1 at the next. A chain's first and last bones run to its poles.
    pub v: f32,
}

impl Anchor {
    /// The anchor of the point's mirror image.
    pub fn mirrored(self) -> Self {
        let u = if self.bone.side().is_some() { self.u } else { (1.0 - self.u).fract() };
        Self { bone: self.bone.mirrored(), u, ..self }
    }
}

impl Weights {
    /// The weights of the point's mirror image.
    pub fn mirrored(self) -> Self {
        Self(self.0.map(|(bone, weight)| (bone.mirrored(), weight)))
    }

    /// Bone indices, and weights that sum to exactly 255. An unused slot names bone 0, as glTF asks.
    pub fn to_bytes(self) -> ([u8; 4], [u8; 4]) {
        let mut weights = self.0.map(|(_, weight)| (weight * 255.0) as u8);
        weights[0] = 255 - weights[1..].iter().sum::<u8>();
        (std::array::from_fn(|slot| if weights[slot] == 0 { 0 } else { self.0[slot].0 as u8 }), weights)
    }

    /// The heaviest four of every bone's weight. Taking the fifth from each keeps them continuous.
    pub(crate) fn heaviest(all: &[f32; Bone::COUNT]) -> Self {
        let mut top = [(Bone::Hips, 0.0); 5];
        for (bone, &weight) in Bone::ALL.into_iter().zip(all) {
            if weight > top[4].1 {
                let rank = top.partition_point(|other| other.1 >= weight);
                top[rank..].rotate_right(1);
                top[rank] = (bone, weight);
            }
        }
        let total = top[..4].iter().map(|(_, weight)| weight - top[4].1).sum::<f32>().max(f32::MIN_POSITIVE);
        Self(std::array::from_fn(|rank| (top[rank].0, (top[rank].1 - top[4].1) / total)))
    }
}

impl Field {
    /// The weights of a point on or near the left half of the skin. Above the crotch, points
    /// near the midplane follow both legs, and those on it always do, so the two halves never part.
    pub(crate) fn weights(&self, point: Vec3A) -> Weights {
        const REACH: f32 = 0.1;
        let mut distances = [f32::INFINITY; MOST_CHAINS];
        let mut nearest = 0;
        for (index, chain) in self.chains.iter().enumerate() {
            // A digit only has a say within a few millimetres.
            let reach = REACH.min(4.0 * chain.layout.grid.radius * chain.layout.frame.girth);
            distances[index] =
                chain.sample(point, reach).map_or(f32::INFINITY, |(sample, _)| sample.distance);
            nearest = if distances[index] < distances[nearest] { index } else { nearest };
        }
        let mut all = [0.0; Bone::COUNT];
        self.spread(nearest, point, 1.0, &mut all);
        for (child, chain) in self.chains.iter().enumerate() {
            let Some(link) = chain.layout.link.filter(|link| child == nearest || link.parent == nearest)
            else {
                continue;
            };
            let other = if child == nearest { link.parent } else { child };
            let share = smoothstep(link.skin_blend, -link.skin_blend, distances[other] - distances[nearest]);
            if share > 0.0 {
                self.spread(other, point, share / (1.0 - share), &mut all);
            }
        }
        let across = self.crotch.map_or(0.0, |crotch| {
            let joined = smoothstep(0.035, 0.0, point.x) * smoothstep(crotch - 0.07, crotch - 0.02, point.y);
            if point.x == 0.0 { 0.5 } else { 0.5 * joined }
        });
        if across > 0.0 {
            for bone in Bone::ALL.into_iter().filter(|bone| bone.side() == Some(Side::Left)) {
                all[bone.mirrored() as usize] = across * all[bone as usize];
                all[bone as usize] *= 1.0 - across;
            }
        }
        Weights::heaviest(&all)
    }

    /// Shares `amount` among one chain's bones, and those of its children that carry its skin.
    fn spread(&self, index: usize, point: Vec3A, mut amount: f32, all: &mut [f32; Bone::COUNT]) {
        for Chain { layout, .. } in &self.chains[index..] {
            if let Some(link) = layout.link.filter(|link| link.parent == index && link.carries > 0.0) {
                let carried = amount
                    * smoothstep(link.carries, 0.35 * link.carries, point.distance(layout.frame.origin));
                all[layout.bones[0].bone as usize] += carried;
                amount -= carried;
            }
        }
        self.chains[index].spread(point, amount, all);
    }

    /// The point of the unblended surface that an anchor names, if this field has its bone.
    pub fn point_at(&self, anchor: Anchor) -> Option<Vec3A> {
        let left = anchor.bone.on(Side::Left);
        let candidates = self.chains.iter().filter_map(|chain| {
            let index = chain.layout.bones.iter().position(|span| span.bone == left)?;
            Some((chain, chain.anchor_range(index)?))
        });
        let (chain, (start, end)) = candidates.last()?;
        let point = chain
            .surface(Polar { u: anchor.u, row: chain.layout.grid.row_at(start + anchor.v * (end - start)) });
        Some(if left == anchor.bone { point } else { point * Vec3A::new(-1.0, 1.0, 1.0) })
    }
}

impl Chain {
    /// Shares `amount` among this chain's bones.
    fn spread(&self, point: Vec3A, mut amount: f32, all: &mut [f32; Bone::COUNT]) {
        let (v, bones) = (self.layout.frame.locate(point).y, &self.layout.bones);
        for span in bones[1..].iter().rev() {
            let taken = amount * smoothstep(span.v - span.softness - 0.01, span.v + span.softness, v);
            all[span.bone as usize] += taken;
            amount -= taken;
        }
        all[bones[0].bone as usize] += amount;
    }

    /// The range of v that is anchored to this chain's bone number `index`, unless it only lends weight.
    fn anchor_range(&self, index: usize) -> Option<(f32, f32)> {
        let (bones, grid) = (&self.layout.bones, &self.layout.grid);
        let anchored = |other: &usize| !bones[*other].borrowed;
        let start = (0..index).find(anchored).map_or(grid.v_at(0.0), |_| bones[index].v);
        let end =
            (index + 1..bones.len()).find(anchored).map_or(grid.v_at(grid.last_row()), |next| bones[next].v);
        anchored(&index).then_some((start, end))
    }

    /// A place on this chain, as an anchor on one of its bones.
    pub(crate) fn anchor(&self, place: Polar) -> Anchor {
        let (v, bones) = (self.layout.grid.v_at(place.row), &self.layout.bones);
        let mut anchor = Anchor { bone: bones[0].bone, u: place.u, v: 0.0 };
        for (index, span) in bones.iter().enumerate() {
            let Some((start, end)) = self.anchor_range(index) else { continue };
            anchor = Anchor { bone: span.bone, u: place.u, v: ((v - start) / (end - start)).clamp(0.0, 1.0) };
            if v < end {
                break;
            }
        }
        anchor
    }
}
