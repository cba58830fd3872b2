//! Cuts the threads of a tube, as they would lie on a table.

use std::f32::consts::PI;

use super::tube::{Hold, Tube};
use crate::maths::{Portable, mix, smoothstep};

/// The leash at which the pattern has fully taken over from the shell's own shape.
const LOOSE: f32 = 0.015;
/// How far the columns are evened to one length.
const FLATNESS: f32 = 0.75;
/// How many times stiffer full canvas, and a stay, make cloth.
const CANVAS_STIFFNESS: f32 = 3.0;
const STAY_STIFFNESS: f32 = 4.0;
/// A hinge that is stiffer than this in all would overshoot.
pub(super) const STIFFEST: f32 = 0.26;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Thread {
    pub ends: [u16; 2],
    pub length: f32,
    /// How much longer it can be before it pulls.
    pub give: f32,
    /// The share of its error by which each end moves in a step.
    pub stiffness: f32,
    /// The most that it pushes each end in a step.
    pub push: f32,
}

/// A node's resistance to bending.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Hinge {
    pub node: u16,
    /// Above, below, before and after.
    pub neighbours: [u16; 4],
    /// The square roots of its stiffness, down and round.
    pub bend: [f32; 2],
    /// The share of the skinned shell's curvature that it keeps.
    pub memory: f32,
}

/// The quadrilateral after and below a node.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Cell {
    pub down: f32,
    pub round: f32,
    /// The cosine of the angle between its threads.
    pub skew: f32,
}

#[derive(Debug)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Pattern {
    pub tube: Tube,
    pub leashes: Vec<f32>,
    pub(super) cells: Vec<Cell>,
    /// Those that run round and down. Neighbours in a list share no node, so the CPU can overlap them.
    pub(super) threads: Vec<Thread>,
    /// Each way. One list is solved in each step.
    pub(super) diagonals: [Vec<Thread>; 2],
    pub(super) hinges: Vec<Hinge>,
}

impl Pattern {
    pub fn cut(tube: Tube) -> Self {
        let leashes = tube.leashes();
        let cells = cells(&tube, &leashes);
        let mut pattern = Self {
            tube,
            leashes,
            cells,
            threads: Vec::new(),
            diagonals: Default::default(),
            hinges: Vec::new(),
        };
        let grid = pattern.tube.grid;
        let pushes: Vec<[f32; 2]> = grid
            .places()
            .map(|place| pattern.add_hinge(place))
            .collect();
        let mut families: [Vec<Thread>; 4] = Default::default();
        for ((column, row), push) in grid.places().zip(pushes) {
            let node = grid.node(column, row);
            let Cell { down, round, skew } = pattern.cells[node];
            let shear = pattern.tube.weave.shear;
            let diagonal =
                |skew: f32| (down * down + round * round + 2.0 * down * round * skew).sqrt();
            let [after, below, across] =
                [(1, 0), (0, 1), (1, 1)].map(|(on, under)| grid.node(column + on, row + under));
            let give = pattern.tube.cuts[row as usize].give;
            let has_below = row + 1 < grid.rows as isize;
            let thread = |ends: [usize; 2], length: f32, stiffness: f32, push: f32| {
                let has_cloth = ends
                    .iter()
                    .all(|&end| pattern.tube.nodes[end].hold != Hold::Void);
                (has_cloth && ends.iter().any(|&end| pattern.leashes[end] > 0.0)).then_some(
                    Thread {
                        ends: ends.map(|end| end as u16),
                        length,
                        give: if ends[1] == below && ends[0] == node {
                            0.0
                        } else {
                            give * round * round / length
                        },
                        stiffness: 0.5 * stiffness,
                        push,
                    },
                )
            };
            let weft = thread([node, after], round, 1.0, push[1]);
            families[column as usize % 2].extend(weft);
            let warp = thread(
                [node, below],
                down - pattern.stretch((column, row)),
                1.0,
                push[0],
            );
            families[2 + row as usize % 2].extend(warp.filter(|_| has_below));
            let least = push[0].min(push[1]);
            let crossed = [([node, across], skew), ([after, below], -skew)].map(|(ends, skew)| {
                thread(ends, diagonal(skew), 0.7 * shear, least).filter(|_| has_below)
            });
            for (diagonals, thread) in pattern.diagonals.iter_mut().zip(crossed) {
                diagonals.extend(thread);
            }
        }
        pattern.threads = families.concat();
        pattern
    }

