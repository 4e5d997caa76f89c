//! Breaks ties in one row by a look at the next.
//!
//! In a row of different digits every order of the columns ties, since relabelling undoes it: 9!
//! orders in a Latin square. But the first few columns already bound the next row. So once the
//! search proves long, it settles the row's best scores on their own, where all ties are mirrors,
//! and from then on drops a node under which the next row must fall behind.

use std::mem::take;

use super::{Node, Search};
use crate::budget::Unknown;

/// Shorter searches would lose by looking ahead. The tests want it on small grids too.
const PATIENCE: u64 = if cfg!(test) { 3 } else { 100 };

impl<const N: usize> Search<'_, N> {
    /// Whether no leaf below a leading node can match the best.
    pub(super) fn is_doomed(&mut self, node: &mut Node<N>) -> Result<bool, Unknown> {
        if self.explored < PATIENCE || self.horizon < self.marks.len() {
            return Ok(false);
        }
        let width = self.plan.crossings[0].0;
        let (row, placed) = (usize::from(node.read) / width, usize::from(node.read) % width);
        let Some(rows) = self.plan.following.get(row).filter(|rows| placed > 0 && !rows.is_empty())
        else {
            return Ok(false);
        };
        let end = (row + 1) * width;
        if usize::from(node.settled) < end {
            self.settle(node, end)?;
            node.settled = end as u16;
        }
        Ok(rows.iter().all(|&next| self.falls_behind(node, next, placed, end)))
    }

    /// Raises the best scores before the cell `end` to the most that a node can reach.
    fn settle(&mut self, node: &Node<N>, end: usize) -> Result<(), Unknown> {
        let kept = (self.leaf, take(&mut self.leaf_path), take(&mut self.automorphisms));
        (self.horizon, self.leaf.stamp) = (end, 0);
        self.explore(node)?;
        self.horizon = self.marks.len();
        (self.leaf, self.leaf_path, self.automorphisms) = kept;
        Ok(())
    }

    /// Whether the line in a slot, as the row that starts at the cell `start`, loses in the columns
    /// placed so far, however the digits still unordered are labelled.
    fn falls_behind(&self, node: &Node<N>, slot: usize, placed: usize, start: usize) -> bool {
        let mut digits = node.digits;
        for (column, &(best, _)) in (0..placed).zip(self.best.iter().skip(start)) {
            let (run, len) = self.run_at(node, slot, column);
            let top = run[..len].iter().map(|&marks| digits.score(marks)).max().unwrap_or(0);
            if top != best || len > 1 {
                return top < best;
            }
            digits.refine(run[0]);
        }
        false
    }
}
