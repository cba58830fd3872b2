//! The columns and rows of a tube of cloth.

/// Columns go round and join up, and rows go down. Nodes are numbered row by row.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "transfer", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Grid {
    pub columns: usize,
    pub rows: usize,
}

impl Grid {
    pub fn len(self) -> usize {
        self.columns * self.rows
    }

    /// A column may be up to one turn out of range, and a row beyond either end is that end.
    pub fn node(self, column: isize, row: isize) -> usize {
        let columns = self.columns as isize;
        let column = column + if column < 0 { columns } else { 0 }
            - if column >= columns { columns } else { 0 };
        (row.clamp(0, self.rows as isize - 1) * columns + column) as usize
    }

    /// Each node's column and row, in order.
    pub fn places(self) -> impl Iterator<Item = (isize, isize)> {
        (0..self.rows as isize)
            .flat_map(move |row| (0..self.columns as isize).map(move |column| (column, row)))
    }

    /// The nodes above, below, before and after a place.
    pub fn neighbours(self, (column, row): (isize, isize)) -> [usize; 4] {
        [
            self.node(column, row - 1),
            self.node(column, row + 1),
            self.node(column - 1, row),
            self.node(column + 1, row),
        ]
    }
}
