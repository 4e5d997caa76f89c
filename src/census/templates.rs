//! The search for triggers in the target's own digit alone, or in it and one other.
//!
//! All the packets to come are of one digit, and they must meet each of that digit's templates that
//! is part of a board. The search branches on a template that has few cells which it may still take.
//! It backs up if more templates than packets to come share no such cell.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::profile::Part;
use super::stabiliser::{Move, Stabiliser, branches, image};
use super::target::{Cells, Layers, Target, mask_of, members};
use crate::budget::{Budget, Unknown};

/// The boards whose images fill the table, and the most partners kept for a template.
const BOARDS: usize = 4;
const PARTNERS: usize = 12;
/// The nodes spent on looking for a better template: to branch on, and for the bound.
const EFFORT: (u32, u32) = (200, 12);

pub(super) struct Tables {
    houses: Vec<Cells>,
    /// For each cell, itself and its peers.
    clashes: Vec<Cells>,
    /// For a template, some own templates that are in a board with it. It saves asking the solver.
    partners: FxHashMap<Cells, Vec<Cells>>,
}

impl Tables {
    pub fn new(target: &Target, stabiliser: &Stabiliser, boards: &[Layers]) -> Self {
        let geometry = &target.geometry;
        let mut partners = FxHashMap::<Cells, Vec<Cells>>::default();
        // The list goes from near the identity to far from it, and a stride mixes it.
        let moves = (0..97).flat_map(|start| stabiliser.listed.iter().skip(start).step_by(97));
        for (how, board) in moves.cartesian_product(boards.iter().take(BOARDS)) {
            let own = image(how, board[0]);
            for &template in &board[..target.digits()] {
                let known = partners.entry(image(how, template)).or_default();
                if known.len() < PARTNERS {
                    known.push(own);
                }
            }
        }
        let clashes = |cell| mask_of(geometry.peers(cell).iter().copied().chain([cell]));
        Self {
            houses: geometry
                .houses()
                .iter()
                .map(|house| mask_of(house.cells.iter().copied()))
                .collect(),
            clashes: (0..geometry.cell_count()).map(clashes).collect(),
            partners,
        }
    }
}

/// `layer` is the one that has packets to come: 0, or 1 with layer 0 finished.
pub(super) fn search(
    target: &Target,
    tables: &Tables,
    part: &Part,
    layer: usize,
    group: &[&Move],
    budget: &mut Budget,
) -> Result<Vec<Layers>, Unknown> {
    let mut fixed = part.chosen;
    fixed[layer] = 0;
    let mut search = Search {
        target,
        tables,
        layer,
        fixed,
        possible: target.useful[layer] | Cells::from(layer == 0) << target.cell,
        confirmed: 0,
        asked: FxHashMap::default(),
        found: Vec::new(),
    };
    search.visit(
        part.chosen[layer],
        part.free(target, layer),
        part.quota[layer].into(),
        group,
        budget,
    )?;
    Ok(search.found)
}

struct Search<'a> {
    target: &'a Target,
    tables: &'a Tables,
    layer: usize,
    fixed: Layers,
    /// The cells that the digit might take, and those that it does take in some board.
    possible: Cells,
    confirmed: Cells,
    /// Whether a template is part of a board.
    asked: FxHashMap<Cells, bool>,
    found: Vec<Layers>,
}

