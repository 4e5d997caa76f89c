//! The best arrangement of any marks on any geometry, by branch and bound over the cells in order.
//!
//! A node has filled the first cells as well as any node has. Its digits, and its columns within a
//! class, stay unordered until a cell tells them apart, so blank cells cause no branching. All the
//! children of a node are read up to their own next choice before any is explored, which weeds out
//! most. Ties that remain are put off by links, or cut by automorphisms.

mod automorphisms;
mod cells;
mod links;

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
    /// For each column, the digit that its place labels, or 0.
    links: [u8; N],
    digits: Digits,
    step: u16,
    /// The cells read so far, and how many of those belong to the present step.
    read: u16,
    within: u8,
    /// When the last score that it matched was set.
    stamp: u64,
}

pub(super) struct LeastImageSearch<'a, const N: usize> {
    plan: &'a Plan,
    /// By the two lines that cross there, in either order.
    marks: [[Marks; N]; N],
    budget: &'a mut Budget,
    /// For each line, the earlier ones of its class with the same marks.
    equal_lines: [u128; N],
    /// For each line, the lines that cross it in a cell that could be the first of the result.
    first_cell_lines: [u128; N],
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

impl<'a, const N: usize> LeastImageSearch<'a, N> {
    pub fn run(
        plan: &'a Plan,
        marks: &[Marks],
        size: usize,
        budget: &'a mut Budget,
    ) -> Result<Self, Unknown> {
        let lines = std::array::from_fn(|slot| slot as u8);
        let digits = Digits::new(size);
        let root = Node {
            lines,
            starts: plan.starts,
            links: [0; N],
            digits,
            step: 0,
            read: 0,
            within: 0,
            stamp: 0,
        };
        let mut search = Self {
            plan,
            marks: [[0; N]; N],
            budget,
            equal_lines: [0; N],
            first_cell_lines: [if plan.is_transitive { 0 } else { !0 }; N],
            best: Vec::with_capacity(marks.len()),
            clock: 0,
            nodes: Vec::with_capacity(64),
            path: Vec::with_capacity(32),
            leaf: root,
            leaf_path: Vec::with_capacity(32),
            automorphisms: Vec::new(),
        };
        let mut top = 0;
        for (&(row, column), &marks) in plan.crossings.iter().zip(marks) {
            search.marks[row][column] = marks;
            search.marks[column][row] = marks;
            top = top.max(Digits::weight(marks));
        }
        for (&(row, column), &marks) in plan.crossings.iter().zip(marks) {
            if Digits::weight(marks) == top {
                search.first_cell_lines[row] |= 1 << column;
                search.first_cell_lines[column] |= 1 << row;
            }
        }
        search.find_equal_lines();
        search.explore(&root)?;
        Ok(search)
    }

    /// Gives the depth to which the search backs up, if the branch is an image of an earlier one.
    fn explore(&mut self, node: &Node<N>) -> Result<Option<usize>, Unknown> {
        if usize::from(node.step) == self.plan.steps.len() {
            return Ok(self.visit_leaf(node));
        }
        let first = self.nodes.len();
        let depth = self.path.len();
        self.branch(node)?;
        let mut back = None;
        for place in first..self.nodes.len() {
            let child = self.nodes[place];
            if !self.is_best(&child) || place > first && self.is_image_of_sibling(node, &child) {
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
    fn is_best(&self, node: &Node<N>) -> bool {
        let last = usize::from(node.read).checked_sub(1);
        last.is_none_or(|last| self.best.get(last).is_some_and(|&(_, stamp)| stamp == node.stamp))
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
                let is_first_row = usize::from(slots[0]) == self.plan.crossings[0].0;
                let columns = is_first_row.then(|| self.first_columns(node));
                for slot in slots {
                    let is_fit =
                        columns.is_none_or(|first| self.first_cell_lines[line(slot)] & first != 0);
                    if is_fit && self.equal_lines[line(slot)] & open == 0 {
                        let mut child = next;
                        child.lines.swap(slots[0].into(), (*slot).into());
                        self.branch(&child)?;
                    }
                }
                Ok(())
            }
            Step::Cells { .. } => self.budget.spend(1).map(|()| self.read_on(*node, true)),
        }
    }

    /// The lines of the input that may become the first column.
    fn first_columns(&self, node: &Node<N>) -> u128 {
        self.plan.classes[0].iter().map(|&slot| 1 << node.lines[slot]).sum()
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
}
