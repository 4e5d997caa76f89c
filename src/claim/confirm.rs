//! Has the checker confirm what an engine found. Where the two disagree, there is no verdict.

use crate::budget::{Budget, Unknown};
use crate::check::witness;
use crate::packet::PacketSet;
use crate::solving::Simple;

pub(super) fn confirm(agrees: bool) -> Result<(), Unknown> {
    agrees.then_some(()).ok_or(Unknown::Unconfirmed)
}

/// Confirms that `trigger` implies `packets`.
pub(super) fn confirm_implication(
    trigger: &PacketSet,
    packets: &PacketSet,
    budget: &mut Budget,
) -> Result<(), Unknown> {
    let deduction = Simple::new_unchecked(trigger.clone(), packets - trigger);
    confirm(deduction.lemmas(budget)?.is_some())
}

/// The closure of a set, with a derivation of its packets and a board that lacks each other one.
pub(super) fn confirmed_closure(
    set: &PacketSet,
    budget: &mut Budget,
) -> Result<PacketSet, Unknown> {
    let closure = set.closure(budget)?;
    confirm_implication(set, &closure, budget)?;
    let mut unseen = closure.complement();
    for index in closure.absent() {
        if unseen.has(index) {
            let board = closure.with_clue(index).board(budget)?.ok_or(Unknown::Unconfirmed)?;
            confirm(witness::completes(set, &board) && board.places(index))?;
            board.placements().for_each(|placed| unseen.remove(placed));
        }
    }
    Ok(closure)
}
