//! The arguments that choose the deductions of a diagram.

use std::ops::RangeInclusive;

use clap::Args;

use super::arguments::Choice;
use super::deductions;
use super::options::Options;
use crate::ask::group::Deductions;
use crate::ask::steps::{Detail, Explain};
use crate::error::{Error, Result};

#[derive(Args)]
pub(super) struct Chosen {
    /// A puzzle, whose solution gives the deductions; or deductions F(…; …), or files of them
    #[arg(value_name = "INPUT", required = true)]
    pub inputs: Vec<String>,
    /// Leave out the clues' steps and the singles
    #[arg(long)]
    short: bool,
    /// Only the deductions with these numbers, such as 22-30
    #[arg(long, value_name = "FIRST-LAST", value_parser = range)]
    steps: Option<RangeInclusive<usize>>,
    /// Solve with only these families or strategies
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    strategy: Vec<String>,
}

fn range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let ends = first.parse().ok().zip(last.parse().ok());
    ends.map(|(first, last)| first..=last).ok_or("give two numbers, such as 22-30")
}

impl Chosen {
    pub fn read(&self, options: &Options) -> Result<Deductions> {
        let all = self.all(options)?;
        match self.steps.clone() {
            Some(numbers) => all.numbered(numbers),
            None => Ok(all),
        }
    }

    fn all(&self, options: &Options) -> Result<Deductions> {
        let mut listed = Vec::new();
        for input in &self.inputs {
            match deductions::Deductions::open(input)? {
                Some(words) => listed.extend(words.all(options)?),
                None if self.inputs.len() == 1 => return self.of_solution(input, options),
                None => return Err(Error::input("give one puzzle, or else only deductions")),
            }
        }
        if self.short || !self.strategy.is_empty() {
            return Err(Error::input("--short and --strategy are for puzzles, not for F(…; …)"));
        }
        Deductions::new(listed)
    }

    fn of_solution(&self, input: &str, options: &Options) -> Result<Deductions> {
        let set = options.one_set(input)?;
        let choice = Choice { strategy: self.strategy.clone(), assume_unique: false };
        let solved =
            options.run(Explain::new(&set, &choice.strategies()?).detail(Detail::Summary))?;
        Deductions::of_solution(&solved.explanation, !self.short)
    }
}
