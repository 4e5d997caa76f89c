//! Steps that have no name: a packet of the closure, with a minimal trigger.

use itertools::Itertools;

use super::catalogue::Strategy;
use super::position::Position;
use super::step::{Author, Pattern, Step};
use crate::budget::{Budget, Unknown};
use crate::packet::PacketSet;
use crate::variety::Clauses;

/// So many candidates are compared, those first whose cell or house has the fewest others.
const VICTIMS: usize = 32;
const FIRST_ALLOWANCE: u64 = 1 << 10;
const LAST_ALLOWANCE: u64 = 1 << 14;

/// A step towards the closure, unless the position is there.
pub(super) fn next<const W: usize>(
    at: &Position<W>,
    closure: &PacketSet,
    budget: &mut Budget,
) -> Result<Option<Step>, Unknown> {
    let (set, geometry) = (at.packets(), &at.grid.geometry);
    let left = |constraint: usize| {
        geometry.constraints()[constraint].iter().filter(|&&i| !set.has(i)).count()
    };
    let tightness = |&index: &usize| geometry.constraints_of(index).map(left).min();
    let victims = (closure - &set).indices().sorted_by_key(tightness).take(VICTIMS).collect_vec();
    if victims.is_empty() {
        return Ok(None);
    }
    let victim = quickest(&set, &victims, budget)?;
    let trigger = set.minimal_trigger(victim, budget)?.expect("the set triggers its closure");
    Ok(Some(step(trigger, PacketSet::from_indices(geometry, [victim]))))
}

/// The victim that a solver refutes in the fewest steps. Its trigger tends to be the smallest.
fn quickest(set: &PacketSet, victims: &[usize], budget: &mut Budget) -> Result<usize, Unknown> {
    let (mut most, mut best) = (FIRST_ALLOWANCE, None);
    loop {
        for &victim in victims {
            let mut allowance = Budget::steps(most);
            let refuted = Clauses::new(set).board([], [victim], &mut allowance).is_ok();
            let spent = most - allowance.left();
            budget.spend(spent)?;
            if refuted {
                (most, best) = (spent - 1, Some(victim));
            }
        }
        match best {
            Some(victim) => return Ok(victim),
            None if most < LAST_ALLOWANCE => most *= 4,
            None => return Ok(victims[0]),
        }
    }
}

/// One step to the closure, unless the set is there.
pub(super) fn swoop(set: &PacketSet, budget: &mut Budget) -> Result<Option<Step>, Unknown> {
    let implied = &set.closure(budget)? - set;
    if implied.is_empty() {
        return Ok(None);
    }
    let mut trigger = set.minimise(budget)?;
    for index in trigger.clone().indices() {
        if trigger.without(index).triggers(&implied, budget)? {
            trigger.remove(index);
        }
    }
    Ok(Some(step(trigger, implied)))
}

fn step(trigger: PacketSet, implied: PacketSet) -> Step {
    let (author, level) = (Author::BuiltIn(Strategy::General), Strategy::General.level());
    Step { author, level, trigger, implied, pattern: Pattern::default() }
}
