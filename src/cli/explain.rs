//! `explain`, `rate`, `dejavu` and `check`.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use itertools::Itertools;

use super::figure::{Drawing, Out};
use super::input::INPUT;
use super::{Options, Status, output};
use crate::answer::explain::{Detail, Explained, Rated};
use crate::budget::Budget;
use crate::check::certificate::{Certificate, Verdict};
use crate::error::Result;
use crate::format::{read_text, write_whole};
use crate::packet::PacketSet;
use crate::strategy::{self, DejaVu, Family, Strategies, Strategy};

#[derive(Subcommand)]
pub(super) enum Command {
    /// Solve a puzzle step by step, with the reason and the solving symmetry of each step
    #[command(after_help = "Example:\n  dejaku explain 'r18c1245689!=3'", after_long_help = names())]
    Explain(Explain),
    /// Rate each puzzle by the hardest step that it needs
    #[command(after_help = "Example:\n  dejaku rate puzzles.txt | sort -n")]
    Rate {
        #[arg(help = INPUT)]
        input: String,
        /// Also use unique rectangles, BUG and Gurth's placement
        #[arg(long)]
        assume_unique: bool,
    },
    /// Find the symmetry between two puzzles, and pair their steps
    #[command(after_help = "Example:\n  dejaku dejavu 'r3c123456!=7' 'r456789c1!=2'")]
    Dejavu {
        #[arg(help = INPUT)]
        first: String,
        /// Another such input
        second: String,
        #[command(flatten)]
        choice: Choice,
        #[command(flatten)]
        out: Out,
    },
    /// Confirm a certificate, with no search
    #[command(
        after_help = "Example:\n  dejaku explain puzzle.txt --certificate proof.json\n  dejaku check proof.json"
    )]
    Check {
        /// The certificate, or - for standard input
        file: PathBuf,
    },
}

#[derive(Args)]
pub(super) struct Explain {
    #[arg(help = INPUT)]
    input: String,
    /// List every step that is open after the clues, and take none
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    choice: Choice,
    /// Leave out the singles
    #[arg(long)]
    short: bool,
    /// Print only the whole solution, as one word for `apply`
    #[arg(long, conflicts_with_all = ["short", "all"])]
    word: bool,
    /// Write a certificate for `check`
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    #[command(flatten)]
    out: Out,
}

/// Which strategies may be used.
#[derive(Args)]
pub(super) struct Choice {
    /// Use only these families or strategies; --help lists them
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    strategy: Vec<String>,
    /// Also use unique rectangles, BUG and Gurth's placement
    #[arg(long)]
    assume_unique: bool,
}

impl Choice {
    pub fn strategies(&self) -> Result<Strategies> {
        match (self.strategy.is_empty(), self.assume_unique) {
            (true, false) => Ok(Strategies::all()),
            (true, true) => Ok(Strategies::assuming_unique()),
            (false, assume_unique) => Strategies::named(&self.strategy, assume_unique),
        }
    }
}

fn names() -> String {
    let line = |family: Family| {
        let members = Strategy::ALL.iter().filter(|strategy| strategy.family() == family);
        let text = format!("  {family:<14}{}", members.map(|strategy| strategy.name()).join(", "));
        let options =
            textwrap::Options::new(96).word_splitter(textwrap::WordSplitter::NoHyphenation);
        let options = options.word_separator(textwrap::WordSeparator::AsciiSpace);
        textwrap::fill(&text, options.subsequent_indent("                "))
    };
    let lines = Family::all().skip(1).map(line).join("\n");
    format!(
        "Families, and their strategies:\n{lines}\n\nExample:\n  dejaku explain 'r18c1245689!=3'"
    )
}

impl Command {
    pub fn run(self, options: &Options) -> Result<Status> {
        match self {
            Self::Explain(arguments) => arguments.run(options),
            Self::Rate { input, assume_unique } => {
                let strategies = Choice { strategy: Vec::new(), assume_unique }.strategies()?;
                options.each(&input, |set, budget| {
                    Rated::new(set, &strategy::rate(set, &strategies, budget)?, budget)
                })
            }
            Self::Dejavu { first, second, choice, out } => {
                out.check_page()?;
                let (strategies, budget) = (choice.strategies()?, &mut options.budget());
                let (first, note) = options.open(&first)?.only_with_note()?;
                let answer =
                    strategy::dejavu(&first, &options.one_set(&second)?, &strategies, budget)?;
                match &answer {
                    DejaVu::Same { symmetry, left, .. } => {
                        out.dejavu(left, symmetry, &note, budget)?
                    }
                    _ if out.is_wanted() => {
                        output::message("nothing is written: the puzzles are not equivalent")
                    }
                    _ => {}
                }
                options.answer(&answer)
            }
            Self::Check { file } => {
                let verdict =
                    Certificate::check(&read_text(&file)?, options.given_geometry.as_ref());
                let verdict = verdict.map_err(|error| error.within(file.display()))?;
                options.answer(&verdict)?;
                Ok(if matches!(verdict, Verdict::Valid { .. }) {
                    Status::Answered
                } else {
                    Status::Unexpected
                })
            }
        }
    }
}

impl Explain {
    fn run(&self, options: &Options) -> Result<Status> {
        self.out.check_page()?;
        let (strategies, drawing) = (self.choice.strategies()?, Drawing::of(options, &self.input));
        let answer = |set: &PacketSet, note: &str, detail, budget: &mut Budget| {
            let solve = if self.all { strategy::open_steps } else { strategy::explain };
            let explanation = solve(set, &strategies, budget)?;
            if let Some(file) = &self.certificate {
                write_whole(file, explanation.certificate(budget)?.as_bytes())?;
            }
            self.out.explanation(&explanation, note)?;
            let grid = drawing.grid(|| (!self.word).then(|| set.clone()), Some(set));
            let detail = if self.word { Detail::Word } else { detail };
            Ok(grid.above(Explained::new(explanation, detail, budget)?))
        };
        let writes = self.certificate.is_some() || self.out.is_wanted();
        let mut input = options.open(&self.input)?;
        if writes {
            input.expect_one("a file is written for one puzzle")?;
        }
        // One puzzle is told in full, and a file of them takes a line each.
        let detail = match self.short {
            _ if options.json && !writes => Detail::Full,
            _ if input.has_second() => Detail::Summary,
            true => Detail::Short,
            false => Detail::Full,
        };
        Ok(options.each_noted(input, true, |set, note, budget| answer(set, note, detail, budget)))
    }
}
