//! The numbered puzzles of the games: the 100 of Sensations, and the 50 standard ones.
//!
//! Each has a seed of its own, so any one is made without the others. As in newspapers, their clues
//! keep their pattern under a half turn.

use super::{Level, Order, Pattern, Puzzle, Ratings};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::packet::Geometry;

/// How many puzzles of each level Sensations has, in order.
pub(crate) const SENSATIONS: [(Level, usize); 6] = [
    (Level::Junior, 5),
    (Level::Easy, 5),
    (Level::Mild, 10),
    (Level::Advanced, 50),
    (Level::Fiendish, 25),
    (Level::Samurai, 5),
];

/// The rating of each standard puzzle, in tenths.
#[rustfmt::skip]
pub(crate) const STANDARD: [u8; 50] = [
    12, 12, 12, 12, 12, 12, 12, 12, 15, 15,
    15, 15, 15, 15, 15, 23, 23, 23, 23, 23,
    26, 26, 26, 26, 28, 28, 30, 30, 30, 32,
    34, 34, 36, 40, 40, 41, 41, 42, 42, 43,
    44, 44, 55, 60, 66, 70, 71, 71, 72, 73,
];

/// A puzzle's seed is this plus its number.
const SENSATIONS_SEED: u64 = 1000;
const STANDARD_SEED: u64 = 2000;

/// The level of a puzzle of Sensations, by its number from 1.
pub(crate) fn sensation_level(number: usize) -> Result<Level> {
    let levels = SENSATIONS.iter().flat_map(|&(level, count)| std::iter::repeat_n(level, count));
    numbered(&levels.collect::<Vec<_>>(), number, "puzzles of Sensations")
}

/// A puzzle of Sensations, by its number from 1.
pub(crate) fn sensation(number: usize, budget: &Budget) -> Result<Puzzle> {
    let order = Order { level: Some(sensation_level(number)?), ..Order::default() };
    with_half_turn(order, SENSATIONS_SEED + number as u64, budget)
}

/// A standard puzzle, by its number from 1. The first ones have a falling number of extra clues.
pub(crate) fn standard(number: usize, budget: &Budget) -> Result<Puzzle> {
    let rating = numbered(&STANDARD, number, "standard puzzles")?;
    let clues = if rating == STANDARD[0] { 50 - 2 * number } else { 0 };
    let ratings = Some(Ratings { least: rating, most: rating });
    with_half_turn(
        Order { ratings, clues, ..Order::default() },
        STANDARD_SEED + number as u64,
        budget,
    )
}

fn with_half_turn(order: Order, seed: u64, budget: &Budget) -> Result<Puzzle> {
    let patterns = vec![Pattern::parse("half-turn", &order.geometry())?];
    Order { patterns, ..order }.first(seed, budget)
}

fn numbered<T: Copy>(items: &[T], number: usize, what: &str) -> Result<T> {
    let cause = || format!("the {what} are numbered 1 to {}, not {number}", items.len());
    items.get(number.wrapping_sub(1)).copied().ok_or_else(|| Error::input(cause()))
}

/// What a player of Hinto may ask to see. Each has a chapter in the book.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Reveal {
    Corners,
    TopRow,
    BottomRow,
}

impl Reveal {
    pub const ALL: [Self; 3] = [Self::Corners, Self::TopRow, Self::BottomRow];

    pub fn title(self) -> &'static str {
        ["Corners", "Top row", "Bottom row"][self as usize]
    }

    /// The penalty, in points.
    pub fn cost(self) -> u8 {
        if self == Self::Corners { 4 } else { 9 }
    }

    /// In reading order. In Samurai they are those of the whole figure.
    pub fn cells(self, geometry: &Geometry) -> Vec<usize> {
        let ends = [1, geometry.side()];
        let is_shown = |&cell: &usize| match (self, geometry.position(cell)) {
            (Self::Corners, (row, column)) => ends.contains(&row) && ends.contains(&column),
            (Self::TopRow, (row, _)) => row == ends[0],
            (Self::BottomRow, (row, _)) => row == ends[1],
        };
        (0..geometry.cell_count()).filter(is_shown).collect()
    }
}
