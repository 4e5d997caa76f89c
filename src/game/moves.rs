//! Moves, and how they are typed.

use std::time::Duration;

use super::Kind;
use crate::error::{Error, Result, Scanner, plain, shorten};
use crate::generate::Reveal;
use crate::packet::{Geometry, digit_char, digits_in};

/// The most time that one move counts for: a year.
pub(super) const MAX_MOVE_TIME: Duration = Duration::from_secs(365 * 24 * 3600);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    /// Turns a face-down card.
    Turn(usize),
    /// Adds a card, or writes a digit.
    Put {
        cell: usize,
        digit: usize,
        compulsory: bool,
    },
    Erase(usize),
    /// Toggles the notes of a mask.
    Note {
        cell: usize,
        digits: u16,
    },
    Undo,
    Reveal(Reveal),
    /// "Sudoku!"
    Call,
    /// Gives up, or hands in a sheet without a call.
    Stop,
    /// Only lets time pass.
    Wait,
}

/// The moves that are one word.
const WORDS: [(&str, Move); 7] = [
    ("undo", Move::Undo),
    ("corners", Move::Reveal(Reveal::Corners)),
    ("top", Move::Reveal(Reveal::TopRow)),
    ("bottom", Move::Reveal(Reveal::BottomRow)),
    ("sudoku", Move::Call),
    ("stop", Move::Stop),
    ("wait", Move::Wait),
];

impl Move {
    pub fn put(cell: usize, digit: usize) -> Self {
        Self::Put { cell, digit, compulsory: false }
    }

    /// The move as it is typed.
    pub fn text(self, geometry: &Geometry) -> String {
        let name = |cell| geometry.cell_name(cell);
        match self {
            Self::Turn(cell) => format!("turn {}", name(cell)),
            Self::Put { cell, digit, compulsory } => {
                format!("{}={digit}{}", name(cell), if compulsory { " compulsory" } else { "" })
            }
            Self::Erase(cell) => format!("erase {}", name(cell)),
            Self::Note { cell, digits } => format!("note {} {}", name(cell), digit_list(digits)),
            _ => WORDS.iter().find(|word| word.1 == self).expect("the rest are words").0.to_owned(),
        }
    }

    /// The error for a move that a game does not have.
    pub(super) fn not_in_game(self, game: Kind) -> Error {
        let what = match self {
            Self::Turn(_) => "cards to turn",
            Self::Put { .. } => "compulsory positions to declare",
            Self::Erase(_) => "erasing",
            Self::Note { .. } => "notes",
            Self::Undo => "undo",
            Self::Reveal(_) => "clues to buy",
            Self::Call => "call of \"Sudoku!\"",
            Self::Stop | Self::Wait => "giving up",
        };
        Error::input(format!("{} has no {what}", game.title())).example(example(game))
    }
}

/// Such as "567" for a mask.
pub(super) fn digit_list(digits: u16) -> String {
    digits_in(digits).map(digit_char).collect()
}

/// "a 7", or "an 8".
pub(super) fn with_article(digit: usize) -> String {
    format!("{} {digit}", if digit == 8 { "an" } else { "a" })
}

/// The rulebooks' name for a column, from 1.
pub(crate) fn column_letter(column: usize) -> char {
    char::from(b'a' + column as u8 - 1)
}

/// A cell in the rulebooks' way, such as "g1".
pub(super) fn cell_name(geometry: &Geometry, cell: usize) -> String {
    let (row, column) = geometry.position(cell);
    format!("{}{row}", column_letter(column))
}

fn example(game: Kind) -> &'static str {
    if game.has_cards() { "turn c1, or c1 4" } else { "c1 4, or r1c3=4" }
}

/// Reads a move, with the time that stands before it, if any.
pub(super) fn parse(
    line: &str,
    geometry: &Geometry,
    game: Kind,
) -> Result<(Option<Duration>, Move)> {
    let line: String = line.chars().map(|c| plain(c).to_ascii_lowercase()).collect();
    let scanner = &mut Scanner::new(&line);
    let mut read = || {
        let took = scanner.eat("+").then(|| seconds(scanner)).transpose()?;
        let chosen = one_move(scanner, geometry, game)?;
        match scanner.peek() {
            Some(_) => Err(scanner.expected("the end of the move")),
            None => Ok((took, chosen)),
        }
    };
    read().map_err(|error| error.example(example(game)))
}

