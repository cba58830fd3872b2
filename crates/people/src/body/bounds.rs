//! Finding the few chains that are near a point, by testing their bounding capsules four at a time.

use glam::{Vec3A, Vec3Swizzles, Vec4, Vec4Swizzles};

use super::Chain;

/// The indices of some of a field's chains. It iterates in rising order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ChainSet(u32);

impl ChainSet {
    pub fn of(index: usize) -> Self {
        Self(1 << index)
    }

    pub fn without(self, index: usize) -> Self {
        Self(self.0 & !(1 << index))
    }

    /// Itself if it has one member, and otherwise the empty set.
    pub fn if_alone(self) -> Self {
        Self(self.only().map_or(0, |_| self.0))
    }

    /// Itself if it has more than one, and otherwise the empty set.
    pub fn if_several(self) -> Self {
        Self(self.only().map_or(self.0, |_| 0))
    }

    pub fn contains(self, index: usize) -> bool {
        self.0 >> index & 1 == 1
    }

    /// Its member, if it has exactly one.
    pub fn only(self) -> Option<usize> {
        (self.0 != 0 && self.0 & (self.0 - 1) == 0).then(|| self.0.trailing_zeros() as usize)
    }
}

impl Iterator for ChainSet {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let lowest = (self.0 != 0).then(|| self.0.trailing_zeros() as usize);
        self.0 &= self.0.wrapping_sub(1);
        lowest
    }
}

/// Four capsules, one in each lane.
#[derive(Clone, Debug, Default)]
struct CapsuleGroup {
    start: [Vec4; 3],
    direction: [Vec4; 3],
    length: Vec4,
    radius: Vec4,
}

/// A capsule round each chain.
#[derive(Clone, Debug)]
pub(super) struct BoundingCapsules {
    groups: Vec<CapsuleGroup>,
    all: u32,
}

impl BoundingCapsules {
    /// Each is wider than its chain by its `reach`.
    pub fn new(chains: &[Chain], reaches: &[f32]) -> Self {
        let mut groups = vec![CapsuleGroup::default(); chains.len().div_ceil(4)];
        for (index, (chain, reach)) in chains.iter().zip(reaches).enumerate() {
            let (start, direction, length, radius) = chain.bounding_capsule();
            let group = &mut groups[index / 4];
            let lane = index % 4;
            for axis in 0..3 {
                group.start[axis][lane] = start[axis];
                group.direction[axis][lane] = direction[axis];
            }
            group.length[lane] = length;
            group.radius[lane] = radius + reach;
        }
        Self {
            groups,
            all: (1 << chains.len()) - 1,
        }
    }

    /// The chains whose capsules come within `range` of a point.
    #[inline]
    pub fn near(&self, point: Vec3A, range: f32) -> ChainSet {
        let point = point.xyzz();
        let mut near = 0;
        for CapsuleGroup {
            start,
            direction,
            length,
            radius,
        } in self.groups.iter().rev()
        {
            let x = point.xxxx() - start[0];
            let y = point.yyyy() - start[1];
            let z = point.zzzz() - start[2];
            let along =
                (x * direction[0] + y * direction[1] + z * direction[2]).clamp(Vec4::ZERO, *length);
            let x = x - direction[0] * along;
            let y = y - direction[1] * along;
            let z = z - direction[2] * along;
            let reach = *radius + range;
            near = near << 4 | (x * x + y * y + z * z).cmple(reach * reach).bitmask();
        }
        ChainSet(near & self.all)
    }
}
