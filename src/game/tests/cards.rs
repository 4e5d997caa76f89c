//! Challenge and Solitaire. The rulebook's diagrams are built from what its text says of them.

use super::*;
use crate::game::cards::table::{Pile, Table};
use crate::game::cards::{Challenge, ChallengeGame, Solitaire, SolitaireGame};

/// These cards lie face up, these face down, and all other cells are empty.
fn table(up: &str, down: &str) -> (Table, [usize; 81]) {
    let mut table = Table::of(&position(up));
    let hidden = position(down);
    let deck = std::array::from_fn(|cell| hidden.clue(cell).unwrap_or(0));
    table.down = (0..81).filter(|&cell| deck[cell] > 0).map(|cell| 1 << cell).sum();
    (table, deck)
}

fn pile(cards: &str) -> Pile {
    std::array::from_fn(|digit| cards.matches(char::from(b'1' + digit as u8)).count() as u8)
}

fn challenge(up: &str, down: &str, hand: &str) -> Game {
    let (table, deck) = table(up, down);
    let hands = [pile(hand), [0; 9], [0; 9], [0; 9]];
    let rules = ChallengeGame {
        deck,
        state: Challenge { table, hands, ..Challenge::new(2, 1) },
        clock: true,
    };
    Game { rules: Box::new(rules), ..Game::new(setup(Kind::Challenge, "human,greedy")).unwrap() }
}

fn solitaire(up: &str, down: &str, hand: &str) -> Game {
    let (table, deck) = table(up, down);
    let rules = SolitaireGame {
        deck,
        state: Solitaire { table, hand: pile(hand), stopped: false },
        earlier: Vec::new(),
    };
    Game { rules: Box::new(rules), ..Game::new(setup(Kind::Solitaire, "human")).unwrap() }
}

fn at(game: &Game, name: &str) -> Square {
    game.view().grid.squares[cell(name)]
}

/// Diagram 7: the 3s in f2, g3 and c6 leave only a1 in the first box.
const THREES: &str = "f2=3 g3=3 c6=3 b1=4";
/// Diagram 8: e5 sees all digits but 7.
const ALL_BUT_SEVEN: &str = "e2=1 f6=2 e8=3 f4=4 h5=4 g5=5 c5=6 d4=6 a5=8 b5=9 d6=9";

#[test]
fn challenge_opens_with_the_centre_card_alone() {
    let view = Game::new(setup(Kind::Challenge, "human,human")).unwrap().view();
    assert_eq!(
        view.grid.squares.iter().positions(|&square| square != Square::FaceDown).collect_vec(),
        [cell("e5")]
    );
    assert_eq!((view.turn, view.seed, view.limit), (Some(1), None, None));
}

#[test]
fn diagram_4_a_card_that_stays_scores_each_card_in_sight_once() {
    // b3 and a1 lie in a line and in the box; e5 and i9 are out of sight.
    let game = &mut challenge("b3=1 a1=2 c2=3 f3=4 h3=5 a6=7 a9=8 e5=6 i9=6", "a3=6 i8=1", "");
    play(game, "turn a3");
    assert_eq!(
        (scores(game), at(game, "a3"), game.view().turn),
        (vec![7, 0], Square::Filled(6), Some(2))
    );
}

#[test]
fn diagram_5_a_card_that_clashes_is_taken_for_nothing() {
    let game = &mut challenge("f6=2 e5=1", "d4=2 i8=1", "");
    assert_eq!(play(game, "d4")[0].proof.as_ref().unwrap().to_string(), "F(r6c6=2; r4c4!=2)");
    assert_eq!((scores(game), at(game, "d4")), (vec![0, 0], Square::Empty(0)));
    assert_eq!(game.view().players[0].hand, [2]);
}

#[test]
fn diagram_6_an_added_card_scores_ten_less_the_cards_held() {
    let game = &mut challenge("e5=1", "a1=1", "279");
    play(game, "i8 2");
    assert_eq!((scores(game), &game.view().players[0].hand), (vec![8, 0], &vec![7, 9]));
}

