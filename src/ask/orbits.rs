//! `group orbits`: counting by Burnside's lemma.

use std::fmt;

use num_bigint::BigUint;
use serde::Serialize;

use super::context::Context;
use super::request::{Request, request};
use super::shards::{Job, Store};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::group::factorial;
use crate::packet::Geometry;
use crate::shard::{self, Merged};
use crate::symmetry::Symmetry;
use crate::symmetry::counting::{Burnside, Region, pattern_classes};
use crate::typed;

request! {
    /// Counts the boards and their classes.
    Orbits(geometry: &Geometry) {
        /// Count the ways to fill the top band instead.
        band: bool = false,
        /// Also count the classes by the order of their automorphism group.
        automorphisms: bool = false,
        /// Work in shards, and keep them there.
        store: Option<Store> = None,
    }
}

impl Request for Orbits<'_> {
    type Answer = BoardCount;

    fn run_within(&self, budget: &mut Budget, context: &Context) -> Result<BoardCount> {
        let job = self.job()?;
        let table = match self.store.as_ref().map(|store| store.run(&job, context)).transpose()? {
            Some(Merged::Orbits(table)) => table,
            _ => {
                let region = Region::new(self.geometry, self.band)?;
                context.advance("parts", 0, 1);
                Burnside::of(region, self.automorphisms, budget, |parts| {
                    context.advance("parts", 1, parts)
                })?
            }
        };
        Ok(BoardCount::new(table, self.geometry, if self.band { "bands" } else { "boards" }))
    }
}

impl Orbits<'_> {
    /// What its shards compute.
    pub fn job(&self) -> Result<Job> {
        if self.band && self.automorphisms {
            return Err(Error::input("automorphisms are counted for boards, not for bands"));
        }
        Ok(Job(shard::Job::orbits(self.geometry, self.band, self.automorphisms)))
    }
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BoardCount {
    #[serde(serialize_with = "typed::integer")]
    pub boards: BigUint,
    #[serde(serialize_with = "typed::integer")]
    pub orbits: BigUint,
    /// Of the position group.
    #[serde(serialize_with = "typed::integer")]
    pub order: BigUint,
    pub classes: usize,
    #[serde(serialize_with = "typed::integer")]
    pub sum: BigUint,
    pub fixing: Vec<Fixing>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub automorphisms: Option<Vec<Symmetric>>,
    #[serde(skip)]
    noun: &'static str,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Fixing {
    pub representative: Symmetry,
    #[serde(serialize_with = "typed::integer")]
    pub order: BigUint,
    #[serde(serialize_with = "typed::integer")]
    pub size: BigUint,
    #[serde(serialize_with = "typed::integer")]
    pub fixed: BigUint,
}

/// The classes of boards whose automorphism group has one order.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Symmetric {
    #[serde(serialize_with = "typed::integer")]
    pub order: u64,
    #[serde(serialize_with = "typed::integer")]
    pub orbits: BigUint,
    /// In each of those classes.
    #[serde(serialize_with = "typed::integer")]
    pub boards: BigUint,
}

impl BoardCount {
    /// `noun` is what was counted: boards or bands.
    pub(crate) fn new(table: Burnside, geometry: &Geometry, noun: &'static str) -> Self {
        let whole = &table.positions * factorial(geometry.size());
        let symmetric = |(order, orbits)| Symmetric { order, orbits, boards: &whole / order };
        let fixing = table.fixing.into_iter();
        Self {
            automorphisms: table
                .automorphisms
                .map(|orders| orders.into_iter().map(symmetric).collect()),
            fixing: fixing
                .map(|row| Fixing {
                    representative: row.representative,
                    order: row.order,
                    size: row.size,
                    fixed: row.fixed,
                })
                .collect(),
            boards: table.boards,
            orbits: table.orbits,
            order: table.positions,
            classes: table.class_count,
            sum: table.sum,
            noun,
        }
    }
}

impl fmt::Display for BoardCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { boards, orbits, order, classes, sum, fixing, noun, .. } = self;
        writeln!(f, "{noun:8}{boards}\nclasses {orbits}\n")?;
        writeln!(
            f,
            "{} of the {classes} classes of position symmetries fix some {noun}, up to relabelling:\n",
            fixing.len()
        )?;
        writeln!(f, "order {:>10} {:>19}  representative", "size", "fixed")?;
        for Fixing { representative, order, size, fixed } in fixing {
            writeln!(f, "{order:5} {size:10} {fixed:19}  {representative}")?;
        }
        writeln!(
            f,
            "\nBurnside's sum is {sum}, which is {orbits} times the group's order, {order}."
        )?;
        let Some(rows) = &self.automorphisms else { return Ok(()) };
        writeln!(f, "\nautomorphisms {:>12} {:>16}", "classes", "boards in each")?;
        rows.iter().try_for_each(|Symmetric { order, orbits, boards }| {
            writeln!(f, "{order:13} {orbits:12} {boards:16}")
        })
    }
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PatternCount {
    pub clues: usize,
    #[serde(serialize_with = "typed::integer")]
    pub patterns: BigUint,
    #[serde(serialize_with = "typed::integer")]
    pub orbits: BigUint,
}

request! {
    /// Counts the patterns of so many cells, and their classes.
    Patterns(geometry: &Geometry; clues: usize)
}

impl Request for Patterns<'_> {
    type Answer = PatternCount;

    fn run_within(&self, budget: &mut Budget, _: &Context) -> Result<PatternCount> {
        let Self { geometry, clues, .. } = *self;
        let cells = geometry.cell_count();
        if clues > cells {
            return Err(Error::input(format!(
                "‹clues› is {clues}, but {geometry} has only {cells} cells"
            )));
        }
        let (patterns, orbits) = pattern_classes(geometry, clues, budget)?;
        Ok(PatternCount { clues, patterns, orbits })
    }
}

impl fmt::Display for PatternCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "patterns {}\nclasses  {}", self.patterns, self.orbits)
    }
}
