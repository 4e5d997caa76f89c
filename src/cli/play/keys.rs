//! What keys and the passing of time do to a game on the screen.

use std::time::Duration;

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::table::Table;
use crate::budget::Budget;
use crate::error::Result;
use crate::game::{Game, Kind, Move, Proof, Ruling, Square, View};
use crate::generate::Reveal;

/// Before a computer's move, so that it can be followed.
const PAUSE: Duration = Duration::from_millis(700);
/// The same with no human in the game.
const SHORT_PAUSE: Duration = Duration::from_millis(150);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Digits,
    Notes,
    /// The next card is declared compulsory.
    Compulsory,
    /// A costly move waits for a yes.
    Confirm(Move),
    /// A sheet is covered, and its clock stands, until its player is ready.
    Covered,
}

pub(super) struct Session {
    pub table: Table,
    pub view: View,
    pub cursor: usize,
    pub mode: Mode,
    /// How far the rules are scrolled, while they are shown.
    pub rules: Option<u16>,
    /// A hint, or why a move was refused.
    pub notice: Option<Result<String>>,
    /// The trigger that is shown on the grid.
    pub proof: Option<Proof>,
    pub quits: bool,
}

impl Session {
    pub fn new(table: Table) -> Self {
        let view = table.game.view();
        let cursor =
            view.grid.squares.iter().position(|square| square.digit().is_none()).unwrap_or(0);
        let mode = if view.game.is_race() && !view.over { Mode::Covered } else { Mode::Digits };
        let mut session = Self {
            table,
            view,
            cursor,
            mode,
            rules: None,
            notice: None,
            proof: None,
            quits: false,
        };
        session.play_hidden_sheets();
        session
    }

    pub fn leave(mut self) -> Table {
        if self.mode != Mode::Covered {
            self.table.leave();
        }
        self.table
    }

    /// The time that this turn has taken by now.
    pub fn clock(&self) -> Duration {
        let runs =
            !self.view.over && self.mode != Mode::Covered && self.table.game.computer().is_none();
        self.view.clock + if runs { self.table.waited() } else { Duration::ZERO }
    }

    pub fn tick(&mut self) {
        let has_no_human = self.view.players.iter().all(|player| player.computer.is_some());
        if self.table.game.computer().is_some() {
            let pause = if has_no_human { SHORT_PAUSE } else { PAUSE };
            if self.table.waited() >= pause {
                self.act(|game, _| game.step());
            }
        } else if self.view.limit.is_some_and(|limit| self.clock() > limit) {
            self.make(Move::Wait);
        }
    }

    pub fn press(&mut self, key: KeyEvent) {
        let code = match key.code {
            KeyCode::Char(letter) => KeyCode::Char(letter.to_ascii_lowercase()),
            other => other,
        };
        if key.modifiers.contains(KeyModifiers::CONTROL) {
            self.quits = matches!(code, KeyCode::Char('c' | 'd'));
            return;
        }
        match (self.rules, self.mode, code) {
            (Some(top), _, KeyCode::Down) => self.rules = Some(top + 1),
            (Some(top), _, KeyCode::Up) => self.rules = Some(top.saturating_sub(1)),
            (Some(_), ..) => self.rules = None,
            (_, Mode::Confirm(chosen), _) => {
                self.mode = Mode::Digits;
                if code == KeyCode::Char('y') {
                    self.make(chosen);
                }
            }
            (.., KeyCode::Char('q')) => self.quits = true,
            (.., KeyCode::Char('?' | 'r') | KeyCode::F(1)) => self.rules = Some(0),
            (_, Mode::Covered, KeyCode::Enter) => {
                self.mode = Mode::Digits;
                self.table.restart_stopwatch();
            }
            (_, Mode::Covered, _) => {}
            (.., KeyCode::Up) => self.move_cursor(-1, 0),
            (.., KeyCode::Down) => self.move_cursor(1, 0),
            (.., KeyCode::Left) => self.move_cursor(0, -1),
            (.., KeyCode::Right) => self.move_cursor(0, 1),
            (.., KeyCode::Esc) => {
                self.mode = Mode::Digits;
                self.notice = None;
                self.proof = None;
            }
            _ if self.view.over || self.table.game.computer().is_some() => {}
            _ => self.play(code),
        }
    }

