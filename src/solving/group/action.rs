//! Some maps as permutations of few points, so that a word in them is the identity on those points
//! exactly if it is the identity on all packet sets.
//!
//! Each map is πσ. Let H be the group of the π, and N that of the σ's deductions with all their
//! conjugates under H. N acts faithfully on one orbit of each kind. H permutes the deductions, and
//! so takes an orbit with a root to another such, whose edges are relabelled. With all those images
//! and the houses and digits, N ⋊ H acts faithfully. It is the group of the maps as long as N and H
//! share only the identity. That holds if every trigger has two packets or more: then N fixes each
//! set of one packet, which no other member of H does. Otherwise all packet sets are the points.

use std::hash::Hash;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::kinds;
use crate::budget::{Budget, Unknown};
use crate::group::{Orbit, Perm, ensure_action_fits};
use crate::packet::{Geometry, PacketSet};
use crate::solving::map::PacketMap;
use crate::solving::simple::Simple;
use crate::symmetry::Symmetry;

/// The most deductions, with their conjugates.
const MAX_DEDUCTIONS: usize = 20_000;
/// The most packets of a grid whose sets can all be points.
const MAX_PACKETS: usize = 12;

/// A list without repeats, in the order of arrival.
pub(super) struct Numbered<T> {
    pub items: Vec<T>,
    numbers: FxHashMap<T, usize>,
}

impl<T: Clone + Eq + Hash> Numbered<T> {
    pub fn new() -> Self {
        Self { items: Vec::new(), numbers: FxHashMap::default() }
    }

    /// The item's number. A new item is added.
    pub fn number(&mut self, item: T) -> usize {
        *self.numbers.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() - 1
        })
    }
}

/// The deductions of a map, in the order in which they act, without those that toggle nothing.
pub(super) fn deductions(map: &PacketMap) -> impl Iterator<Item = &Simple> {
    map.parts().1.steps().iter().filter(|step| !step.implied().is_empty())
}

/// Whether no deduction of these maps moves a set of one packet.
pub(super) fn fix_single_packets<'a>(maps: impl IntoIterator<Item = &'a PacketMap>) -> bool {
    maps.into_iter().flat_map(deductions).all(|step| step.trigger().len() > 1)
}

/// The maps' deductions and all their conjugates under the maps' symmetries of the grid. Also, for
/// each map, the numbers of their conjugates under its symmetry, unless that is the identity.
pub(super) fn conjugates(
    maps: &[&PacketMap],
    budget: &mut Budget,
) -> Result<(Numbered<Simple>, Vec<Vec<usize>>), Unknown> {
    let mut all = Numbered::new();
    for step in maps.iter().flat_map(|map| deductions(map)) {
        budget.spend(1)?;
        all.number(step.clone());
    }
    let mut images = vec![Vec::new(); maps.len()];
    let symmetries = maps.iter().map(|map| map.parts().0).enumerate();
    let symmetries = symmetries.filter(|(_, pi)| !pi.is_identity()).collect_vec();
    let limit = MAX_DEDUCTIONS.min(500 * MAX_DEDUCTIONS / symmetries.len().max(1));
    let mut next = 0;
    while let Some(step) = all.items.get(next).cloned() {
        next += 1;
        if all.items.len() > limit {
            return Err(Unknown::TooLarge(format!(
                "the group is too large: with their conjugates, it has over {limit} deductions"
            )));
        }
        for &(index, pi) in &symmetries {
            budget.spend(2)?;
            images[index].push(all.number(step.conjugate(pi)));
        }
    }
    Ok((all, images))
}

