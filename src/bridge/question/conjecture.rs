//! The conjecture lab.

use itertools::Itertools;
use serde::Deserialize;

use super::{Asked, Reply};
use crate::answer::conjecture::{Fibres, Group, Orbits};
use crate::conjecture::{Domain, Family, Triggers};
use crate::error::Result;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Question {
    Fibres {},
    Group { family: Primitives, puzzles: bool },
    Orbits { family: Primitives, puzzles: bool },
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Primitives {
    All(Option<usize>),
    Consistent(Option<usize>),
    Minimal(Option<usize>),
    Strategies(Vec<String>),
    Deductions { words: Vec<String>, conjugates: bool },
}

impl Primitives {
    fn family(self, asked: &Asked) -> Result<Family> {
        match self {
            Self::All(most) => Ok(Family::Triggers(Triggers::All, most)),
            Self::Consistent(most) => Ok(Family::Triggers(Triggers::Consistent, most)),
            Self::Minimal(most) => Ok(Family::Triggers(Triggers::Minimal, most)),
            Self::Strategies(names) => Family::of_strategies(&names),
            Self::Deductions { words, conjugates } => {
                let listed = words.iter().map(|word| asked.deduction(word)).try_collect()?;
                match conjugates {
                    true => Family::with_conjugates(asked.geometry, listed),
                    false => Ok(Family::Listed(listed)),
                }
            }
        }
    }
}

impl Question {
    pub fn answer(self, asked: &Asked) -> Result<Reply> {
        let (geometry, budget) = (asked.geometry, &mut asked.call.budget());
        let domain = |puzzles| if puzzles { Domain::Puzzles } else { Domain::Sets };
        Ok(match self {
            Self::Fibres {} => Reply::of(&Fibres::of(geometry, budget)?),
            Self::Group { family, puzzles } => {
                Reply::of(&Group::of(geometry, &family.family(asked)?, domain(puzzles), budget)?)
            }
            Self::Orbits { family, puzzles } => {
                Reply::of(&Orbits::of(geometry, &family.family(asked)?, domain(puzzles), budget)?)
            }
        })
    }
}
