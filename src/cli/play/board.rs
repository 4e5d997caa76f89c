//! The grid on the screen. Brackets and crosses show all that colour shows.

use itertools::Itertools;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use super::keys::{Mode, Session};
use crate::figure::{is_wall, junction};
use crate::game::{Square, column_letter};
use crate::packet::{Geometry, HouseKind, digit_char, digits_in};

/// The grid has its own background, so these colours suit light and dark terminals alike.
const DIGITS: [u8; 9] = [210, 215, 227, 120, 87, 111, 183, 213, 255];
const BACKGROUND: [Color; 2] = [Color::Indexed(233), Color::Indexed(235)];
const GIVEN: Color = Color::Indexed(238);
const FAINT: Color = Color::Indexed(247);
const BRIGHT: Color = Color::Indexed(231);
const WITNESS: Color = Color::Indexed(25);
const CROSSED: Color = Color::Indexed(17);
const TARGET: Color = Color::Indexed(22);
const CLASH: Color = Color::Indexed(88);
const SMALL_DIGITS: [char; 9] = ['¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
/// For the numbers of the rows.
const MARGIN: u16 = 3;

pub(super) fn digit_style(digit: usize) -> Style {
    Style::new().fg(Color::Indexed(DIGITS[digit - 1])).bg(BACKGROUND[0]).bold()
}

/// A lattice as in `show`: odd lines are cells, and even ones are walls or nothing.
pub(super) struct Board<'a> {
    session: &'a Session,
    geometry: &'a Geometry,
    /// A cell has 7 by 3 characters, with a place for each note, and otherwise 3 by 1.
    is_large: bool,
    widths: Vec<usize>,
    heights: Vec<usize>,
}

impl<'a> Board<'a> {
    pub fn new(session: &'a Session, is_large: bool) -> Self {
        let geometry = &session.view.grid.geometry;
        let side = geometry.side();
        let extents = |cell: usize, is_walled: &dyn Fn(usize, usize) -> bool| {
            let wall = |line| usize::from((0..side).any(|other| is_walled(line, 2 * other + 1)));
            (0..=2 * side).map(|line| if line % 2 == 1 { cell } else { wall(line) }).collect()
        };
        let widths = extents(if is_large { 7 } else { 3 }, &|x, y| is_wall(geometry, y, x));
        let heights = extents(if is_large { 3 } else { 1 }, &|y, x| is_wall(geometry, y, x));
        Self { session, geometry, is_large, widths, heights }
    }

    pub fn size(&self) -> Size {
        let [width, height] =
            [&self.widths, &self.heights].map(|extents| extents.iter().sum::<usize>() as u16);
        Size::new(MARGIN + width, 1 + height)
    }

    /// In too small an area, the grid follows the cursor.
    pub fn draw(&self, frame: &mut Frame, area: Rect) {
        let [head, body] =
            Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(area);
        let columns = Layout::horizontal([Constraint::Length(MARGIN), Constraint::Fill(1)]);
        let [_, head] = columns.areas(head);
        let [margin, body] = columns.areas(body);
        let scroll = |extents: &[usize], line: usize, room: u16| {
            let at = extents[..2 * line].iter().sum::<usize>() as u16;
            let all = extents.iter().sum::<usize>() as u16;
            at.saturating_sub(room / 2 + 1).min(all.saturating_sub(room))
        };
        let (row, column) = self.geometry.position(self.session.cursor);
        let top = scroll(&self.heights, row, body.height);
        let left = scroll(&self.widths, column, body.width);
        let letter = |(x, &width): (usize, &usize)| {
            format!("{:^width$.width$}", if x % 2 == 1 { column_letter(x / 2 + 1) } else { ' ' })
        };
        let lines = self
            .heights
            .iter()
            .enumerate()
            .flat_map(|(y, &height)| (0..height).map(move |line| (y, line)));
        let number = |(y, line)| {
            if y % 2 == 1 && line == self.heights[y] / 2 {
                format!("{:2}", y / 2 + 1)
            } else {
                String::new()
            }
        };
        let pieces =
            |(y, line)| (0..self.widths.len()).map(|x| self.piece(y, x, line)).collect::<Line>();
        frame.render_widget(
            Paragraph::new(self.widths.iter().enumerate().map(letter).join("")).scroll((0, left)),
            head,
        );
        frame.render_widget(
            Paragraph::new(lines.clone().map(number).join("\n")).scroll((top, 0)),
            margin,
        );
        frame.render_widget(
            Paragraph::new(lines.map(pieces).collect_vec()).scroll((top, left)),
            body,
        );
    }

