//! Burnside's sum as parts that can be counted apart: one for each class of symmetries, and many for
//! the identity, which is by far the most work.

use itertools::Itertools;
use num_traits::{ToPrimitive, Zero};

use serde::{Deserialize, Serialize};

use super::bands::Bands;
use super::fixed::PartitionSearch;
use super::{Region, Tally};
use crate::bits::bits;
use crate::budget::{Budget, Unknown};
use crate::group::{Class, Perm};
use crate::packet::{Board, Geometry};
use crate::symmetry::Symmetry;

pub(crate) struct Plan {
    pub(super) region: Region,
    automorphisms: bool,
    templates: Vec<u128>,
    /// Of the region's group, on cells.
    generators: Vec<Perm>,
    identity: Identity,
    /// The conjugacy classes, starting with the identity's.
    classes: Vec<Class>,
}

enum Identity {
    Bands(Bands),
    PartitionSearch(PartitionSearch),
}

/// What some of the parts have counted.
#[derive(Serialize, Deserialize)]
pub(crate) struct Share {
    /// The number of conjugacy classes of the group.
    pub(super) classes: usize,
    pub(super) rows: Vec<Row>,
}

/// Some of the partitions that a class of symmetries keeps.
#[derive(Serialize, Deserialize)]
pub(super) struct Row {
    pub order: u64,
    pub size: u64,
    /// Its images of the houses and digits.
    pub representative: Vec<usize>,
    /// The order of the partitions' automorphism groups, or 0 if that is not wanted.
    pub automorphisms: u64,
    pub fixed: String,
}

impl Plan {
    pub fn new(region: Region, automorphisms: bool, budget: &mut Budget) -> Result<Self, Unknown> {
        let on_cells =
            |perm| Symmetry::from_houses_and_digits(&region.geometry, perm).cells().clone();
        let generators = region.group.generators().iter().map(on_cells).collect_vec();
        let templates = region.templates(budget)?;
        // This refuses a hopeless job before anything else is tried.
        let identity = match Bands::of(&region) {
            Some(bands) => Identity::Bands(bands),
            None => {
                let unit = Perm::identity(region.geometry.cell_count());
                let search = PartitionSearch::new(&region, &templates, &unit, &generators, budget)?;
                Identity::PartitionSearch(search.ensure_feasible(budget)?)
            }
        };
        let mut classes = region.group.conjugacy_classes(budget)?;
        classes.sort_by_cached_key(|c| (c.order.clone(), c.size.clone(), c.representative.clone()));
        Ok(Self { region, automorphisms, templates, generators, identity, classes })
    }

    /// A checksum of the parts, which tells two different plans apart.
    pub fn digest(&self) -> u32 {
        let images = self.classes.iter().flat_map(|class| class.representative.images());
        let identity = match &self.identity {
            Identity::Bands(bands) => [bands.tops(), 0],
            Identity::PartitionSearch(search) => [0, search.symmetries()],
        };
        crc32fast::hash(images.chain(identity).join(" ").as_bytes())
    }

    /// Counts the parts that `has` picks, by their numbers from 0. `progress` is told how many tasks
    /// that makes, each time that one is done.
    pub fn share(
        &self,
        has: &(dyn Fn(usize) -> bool + Sync),
        budget: &mut Budget,
        progress: impl Fn(usize) + Sync,
    ) -> Result<Share, Unknown> {
        // The identity's parts are numbered after the classes.
        let of_identity = &|part| has(self.classes.len() + part);
        let pieces = match &self.identity {
            Identity::Bands(bands) => (0..bands.tops()).filter(|&top| of_identity(top)).collect(),
            Identity::PartitionSearch(_) => vec![0],
        };
        let others = (1..self.classes.len()).filter(|&class| has(class)).map(|class| (class, 0));
        let tasks = pieces.into_iter().map(|top| (0, top)).chain(others).collect_vec();
        let rows = budget.run_in_parallel(&tasks, |&(class, top), budget| {
            let tally = match (class, &self.identity) {
                (0, Identity::Bands(bands)) => Tally::from([(0, bands.partitions(top, budget)?)]),
                (0, Identity::PartitionSearch(search)) => {
                    search.count(of_identity, budget, |_, _| Ok(0))?
                }
                _ => self.fixed(&self.classes[class], budget)?,
            };
            progress(tasks.len());
            Ok(rows(&self.classes[class], tally))
        })?;

        Ok(Share { classes: self.classes.len(), rows: rows.into_iter().flatten().collect() })
    }

    fn fixed(&self, class: &Class, budget: &mut Budget) -> Result<Tally, Unknown> {
        let geometry = &self.region.geometry;
        let g = Symmetry::from_houses_and_digits(geometry, &class.representative);
        let search = PartitionSearch::new(
            &self.region,
            &self.templates,
            g.cells(),
            &self.generators,
            budget,
        )?;
        search.ensure_feasible(budget)?.count(&|_| true, budget, |templates, budget| {
            if self.automorphisms {
                board(geometry, templates).automorphism_count(budget)
            } else {
                Ok(0)
            }
        })
    }
}

fn rows(Class { representative, size, order }: &Class, tally: Tally) -> Vec<Row> {
    let small = |number: &num_bigint::BigUint| number.to_u64().expect("2 × 9! × 9! is the most");
    let kept = tally.into_iter().filter(|(_, fixed)| !fixed.is_zero());
    kept.map(|(automorphisms, fixed)| Row {
        order: small(order),
        size: small(size),
        representative: representative.images().collect(),
        automorphisms,
        fixed: fixed.to_string(),
    })
    .collect()
}

fn board(geometry: &Geometry, templates: &[u128]) -> Board {
    let placements = |(digit, &template): (usize, &u128)| {
        bits(template).map(move |cell| geometry.index(cell, digit))
    };
    Board::from_placements(geometry, (1..).zip(templates).flat_map(placements))
}
