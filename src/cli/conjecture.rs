//! The `conjecture` commands.

use std::path::PathBuf;

use clap::{Subcommand, ValueEnum};

use super::arguments::some;
use super::deductions::Deductions;
use super::input::INPUT;
use super::options::Options;
use super::output::Status;
use crate::ask::conjecture::{Factor, Fibres, Group, Triggers};
use crate::error::Result;

#[derive(Subcommand)]
pub(super) enum Command {
    /// Explore Conjecture 3.1: is every solving symmetry a product of simple ones?
    #[command(subcommand, after_help = "Example:\n  dejaku conjecture fibres --geometry latin2")]
    Conjecture(Question),
}

#[derive(Subcommand)]
pub(super) enum Question {
    /// Sort all packet sets by their variety, which gives the order of S
    #[command(after_help = "Example:\n  dejaku conjecture fibres --geometry latin3")]
    Fibres,
    /// The group that a family of primitives generates
    #[command(
        after_help = "Example:\n  dejaku conjecture group --geometry latin2 --triggers minimal"
    )]
    Group(GroupArguments),
    /// Write the swap of two sets with one variety as a product of primitives
    #[command(after_help = "Example:\n  dejaku conjecture factor 'r1c12=1' 'r1c12=2'")]
    Factor {
        #[arg(help = INPUT, value_name = "INPUT")]
        first: String,
        /// Another, with the same boards
        #[arg(value_name = "INPUT")]
        second: String,
    },
}

#[derive(clap::Args)]
pub(super) struct GroupArguments {
    /// Which sets may trigger
    #[arg(long, value_enum, default_value = "all")]
    triggers: TriggersArgument,
    /// Only triggers of at most so many packets
    #[arg(long, value_name = "N")]
    max_size: Option<usize>,
    /// Take the triggers from the clue steps and these strategies instead
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', conflicts_with_all = ["triggers", "max_size", "file"])]
    strategy: Vec<String>,
    /// Take them from a file instead, with one F(TRIGGER; PACKETS) a line
    #[arg(long, conflicts_with_all = ["triggers", "max_size"])]
    file: Option<PathBuf>,
    /// Add the conjugates of the file's deductions
    #[arg(long, requires = "file")]
    conjugates: bool,
    /// Act on packet puzzles only, and not on all packet sets
    #[arg(long)]
    puzzles: bool,
    /// Find only the orbits, which is possible on larger grids, such as latin3
    #[arg(long)]
    orbits: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum TriggersArgument {
    All,
    Consistent,
    Minimal,
}

impl Command {
    pub fn run(self, options: &Options) -> Result<Status> {
        let Self::Conjecture(question) = self;
        match question {
            Question::Fibres => options.ask(Fibres::new(&options.geometry())),
            Question::Group(arguments) => arguments.run(options),
            Question::Factor { first, second } => {
                let factors = options
                    .run(Factor::new(&options.one_set(&first)?, &options.one_set(&second)?))?;
                options.answer(&factors)?;
                Ok(Status::unknown_if(factors.unknown))
            }
        }
    }
}

impl GroupArguments {
    fn run(self, options: &Options) -> Result<Status> {
        let triggers = [None, Some(Triggers::Consistent), Some(Triggers::Minimal)];
        let deductions = self.file.map(|path| Deductions::read(&path)?.all(options)).transpose()?;
        options.ask(
            Group::new(&options.geometry())
                .triggers(triggers[self.triggers as usize])
                .max_size(self.max_size)
                .strategies(some(self.strategy))
                .deductions(deductions)
                .conjugates(self.conjugates)
                .puzzles(self.puzzles)
                .orbits(self.orbits),
        )
    }
}
