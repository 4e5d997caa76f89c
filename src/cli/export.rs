//! The `export` commands.

use clap::{Subcommand, ValueEnum};

use super::arguments::{Choice, Subgroup};
use super::diagram::Chosen;
use super::input::INPUT;
use super::options::Options;
use super::output::Status;
use crate::ask::export::{self, Gap, Points, Steps, Target};
use crate::ask::steps::{Detail, Explain};
use crate::error::Result;

#[derive(Subcommand)]
pub(super) enum Command {
    /// Write something for another program, on standard output
    #[command(subcommand, after_help = "Example:\n  dejaku export dimacs puzzle.txt | cadical")]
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
    /// A formula for a SAT solver, whose models are the boards
    #[command(after_help = "Example:\n  dejaku export dimacs puzzle.txt | cadical")]
    Dimacs(Set),
    /// A 0-1 program in the LP format, whose feasible points are the boards
    #[command(after_help = "Example:\n  \
        dejaku export lp puzzle.txt > puzzle.lp && glpsol --lp puzzle.lp --output board.txt")]
    Lp(Set),
    /// The Boolean ideal whose zeros are the boards, as a Singular program that calls it I
    #[command(after_help = "Example:\n  \
        dejaku export singular 1.....2..3.....4 > ideal.sing && Singular ideal.sing")]
    Singular(Set),
    /// A graph for Graphviz: which step of the solution needs which
    #[command(after_help = "Examples:\n  \
        dejaku export dot puzzle.txt --short | dot -Tpdf > steps.pdf\n  \
        dejaku export dot 1.....2..3.....4 --candidates | neato -Tsvg > candidates.svg")]
    Dot {
        #[command(flatten)]
        set: Set,
        /// Leave out the singles
        #[arg(long)]
        short: bool,
        #[command(flatten)]
        choice: Choice,
        /// Instead, the candidates, joined where they exclude each other
        #[arg(long, conflicts_with_all = ["short", "strategy", "assume_unique"])]
        candidates: bool,
    },
    /// A graph for Graphviz: which deduction feeds which, with the order of their product
    #[command(
        after_help = "Example:\n  dejaku export diagram puzzle.txt --short | dot -Tpdf > diagram.pdf"
    )]
    Diagram(Chosen),
}

#[derive(clap::Args)]
pub(super) struct Set {
    #[arg(help = INPUT)]
    input: String,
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
        let Self::Export(format) = self;
        let export =
            |Set { input }, to| options.ask(export::Set::new(&options.one_set(&input)?, to));
        match format {
            Format::Gap { subgroup, on } => {
                let points = [Points::CellsAndDigits, Points::HousesAndDigits, Points::Packets];
                options.ask(Gap::new(&subgroup.read(options)?).on(points[on as usize]))
            }
            Format::Diagram(chosen) => options.ask(export::Diagram::new(&chosen.read(options)?)),
            Format::Dimacs(set) => export(set, Target::Dimacs),
            Format::Lp(set) => export(set, Target::Lp),
            Format::Singular(set) => export(set, Target::Singular),
            Format::Dot { set, candidates: true, .. } => export(set, Target::Dot),
            Format::Dot { set, short, choice, .. } => {
                let set = options.one_set(&set.input)?;
                let solved = options
                    .run(Explain::new(&set, &choice.strategies()?).detail(Detail::Summary))?;
                options.ask(Steps::new(&solved.explanation).singles(!short))
            }
        }
    }
}
