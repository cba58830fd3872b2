//! Skin weights and anchors for any point on or near the skin.
//!
//! Weights are found in two steps. A point's weight is first divided between the nearest chain and that chain's
//! parent and children, by the differences of their distances. Each chain then divides its part among its bones, by
//! the point's position along the chain.

use glam::Vec3A;

use super::bounds::ChainSet;
use super::{Chain, Field, Polar};
use crate::catalog::anatomy::MOST_CHAINS;
use crate::catalog::{Bone, Side};
use crate::maths::{MIRROR_3A, smoothstep};

/// The four bones that move a point most, heaviest first. Their weights sum to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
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
        let u = if self.bone.side().is_some() {
            self.u
        } else {
            (1.0 - self.u).fract()
        };
        Self {
            bone: self.bone.mirrored(),
            u,
            ..self
        }
    }
}

impl Weights {
    /// The weights of the point's mirror image.
    pub fn mirrored(self) -> Self {
        let mut mirrored = self;
        mirrored
            .0
            .iter_mut()
            .for_each(|(bone, _)| *bone = bone.mirrored());
        mirrored
    }

    /// The heaviest four of every bone's weight.
    pub(crate) fn heaviest(all: &[f32; Bone::COUNT]) -> Self {
        let mut shares = BoneWeights::NONE;
        Bone::ALL
            .into_iter()
            .zip(all)
            .for_each(|(bone, &weight)| shares.add(bone, weight));
        shares.heaviest()
    }

    /// Bone indices, and weights that sum to exactly 255. An unused slot names bone 0, as glTF asks.
    pub fn to_bytes(self) -> ([u8; 4], [u8; 4]) {
        let mut weights = self.0.map(|(_, weight)| (weight * 255.0) as u8);
        weights[0] = 255 - weights[1..].iter().sum::<u8>();
        (
            std::array::from_fn(|slot| {
                if weights[slot] == 0 {
                    0
                } else {
                    self.0[slot].0 as u8
                }
            }),
            weights,
        )
    }
}

/// The weights gathered for one point so far.
struct BoneWeights {
    bones: [(Bone, f32); Self::MOST],
    count: usize,
}

impl BoneWeights {
    /// Well over the number of bones at any point of a hand or a hip. Further bones are ignored.
    const MOST: usize = 12;
    const NONE: Self = Self {
        bones: [(Bone::Hips, 0.0); Self::MOST],
        count: 0,
    };

    #[inline]
    fn add(&mut self, bone: Bone, amount: f32) {
        if amount <= 0.0 {
            return;
        }
        if let Some(known) = self.bones[..self.count]
            .iter_mut()
            .find(|known| known.0 == bone)
        {
            known.1 += amount;
        } else if self.count < Self::MOST {
            self.bones[self.count] = (bone, amount);
            self.count += 1;
        }
    }

    /// The heaviest four, normalised. The fifth weight is subtracted from each, so a bone's weight reaches 0 just
    /// as it leaves the four.
    fn heaviest(mut self) -> Weights {
        self.bones[..self.count].sort_by(|first, second| second.1.total_cmp(&first.1));
        let [first, second, third, fourth, (_, floor), ..] = self.bones;
        let scale = (first.1 + second.1 + third.1 + fourth.1 - 4.0 * floor)
            .max(f32::MIN_POSITIVE)
            .recip();
        let share = |(bone, weight): (Bone, f32)| (bone, (weight - floor) * scale);
        Weights([share(first), share(second), share(third), share(fourth)])
    }
}

impl Field {
    /// Metres within which chains are searched for the weights of the skin itself.
    pub const SKIN_REACH: f32 = 0.005;
    /// The same for cloth, which may hang far from any.
    pub(crate) const CLOTH_REACH: f32 = 0.1;

    /// The weights of a point on or near the left half of the skin. Above the crotch, points
    /// near the midplane follow both legs, and those on it always do, so the two halves never part.
    pub(crate) fn weights(&self, point: Vec3A) -> Weights {
        let near = self.bounds.near(point, Self::CLOTH_REACH);
        self.weights_among(
            near,
            point,
            near.map(|index| self.chains[index].distance(point)),
        )
    }

    /// The weights of points on the left half of a person. Chains that are over `range` metres from a point are not
    /// searched.
    pub fn weights_of_each(&self, points: &[Vec3A], range: f32) -> Vec<Weights> {
        let sets = self.near_each(points, range);
        let mut distances = self.on_chains(
            points,
            sets.iter().map(|set| set.if_several()),
            Chain::distances,
        );
        let weights =
            |(&point, &near): (&Vec3A, &ChainSet)| self.weights_among(near, point, &mut distances);
        points.iter().zip(&sets).map(weights).collect()
    }