    /// How far the cloth that hangs below a place would stretch its thread, which is cut that much shorter.
    fn stretch(&self, (column, row): (isize, isize)) -> f32 {
        let grid = self.tube.grid;
        let is_loose = |row: isize| self.leashes[grid.node(column, row)] > 0.0;
        let hangs_free = is_loose(grid.rows as isize - 1) && is_loose(row);
        f32::from(hangs_free) * (grid.rows as isize - 1 - row) as f32 * self.tube.gravity
    }

    /// Gives the most that the node's threads may push, down and round: just enough to buckle at the shortest fold.
    fn add_hinge(&mut self, place @ (column, row): (isize, isize)) -> [f32; 2] {
        let Tube {
            grid,
            weave,
            gravity,
            ..
        } = self.tube;
        let node = grid.node(column, row);
        let canvas = self.tube.cuts[row as usize].canvas;
        let stay = self.tube.nodes[node].stay;
        let stiffer = 1.0 + CANVAS_STIFFNESS * canvas + STAY_STIFFNESS * stay;
        let spacing =
            [self.cells[node].down, self.cells[node].round].map(|length| length.max(0.008));
        let bend = [0, 1].map(|way| {
            (gravity * weave.bending[way].whole_power(3) * stiffer).sqrt()
                / spacing[way].whole_power(2)
        });
        let bend = bend.map(|each| each * (STIFFEST / (bend[0] + bend[1])).min(1.0));

        let neighbours = grid.neighbours(place);
        let is_void = |way: usize| {
            neighbours[2 * way..][..2]
                .iter()
                .any(|&other| self.tube.nodes[other].hold == Hold::Void)
        };
        let is_at_edge = [
            row == 0 || row + 1 == grid.rows as isize || is_void(0),
            is_void(1),
        ];
        if neighbours.iter().any(|&other| self.leashes[other] > 0.0) {
            self.hinges.push(Hinge {
                node: node as u16,
                neighbours: neighbours.map(|other| other as u16),
                bend: [0, 1].map(|way| if is_at_edge[way] { 0.0 } else { bend[way] }),
                memory: (canvas + stay).min(1.0),
            });
        }
        [0, 1].map(|way| {
            let wave = 2.0 * (PI * spacing[way] / weave.fold[way]).min(1.0).sine();
            (bend[way] * wave).whole_power(2) * spacing[way] * weave.push
        })
    }
}

fn cells(tube: &Tube, leashes: &[f32]) -> Vec<Cell> {
    let grid = tube.grid;
    let at = |column: isize, row: isize| tube.nodes[grid.node(column, row)].position;
    let down = |column: isize, row: isize| {
        let row = row.min(grid.rows as isize - 2);
        at(column, row + 1) - at(column, row)
    };
    let round = |column: isize, row: isize| at(column + 1, row) - at(column, row);
    let mean_downs: Vec<f32> = (0..grid.rows as isize)
        .map(|row| {
            let free = (0..grid.columns as isize)
                .filter(|&column| tube.nodes[grid.node(column, row)].hold == Hold::Free);
            let count = free.clone().count().max(1);
            free.map(|column| down(column, row).length()).sum::<f32>() / count as f32
        })
        .collect();
    let cell = |((column, row), &leash): ((isize, isize), &f32)| {
        let cut = tube.cuts[row as usize];
        let loose = smoothstep(0.0, LOOSE, leash);
        let flat = FLATNESS * loose * cut.flatness;
        let downward = (down(column, row) + down(column + 1, row)).normalize_or_zero();
        let onward = (round(column, row) + round(column, row + 1)).normalize_or_zero();
        Cell {
            down: (mix(down(column, row).length(), mean_downs[row as usize], flat)
                * (1.0 + loose * cut.length))
                .max(0.001),
            round: (round(column, row).length() * (1.0 + loose * cut.ease)).max(0.001),
            skew: (1.0 - flat) * downward.dot(onward),
        }
    };
    grid.places().zip(leashes).map(cell).collect()
}
