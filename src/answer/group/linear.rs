//! The answers of `group spectrum`, `group rank` and `group subspaces`.

use std::fmt;

use serde::Serialize;
use serde_json::Value;

use super::{field, list, numbers, table};
use crate::budget::Budget;
use crate::error::Result;
use crate::group::{self, Constituent};
use crate::packet::Geometry;
use crate::symmetry::Group;

#[derive(Serialize)]
struct Eigenvalue {
    /// An integer where it is exact.
    value: Value,
    multiplicity: usize,
    exact: bool,
}

/// The spectrum of the graph that joins cells that share a house.
#[derive(Serialize)]
pub(crate) struct Spectrum {
    cells: usize,
    edges: usize,
    integral: bool,
    spectrum: Vec<Eigenvalue>,
}

impl Spectrum {
    pub fn of(geometry: &Geometry, budget: &mut Budget) -> Result<Self> {
        let cells = geometry.cell_count();
        let record = |group::Eigenvalue { value, multiplicity, exact }| Eigenvalue {
            value: if exact { (value as i64).into() } else { value.into() },
            multiplicity,
            exact,
        };
        let spectrum: Vec<_> = geometry.spectrum(budget)?.into_iter().map(record).collect();
        let edges = (0..cells).map(|cell| geometry.peers(cell).len()).sum::<usize>() / 2;
        let integral = spectrum.iter().all(|eigenvalue| eigenvalue.exact);
        Ok(Self { cells, edges, integral, spectrum })
    }
}

impl fmt::Display for Spectrum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        field(f, "graph", format_args!("{} cells, {} edges", self.cells, self.edges))?;
        let row = |Eigenvalue { value, multiplicity, exact }: &Eigenvalue| {
            let evidence = if *exact { "exact" } else { "rounded" };
            [value.to_string(), multiplicity.to_string(), evidence.to_owned()]
        };
        table(f, ["eigenvalue", "multiplicity", "evidence"], self.spectrum.iter().map(row))
    }
}

/// The rank of the matrix that has a 1 where a constraint holds a placement.
#[derive(Serialize)]
pub(crate) struct Rank {
    rank: usize,
    rows: usize,
    columns: usize,
}

impl Rank {
    pub fn of(geometry: &Geometry, budget: &mut Budget) -> Result<Self> {
        let (rows, columns) = (geometry.constraints().len(), geometry.packet_count());
        Ok(Self { rank: geometry.rank(budget)?, rows, columns })
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}\tthe rank of the {} × {} constraint matrix",
            self.rank, self.rows, self.columns
        )
    }
}

#[derive(Serialize)]
struct Kind {
    dimension: usize,
    multiplicity: usize,
}

/// The irreducible subspaces of the complex functions on cells, and of those on packets.
#[derive(Serialize)]
pub(crate) struct Subspaces {
    generators: Vec<String>,
    on_cells: Vec<Kind>,
    on_packets: Vec<Kind>,
}

impl Subspaces {
    pub fn of(group: &Group, budget: &mut Budget) -> Result<Self> {
        let kind = |Constituent { dimension, multiplicity }| Kind { dimension, multiplicity };
        let [on_cells, on_packets] =
            group.constituents(budget)?.map(|kinds| kinds.into_iter().map(kind).collect());
        Ok(Self { generators: group.words(), on_cells, on_packets })
    }
}

impl fmt::Display for Subspaces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        field(f, "generators", list(&self.generators))?;
        let actions = [("cells", &self.on_cells), ("packets", &self.on_packets)];
        let rows = actions.into_iter().flat_map(|(action, kinds)| {
            let numbers = kinds.iter().map(|kind| [kind.dimension, kind.multiplicity]);
            numbers.map(move |[d, m]| [action.to_owned(), d.to_string(), m.to_string()])
        });
        numbers(f, ["action", "dimension", "multiplicity"], rows)
    }
}
