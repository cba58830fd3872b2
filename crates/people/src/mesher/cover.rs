//! Covers a field with unrefined triangles: traces every seam, then advances a front along each chain, depth first.

use super::front::{Front, plan_rings};
use super::patch::{self, Border};
use super::project::Projector;
use super::seam::{ChainJunction, SeamPoint};
use super::{MeshError, Shell};
use crate::body::{Chain, Polar};
use crate::catalog::anatomy::Buried;

/// The loop where the chain `tube` comes out of the chain `host`.
struct Seam {
    tube: usize,
    host: usize,
    at_end: bool,
    front: Front,
    crossings: Vec<SeamPoint>,
}

/// The state of covering one field.
struct FrontTree<'a> {
    projector: &'a Projector<'a>,
    chains: &'a [Chain],
    /// For each chain's frame.
    is_right_handed: Vec<bool>,
    seams: Vec<Seam>,
    /// Its points are found at the end, all at once.
    shell: Shell,
    /// The chain and the place of each vertex.
    places: Vec<(u8, Polar)>,
    /// How many triangles there were after each band and each patch.
    steps: Vec<usize>,
}

/// Covers a whole field with triangles, as yet unrefined. Also gives how many there were after each step.
pub(super) fn cover(projector: &Projector, attempt: u32) -> Result<(Shell, Vec<usize>), MeshError> {
    let chains = projector.field.chains.as_slice();
    let mut tree = FrontTree {
        projector,
        chains,
        is_right_handed: chains
            .iter()
            .map(|chain| chain.layout.frame.axes.determinant() > 0.0)
            .collect(),
        seams: Vec::new(),
        shell: Shell::default(),
        places: Vec::new(),
        steps: Vec::new(),
    };
    for (child, chain) in chains.iter().enumerate() {
        let Some(link) = chain.layout.link else {
            continue;
        };
        let at_end = link.buried == Buried::ParentEnd;
        let (tube, host) = if at_end {
            (link.parent, child)
        } else {
            (child, link.parent)
        };
        let tolerance = projector.tolerance(tube);
        let crossings = ChainJunction {
            tube: &chains[tube],
            host: &chains[host],
            at_end,
            tolerance,
        }
        .trace(attempt)?;
        let front = tree.front(
            tube,
            crossings.iter().map(|crossing| crossing.place).collect(),
        );
        tree.seams.push(Seam {
            tube,
            host,
            at_end,
            front,
            crossings,
        });
    }
    tree.descend(0)?;
    tree.shell.points = projector.place(&tree.places);
    Ok((tree.shell, tree.steps))
}