    fn piece(&self, y: usize, x: usize, line: usize) -> Span<'static> {
        let character = match (y % 2, x % 2) {
            (1, 1) => match self.geometry.cell_at(y / 2 + 1, x / 2 + 1) {
                Some(cell) => return self.cell(cell, line),
                None => ' ',
            },
            (0, 0) => junction(self.geometry, y, x),
            _ if !is_wall(self.geometry, y, x) => ' ',
            (0, _) => '─',
            _ => '│',
        };
        Span::styled(
            character.to_string().repeat(self.widths[x]),
            Style::new().fg(FAINT).bg(BACKGROUND[0]),
        )
    }

    /// One line of a cell.
    fn cell(&self, cell: usize, line: usize) -> Span<'static> {
        let Session { view, proof, mode, .. } = self.session;
        let is_covered = *mode == Mode::Covered;
        let square = if is_covered { Square::FaceDown } else { view.grid.squares[cell] };
        let (row, column) = self.geometry.position(cell);
        let (background, frame) = match proof.as_ref().filter(|_| !is_covered) {
            Some(proof) if proof.cell == cell => (TARGET, Some(['>', '<'])),
            Some(proof) if proof.trigger.clue(cell).is_some() => (WITNESS, Some(['(', ')'])),
            Some(proof) if proof.crossed.contains(&cell) => (CROSSED, None),
            _ if !is_covered && view.grid.clashes(cell) => (CLASH, Some(['!', '!'])),
            _ if matches!(square, Square::Given(_)) => (GIVEN, None),
            _ => (BACKGROUND[usize::from(self.is_large) * (row + column) % 2], None),
        };
        let has_cursor = cell == self.session.cursor && !is_covered && !view.over;
        let is_middle = !self.is_large || line == 1;
        let frame = if has_cursor { Some(['[', ']']) } else { frame }.filter(|_| is_middle);
        let is_extra = |&house: &usize| self.geometry.houses()[house].kind == HouseKind::Extra;
        let inside = match square {
            Square::Given(digit) | Square::Filled(digit) if is_middle => digit.to_string(),
            Square::FaceDown if background == CROSSED && is_middle => {
                if self.is_large { "▐▒×▒▌" } else { "⊠" }.to_owned()
            }
            _ if background == CROSSED && is_middle => "×".to_owned(),
            Square::FaceDown if self.is_large => ["▗▄▄▄▖", "▐▒▒▒▌", "▝▀▀▀▘"][line].to_owned(),
            Square::FaceDown => "■".to_owned(),
            Square::Empty(notes) if notes != 0 => self.notes(notes, line, frame.is_some()),
            Square::Empty(_) if is_middle && self.geometry.houses_of(cell).iter().any(is_extra) => {
                "∘".to_owned()
            }
            Square::Empty(_) if is_middle => "·".to_owned(),
            _ => String::new(),
        };
        let width = if self.is_large { 7 } else { 3 };
        let text = match frame {
            Some([left, right]) => format!("{left}{inside:^0$}{right}", width - 2),
            None => format!("{inside:^width$}"),
        };
        let style = match square {
            Square::Given(digit) => digit_style(digit),
            Square::Filled(digit) if view.game.has_cards() => digit_style(digit),
            Square::Filled(digit) => digit_style(digit).not_bold(),
            _ if has_cursor => Style::new().fg(BRIGHT),
            // The notes of neighbours touch in a small grid, so their shades alternate.
            Square::Empty(1..) if !self.is_large && column % 2 == 0 => {
                Style::new().fg(BRIGHT).underlined()
            }
            _ => Style::new().fg(FAINT),
        };
        Span::styled(
            text,
            if has_cursor { style.bg(background).reversed() } else { style.bg(background) },
        )
    }

    /// A small cell shows what fits; the panel lists all notes under the cursor.
    fn notes(&self, notes: u16, line: usize, is_framed: bool) -> String {
        let room = if is_framed { 1 } else { 3 };
        let small = digits_in(notes).map(|digit| SMALL_DIGITS[digit - 1]);
        let slot =
            |digit: usize| if notes >> (digit - 1) & 1 == 1 { digit_char(digit) } else { ' ' };
        match notes.count_ones() as usize {
            _ if self.is_large => (3 * line + 1..=3 * line + 3).map(slot).join(" "),
            count if count <= room => small.collect(),
            _ => small.take(room - 1).chain(['⁺']).collect(),
        }
    }
}
