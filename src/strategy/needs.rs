//! Which step needs which. A step needs an earlier one that implied a packet of its trigger.
//!
//! An arrow that follows from other arrows is left out. The clues' steps are too, as nearly every
//! step needs some.

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::{Family, Step};

pub(crate) struct Needs {
    /// The steps, by their places in the solution.
    pub shown: Vec<usize>,
    /// From a step to one that needs it, by their places in `shown`.
    pub arrows: Vec<(usize, usize)>,
}

impl Needs {
    /// Of the steps that `goal` needs, or all of them; with the singles or without.
    pub fn of(steps: &[Step], goal: Option<usize>, singles: bool) -> Self {
        let ancestors = ancestors(steps);
        let is_shown = |&n: &usize| {
            let is_wanted = match steps[n].family() {
                Family::Clue => return false,
                Family::Single => singles,
                _ => true,
            };
            goal == Some(n) || is_wanted && goal.is_none_or(|goal| ancestors[goal].contains(n))
        };
        let shown = (0..steps.len()).filter(is_shown).collect_vec();
        Self { arrows: arrows(&ancestors, &shown), shown }
    }
}

/// For each step, all the steps that it needs, however indirectly.
fn ancestors(steps: &[Step]) -> Vec<FixedBitSet> {
    let mut all: Vec<FixedBitSet> = Vec::new();
    for step in steps {
        let mut needed = FixedBitSet::with_capacity(steps.len());
        for earlier in (0..all.len()).filter(|&n| !steps[n].implied().is_disjoint(step.trigger())) {
            needed.insert(earlier);
            needed.union_with(&all[earlier]);
        }
        all.push(needed);
    }
    all
}

/// The arrows between the `shown` steps, by their places in that list.
fn arrows(ancestors: &[FixedBitSet], shown: &[usize]) -> Vec<(usize, usize)> {
    let needs = |later: usize, earlier: usize| ancestors[shown[later]].contains(shown[earlier]);
    let is_direct = |&(a, b): &(usize, usize)| {
        needs(b, a) && !(a + 1..b).any(|between| needs(b, between) && needs(between, a))
    };
    (0..shown.len()).array_combinations().map(<(_, _)>::from).filter(is_direct).collect()
}

#[cfg(test)]
mod tests {
    use petgraph::algo::has_path_connecting;
    use petgraph::graph::DiGraph;

    use super::*;
    use crate::budget::Budget;
    use crate::strategy::{Strategies, explain};

    #[test]
    fn the_arrows_are_the_fewest_that_keep_every_need() {
        let puzzle =
            "76.81..45..5...68..12...39......4...1...7...3..35......3....41..97...5..6...3...2"
                .parse()
                .unwrap();
        let explanation = explain(&puzzle, &Strategies::all(), &mut Budget::unlimited()).unwrap();
        let steps = explanation.steps();
        let all = (0..explanation.steps().len()).collect_vec();
        let direct = |&(a, b): &(usize, usize)| !steps[a].implied().is_disjoint(steps[b].trigger());
        let needs = all
            .iter()
            .copied()
            .array_combinations()
            .map(<(_, _)>::from)
            .filter(direct)
            .collect_vec();
        let drawn = arrows(&ancestors(steps), &all);
        let joins = |edges: &[(usize, usize)], (a, b): (usize, usize)| {
            let mut graph = DiGraph::<(), (), usize>::from_edges([(steps.len(), steps.len())]);
            graph.extend_with_edges(edges);
            has_path_connecting(&graph, a.into(), b.into(), None)
        };
        assert!(drawn.len() > 50 && drawn.iter().all(|arrow| needs.contains(arrow)));
        assert!(needs.iter().all(|&need| joins(&drawn, need)));
        for &arrow in &drawn {
            assert!(!joins(
                &drawn.iter().copied().filter(|&other| other != arrow).collect_vec(),
                arrow
            ));
        }
    }
}
