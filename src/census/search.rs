//! The search for one size: which method makes its parts, running them, and naming what they find.

use std::sync::atomic::{AtomicUsize, Ordering};

use itertools::Itertools;

use rustc_hash::FxHashSet;

use super::class::Class;
use super::listed::Listed;
use super::part::{PartResult, check_trigger_count};
use super::profile::Profiled;
use super::stabiliser::{Stabiliser, sort_key};
use super::target::{Layers, Target};
use crate::budget::{Budget, Unknown};

pub(super) struct CensusSearch {
    target: Target,
    stabiliser: Stabiliser,
    /// `None` if no board makes the target's placement, so that the empty set triggers it.
    method: Option<Method>,
}

pub(super) enum Method {
    Listed(Listed),
    Profiled(Box<Profiled>),
}

pub(super) type Choose = fn(&Target, &Stabiliser, &mut Budget) -> Result<Method, Unknown>;

impl Method {
    pub fn choose(
        target: &Target,
        stabiliser: &Stabiliser,
        budget: &mut Budget,
    ) -> Result<Self, Unknown> {
        Ok(match Listed::new(target, stabiliser, budget)? {
            Some(list) => Self::Listed(list),
            None => Self::Profiled(Profiled::new(target, stabiliser, budget)?.into()),
        })
    }
}

impl CensusSearch {
    pub fn new(target: Target, choose: Choose, budget: &mut Budget) -> Result<Self, Unknown> {
        let stabiliser = Stabiliser::of(&target)?;
        let board = target.board(&[0; 9], budget)?;
        let method = board.map(|_| choose(&target, &stabiliser, budget)).transpose()?;
        Ok(Self { target, stabiliser, method })
    }

    /// Whether it can tell, in practice, that there is no larger trigger.
    pub fn has_an_end(&self) -> bool {
        !matches!(self.method, Some(Method::Profiled(_)))
    }

    /// The size that was asked for, unless there are fewer useful packets.
    pub fn last_size(&self, max_size: Option<usize>) -> usize {
        let useful = self.target.useful.iter().map(|cells| cells.count_ones() as usize).sum();
        max_size.map_or(useful, |size| size.min(useful))
    }

    /// Lists the parts of a size, after those of the sizes below it.
    pub fn plan(&mut self, size: usize, budget: &mut Budget) -> Result<(), Unknown> {
        match &mut self.method {
            Some(Method::Profiled(profiled)) if size > 0 => {
                profiled.plan(&self.target, &self.stabiliser, size, budget)
            }
            _ => Ok(()),
        }
    }

    /// A checksum of the parts that are listed so far.
    pub fn digest(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        match &self.method {
            Some(Method::Listed(list)) => hasher.update(format!("{:?}", list.starts).as_bytes()),
            Some(Method::Profiled(profiled)) => {
                for part in profiled.parts.iter().flatten() {
                    hasher.update(&part.bytes().collect_vec());
                }
            }
            None => {}
        }
        hasher.finalize()
    }

    /// The classes of a size in the parts that `has` picks, and whether those have no larger ones.
    pub fn size(
        &self,
        size: usize,
        has: &dyn Fn(usize) -> bool,
        budget: &mut Budget,
        progress: impl Fn(usize) + Sync,
    ) -> Result<(Vec<Class>, bool), Unknown> {
        let Self { target, stabiliser, method } = self;
        let results = match method {
            None => vec![PartResult { triggers: vec![[0; 9]], may_have_larger: false }],
            Some(_) if size == 0 => {
                vec![PartResult { triggers: Vec::new(), may_have_larger: true }]
            }
            Some(Method::Listed(list)) => {
                run(&list.starts, has, budget, progress, |&start, budget| {
                    list.search(start, size, budget)
                })?
            }
            Some(Method::Profiled(profiled)) => {
                run(&profiled.parts[size], has, budget, progress, |part, budget| {
                    profiled.search(target, stabiliser, part, budget)
                })?
            }
        };
        let found = results.iter().flat_map(|result| result.triggers.iter().copied());
        let is_last = size == self.last_size(None)
            || self.has_an_end() && results.iter().all(|result| !result.may_have_larger);
        Ok((classes(target, stabiliser, found, budget)?, is_last))
    }
}

/// Runs the parts that `has` picks. `progress` is told their number each time that one is done.
fn run<P: Sync>(
    parts: &[P],
    has: &dyn Fn(usize) -> bool,
    budget: &mut Budget,
    progress: impl Fn(usize) + Sync,
    search: impl Fn(&P, &mut Budget) -> Result<PartResult, Unknown> + Sync,
) -> Result<Vec<PartResult>, Unknown> {
    let parts = (0..parts.len()).filter(|&at| has(at)).map(|at| &parts[at]).collect_vec();
    let found = AtomicUsize::new(0);
    budget.run_in_parallel(&parts, |part, budget| {
        let result = search(part, budget)?;
        let count = result.triggers.len();
        check_trigger_count(found.fetch_add(count, Ordering::Relaxed) + count)?;
        progress(parts.len());
        Ok(result)
    })
}

/// The classes of some triggers, in a fixed order.
fn classes(
    target: &Target,
    stabiliser: &Stabiliser,
    triggers: impl Iterator<Item = Layers> + Clone,
    budget: &mut Budget,
) -> Result<Vec<Class>, Unknown> {
    let mut unclassified: FxHashSet<_> =
        triggers.clone().map(|set| stabiliser.sorted(set)).collect();
    let mut firsts = Vec::new();
    for trigger in triggers {
        if unclassified.contains(&stabiliser.sorted(trigger)) {
            let class = stabiliser.class(trigger, budget)?;
            let first = *class.iter().min_by_key(|set| set.map(sort_key)).expect("it has a member");
            firsts.push((first, class.len() as u64 * stabiliser.relabellings(&first)));
            for member in &class {
                unclassified.remove(member);
            }
        }
    }

    firsts.sort_by_cached_key(|(first, _)| first.map(sort_key));
    let class = |(first, members)| {
        let trigger = target.packets(&first);
        Ok(Class { consistent: trigger.count(1, budget)? == 1, trigger, members })
    };
    firsts.into_iter().map(class).collect()
}
