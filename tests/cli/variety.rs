//! `solve`, `closure`, `implies`, `trigger` and `minimise`.

use serde_json::json;

use crate::support::*;

#[test]
fn solve_counts_up_to_its_limit() {
    assert_eq!(
        json(&["solve", P]),
        json!({"line": 1, "solutions": 1, "capped": false, "board": P_BOARD})
    );
    for (arguments, solutions, capped) in [
        (&["solve", P, "--limit", "1"][..], 1, true),
        (&["solve", "r1c1!=1"], 2, true),
        (&["solve", "r1c12=1"], 0, false),
        (&["solve", "................", "--limit", "1000"], 288, false),
        (&["solve", "", "--geometry", "latin3", "--limit", "12"], 12, true),
    ] {
        let answer = json(arguments);
        assert_eq!((&answer["solutions"], &answer["capped"]), (&json!(solutions), &json!(capped)));
        assert_eq!(answer["board"].is_null(), solutions == 0);
    }
}

#[test]
fn solve_all_prints_each_board_once() {
    let plain = run(&["solve", "................", "--all"]).out;
    assert_eq!(plain.lines().collect::<std::collections::HashSet<_>>().len(), 288);
    let answer = json(&["solve", "................", "--all"]);
    assert_eq!(
        (&answer["all"], &answer["solutions"]),
        (&json!(plain.lines().collect::<Vec<_>>()), &json!(288))
    );
    assert_eq!(run(&["solve", "r1c1=1", "--all", "--limit", "3000"]).out.lines().count(), 3000);
    assert_eq!(
        json(&["solve", "r1c1=1", "--all", "--limit", "3000"])["all"].as_array().unwrap().len(),
        3000
    );
    assert!(run(&["solve", "r1c12=1", "--all"]).out.contains("no board"));
}

#[test]
fn a_spent_budget_gives_unknown_and_no_guess() {
    // Arto Inkala's puzzle, which needs guesses.
    let hard = "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";
    for arguments in [
        &["solve", hard][..],
        &["solve", hard, "--all"],
        &["closure", hard],
        &["minimise", hard],
        &["trigger", hard, "--packet", "r1c2!=2"],
        &["implies", "--trigger", hard, "--packets", "r1c2!=2"],
        &["equal", &format!("swoop({hard})"), "e"],
    ] {
        let run = run(&[arguments, &["--budget", "1", "--json"]].concat());
        assert_eq!((run.status, &run.objects()[0]["unknown"]), (3, &json!(true)), "{run:?}");
        assert!(run.objects()[0].get("solutions").is_none());
    }
}

#[test]
fn a_closure_is_the_board_or_everything() {
    assert_eq!(run(&["closure", P]).out.trim(), P_BOARD);
    assert_eq!(json(&["closure", "r1c12=1"])["packets"], ".".repeat(729));
    assert_eq!(run(&["closure", "r3c123456!=7", "--notation"]).out, "r12c789!=7 r3c123456!=7\n");
}

#[test]
fn implies_gives_a_counterexample() {
    let ask = |packets| json(&["implies", "--trigger", "r18c1245689<>3", "--packets", packets]);
    assert_eq!(ask("r2345679c37<>3"), json!({"implies": true, "counterexample": null}));
    let answer = ask("r2c34<>3");
    assert_eq!(
        (&answer["implies"], &answer["counterexample"].as_str().unwrap()[12..13]),
        (&json!(false), "3")
    );
}

#[test]
fn a_trigger_is_the_pattern_alone() {
    let answer = json(&["trigger", "r3c123456!=7 r1c7!=7 r9c9=1", "--packet", "r1c7!=7"]);
    assert_eq!(
        answer["trigger"],
        json!((1..=6).map(|column| format!("r3c{column}<>7")).collect::<Vec<_>>())
    );
    assert_eq!(json(&["trigger", P, "--packet", "r1c6!=3"])["trigger"], json!(null));
    refused(&["trigger", P, "--packet", "r1c6=3"], &["one packet, not 8"]);
}

#[test]
fn a_minimised_puzzle_has_the_same_board() {
    let answer = json(&["minimise", P]);
    let solved = json(&["solve", answer["packets"].as_str().unwrap()]);
    assert!(answer["size"].as_u64().unwrap() < 224);
    assert_eq!((&solved["solutions"], &solved["board"]), (&json!(1), &json!(P_BOARD)));
}

fn rows(name: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(corpus(name)).unwrap();
    text.lines().skip(1).map(|line| line.split('\t').map(str::to_owned).collect()).collect()
}

#[test]
#[ignore = "needs the corpus"]
fn awkward_and_sparse_sets_get_their_counts() {
    let awkward = rows("puzzles/awkward.tsv")
        .into_iter()
        .map(|row| (row[0].clone(), row[1].clone(), "100000"));
    let sparse = rows("puzzles/sparse.tsv").into_iter().filter(|row| row[2] != "hard");
    let cases: Vec<_> =
        awkward.chain(sparse.map(|row| (row[3].clone(), row[1].clone(), "2"))).collect();
    assert!(cases.len() > 10);
    for (set, count, limit) in cases {
        assert_eq!(
            json(&["solve", &set, "--limit", limit, "--budget", "5000000"])["solutions"]
                .to_string(),
            count,
            "{set}"
        );
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_published_total_of_many_boards_is_reached() {
    let run = run(&[
        "solve",
        corpus("puzzles/many-boards.txt").to_str().unwrap(),
        "--limit",
        "2000",
        "--json",
    ]);
    assert_eq!(
        run.objects().iter().map(|answer| answer["solutions"].as_u64().unwrap()).sum::<u64>(),
        1_982_741
    );
}
