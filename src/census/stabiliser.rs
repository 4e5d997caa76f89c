//! The symmetries that fix the target: moves of the cells, and relabellings of the other digits.
//!
//! Relabellings are dealt with by sorting layers, so only the moves are listed.

use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::FxHashSet;

use super::target::{Cells, Layers, MAX_CELLS, Target};
use crate::bits::bits;
use crate::budget::{Budget, Unknown};
use crate::group::PermGroup;
use crate::symmetry::Group;

/// The most moves that are listed. The search is right with any subgroup, only slower.
const MAX_LISTED: u32 = 100_000;

/// The most members of one class that are listed. They take about 600 MB.
const MAX_CLASS: usize = 1_800_000;

/// Where each cell goes.
pub(super) type Move = [u8; MAX_CELLS];

#[inline]
pub(super) fn image(how: &Move, cells: Cells) -> Cells {
    bits(cells).fold(0, |image, cell| image | 1 << how[cell])
}

pub(super) struct Stabiliser {
    digits: usize,
    generators: Vec<Move>,
    /// The whole group of moves, or a subgroup if it is too large.
    pub listed: Vec<Move>,
    /// For each cell, the first of its orbit, and the numbers of the listed moves that take it there.
    onto_first: Vec<(usize, Vec<u32>)>,
}

impl Stabiliser {
    pub fn of(target: &Target) -> Result<Self, Unknown> {
        let positions = Group::positions(&target.geometry)?;
        let perms = positions.generators().iter().map(|one| one.cells().clone()).collect_vec();
        let mut group = PermGroup::new(target.geometry.cell_count(), &perms);
        group = group.stabiliser(&[target.cell]);
        let generators = moves(&group);
        for cell in 0..group.degree() {
            if group.order() > BigUint::from(MAX_LISTED) {
                group = group.stabiliser(&[cell]);
            }
        }
        let mut onto_first = vec![(0, Vec::new()); group.degree()];
        for orbit in group.orbits() {
            let first = orbit.iter().copied().min().unwrap_or(0);
            orbit.iter().for_each(|&cell| onto_first[cell].0 = first);
        }
        let listed = elements(group);
        for (number, how) in (0..).zip(&listed) {
            for ((first, moves), &to) in onto_first.iter_mut().zip(how) {
                if usize::from(to) == *first {
                    moves.push(number);
                }
            }
        }
        Ok(Self { digits: target.digits(), generators, listed, onto_first })
    }

    /// The relabelling of a set that has its other digits in a fixed order.
    pub fn sorted(&self, mut layers: Layers) -> Layers {
        layers[1..self.digits].sort_unstable_by_key(|&cells| sort_key(cells));
        layers
    }

    /// A set's class, with one member for all that differ by a relabelling.
    pub fn class(&self, set: Layers, budget: &mut Budget) -> Result<Vec<Layers>, Unknown> {
        let start = self.sorted(set);
        let mut class = vec![start];
        let mut seen = FxHashSet::from_iter([start]);
        let mut next = 0;
        while let Some(&member) = class.get(next) {
            next += 1;
            budget.spend(self.generators.len() as u64)?;
            let moved = |how| self.sorted(member.map(|cells| image(how, cells)));
            class.extend(self.generators.iter().map(moved).filter(|&set| seen.insert(set)));
            if class.len() > MAX_CLASS {
                return Err(Unknown::TooLarge(format!(
                    "a class has over {MAX_CLASS} members to list"
                )));
            }
        }
        Ok(class)
    }

    /// The number of different sets that relabellings make of this one.
    pub fn relabellings(&self, sorted: &Layers) -> u64 {
        let factorial = |count: usize| (1..=count as u64).product::<u64>();
        let repeats = sorted[1..self.digits].iter().dedup_with_count();
        factorial(self.digits - 1) / repeats.map(|(count, _)| factorial(count)).product::<u64>()
    }

    /// The listed moves that keep each of these sets of cells in place.
    pub fn keeping(&self, sets: impl Iterator<Item = Cells>) -> Vec<&Move> {
        let mut kept = self.listed.iter().collect_vec();
        for cells in sets.filter(|&cells| cells != 0) {
            kept.retain(|how| bits(cells).all(|cell| cells >> how[cell] & 1 == 1));
        }
        kept
    }

