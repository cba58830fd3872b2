//! A half-edge mesh, and the three edits that keep it a manifold: flip, split and collapse.
//!
//! Half-edge `3t + k` leaves corner `k` of triangle `t`. No edit makes an inner edge between two vertices of the
//! midplane: it would coincide with its mirror image, and the whole mesh would not be a manifold.

use super::{Point, Shell};

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct HalfEdge {
    /// `NONE` in a triangle that has been removed.
    from: u32,
    twin: u32,
    /// Whether refinement has found the edge close enough to the surface.
    settled: bool,
}

pub(super) struct Topology {
    pub points: Vec<Point>,
    edges: Vec<HalfEdge>,
    owners: Vec<u8>,
}

pub(super) fn next(edge: usize) -> usize {
    if edge % 3 == 2 { edge - 2 } else { edge + 1 }
}

pub(super) fn previous(edge: usize) -> usize {
    if edge.is_multiple_of(3) {
        edge + 2
    } else {
        edge - 1
    }
}

fn fresh(from: u32, twin: Option<usize>) -> HalfEdge {
    HalfEdge {
        from,
        twin: twin.map_or(NONE, |twin| twin as u32),
        settled: false,
    }
}

impl Topology {
    pub fn new(shell: Shell) -> Self {
        let mut edges: Vec<HalfEdge> = shell
            .triangles
            .iter()
            .flatten()
            .map(|&from| fresh(from, None))
            .collect();
        // For each vertex, a linked list of the half-edges seen leaving it.
        let mut latest = vec![NONE; shell.points.len()];
        let mut earlier = vec![NONE; edges.len()];
        for edge in 0..edges.len() {
            let from = edges[edge].from;
            let to = edges[next(edge)].from;
            let mut other = latest[to as usize];
            while other != NONE && edges[next(other as usize)].from != from {
                other = earlier[other as usize];
            }
            if other != NONE {
                edges[edge].twin = other;
                edges[other as usize].twin = edge as u32;
            }
            earlier[edge] = std::mem::replace(&mut latest[from as usize], edge as u32);
        }
        Self {
            points: shell.points,
            edges,
            owners: shell.owners,
        }
    }

    pub fn into_shell(self) -> Shell {
        let kept = (0..self.owners.len()).filter(|&triangle| self.exists(3 * triangle));
        let (triangles, owners) = kept
            .map(|triangle| (self.corners(3 * triangle), self.owners[triangle]))
            .unzip();
        let mut shell = Shell {
            points: self.points,
            triangles,
            owners,
        };
        shell.drop_unused_points();
        shell
    }

    /// How many half-edges there are, removed ones included.
    pub fn len(&self) -> usize {
        self.edges.len()
    }

    pub fn exists(&self, edge: usize) -> bool {
        self.edges[edge].from != NONE
    }

    pub fn twin(&self, edge: usize) -> Option<usize> {
        Some(self.edges[edge].twin)
            .filter(|&twin| twin != NONE)
            .map(|twin| twin as usize)
    }

    /// The vertex that a half-edge leaves.
    pub fn from(&self, edge: usize) -> u32 {
        self.edges[edge].from
    }

    /// A half-edge's triangle, starting with its own two ends.
    #[inline]
    pub fn corners(&self, edge: usize) -> [u32; 3] {
        [
            self.from(edge),
            self.from(next(edge)),
            self.from(previous(edge)),
        ]
    }

    /// The points that a half-edge leaves and reaches.
    #[inline]
    pub fn ends(&self, edge: usize) -> (Point, Point) {
        (
            self.points[self.from(edge) as usize],
            self.points[self.from(next(edge)) as usize],
        )
    }

    /// The points of [`Self::corners`].
    #[inline]
    pub fn triangle(&self, edge: usize) -> [Point; 3] {
        let [first, second, third] = self.corners(edge);
        [
            self.points[first as usize],
            self.points[second as usize],
            self.points[third as usize],
        ]
    }

    /// The chain that a half-edge's triangle lies on.
    pub fn owner(&self, edge: usize) -> usize {
        self.owners[edge / 3].into()
    }

    /// The lower half of each edge that is wanted. Which half is lower cannot be predicted, so this does not branch on it.
    pub fn edges_where(&self, is_wanted: impl Fn(usize) -> bool) -> Vec<usize> {
        let mut edges = vec![0; self.len() + 1];
        let mut count = 0;
        for (index, edge) in self.edges.iter().enumerate() {
            edges[count] = index;
            count += usize::from((edge.twin as usize > index) & is_wanted(index));
        }
        edges.truncate(count);
        edges
    }

    pub fn is_settled(&self, edge: usize) -> bool {
        self.edges[edge].settled
    }

    pub fn settle(&mut self, edge: usize) {
        for edge in [Some(edge), self.twin(edge)].into_iter().flatten() {
            self.edges[edge].settled = true;
        }
    }

