//! Standard, and the games of Sensations.

use super::*;
use crate::generate::Level;

/// The rulebook's own solution of its puzzle, which is wrong in g9.
fn misprint() -> String {
    format!("{}8{}", &BOARD[..78], &BOARD[79..])
}

/// The moves that write out a solution, each after so many seconds.
fn writing(solution: &str, seconds: u32) -> String {
    let cells = PRINTED.bytes().positions(|digit| digit == b'.');
    cells
        .map(|cell| {
            format!("+{seconds} r{}c{}={}", cell / 9 + 1, cell % 9 + 1, &solution[cell..=cell])
        })
        .join(",")
}

fn race(game: Kind, sheets: [&str; 2]) -> Game {
    let mut game = Game::new(Setup {
        minutes: (game != Kind::Ichiban).then_some(10),
        ..setup(game, "human,human")
    })
    .unwrap();
    play(&mut game, &sheets.join(","));
    game
}

fn outcome(game: &Game) -> (Vec<i32>, Vec<usize>) {
    (scores(game), game.view().winners.unwrap())
}

#[test]
fn the_printed_solution_scores_80_or_71_after_a_call() {
    for (ending, score) in [("stop", 80), ("sudoku", 71)] {
        for kind in [Kind::Bureen, Kind::Tokei] {
            let game = &mut Game::new(setup(kind, "human")).unwrap();
            play(game, &writing(&misprint(), 1));
            assert_eq!(game.scores(), [None]);
            assert!(play(game, ending)[0].text.contains("g9 is 7, not 8"));
            assert_eq!(outcome(game), (vec![score], vec![]));
        }
        for kind in [Kind::Ichiban, Kind::Taimu, Kind::Hinto] {
            let game = race(kind, ["stop", &format!("{},{ending}", writing(&misprint(), 1))]);
            assert_eq!(outcome(&game), (vec![40, score], vec![2]));
        }
    }
}

#[test]
fn alone_the_game_ends_with_the_last_right_digit() {
    for kind in [Kind::Standard, Kind::Bureen, Kind::Tokei] {
        let game = &mut Game::new(setup(kind, "human")).unwrap();
        play(game, &writing(BOARD, 3));
        assert_eq!(
            (outcome(game), game.view().status),
            ((vec![81], vec![1]), "Solved in 2:03.".into())
        );
    }
}

#[test]
fn diagram_2_notes_come_and_go_and_all_is_undone() {
    let game = &mut Game::new(setup(Kind::Standard, "human")).unwrap();
    let first = |game: &Game| game.view().grid.squares[0];
    play(game, "note a1 256, note a1 2");
    assert_eq!(serde_json::json!(game.view())["notes"], serde_json::json!({"a1": "56"}));
    assert!(play(game, "a1 7")[0].text.ends_with("but there is a 7 in c1."));
    refuse(game, "note a1 3", "takes no note");
    refuse(game, "erase c1", "c1 is given");
    refuse(game, "sudoku", "Standard has no call");
    play(game, "erase a1, undo");
    assert_eq!(first(game), Square::Filled(7));
    play(game, "undo");
    assert_eq!(first(game), Square::Empty(0b11_0000));
    play(game, "undo, undo");
    refuse(game, "undo", "nothing to undo");
}

#[test]
fn each_level_has_its_time_limit() {
    assert_eq!(Level::ALL.map(Level::minutes), [10, 10, 15, 20, 25, 45]);
    let tokei = |clock| {
        Game::new(Setup { level: Some(Level::Junior), clock, ..Setup::new(Kind::Tokei) }).unwrap()
    };
    let game = &mut tokei(None);
    play(game, "+600 wait");
    assert!(!game.is_over());
    play(game, "+0.001 wait");
    assert_eq!(game.view().winners, Some(vec![]));
    assert_eq!(tokei(Some(false)).view().limit, None);
}

