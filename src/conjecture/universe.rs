//! So few packets that every set of them can be listed, each as the bits of a number.

use itertools::{Itertools, iproduct};

use crate::budget::Unknown;
use crate::packet::{Board, Geometry, PacketSet};

/// A packet set of a [`Universe`]: bit i stands for its atom i.
pub(crate) type Mask = usize;

/// The most packets of a geometry whose sets are all listed. The 2×2 Latin square has as many.
pub(crate) const MAX_PACKETS: usize = 8;

/// All unions of some disjoint packet sets, the atoms, with the variety of each.
pub(crate) struct Universe {
    geometry: Geometry,
    atoms: Vec<PacketSet>,
    /// One board for each way in which boards can contain the atoms.
    boards: Vec<Board>,
    /// For each set, its boards as bits.
    varieties: Vec<u64>,
}

impl Universe {
    /// Every packet set of a geometry with at most [`MAX_PACKETS`] packets.
    pub fn whole(geometry: &Geometry) -> Result<Self, Unknown> {
        let packets = geometry.packet_count();
        if packets > MAX_PACKETS {
            return Err(Unknown::TooLarge(format!(
                "{geometry} has {packets} packets, so the group would act on 2^{packets} sets; \
                 at most {MAX_PACKETS} packets fit, as in latin2, and ‹orbits› also fits latin3"
            )));
        }
        let atoms = (0..packets).map(|index| PacketSet::from_indices(geometry, [index])).collect();
        Ok(Self::new(geometry, atoms, PacketSet::empty(geometry).boards().collect()))
    }

    fn new(geometry: &Geometry, atoms: Vec<PacketSet>, boards: Vec<Board>) -> Self {
        let mut universe =
            Self { geometry: geometry.clone(), atoms, boards: Vec::new(), varieties: Vec::new() };
        let masks = boards.into_iter().map(|board| (universe.mask(&board.packets()), board));
        let (masks, boards): (Vec<_>, _) = masks.unique_by(|(mask, _)| *mask).unzip();
        let variety =
            |set: Mask| masks.iter().positions(|board| set & !board == 0).map(|at| 1 << at).sum();
        universe.varieties = (0..1 << universe.atoms.len()).map(variety).collect();
        universe.boards = boards;
        universe
    }

    pub fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    pub fn boards(&self) -> &[Board] {
        &self.boards
    }

    /// Every set, from the empty to the full one.
    pub fn sets(&self) -> std::ops::Range<Mask> {
        0..self.varieties.len()
    }

    /// The consistent sets.
    pub fn puzzles(&self) -> impl Iterator<Item = Mask> + Clone + '_ {
        self.sets().filter(|&set| self.variety(set) != 0)
    }

    pub fn full(&self) -> Mask {
        self.varieties.len() - 1
    }

    /// Each atom as a set.
    pub fn singles(&self) -> impl Iterator<Item = Mask> + Clone + use<> {
        (0..self.atoms.len()).map(|atom| 1 << atom)
    }

    /// The boards of a set: bit i for `boards()[i]`.
    pub fn variety(&self, set: Mask) -> u64 {
        self.varieties[set]
    }

    pub fn triggers(&self, trigger: Mask, implied: Mask) -> bool {
        self.variety(trigger) == self.variety(trigger | implied)
    }

    pub fn packets(&self, set: Mask) -> PacketSet {
        let atoms = self.atoms.iter().zip(self.singles()).filter(|(_, single)| set & single != 0);
        atoms.fold(PacketSet::empty(&self.geometry), |union, (atom, _)| &union | atom)
    }

    /// The atoms that lie in a packet set.
    pub fn mask(&self, set: &PacketSet) -> Mask {
        self.atoms
            .iter()
            .zip(self.singles())
            .filter(|(atom, _)| atom.is_subset(set))
            .map(|(_, single)| single)
            .sum()
    }

    /// Every F(T, S) with T and S disjoint and S not empty, whether or not T triggers S.
    pub fn toggles(&self) -> impl Iterator<Item = Toggle> + use<> {
        let pairs = iproduct!(self.sets(), self.sets().skip(1));
        pairs
            .filter(|(trigger, implied)| trigger & implied == 0)
            .map(|(trigger, implied)| Toggle { trigger, implied })
    }

    /// Every simple solving symmetry but the identity.
    pub fn simple(&self) -> impl Iterator<Item = Toggle> + '_ {
        self.toggles().filter(|toggle| self.triggers(toggle.trigger, toggle.implied))
    }

    pub fn primitives(&self) -> impl Iterator<Item = Toggle> + '_ {
        self.simple().filter(|toggle| toggle.implied.is_power_of_two())
    }

    pub fn name(&self, toggle: Toggle) -> String {
        format!(
            "F({}; {})",
            self.packets(toggle.trigger).notation(),
            self.packets(toggle.implied).notation()
        )
    }
}

/// F(T, S) on the sets of a [`Universe`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Toggle {
    pub trigger: Mask,
    pub implied: Mask,
}

impl Toggle {
    pub const IDENTITY: Self = Self { trigger: 0, implied: 0 };

    pub fn apply(self, set: Mask) -> Mask {
        if self.trigger & !set == 0 { set ^ self.implied } else { set }
    }
}