impl Search<'_> {
    fn visit(
        &mut self,
        chosen: Cells,
        mut free: Cells,
        quota: usize,
        group: &[&Move],
        budget: &mut Budget,
    ) -> Result<(), Unknown> {
        let choices = loop {
            let effort = if quota == 0 { 0 } else { EFFORT.0 };
            let Some(first) = self.template(chosen, free, effort, budget)? else {
                return if quota == 0 { self.keep_if_minimal(chosen, budget) } else { Ok(()) };
            };
            let (mut used, mut count, mut fewest) = (first & free, 1, first & free);
            while count <= quota && fewest != 0 {
                let effort = if count == quota { 0 } else { EFFORT.1 };
                let Some(next) = self.template(chosen | used, free, effort, budget)? else { break };
                fewest = std::cmp::min_by_key(fewest, next & free, |cells| cells.count_ones());
                (used, count) = (used | next & free, count + 1);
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
        for branch in branches(group, members(choices)) {
            let (cell, free) = (1 << branch.cell, free & !branch.barred);
            self.visit(chosen | cell, free & !cell, quota - 1, &branch.group, budget)?;
        }
        Ok(())
    }

    fn keep_if_minimal(&mut self, chosen: Cells, budget: &mut Budget) -> Result<(), Unknown> {
        for cell in members(chosen) {
            if self.template(chosen ^ 1 << cell, 0, 0, budget)?.is_none() {
                return Ok(());
            }
        }
        let trigger = self.barring(chosen);
        if self.target.needs_all(&trigger, 0..self.layer, budget)? {
            self.found.push(trigger);
        }
        Ok(())
    }

    /// A template of some board that has no cell of `barred` and few of `costly`, if there is any.
    fn template(
        &mut self,
        barred: Cells,
        costly: Cells,
        effort: u32,
        budget: &mut Budget,
    ) -> Result<Option<Cells>, Unknown> {
        let mut placing = Placing { tables: self.tables, costly, effort, best: None, nodes: 0 };
        placing.extend(0, self.possible & !barred, 0);
        budget.spend(placing.nodes)?;
        let Some((_, template)) = placing.best else { return Ok(None) };
        if self.is_in_a_board(template, budget)? {
            self.confirmed |= template;
            return Ok(Some(template));
        }
        for cell in members(template & !self.confirmed) {
            match self.board(self.tables.clashes[cell] ^ 1 << cell, budget)? {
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
        let partners = self.tables.partners.get(&template);
        if partners.is_some_and(|partners| partners.iter().any(|own| own & self.fixed[0] == 0)) {
            return Ok(true);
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

/// Branch and bound for one cell in each house. It finds a template if there is one.
struct Placing<'a> {
    tables: &'a Tables,
    costly: Cells,
    /// The nodes that are left for bettering `best`.
    effort: u32,
    best: Option<(u32, Cells)>,
    nodes: u64,
}

impl Placing<'_> {
    fn extend(&mut self, placed: Cells, open: Cells, cost: u32) {
        self.nodes += 1;
        let (mut choices, mut rank) = (0, u8::MAX);
        for &house in self.tables.houses.iter().filter(|&house| house & placed == 0) {
            let cells = house & open;
            if cells == 0 {
                return;
            }
            let (cheap, rest) = (cells & !self.costly, cells & (cells - 1));
            let own_rank = match (rest == 0, cheap == 0) {
                (true, _) => 0,
                (false, false) => 1 + u8::from(cheap & (cheap - 1) != 0),
                (false, true) => 3 + u8::from(rest & (rest - 1) != 0),
            };
            if own_rank < rank {
                (choices, rank) = (cells, own_rank);
            }
        }
        if choices == 0 {
            self.best = Some((cost, placed));
            return;
        }
        for (cells, cost) in [(choices & !self.costly, cost), (choices & self.costly, cost + 1)] {
            for cell in members(cells) {
                let (placed, open) = (placed | 1 << cell, open & !self.tables.clashes[cell]);
                if let Some((best, _)) = self.best {
                    if self.effort == 0 || cost >= best {
                        return;
                    }
                    if cost + self.cost_to_come(placed, open) >= best {
                        continue;
                    }
                    self.effort -= 1;
                }
                self.extend(placed, open, cost);
            }
        }
    }

    /// The rows, or the columns, that have only costly cells left. They are the first houses.
    fn cost_to_come(&self, placed: Cells, open: Cells) -> u32 {
        let (settled, side) = (placed | open & !self.costly, self.tables.clashes.len().isqrt());
        let dear =
            |lines: &[Cells]| lines.iter().filter(|&line| line & settled == 0).count() as u32;
        self.tables.houses.chunks(side).take(2).map(dear).max().unwrap_or(0)
    }
}
