//! A smallest set that meets each of some sets, by branch and bound.

use std::collections::BTreeSet;

use dejaku::{Budget, Unknown};
use itertools::Itertools;

/// A smallest set that meets each of `sets`, which are sorted and not empty.
pub fn smallest(sets: &[Vec<usize>], budget: &mut Budget) -> Result<Vec<usize>, Unknown> {
    Ok(below(sets.to_vec(), usize::MAX, budget)?.expect("no set is empty"))
}

/// The numbers of some sets of which no two meet, chosen greedily.
pub fn disjoint(sets: &[Vec<usize>]) -> Vec<usize> {
    let counts = sets.iter().flatten().counts();
    let mut used = BTreeSet::new();
    let crowding = |&at: &usize| sets[at].iter().map(|member| counts[member]).sum::<usize>();
    let mut chosen = (0..sets.len()).sorted_by_cached_key(crowding).collect_vec();
    chosen.retain(|&at| {
        let is_apart = sets[at].iter().all(|member| !used.contains(member));
        used.extend(sets[at].iter().filter(|_| is_apart).copied());
        is_apart
    });
    chosen
}

/// A smallest one, if it has fewer than `limit` members.
fn below(
    mut sets: Vec<Vec<usize>>,
    mut limit: usize,
    budget: &mut Budget,
) -> Result<Option<Vec<usize>>, Unknown> {
    let mut best = None;
    loop {
        budget.spend(1 + sets.len() as u64)?;
        if sets.iter().any(Vec::is_empty) || disjoint(&sets).len() >= limit {
            return Ok(best);
        }
        let Some(narrowest) = sets.iter().min_by_key(|set| set.len()) else {
            return Ok(Some(Vec::new()));
        };
        let counts = sets.iter().flatten().counts();
        let member = *narrowest.iter().max_by_key(|member| counts[member]).expect("it has one");
        let rest = sets.iter().filter(|set| !set.contains(&member)).cloned().collect();
        if let Some(mut found) = below(rest, limit - 1, budget)? {
            found.push(member);
            limit = found.len();
            best = Some(found);
        }
        sets.iter_mut().for_each(|set| set.retain(|&other| other != member));
    }
}
