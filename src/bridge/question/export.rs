//! Text for other programs.

use serde::Deserialize;

use super::{Asked, Reply};
use crate::error::Result;
use crate::export::{self, Points};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Question {
    Gap { words: Vec<String>, on: On },
    Dimacs { set: String },
    Lp { set: String },
    Singular { set: String },
    Candidates { set: String },
    Steps { solution: String, singles: bool },
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum On {
    Cells,
    Houses,
    Packets,
}

impl Question {
    pub fn answer(self, asked: &Asked) -> Result<Reply> {
        Ok(Reply::text(match self {
            Self::Gap { words, on } => {
                let points = match on {
                    On::Cells => Points::CellsAndDigits,
                    On::Houses => Points::HousesAndDigits,
                    On::Packets => Points::Packets,
                };
                export::gap(&asked.group(&words)?, points)
            }
            Self::Dimacs { set } => export::dimacs(&asked.set(&set)?),
            Self::Lp { set } => export::lp(&asked.set(&set)?),
            Self::Singular { set } => export::singular(&asked.set(&set)?),
            Self::Candidates { set } => export::candidate_graph(&asked.set(&set)?),
            Self::Steps { solution, singles } => {
                export::step_graph(asked.solution(&solution)?.steps(), singles)
            }
        }))
    }
}
