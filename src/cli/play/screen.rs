//! One frame: the grid, the scores and rulings beside it, and the keys below.

use std::time::Duration;

use itertools::Itertools;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};

use super::board::{Board, digit_style};
use super::keys::{Mode, Session};
use crate::game::{Kind, Move, Square, minutes};
use crate::packet::digits_in;

const PANEL: u16 = 32;
const WIDEST_TEXT: u16 = 90;
/// Each key, with what it does.
type Keys = Vec<(&'static str, &'static str)>;

pub(super) fn draw(frame: &mut Frame, session: &mut Session) {
    let keys = key_lines(&keys(session), frame.area().width);
    let rows = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(keys.len() as u16)];
    let [head, body, foot] = Layout::vertical(rows).areas(frame.area());
    frame.render_widget(heading(session), head);
    frame.render_widget(Paragraph::new(keys), foot);
    if let Some(top) = session.rules {
        let text = session.view.game.rules().replace('\n', "\n\n");
        let lines = wrap(&format!("\n{text}"), body.width.min(WIDEST_TEXT)).collect_vec();
        let top = top.min((lines.len() as u16).saturating_sub(body.height));
        session.rules = Some(top);
        return frame.render_widget(Paragraph::new(lines).scroll((top, 0)), body);
    }
    let fits = |board: &Board| {
        board.size().width + PANEL < body.width && board.size().height <= body.height
    };
    let board =
        Some(Board::new(session, true)).filter(fits).unwrap_or_else(|| Board::new(session, false));
    let width = board.size().width.min(body.width.saturating_sub(PANEL + 1).max(body.width / 2));
    let columns = Layout::horizontal([Constraint::Length(width), Constraint::Max(WIDEST_TEXT)]);
    let [left, right] = columns.spacing(1).areas(body);
    board.draw(frame, left);
    frame.render_widget(Paragraph::new(panel(session, right)).wrap(Wrap { trim: false }), right);
}

fn heading(session: &Session) -> Line<'static> {
    let time = match session.view.limit {
        // Rounded up, so that it reaches zero when the time does.
        Some(limit) => format!(
            "{} left",
            minutes(limit.saturating_sub(session.clock()) + Duration::from_millis(999))
        ),
        None if session.view.over && session.view.players.len() > 1 => String::new(),
        None => minutes(session.clock()),
    };
    let is_short =
        session.view.limit.is_some_and(|limit| session.clock() + Duration::from_secs(10) > limit);
    let time = if is_short { time.red().bold() } else { time.into() };
    Line::from(vec![
        format!(" {} ", session.view.game.title()).bold().reversed(),
        "  ".into(),
        time,
    ])
}

fn wrap(text: &str, width: u16) -> impl Iterator<Item = Line<'static>> + use<> {
    textwrap::wrap(text, usize::from(width.max(1)))
        .into_iter()
        .map(|line| Line::from(line.into_owned()))
        .collect_vec()
        .into_iter()
}

fn panel(session: &Session, area: Rect) -> Vec<Line<'static>> {
    let view = &session.view;
    let width = area.width;
    let mut lines = vec![Line::default()];
    for (player, seat) in view.players.iter().zip(1..) {
        let has_won = |winners: &Vec<usize>| winners.contains(&seat);
        let mark = if view.turn == Some(seat) {
            '▸'
        } else if view.winners.as_ref().is_some_and(has_won) {
            '★'
        } else {
            ' '
        };
        let score = player.score.map(|score| score.to_string()).unwrap_or_default();
        let line = Line::from(format!("{mark} {:16} {score:>4}", player.name));
        lines.push(if mark == ' ' { line } else { line.bold() });
        if !player.hand.is_empty() {
            let cards = player
                .hand
                .iter()
                .map(|&digit| Span::styled(format!("{digit} "), digit_style(digit)));
            lines.push(
                ["    holds ".into(), Span::styled(" ", digit_style(1))]
                    .into_iter()
                    .chain(cards)
                    .collect(),
            );
        }
        if !player.aside.is_empty() {
            lines.push(format!("    aside  {}", player.aside.iter().join(" ")).dim().into());
        }
    }
    lines.push(Line::default());
    lines.extend(wrap(&status(session), width).map(Line::bold));
    if let Square::Empty(notes @ 1..) = view.grid.squares[session.cursor]
        && session.mode != Mode::Covered
    {
        lines.push(format!("Notes here: {}", digits_in(notes).join(" ")).into());
    }
    match &session.notice {
        Some(Ok(hint)) => lines.extend(wrap(hint, width).map(Line::green)),
        Some(Err(error)) => {
            lines.extend(wrap(&format!("Not played: {}.", cause(error)), width).map(Line::red))
        }
        None => {}
    }
    if let Some(error) = &session.table.unsaved {
        lines.extend(wrap(&format!("Not saved: {error}."), width).map(Line::red));
    }
    lines.push(Line::default());
    // The newest ruling comes first, so that a full panel loses the oldest.
    for (age, ruling) in session.table.game.rulings().rev().take(area.height.into()).enumerate() {
        let told = wrap(&ruling.sentence(), width.saturating_sub(2)).enumerate();
        let told = told.map(|(number, line)| {
            Line::from(format!("{} {line}", if number == 0 { '•' } else { ' ' }))
        });
        lines.extend(
            told.map(|line| if age < view.players.len() || view.over { line } else { line.dim() }),
        );
    }
    lines
}

