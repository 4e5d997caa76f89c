//! Almost locked sets: n cells of a house with n + 1 digits. Such a set can lack only one of its
//! digits, so any two of them are strongly linked. A digit is restricted between two sets if all
//! its cells in one see all its cells in the other; then one of the sets lacks it.
//!
//! The wing and the longer chains of sets are found in `chain`.

use itertools::Itertools;

use super::*;
use crate::strategy::catalogue::Family;

#[derive(Clone)]
pub(in crate::strategy) struct AlmostLocked<const W: usize> {
    pub cells: Cells<W>,
    pub digits: u16,
    /// For each digit, its open cells that see all its cells here.
    seeing: Marks<W>,
}

impl<const W: usize> AlmostLocked<W> {
    pub(super) fn group(&self, at: &Position<W>, digit: usize) -> Group<W> {
        Group { digit, cells: self.cells & at.open[digit] }
    }

    /// Adds to the trigger that the set has only its digits, and where it has those in `placed`.
    fn show<'a>(
        &self,
        at: &Position<W>,
        sketch: PatternBuilder<'a, W>,
        placed: u16,
    ) -> PatternBuilder<'a, W> {
        let mut sketch =
            sketch.cells_hold(self.cells, self.digits).set(at.candidates_in(self.cells));
        sketch.trigger |= Marks::block(placed & self.digits, self.cells) - at.open;
        sketch
    }

    pub(super) fn link<'a>(
        &self,
        at: &Position<W>,
        sketch: PatternBuilder<'a, W>,
        from: usize,
        to: usize,
    ) -> PatternBuilder<'a, W> {
        let sketch = self.show(at, sketch, 1 << from | 1 << to);
        sketch.link(self.group(at, from).marks(), self.group(at, to).marks(), true, None)
    }
}

/// All the position's sets, smallest first.
pub(super) fn all<'a, const W: usize>(at: &'a Position<W>) -> &'a [AlmostLocked<W>] {
    at.almost_locked.get_or_init(|| {
        let open = at.open.cells() - at.cells_with_one_digit();
        let mut found = Vec::new();
        for (house, &cells) in at.grid.houses.iter().enumerate() {
            let almost = subsets(at, cells & open).into_iter().filter(|&(cells, size, digits)| {
                count(digits) == size + 1 && at.grid.houses_around(cells).next() == Some(house)
            });
            found.extend(almost);
        }
        found.sort_by_key(|&(_, size, _)| size);
        let complete = |(cells, _, digits): (Cells<W>, usize, u16)| {
            let mut seeing = Marks::NONE;
            bits(digits).for_each(|d| seeing[d] = at.grid.seeing(cells & at.open[d]) & at.open[d]);
            AlmostLocked { cells, digits, seeing }
        };
        found.into_iter().map(complete).collect()
    })
}

/// The degenerate form of every pattern of almost locked sets: one set has lost a digit. It is then
/// locked, and has each digit that is left. What follows from that is a smaller pattern.
pub(super) fn locked<const W: usize>(
    at: &Position<W>,
    strategy: Strategy,
    finds: &mut Finds<W>,
) -> SearchResult {
    let grid = at.grid;
    let largest = match strategy.family() {
        Family::Als | Family::SueDeCoq => grid.size - 1,
        // Its strong links within a house degenerate too, and a whole house is always locked.
        _ if strategy == Strategy::AlsAic => grid.size,
        _ => return Ok(()),
    };
    for &house in &grid.houses {
        finds.budget.spend(1 << grid.size >> 4)?;
        for (cells, size, digits) in subsets(at, house) {
            if count(digits) != size || size > largest {
                continue;
            }
            for digit in bits(digits) {
                let places = cells & at.open[digit];
                finds.add(strategy.level(), Marks::of(digit, grid.seeing(places)), || {
                    let pattern = Pattern { digits: 1 << digit, ..Pattern::default() };
                    let mut sketch = PatternBuilder::new(grid, pattern).cells_hold(cells, digits);
                    sketch.trigger[digit] |= cells - places;
                    sketch.set(at.candidates_in(cells))
                });
            }
        }
    }
    Ok(())
}

