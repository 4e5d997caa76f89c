//! The cover with its table of contents, and the page of rules.

use super::pages::{BODY, Chapter, FRAME, HAIRLINE, TITLE};
use super::puzzles::Book;
use crate::figure::canvas::{Canvas, Text, point};
use crate::figure::font;
use crate::figure::ink::{Ink, Pen};
use crate::generate::{Reveal, SENSATIONS};

const SIZE: f64 = 10.0;
const LEADING: f64 = 14.5;

pub(super) fn cover(book: &Book, chapters: &[Chapter]) -> Canvas {
    let mut page = Canvas::default();
    let left = 0.2 * FRAME.x;
    let middle = 0.5 * FRAME.x;
    let right = 0.8 * FRAME.x;
    let sensations = book.sensations.len();
    let standard = book.standard.len();
    let what = format!("{sensations} puzzles for Sensations and {standard} standard ones");
    page.text(point(middle, 130.0), Text::new(TITLE, 36.0), Ink::BLUE);
    page.text(point(middle, 180.0), Text::new(what, 13.0), Ink::BLACK);
    page.text(point(middle, 200.0), Text::new("with clues and solutions", 13.0), Ink::BLACK);
    for (line, chapter) in chapters.iter().enumerate() {
        let y = 290.0 + 23.0 * line as f64;
        let title = Text::new(&chapter.title, 11.0);
        let number = Text::new(chapter.page, 11.0);
        let ends = [left + title.width() + 6.0, right - number.width() - 6.0];
        let dots = Pen::new(Ink::RULE, 0.8).dashed(&[0.1, 3.9]);
        page.line(ends.map(|x| point(x, y + title.drop())), dots);
        page.text(point(left, y), title.starting(), Ink::BLACK);
        page.text(point(right, y), number.ending(), Ink::BLACK);
    }
    page.text(point(middle, FRAME.y - 5.0), Text::new("Made by dejaku", 8.0), Ink::PENCIL);
    page
}

pub(super) fn rules() -> Canvas {
    let mut column = Column::default();
    column.section(
        "The puzzle",
        "Fill the grid so that each row, each column and each box holds the digits 1 to 9 once. \
         A Samurai is five such grids, and the middle one shares a box with each of the others. \
         Every puzzle here has exactly one solution, and none needs a guess.",
    );
    column.section(
        "The levels of Sensations",
        "A level tells the hardest step that its puzzles need. The standard puzzles rise in \
         difficulty, and carry their rating on the same scale.",
    );
    column.row(["Level", "Puzzles", "Minutes", "Rating", "Hardest step"], Ink::PENCIL);
    let mut first = 1;
    for (level, count) in SENSATIONS {
        let numbers = format!("{first} to {}", first + count - 1);
        let minutes = level.minutes().to_string();
        let ratings = level.ratings().to_string();
        column.row([level.title(), &numbers, &minutes, &ratings, level.strategies()], Ink::BLACK);
        first += count;
    }
    column.section(
        "Alone",
        "In Bureen, take as long as you like. In Tokei, finish within the level's minutes.",
    );
    column.section(
        "Together",
        "Print a copy of one puzzle for each player. Each right digit scores a point, the printed \
         ones too, and the highest score wins. Whoever has finished may call \u{201c}Sudoku!\u{201d}, \
         which stops the game; a wrong call costs 9 points. Ichiban is played until someone calls, \
         and Taimu until that or the end of the level's minutes.",
    );
    let corners = Reveal::Corners.cost();
    let row = Reveal::TopRow.cost();
    column.section(
        "With clues",
        &format!(
            "Hinto is Taimu with help. A player may look up the four corners for {corners} points, \
             or the top or the bottom row for {row}, and marks those cells with a C. The others \
             wait meanwhile, and the clock runs on. Each kind of clue has a chapter to itself, so \
             that looking up one shows no other. In Hinto a right call earns 9 more points."
        ),
    );
    column.canvas
}

/// Text that runs down a page.
#[derive(Default)]
struct Column {
    canvas: Canvas,
    y: f64,
}

impl Column {
    fn section(&mut self, heading: &str, text: &str) {
        self.y += LEADING;
        self.write(0.0, heading, 12.0, Ink::BLUE);
        self.y += 1.4 * LEADING;
        for line in font::wrap(text, SIZE, BODY.x) {
            self.write(0.0, &line, SIZE, Ink::BLACK);
            self.y += LEADING;
        }
        self.y += 0.5 * LEADING;
    }

    fn row(&mut self, fields: [&str; 5], ink: Ink) {
        for (field, x) in fields.into_iter().zip([0.0, 68.0, 132.0, 186.0, 254.0]) {
            self.write(x, field, SIZE - 1.0, ink);
        }
        let under = self.y + 9.0;
        self.canvas.line([point(0.0, under), point(BODY.x, under)], HAIRLINE);
        self.y += 18.0;
    }

    fn write(&mut self, x: f64, text: &str, size: f64, ink: Ink) {
        self.canvas.text(point(x, self.y), Text::new(text, size).starting(), ink);
    }
}
