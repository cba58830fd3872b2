//! The fronts that cover each chain, ring by ring and depth first.

use super::patch::{self, Border};
use super::project::Projector;
use super::seam::{Crossing, Junction};
use super::spacing::{Rings, Steps};
use super::{MeshError, Shell};
use crate::body::{Chain, Polar};
use crate::catalog::anatomy::Buried;
use crate::maths::mix;

/// Vertices in order of u, with their places on the chain. A closed ring ends with its first vertex again,
/// half a ring runs from the front of the midplane to its back, and an apex is one vertex.
#[derive(Clone, Debug)]
pub(super) struct Front {
    pub vertices: Vec<u32>,
    pub places: Vec<Polar>,
}

struct Seam {
    tube: usize,
    host: usize,
    at_end: bool,
    front: Front,
    crossings: Vec<Crossing>,
}

struct Tree<'a> {
    projector: &'a Projector<'a>,
    chains: &'a [Chain],
    seams: Vec<Seam>,
    shell: Shell,
    /// How many triangles there were after each band and each patch.
    steps: Vec<usize>,
}

/// Covers a whole field with triangles, as yet unrefined. Also gives how many there were after each step.
pub(super) fn cover(projector: &Projector, attempt: u32) -> Result<(Shell, Vec<usize>), MeshError> {
    let chains = projector.field.chains.as_slice();
    let mut tree = Tree {
        projector,
        chains,
        seams: Vec::new(),
        shell: Shell::default(),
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
        let crossings = Junction {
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
    Ok((tree.shell, tree.steps))
}

impl Tree<'_> {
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
        let mut rings = plan(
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
                self.zip(index, &front, &end);
            }
            return Ok(());
        }
        holes.extend(end.map(|end| Border::ring(chain, &end, true)));
        // The patch's chart needs one loop to be the outside. A front that has come down the chain is
        // best; failing that, a hole that shares the chain's symmetry.
        let outer_hole = holes
            .iter()
            .position(|hole| hole.is_half == chain.layout.symmetric);
        let is_past_holes =
            |ring: &&Vec<Polar>| holes.iter().all(|hole| hole.is_before(chain, ring));
        let past_holes = rings.iter().rev().take_while(is_past_holes).count();
        let outer = match (start, outer_hole) {
            // A few rings past a hole may well be inside it, round the pole.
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
        patch::fill(
            self.projector,
            index,
            &outer,
            &holes,
            &rings,
            &mut self.shell,
        )?;
        self.steps.push(self.shell.triangles.len());
        Ok(())
    }

    /// Moves a front through `rings`, leaving triangles behind it, and gives back where it stops.
    fn advance(
        &mut self,
        index: usize,
        mut front: Option<Front>,
        rings: Vec<Vec<Polar>>,
    ) -> Option<Front> {
        for ring in rings {
            let next = self.front(index, ring);
            if let Some(front) = &front {
                self.zip(index, front, &next);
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
                _ => self.shell.add_point(self.projector.place(index, place)),
            });
        }
        Front { vertices, places }
    }

    /// Joins two fronts with a band of triangles, always stepping along the one that lags in u.
    fn zip(&mut self, index: usize, behind: &Front, ahead: &Front) {
        let right_handed = self.chains[index].layout.frame.axes.determinant() > 0.0;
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
            self.shell.add_triangle(
                if right_handed {
                    [first, middle, last]
                } else {
                    [last, middle, first]
                },
                index,
            );
        }
        self.steps.push(self.shell.triangles.len());
    }
}

/// How one end of a chain bends the rings near it: a seam's steps along the chain at each of its u.
struct End {
    steps: Vec<(f32, f32)>,
    mean: f32,
}

impl End {
    fn new(along: &Steps, seam: Option<&Front>, pole: f32) -> Self {
        let pole = [Polar { u: 0.0, row: pole }, Polar { u: 1.0, row: pole }];
        let places = seam.map_or(pole.as_slice(), |seam| &seam.places);
        let steps: Vec<_> = places
            .iter()
            .map(|place| (place.u, along.before(place.row)))
            .collect();
        let area: f32 = steps
            .windows(2)
            .map(|pair| (pair[1].0 - pair[0].0) * (pair[0].1 + pair[1].1) / 2.0)
            .sum();
        Self {
            mean: area / steps[steps.len() - 1].0,
            steps,
        }
    }

    /// How many steps the seam is ahead of its own mean at `u`.
    fn lead(&self, u: f32) -> f32 {
        let next = self
            .steps
            .partition_point(|step| step.0 < u)
            .clamp(1, self.steps.len() - 1);
        let from = self.steps[next - 1];
        let to = self.steps[next];
        mix(from.1, to.1, (u - from.0) / (to.0 - from.0)) - self.mean
    }

    /// The steps over which rings flatten. Twice the lead halves their spacing at most.
    fn reach(&self) -> f32 {
        self.steps.iter().fold(1e-3, |most, step| {
            most.max(2.0 * (step.1 - self.mean).abs())
        })
    }
}

/// The places of every ring between a chain's seams. An end with no seam gets an apex.
fn plan(
    chain: &Chain,
    tolerance: f32,
    start: Option<&Front>,
    end: Option<&Front>,
) -> Vec<Vec<Polar>> {
    let along = Steps::along(chain, tolerance);
    let round = Rings::new(chain, tolerance);
    let last_row = chain.layout.grid.last_row();
    let first = End::new(&along, start, 0.0);
    let last = End::new(&along, end, last_row);
    let span = last.mean - first.mean;
    let crowded = first.reach() + last.reach() > span;
    let fade =
        |end: &End, steps: f32| (1.0 - steps / if crowded { span } else { end.reach() }).max(0.0);
    let count = (span.round() as usize).max(2);
    let ring = |ring: usize| {
        let steps = span * ring as f32 / count as f32;
        let near_first = fade(&first, steps);
        let near_last = fade(&last, span - steps);
        let level = first.mean + steps;
        let row = along.place(level);
        let is_flat = near_first == 0.0 && near_last == 0.0;
        let bent =
            |u: f32| along.place(level + near_first * first.lead(u) + near_last * last.lead(u));
        round
            .at(row)
            .into_iter()
            .map(|u| Polar {
                u,
                row: if is_flat { row } else { bent(u) },
            })
            .collect()
    };
    let apex = |seam: Option<&Front>, row: f32| seam.is_none().then(|| vec![Polar { u: 0.0, row }]);
    apex(start, 0.0)
        .into_iter()
        .chain((1..count).map(ring))
        .chain(apex(end, last_row))
        .collect()
}
