//! Subsets from which no packet can go.
//!
//! One pass is enough in both: a packet that is needed in a set is needed in each of its subsets.

use itertools::Itertools;

use super::Clauses;
use crate::budget::{Budget, Unknown};
use crate::error::Result;
use crate::packet::{Packet, PacketSet};

/// The steps that the vector search gets before the SAT solver is asked.
const QUICK_SEARCH_STEPS: u64 = 256;
/// The steps that the SAT solver gets. They are halved for each failure in a row.
const SOLVER_STEPS: u64 = 1 << 16;
const MAX_HALVINGS: u32 = 5;

/// Asks whether packets rule out a clue.
struct Refuter {
    clue: PacketSet,
    clauses: Option<Clauses>,
    failures: u32,
}

impl Refuter {
    /// Some of `packets` that rule it out, in their order, unless all of them together do not.
    ///
    /// The search is quickest at finding a board. The solver is better at a small reason in an
    /// empty grid, and it drops the packets that it did not use. If both fail, all methods take turns.
    fn refuting_subset(
        &mut self,
        packets: Vec<usize>,
        budget: &mut Budget,
    ) -> Result<Option<Vec<usize>>, Unknown> {
        if self.clue.engine().is_none() {
            return self.ask(packets, budget);
        }
        let mut set = self.clue.clone();
        set.extend(packets.iter().copied());
        if let Some(count) = budget.attempt(QUICK_SEARCH_STEPS, |part| set.count(1, part))? {
            return Ok((count == 0).then_some(packets));
        }
        let steps = SOLVER_STEPS >> self.failures;
        if let Some(blamed) = budget.attempt(steps, |part| self.ask(packets.clone(), part))? {
            self.failures = 0;
            return Ok(blamed);
        }
        self.failures = MAX_HALVINGS.min(self.failures + 1);
        Ok((set.count(1, budget)? == 0).then_some(packets))
    }

    fn ask(
        &mut self,
        mut packets: Vec<usize>,
        budget: &mut Budget,
    ) -> Result<Option<Vec<usize>>, Unknown> {
        let clauses = self.clauses.get_or_insert_with(|| Clauses::new(&self.clue));
        if clauses.board(packets.iter().copied(), [], budget)?.is_some() {
            return Ok(None);
        }
        let blamed = clauses.blamed();
        packets.retain(|&packet| blamed.has(packet));
        Ok(Some(packets))
    }
}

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
        let index = self.geometry().checked_index(packet)?;
        Ok(self.minimal_trigger(index, budget)?)
    }

    /// As [`Self::trigger_of`], for the packet at `index`.
    pub(crate) fn minimal_trigger(
        &self,
        index: usize,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Unknown> {
        let geometry = self.geometry();
        let others = self.without(index);
        if others.with_clue(index).count(1, budget)? == 1 {
            return Ok(None);
        }
        // Packets far from the target are sorted last, so that they are dropped first.
        let cell = geometry.cell_of(index);
        let distance = |&other: &usize| {
            let at = geometry.cell_of(other);
            (
                at != cell && !geometry.peers(cell).contains(&at),
                geometry.digit_of(other) != geometry.digit_of(index),
            )
        };
        let mut trigger = others.indices().sorted_by_key(distance).collect_vec();
        let mut refuter =
            Refuter { clue: Self::empty(geometry).with_clue(index), clauses: None, failures: 0 };
        // The last `needed` packets must stay. Try to drop the `run` before them, and double it on success.
        let mut needed = 0;
        let mut run = 1;
        while needed < trigger.len() {
            let end = trigger.len() - needed;
            let fewer = [&trigger[..end.saturating_sub(run)], &trigger[end..]].concat();
            match refuter.refuting_subset(fewer, budget)? {
                Some(blamed) => {
                    trigger = blamed;
                    run *= 2;
                }
                None if run == 1 => needed += 1,
                None => run /= 2,
            }
        }
        Ok(Some(Self::from_indices(geometry, trigger)))
    }

    /// A subset with the same variety, from which no packet can go.
    pub fn minimise(&self, budget: &mut Budget) -> Result<Self, Unknown> {
        let mut set = self.clone();
        for index in self.indices() {
            let rest = set.without(index);
            if rest.with_clue(index).count(1, budget)? == 0 {
                set = rest;
            }
        }
        Ok(set)
    }
}
