//! The answers of `generate` and `book`.

use std::fmt;
use std::path::Path;

use serde::Serialize;

use crate::book::{Book, Chapter, Entry, Paper};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::format::write_whole;
use crate::generate::{Level, Puzzle};
use crate::packet::{Board, PacketSet};
use crate::symmetry::Symmetry;

#[derive(Serialize)]
pub(crate) struct Generated {
    /// A character for each cell, or for each packet if it is not just clues.
    puzzle: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    packets: Option<PacketSet>,
    #[serde(flatten)]
    origin: Origin,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Origin {
    Made { board: Board, clues: usize },
    Twin { symmetry: Symmetry },
}

impl Generated {
    fn new(set: PacketSet, origin: Origin) -> Self {
        match set.puzzle() {
            Some(puzzle) => Self { puzzle, packets: None, origin },
            None => Self { puzzle: set.to_string(), packets: Some(set), origin },
        }
    }
}

impl From<Puzzle> for Generated {
    fn from(puzzle: Puzzle) -> Self {
        let clues = puzzle.clues();
        Self::new(puzzle.set, Origin::Made { board: puzzle.board, clues })
    }
}

/// A twin, and the symmetry that gives it.
impl From<(PacketSet, Symmetry)> for Generated {
    fn from((twin, symmetry): (PacketSet, Symmetry)) -> Self {
        Self::new(twin, Origin::Twin { symmetry })
    }
}

impl fmt::Display for Generated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.puzzle)
    }
}

/// A puzzle of the book.
#[derive(Serialize)]
pub(crate) struct Listed {
    collection: &'static str,
    number: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<Level>,
    rating: f64,
    hardest: String,
    #[serde(flatten)]
    made: Generated,
}

impl Listed {
    /// All of them, in the book's order.
    pub fn all(budget: &Budget) -> Result<Vec<Self>> {
        let Book { sensations, standard } = Book::new(budget)?;
        let listed = |collection| {
            move |Entry { number, level, rating, puzzle }| {
                let (rating, hardest) = (rating.value(), rating.hardest().to_owned());
                Self { collection, number, level, rating, hardest, made: puzzle.into() }
            }
        };
        let sensations = sensations.into_iter().map(listed("sensations"));
        Ok(sensations.chain(standard.into_iter().map(listed("standard"))).collect())
    }
}

/// The rest of the line is a note, so the list reads back as a file of puzzles.
impl fmt::Display for Listed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { collection, number, level, rating, hardest, made } = self;
        write!(f, "{made}\t{collection} {number}\t{rating:.1}\t{hardest}")?;
        level.iter().try_for_each(|level| write!(f, "\t{level}"))
    }
}

/// The book, once it is written.
#[derive(Serialize)]
pub(crate) struct Printed {
    file: String,
    pages: usize,
    chapters: Vec<Chapter>,
}

impl Printed {
    pub fn write(path: &Path, paper: Paper, budget: &Budget) -> Result<Self> {
        if !path.extension().is_some_and(|end| end.eq_ignore_ascii_case("pdf")) {
            let cause = "the book is a PDF, so its name must end in .pdf";
            return Err(Error::input(cause).within(path.display()));
        }
        let pages = Book::new(budget)?.pages();
        write_whole(path, &pages.pdf(paper)?)?;
        let file = path.display().to_string();
        Ok(Self { file, pages: pages.count(), chapters: pages.chapters })
    }
}

impl fmt::Display for Printed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} pages", self.file, self.pages)?;
        let line = |Chapter { title, page }: &Chapter| write!(f, "\n{page:5}  {title}");
        self.chapters.iter().try_for_each(line)
    }
}
