//! Sets of packets: puzzles, boards, pencil marks and triggers alike.

use std::hash::{Hash, Hasher};
use std::ops::{BitAnd, BitOr, BitXor, Sub};

use fixedbitset::FixedBitSet;

use super::{Geometry, Packet, digits_in};
use crate::error::Result;

/// A set of packets of one geometry.
///
/// It prints as one character for each packet: the digit if it is still possible, and `.` if the
/// packet is present.
///
/// ```
/// use dejaku::PacketSet;
///
/// let clue: PacketSet = "r1c2=3".parse()?;
/// let more: PacketSet = "r1c12!=35".parse()?;
/// assert_eq!((clue.len(), (&clue | &more).len()), (8, 11));
/// assert_eq!((&clue & &more).notation(), "r1c2!=5");
/// # Ok::<(), dejaku::Error>(())
/// ```
///
/// # Panics
///
/// Comparing by inclusion, or combining, sets of two different geometries panics.
#[derive(Clone, PartialEq, Eq)]
pub struct PacketSet {
    geometry: Geometry,
    bits: FixedBitSet,
}

impl PacketSet {
    /// Its packet, or an error unless it has just one.
    #[doc(hidden)]
    pub fn only_packet(&self) -> Result<Packet> {
        let several = || crate::Error::input(format!("give one packet, not {}", self.len()));
        self.iter().next().filter(|_| self.len() == 1).ok_or_else(several)
    }

    /// The set with no packet: the empty grid.
    pub fn empty(geometry: &Geometry) -> Self {
        Self {
            geometry: geometry.clone(),
            bits: FixedBitSet::with_capacity(geometry.packet_count()),
        }
    }

    /// The set of all packets, which the paper calls K.
    pub fn full(geometry: &Geometry) -> Self {
        Self::empty(geometry).complement()
    }

    /// The set of the given packets. It is an error if the geometry lacks one of them.
    pub fn from_packets(
        geometry: &Geometry,
        packets: impl IntoIterator<Item = Packet>,
    ) -> Result<Self> {
        let mut set = Self::empty(geometry);
        for packet in packets {
            set.insert(geometry.checked_index(packet)?);
        }
        Ok(set)
    }

    /// The set of the packets with these [indices](Geometry::packet).
    ///
    /// # Panics
    ///
    /// If an index is not below [`Geometry::packet_count`].
    pub fn from_indices(geometry: &Geometry, indices: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::empty(geometry);
        set.extend(indices);
        set
    }

    /// The set that leaves each cell the digits of its mask.
    #[inline]
    pub(crate) fn from_candidates(
        geometry: &Geometry,
        masks: impl IntoIterator<Item = u16>,
    ) -> Self {
        let packets = masks.into_iter().map(|mask| usize::from(!mask & geometry.all_digits()));
        let mut set = Self::empty(geometry);
        set.overwrite(geometry.size(), packets);
        set
    }

    /// Takes a bit for each index, in runs of `width`, which is less than a word's.
    #[inline]
    pub(super) fn overwrite(&mut self, width: usize, runs: impl IntoIterator<Item = usize>) {
        let mut blocks = self.bits.as_mut_slice().iter_mut();

        let mut block = 0;
        let mut filled = 0;
        for run in runs {
            block |= run << filled;
            filled += width;
            if filled >= usize::BITS as usize {
                *blocks.next().expect("the runs end with the packets") = block;
                filled -= usize::BITS as usize;
                block = run >> (width - filled);
            }
        }
        if let Some(last) = blocks.next() {
            *last = block;
        }
    }

    /// The geometry that the packets belong to.
    #[inline]
    pub fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    /// The number of packets.
    pub fn len(&self) -> usize {
        self.bits.count_ones(..)
    }

    /// Whether there is no packet.
    pub fn is_empty(&self) -> bool {
        self.bits.is_clear()
    }

    /// Whether the packet is present.
    pub fn contains(&self, packet: Packet) -> bool {
        self.geometry.index_of(packet).is_some_and(|index| self.has(index))
    }

