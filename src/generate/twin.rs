//! Disguised twins: images of a set under random symmetries.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::Random;
use crate::budget::{Budget, Unknown};
use crate::error::Result;
use crate::group::Perm;
use crate::packet::PacketSet;
use crate::prose::{counted, grouped};
use crate::symmetry::{Group, Symmetry};

/// The search for a new twin gives up after this many tries for each twin found so far.
const TRIES_PER_TWIN: usize = 40;

/// Images of a set, each with a symmetry that gives it. They differ from the set and from each
/// other, and end with an error when no more turn up.
///
/// Each gets a copy of the budget, and an image that is not new costs a step.
pub(crate) fn twins(
    set: &PacketSet,
    seed: u64,
    budget: &Budget,
) -> Result<impl Iterator<Item = Result<(PacketSet, Symmetry)>> + use<>> {
    let allowed = budget.clone();
    let mut shuffler =
        ProductReplacement::new(&Group::positions(set.geometry())?, Random::new(seed, 0));
    let set = set.clone();
    let mut seen = FxHashSet::from_iter([set.clone()]);
    let next = move || {
        let geometry = set.geometry();
        let tries = TRIES_PER_TWIN * (seen.len() + 25);
        let mut budget = allowed.clone();
        for _ in 0..tries {
            let digits = Perm::from_images(shuffler.random.shuffled(0..geometry.size()));
            let pi = Symmetry::new(geometry, shuffler.next(), digits.expect("it is a shuffle"));
            let twin = pi.apply(&set);
            if seen.insert(twin.clone()) {
                return Ok((twin, pi));
            }
            budget.spend(1)?;
        }
        let made = counted(seen.len() - 1, "twin");
        let tries = grouped(tries);
        Err(Unknown::TooLarge(format!("after {made}, {tries} random symmetries gave no other"))
            .into())
    };
    Ok(std::iter::repeat_with(next).take_while_inclusive(Result::is_ok))
}

/// Nearly uniform members of a group, by product replacement with an accumulator.
struct ProductReplacement {
    slots: Vec<Perm>,
    product: Perm,
    random: Random,
}

impl ProductReplacement {
    fn new(group: &Group, random: Random) -> Self {
        let product = Perm::identity(group.geometry().cell_count());
        let mut slots = vec![product.clone(); 10];
        slots.extend(group.generators().iter().map(|pi| pi.cells().clone()));
        let mut shuffler = Self { slots, product, random };
        (0..40).for_each(|_| _ = shuffler.next());
        shuffler
    }

    fn next(&mut self) -> Perm {
        let count = self.slots.len();
        for _ in 0..count {
            let slot = self.random.below(count);
            let other = (slot + 1 + self.random.below(count - 1)) % count;
            self.slots[slot] = &self.slots[slot] * &self.slots[other];
            self.product = &self.product * &self.slots[slot];
        }
        self.product.clone()
    }
}