/// An error without its example, which only suits line mode.
fn cause(error: &crate::error::Error) -> String {
    error.to_string().split(" (example").next().unwrap_or_default().to_owned()
}

fn status(session: &Session) -> String {
    let view = &session.view;
    match (session.mode, view.mover()) {
        (_, None) => {
            format!("{} The seed was {}.", view.status, view.seed.as_deref().unwrap_or_default())
        }
        (Mode::Covered, Some(player)) => {
            format!("{}: press Enter to take your sheet. The others look away.", player.name)
        }
        (Mode::Confirm(Move::Call), _) => "Call \"Sudoku!\"? A wrong call costs 9.".to_owned(),
        (Mode::Confirm(Move::Reveal(clue)), _) => {
            format!("Buy the {} for {} points?", clue.title().to_lowercase(), clue.cost())
        }
        (Mode::Confirm(_), _) if view.game.is_race() => {
            "Hand in the sheet without a call?".to_owned()
        }
        (Mode::Confirm(_), _) => "End the game as it stands?".to_owned(),
        (Mode::Notes, _) => format!("{} Digits make notes.", view.status),
        (Mode::Compulsory, _) => "The next card is declared compulsory.".to_owned(),
        (Mode::Digits, _) => view.status.clone(),
    }
}

fn keys(session: &Session) -> Keys {
    let game = session.view.game;
    let always = [("?", "rules"), ("q", "quit")];
    let playing = [
        (true, "←↑↓→", "move"),
        (game.has_cards(), "Enter", "turn"),
        (true, "1-9", if game.has_cards() { "add" } else { "digit" }),
        (game == Kind::Challenge, "c", "compulsory"),
        (!game.has_cards(), "n", "notes"),
        (!game.has_cards() && game.can_stop(), "0", "erase"),
        (session.view.players.len() == 1, "u", "undo"),
        (session.table.game.has_hints(), "h", "hint"),
        (game == Kind::Hinto, "c t b", "corners, top, bottom"),
        (game.is_sensation(), "s", "Sudoku!"),
        (game.can_stop(), "x", if game.is_race() { "hand in" } else { "stop" }),
    ];
    match session.mode {
        _ if session.rules.is_some() => vec![("↑↓", "scroll"), ("any key", "back")],
        _ if session.view.over => always.to_vec(),
        Mode::Confirm(_) => vec![("y", "yes"), ("any key", "no")],
        Mode::Covered => [("Enter", "start")].into_iter().chain(always).collect(),
        _ => playing
            .into_iter()
            .filter(|key| key.0)
            .map(|(_, key, what)| (key, what))
            .chain(always)
            .collect(),
    }
}

/// Wraps the list of keys, never between a key and its meaning.
fn key_lines(keys: &Keys, width: u16) -> Vec<Line<'static>> {
    let mut lines: Vec<Line> = Vec::new();
    for &(key, what) in keys {
        let item = Line::from(vec![key.bold(), format!(" {what}  ").into()]);
        match lines.last_mut() {
            Some(line) if line.width() + item.width() <= usize::from(width) + 2 => {
                line.extend(item)
            }
            _ => lines.push(item),
        }
    }
    lines
}
