//! Keys in, frames out, with no terminal.

use itertools::{Itertools, iproduct};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::KeyCode;

use super::keys::Session;
use super::screen::draw;
use super::table::Table;
use crate::game::{Kind, Setup};
use crate::generate::Random;
use crate::packet::PacketSet;

const PUZZLE: &str =
    "76.81..45..5...68..12...39......4...1...7...3..35......3....41..97...5..6...3...2";

fn session(game: Kind, players: &[&str], puzzle: PacketSet) -> Session {
    let players = players.iter().map(|seat| seat.parse().unwrap()).collect();
    let puzzles = if game.has_cards() { Vec::new() } else { vec![puzzle] };
    Session::new(Table::open(Setup { players, puzzles, ..Setup::new(game) }, None, false).unwrap())
}

/// The arrows are `<>^v`.
fn press(session: &mut Session, keys: &str) {
    for key in keys.chars() {
        let arrows = [KeyCode::Left, KeyCode::Right, KeyCode::Up, KeyCode::Down, KeyCode::Enter];
        session.press("<>^v\n".find(key).map_or(KeyCode::Char(key), |at| arrows[at]).into());
    }
}

fn frame(session: &mut Session, width: u16, height: u16) -> String {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    terminal.draw(|frame| draw(frame, session)).unwrap();
    terminal.backend().to_string()
}

#[test]
fn digits_notes_undo_and_rules() {
    let session = &mut session(Kind::Standard, &["human"], PUZZLE.parse().unwrap());
    press(session, "9>>>n23n>7u");
    assert!(frame(session, 80, 24).contains("│ 7  6  9 │ 8  1 ²³ │[·] 4  5 │"));
    press(session, "7v");
    assert!(frame(session, 80, 24).contains("│(7) 6  9 │ 8  1 ²³ │>7< 4  5 │"));
    press(session, "?");
    assert!(frame(session, 80, 24).contains("Fill the grid"));
}

#[test]
fn a_hint_marks_its_trigger() {
    let session = &mut session(Kind::Standard, &["human"], PUZZLE.parse().unwrap());
    press(session, "h");
    let shown = frame(session, 120, 40);
    let proof = session.proof.clone().unwrap();
    assert_eq!(shown.matches(['(', ')']).count(), 2 * proof.witnesses().count());
    assert!(shown.matches('×').count() == proof.crossed.len() && shown.contains(" puts "));
}

#[test]
fn a_sheet_is_covered_until_its_player_is_ready() {
    let session =
        &mut session(Kind::Ichiban, &["human", "greedy", "human"], PUZZLE.parse().unwrap());
    press(session, "9\n9sn");
    assert_eq!((session.view.moves, session.view.turn), (1, Some(1)));
    press(session, "sy");
    let shown = frame(session, 80, 24);
    assert!(shown.matches('■').count() == 81 && shown.contains("Player 3: press Enter"), "{shown}");
    assert!(!shown.contains("writes"), "{shown}");
}

#[test]
fn any_keys_on_any_screen_keep_the_cursor_in_sight() {
    let keys = "<>^v\n\n1234567890nchtbuy?".chars().collect_vec();
    let random = &mut Random::new(1, 0);
    let solo = ["4x4", "6x6", "latin3", "samurai"].map(|name| {
        let geometry = name.parse().unwrap();
        let board = PacketSet::empty(&geometry).boards().next().unwrap().to_string();
        (Kind::Bureen, PacketSet::parse(&format!("..{}", &board[2..]), Some(&geometry)).unwrap())
    });
    for (game, puzzle) in
        Kind::ALL.map(|game| (game, PUZZLE.parse().unwrap())).into_iter().chain(solo)
    {
        let session = &mut session(game, &vec!["human"; *game.seats().start()], puzzle);
        for (width, height) in iproduct!([1, 3, 40, 130], [1, 12, 50]) {
            (0..6).for_each(|_| press(session, &keys[random.below(keys.len())].to_string()));
            frame(session, width, height);
            // Out of the rules, a question or a covered sheet.
            press(session, "z\n");
            let shown = frame(session, width, height);
            assert!(
                width < 40 || height < 12 || session.view.over || shown.contains('['),
                "{shown}"
            );
        }
    }
}