    /// Every half-edge that leaves the same vertex as this one.
    pub fn fan(&self, edge: usize) -> impl Iterator<Item = usize> {
        let mut first = edge;
        while let Some(twin) = self.twin(first).filter(|&twin| next(twin) != edge) {
            first = next(twin);
        }
        std::iter::successors(Some(first), move |&at| {
            self.twin(previous(at)).filter(|&after| after != first)
        })
    }

    /// The vertices joined to the one that this half-edge leaves, most of them twice.
    fn neighbours(&self, edge: usize) -> impl Iterator<Item = u32> {
        self.fan(edge)
            .flat_map(|spoke| [self.from(next(spoke)), self.from(previous(spoke))])
    }

    fn put(&mut self, slot: usize, edge: HalfEdge) {
        self.edges[slot] = edge;
        if edge.twin != NONE {
            self.edges[edge.twin as usize].twin = slot as u32;
        }
    }

    /// Whether an inner edge can be replaced by the other diagonal of its two triangles.
    pub fn can_flip(&self, edge: usize) -> bool {
        self.twin(edge).is_some_and(|twin| {
            let left = self.from(previous(edge));
            let right = self.from(previous(twin));
            let pinches = [left, right]
                .iter()
                .all(|&vertex| self.points[vertex as usize].on_midplane());
            !pinches
                && left != right
                && self
                    .neighbours(previous(edge))
                    .all(|vertex| vertex != right)
        })
    }

    /// Afterwards `edge` is the new diagonal.
    pub fn flip(&mut self, edge: usize) {
        let twin = self.twin(edge).expect("only inner edges are flipped");
        let slots = [next(edge), previous(edge), next(twin), previous(twin)];
        let rim = slots.map(|slot| self.edges[slot]);
        self.edges[edge] = fresh(rim[3].from, Some(twin));
        self.edges[twin] = fresh(rim[1].from, Some(edge));
        for (index, slot) in slots.into_iter().enumerate() {
            self.put(slot, rim[(index + 1) % 4]);
        }
    }

    /// Splits an edge at a new vertex, and returns a half-edge that leaves that vertex.
    pub fn split(&mut self, edge: usize, point: Point) -> usize {
        let vertex = self.points.len() as u32;
        let twin = self.twin(edge);
        self.points.push(point);
        let onward = self.split_side(edge, vertex);
        self.edges[edge] = fresh(self.from(edge), None);
        if let Some(twin) = twin {
            let back = self.split_side(twin, vertex);
            self.put(edge, fresh(self.from(edge), Some(back)));
            self.put(twin, fresh(self.from(twin), Some(onward)));
        }
        onward
    }

    /// Shortens `edge` to end at `vertex`, and adds a triangle along the rest of it. Returns that triangle's first
    /// half-edge.
    fn split_side(&mut self, edge: usize, vertex: u32) -> usize {
        let added = self.len();
        let moved = self.edges[next(edge)];
        let opposite = self.from(previous(edge));
        self.edges.extend([
            fresh(vertex, None),
            moved,
            fresh(opposite, Some(next(edge))),
        ]);
        self.owners.push(self.owners[edge / 3]);
        self.put(added + 1, moved);
        self.edges[next(edge)] = fresh(vertex, Some(added + 2));
        added
    }

    /// Whether the vertex that a half-edge leaves can merge into the one that it reaches.
    pub fn can_collapse(&self, edge: usize) -> bool {
        let [from, to, left] = self.corners(edge);
        let on_midplane = |vertex: u32| self.points[vertex as usize].on_midplane();
        let right = self.twin(edge).map(|twin| self.from(previous(twin)));
        let sides = [Some(edge), self.twin(edge)].into_iter().flatten();
        let enclosed = sides
            .flat_map(|side| [next(side), previous(side)])
            .all(|rim| self.twin(rim).is_some());
        // The link condition (Dey et al.), applied to the mesh together with its mirror image.
        enclosed
            && on_midplane(from) == right.is_none()
            && (on_midplane(from) || self.fan(edge).all(|spoke| self.twin(spoke).is_some()))
            && self
                .neighbours(edge)
                .filter(|&vertex| vertex != to)
                .all(|vertex| {
                    let is_corner = vertex == left || Some(vertex) == right;
                    let pinches = right.is_some() && on_midplane(to) && on_midplane(vertex);
                    is_corner
                        || !(pinches || self.neighbours(next(edge)).any(|other| other == vertex))
                })
    }

    pub fn collapse(&mut self, edge: usize) {
        let to = self.from(next(edge));
        for spoke in self.fan(edge).collect::<Vec<_>>() {
            self.edges[spoke].from = to;
        }
        for side in [Some(edge), self.twin(edge)].into_iter().flatten() {
            let first = self.edges[next(side)].twin;
            let second = self.edges[previous(side)].twin;
            self.edges[first as usize].twin = second;
            self.edges[second as usize].twin = first;
            self.edges[side - side % 3..][..3].fill(fresh(NONE, None));
        }
    }
}
