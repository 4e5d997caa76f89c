//! The rulebook's techniques, on positions built from what its text says of each diagram.

use super::*;
use crate::game::hint::Hint;
use crate::game::proof::singles;

/// The techniques by which a cell's digit can be found.
fn techniques(set: &PacketSet, clue: &str) -> Vec<&'static str> {
    let singles = singles(set).into_iter().filter(|single| single.cell == cell(clue));
    let hints = singles
        .map(|single| Hint::single(set, single))
        .inspect(|hint| assert_proves(hint, set, clue));
    hints.map(|hint| hint.technique).collect()
}

fn assert_proves(hint: &Hint, set: &PacketSet, clue: &str) {
    assert_eq!((hint.proof.cell, hint.digit.to_string()), (cell(clue), clue[3..].to_owned()));
    assert!(hint.proof.trigger.is_subset(set));
    assert_sound(&Ruling { proof: Some(hint.proof.clone()), ..Ruling::default() });
}

/// Follows hints until they have placed the clues of a goal, and gives their techniques.
fn follow(mut set: PacketSet, goal: &PacketSet) -> Vec<&'static str> {
    let mut used = Vec::new();
    while (0..81).any(|cell| goal.clue(cell).is_some_and(|digit| set.clue(cell) != Some(digit))) {
        let hint = Hint::of(&set, &Budget::unlimited()).unwrap();
        assert!(hint.proof.trigger.is_subset(&set) && set.clue(hint.proof.cell).is_none());
        set = set.with_clue(9 * hint.proof.cell + hint.digit - 1);
        used.push(hint.technique);
        assert_sound(&Ruling { proof: Some(hint.proof), ..Ruling::default() });
    }
    used
}

#[test]
fn diagrams_9_to_16_are_singles_under_their_names() {
    let column_h = "h3=5 h4=1 h6=2 h8=3 h9=9 a5=4 b5=6 g4=7 a1=7 g2=6";
    for (diagram, clues, steps) in [
        (9, "b1=7 e2=7 i3=1 h6=7", &[("g3=7", "Sliding")][..]),
        (
            10,
            "c3=1 c4=2 c5=4 c6=7 c8=8 c9=9 e2=6 g7=6 h7=3",
            &[("c1=6", "Crossover"), ("c2=3", "Crossover"), ("c7=5", "Crossover")],
        ),
        (11, "a3=2 b3=5 g3=7 h3=8 i7=6 e1=6", &[("c3=6", "Crossover")]),
        (12, "d1=2 e1=3 d2=5 f2=7 f3=9 a1=6 e8=6", &[("d3=6", "Region crossover")]),
        (13, "a2=1 b2=2 d2=3 e2=4 g2=5 h2=7 f5=8 f7=9", &[("f2=6", "Crossover by elimination")]),
        (
            14,
            column_h,
            &[
                ("h5=8", "Crossover by elimination"),
                ("h1=4", "Crossover by elimination"),
                ("h7=6", "Crossover"),
                ("h2=7", "Crossover"),
            ],
        ),
        (16, "e5=1 c1=2 a4=3 b4=4 a6=6 c8=7 g5=8 i5=9", &[("c5=5", "Exclusion")]),
    ] {
        let mut set = position(clues);
        for (clue, technique) in steps {
            assert!(techniques(&set, clue).contains(technique), "diagram {diagram}, {clue}");
            set = &set | &position(clue);
        }
    }
}

#[test]
fn hints_reach_the_digits_of_diagrams_17_to_19() {
    for (diagram, clues, found) in [
        (17, "a2=8 d3=1 e3=2 f3=3 h3=4 i3=5", "g3=8"),
        (
            18,
            "a4=8 d4=1 e4=2 f4=9 g4=3 h4=6 i4=7 a6=3 b6=6 c6=9 g5=5 h5=8 i5=9 d1=4 e9=4 e2=6",
            "f5=4 d5=6 e5=3",
        ),
        (
            19,
            "d1=1 d2=3 d4=4 d6=5 d7=6 d8=7 d9=9 e1=4 e2=5 e4=7 e6=6 e7=2 e8=3 e9=1 a2=1 b2=2 c2=4 h2=6 i2=7",
            "d3=2 d5=8 e5=9 e3=8 f2=9 g2=8",
        ),
    ] {
        let used = follow(position(clues), &position(found));
        // The 8 of diagram 17 is a plain crossover in row 3, which the rulebook overlooks.
        assert_eq!(used.contains(&"Reasoning"), diagram != 17, "diagram {diagram}: {used:?}");
    }
}

#[test]
fn hints_solve_a_hard_puzzle() {
    let puzzle = crate::generate::standard(30, &Budget::unlimited()).unwrap();
    assert!(follow(puzzle.set, &puzzle.board.packets()).contains(&"Reasoning"));
}

#[test]
fn a_hint_names_a_mistake_first_and_is_no_move() {
    let game = &mut Game::new(setup(Kind::Standard, "human")).unwrap();
    let hint = play(game, "a2 2, hint").remove(1);
    assert!(hint.text.starts_with("The 2 in a2 is wrong"), "{hint}");
    assert!(hint.proof.unwrap().trigger.is_subset(&PRINTED.parse().unwrap()));
    assert_eq!(game.view().moves, 1);
}

#[test]
#[ignore = "needs DEJAKU_CORPUS"]
fn hints_follow_each_row_of_the_rulebook() {
    let corpus = std::env::var("DEJAKU_CORPUS").expect("DEJAKU_CORPUS names the corpus");
    let rows = std::fs::read_to_string(format!("{corpus}/strategies/rulebook.tsv")).unwrap();
    assert!(rows.lines().count() > 10);
    for row in rows.lines().skip(1) {
        let (diagram, says, trigger, implied) = row.split('\t').collect_tuple().unwrap();
        let [trigger, implied] = [trigger, implied].map(|set| set.parse::<PacketSet>().unwrap());
        assert_eq!(trigger.triggers(&implied, &mut Budget::unlimited()), Ok(true), "{diagram}");
        let used = follow(trigger, &implied);
        // The rows on elimination leave out the digits that fill their house, so they show no single.
        if let Some((name, _)) = says.split_once(':').filter(|_| !says.contains("elimination")) {
            let name = match diagram {
                "7" => "region crossover",
                "17" => "crossover",
                _ => name,
            };
            assert!(used[0].eq_ignore_ascii_case(name), "{diagram}: {used:?}");
        }
    }
}
