//! Grids for the terminal, with box lines.
//!
//! The picture is a lattice whose odd rows and columns are cells, and whose even ones are the gaps
//! between them. A gap that holds no wall shrinks.

use anstyle::{AnsiColor, Style};
use itertools::Itertools;

use super::grid::{Wall, slots, wall};
use super::view::{Content, View};
use crate::packet::{Geometry, HouseKind, PacketSet, digit_char};

/// By the arms that meet: 1 up, 2 down, 4 left, 8 right.
const JUNCTIONS: &str = " ╵╷│╴┘┐┤╶└┌├─┴┬┼";
const FAINT: Style = Style::new().dimmed();
const GIVEN: Style = Style::new().bold();
const FOUND: Style = AnsiColor::Cyan.on_default();
const PACKET: Style = AnsiColor::Red.on_default().bold();

/// A packet set as lines of text.
pub(crate) struct Screen<'a> {
    pub set: &'a PacketSet,
    pub view: View,
    /// The set that it was deduced from, whose clues stand out.
    pub given: &'a PacketSet,
    pub colour: bool,
}

impl Screen<'_> {
    pub fn draw(&self) -> String {
        let geometry = self.set.geometry();
        let side = geometry.side();
        let (width, height) =
            if self.view.needs_slots(self.set) { slots(geometry) } else { (1, 1) };
        let rule = |y, x| is_wall(geometry, y, x);
        let gap = |y: usize, x: usize| {
            let (left, middle, right) = match y % 2 {
                0 => (x > 0 && rule(y, x - 1), junction(geometry, y, x), rule(y, x + 1)),
                _ => (false, if rule(y, x) { '│' } else { ' ' }, false),
            };
            let [left, right] = [left, right].map(|ruled| if ruled { "─" } else { " " });
            if !(0..side).any(|row| rule(2 * row + 1, x)) {
                left.repeat(width.min(2))
            } else if x == 0 {
                format!("{middle}{right}")
            } else if x == 2 * side {
                format!("{left}{middle}")
            } else {
                format!("{left}{middle}{right}")
            }
        };
        let mut lines = Vec::new();
        for y in 0..=2 * side {
            let is_walled = (0..side).any(|column| rule(y, 2 * column + 1));
            let count = if y % 2 == 1 { height } else { usize::from(is_walled || height > 1) };
            for line in 0..count {
                let piece = |x: usize| match (y % 2, x % 2) {
                    (_, 0) => gap(y, x),
                    (0, _) => if rule(y, x) { "─" } else { " " }.repeat(width),
                    _ => match geometry.cell_at(y / 2 + 1, x / 2 + 1) {
                        Some(cell) => self.cell(cell, line, (width, height)),
                        None => " ".repeat(width),
                    },
                };
                lines.push((0..=2 * side).map(piece).join("").trim_end().to_owned());
            }
        }
        lines.join("\n")
    }

    /// One line of a cell.
    fn cell(&self, cell: usize, line: usize, (width, height): (usize, usize)) -> String {
        let geometry = self.set.geometry();
        let is_extra = |&house: &usize| geometry.houses()[house].kind == HouseKind::Extra;
        let dot = if geometry.houses_of(cell).iter().any(is_extra) { '∘' } else { '·' };
        let slot = |column: usize| {
            let digit = line * width + column + 1;
            let has = |mask: u16| mask >> (digit - 1) & 1 == 1;
            let (character, style) = match self.view.content(self.set, cell) {
                Content::Digit(digit) if (line, column) == ((height - 1) / 2, (width - 1) / 2) => {
                    (digit_char(digit), if self.given.clue(cell).is_some() { GIVEN } else { FOUND })
                }
                Content::Digit(_) => return " ".to_owned(),
                Content::Candidates(mask) if has(mask) => (digit_char(digit), Style::new()),
                Content::Crosses(mask) if has(mask) => ('×', PACKET),
                _ if digit > geometry.size() => return " ".to_owned(),
                _ => (dot, FAINT),
            };
            let style = if self.colour { style } else { Style::new() };
            format!("{style}{character}{style:#}")
        };
        (0..width).map(slot).join("")
    }
}

/// How the walls meet at a corner between four cells.
pub(crate) fn junction(geometry: &Geometry, y: usize, x: usize) -> char {
    let rule = |y, x| is_wall(geometry, y, x);
    let near = [y > 0 && rule(y - 1, x), rule(y + 1, x), x > 0 && rule(y, x - 1), rule(y, x + 1)];
    let arms = near.into_iter().rev().fold(0, |arms, arm| 2 * arms + usize::from(arm));
    JUNCTIONS.chars().nth(arms).expect("there are four arms")
}

/// Whether the lattice has a box's wall at a place between two cells.
pub(crate) fn is_wall(geometry: &Geometry, y: usize, x: usize) -> bool {
    let before = (y.div_ceil(2), x.div_ceil(2));
    let after = (y / 2 + 1, x / 2 + 1);
    wall(geometry, before, after) == Wall::Thick
}
