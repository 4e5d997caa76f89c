//! The book to print: the games' numbered puzzles, the clues of Hinto, and the solutions.

mod front;
mod pages;
#[cfg(feature = "png-pdf")]
mod pdf;
#[cfg(test)]
mod tests;
mod tiles;

use std::str::FromStr;

use rayon::prelude::*;
use serde::Serialize;

use crate::budget::Budget;
use crate::error::{Error, Result, shorten};
use crate::figure::canvas::{Canvas, Point, point};
use crate::generate::{self, Level, Puzzle, Reveal};
use crate::strategy::{Rating, Strategies, rate};

const TITLE: &str = "A Book of Sudoku";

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

/// The pages are the same on both, with other margins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 × 297 mm.
    #[default]
    A4,
    /// 8.5 × 11 inches.
    Letter,
}

/// A line of the table of contents.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Chapter {
    /// The chapter's heading.
    pub title: String,
    /// Its first, from 1.
    pub page: usize,
}

/// The book, laid out.
pub(crate) struct Pages {
    pub chapters: Vec<Chapter>,
    canvases: Vec<Canvas>,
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

    pub fn pages(&self) -> Pages {
        let chapter = |title: String, entries: &[Entry], tile: &dyn Fn(&Entry) -> tiles::Tile| {
            (title, pages::flow(entries.iter().map(tile)))
        };
        let mut chapters = vec![("How to play".to_owned(), vec![front::rules()])];
        for entries in self.sensations.chunk_by(|a, b| a.level == b.level) {
            let level = entries[0].level.map_or("", Level::title);
            chapters.push(chapter(format!("Sensations: {level}"), entries, &tiles::sheet));
        }
        chapters.push(chapter("Standard puzzles".into(), &self.standard, &tiles::puzzle));
        for reveal in Reveal::ALL {
            let title = format!("Clues: {}", reveal.title());
            chapters.push(chapter(title, &self.sensations, &|entry| tiles::clue(entry, reveal)));
        }
        for (name, entries) in [("Sensations", &self.sensations), ("Standard", &self.standard)] {
            chapters.push(chapter(format!("Solutions: {name}"), entries, &tiles::solution));
        }
        // The cover comes first, and is drawn last, when the chapters have their pages.
        let mut book = Pages { chapters: Vec::new(), canvases: vec![Canvas::default()] };
        for (title, bodies) in chapters {
            let page = book.canvases.len() + 1;
            let framed = (page..).zip(bodies).map(|(page, body)| pages::framed(body, &title, page));
            book.canvases.extend(framed);
            book.chapters.push(Chapter { title, page });
        }
        book.canvases[0] = front::cover(self, &book.chapters);
        book
    }
}

impl Pages {
    pub fn count(&self) -> usize {
        self.canvases.len()
    }

    #[cfg(not(feature = "png-pdf"))]
    pub fn pdf(&self, _: Paper) -> Result<Vec<u8>> {
        Err(crate::format::missing_feature("write a PDF", "png-pdf"))
    }
}

impl Paper {
    /// In points.
    fn size(self) -> Point {
        match self {
            Self::A4 => point(595.276, 841.89),
            Self::Letter => point(612.0, 792.0),
        }
    }
}

impl FromStr for Paper {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.trim().to_lowercase().as_str() {
            "a4" => Ok(Self::A4),
            "letter" => Ok(Self::Letter),
            _ => Err(Error::input(format!(
                "there is no paper named \"{}\"; the sizes are a4 and letter",
                shorten(name, 40)
            ))),
        }
    }
}
