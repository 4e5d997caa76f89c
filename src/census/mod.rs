//! Every minimal trigger of a packet, up to the symmetries that fix the packet.
//!
//! The census goes size by size. The search for a size is a list of parts that share nothing but
//! fixed tables, so they can run in any order, and a part always takes the same number of steps.
//! Each part gives minimal triggers, and each class is then counted by listing its members.
//!
//! ```
//! use dejaku::census::Census;
//! use dejaku::{Budget, Packet};
//!
//! let packet = Packet { row: 1, column: 1, digit: 1 };
//! let census = Census::take(&"latin3".parse()?, packet, None, &mut Budget::unlimited())?;
//! assert!(census.is_complete());
//! assert_eq!(census.sizes().iter().flatten().map(|class| class.members).sum::<u64>(), 204);
//! # Ok::<(), dejaku::Error>(())
//! ```

mod hall;
mod listed;
mod profile;
mod stabiliser;
mod target;
mod templates;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::budget::{Budget, Unknown};
use crate::error::Result;
use crate::packet::{Geometry, Packet, PacketSet};
use listed::Listed;
use profile::Profiled;
use stabiliser::{Stabiliser, order};
use target::{Layers, Target};

/// The minimal triggers of one packet, for every size from 0 up to where the search stopped.
#[derive(Clone, Debug)]
pub struct Census {
    sizes: Vec<Vec<Class>>,
    complete: bool,
    stopped: Option<Unknown>,
}

/// Minimal triggers that the symmetries which fix the packet take to one another.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Class {
    /// One of them. Which one does not depend on how it was found.
    pub trigger: PacketSet,
    /// How many there are.
    pub members: u64,
    /// Whether they have a board.
    pub consistent: bool,
}

impl Census {
    /// Takes the census, up to `max_size` or else to its end, on rayon's threads.
    ///
    /// If the budget runs out, it has the sizes that were finished, and [`Self::stopped`] says so.
    pub fn take(
        geometry: &Geometry,
        packet: Packet,
        max_size: Option<usize>,
        budget: &mut Budget,
    ) -> Result<Self> {
        Self::take_watched(geometry, packet, max_size, budget, &|_, _| {})
    }

    /// The same. After each part, `watch` is told the size and its number of parts.
    pub(crate) fn take_watched(
        geometry: &Geometry,
        packet: Packet,
        max_size: Option<usize>,
        budget: &mut Budget,
        watch: &Watch,
    ) -> Result<Self> {
        let set = PacketSet::from_packets(geometry, [packet])?;
        let target = Target::new(geometry, set.indices().next().expect("the set has one packet"))?;
        let mut census = Self { sizes: Vec::new(), complete: false, stopped: None };
        census.stopped = census.fill(&target, Method::choose, max_size, budget, watch).err();
        Ok(census)
    }

    /// The classes of each size from 0. Every size that is here is whole.
    pub fn sizes(&self) -> &[Vec<Class>] {
        &self.sizes
    }

    /// Whether it is known that no larger minimal trigger exists.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// Why it has fewer sizes than were asked for, if it does.
    pub fn stopped(&self) -> Option<&Unknown> {
        self.stopped.as_ref()
    }

    fn fill(
        &mut self,
        target: &Target,
        choose: impl FnOnce(&Target, &Stabiliser, &mut Budget) -> Result<Method, Unknown>,
        max_size: Option<usize>,
        budget: &mut Budget,
        watch: &Watch,
    ) -> Result<(), Unknown> {
        let stabiliser = Stabiliser::of(target)?;
        let nothing_needed = target.board(&[0; 9], budget)?.is_none();
        let empty = nothing_needed.then_some([0; 9]);
        self.sizes.push(classes(target, &stabiliser, empty.into_iter(), budget)?);
        self.complete = nothing_needed;
        if self.complete {
            return Ok(());
        }
        let mut method = choose(target, &stabiliser, budget)?;
        let useful = target.useful.iter().map(|cells| cells.count_ones() as usize).sum::<usize>();
        for size in 1..=max_size.unwrap_or(usize::MAX) {
            let watch = |parts| watch(size, parts);
            let harvests = match &mut method {
                Method::Listed(list) => run(&list.starts, budget, watch, |&start, budget| {
                    list.search(start, size, budget)
                })?,
                Method::Profiled(profiled) => {
                    let parts = profiled.parts(target, &stabiliser, size, budget)?;
                    run(&parts, budget, watch, |part, budget| {
                        profiled.search(target, &stabiliser, part, budget)
                    })?
                }
            };
            let found = harvests.iter().flat_map(|harvest| harvest.triggers.iter().copied());
            self.sizes.push(classes(target, &stabiliser, found, budget)?);
            if size >= useful || harvests.iter().all(|harvest| !harvest.cut) {
                self.complete = true;
                break;
            }
        }
        Ok(())
    }
}

type Watch<'a> = dyn Fn(usize, usize) + Sync + 'a;

enum Method {
    Listed(Listed),
    Profiled(Profiled),
}

impl Method {
    fn choose(
        target: &Target,
        stabiliser: &Stabiliser,
        budget: &mut Budget,
    ) -> Result<Self, Unknown> {
        Ok(match Listed::new(target, stabiliser, budget)? {
            Some(list) => Self::Listed(list),
            None => Self::Profiled(Profiled::new(target, stabiliser, budget)?),
        })
    }
}

/// What one part of a search gives.
#[derive(Default)]
struct Harvest {
    /// Minimal triggers of the size. Several may be of one class.
    triggers: Vec<Layers>,
    /// Whether the part might have gone on to larger ones.
    cut: bool,
}

/// Runs every part. It fails exactly if their steps add up to more than the budget, whatever their
/// order: a part is given what the finished ones have left, and needs more only if the sum does.
fn run<P: Sync>(
    parts: &[P],
    budget: &mut Budget,
    watch: impl Fn(usize) + Sync,
    search: impl Fn(&P, &mut Budget) -> Result<Harvest, Unknown> + Sync,
) -> Result<Vec<Harvest>, Unknown> {
    let (spent, allowed) = (AtomicU64::new(0), budget.left());
    let one = |part| {
        let given = allowed.saturating_sub(spent.load(Ordering::Relaxed));
        let mut own = Budget::steps(given);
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
