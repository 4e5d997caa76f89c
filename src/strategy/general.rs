//! Steps that have no name: a packet of the closure, with a minimal trigger.
//!
//! The packet is taken from a cell or house with the fewest candidates, so that it usually opens a
//! single. The packets that are easiest to refute have triggers only a tenth smaller, and a
//! solution needs more than twice as many of them.

use super::catalogue::Strategy;
use super::position::Position;
use super::step::{Pattern, Source, Step};
use crate::budget::{Budget, Unknown};
use crate::packet::PacketSet;

/// A step towards the closure, unless the position is there.
pub(super) fn next<const W: usize>(
    at: &Position<W>,
    closure: &PacketSet,
    budget: &mut Budget,
) -> Result<Option<Step>, Unknown> {
    let set = at.packets();
    let geometry = &at.grid.geometry;
    let left = |constraint: usize| {
        geometry.constraints()[constraint].iter().filter(|&&i| !set.has(i)).count()
    };
    let tightness = |&index: &usize| geometry.constraints_of(index).map(left).min();
    let Some(victim) = (closure - &set).indices().min_by_key(tightness) else { return Ok(None) };
    let trigger = set.minimal_trigger(victim, budget)?.expect("the set triggers its closure");
    Ok(Some(step(trigger, PacketSet::from_indices(geometry, [victim]))))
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
    let source = Source::BuiltIn(Strategy::General);
    let level = Strategy::General.level();
    Step { source, level, trigger, implied, pattern: Pattern::default() }
}