#[test]
fn diagrams_7_and_8_a_compulsory_card_scores_twenty_less_the_cards_held() {
    for (up, hand, line, points, reason) in [
        (THREES, "3", "a1 3!", 20, "3 has no other place in that box, given f2, g3 and c6"),
        (ALL_BUT_SEVEN, "277", "e5 7 compulsory", 18, "e5 can take no other digit"),
    ] {
        let game = &mut challenge(up, "i9=1", hand);
        let ruling = play(game, line).remove(0);
        assert!(ruling.text.contains(reason), "{ruling}");
        assert!(ruling.proof.unwrap().trigger.is_subset(&position(up)));
        assert_eq!(scores(game), [points, 0]);
    }
}

#[test]
fn a_compulsory_card_must_be_declared_and_then_replaces_a_face_down_one() {
    let game = &mut challenge(THREES, "i9=1", "3");
    play(game, "a1 3");
    assert_eq!(scores(game), [10, 0]);
    let game = &mut challenge(THREES, "a1=9 i9=1", "3");
    let ruling = play(game, "a1 3!").remove(0);
    assert_eq!((scores(game), at(game, "a1")), (vec![20, 0], Square::Filled(3)));
    assert!(ruling.text.ends_with("The face-down card is discarded."));
}

#[test]
fn a_move_that_is_not_permitted_loses_the_turn_and_the_card() {
    for (up, down, line, reason) in [
        (THREES, "i9=1", "a2 3", "there is a 3 in f2"),
        (THREES, "a1=9", "a1 3", "face down"),
        // A face-down cell counts as free.
        ("f2=3 g3=3 c6=3", "b1=4", "a1 3!", "a1 could take a 1, and the 3 also fits b1 and a7"),
    ] {
        let game = &mut challenge(up, down, "35");
        let grid = game.view().grid;
        let ruling = play(game, line).remove(0);
        assert!(ruling.text.contains(reason), "{ruling}");
        let view = game.view();
        assert_eq!(
            (scores(game), view.turn, view.grid, &view.players[0].hand),
            (vec![0, 0], Some(2), grid, &vec![5])
        );
    }
}

#[test]
fn what_cannot_be_tried_at_a_table_costs_nothing() {
    let game = &mut challenge(THREES, "i9=1", "3");
    refuse(game, "a1 5", "you hold no 5");
    refuse(game, "b1 3", "b1 already has a 4");
    refuse(game, "turn a1", "a1 has no face-down card");
    refuse(game, "undo", "Challenge has no undo");
}

#[test]
fn impossible_cards_are_set_aside_and_do_not_count() {
    let game =
        &mut challenge("a1=1 d2=1 g3=1 b4=1 e5=1 h6=1 c7=1 f8=1", "i9=2 a9=3 b9=4 c9=5", "1145");
    play(game, "i9, a9");
    assert_eq!(game.view().players[0].aside, [1, 1]);
    refuse(game, "b1 1", "set aside");
    assert_eq!(play(game, "b1 4")[0].points, 9);
}

#[test]
fn more_than_thirty_seconds_cost_the_turn_and_ten_points() {
    let game = &mut challenge("e5=1", "a5=2 b5=3 c5=4", "");
    play(game, "+30 a5, +20 wait, +10.001 b5");
    assert_eq!(
        (scores(game), at(game, "b5"), game.view().turn),
        (vec![1, -10], Square::FaceDown, Some(1))
    );
    let game = &mut Game::new(setup(Kind::Challenge, "human,human")).unwrap();
    play(game, "+3600 a1");
    assert_ne!(at(game, "a1"), Square::FaceDown);
}

#[test]
fn challenge_ends_when_the_player_in_turn_has_no_move() {
    // The first player still holds a card, and a1 sees nothing.
    let game = &mut challenge("e5=1", "a1=2", "3");
    play(game, "a1");
    assert_eq!(
        (game.view().winners, game.view().status.contains("share the win")),
        (Some(vec![1, 2]), true)
    );
    refuse(game, "b1 3", "the game is over");
    let game = &mut challenge("e5=1", "a5=2", "");
    play(game, "a5");
    assert_eq!(game.view().winners, Some(vec![1]));
}

