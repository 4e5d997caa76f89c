//! Among Friends, on the board of the printed puzzle.

use super::*;

/// The board without some cells.
fn lacking(cells: &str, players: usize) -> Game {
    let mut puzzle = BOARD.to_owned();
    cells.split(' ').map(cell).for_each(|cell| puzzle.replace_range(cell..=cell, "."));
    let setup = setup(Kind::Friends, &vec!["human"; players].join(","));
    Game::new(Setup { puzzles: vec![puzzle.parse().unwrap()], ..setup }).unwrap()
}

fn two_players() -> Game {
    Game::new(Setup { clock: Some(true), ..setup(Kind::Friends, "human,human") }).unwrap()
}

fn points(game: &mut Game, lines: &str) -> Vec<i32> {
    play(game, lines).iter().map(|ruling| ruling.points).collect()
}

#[test]
fn handicaps_are_added_once() {
    let game = &mut Game::new(setup(Kind::Friends, &["human"; 5].join(","))).unwrap();
    assert_eq!(scores(game), [0, 4, 6, 8, 10]);
    play(game, "a1 3, b1 4, f1 1, a2 6, e2 3, g2 2, i2 1");
    assert_eq!(scores(game), [3 + 2 + 1 + 10, 4 + 4, 6 + 1, 8 + 6, 10 + 3]);
}

#[test]
fn rounds_have_one_two_and_three_digits_with_a_minute_for_each() {
    let mut game = two_players();
    let mut turns = Vec::new();
    for cell in PRINTED.bytes().positions(|digit| digit == b'.').take(14) {
        turns.push((game.view().turn.unwrap(), game.view().limit.unwrap().as_secs() / 60));
        game.make(Move::put(cell, BOARD[cell..=cell].parse().unwrap()), Duration::ZERO).unwrap();
    }
    let turns = turns
        .into_iter()
        .dedup_with_count()
        .map(|(digits, (seat, minutes))| (seat, digits, minutes));
    assert_eq!(
        turns.collect_vec(),
        [(1, 1, 1), (2, 1, 1), (1, 2, 2), (2, 2, 2), (1, 3, 3), (2, 3, 3), (1, 1, 1), (2, 1, 1)]
    );
}

#[test]
fn identical_digits_earn_two_or_three_on_top() {
    let game = &mut two_players();
    play(game, "a1 3, b1 4");
    assert_eq!(points(game, "h1 9, c3 9, i1 8, b3 2"), [9, 9 + 2, 8, 2]);
    assert_eq!(
        points(game, "f1 1, i2 1, g4 1").iter().sum::<i32>(),
        3 + 3 + 10,
        "f1 completes row 1"
    );
    assert_eq!(points(game, "d3 7, h3 3, e4 7"), [7, 3, 7 + 2]);
}

#[test]
fn completing_houses_earns_ten_once_in_a_turn() {
    // Each of these cells completes three houses.
    let game = &mut lacking("a1 d2 g3 b4 e5 h6 c7 f8 i9", 2);
    assert_eq!(points(game, "a1 3, d2 4, g3 4, b4 3"), [13, 14, 14, 3]);
}

#[test]
fn a_wrong_digit_is_put_right_and_costs_the_round_once() {
    let game = &mut two_players();
    assert_eq!(points(game, "a1 7, b1 4, h1 3, c3 2, i1 8, b3 8"), [-1, 4, -2, 0, 8, -2]);
    // A wrong digit neither completes row 1 nor counts as identical.
    assert_eq!(points(game, "f1 3, i2 1, g4 9"), [-3, 1, 0]);
    assert_eq!(game.view().grid.squares[0], Square::Filled(3));
}

#[test]
fn a_wrong_digit_that_clashes_with_nothing_is_refuted() {
    let ruling = play(&mut two_players(), "b1 4, a2 2").remove(1);
    assert!(
        ruling.text.contains("leaves no solution") && ruling.text.ends_with("It becomes 6."),
        "{ruling}"
    );
    assert!(ruling.proof.unwrap().witnesses().count() < 20);
}

#[test]
fn only_digits_within_the_time_count() {
    let game = &mut two_players();
    play(game, "+60 a1 3, +61 b1 4, +100 h1 9, +21 c3 9");
    assert_eq!((scores(game), game.view().turn), (vec![12, 4], Some(2)));
    assert_eq!(game.view().grid.squares[cell("c3")], Square::Empty(0));
}

#[test]
fn the_final_round_starts_with_the_lowest_and_pays_those_left_out() {
    let game = &mut lacking("a1 d2 g3 b4 e5 h6 c7 f8", 4);
    play(game, "h6 8, d2 4, e5 2, a1 3");
    assert_eq!(scores(game), [18, 18, 18, 21]);
    // Equal scores keep their order, and the second player gets the last cell.
    play(game, "g3 4, b4 3, c7 3, f8 7");
    assert_eq!((scores(game), game.view().winners), (vec![35, 38, 28, 31], Some(vec![2])));

    let game = &mut lacking("a1 d2 g3 h6 e5", 2);
    play(game, "h6 8, e5 2");
    assert_eq!((scores(game), game.view().turn), (vec![18, 16], Some(2)));
    play(game, "d2 4, g3 4, a1 3");
    assert_eq!(scores(game), [18 + 13, 16 + 20]);
}

#[test]
fn a_round_is_final_when_its_digits_can_fill_the_grid() {
    let is_final = |cells| lacking(cells, 3).view().status.contains("final");
    assert_eq!([is_final("a1 d2 g3"), is_final("a1 d2 g3 b4")], [true, false]);
}
