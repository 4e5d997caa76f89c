//! Puzzles to order, and the book.

use std::path::PathBuf;

use itertools::Itertools;
use serde::Deserialize;

use super::{Asked, Reply};
use crate::answer::generate::{Generated, Listed, Printed};
use crate::error::{Error, Result};
use crate::generate::{Order, Pattern, twins};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Question {
    Puzzles { count: usize, seed: u64, wishes: Wishes },
    Twins { count: usize, seed: u64, set: String },
    Book {},
    Print { file: PathBuf, paper: String },
}

#[derive(Deserialize)]
pub(super) struct Wishes {
    /// Otherwise the level chooses the geometry.
    in_geometry: bool,
    level: Option<String>,
    rating: Option<String>,
    needs: Option<String>,
    hardest: Option<String>,
    symmetries: Vec<String>,
    patterns: Vec<String>,
    packets: bool,
}

impl Wishes {
    fn order(self, asked: &Asked) -> Result<Order> {
        let mut order = Order {
            geometry: self.in_geometry.then(|| asked.geometry.clone()),
            level: self.level.as_deref().map(str::parse).transpose()?,
            ratings: self.rating.as_deref().map(str::parse).transpose()?,
            needs: self.needs,
            hardest: self.hardest,
            packets: self.packets,
            ..Order::default()
        };
        let asked = Asked { geometry: &order.geometry(), call: asked.call };
        let pattern = |name: &String| Pattern::parse(name, asked.geometry);
        order.patterns = self.patterns.iter().map(pattern).try_collect()?;
        order.symmetries = self.symmetries.iter().map(|word| asked.symmetry(word)).try_collect()?;
        Ok(order)
    }
}

impl Question {
    pub fn answer(self, asked: &Asked) -> Result<Reply> {
        let budget = &asked.call.budget();
        match self {
            Self::Puzzles { count, seed, wishes } => {
                first(count, wishes.order(asked)?.puzzles(seed, budget)?, asked)
            }
            Self::Twins { count, seed, set } => {
                first(count, twins(&asked.set(&set)?, seed)?, asked)
            }
            Self::Book {} => Ok(Reply::value(&Listed::all(budget)?)),
            Self::Print { file, paper } => {
                Ok(Reply::of(&Printed::write(&file, paper.parse()?, budget)?))
            }
        }
    }
}

/// If there are too few, the reply's text says why.
fn first(
    count: usize,
    puzzles: impl Iterator<Item = Result<impl Into<Generated>>>,
    asked: &Asked,
) -> Result<Reply> {
    let (mut made, mut text) = (Vec::<Generated>::new(), String::new());
    for puzzle in puzzles.take(count) {
        asked.call.go_on()?;
        asked.call.advance("puzzles", 1, count);
        match puzzle {
            Ok(puzzle) => made.push(puzzle.into()),
            Err(Error::Unknown(reason)) => text = reason.to_string(),
            Err(error) => return Err(error),
        }
    }
    Ok(Reply { text, ..Reply::value(&made) })
}
