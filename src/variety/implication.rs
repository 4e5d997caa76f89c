//! What a packet set implies. T triggers k exactly when no board contains T and places k's digit.

use crate::budget::{Budget, Unknown};
use crate::packet::{Board, PacketSet};

impl PacketSet {
    /// Everything that this set implies: the intersection of its boards, or all packets if it has none.
    ///
    /// ```
    /// use dejaku::{Budget, PacketSet};
    ///
    /// let trigger: PacketSet = "r3c123456!=7".parse()?;
    /// let closure = trigger.closure(&mut Budget::unlimited())?;
    /// assert_eq!((&closure - &trigger).notation(), "r12c789!=7");
    /// # Ok::<(), dejaku::Error>(())
    /// ```
    pub fn closure(&self, budget: &mut Budget) -> Result<Self, Unknown> {
        let (count, Some(first)) = self.solve(2, budget)? else {
            return Ok(Self::full(self.geometry()));
        };
        // The closure lies between the two, and each question narrows the gap.
        let mut implied = self.clone();
        let mut common = first.packets();
        if count > 1 {
            for index in self.absent() {
                if common.has(index) {
                    match implied.with_clue(index).board(budget)? {
                        Some(board) => board.placements().for_each(|placed| common.remove(placed)),
                        None => implied.insert(index),
                    }
                }
            }
        }
        Ok(common)
    }

    /// A board that contains this set but not all of `packets`. If there is none, this set
    /// triggers them.
    pub fn counterexample(
        &self,
        packets: &Self,
        budget: &mut Budget,
    ) -> Result<Option<Board>, Unknown> {
        let open = packets - self;
        // A proper puzzle implies hundreds of packets, and one count settles them all.
        if open.len() > self.geometry().cell_count()
            && let (0 | 1, board) = self.solve(2, budget)?
        {
            return Ok(board.filter(|board| !open.is_subset(&board.packets())));
        }
        let mut implied = self.clone();
        for index in open.indices() {
            if let Some(board) = implied.with_clue(index).board(budget)? {
                return Ok(Some(board));
            }
            implied.insert(index);
        }
        Ok(None)
    }

    /// Whether V(self) = V(self ∪ packets).
    pub fn triggers(&self, packets: &Self, budget: &mut Budget) -> Result<bool, Unknown> {
        Ok(self.counterexample(packets, budget)?.is_none())
    }
}