#[test]
fn the_first_call_in_time_stops_every_sheet() {
    for kind in [Kind::Ichiban, Kind::Taimu] {
        // The second player calls at 82 s, when the first has written 16 digits.
        let slow = writing(BOARD, 5) + ",sudoku";
        let quick = writing(BOARD, 2) + ",sudoku";
        assert_eq!(outcome(&race(kind, [&slow, &quick])), (vec![40 + 16, 81], vec![2]));
        // A wrong call stops the game too, and a later one is never heard.
        assert_eq!(outcome(&race(kind, [&slow, "+10 sudoku"])), (vec![42, 40 - 9], vec![1]));
        // A right call beats a sheet that is only full.
        assert_eq!(
            outcome(&race(kind, [&(writing(BOARD, 1) + ",stop"), &quick])),
            (vec![81, 81], vec![2])
        );
        assert_eq!(outcome(&race(kind, [&quick, &quick])), (vec![81, 81], vec![1, 2]));
    }
}

#[test]
fn when_the_time_is_up_the_sheets_are_marked() {
    let game = race(Kind::Taimu, ["+599 a1 3, +1 b1 4, +1 f1 1", "a1 3, b1 1, +601 wait"]);
    assert_eq!(outcome(&game), (vec![42, 41], vec![1]));
    assert_eq!(game.view().status, "Player 1 wins. This is the sheet of Player 1.");
}

#[test]
fn clues_cost_four_or_nine_and_a_right_call_earns_nine() {
    // 40 digits are printed. The corners add three digits, and each of the rows five.
    for (clues, score) in
        [("corners", 43 - 4), ("top", 45 - 9), ("bottom", 45 - 9), ("corners,top,bottom", 50 - 22)]
    {
        assert_eq!(scores(&race(Kind::Hinto, [&format!("{clues},stop"), "stop"])), [score, 40]);
    }
    assert_eq!(scores(&race(Kind::Hinto, [&(writing(BOARD, 1) + ",sudoku"), "stop"])), [90, 40]);
    let game = &mut Game::new(setup(Kind::Hinto, "human,human")).unwrap();
    assert!(play(game, "a1 9, corners")[1].text.ends_with("3 8 5 2."));
    refuse(game, "corners", "already");
    refuse(game, "a1 9", "a1 is given");
    refuse(game, "undo", "Hinto has no undo");
    refuse(&mut Game::new(setup(Kind::Taimu, "human,human")).unwrap(), "top", "no clues");
}

#[test]
fn a_clue_stops_the_others_for_a_minute_but_not_the_clock() {
    let other = "+5 a1 3, +535 b1 4, +1 f1 1, stop";
    assert_eq!(scores(&race(Kind::Hinto, ["stop", other]))[1], 43);
    assert_eq!(scores(&race(Kind::Hinto, ["+10 corners, stop", other]))[1], 42);
    // Two clues that overlap stop the others from 10 s to 100 s.
    let other = "+510 a1 3, +1 b1 4, stop";
    assert_eq!(scores(&race(Kind::Hinto, ["+10 corners, +30 top, stop", other]))[1], 41);
}

#[test]
fn no_player_sees_the_sheet_of_another() {
    let game = &mut Game::new(setup(Kind::Hinto, "look-ahead,human,human")).unwrap();
    let blank = game.view().grid;
    game.advance().unwrap();
    play(game, "a1 3, top, sudoku");
    assert_eq!((game.view().grid, game.scores()), (blank, vec![None; 3]));
    assert!(game.rulings().all(|ruling| ruling.text.ends_with("hands in the sheet.")));
}

#[test]
fn rounds_add_up() {
    let setup =
        Setup { puzzles: vec![PRINTED.parse().unwrap(); 2], ..setup(Kind::Ichiban, "human,human") };
    let game = &mut Game::new(setup).unwrap();
    play(game, "sudoku, stop");
    assert_eq!((scores(game), game.view().turn), (vec![31, 40], Some(1)));
    play(game, &format!("{},sudoku,{},stop", writing(BOARD, 1), writing(&misprint(), 1)));
    assert_eq!(outcome(game), (vec![31 + 81, 40 + 80], vec![2]));
}

#[test]
fn samurai_is_scored_out_of_369() {
    let samurai: Geometry = "samurai".parse().unwrap();
    let board = PacketSet::empty(&samurai).boards().next().unwrap().to_string();
    let puzzles = vec![format!(".{}", &board[1..]).parse().unwrap()];
    let game = &mut Game::new(Setup { puzzles, ..setup(Kind::Taimu, "greedy,human") }).unwrap();
    assert_eq!(game.view().limit, Some(Duration::from_secs(45 * 60)));
    game.advance().unwrap();
    play(game, "stop");
    assert_eq!(scores(game), [369, 368]);
}
