use std::sync::LazyLock;

use itertools::Itertools;

use super::layout::Pages;
use super::*;
use crate::budget::Budget;
use crate::figure::canvas::{Bounds, Form, Point, point};
use crate::generate::Level;

static BOOK: LazyLock<Book> = LazyLock::new(|| Book::new(&Budget::unlimited()).unwrap());

fn entries() -> impl Iterator<Item = &'static Entry> {
    BOOK.sensations.iter().chain(&BOOK.standard)
}

#[test]
fn its_puzzles_are_proper_and_essentially_different() {
    let budget = &mut Budget::unlimited();
    for Entry { puzzle, .. } in entries() {
        assert_eq!(puzzle.set.solve(2, budget).unwrap(), (1, Some(puzzle.board.clone())));
    }
    let small = entries().filter(|entry| entry.level != Some(Level::Samurai));
    assert!(small.map(|entry| entry.puzzle.set.canonical(budget).unwrap()).all_unique());
    assert!(BOOK.sensations[95..].iter().map(|entry| &entry.puzzle.set).all_unique());
}

#[test]
fn its_levels_are_the_rulebooks_and_its_standard_puzzles_rise() {
    let counts = BOOK.sensations.iter().map(|entry| entry.level.unwrap()).dedup_with_count();
    assert!(counts.eq([5, 5, 10, 50, 25, 5].into_iter().zip(Level::ALL)));
    let tenths = |entry: &Entry| (entry.rating.value() * 10.0).round() as u8;
    for entry in &BOOK.sensations {
        let level = entry.level.unwrap();
        let cells = entry.puzzle.set.geometry().cell_count();
        assert!((level.ratings().least..=level.ratings().most).contains(&tenths(entry)));
        assert_eq!(cells, if level == Level::Samurai { 369 } else { 81 });
        assert!(cells > 81 || (entry.puzzle.clues() >= 36) == (level == Level::Junior));
    }
    assert_eq!(BOOK.standard.len(), 50);
    assert!(BOOK.standard.is_sorted_by_key(tenths));
    assert!(tenths(&BOOK.standard[0]) <= 12 && tenths(&BOOK.standard[49]) >= 70);
}

/// Players know a puzzle by its number, in print and in `play`.
#[test]
fn its_puzzles_never_change() {
    let text = entries().map(|entry| entry.puzzle.set.line()).join("\n");
    assert_eq!(crc32fast::hash(text.as_bytes()), 0xa699cc02);
}

/// For each "No. N" of the chapters whose titles start so, the lone digits that follow it.
fn printed(pages: &Pages, title: &str) -> Vec<String> {
    let mut found: Vec<String> = Vec::new();
    for (number, page) in (1..).zip(&pages.canvases).skip(1) {
        let chapter = pages.chapters.iter().rfind(|chapter| chapter.page <= number).unwrap();
        for shape in page.shapes.iter().filter(|_| chapter.title.starts_with(title)) {
            match &shape.form {
                Form::Text(text) if text.content.starts_with("No.") => {
                    found.push(String::new());
                    assert_eq!(text.content, format!("No. {}", found.len()));
                }
                Form::Text(text) if text.content.len() == 1 => {
                    found.last_mut().unwrap().push_str(&text.content);
                }
                _ => {}
            }
        }
    }
    found
}

#[test]
fn clues_and_solutions_agree_with_the_puzzles() {
    let pages = BOOK.pages();
    let expect = |title: &str, entries: &[Entry], part: &dyn Fn(&str, &str) -> String| {
        let wanted = entries.iter().map(|Entry { puzzle, .. }| {
            let board = puzzle.set.boards().next().unwrap();
            part(&puzzle.set.line(), &board.to_string())
        });
        assert_eq!(printed(&pages, title), wanted.collect_vec(), "{title}");
    };
    for (name, entries) in [("Sensations", &BOOK.sensations), ("Standard", &BOOK.standard)] {
        expect(name, entries, &|puzzle, _| puzzle.replace('.', ""));
        expect(&format!("Solutions: {name}"), entries, &|_, board| board.into());
    }
    let row = |board: &str| if board.len() == 81 { 9 } else { 18 };
    let top = |_: &str, board: &str| board[..row(board)].to_owned();
    let bottom = |_: &str, board: &str| board[board.len() - row(board)..].to_owned();
    expect("Clues: Top row", &BOOK.sensations, &top);
    expect("Clues: Bottom row", &BOOK.sensations, &bottom);
    expect("Clues: Corners", &BOOK.sensations, &|_, board| {
        let ends = |row: String| format!("{}{}", &row[..1], &row[row.len() - 1..]);
        ends(top("", board)) + &ends(bottom("", board))
    });
}

#[test]
fn nothing_leaves_the_frame_and_no_texts_overlap() {
    let is_before = |a: Point, b: Point| a.x < b.x && a.y < b.y;
    let frame = Bounds::around(pages::FRAME / 2.0, pages::FRAME / 2.0 + point(1.0, 1.0));
    for (number, page) in (1..).zip(&BOOK.pages().canvases) {
        assert!(frame.holds(page.bounds().min) && frame.holds(page.bounds().max), "page {number}");
        let texts = page.shapes.iter().filter(|shape| matches!(shape.form, Form::Text(_)));
        let boxes = texts.map(|shape| shape.bounds()).collect_vec();
        let meet = |[a, b]: [&Bounds; 2]| is_before(a.min, b.max) && is_before(b.min, a.max);
        assert!(!boxes.iter().array_combinations().any(meet), "page {number}");
    }
}