impl FrontTree<'_> {
    fn descend(&mut self, index: usize) -> Result<(), MeshError> {
        self.cover_chain(index)?;
        let is_child = |chain: &Chain| chain.layout.link.is_some_and(|link| link.parent == index);
        (0..self.chains.len())
            .filter(|&child| is_child(&self.chains[child]))
            .try_for_each(|child| self.descend(child))
    }

    fn cover_chain(&mut self, index: usize) -> Result<(), MeshError> {
        let chain = &self.chains[index];
        let seam_at = |at_end: bool| {
            self.seams
                .iter()
                .find(|seam| seam.tube == index && seam.at_end == at_end)
                .map(|seam| seam.front.clone())
        };
        let start = seam_at(false);
        let end = seam_at(true);
        let mut rings = plan_rings(
            chain,
            self.projector.tolerance(index),
            start.as_ref(),
            end.as_ref(),
        );
        let holes = self.seams.iter().filter(|seam| seam.host == index);
        let mut holes: Vec<Border> = holes
            .map(|seam| Border::hole(chain, &seam.front, &seam.crossings))
            .collect();
        if holes.is_empty() {
            let front = self
                .advance(index, start, rings)
                .expect("a chain has at least one ring");
            if let Some(end) = end {
                self.stitch(index, &front, &end);
            }
            return Ok(());
        }
        holes.extend(end.map(|end| Border::ring(chain, &end, true)));
        // The patch needs one border to be the outer one. A front that has advanced along the chain is best;
        // failing that, a hole that has the chain's symmetry.
        let outer_hole = holes
            .iter()
            .position(|hole| hole.is_half == chain.layout.symmetric);
        let is_past_holes =
            |ring: &&Vec<Polar>| holes.iter().all(|hole| hole.is_before(chain, ring));
        let past_holes = rings.iter().rev().take_while(is_past_holes).count();
        let outer = match (start, outer_hole) {
            // If only a few rings lie beyond the holes, they may be inside a hole that surrounds the pole, so they
            // cannot be the outer border.
            (None, Some(hole)) if past_holes < 2 || 3 * past_holes < rings.len() => {
                holes.remove(hole)
            }
            (None, None) if past_holes < 2 => {
                return Err(MeshError::Tangled(chain.layout.name.clone()));
            }
            (None, _) => {
                let mut beyond = rings.split_off(rings.len() - past_holes);
                let front = self.front(index, beyond.remove(0));
                self.advance(index, Some(front.clone()), beyond);
                Border::ring(chain, &front, true)
            }
            (start, _) => {
                let clear = rings
                    .iter()
                    .take_while(|ring| holes.iter().all(|hole| hole.is_after(chain, ring)));
                let before = rings.drain(..clear.count()).collect();
                Border::ring(
                    chain,
                    &self
                        .advance(index, start, before)
                        .expect("it starts at a seam"),
                    false,
                )
            }
        };
        let add_vertex = |place: Polar| {
            self.places.push((index as u8, place));
            self.places.len() as u32 - 1
        };
        for triangle in patch::fill(chain, &outer, &holes, &rings, add_vertex)? {
            self.add_triangle(index, triangle);
        }
        self.steps.push(self.shell.triangles.len());
        Ok(())
    }

    /// Advances a front through `rings`, adding a band of triangles at each, and returns the last front.
    fn advance(
        &mut self,
        index: usize,
        mut front: Option<Front>,
        rings: Vec<Vec<Polar>>,
    ) -> Option<Front> {
        for ring in rings {
            let next = self.front(index, ring);
            if let Some(front) = &front {
                self.stitch(index, front, &next);
            }
            front = Some(next);
        }
        front
    }

    fn front(&mut self, index: usize, places: Vec<Polar>) -> Front {
        let mut vertices: Vec<u32> = Vec::with_capacity(places.len());
        for &place in &places {
            vertices.push(match vertices.first() {
                Some(&first) if place.u == 1.0 => first,
                _ => {
                    self.places.push((index as u8, place));
                    self.places.len() as u32 - 1
                }
            });
        }
        Front { vertices, places }
    }

    /// Takes corners that are counter-clockwise in (u, row).
    fn add_triangle(&mut self, index: usize, [first, middle, last]: [u32; 3]) {
        let corners = if self.is_right_handed[index] {
            [first, middle, last]
        } else {
            [last, middle, first]
        };
        self.shell.add_triangle(corners, index);
    }

    /// Joins two fronts with a band of triangles, always stepping along the one that lags in u.
    fn stitch(&mut self, index: usize, behind: &Front, ahead: &Front) {
        let next_middle = |front: &Front, at: usize| {
            front
                .places
                .get(at + 1)
                .map_or(f32::INFINITY, |next| next.u + front.places[at].u)
        };
        let mut back = 0;
        let mut forth = 0;
        for _ in 2..behind.vertices.len() + ahead.vertices.len() {
            let first = behind.vertices[back];
            let last = ahead.vertices[forth];
            let middle = if next_middle(behind, back) <= next_middle(ahead, forth) + 1e-3 {
                back += 1;
                behind.vertices[back]
            } else {
                forth += 1;
                ahead.vertices[forth]
            };
            self.add_triangle(index, [first, middle, last]);
        }
        self.steps.push(self.shell.triangles.len());
    }
}
