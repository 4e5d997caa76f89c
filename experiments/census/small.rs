//! The 4×4 grid in machine words: a packet set is a `u64`, and all 288 boards are at hand.

use std::collections::BTreeSet;

use dejaku::{Geometry, Group, Packet, PacketSet, Result};

pub const FIRST: Packet = Packet { row: 1, column: 1, digit: 1 };

/// Where each packet goes.
pub type Symmetry = [u8; 64];

pub struct Small {
    pub geometry: Geometry,
    pub boards: Vec<u64>,
    pub group: Vec<Symmetry>,
}

pub fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let least = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(least)
    })
}

pub fn image(symmetry: &Symmetry, set: u64) -> u64 {
    members(set).fold(0, |image, packet| image | 1 << symmetry[packet])
}

pub fn word(set: &PacketSet) -> u64 {
    set.iter().map(|one| 1 << (16 * one.row + 4 * one.column + one.digit - 21)).sum()
}

impl Small {
    pub fn new() -> Result<Self> {
        let geometry: Geometry = "4x4".parse()?;
        let boards = PacketSet::empty(&geometry).boards().map(|board| word(&board.packets()));
        let mut small = Self { boards: boards.collect(), geometry, group: Vec::new() };
        let on_packets = |pi: &dejaku::Symmetry| -> Symmetry {
            std::array::from_fn(|at| word(&pi.apply(&small.set(1 << at))).trailing_zeros() as u8)
        };
        let generators: Vec<_> =
            Group::whole(&small.geometry)?.generators().iter().map(on_packets).collect();
        let (mut group, mut new) = (BTreeSet::new(), vec![std::array::from_fn(|at| at as u8)]);
        while let Some(element) = new.pop() {
            if group.insert(element) {
                new.extend(generators.iter().map(|one| element.map(|at: u8| one[usize::from(at)])));
            }
        }
        small.group = group.into_iter().collect();
        Ok(small)
    }

    pub fn set(&self, word: u64) -> PacketSet {
        let packet = |at| Packet { row: at / 16 + 1, column: at / 4 % 4 + 1, digit: at % 4 + 1 };
        PacketSet::from_packets(&self.geometry, members(word).map(packet)).expect("they are of 4×4")
    }

    /// All that a set implies.
    pub fn closure(&self, set: u64) -> u64 {
        self.boards.iter().fold(!0, |all, &board| if set & !board == 0 { all & board } else { all })
    }
}