    fn play(&mut self, code: KeyCode) {
        let game = self.view.game;
        let cell = self.cursor;
        let toggled = |mode| if self.mode == mode { Mode::Digits } else { mode };
        let buying = |clue| Mode::Confirm(Move::Reveal(clue));
        match code {
            KeyCode::Enter | KeyCode::Char(' ') if game.has_cards() => self.make(Move::Turn(cell)),
            KeyCode::Backspace | KeyCode::Delete | KeyCode::Char('0') => {
                match self.view.grid.squares[cell] {
                    Square::Empty(digits) if digits != 0 => self.make(Move::Note { cell, digits }),
                    _ => self.make(Move::Erase(cell)),
                }
            }
            KeyCode::Char(digit @ '1'..='9') => self.digit(digit as usize - '0' as usize),
            KeyCode::Char('u') => self.make(Move::Undo),
            KeyCode::Char('h') => self.hint(),
            KeyCode::Char('n') if !game.has_cards() => self.mode = toggled(Mode::Notes),
            KeyCode::Char('c') if game == Kind::Challenge => self.mode = toggled(Mode::Compulsory),
            KeyCode::Char('c') if game == Kind::Hinto => self.mode = buying(Reveal::Corners),
            KeyCode::Char('t') if game == Kind::Hinto => self.mode = buying(Reveal::TopRow),
            KeyCode::Char('b') if game == Kind::Hinto => self.mode = buying(Reveal::BottomRow),
            KeyCode::Char('s') if game.is_sensation() => self.mode = Mode::Confirm(Move::Call),
            KeyCode::Char('x') if game.can_stop() => self.mode = Mode::Confirm(Move::Stop),
            _ => {}
        }
    }

    fn digit(&mut self, digit: usize) {
        let cell = self.cursor;
        match self.mode {
            _ if digit > self.view.grid.geometry.size() => {}
            Mode::Notes => self.make(Move::Note { cell, digits: 1 << (digit - 1) }),
            mode => self.make(Move::Put { cell, digit, compulsory: mode == Mode::Compulsory }),
        }
    }

    fn hint(&mut self) {
        let hint = self.table.game.hint(&Budget::unlimited());
        self.proof = hint.as_ref().ok().and_then(|hint| hint.proof.clone());
        self.cursor = self.proof.as_ref().map_or(self.cursor, |proof| proof.cell);
        self.notice = Some(hint.map(|hint| hint.text));
    }

    /// To the next cell that way, round the edge and over the gaps of Samurai.
    fn move_cursor(&mut self, down: isize, right: isize) {
        let geometry = &self.view.grid.geometry;
        let (row, column) = geometry.position(self.cursor);
        let side = geometry.side() as isize;
        let moved = |line: usize, by: isize| (line as isize - 1 + by).rem_euclid(side) as usize + 1;
        let cell = (1..=side)
            .find_map(|far| geometry.cell_at(moved(row, far * down), moved(column, far * right)));
        self.cursor = cell.unwrap_or(self.cursor);
    }

    fn make(&mut self, chosen: Move) {
        self.act(|game, took| game.make(chosen, took));
    }

    fn act(&mut self, act: impl FnOnce(&mut Game, Duration) -> Result<Vec<Ruling>>) {
        let rulings = match self.table.act(act) {
            Ok(rulings) => rulings,
            Err(error) => {
                self.notice = Some(Err(error));
                return;
            }
        };
        let before = std::mem::replace(&mut self.view, self.table.game.view());
        self.notice = None;
        self.proof = rulings.iter().find_map(|ruling| ruling.proof.clone());
        if before.turn != self.view.turn {
            self.mode = if self.view.game.is_race() { Mode::Covered } else { Mode::Digits };
            self.play_hidden_sheets();
        }
    }

    /// The computers of a race play at once, and out of sight.
    fn play_hidden_sheets(&mut self) {
        if self.view.game.is_race() {
            self.notice = self.table.act(|game, _| game.advance()).err().map(Err);
            self.view = self.table.game.view();
            self.mode = if self.view.over { Mode::Digits } else { self.mode };
        }
    }
}
