//! The search for triggers in several other digits, once the packets of the target's own are fixed.
//!
//! Every board needs a rectangle (see `profile`). If the packets to come cannot complete one for
//! some board, the search backs up. If every rectangle that they can complete pairs one digit with
//! one template, that digit must be barred from a cell of that template, and the search branches on
//! those cells. The boards at hand are a sample, and the solver adds one when all are ruled out.

use std::cmp::Reverse;

use itertools::Itertools;

use super::part::{Part, PartOutput, check_trigger_count};
use super::stabiliser::{Move, branches};
use super::target::{Cells, Layers, Target};
use crate::bits::bits;
use crate::budget::{Budget, Unknown};

const BOARDS_AT_START: usize = 48;

/// Templates of a board, as bits 1 to 8.
type Templates = u16;

pub(super) fn search(
    target: &Target,
    samples: &[Layers],
    part: &Part,
    group: &[&Move],
    out: &mut PartOutput,
    budget: &mut Budget,
) -> Result<(), Unknown> {
    let digits = target.digits();
    let boards = samples.iter().filter(|board| board[0] & part.chosen[0] == 0);
    let side = |templates: Templates| {
        let width = templates.count_ones() as usize;
        part.allows(width, digits).then_some((templates, digits - width))
    };
    let mut search = HallSearch {
        target,
        boards: boards.take(BOARDS_AT_START).copied().collect(),
        sides: (2..1 << digits).step_by(2).filter_map(side).collect(),
        out,
    };
    search.visit(part, group, budget)
}

struct HallSearch<'a> {
    target: &'a Target,
    boards: Vec<Layers>,
    /// The templates of each rectangle that the profile allows, and its number of digits.
    sides: Vec<(Templates, usize)>,
    out: &'a mut PartOutput,
}

enum BoardStatus {
    RuledOut,
    Hopeless,
    /// For each layer, the templates that it must still meet.
    Open([Templates; 9]),
}

impl HallSearch<'_> {
    fn visit(&mut self, part: &Part, group: &[&Move], budget: &mut Budget) -> Result<(), Unknown> {
        if !self.is_poor_split(part) && self.out.defers(part) {
            return Ok(());
        }
        let mut demands = Vec::new();
        let mut any_open = false;
        let mut next = 0;
        let free: Layers = std::array::from_fn(|layer| part.free(self.target, layer));
        while next < self.boards.len() || !any_open {
            if next == self.boards.len() {
                let Some(board) = self.target.board(&part.chosen, budget)? else {
                    let layers = 0..self.target.digits();
                    if part.smallest_quota().is_none()
                        && self.target.needs_all(&part.chosen, layers, budget)?
                    {
                        self.out.triggers.push(part.chosen);
                        check_trigger_count(self.out.triggers.len())?;
                    }
                    return Ok(());
                };
                self.boards.push(board);
            }
            budget.spend(1)?;
            let board = &self.boards[next];
            match self.status(part, &free, board) {
                BoardStatus::RuledOut => {}
                BoardStatus::Hopeless => {
                    // Move it forward: a board that prunes one branch is likely to prune the next.
                    self.boards.swap(next, next / 2);
                    return Ok(());
                }
                BoardStatus::Open(needs) => {
                    any_open = true;
                    for (layer, templates) in needs.into_iter().enumerate() {
                        demands.extend(bits(templates).map(|at| (layer, board[at] & free[layer])));
                    }
                }
            }
            next += 1;
        }
        let branching_key =
            |&&(layer, cells): &&(usize, Cells)| (part.quota[layer], cells.count_ones());
        let (layer, cells) =
            demands.iter().min_by_key(branching_key).copied().unwrap_or_else(|| {
                let layer =
                    part.smallest_quota().expect("with no packet to come, no board is open");
                (layer, free[layer])
            });
        let cell_key = |&cell: &usize| {
            Reverse(
                demands
                    .iter()
                    .filter(|demand| demand.0 == layer && demand.1 >> cell & 1 == 1)
                    .count(),
            )
        };
        for branch in branches(group, bits(cells).sorted_by_cached_key(cell_key)) {
            self.visit(&part.with(layer, branch.cell, branch.barred), &branch.group, budget)?;
        }
        Ok(())
    }

    /// Whether it bars digits from one cell only, while one digit could yet do all the work. Nearly
    /// the whole search lies below such a part, so it is no good place to split.
    fn is_poor_split(&self, part: &Part) -> bool {
        let digits = self.target.digits();
        let cells = part.chosen[1..].iter().fold(0, |a, b| a | b);
        part.remaining() > 0 && cells.count_ones() <= 1 && part.allows(digits - 1, digits)
    }

    fn status(&self, part: &Part, free: &Layers, board: &Layers) -> BoardStatus {
        let layers = 1..self.target.digits();
        let meeting = |cells: Cells| {
            layers
                .clone()
                .fold(0, |met: Templates, at| met | u16::from(board[at] & cells != 0) << at)
        };
        let mut met = [0; 9];
        let mut within_reach = [0; 9];
        for layer in layers.clone() {
            met[layer] = meeting(part.chosen[layer]);
            within_reach[layer] = if part.quota[layer] > 0 { meeting(free[layer]) } else { 0 };
        }
        let mut needs: Option<[Templates; 9]> = None;
        for &(templates, height) in &self.sides {
            let mut lacking = [0; 9];
            let mut able = 0;
            let mut done = 0;
            for layer in layers.clone() {
                let lack = templates & !met[layer];
                if lack & !within_reach[layer] == 0 && lack.count_ones() <= part.quota[layer].into()
                {
                    lacking[layer] = lack;
                    able += 1;
                    done += usize::from(lack == 0);
                }
            }
            if done >= height {
                return BoardStatus::RuledOut;
            }
            if able >= height {
                // If more digits are able than are needed, no one of them has to be used.
                let sure = if able == height { lacking } else { [0; 9] };
                needs =
                    Some(needs.map_or(sure, |old| std::array::from_fn(|at| old[at] & sure[at])));
            }
        }
        needs.map_or(BoardStatus::Hopeless, BoardStatus::Open)
    }
}
