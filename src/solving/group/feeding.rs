//! Which deduction feeds which: σ feeds τ if σ's implied packets meet τ's trigger.

use itertools::iproduct;
use num_traits::ToPrimitive;

use crate::budget::{Budget, Unknown};
use crate::solving::map::PacketMap;
use crate::solving::simple::Simple;

/// The most deductions.
const MAX_DEDUCTIONS: usize = 1000;

/// The feeding among some deductions, each of which toggles a packet.
pub(crate) struct Feeding {
    /// Each deduction that feeds another, and that other, by their indices.
    pub arrows: Vec<(usize, usize)>,
    /// The order of each pair's product.
    pub orders: Vec<Vec<usize>>,
}

impl Feeding {
    pub fn of(deductions: &[&Simple], budget: &mut Budget) -> Result<Self, Unknown> {
        let count = deductions.len();
        if count > MAX_DEDUCTIONS {
            let cause = format!("a diagram has at most {MAX_DEDUCTIONS} deductions, not {count}");
            return Err(Unknown::TooLarge(cause));
        }
        budget.spend((count * count).div_ceil(8) as u64)?;
        let feeds = |&(from, to): &(usize, usize)| {
            !deductions[from].implied().is_disjoint(deductions[to].trigger())
        };
        let arrows: Vec<_> = iproduct!(0..count, 0..count).filter(feeds).collect();
        // Two that do not feed each other commute.
        let row = |one| deductions.iter().map(|other| if one == other { 1 } else { 2 }).collect();
        let mut orders: Vec<Vec<usize>> = deductions.iter().map(row).collect();
        for &(from, to) in &arrows {
            let [left, right] = [from, to].map(|index| PacketMap::from(deductions[index].clone()));
            let order = (&left * &right).order(budget)?;
            orders[from][to] = order.to_usize().expect("an orbit has at most four sets");
            orders[to][from] = orders[from][to];
        }
        Ok(Self { arrows, orders })
    }

    /// A shortest list of deductions in which each feeds the next, and the last the first.
    pub fn shortest_cycle(&self, budget: &mut Budget) -> Result<Option<Vec<usize>>, Unknown> {
        let mut fed = vec![Vec::new(); self.orders.len()];
        self.arrows.iter().for_each(|&(from, to)| fed[from].push(to));
        let mut cycles = Vec::new();
        for start in 0..fed.len() {
            budget.spend(self.arrows.len().div_ceil(256) as u64)?;
            cycles.extend(shortest_cycle_through(start, &fed));
        }
        Ok(cycles.into_iter().min_by_key(Vec::len))
    }
}

fn shortest_cycle_through(start: usize, fed: &[Vec<usize>]) -> Option<Vec<usize>> {
    let mut parents = vec![None; fed.len()];
    let mut queue = std::collections::VecDeque::from([start]);
    while let Some(from) = queue.pop_front() {
        for &to in &fed[from] {
            if to == start {
                let mut cycle: Vec<_> =
                    std::iter::successors(Some(from), |&at| parents[at]).collect();
                cycle.reverse();
                return Some(cycle);
            }
            if parents[to].is_none() {
                parents[to] = Some(from);
                queue.push_back(to);
            }
        }
    }
    None
}
