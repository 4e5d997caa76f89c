//! `play` in line mode, and `study`.

use serde_json::json;

use crate::support::{P, P_BOARD, Scratch, command, json, refused, run, run_on};

fn solution() -> Vec<String> {
    let empty = (0..81).filter(|&cell| &P[cell..=cell] == ".");
    empty
        .map(|cell| format!("+1 r{}c{}={}\n", cell / 9 + 1, cell % 9 + 1, &P_BOARD[cell..=cell]))
        .collect()
}

#[test]
fn a_game_is_saved_resumed_and_replayed() {
    let scratch = Scratch::new();
    let moves = solution();
    let save = &scratch.path("game.json");
    let first = run_on(moves[..20].concat(), &["play", "tokei", "--puzzle", P, "--save", save]);
    assert!(first.status == 0 && first.err.contains("--resume"), "{first:?}");
    assert_eq!(json(&["play", "--replay", save])["over"], false);
    let second = run_on(moves[20..].concat(), &["play", "--resume", save, "--json"]);
    let end = second.objects().pop().unwrap();
    let replay = json(&["play", "--replay", save]);
    assert_eq!((&end["grid"], &end["winners"]), (&json!(P_BOARD), &json!([1])));
    assert_eq!((&replay["players"], &replay["players"][0]["score"]), (&end["players"], &json!(81)));
    refused(&["play", "standard", "--save", save], &["game.json exists"]);
}

#[test]
fn computers_finish_every_game() {
    let alone = ["standard", "solitaire", "bureen", "tokei"].map(|game| (game, "look-ahead"));
    let together = ["challenge", "friends", "ichiban", "taimu", "hinto"]
        .map(|game| (game, "random,greedy,look-ahead"));
    for (game, players) in alone.into_iter().chain(together) {
        let end = json(&["play", game, "--players", players, "--seed", "5", "--no-save"]);
        assert_eq!((&end["over"], &end["seed"]), (&json!(true), &json!("5")), "{game}");
    }
}

#[test]
fn a_bad_line_is_named_and_loses_no_other() {
    let script = format!(
        "\u{feff}c1 9\r\n\n# a comment\nz9 1\n{}\nhelp\nhint\nf1 3\nquit\ng1 2\n",
        "x".repeat(5000)
    );
    let run = run_on(script, &["play", "standard", "--puzzle", P, "--no-save", "--json"]);
    let objects = run.objects();
    assert!(
        run.status == 2 && run.err.contains("line 4, column 1: this grid has no cell z9"),
        "{run:?}"
    );
    assert!(objects[3]["error"].as_str().unwrap().contains("line 5"));
    assert_eq!(&objects[6]["grid"].as_str().unwrap()[..9], "769813.45");
    assert_eq!(objects.len(), 7);
}

#[test]
fn a_hint_is_a_solving_symmetry_that_other_commands_read() {
    let out = run_on("hint", &["play", "bureen", "--puzzle", P, "--no-save"]).out;
    let word = out.lines().find(|line| line.starts_with("  F(")).unwrap();
    let after = json(&["apply", P, "--symmetry", word]);
    assert_eq!(after["puzzle"].as_str().unwrap().matches('.').count(), P.matches('.').count() - 1);
}

#[test]
fn a_new_game_takes_no_file_that_exists() {
    let scratch = Scratch::new();
    let old = scratch.file("dejaku-solitaire.json", "mine");
    let output = command(&["play", "solitaire"]).current_dir(scratch.path("")).output().unwrap();
    assert!(output.status.success());
    assert_eq!(std::fs::read_to_string(old).unwrap(), "mine");
    assert_eq!(json(&["play", "--replay", &scratch.path("dejaku-solitaire-2.json")])["moves"], 0);
}

#[test]
fn a_damaged_save_is_named_and_left_untouched() {
    let scratch = Scratch::new();
    let save = &scratch.path("game.json");
    run_on("a1", &["play", "challenge", "--seed", "123", "--save", save]);
    let whole = std::fs::read_to_string(save).unwrap();
    for damaged in
        [whole.replace("123", "124"), whole[..100].to_owned(), String::new(), "[]".to_owned()]
    {
        scratch.file("game.json", &damaged);
        for option in ["--resume", "--replay"] {
            refused(&["play", option, save], &["game.json", "damaged"]);
        }
        assert_eq!(std::fs::read_to_string(save).unwrap(), damaged);
    }
}

#[test]
fn bad_orders_are_refused() {
    let play = |more: &[&'static str]| [&["play", "--no-save"], more].concat();
    refused(
        &["play", "solitaire", "--save", &Scratch::new().path("no/x.json")],
        &["folder does not exist"],
    );
    refused(&play(&["chess"]), &["no game named", "ichiban"]);
    refused(&play(&["challenge", "--players", "human,gredy"]), &["not \"gredy\""]);
    refused(&play(&["friends", "--puzzle", "r1c1=5"]), &["several boards"]);
    refused(&play(&["standard", "--number", "51"]), &["1 to 50"]);
    refused(&["study", "duel", "--games", "3"], &["30 to 100,000 games"]);
    refused(&["study", "duel", "--out", "chart.doc"], &["doc"]);
    assert_eq!(run(&["study", "duel", "--budget", "1000"]).status, 3);
}

#[test]
fn a_study_is_the_same_on_any_number_of_threads() {
    let scratch = Scratch::new();
    let study = ["study", "duel", "--games", "30", "--seed", "900000"];
    let record = json(&[&study[..], &["--threads", "1"]].concat());
    assert_eq!(
        record,
        json(&[&study[..], &["--threads", "3", "--out", &scratch.path("duel.svg")]].concat())
    );
    assert!(record["result"][0]["won"]["low"].as_f64().unwrap() > 0.6, "{record}");
    assert!(std::fs::read_to_string(scratch.path("duel.svg")).unwrap().contains("look-ahead"));
}
