//! The two simplest versions of a body: a capsule for each bone, and those capsules joined smoothly.

use glam::{Vec3, Vec3A};

use super::{Chain, ChainFrame, ChainLayout, Field, PolarGrid, flatten_against_wall, smooth_min};
use crate::catalog::Bone;
use crate::catalog::anatomy::{BoneSpan, Wall};
use crate::maths::{find_root, mix, smoothstep};

/// A bone's collider, in metres.
struct Collider {
    bone: Bone,
    /// The chain whose flesh it stands for.
    chain: usize,
    ends: [Vec3A; 2],
    radius: f32,
}

impl Collider {
    fn distance(&self, point: Vec3A) -> f32 {
        let axis = self.ends[1] - self.ends[0];
        let offset = point - self.ends[0];
        (offset - axis * (offset.dot(axis) / axis.length_squared().max(1e-9)).clamp(0.0, 1.0))
            .length()
            - self.radius
    }
}

impl Field {
    /// One bone as a plain capsule, in metres. Unlike a body's field, it describes both halves.
    pub fn capsule(bone: Bone, from: Vec3, to: Vec3, radius: f32) -> Self {
        const MILLIMETRE: f32 = 0.001;
        let along = (to - from).try_normalize().unwrap_or(Vec3::Y);
        let frame = ChainFrame::new(
            from,
            along,
            along.any_orthonormal_vector(),
            MILLIMETRE,
            MILLIMETRE,
        );
        let nominal = radius / MILLIMETRE;
        let grid = PolarGrid::new(
            (0.0, (from.distance(to) / MILLIMETRE).max(0.1)),
            nominal,
            nominal / 10.0,
        );
        let layout = ChainLayout {
            name: bone.name().to_owned(),
            link: None,
            frame,
            grid,
            symmetric: false,
            fineness: 1.0,
            keeps: Vec::new(),
            bones: vec![BoneSpan {
                bone,
                v: 0.0,
                softness: 0.0,
                offset: Vec3::ZERO,
                borrowed: false,
                helper: None,
            }],
            atlas: [0.0, 0.0, 1.0, 1.0],
        };
        Self::new(vec![Chain::new(layout, vec![radius; grid.len()])])
    }

    /// A capsule for each bone of the spine and the left side, about as thick as the flesh at its middle.
    pub(crate) fn capsules(&self) -> impl Iterator<Item = Self> {
        let colliders = self.colliders().into_iter();
        colliders.map(
            |Collider {
                 bone,
                 ends: [from, to],
                 radius,
                 ..
             }| { Self::capsule(bone, from.into(), to.into(), radius) },
        )
    }

    /// This body with each heightmap replaced by the smooth union of its bones' capsules. Hands keep their own shape, since five
    /// digits do not always fit on one capsule.
    pub fn joined_capsules(&self) -> Self {
        let colliders = self.colliders();
        let chains = self
            .chains
            .iter()
            .enumerate()
            .map(|(index, chain @ Chain { layout, .. })| {
                if layout.bones[0].bone.is_of_digit() {
                    return chain.clone();
                }
                let own: Vec<&Collider> = colliders
                    .iter()
                    .filter(|collider| collider.chain == index)
                    .collect();
                let rays = layout.rays();
                let size = layout.grid.radius * layout.frame.girth;
                let mut radii = layout.grid.map(layout.symmetric, |texel| {
                    let excess = |radius: f32| {
                        let point = rays[texel].0 + rays[texel].1 * radius;
                        own.iter().fold(f32::MAX, |nearest, collider| {
                            smooth_min(nearest, collider.distance(point), 0.4 * size)
                        })
                    };
                    find_root(excess, 0.0, 3.0 * size, 1e-5)
                });
                if let Some(hand) = layout.bones.iter().find(|span| span.bone == Bone::LeftHand) {
                    for (row, radii) in radii.chunks_exact_mut(layout.grid.columns).enumerate() {
                        let share = smoothstep(hand.v - 30.0, hand.v, layout.grid.v_at(row as f32));
                        for (radius, &own) in radii.iter_mut().zip(chain.radii.row(row)) {
                            *radius = mix(*radius, own, share);
                        }
                    }
                }
                if !layout.symmetric {
                    flatten_against_wall(layout, Wall::Midplane, 0.004, &mut radii);
                    flatten_against_wall(layout, Wall::Floor, 0.0, &mut radii);
                }
                Chain::new(layout.clone(), radii)
            });
        let mut field = Self::new(chains.collect());
        field.crotch = self.crotch;
        field
    }

    fn colliders(&self) -> Vec<Collider> {
        let is_fleshed = |bone: Bone| self.joint(bone).is_some();
        let mut colliders = Vec::new();
        for (index, Chain { layout, radii, .. }) in self.chains.iter().enumerate() {
            let grid = &layout.grid;
            let bones = layout.bones.iter().filter(|span| !span.borrowed);
            let first = colliders.len();
            let ends = bones
                .clone()
                .skip(1)
                .map(|span| span.v)
                .chain([grid.core.1]);
            for (span, end) in bones.zip(ends) {
                let start = span.v.clamp(grid.core.0, end);
                let section = radii.row(grid.row_at((start + end) / 2.0) as usize);
                // A flat section, such as a palm's, must still be wide enough for its branches.
                let mean = section.iter().sum::<f32>() / section.len() as f32;
                let widest = section.iter().copied().fold(0.0, f32::max);
                let ends = [start, end].map(|v| layout.frame.place(Vec3::Y * v));
                colliders.push(Collider {
                    bone: span.bone,
                    chain: index,
                    ends,
                    radius: mean.max(0.8 * widest),
                });
            }
            // A collarbone has no stretch of heightmap of its own. Its capsule runs from its joint to the chain's
            // root, and counts as the parent's.
            if let (span, Some(link), Some(root)) =
                (&layout.bones[0], layout.link, colliders.get(first))
                && !is_fleshed(span.bone)
            {
                let ends = [
                    layout.frame.place(span.offset + Vec3::Y * span.v),
                    layout.frame.origin,
                ];
                colliders.push(Collider {
                    bone: span.bone,
                    chain: link.parent,
                    ends,
                    radius: root.radius,
                });
            }
        }
        colliders
    }
}
