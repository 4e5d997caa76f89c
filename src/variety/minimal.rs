//! Subsets from which no packet can go.
//!
//! One pass is enough in both: a packet that is needed in a set is needed in each of its subsets.

use itertools::Itertools;

use super::Clauses;
use crate::budget::{Budget, Unknown};
use crate::error::Result;
use crate::packet::{Packet, PacketSet};

impl PacketSet {
    /// A minimal trigger of `packet` among this set's other packets, if they trigger it at all.
    ///
    /// ```
    /// use dejaku::{Budget, Packet, PacketSet};
    ///
    /// let set: PacketSet = "r3c123456!=7 r9c9=1".parse()?;
    /// let trigger = set.trigger_of(Packet { row: 1, column: 7, digit: 7 }, &mut Budget::unlimited())?;
    /// assert_eq!(trigger.unwrap().notation(), "r3c123456!=7");
    /// # Ok::<(), dejaku::Error>(())
    /// ```
    pub fn trigger_of(&self, packet: Packet, budget: &mut Budget) -> Result<Option<Self>> {
        let single = Self::from_packets(self.geometry(), [packet])?;
        let index = single.indices().next().expect("the set has one packet");
        Ok(self.minimal_trigger(index, budget)?)
    }

    /// As [`Self::trigger_of`], for the packet at `index`.
    pub(crate) fn minimal_trigger(
        &self,
        index: usize,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Unknown> {
        let (geometry, others) = (self.geometry(), self.without(index));
        if others.with_clue(index).board(budget)?.is_some() {
            return Ok(None);
        }
        // The solver takes its assumptions in order and stops at a clash, so near packets go first.
        let cell = geometry.cell_of(index);
        let distance = |&other: &usize| {
            let at = geometry.cell_of(other);
            (
                at != cell && !geometry.peers(cell).contains(&at),
                geometry.digit_of(other) != geometry.digit_of(index),
            )
        };
        let mut trigger = others.indices().sorted_by_key(distance).collect_vec();
        let mut clauses = Clauses::new(&Self::empty(geometry).with_clue(index));
        let mut shrink = |trigger: &mut Vec<usize>, dropped: Option<usize>| {
            let rest = trigger.iter().copied().filter(|&other| Some(other) != dropped);
            if clauses.board(rest, [], budget)?.is_none() {
                let blamed = clauses.blamed();
                trigger.retain(|&other| blamed.has(other));
            }
            Ok(())
        };
        shrink(&mut trigger, None)?;
        for candidate in trigger.clone().into_iter().rev() {
            if trigger.contains(&candidate) {
                shrink(&mut trigger, Some(candidate))?;
            }
        }
        Ok(Some(Self::from_indices(geometry, trigger)))
    }

    /// A subset with the same variety, from which no packet can go.
    pub fn minimise(&self, budget: &mut Budget) -> Result<Self, Unknown> {
        let mut set = self.clone();
        for index in self.indices() {
            let rest = set.without(index);
            if rest.with_clue(index).board(budget)?.is_none() {
                set = rest;
            }
        }
        Ok(set)
    }
}