    /// If several chains are `near`, it takes the distance to each from `distances`.
    fn weights_among(
        &self,
        near: ChainSet,
        point: Vec3A,
        distances: impl Iterator<Item = f32>,
    ) -> Weights {
        let mut shares = BoneWeights::NONE;
        match near.only() {
            Some(only) => self.spread(only, point, 1.0, &mut shares),
            None => self.share_among(near, point, distances, &mut shares),
        }
        if let Some(crotch) = self.crotch.filter(|_| point.x < 0.035) {
            let joined =
                smoothstep(0.035, 0.0, point.x) * smoothstep(crotch - 0.07, crotch - 0.02, point.y);
            let across = if point.x == 0.0 { 0.5 } else { 0.5 * joined };
            for index in 0..shares.count {
                let (bone, weight) = shares.bones[index];
                if bone.side() == Some(Side::Left) {
                    shares.bones[index].1 *= 1.0 - across;
                    shares.add(bone.mirrored(), across * weight);
                }
            }
        }
        shares.heaviest()
    }

    /// Divides a point's weight between the nearest of the `near` chains, its parent and its children.
    fn share_among(
        &self,
        near: ChainSet,
        point: Vec3A,
        own: impl Iterator<Item = f32>,
        shares: &mut BoneWeights,
    ) {
        let mut distances = [f32::INFINITY; MOST_CHAINS];
        let mut nearest = 0;
        for (index, distance) in near.zip(own) {
            distances[index] = distance;
            nearest = if distances[index] < distances[nearest] {
                index
            } else {
                nearest
            };
        }
        self.spread(nearest, point, 1.0, shares);
        for other in near {
            let Some(link) = self.link_between(other, nearest) else {
                continue;
            };
            let share = smoothstep(
                link.skin_blend,
                -link.skin_blend,
                distances[other] - distances[nearest],
            );
            if share > 0.0 {
                self.spread(other, point, share / (1.0 - share), shares);
            }
        }
    }

    /// Divides `amount` among one chain's bones, after the first bone of each child that moves its parent's skin
    /// (as a collarbone does) has taken its part.
    fn spread(&self, index: usize, point: Vec3A, mut amount: f32, shares: &mut BoneWeights) {
        for &child in &self.skin_carriers {
            let layout = &self.chains[child].layout;
            if let Some(link) = layout.link.as_ref().filter(|link| link.parent == index) {
                let carried = amount
                    * smoothstep(
                        link.carries,
                        0.35 * link.carries,
                        point.distance(layout.frame.origin),
                    );
                shares.add(layout.bones[0].bone, carried);
                amount -= carried;
            }
        }
        self.chains[index].spread(point, amount, shares);
    }

    /// The point of the unblended surface that an anchor names, if this field has its bone.
    pub fn point_at(&self, anchor: Anchor) -> Option<Vec3A> {
        let left = anchor.bone.on(Side::Left);
        let mut candidates = self.chains.iter().filter_map(|chain| {
            let index = chain
                .layout
                .bones
                .iter()
                .position(|span| span.bone == left)?;
            Some((chain, chain.anchor_range(index)?))
        });
        let (chain, (start, end)) = candidates.next_back()?;
        let point = chain.surface(Polar {
            u: anchor.u,
            row: chain.layout.grid.row_at(start + anchor.v * (end - start)),
        });
        Some(if left == anchor.bone {
            point
        } else {
            point * MIRROR_3A
        })
    }
}

impl Chain {
    /// Divides `amount` among this chain's bones, by the point's position along it.
    fn spread(&self, point: Vec3A, mut amount: f32, shares: &mut BoneWeights) {
        let v = self.layout.frame.locate(point).y;
        let bones = &self.layout.bones;
        for span in bones[1..]
            .iter()
            .rev()
            .filter(|span| v > span.v - span.softness - 0.01)
        {
            let taken =
                amount * smoothstep(span.v - span.softness - 0.01, span.v + span.softness, v);
            let helped = span.helper.map_or(0.0, |(helper, end)| {
                let helped = taken * smoothstep(end, span.v + span.softness, v);
                shares.add(helper, helped);
                helped
            });
            shares.add(span.bone, taken - helped);
            amount -= taken;
        }
        shares.add(bones[0].bone, amount);
    }

    /// The range of v that is anchored to this chain's bone number `index`. `None` for a borrowed bone, which has
    /// weights here but no anchors.
    fn anchor_range(&self, index: usize) -> Option<(f32, f32)> {
        let bones = &self.layout.bones;
        let grid = &self.layout.grid;
        let anchored = |other: &usize| !bones[*other].borrowed;
        let start = (0..index)
            .find(anchored)
            .map_or(grid.v_at(0.0), |_| bones[index].v);
        let end = (index + 1..bones.len())
            .find(anchored)
            .map_or(grid.v_at(grid.last_row()), |next| bones[next].v);
        anchored(&index).then_some((start, end))
    }

    /// A place on this chain, as an anchor on one of its bones.
    pub(crate) fn anchor(&self, place: Polar) -> Anchor {
        let grid = &self.layout.grid;
        let bones = &self.layout.bones;
        let v = grid.v_at(place.row);
        let mut anchored = bones.iter().filter(|span| !span.borrowed);
        let mut bone = anchored.next().unwrap_or(&bones[0]).bone;
        let mut start = grid.v_at(0.0);
        let end = loop {
            match anchored.next() {
                Some(next) if v >= next.v => (bone, start) = (next.bone, next.v),
                Some(next) => break next.v,
                None => break grid.v_at(grid.last_row()),
            }
        };
        Anchor {
            bone,
            u: place.u,
            v: ((v - start) / (end - start)).clamp(0.0, 1.0),
        }
    }
}
