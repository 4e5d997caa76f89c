//! Ties that relabelling undoes, kept open in place of being searched.
//!
//! Cells that differ only in a digit of their own, such as a row of clues, read alike in each of
//! their orders: 9! of them in a Latin square. So their columns stay unordered, their digits too,
//! and each column is *linked* to its digit. Whatever later orders the digits orders the columns,
//! and a later row that picks a column thereby labels its digit.

use super::cells::{Cells, Run};
use super::{LeastImageSearch, Marks, Node};
use crate::symmetry::canon::digits::SECOND;

/// A link is a digit from 1, with this bit if earlier columns give their digits later labels.
const FALLING: u8 = 16;

impl<const N: usize> LeastImageSearch<'_, N> {
    /// Links the best cells of a run, and says whether the node is still best. `None` if they cannot be linked.
    pub(super) fn link(
        &mut self,
        node: &mut Node<N>,
        cells: &mut Cells,
        run: &Run,
    ) -> Option<bool> {
        if cells.is_last || node.links[cells.first_column + run.start] != 0 {
            return None;
        }
        let is_pick = |place: &usize| run.picks >> place & 1 == 1;
        let picks = (run.start..run.end).filter(is_pick);
        let first = cells.marks[run.picks.trailing_zeros() as usize];
        let own = picks.clone().fold(0, |own, pick| own | (cells.marks[pick] ^ first));
        let rising = (first & own).is_power_of_two();
        let digit = |pick: usize| own & if rising { cells.marks[pick] } else { !cells.marks[pick] };
        // An implied digit of the same class would come between the linked ones.
        if own >> SECOND != 0
            || !picks.clone().all(|pick| digit(pick).is_power_of_two())
            || node.digits.class_of(own) & (first >> SECOND) != 0
        {
            return None;
        }
        // No other cell may come between them, whatever their order.
        let mut digits = node.digits;
        let mut scores = [0; 9];
        for (score, pick) in scores.iter_mut().zip(picks.clone()) {
            *score = digits.score(cells.marks[pick]);
            for other in (run.start..run.end).filter(|place| !is_pick(place)) {
                let marks = cells.marks[other];
                let bound = if is_uniform_on(marks, own) { &digits } else { &node.digits };
                if bound.score(marks) >= *score {
                    return None;
                }
            }
            digits.refine(cells.marks[pick]);
        }
        for pick in picks {
            let link = digit(pick).trailing_zeros() as u8 + 1;
            node.links[cells.first_column + pick] = if rising { link } else { link | FALLING };
        }
        node.digits.refine(first & !own);
        node.digits.refine(first | own);
        let count = node.advance(cells, run.picks);
        Some(scores[..count.into()].iter().all(|&score| self.offer(node, score)))
    }
}

impl<const N: usize> Node<N> {
    /// The digits of some linked columns.
    fn linked_digits(&self, cells: &Cells, places: u16) -> Marks {
        let places = (0..cells.width).filter(|place| places >> place & 1 == 1);
        places.map(|place| 1 << ((self.links[cells.first_column + place] & !FALLING) - 1)).sum()
    }

    /// The marks that give the digits of some columns of a linked run the next labels.
    fn marks_for_next_labels(&self, cells: &Cells, places: u16) -> Marks {
        let is_falling = self.links[cells.first_column + usize::from(self.within)] & FALLING != 0;
        self.linked_digits(cells, places) ^ if is_falling { self.digits.all() } else { 0 }
    }

    /// The places in a linked run whose digits may take the next label.
    fn allowed(&self, cells: &Cells, end: usize) -> u16 {
        let mut top = 0;
        let mut places = 0;
        for place in usize::from(self.within)..end {
            let score = self.digits.score(self.marks_for_next_labels(cells, 1 << place));
            places &= if score > top { 0 } else { !0 };
            places |= u16::from(score >= top) << place;
            top = top.max(score);
        }
        places
    }

    pub(super) fn linked_run(&self, cells: &Cells, end: usize) -> Run {
        let mut run = Run { start: self.within.into(), end, top: 0, picks: 0 };
        let allowed = self.allowed(cells, end);
        for place in (run.start..end).filter(|place| allowed >> place & 1 == 1) {
            let mut digits = self.digits;
            digits.refine(self.marks_for_next_labels(cells, 1 << place));
            let score = digits.score(cells.marks[place]);
            if score > run.top {
                run.top = score;
                run.picks = 0;
            }
            run.picks |= u16::from(score == run.top) << place;
        }
        let first = run.picks.trailing_zeros() as usize;
        if self.together(cells, &run, allowed, first) != 1 << first {
            run.picks = 1 << first;
        }
        run
    }

    /// The places that stay linked beside a pick, which is among them: copies that nothing can part.
    fn together(&self, cells: &Cells, run: &Run, allowed: u16, pick: usize) -> u16 {
        let marks = cells.marks[pick];
        let copies = allowed & cells.among(run, |other| other == marks);
        let unbeaten = marks == self.digits.all()
            || copies == allowed && is_uniform_on(marks, self.linked_digits(cells, allowed));
        if unbeaten && !cells.is_last { copies } else { 1 << pick }
    }

    /// Labels the digit of a pick, and gives the places that come next with it.
    pub(super) fn follow_link(&mut self, cells: &Cells, run: &Run, pick: usize) -> u16 {
        let places = self.together(cells, run, self.allowed(cells, run.end), pick);
        self.digits.refine(self.marks_for_next_labels(cells, places));
        if places.is_power_of_two() {
            self.links[cells.first_column + pick] = 0;
        }
        places
    }
}

/// Whether a cell marks all these digits in the same way.
fn is_uniform_on(marks: Marks, digits: Marks) -> bool {
    [0, digits, digits << SECOND].contains(&(marks & (digits | digits << SECOND)))
}
