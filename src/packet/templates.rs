//! Templates: the cells that one digit can take, with no thought of the other digits.

use itertools::Itertools;

use super::geometry::Geometry;
use crate::bits::{bits, mask_of};

impl Geometry {
    /// Each way to put one digit in the `open` cells of the first `rows` rows: once in each house
    /// that lies within those rows, and at most once in any other. They come in reading order.
    ///
    /// The grid must be a square of at most 81 cells, so there are at most 9! templates.
    pub(crate) fn templates(&self, rows: usize, open: u128) -> Vec<u128> {
        let mask = |cells: &[usize]| mask_of(cells.iter().copied());
        let peers = (0..self.cell_count()).map(|cell| mask(self.peers(cell))).collect_vec();
        let mut houses = self.houses().iter().map(|house| mask(&house.cells)).collect_vec();
        // The cells chosen so far, each time with the cells that are still free.
        let mut partial = vec![(0, open)];
        for &row in &houses[..rows] {
            let mut longer = Vec::new();
            for (placed, free) in partial {
                longer
                    .extend(bits(row & free).map(|cell| (placed | 1 << cell, free & !peers[cell])));
            }
            partial = longer;
        }
        // A cell in each row, with no clash, may yet miss an extra house.
        let region = mask_of(0..rows * self.size());
        houses.retain(|house| house & !region == 0);
        let meets_all = |template: &u128| houses.iter().all(|house| house & template != 0);
        partial.into_iter().map(|(template, _)| template).filter(meets_all).collect()
    }
}
