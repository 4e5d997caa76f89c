//! The census as a whole, taken one size after another.

use super::class::Class;
use super::search::{CensusSearch, Choose, Method};
use super::target::Target;
use crate::budget::{Budget, Unknown};
use crate::error::Result;
use crate::packet::{Geometry, Packet};

/// The minimal triggers of one packet, for every size from 0 up to where the search stopped.
#[derive(Clone, Debug)]
pub struct Census {
    pub(super) sizes: Vec<Vec<Class>>,
    pub(super) complete: bool,
    pub(super) stopped: Option<Unknown>,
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

    /// As [`Self::take`]. After each part, `progress` is told the size and its number of parts.
    pub(crate) fn take_watched(
        geometry: &Geometry,
        packet: Packet,
        max_size: Option<usize>,
        budget: &mut Budget,
        progress: &Progress,
    ) -> Result<Self> {
        let target = Target::of(geometry, packet)?;
        let mut census = Self { sizes: Vec::new(), complete: false, stopped: None };
        census.stopped = census.fill(target, Method::choose, max_size, budget, progress).err();
        Ok(census)
    }

    /// A census that stopped before it finished any size.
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

    pub(super) fn fill(
        &mut self,
        target: Target,
        choose: Choose,
        max_size: Option<usize>,
        budget: &mut Budget,
        progress: &Progress,
    ) -> Result<(), Unknown> {
        let mut search = CensusSearch::new(target, choose, budget)?;
        while !self.complete && self.sizes.len() <= search.last_size(max_size) {
            let size = self.sizes.len();
            search.plan(size, budget)?;
            let classes;
            (classes, self.complete) =
                search.size(size, &|_| true, budget, |parts| progress(size, parts))?;
            self.sizes.push(classes);
        }
        Ok(())
    }
}

type Progress<'a> = dyn Fn(usize, usize) + Sync + 'a;
