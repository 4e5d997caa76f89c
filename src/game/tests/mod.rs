//! The rulebooks' rules and examples, and the laws of whole games.

mod cards;
mod friends;
mod hints;
mod laws;
mod sheets;

use super::*;
use crate::budget::Budget;
use crate::packet::PacketSet;

/// The puzzle that the rules of Sensations print, and its board.
const PRINTED: &str =
    "..725.6...854.9.7.1...86..583...5.249.1.2.3.645.6...877...6.8...9.1.7.63..4.98..2";
const BOARD: &str =
    "347251698685439271129786435836975124971824356452613987713562849298147563564398712";

fn setup(game: Kind, players: &str) -> Setup {
    let players = players.split(',').map(|seat| seat.parse().unwrap()).collect();
    let puzzles = if game.has_cards() { Vec::new() } else { vec![PRINTED.parse().unwrap()] };
    Setup { players, puzzles, ..Setup::new(game) }
}

/// Plays moves that stand between commas, and gives their rulings.
#[track_caller]
fn play(game: &mut Game, lines: &str) -> Vec<Ruling> {
    let rulings: Vec<_> =
        lines.split(',').flat_map(|line| game.play(line, Duration::ZERO).expect(line)).collect();
    rulings.iter().for_each(assert_sound);
    rulings
}

/// The move is refused for this cause, and changes nothing.
#[track_caller]
fn refuse(game: &mut Game, line: &str, cause: &str) {
    let before = (game.view(), game.save());
    let error = game.play(line, Duration::from_secs(1)).expect_err(line).to_string();
    assert!(error.contains(cause), "{error}");
    assert_eq!((game.view(), game.save()), before);
}

fn scores(game: &Game) -> Vec<i32> {
    game.scores().into_iter().map(Option::unwrap).collect()
}

fn cell(name: &str) -> usize {
    9 * usize::from(name.as_bytes()[1] - b'1') + usize::from(name.as_bytes()[0] - b'a')
}

/// Clues such as `g1=5`, between spaces.
fn position(clues: &str) -> PacketSet {
    let clue = |clue: &str| format!("r{}c{}{}", cell(clue) / 9 + 1, cell(clue) % 9 + 1, &clue[2..]);
    clues.split_whitespace().map(clue).join(" ").parse().unwrap()
}

/// The solver, which knows nothing of the games, agrees with the referee.
#[track_caller]
fn assert_sound(ruling: &Ruling) {
    if let Some(Proof { trigger, implied, .. }) = &ruling.proof {
        assert!(!implied.is_empty() && trigger.is_disjoint(implied), "{ruling}");
        assert_eq!(trigger.triggers(implied, &mut Budget::unlimited()), Ok(true), "{ruling}");
    }
}

#[test]
fn both_names_of_a_cell_are_read() {
    let samurai = "samurai".parse().unwrap();
    let read = |line, geometry| moves::parse(line, geometry, Kind::Bureen).unwrap().1;
    let standard = Geometry::standard();
    for line in ["g1 5", "G1=5", "Ｇ１＝５", "r1c7=5", " R1C7  5 ", "g1 = 5 # why not"] {
        assert_eq!(read(line, &standard), Move::put(6, 5), "{line}");
    }
    assert_eq!(read("r1 5", &samurai), read("r1c18=5", &samurai));
    assert_eq!(read("Sudoku!", &standard), Move::Call);
}

#[test]
fn a_mistyped_move_is_explained_and_costs_nothing() {
    let game = &mut Game::new(setup(Kind::Friends, "human,human")).unwrap();
    for (line, cause) in [
        ("", "expected a cell"),
        ("j1 5", "column 1: this grid has no cell j1"),
        ("a13", "no cell a13"),
        ("r1c 3", "no cell r1c"),
        ("r99999999999999999999999c1=3", "no cell r999"),
        ("a1", "expected a digit from 1 to 9, but found the end"),
        ("a1 0", "column 4: expected a digit from 1 to 9"),
        ("a1 33", "a cell takes one digit"),
        ("a1 3 4", "expected the end of the move"),
        ("a1 ٣", "U+0663"),
        ("+x a1 3", "a number of seconds"),
        ("pass", "no move named \"pass\""),
        ("c1 7", "c1 already has a 7"),
        ("undo", "Among Friends has no undo"),
        ("hint", "between two humans"),
    ] {
        refuse(game, line, cause);
    }
}

#[test]
fn a_setup_that_makes_no_sense_is_refused() {
    let with = |game, players, puzzle: &str| Setup {
        puzzles: vec![puzzle.parse().unwrap()],
        ..setup(game, players)
    };
    let solo = || setup(Kind::Bureen, "human");
    for (setup, cause) in [
        (with(Kind::Bureen, "human", "r1c1=1"), "several boards"),
        (with(Kind::Bureen, "human", &PRINTED.replacen('.', "2", 1)), "no board"),
        (with(Kind::Bureen, "human", BOARD), "no empty cell"),
        (with(Kind::Bureen, "human", "r1c1!=1"), "pencil marks"),
        (with(Kind::Friends, "human,human", "12343412214343.."), "needs a 9x9 puzzle"),
        (with(Kind::Solitaire, "human", PRINTED), "takes no puzzle"),
        (setup(Kind::Challenge, "human"), "2 to 4 players, not 1"),
        (setup(Kind::Friends, &["greedy"; 6].join(",")), "2 to 5 players, not 6"),
        (setup(Kind::Taimu, "human:Player 2,human"), "two players are named"),
        (setup(Kind::Tokei, "human,human"), "one seat"),
        (setup(Kind::Tokei, "human:\u{1b}[2J"), "printable"),
        (Setup { number: Some(3), ..solo() }, "give only one"),
        (Setup { minutes: Some(3), ..solo() }, "minutes are for"),
        (Setup { rounds: Some(2), ..solo() }, "one round"),
        (Setup { rounds: Some(2), ..setup(Kind::Taimu, "human,human") }, "1 puzzle for 2 rounds"),
        (
            Setup { handicaps: Some(vec![1]), ..setup(Kind::Friends, "human,human") },
            "needs a handicap",
        ),
    ] {
        let error = Game::new(setup).err().expect(cause).to_string();
        assert!(error.contains(cause), "{error}");
    }
}
