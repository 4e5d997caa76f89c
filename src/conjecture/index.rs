//! The index in S of a family's group on the packet puzzles, from its action on each fibre.
//!
//! **Signs.** The subsets of a closed set C are a union of fibres, so the signs on them say as much
//! as the signs on the fibres. On them F(T, k) makes 2^(|C| − |T| − 1) swaps if T lies in C, and
//! otherwise none. So it is odd there only for C = T ∪ {k}, and the rank of the family's signs is
//! the number of closed sets of that form.
//!
//! **The rest.** Let the group be a giant on each fibre. Alternating groups of five or more points
//! are simple, so it holds their product unless two fibres move in step, and they cannot if some
//! primitive moves only one. Fibres of three or four sets are independent if their signs differ.
//! Then only signs are missing, and the index is 2^(fibres − rank).

use std::collections::BTreeMap;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::action::{Action, Giant};
use super::family::Family;
use super::fibres::{Boards, closed_sets, unpack};
use super::subsets::Subsets;
use crate::budget::Budget;
use crate::error::Result;
use crate::packet::Geometry;

/// What a family does on one fibre.
#[derive(Clone, Copy)]
struct Part {
    size: usize,
    orbits: usize,
    giant: Option<Giant>,
    /// The number of primitives whose triggers lie in the fibre.
    primitives: usize,
    /// The closed set is T ∪ {k} for some primitive.
    has_own_sign: bool,
    /// No smaller closed set holds all the primitives that act on the fibre.
    is_spanned: bool,
}

impl Part {
    fn of(subsets: &Subsets, family: &Family, budget: &mut Budget) -> Result<Self> {
        let action = Action::new(subsets, family, budget)?;
        let full = subsets.full();
        let mut primitives = 0;
        let mut span = 0;
        for primitive in &action.primitives {
            primitives += usize::from(subsets.triggers(primitive.trigger, full, budget)?);
            span |= primitive.union();
        }
        Ok(Self {
            size: action.size(),
            orbits: action.orbit_count(),
            giant: action.giant(budget)?,
            primitives,
            has_own_sign: action.primitives.iter().any(|primitive| primitive.union() == full),
            is_spanned: subsets.triggers(span, full, budget)?,
        })
    }

    /// If this holds for every fibre, the group has each permutation that is even on all fibres.
    fn is_independent(&self) -> bool {
        match self.size {
            1 => true,
            2..=4 => self.giant == Some(Giant::Symmetric) && self.has_own_sign,
            _ => self.giant.is_some() && self.is_spanned,
        }
    }
}

#[derive(Default)]
pub(crate) struct OnPuzzles {
    /// The number of primitives with a consistent trigger.
    pub primitives: usize,
    pub orbits: usize,
    /// The number of fibres of each size and group.
    pub fibres: BTreeMap<(usize, Option<Giant>), usize>,
    /// The number of fibres with more than one set, which is the rank of the signs of S.
    pub signs: usize,
    pub sign_rank: usize,
    /// `None` if it is not settled by the argument above. It is then more than 1.
    pub index: Option<BigUint>,
}

impl OnPuzzles {
    pub fn of(family: &Family, geometry: &Geometry, budget: &mut Budget) -> Result<Self> {
        let boards = Boards::of(geometry, budget)?;
        let is_consistent = |set| boards.closure(set) != boards.full;
        let close =
            |set, budget: &mut Budget| boards.charge(1, budget).map(|()| boards.closure(set));
        let is_symmetric = !matches!(family, Family::Listed(_));
        let family = family.expanded(geometry, budget)?;

        let mut whole = Self::default();
        let mut is_independent = true;
        let mut known = FxHashMap::default();
        for closed in closed_sets(geometry, is_consistent, close, budget)? {
            let mut closed = unpack(geometry, closed);
            // A family that the grid's symmetries keep acts alike on equivalent fibres.
            if is_symmetric {
                closed = closed.canonical(budget)?;
            }
            let part = match known.get(&closed) {
                Some(&part) => part,
                None => Part::of(&Subsets::with_boards(&closed, Some(&boards))?, &family, budget)?,
            };
            known.insert(closed, part);
            whole.primitives += part.primitives;
            whole.orbits += part.orbits;
            *whole.fibres.entry((part.size, part.giant)).or_default() += 1;
            whole.signs += usize::from(part.size > 1);
            whole.sign_rank += usize::from(part.has_own_sign);
            is_independent &= part.is_independent();
        }
        whole.index = is_independent.then(|| BigUint::from(1u8) << (whole.signs - whole.sign_rank));
        Ok(whole)
    }
}
