//! A seed's puzzles in order. Attempt n draws on stream n alone, so threads can work ahead, and
//! how far they do changes nothing.

use std::ops::{ControlFlow, Range};

use itertools::Itertools;

use super::attempt::Tally;
use super::demand::Demand;
use super::order::{Plan, unmet};
use super::seen::Seen;
use super::{Puzzle, Random};
use crate::budget::{Budget, Unknown};
use crate::error::{Error, Result};
use crate::ordered::{in_order, indices};
use crate::prose::{counted, grouped, listed};

pub(crate) struct Batch {
    plan: Plan,
    seed: u64,
    /// For each puzzle.
    budget: Budget,
}

/// What the attempts so far have given.
struct Progress {
    seen: Seen,
    made: u64,
    /// Of the search for the next puzzle.
    tally: Tally,
    budget: Budget,
}

struct Outcome {
    attempt: u64,
    puzzle: Result<Option<Puzzle>>,
    tally: Tally,
    steps: u64,
}

impl Batch {
    pub(super) fn new(plan: Plan, seed: u64, budget: Budget) -> Self {
        Self { plan, seed, budget }
    }

    /// Gives `count` puzzles to `visit`, a few at a time. The error says why there are fewer.
    pub fn each(
        &self,
        count: u64,
        threads: usize,
        mut visit: impl FnMut(Vec<Puzzle>) + Send,
    ) -> Result<()> {
        let budget = self.budget.clone();
        let mut progress =
            Progress { seen: Seen::default(), made: 0, tally: Tally::default(), budget };
        let mut failure = None;
        let mut deliver = |outcomes: &mut Vec<Outcome>| {
            let mut puzzles = Vec::new();
            for outcome in outcomes.drain(..) {
                if progress.made < count && failure.is_none() {
                    match self.accept(outcome, &mut progress) {
                        Ok(puzzle) => puzzles.extend(puzzle),
                        Err(error) => failure = Some(error),
                    }
                }
            }
            if !puzzles.is_empty() {
                visit(puzzles);
            }
            let goes_on = progress.made < count && failure.is_none();
            if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        // The first attempt often suffices, and then no thread is started.
        if count > 0 && deliver(&mut vec![self.attempt(0)]).is_continue() {
            let work = |range: &mut Range<usize>, outcomes: &mut Vec<Outcome>| {
                outcomes.extend(range.map(|index| self.attempt(index as u64 + 1)));
            };
            in_order(threads, indices(usize::MAX / 2), &work, deliver);
        }
        match failure {
            Some(Error::Unknown(Unknown::Budget)) => Err(self.unmet(&progress)),
            other => other.map_or(Ok(()), Err),
        }
    }

    fn attempt(&self, attempt: u64) -> Outcome {
        let mut tally = Tally::default();
        let mut budget = self.budget.clone();
        let puzzle = self.plan.attempt(Random::new(self.seed, attempt), &mut tally, &mut budget);
        Outcome { attempt, puzzle, tally, steps: self.budget.left() - budget.left() }
    }

    /// The attempt's puzzle, if it has one that is new.
    fn accept(&self, outcome: Outcome, progress: &mut Progress) -> Result<Option<Puzzle>> {
        progress.tally += outcome.tally;
        progress.budget.spend(outcome.steps)?;
        let Some(puzzle) = outcome.puzzle? else { return Ok(None) };
        let redo =
            |attempt| Ok(self.attempt(attempt).puzzle?.expect("an attempt always ends alike").set);
        if !progress.seen.is_new((outcome.attempt, &puzzle.set), redo, &mut progress.budget)? {
            progress.tally.repeated += 1;
            return Ok(None);
        }
        progress.made += 1;
        progress.tally = Tally::default();
        progress.budget = self.budget.clone();
        Ok(Some(puzzle))
    }

    /// What was tried, and what to do next.
    fn unmet(&self, Progress { made, tally, .. }: &Progress) -> Error {
        let plan = &self.plan;
        let which = match *made {
            0 => format!("no {} puzzle", plan.geometry),
            made => format!("after {}, no other", counted(made, "puzzle")),
        };
        let that = plan.demands.iter().map(|demand| format!(" that {demand}")).join(" and");
        let reasons = [
            (tally.too_easy, "too easy"),
            (tally.unused, "stuck with no use for that step"),
            (tally.too_hard, "too hard"),
            (tally.with_clue, "with a clue"),
            (tally.repeated, "essentially the same as an earlier one"),
        ];
        let reasons = reasons.iter().filter(|(count, _)| *count > 0);
        let reasons = listed(reasons.map(|(count, reason)| format!("{} {reason}", grouped(count))));
        let tried = match tally.total() {
            0 => String::new(),
            total => format!(", among {} tried ({reasons})", grouped(total)),
        };
        let steps = counted(self.budget.left(), "step");
        let advice = plan.demands.iter().filter_map(Demand::advice);
        let advice = listed(["‹budget› allows more steps"].into_iter().chain(advice));
        unmet(format!("{which}{that} was found in {steps}{tried}; {advice}"))
    }
}