    /// The sets of one more cell that come first in their classes, from one that does. Each class
    /// arises once, since a first set without its last cell is a first set (Read, 1978).
    pub fn first_extensions(
        &self,
        cells: Cells,
        allowed: Cells,
        budget: &mut Budget,
    ) -> Result<Vec<Cells>, Unknown> {
        let mut firsts = Vec::new();
        for larger in bits(allowed).filter(|&cell| 1 << cell > cells).map(|c| cells | 1 << c) {
            let own = bits(larger).collect_vec();
            let mut tried = 0;
            // An earlier image has a cell that is no later than this set's first.
            let rivals = own.iter().map(|&cell| &self.onto_first[cell]);
            let mut moves = rivals.filter(|rival| rival.0 <= own[0]).flat_map(|rival| &rival.1);
            let is_first = moves.all(|&number| {
                tried += 1;
                let how = &self.listed[number as usize];
                let differing = own.iter().fold(larger, |cells, &cell| cells ^ 1 << how[cell]);
                differing & differing.wrapping_neg() & !larger == 0
            });
            budget.spend(1 + tried / 32)?;
            firsts.extend(is_first.then_some(larger));
        }
        Ok(firsts)
    }
}

/// Sorts sets of cells: at the first cell in which two differ, the set that has it comes first.
#[inline]
pub(super) fn sort_key(cells: Cells) -> u128 {
    !cells.reverse_bits()
}

/// One way for a search to go on: it takes `cell`, and none of `barred`.
pub(super) struct Branch<'a> {
    pub cell: usize,
    pub barred: Cells,
    /// The moves that are left.
    pub group: Vec<&'a Move>,
}

/// Orbital branching (Ostrowski and others, 2011). A set that has one of `cells` meets a first of
/// their orbits, and some move then makes it hold that orbit's own cell.
pub(super) fn branches<'a>(
    group: &[&'a Move],
    cells: impl Iterator<Item = usize>,
) -> impl Iterator<Item = Branch<'a>> {
    let mut done: Cells = 0;
    cells.filter_map(move |cell| {
        if done >> cell & 1 == 1 {
            return None;
        }
        let barred = done;
        done = group.iter().fold(done | 1 << cell, |done, how| done | 1 << how[cell]);
        let mut group = if group.len() > 1 { group.to_vec() } else { Vec::new() };
        group.retain(|how| usize::from(how[cell]) == cell);
        Some(Branch { cell, barred, group })
    })
}

fn moves(group: &PermGroup) -> Vec<Move> {
    let mut needed = Vec::new();
    for perm in group.generators() {
        if !PermGroup::new(group.degree(), &needed).contains(perm) {
            needed.push(perm.clone());
        }
    }
    let to = |perm: &crate::group::Perm, cell| {
        if cell < perm.degree() { perm.image(cell) } else { cell }
    };
    needed.iter().map(|perm| std::array::from_fn(|cell| to(perm, cell) as u8)).collect()
}

/// Every element, as a product of one move from each link of a chain of stabilisers.
fn elements(mut group: PermGroup) -> Vec<Move> {
    let after = |second: &Move, first: &Move| first.map(|cell| second[usize::from(cell)]);
    let identity: Move = std::array::from_fn(|cell| cell as u8);
    let mut all = vec![identity];
    while let Some(orbit) = group.orbits().into_iter().max_by_key(Vec::len).filter(|o| o.len() > 1)
    {
        let cell = orbit[0];
        let generators = moves(&group);
        let mut link = vec![identity];
        let mut next = 0;
        while link.len() < orbit.len() {
            for moved in generators.iter().map(|how| after(how, &link[next])).collect_vec() {
                if link.iter().all(|other| other[cell] != moved[cell]) {
                    link.push(moved);
                }
            }
            next += 1;
        }
        all = all.iter().cartesian_product(&link).map(|(how, first)| after(how, first)).collect();
        group = group.stabiliser(&[cell]);
    }
    all
}
