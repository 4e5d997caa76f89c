//! Human strategies. A solution goes to the caller and comes back as the text that stores it.

use itertools::Itertools;
use serde::Deserialize;

use super::{Asked, Reply};
use crate::answer::canon::Canonical;
use crate::answer::explain::{Detail, Explained, Rated};
use crate::error::{Error, Result};
use crate::figure::Page;
use crate::packet::PacketSet;
use crate::strategy::{self, DejaVu, Explanation, Step, Strategies, Strategy};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Question {
    Catalogue {},
    Explain { set: String, choice: Choice, all: bool },
    Rate { set: String, choice: Choice },
    Reach { set: String, choice: Choice },
    Dejavu { first: String, second: String, choice: Choice },
    Conjugate { solution: String, symmetry: String },
    Short { solution: String },
    Position { solution: String, step: usize },
    Certificate { solution: String },
    Page { solution: String, symmetry: Option<String>, title: String, note: String },
    OnBoard { set: String },
}

#[derive(Deserialize)]
pub(super) struct Choice {
    names: Vec<String>,
    assume_unique: bool,
    /// The name and the rating of each of the user's own.
    own: Vec<(String, f64)>,
}

impl Choice {
    fn strategies(self, asked: &Asked) -> Result<Strategies> {
        let built_in = Strategies::named(self.names, self.assume_unique)?;
        // Of two with one rating, the later to be added is tried first.
        self.own.iter().enumerate().rev().try_fold(built_in, |all, (number, (name, rating))| {
            all.with(name, *rating, asked.call.finder(number))
        })
    }
}

impl Asked<'_> {
    pub(super) fn solution(&self, stored: &str) -> Result<Explanation> {
        Explanation::restore(stored, self.geometry)
    }
}

/// A step by its index, and the set in which it is made.
pub(super) fn position(solution: &Explanation, step: usize) -> Result<(PacketSet, &Step)> {
    let missing = || Error::input(format!("the solution has no step {}", step.saturating_add(1)));
    solution.positions().nth(step).ok_or_else(missing)
}

impl Question {
    pub fn answer(self, asked: &Asked) -> Result<Reply> {
        let budget = &mut asked.call.budget();
        let tell = |solution: Explanation, detail, budget: &mut _| -> Result<Reply> {
            let stored = solution.store();
            Ok(Reply::of(&Explained::new(solution, detail, budget)?).with(stored))
        };
        Ok(match self {
            Self::Catalogue {} => {
                let row = |one: &Strategy| (one.name(), one.family().name());
                Reply::value(&Strategy::ALL.iter().map(row).collect_vec())
            }
            Self::Explain { set, choice, all } => {
                let solve = if all { strategy::open_steps } else { strategy::explain };
                let solution = solve(&asked.set(&set)?, &choice.strategies(asked)?, budget)?;
                tell(solution, Detail::Full, budget)?
            }
            Self::Rate { set, choice } => {
                let set = asked.set(&set)?;
                let rating = strategy::rate(&set, &choice.strategies(asked)?, budget)?;
                Reply::of(&Rated::new(&set, &rating, budget)?)
            }
            Self::Reach { set, choice } => {
                Reply::text(strategy::reach(&asked.set(&set)?, &choice.strategies(asked)?, budget)?)
            }
            Self::Dejavu { first, second, choice } => {
                let (first, second) = (asked.set(&first)?, asked.set(&second)?);
                let answer = strategy::dejavu(&first, &second, &choice.strategies(asked)?, budget)?;
                match &answer {
                    DejaVu::Same { left, .. } => Reply::of(&answer).with(left.store()),
                    DejaVu::Different { .. } => Reply::of(&answer),
                }
            }
            Self::Conjugate { solution, symmetry } => {
                let image = asked.solution(&solution)?.conjugate(&asked.symmetry(&symmetry)?);
                tell(image, Detail::Full, budget)?
            }
            Self::Short { solution } => tell(asked.solution(&solution)?, Detail::Short, budget)?,
            Self::Position { solution, step } => {
                Reply::text(position(&asked.solution(&solution)?, step)?.0)
            }
            Self::Certificate { solution } => {
                Reply::text(asked.solution(&solution)?.certificate(budget)?)
            }
            Self::Page { solution, symmetry, title, note } => {
                let solution = asked.solution(&solution)?;
                let page = match symmetry {
                    Some(word) => Page::deja_vu(&solution, &asked.symmetry(&word)?)?,
                    None => Page::explanation(&solution),
                };
                Reply::text(page.titled(&title).noted(&note))
            }
            Self::OnBoard { set } => {
                Reply::of(&Canonical::on_board(&asked.set(&set)?, true, budget)?)
            }
        })
    }
}
