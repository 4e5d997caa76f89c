//! The classes of packet sets that share a closure, with their sizes, without listing the sets.
//!
//! The subsets of a closed set C are the classes of the closed sets within it. So the class of C
//! has 2^|C| sets, less those of the smaller closed sets. For V's own closure the classes are its
//! fibres. For the closure under some deductions they are the orbits of their primitives, since
//! each set reaches its closure one packet at a time, and no such step changes the closure.

use std::collections::BTreeMap;

use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::FxHashSet;

use crate::bits::{bits, mask_of};
use crate::budget::{Budget, Unknown};
use crate::group::factorial;
use crate::packet::{Geometry, PacketSet};

/// A packet set: bit i for the packet at index i.
pub(super) type Bits = u128;

const MAX_PACKETS: usize = 127;
const MAX_CLOSED: usize = 30_000;
/// The number of masks that are compared with a set in one step.
pub(super) const MASKS_PER_STEP: usize = 256;
/// The largest fibre for which the order of S is written out.
pub(super) const MAX_WRITTEN_FIBRE: u128 = 10_000;

pub(super) fn pack(set: &PacketSet) -> Bits {
    mask_of(set.indices())
}

pub(super) fn unpack(geometry: &Geometry, set: Bits) -> PacketSet {
    PacketSet::from_indices(geometry, bits(set))
}

fn too_large(geometry: &Geometry, what: String) -> Unknown {
    Unknown::TooLarge(format!(
        "{geometry} has 2^{} packet sets, and {what}; latin2 fits, and so do the fibres of latin3",
        geometry.packet_count()
    ))
}

/// The boards of a small geometry, which give the closure of any set.
pub(super) struct Boards {
    pub boards: Vec<Bits>,
    pub full: Bits,
}

impl Boards {
    /// An error unless the geometry's sets fit in [`Bits`].
    pub fn check_size(geometry: &Geometry) -> Result<(), Unknown> {
        if geometry.packet_count() > MAX_PACKETS {
            return Err(too_large(
                geometry,
                format!("more than the limit of {MAX_PACKETS} packets"),
            ));
        }
        Ok(())
    }

    pub fn of(geometry: &Geometry, budget: &mut Budget) -> Result<Self, Unknown> {
        Self::check_size(geometry)?;
        let mut search = PacketSet::empty(geometry).boards();
        let mut boards = Vec::new();
        while let Some(board) = search.next_within(budget)? {
            boards.push(pack(&board.packets()));
            if boards.len() > MAX_CLOSED {
                return Err(too_large(
                    geometry,
                    format!("more than the limit of {MAX_CLOSED} boards"),
                ));
            }
        }
        Ok(Self { boards, full: (1 << geometry.packet_count()) - 1 })
    }

    /// Charges the budget for a number of calls of [`Self::closure`].
    pub fn charge(&self, closures: usize, budget: &mut Budget) -> Result<(), Unknown> {
        budget.spend((closures * self.boards.len() / MASKS_PER_STEP) as u64)
    }

    pub fn closure(&self, set: Bits) -> Bits {
        let containing = self.boards.iter().filter(|&board| set & !board == 0);
        containing.fold(self.full, |common, board| common & board)
    }
}

/// The closed sets of a closure operator among the `wanted` sets, smallest first.
pub(super) fn closed_sets<E: From<Unknown>>(
    geometry: &Geometry,
    wanted: impl Fn(Bits) -> bool,
    close: impl Fn(Bits, &mut Budget) -> Result<Bits, E>,
    budget: &mut Budget,
) -> Result<Vec<Bits>, E> {
    let mut closed = Vec::from_iter(wanted(0).then(|| close(0, budget)).transpose()?);
    let mut seen = FxHashSet::from_iter(closed.clone());
    let mut next = 0;
    while let Some(&set) = closed.get(next) {
        next += 1;
        budget.spend(geometry.packet_count() as u64)?;
        for more in (0..geometry.packet_count())
            .map(|index| set | 1 << index)
            .filter(|&more| more != set && wanted(more))
        {
            closed.extend(Some(close(more, budget)?).filter(|&larger| seen.insert(larger)));
        }
        if closed.len() > MAX_CLOSED {
            return Err(too_large(
                geometry,
                format!("they fall into more than the limit of {MAX_CLOSED} classes"),
            )
            .into());
        }
    }
    closed.sort_by_key(|set| set.count_ones());
    Ok(closed)
}

/// How many classes there are of each size.
pub(crate) struct Sizes(pub BTreeMap<u128, usize>);

impl Sizes {
    /// The fibres of V.
    pub fn of_fibres(geometry: &Geometry, budget: &mut Budget) -> Result<Self, Unknown> {
        let boards = Boards::of(geometry, budget)?;
        let close =
            |set, budget: &mut Budget| boards.charge(1, budget).map(|()| boards.closure(set));
        Self::of_classes(geometry, |_| true, close, budget)
    }

    /// The classes under a closure operator, among the `wanted` sets, whose subsets are wanted too.
    pub(super) fn of_classes<E: From<Unknown>>(
        geometry: &Geometry,
        wanted: impl Fn(Bits) -> bool,
        close: impl Fn(Bits, &mut Budget) -> Result<Bits, E>,
        budget: &mut Budget,
    ) -> Result<Self, E> {
        let closed = closed_sets(geometry, wanted, close, budget)?;
        let mut sizes: Vec<u128> = Vec::new();
        for set in &closed {
            budget.spend((sizes.len() / MASKS_PER_STEP) as u64)?;
            let smaller = closed.iter().zip(&sizes).filter(|&(other, _)| other & !set == 0);
            sizes.push((1 << set.count_ones()) - smaller.map(|(_, size)| size).sum::<u128>());
        }
        Ok(Self(sizes.into_iter().counts().into_iter().collect()))
    }

    pub fn count(&self) -> usize {
        self.0.values().sum()
    }

    /// The order of the product of the classes' symmetric groups, if it is short enough to write.
    pub fn order(&self) -> Option<BigUint> {
        let power = |(&size, &count): (&u128, &usize)| {
            (size <= MAX_WRITTEN_FIBRE).then(|| factorial(size as usize).pow(count as u32))
        };
        self.0.iter().map(power).product()
    }

    /// The common logarithm of that order.
    pub fn log10_order(&self) -> f64 {
        let ln_factorial = |size: u128| match size as f64 {
            _ if size <= MAX_WRITTEN_FIBRE => (1..=size).map(|factor| (factor as f64).ln()).sum(),
            // Stirling's series, whose next term is below the rounding error here.
            n => n * n.ln() - n + (std::f64::consts::TAU * n).ln() / 2.0 + 1.0 / (12.0 * n),
        };
        self.0.iter().map(|(&size, &count)| count as f64 * ln_factorial(size)).sum::<f64>()
            / std::f64::consts::LN_10
    }
}