fn seconds(scanner: &mut Scanner) -> Result<Duration> {
    let start = scanner.end();
    let number = scanner.take(|c| c.is_ascii_digit() || c == '.').parse::<f64>().ok();
    let took = number.map(|seconds| Duration::from_millis((seconds * 1000.0).round() as u64));
    let fault =
        || scanner.error_at(start, "expected a number of seconds after +").example("+2.5 c1 4");
    took.ok_or_else(fault)
}

fn one_move(scanner: &mut Scanner, geometry: &Geometry, game: Kind) -> Result<Move> {
    let start = scanner.start();
    let mut ahead = scanner.clone();
    let word = ahead.take(|c| c.is_ascii_alphabetic());
    if word.len() < 2 {
        let cell = cell(scanner, geometry)?;
        if game.has_cards() && scanner.peek().is_none() {
            return Ok(Move::Turn(cell));
        }
        scanner.eat("=");
        let place = scanner.start();
        let digits = digits(scanner, geometry)?;
        if scanner.end() > place + 1 {
            return Err(scanner.error_at(place, "a cell takes one digit"));
        }
        let compulsory = scanner.eat_any(&["compulsory", "!"]);
        return Ok(Move::Put { cell, digit: digits.trailing_zeros() as usize + 1, compulsory });
    }
    *scanner = ahead;
    match word {
        "turn" => cell(scanner, geometry).map(Move::Turn),
        "erase" => cell(scanner, geometry).map(Move::Erase),
        "note" => {
            Ok(Move::Note { cell: cell(scanner, geometry)?, digits: digits(scanner, geometry)? })
        }
        _ => {
            let known = WORDS.iter().find(|known| known.0 == word).map(|known| known.1);
            let cause = format!("there is no move named \"{}\"", shorten(word, 20));
            scanner.eat("!");
            known.ok_or_else(|| scanner.error_at(start, cause))
        }
    }
}

/// `g1` or `r1c7`. In Samurai, `r1` alone is in the column r.
fn cell(scanner: &mut Scanner, geometry: &Geometry) -> Result<usize> {
    let start = scanner.start();
    let mut ahead = scanner.clone();
    let letter = ahead.take(|c| c.is_ascii_alphabetic());
    let row = ahead.take(|c| c.is_ascii_digit());
    if letter.len() != 1 || row.is_empty() {
        return Err(scanner.error_at(start, "expected a cell, such as c1 or r1c3"));
    }
    let number = |digits: &str| digits.parse().unwrap_or(0);
    let (name, column) = if letter == "r" && ahead.take(|c| c == 'c') == "c" {
        let column = ahead.take(|c| c.is_ascii_digit());
        (format!("r{row}c{column}"), number(column))
    } else {
        (format!("{letter}{row}"), usize::from(letter.as_bytes()[0] - b'a') + 1)
    };
    *scanner = ahead;
    let cause = || format!("this grid has no cell {}", shorten(&name, 20));
    geometry.cell_at(number(row), column).ok_or_else(|| scanner.error_at(start, cause()))
}

fn digits(scanner: &mut Scanner, geometry: &Geometry) -> Result<u16> {
    let start = scanner.start();
    let wanted = format!("a digit from 1 to {}", geometry.size());
    let text = scanner.digits();
    let digits = text.bytes().map(|digit| usize::from(digit - b'0'));
    match digits.clone().position(|digit| !(1..=geometry.size()).contains(&digit)) {
        Some(place) => Err(scanner.error_at(start + place, format!("expected {wanted}"))),
        None if digits.len() == 0 => Err(scanner.expected(&wanted)),
        None => Ok(digits.fold(0, |mask, digit| mask | 1 << (digit - 1))),
    }
}
