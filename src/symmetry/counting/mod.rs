//! Counts boards and their classes from nothing, by Burnside's lemma.
//!
//! Up to relabelling, a board is a partition of the cells into *templates*, the places of one digit
//! each. The classes of boards are the orbits of the position group on these partitions, so their
//! number is the average number of partitions that a position symmetry keeps. Conjugate symmetries
//! keep equally many, so one of each class is enough.

mod bands;
mod fixed;
mod patterns;
mod region;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use itertools::Itertools;
use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::Zero;
use rayon::prelude::*;

use super::{Group, Symmetry};
use crate::budget::{Budget, Unknown};
use crate::group::{Class, Perm, factorial};
use crate::packet::{Board, Geometry};
use fixed::Search;
pub(crate) use patterns::pattern_classes;
pub(crate) use region::Region;

/// The table of Burnside's lemma.
pub(crate) struct Burnside {
    /// The order of the position group, and the number of its classes.
    pub positions: BigUint,
    pub class_count: usize,
    /// The classes that keep some partition, the identity first.
    pub fixing: Vec<Fixing>,
    /// The number of ways to fill the region.
    pub boards: BigUint,
    /// The sum over the group of the partitions kept.
    pub sum: BigUint,
    pub orbits: BigUint,
    /// If it was asked for: for each order of an automorphism group, the classes of boards with it.
    pub automorphisms: Option<BTreeMap<u64, BigUint>>,
}

pub(crate) struct Fixing {
    pub representative: Symmetry,
    pub size: BigUint,
    pub order: BigUint,
    /// The boards that it keeps, counted up to relabelling.
    pub fixed: BigUint,
}

/// Partitions, by the order of their automorphism group if that is wanted, and otherwise under 0.
type Tally = BTreeMap<u64, BigUint>;

impl Burnside {
    /// `progress` is told the number of classes each time that one is done.
    pub fn of(
        region: &Region,
        automorphisms: bool,
        budget: &mut Budget,
        progress: impl Fn(usize) + Sync,
    ) -> Result<Self, Unknown> {
        let geometry = &region.geometry;
        let symmetry = |perm: &Perm| Symmetry::from_houses_and_digits(geometry, perm);
        let generators = region
            .group
            .generators()
            .iter()
            .map(|perm| symmetry(perm).cells().clone())
            .collect_vec();
        let templates = region.templates()?;
        let search = |class: &Symmetry| Search::new(region, &templates, class.cells(), &generators);

        // The identity is by far the most work, so a hopeless job is refused before anything else.
        let partitions = match bands::partitions(region, budget)? {
            Some(count) => count,
            None => search(&Symmetry::identity(geometry))
                .count(budget, |_, _| Ok(0))?
                .into_values()
                .sum(),
        };
        let classes = region.group.conjugacy_classes(budget)?;
        let classes = classes
            .iter()
            .sorted_by_key(|class| (&class.order, &class.size, &class.representative))
            .collect_vec();
        let tally = |class: &&Class| {
            let mut share = budget.clone();
            let key = |templates: &[u128], budget: &mut Budget| match automorphisms {
                true => board(geometry, templates).automorphism_count(budget),
                false => Ok(0),
            };
            let tally = match class.representative.is_identity() {
                true => Tally::from([(0, partitions.clone())]),
                false => search(&symmetry(&class.representative)).count(&mut share, key)?,
            };
            progress(classes.len());
            Ok((tally, budget.left() - share.left()))
        };
        let (tallies, steps): (Vec<Tally>, Vec<u64>) =
            classes.par_iter().with_max_len(1).map(tally).collect::<Result<_, Unknown>>()?;
        budget.spend(steps.iter().sum())?;

        let row = |(class, tally): (&&Class, &Tally)| Fixing {
            representative: symmetry(&class.representative),
            size: class.size.clone(),
            order: class.order.clone(),
            fixed: tally.values().sum(),
        };
        let fixing =
            classes.iter().zip(&tallies).map(row).filter(|row| !row.fixed.is_zero()).collect_vec();
        let (positions, sum) =
            (region.group.order(), fixing.iter().map(|row| &row.size * &row.fixed).sum());
        let orbits = exactly(&sum, &positions)?;
        let sizes = classes.iter().map(|class| &class.size);
        let automorphisms = automorphisms
            .then(|| by_automorphisms(sizes.zip(&tallies).skip(1), &positions, &orbits))
            .transpose()?;
        let boards = partitions * factorial(geometry.size());
        Ok(Self {
            positions,
            class_count: classes.len(),
            fixing,
            boards,
            sum,
            orbits,
            automorphisms,
        })
    }
}

impl Region {
    /// The whole grid, under all position symmetries.
    pub fn whole(geometry: &Geometry) -> Result<Self, Unknown> {
        Ok(Self {
            geometry: geometry.clone(),
            rows: geometry.side(),
            group: Group::positions(geometry)?.perms().clone(),
        })
    }
}

/// A partition with k automorphisms is kept by k − 1 symmetries besides the identity, and its class
/// has |G| / k partitions. The classes with no automorphism are the rest.
fn by_automorphisms<'a>(
    tallies: impl Iterator<Item = (&'a BigUint, &'a Tally)>,
    positions: &BigUint,
    orbits: &BigUint,
) -> Result<Tally, Unknown> {
    let mut classes = Tally::new();
    for (size, tally) in tallies {
        tally
            .iter()
            .for_each(|(&order, count)| *classes.entry(order).or_default() += size * count * order);
    }
    for (order, count) in &mut classes {
        *count = exactly(count, &(positions * (order - 1)))?;
    }
    let symmetric: BigUint = classes.values().sum();
    if symmetric < *orbits {
        classes.insert(1, orbits - symmetric);
    }
    Ok(classes)
}

/// A quotient that the theory says is whole. A miscount would hardly leave it so.
fn exactly(dividend: &BigUint, divisor: &BigUint) -> Result<BigUint, Unknown> {
    let (quotient, remainder) = dividend.div_rem(divisor);
    remainder.is_zero().then_some(quotient).ok_or(Unknown::Unconfirmed)
}

fn board(geometry: &Geometry, templates: &[u128]) -> Board {
    let cells = |(digit, &template): (usize, &u128)| {
        region::cells(template).map(move |cell| geometry.index(cell, digit))
    };
    Board::from_placements(geometry, (1..).zip(templates).flat_map(cells))
}
