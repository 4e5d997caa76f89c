//! The puzzles of the book, with their levels and ratings.

use rayon::prelude::*;

use crate::budget::Budget;
use crate::error::Result;
use crate::generate::{self, Level, Puzzle};
use crate::strategy::{Rating, Strategies, rate};

pub(crate) struct Book {
    pub sensations: Vec<Entry>,
    pub standard: Vec<Entry>,
}

pub(crate) struct Entry {
    /// From 1, within its collection.
    pub number: usize,
    /// A standard puzzle has only its rating.
    pub level: Option<Level>,
    pub rating: Rating,
    pub puzzle: Puzzle,
}

impl Book {
    /// Makes all its puzzles. They are the same every time.
    pub fn new(budget: &Budget) -> Result<Self> {
        let entry = |number, level, puzzle: Puzzle| {
            let rating = rate(&puzzle.set, &Strategies::all(), &mut budget.clone())?;
            Ok(Entry { number, level, rating, puzzle })
        };
        let sensation = |number| {
            entry(
                number,
                Some(generate::sensation_level(number)?),
                generate::sensation(number, budget)?,
            )
        };
        let standard = |number| entry(number, None, generate::standard(number, budget)?);
        let count = generate::SENSATIONS.iter().map(|(_, count)| count).sum::<usize>();
        let numbers = |count| (1..=count).into_par_iter();
        Ok(Self {
            sensations: numbers(count).map(sensation).collect::<Result<_>>()?,
            standard: numbers(generate::STANDARD.len()).map(standard).collect::<Result<_>>()?,
        })
    }
}
