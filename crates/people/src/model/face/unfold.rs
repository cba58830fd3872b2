//! Smooths away the few folds that extreme features can put in a mask.

use glam::Vec3A;

/// Two triangles are folded if the cosine between their normals is less than this, which is 143°.
const FOLDED: f32 = -0.8;
const MOST_ROUNDS: usize = 96;
/// A fold that outlasts this many rounds is being chased about. From then on, all that it has touched is smoothed, and that
/// spreads by one ring of vertices in each such number of rounds.
const LOCAL_ROUNDS: usize = 16;
/// The share of the way to its neighbours' mean that a vertex of a fold goes in one round.
const STEP: f32 = 0.2;

/// Moves the vertices of folded triangles toward their neighbours until none is folded, or for 96 rounds. It leaves
/// the others, and those that are `pinned`, exactly where they are. Points are in millimetres.
pub(super) fn unfold(points: &mut [Vec3A], triangles: &[[u32; 3]], pinned: impl Fn(usize) -> bool) {
    let pairs = neighbouring(triangles);
    let mut is_smoothed = vec![false; points.len()];
    for round in 0..MOST_ROUNDS {
        let normal = |corners: &[u32; 3]| {
            let [a, b, c] = corners.map(|corner| points[corner as usize]);
            (b - a).cross(c - a).normalize_or_zero()
        };
        let normals: Vec<Vec3A> = triangles.iter().map(normal).collect();
        if round < LOCAL_ROUNDS {
            is_smoothed.fill(false);
        }
        let mut is_flat = true;
        for &(edge, [first, second]) in &pairs {
            if normals[first].dot(normals[second]) < FOLDED {
                is_flat = false;
                // A crease opens when its own edge is smoothed. A triangle that has turned over needs its neighbours too.
                let whole = [triangles[first], triangles[second]];
                let corners = if round % 4 == 3 {
                    whole.as_flattened()
                } else {
                    &edge[..]
                };
                corners
                    .iter()
                    .for_each(|&corner| is_smoothed[corner as usize] = true);
            }
        }
        if is_flat {
            return;
        }
        if round > LOCAL_ROUNDS && round % LOCAL_ROUNDS == 0 {
            let before = is_smoothed.clone();
            for &([a, b], _) in &pairs {
                is_smoothed[a as usize] |= before[b as usize];
                is_smoothed[b as usize] |= before[a as usize];
            }
        }
        // Near neighbours count for more, so that a small crease is not dragged across a large triangle.
        let mut pulls = vec![(Vec3A::ZERO, 0.0); points.len()];
        for &([a, b], _) in &pairs {
            for (from, to) in [(a as usize, b as usize), (b as usize, a as usize)] {
                if is_smoothed[from] {
                    let weight = (points[from].distance(points[to]) + 0.5).recip();
                    pulls[from].0 += weight * (points[to] - points[from]);
                    pulls[from].1 += weight;
                }
            }
        }
        for (index, (pull, weight)) in pulls.into_iter().enumerate() {
            if weight > 0.0 && !pinned(index) {
                points[index] += STEP * pull / weight;
            }
        }
    }
}

/// Each inner edge, and the two triangles on it.
fn neighbouring(triangles: &[[u32; 3]]) -> Vec<([u32; 2], [usize; 2])> {
    let sides = |(index, &[a, b, c]): (usize, &[u32; 3])| {
        [[a, b], [b, c], [c, a]].map(|[from, to]| {
            (
                u64::from(from.min(to)) << 32 | u64::from(from.max(to)),
                index,
            )
        })
    };
    let mut sides: Vec<(u64, usize)> = triangles.iter().enumerate().flat_map(sides).collect();
    sides.sort_unstable();
    let shared = sides.windows(2).filter(|two| two[0].0 == two[1].0);
    shared
        .map(|two| {
            (
                [(two[0].0 >> 32) as u32, two[0].0 as u32],
                [two[0].1, two[1].1],
            )
        })
        .collect()
}
