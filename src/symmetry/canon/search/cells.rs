//! Reading cells: sorting the columns that are still unordered, and comparing with the best.

use super::{LeastImageSearch, Marks, Node, Score, Step};

/// A row's cells in one class of columns, in the order that a node has them.
pub(super) struct Cells {
    pub marks: [Marks; 9],
    pub first_column: usize,
    pub width: usize,
    /// No later row has these columns.
    pub is_last: bool,
}

/// The cells from `start` to `end` may come next. `picks` has the best, one of each content.
pub(super) struct Run {
    pub start: usize,
    pub end: usize,
    pub top: Score,
    pub picks: u16,
}

impl<const N: usize> LeastImageSearch<'_, N> {
    #[inline(always)]
    fn cells(&self, node: &Node<N>, row: usize, first_column: usize, width: usize) -> Cells {
        let line = &self.marks[usize::from(node.lines[row])];
        let mut marks = [0; 9];
        for (marks, &column) in marks.iter_mut().zip(&node.lines[first_column..][..width]) {
            *marks = line[usize::from(column)];
        }
        Cells { marks, first_column, width, is_last: self.plan.last_rows[first_column] == row }
    }

    /// Reads on to the next choice, and adds the node as a child unless it falls behind. A tie in
    /// its very next cell is a choice made now, which adds a child for each way.
    pub(super) fn read_on(&mut self, mut node: Node<N>, mut may_choose: bool) {
        while let Some(Step::Cells { row, columns }) = self.plan.steps.get(usize::from(node.step)) {
            // With the usual width as a constant, the loops unroll.
            let outcome = match columns.len() {
                3 => self.read_step(&mut node, *row, columns.start, 3, may_choose),
                width => self.read_step(&mut node, *row, columns.start, width, may_choose),
            };
            match outcome {
                Outcome::Read => {
                    node.step += 1;
                    node.within = 0;
                    may_choose = false;
                }
                Outcome::Tie => break,
                Outcome::Over => return,
            }
        }
        node.stamp = self.best[usize::from(node.read) - 1].1;
        self.nodes.push(node);
    }

    #[inline(always)]
    fn read_step(
        &mut self,
        node: &mut Node<N>,
        row: usize,
        first_column: usize,
        width: usize,
        mut may_choose: bool,
    ) -> Outcome {
        let mut cells = self.cells(node, row, first_column, width);
        let is_blank = cells.marks[..width].iter().fold(0, |all, marks| all | marks) == 0;
        if is_blank
            && !(cells.is_last && node.links[first_column..][..width].iter().any(|&link| link != 0))
        {
            let is_best = (usize::from(node.within)..width).all(|_| self.offer(node, 0));
            return if is_best { Outcome::Read } else { Outcome::Over };
        }
        while usize::from(node.within) < width {
            let start = usize::from(node.within);
            let len = (node.starts >> (first_column + start + 1)).trailing_zeros() as usize + 1;
            let is_linked = node.links[first_column + start] != 0;
            if len == 1 && !is_linked {
                if !self.offer(node, node.digits.score(cells.marks[start])) {
                    return Outcome::Over;
                }
                node.digits.refine(cells.marks[start]);
                node.within += 1;
                may_choose = false;
                continue;
            }
            let run = if is_linked {
                node.linked_run(&cells, start + len)
            } else {
                node.run(&cells, start + len)
            };
            if self.best.get(usize::from(node.read)).is_some_and(|&(best, _)| run.top < best) {
                return Outcome::Over;
            }
            let is_best = if run.picks.is_power_of_two() {
                self.put(node, &mut cells, &run, run.picks.trailing_zeros() as usize)
            } else if let Some(is_best) = self.link(node, &mut cells, &run) {
                is_best
            } else if may_choose {
                self.choose(node, &cells, &run);
                false
            } else {
                return Outcome::Tie;
            };
            if !is_best {
                return Outcome::Over;
            }
            may_choose = false;
        }
        Outcome::Read
    }

    fn choose(&mut self, node: &Node<N>, cells: &Cells, run: &Run) {
        for pick in (run.start..run.end).filter(|pick| run.picks >> pick & 1 == 1) {
            let mut child = *node;
            if self.put(&mut child, &mut Cells { ..*cells }, run, pick) {
                self.read_on(child, false);
            }
        }
    }

    /// Puts a cell next, followed by the cells with the same marks, since no other can then be better.
    #[inline(always)]
    fn put(&mut self, node: &mut Node<N>, cells: &mut Cells, run: &Run, pick: usize) -> bool {
        let marks = cells.marks[pick];
        let copies = match node.links[cells.first_column + pick] {
            0 => cells.among(run, |other| other == marks),
            _ => node.follow_link(cells, run, pick),
        };
        node.digits.refine(marks);
        (0..node.advance(cells, copies)).all(|_| self.offer(node, run.top))
    }

    /// Gives a node's next cell a score. False if a better one is known.
    #[inline(always)]
    pub(super) fn offer(&mut self, node: &mut Node<N>, score: Score) -> bool {
        let cell = usize::from(node.read);
        node.read += 1;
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

enum Outcome {
    Read,
    /// The next cell needs a choice.
    Tie,
    /// The node is worse than the best, or its children have replaced it.
    Over,
}

impl Cells {
    /// The places in a run whose marks pass a test.
    #[inline(always)]
    pub fn among(&self, run: &Run, test: impl Fn(Marks) -> bool) -> u16 {
        let passes = |place: usize| u16::from(test(self.marks[place])) << place;
        (0..self.width).map(passes).sum::<u16>() & ((1 << run.end) - (1 << run.start))
    }
}

impl<const N: usize> Node<N> {
    #[inline(always)]
    fn run(&self, cells: &Cells, end: usize) -> Run {
        let start = usize::from(self.within);
        let top = self.digits.score(cells.marks[start]);
        let mut run = Run { start, end, top, picks: 1 << start };
        for place in start + 1..end {
            let marks = cells.marks[place];
            let score = self.digits.score(marks);
            let is_new =
                cells.among(&run, |other| other == marks).trailing_zeros() as usize == place;
            run.picks &= if score > run.top { 0 } else { !0 };
            run.picks |= u16::from((score >= run.top) & is_new) << place;
            run.top = run.top.max(score);
        }
        run
    }

    /// Moves the columns at some places to the front of their run, as a run of their own. Gives
    /// their number.
    #[inline(always)]
    pub(super) fn advance(&mut self, cells: &mut Cells, mut places: u16) -> u8 {
        let first = cells.first_column;
        let start = self.within;
        while places != 0 {
            let to = usize::from(self.within);
            let from = places.trailing_zeros() as usize;
            self.lines.swap(first + to, first + from);
            self.links.swap(first + to, first + from);
            cells.marks.swap(to, from);
            self.within += 1;
            places &= places - 1;
        }
        self.starts |= 1 << (first + usize::from(self.within));
        self.within - start
    }
}