/// The number of points, and each map's permutation of them.
pub(super) fn faithful(
    geometry: &Geometry,
    maps: &[&PacketMap],
    budget: &mut Budget,
) -> Result<(usize, Vec<Perm>), Unknown> {
    let moves_grid = maps.iter().any(|map| !map.parts().0.is_identity());
    if moves_grid && !fix_single_packets(maps.iter().copied()) {
        return on_all_sets(geometry, maps, budget);
    }
    let (mut labels, conjugated) = conjugates(maps, budget)?;
    let mut orbits = Numbered::new();
    // The houses and digits come first, and then the orbits.
    let mut starts = vec![geometry.houses().len() + geometry.size()];
    let mut add = |orbits: &mut Numbered<Orbit>, orbit: Orbit| -> Result<usize, Unknown> {
        let end = starts[orbits.items.len()] + orbit.size();
        let generators = orbit.move_count().max(maps.len());
        let number = orbits.number(orbit);
        if starts.len() == orbits.items.len() {
            ensure_action_fits(end, generators)?;
            starts.push(end);
        }
        Ok(number)
    };
    for orbit in kinds::orbits(geometry, &labels.items, budget)? {
        add(&mut orbits, orbit)?;
    }
    let mut moved = vec![Vec::new(); maps.len()];
    let mut next = 0;
    while let Some(orbit) = orbits.items.get(next).cloned() {
        next += 1;
        for (labels, moved) in conjugated.iter().zip(&mut moved) {
            if !labels.is_empty() {
                let (image, points) = orbit.relabelled(labels, budget)?;
                moved.push((add(&mut orbits, image)?, points));
            }
        }
    }
    let degree = starts[orbits.items.len()];

    let mut perms = Vec::new();
    for (map, moved) in maps.iter().zip(&moved) {
        let mut solving = Perm::identity(degree);
        for step in deductions(map) {
            budget.spend(degree.div_ceil(64) as u64)?;
            solving = &of_deduction(labels.number(step.clone()), &orbits.items, &starts) * &solving;
        }
        perms.push(&of_symmetry(map.parts().0, geometry, moved, &starts) * &solving);
    }
    Ok((degree, perms))
}

fn of_deduction(label: usize, orbits: &[Orbit], starts: &[usize]) -> Perm {
    let mut images = (0..starts[orbits.len()]).collect_vec();
    for (orbit, &start) in orbits.iter().zip(starts) {
        for (point, image) in orbit.action(label).into_iter().flat_map(Perm::images).enumerate() {
            images[start + point] = start + image;
        }
    }
    Perm::from_images(images).expect("each orbit is permuted")
}

/// `moved` has, for each orbit, the number of its image and the points that become 0, 1, 2… there.
fn of_symmetry(
    symmetry: &Symmetry,
    geometry: &Geometry,
    moved: &[(usize, Vec<usize>)],
    starts: &[usize],
) -> Perm {
    let mut images = symmetry.on_houses_and_digits_of(geometry).images().collect_vec();
    images.extend(starts[0]..starts[starts.len() - 1]);
    for ((target, points), start) in moved.iter().zip(starts) {
        for (image, point) in points.iter().enumerate() {
            images[start + point] = starts[*target] + image;
        }
    }
    Perm::from_images(images).expect("a symmetry permutes the orbits")
}

fn on_all_sets(
    geometry: &Geometry,
    maps: &[&PacketMap],
    budget: &mut Budget,
) -> Result<(usize, Vec<Perm>), Unknown> {
    let packets = geometry.packet_count();
    if packets > MAX_PACKETS {
        return Err(Unknown::TooLarge(format!(
            "a trigger of fewer than two packets can be mixed with symmetries of the grid \
             only where that has at most {MAX_PACKETS} packets"
        )));
    }
    let degree = 1usize << packets;
    ensure_action_fits(degree, maps.len())?;
    let mut perms = Vec::new();
    for map in maps {
        budget.spend((degree * (1 + map.length() / 16)) as u64)?;
        let image = |mask: usize| {
            let set =
                PacketSet::from_indices(geometry, (0..packets).filter(|at| mask >> at & 1 == 1));
            map.apply(&set).indices().map(|at| 1usize << at).sum()
        };
        perms.push(Perm::from_images((0..degree).map(image)).expect("a map is invertible"));
    }
    Ok((degree, perms))
}