#[test]
fn a_third_card_must_be_placed_at_once() {
    let start = || solitaire("a1=7", "b1=7 i9=1 i8=2", "577");
    let game = &mut start();
    play(game, "b1");
    refuse(game, "c1 7", "c1 cannot take the 7: there is a 7 in a1");
    refuse(game, "i9 7", "face down");
    play(game, "e5 7, i9");
    assert!(!game.is_over());
    for other in ["i9", "e5 5", "stop"] {
        let game = &mut start();
        play(game, &format!("b1, {other}"));
        assert_eq!((game.view().winners, scores(game)), (Some(vec![]), vec![0]), "{other}");
    }
}

#[test]
fn a_third_card_with_no_place_loses_even_as_the_last() {
    let game = &mut solitaire("a1=7 d2=7 g3=7 b4=7 e5=7 h6=7 c7=7 f8=7 i9=1", "b1=7", "77");
    play(game, "b1");
    assert_eq!(game.view().winners, Some(vec![]));
}

#[test]
fn solitaire_scores_three_one_or_nothing_for_each_digit() {
    let game = &mut solitaire("a1=7", "i9=1", "1123344566");
    play(game, "i9");
    // One 2 and one 5 are held, and no 7, 8 or 9.
    assert_eq!((game.is_over(), scores(game)), (false, vec![11]));
    play(game, "e5 2, stop");
    assert_eq!(
        (scores(game), game.view().status),
        (vec![13], "Won, with 13 of 27 points: excellent!".into())
    );
    let game = &mut solitaire("a1=7", "i9=1", "11223344566");
    play(game, "i9, stop");
    assert_eq!(game.view().status, "Won, with 10 of 27 points.");
    let game = &mut solitaire("a1=7", "i9=1", "");
    play(game, "i9");
    assert_eq!((game.is_over(), scores(game)), (true, vec![27]));
}

#[test]
fn a_placement_can_be_undone_but_no_turned_card() {
    let game = &mut solitaire("a1=7", "i9=1 i8=2", "5");
    let before = game.view().grid;
    play(game, "e5 5, undo");
    assert_eq!((game.view().grid, &game.view().players[0].hand), (before, &vec![5]));
    play(game, "e5 5, i9");
    refuse(game, "undo", "a turned card has been seen");
}

#[test]
fn nothing_that_a_player_gets_depends_on_a_hidden_card() {
    for (kind, players, seed) in
        [(Kind::Challenge, "look-ahead,greedy", 1), (Kind::Solitaire, "look-ahead", 2)]
    {
        let start = || Game::new(Setup { seed, ..setup(kind, players) }).unwrap();
        let mut game = start();
        (0..20).for_each(|_| _ = game.step().unwrap());
        let hidden = game
            .view()
            .grid
            .squares
            .iter()
            .positions(|&square| square == Square::FaceDown)
            .collect_vec();
        let deck = crate::game::cards::shuffle(seed);
        let mut twin = start();
        let mut other = deck;
        hidden.iter().circular_tuple_windows().for_each(|(&to, &from)| other[to] = deck[from]);
        assert_ne!(deck, other);
        twin.rules = match kind {
            Kind::Challenge => {
                Box::new(ChallengeGame { deck: other, ..ChallengeGame::new(&twin.deal) })
            }
            _ => Box::new(SolitaireGame { deck: other, ..SolitaireGame::new(&twin.deal) }),
        };
        (0..20).for_each(|_| _ = twin.step().unwrap());
        let told = |game: &Game| {
            let choices =
                Skill::ALL.map(|skill| game.rules.choose(skill, &mut random_for_move(0, 0)));
            (
                game.view(),
                game.rulings().join("\n"),
                game.hint(&crate::Budget::unlimited()).unwrap().to_string(),
                choices,
            )
        };
        assert_eq!(told(&game), told(&twin));
    }
}
