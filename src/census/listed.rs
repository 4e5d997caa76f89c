//! The search for a grid with few boards: minimal hitting sets of the whole list.
//!
//! This is MMCS (Murakami and Uno, 2014). It branches on a board that is not yet ruled out, and
//! keeps only sets in which every packet is the only one to rule out some board.

use itertools::Itertools;

use super::part::{PartResult, check_trigger_count};
use super::stabiliser::{Stabiliser, branches};
use super::target::{Layers, Target};
use crate::bits::{bits, mask_of};
use crate::budget::{Budget, Unknown};
use crate::packet::PacketSet;

/// The most boards, and the most useful packets, since each is a bit of a `u128`.
const MAX_LISTED: usize = 128;

pub(super) struct Listed {
    /// Each useful packet's layer and cell.
    packets: Vec<(usize, usize)>,
    /// For each packet, the boards that it rules out.
    rules_out: Vec<u128>,
    /// For each board, the packets that rule it out.
    ruled_out_by: Vec<u128>,
    /// A packet of each orbit, and the packets outside the orbits before it.
    pub starts: Vec<(usize, u128)>,
}

impl Listed {
    /// `None` if there are too many boards or packets.
    pub fn new(
        target: &Target,
        stabiliser: &Stabiliser,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Unknown> {
        let of_layer = |layer| bits(target.useful[layer]).map(move |cell| (layer, cell));
        let packets = (0..target.digits()).flat_map(of_layer).collect_vec();
        let mut search = PacketSet::empty(&target.geometry).with_clue(target.index).boards();
        let mut boards = Vec::new();
        while let Some(board) = search.next_within(budget)? {
            boards.push(target.templates(&board));
            if boards.len().max(packets.len()) > MAX_LISTED {
                return Ok(None);
            }
        }
        let hits = |board: &Layers, &(layer, cell): &(usize, usize)| board[layer] >> cell & 1 == 1;
        let rules_out = |packet| mask_of(boards.iter().positions(|board| hits(board, packet)));
        let ruled_out_by = |board| mask_of(packets.iter().positions(|packet| hits(board, packet)));

        let group = stabiliser.listed.iter().collect_vec();
        let mut starts = Vec::new();
        for own in [false, true] {
            let layer = usize::from(!own);
            for branch in branches(&group, bits(target.useful[layer])) {
                let is_left = |&(other, cell): &(usize, usize)| match (own, other == 0) {
                    (false, true) => true,
                    (true, false) => false,
                    _ => branch.barred >> cell & 1 == 0,
                };
                let first = packets.iter().position(|&packet| packet == (layer, branch.cell));
                let left = mask_of(packets.iter().positions(is_left).filter(|&at| at < MAX_LISTED));
                starts.extend(first.filter(|_| !boards.is_empty()).map(|first| (first, left)));
            }
        }
        Ok(Some(Self {
            rules_out: packets.iter().map(rules_out).collect(),
            ruled_out_by: boards.iter().map(ruled_out_by).collect(),
            packets,
            starts,
        }))
    }

    /// The minimal triggers of one size that hold a start's packet. The size is not 0.
    pub fn search(
        &self,
        (first, allowed): (usize, u128),
        size: usize,
        budget: &mut Budget,
    ) -> Result<PartResult, Unknown> {
        let mut search = HittingSetSearch {
            list: self,
            size,
            chosen: Vec::new(),
            critical: Vec::new(),
            result: PartResult::default(),
        };
        search.take(first, allowed, mask_of(0..self.ruled_out_by.len()), budget)?;
        Ok(search.result)
    }
}

struct HittingSetSearch<'a> {
    list: &'a Listed,
    size: usize,
    chosen: Vec<usize>,
    /// For each depth and each packet chosen by then, the boards that it alone rules out.
    critical: Vec<u128>,
    result: PartResult,
}

impl HittingSetSearch<'_> {
    fn take(
        &mut self,
        packet: usize,
        allowed: u128,
        left: u128,
        budget: &mut Budget,
    ) -> Result<(), Unknown> {
        let gone = self.list.rules_out[packet];
        let end = self.critical.len();
        let before = end - self.chosen.len()..end;
        if gone & left == 0 || self.critical[before.clone()].iter().any(|own| own & !gone == 0) {
            return Ok(());
        }
        budget.spend(1)?;
        self.critical.extend_from_within(before);
        self.critical[end..].iter_mut().for_each(|own| *own &= !gone);
        self.critical.push(gone & left);
        self.chosen.push(packet);
        self.branch(allowed, left & !gone, budget)?;
        self.chosen.pop();
        self.critical.truncate(end);
        Ok(())
    }

    fn branch(
        &mut self,
        mut allowed: u128,
        left: u128,
        budget: &mut Budget,
    ) -> Result<(), Unknown> {
        if self.chosen.len() == self.size {
            if left == 0 {
                let mut trigger = [0; 9];
                for (layer, cell) in self.chosen.iter().map(|&packet| self.list.packets[packet]) {
                    trigger[layer] |= 1 << cell;
                }
                self.result.triggers.push(trigger);
                check_trigger_count(self.result.triggers.len())?;
            }
            self.result.may_have_larger |= left != 0;
            return Ok(());
        }
        let choices = bits(left).map(|board| self.list.ruled_out_by[board] & allowed);
        for packet in bits(choices.min_by_key(|packets| packets.count_ones()).unwrap_or(0)) {
            allowed ^= 1 << packet;
            self.take(packet, allowed, left, budget)?;
        }
        Ok(())
    }
}
