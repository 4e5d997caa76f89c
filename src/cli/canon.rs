//! `canon`, `same` and `aut`, for packet sets and for deductions.

use std::fs::File;
use std::io::{self, BufRead, Read};
use std::path::Path;

use clap::Subcommand;
use rayon::prelude::*;

use super::batch::Page;
use super::{Options, Status};
use crate::answer::Answer;
use crate::answer::canon::{Automorphisms, Canonical, Same};
use crate::budget::Budget;
use crate::error::{Error, Result, shorten};
use crate::format::{read_text, text_of_start};
use crate::solving::{PacketMap, Simple};

const INPUT: &str = "A puzzle, a packet set, packets such as 'r1c2!=3', a deduction 'F(…; …)', \
    a file of those, or - for standard input";

/// About a minute of search, and a hundred times the worst case that we know of.
const STEPS: u64 = 200_000_000;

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
        let budget = || options.budget_or(STEPS);
        match self {
            Self::Canon { input, board, word } => {
                let word = word || options.json;
                match (Deductions::open(&input)?, board) {
                    (None, false) => {
                        options.each(&input, |set, _| Canonical::of(set, word, &mut budget()))
                    }
                    (None, true) => {
                        options.each(&input, |set, _| Canonical::on_board(set, word, &mut budget()))
                    }
                    (Some(deductions), false) => deductions.each(options, |sigma, budget| {
                        Canonical::of_deduction(sigma, word, budget)
                    }),
                    (Some(_), true) => Err(Error::input("--board takes puzzles, not deductions")),
                }
            }
            Self::Same { first, second } => {
                let budget = &mut budget();
                let symmetry = match (Deductions::open(&first)?, Deductions::open(&second)?) {
                    (None, None) => {
                        options.one_set(&first)?.symmetry_to(&options.one_set(&second)?, budget)?
                    }
                    (Some(first), Some(second)) => {
                        let first = first.only(options, budget)?;
                        first.symmetry_to(&second.only(options, budget)?, budget)?
                    }
                    _ => {
                        let cause = "one input is a deduction and the other is not; \
                            give two deductions or two packet sets";
                        return Err(Error::input(cause));
                    }
                };
                options.answer(&Same::from(symmetry))
            }
            Self::Aut { input } => match Deductions::open(&input)? {
                None => options
                    .each(&input, |set, _| Ok(Automorphisms::from(set.stabiliser(&mut budget())?))),
                Some(deductions) => deductions.each(options, |sigma, budget| {
                    Ok(Automorphisms::from(sigma.stabiliser(budget)?))
                }),
            },
        }
    }
}

/// An INPUT of deductions: one a line, or over several while a bracket is open.
pub(super) struct Deductions {
    /// The file, or the argument itself.
    name: String,
    in_file: bool,
    /// Each word, with the line where it starts.
    words: Vec<(usize, String)>,
}

impl Deductions {
    /// `None` if the input holds packet sets, in which case nothing of it is used up.
    pub fn open(argument: &str) -> Result<Option<Self>> {
        let name = argument.strip_prefix('@').unwrap_or(argument);
        let path = Path::new(name);
        if name == argument && !path.exists() && is_deduction(argument) {
            let name = format!("deduction \"{}\"", shorten(argument, 30));
            return Ok(Some(Self { name, in_file: false, words: vec![(1, argument.to_owned())] }));
        }
        // If the start cannot be read, the reader of packet sets will say why.
        let mut start = Vec::new();
        if name == "-" {
            start.extend(io::stdin().lock().fill_buf().unwrap_or_default());
        } else if path.is_file() {
            let _ = File::open(path).and_then(|file| file.take(1 << 16).read_to_end(&mut start));
        }
        if !is_deduction(&text_of_start(start)) {
            return Ok(None);
        }
        let mut words: Vec<(usize, String)> = Vec::new();
        let mut open = false;
        for (number, line) in (1..).zip(read_text(path)?.lines()) {
            let line = line.split('#').next().unwrap_or_default();
            match words.last_mut() {
                Some((_, word)) if open && !is_deduction(line) => word.extend([" ", line]),
                _ if line.trim().is_empty() => continue,
                _ => words.push((number, line.to_owned())),
            }
            open = line.rfind(['(', ')']).map_or(open, |last| line[last..].starts_with('('));
        }
        let name = if name == "-" { "standard input" } else { name };
        Ok(Some(Self { name: name.to_owned(), in_file: true, words }))
    }

    fn parse(&self, index: usize, options: &Options, budget: &mut Budget) -> Result<Simple> {
        let (line, word) = &self.words[index];
        let simple =
            PacketMap::parse(word, &options.geometry(), budget).and_then(PacketMap::into_simple);
        simple.map_err(|error| {
            if self.in_file { error.on_line(*line) } else { error }.within(&self.name)
        })
    }

    pub fn only(&self, options: &Options, budget: &mut Budget) -> Result<Simple> {
        if let Some((line, _)) = self.words.get(1) {
            let cause = "this command takes one deduction, and here is a second";
            return Err(Error::input(cause).on_line(*line).within(&self.name));
        }
        self.parse(0, options, budget)
    }

    fn each<A: Answer>(
        &self,
        options: &Options,
        answer: impl Fn(&Simple, &mut Budget) -> Result<A> + Sync,
    ) -> Result<Status> {
        let page = |index: usize| {
            let (budget, mut page) = (&mut options.budget_or(STEPS), Page::default());
            let outcome =
                self.parse(index, options, budget).and_then(|sigma| answer(&sigma, budget));
            page.add(options.json, self.words[index].0, "", &outcome);
            page
        };
        let pages: Vec<_> = (0..self.words.len()).into_par_iter().map(page).collect();
        Ok(pages.into_iter().map(|mut page| page.print()).max().unwrap_or_default())
    }
}

/// Whether the first line that is no comment is a word with a deduction in it, and not a puzzle's note.
fn is_deduction(text: &str) -> bool {
    let lines = text.lines().map(|line| line.split('#').next().unwrap_or_default());
    let first =
        lines.map(|line| line.trim_start_matches('\u{feff}').trim()).find(|line| !line.is_empty());
    first.and_then(|line| line.split_once("F(").or(line.split_once("swoop("))).is_some_and(
        |(before, _)| {
            let is_word = before.starts_with(|c: char| c.is_alphabetic() || c == '(');
            before.is_empty() || is_word && before.trim_end().ends_with(['*', '∘', '◦', '·', '('])
        },
    )
}
