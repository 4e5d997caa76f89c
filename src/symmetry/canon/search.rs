//! The best arrangement of any marks on any geometry, by branch and bound over the cells in order.
//!
//! A node has filled the first cells as well as any node has. Its digits, and its columns within a
//! class, stay unordered until a cell tells them apart, so blank cells cause no branching. All the
//! children of a node are read up to their own next choice before any is explored, which weeds out
//! most. Two leaves with the best scores differ by an automorphism. As in McKay's "Practical graph
//! isomorphism" (1981), the search then drops the rest of that branch, and later skips a child that
//! a known automorphism maps to a sibling. The automorphisms met generate them all.

use super::Arrangement;
use super::digits::{Digits, Marks, Score};
use super::plan::{Plan, STRIDE, Step};
use crate::budget::{Budget, Unknown};

/// `N` is at least the number of lines.
#[derive(Clone, Copy)]
struct Node<const N: usize> {
    /// The line of the input in each slot.
    lines: [u8; N],
    /// The columns that start a run which may still be shuffled.
    starts: u64,
    digits: Digits,
    step: u16,
    /// The cells read so far, and how many of those belong to the present step.
    read: u16,
    within: u8,
    /// When the last score that it matched was set.
    stamp: u64,
}

pub(super) struct Search<'a, const N: usize> {
    plan: &'a Plan,
    marks: &'a [Marks],
    budget: &'a mut Budget,
    /// For each line, the earlier ones of its class with the same marks.
    twins: [u128; N],
    /// The best scores of the first cells, each with the time when it was set.
    best: Vec<(Score, u64)>,
    clock: u64,
    /// The children of the nodes on the path, and where the path runs through them.
    nodes: Vec<Node<N>>,
    path: Vec<usize>,
    /// The first leaf with the best scores.
    leaf: Node<N>,
    leaf_path: Vec<usize>,
    /// Pairs of leaves with equal scores, and the automorphism between them, on lines.
    automorphisms: Vec<([Node<N>; 2], [u8; N])>,
}

impl<'a, const N: usize> Search<'a, N> {
    pub fn run(
        plan: &'a Plan,
        marks: &'a [Marks],
        size: usize,
        budget: &'a mut Budget,
    ) -> Result<Self, Unknown> {
        let (lines, digits) = (std::array::from_fn(|slot| slot as u8), Digits::new(size));
        let root =
            Node { lines, starts: plan.starts, digits, step: 0, read: 0, within: 0, stamp: 0 };
        let mut search = Self {
            plan,
            marks,
            budget,
            twins: twins(plan, marks),
            best: Vec::with_capacity(marks.len()),
            clock: 0,
            nodes: Vec::with_capacity(64),
            path: Vec::with_capacity(32),
            leaf: root,
            leaf_path: Vec::with_capacity(32),
            automorphisms: Vec::new(),
        };
        search.explore(&root)?;
        Ok(search)
    }

    /// Gives the depth to which the search backs up, if the branch mirrors an earlier one.
    fn explore(&mut self, node: &Node<N>) -> Result<Option<usize>, Unknown> {
        if usize::from(node.step) == self.plan.steps.len() {
            return Ok(self.arrive(node));
        }
        let (first, depth) = (self.nodes.len(), self.path.len());
        self.branch(node)?;
        let mut back = None;
        for place in first..self.nodes.len() {
            let child = self.nodes[place];
            if !self.leads(&child) || place > first && self.is_mirrored(node, &child) {
                continue;
            }
            self.path.push(place);
            back = self.explore(&child)?.filter(|&to| to < depth);
            self.path.pop();
            if back.is_some() {
                break;
            }
        }
        self.nodes.truncate(first);
        Ok(back)
    }

    /// Whether no other node has beaten this one since it was read.
    fn leads(&self, node: &Node<N>) -> bool {
        let last = usize::from(node.read).checked_sub(1);
        last.is_none_or(|last| self.best.get(last).is_some_and(|&(_, stamp)| stamp == node.stamp))
    }

    fn arrive(&mut self, node: &Node<N>) -> Option<usize> {
        if self.leaf.stamp != node.stamp {
            self.leaf = *node;
            self.leaf_path.clone_from(&self.path);
            return None;
        }
        let mut images = [0; N];
        for (&from, &to) in node.lines.iter().zip(&self.leaf.lines) {
            images[usize::from(from)] = to;
        }
        self.automorphisms.push(([*node, self.leaf], images));
        self.path.iter().zip(&self.leaf_path).position(|(new, old)| new != old)
    }

    /// Whether a known automorphism keeps the parent and maps the child to a lesser sibling.
    fn is_mirrored(&self, parent: &Node<N>, child: &Node<N>) -> bool {
        if self.automorphisms.is_empty() {
            return false;
        }
        let (parent, child) = (self.places(parent), self.places(child));
        self.automorphisms.iter().any(|(_, images)| {
            let moved = |places: [u8; N]| images.iter().map(move |&to| places[usize::from(to)]);
            moved(parent).eq(parent) && moved(child).lt(child)
        })
    }

