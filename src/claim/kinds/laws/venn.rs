//! Shows that a goal cannot be met, on any grid, from the Venn diagram of its variables.
//!
//! Every term is a union of the diagram's regions, and a board lies in V(term) exactly when it
//! contains each of those regions. So a formula depends only on which regions are occupied, and on
//! which types of board occur, a type being the regions that the board contains. We list the
//! occupied regions, and allow every type that no formula rules out. If even that does not meet the
//! goal, nothing does. The converse is false, since a grid need not have those types.
//!
//! One fact about grids is used: if there is a board, then each packet is missing from some board,
//! because relabelling the digits keeps the rules.

use itertools::Itertools;

use super::law::Goal;
use crate::budget::{Budget, Unknown};
use crate::conjecture::{Domain, Mask};

/// Whether the goal is impossible on every grid that has a board, or on every grid that has none.
pub(super) fn rules_out(
    goal: &Goal,
    has_boards: bool,
    budget: &mut Budget,
) -> Result<bool, Unknown> {
    // Bit i of a mask is the region inside just those variables that are the bits of i + 1.
    let regions = (1 << goal.variables) - 1;
    let circle = |variable: usize| -> Mask {
        (0..regions).filter(|region| (region + 1) >> variable & 1 == 1).map(|at| 1 << at).sum()
    };
    for occupied in 0..1 << regions {
        let values = (0..goal.variables).map(|variable| circle(variable) & occupied).collect_vec();
        let types = (0..=occupied).filter(|board| has_boards && board & !occupied == 0);
        let types = types.collect_vec();
        budget.spend(1 + types.len() as u64)?;
        let types = allowed_types(goal, &values, types);
        let in_every_board = types.iter().fold(occupied, |common, board| common & board);
        let is_like_the_grid = !has_boards || !types.is_empty() && in_every_board == 0;
        if is_like_the_grid && is_met(goal, &values, &types) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// V(set), where there is only one board.
fn only(board: Mask) -> impl Fn(Mask) -> u64 {
    move |set| u64::from(set & !board == 0)
}

/// Drops the types that break a formula which speaks of every board.
fn allowed_types(goal: &Goal, values: &[Mask], mut types: Vec<Mask>) -> Vec<Mask> {
    for &(formula, truth) in &goal.formulas {
        if formula.is_about_boards() && formula.is_universal() == truth {
            types.retain(|&board| formula.holds(values, &only(board)) == truth);
        }
    }
    types
}

/// Checks all that [`allowed_types`] has not: the formulas about packets, and that each board that
/// the goal needs has an allowed type.
fn is_met(goal: &Goal, values: &[Mask], types: &[Mask]) -> bool {
    let is_consistent = |&set: &Mask| types.iter().any(|board| set & !board == 0);
    let in_domain = goal.domain == Domain::Sets || values.iter().all(is_consistent);
    in_domain
        && goal.formulas.iter().all(|&(formula, truth)| {
            if !formula.is_about_boards() {
                return formula.holds(values, &|_| 0) == truth;
            }
            formula.is_universal() == truth
                || types.iter().any(|&board| formula.holds(values, &only(board)) == truth)
        })
}
