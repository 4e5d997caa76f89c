//! The `conjecture` commands.

use std::path::PathBuf;

use clap::{Subcommand, ValueEnum};

use super::input::INPUT;
use super::{Options, Status};
use crate::answer::conjecture::{Factors, Fibres, Group, Orbits};
use crate::budget::Budget;
use crate::conjecture::{Domain, Family, Triggers};
use crate::error::Result;
use crate::format::read_text;
use crate::packet::Geometry;
use crate::solving::{PacketMap, Simple};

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
        let (Self::Conjecture(question), geometry, budget) =
            (self, options.geometry(), &mut options.budget());
        match question {
            Question::Fibres => options.answer(&Fibres::of(&geometry, budget)?),
            Question::Group(arguments) => {
                let family = arguments.family(&geometry, budget)?;
                let domain = if arguments.puzzles { Domain::Puzzles } else { Domain::Sets };
                match arguments.orbits {
                    true => options.answer(&Orbits::of(&geometry, &family, domain, budget)?),
                    false => options.answer(&Group::of(&geometry, &family, domain, budget)?),
                }
            }
            Question::Factor { first, second } => {
                let factors =
                    Factors::of(&options.one_set(&first)?, &options.one_set(&second)?, budget)?;
                options
                    .answer(&factors)
                    .map(|status| if factors.unknown { Status::Unknown } else { status })
            }
        }
    }
}

impl GroupArguments {
    fn family(&self, geometry: &Geometry, budget: &mut Budget) -> Result<Family> {
        if let Some(path) = &self.file {
            let listed = deductions(&read_text(path)?, geometry, budget)
                .map_err(|error| error.within(path.display()))?;
            return if self.conjugates {
                Family::with_conjugates(geometry, listed)
            } else {
                Ok(Family::Listed(listed))
            };
        }
        if !self.strategy.is_empty() {
            return Family::of_strategies(&self.strategy);
        }
        let triggers =
            [Triggers::All, Triggers::Consistent, Triggers::Minimal][self.triggers as usize];
        Ok(Family::Triggers(triggers, self.max_size))
    }
}

fn deductions(text: &str, geometry: &Geometry, budget: &mut Budget) -> Result<Vec<Simple>> {
    let lines = (1..)
        .zip(text.lines())
        .filter(|(_, line)| !line.trim().is_empty() && !line.trim_start().starts_with('#'));
    let read = |(number, line)| {
        let simple = PacketMap::parse(line, geometry, budget).and_then(PacketMap::into_simple);
        simple.map_err(|error| error.on_line(number))
    };
    lines.map(read).collect()
}
