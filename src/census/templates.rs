//! The search for triggers in the target's own digit alone, or in it and one other.
//!
//! All the packets to come are of one digit, and they must meet each of that digit's templates that
//! is part of a board. The search branches on a template that has few cells which it may still take.
//! It backs up if more templates than packets to come share no such cell.

use rustc_hash::{FxHashMap, FxHashSet};

use super::part::{Part, PartOutput, check_trigger_count};
use super::placing::Houses;
use super::stabiliser::{Move, branches};
use super::target::{Cells, Layers, Target};
use crate::bits::bits;
use crate::budget::{Budget, Unknown};

/// The nodes spent on looking for a better template: to branch on, and for the bound.
const EFFORT: (u32, u32) = (200, 12);

/// `layer` is the one that has packets to come: 0, or 1 with layer 0 finished. `dead` is the
/// templates of that layer that are in no board, if those are known.
pub(super) fn search(
    target: &Target,
    houses: &Houses,
    (layer, dead): (usize, Option<&FxHashSet<Cells>>),
    part: &Part,
    group: &[&Move],
    out: &mut PartOutput,
    budget: &mut Budget,
) -> Result<(), Unknown> {
    let mut fixed = part.chosen;
    fixed[layer] = 0;
    let possible = target.useful[layer] | Cells::from(layer == 0) << target.cell;
    let confirmed = 0;
    let asked = FxHashMap::default();
    let mut search =
        OneDigitSearch { target, houses, layer, fixed, possible, confirmed, dead, asked, out };
    search.visit(part, part.free(target, layer), group, budget)
}

struct OneDigitSearch<'a> {
    target: &'a Target,
    houses: &'a Houses,
    layer: usize,
    fixed: Layers,
    /// The cells that the digit might take, and those that it does take in some board.
    possible: Cells,
    confirmed: Cells,
    dead: Option<&'a FxHashSet<Cells>>,
    /// Whether a template is part of a board, as the solver said.
    asked: FxHashMap<Cells, bool>,
    out: &'a mut PartOutput,
}

impl OneDigitSearch<'_> {
    fn visit(
        &mut self,
        part: &Part,
        mut free: Cells,
        group: &[&Move],
        budget: &mut Budget,
    ) -> Result<(), Unknown> {
        if self.out.defers(part) {
            return Ok(());
        }
        let chosen = part.chosen[self.layer];
        let quota = part.quota[self.layer];
        let choices = loop {
            let effort = if quota == 0 { 0 } else { EFFORT.0 };
            let Some(first) = self.template(chosen, free, effort, budget)? else {
                return if quota == 0 { self.keep_if_minimal(chosen, budget) } else { Ok(()) };
            };
            let mut used = first & free;
            let mut count = 1;
            let mut fewest = first & free;
            while count <= quota && fewest != 0 {
                let effort = if count == quota { 0 } else { EFFORT.1 };
                let Some(next) = self.template(chosen | used, free, effort, budget)? else { break };
                fewest = std::cmp::min_by_key(fewest, next & free, |cells| cells.count_ones());
                used |= next & free;
                count += 1;
            }
            if count > quota || fewest == 0 {
                return Ok(());
            }
            // With one packet for each of these templates, none is left for other cells.
            if count < quota || free == used {
                break fewest;
            }
            free = used;
        };
        for branch in branches(group, bits(choices)) {
            let part = part.with(self.layer, branch.cell, branch.barred);
            self.visit(&part, free & part.free(self.target, self.layer), &branch.group, budget)?;
        }
        Ok(())
    }

    fn keep_if_minimal(&mut self, chosen: Cells, budget: &mut Budget) -> Result<(), Unknown> {
        for cell in bits(chosen) {
            if self.template(chosen ^ 1 << cell, 0, 0, budget)?.is_none() {
                return Ok(());
            }
        }
        let trigger = self.barring(chosen);
        if self.target.needs_all(&trigger, 0..self.layer, budget)? {
            self.out.triggers.push(trigger);
        }
        check_trigger_count(self.out.triggers.len())
    }

    /// A template of some board that has no cell of `barred` and few of `costly`, if there is any.
    fn template(
        &mut self,
        barred: Cells,
        costly: Cells,
        effort: u32,
        budget: &mut Budget,
    ) -> Result<Option<Cells>, Unknown> {
        let found = self.houses.template(self.possible & !barred, costly, effort, budget)?;
        let Some(template) = found else { return Ok(None) };
        if self.is_in_a_board(template, budget)? {
            self.confirmed |= template;
            return Ok(Some(template));
        }
        for cell in bits(template & !self.confirmed) {
            match self.board(self.houses.clashes[cell] ^ 1 << cell, budget)? {
                Some(other) => self.confirmed |= other,
                None => self.possible &= !(1 << cell),
            }
        }
        match template & !self.possible {
            0 => self.board(barred, budget),
            _ => self.template(barred, costly, effort, budget),
        }
    }

    fn is_in_a_board(&mut self, template: Cells, budget: &mut Budget) -> Result<bool, Unknown> {
        if let Some(dead) = self.dead {
            return Ok(!dead.contains(&template));
        }
        if let Some(&known) = self.asked.get(&template) {
            return Ok(known);
        }
        let found = self.board(self.target.useful[self.layer] & !template, budget)?.is_some();
        self.asked.insert(template, found);
        Ok(found)
    }

    /// The digit's template in a board from the solver.
    fn board(&self, barred: Cells, budget: &mut Budget) -> Result<Option<Cells>, Unknown> {
        Ok(self.target.board(&self.barring(barred), budget)?.map(|board| board[self.layer]))
    }

    fn barring(&self, cells: Cells) -> Layers {
        let mut layers = self.fixed;
        layers[self.layer] = cells;
        layers
    }
}
