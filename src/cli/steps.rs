//! `--step`: choosing one step of a solution.

use clap::Args;
use itertools::Itertools;

use super::arguments::Choice;
use super::options::Options;
use crate::ask::figure::Subject;
use crate::ask::steps::{Detail, Explain};
use crate::error::{Error, Result, shorten};
use crate::packet::PacketSet;
use crate::strategy::Explanation;
use crate::symmetry::Symmetry;

#[derive(Args)]
pub(super) struct Steps {
    /// A step of the solution: its number as `explain` prints it, a strategy for its first use, or "hardest"
    #[arg(long, value_name = "STEP")]
    pub step: Option<String>,
    /// Choose among the steps that are open after the clues, as `explain --all` lists them
    #[arg(long, requires = "step")]
    all: bool,
    #[command(flatten)]
    choice: Choice,
}

impl Steps {
    /// The solution, and the index of the step that is wanted, if one is.
    pub fn choose(
        &self,
        set: &PacketSet,
        options: &Options,
    ) -> Result<(Explanation, Option<usize>)> {
        let strategies = self.choice.strategies()?;
        let request = Explain::new(set, &strategies).all(self.all).detail(Detail::Summary);
        let solution = options.run(request)?.explanation;
        let index = self.step.as_ref().map(|wanted| find_step(&solution, wanted)).transpose()?;
        Ok((solution, index))
    }

    /// The step that is wanted, if one is. With a symmetry, its conjugate stands beside it.
    pub fn subject(
        &self,
        set: &PacketSet,
        pi: Option<Symmetry>,
        options: &Options,
    ) -> Result<Option<Subject>> {
        if self.step.is_none() {
            return Ok(None);
        }
        let (solution, index) = self.choose(set, options)?;
        Ok(index.map(|index| Subject::Step(solution, index, pi)))
    }
}

/// The index of a step. Numbers count from 1, with the clues' steps.
pub(super) fn find_step(explanation: &Explanation, wanted: &str) -> Result<usize> {
    let steps = explanation.steps();
    let found = match wanted.parse::<usize>() {
        Ok(number) => number.checked_sub(1).filter(|&place| place < steps.len()),
        Err(_) if wanted == "hardest" => {
            (0..steps.len()).rev().max_by(|&a, &b| steps[a].rating().total_cmp(&steps[b].rating()))
        }
        Err(_) => {
            steps.iter().position(|step| [step.strategy(), step.family().name()].contains(&wanted))
        }
    };
    found.ok_or_else(|| {
        let has = match steps.len() {
            0 => "no step".to_owned(),
            count => format!(
                "steps 1 to {count}, of {}",
                steps.iter().map(|step| step.strategy()).unique().join(", ")
            ),
        };
        Error::input(format!(
            "there is no step \"{}\"; this solution has {has}",
            shorten(wanted, 30)
        ))
    })
}
