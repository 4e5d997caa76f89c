//! Fish. If n base houses have a digit only inside n cover houses, the bases' n copies fill the
//! covers, and the digit leaves the rest of them: `r18c1245689!=3` triggers `r2345679c37!=3`.
//!
//! Base candidates outside the covers, or in two bases, are fins. Either a fin holds or the fish
//! does, so only what also sees every fin can go. A fish is sashimi if, without its fins, a base
//! would have one candidate. Here bases and covers are lines; `complex_fish` has the rest.

use super::*;
use crate::strategy::grid::Lattice;

pub(super) struct Fish<'a, const W: usize> {
    pub digit: usize,
    pub base: &'a [usize],
    pub cover: &'a [usize],
    /// Cells that count as fins although they have lost the digit.
    pub lost_fins: Cells<W>,
}

impl<const W: usize> Fish<'_, W> {
    /// The cells in at least one of some houses, and those in at least two.
    fn layers(at: &Position<W>, houses: &[usize]) -> (Cells<W>, Cells<W>) {
        houses
            .iter()
            .map(|&house| at.grid.houses[house])
            .fold((Cells::NONE, Cells::NONE), |(once, twice), house| {
                (once | house, twice | (once & house))
            })
    }

    pub fn offer(&self, at: &Position<W>, level: u8, finds: &mut Finds<W>) {
        let (base, in_two_bases) = Self::layers(at, self.base);
        let (cover, in_two_covers) = Self::layers(at, self.cover);
        let body = (base & cover) - in_two_bases;
        let fins = (base - body) & (at.open[self.digit] | self.lost_fins);
        let cleared = ((cover - base) | (body & in_two_covers)) & at.grid.seeing(fins);
        finds.add(level, Marks::of(self.digit, cleared), || {
            let pattern = Pattern {
                digits: 1 << self.digit,
                cells: (body & at.open[self.digit]).iter().collect(),
                base: self.base.to_vec(),
                cover: self.cover.to_vec(),
                fins: fins.iter().collect(),
                ..Pattern::default()
            };
            let mut sketch = PatternBuilder::new(at.grid, pattern);
            sketch.trigger[self.digit] = base - body - fins;
            sketch
        });
    }
}

pub(super) fn plain<const W: usize>(
    at: &Position<W>,
    size: usize,
    level: u8,
    finds: &mut Finds<W>,
) -> SearchResult {
    let shape = Shape::square(at, size);
    let mut masks = Vec::new();
    for digit in 0..at.grid.size {
        if at.open[digit].len() <= 2 * size && !at.degenerate {
            continue;
        }
        for lattice in at.grid.lattices(finds.budget)? {
            finds.budget.spend(at.grid.extra_steps(lattice.cost(size)))?;
            read(lattice, at.open[digit], &mut masks);
            shape.choose(
                &masks,
                |mask| shape.admits(mask),
                |bases, covers| {
                    offer(at, lattice, digit, (bases, covers), Cells::NONE, level, finds);
                },
            );
        }
    }
    Ok(())
}

/// Finds finned fish by their victims. Placing one would leave n bases with only n − 1 covers.
pub(super) fn finned<const W: usize>(
    at: &Position<W>,
    size: usize,
    strategy: Strategy,
    finds: &mut Finds<W>,
) -> SearchResult {
    use Strategy::*;
    let sashimi = matches!(strategy, SashimiXWing | SashimiSwordfish | SashimiJellyfish);
    let mut whole = Vec::new();
    let mut masks = Vec::new();
    for digit in 0..at.grid.size {
        for victim in template::unusable(at, digit, finds.budget)?.iter() {
            for lattice in at.grid.lattices(finds.budget)? {
                finds.budget.spend(at.grid.extra_steps(lattice.cost(size)))?;
                let holds_victim = |&cover: &usize| at.grid.houses[cover].has(victim);
                let Some(own) = lattice.covers.iter().position(holds_victim) else { continue };
                read(lattice, at.open[digit], &mut whole);
                read(lattice, at.open[digit] - at.grid.peers[victim], &mut masks);
                let shape = Shape { size, width: size - 1, padding: at.padding() & !(1 << own) };
                let is_apart = |mask: u16| (mask != 0 || at.degenerate) && mask >> own & 1 == 0;
                shape.choose(&masks, is_apart, |bases, others| {
                    let covers = others | 1 << own;
                    let mut lines = bases.iter().map(|&line| whole[line]);
                    let has_fins = lines.clone().any(|line| line & !covers != 0);
                    let mut lost_fins = Cells::NONE;
                    if at.degenerate && !has_fins {
                        lost_fins = outside(lattice, bases, covers) & at.grid.peers[victim];
                    }
                    // A finned fish that loses a corner looks like a sashimi one.
                    let looks_sashimi = lines.any(|line| !several(line & covers));
                    let fits = looks_sashimi == sashimi || (at.degenerate && !sashimi);
                    if fits && (has_fins || !lost_fins.is_empty()) {
                        let level = strategy.level();
                        offer(at, lattice, digit, (bases, covers), lost_fins, level, finds);
                    }
                });
            }
        }
    }
    Ok(())
}

/// The cells of some base lines that lie in none of the covers.
fn outside<const W: usize>(lattice: &Lattice, bases: &[usize], covers: u16) -> Cells<W> {
    let cells = bases.iter().flat_map(|&line| lattice.bases[line].1.iter().enumerate());
    cells.filter(|(cover, _)| covers >> cover & 1 == 0).map(|(_, &cell)| cell).collect()
}

/// For each base line, the covers in which it has one of `cells`.
fn read<const W: usize>(lattice: &Lattice, cells: Cells<W>, masks: &mut Vec<u16>) {
    let mask = |line: &[usize]| line.iter().rev().fold(0, |m, &c| m << 1 | u16::from(cells.has(c)));
    masks.clear();
    masks.extend(lattice.bases.iter().map(|(_, line)| mask(line)));
}

fn offer<const W: usize>(
    at: &Position<W>,
    lattice: &Lattice,
    digit: usize,
    (bases, covers): (&[usize], u16),
    lost_fins: Cells<W>,
    level: u8,
    finds: &mut Finds<W>,
) {
    let base: Vec<_> = bases.iter().map(|&line| lattice.bases[line].0).collect();
    let cover: Vec<_> = bits(covers).map(|line| lattice.covers[line]).collect();
    if at.grid.union(&base).len() == base.len() * at.grid.size {
        Fish { digit, base: &base, cover: &cover, lost_fins }.offer(at, level, finds);
    }
}
