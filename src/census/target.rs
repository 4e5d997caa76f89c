//! The packet whose triggers are sought, and sets of packets as one layer of cells for each digit.

use crate::bits::{bits, mask_of};
use crate::budget::{Budget, Unknown};
use crate::error::Result;
use crate::packet::{Board, Geometry, Packet, PacketSet};

/// One bit for each cell.
pub(super) type Cells = u128;

/// The most cells that a census can hold.
pub(super) const MAX_CELLS: usize = 81;

/// Cells for each digit. Layer 0 is the target's own digit, and the rest are the other digits.
///
/// A set of packets is the cells from which each digit is barred. A board is the cells that each
/// digit takes, its *template*.
pub(super) type Layers = [Cells; 9];

/// A packet. Its triggers are the sets that rule out every board that makes its placement, and
/// those are the only boards that this module speaks of.
pub(super) struct Target {
    pub geometry: Geometry,
    pub index: usize,
    pub cell: usize,
    /// The packets that can matter: not the target, nor those that its placement implies.
    pub useful: Layers,
}

impl Target {
    pub fn of(geometry: &Geometry, packet: Packet) -> Result<Self> {
        let index = geometry.checked_index(packet)?;
        let cells = geometry.cell_count();
        if cells > MAX_CELLS {
            return Err(Unknown::TooLarge(format!(
                "a census takes grids of at most {MAX_CELLS} cells, and {geometry} has {cells}"
            ))
            .into());
        }
        let cell = geometry.cell_of(index);
        let mut useful = [0; 9];
        useful[..geometry.size()].fill(mask_of(0..cells) ^ 1 << cell);
        useful[0] &= !mask_of(geometry.peers(cell).iter().copied());
        Ok(Self { geometry: geometry.clone(), index, cell, useful })
    }

    /// The number of digits.
    pub fn digits(&self) -> usize {
        self.geometry.size()
    }

    /// The index of a layer's packet in a cell.
    pub fn packet(&self, layer: usize, cell: usize) -> usize {
        let own = self.geometry.digit_of(self.index);
        let digit = if layer == 0 { own } else { layer + usize::from(layer >= own) };
        self.geometry.index(cell, digit)
    }

    pub fn packets(&self, layers: &Layers) -> PacketSet {
        let of_layer = |layer| bits(layers[layer]).map(move |cell| self.packet(layer, cell));
        PacketSet::from_indices(&self.geometry, (0..self.digits()).flat_map(of_layer))
    }

    /// The useful packets of a set.
    pub fn layers(&self, set: &PacketSet) -> Layers {
        std::array::from_fn(|layer| {
            mask_of(bits(self.useful[layer]).filter(|&cell| set.has(self.packet(layer, cell))))
        })
    }

    pub fn templates(&self, board: &Board) -> Layers {
        let own = board.digits()[self.cell];
        let mut layers = [0; 9];
        for (cell, &digit) in board.digits().iter().enumerate() {
            let layer = if digit == own { 0 } else { digit - u8::from(digit > own) };
            layers[usize::from(layer)] |= 1 << cell;
        }
        layers
    }

    /// A board that the packets do not rule out. If there is none, they are a trigger.
    pub fn board(&self, packets: &Layers, budget: &mut Budget) -> Result<Option<Layers>, Unknown> {
        // Setting the solver up takes as long as one step for every few packets.
        budget.spend(self.geometry.packet_count() as u64 / 4)?;
        let board = self.packets(packets).with_clue(self.index).board(budget)?;
        Ok(board.map(|board| self.templates(&board)))
    }

    /// Whether a trigger needs each of its packets in these layers.
    pub fn needs_all(
        &self,
        trigger: &Layers,
        layers: impl Iterator<Item = usize>,
        budget: &mut Budget,
    ) -> Result<bool, Unknown> {
        for layer in layers {
            for cell in bits(trigger[layer]) {
                let mut rest = *trigger;
                rest[layer] ^= 1 << cell;
                if self.board(&rest, budget)?.is_none() {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}
