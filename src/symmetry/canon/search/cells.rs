//! Reading cells: sorting the columns that are still unordered, and comparing with the best.

use super::{Marks, Node, STRIDE, Score, Search, Step};
use crate::budget::Unknown;

impl<const N: usize> Search<'_, N> {
    /// Adds a child for each of the best cells that may come next.
    pub(super) fn try_columns(
        &mut self,
        node: &Node<N>,
        row: usize,
        first_column: usize,
    ) -> Result<(), Unknown> {
        self.budget.spend(1)?;
        let (run, len) = self.run_at(node, row, first_column + usize::from(node.within));
        let (run, mut scores, mut top) = (&run[..len], [0; 9], 0);
        for (score, &marks) in scores.iter_mut().zip(run) {
            *score = node.digits.score(marks);
            top = top.max(*score);
        }
        if !self.may_match(node.read.into(), top) {
            return Ok(());
        }
        for (place, &marks) in run.iter().enumerate() {
            if scores[place] == top && !run[..place].contains(&marks) {
                let mut child = *node;
                if self.put(&mut child, first_column, run, marks, top) && self.read_on(&mut child) {
                    child.stamp = self.best[usize::from(child.read) - 1].1;
                    self.nodes.push(child);
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn may_match(&self, cell: usize, score: Score) -> bool {
        self.best.get(cell).is_none_or(|&(best, _)| score >= best)
    }

    /// Reads cells up to the next choice. False if they fall behind the best.
    fn read_on(&mut self, node: &mut Node<N>) -> bool {
        while let Some(Step::Cells { row, columns }) = self.plan.steps.get(usize::from(node.step)) {
            while usize::from(node.within) < columns.len() {
                let (run, len) = self.run_at(node, *row, columns.start + usize::from(node.within));
                let (mut marks, mut top, mut tied) = (run[0], node.digits.score(run[0]), false);
                for &other in &run[1..len] {
                    if other != marks {
                        let score = node.digits.score(other);
                        tied |= score == top;
                        if score > top {
                            (marks, top, tied) = (other, score, false);
                        }
                    }
                }
                if tied {
                    return self.may_match(node.read.into(), top);
                }
                if !self.put(node, columns.start, &run[..len], marks, top) {
                    return false;
                }
            }
            (node.step, node.within) = (node.step + 1, 0);
            if usize::from(node.read) == self.horizon {
                break;
            }
        }
        true
    }

    /// The marks of the cells that may come next, and their number.
    #[inline]
    pub(super) fn run_at(&self, node: &Node<N>, row: usize, column: usize) -> ([Marks; 9], usize) {
        let len = (node.starts >> (column + 1)).trailing_zeros() as usize + 1;
        let cells = &self.plan.cell_at[STRIDE * usize::from(node.lines[row])..][..STRIDE];
        let mut run = [0; 9];
        for (marks, &line) in run.iter_mut().zip(&node.lines[column..column + len]) {
            *marks = self.marks[usize::from(cells[usize::from(line)])];
        }
        (run, len)
    }

    /// Puts the cells of a run with these marks first. Once one is placed, nothing beats a copy.
    #[inline]
    fn put(
        &mut self,
        node: &mut Node<N>,
        first_column: usize,
        run: &[Marks],
        marks: Marks,
        score: Score,
    ) -> bool {
        let (column, mut copies) = (first_column + usize::from(node.within), 0);
        for (place, _) in run.iter().enumerate().filter(|&(_, &other)| other == marks) {
            let score = if copies == 0 { score } else { Score::MAX };
            if !self.offer(usize::from(node.read) + copies, score) {
                return false;
            }
            node.lines.swap(column + copies, column + place);
            copies += 1;
        }
        node.digits.refine(marks);
        node.starts |= 1 << (column + copies);
        node.within += copies as u8;
        node.read += copies as u16;
        true
    }

    /// False if a better score is known for this cell.
    #[inline]
    fn offer(&mut self, cell: usize, score: Score) -> bool {
        match self.best.get(cell) {
            Some(&(best, _)) if score <= best => score == best,
            _ => {
                self.clock += 1;
                self.best.truncate(cell);
                self.best.push((score, self.clock));
                true
            }
        }
    }
}
