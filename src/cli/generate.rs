//! `generate` and `book`.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use itertools::Itertools;

use super::{Options, Status, input, output};
use crate::answer::generate::{Generated, Listed, Printed};
use crate::error::{Error, Result};
use crate::generate::{Level, Order, Pattern, twins};

#[derive(Subcommand)]
pub(super) enum Command {
    /// Make proper, minimal puzzles to order, no two essentially the same
    #[command(after_help = after_help())]
    Generate(Box<Generate>),
    /// The games' 150 numbered puzzles: as a PDF to print, with clues and solutions, or as a list
    #[command(
        after_help = "Examples:\n  dejaku book --out book.pdf\n  dejaku book | grep fiendish"
    )]
    Book {
        /// The PDF to write; without it, the puzzles are listed
        #[arg(long, short, value_name = "FILE")]
        out: Option<PathBuf>,
        /// a4 or letter
        #[arg(long, value_name = "SIZE", default_value = "a4", requires = "out")]
        paper: String,
    },
}

#[derive(Args)]
pub(super) struct Generate {
    /// How many puzzles
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// The same seed gives the same puzzles, on every machine
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Disguise this puzzle by a random symmetry, in place of making a new one
    #[arg(long, value_name = "INPUT", conflicts_with = "Wishes")]
    twin: Option<String>,
    #[command(flatten, next_help_heading = "To order")]
    wishes: Wishes,
}

#[derive(Args)]
struct Wishes {
    /// One of the levels below
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// The rating that `rate` must give, such as 3.2, or a range such as 7.5-9
    #[arg(long, value_name = "RATING")]
    rating: Option<String>,
    /// A family or strategy: those before it get stuck, and finish once it is added
    #[arg(long, value_name = "NAME")]
    needs: Option<String>,
    /// A family or strategy that `rate` must name as the hardest
    #[arg(long, value_name = "NAME")]
    hardest: Option<String>,
    /// A symmetry that must fix the puzzle, such as 'r^2 * (19)(28)(37)(46)'; may be repeated
    #[arg(long, value_name = "WORD")]
    symmetry: Vec<String>,
    /// A symmetry of the pattern of clues, by a name below or a word; may be repeated
    #[arg(long, value_name = "NAME")]
    pattern: Vec<String>,
    /// A pure packet puzzle: no cell has a clue, and no packet can go
    #[arg(long)]
    packets: bool,
}

fn after_help() -> String {
    let line = |level: &Level| {
        format!("  {level:<10}{:<12}{}", level.ratings().to_string(), level.strategies())
    };
    format!(
        "Levels, by rating:\n{}\n\nPatterns:\n  {}\n\n\
         Without --budget, a puzzle gets a million steps for each cell.\n\nExamples:\n  \
         dejaku generate --count 10 --seed 7 --level mild --pattern half-turn\n  \
         dejaku generate --needs x-wing",
        Level::ALL.iter().map(line).join("\n"),
        Pattern::names()
    )
}

impl Command {
    pub fn run(self, options: &Options) -> Result<Status> {
        match self {
            Self::Generate(arguments) => arguments.run(options),
            Self::Book { .. } if options.given_geometry.is_some() => {
                Err(Error::input("the book has its own grids, and takes no --geometry"))
            }
            Self::Book { out: Some(path), paper } => {
                options.answer(&Printed::write(&path, paper.parse()?, &options.budget())?)
            }
            Self::Book { out: None, .. } => {
                let puzzles = Listed::all(&options.budget())?;
                puzzles.iter().try_fold(Status::Answered, |_, puzzle| options.answer(puzzle))
            }
        }
    }
}

impl Generate {
    fn run(self, options: &Options) -> Result<Status> {
        if let Some(twin) = &self.twin {
            let mut twins = twins(&options.one_set(twin)?, self.seed)?;
            return print(options, self.count, || Some((twins.next()?.map(Into::into), true)));
        }
        let mut batch = self.wishes.order(options)?.puzzles(self.seed, &options.budget())?;
        print(options, self.count, || Some((batch.next()?.map(Into::into), batch.must_search())))
    }
}

impl Wishes {
    fn order(self, options: &Options) -> Result<Order> {
        let mut order = Order {
            geometry: options.given_geometry.clone(),
            level: self.level.as_deref().map(str::parse).transpose()?,
            ratings: self.rating.as_deref().map(str::parse).transpose()?,
            needs: self.needs,
            hardest: self.hardest,
            packets: self.packets,
            ..Order::default()
        };
        let geometry = order.geometry();
        let pattern = |name| input::read(name, "pattern", |text| Pattern::parse(text, &geometry));
        order.patterns = self.pattern.iter().map(String::as_str).map(pattern).try_collect()?;
        order.symmetries =
            self.symmetry.iter().map(|word| input::symmetry(word, &geometry)).try_collect()?;
        Ok(order)
    }
}

/// `next` gives an answer, and whether the one after it may keep the reader waiting.
fn print(
    options: &Options,
    count: u64,
    mut next: impl FnMut() -> Option<(Result<Generated>, bool)>,
) -> Result<Status> {
    let mut lines = String::new();
    let outcome = (0..count).map_while(|_| next()).try_for_each(|(answer, is_slow)| {
        let answer = answer?;
        lines += &if options.json { output::json(&answer) } else { answer.to_string() };
        lines.push('\n');
        if is_slow {
            output::stream(std::mem::take(&mut lines).as_bytes());
        }
        Ok(())
    });
    output::stream(lines.as_bytes());
    outcome.map(|()| Status::Answered)
}
