//! The answers of the `group` commands.

mod linear;
mod structure;

use std::fmt;

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::ToPrimitive;
use serde::{Serialize, Serializer};

use crate::budget::Budget;
use crate::error::Result;
use crate::symmetry::{Group, Symmetry};
pub(crate) use linear::{Rank, Spectrum, Subspaces};
pub(crate) use structure::{Info, Stabiliser};

/// The default budget for conjugacy classes. The whole 9×9 group needs under a million steps.
pub(crate) const CLASS_STEPS: u64 = 100_000_000;

#[derive(Serialize)]
pub(crate) struct Order {
    #[serde(serialize_with = "super::text")]
    pub order: BigUint,
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.order)
    }
}

#[derive(Serialize)]
pub(crate) struct Word {
    word: Option<String>,
    length: Option<usize>,
}

impl Word {
    pub fn of(symmetry: &Symmetry, group: &Group, budget: &mut Budget) -> Result<Self> {
        let shortest = group.shortest_word(symmetry, budget)?;
        let (word, length) = shortest.map(|shortest| (shortest.word, shortest.length)).unzip();
        Ok(Self { word, length })
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.word.as_ref().zip(self.length) {
            Some((word, 1)) => write!(f, "{word}\t1 letter"),
            Some((word, length)) => write!(f, "{word}\t{length} letters"),
            None => f.write_str("no word: it lies outside the group of these generators"),
        }
    }
}

#[derive(Serialize)]
pub(crate) struct Contains {
    pub contains: bool,
}

impl fmt::Display for Contains {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.contains { "yes" } else { "no" })
    }
}

#[derive(Serialize)]
pub(crate) struct Growth {
    generators: Vec<String>,
    #[serde(serialize_with = "super::text")]
    order: BigUint,
    growth: Vec<u64>,
    diameter: usize,
}

impl Growth {
    pub fn of(group: &Group, budget: &mut Budget) -> Result<Self> {
        let growth = group.growth(budget)?;
        let diameter = growth.len() - 1;
        Ok(Self { generators: group.words(), order: group.order(), growth, diameter })
    }
}

impl fmt::Display for Growth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        field(f, "order", &self.order)?;
        field(f, "generators", list(&self.generators))?;
        field(f, "diameter", self.diameter)?;
        let row = |(letters, count): (usize, &u64)| [letters.to_string(), count.to_string()];
        numbers(f, ["letters", "elements"], self.growth.iter().enumerate().map(row))
    }
}

/// A number in JSON, with all its digits. From 2¹²⁸ on, which no known geometry reaches, a string.
#[derive(Clone, PartialEq)]
struct Count(BigUint);

impl Serialize for Count {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.to_u128() {
            Some(count) => serializer.serialize_u128(count),
            None => serializer.collect_str(&self.0),
        }
    }
}

/// One line of a summary.
fn field(f: &mut fmt::Formatter<'_>, name: &str, value: impl fmt::Display) -> fmt::Result {
    writeln!(f, "{name:19}{value}")
}

fn list(items: impl IntoIterator<Item = impl fmt::Display>) -> String {
    let list = items.into_iter().join(", ");
    if list.is_empty() { "none".to_owned() } else { list }
}

/// A blank line, and columns of numbers.
fn numbers<const N: usize>(
    f: &mut fmt::Formatter<'_>,
    heading: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> fmt::Result {
    columns(f, heading, rows, N)
}

/// The same, with text in the last column.
fn table<const N: usize>(
    f: &mut fmt::Formatter<'_>,
    heading: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> fmt::Result {
    columns(f, heading, rows, N - 1)
}

fn columns<const N: usize>(
    f: &mut fmt::Formatter<'_>,
    heading: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
    aligned: usize,
) -> fmt::Result {
    let rows = std::iter::once(heading.map(str::to_owned)).chain(rows).collect_vec();
    let mut widths = [0; N];
    for (column, width) in widths.iter_mut().enumerate().take(aligned) {
        *width = rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
    }
    writeln!(f)?;
    rows.iter().try_for_each(|row| {
        let cells = row.iter().zip(widths).map(|(cell, width)| format!("{cell:>width$}"));
        writeln!(f, "{}", cells.format("  "))
    })
}
