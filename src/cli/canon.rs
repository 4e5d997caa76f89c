//! `canon`, `same` and `aut`, for packet sets and for deductions.

use clap::Subcommand;

use super::deductions::Deductions;
use super::options::Options;
use super::output::Status;
use crate::ask::Request;
use crate::ask::canon::{Aut, AutOfDeduction, Canon, CanonOfDeduction, Same, SameDeduction};
use crate::error::{Error, Result};

const INPUT: &str = "A puzzle, a packet set, packets such as 'r1c2!=3', a deduction 'F(…; …)', \
    a file of those, or - for standard input";

#[derive(Subcommand)]
pub(super) enum Command {
    /// Print the least equivalent puzzle, packet set or deduction
    #[command(after_help = "Example:\n  dejaku canon puzzles.txt | cut -f1 | sort | uniq")]
    Canon {
        #[arg(help = INPUT)]
        input: String,
        /// Print a proper puzzle's least equivalent board, and the puzzle as it stands on that board
        #[arg(long)]
        board: bool,
        /// Also print a word that takes the input there, as JSON always does
        #[arg(long)]
        word: bool,
    },
    /// Find a symmetry that takes one puzzle, packet set or deduction to another
    #[command(after_help = "Example:\n  dejaku same 'r1c1=5' 'r4c9=2'")]
    Same {
        #[arg(help = INPUT, value_name = "INPUT")]
        first: String,
        /// Another
        #[arg(value_name = "INPUT")]
        second: String,
    },
    /// Count the symmetries that keep a puzzle, packet set or deduction, and give generators
    #[command(after_help = "Example:\n  dejaku aut 'F(r3c123456!=7; r12c789!=7)'")]
    Aut {
        #[arg(help = INPUT)]
        input: String,
    },
}

impl Command {
    pub fn run(self, options: &Options) -> Result<Status> {
        let context = &options.context;
        match self {
            Self::Canon { input, board, word } => {
                let word = word || options.json;
                match Deductions::open(&input)? {
                    None => options
                        .each(&input, |set| Canon::new(set).board(board).word(word).run(context)),
                    Some(_) if board => Err(Error::input("--board takes puzzles, not deductions")),
                    Some(all) => {
                        Ok(all.each(options, |one| {
                            CanonOfDeduction::new(one).word(word).run(context)
                        }))
                    }
                }
            }
            Self::Same { first, second } => {
                match (Deductions::open(&first)?, Deductions::open(&second)?) {
                    (None, None) => options
                        .ask(Same::new(&options.one_set(&first)?, &options.one_set(&second)?)),
                    (Some(first), Some(second)) => options
                        .ask(SameDeduction::new(&first.only(options)?, &second.only(options)?)),
                    _ => Err(Error::input(
                        "one input is a deduction and the other is not; \
                     give two deductions or two packet sets",
                    )),
                }
            }
            Self::Aut { input } => match Deductions::open(&input)? {
                None => options.each(&input, |set| Aut::new(set).run(context)),
                Some(all) => Ok(all.each(options, |one| AutOfDeduction::new(one).run(context))),
            },
        }
    }
}
