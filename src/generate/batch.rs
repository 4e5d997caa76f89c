//! A seed's puzzles in order. Attempt n draws on stream n alone, so threads can work ahead, and
//! how far they do changes nothing.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use itertools::Itertools;
use rayon::prelude::*;

use super::attempt::Tally;
use super::demand::Demand;
use super::order::{Plan, unmet};
use super::seen::Seen;
use super::{Puzzle, Random};
use crate::budget::{Budget, Unknown};
use crate::error::{Error, Result};
use crate::prose::{counted, grouped, listed};

/// Rounds of attempts grow until they take about this long.
const ROUND_TIME: Duration = Duration::from_millis(40);

pub(crate) struct Batch {
    plan: Plan,
    seed: u64,
    budget: Budget,
    ahead: VecDeque<Outcome>,
    /// The attempts that have been made, and how many the next round has.
    attempts: (u64, u64),
    seen: Seen,
    made: u64,
    has_failed: bool,
}

struct Outcome {
    attempt: u64,
    puzzle: Result<Option<Puzzle>>,
    tally: Tally,
    steps: u64,
}

impl Batch {
    pub(super) fn new(plan: Plan, seed: u64, budget: Budget) -> Self {
        let (ahead, seen) = (VecDeque::new(), Seen::default());
        Self { plan, seed, budget, ahead, attempts: (0, 1), seen, made: 0, has_failed: false }
    }

    /// Whether the next puzzle may take a while, so that those so far should be shown.
    pub fn must_search(&self) -> bool {
        !self.ahead.iter().any(|outcome| matches!(outcome.puzzle, Ok(Some(_))))
    }

    fn work_ahead(&mut self) {
        let (start, (first, count)) = (Instant::now(), self.attempts);
        let work = |attempt| run(&self.plan, self.seed, attempt, &self.budget);
        self.ahead = (first..first + count).into_par_iter().map(work).collect();
        let next = if start.elapsed() < ROUND_TIME { 2 * count } else { count };
        // Little is wasted if the next puzzle is the last one wanted.
        let threads = rayon::current_num_threads() as u64;
        self.attempts = (first + count, next.max((first + count).min(4) * threads / 2));
    }

    fn search(&mut self, tally: &mut Tally) -> Result<Puzzle> {
        let budget = &mut self.budget.clone();
        loop {
            let Some(outcome) = self.ahead.pop_front() else {
                self.work_ahead();
                continue;
            };
            *tally += outcome.tally;
            budget.spend(outcome.steps)?;
            let Some(puzzle) = outcome.puzzle? else { continue };
            let redo = |attempt| {
                let puzzle = run(&self.plan, self.seed, attempt, &self.budget).puzzle?;
                Ok(puzzle.expect("an attempt always ends alike").set)
            };
            if self.seen.is_new((outcome.attempt, &puzzle.set), redo, budget)? {
                return Ok(puzzle);
            }
            tally.repeated += 1;
        }
    }

    /// What was tried, and what to do next.
    fn unmet(&self, tally: Tally) -> Error {
        let plan = &self.plan;
        let which = match self.made {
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
        let advice = listed(["--budget allows more steps"].into_iter().chain(advice));
        unmet(format!("{which}{that} was found in {steps}{tried}; {advice}"))
    }
}

fn run(plan: &Plan, seed: u64, attempt: u64, allowed: &Budget) -> Outcome {
    let (mut tally, mut budget) = (Tally::default(), allowed.clone());
    let puzzle = plan.attempt(Random::new(seed, attempt), &mut tally, &mut budget);
    Outcome { attempt, puzzle, tally, steps: allowed.left() - budget.left() }
}

impl Iterator for Batch {
    type Item = Result<Puzzle>;

    fn next(&mut self) -> Option<Result<Puzzle>> {
        if self.has_failed {
            return None;
        }
        let mut tally = Tally::default();
        let outcome = self.search(&mut tally).map_err(|error| match error {
            Error::Unknown(Unknown::Budget) => self.unmet(tally),
            other => other,
        });
        self.has_failed = outcome.is_err();
        self.made += 1;
        Some(outcome)
    }
}
