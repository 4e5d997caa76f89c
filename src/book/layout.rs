//! Puts the chapters in order, and numbers their pages.

use super::pages::{self, Chapter, Tile};
use super::puzzles::{Book, Entry};
use super::{front, tiles};
use crate::figure::canvas::Canvas;
use crate::generate::{Level, Reveal};

/// The book, laid out.
pub(crate) struct Pages {
    pub chapters: Vec<Chapter>,
    pub(super) canvases: Vec<Canvas>,
}

impl Book {
    pub fn pages(&self) -> Pages {
        let chapter = |title: String, entries: &[Entry], tile: &dyn Fn(&Entry) -> Tile| {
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
    pub fn pdf(&self, _: super::paper::Paper) -> crate::error::Result<Vec<u8>> {
        Err(crate::format::missing_feature("write a PDF", "png-pdf"))
    }
}
