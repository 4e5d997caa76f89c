//! The answers of `group orbits`.

use std::fmt;

use num_bigint::BigUint;
use serde::Serialize;

use super::text;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::group::factorial;
use crate::packet::Geometry;
use crate::symmetry::Symmetry;
use crate::symmetry::counting::{Burnside, pattern_classes};

#[derive(Serialize)]
pub(crate) struct Orbits {
    #[serde(serialize_with = "text")]
    boards: BigUint,
    #[serde(serialize_with = "text")]
    orbits: BigUint,
    /// Of the position group.
    #[serde(serialize_with = "text")]
    order: BigUint,
    classes: usize,
    #[serde(serialize_with = "text")]
    sum: BigUint,
    fixing: Vec<Fixing>,
    #[serde(skip_serializing_if = "Option::is_none")]
    automorphisms: Option<Vec<Symmetric>>,
    #[serde(skip)]
    noun: &'static str,
}

#[derive(Serialize)]
struct Fixing {
    representative: Symmetry,
    #[serde(serialize_with = "text")]
    order: BigUint,
    #[serde(serialize_with = "text")]
    size: BigUint,
    #[serde(serialize_with = "text")]
    fixed: BigUint,
}

/// The classes of boards whose automorphism group has one order.
#[derive(Serialize)]
struct Symmetric {
    #[serde(serialize_with = "text")]
    order: u64,
    #[serde(serialize_with = "text")]
    orbits: BigUint,
    /// In each of those classes.
    #[serde(serialize_with = "text")]
    boards: BigUint,
}

impl Orbits {
    /// `noun` is what was counted: boards or bands.
    pub fn new(table: Burnside, geometry: &Geometry, noun: &'static str) -> Self {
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

impl fmt::Display for Orbits {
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

#[derive(Serialize)]
pub(crate) struct Patterns {
    clues: usize,
    #[serde(serialize_with = "text")]
    patterns: BigUint,
    #[serde(serialize_with = "text")]
    orbits: BigUint,
}

impl Patterns {
    pub fn of(geometry: &Geometry, clues: usize, budget: &mut Budget) -> Result<Self> {
        if clues > geometry.cell_count() {
            return Err(Error::input(format!(
                "--clues is {clues}, but {geometry} has only {} cells",
                geometry.cell_count()
            )));
        }
        let (patterns, orbits) = pattern_classes(geometry, clues, budget)?;
        Ok(Self { clues, patterns, orbits })
    }
}

impl fmt::Display for Patterns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "patterns {}\nclasses  {}", self.patterns, self.orbits)
    }
}
