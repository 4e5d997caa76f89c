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
mod pairs;
mod placing;
mod profile;
mod search;
mod share;
mod stabiliser;
mod target;
mod templates;
#[cfg(test)]
mod tests;

use crate::budget::{Budget, Unknown};
use crate::error::Result;
use crate::packet::{Geometry, Packet, PacketSet};
use search::{Choose, Method, Search};
pub(crate) use share::Plan;
use target::Target;

/// The budget of a census that has no size to stop at, since most grids have no end.
pub(crate) const STEPS: u64 = 40_000_000;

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
        let target = Target::of(geometry, packet)?;
        let mut census = Self { sizes: Vec::new(), complete: false, stopped: None };
        census.stopped = census.fill(target, Method::choose, max_size, budget, watch).err();
        Ok(census)
    }

    /// One that stopped before any size was whole.
    pub(crate) fn unfinished(reason: Unknown) -> Self {
        Self { sizes: Vec::new(), complete: false, stopped: Some(reason) }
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
        target: Target,
        choose: Choose,
        max_size: Option<usize>,
        budget: &mut Budget,
        watch: &Watch,
    ) -> Result<(), Unknown> {
        let mut search = Search::new(target, choose, budget)?;
        while !self.complete && self.sizes.len() <= search.last_size(max_size) {
            let size = self.sizes.len();
            search.plan(size, budget)?;
            let classes;
            (classes, self.complete) =
                search.size(size, &|_| true, budget, |parts| watch(size, parts))?;
            self.sizes.push(classes);
        }
        Ok(())
    }
}

type Watch<'a> = dyn Fn(usize, usize) + Sync + 'a;
