//! The justification of a ruling or a hint: a trigger that lies on the grid, and what it implies.

use std::cmp::Reverse;
use std::fmt;

use itertools::Itertools;
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::moves::{cell_name, with_article};
use crate::budget::Budget;
use crate::packet::{Geometry, HouseKind, PacketSet};
use crate::prose::listed;

/// The budget for each attempt to remove a clue from a refutation. If it runs out, the clue stays.
const STEPS_PER_CLUE_REMOVAL: u64 = 20_000;

#[derive(Clone, Debug)]
pub(crate) struct Proof {
    pub trigger: PacketSet,
    pub implied: PacketSet,
    /// The cell that it is about.
    pub cell: usize,
    /// The empty cells in which the argument rules something out.
    pub crossed: Vec<usize>,
}

/// A digit that a cell must take, as the clues alone show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Single {
    pub cell: usize,
    pub digit: usize,
    /// The house in which it has no other place. With none, the cell has no other digit.
    pub house: Option<usize>,
}

/// The digits on a grid as clues, from a digit or 0 for each cell.
pub(super) fn clues(geometry: &Geometry, digits: impl IntoIterator<Item = usize>) -> PacketSet {
    let mask = |digit: usize| if digit == 0 { geometry.all_digits() } else { 1 << (digit - 1) };
    PacketSet::from_candidates(geometry, digits.into_iter().map(mask))
}

/// The cells around a placement that already hold its digit.
pub(super) fn clashes(set: &PacketSet, cell: usize, digit: usize) -> impl Iterator<Item = usize> {
    let peers = set.geometry().peers(cell).iter().copied();
    peers.filter(move |&peer| set.clue(peer) == Some(digit))
}

/// The digits that a cell can take beside the clues around it.
pub(super) fn fitting(set: &PacketSet, cell: usize) -> u16 {
    let seen = set.geometry().peers(cell).iter().filter_map(|&peer| set.clue(peer));
    seen.fold(set.candidates(cell), |digits, digit| digits & !(1 << (digit - 1)))
}

/// Every single, the easiest to see first: in boxes, in lines, and then the naked ones.
pub(super) fn singles(set: &PacketSet) -> Vec<Single> {
    let geometry = set.geometry();
    let fits = |cell| if set.clue(cell).is_some() { 0 } else { fitting(set, cell) };
    let fits = (0..geometry.cell_count()).map(fits).collect_vec();
    let houses = geometry.houses().iter().enumerate().sorted_by_key(|house| Reverse(house.1.kind));
    let hidden =
        houses.cartesian_product(1..=geometry.size()).filter_map(|((number, house), digit)| {
            let places = house.cells.iter().filter(|&&cell| fits[cell] >> (digit - 1) & 1 == 1);
            Some(Single { cell: *places.exactly_one().ok()?, digit, house: Some(number) })
        });
    let naked = fits.iter().enumerate().filter(|(_, digits)| digits.is_power_of_two());
    let naked = naked.map(|(cell, digits)| Single {
        cell,
        digit: digits.ilog2() as usize + 1,
        house: None,
    });
    hidden.chain(naked).collect()
}

impl Single {
    pub fn proof(self, set: &PacketSet) -> Proof {
        let geometry = set.geometry();
        let Self { cell, digit, .. } = self;
        let needed = match self.house {
            Some(house) => {
                let others = geometry.houses()[house].cells.iter().filter(|&&other| other != cell);
                PacketSet::from_indices(geometry, others.map(|&other| geometry.index(other, digit)))
            }
            None => PacketSet::empty(geometry).with_clue(geometry.index(cell, digit)),
        };
        Proof::placing(set, needed, cell, digit)
    }

    /// Such as "7 has no other place in that box, given b1 and e2".
    pub fn reason(self, proof: &Proof) -> String {
        let geometry = proof.trigger.geometry();
        let claim = match self.house {
            Some(house) => {
                let kind = match geometry.houses()[house].kind {
                    HouseKind::Row => "row",
                    HouseKind::Column => "column",
                    HouseKind::Box => "box",
                    HouseKind::Extra => "extra house",
                };
                format!("{} has no other place in that {kind}", self.digit)
            }
            None => format!("{} can take no other digit", cell_name(geometry, self.cell)),
        };
        match proof.witnesses().next() {
            Some(_) => format!("{claim}, given {}", proof.witness_names()),
            None => claim,
        }
    }
}

