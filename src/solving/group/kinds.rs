//! Every orbit that some deductions have on the packet sets, up to isomorphism.
//!
//! A word is the identity if it changes no packet of any set. Whether it changes one packet depends
//! only on the deductions that toggle it, on those that feed them, and so on. So each packet is
//! studied with only those deductions, and with the packets of their triggers.
//!
//! There a set X moves within X + V, where V is the span of the implied sets over GF(2). All that
//! matters of X is, for each deduction, the vectors v for which X + v holds the trigger. Packets in
//! the same triggers and implied sets form a region, which is present, absent or mixed. The regions
//! are decided one at a time, and cases that have come to agree are merged.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use crate::budget::{Budget, Unknown};
use crate::group::{DistinctOrbits, Orbit};
use crate::packet::{Geometry, PacketSet};
use crate::solving::simple::Simple;

/// The largest dimension of V.
const MAX_DIMENSION: usize = 15;
/// The most memory for the cases of one packet. There are two such lists at a time.
const MAX_CASE_BYTES: usize = 100 << 20;

/// For each deduction, the vectors of V at which its trigger is present, as a row of bits.
type Case = Vec<u64>;

/// The orbits of two or more sets. A generator's label is its index in `deductions`.
pub(super) fn orbits(
    geometry: &Geometry,
    deductions: &[Simple],
    budget: &mut Budget,
) -> Result<Vec<Orbit>, Unknown> {
    let mut togglers = vec![Vec::new(); geometry.packet_count()];
    for (label, deduction) in deductions.iter().enumerate() {
        deduction.implied().indices().for_each(|packet| togglers[packet].push(label));
    }
    let mut distinct = DistinctOrbits::default();
    let mut studied = BTreeSet::new();
    for packets in influences(geometry, deductions, &togglers, budget)? {
        // Packets with the same togglers always change together.
        let mut is_new = false;
        packets.indices().for_each(|packet| is_new |= studied.insert(&togglers[packet]));
        if is_new {
            let space = Space::new(&packets, deductions, &togglers, budget)?;
            for case in space.cases(budget)? {
                space.add_orbits(&case, &mut distinct, budget)?;
            }
        }
    }
    Ok(distinct.orbits)
}

/// For each packet that can change, the packets on which its changes depend, with itself. The
/// largest set is first.
fn influences(
    geometry: &Geometry,
    deductions: &[Simple],
    togglers: &[Vec<usize>],
    budget: &mut Budget,
) -> Result<Vec<PacketSet>, Unknown> {
    let changing = (0..togglers.len()).filter(|&packet| !togglers[packet].is_empty());
    let mut sets = Vec::new();
    for packet in changing.unique_by(|&packet| &togglers[packet]) {
        let mut set = PacketSet::from_indices(geometry, [packet]);
        let mut pending = vec![packet];
        while let Some(packet) = pending.pop() {
            budget.spend(togglers[packet].len() as u64)?;
            for &label in &togglers[packet] {
                let new = deductions[label].trigger() - &set;
                pending.extend(new.indices());
                set.extend(new.indices());
            }
        }
        sets.push(set);
    }
    let mut by_size = sets.iter().map(|set| Reverse(set.len())).zip(0..).collect_vec();
    by_size.sort_unstable();
    Ok(by_size.into_iter().map(|(_, index): (_, usize)| sets[index].clone()).collect())
}

/// Packets that lie in the same triggers and implied sets.
struct Region {
    /// The deductions whose triggers hold it, by their places in [`Space::labels`].
    triggers: Vec<usize>,
    /// The vector v toggles it if `v & coordinates` has an odd number of bits.
    coordinates: usize,
    /// Some vector toggles it and no earlier region. So X + V has a set in which it is not absent.
    is_free: bool,
    can_be_mixed: bool,
}

/// The space V of the deductions that toggle some packets.
struct Space {
    labels: Vec<usize>,
    /// The implied set of each deduction, as a vector.
    shifts: Vec<usize>,
    regions: Vec<Region>,
    dimension: usize,
}

