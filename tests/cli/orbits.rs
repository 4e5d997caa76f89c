//! `group orbits`, against published numbers.

use serde_json::{Value, json};

use crate::support::*;

fn column(rows: &Value, field: &str) -> String {
    rows.as_array()
        .unwrap()
        .iter()
        .map(|row| row[field].as_str().unwrap())
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn the_288_boards_fall_into_two_classes() {
    let answer = json(&["group", "orbits", "--geometry", "4x4", "--automorphisms"]);
    assert_eq!((&answer["boards"], &answer["orbits"]), (&json!("288"), &json!("2")));
    assert_eq!(column(&answer["automorphisms"], "boards"), "192 96");
}

#[test]
fn patterns_have_their_known_classes() {
    for (clues, classes) in
        [("0", "1"), ("4", "109"), ("9", "489448"), ("17", "55113078988"), ("81", "1")]
    {
        assert_eq!(json(&["group", "orbits", "--clues", clues])["orbits"], classes);
    }
    refused(&["group", "orbits", "--clues", "82"], &["only 81 cells"]);
}

#[test]
fn a_job_that_is_too_large_is_unknown() {
    let latin = Scratch::new();
    for arguments in [
        ["--geometry", "samurai"],
        ["--geometry", &latin.file("8.toml", "size = 8")],
        ["--budget", "1000"],
    ] {
        let run = run(&[&["group", "orbits", "--json"], &arguments[..]].concat());
        assert_eq!((run.status, &run.objects()[0]["unknown"]), (3, &json!(true)), "{run:?}");
    }
    refused(&["group", "orbits", "--band", "--geometry", "latin3"], &["plain grid of boxes"]);
}

/// Felgenhauer, Russell and Jarvis for the totals, and Glenn Fowler for the automorphism groups.
#[test]
#[ignore = "takes a minute or more"]
fn the_9x9_counts_are_the_published_ones() {
    let answer = json(&["group", "orbits", "--automorphisms"]);
    let totals = ["boards", "orbits", "sum"].map(|field| answer[field].as_str().unwrap());
    assert_eq!(totals, ["6670903752021072936960", "5472730538", "18384171550626816"]);
    assert_eq!((answer["fixing"].as_array().unwrap().len(), &answer["classes"]), (27, &json!(275)));
    assert_eq!(
        column(&answer["automorphisms"], "order"),
        "1 2 3 4 6 8 9 12 18 27 36 54 72 108 162 648"
    );
}
