//! Templates. On a board, a digit's cells meet every house once. A candidate that is in no such
//! template goes, and one that is in every template is placed.
//!
//! No argument about one digit can do more, so the other one-digit finders ask here first.

use super::*;
use crate::budget::Budget;
use crate::strategy::grid::Grid;

/// The open candidates of a digit that no template uses.
pub(super) fn doomed<const W: usize>(
    at: &Position<W>,
    digit: usize,
    budget: &mut Budget,
) -> Result<Cells<W>, Unknown> {
    let open = at.open[digit];
    let (examined, mut doomed) = at.doomed[digit].get();
    if examined == open {
        return Ok(doomed);
    }
    doomed &= open;
    let mut search = Search::new(at.grid, at.settled[digit], budget);
    let mut unseen = open - doomed;
    while let Some(cell) = unseen.first() {
        search.fresh = unseen;
        match search.template(open - doomed - at.grid.peers[cell])? {
            Some(template) if template.has(cell) => unseen -= template,
            _ => doomed |= Cells::one(cell),
        }
        unseen -= doomed;
    }
    at.doomed[digit].set((open, doomed));
    Ok(doomed)
}

pub(super) fn find<const W: usize>(at: &Position<W>, finds: &mut Finds<W>) -> Searched {
    let (grid, level) = (at.grid, Strategy::Template.level());
    for digit in 0..grid.size {
        let doomed = doomed(at, digit, finds.budget)?;
        let used = at.open[digit] - doomed;
        let certain: Cells<W> = used.iter().filter(|&cell| !grid.peers[cell].meets(used)).collect();
        for cell in (certain | (doomed - grid.seeing_any(certain))).iter() {
            // The cells that a counterexample would avoid.
            let (conclusion, avoided) = match certain.has(cell) {
                true => (grid.rivals(cell, digit), Cells::one(cell)),
                false => (Marks::of(digit, Cells::one(cell)), grid.peers[cell]),
            };
            if !finds.add_packets(level, conclusion) || !finds.wants_patterns() {
                continue;
            }
            let mut trigger = grid.cells - at.open[digit] - at.settled[digit] - avoided;
            let mut search = Search::new(grid, Cells::NONE, finds.budget);
            for spare in trigger.iter().map(Cells::one) {
                if search.template(grid.cells - (trigger - spare) - avoided)?.is_none() {
                    trigger -= spare;
                }
            }
            finds.add(level, conclusion, || {
                let mut sketch = single::placing(at, cell, digit, None);
                sketch.pattern.placed.take_if(|_| !certain.has(cell));
                sketch.trigger[digit] = trigger;
                sketch
            });
        }
    }
    Ok(())
}

struct Search<'a, const W: usize> {
    grid: &'a Grid<W>,
    budget: &'a mut Budget,
    /// The houses to fill, each with how often it ran empty. Turning to those first keeps a fault
    /// in one corner of a Samurai from being met again for each template of the others.
    houses: Vec<(Cells<W>, usize)>,
    /// Cells to try first.
    fresh: Cells<W>,
}

impl<'a, const W: usize> Search<'a, W> {
    fn new(grid: &'a Grid<W>, settled: Cells<W>, budget: &'a mut Budget) -> Self {
        let houses = grid.houses.iter().filter(|house| !house.meets(settled));
        Self { grid, budget, houses: houses.map(|&house| (house, 1)).collect(), fresh: Cells::NONE }
    }

    /// A template within these cells.
    fn template(&mut self, cells: Cells<W>) -> Result<Option<Cells<W>>, Unknown> {
        self.extend(cells, Cells::NONE, self.houses.len())
    }

    /// The first `pending` houses may still be unfilled. Filled ones are moved behind them.
    fn extend(
        &mut self,
        cells: Cells<W>,
        placed: Cells<W>,
        mut pending: usize,
    ) -> Result<Option<Cells<W>>, Unknown> {
        self.budget.spend(1 + self.grid.extra_steps(pending / 64))?;
        let (mut best, mut fewest, mut weight) = (Cells::NONE, 1, 0);
        let mut forced = Cells::NONE;
        for number in (0..pending).rev() {
            let (house, failures) = self.houses[number];
            let places = house & cells;
            if house.meets(placed) {
                pending -= 1;
                self.houses.swap(number, pending);
            } else if places.is_empty() {
                self.houses[number].1 += 1;
                return Ok(None);
            } else if places.only().is_some() {
                forced |= places;
            } else if forced.is_empty() && places.len() * weight < fewest * failures {
                (best, fewest, weight) = (places, places.len(), failures);
            }
        }
        if pending == 0 {
            return Ok(Some(placed));
        }
        if !forced.is_empty() {
            let seen = self.grid.seeing_any(forced);
            return match seen.meets(forced) {
                true => Ok(self.blame(seen & forced, pending)),
                false => self.extend(cells - seen, placed | forced, pending),
            };
        }
        for cell in (best & self.fresh).iter().chain((best - self.fresh).iter()) {
            let (cells, placed) = (cells - self.grid.peers[cell], placed | Cells::one(cell));
            if let Some(template) = self.extend(cells, placed, pending)? {
                return Ok(Some(template));
            }
        }
        Ok(None)
    }

    fn blame(&mut self, clash: Cells<W>, pending: usize) -> Option<Cells<W>> {
        let involved = self.houses[..pending].iter_mut().filter(|(house, _)| house.meets(clash));
        involved.for_each(|(_, failures)| *failures += 1);
        None
    }
}
