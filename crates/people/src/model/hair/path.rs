//! The line that a lock follows, and how it is laid over the shoulders.

use glam::Vec3;

use crate::maths::{mix, smoothstep};
use crate::model::head::{Bust, bisect};

/// The z of the top of the shoulders. Hair that passes in front of it falls on the chest, and the rest on the
/// back.
pub(super) const SHOULDER_TOP_Z: f32 = -20.0;
/// The height at which a lock is taken to pass the shoulders.
const SHOULDER_HEIGHT: f32 = -130.0;
/// Half the depth, front to back, of the top of a shoulder.
const SHOULDER_TOP_HALF_DEPTH: f32 = 24.0;
/// The most that hair leans out for each millimetre that it falls, to clear something below: over the chest, where it is
/// seen to hang and then to lie, and over the back, where a sheet of it must not cut the shoulders.
const LEAN: (f32, f32) = (1.3, 0.75);

/// A place along a path.
#[derive(Clone, Copy)]
pub(super) struct PathNode {
    pub centre: Vec3,
    /// Roughly the way that the lock's back faces.
    pub up: Vec3,
    /// A factor on the lock's width.
    pub girth: f32,
}

/// Two or more nodes from root to tip, about evenly spaced.
pub(super) struct Path(pub Vec<PathNode>);

impl Path {
    pub fn new(spans: usize, node: impl Fn(f32) -> PathNode) -> Self {
        Self(
            (0..=spans)
                .map(|index| node(index as f32 / spans as f32))
                .collect(),
        )
    }

    /// The node at a fractional index, on a Catmull-Rom spline.
    pub fn at(&self, place: f32) -> PathNode {
        let span = (place.max(0.0) as usize).min(self.0.len() - 2);
        let from = self.0[span];
        let to = self.0[span + 1];
        let share = place - span as f32;
        let chord = to.centre - from.centre;
        let before = span
            .checked_sub(1)
            .map_or(chord, |index| from.centre - self.0[index].centre);
        let after = self
            .0
            .get(span + 2)
            .map_or(chord, |next| next.centre - to.centre);
        let bow = ((before - chord) * (1.0 - share) + (chord - after) * share)
            * (0.5 * share * (1.0 - share));
        PathNode {
            centre: from.centre + chord * share + bow,
            up: from.up.lerp(to.up, share),
            girth: mix(from.girth, to.girth, share),
        }
    }

    /// The node at a share of the way along.
    pub fn along(&self, share: f32) -> PathNode {
        self.at(share * (self.0.len() - 1) as f32)
    }

    /// The distance from the root to each node.
    pub fn distances(&self) -> Vec<f32> {
        let mut reached = 0.0;
        let steps = self.0.windows(2).map(|pair| {
            reached += pair[0].centre.distance(pair[1].centre);
            reached
        });
        std::iter::once(0.0).chain(steps).collect()
    }

    /// Ends the path `gap` above a shoulder or a collar, if it comes down on the very top of one.
    pub fn rest_on(&mut self, bust: &Bust, gap: f32) {
        let lands = |node: PathNode| bust.rise(node.centre, gap);
        let Some(index) = self
            .0
            .iter()
            .position(|&node| lands(node) > 0.0)
            .filter(|&index| index > 0)
        else {
            return;
        };
        if (self.0[index].centre.z - SHOULDER_TOP_Z).abs() < SHOULDER_TOP_HALF_DEPTH {
            let end = bisect(index as f32 - 1.0, index as f32, |place| {
                lands(self.at(place))
            });
            *self = Self::new(self.0.len() - 1, |share| self.at(share * end));
        }
    }

    /// Moves the path forward or back until it is `gap` clear of the bust. Returns 1 for forward and −1 for
    /// back.
    pub fn drape(&mut self, bust: &Bust, gap: f32) -> f32 {
        let nodes = &mut self.0;
        let at_shoulder = nodes
            .iter()
            .find(|node| node.centre.y < SHOULDER_HEIGHT)
            .unwrap_or(&nodes[nodes.len() - 1]);
        let side = (at_shoulder.centre.z - SHOULDER_TOP_Z).signum();
        // Hair on the back slides from side to side, over the shoulder blades.
        let gap = if side < 0.0 { gap + 3.0 } else { gap };
        // The bust is also sampled a little below each node, since the lock between nodes must clear it too.
        let needed = |node: &PathNode| {
            let depth = |drop: f32| bust.depth(node.centre - drop * Vec3::Y, side, gap);
            depth(0.0).max(depth(8.0)).max(0.0)
        };
        let mut pushes: Vec<f32> = nodes.iter().map(needed).collect();
        for index in 1..nodes.len() {
            pushes[index] = pushes[index].max(0.94 * pushes[index - 1]);
        }
        let (lean, least_share) = if side > 0.0 {
            (LEAN.0, 0.35)
        } else {
            (LEAN.1, 0.5)
        };
        for index in (1..nodes.len()).rev() {
            let fall = nodes[index].centre.distance(nodes[index - 1].centre);
            let eased = (pushes[index] - lean * fall).max(least_share * pushes[index]);
            pushes[index - 1] =
                pushes[index - 1].max(eased * smoothstep(20.0, -40.0, nodes[index - 1].centre.y));
        }
        nodes
            .iter_mut()
            .zip(pushes)
            .for_each(|(node, push)| node.centre.z += side * push);
        side
    }
}

/// The fractional index at which a rising table reaches `value`.
pub(super) fn index_of(table: &[f32], value: f32) -> f32 {
    let span = table
        .partition_point(|&entry| entry <= value)
        .clamp(1, table.len() - 1)
        - 1;
    span as f32
        + ((value - table[span]) / (table[span + 1] - table[span]).max(1e-6)).clamp(0.0, 1.0)
}