/// With a restricted digit x, one of two sets is locked, so a digit z of both is in one of them.
/// With two restricted digits each set lacks one, and both are locked.
pub(super) fn xz<const W: usize>(at: &Position<W>, finds: &mut Finds<W>) -> SearchResult {
    let sets = all(at);
    finds.budget.spend((sets.len() * sets.len() / 64) as u64)?;
    for x in 0..at.grid.size {
        let with_x = sets.iter().filter(|set| !set.seeing[x].is_empty());
        let with_x = with_x.map(|set| (set.cells & at.open[x], set)).collect_vec();
        for (number, &(_, a)) in with_x.iter().enumerate() {
            finds.budget.spend(at.grid.extra_steps(number / 256))?;
            let seen = a.seeing[x];
            for &(_, b) in with_x[..number].iter().filter(|(cells, _)| cells.is_within(seen)) {
                offer_pair(at, [b, a], x, finds);
            }
        }
    }
    Ok(())
}

fn offer_pair<const W: usize>(
    at: &Position<W>,
    [a, b]: [&AlmostLocked<W>; 2],
    x: usize,
    finds: &mut Finds<W>,
) {
    let level = Strategy::AlsXz.level();
    for z in bits(a.digits & b.digits & !(1 << x)) {
        let chain = || {
            let pattern = Pattern { digits: 1 << x | 1 << z, ..Pattern::default() };
            let sketch = a.link(at, PatternBuilder::new(at.grid, pattern), z, x);
            b.link(at, sketch.weak(a.group(at, x), b.group(at, x)), x, z)
        };
        if !b.group(at, z).cells.is_within(a.seeing[z]) {
            if a.seeing[z].meets(b.seeing[z]) {
                finds.add(level, Marks::of(z, a.seeing[z] & b.seeing[z]), chain);
            }
        } else if x < z {
            let mut cleared = a.seeing | b.seeing;
            [x, z].into_iter().for_each(|digit| cleared[digit] = a.seeing[digit] & b.seeing[digit]);
            finds.add(level, cleared, || {
                let mut sketch = chain().weak(b.group(at, z), a.group(at, z));
                for (set, digit) in [a, b].into_iter().cartesian_product(0..at.grid.size) {
                    // Inside the set's house it does not matter which cell has the digit.
                    if !(set.seeing[digit] & cleared[digit]).is_within(at.grid.seeing(set.cells)) {
                        sketch.trigger[digit] |= set.cells - at.open[digit];
                    }
                }
                sketch
            });
        }
    }
}

/// Each digit of a stem cell would lock a petal, and every petal has z.
pub(super) fn death_blossom<const W: usize>(
    at: &Position<W>,
    finds: &mut Finds<W>,
) -> SearchResult {
    let grid = at.grid;
    let sets = all(at);
    finds.budget.spend(sets.len() as u64)?;
    // What each placement rules out by locking one set.
    let mut locks_out = vec![Marks::NONE; grid.geometry.packet_count()];
    for set in sets {
        for digit in bits(set.digits) {
            let others = set.seeing - Marks::of(digit, Cells::ALL);
            set.seeing[digit].iter().for_each(|stem| locks_out[grid.index(stem, digit)] |= others);
        }
    }
    for stem in (at.open.cells() - at.cells_with_one_digit()).iter() {
        let digits = bits(at.digits[stem]);
        let victims = digits.clone().fold(at.open, |all, d| all & locks_out[grid.index(stem, d)]);
        let level = Strategy::DeathBlossom.level();
        if !finds.add_packets(level, victims) || !finds.wants_patterns() {
            continue;
        }
        for (victim, z) in victims.iter() {
            finds.budget.spend(grid.extra_steps(sets.len() / 64))?;
            let petal = |digit: usize| {
                let fits = |set: &&AlmostLocked<W>| {
                    set.seeing[digit].has(stem) && set.seeing[z].has(victim)
                };
                Some((digit, sets.iter().find(fits)?))
            };
            let petals = digits.clone().filter_map(petal).collect_vec();
            let cleared = petals.iter().fold(grid.cells, |all, (_, set)| all & set.seeing[z]);
            finds.add(level, Marks::of(z, cleared), || {
                let pattern = Pattern { digits: 1 << z, cells: vec![stem], ..Pattern::default() };
                let start = PatternBuilder::new(grid, pattern)
                    .cells_hold(Cells::one(stem), at.digits[stem]);
                petals.iter().fold(start, |sketch, &(digit, set)| {
                    set.link(
                        at,
                        sketch.weak(Group::one(stem, digit), set.group(at, digit)),
                        digit,
                        z,
                    )
                })
            });
        }
    }
    Ok(())
}
