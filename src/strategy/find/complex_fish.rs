//! Franken and mutant fish, with or without fins: fish whose bases and covers are any houses.
//!
//! Suppose that a victim holds, and strike out its peers. A fish of size n rules it out just when
//! n houses then have disjoint places that n − 1 houses cover; the last cover is one of the
//! victim's own. Only candidates that no template uses can be victims, so few are tried.
//!
//! Sizes are tried in turn, and a victim is done at its smallest. Such a fish has no smaller one
//! inside it, so each next base meets the covers so far, which keeps the search narrow.

use itertools::Itertools;

use super::fish::Fish;
use super::*;

/// The most base houses. A fish of that size is called a leviathan.
const MAX_SIZE: usize = 7;

pub(super) fn find<const W: usize>(
    at: &Position<W>,
    strategy: Strategy,
    finds: &mut Finds<W>,
) -> SearchResult {
    let mut victims = Marks::NONE;
    for digit in 0..at.grid.size {
        victims[digit] = template::unusable(at, digit, finds.budget)?;
    }
    for size in 1..=MAX_SIZE {
        let level = strategy.level() + size.saturating_sub(2) as u8;
        if !finds.wants(level) {
            break;
        }
        for (victim, digit) in victims.iter() {
            let left = at.open[digit] - at.grid.peers[victim];
            let unfilled = |&house: &usize| {
                at.grid.houses[house].meets(at.open[digit]) && !at.grid.houses[house].has(victim)
            };
            let mut search = FishSearch {
                at,
                finds,
                strategy,
                level,
                size,
                victim,
                digit,
                left,
                unfilled: (0..at.grid.houses.len()).filter(unfilled).collect(),
                base: Vec::new(),
                cover: Vec::new(),
                tried_bases: vec![false; at.grid.houses.len()],
                tried_covers: vec![false; at.grid.houses.len()],
                found: false,
            };
            search.add_base(Cells::NONE, Cells::NONE)?;
            if search.found {
                victims[digit] -= Cells::one(victim);
            }
        }
    }
    Ok(())
}

struct FishSearch<'a, 'b, const W: usize> {
    at: &'a Position<'a, W>,
    finds: &'a mut Finds<'b, W>,
    strategy: Strategy,
    level: u8,
    size: usize,
    victim: usize,
    digit: usize,
    /// The digit's places if the victim holds, and the houses that then still need it.
    left: Cells<W>,
    unfilled: Vec<usize>,
    base: Vec<usize>,
    cover: Vec<usize>,
    /// Houses that an earlier branch has tried, so that no fish is found twice.
    tried_bases: Vec<bool>,
    tried_covers: Vec<bool>,
    found: bool,
}

impl<const W: usize> FishSearch<'_, '_, W> {
    fn add_base(&mut self, body: Cells<W>, covered: Cells<W>) -> SearchResult {
        self.finds.budget.spend(1 + self.at.grid.extra_steps(self.unfilled.len() / 16))?;
        let mut tried = Vec::new();
        for number in 0..self.unfilled.len() {
            let house = self.unfilled[number];
            let places = self.at.grid.houses[house] & self.left;
            let joins = self.base.is_empty() || (places.meets(covered) && !places.meets(body));
            if joins && !self.tried_bases[house] && !self.cover.contains(&house) {
                self.tried_bases[house] = true;
                tried.push(house);
                self.base.push(house);
                self.add_cover(body | places, covered)?;
                self.base.pop();
            }
        }
        tried.into_iter().for_each(|house| self.tried_bases[house] = false);
        Ok(())
    }

    fn add_cover(&mut self, body: Cells<W>, covered: Cells<W>) -> SearchResult {
        let grid = self.at.grid;
        self.finds.budget.spend(grid.extra_steps(1))?;
        if self.strategy == Strategy::FrankenFish && !self.is_franken() {
            return Ok(());
        }
        let uncovered = body - covered;
        let Some(cell) = uncovered.first() else {
            if self.base.len() < self.size {
                return self.add_base(body, covered);
            }
            self.finds
                .budget
                .spend(grid.extra_steps(grid.geometry.houses_of(self.victim).len()))?;
            self.offer();
            return Ok(());
        };
        // Cells that are no peers of each other need a cover each.
        let strike = |rest: &Cells<W>| rest.first().map(|c| *rest - grid.peers[c] - Cells::one(c));
        let needed = std::iter::successors(Some(uncovered), strike).count() - 1;
        if self.cover.len() + needed >= self.size {
            return Ok(());
        }
        let mut tried = Vec::new();
        for &house in grid.geometry.houses_of(cell) {
            if !self.tried_covers[house] && !self.base.contains(&house) {
                self.tried_covers[house] = true;
                tried.push(house);
                self.cover.push(house);
                self.add_cover(body, covered | grid.houses[house])?;
                self.cover.pop();
            }
        }
        tried.into_iter().for_each(|house| self.tried_covers[house] = false);
        Ok(())
    }

    /// Whether the lines among the bases are parallel, and those among the covers cross them all.
    fn is_franken(&self) -> bool {
        let grid = self.at.grid;
        let line = |&house: &usize| grid.is_line[house].then_some(grid.houses[house]);
        let [base, cover] = [&self.base, &self.cover].map(|side| side.iter().filter_map(line));
        let parallel = [base.clone(), cover.clone()].into_iter().all(|mut lines| {
            lines.try_fold(Cells::NONE, |all, one| (!one.meets(all)).then_some(all | one)).is_some()
        });
        parallel && base.cartesian_product(cover).all(|(base, cover)| base.meets(cover))
    }

    /// Offers the fish with each house of the victim as its last cover.
    fn offer(&mut self) {
        let grid = self.at.grid;
        let degenerate = self.at.degenerate;
        self.found |= !degenerate;
        // One base alone is a locked candidate.
        if self.size == 1 && !degenerate {
            return;
        }
        for &own in grid.geometry.houses_of(self.victim) {
            self.cover.push(own);
            let only_lines = self.base.iter().chain(&self.cover).all(|&house| grid.is_line[house]);
            // A fish that loses houses may become one of a simpler kind.
            let fits = match self.strategy {
                Strategy::FrankenFish => self.is_franken() && (degenerate || !only_lines),
                _ => degenerate || !self.is_franken(),
            };
            if fits {
                self.found = true;
                let base = self.base.iter().copied().sorted().collect_vec();
                let cover = self.cover.iter().copied().sorted().collect_vec();
                let fish =
                    Fish { digit: self.digit, base: &base, cover: &cover, lost_fins: Cells::NONE };
                fish.offer(self.at, self.level, self.finds);
            }
            self.cover.pop();
        }
    }
}
