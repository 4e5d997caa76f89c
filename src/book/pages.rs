//! Fills pages with rows of tiles, and gives each page its heading and number.

use serde::Serialize;

use crate::figure::canvas::{Canvas, Point, Text, point};
use crate::figure::ink::{Ink, Pen};

pub(super) const TITLE: &str = "A Book of Sudoku";

/// All that is printed on a page. It leaves 16 mm or more on A4 and on Letter.
pub(super) const FRAME: Point = point(WIDTH, 700.0);
/// The part of the frame between the head and the page's number.
pub(super) const BODY: Point = point(WIDTH, 648.0);
const HEAD: f64 = 36.0;
const WIDTH: f64 = 496.0;

pub(super) const HAIRLINE: Pen = Pen::new(Ink::RULE, 0.5);

/// A line of the table of contents.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Chapter {
    /// The chapter's heading.
    pub title: String,
    /// Its first, from 1.
    pub page: usize,
}

/// A drawing with its top left corner at the origin, and the room that it takes.
pub(super) struct Tile {
    pub canvas: Canvas,
    /// How many tiles of this kind fit in a row.
    pub columns: usize,
    pub width: f64,
    /// With the space below it.
    pub height: f64,
}

/// The bodies of as many pages as the tiles fill.
pub(super) fn flow(tiles: impl Iterator<Item = Tile>) -> Vec<Canvas> {
    let tiles: Vec<_> = tiles.collect();
    let runs = tiles.chunk_by(|a, b| a.columns == b.columns);
    let mut pages = vec![Canvas::default()];
    let mut top = 0.0;
    for row in runs.flat_map(|run| run.chunks(run[0].columns)) {
        if top + row[0].height > BODY.y {
            pages.push(Canvas::default());
            top = 0.0;
        }
        let page = pages.last_mut().expect("there is a first page");
        for (column, tile) in row.iter().enumerate() {
            let middle = BODY.x * (column as f64 + 0.5) / tile.columns as f64;
            page.place(tile.canvas.clone(), point(middle - tile.width / 2.0, top));
        }
        top += row[0].height;
    }
    pages
}

pub(super) fn framed(body: Canvas, chapter: &str, number: usize) -> Canvas {
    Canvas::with(|page| {
        page.text(point(0.0, 8.0), Text::new(chapter, 14.0).starting(), Ink::BLUE);
        page.text(point(FRAME.x, 9.5), Text::new(TITLE, 8.0).ending(), Ink::PENCIL);
        page.line([point(0.0, 21.0), point(FRAME.x, 21.0)], HAIRLINE);
        let foot = point(FRAME.x / 2.0, FRAME.y - 5.0);
        page.text(foot, Text::new(format!("Page {number}"), 8.0), Ink::PENCIL);
        page.place(body, point(0.0, HEAD));
    })
}