    /// The packets, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = Packet> + '_ {
        self.indices().map(|index| self.geometry.packet(index))
    }

    /// The digits that the cell with this number may still hold, in ascending order.
    ///
    /// ```
    /// let set: dejaku::PacketSet = "r1c2!=13579".parse()?;
    /// assert!(set.candidates_in(1).eq([2, 4, 6, 8]));
    /// assert_eq!(set.candidates_at(1, 2)?, [2, 4, 6, 8]);
    /// assert!(set.candidates_at(1, 10).is_err());
    /// # Ok::<(), dejaku::Error>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If the geometry has no such cell.
    pub fn candidates_in(&self, cell: usize) -> impl Iterator<Item = usize> + Clone + use<> {
        assert!(cell < self.geometry.cell_count(), "{} has no cell {cell}", self.geometry);
        digits_in(self.candidates(cell))
    }

    /// The digits that the cell in a row and column may still hold. It is an error if the geometry
    /// has no such cell.
    pub fn candidates_at(&self, row: usize, column: usize) -> Result<Vec<usize>> {
        let cell = self.geometry.checked_cell(row, column)?;
        Ok(self.candidates_in(cell).collect())
    }

    /// Whether every packet is in `other` too.
    pub fn is_subset(&self, other: &Self) -> bool {
        self.bits.is_subset(self.bits_of(other))
    }

    /// Whether no packet is in both.
    pub fn is_disjoint(&self, other: &Self) -> bool {
        self.bits.is_disjoint(self.bits_of(other))
    }

    /// The packets that are absent: the candidates.
    pub fn complement(&self) -> Self {
        let mut set = self.clone();
        set.bits.toggle_range(..);
        set
    }

    #[inline]
    pub(crate) fn has(&self, index: usize) -> bool {
        self.bits.contains(index)
    }

    #[inline]
    pub(crate) fn insert(&mut self, index: usize) {
        self.bits.insert(index);
    }

    #[inline]
    pub(crate) fn remove(&mut self, index: usize) {
        self.bits.remove(index);
    }

    pub(crate) fn extend(&mut self, indices: impl IntoIterator<Item = usize>) {
        indices.into_iter().for_each(|index| self.insert(index));
    }

    pub(crate) fn with(&self, index: usize) -> Self {
        let mut set = self.clone();
        set.insert(index);
        set
    }

    pub(crate) fn without(&self, index: usize) -> Self {
        let mut set = self.clone();
        set.remove(index);
        set
    }

    /// This set and the clue that makes the placement `index`.
    pub(crate) fn with_clue(&self, index: usize) -> Self {
        let mut set = self.clone();
        set.restrict(self.geometry.cell_of(index), 1 << (self.geometry.digit_of(index) - 1));
        set
    }

    /// The [indices](Geometry::packet) of the packets, in ascending order.
    pub fn indices(&self) -> impl DoubleEndedIterator<Item = usize> + '_ {
        self.bits.ones()
    }

    /// The indices of the packets that are absent.
    pub(crate) fn absent(&self) -> impl Iterator<Item = usize> + '_ {
        self.bits.zeroes()
    }

    /// The digits that a cell may still hold: bit d − 1 for the digit d.
    #[inline]
    pub(crate) fn candidates(&self, cell: usize) -> u16 {
        let (block, shift) = self.block_of(cell);
        let blocks = self.bits.as_slice();
        let next = blocks.get(block + 1).map_or(0, |&next| (next as u128) << usize::BITS);
        !(((blocks[block] as u128 | next) >> shift) as u16) & self.geometry.all_digits()
    }

    /// [`Self::candidates`] for every cell of a 9×9 set, several times as fast.
    #[inline]
    pub(crate) fn standard_candidates(&self) -> [u16; 81] {
        // Eight cells take nine bytes, and each cell's nine bits lie within two of them.
        let mut bytes = [0; 99];
        for (bytes, block) in bytes.chunks_exact_mut(size_of::<usize>()).zip(self.bits.as_slice()) {
            bytes.copy_from_slice(&(!block).to_le_bytes());
        }
        let mut masks = [0; 88];
        for (masks, bytes) in masks.chunks_exact_mut(8).zip(bytes.chunks_exact(9)) {
            for at in 0..8 {
                masks[at] = u16::from_le_bytes([bytes[at], bytes[at + 1]]) >> at & 511;
            }
        }
        *masks.first_chunk().expect("81 is less than 88")
    }

    /// Adds a cell's packets for all digits outside the mask.
    #[inline]
    pub(crate) fn restrict(&mut self, cell: usize, mask: u16) {
        let (block, shift) = self.block_of(cell);
        let packets = u128::from(!mask & self.geometry.all_digits()) << shift;
        let blocks = self.bits.as_mut_slice();
        blocks[block] |= packets as usize;
        if let Some(next) = blocks.get_mut(block + 1) {
            *next |= (packets >> usize::BITS) as usize;
        }
    }

    /// The digit of a cell that has exactly one candidate.
    #[inline]
    pub(crate) fn clue(&self, cell: usize) -> Option<usize> {
        let mask = self.candidates(cell);
        mask.is_power_of_two().then(|| mask.trailing_zeros() as usize + 1)
    }

    #[inline]
    fn block_of(&self, cell: usize) -> (usize, usize) {
        let first = cell * self.geometry.size();
        (first / usize::BITS as usize, first % usize::BITS as usize)
    }

    /// The other set's bits, after checking its geometry. A bit set would silently grow to fit.
    #[inline]
    fn bits_of<'a>(&self, other: &'a Self) -> &'a FixedBitSet {
        assert!(self.geometry == other.geometry, "packet sets of two different geometries");
        &other.bits
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, $in_place:ident) => {
        impl $name for &PacketSet {
            type Output = PacketSet;

            fn $method(self, other: Self) -> PacketSet {
                let mut set = self.clone();
                set.bits.$in_place(self.bits_of(other));
                set
            }
        }
    };
}

operator!(BitOr, bitor, union_with);
operator!(BitAnd, bitand, intersect_with);
operator!(BitXor, bitxor, symmetric_difference_with);
operator!(Sub, sub, difference_with);

impl Hash for PacketSet {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.bits.as_slice().hash(state);
    }
}

impl std::fmt::Debug for PacketSet {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "PacketSet({}: {})", self.geometry, self.notation())
    }
}

impl serde::Serialize for PacketSet {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        crate::typed::set(&format_args!("{self}"), serializer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn masks_agree_with_indices_across_blocks() {
        let geometry = Geometry::standard();
        let masks = (0..81).map(|cell| (cell * 37 + 5) % 512);
        let set = PacketSet::from_candidates(&geometry, masks.clone());
        for (cell, mask) in masks.enumerate() {
            assert_eq!((set.candidates(cell), set.standard_candidates()[cell]), (mask, mask));
            assert!((0..9).all(|bit| set.has(9 * cell + bit) == (mask >> bit & 1 == 0)));
        }
    }

    #[test]
    #[should_panic(expected = "two different geometries")]
    fn geometries_do_not_mix() {
        let _ =
            &PacketSet::empty(&Geometry::standard()) | &PacketSet::empty(&"4x4".parse().unwrap());
    }
}
