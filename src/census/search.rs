//! The search for one size: which method makes its parts, running them, and naming what they find.

use std::sync::atomic::{AtomicU64, Ordering};

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::Class;
use super::listed::Listed;
use super::profile::Profiled;
use super::stabiliser::{Stabiliser, order};
use super::target::{Layers, Target};
use crate::budget::{Budget, Unknown};

pub(super) struct Search {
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

impl Search {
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

    /// Of the parts that are listed so far.
    pub fn digest(&self) -> u32 {
        let parts = match &self.method {
            Some(Method::Listed(list)) => format!("{:?}", list.starts).into_bytes(),
            Some(Method::Profiled(profiled)) => {
                profiled.parts.iter().flatten().flat_map(|part| part.bytes()).collect()
            }
            None => Vec::new(),
        };
        crc32fast::hash(&parts)
    }

    /// The classes of a size in the parts that `has` picks, and whether those have no larger ones.
    pub fn size(
        &self,
        size: usize,
        has: &dyn Fn(usize) -> bool,
        budget: &mut Budget,
        watch: impl Fn(usize) + Sync,
    ) -> Result<(Vec<Class>, bool), Unknown> {
        let Self { target, stabiliser, method } = self;
        let harvests = match method {
            None => vec![Harvest { triggers: vec![[0; 9]], cut: false }],
            Some(_) if size == 0 => vec![Harvest { triggers: Vec::new(), cut: true }],
            Some(Method::Listed(list)) => {
                run(&list.starts, has, budget, watch, |&start, budget| {
                    list.search(start, size, budget)
                })?
            }
            Some(Method::Profiled(profiled)) => {
                run(&profiled.parts[size], has, budget, watch, |part, budget| {
                    profiled.search(target, stabiliser, part, budget)
                })?
            }
        };
        let found = harvests.iter().flat_map(|harvest| harvest.triggers.iter().copied());
        let is_last = size == self.last_size(None)
            || self.has_an_end() && harvests.iter().all(|harvest| !harvest.cut);
        Ok((classes(target, stabiliser, found, budget)?, is_last))
    }
}

/// What one part of a search gives.
#[derive(Default)]
pub(super) struct Harvest {
    /// Minimal triggers of the size. Several may be of one class.
    pub triggers: Vec<Layers>,
    /// Whether the part might have gone on to larger ones.
    pub cut: bool,
}

/// Runs the parts that `has` picks. It fails exactly if their steps add up to more than the budget,
/// whatever their order: a part is given what the finished ones have left, and needs more only if
/// the sum does.
fn run<P: Sync>(
    parts: &[P],
    has: &dyn Fn(usize) -> bool,
    budget: &mut Budget,
    watch: impl Fn(usize) + Sync,
    search: impl Fn(&P, &mut Budget) -> Result<Harvest, Unknown> + Sync,
) -> Result<Vec<Harvest>, Unknown> {
    let parts = (0..parts.len()).filter(|&at| has(at)).map(|at| &parts[at]).collect_vec();
    let (spent, allowed) = (AtomicU64::new(0), budget.left());
    let one = |&part| {
        let given = allowed.saturating_sub(spent.load(Ordering::Relaxed));
        let mut own = budget.part(given);
        let harvest = search(part, &mut own)?;
        spent.fetch_add(given - own.left(), Ordering::Relaxed);
        watch(parts.len());
        Ok(harvest)
    };
    let harvests = parts.par_iter().with_max_len(1).map(one).collect::<Result<_, Unknown>>();
    budget.spend(if harvests.is_ok() { spent.into_inner() } else { allowed })?;
    harvests
}

/// The classes of some triggers, in a fixed order.
fn classes(
    target: &Target,
    stabiliser: &Stabiliser,
    triggers: impl Iterator<Item = Layers>,
    budget: &mut Budget,
) -> Result<Vec<Class>, Unknown> {
    let (mut seen, mut firsts) = (FxHashSet::default(), Vec::new());
    for trigger in triggers {
        if !seen.contains(&stabiliser.sorted(trigger)) {
            let class = stabiliser.class(trigger, budget)?;
            let first = *class.iter().min_by_key(|set| set.map(order)).expect("it has a member");
            firsts.push((first, class.len() as u64 * stabiliser.relabellings(&first)));
            seen.extend(class);
        }
    }
    firsts.sort_by_cached_key(|(first, _)| first.map(order));
    let class = |(first, members)| {
        let trigger = target.packets(&first);
        Ok(Class { consistent: trigger.board(budget)?.is_some(), trigger, members })
    };
    firsts.into_iter().map(class).collect()
}
