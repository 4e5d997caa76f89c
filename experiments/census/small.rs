//! The 4×4 grid in machine words: a packet set is a `u64`, and all 288 boards are at hand.

use dejaku::{Geometry, Group, Packet, PacketSet, Points, Result};
use itertools::Itertools;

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

/// A set as a word, with bit i for the packet of index i.
pub fn word(set: &PacketSet) -> u64 {
    word_of(set.indices())
}

pub fn word_of(indices: impl IntoIterator<Item = usize>) -> u64 {
    indices.into_iter().map(|index| 1 << index).sum()
}

impl Small {
    pub fn new() -> Result<Self> {
        let geometry: Geometry = "4x4".parse()?;
        let boards = PacketSet::empty(&geometry).boards().map(|board| word(&board.packets()));
        let on_packets = |pi: dejaku::Symmetry| -> Symmetry {
            let images = pi.images(Points::Packets);
            std::array::from_fn(|index| images[index] as u8)
        };
        let group = Group::whole(&geometry)?.elements().map(on_packets).sorted().collect();
        Ok(Self { boards: boards.collect(), geometry, group })
    }

    /// All that a set implies.
    pub fn closure(&self, set: u64) -> u64 {
        self.boards.iter().fold(!0, |all, &board| if set & !board == 0 { all & board } else { all })
    }
}
