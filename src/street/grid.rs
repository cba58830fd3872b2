//! A uniform grid for finding who is near a place, rebuilt each step by a counting sort.

use glam::{UVec2, Vec2};

/// The side of a cell, in metres.
const CELL: f32 = 2.0;

#[derive(Clone, Debug)]
pub(super) struct Grid {
    half_size: Vec2,
    cells: UVec2,
    /// Where each cell's run of `members` starts, row by row, and then where the last one ends.
    starts: Vec<u32>,
    members: Vec<u32>,
}

impl Grid {
    /// An empty grid centred on the origin. Places beyond its edge count as on it.
    pub fn new(half_size: Vec2) -> Self {
        let cells = (2.0 * half_size / CELL).ceil().as_uvec2();
        Self {
            half_size,
            cells,
            starts: vec![0; (cells.x * cells.y) as usize + 1],
            members: Vec::new(),
        }
    }

    /// Replaces the members with the indices of `places`.
    pub fn fill(&mut self, places: impl ExactSizeIterator<Item = Vec2> + Clone) {
        self.starts.fill(0);
        self.members.resize(places.len(), 0);
        for place in places.clone() {
            let cell = self.index(self.cell(place));
            self.starts[cell] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        // Each entry is now its run's end; filling backwards walks it down to the start.
        for (member, place) in places.enumerate() {
            let cell = self.index(self.cell(place));
            self.starts[cell] -= 1;
            self.members[self.starts[cell] as usize] = member as u32;
        }
    }

    /// Every member within `reach` of `place`, and some beyond, always in the same order.
    pub fn near(&self, place: Vec2, reach: f32) -> impl Iterator<Item = usize> {
        let low = self.cell(place - reach);
        let high = self.cell(place + reach);
        (low.y..=high.y).flat_map(move |row| {
            let [from, to] =
                [low.x, high.x + 1].map(|column| self.starts[self.index(UVec2::new(column, row))]);
            self.members[from as usize..to as usize]
                .iter()
                .map(|&member| member as usize)
        })
    }

    fn cell(&self, place: Vec2) -> UVec2 {
        ((place + self.half_size) / CELL)
            .as_uvec2()
            .min(self.cells - 1)
    }

    fn index(&self, cell: UVec2) -> usize {
        (cell.y * self.cells.x + cell.x) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::street::Dice;

    #[test]
    fn finds_everyone_that_a_full_search_does() {
        let mut dice = Dice::new(1, 0);
        let places: Vec<Vec2> = (0..300)
            .map(|_| Vec2::new(9.0 * dice.signed(), 22.0 * dice.signed()))
            .collect();
        let mut grid = Grid::new(Vec2::new(7.5, 20.0));
        grid.fill(places.iter().copied());
        for &place in &places {
            let within = |&other: &usize| places[other].distance(place) <= 3.0;
            let mut found: Vec<usize> = grid.near(place, 3.0).filter(within).collect();
            found.sort_unstable();
            assert_eq!(found, (0..places.len()).filter(within).collect::<Vec<_>>());
        }
    }
}