impl Space {
    fn new(
        packets: &PacketSet,
        deductions: &[Simple],
        togglers: &[Vec<usize>],
        budget: &mut Budget,
    ) -> Result<Self, Unknown> {
        let labels: BTreeSet<_> = packets.indices().flat_map(|at| &togglers[at]).collect();
        let labels = labels.into_iter().copied().collect_vec();
        budget.spend((packets.len() * labels.len()).div_ceil(16) as u64)?;
        let mut sizes = BTreeMap::new();
        for packet in packets.indices() {
            let triggers = labels.iter().positions(|&at| deductions[at].trigger().has(packet));
            *sizes.entry((triggers.collect_vec(), &togglers[packet])).or_insert(0) += 1;
        }

        let mut space =
            Self { shifts: vec![0; labels.len()], labels, regions: vec![], dimension: 0 };
        // Gaussian elimination. A row is a sum of the free regions' togglers, and says of which.
        let mut rows: Vec<(usize, FixedBitSet, usize)> = Vec::new();
        for ((triggers, togglers), size) in sizes {
            let places = togglers.iter().filter_map(|label| space.labels.binary_search(label).ok());
            let mut rest: FixedBitSet = places.clone().collect();
            let mut coordinates = 0;
            for (pivot, row, sum) in &rows {
                if rest.contains(*pivot) {
                    rest.symmetric_difference_with(row);
                    coordinates ^= sum;
                }
            }
            let pivot = rest.minimum();
            if let Some(pivot) = pivot {
                if space.dimension == MAX_DIMENSION {
                    return Err(Unknown::TooLarge(format!(
                        "the group is too large: one packet depends on {} deductions, \
                         of which more than {MAX_DIMENSION} are independent",
                        space.labels.len()
                    )));
                }
                let unit = 1 << space.dimension;
                space.dimension += 1;
                rows.push((pivot, rest, coordinates ^ unit));
                coordinates = unit;
                places.for_each(|place| space.shifts[place] |= unit);
            }
            let is_free = pivot.is_some();
            space.regions.push(Region { triggers, coordinates, is_free, can_be_mixed: size > 1 });
        }
        Ok(space)
    }

    /// The length of one deduction's row in a case.
    fn width(&self) -> usize {
        (1usize << self.dimension).div_ceil(64)
    }

    /// A case for each coset of V.
    fn cases(&self, budget: &mut Budget) -> Result<BTreeSet<Case>, Unknown> {
        let width = self.width();
        let length = self.labels.len() * width;
        let limit = MAX_CASE_BYTES / (8 * length + 64);
        self.ensure_cases_fit(1, limit)?;
        let mut cases = BTreeSet::from([vec![u64::MAX; length]]);
        for region in &self.regions {
            budget.spend(width as u64)?;
            let choices = region.choices(width);
            let mut next = BTreeSet::new();
            for (case, choice) in itertools::iproduct!(&cases, &choices) {
                budget.spend(length.div_ceil(32) as u64)?;
                let mut case = case.clone();
                for place in &region.triggers {
                    let row = &mut case[place * width..][..width];
                    row.iter_mut().zip(choice).for_each(|(bits, allowed)| *bits &= allowed);
                }
                next.insert(case);
                self.ensure_cases_fit(next.len(), limit)?;
            }
            cases = next;
        }
        Ok(cases)
    }

    fn ensure_cases_fit(&self, count: usize, limit: usize) -> Result<(), Unknown> {
        if count <= limit {
            return Ok(());
        }
        Err(Unknown::TooLarge(format!(
            "the group is too large: {} of its deductions have more than {limit} cases of orbits",
            self.labels.len()
        )))
    }

    fn add_orbits(
        &self,
        case: &Case,
        distinct: &mut DistinctOrbits,
        budget: &mut Budget,
    ) -> Result<(), Unknown> {
        let width = self.width();
        let image = |place: usize, vector: usize| {
            let is_triggered = case[place * width + vector / 64] >> (vector % 64) & 1 == 1;
            if is_triggered { vector ^ self.shifts[place] } else { vector }
        };
        let mut seen = vec![false; 1 << self.dimension];
        for root in 0..seen.len() {
            if !seen[root] {
                let (orbit, vectors) = Orbit::trace(root, &self.labels, &image, budget)?;
                vectors.into_iter().for_each(|vector| seen[vector] = true);
                if orbit.size() > 1 {
                    distinct.insert(orbit, budget)?;
                }
            }
        }
        Ok(())
    }
}

impl Region {
    /// For each state that it can have in X, the vectors v for which X + v holds all of it.
    fn choices(&self, width: usize) -> Vec<Vec<u64>> {
        let mut toggling = vec![0u64; width];
        for vector in 0..64 * width {
            let parity = (vector & self.coordinates).count_ones() % 2;
            toggling[vector / 64] |= u64::from(parity) << (vector % 64);
        }
        let present = toggling.iter().map(|bits| !bits).collect();
        let absent = (!self.is_free).then_some(toggling);
        let mixed = self.can_be_mixed.then(|| vec![0; width]);
        [Some(present), absent, mixed].into_iter().flatten().collect()
    }
}
