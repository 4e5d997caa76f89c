//! The options that every command takes.

use std::path::Path;

use clap::value_parser;

use crate::budget::Budget;
use crate::error::Result;
use crate::format::{Format, Hints, read_geometry};
use crate::packet::Geometry;

#[derive(clap::Args)]
pub(super) struct Options {
    /// Print one JSON object a line
    #[arg(long, global = true)]
    pub json: bool,
    /// Print a table, with the fields of --json as its columns
    #[arg(long, global = true, conflicts_with = "json")]
    pub csv: bool,
    /// How to read INPUT: a format that `convert --help` lists [default: from its content]
    #[arg(
        long,
        global = true,
        value_name = "FORMAT",
        ignore_case = true,
        hide_possible_values = true
    )]
    format: Option<Format>,
    /// The name or number of the column that holds a table's puzzles [default: from its content]
    #[arg(long, global = true, value_name = "COLUMN")]
    column: Option<String>,
    /// 9x9, 4x4, 6x6, latin2, latin3, samurai, or a geometry file [default: from the input's length]
    #[arg(long = "geometry", global = true, value_name = "GEOMETRY")]
    geometry_name: Option<String>,
    /// Answer "unknown" after so many steps of search on one puzzle or claim
    #[arg(long, global = true, value_name = "STEPS")]
    budget: Option<u64>,
    /// How many threads to use; it never changes an answer [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// What `--geometry` names, if it was given.
    #[arg(skip)]
    pub given_geometry: Option<Geometry>,
}

impl Options {
    pub fn prepare(&mut self) -> Result<()> {
        if self.csv {
            self.json = true;
            super::output::print_as_table();
        }
        if let Some(threads) = self.threads {
            // This fails only if the program has run before in this process, and then any pool will do.
            let _ = rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global();
        }
        self.given_geometry = self
            .geometry_name
            .as_deref()
            .map(|name| read_geometry(name, Path::new("")))
            .transpose()?;
        Ok(())
    }

    /// What the user has said of INPUT.
    pub fn hints(&self) -> Hints {
        let geometry = self.given_geometry.clone();
        Hints { geometry, format: self.format, column: self.column.clone() }
    }

    /// The geometry for a command that has no puzzle to infer it from.
    pub fn geometry(&self) -> Geometry {
        self.given_geometry.clone().unwrap_or_else(Geometry::standard)
    }

    /// A fresh budget, without limit unless the user gave one.
    pub fn budget(&self) -> Budget {
        self.budget_or(u64::MAX)
    }

    /// A fresh budget, for a command that might otherwise never end.
    pub fn budget_or(&self, default: u64) -> Budget {
        Budget::steps(self.budget.unwrap_or(default))
    }

    pub fn threads(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        self.threads.map_or_else(cores, usize::from)
    }
}
