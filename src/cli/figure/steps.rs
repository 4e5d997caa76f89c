//! `--step`: choosing one step of a solution.

use clap::Args;
use itertools::Itertools;

use crate::budget::Budget;
use crate::cli::explain::Choice;
use crate::error::{Error, Result, shorten};
use crate::figure::Figure;
use crate::packet::PacketSet;
use crate::strategy::{self, Explanation};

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
    pub fn explain(&self, set: &PacketSet, budget: &mut Budget) -> Result<Explanation> {
        let solve = if self.all { strategy::open_steps } else { strategy::explain };
        solve(set, &self.choice.strategies()?, budget)
    }

    /// The solution and the place in it of the step that is wanted, if one is.
    pub fn choose(
        &self,
        set: &PacketSet,
        budget: &mut Budget,
    ) -> Result<Option<(Explanation, usize)>> {
        let Some(wanted) = &self.step else { return Ok(None) };
        let explanation = self.explain(set, budget)?;
        find_step(&explanation, wanted).map(|step| Some((explanation, step)))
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

pub(super) fn step_figure(explanation: &Explanation, step: usize) -> Result<Figure> {
    let (position, step) = explanation.positions().nth(step).expect("the step was found there");
    Figure::step(&position, step)
}