    /// For each line of the input, the first slot that it may still take, if its class is chosen.
    fn places(&self, node: &Node<N>) -> [u8; N] {
        let mut places = [u8::MAX; N];
        let (met, columns) = (self.plan.met[usize::from(node.step)], self.plan.crossings[0].0);
        let mut start = 0;
        for (slot, &line) in node.lines.iter().enumerate() {
            if slot >= columns || node.starts >> slot & 1 == 1 {
                start = slot as u8;
            }
            if met >> slot & 1 == 1 {
                places[usize::from(line)] = start;
            }
        }
        for open in self.plan.steps[node.step.into()..].iter().rev().filter_map(Step::open) {
            for &slot in open.iter().filter(|&slot| met >> slot & 1 == 1) {
                places[usize::from(node.lines[usize::from(slot)])] = open[0];
            }
        }
        places
    }

    /// Makes each choice that stands before the next cell, and reads on from there.
    fn branch(&mut self, node: &Node<N>) -> Result<(), Unknown> {
        let next = Node { step: node.step + 1, ..*node };
        match &self.plan.steps[usize::from(node.step)] {
            Step::Class(moves) => moves.iter().try_for_each(|slots| {
                let mut child = next;
                for (line, &slot) in child.lines.iter_mut().zip(slots) {
                    *line = node.lines[usize::from(slot)];
                }
                self.branch(&child)
            }),
            Step::Line(slots) => {
                let line = |&slot: &u8| usize::from(node.lines[usize::from(slot)]);
                let open = slots.iter().fold(0u128, |open, slot| open | 1 << line(slot));
                for slot in slots {
                    if self.twins[line(slot)] & open == 0 {
                        let mut child = next;
                        child.lines.swap(slots[0].into(), (*slot).into());
                        self.branch(&child)?;
                    }
                }
                Ok(())
            }
            Step::Cells { row, columns } => {
                let (run, len) = self.run_at(node, *row, columns.start + usize::from(node.within));
                let run = &run[..len];
                let top = run.iter().map(|&marks| node.digits.score(marks)).max().unwrap_or(0);
                for (place, &marks) in run.iter().enumerate() {
                    if !run[..place].contains(&marks) && node.digits.score(marks) == top {
                        self.budget.spend(1)?;
                        let mut child = *node;
                        if self.put(&mut child, columns.start, run, marks, top)
                            && self.read_on(&mut child)
                        {
                            child.stamp = self.best[usize::from(child.read) - 1].1;
                            self.nodes.push(child);
                        }
                    }
                }
                Ok(())
            }
        }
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
                    return self.best.get(usize::from(node.read)).is_none_or(|best| top >= best.0);
                }
                if !self.put(node, columns.start, &run[..len], marks, top) {
                    return false;
                }
            }
            (node.step, node.within) = (node.step + 1, 0);
        }
        true
    }

    /// The marks of the cells that may come next, and their number.
    #[inline]
    fn run_at(&self, node: &Node<N>, row: usize, column: usize) -> ([Marks; 9], usize) {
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

    fn arrangement(&self, node: &Node<N>) -> Arrangement {
        let line = |slot: usize| usize::from(node.lines[slot]);
        let source = |&(row, column): &_| self.plan.cell_at[STRIDE * line(row) + line(column)];
        let sources = self.plan.crossings.iter().map(source).collect();
        Arrangement { sources, labels: node.digits.labels() }
    }

    pub fn best(&self) -> Arrangement {
        self.arrangement(&self.leaf)
    }

    /// Pairs of arrangements with one result, whose quotients generate the automorphisms.
    pub fn equal_pairs(&self) -> Vec<[Arrangement; 2]> {
        let mut leaves: Vec<_> = self.automorphisms.iter().map(|&(leaves, _)| leaves).collect();
        for (slot, &line) in self.leaf.lines.iter().enumerate() {
            if let Some(twin) = self.twins[usize::from(line)].checked_ilog2() {
                let mut other = self.leaf;
                let found = other.lines.iter().position(|&line| u32::from(line) == twin);
                other.lines.swap(slot, found.expect("each line has a slot"));
                leaves.push([other, self.leaf]);
            }
        }
        let mut pairs: Vec<_> = leaves
            .iter()
            .map(|leaves| leaves.each_ref().map(|leaf| self.arrangement(leaf)))
            .collect();
        // A swap and a cycle generate all the relabellings within a class.
        let mut start = 0;
        for len in self.leaf.digits.classes().iter().map(|class| class.count_ones() as u8) {
            for cycle in (2..=len).filter(|&cycle| cycle == 2 || cycle == len) {
                let mut other = self.best();
                let moved =
                    other.labels.iter_mut().filter(|label| (start..start + cycle).contains(label));
                moved.for_each(|label| *label = start + (*label - start + 1) % cycle);
                pairs.push([other, self.best()]);
            }
            start += len;
        }
        pairs
    }
}

fn twins<const N: usize>(plan: &Plan, marks: &[Marks]) -> [u128; N] {
    let along = |line: usize| plan.cells[line].iter().map(|&cell| marks[cell]);
    let mut twins = [0; N];
    for class in &plan.classes {
        for (place, &line) in class.iter().enumerate() {
            let equal = class[..place].iter().filter(|&&other| along(other).eq(along(line)));
            twins[line] = equal.map(|other| 1 << other).sum();
        }
    }
    twins
}
