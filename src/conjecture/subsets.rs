//! The subsets of one closed set, which hold its fibre and every primitive that acts on that fibre.

use itertools::Itertools;

use super::count;
use super::fibres::{Bits, Boards, MASKS_PER_STEP};
use crate::bits::{bits, mask_of};
use crate::budget::{Budget, Unknown};
use crate::packet::PacketSet;

const MAX_PACKETS: usize = 127;
/// The most sets in one list.
pub(super) const MAX_SETS: usize = 1 << 20;
/// The same where the boards are too many to list, and each set takes a search.
const MAX_SEARCHED_SETS: usize = 1 << 14;

/// F(T, k) on [`Subsets`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Primitive {
    pub trigger: Bits,
    pub packet: Bits,
}

impl Primitive {
    /// Whether it adds its packet to this set.
    pub fn extends(self, set: Bits) -> bool {
        set & self.union() == self.trigger
    }

    pub fn apply(self, set: Bits) -> Bits {
        if self.trigger & !set == 0 { set ^ self.packet } else { set }
    }

    /// T ∪ {k}.
    pub fn union(self) -> Bits {
        self.trigger | self.packet
    }
}

/// Here bit i of a set stands for the closed set's i-th packet.
pub(super) struct Subsets {
    closure: PacketSet,
    packets: Vec<usize>,
    /// Each board's part of the closed set, if the boards can be listed.
    boards: Option<Vec<Bits>>,
}

impl Subsets {
    pub fn of(closure: &PacketSet, budget: &mut Budget) -> Result<Self, Unknown> {
        let boards = match Boards::of(closure.geometry(), budget) {
            Err(Unknown::TooLarge(_)) => None,
            boards => Some(boards?),
        };
        Self::with_boards(closure, boards.as_ref())
    }

    pub fn with_boards(closure: &PacketSet, boards: Option<&Boards>) -> Result<Self, Unknown> {
        let packets = closure.indices().collect_vec();
        if packets.len() > MAX_PACKETS {
            return Err(Unknown::TooLarge(format!(
                "the closure has {} packets, and a fibre is listed only up to {MAX_PACKETS}",
                packets.len()
            )));
        }
        let part = |board: &Bits| mask_of(packets.iter().positions(|at| board >> at & 1 == 1));
        let boards = boards.map(|all| all.boards.iter().map(part).unique().collect());
        Ok(Self { closure: closure.clone(), packets, boards })
    }

    pub fn closure(&self) -> &PacketSet {
        &self.closure
    }

    pub fn full(&self) -> Bits {
        mask_of(0..self.packets.len())
    }

    /// The part of a set that lies in the closed set.
    pub fn pack(&self, set: &PacketSet) -> Bits {
        mask_of(self.packets.iter().positions(|&index| set.has(index)))
    }

    pub fn unpack(&self, set: Bits) -> PacketSet {
        PacketSet::from_indices(self.closure.geometry(), bits(set).map(|bit| self.packets[bit]))
    }

    pub fn triggers(&self, set: Bits, wanted: Bits, budget: &mut Budget) -> Result<bool, Unknown> {
        let Some(boards) = &self.boards else {
            budget.spend(1)?;
            return self.unpack(set).triggers(&self.unpack(wanted), budget);
        };
        budget.spend((1 + boards.len() / MASKS_PER_STEP) as u64)?;
        for &board in boards {
            if set & !board == 0 && wanted & !board != 0 {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub fn is_consistent(&self, set: Bits, budget: &mut Budget) -> Result<bool, Unknown> {
        let Some(boards) = &self.boards else {
            return Ok(self.unpack(set).board(budget)?.is_some());
        };
        budget.spend((1 + boards.len() / MASKS_PER_STEP) as u64)?;
        Ok(boards.iter().any(|board| set & !board == 0))
    }

    pub fn is_closed(&self, set: Bits, budget: &mut Budget) -> Result<bool, Unknown> {
        for bit in bits(self.full() & !set) {
            if self.triggers(set, 1 << bit, budget)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether the trigger needs each of its packets.
    pub fn is_minimal(&self, primitive: Primitive, budget: &mut Budget) -> Result<bool, Unknown> {
        for bit in bits(primitive.trigger) {
            if self.triggers(primitive.trigger ^ 1 << bit, primitive.packet, budget)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The sets whose closure is the closed set.
    pub fn fibre(&self, budget: &mut Budget) -> Result<Vec<Bits>, Unknown> {
        self.triggers_within(self.full(), self.full(), "the fibre has", budget)
    }

    /// Every trigger of one packet, without that packet.
    pub fn triggers_of(&self, packet: Bits, budget: &mut Budget) -> Result<Vec<Bits>, Unknown> {
        self.triggers_within(self.full() ^ packet, packet, "a packet is triggered by", budget)
    }

    fn triggers_within(
        &self,
        largest: Bits,
        wanted: Bits,
        subject: &str,
        budget: &mut Budget,
    ) -> Result<Vec<Bits>, Unknown> {
        let limit = if self.boards.is_some() { MAX_SETS } else { MAX_SEARCHED_SETS };
        let mut found = Vec::new();
        if !self.triggers(largest, wanted, budget)? {
            return Ok(found);
        }
        // Each trigger is paired with the packets that may still be tried for removal.
        let mut pending = vec![(largest, largest)];
        while let Some((set, removable)) = pending.pop() {
            if found.len() == limit {
                let cause = format!("{subject} more than the limit of {limit} sets for a list");
                return Err(Unknown::TooLarge(cause));
            }
            found.push(set);
            let mut earlier = 0;
            for bit in bits(removable) {
                if self.triggers(set ^ 1 << bit, wanted, budget)? {
                    pending.push((set ^ 1 << bit, earlier));
                    earlier |= 1 << bit;
                }
            }
        }
        Ok(found)
    }
}

/// The number of sets with this closure.
pub(crate) fn fibre_size(closure: &PacketSet, budget: &mut Budget) -> Result<u128, Unknown> {
    match count::fibre_size(closure, budget)? {
        Some(size) => Ok(size),
        None => Ok(Subsets::of(closure, budget)?.fibre(budget)?.len() as u128),
    }
}
