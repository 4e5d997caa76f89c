//! Finds a template, the cells of one digit, with no thought of the other digits.

use super::target::Cells;
use crate::bits::{bits, mask_of};
use crate::budget::{Budget, Unknown};
use crate::packet::Geometry;

pub(super) struct Houses {
    houses: Vec<Cells>,
    /// For each cell, itself and its peers.
    pub clashes: Vec<Cells>,
}

impl Houses {
    pub fn of(geometry: &Geometry) -> Self {
        let clashes = |cell| mask_of(geometry.peers(cell).iter().copied().chain([cell]));
        let houses = geometry.houses().iter().map(|house| mask_of(house.cells.iter().copied()));
        Self {
            houses: houses.collect(),
            clashes: (0..geometry.cell_count()).map(clashes).collect(),
        }
    }

    /// A template within `open`, if there is any. `effort` nodes go into one with few of `costly`.
    pub fn template(
        &self,
        open: Cells,
        costly: Cells,
        effort: u32,
        budget: &mut Budget,
    ) -> Result<Option<Cells>, Unknown> {
        let mut finder = TemplateFinder { tables: self, costly, effort, best: None, nodes: 0 };
        finder.extend(0, open, 0);
        budget.spend(finder.nodes)?;
        Ok(finder.best.map(|(_, template)| template))
    }
}

/// Branch and bound for one cell in each house. It finds a template if there is one.
struct TemplateFinder<'a> {
    tables: &'a Houses,
    costly: Cells,
    /// The nodes that may still be spent on improving `best`.
    effort: u32,
    best: Option<(u32, Cells)>,
    nodes: u64,
}

impl TemplateFinder<'_> {
    fn extend(&mut self, placed: Cells, open: Cells, cost: u32) {
        self.nodes += 1;
        let mut choices = 0;
        let mut rank = u8::MAX;
        for &house in self.tables.houses.iter().filter(|&house| house & placed == 0) {
            let cells = house & open;
            if cells == 0 {
                return;
            }
            let cheap = cells & !self.costly;
            let rest = cells & (cells - 1);
            let own_rank = match (rest == 0, cheap == 0) {
                (true, _) => 0,
                (false, false) => 1 + u8::from(cheap & (cheap - 1) != 0),
                (false, true) => 3 + u8::from(rest & (rest - 1) != 0),
            };
            if own_rank < rank {
                choices = cells;
                rank = own_rank;
            }
        }
        if choices == 0 {
            self.best = Some((cost, placed));
            return;
        }
        for (cells, cost) in [(choices & !self.costly, cost), (choices & self.costly, cost + 1)] {
            for cell in bits(cells) {
                let placed = placed | 1 << cell;
                let open = open & !self.tables.clashes[cell];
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
        let settled = placed | open & !self.costly;
        let side = self.tables.clashes.len().isqrt();
        let costly_lines =
            |lines: &[Cells]| lines.iter().filter(|&line| line & settled == 0).count() as u32;
        self.tables.houses.chunks(side).take(2).map(costly_lines).max().unwrap_or(0)
    }
}
