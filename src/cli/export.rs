//! The `export` commands.

use clap::{Subcommand, ValueEnum};

use super::group::Subgroup;
use super::{Options, Status, output};
use crate::error::Result;
use crate::export::{Points, gap};

#[derive(Subcommand)]
pub(super) enum Command {
    /// Write something for another program, on standard output
    #[command(subcommand)]
    Export(Format),
}

#[derive(Subcommand)]
pub(super) enum Format {
    /// A subgroup, as a GAP program that calls it G
    #[command(after_help = "Example:\n  dejaku export gap r B12 > group.g && gap group.g")]
    Gap {
        #[command(flatten)]
        subgroup: Subgroup,
        /// What the permutations move
        #[arg(long, value_name = "POINTS", default_value = "cells")]
        on: On,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum On {
    /// The cells in reading order, then the digits
    Cells,
    /// The houses, then the digits: the fewest points
    Houses,
    /// The packets, in the order of their indices
    Packets,
}

impl Command {
    pub fn run(self, options: &Options) -> Result<Status> {
        let Self::Export(Format::Gap { subgroup, on }) = self;
        let points = match on {
            On::Cells => Points::CellsAndDigits,
            On::Houses => Points::HousesAndDigits,
            On::Packets => Points::Packets,
        };
        let text = gap(&subgroup.read(options)?, points);
        output::print(&if options.json {
            serde_json::json!({ "text": text }).to_string()
        } else {
            text
        });
        Ok(Status::Answered)
    }
}
