//! One puzzle as each chapter shows it: to solve, as a clue, and solved.

use super::pages::{BODY, HAIRLINE, Tile};
use super::puzzles::Entry;
use crate::figure::canvas::{Bounds, Canvas, Text, point};
use crate::figure::grid::Grid;
use crate::figure::ink::{Ink, Pen};
use crate::generate::Reveal;

/// A digit's size, as a share of its cell's side.
const DIGIT: f64 = 0.62;
/// The room above a grid for its number.
const HEADING: f64 = 20.0;

/// A puzzle of Sensations, with room to work, a column for the score, and lines for name and time.
pub(super) fn sheet(entry: &Entry) -> Tile {
    let (cell, height) = if is_large(entry) { (21.5, BODY.y) } else { (28.0, BODY.y / 2.0) };
    let level = entry.level.map(|level| format!("{}, {} minutes", level.title(), level.minutes()));
    let Tile { mut canvas, width: side, .. } = grid(entry, cell, 11.0, &level.unwrap_or_default());
    let geometry = entry.puzzle.set.geometry();
    let left = side + 12.0;
    let right = side + 42.0;
    let label = |text: &str| Text::new(text, 8.0);
    canvas.text(point((left + right) / 2.0, HEADING / 2.0), label("Score"), Ink::PENCIL);
    for row in 0..geometry.side() {
        let top = HEADING + row as f64 * cell;
        let corners = Bounds { min: point(left, top), max: point(right, top + cell) }.corners();
        canvas.outline(corners, HAIRLINE);
    }
    let foot = HEADING + side + 22.0;
    let total = format!("Score of {}", geometry.cell_count());
    for (name, from, to) in [("Name", 0.0, 0.42), (&total, 0.45, 0.74), ("Time", 0.77, 1.0)] {
        let name = label(name).starting();
        let start = from * right;
        let ends = [start + name.width() + 3.0, to * right];
        canvas.line(ends.map(|x| point(x, foot + name.drop())), HAIRLINE);
        canvas.text(point(start, foot), name, Ink::PENCIL);
    }
    Tile { canvas, columns: 1, width: right, height }
}

/// A standard puzzle.
pub(super) fn puzzle(entry: &Entry) -> Tile {
    let rating = format!("rated {:.1}", entry.rating.value());
    Tile { columns: 2, height: BODY.y / 2.0, ..grid(entry, 24.5, 11.0, &rating) }
}

/// The board, with its clues shaded.
pub(super) fn solution(entry: &Entry) -> Tile {
    let (cell, columns, rows) = if is_large(entry) { (14.0, 1, 2.0) } else { (14.0, 3, 4.0) };
    let geometry = entry.puzzle.set.geometry();
    let lines = Grid { geometry, cell };
    let cells = 0..geometry.cell_count();
    let clues = cells.clone().filter(|&cell| entry.puzzle.set.clue(cell).is_some());
    let mut board = lines.blank(|canvas| lines.fill(canvas, clues, Ink::SHADE));
    for (at, digit) in cells.zip(entry.puzzle.board.digits()) {
        board.text(lines.centre(at), Text::new(digit, DIGIT * cell), Ink::BLACK);
    }
    Tile { columns, height: BODY.y / rows, ..headed(entry, board, lines.side(), 9.0, "") }
}

/// The revealed digits, arranged as in the grid.
pub(super) fn clue(entry: &Entry, reveal: Reveal) -> Tile {
    const CELL: f64 = 17.0;
    let geometry = entry.puzzle.set.geometry();
    let is_corners = reveal == Reveal::Corners;
    let mut digits = Canvas::default();
    for cell in reveal.cells(geometry) {
        let (row, column) = geometry.position(cell);
        let corner = if is_corners {
            point(f64::from(column > 1), f64::from(row > 1)) * CELL
        } else {
            // A small gap separates the boxes.
            point((column - 1) as f64 * CELL + ((column - 1) / 3) as f64 * 3.0, 0.0)
        };
        let square = Bounds { min: corner, max: corner + point(CELL, CELL) };
        digits.outline(square.corners(), Pen::new(Ink::PENCIL, 0.5));
        let digit = Text::new(entry.puzzle.board.digits()[cell], DIGIT * CELL);
        digits.text(square.centre(), digit, Ink::BLACK);
    }
    if is_corners {
        return Tile { columns: 10, height: 64.0, ..headed(entry, digits, 2.0 * CELL, 8.5, "") };
    }
    let mut canvas = Canvas::default();
    canvas.text(point(0.0, CELL / 2.0), number(entry, 9.0), Ink::BLUE);
    canvas.place(digits, point(45.0, 0.0));
    let columns = if is_large(entry) { 1 } else { 2 };
    // Long and short rows start at one margin.
    Tile { canvas, columns, width: BODY.x / columns as f64 - 40.0, height: 23.5 }
}

fn grid(entry: &Entry, cell: f64, size: f64, remark: &str) -> Tile {
    let set = &entry.puzzle.set;
    let lines = Grid { geometry: set.geometry(), cell };
    let mut canvas = lines.blank(|_| {});
    for at in 0..set.geometry().cell_count() {
        if let Some(digit) = set.clue(at) {
            canvas.text(lines.centre(at), Text::new(digit, DIGIT * cell), Ink::BLACK);
        }
    }
    headed(entry, canvas, lines.side(), size, remark)
}

/// A square drawing under its number, with a remark on the right.
fn headed(entry: &Entry, drawing: Canvas, side: f64, size: f64, remark: &str) -> Tile {
    let mut canvas = Canvas::default();
    canvas.text(point(0.0, HEADING / 2.0), number(entry, size), Ink::BLUE);
    canvas.text(point(side, HEADING / 2.0), Text::new(remark, 8.0).ending(), Ink::PENCIL);
    canvas.place(drawing, point(0.0, HEADING));
    Tile { canvas, columns: 1, width: side, height: HEADING + side }
}

fn number(entry: &Entry, size: f64) -> Text {
    Text::new(format!("No. {}", entry.number), size).starting()
}

fn is_large(entry: &Entry) -> bool {
    let geometry = entry.puzzle.set.geometry();
    geometry.side() > geometry.size()
}