impl Proof {
    /// The `needed` packets place a digit. Each is in the set, or a clue beside it rules it out.
    pub(super) fn placing(set: &PacketSet, needed: PacketSet, cell: usize, digit: usize) -> Self {
        let geometry = set.geometry();
        let mut trigger = &needed & set;
        let mut rest = (&needed - set).indices().collect_vec();
        let cells = rest.iter().map(|&index| geometry.cell_of(index));
        let crossed = cells.dedup().filter(|&other| other != cell).collect();
        let witnesses = |index| clashes(set, geometry.cell_of(index), geometry.digit_of(index));
        // The clue that rules out most comes first, so that few are named.
        while let Some((_, witness)) =
            rest.iter().flat_map(|&index| witnesses(index)).sorted().dedup_with_count().max()
        {
            trigger.restrict(witness, set.candidates(witness));
            rest.retain(|&index| !witnesses(index).contains(&witness));
        }
        let implied = &PacketSet::empty(geometry).with_clue(geometry.index(cell, digit)) - &trigger;
        Self { trigger, implied, cell, crossed }
    }

    /// A clue of the set that forbids a placement, if there is one.
    pub(super) fn clash(set: &PacketSet, cell: usize, digit: usize) -> Option<Self> {
        let geometry = set.geometry();
        let witness = clashes(set, cell, digit).next()?;
        let trigger = PacketSet::empty(geometry).with_clue(geometry.index(witness, digit));
        Some(Self::denying(trigger, cell, digit))
    }

    /// Clues of a proper puzzle that leave no board with a placement, which is not in its own.
    pub(super) fn refutation(set: &PacketSet, cell: usize, digit: usize) -> Self {
        let geometry = set.geometry();
        let spare = |trigger: PacketSet, clue: usize| {
            let mut packets = PacketSet::empty(geometry);
            packets.restrict(clue, 0);
            let fewer = &trigger - &packets;
            let budget = &mut Budget::steps(STEPS_PER_CLUE_REMOVAL);
            let boards = fewer.with_clue(geometry.index(cell, digit)).count(1, budget);
            if boards == Ok(0) { fewer } else { trigger }
        };
        Self::clash(set, cell, digit).unwrap_or_else(|| {
            let clues = (0..geometry.cell_count()).filter(|&clue| set.clue(clue).is_some());
            // Near clues are tried last, so that the argument stays where the player is looking.
            let clues = clues.sorted_by_key(|clue| geometry.peers(cell).contains(clue));
            Self::denying(clues.fold(set.clone(), spare), cell, digit)
        })
    }

    fn denying(trigger: PacketSet, cell: usize, digit: usize) -> Self {
        let geometry = trigger.geometry();
        let implied = PacketSet::from_indices(geometry, [geometry.index(cell, digit)]);
        Self { trigger, implied, cell, crossed: Vec::new() }
    }

    /// The cells whose digits the trigger holds.
    pub fn witnesses(&self) -> impl Iterator<Item = usize> + '_ {
        let cells = 0..self.trigger.geometry().cell_count();
        cells.filter(|&cell| cell != self.cell && self.trigger.clue(cell).is_some())
    }

    pub(super) fn witness_names(&self) -> String {
        listed(self.witnesses().map(|cell| cell_name(self.trigger.geometry(), cell)))
    }

    /// Why a digit is wrong, for a proof that denies it.
    pub(super) fn objection(&self, digit: usize) -> String {
        match self.witnesses().count() {
            1 => format!("there is {} in {}", with_article(digit), self.witness_names()),
            _ => format!("it leaves no solution, given {}", self.witness_names()),
        }
    }
}

/// As a simple solving symmetry, which the other commands read.
impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "F({}; {})", self.trigger.notation(), self.implied.notation())
    }
}

impl Serialize for Proof {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(2))?;
        map.serialize_entry("trigger", &crate::typed::Set(self.trigger.iter().collect_vec()))?;
        map.serialize_entry("implied", &crate::typed::Set(self.implied.iter().collect_vec()))?;
        map.end()
    }
}
